"""Whether a partition's modularity is more than the same steps find in shuffled documents."""

from dataclasses import dataclass

import numpy as np

from cdwork.analysis.resampling import replays, shuffled_documents
from cdwork.messages import InputError, Text
from cdwork.model import Partition, Result
from cdwork.options import Count, Whole, checked


@dataclass(frozen=True, eq=False, repr=False)
class Significance(Result):
    """A partition's modularity beside `null`, the modularity found in each shuffle."""

    p_value: float
    modularity: float
    null: np.ndarray
    notes: tuple[Text, ...] = ()

    def _summary(self) -> list[str]:
        return [
            f"Significance: p = {self.p_value:.3g}",
            f"Modularity {self.modularity:.3f}, against {self.null.mean():.3f} ± {self.null.std():.3f} "
            f"in {len(self.null):,} shuffles",
            *self.notes,
        ]


@checked
def significance(part: Partition, *, shuffles: Count = 199, seed: Whole = 0) -> Significance:
    """Shuffle words among the documents, then weigh, prune and detect again with the same options.

    A shuffle keeps each document's length and each word's frequency. The p-value is the share of shuffles,
    counting the real data as one, whose modularity is at least the real one.
    """
    net = part.network
    if net.corpus is None or net.corpus.documents is None:
        raise InputError(
            f"A p-value needs documents to shuffle, and {net.source.name} has none. "
            "Add GooSeeker's selection matrix (选词矩阵)."
        )
    draws = shuffled_documents(net, np.random.default_rng(seed))
    null = np.array([run.modularity for run in replays(part, draws, shuffles, "Significance")])
    p_value = (1 + np.count_nonzero(null >= part.modularity - 1e-12)) / (1 + len(null))
    notes = []
    if len(null) < shuffles:
        notes.append(
            Text(
                f"The options could be applied to only {len(null):,} of {shuffles:,} shuffles.",
                f"在 {shuffles:,} 次随机置换中，只有 {len(null):,} 次能够使用相同的选项。",
            )
        )
    return Significance(float(p_value), part.modularity, null, tuple(notes))
