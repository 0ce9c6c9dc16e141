"""Scatter plots with labels that do not overlap."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection

from cdwork.analysis import matrices, themes
from cdwork.analysis.themes import link_of
from cdwork.messages import Lang, Text
from cdwork.model import Partition
from cdwork.options import Count
from cdwork.plot.canvas import (
    GREY,
    PAGE,
    Figure,
    axes_within,
    detail,
    em_width,
    figure,
    label,
    styled,
    themes_of,
    write,
)
from cdwork.plot.keys import MOST_IN_LEGEND, Mark, draw_marks, marks, theme_key
from cdwork.plot.layout import LINE, importance, spiral

FONT = 7.5  # points
SPOTS = 250, 2500  # the places tried for a label, at first and at most
MOST_SPELT_OUT = 8  # more themes are numbered, with a legend
QUADRANTS = {
    (1, 1): Text("I motor", "I 核心主题"),
    (0, 1): Text("II niche", "II 专门主题"),
    (0, 0): Text("III emerging\nor declining", "III 新兴或\n衰退主题"),
    (1, 0): Text("IV basic", "IV 基础主题"),
}


def _scatter(
    axes: Any, xy: np.ndarray, radius: np.ndarray, each: list[Mark], texts: Sequence[str], equal: bool
) -> None:
    """Draw points, and label the first of them. A label that had to move away gets a line to its point."""
    size = axes.get_position().size * axes.figure.get_size_inches() * 72
    low, high = xy.min(axis=0), xy.max(axis=0)
    per_point = np.where(high - low > 1e-9 * abs(high), high - low, np.maximum(abs(high), 1)) / (
        size - 2 * radius.max() - np.array([90, 60])
    )
    per_point = np.full(2, per_point.max()) if equal else per_point
    origin = (low + high - per_point * size) / 2
    axes.set_xlim(origin[0], origin[0] + per_point[0] * size[0])
    axes.set_ylim(origin[1], origin[1] + per_point[1] * size[1])
    draw_marks(axes, xy, radius, each)

    avoided = max(len(texts), min(len(xy), 300))  # labels keep clear of this many points
    points = ((xy - origin) / per_point)[:avoided]
    boxes, leaders = np.c_[points, radius[:avoided], radius[:avoided]], np.empty((0, 2, 2))
    for point, reach, text in zip(points, radius, texts, strict=False):
        half = np.array([em_width(text) * FONT / 2 + 0.5, LINE * FONT / 2])
        tries = (_best_spot(point, half, size, boxes, avoided, leaders, count) for count in SPOTS)
        # No label is better than one that seems to name another point.
        if (spot := next((each for each in tries if each is not None), None)) is None:
            continue
        boxes, line = np.r_[boxes, [[*spot, *half]]], np.array([point, np.clip(point, spot - half, spot + half)])
        if np.hypot(*(line[1] - point)) > reach + 3:
            leaders = np.r_[leaders, [line]]
        x, y = spot * per_point + origin
        write(axes, x, y, text, size=FONT)
    strokes = LineCollection(list(leaders * per_point + origin), colors="0.5", linewidths=0.5, zorder=1)
    axes.add_collection(strokes, autolim=False)


def _best_spot(
    point: np.ndarray, half: np.ndarray, size: np.ndarray, boxes: np.ndarray, dots: int, leaders: np.ndarray, count: int
) -> np.ndarray | None:
    """The nearest place for a label that covers no box and crosses no line. The first `dots` boxes are points."""
    spots = point + (0, 1) + 1.3 * spiral(count)
    spots = spots[((spots - half > (0, 22)) & (spots + half < size - (0, 12))).all(axis=1)]  # corners hold names
    near = boxes[(np.abs(boxes[:, :2] - point) < boxes[:, 2:] + half + 2.1 * np.sqrt(count) + 1).all(axis=1)]
    spots = spots[~(np.abs(spots[:, None] - near[:, :2]) < near[:, 2:] + half).all(axis=2).any(axis=1)]
    lines = np.stack(np.broadcast_arrays(point, np.clip(point, spots - half, spots + half)), axis=1)
    clear = ~_crosses(lines, boxes[dots:]).any(axis=1)
    clear &= ~_crosses(leaders, np.c_[spots, np.tile(half, (len(spots), 1))]).any(axis=0)
    distance = np.hypot(*(lines[:, 1] - point).T) + 0.2 * np.hypot(*(spots - point).T)
    return spots[clear][distance[clear].argmin()] if clear.any() else None


def _crosses(lines: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """Whether each line, given by its ends, passes through each box, given by its centre and half its size."""
    start, step = lines[:, None, 0], (lines[:, 1] - lines[:, 0])[:, None] + 1e-9
    one, other = ((boxes[:, :2] + side * boxes[:, 2:] - start) / step for side in (-1, 1))
    enters, leaves = np.minimum(one, other).max(axis=2), np.maximum(one, other).min(axis=2)
    return (enters < leaves) & (enters < 1) & (leaves > 0)


def _word_map(
    part: Partition, table: pd.DataFrame, weight: np.ndarray, labelled: int, looks: list[Mark], lang: str
) -> Figure:
    """Words at the table's x and y, coloured by theme. Its first rows are labelled."""
    drawn = themes_of(part, table.index)
    key = theme_key(part, looks, drawn, lang, PAGE * 72)
    made = figure(PAGE, 5.6 + key.height / 72, table)
    axes = axes_within(made, 42, 30 + key.height, top=22)
    radius = (2 + 4 * np.sqrt(weight / (weight.max() or 1))) * min(1, (150 / len(table)) ** 0.25)
    texts = [label(word, 30) for word in table.index[:labelled]]
    _scatter(axes, table[["x", "y"]].to_numpy(), radius, [looks[theme] for theme in drawn], texts, True)
    axes.set_xlabel(Text("Dimension 1", "维度 1").to(lang))
    axes.set_ylabel(Text("Dimension 2", "维度 2").to(lang))
    key.draw(made)
    return made


