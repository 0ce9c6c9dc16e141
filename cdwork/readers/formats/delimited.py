"""A text file as a table of delimited values."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, Literal

from cdwork.messages import InputError
from cdwork.readers.formats.files import File
from cdwork.readers.formats.tables import DECIMAL_COMMA, SAMPLE_ROWS, Grid, Row
from cdwork.text.cleaning import word

SEPARATORS = "\t,;|，； "
STRAY_QUOTE = r'"(?<=[^,"\n]")[^,"\r\n]'  # in the middle of a cell, and not doubled
LARGE = 10_000_000  # bytes, past which loading a kernel pays
Quoting = Literal["escaped", "unescaped", "none"]
csv.field_size_limit(max(csv.field_size_limit(), 2**27))  # a cell can hold a whole article


def readings(file: File, encoding: str, separator: str | None) -> Iterator[Grid]:
    """The file split at each plausible separator, starting with the one that gives the evenest rows."""
    if separator is not None and (len(separator) > 1 or separator in '"\r\n'):
        raise InputError(
            f"separator must be one character, 'tab' or 'space', not {separator!r}.",
            f"separator 应为单个字符、'tab' 或 'space'，而不是 {separator!r}。",
        )
    head = [line for line in islice(file.lines(encoding), SAMPLE_ROWS) if line.strip()]

    def evenness(mark: str) -> float:
        widths = Counter(map(len, csv.reader(head, delimiter=mark, skipinitialspace=mark == " ")))
        common = max((count for width, count in widths.items() if width > 1), default=0)
        return round(common / max(1, widths.total()), 1)

    present = [mark for mark in SEPARATORS if any(mark in line for line in head)]
    for mark in [separator] if separator else sorted(present, key=lambda m: (m == " ", -evenness(m))):
        decimal = "," if mark != "," and _decimal_commas(head, mark) else "."
        quoting = _quoting(file, encoding, mark)
        table = Grid(file.name, partial(_rows, file, encoding, mark, quoting), decimal, mark)
        if len(file.data) > LARGE and mark in "\t,;" and not re.match("utf.?(16|32)", encoding, re.IGNORECASE):
            table.split_counts = partial(_split_counts, file, encoding, mark, quoting)
        yield table


def _split_counts(file: File, encoding: str, mark: str, quoting: Quoting, width: int) -> tuple[Iterator[Row], Any]:
    from cdwork.readers.formats.runs import without_counts  # numba is slow to import

    rest, counts = without_counts(file.data, mark, width)
    return _rows(replace(file, data=rest), encoding, mark, quoting), counts


def whole_lines(file: File, encoding: str) -> Grid:
    """A table of one column, with a line in each cell."""
    return Grid(file.name, lambda: ((n, [line]) for n, line in enumerate(file.lines(encoding), 1)))


def single_column(file: File, encoding: str, lines: Grid) -> Grid:
    """The lines without the quotation marks that Excel puts round some, if that is how they were saved."""
    if not any(cells[0].startswith('"') for _, cells in lines.head):
        return lines
    unquoted = next(readings(file, encoding, "\x1f"))  # a separator that hardly any text has
    return unquoted if unquoted.head and len(unquoted.columns) == 1 else lines


def joined_cells(table: Grid) -> Grid:
    """A table that has a word in each cell, as one column."""
    return Grid(table.name, lambda: ((n, [";".join(map(word, row)) + ";"]) for n, row in table.rows()))


def _quoting(file: File, encoding: str, mark: str) -> Quoting:
    """Excel escapes the quotation marks in a cell, IEEE Xplore does not, and Web of Science quotes no cell."""

    def widths(quoting: Quoting) -> Counter[int]:
        try:
            return Counter(len(cells) for _, cells in _rows(file, encoding, mark, quoting) if cells)
        except InputError:
            return Counter()

    true_csv = mark == "," and file.suffix == ".csv"
    if not re.search(STRAY_QUOTE.encode() if true_csv else b'"', file.data):
        return "escaped"
    if escaped := widths("escaped"):
        # Two stray marks can pair up and swallow the whole rows between them.
        bare = widths("none") if mark == "\t" else Counter()
        return "none" if len(bare) == 1 and 1 not in bare and bare.total() > escaped.total() else "escaped"
    if mark == "," and len(widths("unescaped")) == 1:
        return "unescaped"
    return "escaped" if true_csv else "none"  # the first then names the row at fault


def _escaped(line: str) -> str:
    return re.sub(r'(?<=[^,])"(?!,|$)', '""', line) if re.search(STRAY_QUOTE, line) else line


def _decimal_commas(head: list[str], mark: str) -> bool:
    """Whether commas in numbers are decimal, as they are wherever Excel puts semicolons between cells."""
    cells = {cell.strip('" \n') for line in head if "," in line for cell in line.split(mark)}
    return any(re.fullmatch(r"[\d.]+,\d+" if mark == ";" else DECIMAL_COMMA, cell) for cell in cells)


def _rows(file: File, encoding: str, mark: str, quoting: Quoting) -> Iterator[Row]:
    lines = map(_escaped, file.lines(encoding)) if quoting == "unescaped" else file.lines(encoding)
    quote = None if quoting == "none" else '"'
    reader = csv.reader(lines, delimiter=mark, quotechar=quote, skipinitialspace=True, strict=True)
    line = 0
    try:
        for line, cells in enumerate(reader, 1):
            yield line, [" ".join(cells)] if mark == " " and cells[:1] in (["#"], ["%"]) else cells
    except csv.Error:
        raise InputError(
            f'{file.name}, row {line + 1}: a quotation mark (") opens a cell and does not close it.',
            f'{file.name} 第 {line + 1} 行：有一个单元格以引号（"）开头，却没有结束的引号。',
        ) from None
