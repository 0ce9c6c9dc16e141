"""Measures of a whole network and of each word's place in it. Arcs count as undirected edges."""

from typing import Any

import numpy as np
import pandas as pd

from cdwork.graph.build import as_network
from cdwork.methods.detection import prepared
from cdwork.methods.registry import Graph

MOST_PATH_WORK = 250_000_000  # words x edges; past this, what needs all shortest paths is left blank


def summary(data: Any) -> pd.Series:
    """Size, density, path length, transitivity and centralisation of a network.

    `density` is the share of pairs with an edge; `mean_tie` is the mean weight over all pairs, which Ucinet
    calls density. The rest ignore weights: path length is over connected pairs, and centralisation is
    Freeman's, 1 for a star.
    """
    from scipy.sparse.csgraph import connected_components

    net = as_network(data)
    n, weights = len(net.words), net.undirected
    degree, pairs = np.diff(weights.indptr), max(n * (n - 1), 1)
    figures = {
        "words": n,
        "edges": net.edge_count,
        "components": connected_components(weights, directed=False)[0],
        "density": net.weights.nnz / pairs,
        "mean_tie": net.weights.sum() / pairs,
        "mean_degree": degree.mean(),
        "degree_centralisation": (degree.max() - degree).sum() / max((n - 1) * (n - 2), 1),
        **dict.fromkeys(("betweenness_centralisation", "mean_path_length", "transitivity"), np.nan),
    }
    if n * weights.nnz / 2 <= MOST_PATH_WORK:
        graph = prepared(net).igraph
        between = _betweenness(prepared(net), None)
        figures["betweenness_centralisation"] = (between.max() - between).sum() / max(n - 1, 1)
        figures["mean_path_length"] = graph.average_path_length()
        figures["transitivity"] = graph.transitivity_undirected("zero")
    return pd.Series(figures, name="network", dtype=float)


def centrality(data: Any) -> pd.DataFrame:
    """Each word's degree, strength, betweenness, closeness, eigenvector centrality and k-core.

    An edge's length is 1 / weight. The values are normalised as in networkx.
    """
    net = as_network(data)
    graph = prepared(net)
    weights, lengths = graph.adjacency, 1 / graph.edges[1]
    between = close = np.full(graph.n, np.nan)
    if graph.n * len(lengths) <= MOST_PATH_WORK:
        # igraph compares path lengths to a fixed tolerance, so keep them at 1 or more.
        unit = lengths.min(initial=np.inf) if len(lengths) else 1.0
        between = _betweenness(graph, (lengths / unit).tolist())
        component = np.array(graph.igraph.connected_components().membership)
        reached = (np.bincount(component)[component] - 1) / max(graph.n - 1, 1)
        close = np.nan_to_num(graph.igraph.closeness(weights=lengths.tolist() or None)) * reached
    columns = {
        "degree": np.diff(weights.indptr),
        "strength": weights.sum(axis=1),
        "betweenness": between,
        "closeness": close,
        "eigenvector": _eigenvector(graph),
        "core": graph.igraph.coreness(),
    }
    return pd.DataFrame(columns, index=graph.words).iloc[np.argsort(graph.order)]


def _betweenness(graph: Graph, lengths: list[float] | None) -> np.ndarray:
    pairs = max((graph.n - 1) * (graph.n - 2) / 2, 1)
    return np.array(graph.igraph.betweenness(weights=lengths or None)) / pairs


def _eigenvector(graph: Graph) -> np.ndarray:
    from scipy.sparse.linalg import eigsh

    if not graph.adjacency.nnz:
        return np.zeros(graph.n)
    return np.abs(eigsh(graph.adjacency, k=1, which="LA", v0=np.ones(graph.n))[1][:, 0]).round(12)
