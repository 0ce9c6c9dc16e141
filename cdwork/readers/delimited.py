"""A text file as a table: delimited values, or the HTML that CNKI saves under the name .xls."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from html import unescape
from itertools import islice

from cdwork.messages import InputError
from cdwork.readers.files import File
from cdwork.readers.tables import DECIMAL_COMMA, SAMPLE_ROWS, Row, Table, word

SEPARATORS = "\t,;|，； "
# The tag that opens a record, and the tag of its keywords.
TAGGED = {
    "RT ": "K1 ",
    "%0 ": "%K ",
    "TY  - ": "KW  - ",
    "PT [A-Z]$": "DE ",
    r"\{Reference Type\}:": r"\{Keywords\}:",
    "SrcDatabase-来源库:": "Keyword-关键词:",
}
csv.field_size_limit(max(csv.field_size_limit(), 2**27))  # a cell can hold a whole article


def readings(file: File, encoding: str, separator: str | None) -> Iterator[Table]:
    """The file split at each plausible separator, starting with the one that gives the evenest rows."""
    if separator is not None and (len(separator) > 1 or separator in '"\r\n'):
        raise InputError(f"separator must be one character, 'tab' or 'space', not {separator!r}.")
    head = [line for line in islice(file.lines(encoding), SAMPLE_ROWS) if line.strip()]

    def evenness(mark: str) -> float:
        widths = Counter(map(len, csv.reader(head, delimiter=mark, skipinitialspace=mark == " ")))
        common = max((count for width, count in widths.items() if width > 1), default=0)
        return round(common / max(1, widths.total()), 1)

    present = [mark for mark in SEPARATORS if any(mark in line for line in head)]
    for mark in [separator] if separator else sorted(present, key=lambda m: (m == " ", -evenness(m))):
        quoting: int = csv.QUOTE_MINIMAL
        if mark != "," and b'"' in file.data:
            # Excel quotes cells, but Web of Science and most scripts leave a quotation mark as it is.
            try:
                deque(_rows(file, encoding, mark, quoting), maxlen=0)
            except InputError:
                quoting = csv.QUOTE_NONE
        decimal = "," if mark != "," and _decimal_commas(head, mark) else "."
        yield Table(file.name, partial(_rows, file, encoding, mark, quoting), decimal)


def whole_lines(file: File, encoding: str) -> Table:
    """A table of one column, with a line in each cell."""
    return Table(file.name, lambda: ((n, [line]) for n, line in enumerate(file.lines(encoding), 1)))


def single_column(file: File, encoding: str, lines: Table) -> Table:
    """The lines without the quotation marks that Excel puts round some, if that is how they were saved."""
    quoted = any(cells[0].startswith('"') for _, cells in lines.head)
    return next(readings(file, encoding, "\x1f")) if quoted else lines  # a separator that no text has


def joined_cells(table: Table) -> Table:
    """A table that has a word in each cell, as one column."""
    return Table(table.name, lambda: ((n, [";".join(map(word, row)) + ";"]) for n, row in table.rows()))


def tagged_records(file: File, encoding: str, start: str) -> Table | None:
    """The keywords of a RefWorks, EndNote, NoteExpress, RIS or Web of Science text export."""
    for opening, tag in TAGGED.items():
        if re.search(f"^{opening}", start, re.MULTILINE) and re.search(f"^{tag}", start, re.MULTILINE):
            records = re.split(f"^{opening}", "".join(file.lines(encoding)), flags=re.MULTILINE)[1:]
            field = re.compile(f"^{tag}(.*(?:\n   .*)*)", re.MULTILINE)  # a long field goes on, indented
            rows = [[";".join(field.findall(record)).replace("\n   ", " ") + ";"] for record in records]
            return Table(file.name, partial(enumerate, [["keywords"], *rows], 1))
    return None


def html_table(file: File, encoding: str) -> Table:
    flags = re.DOTALL | re.IGNORECASE
    rows = [
        [unescape(re.sub("<[^<>]*>", "", cell)) for cell in re.split(r"<t[dh]\b[^>]*>", row, flags=flags)[1:]]
        for row in re.split(r"<tr\b[^>]*>", "".join(file.lines(encoding)), flags=flags)[1:]
    ]
    return Table(file.name, lambda: enumerate(rows, 1))


def _decimal_commas(head: list[str], mark: str) -> bool:
    """Whether commas in numbers are decimal, as they are wherever Excel puts semicolons between cells."""
    cells = {cell.strip('" \n') for line in head if "," in line for cell in line.split(mark)}
    return any(re.fullmatch(r"[\d.]+,\d+" if mark == ";" else DECIMAL_COMMA, cell) for cell in cells)


def _rows(file: File, encoding: str, mark: str, quoting: int) -> Iterator[Row]:
    lines = file.lines(encoding)
    reader = csv.reader(lines, delimiter=mark, quoting=quoting, skipinitialspace=True, strict=True)  # type: ignore[arg-type]
    line = 0
    try:
        for line, cells in enumerate(reader, 1):
            yield line, [" ".join(cells)] if mark == " " and cells[:1] in (["#"], ["%"]) else cells
    except csv.Error:
        raise InputError(
            f'{file.name}, row {line + 1}: a quotation mark (") opens a cell and does not close it.'
        ) from None
