"""Whether a partition's modularity is more than the same steps find in shuffled documents."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from cdwork.messages import NOTHING, InputError, Text
from cdwork.methods.families.family import Trial
from cdwork.model import Partition, Result
from cdwork.options import Count, Whole, checked

ALPHA = 0.05
FEWEST_SHUFFLES = 19  # with fewer, not even a perfect result gives p ≤ ALPHA
BEFORE_REVISING = Text(
    "The test is of the themes as the method found them. Later changes to them or their words are not tested.",
    "检验针对的是算法划分的原始主题，其后对主题或词所作的改动未经检验。",
)
FOUND_AGAIN = Text(
    "The test is of the themes that the method finds in the present data, which may differ from the kept ones.",
    "检验针对的是算法在现有数据上划分的主题，它们与保留下来的主题未必相同。",
)
TOO_FEW = Text(
    f"Fewer than {FEWEST_SHUFFLES} shuffles can give no verdict either way. Use 199.",
    f"随机置换少于 {FEWEST_SHUFFLES} 次，无法判断是否显著；建议使用 199 次。",
)


@dataclass(frozen=True, eq=False, repr=False)
class Significance(Result):
    """A partition's modularity beside `null`, the modularity found in each shuffle.

    `scope` says what was tested, where that is not simply the partition's own themes. It is also the first note.
    """

    p_value: float
    modularity: float
    null: np.ndarray
    notes: tuple[Text, ...] = ()
    scope: Text = NOTHING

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
    """Test whether the method finds more in the documents than it does once their words are shuffled.

    A shuffle keeps each document's length and each word's frequency. A method that divides a network is run again on
    each shuffle. One that learns from documents learns again from half of them, and is tested on the other half.
    Revisions are never tested. If documents were removed after the themes were found, both the first and the present
    documents are tested, and the weaker result is given.

    Parameters
    ----------
    part
        A partition of a corpus that has documents.
    shuffles
        How many shuffles to make. Fewer than 19 give no verdict.
    seed
        The random seed.

    Returns
    -------
    Significance
        `p_value` is the share of shuffles, counting the real data as one, whose modularity is at least the real one.

    Examples
    --------
    >>> import cdwork as cd
    >>> significance(cd.detect(cd.read(cd.sample())), shuffles=19).p_value
    0.05
    """
    net = part.network
    if net.document_count is None:
        raise InputError(
            f"A p-value needs documents to shuffle, and {net.source.name} has none. "
            "Add GooSeeker's selection matrix (选词矩阵).",
            f"计算 p 值需要对文档作随机置换，而 {net.source.name} 没有文档数据。请加入 GooSeeker 的选词矩阵。",
        )
    trial, scope = _tested(part, shuffles, seed)
    null, notes = trial.null, [*filter(None, [scope]), *trial.notes]
    if len(null) < FEWEST_SHUFFLES:
        notes.append(TOO_FEW)
    if len(null) < shuffles:
        notes.append(
            Text(
                f"The options could be applied to only {len(null):,} of {shuffles:,} shuffles.",
                f"在 {shuffles:,} 次随机置换中，只有 {len(null):,} 次能够使用相同的选项。",
            )
        )
    return Significance(trial.p_value, trial.modularity, null, tuple(notes), scope)


def _tested(part: Partition, shuffles: int, seed: int) -> tuple[Trial, Text]:
    """The test, and what it was of."""
    found = part.unrevised or part
    trial = found.family.test(found, shuffles, seed)
    first, present, unit = found.network.document_count, part.network.document_count, part.network.source.unit
    if present != first:
        # Leaving out themes can make noise look clear, and a filter can leave only noise. So both must pass.
        with suppress(InputError):
            trial = max(part.family.test(part, shuffles, seed), trial, key=lambda each: each.p_value)
            return trial, Text(
                f"The method's own themes were tested twice, in the first {first:,} {unit}s and in the {present:,} "
                "that remain, and the weaker result is given. The researcher's changes are not tested.",
                f"在最初的 {first:,} 篇{unit.zh}和最终保留的 {present:,} 篇上，分别检验了算法自行划分的主题，"
                "这里报告的是较弱的结果；研究者所作的调整未经检验。",
            )
        return trial, Text(
            f"The test is of the themes in the first {first:,} {unit}s. The {present:,} left could not be tested.",
            f"检验针对的是最初 {first:,} 篇{unit.zh}中的主题，最终保留的 {present:,} 篇无法单独检验。",
        )
    if found.steps and found.steps[-1].outdated:
        return trial, FOUND_AGAIN
    return trial, BEFORE_REVISING if part.reshaped or part.network is not found.network else NOTHING
