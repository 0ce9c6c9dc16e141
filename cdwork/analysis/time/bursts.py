"""Burst words (突现词), by the two-state model of Kleinberg (2002), each tested against shuffled dates."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from cdwork._util.jit import csr_parts, in_threads, kernel
from cdwork.analysis.time.periods import by_time
from cdwork.model import Corpus, Network, Partition
from cdwork.options import Count, Whole, checked
from cdwork.settings import TimeUnit

RISE = 2  # a word's rate in a burst, over its overall rate
HIGHEST_RATE = 0.9999
TESTED_WORDS = 1000
SHUFFLES = 199


@dataclass(frozen=True, eq=False)
class Bursts:
    """The table of `bursts`, every period that holds documents, and where each stands on a figure's axis."""

    table: pd.DataFrame
    periods: list[int | str]
    positions: list[int]


@checked
def bursts(
    data: Corpus | Network | Partition,
    *,
    top: Count = TESTED_WORDS,
    time_unit: TimeUnit | None = None,
    shuffles: Count = SHUFFLES,
    seed: Whole = 0,
) -> pd.DataFrame:
    """Find the spans in which a word is in far more of the documents than usual.

    The bursts come from Kleinberg's two-state model [1]_. Nearly every corpus has some by chance, so report only
    those with a `p_value` of 0.05 or less.

    Parameters
    ----------
    data : Corpus, Network or Partition
        Its documents must have years or dates.
    top : int, default 1000
        Look only among this many of the commonest words.
    time_unit : {"year", "month", "day"}, optional
        The length of a period. By default it suits the span of the dates.
    shuffles : int, default 199
        How many times the dates are shuffled for the test.
    seed : int, default 0
        The same seed gives the same shuffles.

    Returns
    -------
    pandas.DataFrame
        A row for each burst, the strongest first.

        - `word`, `start`, `end`: the word, and the burst's first and last periods.
        - `strength`: how much better a raised rate fits those periods than the word's usual rate, in log-likelihood.
        - `p_value`: the share of shuffles whose strongest burst of any word is at least as strong. The real order
          counts as one shuffle.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> rows = [(year, "school; mooc" if year == 2014 else "school; exam") for year in range(2011, 2017)] * 10
    >>> corpus = cd.read(pd.DataFrame(rows, columns=["year", "keywords"]))
    >>> cd.bursts(corpus, shuffles=19)[["word", "start", "end", "p_value"]].head(1).to_numpy().tolist()
    [['mooc', 2014, 2014, 0.05]]

    References
    ----------
    .. [1] Kleinberg, J. (2002). Bursty and hierarchical structure in streams. Proceedings of the Eighth ACM SIGKDD
       International Conference on Knowledge Discovery and Data Mining, 91-101.
    """
    return find_bursts(data, top=top, time_unit=time_unit, shuffles=shuffles, seed=seed).table


def find_bursts(
    data: Corpus | Network | Partition,
    *,
    top: int = TESTED_WORDS,
    time_unit: TimeUnit | None = None,
    shuffles: int = SHUFFLES,
    seed: int = 0,
) -> Bursts:
    periods = by_time(data, time_unit)
    corpus, rows = periods.corpus, np.flatnonzero(periods.counted)
    words, lengths = corpus.commonest(top), np.diff(corpus.present.indptr)[rows]
    held = corpus.present[rows][:, words].sorted_indices()
    # In an order set by their contents, so that the shuffles cannot depend on the file's.
    order = np.lexsort((held @ np.random.default_rng(0).random(len(words)), periods.codes[rows], _bands(lengths)))
    starts, columns, _ = csr_parts(held[order])
    codes, sizes = periods.codes[rows][order], periods.tally(periods.counted)

    def spans(dates: np.ndarray) -> np.ndarray:
        return _bursts(_tally(starts, columns, dates, len(words), len(sizes)), sizes)

    def strongest_by_chance(random: np.random.Generator) -> float:
        dates = np.concatenate([random.permutation(band) for band in banded])
        return spans(dates)[:, 3].max(initial=0)

    found = spans(codes)
    found = found[np.argsort(-found[:, 3].round(9), kind="stable")]
    banded = np.split(codes, np.flatnonzero(np.diff(_bands(lengths)[order])) + 1)
    generators = np.random.default_rng(seed).spawn(shuffles if len(found) else 0)
    null = np.array(list(in_threads(strongest_by_chance, generators)))
    word, first, last = found[:, :3].astype(int).T
    table = pd.DataFrame(
        {
            "word": pd.Series([corpus.words[each] for each in words[word]], dtype=object),
            "start": np.array(periods.labels)[first],
            "end": np.array(periods.labels)[last],
            "strength": found[:, 3],
            "p_value": (1 + (null >= found[:, 3:] - 1e-9).sum(axis=1)) / (1 + shuffles),
        }
    )
    positions = periods.positions.tolist()
    table.attrs = {"missing": periods.missing, "periods": periods.labels, "positions": positions}
    return Bursts(table, periods.labels, positions)


def _bands(lengths: np.ndarray) -> np.ndarray:
    """Dates are shuffled only among documents of like length, or every word would burst when documents grow longer."""
    usual = np.median(lengths) if len(lengths) else 0
    return np.select([lengths > 2 * usual, lengths >= usual / 2, lengths > 0], [3, 2, 1])


@kernel
def _tally(starts: np.ndarray, columns: np.ndarray, dates: np.ndarray, words: int, periods: int) -> np.ndarray:
    held = np.zeros((words, periods))
    for document in range(len(dates)):
        for place in range(starts[document], starts[document + 1]):
            held[columns[place], dates[document]] += 1
    return held


@kernel
def _bursts(held: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """A row for each burst: its word, its first and last periods, and its strength."""
    words, periods = held.shape
    found, count = np.empty((words * (periods + 1) // 2 + 1, 4)), 0
    saving, rose, fell = np.empty(periods), np.empty(periods, np.bool_), np.empty(periods, np.bool_)
    going_up = np.log(periods)
    for word in range(words):
        usual = held[word].sum() / max(sizes.sum(), 1)
        raised = min(RISE * usual, HIGHEST_RATE)
        if not 0 < usual < raised or periods < 2:
            continue
        if_held, if_not = np.log(raised / usual), np.log((1 - raised) / (1 - usual))
        # The cheapest path to each state, with costs counted from those of the calm state.
        calm, bursting = 0.0, np.inf
        for t in range(periods):
            saving[t] = held[word, t] * if_held + (sizes[t] - held[word, t]) * if_not
            rose[t], fell[t] = calm + going_up < bursting, bursting < calm
            calm, bursting = min(calm, bursting), min(calm + going_up, bursting) - saving[t]
        inside, last = bursting < calm, periods - 1
        for t in range(periods - 1, -1, -1):
            if inside and rose[t]:
                found[count, 0], found[count, 1], found[count, 2] = word, t, last
                found[count, 3] = saving[t : last + 1].sum()
                inside, count = False, count + 1
            elif not inside and fell[t]:
                inside, last = True, t - 1
    return found[:count]
