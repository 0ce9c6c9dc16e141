"""Leiden, Louvain, greedy modularity, Walktrap and Infomap, through igraph."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from cdwork._util.libraries import compiled
from cdwork.messages import Text
from cdwork.methods.hierarchy import Hierarchy
from cdwork.methods.registry import Found, Graph, TooLarge, method
from cdwork.methods.works import Work
from cdwork.options import Count, Positive

MOST_WALKTRAP_WORK = 10_000_000_000  # words x edges: minutes, and gigabytes
_lock = threading.RLock()


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Give igraph its own seeded generator, leaving the caller's `random` untouched."""
    igraph = compiled("igraph")
    with _lock:
        igraph.set_random_number_generator(random.Random(seed))
        try:
            yield
        finally:
            igraph.set_random_number_generator(random)


@method(
    Text("Leiden", "Leiden 算法"),
    Text(
        "Moves words between communities to raise modularity, and keeps every community connected.",
        "在社区之间移动词以提高模块度，并保证每个社区内部连通。",
    ),
    Work(
        "Traag, V. A.; Waltman, L.; van Eck, N. J.",
        2019,
        "From Louvain to Leiden: Guaranteeing well-connected communities",
        "Scientific Reports",
        9,
        pages="5233",
    ),
)
def leiden(
    graph: Graph, seed: int, *, resolution: Positive = 1.0, iterations: Count = 2, starts: Count | None = None
) -> Found:
    """A higher `resolution` gives more and smaller communities.

    The best of `starts` runs is kept. By default a small graph gets up to 30, and a large one gets 1.
    """
    starts = starts or int(np.clip(20_000 // max(graph.adjacency.nnz, 1), 1, 30))
    return Found(best_leiden(graph.igraph, seed, resolution, iterations, starts))


def best_leiden(graph: Any, seed: int, resolution: float, iterations: int, starts: int) -> np.ndarray:
    """The labels with the best modularity among several runs on a weighted igraph graph."""
    with seeded(seed):
        # Always a fixed number of iterations: igraph's "until stable" can loop for ever.
        runs = (
            graph.community_leiden("modularity", "weight", resolution=resolution, n_iterations=iterations)
            for _ in range(starts)
        )
        return np.array(max(runs, key=lambda run: run.quality).membership)


@method(
    Text("Louvain", "Louvain 算法"),
    Text(
        "Moves words between communities to raise modularity, then merges each community and repeats.",
        "在社区之间移动词以提高模块度，再把每个社区合并为一个点并重复。",
    ),
    Work(
        "Blondel, V. D.; Guillaume, J.-L.; Lambiotte, R.; Lefebvre, E.",
        2008,
        "Fast unfolding of communities in large networks",
        "Journal of Statistical Mechanics: Theory and Experiment",
        2008,
        10,
        "P10008",
    ),
)
def louvain(graph: Graph, seed: int, *, resolution: Positive = 1.0) -> Found:
    with seeded(seed):
        return Found(np.array(graph.igraph.community_multilevel("weight", resolution=resolution).membership))


@method(
    Text("Greedy modularity", "贪心模块度算法"),
    Text(
        "Starts from single words and always merges the two communities that raise modularity most.",
        "从单个词出发，每次合并最能提高模块度的两个社区。",
    ),
    Work(
        "Clauset, A.; Newman, M. E. J.; Moore, C.",
        2004,
        "Finding community structure in very large networks",
        "Physical Review E",
        70,
        6,
        "066111",
    ),
)
def greedy(graph: Graph, seed: int, *, k: Count | None = None) -> Found:
    """`k` asks for that many communities instead of the best modularity."""
    return _cut(graph, graph.igraph.community_fastgreedy("weight"), k)


@method(
    Text("Walktrap", "Walktrap 随机游走算法"),
    Text(
        "Merges words from which short random walks reach the same places.",
        "从两个词出发的短程随机游走若到达相近的位置，就把它们合并。",
    ),
    Work(
        "Pons, P.; Latapy, M.",
        2006,
        "Computing communities in large networks using random walks",
        "Journal of Graph Algorithms and Applications",
        10,
        2,
        "191-218",
    ),
    cost=3,
)
def walktrap(graph: Graph, seed: int, *, steps: Count = 4, k: Count | None = None) -> Found:
    """`steps` is the length of the walks; `k` asks for that many communities."""
    if graph.n * len(graph.edges[1]) > MOST_WALKTRAP_WORK:
        raise TooLarge(
            f"Walktrap takes words × edges up to {MOST_WALKTRAP_WORK:,}. Prune harder, or use leiden.",
            f"Walktrap 算法要求词数 × 边数不超过 {MOST_WALKTRAP_WORK:,}。请加大剪枝力度，或改用 leiden。",
        )
    return _cut(graph, graph.igraph.community_walktrap("weight", steps=steps), k)


@method(
    Text("Infomap", "Infomap 算法"),
    Text(
        "Finds the communities that give the shortest description of a long random walk.",
        "寻找能使长程随机游走的编码最短的社区划分。",
    ),
    Work(
        "Rosvall, M.; Bergstrom, C. T.",
        2008,
        "Maps of random walks on complex networks reveal community structure",
        "Proceedings of the National Academy of Sciences",
        105,
        4,
        "1118-1123",
    ),
    cost=15,
)
def infomap(graph: Graph, seed: int, *, trials: Count = 10) -> Found:
    """The best of `trials` attempts."""
    with seeded(seed):
        return Found(np.array(graph.igraph.community_infomap("weight", trials=trials).membership))


def _cut(graph: Graph, dendrogram: Any, k: int | None) -> Found:
    merges = np.array(dendrogram.merges, dtype=int).reshape(-1, 2)
    hierarchy = Hierarchy(graph.words, graph.adjacency, np.arange(graph.n), merges)
    return Found(hierarchy.labels(k or dendrogram.optimal_count), {"hierarchy": hierarchy})
