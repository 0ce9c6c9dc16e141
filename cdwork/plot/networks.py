"""Network figures: one partition with its labels and legend, or several states side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.collections import EllipseCollection
from matplotlib.colors import to_rgba_array
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from cdwork.evidence.stability import Confidence, confidence_of
from cdwork.graph.build import as_network, unpruned
from cdwork.messages import NOTHING, InputError, Lang, Text, joined
from cdwork.methods.detection import detect
from cdwork.model import Corpus, Network, Partition
from cdwork.options import Count
from cdwork.plot.canvas import (
    GREY,
    LEAST_FONT,
    PAGE,
    Figure,
    colours,
    detail,
    em_width,
    figure,
    fitted,
    label,
    on_points,
    shade,
    styled,
    write,
)
from cdwork.plot.edges import EACH_KEEPS, backbone, draw_arrows, draw_edges, thinning
from cdwork.plot.keys import Mark, draw_marks, marks, theme_key
from cdwork.plot.layout import Layout, layout
from cdwork.plot.page_layout import Printed, printed, unscaled

if TYPE_CHECKING:
    import networkx as nx

UNSURE = 0.5  # a word that stays with its theme less often
FAINT = "#dedede"  # words not yet in play


@styled
def network(
    part: "Partition | Network | Corpus | nx.Graph",
    *,
    confidence: Confidence = None,
    like: Partition | None = None,
    in_place: bool = False,
    legend: bool = True,
    greyscale: bool = False,
    whole: bool = False,
    lang: Lang | None = None,
) -> Figure:
    """Draw the communities of a partition, each in its own place and colour. Node area shows frequency.

    The figure is 15 cm wide, and draws as many words as stay legible.

    Parameters
    ----------
    part : Partition, Network, Corpus or networkx.Graph
        If it is not a partition, the default method finds one.
    confidence : Stability, bool, dict or Series, optional
        As in `cdwork.themes`. It stars the tentative themes and, in colour, leaves the unsure words' nodes hollow.
    like : Partition, optional
        Another partition of the same words, whose colours the matching communities keep.
    in_place : bool, default False
        Keep the words where `like` has them, so that only their colours differ.
    legend : bool, default True
        List the themes below the network.
    greyscale : bool, default False
        Tell the themes apart by shape, without colour.
    whole : bool, default False
        Draw every word, on a figure as large as that takes.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` has each word's `community`, its `x` and `y`, and whether it was `drawn`.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> part = cd.detect(nx.barbell_graph(3, 0), "leiden")
    >>> cd.plot.network(part).table["community"].tolist()
    [1, 1, 1, 2, 2, 2]
    """
    part = part if isinstance(part, Partition) else detect(part)
    net, stable, looks = part.network, confidence_of(part, confidence), marks(part, like, greyscale)
    arranged = _same_words(like, net, "part") if in_place and like else part
    places = unscaled(arranged) if whole else printed(arranged)
    themes = part.membership[places.words]
    key = theme_key(part, looks, themes, lang or net.lang, places.width + 8, stable)
    x, y = layout(arranged).xy.T
    drawn = np.isin(np.arange(len(x)), places.words)
    table = pd.DataFrame({"community": part.labels, "x": x, "y": y, "drawn": drawn})
    own = [looks[theme] for theme in themes]
    inks = np.array([GREY if greyscale else mark.fill for mark in own])
    if stable is not None and not greyscale:
        unsure = stable.confidence.to_numpy()[places.words] < UNSURE
        own = [mark._replace(fill="white") if hollow else mark for mark, hollow in zip(own, unsure, strict=True)]
    made = draw_printed(net, places, own, inks, key.height if legend else 0, table)
    if legend:
        key.draw(made)
    return made


def _same_words(like: Partition, net: Network, name: object) -> Partition:
    if net.words != like.network.words:
        raise InputError(
            f"{name} does not have the same words as the partition given as like.",
            f"{name} 与 like 所指定的划分结果包含的词不同。",
        )
    return like


def draw_printed(
    net: Network, places: Printed, each: list[Mark], inks: np.ndarray, below: float, table: pd.DataFrame
) -> Figure:
    """A figure of the placed words, with this many points of room below them."""
    made = figure((places.width + 8) / 72, (places.height + below + 8) / 72, table)
    axes, words = on_points(made), places.words
    axes.set(xlim=(-4, places.width + 4), ylim=(-4 - below, places.height + 4))
    weights = net.undirected[words][:, words]
    edges = backbone(weights)
    made.remark = _left_out(len(words), len(net.words), edges.nnz < weights.nnz)
    draw_edges(axes, edges, places.xy, inks, 0.7)
    if net.directed:
        draw_arrows(axes, net.weights[words][:, words], places.xy, places.radius)
    draw_marks(axes, places.xy, places.radius, each)
    named = np.flatnonzero(places.font)
    texts = [label(net.words[word]) for word in words[named]]
    # A pale card under each label keeps the edges from running through it.
    half = np.array([(em_width(text), 1.05) for text in texts]) * places.font[named, None] / 2
    cards = places.label_xy[named, None] + half[:, None] * np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)])
    axes.add_artist(PathPatch(Path.make_compound_path_from_polys(cards), fc="white", alpha=0.7, lw=0, zorder=1.5))
    for (x, y), text, size in zip(places.label_xy[named], texts, places.font[named], strict=True):
        write(axes, x, y, text, size=size)
    return made


def _left_out(some: int, every: int, thinned: bool) -> Text:
    words = Text(f"{some:,} of the {every:,} words", f" {every:,} 个词中的 {some:,} 个")
    edges = Text(f"each word's {EACH_KEEPS} strongest edges", f"每个词最强的 {EACH_KEEPS} 条边")
    drawn = joined([words if some < every else "", edges if thinned else ""], Text(" and ", "，以及"))
    return Text(f"For legibility, only {drawn} are drawn.", f"为保证清晰，图中只绘出{drawn.zh}。") if drawn else NOTHING


def _draw_panel(axes: Any, net: Network, places: Layout, fill: np.ndarray, zoom: float, step: int) -> None:
    """Every `step`th edge, the nodes and any labels on them, on axes whose unit is `zoom` points."""
    draw_edges(axes, net.undirected, places.xy, fill, zoom, step)
    if net.directed:
        draw_arrows(axes, net.weights, places.xy, zoom * places.radius)
    # A tint in place of transparency keeps edges from showing through the labels.
    colour, tint = to_rgba_array(fill), np.where(places.font > 0, 0.55, 0.9)[:, None]
    order = net.order[np.argsort(places.font[net.order] > 0, kind="stable")]
    nodes = EllipseCollection(
        2 * zoom * places.radius[order],
        2 * zoom * places.radius[order],
        0,
        units="points",
        offsets=places.xy[order],
        offset_transform=axes.transData,
        facecolors=(1 - tint * (1 - colour))[order],
        edgecolors=colour[order],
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
            size=max(places.font[node] * zoom, LEAST_FONT),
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
    step = thinning(cell.net for cell in cells)
    made = figure(columns * wide / 72, rows * (tall + 18) / 72, table)
    if step > 1:
        made.remark = Text(f"Each panel draws one edge in {step}.", f"各图均按每 {step} 条取 1 条的比例绘出连边。")
    for i, (cell, (low, high), zoom) in enumerate(zip(cells, corners, zooms, strict=True)):
        box = i % columns / columns, 1 - (i // columns + 1) / rows, 1 / columns, tall / (tall + 18) / rows
        axes = made.add_axes(box, frameon=False, xticks=[], yticks=[])
        reach = np.array([wide, tall]) / zoom
        (left, bottom), (right, top) = (low + high - reach) / 2, (low + high + reach) / 2
        axes.set(xlim=(left, right), ylim=(bottom, top))
        title = fitted(cell.title, (wide - 6) / LEAST_FONT)
        axes.set_title(title, y=1, pad=2, size=min(9, (wide - 6) / em_width(title)))
        legible = zoom * cell.places.font[cell.places.font > 0].min(initial=np.inf) >= 0.85 * LEAST_FONT
        _draw_panel(axes, cell.net, replace(cell.places, font=cell.places.font * legible), cell.fill, zoom, step)
    return made


@styled
def panels(
    parts: Mapping[Any, "Partition | Network | Corpus | nx.Graph"], *, like: Partition | None = None, columns: Count = 2
) -> Figure:
    """Draw several partitions or networks side by side, each under its name.

    Parameters
    ----------
    parts : dict
        Each name's partition, network, corpus or networkx graph. One that is not a partition takes its communities
        from `like`, or else from the default method.
    like : Partition, optional
        A partition of the same words. Every panel keeps its places and colours, which shows what differs.
    columns : int, default 2
        The most panels in a row.

    Returns
    -------
    Figure
        Its `table` counts each panel's `edges` and `communities`.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> parts = {f"k = {k}": cd.detect(nx.path_graph(6), "greedy", k=k) for k in (2, 3)}
    >>> cd.plot.panels(parts, like=parts["k = 2"]).table["communities"].to_dict()
    {'k = 2': 2, 'k = 3': 3}
    """
    if not parts:
        raise InputError("panels needs at least one partition or network.", "panels 至少需要一个划分结果或网络。")
    cells, rows = [], {}
    for name, shown in parts.items():
        net = as_network(shown)
        part = shown if isinstance(shown, Partition) else like or detect(net)
        fill = np.array(colours(part, like))[part.membership]
        cells.append(Panel(label(name, 70), net, layout(_same_words(like, net, name) if like else part), fill))
        rows[name] = {"edges": net.edge_count, "communities": len(part.sizes)}
    return side_by_side(cells, pd.DataFrame.from_dict(rows, orient="index").rename_axis("panel"), columns)


@styled
def pruning(part: Partition, *, lang: Lang | None = None) -> Figure:
    """Draw the network before and after weighting and pruning, with the words in the same places.

    Parameters
    ----------
    part : Partition
        The result of `cdwork.detect`.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` counts the `edges` and `communities` of the two panels.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> part = cd.detect(cd.network(nx.barbell_graph(3, 0), prune="tree"), "leiden")
    >>> cd.plot.pruning(part).table["edges"].tolist()
    [7, 5]
    """
    net, before, lang = part.network, unpruned(part.network), lang or part.network.lang
    titles = (
        Text(f"Before: {before.edge_count:,} edges", f"剪枝前：{before.edge_count:,} 条边").to(lang),
        Text(f"After: {net.edge_count:,} edges", f"剪枝后：{net.edge_count:,} 条边").to(lang),
    )
    return panels(dict(zip(titles, (before, net), strict=True)), like=part)


@styled
def trace(part: Partition, *, lang: Lang | None = None) -> Figure:
    """Draw label propagation sweep by sweep, with a colour for each label.

    A long run shows only its first four states and its last two.

    Parameters
    ----------
    part : Partition
        A result of label propagation with ``trace=True``.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` has each word's label, with a column for every sweep. Column 0 is the start.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> part = cd.detect(nx.barbell_graph(3, 0), "lpa", trace=True)
    >>> cd.plot.trace(part).axes[0].get_title()
    'Sweep 0: 6 labels'
    """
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
    """Draw a seed-and-expand method step by step: influence, seeds, backbone and final communities.

    Parameters
    ----------
    part : Partition
        A result of "tscda".
    like : Partition, optional
        Another partition, whose colours the matching communities keep.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` has each word's influence `score`, whether it is a `seed`, its `backbone` community (0 for none)
        and its final `community`.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> part = cd.detect(nx.barbell_graph(3, 0), "tscda", k=2)
    >>> cd.plot.stages(part).table["community"].tolist()
    [1, 1, 1, 2, 2, 2]
    """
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
