"""The first half of TSCDA's algorithm 2: k-medoids over the seeds."""

import numpy as np
from scipy import sparse

from cdwork.messages import Text, progress
from cdwork.methods.paths import FAR, Links, search

LABEL = Text("TSCDA medoids", "TSCDA 中心点")


class Distances:
    """hops / (1 + common neighbours), from one node at a time, so that no n x n table is held.

    With weights, a common neighbour counts as the product of its two edges, each relative to the usual
    weight at its end.
    """

    def __init__(self, graph: Links, weights: sparse.csr_array) -> None:
        n = weights.shape[0]
        self.graph, self.weights = graph, weights
        self.usual = np.sqrt((weights**2).sum(axis=1) / np.maximum(np.diff(weights.indptr), 1)) + 1e-100
        self.hops, self.paths, self.queue = np.empty(n, np.int32), np.empty(n), np.empty(n, np.uint32)

    def __call__(self, source: int) -> np.ndarray:
        search(self.graph, int(source), self.hops, self.paths, self.queue)
        own, row = np.zeros(len(self.hops)), slice(*self.weights.indptr[source : source + 2])
        own[self.weights.indices[row]] = self.weights.data[row] / self.usual[source]
        common = self.weights @ own / self.usual
        return np.where(self.hops == FAR, np.inf, self.hops / (1 + common))


def k_medoids(
    distances: Distances,
    seeds: np.ndarray,
    firsts: np.ndarray,
    k: int,
    candidates: int | None,
    rounds: int,
    random: np.random.Generator,
) -> np.ndarray:
    """The group of each of the `seeds`, which are node numbers, best first.

    The medoids start as `firsts` and seeds drawn far from them. In each round a medoid gives way to the
    one of its group's first `candidates` (None for all) with the least total distance to the group.
    """
    group, gap = np.zeros(len(seeds), dtype=np.intp), np.full(len(seeds), np.inf)
    medoids: list[int] = []

    def claim(number: int) -> None:
        distance = distances(medoids[number])[seeds]
        closer = distance < gap
        group[closer], gap[closer] = number, distance[closer]

    for number in progress(range(k), label=LABEL):
        medoids.append(firsts[number] if number < len(firsts) else random.choice(seeds, p=gap**2 / (gap**2).sum()))
        claim(number)

    changed = np.arange(k)
    for _ in range(rounds):
        before = medoids.copy()
        for number in progress(changed, label=LABEL):
            members, least = seeds[group == number], gap[group == number].sum()
            # In a group of two, either is as central as the other.
            for member in members[:candidates] if len(members) > 2 else ():
                if member != before[number] and (total := distances(member)[members].sum()) < least - 1e-9:
                    medoids[number], least = member, total
        if medoids == before:
            break
        previous, gap[:] = group.copy(), np.inf
        for number in range(k):
            claim(number)
        changed = np.union1d(previous[previous != group], group[previous != group])
    return group
