"""Scatter plots with labels that do not overlap."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection

from cdwork.messages import Lang, Text
from cdwork.model import Partition
from cdwork.options import Count
from cdwork.plot.canvas import (
    GREY,
    PAGE,
    Figure,
    axes_within,
    colours,
    detail,
    em_width,
    figure,
    label,
    styled,
    themes_of,
    write,
)
from cdwork.plot.layout import LINE, importance, untangle
from cdwork.plot.networks import MOST_IN_LEGEND, theme_key
from cdwork.tables import matrices, themes

FONT = 7.5


def _scatter(axes: Any, xy: np.ndarray, radius: np.ndarray, fill: Any, texts: Sequence[str], equal: bool) -> None:
    """Draw points, and label the first of them. A label that had to move away gets a line to its point."""
    size = axes.get_position().size * axes.figure.get_size_inches() * 72
    low, high = xy.min(axis=0), xy.max(axis=0)
    per_point = np.where(high - low > 1e-9 * abs(high), high - low, np.maximum(abs(high), 1)) / (
        size - 2 * radius.max() - 56
    )
    per_point = np.full(2, per_point.max()) if equal else per_point
    origin = (low + high - per_point * size) / 2
    axes.set_xlim(origin[0], origin[0] + per_point[0] * size[0])
    axes.set_ylim(origin[1], origin[1] + per_point[1] * size[1])
    axes.scatter(*xy.T, s=(2 * radius) ** 2, c=fill, alpha=0.8, linewidths=0, zorder=2)

    count = len(texts)
    avoided = max(count, min(len(xy), 300))  # labels keep clear of this many points
    points, marks = ((xy - origin) / per_point)[:avoided], np.c_[radius, radius][:avoided]
    half = np.array([(em_width(text) * FONT / 2 + 0.5, LINE * FONT / 2) for text in texts])
    wanted = points[:count] + np.c_[np.zeros(count), radius[:count] + half[:, 1] + 0.1]
    placed = untangle(np.r_[points, wanted], np.r_[marks, half], avoided, np.array([(0, 0), size]))[avoided:]
    points = points[:count]
    nearest = np.clip(points, placed - half, placed + half)
    far = np.hypot(*(nearest - points).T) > radius[:count] + 3
    leaders = np.stack([points[far], nearest[far]], axis=1) * per_point + origin
    axes.add_collection(LineCollection(list(leaders), colors=GREY, linewidths=0.5, zorder=1), autolim=False)
    for (x, y), text in zip(placed * per_point + origin, texts, strict=True):
        write(axes, x, y, text, size=FONT)


def _word_map(
    part: Partition, table: pd.DataFrame, weight: np.ndarray, labelled: int, like: Partition | None, lang: str
) -> Figure:
    """Words at the table's x and y, coloured by theme. Its first rows are labelled."""
    palette = colours(part, like)
    key, key_width, key_height = theme_key(part, palette, lang, PAGE * 72)
    made = figure(max(PAGE, key_width / 72), 4.9 + key_height / 72, table)
    axes = axes_within(made, 42, 30 + key_height, top=22)
    radius = (1.5 + 4 * np.sqrt(weight / (weight.max() or 1))) * min(1, (150 / len(table)) ** 0.25)
    texts = [label(word, 30) for word in table.index[:labelled]]
    _scatter(axes, table[["x", "y"]].to_numpy(), radius, np.array(palette)[themes_of(part, table.index)], texts, True)
    axes.set_xlabel(Text("Dimension 1", "维度 1").to(lang))
    axes.set_ylabel(Text("Dimension 2", "维度 2").to(lang))
    made.legend(**key)
    return made


@styled
def mds(part: Partition, *, top: Count = 50, lang: Lang | None = None) -> Figure:
    """The MDS map of the `top` commonest words, coloured by theme, with its stress."""
    table = matrices.mds(part, top=top)
    made = _word_map(
        part, table, np.asarray(matrices.corpus_of(part, top).frequency), 150, None, lang or part.network.lang
    )
    made.axes[0].set_title(f"Stress-1 = {table.attrs['stress']:.3f}")
    made.table = table.assign(stress=table.attrs["stress"])
    return made


@styled
def embedding(part: Partition, *, like: Partition | None = None, lang: Lang | None = None) -> Figure:
    """A learned embedding on its first two principal axes. Each theme's most central words are labelled."""
    vectors = detail(part, "embedding", Text("DSNE gives one.", "DSNE 才会产生。")).iloc[part.ranking]
    centred = vectors.to_numpy(float) - vectors.to_numpy(float).mean(axis=0)
    xy = centred @ np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]
    table = pd.DataFrame(xy * np.where(xy[0] < 0, -1, 1), index=vectors.index, columns=["x", "y"])
    place = pd.Series(part.membership[part.ranking]).groupby(part.membership[part.ranking]).cumcount()
    table = table.iloc[np.argsort(place.to_numpy(), kind="stable")]
    weight = importance(part)[part.network.index.get_indexer(table.index)]
    return _word_map(part, table, weight, min(4 * len(part.sizes), 32), like, lang or part.network.lang)


@styled
def strategic(part: Partition, *, lang: Lang | None = None) -> Figure:
    """The strategic diagram: each theme's Callon centrality against its density, split at the means."""
    lang, whole = lang or part.network.lang, themes.strategic(part)
    table = whole.iloc[: int(np.clip(part.theme_count, 1, MOST_IN_LEGEND))]
    made = figure(PAGE, 4.2, whole)
    axes = axes_within(made, 52, 50, top=20)
    comma, groups = "、" if lang == "zh" else ", ", part.communities
    texts = [f"{label(name)} {comma.join(label(word, 20) for word in groups[name][:2])}" for name in table.index]
    xy, radius = (
        table[["centrality", "density"]].to_numpy(),
        4 + 10 * np.sqrt(table["size"] / table["size"].max()),
    )
    _scatter(axes, xy, radius.to_numpy(), colours(part)[1 : len(table) + 1], texts, False)
    axes.axvline(xy[:, 0].mean(), color=GREY, lw=0.8, ls="--", zorder=0)
    axes.axhline(xy[:, 1].mean(), color=GREY, lw=0.8, ls="--", zorder=0)
    link = whole.attrs["link"]
    across = Text(f"Centrality = 10 × Σ outside links\nlink: {link}", f"向心度 = 10 × Σ 外部连接\n连接：{link.zh}")
    axes.set_xlabel(across.to(lang))
    axes.set_ylabel(Text("Density = 100 × Σ inside links / words", "密度 = 100 × Σ 内部连接 / 词数").to(lang))
    for side, quadrants in (
        ("left", Text("↑ niche    ↓ emerging or declining", "↑ 专门主题    ↓ 新兴或衰退主题")),
        ("right", Text("↑ motor    ↓ basic", "↑ 核心主题    ↓ 基础主题")),
    ):
        axes.set_title(quadrants.to(lang), loc=side, size=8, color="0.4")
    return made
