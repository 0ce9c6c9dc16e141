"""Tables as xlsx and csv, with users' words kept as text."""

import io
import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from cdwork.messages import InputError

EXCEL_ROWS, EXCEL_COLUMNS = 1_048_576, 16_384
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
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


def workbook(tables: Mapping[str, pd.DataFrame]) -> bytes:
    """A sheet for each table."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    for name, table in tables.items():
        if len(table) >= EXCEL_ROWS or table.shape[1] >= EXCEL_COLUMNS:
            raise InputError(f"The table {name} has more rows or columns than Excel takes. Save it as .csv.")
    book = Workbook(write_only=True)
    for name, table in tables.items():
        sheet = book.create_sheet(re.sub(r"[\[\]:*?/\\]", " ", name)[:31])

        def cell(value: Any, sheet: Any = sheet) -> Any:
            if value is None or isinstance(value, int | float):
                return value
            text = NOT_XML.sub("", str(value))
            if not text.startswith(("=", "#")):
                return text
            kept = WriteOnlyCell(sheet, text)
            kept.data_type = "s"  # openpyxl would take it for a formula or an error
            return kept

        header, columns = _flat(table)
        for position, title in enumerate(header[:20], start=1):
            sheet.column_dimensions[get_column_letter(position)].width = 60 if title in ("words", "text") else 14
        sheet.freeze_panes = "B2"
        sheet.append([cell(title) for title in header])
        plain = [values.astype(object).where(values.notna(), None).tolist() for values in columns]
        for row in zip(*plain, strict=True):
            sheet.append([cell(value) for value in row])
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()
