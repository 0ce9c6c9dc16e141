"""The report's first lines, and the themes."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cdwork.analysis.documents import excerpt
from cdwork.edit.newcomers import POOR_FIT
from cdwork.evidence.stability import STABLE
from cdwork.graph.build import DEFAULT_RULE
from cdwork.messages import NOTHING, Text, joined
from cdwork.methods.registry import method_name
from cdwork.plot.canvas import colours
from cdwork.plot.networks import UNSURE
from cdwork.report.blocks import (
    THEMES_FIGURE,
    THEMES_TABLE,
    Block,
    FigureBlock,
    Heading,
    Sentence,
    Table,
    for_user,
    prose,
    sentences,
)
from cdwork.report.results import Results, bridges_among
from cdwork.report.sections.common import ADD_DOCUMENTS, first_rows, sheet
from cdwork.report.sections.tables import table, two_decimals, whole_percent
from cdwork.text.privacy import masked
from cdwork.topics.copies import MOSTLY

MOST_LISTED, MOST_QUOTED = 100, 30  # themes
TENTATIVE, COPIED = Text(" (tentative)", "（不稳定）"), Text(" (near-copies)", "（雷同文档）")


def opening(results: Results) -> Iterator[Block]:
    """What a reader who goes no further must know."""
    name = masked(results.net.source.name)
    if results.on_sample:
        yield Heading(1, "top", Text("Themes in cdwork's sample", "主题分析报告：示例数据"))
        yield prose(results.on_sample, style="warning")
    else:
        yield Heading(1, "top", Text(f"Themes in {name}", f"主题分析报告：{name}"))
    yield from summary(results)


def summary(results: Results) -> Iterator[Block]:
    if results.failed:
        group = Text("group", "分组")
        yield prose(*verdict(results), style="warning")
        yield prose(
            results.part.family.count(results.part, group), _firmness(results, group), _left_out(results, group)
        )
    else:
        theme = Text("theme", "主题")
        yield prose(
            results.part.family.count(results.part, theme),
            *verdict(results),
            _revised(results),
            _firmness(results, theme),
            _left_out(results, theme),
            style="lead",
        )
    yield from _added(results)
    for remark in results.part.unsettled:
        yield prose(remark, style="warning", audience="user")


def verdict(results: Results) -> list[str | Sentence]:
    """Whether the themes are more than chance."""
    test = results.significance
    if test is None:
        untested = Text("They were not tested against chance.", "这些主题未经显著性检验。")
        if results.corpus is None or results.documented:
            return [untested]
        advice = Text(
            "For a p-value, add GooSeeker's selection matrix (选词矩阵).", "加入 GooSeeker 的选词矩阵即可得到 p 值。"
        )
        return [untested, for_user(advice)]
    p = f"p = {test.p_value:.3f}"
    if test.significant is None:
        too_few = Text(
            "The shuffles were too few to test them against chance.", "随机置换的次数太少，无法判断其是否显著。"
        )
        return [too_few]
    if test.significant:
        return [Text(f"This structure is stronger than chance ({p}).", f"这一结构显著强于随机水平（{p}）。")]
    failed = Text(
        f"No evidence of structure was found: shuffled documents give groups as clear as these ({p}). "
        "Do not report them as themes.",
        f"未发现主题结构的证据：随机置换后的文档也能得到同样清晰的分组（{p}）。请勿把下列分组当作主题来报告。",
    )
    if results.net.options.get("prune") in (DEFAULT_RULE, None) or "prune" not in results.part.family.depends_on:
        return [failed]
    advice = Text(
        "Hard pruning can hide structure, so try the default too.", "剪枝过重可能掩盖结构，请再用默认剪枝试一试。"
    )
    return [failed, for_user(advice)]


def _revised(results: Results) -> Text:
    revised = Text("The researcher has revised the themes.", "这些主题经过了人工调整。")
    return joined(
        [revised if results.part.reshaped else "", results.significance.scope if results.significance else ""]
    )


def _added(results: Results) -> Iterator[Block]:
    """How well any documents fit that came after the themes."""
    for step in (step for step in results.part.later_steps if step.call == "assign" and step.kept):
        poor = (step.kept or {})["fit"] < POOR_FIT
        advice = Text(
            "They fit poorly, so these themes may miss what they are about. Consider finding the themes again.",
            "新增部分与已有主题的契合程度较低，现有主题可能没有涵盖它们的内容，建议重新划分主题。",
        )
        yield prose(step.account, for_user(advice) if poor else "", style="warning" if poor else "")


def _firmness(results: Results, noun: Text) -> Text | Sentence:
    if not results.part.theme_count:
        return NOTHING
    if results.stability is None:
        return Text("Their stability was not checked.", "未进行稳定性检验。")
    stable = results.tables["themes"]["stable"]
    firm, weak = int(stable.sum()), int((~stable).sum())
    how = Text("when the data are resampled", "经重抽样检验")
    how = how if results.documented else Text("in a weaker check with no documents", "在不含文档的较弱检验中")
    if not weak:
        return Text(
            f"{'It is' if firm == 1 else f'All {firm:,} are'} stable {how}.",
            f"{how.zh}，{firm:,} 个{noun.zh}全部稳定。",
        )
    return Sentence(
        en=[
            f"Of these {noun}s, {firm:,} {'is' if firm == 1 else 'are'} stable {how}; "
            f"the other {weak:,} {'is' if weak == 1 else 'are'} marked as tentative in ",
            THEMES_TABLE,
            ".",
        ],
        zh=[
            f"{how.zh}，其中 {firm:,} 个{noun.zh}稳定，其余 {weak:,} 个不稳定，已在",
            THEMES_TABLE,
            " 中标出，解读时需谨慎。",
        ],
    )


def _left_out(results: Results, noun: Text) -> Text:
    if not results.documented:
        return NOTHING
    none, unit = results.tables["documents"]["community"].isna(), results.net.source.unit
    if not none.any():
        return Text(f"Each of the {len(none):,} {unit}s has a {noun}.", f"{len(none):,} 篇{unit.zh}均已归入{noun.zh}。")
    return Text(
        f"Of the {len(none):,} {unit}s, {none.sum():,} ({none.mean():.1%}) {'has' if none.sum() == 1 else 'have'} "
        f"no {noun}.",
        f"{len(none):,} 篇{unit.zh}中有 {none.sum():,} 篇（{none.mean():.1%}）未归入任何{noun.zh}。",
    )


def findings(results: Results) -> Iterator[Block]:
    listed = results.tables["themes"].head(MOST_LISTED)
    yield Heading(2, "findings", Text("Findings", "主要发现"), numbered=True)
    yield _themes(results, listed)
    yield prose(*(text for column, text in _explanations(results).items() if column in listed), style="note")
    yield _network(results)
    unit = results.net.source.unit
    yield Heading(3, "typical", Text(f"Typical {unit}s", f"典型{unit.zh}"))
    yield _typical(results, listed.index[:MOST_QUOTED])
    yield Heading(3, "bridges", Text("Words that bridge themes", "连接不同主题的词"))
    yield _bridges(results, listed.index)


def _themes(results: Results, listed: pd.DataFrame) -> Table:
    unit, groups = results.net.source.unit, results.part.communities
    comma, words = Text(", ", "、"), []
    for name, row in listed.iterrows():
        leading = joined(groups[name][:15], comma)
        marks = [" …" if len(groups[name]) > 15 else "", COPIED if row.get("copies", 0) >= MOSTLY else ""]
        words.append(joined([leading, *marks], NOTHING))
    names = [joined([name, "" if stable else TENTATIVE], NOTHING) for name, stable in _stable(listed).items()]
    shown = listed.drop(columns=["words", "copies", "stable"], errors="ignore")
    shown.insert(0, "words", np.array(words, dtype=object))
    shown.index = pd.Index(names, dtype=object, name="community")
    title = Text("The themes and their most central words", "各主题及其核心词")
    rest = for_user(Text("communities.csv lists every word.", "全部词的归属见 communities.csv。"))
    share = Text(f"{unit.capitalize()}s", f"{unit.zh}占比")
    dots = [] if results.settings.greyscale else colours(results.part)[1 : len(shown) + 1]
    return table(
        shown,
        title,
        rest,
        *first_rows(results, "themes", listed),
        headings={"documents": share},
        formats={"documents": whole_percent, "coherence": two_decimals, "confidence": two_decimals},
        colours=dots,
        cited_as=THEMES_TABLE,
    )


def _stable(themes: pd.DataFrame) -> pd.Series:
    """With no check, no theme is marked."""
    return themes.get("stable", pd.Series(True, themes.index))


def _explanations(results: Results) -> dict[str, Text]:
    unit = results.net.source.unit
    return {
        "documents": Text(
            f"{unit.capitalize()}s: the share of {unit}s that belong to the theme.",
            f"{unit.zh}占比：归入该主题的{unit.zh}所占的比例。",
        ),
        "coherence": Text(
            "Coherence: how much its top words occur together (pooled NPMI; 0 is chance, 1 is always).",
            "连贯性：核心词共同出现的程度（合并计算的 NPMI；0 表示与随机无异，1 表示总是同现）。",
        ),
        "confidence": Text(
            f"Confidence: how much of the theme returns when the data are resampled; a stable one "
            f"has {STABLE} or more.",
            f"置信度：重抽样后该主题得以重现的程度，达到 {STABLE} 即视为稳定。",
        ),
    }


def _network(results: Results) -> FigureBlock:
    net, method, grey = results.net, method_name(results.part), results.settings.greyscale
    area = Text("strength", "连接强度") if net.frequency is None else Text("frequency", "文档频率")
    look = Text("Shape", "形状") if grey else Text("Colour", "颜色")
    title = Text("The network of the themes", "主题网络")
    legend = Text(
        f"{look} shows the theme, node size {area}, and line width edge weight.",
        f"{look.zh}表示主题，节点大小表示{area.zh}，线宽表示边的权重。",
    )
    hollow = results.stability is not None and not grey and (results.stability.confidence < UNSURE).any()
    note = sentences(
        for_user(Text(f"The method is {method}.", f"方法：{method.zh}。")),
        legend,
        Text("Words with hollow nodes often change theme.", "空心节点的词归属不稳定。") if hollow else NOTHING,
        results.themes_drawing.remark,
    )
    return FigureBlock("themes", title, note, results.themes_drawing, cited_as=THEMES_FIGURE)


def _typical(results: Results, names: pd.Index) -> Block:
    corpus, unit = results.corpus, results.net.source.unit
    if corpus is None or not results.documented:
        return prose(ADD_DOCUMENTS)
    every, groups = results.tables["documents"].reset_index(), results.part.communities
    stable = _stable(results.tables["themes"])
    rows = [
        (joined([name, "" if stable[name] else TENTATIVE], NOTHING), excerpt(corpus, row, groups[name][:3], 100))
        for name in names
        for row in every.loc[every["community"].eq(name).fillna(False), "typicality"].nlargest(2).index
    ]
    shown = Text("the words it uses most", "其中出现最多的词") if corpus.texts is None else Text("an excerpt", "节选")
    if corpus.quoted_titles is not None:
        shown = Text(f"its title and {shown}", f"标题和{shown.zh}")
    which = Text("each theme", "各主题") if len(names) == len(stable) else Text("the largest themes", "较大的主题中")
    where = sheet(results, "typical")
    title = Text(
        f"The two most typical {unit}s of {which}, each with {shown}",
        f"{which.zh}最典型的两篇{unit.zh}（列出{shown.zh}）",
    )
    more = for_user(Text(f"There are more in {where}.", f"更多{unit.zh}见{where.zh}。"))
    return table(pd.DataFrame(rows, columns=["community", "text"], dtype=object).set_index("community"), title, more)


def _bridges(results: Results, names: pd.Index) -> Block:
    bridges = bridges_among(results.tables["bridges"], names).head(10)
    if bridges.empty:
        return prose(Text("No edge joins two of these themes.", "这些主题之间没有连边。"))
    title = Text("The words with the most edge weight outside their own theme", "与其他主题连接权重最大的词")
    shown = bridges.drop(columns="weight").astype({"community": str, "other": str})
    formats = {"outside": whole_percent, "participation": two_decimals}
    return table(shown, title, *first_rows(results, "bridges", bridges), formats=formats)
