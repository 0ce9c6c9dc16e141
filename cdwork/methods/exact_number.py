"""Brings a modularity method to exactly k themes. A word with no edge stays alone, and is not one of them."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from cdwork.messages import InputError, Text
from cdwork.model import entry_rows

STEP, STEPS = 1.15, 40  # by which the resolution rises until there are themes enough


def exactly(k: int, weights: sparse.csr_array, detect: Callable[[float], np.ndarray]) -> np.ndarray:
    """Raise the resolution that `detect` is given until it finds k themes or more, then merge down to k."""
    fewest, most = real_themes(connected_components(weights, directed=False)[1]), 0
    half = weights.shape[0] // 2
    for step in range(STEPS if fewest <= k <= half else 0):
        labels = detect(STEP**step)
        if (most := max(most, real_themes(labels))) >= k:
            return _merged(labels, weights, k)
    limit = Text(f"{most:,}", f" {most:,}") if most else Text(f"at most {half:,}", f"最多 {half:,}")
    reach = Text(f"{fewest:,} to {limit}", f"{fewest:,} 到{limit.zh}")
    raise InputError(
        f"k={k} is out of reach: this network can be split into {reach} themes of two or more words.",
        f"无法得到 k={k} 个主题：这个网络只能分成 {reach.zh} 个至少含两个词的主题。",
    )


def real_themes(labels: np.ndarray) -> int:
    return int((np.bincount(labels) > 1).sum())


def _merged(labels: np.ndarray, weights: sparse.csr_array, k: int) -> np.ndarray:
    """Each merge is the one that costs the least modularity. Lone words go first, and into a theme."""
    rows = entry_rows(weights)
    while True:
        size = labels.max() + 1
        links = sparse.coo_array((weights.data, (labels[rows], labels[weights.indices])), (size, size)).tocsr().tocoo()
        volume, sizes = links.sum(axis=1), np.bincount(labels)
        gain = links.data - volume[links.row] * volume[links.col] / volume.sum()
        apart = links.row != links.col
        rejoining = apart & (sizes[links.row] == 1) & (sizes[links.col] > 1)
        allowed = rejoining if rejoining.any() else apart & (real_themes(labels) > k)
        if not allowed.any():
            return labels
        best = np.where(allowed, gain, -np.inf).argmax()
        labels = np.where(labels == links.row[best], links.col[best], labels)
