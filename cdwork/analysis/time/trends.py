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
    """Whether each theme's share of the documents is on the whole "rising" or "falling", or else "none".

    `p_value` tests whether its documents are later or earlier than the others (Mann-Whitney), and is adjusted for the
    other themes (Holm). A trend is named only if that is 0.05 or less. `earlier` and `later` are its shares in the
    two halves of the documents. ``cdwork.crosstab(part, by="year")`` gives its share in each year.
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
    """Each drawn word's theme, its dated documents, and their `first` period and `mean` year or date."""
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
