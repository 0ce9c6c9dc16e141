"""All that a report states about a partition, each part computed once and sized to the input."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import pandas as pd

from cdwork import plot, workspace
from cdwork.analysis.all_tables import tables
from cdwork.evidence.comparison import Comparison, applicable, attempt, compare_results
from cdwork.evidence.significance import Significance, significance
from cdwork.evidence.stability import Stability, stability
from cdwork.evidence.sweep import swept
from cdwork.messages import InputError, Text, language
from cdwork.methods.families.family import SIGNIFICANCE, STABILITY
from cdwork.methods.registry import METHODS
from cdwork.model import Partition
from cdwork.plot.canvas import Figure
from cdwork.report.changes import Changes
from cdwork.report.drawing import Drawing
from cdwork.report.writeup.methods import WriteUp, write_up
from cdwork.settings import Settings

# Work is counted from the input's size, never from a clock, so that every machine gives the same report.
# A unit is roughly a second on a laptop.
BUDGET = 20
FEWEST_RUNS = 10
FULL_SHUFFLES, FEWEST_SHUFFLES = 199, 39
MOST_SWEPT_WORDS, MOST_COMPARED_EDGES = 500, 50_000

TOO_SLOW = Text(
    f"It is slow on more than {MOST_COMPARED_EDGES:,} edges. Choose it as the method to run it.",
    f"边数超过 {MOST_COMPARED_EDGES:,} 时它运行较慢。如需运行，请用 method 选项指定。",
)
FEW_SETTINGS = Text(
    "To save time, only a few settings were tried. In Python, cdwork.sweep tries them all.",
    "为节省时间，只尝试了少数几种设置。在 Python 中调用 cdwork.sweep 可尝试全部设置。",
)
OTHER_WORDS = Text(
    "Its themes need other words than this network has.", "它的主题需要另选一批词来表示，无法在这个网络上比较。"
)
SAMPLE_STAMP = Text("sample data", "示例数据")


class Results:
    """One partition with its evidence, its tables and the other methods' partitions.

    `settings` are those that give it, `lang` is the report's language and `sheet_lang` its workbook's.
    `on_sample` is the remark that a report on a sample makes, or else empty. `reduced` gathers what was cut short.
    """

    def __init__(self, part: Partition, settings: Settings) -> None:
        self.part, self.net, self.corpus, self.settings = part, part.network, part.network.corpus, settings
        self.lang, self.sheet_lang = settings.lang or self.net.lang, settings.lang or language()
        self.documented = self.net.document_count is not None
        self.on_sample = workspace.if_sample(self.net.source.files)
        self.changes = Changes(part, settings)
        self.reduced: list[Text] = []

    @cached_property
    def stability(self) -> Stability | None:
        full = self.part.family.usual_runs
        runs = self._repeats("runs", full, FEWEST_RUNS, Text("stability check", STABILITY.zh))
        return self._checked(stability, runs=runs) if runs else None

    @cached_property
    def significance(self) -> Significance | None:
        if not self.documented:
            return None
        shuffles = self._repeats("shuffles", FULL_SHUFFLES, FEWEST_SHUFFLES, Text("significance test", SIGNIFICANCE.zh))
        return self._checked(significance, shuffles=shuffles) if shuffles else None

    @cached_property
    def sweep(self) -> pd.DataFrame | None:
        """Other settings' results. As everywhere in a report, a lone word is not counted as a theme."""
        if self.corpus is None or not self.part.family.depends_on or not self.corpus.cooccurrence.nnz:
            return None
        few: dict[str, Any] = {}
        if len(self.net.words) > MOST_SWEPT_WORDS:
            self.reduced.append(FEW_SETTINGS)
            few = {
                "measures": ["excess"] if self.corpus.frequency is None else ["excess", "ochiai"],
                "levels": (10, 20),
            }
        table = swept(self.net, seed=self.part.seed, **few)
        return table.assign(communities=table.pop("themes"))

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The partition's tables, without the rows in which a lone word would pass for a theme."""
        found, count = tables(self.part, self.stability), self.part.theme_count
        found["themes"], found["strategic"] = found["themes"].head(count), found["strategic"].head(count)
        if self.stability is not None:
            found["themes"] = found["themes"].assign(stable=self.stability.stable[:count])
        found["bridges"] = bridges_among(found["bridges"], found["themes"].index)
        return found | self.changes.tables

    @cached_property
    def attempts(self) -> dict[str, Partition | Text]:
        """Each method's partition, this one first, or the reason why it was skipped."""
        found: dict[str, Partition | Text] = {self.part.method: self.part}
        for name in applicable(self.net) if self.settings.compare else ():
            if name not in found:
                slow = self.net.edge_count > MOST_COMPARED_EDGES and METHODS[name].cost > 1
                found[name] = other = TOO_SLOW if slow else attempt(self.net, name, self.part.seed)
                if isinstance(other, Partition) and other.network.words != self.net.words:
                    found[name] = OTHER_WORDS
        return found

    @property
    def partitions(self) -> dict[str, Partition]:
        return {name: part for name, part in self.attempts.items() if isinstance(part, Partition)}

    @cached_property
    def compared(self) -> Comparison:
        return compare_results(self.partitions)

    @cached_property
    def comparison(self) -> pd.DataFrame:
        """Each method's scores, with its themes and its lone words counted apart."""
        table, parts = self.compared.table.drop(columns="communities"), self.partitions.values()
        table.insert(0, "themes", [part.theme_count for part in parts])
        table.insert(1, "alone", [int((~part.in_theme).sum()) for part in parts])
        return table

    @cached_property
    def write_up(self) -> WriteUp:
        return write_up(self.part, self.stability, self.significance, self.lang, self.changes.account)

    @property
    def failed(self) -> bool:
        """Whether the themes were tested and could not be told from chance."""
        return self.significance is not None and self.significance.significant is False

    @cached_property
    def themes_drawing(self) -> Drawing:
        grey = self.settings.greyscale
        return self.draw(plot.network(self.part, confidence=self.stability, greyscale=grey, lang=self.lang))

    def draw(self, figure: Figure) -> Drawing:
        """A figure leaves the report when it is pasted into a paper, so one of the sample says so itself."""
        if self.on_sample:
            figure.stamp(SAMPLE_STAMP.to(self.lang))
        return Drawing(figure)

    def _repeats(self, option: str, full: int, fewest: int, check: Text) -> int:
        if (asked := getattr(self.settings, option)) is not None:
            return asked
        affordable = int(BUDGET / max(self.part.family.work(self.part), 1e-9))
        if affordable >= full:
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
            self.reduced.append(refusal.text)
            return None


def bridges_among(bridges: pd.DataFrame, themes: pd.Index) -> pd.DataFrame:
    return bridges[bridges["community"].isin(themes) & bridges["other"].isin(themes)]
