"""TSCDA's algorithm 3: communities grow by attracting nodes."""

import numpy as np
from scipy import sparse

from cdwork._util.jit import kernel
from cdwork.methods.tscda.merging import one_hot

MOST_SWEEPS = 50


def attraction(influence: sparse.csr_array, labels: np.ndarray) -> sparse.csr_array:
    """attract(BC, u): the share of node u's influence that lies with each community."""
    pull = influence @ one_hot(labels)
    pull.data /= np.repeat(influence.sum(axis=1), np.diff(pull.indptr))
    pull.sort_indices()
    return pull


def expand(influence: sparse.csr_array, backbone: np.ndarray) -> np.ndarray:
    """Round by round, each node next to a community joins the one that attracts it most."""
    labels, newest = backbone.copy(), np.flatnonzero(backbone >= 0)
    while True:
        beside = np.unique(influence[newest].indices)
        newest = beside[labels[beside] < 0]
        if not len(newest):
            return labels
        labels[newest] = attraction(influence[newest], labels).argmax(axis=1)


def settle(influence: sparse.csr_array, labels: np.ndarray) -> np.ndarray:
    """Let nodes, the most influential first, move to the group that attracts them most beyond chance.

    By chance a group attracts as much as its share of all influence. Without taking that off, the
    largest group would swallow the rest.
    """
    labels, scores = labels.copy(), influence.sum(axis=1)
    order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]
    held = np.bincount(labels[order], scores[order]) / scores.sum()
    rows = influence.indptr.astype(np.intp), influence.indices.astype(np.intp)
    shares = influence.data / np.repeat(scores, np.diff(influence.indptr))
    for _ in range(MOST_SWEEPS):
        if not _sweep(*rows, shares, scores / scores.sum(), order, labels, held, np.zeros(len(held))):
            break
    return labels


@kernel
def _sweep(
    starts: np.ndarray,
    neighbours: np.ndarray,
    shares: np.ndarray,
    mass: np.ndarray,
    order: np.ndarray,
    labels: np.ndarray,
    held: np.ndarray,
    pull: np.ndarray,
) -> bool:
    """One pass over the nodes; whether any moved. `pull` is scratch space that starts and ends as zeros."""
    moved = False
    for node in order:
        for position in range(starts[node], starts[node + 1]):
            pull[labels[neighbours[position]]] += shares[position]
        best = labels[node]
        held[best] -= mass[node]
        for position in range(starts[node], starts[node + 1]):
            other = labels[neighbours[position]]
            if pull[other] - held[other] > pull[best] - held[best] + 1e-12:
                best, moved = other, True
        for position in range(starts[node], starts[node + 1]):
            pull[labels[neighbours[position]]] = 0.0
        held[best] += mass[node]
        labels[node] = best
    return moved
