"""Differences between groups. The prose claims only what passes its test."""

from collections.abc import Iterator

import pandas as pd

from cdwork import plot
from cdwork.analysis.groups.group_by import MOST_GROUPS, Groups
from cdwork.evidence.significance import ALPHA
from cdwork.messages import Text, joined, listing
from cdwork.plot.time import MOST_PANELS
from cdwork.report.blocks import THEMES_FIGURE, Block, Heading, Sentence, points, prose
from cdwork.report.results import Results
from cdwork.report.sections.common import doubt, figure, leading_themes, left_out, p_is, see, theme_name
from cdwork.report.sections.tables import p_value, percent, table

MOST_CLAIMS = 5  # for a group


def groups(results: Results) -> Iterator[Block]:
    if (found := results.changes.groups) is None:
        return
    unit, sizes = results.net.source.unit, found.tally(found.codes >= 0)
    yield Heading(2, "groups", Text(f"Groups compared: {found.name}", f"分组比较：{found.name}"), numbered=True)
    yield from doubt(results)
    named = [(label, f"{size:,}") for label, size in zip(found.labels, sizes, strict=True)]
    yield prose(
        Text(
            f"The {unit}s fall into these groups: {listing((f'{label} ({size})' for label, size in named), 12)}.",
            f"{unit.zh}分为以下各组：{listing((f'{label}（{size} 篇）' for label, size in named), 12, '、')}。",
        ),
        left_out(results, found, Text(f"value for {found.name}", f"“{found.name}”的取值")),
    )
    if results.part.theme_count:
        yield from _themes(results, found)
    yield Heading(3, "distinctive", Text("Each group's distinctive words", "各组的特征词"))
    yield from _words(results, found)
    title = Text("The largest groups' networks", "较大各组的共词网络")
    layout = Sentence(
        en=["The words lie much as in ", THEMES_FIGURE, "."], zh=["词的位置与", THEMES_FIGURE, " 大致相同。"]
    )
    note = Text(
        f"Node area shows the share of the group's {unit}s that hold the word. A larger group has more edges through "
        "its size alone.",
        f"节点面积表示该组中含有该词的{unit.zh}比例。{unit.zh}越多，连边自然越多，因此不宜直接比较疏密。",
    )
    yield Heading(3, "networks", Text("Each group's network", "各组的网络"))
    yield figure(results, "groups", plot.groups(results.part, by=str(results.settings.by)), title, layout, note)


def _themes(results: Results, found: Groups) -> Iterator[Block]:
    shares, unit = results.tables["crosstab"], results.net.source.unit
    real = shares[shares["p_value"] <= ALPHA].dropna(subset="share")
    if real.empty:
        yield prose(
            Text("No theme's shares are further apart than chance could put them.", "没有哪个主题的组间差别超出偶然。")
        )
    else:
        count = real["theme"].nunique()
        yield prose(
            Text(
                f"The shares of {count:,} of the themes differ between the groups. The clearest are listed under the "
                "group where each is highest. A p-value tests all the groups together.",
                f"有 {count:,} 个主题的占比在各组之间存在显著差异。其中最明显的列在各自占比最高的组之下，"
                "p 值是对全部各组的整体检验。",
            )
        )
        yield points(*_highest(results, found, real))
    title = Text(
        f"Each theme's share of each group's {unit}s, with its 95% interval",
        f"各主题在各组{unit.zh}中的占比及其 95% 置信区间",
    )
    note = Text("A star or arrow marks an adjusted p of 0.05 or less.", "星号或箭头表示校正后 p ≤ 0.05。")
    made = plot.crosstab(results.part, by=str(results.settings.by), lang=results.lang)
    yield figure(results, "crosstab", made, title, note, leading_themes(results))
    if len(found.labels) <= MOST_GROUPS:
        yield _shares(results, found)


def _highest(results: Results, found: Groups, real: pd.DataFrame) -> Iterator[Text]:
    """Each group's themes. A group too small to tell from the rest is passed over, whatever its share."""
    sizes = dict(zip(found.labels, found.tally(found.counted), strict=True))
    others = real.groupby("theme", sort=False)["documents"].transform("sum") - real["documents"]
    real = real.assign(elsewhere=others / (sum(sizes.values()) - real["group"].map(sizes)))
    tops = real.loc[real.groupby("theme", sort=False)["share"].idxmax()]
    tops = tops.assign(lead=tops["low"] - tops["elsewhere"]).sort_values("lead", ascending=False, kind="stable")
    for label in found.labels[: len(found.labels) - found.pooled]:
        claims = [
            Text(
                f"{name}, {row.share:.1%} against {row.elsewhere:.1%} elsewhere ({p_is(row.p_value)})",
                f"{name.zh}占 {row.share:.1%}，其他组为 {row.elsewhere:.1%}（{p_is(row.p_value)}）",
            )
            for row in tops[(tops["group"] == label) & (tops["lead"] > 0)].head(MOST_CLAIMS).itertuples()
            for name in [theme_name(results, row.theme)]
        ]
        if named := joined(claims, Text("; ", "；")):
            yield Text(f"{label}: {named}.", f"{label}：{named.zh}。")


def _shares(results: Results, found: Groups) -> Block:
    rows, width = results.tables["crosstab"], len(found.labels)
    names = [theme_name(results, name) for name in results.part.theme_names[:MOST_PANELS]]
    # A group's own label could clash with another column's name.
    headings = {f"group_{number}": Text(str(label), str(label)) for number, label in enumerate(found.labels)}
    cells = pd.DataFrame(rows["share"].to_numpy().reshape(-1, width)[: len(names)], columns=list(headings))
    cells["p_value"] = rows["p_value"].to_numpy()[::width][: len(names)]
    return table(
        cells.set_axis(pd.Index(names, dtype=object, name="community")),
        Text("Each theme's share of each group", "各主题在各组中的占比"),
        see(results, "crosstab"),
        leading_themes(results),
        headings=headings,
        formats=dict.fromkeys(headings, percent) | {"p_value": p_value},
    )


def _words(results: Results, found: Groups) -> Iterator[Block]:
    words = results.tables["distinctive"]
    real = words[words["p_value"] <= ALPHA]
    if real.empty:
        yield prose(Text("No word marks out a group more than chance could.", "没有哪个词对各组的区分程度超出偶然。"))
        return
    lists = real.groupby("group", sort=False)["word"].agg(lambda each: list(each)[:8])
    yield prose(Text("These are clearly commoner in their group than in the rest.", "以下各词在该组中显著多于其他组。"))
    yield points(*(Text(f"{label}: {', '.join(own)}", f"{label}：{'、'.join(own)}") for label, own in lists.items()))
    title = Text("Each group's distinctive words", "各组的特征词")
    note = Text(
        "Their adjusted p is 0.05 or less, and a bar shows the log-likelihood ratio.",
        "仅列出校正后 p ≤ 0.05 的词，条形长度为对数似然比。",
    )
    made = plot.distinctive(results.part, by=str(results.settings.by), lang=results.lang)
    yield figure(results, "distinctive", made, title, note, see(results, "distinctive"))
