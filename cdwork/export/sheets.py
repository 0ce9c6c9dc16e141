"""Tables as xlsx and csv, with users' words kept as text."""

import io
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from cdwork.export.headings import for_readers, sheet_name
from cdwork.messages import InputError

EXCEL_ROWS, EXCEL_COLUMNS = 1_048_576, 16_384
WIDE = ("words", "title", "text", "value", "主要的词", "标题", "内容", "取值")
FORMULA = re.compile(r"\s*[=+\-@]")


def _flat(table: pd.DataFrame) -> tuple[list[Any], list[pd.Series]]:
    """A table's header and columns, its index first unless that is just the row numbers."""
    header, columns = list(table.columns), [values for _, values in table.items()]
    if table.index.name is None and isinstance(table.index, pd.RangeIndex):
        return header, columns
    levels = [pd.Series(table.index.get_level_values(i)) for i in range(table.index.nlevels)]
    return [*table.index.names, *header], levels + columns


def csv(table: pd.DataFrame) -> bytes:
    """UTF-8 with a BOM, which Excel needs. An apostrophe goes before text that Excel would run."""

    def inert(value: Any) -> Any:
        return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value

    header, columns = _flat(table)
    safe = {
        i: (values if pd.api.types.is_numeric_dtype(values) else values.map(inert)).array
        for i, values in enumerate(columns)
    }
    names = ["" if name is None else inert(name) for name in header]
    return pd.DataFrame(safe).to_csv(index=False, header=names, lineterminator="\r\n").encode("utf-8-sig")


def results_workbook(tables: Mapping[str, pd.DataFrame], lang: str) -> bytes:
    """A workbook of our own tables, with its sheets and headings named in this language."""
    return workbook({sheet_name(name, lang): for_readers(table, lang) for name, table in tables.items()})


def workbook(tables: Mapping[str, pd.DataFrame]) -> bytes:
    """A sheet for each table. Whatever is not a number is written as text, so no word becomes a formula."""
    import xlsxwriter

    for name, table in tables.items():
        if len(table) >= EXCEL_ROWS or table.shape[1] >= EXCEL_COLUMNS:
            raise InputError(
                f"The table {name} has more rows or columns than Excel takes. Save it as .csv.",
                f"表格 {name} 的行数或列数超出了 Excel 的上限，请改存为 .csv。",
            )
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        bold = book.add_format({"bold": True})
        for name, table in tables.items():
            sheet = book.add_worksheet(re.sub(r"[\[\]:*?/\\]", " ", name)[:31])
            sheet.freeze_panes(1, 1)
            for column, (title, values) in enumerate(zip(*_flat(table), strict=True)):
                sheet.set_column(column, column, 60 if title in WIDE else 14)
                if title is not None:
                    sheet.write_string(0, column, str(title), bold)
                cells = values.tolist()
                for row in np.flatnonzero(values.notna()).tolist():
                    if isinstance(cells[row], int | float):
                        sheet.write_number(row + 1, column, +cells[row])
                    else:
                        sheet.write_string(row + 1, column, str(cells[row]))
    return output.getvalue()
