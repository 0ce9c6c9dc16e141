"""How the communities of a word network change with the measure, the pruning level and the resolution."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from cdwork._util.jit import in_threads
from cdwork.evidence.scores import nmi
from cdwork.graph.build import as_network, network
from cdwork.graph.measures import MEASURES
from cdwork.messages import InputError, Text, progress
from cdwork.methods.detection import detect
from cdwork.methods.families.replays import MOST_THREADS
from cdwork.methods.numbering import each_assigned
from cdwork.methods.registry import WORD_METHOD
from cdwork.model import Corpus, Network, Partition
from cdwork.options import Count, Whole, checked

LEVELS = (5, 10, 20, 40)
RESOLUTIONS = (0.5, 1.0, 2.0)


@checked
def sweep(
    corpus: Corpus | Network,
    *,
    measures: Sequence[str] | None = None,
    prune: str | None = "neighbours",
    levels: Sequence[float] | None = None,
    resolutions: Sequence[float] = RESOLUTIONS,
    top: Count | None = None,
    seed: Whole = 0,
) -> pd.DataFrame:
    """Run `smoothed_leiden` at every combination of measure, pruning level and resolution.

    Parameters
    ----------
    corpus
        A corpus or a network.
    measures
        By default, each measure that the input can give.
    prune, levels
        The pruning rule, and its settings. By default each word keeps 5, 10, 20 and 40 edges.
    resolutions
        The resolutions to try.
    top
        Keep only this many of the commonest words.
    seed
        The random seed.

    Returns
    -------
    DataFrame
        A row for each combination. `largest` is the share of the words in the largest community, and `agreement` the
        NMI with the partition that the defaults give. `communities` counts lone words too, and
        ``attrs["themes"]`` does not.

    Examples
    --------
    >>> import cdwork as cd
    >>> sweep(cd.read(cd.sample(), top=30), measures=["ochiai"], levels=[5, 10], resolutions=[1])["level"].tolist()
    [5, 10]
    """
    table = swept(corpus, measures, prune, levels, resolutions, top, seed)
    table.attrs["themes"] = table.pop("themes").tolist()
    return table


def swept(
    corpus: Corpus | Network,
    measures: Sequence[str] | None = None,
    prune: str | None = "neighbours",
    levels: Sequence[float] | None = None,
    resolutions: Sequence[float] = RESOLUTIONS,
    top: int | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """The table of `sweep`, with the number of themes as a column."""
    start = corpus if isinstance(corpus, Corpus) else as_network(corpus)
    model, start = getattr(start, "topic_model", None), getattr(start, "corpus", None) or start
    usual = network(start, top=top)
    default = detect(replace(usual, topic_model=model) if model and top is None else usual, seed=seed)
    data = default.network.corpus or default.network
    if levels is None and prune == "neighbours":
        levels = LEVELS

    def rows_of(measure: str) -> list[dict[str, object]]:
        try:
            weighed = network(data, measure=measure, prune=None)
        except InputError:
            if measures:
                raise
            return []  # this input lacks what the measure needs
        pruned = (network(weighed, prune=prune, level=level) for level in _listed(levels))
        return [
            _row(detect(net, WORD_METHOD, seed=seed, resolution=resolution), default)
            for net in pruned
            for resolution in _listed(resolutions)
        ]

    with progress(_listed(measures or list(MEASURES)), label=Text("Sweep", "尝试各种设置")) as steps:
        return pd.DataFrame([row for rows in in_threads(rows_of, steps, MOST_THREADS) for row in rows])


def _listed(values: Any) -> list[Any]:
    """One value stands for a list of one."""
    return [values] if np.ndim(values) == 0 else list(values)


def _row(part: Partition, default: Partition) -> dict[str, object]:
    net = part.network
    return {
        "measure": net.measure,
        "prune": net.options.get("prune"),
        "level": net.options.get("level"),
        "resolution": part.options["resolution"],
        "edges": net.edge_count,
        "communities": len(part.sizes),
        "themes": part.theme_count,
        "largest": part.sizes.max() / len(net.words),
        "modularity": part.modularity,
        "agreement": nmi(each_assigned(default.membership), each_assigned(part.membership)),
    }
