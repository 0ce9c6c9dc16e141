"""What DSNE's encoder is fed: the normalised graph, and a few dense features for each node."""

from typing import Any

import numpy as np
from scipy import sparse

from cdwork.messages import InputError
from cdwork.methods.dsne.model import Inputs, unit_rows
from cdwork.methods.registry import Graph

REACH, HOPS = 0.8, 10  # a node's features are 0.2 its own, 0.2 x 0.8 its neighbours', and so on
MIXING = 0.25  # how much of the article's Â each layer applies
POWER_STEPS, SPARE_COLUMNS = 6, 16


def given_features(features: Any, graph: Graph) -> sparse.csr_array:
    """The caller's features, checked, with the rows in the graph's order."""
    try:
        matrix = features if sparse.issparse(features) else np.asarray(features)
        if np.iscomplexobj(matrix):
            raise ValueError("it holds complex numbers")
        matrix = matrix.astype(float)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"features must be a matrix of numbers: {error}.", f"features 应为数值矩阵：{error}。"
        ) from None
    if matrix.ndim != 2 or matrix.shape[0] != graph.n or not matrix.shape[1]:
        raise InputError(
            f"features needs a row for each of the {graph.n:,} nodes and at least one column, "
            f"but its shape is {matrix.shape}.",
            f"features 应有 {graph.n:,} 行（每个节点一行）且至少一列，而实际的形状是 {matrix.shape}。",
        )
    matrix = sparse.csr_array(matrix)[graph.order]
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    if not np.isfinite(matrix.data).all():
        raise InputError(
            "features must be finite, but holds NaN or infinity.", "features 中不能有缺失值（NaN）或无穷大。"
        )
    # Mostly zeros and never negative means counts. Measurements would be ruined by tf-idf.
    counts = 2 * matrix.nnz <= np.prod(matrix.shape) and (matrix.data > 0).all()
    return tf_idf(matrix) if counts else at_most_one(matrix)


def own_features(graph: Graph) -> sparse.csr_array:
    """Each word's documents; failing that its co-word counts; failing that its edges."""
    if graph.corpus is not None and graph.corpus.documents is not None:
        return tf_idf(graph.corpus.present.T.tocsr())
    rows = graph.adjacency if graph.corpus is None else graph.corpus.cooccurrence
    # With the diagonal filled, two nodes resemble each other for being linked too.
    return tf_idf(rows + sparse.diags_array(rows.max(axis=1).toarray(), dtype=float))


def at_most_one(matrix: sparse.csr_array) -> sparse.csr_array:
    """Scaled so that squares and sums cannot overflow."""
    largest = np.abs(matrix.data).max(initial=0) or 1
    return sparse.csr_array((matrix.data / largest, matrix.indices.copy(), matrix.indptr.copy()), matrix.shape)


def tf_idf(counts: sparse.csr_array) -> sparse.csr_array:
    """Rare columns weigh more, and every row has length 1."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    weighted = at_most_one(counts) @ sparse.diags_array(np.log1p(counts.shape[0] / np.maximum(holders, 1)))
    return sparse.diags_array(1 / np.sqrt((weighted**2).sum(axis=1) + 1e-300)) @ weighted


def prepare(adjacency: sparse.csr_array, x: sparse.csr_array, width: int, random: np.random.Generator) -> Inputs:
    """The encoder's inputs, with the features x cut to `width` columns."""
    identity, shares = sparse.eye_array(adjacency.shape[0], format="csr"), at_most_one(adjacency)
    shares = shares / (shares.sum() or 1)
    looped = shares * shares.nnz + identity  # a loop weighs as much as the average edge
    scale = sparse.diags_array(looped.sum(axis=1) ** -0.5)
    a_hat = scale @ looped @ scale
    smoother = (1 - MIXING) * identity + MIXING * a_hat
    smoothed = unit_rows(smoother @ principal_components(x, a_hat, width, random))
    return Inputs(*(part.astype(np.float32) for part in (smoother, smoothed, shares)))


def diffused(values: np.ndarray, a_hat: sparse.csr_array) -> np.ndarray:
    """Each row blended with those around it, by personalised PageRank."""
    blend, own = values, (1 - REACH) * values
    for _ in range(HOPS):
        blend = REACH * (a_hat @ blend) + own
    return blend


def principal_components(
    x: sparse.csr_array, a_hat: sparse.csr_array, width: int, random: np.random.Generator
) -> np.ndarray:
    """The leading components of the centred, diffused features, by subspace iteration.

    That matrix is dense, so it is only ever applied to a few vectors.
    """
    stored = x.tocsc() if x.shape[1] > x.shape[0] else x  # by its long side, which spares the processor's cache

    def gram(vectors: np.ndarray) -> np.ndarray:
        vectors = diffused(vectors, a_hat)
        vectors = stored @ (stored.T @ (vectors - vectors.mean(axis=0)))
        return diffused(vectors - vectors.mean(axis=0), a_hat)

    n = x.shape[0]
    basis = random.standard_normal((n, min(n, width + SPARE_COLUMNS)))
    for _ in range(POWER_STEPS):
        basis = np.linalg.qr(gram(basis))[0]
    variances, axes = np.linalg.eigh(basis.T @ gram(basis))
    leading = (basis @ axes * np.sqrt(np.abs(variances / (variances[-1] or 1))))[:, ::-1][:, :width]
    return np.pad(leading, ((0, 0), (0, width - leading.shape[1])))
