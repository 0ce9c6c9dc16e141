"""Change over time. The prose claims only what passes its test."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from cdwork import plot
from cdwork.analysis.time.periods import Periods
from cdwork.evidence.significance import ALPHA
from cdwork.messages import NOTHING, Text, joined
from cdwork.plot.time import MOST_PANELS
from cdwork.report.blocks import THEMES_FIGURE, THEMES_TABLE, Block, Heading, Sentence, prose
from cdwork.report.changes import STEP_NAMES
from cdwork.report.results import Results
from cdwork.report.sections.common import doubt, figure, first_rows, leading_themes, left_out, p_is, see, theme_name
from cdwork.report.sections.tables import p_value, percent, table

TRENDS = {"rising": Text("rising", "上升"), "falling": Text("falling", "下降"), "none": Text("–", "–")}
MOST_CLAIMS = 6


def time(results: Results) -> Iterator[Block]:
    if (periods := results.changes.periods) is None or not results.changes.over_time:
        return
    yield Heading(2, "time", Text("Change over time", "随时间的变化"), numbered=True)
    yield from doubt(results)
    yield from _volume(results, periods)
    if results.part.theme_count:
        yield Heading(3, "trends", Text("Which themes rise and fall", "主题的升降"))
        yield from _trends(results)
    yield Heading(3, "bursts", Text("Bursts", "突现词"))
    yield from _bursts(results)
    if results.part.theme_count:
        yield Heading(3, "timeline", Text("The words in time", "词的时间分布"))
        yield from _words(results)
        yield Heading(3, "evolution", Text("Evolution", "主题演化"))
        yield from _evolution(results)


def _volume(results: Results, periods: Periods) -> Iterator[Block]:
    unit, step, counts = results.net.source.unit, STEP_NAMES[periods.name], periods.tally(periods.codes >= 0)
    first, last, peak = (_when(periods.labels[n]) for n in (0, -1, counts.argmax()))
    span = Text(
        f"The {counts.sum():,} dated {unit}s run from {first} to {last}, with the most in {peak} ({counts.max():,}).",
        f"有日期的 {counts.sum():,} 篇{unit.zh}分布在 {first.zh}至 {last.zh}，"
        f"其中 {peak.zh}最多（{counts.max():,} 篇）。",
    )
    unfinished = Text(
        f"The data may not cover all of {last}, so its count cannot be compared with the others.",
        f"数据可能未覆盖 {last.zh}的全部时间，其数量不宜与其他时期直接比较。",
    )
    yield prose(span, unfinished if periods.unfinished else NOTHING, left_out(results, periods, Text("date", "日期")))
    made = plot.periods(results.part, time_unit=results.settings.time_unit, lang=results.lang)
    title = Text(f"The number of {unit}s in each {step}", f"每{step.zh}的{unit.zh}数量")
    yield figure(results, "periods", made, title)


def _when(label: int | str) -> Text:
    return Text(str(label), f"{label} 年" if isinstance(label, int) else f"{label} ")


def _trends(results: Results) -> Iterator[Block]:
    trends, unit = results.tables["trends"], results.net.source.unit
    earlier, later = results.changes.trends.earlier, results.changes.trends.later
    relative = Text(
        f"A share can fall while the theme's own {unit}s grow in number.",
        f"占比下降并不意味着该主题的{unit.zh}数量减少。",
    )
    flat = Text("No theme's share shows a trend that chance could not give.", "没有哪个主题的占比呈现超出偶然的趋势。")
    rising, falling = _moving(results, "rising"), _moving(results, "falling")
    yield prose(rising, falling, relative if falling else NOTHING) if rising or falling else prose(flat)
    title = Text(f"Each theme's share of the {unit}s, with its 95% interval", f"各主题的{unit.zh}占比及其 95% 置信区间")
    note = Text(
        "An arrow marks a trend with an adjusted p of 0.05 or less. All are on one scale, at which higher values are "
        "cut off.",
        "箭头表示校正后 p ≤ 0.05 的趋势。各图刻度相同，超出的部分未绘出。",
    )
    made = plot.trends(results.part, time_unit=results.settings.time_unit, lang=results.lang)
    yield figure(results, "trends", made, title, note, leading_themes(results))
    shown = trends.head(MOST_PANELS)
    title = Text(
        "Each theme's share in the earlier and later halves, and its overall trend",
        "各主题在前后两个时段的占比及总体趋势",
    )
    names = pd.Index([theme_name(results, name) for name in shown["theme"]], dtype=object, name="community")
    cells = shown[["earlier", "later", "trend", "p_value"]].set_axis(names)
    cells["trend"] = pd.Series([TRENDS[each] for each in shown["trend"]], names, dtype=object)
    yield table(
        cells,
        title,
        *first_rows(results, "trends", shown),
        headings={"earlier": Text(earlier, earlier), "later": Text(later, later)},
        formats={"earlier": percent, "later": percent, "p_value": p_value},
    )


def _moving(results: Results, trend: str) -> Text:
    trends = results.tables["trends"]
    moving = trends[trends["trend"] == trend].sort_values("z", key=abs, ascending=False, kind="stable")
    if moving.empty:
        return NOTHING
    claims = [theme_name(results, row.theme, p_is(row.p_value)) for row in moving.head(MOST_CLAIMS).itertuples()]
    named, count = joined(claims, Text("; ", "；")), len(moving)
    most = Text(", most clearly", "，最明显的是") if count > MOST_CLAIMS else Text(":", "：")
    return Text(
        f"On the whole, the share is {trend} for {count:,} of the themes{most} {named}.",
        f"占比总体{TRENDS[trend].zh}的有 {count:,} 个{most.zh}{named.zh}。",
    )


def _bursts(results: Results) -> Iterator[Block]:
    bursts, unit = results.tables["bursts"], results.net.source.unit
    real = bursts[bursts["p_value"] <= ALPHA]
    meaning = Text(
        f"A burst is a span in which a word is in far more of the {unit}s than usual. Shuffled dates give bursts too, "
        "so one counts only if it is stronger than the strongest in 95% of the shuffles.",
        f"突现是指某个词在一段时间内出现的{unit.zh}比例远高于平时。即使把日期随机打乱也会出现突现，"
        "因此只有强度超过 95% 的随机置换中最强突现的，才予以采信。",
    )
    if real.empty:
        found = Text(f"Of the {len(bursts):,} found, none passes.", f"共检测到 {len(bursts):,} 次突现，均未通过检验。")
        yield prose(meaning, found if len(bursts) else Text("None was found.", "未检测到突现。"))
        return
    spans = [(row.word, _span(row.start, row.end), p_is(row.p_value)) for row in real.head(MOST_CLAIMS).itertuples()]
    named = joined((Text(f"{w} ({span}, {p})", f"{w}（{span}，{p}）") for w, span, p in spans), Text("; ", "、"))
    yield prose(
        meaning,
        Text(
            f"Of the {len(bursts):,} found, {len(real):,} pass, led by {named}.",
            f"共检测到 {len(bursts):,} 次突现，其中 {len(real):,} 次通过检验，最强的是{named.zh}。",
        ),
    )
    title = Text("The strongest bursts that pass", "通过检验的最强突现词")
    note = Text(
        "They are ordered by their start, and a thick bar marks the span. With 199 shuffles, p is at least 0.005.",
        "按开始时间排列，粗线为突现时段。随机置换 199 次时，p 值最小为 0.005。",
    )
    yield figure(
        results, "bursts", plot.bursts(results.changes.bursts, lang=results.lang), title, note, see(results, "bursts")
    )


def _span(start: object, end: object) -> str:
    dash = " – " if isinstance(start, str) else "–"  # months and days hold hyphens of their own
    return str(start) if start == end else f"{start}{dash}{end}"


def _words(results: Results) -> Iterator[Block]:
    style: dict[str, Any] = {"time_unit": results.settings.time_unit, "lang": results.lang}
    unit = results.net.source.unit
    title = Text("A timeline of the themes' words", "各主题的时间线图")
    note = Text(
        f"Each lies at the mean date of its {unit}s. Dot area shows frequency, and the commonest that have room are "
        "drawn.",
        f"每个词按其{unit.zh}的平均时间排列，圆点面积表示频次。位置拥挤时只绘出较常见的词。",
    )
    yield figure(results, "timeline", plot.timeline(results.part, **style), title, note, leading_themes(results))
    title = Text("The network coloured by each word's mean date", "按各词平均时间着色的网络")
    layout = Sentence(en=["The words lie as in ", THEMES_FIGURE, "."], zh=["词的位置与", THEMES_FIGURE, " 相同。"])
    yield figure(results, "overlay", plot.overlay(results.part, **style), title, layout)


def _evolution(results: Results) -> Iterator[Block]:
    found, unit = results.changes.evolution, results.net.source.unit
    if isinstance(found, Text):
        yield prose(found)
        return
    changes, names = found.table, list(found.period_sizes)
    method = Sentence(
        en=[
            f"Themes were found afresh in each period ({', '.join(names)}), so they differ from those of ",
            THEMES_TABLE,
            ".",
        ],
        zh=[f"各阶段（{'、'.join(names)}）的主题是分别重新划分的，与", THEMES_TABLE, " 不尽相同。"],
    )
    untested = Text(
        "Another sample would divide them somewhat differently, so the splits and merges in the figure describe these "
        "data and are not tested.",
        "换一批样本，划分也会有所不同，因此图中的分化与合并只是对现有数据的描述，未经检验。",
    )
    real = changes[changes["p_value"] <= ALPHA].sort_values("p_value", kind="stable").head(MOST_CLAIMS).sort_index()
    yield prose(method, untested, *map(_change, real.itertuples()))
    title = Text("How each period's themes lead into the next one's", "各阶段主题的演化路径")
    note = Sentence(
        en=[
            f"A box's height shows its share of the {unit}s, and its colour the theme of ",
            THEMES_TABLE,
            " that most of them have. A ribbon joins themes that share words.",
        ],
        zh=[
            f"方框的高度表示该主题的{unit.zh}占比，颜色表示这些{unit.zh}在",
            THEMES_TABLE,
            " 中主要属于哪个主题；色带连接含有相同词的主题。",
        ],
    )
    yield figure(results, "evolution", plot.evolution(found, lang=results.lang), title, note)


def _change(row: Any) -> Text:
    """The test is of a leading word's frequency, so that is what the sentence says."""
    p, new = p_is(row.p_value), row.change == "appear"
    words = row.next_words if new else row.words
    chinese = words.replace(", ", "、")
    if new:
        return Text(
            f"“{words}” becomes a theme of its own in {row.next_period}, when “{row.word}” becomes commoner ({p}).",
            f"“{chinese}”在 {row.next_period} 新成为独立的主题，“{row.word}”的使用显著增多（{p}）。",
        )
    return Text(
        f"“{words}” is no longer a theme of its own in {row.next_period}, when “{row.word}” becomes rarer ({p}).",
        f"“{chinese}”到 {row.next_period} 不再是独立的主题，“{row.word}”的使用比例显著降低（{p}）。",
    )
