"""The second half of TSCDA's algorithm 2: merge the groups by ΔQ, and choose a level."""

from math import lgamma

import numpy as np
from scipy import sparse
from scipy.special import gammaln

from cdwork.graph.quality import tally


def merge(weights: sparse.csr_array, groups: np.ndarray, by_evidence: bool) -> np.ndarray:
    """Each node's community after merging. Nodes in group -1 stay there, and their edges do not count.

    The level kept has the best modularity or, `by_evidence`, the best evidence if one stands out.
    """
    nodes = np.flatnonzero(groups >= 0)
    weights, group = weights[nodes][:, nodes], np.unique(groups[nodes], return_inverse=True)[1]
    if not weights.nnz:
        return groups
    inside, volume = tally(weights, group)
    sizes, total = np.bincount(group), volume.sum()
    members = one_hot(group)
    between = sparse.triu(members.T @ weights @ members, k=1, format="coo")
    first, second, shared = between.row, between.col, between.data

    merges, modularities, evidences = [], [], []
    while True:
        modularities.append(inside.sum() / total - ((volume / total) ** 2).sum())
        evidences.append(evidence(inside[sizes > 0], volume[sizes > 0], sizes[sizes > 0]))
        if not len(shared):
            break
        best = np.argmax(shared - volume[first] * volume[second] / total)  # ΔQ, but for a constant factor
        kept, gone = first[best], second[best]
        merges.append((kept, gone))
        inside[kept] += 2 * shared[best]
        for column in (inside, volume, sizes):
            column[kept], column[gone] = column[kept] + column[gone], 0
        first, second, shared = _joined(first, second, shared, kept, gone)

    # The last level is the connected components. If none beats it, the evidence has nothing to say.
    stands_out = by_evidence and max(evidences) > evidences[-1]
    target = np.arange(len(sizes))
    for kept, gone in merges[: np.argmax(evidences if stands_out else modularities)]:
        target[target == gone] = kept
    merged = groups.copy()
    merged[nodes] = target[group]
    return merged


def evidence(inside: np.ndarray, volume: np.ndarray, sizes: np.ndarray) -> float:
    """How many nats a partition saves in describing the edges, less what it takes to describe it.

    The saving is the log-likelihood ratio of a planted partition model, with a density for each community
    and one between them, over the degrees alone. `inside` and `volume` count edge ends, as in `tally`.
    """
    n, k, edges = sizes.sum(), len(sizes), volume.sum() / 2
    seen, expected = inside / 2, volume**2 / (4 * edges)
    dense = seen > expected  # a group sparser than chance is no community, and counts with the rest
    seen, expected = (np.r_[part[dense], edges - part[dense].sum()].clip(1e-12) for part in (seen, expected))
    saving = (seen * np.log(seen / expected)).sum()
    ways_to_size = lgamma(n) - lgamma(k) - lgamma(n - k + 1)
    ways_to_fill = lgamma(n + 1) - gammaln(sizes + 1).sum() - lgamma(k + 1)
    return float(saving - ways_to_size - ways_to_fill)


def one_hot(labels: np.ndarray) -> sparse.csr_array:
    """A row for each node with a 1 in its label's column. The row of label -1 is empty."""
    nodes = np.flatnonzero(labels >= 0)
    return sparse.csr_array((np.ones(len(nodes)), (nodes, labels[nodes])), (len(labels), labels.max() + 1))


def _joined(
    first: np.ndarray, second: np.ndarray, shared: np.ndarray, kept: int, gone: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The links between groups once `kept` has taken over those of `gone`."""
    at_first, at_second = ((end == kept) | (end == gone) for end in (first, second))
    moved, rest = at_first ^ at_second, ~(at_first | at_second)
    others, place = np.unique(np.where(at_first, second, first)[moved], return_inverse=True)
    return (
        np.concatenate((first[rest], np.full(len(others), kept))),
        np.concatenate((second[rest], others)),
        np.concatenate((shared[rest], np.bincount(place, shared[moved]))),
    )
