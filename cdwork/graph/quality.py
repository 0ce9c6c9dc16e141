"""How well a partition fits its graph. Weights are symmetric; labels are whole numbers from 0."""

import numpy as np
from scipy import sparse

from cdwork._util.jit import ONE_IF, csr_parts, kernel


def tally(weights: sparse.csr_array, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each community, the weight of the edge ends that stay inside it and of all its edge ends."""
    inside, volume = np.zeros((2, labels.max() + 1))
    _tally(*csr_parts(weights), labels.astype(np.uint32), inside, volume)
    return inside, volume


@kernel
def _tally(
    starts: np.ndarray,
    others: np.ndarray,
    weights: np.ndarray,
    labels: np.ndarray,
    inside: np.ndarray,
    volume: np.ndarray,
) -> None:
    for node in range(len(labels)):
        own, staying, every = labels[node], 0.0, 0.0
        for position in range(starts[node], starts[node + 1]):
            staying += weights[position] * ONE_IF[np.uint8(labels[others[position]] == own)]
            every += weights[position]
        inside[own] += staying
        volume[own] += every


def modularity(weights: sparse.csr_array, labels: np.ndarray) -> float:
    """Newman's weighted modularity Q, and 0 for a graph with no edges."""
    return modularity_of(*tally(weights, labels))


def modularity_of(inside: np.ndarray, volume: np.ndarray) -> float:
    """Q from the totals that `tally` gives."""
    total = volume.sum()
    return float(inside.sum() / total - ((volume / total) ** 2).sum()) if total else 0.0


def coverage(weights: sparse.csr_array, labels: np.ndarray) -> float:
    """The share of the weight that lies inside communities."""
    inside, volume = tally(weights, labels)
    return float(inside.sum() / volume.sum()) if volume.any() else 0.0


def conductance(weights: sparse.csr_array, labels: np.ndarray) -> float:
    """The weight leaving a community over the volume of the smaller side, averaged over communities."""
    inside, volume = tally(weights, labels)
    smaller = np.minimum(volume, volume.sum() - volume)
    cut = smaller > 1e-12 * volume.sum()
    return float(np.mean(np.maximum(volume - inside, 0)[cut] / smaller[cut])) if cut.any() else 0.0
