"""Numbers communities, and makes a partition of what a method or the researcher has arranged."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from cdwork.graph.quality import modularity
from cdwork.methods.registry import FAMILIES, METHODS, Found, prepared
from cdwork.model import Network, Partition, Step, Theme
from cdwork.model.kept_themes import ALONE
from cdwork.model.partition import theme_id


def partition_of(net: Network, found: Found, method: str, options: Mapping[str, Any], seed: int) -> Partition:
    """From an answer that labels the network's sorted words."""
    graph = prepared(net, options["weighted"])
    documents = found.details.get("assignment")
    numbers = numbers_by_size(found.labels, None if documents is None else documents["community"].to_numpy())
    membership = np.empty(graph.n, dtype=np.int64)
    membership[graph.order] = numbers[found.labels]
    used = np.flatnonzero(numbers)
    used = used[np.argsort(numbers[used])]
    names = None if found.names is None else [found.names[label] for label in used.tolist()]
    details = {}
    for name, detail in found.details.items():
        if isinstance(detail, pd.DataFrame) and detail.columns.name == "community":
            detail = detail[used].set_axis(pd.Index(names or numbers[used], name="community"), axis=1)
        elif isinstance(detail, pd.DataFrame) and "community" in detail.columns:
            # A label that no word has reads the last entry, which is 0.
            detail = detail.assign(community=numbers[np.minimum(detail["community"], len(numbers) - 1)])
        if isinstance(detail, pd.DataFrame | pd.Series) and detail.index.name == "word":
            detail = detail.iloc[np.argsort(graph.order)]
        details[name] = detail
    assignment, ran = details.pop("assignment", None), METHODS[details.get("ran_as", method)]
    part = Partition(
        net,
        membership,
        modularity(graph.adjacency, each_assigned(numbers[found.labels])),
        method,
        FAMILIES[ran.family],
        options,
        seed,
        details=details,
        title=ran.title,
        own_steps=tuple(found.own_steps),
        method_notes=tuple(found.notes),
        fixed_themes=None if names is None else tuple(Theme(theme_id(name), name) for name in names),
    )
    return part if assignment is None else _with_documents(part, assignment["community"].to_numpy())


def _with_documents(part: Partition, themes: np.ndarray) -> Partition:
    """A word that has documents of its own is a theme, even alone."""
    count = max(part.theme_count, int(themes.max(initial=0)))
    groups = [sorted(str(word) for word in part.network.index[part.membership == n]) for n in range(1, count + 1)]
    fixed = part.fixed_themes or tuple(Theme(theme_id(*words)) for words in groups)
    return replace(part, fixed_themes=fixed, fixed_documents=themes)


def arranged(
    part: Partition,
    themes: Sequence[Theme],
    words: np.ndarray,
    documents: np.ndarray | None,
    by_size: bool = False,
) -> Partition:
    """The partition with these themes, which `words` and `documents` give by their numbers from 1.

    The themes keep their order unless it is to be `by_size`. One that has no words is gone.
    What else the method found no longer describes them, and goes.
    """
    graph = prepared(part.network, part.options["weighted"])
    labels = np.maximum(words[graph.order], 0) - 1
    sizes = np.bincount(labels[labels >= 0], minlength=len(themes))
    numbers = numbers_by_size(labels)[:-1] if by_size else np.cumsum(sizes > 0) * (sizes > 0)
    numbers = np.r_[0, numbers, np.zeros(len(themes) - len(numbers), int)]
    present = [themes[old - 1] for old in np.argsort(numbers, kind="stable") if numbers[old]]
    membership = numbers[np.maximum(words, 0)]
    alone = graph.order[words[graph.order] == ALONE]
    membership[alone] = len(present) + 1 + np.arange(len(alone))
    return replace(
        part,
        membership=membership,
        modularity=modularity(graph.adjacency, each_assigned(membership[graph.order])),
        details={name: value for name, value in part.details.items() if name == "ran_as"},
        fixed_themes=tuple(present),
        fixed_documents=None if documents is None else numbers[documents],
    )


def after(earlier: Partition, part: Partition, *steps: Step) -> Partition:
    """`part` as what these steps made of the `earlier` partition."""
    return replace(part, steps=(*earlier.steps, *steps), unrevised=earlier.unrevised or earlier)


def numbers_by_size(labels: np.ndarray, documents: np.ndarray | None = None) -> np.ndarray:
    """A lookup from label to community number: 1 for the largest, with ties by first node, 0 for -1.

    If the `documents` have labels too, the communities that have none of them come last.
    """
    nodes = np.flatnonzero(labels >= 0)
    sizes = np.bincount(labels[nodes])
    first = np.full(len(sizes), len(labels))
    np.minimum.at(first, labels[nodes], nodes)
    used = np.flatnonzero(sizes)
    numbers = np.zeros(len(sizes) + 1, dtype=np.int64)
    empty = np.zeros(len(used), bool) if documents is None else ~np.isin(used, documents)
    numbers[used[np.lexsort((first[used], -sizes[used], empty))]] = np.arange(1, len(used) + 1)
    return numbers


def each_assigned(membership: np.ndarray) -> np.ndarray:
    """The membership with each unassigned word in a community of its own."""
    return np.where(membership > 0, membership, membership.max() + np.cumsum(membership == 0))
