"""How a figure marks each theme, by colour or by shape, and the legend that says so."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.lines import Line2D

from cdwork.evidence.stability import Stability
from cdwork.messages import Text
from cdwork.model import Partition
from cdwork.plot.canvas import GREY, INK, colours, em_width, fitted, theme_labels

SHAPES, GREYS = "os^DvPX*", (INK, "white", "#9a9a9a")
MOST_IN_LEGEND = len(SHAPES) * len(GREYS)
FONT, INDENT = 7.5, 2.6  # points; the ems that an entry takes beside its text


class Mark(NamedTuple):
    shape: str
    fill: str
    outline: str


class Key(NamedTuple):
    """The arguments of a legend, and its height in points."""

    legend: dict[str, Any]
    height: float


def marks(part: Partition, like: Partition | None = None, greyscale: bool = False) -> list[Mark]:
    """A mark for each community number from 0. In greyscale, the themes past the legend share one."""
    palette = colours(part, like)
    if not greyscale:
        return [Mark("o", colour, colour) for colour in palette]
    found = [Mark(".", GREY, GREY)] * len(palette)
    for theme in range(part.theme_count):
        # 8 and 3 share no factor, so that 24 themes in a row differ.
        own = Mark(SHAPES[theme % len(SHAPES)], GREYS[theme % len(GREYS)], INK)
        found[theme + 1] = own if theme < MOST_IN_LEGEND else Mark("h", "white", GREY)
    return found


def draw_marks(axes: Any, xy: np.ndarray, radius: np.ndarray, each: list[Mark]) -> None:
    shapes, fills, outlines = map(np.array, zip(*each, strict=True))
    for shape in dict.fromkeys(shapes):
        own = shapes == shape
        side = 2 * radius[own] * (0.8 if shape in "sD" else 1)  # their corners would reach further
        axes.scatter(
            *xy[own].T,
            side**2,
            fills[own],
            marker=shape,
            edgecolors=outlines[own],
            linewidths=0.6,
            zorder=2.6,
            clip_on=False,
        )


def theme_key(
    part: Partition, looks: list[Mark], drawn: np.ndarray, lang: str, width: float, stable: Stability | None = None
) -> Key:
    """A legend no wider than `width` points, of the communities in `drawn`. It names each by its top words."""
    themes = [number for number in np.unique(drawn).tolist() if 0 < number <= part.theme_count]
    weak = set() if stable is None else {number for number in themes if not stable.stable[number - 1]}
    listed, labels, blank = [n for n in themes if n <= MOST_IN_LEGEND], theme_labels(part, lang), Mark("", INK, INK)
    most_columns = 1 + (len(listed) > 3) + (len(listed) > 12 and lang == "zh")
    room = (width - 8) / most_columns / FONT - INDENT
    entries = [(looks[n], fitted(labels[n - 1], room - 0.8) + " *" * (n in weak)) for n in listed]
    if hidden := len(themes) - len(listed):
        rest = Text(f"and {hidden:,} smaller themes", f"另有 {hidden:,} 个较小的主题")
        entries.append((blank, rest.to(lang)))
    if not np.isin(drawn, themes).all():
        entries.append((looks[0], Text("other words", "其他词").to(lang)))
    if weak.intersection(listed):
        entries.append((blank, Text("* tentative theme", "* 不稳定的主题").to(lang)))
    column = FONT * (max(em_width(text) for _, text in entries) + INDENT)
    columns = int(np.clip((width - 7) // column, 1, min(len(entries), 4)))
    legend = {
        "handles": [
            Line2D([], [], marker=m.shape, ls="", ms=5.5, mew=0.6, mfc=m.fill, mec=m.outline) for m, _ in entries
        ],
        "labels": [text for _, text in entries],
        "loc": "lower center",
        "ncols": columns,
        "fontsize": FONT,
        "handlelength": 1,
        "handletextpad": 0.4,
        "columnspacing": 1,
        "labelspacing": 0.45,
    }
    return Key(legend, -(-len(entries) // columns) * FONT * 1.65 + 14)
