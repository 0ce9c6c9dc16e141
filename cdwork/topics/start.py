"""A first, rough grouping of the documents: k-means on their leading singular vectors."""

import numpy as np
from scipy import sparse

POWER_STEPS = 3
SPARE = 6  # further vectors, which make the wanted ones more exact
STARTS, ROUNDS, CANDIDATES = 3, 12, 4  # of k-means, and of each centre that k-means++ picks


def singular_vectors(features: sparse.csr_array, number: int, random: np.random.Generator) -> np.ndarray:
    """Regularised spectral coordinates (Qin and Rohe 2013), by randomised power iteration.

    The first vector only measures each document's length, so it is left out.
    """
    rows, columns = (features.sum(axis=side) for side in (1, 0))
    left, right = ((degree + degree[degree > 0].mean()) ** -0.5 for degree in (rows, columns))
    values = features.data * np.repeat(left, np.diff(features.indptr)) * right[features.indices]
    scaled = sparse.csr_array((values.astype(np.float32), features.indices, features.indptr), shape=features.shape)
    basis = random.standard_normal((len(rows), min(number + 1 + SPARE, len(rows))), dtype=np.float32)
    for _ in range(POWER_STEPS):
        basis = _orthonormal(scaled @ (scaled.T @ basis))
    projected = scaled.T @ basis
    rotation = np.linalg.eigh(projected.T @ projected)[1][:, ::-1]
    return (basis @ rotation)[:, 1 : number + 1]


def _orthonormal(vectors: np.ndarray) -> np.ndarray:
    """Through the small matrix of inner products, which is several times quicker than QR."""
    precise = vectors.astype(float)
    sizes, directions = np.linalg.eigh(precise.T @ precise)
    return (precise @ (directions / np.sqrt(np.maximum(sizes, 1e-12 * sizes[-1] + 1e-300)))).astype(np.float32)


def unit(points: np.ndarray) -> np.ndarray:
    return points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-12)


def k_means(points: np.ndarray, k: int, random: np.random.Generator, starts: int = STARTS) -> np.ndarray:
    """The labels of the best of a few runs of cosine k-means on unit rows."""
    runs = [_lloyd(points, _spread_centres(points, k, random)) for _ in range(starts)]
    return max(runs, key=lambda run: run[0])[1]


def _spread_centres(points: np.ndarray, k: int, random: np.random.Generator) -> np.ndarray:
    """Greedy k-means++ (Arthur and Vassilvitskii 2007)."""
    picked = [random.integers(len(points))]
    distance = np.maximum(1 - points @ points[picked[0]], 1e-9)
    for _ in range(k - 1):
        running = np.cumsum(distance, dtype=float)
        candidates = np.searchsorted(running, random.random(CANDIDATES) * running[-1])
        after = np.minimum(distance, np.maximum(1 - points[candidates] @ points.T, 1e-9))
        best = after.sum(axis=1).argmin()
        picked.append(candidates[best])
        distance = after[best]
    return points[picked]


def _lloyd(points: np.ndarray, centres: np.ndarray) -> tuple[float, np.ndarray]:
    labels, each = np.full(len(points), -1), np.eye(len(centres), dtype=points.dtype)
    for _ in range(ROUNDS):
        cosines = points @ centres.T
        before, labels = labels, cosines.argmax(axis=1)
        if np.mean(before != labels) < 0.005:
            break
        centres = unit(each[labels].T @ points)
    return float(cosines[np.arange(len(labels)), labels].sum()), labels
