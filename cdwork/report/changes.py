"""What a report states about time, groups and authors, each part computed once."""

from collections.abc import Iterator
from functools import cached_property

import pandas as pd

from cdwork.analysis.groups.differences import crosstab, distinctive, groups_of, shares
from cdwork.analysis.groups.group_by import Groups
from cdwork.analysis.literature.leaders import ROLES, Leaders, Role, find_leaders, has_names
from cdwork.analysis.time.bursts import Bursts, find_bursts
from cdwork.analysis.time.evolution import Evolution, find_evolution
from cdwork.analysis.time.periods import Periods, by_time, has_time, periods
from cdwork.analysis.time.slices import slices
from cdwork.analysis.time.trends import Trends, find_trends, timeline
from cdwork.messages import NOTHING, InputError, Text
from cdwork.model import PAPER, Partition
from cdwork.report.writeup import references
from cdwork.report.writeup.references import Citations
from cdwork.settings import Settings

FOR_A_PERIOD = 100  # documents, on average, before a report finds a period's own themes unasked
MOST_LEADERS = 200
BY_CHI_SQUARED = Text("the chi-squared test (simulated where counts are small)", "卡方检验（期望频数过小时用随机模拟）")
STEP_NAMES = {"year": Text("year", "年"), "month": Text("month", "月"), "day": Text("day", "日")}


class Changes:
    """`periods` and `groups` are None where there are none to compare. A bad option is refused at once."""

    def __init__(self, part: Partition, settings: Settings) -> None:
        self.part, self.settings = part, settings
        self.groups: Groups | None = None if settings.by is None else groups_of(part, settings.by)
        self.periods: Periods | None = None
        if has_time(part.network.whole) or settings.periods or settings.time_unit:
            self.periods = by_time(part, settings.time_unit)
        if self.periods and settings.periods:
            slices(self.periods, settings.periods)

    @property
    def over_time(self) -> bool:
        return self.periods is not None and len(self.periods.labels) > 1

    @cached_property
    def evolution(self) -> Evolution | Text:
        """Each period's themes, or the reason for having none."""
        dated = 0 if self.periods is None else int(self.periods.worded.sum())
        if not self.settings.periods and dated < 2 * FOR_A_PERIOD:
            return Text(
                f"There are too few documents to find each period's own themes. It takes {2 * FOR_A_PERIOD}.",
                f"文档太少，未分阶段划分主题（至少需要 {2 * FOR_A_PERIOD} 篇）。",
            )
        try:
            count = self.settings.periods or min(3, dated // FOR_A_PERIOD)
            return find_evolution(self.part, periods=count, time_unit=self.settings.time_unit)
        except InputError as refusal:
            return refusal.text

    @cached_property
    def trends(self) -> Trends:
        return find_trends(self.part, time_unit=self.settings.time_unit)

    @cached_property
    def bursts(self) -> Bursts:
        return find_bursts(self.part, time_unit=self.settings.time_unit, seed=self.part.seed)

    @cached_property
    def leaders(self) -> dict[Role, Leaders]:
        """The authors of reviews and posts are private people, so only those of papers are listed."""
        if (corpus := self.part.network.whole) is None or corpus.source.unit != PAPER:
            return {}
        return {role: find_leaders(self.part, of=role, top=MOST_LEADERS) for role in ROLES if has_names(corpus, role)}

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        part, unit, found = self.part, self.settings.time_unit, {}
        if self.periods is not None and self.over_time:
            found["periods"], found["trends"] = periods(part, time_unit=unit), self.trends.table
            found["shares"] = shares(part, self.periods).rename(columns={"group": "period"})
            found["bursts"] = self.bursts.table
            found["timeline"] = timeline(part, time_unit=unit)
            if isinstance(self.evolution, Evolution):
                found["evolution"] = self.evolution.table
        if (by := self.settings.by) is not None:
            found["crosstab"], found["distinctive"] = crosstab(part, by=by), distinctive(part, by=by)
        return found | {str(role): leading.table for role, leading in self.leaders.items()}

    def account(self, cite: Citations) -> Iterator[Text]:
        """These analyses, as sentences of the methods paragraph."""
        unit = self.part.network.source.unit
        if "trends" in self.tables or "crosstab" in self.tables:
            yield Text(
                f"Shares have 95% Wilson intervals {cite(references.WILSON)}, and the p-values of the themes were "
                f"adjusted by Holm's method {cite(references.HOLM)}.",
                f"各项占比均给出 95% Wilson 置信区间{cite(references.WILSON)}，"
                f"各主题的 p 值用 Holm 法校正{cite(references.HOLM)}。",
            )
        if self.periods is not None and "trends" in self.tables:
            step, missing = STEP_NAMES[self.periods.name], self.periods.missing
            undated = Text(f", without the {missing:,} that had no date", f"（不含 {missing:,} 篇无日期的{unit.zh}）")
            undated = undated if missing else NOTHING
            yield Text(
                f"The {unit}s were counted by {step}{undated}. Each theme's trend was tested by the Mann-Whitney test "
                f"on their dates. Bursts were found by Kleinberg's two-state model {cite(references.BURSTS)}, and, in "
                "cdwork's own test, each was compared with the strongest in each of 199 shuffles of the dates.",
                f"按{step.zh}统计{unit.zh}{undated.zh}，用 Mann-Whitney 检验判断各主题的升降。"
                f"突现词用 Kleinberg 两状态模型{cite(references.BURSTS)}识别，"
                "并按 cdwork 自行设计的方法，与 199 次随机置换日期所得的最强突现相比较。",
            )
        if "evolution" in self.tables and isinstance(self.evolution, Evolution):
            names = list(self.evolution.period_sizes)
            yield Text(
                f"Themes were found again in each of the periods {', '.join(names)}, and those of neighbouring "
                f"periods were linked by the words that they share {cite(references.EVOLUTION)}.",
                f"在 {'、'.join(names)} 各阶段分别划分主题，"
                f"并按共有的词连接相邻阶段的主题{cite(references.EVOLUTION)}。",
            )
        if self.groups is not None:
            two = len(self.groups.labels) == 2
            test = Text("Fisher's exact test", " Fisher 精确检验") if two else BY_CHI_SQUARED
            yield Text(
                f"The themes' shares in the groups of “{self.groups.name}” were compared by {test}. Distinctive words "
                f"were ranked by log-likelihood ratio {cite(references.KEYNESS)}, with Bonferroni's adjustment.",
                f"按“{self.groups.name}”分组，用{test.zh}比较各主题的占比；"
                f"各组的特征词按对数似然比{cite(references.KEYNESS)}排序，并作 Bonferroni 校正。",
            )
        if "authors" in self.tables:
            yield Text(
                f"Core authors were those who reach Price's threshold {cite(references.PRICE)}.",
                f"核心作者依据普赖斯定律{cite(references.PRICE)}确定。",
            )
