"""What several sections say or do alike."""

import pandas as pd

from cdwork.export.headings import sheet_name
from cdwork.messages import NOTHING, Text, joined
from cdwork.plot import canvas
from cdwork.report.blocks import Figure
from cdwork.report.results import Results

ADD_DOCUMENTS = Text(
    "This needs documents. Add GooSeeker's selection matrix (选词矩阵) to the input.",
    "这一项需要文档数据。请在输入中加入 GooSeeker 的选词矩阵。",
)


def figure(results: Results, name: str, made: canvas.Figure, *caption: Text) -> Figure:
    return Figure(name, joined(caption), results.draw(made))


def sheet(results: Results, name: str) -> Text:
    """How the prose refers to a sheet, whose name is in the workbook's language."""
    name = sheet_name(name, results.sheet_lang)
    return Text(f"the sheet “{name}” of results.xlsx", f" results.xlsx 的“{name}”工作表")


def first_rows(results: Results, name: str, shown: pd.DataFrame) -> Text:
    """Where the rest of a table's rows are, if it has more than are shown."""
    some, every, where = len(shown), len(results.tables[name]), sheet(results, name)
    if some == every:
        return NOTHING
    return Text(
        f"The first {some:,} of {every:,} rows; {where} has them all.",
        f"此处列出 {every:,} 行中的前 {some:,} 行，完整数据见{where.zh}。",
    )
