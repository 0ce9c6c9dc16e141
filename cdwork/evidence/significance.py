"""Whether a partition's modularity is more than the same steps find in shuffled documents."""

from dataclasses import dataclass

import numpy as np

from cdwork.evidence.held_out import held_out_test
from cdwork.evidence.resampling import SIGNIFICANCE, replays, shuffled_documents
from cdwork.messages import InputError, Text
from cdwork.model import Partition, Result
from cdwork.options import Count, Whole, checked

ALPHA = 0.05
FEWEST_SHUFFLES = 19  # with fewer, not even a perfect result gives p ≤ ALPHA
HELD_OUT = Text(
    "Themes were learnt again from half of the documents. The modularity is that of the other half's words under "
    "those themes, and only that half was shuffled.",
    "检验时只用一半文档重新学习主题；模块度按这些主题在另一半文档上计算，随机置换的也只是这一半文档。",
)
TESTED_TWICE = Text(
    "The words were chosen to describe themes, which favours structure. So themes learnt from half of the documents "
    "were also tested on the other half, and the larger p-value is given.",
    "这些词是为代表主题而选出的，本身就偏向于呈现结构。因此又用一半文档学习主题、在另一半文档上检验，"
    "并报告两者中较大的 p 值。",
)
BEFORE_REVISING = Text(
    "The test is of the themes as the method found them. Merges, splits and moves made afterwards are not tested.",
    "检验针对的是算法划分的原始主题，其后的合并、拆分和移动未经检验。",
)
TOO_FEW = Text(
    f"Fewer than {FEWEST_SHUFFLES} shuffles can give no verdict either way. Use 199.",
    f"随机置换少于 {FEWEST_SHUFFLES} 次，无法判断是否显著；建议使用 199 次。",
)


@dataclass(frozen=True, eq=False, repr=False)
class Significance(Result):
    """A partition's modularity beside `null`, the modularity found in each shuffle."""

    p_value: float
    modularity: float
    null: np.ndarray
    notes: tuple[Text, ...] = ()

    @property
    def significant(self) -> bool | None:
        """Whether p ≤ 0.05, or None if there were too few shuffles to tell."""
        return self.p_value <= ALPHA if len(self.null) >= FEWEST_SHUFFLES else None

    def _summary(self) -> list[str]:
        null = f"{self.null.mean():.3f} ± {self.null.std():.3f}"
        return [
            Text(f"Significance: p = {self.p_value:.3g}", f"显著性检验：p = {self.p_value:.3g}"),
            Text(
                f"Modularity {self.modularity:.3f}, against {null} in {len(self.null):,} shuffles",
                f"模块度为 {self.modularity:.3f}，而 {len(self.null):,} 次随机置换的结果为 {null}",
            ),
            *self.notes,
        ]


@checked
def significance(part: Partition, *, shuffles: Count = 199, seed: Whole = 0) -> Significance:
    """Shuffle words among the documents, then weigh, prune and detect again with the same options.

    A shuffle keeps each document's length and each word's frequency. The p-value is the share of shuffles,
    counting the real data as one, whose modularity is at least the real one. Themes that were learnt from the
    documents are learnt again from half of them, and tested on the other half.
    """
    net, notes = part.network, ([BEFORE_REVISING] if part.reshapings else [])
    part = part.unrevised or part
    if net.document_count is None:
        raise InputError(
            f"A p-value needs documents to shuffle, and {net.source.name} has none. "
            "Add GooSeeker's selection matrix (选词矩阵).",
            f"计算 p 值需要对文档作随机置换，而 {net.source.name} 没有文档数据。请加入 GooSeeker 的选词矩阵。",
        )
    if part.from_documents and net.whole is not None:
        modularity, null = held_out_test(net.whole, part.options["k"], shuffles, seed)
        notes.append(HELD_OUT)
    else:
        runs = replays(part, shuffled_documents, shuffles, seed, SIGNIFICANCE)
        modularity, null = part.modularity, np.array([run.modularity for run in runs])
    p_value = _p_value(modularity, null)
    if not part.from_documents and net.corpus is not None and net.corpus.whole is not None:
        # Words that were chosen for their themes show some even in noise. Words chosen by frequency cannot.
        p_value = max(p_value, _p_value(*held_out_test(net.corpus.whole, None, shuffles, seed)))
        notes.append(TESTED_TWICE)
    if len(null) < FEWEST_SHUFFLES:
        notes.append(TOO_FEW)
    if len(null) < shuffles:
        notes.append(
            Text(
                f"The options could be applied to only {len(null):,} of {shuffles:,} shuffles.",
                f"在 {shuffles:,} 次随机置换中，只有 {len(null):,} 次能够使用相同的选项。",
            )
        )
    return Significance(p_value, modularity, null, tuple(notes))


def _p_value(modularity: float, null: np.ndarray) -> float:
    return (1 + int((null >= modularity - 1e-12).sum())) / (1 + len(null))
