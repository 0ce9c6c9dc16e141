"""Network figures: one partition with its labels and legend, or several states side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.collections import EllipseCollection, PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path
from scipy import sparse

from cdwork.evidence.stability import Confidence, Stability, confidence_of
from cdwork.graph.build import as_network, unpruned
from cdwork.messages import InputError, Lang, Text
from cdwork.methods.detection import detect
from cdwork.model import Network, Partition
from cdwork.options import Count
from cdwork.plot.canvas import (
    GREY,
    INK,
    PAGE,
    Figure,
    colours,
    detail,
    em_width,
    figure,
    label,
    on_points,
    shade,
    styled,
    theme_labels,
    write,
)
from cdwork.plot.layout import Layout, layout

MOST_EDGES = 15_000  # the strongest are drawn; more would only be a grey wash
MOST_ARROWS, MOST_IN_LEGEND = 150, 24
LEGEND_FONT = 8
BETWEEN, FAINT = "#a6a6a6", "#dedede"  # edges between communities; words not yet in play


@styled
def network(
    part: Any,
    *,
    confidence: Confidence = None,
    like: Partition | None = None,
    legend: bool = True,
    lang: Lang | None = None,
) -> Figure:
    """The communities of a partition, each in its own place and colour. Node area shows frequency.

    Parameters
    ----------
    part
        A partition. Given a network, the default method finds one.
    confidence
        As in `cdwork.themes`. It fades the unsure words, and stars the tentative themes.
    like
        Another partition of the same words, whose colours the matching communities keep.
    """
    part = part if isinstance(part, Partition) else detect(part)
    net, places, palette = part.network, layout(part), colours(part, like)
    stable = confidence_of(part, confidence)
    sure = 1.0 if stable is None else stable.confidence.to_numpy()
    width = max((places.xy + places.half)[:, 0].max() - (places.xy - places.half)[:, 0].min() + 16, 300)
    key, key_width, key_height = theme_key(part, palette, lang or net.lang, width, stable)
    table = pd.DataFrame({"community": part.labels, "x": places.xy[:, 0], "y": places.xy[:, 1]})
    made, axes = framed(places, max(width, key_width * legend), key_height * legend, table)
    draw_network(axes, net, places, np.array(palette)[part.membership], 1, sure)
    if legend:
        made.legend(**key)
    return made


def framed(places: Layout, least_width: float, below: float, table: pd.DataFrame) -> tuple[Figure, Any]:
    """A figure that just holds a layout, with this many points of room below it."""
    low, high = (places.xy - places.half).min(axis=0) - 8, (places.xy + places.half).max(axis=0) + 8
    width, height, middle = max(high[0] - low[0], least_width), high[1] - low[1] + below, (low[0] + high[0]) / 2
    made = figure(width / 72, height / 72, table)
    axes = on_points(made)
    axes.set(xlim=(middle - width / 2, middle + width / 2), ylim=(high[1] - height, high[1]))
    return made, axes


def theme_key(
    part: Partition, palette: list[str], lang: str, width: float, stable: Stability | None = None
) -> tuple[dict, float, float]:
    """The arguments of a legend that names each theme by its top words, and its size in points."""
    weak = [] if stable is None else np.flatnonzero(~stable.stable[: part.theme_count]).tolist()
    entries = [(palette[n + 1], name + " *" * (n in weak)) for n, name in enumerate(theme_labels(part, lang))]
    if (hidden := len(entries) - MOST_IN_LEGEND) > 0:
        rest = Text(f"and {hidden:,} smaller themes", f"另有 {hidden:,} 个较小的主题")
        entries[MOST_IN_LEGEND:] = [("none", rest.to(lang))]
    if alone := int((~part.in_theme).sum()):
        entries.append((GREY, Text(f"in no theme ({alone:,})", f"未归入主题（{alone:,}）").to(lang)))
    if weak and weak[0] < MOST_IN_LEGEND:
        entries.append(("none", Text("* tentative theme", "* 不稳定的主题").to(lang)))
    column = LEGEND_FONT * (max(em_width(text) for _, text in entries) + 3.2)
    columns = int(np.clip((width - 10) // column, 1, min(len(entries), 4)))
    key = {
        "handles": [Line2D([], [], marker="o", ls="", ms=7, mew=0, color=colour) for colour, _ in entries],
        "labels": [text for _, text in entries],
        "loc": "lower center",
        "ncols": columns,
        "fontsize": LEGEND_FONT,
        "handlelength": 1,
        "handletextpad": 0.4,
        "columnspacing": 1.4,
        "labelspacing": 0.45,
    }
    return key, columns * column + 10, -(-len(entries) // columns) * LEGEND_FONT * 1.65 + 14


def draw_network(axes: Any, net: Network, places: Layout, fill: np.ndarray, zoom: float, sure: Any = 1.0) -> None:
    """Edges, nodes and labels, on axes whose unit is `zoom` points."""
    edges = sparse.triu(net.undirected, format="coo")
    drawn = np.argsort(edges.data, kind="stable")[-MOST_EDGES:]
    first, second = edges.row[drawn], edges.col[drawn]
    if len(drawn):
        grade = np.rint(4 * np.sqrt(np.minimum(edges.data[drawn] / np.quantile(edges.data[drawn], 0.99), 1)))
        ink = np.where((fill[first] == fill[second]) & (fill[first] != GREY), fill[first], BETWEEN)
        fade = min(1.6, (700 / len(drawn)) ** 0.35)
        # One path for all the edges of a colour and width draws and saves far faster than one each.
        looks = pd.DataFrame({"grade": grade, "ink": ink}).groupby(["grade", "ink"]).indices
        paths = [
            Path(places.xy[np.c_[first[at], second[at]].ravel()], np.tile([Path.MOVETO, Path.LINETO], len(at)))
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
    if net.directed and net.edge_count <= MOST_ARROWS:
        for start, end in zip(*net.weights.nonzero(), strict=True):
            gaps = {"shrinkA": zoom * places.radius[start], "shrinkB": zoom * places.radius[end]}
            ends = tuple(places.xy[start]), tuple(places.xy[end])
            axes.add_artist(FancyArrowPatch(*ends, arrowstyle="-|>", mutation_scale=9, color="0.4", lw=0, **gaps))
    # A tint in place of transparency keeps edges from showing through the labels.
    sure = np.broadcast_to(np.clip((sure - 0.3) / 0.6, 0, 1), len(fill))
    colour = to_rgba_array(fill)
    tint = np.where(places.font > 0, 0.55, 0.9)[:, None] * (0.15 + 0.85 * sure[:, None])
    order = net.order[np.argsort(places.font[net.order] > 0, kind="stable")]
    nodes = EllipseCollection(
        2 * zoom * places.radius[order],
        2 * zoom * places.radius[order],
        0,
        units="points",
        offsets=places.xy[order],
        offset_transform=axes.transData,
        facecolors=(1 - tint * (1 - colour))[order],
        edgecolors=(1 - (0.35 + 0.65 * sure[:, None]) * (1 - colour))[order],
        linewidths=0.5,
        zorder=2,
    )
    axes.add_collection(nodes, autolim=False)
    for node in order[places.font[order] > 0]:
        write(
            axes,
            places.xy[node, 0],
            places.xy[node, 1],
            label(net.words[node]),
            size=places.font[node] * zoom,
            color=INK if sure[node] == 1 else str(0.11 + 0.42 * (1 - sure[node])),
        )


class Panel(NamedTuple):
    title: str
    net: Network
    places: Layout
    fill: np.ndarray


def side_by_side(cells: Sequence[Panel], table: pd.DataFrame, columns: int = 2) -> Figure:
    columns = min(columns, len(cells))
    rows, wide = -(-len(cells) // columns), PAGE * 72 / max(columns, 2)
    corners = [((c.places.xy - c.places.half).min(axis=0), (c.places.xy + c.places.half).max(axis=0)) for c in cells]
    zooms = [min(1.3, (wide - 10) / max(high - low)) for low, high in corners]
    tall = max((high - low)[1] * zoom for (low, high), zoom in zip(corners, zooms, strict=True)) + 12
    made = figure(columns * wide / 72, rows * (tall + 18) / 72, table)
    for i, (cell, (low, high), zoom) in enumerate(zip(cells, corners, zooms, strict=True)):
        box = i % columns / columns, 1 - (i // columns + 1) / rows, 1 / columns, tall / (tall + 18) / rows
        axes = made.add_axes(box, frameon=False, xticks=[], yticks=[])
        reach = np.array([wide, tall]) / zoom
        (left, bottom), (right, top) = (low + high - reach) / 2, (low + high + reach) / 2
        axes.set(xlim=(left, right), ylim=(bottom, top))
        axes.set_title(cell.title, y=1, pad=2, size=min(9, (wide - 6) / em_width(cell.title)))
        legible = zoom * cell.places.font.max() >= 6.5
        draw_network(axes, cell.net, replace(cell.places, font=cell.places.font * legible), cell.fill, zoom)
    return made


@styled
def panels(parts: Mapping[Any, Any], *, like: Partition | None = None, columns: Count = 2) -> Figure:
    """Several partitions or networks side by side, each under its name.

    With `like`, all keep that partition's places and colours, which shows what differs between them.
    """
    if not parts:
        raise InputError("panels needs at least one partition or network.", "panels 至少需要一个划分结果或网络。")
    cells, rows = [], {}
    for name, shown in parts.items():
        net = as_network(shown)
        part = shown if isinstance(shown, Partition) else like or detect(net)
        if like is not None and net.words != like.network.words:
            raise InputError(
                f"{name} does not have the same words as the partition given as like.",
                f"{name} 与 like 所指定的划分结果包含的词不同。",
            )
        fill = np.array(colours(part, like))[part.membership]
        cells.append(Panel(label(name, 70), net, layout(like or part), fill))
        rows[name] = {"edges": net.edge_count, "communities": len(part.sizes)}
    return side_by_side(cells, pd.DataFrame.from_dict(rows, orient="index").rename_axis("panel"), columns)


@styled
def pruning(part: Partition, *, lang: Lang | None = None) -> Figure:
    """The network before and after weighting and pruning, with the words in the same places."""
    net, before, lang = part.network, unpruned(part.network), lang or part.network.lang
    titles = (
        Text(f"Before: {before.edge_count:,} edges", f"剪枝前：{before.edge_count:,} 条边").to(lang),
        Text(f"After: {net.edge_count:,} edges", f"剪枝后：{net.edge_count:,} 条边").to(lang),
    )
    return panels(dict(zip(titles, (before, net), strict=True)), like=part)


@styled
def trace(part: Partition, *, lang: Lang | None = None) -> Figure:
    """Label propagation sweep by sweep: a colour for each label. Long runs show the start and the end."""
    table = detail(
        part, "trace", Text("Detect with label propagation and trace=True.", "请使用标签传播算法，并设置 trace=True。")
    )
    last = table.shape[1] - 1
    # The labels that last keep the colours of their communities.
    palette = dict(zip(table[last], np.array(colours(part))[part.membership], strict=True))
    for word in part.network.index[part.network.order]:
        if palette.get(word, GREY) == GREY:
            palette[word] = shade(len(palette))
    cells = []
    for sweep in sorted({*range(min(last, 4)), max(last - 1, 0), last}):
        count = table[sweep].nunique()
        title = Text(f"Sweep {sweep}: {count} labels", f"第 {sweep} 轮：{count} 个标签")
        fill = np.array([palette[word] for word in table[sweep]])
        cells.append(Panel(title.to(lang or part.network.lang), part.network, layout(part), fill))
    return side_by_side(cells, table)


@styled
def stages(part: Partition, *, like: Partition | None = None, lang: Lang | None = None) -> Figure:
    """A seed-and-expand method step by step: influence, seeds, backbone and final communities."""
    scores, seeds, backbone = (
        detail(part, name, Text("TSCDA gives it.", "TSCDA 才会产生。")) for name in ("scores", "seeds", "backbone")
    )
    net, places, palette = part.network, layout(part), np.array(colours(part, like))
    held = backbone.to_numpy(dtype=bool)
    core = np.where(held.any(axis=1), held.argmax(axis=1) + 1, 0) if held.size else 0 * part.membership
    by_score = replace(places, radius=places.radius.max() * (0.15 + 0.85 * scores.rank(pct=True).to_numpy() ** 3))
    steps = (
        (Text("1. Influence (node size)", "1. 影响力（节点大小）"), by_score, np.full(len(core), GREY)),
        (Text("2. Seeds", "2. 种子"), places, np.where(seeds, "#555555", FAINT)),
        (Text("3. Backbone", "3. 骨干社区"), places, np.where(core > 0, palette[core], FAINT)),
        (Text("4. Expansion", "4. 扩张"), places, palette[part.membership]),
    )
    table = pd.DataFrame({"score": scores, "seed": seeds, "backbone": core, "community": part.labels})
    return side_by_side([Panel(title.to(lang or net.lang), net, *rest) for title, *rest in steps], table)
