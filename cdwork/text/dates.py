"""Years and dates, as people and databases write them."""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from unicodedata import normalize

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
YEAR = r"(?:1[5-9]|20)\d\d"
ANY_YEAR = re.compile(rf"(?<![\d+]){YEAR}(?!\d)")
YEAR_FIRST = re.compile(
    rf"(?<!\d)({YEAR})\s*(?:[-/.]|年(?=\s*\d+\s*月))\s*(\d\d?)(?!\d)(?:\s*[-/.月]\s*(\d\d?)(?!\d))?"
)
RUN_TOGETHER = re.compile(rf"({YEAR})(\d\d)(\d\d)?(?:\d{{6}})?")
YEAR_LAST = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.]({YEAR})(?!\d)")
NAMED_MONTH = re.compile(
    rf"(?:(?<!\d)(\d\d?)[ -])?\b({'|'.join(MONTHS)})[a-z]*\.?(?:[ -](\d\d?)(?!\d))?", re.IGNORECASE
)
TIME_OF_DAY = re.compile(r"[T ]\d\d?:\d\d[\d:.]*")
CHINESE_DIGITS = str.maketrans("〇○零一二三四五六七八九", "000123456789")
CHINESE_TEN = re.compile(r"(\d?)十(\d?)")
EXCEL_START, UNIX_START = datetime.date(1899, 12, 30), datetime.date(1970, 1, 1)


class When(NamedTuple):
    """A year, with a date if the month is known too. A month with no day counts as its first."""

    year: int | None = None
    date: datetime.date | None = None


def read_dates(cells: Sequence[str]) -> list[When]:
    """The year and date of each cell. In 3/5/2019, the other cells must show which number is the day."""
    days = [TIME_OF_DAY.sub("", cell) if ":" in cell else cell for cell in cells]
    distinct = set(days)
    pairs = [(int(found[1]), int(found[2])) for found in map(YEAR_LAST.match, distinct) if found]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    day_first = orders.pop() if len(orders) == 1 else None
    known = {text: when(text, day_first) for text in distinct}
    return [known[text] for text in days]


def when(text: str, day_first: bool | None = None) -> When:
    """The year and date in a text.

    >>> [str(when(text).date) for text in ("2019年3月", "2019/3/5", "43529", "5 Mar 2019")]
    ['2019-03-01', '2019-03-05', '2019-03-05', '2019-03-05']
    >>> when("2019, 36(4)")
    When(year=2019, date=None)
    """
    text = _in_digits(text)
    if found := YEAR_FIRST.search(text) or RUN_TOGETHER.fullmatch(text):
        # Excel shows 2019.10 as 2019.1, so that month is not known.
        return When(int(found[1])) if text == f"{found[1]}.1" else _day(found[1], found[2], found[3])
    if found := YEAR_LAST.match(text):
        first, second, year = found.groups()
        if day_first is None and max(int(first), int(second)) <= 12 and int(first) != int(second):
            return When(int(year))
        day_first = int(first) > 12 if day_first is None else day_first
        return _day(year, second, first) if day_first else _day(year, first, second)
    if date := _counted(text):
        return When(date.year, date)
    if not (found := ANY_YEAR.search(text)):
        return When()
    if month := NAMED_MONTH.search(text):
        return _day(found[0], MONTHS.index(month[2].lower()) + 1, month[1] or month[3])
    return When(int(found[0]))


def _in_digits(text: str) -> str:
    text = normalize("NFKC", text).translate(CHINESE_DIGITS)
    text = re.sub(r"^([12])[,. ](\d{3})$", r"\1\2", text)  # Excel can show a year as 2,019
    return CHINESE_TEN.sub(lambda ten: (ten[1] or "1") + (ten[2] or "0"), text)


def _day(year: str, month: str | int, day: str | None) -> When:
    with suppress(ValueError):  # such as 2018-19, a school year
        return When(int(year), datetime.date(int(year), int(month), int(day or 0) or 1))
    return When(int(year))


def _counted(text: str) -> datetime.date | None:
    """A date that is a count: of days in Excel, and of seconds or milliseconds on the web."""
    if days := re.fullmatch(r"([2-5]\d{4})(\.\d+)?", text):
        return EXCEL_START + datetime.timedelta(days=int(days[1]))
    if seconds := re.fullmatch(r"(9\d{8}|1\d{9})(\d{3})?", text):
        return UNIX_START + datetime.timedelta(seconds=int(seconds[1]))
    return None
