"""How the communities of a word network change with the measure, the pruning level and the resolution."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from cdwork._util.jit import in_threads
from cdwork.evidence.resampling import MOST_THREADS
from cdwork.evidence.scores import nmi
from cdwork.graph.build import as_network, measure_used, network
from cdwork.graph.measures import MEASURES
from cdwork.messages import InputError, Text, progress
from cdwork.methods.detection import WORD_METHOD, detect, each_assigned
from cdwork.model import Corpus, Network, Partition
from cdwork.options import Count, Whole, checked

LEVELS = (5, 10, 20, 40)


@checked
def sweep(
    corpus: Corpus | Network,
    *,
    measures: Sequence[str] | None = None,
    prune: str | None = "neighbours",
    levels: Sequence[float] | None = None,
    resolutions: Sequence[float] = (0.5, 1.0, 2.0),
    top: Count | None = None,
    seed: Whole = 0,
) -> pd.DataFrame:
    """Run `smoothed_leiden` at every combination of measure, pruning level and resolution.

    By default it tries each measure that the input can give, at 5, 10, 20 and 40 edges a word. In the
    table, `largest` is the share of the words in the largest community, and `agreement` is the NMI with
    the partition that the defaults give. `communities` counts lone words too, and ``attrs["themes"]`` does not.
    """
    start = corpus if isinstance(corpus, Corpus) else as_network(corpus)
    start = getattr(start, "corpus", None) or start
    default = detect(network(start, top=top), seed=seed)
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
        table = pd.DataFrame([row for rows in in_threads(rows_of, steps, MOST_THREADS) for row in rows])
    table.attrs["themes"] = table.pop("themes").tolist()
    return table


def _listed(values: Any) -> list[Any]:
    """One value stands for a list of one."""
    return [values] if np.ndim(values) == 0 else list(values)


def _row(part: Partition, default: Partition) -> dict[str, object]:
    net = part.network
    return {
        "measure": measure_used(net),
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
