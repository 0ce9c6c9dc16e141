"""The sheets of an Excel workbook as tables."""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import Any
from xml.etree import ElementTree

from cdwork.messages import InputError, Text, listing, unknown
from cdwork.readers.formats.files import File, archive
from cdwork.readers.formats.tables import Grid, Row, letters
from cdwork.readers.limits import MOST_SHEET_CELLS

XLSX, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A cell that is only formatted closes at once, and calamine skips it.
COLUMN = re.compile(rb' r="([A-Z]{1,3})\d+"[^>/]*>(?!</)')
LAST_ROW = re.compile(rb'.* r="[A-Z]{1,3}(\d+)"[^>/]*>(?!</)', re.DOTALL)
UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
MOST_EMPTY_CELLS = 5_000_000


def is_workbook(file: File) -> bool:
    return file.data.startswith((XLSX, XLS))


def sheets(file: File, wanted: object = None) -> Iterator[Grid]:
    """The wanted sheet, by name or number, or else each visible sheet that holds anything."""
    import python_calamine as calamine

    parts = _sheet_parts(file) if file.data.startswith(XLSX) else {}
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        if wanted is not None:
            by_name = {str(n): name for n, name in enumerate(names, 1)} | {n: n for n in book.sheet_names}
            if str(wanted) not in by_name:
                raise unknown(Text(f"sheet of {file.name}:", f"{file.name} 的工作表"), wanted, book.sheet_names)
            names = [by_name[str(wanted)]]
        for name in names:
            others = [other for other in book.sheet_names if other != name]
            label = f"{file.name} [{name}]" if others else file.name
            if name in parts:
                with archive(file) as packed:
                    _check_sheet(packed, parts[name], label)
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.start is None:
                continue
            table = Grid(label, partial(_rows, sheet))
            if others:
                table.note(
                    f"Read the sheet {name}, not {listing(others)}; the option sheet changes this.",
                    f"读取的是工作表 {name}，未读取 {listing(others, separator='、')}；可用 sheet 选项指定。",
                )
            yield table
    except calamine.CalamineError as error:
        locked = isinstance(error, calamine.PasswordError)
        cause = Text("has a password", "设有密码") if locked else Text("is not a sound workbook", "不是完好的工作簿")
        raise InputError(
            f"{file.name} {cause}. Open it in Excel and save it as a plain xlsx.",
            f"{file.name} {cause.zh}。请用 Excel 打开后另存为普通的 xlsx。",
        ) from None


def _rows(sheet: Any) -> Iterator[Row]:
    # calamine keeps the empty rows above a table, but not the empty columns to its left.
    margin = [""] * sheet.start[1]
    return ((line, margin + cells) for line, cells in enumerate(sheet.iter_rows(preserve_errors=True), 1))


def _sheet_parts(file: File) -> dict[str, str]:
    """Where in the xlsx each sheet's XML lies."""
    with archive(file) as packed:
        try:
            links = ElementTree.fromstring(packed.read("xl/_rels/workbook.xml.rels"))
            targets = {link.get("Id"): link.attrib["Target"].lstrip("/").removeprefix("xl/") for link in links}
            return {
                sheet.attrib["name"]: packed.getinfo(f"xl/{targets[link]}").filename
                for sheet in ElementTree.fromstring(packed.read("xl/workbook.xml")).iterfind(".//{*}sheet")
                for key, link in sheet.items()
                if key.endswith("}id") and link
            }
        except (KeyError, ElementTree.ParseError):
            raise InputError(
                f"{file.name} is not an xlsx workbook. Save it as xlsx, csv or txt.",
                f"{file.name} 不是 xlsx 工作簿。请另存为 xlsx、csv 或 txt。",
            ) from None


def _column_number(name: bytes) -> int:
    """1 for A, and 27 for AA."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(name)))


def _check_sheet(packed: zipfile.ZipFile, part: str, name: str) -> None:
    """Refuse what calamine would abort on (a vast bounding box) or read as blank (a bare formula)."""
    width = height = filled = 0
    with packed.open(part) as xml:
        rest = b""
        while block := xml.read(1 << 22):
            chunk, end, rest = (rest + block).rpartition(b"row>")
            if last := LAST_ROW.match(chunk + end):
                columns = COLUMN.findall(chunk)
                widest = max(set(columns), key=lambda column: (len(column), column))
                width = max(width, _column_number(widest))
                height, filled = max(height, int(last[1])), filled + len(columns)
            if width * height > min(MOST_SHEET_CELLS, MOST_EMPTY_CELLS + 1000 * filled):
                raise InputError(
                    f"{name} reaches cell {letters(width - 1)}{height}. Delete any stray value far from the "
                    f"table, or save a table of over {MOST_SHEET_CELLS:,} cells as csv.",
                    f"{name} 的内容一直延伸到单元格 {letters(width - 1)}{height}。请删除远离表格的零散内容；"
                    f"超过 {MOST_SHEET_CELLS:,} 个单元格的表格请另存为 csv。",
                )
            for formula in UNCALCULATED.finditer(chunk):
                cell = chunk[chunk.rfind(b"<c ", 0, formula.start()) : formula.start()]
                if b't="str"' not in cell and (address := re.search(rb' r="(\w+)"', cell)):
                    raise InputError(
                        f"{name}, cell {address[1].decode()}: the formula has no saved result. "
                        "Open the file in Excel and save it.",
                        f"{name} 的单元格 {address[1].decode()}：公式的计算结果没有保存。请用 Excel 打开后重新保存。",
                    )
