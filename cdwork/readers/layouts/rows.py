"""Loads a table that has a document in each row."""

import re
from collections.abc import Sequence

from cdwork.readers.formats.tables import Grid, letters
from cdwork.readers.layouts import columns
from cdwork.readers.layouts.columns import Wordiness
from cdwork.readers.layouts.counts import TOTAL
from cdwork.readers.records import Records, unused
from cdwork.text import headings
from cdwork.text.cleaning import word

BATCH = 250  # rows


def table_records(table: Grid, headed: bool) -> Records:
    if not headed and len(table.columns) == 1:
        return _lines(table)
    records = Records(table.name, {}, notes=table.notes, headed=headed)
    header = table.header if headed else [""] * len(table.header)
    width = table.last_heading + 1 if headed else len(header)
    first = table.columns[0]
    rows: list[list[str]] = []
    for line, cells in table.body(headed):
        row = list(map(word, cells))
        if headed and row[first] == table.header[first] and _is_another_header(row, table.header):
            _append(records, header, rows)
            header, rows, width = row, [], max(column for column, text in enumerate(row) if text) + 1
            continue
        if len(row) > width and any(row[width:]):
            # An unquoted separator in a cell pushes the rest of its words beyond the header.
            beyond = next(column for column in range(width, len(row)) if row[column])
            raise table.fault(
                line,
                beyond,
                f"{row[beyond]!r:.40} is in a column with no header. Give the column a header, or keep all of a "
                "document's words in one cell.",
                f"{row[beyond]!r:.40} 所在的列没有列名。请补上列名，或把一篇文档的词都放在同一个单元格中。",
            )
        if len(rows) == BATCH:  # as columns, the cells take far less memory and garbage collecting
            _append(records, header, rows)
            rows = []
        rows.append(row if len(row) >= width else row + [""] * (width - len(row)))
    labels = [cell for row in rows[-1:] for cell in row if cell and table.number(cell) is None]
    if len(table.columns) > 1 and len(labels) == 1 and TOTAL.fullmatch(labels[0]):
        rows.pop()
        table.note("The row of totals was set aside.", "已略去合计行。")
    _append(records, header, rows)
    return _with_fields(records, table) if headed else records


def has_header(table: Grid) -> bool:
    """Whether the first row names the columns, or is a document like the rest."""
    if any(map(headings.field_of, table.header)) or columns.headed_columns(table):
        return True
    if len(table.columns) == 1:
        name, cells = table.header[table.columns[0]], table.values(table.columns[0])
        plain = len(name) <= 12 and not re.search(r"[\W\d]", name) and name not in " ".join(cells)
        return plain and len(cells) > 2 and columns.length(cells) > 3 * columns.length([name])
    if not columns.wordy_columns(table, Wordiness.PHRASES):
        return True
    for column in table.columns:
        name, cells = table.header[column], table.values(column)
        if name and cells and not table.words_in(column):
            return table.number(name) is None
    if any(table.header[column] in table.values(column) for column in table.columns):
        return False
    # A survey's questions are long headings.
    return all(
        columns.wordiness([name]) < Wordiness.PROSE or name.endswith(("?", "？", ":", "：")) for name in table.header
    )


def line_records(name: str, lines: Sequence[str]) -> Records:
    """A document in each line, the blank ones too: in segmented text, those are documents that lost all their words."""
    records = Records(name, {"text": list(lines)}, headed=False)
    records.assign("text", ["text"])
    return records


def _lines(table: Grid) -> Records:
    cells = {line: word(cells[table.columns[0]]) for line, cells in table.body(headed=False)}
    return line_records(table.name, [cells.get(line, "") for line in range(min(cells), max(cells) + 1)])


def _is_another_header(row: list[str], header: list[str]) -> bool:
    """CNKI starts again, with other columns, for each type of document."""
    names = [cell for cell in row if cell]
    familiar = [name for name in names if name in header or headings.BILINGUAL.fullmatch(name)]
    return len(names) > 1 and 2 * len(familiar) > len(names)


def _append(records: Records, header: list[str], rows: list[list[str]]) -> None:
    before = len(records)
    seen: set[str] = set()
    for column, cells in zip(range(len(header)), zip(*rows, strict=False), strict=False):
        if header[column] or any(cells):
            seen.add(label := unused(header[column] or letters(column), seen))
            if label not in records.columns:
                records.columns[label] = [""] * before
            records.columns[label] += cells
    for label in records.columns.keys() - seen:
        records.columns[label] += [""] * len(rows)


def _with_fields(records: Records, table: Grid) -> Records:
    records.with_fields()
    labels = list(records.columns)
    identifier = columns.identifier_column(table)
    if identifier is not None and "id" not in records.fields and not records.tagged:
        records.assign("id", [table.header[identifier]] if labels else [])
    numbered = [labels[position] for position in headings.named(labels, columns.NUMBERED_KEYWORD)]
    if len(numbered) > 1 and "keywords" not in records.fields:
        cells = zip(*(records.columns[label] for label in numbered), strict=True)
        records.fields["keywords"] = [";".join(filter(None, row)) for row in cells]
        records.origins["keywords"] = [" + ".join(numbered)]
    return records
