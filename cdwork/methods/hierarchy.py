"""Nested partitions, and cutting them at a level."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork.graph.quality import modularity_of, tally
from cdwork.messages import InputError, Text
from cdwork.methods.registry import Graph
from cdwork.model import Result


@dataclass(frozen=True, eq=False, repr=False)
class Hierarchy(Result):
    """Levels of communities, from the finest up to the network's components.

    Attributes
    ----------
    words, weights
        The sorted words and their symmetric weights.
    leaves
        Each word's community at the finest level, numbered from 0.
    merges
        A row for each two communities that join. As in SciPy, each union takes the next free number.
    divisive
        Whether the method split its way down, so that the order of the splits is its result.
    """

    words: pd.Index
    weights: sparse.csr_array
    leaves: np.ndarray
    merges: np.ndarray
    divisive: bool = False

    @property
    def finest(self) -> int:
        return int(self.leaves.max()) + 1

    def labels(self, k: int) -> np.ndarray:
        """Each word's community at the level that has k of them."""
        check_k(k, self.finest - len(self.merges), len(self.words))
        if k > self.finest:
            raise InputError(
                f"This hierarchy stops at k={self.finest}. Detect without k for all its levels.",
                f"这个层次结构只到 k={self.finest} 为止。如需全部层级，请不指定 k 重新运行 detect。",
            )
        steps = self.finest - k
        top = np.arange(self.finest + steps)
        top[self.merges[:steps]] = self.finest + np.arange(steps)[:, None]
        while (top[top] != top).any():
            top = top[top]
        return top[self.leaves]

    @cached_property
    def modularity(self) -> pd.Series:
        """The modularity of each level, by its number of communities."""
        inside, volume = tally(self.weights, self.leaves)
        total = volume.sum() or 1.0
        starts, columns, values = self.weights.indptr, self.weights.indices, self.weights.data
        holder = self.leaves.copy()
        members: list[list[int]] = [[] for _ in range(self.finest)]
        for word, leaf in enumerate(self.leaves):
            members[leaf].append(word)
        volumes, gains = list(volume), [modularity_of(inside, volume)]
        for pair in self.merges:
            # Walking only the smaller side keeps the whole pass near linear.
            small, large = sorted((members[side] for side in pair), key=len)
            other, between = holder[large[0]], 0.0
            for word in small:
                row = slice(starts[word], starts[word + 1])
                between += values[row] @ (holder[columns[row]] == other)
            holder[small] = other
            large += small
            members.append(large)
            volumes.append(volumes[pair[0]] + volumes[pair[1]])
            gains.append(2 * between / total - 2 * (volumes[pair[0]] / total) * (volumes[pair[1]] / total))
        counts = pd.Index(self.finest - np.arange(len(gains)), name="communities")
        return pd.Series(np.cumsum(gains), index=counts, name="modularity").sort_index()

    @property
    def best(self) -> int:
        """The number of communities at the highest modularity; the fewest, if levels tie."""
        return int((self.modularity >= self.modularity.max() - 1e-12).idxmax())

    def _summary(self) -> list[str]:
        fewest, most = f"{self.finest - len(self.merges):,}", f"{self.finest:,}"
        return [Text(f"Hierarchy: {fewest} to {most} communities", f"层次结构：{fewest} 到 {most} 个社区")]


def from_removals(graph: Graph, removed: np.ndarray) -> Hierarchy:
    """The levels that appear as these edges are removed in turn, found by putting them back."""
    ends = graph.edges[0]
    root = list(range(graph.n))

    def find(node: int) -> int:
        while root[node] != node:
            root[node] = root[root[node]]
            node = root[node]
        return node

    for first, second in np.delete(ends, removed, axis=0).tolist():
        root[find(first)] = find(second)
    leaves = np.unique([find(node) for node in range(graph.n)], return_inverse=True)[1]
    number, merges, finest = leaves.tolist(), [], leaves.max() + 1
    for first, second in ends[removed[::-1]].tolist():
        first, second = find(first), find(second)
        if first != second:
            merges.append((number[first], number[second]))
            root[first], number[second] = second, finest + len(merges) - 1
    return Hierarchy(graph.words, graph.adjacency, leaves, np.array(merges, dtype=int).reshape(-1, 2), True)


def check_k(k: int, fewest: int, most: int) -> None:
    if not fewest <= k <= most:
        raise InputError(
            f"k={k} is out of reach: the network has {most:,} words in {fewest:,} connected "
            f"{'part' if fewest == 1 else 'parts'}, so k can run from {fewest} to {most}.",
            f"无法得到 k={k} 个社区：网络有 {most:,} 个词、{fewest:,} 个连通分量，因此 k 只能取 {fewest} 到 {most}。",
        )
