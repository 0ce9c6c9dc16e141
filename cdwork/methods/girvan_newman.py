"""Girvan-Newman: remove the edge of highest betweenness, update, repeat.

Betweenness is never computed afresh. Removing an edge changes only the pairs of nodes that had a shortest
path through it, so their paths are taken out of the totals, found again and put back.
"""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from cdwork._util.jit import ONE_IF, kernel
from cdwork.messages import Text, progress
from cdwork.methods.hierarchy import check_k, from_removals
from cdwork.methods.paths import FAR, Links, edge_betweenness, links, search, spread
from cdwork.methods.registry import Found, Graph, TooLarge, method
from cdwork.methods.works import Work
from cdwork.options import Count

TIED = 1 - 1e-7  # scores this close to the highest are tied, and the first edge in sorted order goes
MOST_WORDS = 5_000
MOST_WORK = {"betweenness": 50_000_000, "length": 1_000_000}  # words x edges


@method(
    Text("Girvan-Newman", "Girvan-Newman 算法"),
    Text(
        "Removes the edges that most shortest paths cross, until the network falls into parts.",
        "不断删除被最多最短路径经过的边，使网络逐步分裂为若干部分。",
    ),
    Work(
        "Girvan, M.; Newman, M. E. J.",
        2002,
        "Community structure in social and biological networks",
        "Proceedings of the National Academy of Sciences",
        99,
        12,
        "7821-7826",
    ),
    cost=100,
)
def girvan_newman(
    graph: Graph,
    seed: int,
    *,
    k: Count | None = None,
    rule: Literal["betweenness", "lightest", "heaviest", "length"] = "betweenness",
) -> Found:
    """The level of best modularity, or the one with `k` communities.

    `rule` picks the next edge: hop betweenness over weight (Newman 2004), the lightest, the heaviest, or
    betweenness with weights read as lengths.
    """
    weights = graph.edges[1]
    if rule in MOST_WORK and (graph.n > MOST_WORDS or graph.n * len(weights) > MOST_WORK[rule]):
        raise TooLarge(
            f"Girvan-Newman takes at most {MOST_WORDS:,} words, and words × edges up to "
            f"{MOST_WORK[rule]:,}; this network has {graph.n:,} and {len(weights):,}. "
            "Prune harder, keep fewer words, or use leiden.",
            f"Girvan-Newman 算法最多处理 {MOST_WORDS:,} 个词，且词数 × 边数不超过 {MOST_WORK[rule]:,}；"
            f"本网络有 {graph.n:,} 个词、{len(weights):,} 条边。请加大剪枝力度、减少词数，或改用 leiden。",
        )
    parts = from_removals(graph, np.empty(0, dtype=int)).finest
    if k is not None:
        check_k(k, parts, graph.n)
    if rule in ("lightest", "heaviest"):
        removed = np.argsort(weights if rule == "lightest" else -weights, kind="stable")
    else:
        steps, order = (_by_betweenness if rule == "betweenness" else _by_length)(graph), []
        with progress(label="Girvan-Newman", total=len(weights)) as bar:
            while parts < (k or graph.n):
                edge, split = next(steps)
                order.append(edge)
                parts += split
                bar.update()
        removed = np.array(order, dtype=int)
    hierarchy = from_removals(graph, removed)
    return Found(hierarchy.labels(k or hierarchy.best), {"hierarchy": hierarchy})


def _by_betweenness(graph: Graph) -> Iterator[tuple[int, bool]]:
    """Each edge as it is removed, and whether that split a component."""
    (ends, weights), n = graph.edges, graph.n
    remaining = links(n, ends)
    hops, paths = np.empty((n, n), np.int32), np.empty((n, n))
    for source in range(n):
        search(remaining, source, hops[source], paths[source], np.empty(n, np.uint32))
    flow = edge_betweenness(remaining, range(n))
    lightness, lists, owed = weights.max() / weights, np.empty((4, n), np.uint32), np.zeros(n)
    while True:
        score = flow * lightness
        edge = int((score >= TIED * score[score.argmax()]).argmax())
        u, v = ends[edge].tolist()
        # Every pair that used the edge has one node nearer to u and the other nearer to v.
        lead = hops[v] - hops[u]
        sources, far_side = (lead > 0).nonzero()[0], (lead < 0).nonzero()[0]
        if len(sources) > len(far_side):
            u, v, sources, far_side = v, u, far_side, sources
        far_side = far_side[hops[v][far_side].argsort(kind="stable")]
        _remove(remaining, edge, u, v, sources, far_side, hops, paths, flow, lists, owed)
        lightness[edge] = 0
        yield edge, bool(hops[u, v] == FAR)


