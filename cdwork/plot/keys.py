"""How a figure marks each theme, by colour or by shape, and the legend that says so."""

from typing import Any, NamedTuple

import numpy as np

from cdwork.evidence.stability import Stability
from cdwork.messages import Text
from cdwork.model import Partition
from cdwork.plot.canvas import GREY, INK, Figure, colours, em_width, fitted, on_points, theme_labels, write

SHAPES, GREYS = "os^DvPX*", (INK, "white", "#9a9a9a")
MOST_IN_LEGEND = len(SHAPES) * len(GREYS)
FONT, ROW = 7.5, 11.5  # points
INDENT = 2.6  # the ems that an entry takes beside its text


class Mark(NamedTuple):
    shape: str
    fill: str
    outline: str


class Key(NamedTuple):
    """A legend's entries, in columns of these widths in points. It draws in a tenth of the time of matplotlib's."""

    entries: list[tuple[Mark | None, str]]
    widths: list[float]

    @property
    def rows(self) -> int:
        return -(-len(self.entries) // len(self.widths))

    @property
    def height(self) -> float:
        return self.rows * ROW + 14

    def draw(self, made: Figure) -> None:
        """Centred, at the foot of the figure."""
        axes, lefts = on_points(made), np.cumsum([0, *self.widths])
        axes.set_label("key")
        columns, rows = np.divmod(np.arange(len(self.entries)), self.rows)
        xy = np.c_[(made.get_figwidth() * 72 - lefts[-1]) / 2 + lefts[columns] + FONT, self.height - 10 - ROW * rows]
        for (x, y), (_, text) in zip(xy, self.entries, strict=True):
            write(axes, x + 0.9 * FONT, y, text, size=FONT, ha="left")
        marked = {place: mark for place, (mark, _) in enumerate(self.entries) if mark}
        draw_marks(axes, xy[list(marked)], np.full(len(marked), 2.75), list(marked.values()))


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
    shapes, fills, outlines = np.array(each).reshape(-1, 3).T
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
    listed, labels = [n for n in themes if n <= MOST_IN_LEGEND], theme_labels(part, lang)
    most_columns = 3 if len(listed) > 12 and lang == "zh" else 2 if len(listed) > 3 else 1
    room = (width - 8) / most_columns / FONT - INDENT
    entries: list[tuple[Mark | None, str]]
    entries = [(looks[n], fitted(labels[n - 1], room - 0.8) + (" *" if n in weak else "")) for n in listed]
    if hidden := len(themes) - len(listed):
        rest = Text(f"and {hidden:,} smaller themes", f"另有 {hidden:,} 个较小的主题")
        entries.append((None, rest.to(lang)))
    if not np.isin(drawn, themes).all():
        entries.append((looks[0], Text("other words", "其他词").to(lang)))
    if weak.intersection(listed):
        entries.append((None, Text("* tentative theme", "* 不稳定的主题").to(lang)))
    needed = [FONT * (em_width(text) + INDENT) for _, text in entries]
    rows = -(-len(entries) // int(np.clip((width - 7) // max(needed), 1, 4)))
    return Key(entries, [max(needed[start : start + rows]) for start in range(0, len(needed), rows)])
