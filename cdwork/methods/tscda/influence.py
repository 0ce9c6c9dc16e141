"""TSCDA's algorithm 1: the influence along each edge, and the seeds."""

import numpy as np
from scipy import sparse

from cdwork._util.jit import kernel
from cdwork.methods.paths import Links
from cdwork.model import entry_rows


def symmetric(n: int, ends: np.ndarray, values: np.ndarray) -> sparse.csr_array:
    """The n x n matrix with each edge's value in both directions."""
    half = sparse.csr_array((values, ends.T), shape=(n, n))
    return half + half.T


def gravity(graph: Links, ends: np.ndarray) -> np.ndarray:
    """D(u)·D(v) / (1 − J(u, v))² for each edge: degrees are masses, and unlikeness is distance."""
    degrees = (graph.stop - graph.start).astype(float)[ends]
    common = np.zeros(len(ends))
    _count_common(graph, np.full(len(graph.start), -1), common)
    # Below 1 on every edge, since neither end is its own neighbour.
    jaccard = common / (degrees.sum(axis=1) - common)
    return degrees.prod(axis=1) / (1 - jaccard) ** 2


def find_seeds(influence: sparse.csr_array, scores: np.ndarray, rule: str) -> np.ndarray:
    """Whether each node scores as high as "any" or "all" of its neighbours.

    A tie counts, or a ring or a clique would have no seed.
    """
    rows = entry_rows(influence)
    matched = np.bincount(rows, scores[rows] >= scores[influence.indices] * (1 - 1e-9), len(scores))
    return (matched > 0) & ((matched == np.diff(influence.indptr)) | (rule == "any"))


@kernel
def _count_common(graph: Links, marked_by: np.ndarray, common: np.ndarray) -> None:
    """Fill in how many neighbours each edge's ends share."""
    start, stop, neighbour, edge = graph
    for node in range(len(start)):
        for position in range(start[node], stop[node]):
            marked_by[neighbour[position]] = node
        for position in range(start[node], stop[node]):
            other = neighbour[position]
            # Reading only the shorter list keeps a hub from being read once for each of its edges.
            if stop[other] - start[other] <= stop[node] - start[node]:
                shared = 0
                for further in range(start[other], stop[other]):
                    shared += marked_by[neighbour[further]] == node
                common[edge[position]] = shared
