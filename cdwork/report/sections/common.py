"""What several sections say or do alike."""

from collections.abc import Hashable, Iterator

import pandas as pd

from cdwork.analysis.groups.group_by import Groups
from cdwork.export.headings import sheet_name
from cdwork.messages import NOTHING, Text, joined
from cdwork.plot import canvas
from cdwork.plot.time import MOST_PANELS
from cdwork.report.blocks import Audience, Block, FigureBlock, Sentence, for_user, prose, sentences
from cdwork.report.results import Results

ADD_DOCUMENTS = Text(
    "This needs documents. Add GooSeeker's selection matrix (选词矩阵) to the input.",
    "这一项需要文档数据。请在输入中加入 GooSeeker 的选词矩阵。",
)


def figure(
    results: Results,
    name: str,
    made: canvas.Figure,
    title: Text,
    *note: str | Sentence,
    audience: Audience = "everyone",
) -> FigureBlock:
    return FigureBlock(name, title, sentences(*note, made.remark), results.draw(made), audience=audience)


def sheet(results: Results, name: str) -> Text:
    """How the prose refers to a sheet, whose name is in the workbook's language."""
    name = sheet_name(name, results.sheet_lang)
    return Text(f"the sheet “{name}” of results.xlsx", f" results.xlsx 的“{name}”工作表")


def first_rows(results: Results, name: str, shown: pd.DataFrame) -> list[Sentence]:
    """Where the rest of a table's rows are, if it has more than are shown."""
    some, every = len(shown), len(results.tables[name])
    if some == every:
        return []
    shown_here = Text(f"These are the first {some:,} of {every:,} rows.", f"共 {every:,} 行，此处列出前 {some:,} 行。")
    return sentences(shown_here, see(results, name))


def see(results: Results, name: str) -> Sentence:
    where = sheet(results, name)
    return for_user(Text(f"The full table is in {where}.", f"完整数据见{where.zh}。"))


def p_is(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.3f}"


def theme_name(results: Results, name: Hashable, *remarks: str) -> Text:
    """A theme in prose: its number, its leading words, and in brackets any remarks and whether it is tentative."""
    words = list(map(str, results.part.communities[name][:2]))
    weak = "stable" in results.tables["themes"] and not results.tables["themes"]["stable"][name]
    added = joined([*remarks, Text("tentative", "不稳定") if weak else ""], Text(", ", "，"))
    added = Text(f" ({added})", f"（{added.zh}）") if added else NOTHING
    if isinstance(name, str):
        return Text(f"theme “{name}”{added}", f"主题“{name}”{added.zh}")
    return Text(f"theme {name} “{', '.join(words)}”{added}", f"主题 {name}“{'、'.join(words)}”{added.zh}")


def leading_themes(results: Results) -> Text:
    some = Text(f"The first {MOST_PANELS} themes are shown.", f"仅列出前 {MOST_PANELS} 个主题。")
    return some if results.part.theme_count > MOST_PANELS else NOTHING


def doubt(results: Results) -> Iterator[Block]:
    """A warning for a section that goes on to speak of themes which failed their test."""
    if results.failed:
        yield prose(
            Text(
                "The themes could not be told from chance, so rely only on what this section says of single words.",
                "上述分组未能通过显著性检验，因此本节只有关于单个词的结果可供参考。",
            ),
            style="warning",
        )


def left_out(results: Results, groups: Groups, lacking: Text) -> Text:
    """Which documents a comparison does not count."""
    unit, wordless = results.net.source.unit, int((groups.codes >= 0).sum() - groups.counted.sum())
    missing = Text(
        f"A further {groups.missing:,} have no {lacking}, and are left out.",
        f"另有 {groups.missing:,} 篇{unit.zh}没有{lacking.zh}，未计入本节。",
    )
    empty = Text(
        f"The shares below leave out the {wordless:,} that hold none of the words analysed.",
        f"有 {wordless:,} 篇{unit.zh}不含任何纳入分析的词，下文计算占比时不包括它们。",
    )
    return joined([missing if groups.missing else "", empty if wordless else ""])
