"""Pruning rules: each says which entries of a weight matrix stay. Edges tied at a cut-off all stay."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from cdwork._util.jit import csr_parts, kernel
from cdwork.messages import InputError, Text
from cdwork.model import entry_rows
from cdwork.options import Count, NonNegative, Share

ROUNDING = 1 - 1e-9  # weights that differ only by rounding are tied


@dataclass(frozen=True)
class Rule:
    keep: Callable[[sparse.csr_array, bool, Any], np.ndarray]
    kind: Any  # what its level must be
    default: float | None
    title: Text  # with {} for the level

    def kept(self, level: float | None) -> Text:
        """What the rule keeps at this level, in words."""
        shown = "" if level is None else f"{level:g}"
        return Text(self.title.format(shown), self.title.zh.format(shown))


def neighbours(weights: sparse.csr_array, directed: bool, k: int) -> np.ndarray:
    def cutoffs(matrix: sparse.csr_array) -> np.ndarray:
        starts, _, values = csr_parts(matrix)
        found = np.empty(matrix.shape[0])
        _kth_largest(starts, values, np.empty(min(k, matrix.shape[1] + 1)), found)
        return found

    outgoing = cutoffs(weights)
    incoming = cutoffs(weights.T.tocsr()) if directed else outgoing
    return weights.data >= ROUNDING * np.minimum(outgoing[entry_rows(weights)], incoming[weights.indices])


@kernel
def _kth_largest(starts: np.ndarray, values: np.ndarray, largest: np.ndarray, found: np.ndarray) -> None:
    """Each row's kth largest value, or 0 if it has fewer. `largest` is room for k, kept from the smallest up."""
    for row in range(len(found)):
        for place in range(len(largest)):
            largest[place] = 0
        for position in range(starts[row], starts[row + 1]):
            if values[position] > largest[0]:
                place = 1
                while place < len(largest) and largest[place] < values[position]:
                    largest[place - 1] = largest[place]
                    place += 1
                largest[place - 1] = values[position]
        found[row] = largest[0]


def threshold(weights: sparse.csr_array, directed: bool, least: float | None) -> np.ndarray:
    low, high = f"{weights.data.min():.6g}", f"{weights.data.max():.6g}"
    usable = Text(f"The weights run from {low} to {high}.", f"权重的范围是 {low} 到 {high}。")
    if least is None:
        raise InputError(
            f"prune='threshold' needs a level: the lowest weight to keep. {usable}",
            f"prune='threshold' 需要用 level 指定保留的最低权重。{usable.zh}",
        )
    kept = weights.data >= ROUNDING * least
    if not kept.any():
        raise InputError(
            f"The threshold level={least:g} would remove every edge. {usable}",
            f"阈值 level={least:g} 会删除全部的边。{usable.zh}",
        )
    return kept


def strongest(weights: sparse.csr_array, directed: bool, n: int) -> np.ndarray:
    entries = min(n if directed else 2 * n, weights.nnz)
    return weights.data >= ROUNDING * np.partition(weights.data, -entries)[-entries]


def tree(weights: sparse.csr_array, directed: bool, _: None) -> np.ndarray:
    from scipy.sparse.csgraph import minimum_spanning_tree

    ranks = sparse.triu(weights + weights.T, format="csr")
    # A tree cannot keep every tie. The words are sorted here, so ties go by spelling.
    ranks.data = 1.0 + np.argsort(np.argsort(-ranks.data, kind="stable"))
    spanning = sparse.csr_array(minimum_spanning_tree(ranks))
    return (spanning + spanning.T)[entry_rows(weights), weights.indices] > 0


def disparity(weights: sparse.csr_array, directed: bool, alpha: float) -> np.ndarray:
    """Serrano, Boguñá and Vespignani (2009): keep edges with an unlikely share of either end's weight."""

    def chance(ends: np.ndarray) -> np.ndarray:
        share = weights.data / np.bincount(ends, weights.data)[ends]
        return np.maximum(1 - share, 0) ** (np.bincount(ends)[ends] - 1)

    least = np.minimum(chance(entry_rows(weights)), chance(weights.indices))
    if least.min() >= alpha:
        remedy = Text(f"Use a level above {least.min():.3g}.", f"请把 level 设为大于 {least.min():.3g} 的值。")
        remedy = remedy if least.min() < 1 else Text("Use another pruning rule.", "请改用其他剪枝规则。")
        raise InputError(
            f"The disparity filter at level={alpha:g} would remove every edge. {remedy}",
            f"差异过滤在 level={alpha:g} 时会删除全部的边。{remedy.zh}",
        )
    return least < alpha


RULES = {
    "neighbours": Rule(neighbours, Count, 20, Text("each word's {} strongest edges", "每个词最强的 {} 条边")),
    "threshold": Rule(threshold, NonNegative, None, Text("the edges of weight {} or more", "权重不低于 {} 的边")),
    "strongest": Rule(strongest, Count, 200, Text("the {} strongest edges", "最强的 {} 条边")),
    "tree": Rule(tree, None, None, Text("the maximum spanning tree", "最大生成树")),
    "disparity": Rule(
        disparity,
        Share,
        0.05,
        Text("the edges that pass the disparity filter at α = {}", "通过差异过滤（α = {}）的边"),
    ),
}
