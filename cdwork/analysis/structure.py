"""Measures of a whole network and of each word's place in it. Arcs count as undirected edges."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from cdwork.graph.build import as_network
from cdwork.methods.registry import Graph, prepared
from cdwork.model import Corpus, Network, Partition

if TYPE_CHECKING:
    import networkx as nx

MOST_PATH_WORK = 250_000_000  # words x edges; past this, what needs all shortest paths is left blank


def summary(data: "Corpus | Network | Partition | nx.Graph") -> pd.Series:
    """Measure a network's size, density, path length, transitivity and centralisation.

    Parameters
    ----------
    data : Corpus, Network, Partition or networkx.Graph
        A corpus stands for its default network, and a partition for its own.

    Returns
    -------
    pandas.Series
        Only `mean_tie` uses the weights. Only `edges`, `density` and `mean_tie` count the two directions of a
        directed network apart.

        - `words`, `edges`, `components`: how many of each.
        - `density`: the share of pairs that have an edge.
        - `mean_tie`: the mean weight over all pairs, which Ucinet calls density.
        - `mean_degree`: the mean number of a word's neighbours.
        - `degree_centralisation`, `betweenness_centralisation`: Freeman's measures, which are 1 for a star.
        - `mean_path_length`: the mean number of steps between two words that a path connects.
        - `transitivity`: how often two neighbours of a word are neighbours too.

        If words × edges is over 250 million, `betweenness_centralisation` and the two after it are NaN.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> cd.summary(nx.star_graph(4))[["edges", "density", "degree_centralisation"]].tolist()
    [4.0, 0.4, 1.0]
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


def centrality(data: "Corpus | Network | Partition | nx.Graph") -> pd.DataFrame:
    """Measure how central each word is in a network.

    An edge's length is 1 / weight, and its direction is ignored.

    Parameters
    ----------
    data : Corpus, Network, Partition or networkx.Graph
        A corpus stands for its default network, and a partition for its own.

    Returns
    -------
    pandas.DataFrame
        A row for each word, in the network's order.

        - `degree`, `strength`: the number of its edges, and their total weight.
        - `betweenness`, `closeness`, `eigenvector`: those centralities, normalised as in networkx.
          The first two are NaN if words × edges is over 250 million.
        - `core`: the largest k for which it is in the k-core.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> cd.centrality(nx.path_graph(["a", "b", "c"]))["betweenness"].to_dict()
    {'a': 0.0, 'b': 1.0, 'c': 0.0}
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
