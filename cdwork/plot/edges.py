"""Which edges a network figure draws, and how. All those of a word network would only be a grey wash."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path
from scipy import sparse

from cdwork.graph.pruning import neighbours
from cdwork.model import Network, with_values
from cdwork.plot.canvas import GREY

ALL_DRAWN, EACH_KEEPS = 500, 5  # past so many edges, each word keeps this many
MOST_EDGES, MOST_IN_PANEL, MOST_ARROWS = 15_000, 1000, 150
BETWEEN = "#a6a6a6"  # an edge between communities


def backbone(weights: sparse.csr_array) -> sparse.csr_array:
    if weights.nnz <= 2 * ALL_DRAWN:
        return weights
    return with_values(weights, weights.data * neighbours(weights, False, EACH_KEEPS))


def thinning(networks: Iterable[Network]) -> int:
    """Panels are compared for their density, so all draw the same share of their edges: one in this many."""
    return max(1, -(-max(net.undirected.nnz // 2 for net in networks) // MOST_IN_PANEL))


def draw_edges(
    axes: Any, weights: sparse.csr_array, xy: np.ndarray, fill: np.ndarray, zoom: float, step: int = 1
) -> None:
    """Every `step`th edge by weight, from the strongest. One within a community takes its words' `fill`."""
    edges = sparse.triu(weights, format="coo")
    drawn = np.argsort(-edges.data, kind="stable")[::step][:MOST_EDGES]
    if not len(drawn):
        return
    first, second, weight = edges.row[drawn], edges.col[drawn], edges.data[drawn]
    grade = np.rint(4 * np.sqrt(np.minimum(weight / np.quantile(weight, 0.99), 1)))
    ink = np.where((fill[first] == fill[second]) & (fill[first] != GREY), fill[first], BETWEEN)
    fade = min(1.6, (700 / len(drawn)) ** 0.35)
    # One path for all the edges of a colour and width draws and saves far faster than one each.
    looks = pd.DataFrame({"grade": grade, "ink": ink}).groupby(["grade", "ink"]).indices
    paths = [
        Path(xy[np.c_[first[at], second[at]].ravel()], np.tile([Path.MOVETO, Path.LINETO], len(at)))
        for at in looks.values()
    ]
    grades = np.array([grade for grade, _ in looks])
    lines = PathCollection(
        paths,
        facecolors="none",
        edgecolors=to_rgba_array([ink for _, ink in looks], fade * (0.25 + 0.09 * grades)),
        linewidths=(0.3 * max(fade, 1) + 0.08 * grades**2) * zoom**0.5,
        zorder=1,
    )
    axes.add_collection(lines, autolim=False)


def draw_arrows(axes: Any, weights: sparse.csr_array, xy: np.ndarray, radius: np.ndarray) -> None:
    for start, end in zip(*weights.nonzero(), strict=True) if weights.nnz <= MOST_ARROWS else ():
        gaps = {"shrinkA": radius[start], "shrinkB": radius[end]}
        ends = tuple(xy[start]), tuple(xy[end])
        axes.add_artist(FancyArrowPatch(*ends, arrowstyle="-|>", mutation_scale=9, color="0.4", lw=0, zorder=2, **gaps))
