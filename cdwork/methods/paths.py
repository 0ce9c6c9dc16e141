"""Shortest paths by hops, and Brandes' edge betweenness. Girvan-Newman and TSCDA share these."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cdwork._util.jit import ONE_IF, kernel

FAR = 2**30  # the hops to a node that cannot be reached


class Links(NamedTuple):
    """Node v's neighbours are ``neighbour[start[v]:stop[v]]``, reached by the edges ``edge[...]``.

    Lowering `stop` removes an edge in place. Unsigned, so that numba skips its negative-index check.
    """

    start: np.ndarray
    stop: np.ndarray
    neighbour: np.ndarray
    edge: np.ndarray


def links(n: int, ends: np.ndarray) -> Links:
    """The links of an undirected graph with m x 2 edge ends."""
    order = np.argsort(ends.ravel(), kind="stable")
    bounds = np.searchsorted(ends.ravel()[order], np.arange(n + 1))
    parts = bounds[:-1], bounds[1:], ends[:, ::-1].ravel()[order], order // 2
    return Links(*(part.astype(np.uint32) for part in parts))


@kernel
def search(graph: Links, source: int, hops: np.ndarray, paths: np.ndarray, queue: np.ndarray) -> int:
    """Fill in the `hops` and the number of shortest `paths` from `source` to each node.

    Returns how many nodes it reaches; `queue` then starts with them, nearest first.
    """
    start, stop, neighbour, _ = graph
    for node in range(len(hops)):
        hops[node], paths[node] = FAR, 0.0
    hops[source], paths[source], queue[0] = 0, 1.0, source
    head, reached = 0, 1
    while head < reached:
        here = queue[head]
        head += 1
        further, through = hops[here] + 1, paths[here]
        for position in range(start[here], stop[here]):
            other = neighbour[position]
            if hops[other] == FAR:
                hops[other], queue[reached] = further, other
                reached += 1
            paths[other] += through * ONE_IF[np.uint8(hops[other] == further)]
    return reached


@kernel
def spread(
    graph: Links,
    hops: np.ndarray,
    paths: np.ndarray,
    targets: np.ndarray,
    scale: float,
    whole: bool,
    flow: np.ndarray,
    owed: np.ndarray,
    queue: np.ndarray,
) -> None:
    """Add to each edge's `flow` its share of the shortest paths from one source to `targets`.

    The targets come nearest first. Each sends `scale` back to the source, shared among its shortest paths
    or, if `whole`, along every one of them. `owed` is scratch space that starts and ends as zeros.
    """
    start, stop, neighbour, edge = graph
    waiting, head, tail = len(targets) - 1, 0, 0
    level = hops[targets[waiting]] if len(targets) else 0
    while level > 0:
        while waiting >= 0 and hops[targets[waiting]] == level:
            target = targets[waiting]
            if owed[target] == 0:
                queue[tail] = target
                tail += 1
            owed[target] += 1.0 if whole else 1.0 / paths[target]
            waiting -= 1
        level -= 1
        level_end = tail
        while head < level_end:
            here = queue[head]
            head += 1
            share, owed[here] = owed[here], 0.0
            for position in range(start[here], stop[here]):
                parent = neighbour[position]
                if hops[parent] == level:
                    flow[edge[position]] += scale * share * paths[parent]
                    if level > 0:
                        if owed[parent] == 0:
                            queue[tail] = parent
                            tail += 1
                        owed[parent] += share


def edge_betweenness(graph: Links, sources: Iterable[int], whole: bool = False) -> np.ndarray:
    """Each edge's betweenness, given every node as a source. A sample of sources gives its share of it."""
    n = len(graph.start)
    hops, paths, owed = np.empty(n, np.int32), np.empty(n), np.zeros(n)
    reached, queue = np.empty(n, np.uint32), np.empty(n, np.uint32)
    flow = np.zeros(len(graph.edge) // 2)
    for source in sources:
        count = search(graph, int(source), hops, paths, reached)
        # A pair is met from both its ends, hence the half.
        spread(graph, hops, paths, reached[:count], 0.5, whole, flow, owed, queue)
    return flow
