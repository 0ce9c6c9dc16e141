"""A table of raw cells, whatever file it came from: its header, its rows and their addresses."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from cdwork.messages import InputError, Text, listing
from cdwork.text import headings
from cdwork.text.cleaning import word
from cdwork.text.privacy import masked

Row = tuple[int, Sequence[Any]]  # its number in the file, and its cells from column A on
SAMPLE_ROWS = 200
TAKEN = "\x01"  # the cell that stands for a row's counts, once they are taken out
COMMENTS = ("# ", "% ")  # as published edge lists begin
SPREADSHEET_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!)")
BOOLEANS = {"TRUE": 1.0, "True": 1.0, "true": 1.0, "FALSE": 0.0, "False": 0.0, "false": 0.0}
DECIMAL_COMMA = re.compile(r"0,\d+|\d+,(\d\d?|\d{4,})")  # which cannot be marking thousands
GROUPED = re.compile(r"[1-9]\d{0,2}(?:([,.' \xa0\u202f])\d{3})(?:\1\d{3})*([.,]\d+)?")


def number(cell: Any, decimal: str = ".") -> float | None:
    """A cell's finite number, if it holds one.

    >>> number("1,234"), number("1,234", decimal=","), number("1,5"), number("inf")
    (1234.0, 1.234, 1.5, None)
    """
    text = word(cell).replace("．", ".")
    if DECIMAL_COMMA.fullmatch(text):
        decimal = ","
    elif (grouped := GROUPED.fullmatch(text)) and grouped[1] != (point := (grouped[2] or decimal)[0]):
        text, decimal = text.replace(grouped[1], ""), point
    try:
        value = float(text.replace(decimal, "."))
    except ValueError:
        return None
    return value if math.isfinite(value) and "_" not in text else None


def letters(column: int) -> str:
    """A column's name in Excel.

    >>> letters(0), letters(78)
    ('A', 'CA')
    """
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def header_only(name: str) -> InputError:
    return InputError(
        f"{name} has a header or a single line, and no data under it.", f"{name} 只有表头或只有一行，下面没有数据。"
    )


class Grid:
    """Rows that can be read more than once. `header` and `sample` show its layout, which its reader then checks."""

    def __init__(self, name: str, rows: Callable[[], Iterable[Row]], decimal: str = ".", separator: str = "") -> None:
        self.name, self._rows, self.decimal = name, rows, decimal
        self.separator = separator  # between the cells, if they were cut from lines of text
        # For a large text file: its rows without their last so many counts, and those counts.
        self.split_counts: Callable[[int], tuple[Iterable[Row], Any]] | None = None
        self.notes: list[Text] = []
        if decimal == ",":
            self.note("Commas in numbers were read as decimal points.", "数字中的逗号按小数点读取。")
        self.head = [(line, [word(cell) for cell in cells]) for line, cells in islice(self.rows(), SAMPLE_ROWS)]

    def rows(self, start: int = 0) -> Iterator[Row]:
        """The rows that are not blank, from this line on."""
        return (row for row in self._rows() if row[0] >= start and any(map(word, row[1])))

    @cached_property
    def titles(self) -> int:
        """How many rows lie above the table. They are much narrower than it, or comments."""
        filled = [sum(map(bool, cells)) for _, cells in self.head]
        widths = sorted(n for n, (_, row) in zip(filled, self.head, strict=True) if not row[0].startswith(COMMENTS))
        usual = widths[len(widths) * 3 // 4] if widths else 0
        for position, (_, cells) in enumerate(self.head):
            comment = usual in (2, 3) and cells[0].startswith(COMMENTS)
            if 2 * filled[position] > usual and not comment:
                return position
        return 0

    @cached_property
    def header_line(self) -> int:
        return self.head[self.titles][0]

    @cached_property
    def _block(self) -> list[list[str]]:
        rows = [cells for _, cells in self.head[self.titles :]]
        rows += self._late_rows(rows) if len(self.head) == SAMPLE_ROWS else []
        width = max(map(len, rows))
        return [cells + [""] * (width - len(cells)) for cells in rows]

    def _late_rows(self, early: list[list[str]]) -> Iterator[list[str]]:
        """For each column that starts blank, the first row that has a word in it."""
        header, *rows = early
        filled = {column for cells in rows for column, cell in enumerate(cells) if cell}
        blank = [column for column, name in enumerate(header) if name and column not in filled]
        for _, cells in self.rows(self.head[-1][0] + 1) if blank else ():
            if found := [column for column in blank if column < len(cells) and cells[column] != ""]:
                if any(self.number(cells[column]) is None for column in found):
                    yield [word(cell) for cell in cells]
                if not (blank := [column for column in blank if column not in found]):
                    return

    @property
    def header(self) -> list[str]:
        return self._block[0]

    @cached_property
    def sample(self) -> list[list[str]]:
        """The first rows under the header, and later ones that show what those leave blank, all as wide as it."""
        return [cells for cells in self._block[1:] if cells != self.header]

    @cached_property
    def columns(self) -> list[int]:
        """The columns that hold anything."""
        return [column for column, cells in enumerate(zip(*self._block, strict=True)) if any(cells)]

    @cached_property
    def even(self) -> bool:
        """Whether nearly all rows have as many cells as the header, give or take a trailing separator."""
        header, *rows = (cells for _, cells in self.head[self.titles :])
        fitting = sum(len(row) >= self.last_heading + 1 and not any(row[len(header) :]) for row in rows)
        return fitting >= 0.9 * len(rows) and 2 * self.titles <= len(self.head) + 2

    @cached_property
    def last_heading(self) -> int:
        return max(column for column, text in enumerate(self.header) if text)

    def values(self, column: int) -> list[str]:
        return [cells[column] for cells in self.sample if cells[column]]

    def words_in(self, column: int) -> int:
        """How many sampled cells of a column are not numbers, truth values or failed formulas."""
        values = self.values(column)
        others = {v for v in set(values) if self.number(v) is None and not SPREADSHEET_ERROR.fullmatch(v)}
        return sum(value in others and value not in BOOLEANS for value in values)

    def number(self, cell: Any) -> float | None:
        return number(cell, self.decimal)

    def named(self, pattern: str) -> list[int]:
        """The columns whose heading is one of the pattern's alternatives, the earlier alternatives first."""
        return headings.named(self.header, pattern)

    def body(self, headed: bool = True) -> Iterator[Row]:
        """The rows of data, each at least as wide as the header."""
        if self.titles:
            above = listing((masked(" ".join(filter(None, cells)))[:40] for _, cells in self.head[: self.titles]), 3)
            self.note(f"Set aside above the table: {above}", f"已略去表格上方的内容：{above}")
        header, first = self.header, self.columns[0]
        repeatable = headed and len(self.columns) > 1
        for line, cells in self.rows(self.header_line + 1 if headed else self.header_line):
            if len(cells) < len(header):
                cells = [*cells, *[""] * (len(header) - len(cells))]
            # Exports that were pasted together repeat their header.
            again = repeatable and header[first] in str(cells[first])
            if not (again and all(word(cell) == text for cell, text in zip(cells, header, strict=False))):
                yield line, cells

    def note(self, en: str, zh: str) -> None:
        self.notes.append(Text(en, zh))

    def note_unused(self, columns: Iterable[int]) -> None:
        if names := [self.header[column] or letters(column) for column in columns]:
            self.note(f"Columns set aside: {listing(names)}.", f"未使用的列：{listing(names, separator='、')}。")

    def fault(self, line: int, column: int, en: str, zh: str) -> InputError:
        return InputError(
            f"{self.name}, cell {letters(column)}{line}: {en}", f"{self.name} 的单元格 {letters(column)}{line}：{zh}"
        )
