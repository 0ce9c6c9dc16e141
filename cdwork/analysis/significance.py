"""Whether a partition's modularity is more than the same steps find in shuffled documents."""

from dataclasses import dataclass

import numpy as np

from cdwork.analysis.resampling import replays, shuffled_documents
from cdwork.graph.build import Shortlist, rebuild
from cdwork.messages import InputError, Text
from cdwork.methods.detection import detect
from cdwork.model import Partition, Result
from cdwork.options import Count, Whole, checked

TESTED_TWICE = Text(
    "The words were chosen for being topical, which favours structure. So the test was repeated on as many "
    "of the most frequent words, and the larger p-value is given.",
    "这些词是按主题性选出的，本身就偏向于呈现结构。因此又用同样数量的高频词重复了检验，并报告两者中较大的 p 值。",
)
TESTED_ONCE = Text(
    "The words were chosen for being topical, which favours structure, so this p-value may be too small.",
    "这些词是按主题性选出的，本身就偏向于呈现结构，因此这个 p 值可能偏小。",
)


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
    if net.document_count is None:
        raise InputError(
            f"A p-value needs documents to shuffle, and {net.source.name} has none. "
            "Add GooSeeker's selection matrix (选词矩阵)."
        )
    p_value, null = _test(part, shuffles, seed)
    notes = []
    if isinstance(net.corpus, Shortlist) and net.corpus.commonest is not None:
        # Choosing words by their company finds some even in noise. Choosing by frequency cannot.
        try:
            rival = detect(rebuild(net, net.corpus.commonest), part.method, seed=part.seed, **part.options)
            p_value = max(p_value, _test(rival, shuffles, seed)[0])
            notes.append(TESTED_TWICE)
        except InputError:  # such as labels for words that are not among the commonest
            notes.append(TESTED_ONCE)
    if len(null) < shuffles:
        notes.append(
            Text(
                f"The options could be applied to only {len(null):,} of {shuffles:,} shuffles.",
                f"在 {shuffles:,} 次随机置换中，只有 {len(null):,} 次能够使用相同的选项。",
            )
        )
    return Significance(p_value, part.modularity, null, tuple(notes))


def _test(part: Partition, shuffles: int, seed: int) -> tuple[float, np.ndarray]:
    null = np.array([run.modularity for run in replays(part, shuffled_documents, shuffles, seed, "Significance")])
    return (1 + int((null >= part.modularity - 1e-12).sum())) / (1 + len(null)), null
