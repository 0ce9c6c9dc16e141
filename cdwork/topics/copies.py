"""Finds the themes that consist of near-copies, such as one advert posted many times."""

import numpy as np
from scipy import sparse

from cdwork.model import with_values

ALIKE = 0.7  # the share of their words that two near-copies have in common (Jaccard)
FEWEST_WORDS = 4  # shorter documents are often alike by chance
SAMPLE = 100  # documents of each theme
MOSTLY = 0.5  # the share of near-copies from which a theme is flagged


def copied_shares(counts: sparse.csr_array, place: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    """For each theme, the share of its documents that have several near-copies in it.

    `counts` and `labels` have a row for each distinct document, and `place` gives each real document's row.
    """
    shares, times = np.zeros(k), np.bincount(place)
    for theme in range(k):
        rows = np.flatnonzero(labels == theme)[:SAMPLE]
        present = with_values(counts[rows], np.ones(counts[rows].nnz))
        shared, sizes = (present @ present.T).toarray(), np.diff(present.indptr)
        alike = shared >= ALIKE * (np.add.outer(sizes, sizes) - shared)
        # One template gives a large block of copies, and a small vocabulary only scattered pairs.
        many = alike @ times[rows] >= max(4, times[rows].sum() / 5)
        shares[theme] = times[rows] @ (many & (sizes >= FEWEST_WORDS)) / max(times[rows].sum(), 1)
    return shares
