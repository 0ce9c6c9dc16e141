"""The computing behind a report, each part done once and sized to the input."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from cdwork.evidence.significance import Significance, significance
from cdwork.evidence.stability import Stability, stability
from cdwork.evidence.sweep import sweep
from cdwork.jit import threads
from cdwork.messages import InputError, Lang, Text
from cdwork.methods.registry import METHODS
from cdwork.model import Partition
from cdwork.report.assistant import Assistant
from cdwork.report.rivals import rivals
from cdwork.report.writer import Recording
from cdwork.tables.gathering import tables

# Work is counted from the input's size, never from a clock, so that every machine gives the same report.
# A unit is roughly a second on a laptop.
BUDGET = 20
FULL_RUNS, FEWEST_RUNS = 100, 10
LEARNT_RUNS = 30  # each learns the themes afresh, which takes far longer than a network
FULL_SHUFFLES, FEWEST_SHUFFLES = 199, 39


class Study:
    """One partition, with its evidence and its rivals."""

    def __init__(self, part: Partition, runs: int | None, shuffles: int | None, compare: bool, lang: Lang) -> None:
        self.part, self.net, self.corpus = part, part.network, part.network.corpus
        self.documented = self.net.document_count is not None
        self._runs, self._shuffles = runs, shuffles
        # The other methods and their figures take as long as all the rest, and need none of it.
        apart = compare and threads() > 1
        self._rivals: Any = Assistant(rivals, part, compare, lang) if apart else rivals(part, compare, lang)
        self.reduced: list[Text] = []

    @cached_property
    def _replay_work(self) -> float:
        """Counting, weighing and detecting once."""
        work = self.net.edge_count * 3e-6 * METHODS[self.part.method].cost
        if self.corpus is not None:
            work += self.corpus.cooccurrence.nnz * 1e-7
        if self.corpus is not None and self.documented:
            lengths = np.diff(self.corpus.present.indptr).astype(float)
            work += (lengths**2).sum() * 2e-9 + lengths.sum() * 5e-8 + len(lengths) * 8e-7
        return work

    def _repeats(self, asked: int | None, full: int, fewest: int, option: str, check: Text) -> int:
        if asked is not None:
            return asked
        affordable = int(BUDGET / max(self._replay_work, 1e-9))
        if affordable >= full or self.part.from_documents:  # whose work is bounded by a sample
            return full
        count = max(affordable, fewest) if 3 * affordable >= fewest else 0
        done = Text(f"ran {count} times instead of {full}", f"只运行了 {count} 次（通常为 {full} 次）")
        done = done if count else Text("was skipped", "已跳过")
        self.reduced.append(
            Text(
                f"To save time, the {check} {done}. The option {option}={full} runs it in full.",
                f"为节省时间，{check.zh}{done.zh}。设置选项 {option}={full} 可完整运行。",
            )
        )
        return count

    def _checked(self, check: Callable[..., Any], **repeats: int) -> Any:
        """A check's result. A threshold that suits the real data may leave no edge in any redrawn data."""
        try:
            return check(self.part, seed=self.part.seed, **repeats)
        except InputError as refusal:
            self.reduced.append(Text(str(refusal), "当前的选项无法用于重抽样或置换后的数据，因此有一项检验未能进行。"))
            return None

    @cached_property
    def stability(self) -> Stability | None:
        full = LEARNT_RUNS if self.part.from_documents else FULL_RUNS
        runs = self._repeats(self._runs, full, FEWEST_RUNS, "runs", Text("stability check", "稳定性检验"))
        return self._checked(stability, runs=runs) if runs else None

    @cached_property
    def significance(self) -> Significance | None:
        if not self.documented:
            return None
        check = Text("significance test", "显著性检验")
        shuffles = self._repeats(self._shuffles, FULL_SHUFFLES, FEWEST_SHUFFLES, "shuffles", check)
        return self._checked(significance, shuffles=shuffles) if shuffles else None

    @cached_property
    def sweep(self) -> pd.DataFrame | None:
        # The settings of the network have no bearing on themes that were learnt from the documents.
        if self.corpus is None or self.part.from_documents or not self.corpus.cooccurrence.nnz:
            return None
        if len(self.net.words) <= 500:
            return sweep(self.corpus, seed=self.part.seed)
        self.reduced.append(
            Text(
                "To save time, only a few settings were tried. In Python, cdwork.sweep tries them all.",
                "为节省时间，只尝试了少数几种设置。在 Python 中调用 cdwork.sweep 可尝试全部设置。",
            )
        )
        measures = ["excess", *(["ochiai"] if self.corpus.frequency is not None else [])]
        return sweep(self.corpus, measures=measures, levels=(10, 20), seed=self.part.seed)

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        return tables(self.part, self.stability)

    @cached_property
    def results(self) -> Mapping[str, Partition | Text]:
        """Each method's partition, this one first, or the reason why it was skipped."""
        return next(self._rivals)

    @property
    def partitions(self) -> dict[str, Partition]:
        return {name: part for name, part in self.results.items() if isinstance(part, Partition)}

    @cached_property
    def method_pages(self) -> Recording:
        """Each method's prose and figures."""
        _ = self.results  # which come first
        return next(self._rivals)
