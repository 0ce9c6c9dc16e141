"""Runs a registered method and turns its answer into a Partition."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from cdwork.graph.build import as_network
from cdwork.graph.quality import modularity
from cdwork.messages import InputError, Text, unknown
from cdwork.methods.registry import METHODS, Found, Graph
from cdwork.model import Network, Partition
from cdwork.options import Count, Whole, checked, declared, with_defaults

WORD_METHOD, DOCUMENT_METHOD = "smoothed_leiden", "document_themes"
_graphs: WeakKeyDictionary[Network, dict[bool, Graph]] = WeakKeyDictionary()


@checked
def detect(net: Any, method: str | None = None, *, seed: Whole = 0, weighted: bool = True, **options: Any) -> Partition:
    """Find the communities of a Network or a networkx graph.

    The default is `document_themes` for keywords and text, and `smoothed_leiden` for a matrix or a graph.
    Both take `k`. `available()` lists the methods and their options. With ``weighted=False`` every edge counts as 1,
    in the method and in the modularity.

    >>> import networkx as nx
    >>> detect(nx.barbell_graph(3, 0)).labels.tolist()
    [1, 1, 1, 2, 2, 2]
    """
    net = as_network(net)
    if method is None:
        method = default_method(net) if options.get("vectors") is None else DOCUMENT_METHOD
    if not isinstance(method, str) or method not in METHODS:
        raise unknown(Text("method", "方法"), method, METHODS)
    for name in options.keys() - declared(METHODS[method].run):
        if others := [other for other, entry in METHODS.items() if name in declared(entry.run)]:
            raise InputError(
                f"{method} has no option {name!r}. These methods have it: {', '.join(others)}.",
                f"方法 {method} 没有 {name!r} 选项。有这个选项的方法是：{'、'.join(others)}。",
            )
    options = with_defaults(METHODS[method].run, options)
    graph = prepared(net, weighted)
    found = METHODS[method].run(graph, seed, **options)
    return _partition(found.network or net, found, method, {"weighted": weighted, **options}, seed)


def default_method(net: Network) -> str:
    return WORD_METHOD if net.corpus is None or net.corpus.whole is None else DOCUMENT_METHOD


@checked
def cut(part: Partition, *, k: Count | None = None) -> Partition:
    """Another level of a result's hierarchy, without running the method again; by default the best."""
    if "hierarchy" not in part.details:
        raise InputError(
            f"{part.method} gives no hierarchy to cut. Girvan-Newman does.",
            f"方法 {part.method} 不产生可供切分的层次结构，Girvan-Newman 算法才会。",
        )
    found = Found(part.hierarchy.labels(k or part.hierarchy.best), {"hierarchy": part.hierarchy})
    return _partition(part.network, found, part.method, {**part.options, "k": k}, part.seed)


def _partition(net: Network, found: Found, method: str, options: dict[str, Any], seed: int) -> Partition:
    graph = prepared(net, options["weighted"])
    numbers = numbers_by_size(found.labels)
    membership = np.empty(graph.n, dtype=np.int64)
    membership[graph.order] = numbers[found.labels]
    used = np.flatnonzero(numbers)
    used = used[np.argsort(numbers[used])]
    names = None if found.names is None else tuple(found.names[label] for label in used.tolist())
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
    quality = modularity(graph.adjacency, each_assigned(numbers[found.labels]))
    title = METHODS[details.get("ran_as", method)].title
    notes, steps = tuple(found.notes), tuple(found.own_steps)
    return Partition(net, membership, quality, method, options, seed, names, details, notes, title, steps)


def available() -> pd.DataFrame:
    """The methods, each with its idea and its options. All of them also take `seed` and `weighted`."""
    rows = {
        name: {
            "title": str(entry.title),
            "idea": str(entry.idea),
            "options": ", ".join(
                option if p.default is p.empty else f"{option}={p.default!r}"
                for option, p in declared(entry.run).items()
            ),
            "reference": entry.reference.set_in("en"),
        }
        for name, entry in METHODS.items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("method")


def prepared(net: Network, weighted: bool = True) -> Graph:
    """The sorted form of a network, made once however many methods run on it."""
    forms = _graphs.setdefault(net, {})
    if weighted not in forms:
        forms[weighted] = Graph(net, weighted)
    return forms[weighted]


def numbers_by_size(labels: np.ndarray) -> np.ndarray:
    """A lookup from label to community number: 1 for the largest, with ties by first node, 0 for -1."""
    nodes = np.flatnonzero(labels >= 0)
    sizes = np.bincount(labels[nodes])
    first = np.full(len(sizes), len(labels))
    np.minimum.at(first, labels[nodes], nodes)
    used = np.flatnonzero(sizes)
    numbers = np.zeros(len(sizes) + 1, dtype=np.int64)
    numbers[used[np.lexsort((first[used], -sizes[used]))]] = np.arange(1, len(used) + 1)
    return numbers


def each_assigned(membership: np.ndarray) -> np.ndarray:
    """The membership with each unassigned word in a community of its own."""
    return np.where(membership > 0, membership, membership.max() + np.cumsum(membership == 0))
