"""Intervals and tests for shares of documents. scipy.stats is slow to import, so the tests compare these with it."""

from collections.abc import Callable

import numpy as np
from scipy.special import chdtrc, gammaln, ndtr, ndtri

DRAWS = 9_999
FEWEST_EXPECTED = 5  # documents in a cell; with fewer, a large-sample p-value can be far too small
ROUNDING = 1e-9


def wilson(hits: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The ends of each share's 95% Wilson interval."""
    z = ndtri(0.975)
    centre = (hits + z**2 / 2) / (sizes + z**2)
    half = z * np.sqrt(hits * (sizes - hits) / np.maximum(sizes, 1) + z**2 / 4) / (sizes + z**2)
    return np.where(hits > 0, centre - half, 0), np.where(hits < sizes, centre + half, 1)


def holm(p_values: np.ndarray) -> np.ndarray:
    """P-values adjusted so that the chance of any false claim among them is what each says.

    >>> holm(np.array([0.04, 0.01, 0.03])).round(2).tolist()
    [0.06, 0.03, 0.06]
    """
    order, adjusted = np.argsort(p_values, kind="stable"), np.empty(len(p_values))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def differs(hits: np.ndarray, sizes: np.ndarray) -> float:
    """The p-value of one share in all the groups: Fisher's exact test for two, and the chi-squared test for more."""
    hits, sizes = hits[sizes > 0], sizes[sizes > 0]
    share = hits.sum() / max(sizes.sum(), 1)
    if len(sizes) < 2 or share in (0, 1):
        return 1.0
    if len(sizes) == 2:
        counts, chances = _hypergeometric(hits.sum(), sizes[0], sizes.sum())
        return min(float(chances[chances <= chances[counts == hits[0]] * (1 + 1e-7)].sum()), 1.0)

    def chi_squared(counts: np.ndarray) -> np.ndarray:
        return ((counts - share * sizes) ** 2 / (share * (1 - share) * sizes)).sum(axis=-1)

    if min(share, 1 - share) * sizes.min() < FEWEST_EXPECTED:
        return _by_drawing(chi_squared, hits, sizes)
    return float(chdtrc(len(sizes) - 1, chi_squared(hits)))


def drifts(hits: np.ndarray, sizes: np.ndarray) -> tuple[float, float]:
    """Whether the hits come later (z above 0) or earlier than the other documents, and the p-value of that.

    This is the Mann-Whitney test on the documents' periods, so one stray year cannot make a trend.
    """
    total, held = float(sizes.sum()), float(hits.sum())
    if np.count_nonzero(sizes) < 2 or held in (0, total):
        return 0.0, 1.0
    ranks = np.cumsum(sizes) - sizes / 2 - total / 2  # each period's mean rank, from the middle
    spread = np.sqrt(held * (total - held) / (total * (total - 1)) * (sizes @ ranks**2))
    z = float(hits @ ranks / spread)
    if min(held, total - held) * (1 - sizes.max() / total) < 2 * FEWEST_EXPECTED:
        return z, _by_drawing(lambda counts: np.abs(counts @ ranks), hits, sizes)
    return z, min(float(2 * ndtr(0.5 / spread - abs(z))), 1.0)


def exceeds(hits: int, size: int, all_hits: int, total: int) -> float:
    """The chance that a group of this size gets this many of the hits, or more: Fisher's test, one-sided."""
    counts, chances = _hypergeometric(all_hits, size, total)
    return min(float(chances[counts >= hits].sum()), 1.0)


def _hypergeometric(hits: int, size: int, total: int) -> tuple[np.ndarray, np.ndarray]:
    """Each number of the hits that a group can get, and its chance."""

    def log_choose(n: int, k: np.ndarray | int) -> np.ndarray:
        return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)

    counts = np.arange(max(0, hits + size - total), min(hits, size) + 1)
    return counts, np.exp(log_choose(size, counts) + log_choose(total - size, hits - counts) - log_choose(total, hits))


def _by_drawing(statistic: Callable[[np.ndarray], np.ndarray], hits: np.ndarray, sizes: np.ndarray) -> float:
    """The p-value from dealing the hits out among the groups at random."""
    random, held = np.random.default_rng(0), int(hits.sum())
    quicker = "count" if held < 10 * len(sizes) else "marginals"
    drawn = random.multivariate_hypergeometric(sizes, held, DRAWS, method=quicker)  # type: ignore[arg-type]
    return (1 + int((statistic(drawn) >= statistic(hits) - ROUNDING).sum())) / (1 + DRAWS)
