"""Turns the cells of the records into the table that a corpus keeps, with years, dates and numbers as such."""

import re

import numpy as np
import pandas as pd

from cdwork.readers.records import Records, filled, unused
from cdwork.text.cleaning import MISSING
from cdwork.text.dates import ANY_YEAR, NAMED_MONTH, When, read_dates
from cdwork.text.headings import RECORDED
from cdwork.text.privacy import CONTACT

# Not 007 or 1.10, which would not be shown as typed, nor an id too long for a float.
PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:\.\d+)?|", re.ASCII)


def record_table(records: Records) -> pd.DataFrame:
    """The known fields, then each of the file's own columns. Adds a note on any year that cannot be read."""
    fields = {}
    for name in records.fields.keys() & RECORDED:
        cells = records.fields[name]
        if records.tagged and name in ("title", "source"):  # a second line is a translation
            cells = [cell.partition("\n")[0] for cell in cells]
        fields[name] = _as_text(cells)
    if fields.keys() & {"year", "date"}:
        fields["year"], fields["date"] = _years_and_dates(records)
    table = {name: fields[name] for name in RECORDED if name in fields and fields[name].notna().any()}
    for label, cells in records.columns.items():
        if not (label in table and label in records.origins.get(label, ())):
            table[unused(label, table)] = _typed(cells)
    return pd.DataFrame(table, copy=False)


def document_ids(records: Records) -> tuple[str, ...] | None:
    """The file's own ids. Every output shows them, so phone numbers and the like cannot serve."""
    ids = records.fields.get("id")
    return None if ids is None or any(map(CONTACT.fullmatch, ids)) else tuple(ids)


def _as_text(cells: list[str]) -> pd.Series:
    values = np.array(cells, dtype=object)
    values[values == ""] = None
    return pd.Series(values, dtype=object, copy=False)


def _typed(cells: list[str]) -> pd.Series:
    if not all(cell in MISSING or PLAIN_NUMBER.fullmatch(cell) for cell in cells[:100]):
        return _as_text(cells)
    given = set(cells) - MISSING - {""}
    if not given or not all(map(PLAIN_NUMBER.fullmatch, given)):
        return _as_text(cells)
    numbers = pd.Series([float(cell or "nan") for cell in filled(cells)])
    return numbers.astype("Int64") if (numbers.dropna() % 1 == 0).all() else numbers


def _years_and_dates(records: Records) -> tuple[pd.Series, pd.Series]:
    blank = [""] * len(records)
    year_cells, date_cells = records.fields.get("year", blank), records.fields.get("date", blank)
    by_year = read_dates(year_cells)
    by_date = read_dates([_with_year(cell, read) for cell, read in zip(date_cells, by_year, strict=True)])
    years = [first.year or second.year for first, second in zip(by_year, by_date, strict=True)]
    dates = [second.date or first.date for first, second in zip(by_year, by_date, strict=True)]
    given = (first or second for first, second in zip(year_cells, date_cells, strict=True))
    if unread := sum(bool(cell) and not year for cell, year in zip(given, years, strict=True)):
        records.note(f"Documents whose year could not be read: {unread:,}.", f"无法识别年份的文档：{unread:,} 篇。")
    if unclear := sum(
        bool(re.match(r"\d\d?[-/.]\d\d?[-/.]\d{4}", cell)) and not date
        for cell, date in zip(date_cells, dates, strict=True)
    ):
        records.note(
            f"Dates such as 3/5/2019, which could be day or month first, gave only their year: {unclear:,}. "
            "Write them as 2019-03-05.",
            f"有 {unclear:,} 个日期形如 3/5/2019，无法判断月和日的先后，只读取了年份；请写成 2019-03-05。",
        )
    return pd.Series(years, dtype="Int64"), pd.Series(np.array(dates, "datetime64[D]").astype("datetime64[s]"))


def _with_year(date: str, read: When) -> str:
    """Web of Science and BibTeX keep the month and day apart from the year."""
    return f"{date} {read.year}" if read.year and NAMED_MONTH.search(date) and not ANY_YEAR.search(date) else date
