"""How the themes change with the measure, the pruning level and the resolution."""

from collections.abc import Sequence
from itertools import product

import pandas as pd

from cdwork.analysis.scores import nmi
from cdwork.graph.build import measure_used, network
from cdwork.graph.measures import MEASURES
from cdwork.messages import InputError, progress
from cdwork.methods.detection import detect, each_assigned
from cdwork.model import Corpus, Network, Partition
from cdwork.options import Count, Whole, checked


@checked
def sweep(
    corpus: Corpus | Network,
    *,
    measures: Sequence[str] | None = None,
    prune: str = "neighbours",
    levels: Sequence[float | None] = (5, 10, 20, 40),
    resolutions: Sequence[float] = (0.5, 1.0, 2.0),
    top: Count | None = None,
    seed: Whole = 0,
) -> pd.DataFrame:
    """Run the default method at every combination of measure, pruning level and resolution.

    By default it tries each measure that the input can give. In the table, `largest` is the share of the
    words in the largest community, and `agreement` is the NMI with the partition that the defaults give.
    """
    start = corpus.corpus or corpus if isinstance(corpus, Network) else corpus
    default = detect(network(start, top=top), seed=seed)
    data = default.network.corpus or default.network
    if isinstance(measures, str):
        measures = [measures]
    rows = []
    with progress(measures or MEASURES, label="Sweep") as steps:
        for measure in steps:
            try:
                weighed = network(data, measure=measure, prune=None)
            except InputError:
                if measures:
                    raise
                continue  # this input lacks what the measure needs
            for level, resolution in product(levels, resolutions):
                if resolution == resolutions[0]:
                    net = network(weighed, prune=prune, level=level)
                rows.append(_row(detect(net, seed=seed, resolution=resolution), default))
    return pd.DataFrame(rows)


def _row(part: Partition, default: Partition) -> dict[str, object]:
    net = part.network
    return {
        "measure": measure_used(net),
        "prune": net.options.get("prune"),
        "level": net.options.get("level"),
        "resolution": part.options["resolution"],
        "edges": net.edge_count,
        "communities": len(part.sizes),
        "largest": part.sizes.max() / len(net.words),
        "modularity": part.modularity,
        "agreement": nmi(each_assigned(default.membership), each_assigned(part.membership)),
    }
