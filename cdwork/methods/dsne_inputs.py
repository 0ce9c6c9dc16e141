"""What DSNE's encoder is fed: the normalised graph, and a few dense features for each node."""

from typing import Any

import numpy as np
from scipy import sparse

from cdwork.messages import InputError
from cdwork.methods.dsne_model import Inputs
from cdwork.methods.registry import Graph

DIMENSIONS = 16


def checked_features(features: Any, graph: Graph) -> sparse.csr_array:
    """The caller's features, with the rows in the graph's order."""
    try:
        matrix = features if sparse.issparse(features) else np.asarray(features)
        if np.iscomplexobj(matrix):
            raise ValueError("it holds complex numbers")
        matrix = matrix.astype(float)
    except (TypeError, ValueError) as error:
        raise InputError(f"features must be a matrix of numbers: {error}.") from None
    if matrix.ndim != 2 or matrix.shape[0] != graph.n or not matrix.shape[1]:
        raise InputError(
            f"features needs a row for each of the {graph.n:,} nodes and at least one column, "
            f"but its shape is {matrix.shape}."
        )
    matrix = sparse.csr_array(matrix)[graph.order]
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    if not np.isfinite(matrix.data).all():
        raise InputError("features must be finite, but holds NaN or infinity.")
    return matrix


def own_features(graph: Graph) -> sparse.csr_array:
    if graph.corpus is None:
        return graph.adjacency + sparse.diags_array(graph.adjacency.max(axis=1).toarray())
    return graph.corpus.cooccurrence if graph.corpus.documents is None else graph.corpus.present.T.tocsr()


def prepare(
    adjacency: sparse.csr_array, features: sparse.csr_array, k: int, random: np.random.Generator
) -> Inputs:
    n = adjacency.shape[0]
    adjacency = adjacency / (adjacency.data.mean() if adjacency.nnz else 1)
    looped = adjacency + sparse.eye_array(n)
    scale = sparse.diags_array(looped.sum(axis=1) ** -0.5)
    smoother = ((scale @ looped @ scale + sparse.eye_array(n)) / 2).tocsr()
    holders = np.bincount(features.indices, minlength=features.shape[1])
    x = features @ sparse.diags_array(1 + np.log((1 + n) / (1 + holders)))
    x = sparse.diags_array(1 / np.sqrt((x * x).sum(axis=1) + 1e-30)) @ x
    basis = random.standard_normal((n, min(n, max(k, DIMENSIONS) + 10)))
    for _ in range(6):
        basis = np.linalg.qr(x @ (x.T @ basis))[0]
    values, vectors = np.linalg.eigh(basis.T @ (x @ (x.T @ basis)))
    x = (basis @ vectors * np.sqrt(np.abs(values)))[:, -max(k, DIMENSIONS) :]
    x /= np.linalg.norm(x, axis=1, keepdims=True) + 1e-12
    shares = adjacency / max(adjacency.nnz, 1)
    return Inputs(smoother.astype(np.float32), (smoother @ x).astype(np.float32), shares.astype(np.float32))
