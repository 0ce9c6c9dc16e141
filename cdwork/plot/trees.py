"""Dendrograms."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection

from cdwork.analysis.matrices import matrix
from cdwork.messages import InputError, Lang, Text
from cdwork.model import Partition
from cdwork.options import Count
from cdwork.plot.canvas import (
    GREY,
    PAGE,
    Figure,
    axes_within,
    em_width,
    figure,
    label,
    styled,
    themes_of,
    write,
)
from cdwork.plot.curves import COMMUNITIES, count_axis
from cdwork.plot.keys import draw_marks, marks
from cdwork.plot.layout import importance

ROW, FONT, MIXED = 9.4, 7.5, "#6e6e6e"


@styled
def dendrogram(
    part: Partition,
    *,
    top: Count = 50,
    ochiai: bool = False,
    like: Partition | None = None,
    greyscale: bool = False,
    lang: Lang | None = None,
) -> Figure:
    """Draw the commonest words as a tree, coloured by theme.

    It shows the result's own hierarchy if it has one. Otherwise it shows average-linkage clustering on 1 − Ochiai.

    Parameters
    ----------
    part : Partition
        The result of `cdwork.detect`.
    top : int, default 50
        How many of the commonest words to draw.
    ochiai : bool, default False
        Show the clustering on 1 − Ochiai even if the result has a hierarchy.
    like : Partition, optional
        Another partition, whose colours the matching communities keep.
    greyscale : bool, default False
        Tell the themes apart by shape, without colour.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` has a row for each join. `first` and `second` are a word from each branch, and `size` counts the
        words of both. The join's height is `distance`, or `communities` in the result's own hierarchy.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> keywords = ["tea; cup", "tea; cup; pot", "tea; rice", "rice; bowl", "rice; bowl"]
    >>> part = cd.detect(cd.read(pd.DataFrame({"keywords": keywords})), "leiden")
    >>> cd.plot.dendrogram(part, top=3).table.round(2).to_dict("records")[0]
    {'first': 'rice', 'second': 'bowl', 'distance': 0.18, 'size': 2}
    """
    lang = lang or part.network.lang
    own = "hierarchy" in part.details and not ochiai
    words, merges, heights, base = (_own_tree if own else _ochiai_tree)(part, top)
    looks = marks(part, like, greyscale)
    dots = [looks[theme] for theme in themes_of(part, words)]
    fill = [MIXED if greyscale else dot.fill for dot in dots]

    branches: dict[int, list[int]] = {i: [i] for i in range(len(words))}
    joins = []
    for new, (first, second, height) in enumerate(zip(*merges.T.tolist(), heights, strict=True), len(words)):
        left, right = branches.pop(first), branches.pop(second)
        branches[new] = left + right
        joins.append((left[0], right[0], height, len(branches[new])))
    leaves = [leaf for branch in branches.values() for leaf in branch]
    tips = {leaf: (base, float(row), fill[leaf]) for row, leaf in enumerate(leaves)}
    strokes, inks = [], []
    for first, second, height, _ in joins:
        (x1, y1, ink1), (x2, y2, ink2) = tips[first], tips.pop(second)
        middle = (y1 + y2) / 2
        strokes += [[(x1, y1), (height, y1), (height, middle)], [(x2, y2), (height, y2), (height, middle)]]
        inks += [ink1, ink2]
        tips[first] = height, middle, ink1 if ink1 == ink2 else MIXED

    rows = [(words[first], words[second], height, size) for first, second, height, size in joins]
    table = pd.DataFrame(rows, columns=["first", "second", "communities" if own else "distance", "size"])
    names = [label(words[leaf], 30) for leaf in leaves]
    made = figure(PAGE, (ROW * len(leaves) + 44) / 72, table)
    axes = axes_within(made, FONT * max(map(em_width, names)) + 14, 34, top=10)
    axes.add_collection(LineCollection(strokes, colors=inks, linewidths=1), autolim=False)
    tips_xy = np.c_[np.full(len(leaves), base), np.arange(len(leaves))]
    draw_marks(axes, tips_xy, np.full(len(leaves), 2.4), [dots[leaf] for leaf in leaves])
    if own:
        count_axis(axes, np.array([base]))
        axes.axvline(len(part.sizes) + 0.5, color=GREY, lw=0.8, ls="--")
    distance = Text("1 − Ochiai (average linkage)", "1 − Ochiai（组间平均连接）")
    axes.set(xlim=(base, 1 if own else 1.01), ylim=(len(leaves) - 0.3, -0.7), yticks=[])
    axes.set_xlabel((COMMUNITIES if own else distance).to(lang))
    axes.spines["left"].set_visible(False)
    for row, name in enumerate(names):
        write(axes, -0.016, row, name, size=FONT, ha="right", transform=axes.get_yaxis_transform())
    return made


def _ochiai_tree(part: Partition, top: int) -> tuple[pd.Index, np.ndarray, Any, float]:
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    table = matrix(part, kind="dissimilarity", top=top)
    if len(table) < 2:
        raise InputError("A dendrogram needs two words or more.", "绘制树状图至少需要两个词。")
    steps = linkage(squareform(table.to_numpy(), checks=False), "average")
    return table.index, steps[:, :2].astype(int), steps[:, 2], 0


def _own_tree(part: Partition, top: int) -> tuple[pd.Index, np.ndarray, Any, float]:
    """The hierarchy over the shown words. A merge's height is the number of communities that it parts into."""
    hierarchy, order = part.hierarchy, part.network.order
    shown = np.argsort(-importance(part)[order], kind="stable")[:top]
    base, merges = hierarchy.finest + 1, []
    stands_for: dict[int, int] = {}
    for word, leaf in enumerate(hierarchy.leaves[shown].tolist()):
        if leaf in stands_for:  # a hierarchy that stopped at k has several words in a leaf
            merges.append((stands_for[leaf], word, base))
            word = len(shown) + len(merges) - 1
        stands_for[leaf] = word
    for step, pair in enumerate(hierarchy.merges.tolist()):
        sides = [stands_for[side] for side in pair if side in stands_for]
        if len(sides) == 2:
            merges.append((sides[0], sides[1], hierarchy.finest - step))
        if sides:
            stands_for[hierarchy.finest + step] = len(shown) + len(merges) - 1 if len(sides) == 2 else sides[0]
    steps = np.array(merges, dtype=int).reshape(-1, 3)
    return part.network.index[order[shown]], steps[:, :2], steps[:, 2], base
