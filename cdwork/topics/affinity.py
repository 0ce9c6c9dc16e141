"""How well each document fits each theme."""

import numpy as np
from scipy import sparse

from cdwork._util.jit import kernel

SHARPNESS = 2.5  # how far a lead of one standard deviation tips a document towards a theme


def affinities(features: sparse.csr_array, memberships: np.ndarray) -> np.ndarray:
    """For each document and theme, Σ x·√p over the document's features x, where p is their share of the theme.

    The root lets a theme's many rarer words count beside its few common ones. A document's own part of a theme
    is left out, so that it cannot vote for itself and no theme holds together by chance alone.
    """
    size, k = memberships.shape
    totals, found = np.zeros((features.shape[1], k), np.float32), np.zeros((size, k), np.float32)
    parts = features.indptr.astype(np.int64), features.indices.astype(np.uint32, copy=False), features.data
    _affinities(*parts, np.ascontiguousarray(memberships, np.float32), totals, found)
    return found / np.sqrt(np.maximum(np.ones(len(totals), np.float32) @ totals, 1e-9))


@kernel
def _affinities(
    starts: np.ndarray, held: np.ndarray, values: np.ndarray, shares: np.ndarray, totals: np.ndarray, found: np.ndarray
) -> None:
    size, k = shares.shape
    for document in range(size):
        for entry in range(starts[document], starts[document + 1]):
            feature, value = held[entry], values[entry]
            for theme in range(k):
                totals[feature, theme] += value * shares[document, theme]
    for document in range(size):
        for entry in range(starts[document], starts[document + 1]):
            feature, value = held[entry], values[entry]
            for theme in range(k):
                others = totals[feature, theme] - value * shares[document, theme]
                found[document, theme] += value * np.sqrt(abs(others))


def standardised(scores: np.ndarray) -> np.ndarray:
    """Each row in standard deviations below its best."""
    columns = np.ascontiguousarray(scores.T)  # NumPy is many times quicker along the long side
    return ((columns - columns.max(axis=0)) / np.maximum(columns.std(axis=0), 1e-9)).T


def softened(scores: np.ndarray) -> np.ndarray:
    """Memberships that add up to 1, from standardised scores."""
    weights = np.exp(SHARPNESS * scores)
    return weights / weights.sum(axis=1, keepdims=True)