@kernel
def _remove(
    graph: Links,
    edge: int,
    u: int,
    v: int,
    sources: np.ndarray,
    far_side: np.ndarray,
    hops: np.ndarray,
    paths: np.ndarray,
    flow: np.ndarray,
    lists: np.ndarray,
    owed: np.ndarray,
) -> None:
    """Remove the edge u-v, and bring `hops`, `paths` and `flow` up to date."""
    targets, found, waiting, queue = lists[0], lists[1], lists[2], lists[3]
    for end in (u, v):  # put the edge last in both rows, where lowering `stop` hides it
        last = graph.stop[end] - 1
        for position in range(graph.start[end], graph.stop[end]):
            if graph.edge[position] == edge:
                graph.edge[position], graph.edge[last] = graph.edge[last], graph.edge[position]
                other = graph.neighbour[position]
                graph.neighbour[position], graph.neighbour[last] = graph.neighbour[last], other
    beyond, whole = hops[v], edge < 0  # a plain False would compile `spread` a second time
    for source in sources:
        own_hops, own_paths, count = hops[source], paths[source], 0
        to_v = own_hops[v]
        for target in far_side:
            targets[count] = target
            count += own_hops[target] == to_v + beyond[target]
        spread(graph, own_hops, own_paths, targets[:count], -1.0, whole, flow, owed, queue)
        graph.stop[u] -= 1
        graph.stop[v] -= 1
        reached = _reroute(graph, own_hops, own_paths, targets[:count], found, waiting)
        spread(graph, own_hops, own_paths, found[:reached], 1.0, whole, flow, owed, queue)
        graph.stop[u] += 1
        graph.stop[v] += 1
        for target in targets[:count]:
            hops[target, source], paths[target, source] = own_hops[target], own_paths[target]
    graph.stop[u] -= 1
    graph.stop[v] -= 1


@kernel
def _reroute(
    graph: Links,
    hops: np.ndarray,
    paths: np.ndarray,
    targets: np.ndarray,
    found: np.ndarray,
    waiting: np.ndarray,
) -> int:
    """Find the targets' hops and paths again, level by level; none can be nearer than it was.

    Returns how many can still be reached; `found` then starts with them, nearest first.
    """
    start, stop, neighbour, _ = graph
    started, pending, reached = 0, 0, 0
    level = hops[targets[0]]
    while level < FAR:
        while started < len(targets) and hops[targets[started]] == level:
            waiting[pending] = targets[started]
            hops[targets[started]] = FAR
            pending += 1
            started += 1
        still, next_level = 0, FAR
        for slot in range(pending):
            here, total, nearest = waiting[slot], 0.0, FAR
            for position in range(start[here], stop[here]):
                other = neighbour[position]
                total += paths[other] * ONE_IF[np.uint8(hops[other] == level - 1)]
                nearest = min(nearest, hops[other])
            paths[here] = total
            if total > 0:
                hops[here], found[reached] = level, here
                reached += 1
            else:
                waiting[still], next_level = here, min(next_level, nearest + 1)
                still += 1
        level = level + 1 if started < len(targets) or 0 < still < pending else next_level
        pending = still
    return reached


def _by_length(graph: Graph) -> Iterator[tuple[int, bool]]:
    remaining, numbers = graph.igraph.copy(), list(range(len(graph.edges[1])))
    while True:
        score = np.array(remaining.edge_betweenness(weights="weight"))
        position = int((score >= TIED * score.max()).argmax())
        u, v = remaining.es[position].tuple
        remaining.delete_edges(position)
        yield numbers.pop(position), v not in remaining.subcomponent(u)