@styled
def mds(part: Partition, *, top: Count = 50, greyscale: bool = False, lang: Lang | None = None) -> Figure:
    """Draw the MDS map of the commonest words, coloured by theme, with its stress.

    Parameters
    ----------
    part : Partition
        The result of `cdwork.detect`.
    top : int, default 50
        How many of the commonest words to place. At most 150 are labelled.
    greyscale : bool, default False
        Tell the themes apart by shape, without colour.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` has each word's `x` and `y`, as in `cdwork.mds`. Every row repeats the `stress`.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> keywords = ["tea; cup", "tea; cup; pot", "tea; rice", "rice; bowl", "rice; bowl"]
    >>> part = cd.detect(cd.read(pd.DataFrame({"keywords": keywords})), "leiden")
    >>> cd.plot.mds(part, top=3).axes[0].get_title()
    'Stress-1 = 0.000'
    """
    scaling = matrices.scale_words(part, top=top)
    made = _word_map(
        part,
        scaling.table,
        np.asarray(matrices.corpus_of(part, top).frequency),
        150,
        marks(part, None, greyscale),
        lang or part.network.lang,
    )
    made.axes[0].set_title(f"Stress-1 = {scaling.stress:.3f}")
    made.table = scaling.table.assign(stress=scaling.stress)
    return made


@styled
def embedding(part: Partition, *, like: Partition | None = None, lang: Lang | None = None) -> Figure:
    """Draw a learned embedding on its first two principal axes. Each theme's most central words are labelled.

    Parameters
    ----------
    part : Partition
        A result of "dsne".
    like : Partition, optional
        Another partition, whose colours the matching communities keep.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` has each word's `x` and `y`.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> part = cd.detect(nx.barbell_graph(3, 0), "dsne", k=2, pretrain_epochs=2, epochs=3)
    >>> cd.plot.embedding(part).table.shape
    (6, 2)
    """
    vectors = detail(part, "embedding", Text("DSNE gives one.", "DSNE 才会产生。")).iloc[part.ranking]
    centred = vectors.to_numpy(float) - vectors.to_numpy(float).mean(axis=0)
    xy = centred @ np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]
    table = pd.DataFrame(xy * np.where(xy[0] < 0, -1, 1), index=vectors.index, columns=["x", "y"])
    place = pd.Series(part.membership[part.ranking]).groupby(part.membership[part.ranking]).cumcount()
    table = table.iloc[np.argsort(place.to_numpy(), kind="stable")]
    weight = importance(part)[part.network.index.get_indexer(table.index)]
    return _word_map(part, table, weight, min(4 * len(part.sizes), 32), marks(part, like), lang or part.network.lang)


@styled
def strategic(part: Partition, *, greyscale: bool = False, lang: Lang | None = None) -> Figure:
    """Draw the strategic diagram: each theme's Callon centrality against its density, split at the means.

    Only the first 24 themes are drawn.

    Parameters
    ----------
    part : Partition
        The result of `cdwork.detect`.
    greyscale : bool, default False
        Tell the themes apart by shape, without colour.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` is that of `cdwork.strategic`.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> part = cd.detect(nx.barbell_graph(3, 0), "leiden")
    >>> cd.plot.strategic(part).table[["centrality", "density"]].to_numpy().tolist()
    [[10.0, 100.0], [10.0, 100.0]]
    """
    lang, whole = lang or part.network.lang, themes.strategic(part)
    table = whole.iloc[: int(np.clip(part.theme_count, 1, MOST_IN_LEGEND))]
    looks, crowded = marks(part, None, greyscale), len(table) > MOST_SPELT_OUT
    key = theme_key(part, looks, np.arange(1, len(table) + 1), lang, PAGE * 72)
    below = key.height if crowded else 0
    made = figure(PAGE, 4.2 + below / 72, whole)
    axes = axes_within(made, 52, 50 + below)
    comma, groups = "、" if lang == "zh" else ", ", part.communities
    texts = [f"{label(name)} {comma.join(label(word, 20) for word in groups[name][:2])}" for name in table.index]
    if crowded:
        texts = [label(name, 12) for name in table.index]
        key.draw(made)
    xy, radius = (
        table[["centrality", "density"]].to_numpy(),
        (4 if crowded else 8) * np.sqrt(table["size"] / table["size"].max()),
    )
    _scatter(axes, xy, radius.to_numpy(), looks[1 : len(table) + 1], texts, False)
    axes.axvline(xy[:, 0].mean(), color=GREY, lw=0.8, ls="--", zorder=0)
    axes.axhline(xy[:, 1].mean(), color=GREY, lw=0.8, ls="--", zorder=0)
    link = link_of(part)
    across = Text(f"Centrality = 10 × Σ outside links\nlink: {link}", f"向心度 = 10 × Σ 外部连接\n连接：{link.zh}")
    axes.set_xlabel(across.to(lang))
    axes.set_ylabel(Text("Density = 100 × Σ inside links / words", "密度 = 100 × Σ 内部连接 / 词数").to(lang))
    for (right, upper), name in QUADRANTS.items():
        sides = {"ha": "right" if right else "left", "va": "top" if upper else "bottom", "transform": axes.transAxes}
        write(axes, 0.01 + 0.98 * right, 0.005 + 0.99 * upper, name.to(lang), size=FONT, color="0.35", **sides)
    return made
