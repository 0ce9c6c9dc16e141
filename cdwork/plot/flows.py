"""The flow diagram of an evolution."""

from collections import defaultdict

import numpy as np
import pandas as pd
from matplotlib.collections import PolyCollection

from cdwork.analysis.time.evolution import Evolution, Theme, find_evolution
from cdwork.messages import InputError, Lang, language_of
from cdwork.model import Partition
from cdwork.plot.canvas import GREY, PAGE, Figure, figure, fitted, on_points, shade, styled, write

MOST_THEMES = 24  # of a period
FONT, LEAST_HEIGHT, GAP, RIBBON = 7, 11, 4, 62  # points
LINK_COLUMNS = {"period", "theme", "next_period", "next_theme", "inclusion"}

Node = tuple[str, int]  # a period and one of its themes


@styled
def evolution(data: Partition | pd.DataFrame | Evolution, *, lang: Lang | None = None) -> Figure:
    """Draw each period's themes as a column of boxes, and their links as ribbons.

    A box's height shows its share of the period's documents. Its colour is that of the whole corpus's theme that most
    of them have. A ribbon's width shows its inclusion. Only a period's first 24 themes are drawn.

    Parameters
    ----------
    data : Partition, pandas.DataFrame or Evolution
        A partition is followed through three periods. To choose the periods, give the table of `cdwork.evolution`.
        You may sort or filter it, but a merged or saved table no longer says what each period's themes are.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` is that of `cdwork.evolution`.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> rows = [(2020, "tea; cup"), (2020, "film; reel"), (2021, "tea; cup"), (2021, "video; phone")] * 15
    >>> part = cd.detect(cd.read(pd.DataFrame(rows, columns=["year", "keywords"]), top=6), "leiden")
    >>> cd.plot.evolution(cd.evolution(part, periods=2)).table["change"].tolist()
    ['continue', 'end', 'appear']
    """
    found = _as_evolution(data)
    table, sizes = found.table, found.period_sizes
    themes = {(each.period, each.number): each for each in found.themes if each.number <= MOST_THEMES}
    lang = lang or language_of([each.words[0] for each in themes.values()])
    pairs = (
        ((row.period, row.theme), (row.next_period, row.next_theme), row.inclusion)
        for row in table.dropna(subset="inclusion").itertuples()
    )
    links = [(old, new, inclusion) for old, new, inclusion in pairs if old in themes and new in themes]
    heights = {node: max(LEAST_HEIGHT, 230 * each.documents / sizes[node[0]]) for node, each in themes.items()}
    tops = _stacked(list(sizes), heights, links)
    tall = max((tops[node] + heights[node] for node in themes), default=0) + 36
    width = max(PAGE * 72, 85 * len(sizes))
    ribbon = RIBBON * min(1, 3 / len(sizes))
    box = min((width - 8 - ribbon * (len(sizes) - 1)) / len(sizes), 150)
    lefts = dict(zip(sizes, np.linspace(4, width - 4 - box, len(sizes)), strict=True))
    made = figure(width / 72, tall / 72, table)
    axes = on_points(made)
    axes.set_ylim(tall - 26, -26)
    fill = {node: shade(each.main - 1) if each.main else GREY for node, each in themes.items()}
    boxes = []
    for node, each in themes.items():
        left, top, bottom = lefts[node[0]], tops[node], tops[node] + heights[node]
        boxes.append([(left, top), (left + box, top), (left + box, bottom), (left, bottom)])
        name = fitted(("、" if lang == "zh" else ", ").join(each.words[:3]), (box - 4) / FONT)
        write(axes, left + box / 2, (top + bottom) / 2, name, size=FONT)
    for period, left in lefts.items():
        write(axes, left + box / 2, -18, period, size=8.5)
        write(axes, left + box / 2, -8, f"n = {sizes[period]:,}", size=7, color="0.35")
    ends = _ribbon_ends(links, tops, heights)
    ribbons = [_ribbon(lefts[old[0]] + box, lefts[new[0]], ends[old, new], ends[new, old]) for old, new, _ in links]
    for shapes, colours, alpha in ((ribbons, [fill[old] for old, _, _ in links], 0.28), (boxes, fill.values(), 0.5)):
        axes.add_collection(PolyCollection(shapes, facecolors=list(colours), alpha=alpha, linewidths=0), autolim=False)
    return made


def _as_evolution(data: Partition | pd.DataFrame | Evolution) -> Evolution:
    if isinstance(data, Evolution):
        return data
    if isinstance(data, Partition):
        return find_evolution(data)
    if not isinstance(data, pd.DataFrame):
        raise InputError(
            f"evolution needs the result of cdwork.detect or cdwork.evolution, not a {type(data).__name__}.",
            f"evolution 需要的是 cdwork.detect 或 cdwork.evolution 的结果，而不是 {type(data).__name__}。",
        )
    if "themes" not in data.attrs or not set(data.columns) >= LINK_COLUMNS:
        raise InputError(
            "evolution needs the table of cdwork.evolution, with its columns and its list of themes. A table loses "
            "that list when it is merged or saved. Give the table as cdwork.evolution returned it, or give the "
            "partition.",
            "evolution 需要 cdwork.evolution 返回的表格，包括其中的各列和附带的主题列表；表格合并或另存后，"
            "主题列表会丢失。请直接传入 cdwork.evolution 返回的表格，或者传入划分结果。",
        )
    return Evolution(data, data.attrs["periods"], [Theme(**each) for each in data.attrs["themes"]])


def _stacked(
    periods: list[str], heights: dict[Node, float], links: list[tuple[Node, Node, float]]
) -> dict[Node, float]:
    """Each box's top. A theme stands near those that lead into it, so that few ribbons cross."""
    tops: dict[Node, float] = {}

    def wanted(node: Node) -> float:
        parents = [(tops[old], inclusion) for old, new, inclusion in links if new == node]
        if parents:
            return float(np.average([top for top, _ in parents], weights=[weight for _, weight in parents]))
        return 1e6 * (2 - any(old == node for old, _, _ in links)) + node[1]

    for period in periods:
        top = 0.0
        for node in sorted((node for node in heights if node[0] == period), key=wanted):
            tops[node], top = top, top + heights[node] + GAP
    return tops


def _ribbon_ends(
    links: list[tuple[Node, Node, float]], tops: dict[Node, float], heights: dict[Node, float]
) -> dict[tuple[Node, Node], tuple[float, float]]:
    """Where on a box's side the ribbon to another box starts and ends."""
    sides, ends = defaultdict(list), {}
    for old, new, inclusion in links:
        width = max(inclusion * min(heights[old], heights[new]), 1.5)
        sides[old, "right"].append((tops[new], new, width))
        sides[new, "left"].append((tops[old], old, width))
    for (node, _), ribbons in sides.items():
        total = sum(width for _, _, width in ribbons)
        squeeze = min(1, heights[node] / total)
        top = tops[node] + (heights[node] - squeeze * total) / 2
        for _, other, width in sorted(ribbons):
            ends[node, other], top = (top, top + squeeze * width), top + squeeze * width
    return ends


def _ribbon(left: float, right: float, start: tuple[float, float], end: tuple[float, float]) -> np.ndarray:
    along = np.linspace(0, 1, 24)
    eased, x = along**2 * (3 - 2 * along), left + along * (right - left)
    upper, lower = (first + eased * (last - first) for first, last in zip(start, end, strict=True))
    return np.r_[np.c_[x, upper], np.c_[x, lower][::-1]]
