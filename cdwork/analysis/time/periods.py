"""Divides a corpus's documents into years, months or days."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from cdwork.analysis.groups.group_by import Groups, documents_behind
from cdwork.messages import InputError, Text, said
from cdwork.model import Corpus, Network, Partition
from cdwork.options import checked
from cdwork.settings import TimeUnit

FEWEST_YEARS, MOST_DAYS = 5, 92  # a shorter span is counted in months; one of no more days, in days
MANY, SPARSE = 45, 15  # more periods than the first, with fewer documents each than the second, show only noise
MOSTLY_DATED = 0.8  # of the documents with a year
LONGEST_GAP = 4  # periods; a figure shortens a longer one, so that a stray year cannot squeeze the rest
STEPS = {"year": "datetime64[Y]", "month": "datetime64[M]", "day": "datetime64[D]"}
OVER_TIME = Text("Following change over time", "分析随时间的变化")
NO_DATE = Text("(no date)", "（无日期）")


@dataclass(frozen=True)
class Periods(Groups):
    """The periods that hold documents, in order. `name` is their unit.

    `starts` are their first days, and `unfinished` is whether the data may stop before the last one does.
    """

    starts: np.ndarray
    unfinished: bool

    @property
    def positions(self) -> np.ndarray:
        """Where each period stands on a figure's axis."""
        return np.r_[0, np.cumsum(np.minimum(np.diff(self.starts.astype(int)), LONGEST_GAP))]


def has_time(corpus: Corpus | None) -> bool:
    table = None if corpus is None else corpus.record_table
    return table is not None and "year" in table and table["year"].dtype.kind == "i" and table["year"].notna().any()


def by_time(data: Corpus | Network | Partition, unit: TimeUnit | None = None) -> Periods:
    corpus = documents_behind(data, OVER_TIME)
    if corpus.record_table is None or not has_time(corpus):
        raise InputError(
            f"{corpus.source.name} has no years or dates. Give it a column headed year or date.",
            f"{corpus.source.name} 中没有年份或日期。请加入列名为“年份”或“日期”的一列。",
        )
    years, dates = corpus.record_table["year"], corpus.record_table.get("date")
    days = np.full(len(years), "NaT", STEPS["day"])
    if dates is not None and dates.dtype.kind == "M":
        days = dates.to_numpy().astype(STEPS["day"])
    dated = days[~np.isnat(days)]
    unit = unit or _suitable_unit(dated, int(years.count()))
    if unit == "year":
        times = np.where(
            years.isna(), np.datetime64("NaT", "Y"), (years.to_numpy(int, na_value=0) - 1970).astype(STEPS[unit])
        )
    elif len(dated):
        times = days.astype(STEPS[unit])
    else:
        raise InputError(
            f"{corpus.source.name} has years but no dates.", f"{corpus.source.name} 中只有年份，没有日期。"
        )
    starts = np.unique(times[~np.isnat(times)])
    codes = np.where(np.isnat(times), -1, np.searchsorted(starts, times))
    labels = [int(str(start)) if unit == "year" else str(start) for start in starts]
    # A year alone, or a day, cannot show whether the collecting stopped part way through it.
    finished = unit != "day" and len(dated) > 0 and following(dated.max()) >= following(starts[-1])
    return Periods(corpus, unit, labels, codes, starts, not finished)


def following(time: np.datetime64) -> np.datetime64:
    """The next year, month or day."""
    return time + np.timedelta64(1, np.datetime_data(time.dtype)[0])  # type: ignore[call-overload]


def _suitable_unit(dates: np.ndarray, with_year: int) -> TimeUnit:
    """By the span of all but the earliest and latest hundredth, which may be slips."""
    # Databases write 1 January where they know only the year.
    exact = dates[dates != dates.astype(STEPS["year"])]
    if len(exact) < MOSTLY_DATED * with_year:
        return "year"
    first, last = np.sort(dates)[[len(dates) // 100, -1 - len(dates) // 100]]
    days, months, years = (
        int((last.astype(step) - first.astype(step)).astype(int)) + 1 for step in reversed(STEPS.values())
    )
    has_days = (dates != dates.astype(STEPS["month"])).mean() > 0.5
    if has_days and days <= min(MOST_DAYS, max(MANY, len(dates) / SPARSE)):
        return "day"
    return "month" if years < FEWEST_YEARS and months <= max(MANY, len(dates) / SPARSE) else "year"


@checked
def periods(data: Corpus | Network | Partition, *, time_unit: TimeUnit | None = None) -> pd.DataFrame:
    """Count the documents in each year, month or day.

    Parameters
    ----------
    data : Corpus, Network or Partition
        Its documents must have years or dates.
    time_unit : {"year", "month", "day"}, optional
        The length of a period. By default it suits the span of the dates.

    Returns
    -------
    pandas.DataFrame
        A row for each `period` that has documents, in order. If any have no date, a last row counts them.

        - `documents`: how many it has.
        - `unfinished`: marks a last period that the data may not cover to its end.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> papers = {"year": [2020, 2020, 2022], "keywords": ["tea; cup", "tea; pot", "cup; pot"]}
    >>> cd.periods(cd.read(pd.DataFrame(papers))).to_dict("list")
    {'period': [2020, 2022], 'documents': [2, 1], 'unfinished': [False, True]}
    """
    found = by_time(data, time_unit)
    table = pd.DataFrame({"period": found.labels, "documents": found.tally(found.codes >= 0), "unfinished": False})
    table.loc[len(table) - 1, "unfinished"] = found.unfinished
    if found.missing:
        table = table.astype({"period": object})
        table.loc[len(table)] = said(NO_DATE), found.missing, False
    return table
