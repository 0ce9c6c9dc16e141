"""Which communities of two partitions correspond: those whose words overlap most (Jaccard)."""

import numpy as np
from scipy import sparse


def matches(own: np.ndarray, other: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each two communities that share a word, and their overlap, the closest first. Labels are whole numbers from 0.

    >>> [each.tolist() for each in matches(np.array([0, 0, 1]), np.array([1, 1, 1]))]
    [[0, 1], [1, 1], [0.6666666666666666, 0.3333333333333333]]
    """
    shared = sparse.csr_array((np.ones(len(own)), (own, other))).tocoo()
    overlap = shared.data / (np.bincount(own)[shared.row] + np.bincount(other)[shared.col] - shared.data)
    ranked = np.argsort(-overlap, kind="stable")
    return shared.row[ranked], shared.col[ranked], overlap[ranked]
