"""k-means for DSNE's first centres. scikit-learn has one, but takes longer to import than DSNE to run."""

import numpy as np
from scipy import sparse

from cdwork.methods.dsne.model import squared_distances

STARTS, ROUNDS = 10, 50


def kmeans(points: np.ndarray, k: int, random: np.random.Generator) -> np.ndarray:
    """The k centres of the tightest of several runs."""
    runs = (_settled(points, _spread_out(points, k, random)) for _ in range(STARTS))
    return min(runs, key=lambda centres: squared_distances(points, centres).min(axis=1).sum())


def _spread_out(points: np.ndarray, k: int, random: np.random.Generator) -> np.ndarray:
    """Greedy k-means++: each centre is the best of a few points drawn far from the earlier ones."""
    chosen = [random.integers(len(points))]
    gap = squared_distances(points[chosen], points)[0]
    for _ in range(k - 1):
        odds = gap.astype(float) + 1e-12
        drawn = random.choice(len(points), 2 + int(np.log(k)), p=odds / odds.sum())
        gaps = np.minimum(gap, squared_distances(points[drawn], points))
        best = gaps.sum(axis=1).argmin()
        chosen.append(drawn[best])
        gap = gaps[best]
    return points[chosen]


def _settled(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    n, previous = len(points), None
    for _ in range(ROUNDS):
        nearest = squared_distances(points, centres).argmin(axis=1)
        if previous is not None and (nearest == previous).all():
            break
        members = sparse.csc_array((np.ones(n), nearest, np.arange(n + 1)), shape=(len(centres), n))
        sizes = np.bincount(nearest, minlength=len(centres))
        centres[sizes > 0] = (members @ points)[sizes > 0] / sizes[sizes > 0, None]
        previous = nearest
    return centres
