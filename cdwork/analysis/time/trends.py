"""Which themes rise and fall, and when each word is used."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from cdwork.analysis.groups.differences import theme_counts
from cdwork.analysis.groups.group_by import balanced
from cdwork.analysis.time.periods import STEPS, Periods, by_time
from cdwork.evidence.proportions import drifts, holm
from cdwork.evidence.significance import ALPHA
from cdwork.model import Partition
from cdwork.options import checked
from cdwork.settings import TimeUnit


@dataclass(frozen=True, eq=False)
class Trends:
    """The table of `trends`, and the spans of its `earlier` and `later` halves, such as "2012–2018"."""

    table: pd.DataFrame
    earlier: str
    later: str


@checked
def trends(part: Partition, *, time_unit: TimeUnit | None = None) -> pd.DataFrame:
    """Test whether each theme's share of the documents rises or falls on the whole.

    For its share in each year, use ``cdwork.crosstab(part, by="year")``.

    Parameters
    ----------
    part : Partition
        The themes of documents that have years or dates.
    time_unit : {"year", "month", "day"}, optional
        The length of a period. By default it suits the span of the dates.

    Returns
    -------
    pandas.DataFrame
        A row for each `theme`.

        - `documents`: how many dated documents it has.
        - `earlier`, `later`: its shares in the two halves of the documents.
        - `z`: above 0 if its documents are later than the others, and below 0 if they are earlier (Mann-Whitney).
        - `trend`: "rising" or "falling" if `p_value` is 0.05 or less, and otherwise "none".
        - `p_value`: the test of `z`, adjusted for the other themes by Holm's method [1]_.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> rows = [(2020, "film; reel")] * 20 + [(2021, "film; reel")] * 5 + [(2021, "video; phone")] * 15
    >>> part = cd.detect(cd.read(pd.DataFrame(rows, columns=["year", "keywords"])), "leiden")
    >>> cd.trends(part).set_index("theme").loc[part.labels["video"], ["earlier", "later", "trend"]].to_dict()
    {'earlier': 0.0, 'later': 0.75, 'trend': 'rising'}

    References
    ----------
    .. [1] Holm, S. (1979). A simple sequentially rejective multiple test procedure.
       Scandinavian Journal of Statistics, 6(2), 65-70.
    """
    return find_trends(part, time_unit=time_unit).table


def find_trends(part: Partition, *, time_unit: TimeUnit | None = None) -> Trends:
    periods = by_time(part, time_unit)
    hits, sizes = theme_counts(part, periods), periods.tally(periods.counted)
    z, p_values = np.array([drifts(row, periods.tally(periods.worded)) for row in hits]).reshape(-1, 2).T
    adjusted, runs = holm(p_values), balanced(sizes, 2)
    halves = {"earlier": runs[0], "later": runs[-1]}
    table = pd.DataFrame(
        {
            "theme": part.theme_names,
            "documents": hits.sum(axis=1),
            **{name: hits[:, run].sum(axis=1) / max(sizes[run].sum(), 1) for name, run in halves.items()},
            "z": z,
            "trend": np.where(adjusted > ALPHA, "none", np.where(z > 0, "rising", "falling")),
            "p_value": adjusted,
        }
    )
    earlier = span(periods, halves["earlier"])
    later = span(periods, halves["later"])
    table.attrs = {"missing": periods.missing, "earlier": earlier, "later": later}
    return Trends(table, earlier, later)


def span(periods: Periods, run: np.ndarray) -> str:
    """The name of some periods in a row."""
    first, last = periods.labels[run[0]], periods.labels[run[-1]]
    return str(first) if first == last else f"{first}{'–' if periods.name == 'year' else ' – '}{last}"


@checked
def timeline(part: Partition, *, time_unit: TimeUnit | None = None) -> pd.DataFrame:
    """Find when each drawn word is first used, and when it is used on average.

    Parameters
    ----------
    part : Partition
        The themes of documents that have years or dates.
    time_unit : {"year", "month", "day"}, optional
        The length of a period. By default it suits the span of the dates.

    Returns
    -------
    pandas.DataFrame
        A row for each `word` of the network, theme by theme.

        - `theme`: its theme, or None.
        - `documents`: how many dated documents hold it.
        - `first`, `mean`: the first period of those documents, and their mean year or date.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> papers = {"year": [2020, 2020, 2022], "keywords": ["tea; cup", "tea; pot", "cup; pot"]}
    >>> part = cd.detect(cd.read(pd.DataFrame(papers)), "leiden")
    >>> cd.timeline(part).set_index("word")["mean"].sort_index().to_dict()
    {'cup': 2021.0, 'pot': 2021.0, 'tea': 2020.0}
    """
    periods = by_time(part, time_unit)
    held = word_periods(part, periods)
    dated = held.sum(axis=1)
    starts = periods.labels if periods.name == "year" else periods.starts.astype(STEPS["day"]).astype(int)
    mean = pd.Series(held @ starts / np.where(dated, dated, np.nan))
    columns = {
        "word": part.network.index,
        "theme": part.labels.astype(object).where(part.in_theme, None).array,
        "documents": dated,
        "first": pd.Series(periods.labels, dtype=object)[(held > 0).argmax(axis=1)].where(dated > 0, None).array,
        "mean": (mean if periods.name == "year" else pd.to_datetime(mean.round(), unit="D")).array,
    }
    return pd.DataFrame(columns).iloc[part.ranking].reset_index(drop=True)


def word_periods(part: Partition, periods: Periods) -> np.ndarray:
    """In how many of each period's documents (column) each drawn word (row) is."""
    entries = (part.network.corpus or periods.corpus).present.tocoo()
    codes, width = periods.codes[entries.row], len(periods.labels)
    cells = (entries.col.astype(int) * width + codes)[codes >= 0]
    return np.bincount(cells, minlength=len(part.membership) * width).reshape(-1, width)
