"""The figure class, font and colours that all figures share. The user's rcParams are left alone."""

import colorsys
import io
import re
import warnings
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

import matplotlib as mpl
import matplotlib.figure
import numpy as np
import pandas as pd
from cycler import cycler
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.textpath import text_to_path

from cdwork.graph.overlap import matches
from cdwork.messages import NOTHING, InputError, Text, said
from cdwork.model import Partition
from cdwork.options import checked
from cdwork.plot.fonts import FAMILY, font_for
from cdwork.plot.outlines import OUTLINED, Label, Outlines

P = ParamSpec("P")
R = TypeVar("R")

PAGE = 15 / 2.54  # inches: the text width of a thesis on A4
DPI, SCREEN_DPI = 300, 200
LEAST_FONT = 7  # points
INK, GREY = "#1c1c1c", "#b4b4b4"
PALETTE = (
    *("#4e8fd0", "#f0913a", "#4fae6b", "#e0606a", "#9b7bd0", "#3bb8c4", "#d9b62c", "#e58ac2"),
    *("#a9785c", "#9cbf3b", "#6672c9", "#2f9486", "#c4558f", "#c9703d", "#7fa6b8", "#8a8f4a"),
)

STYLE: Any = {
    **{key: value for key, value in mpl.rcParamsDefault.items() if not key.startswith(("backend", "inter"))},
    "font.family": FAMILY,
    "font.size": 8,
    "text.color": INK,
    "text.parse_math": False,
    "text.hinting": "none",  # so that text takes the same room at every resolution
    "axes.titlesize": 9,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=PALETTE),
    "lines.linewidth": 1.3,
    "legend.frameon": False,
    "pdf.fonttype": 3,  # type 42 cannot hold Noto's CFF outlines
    "svg.hashsalt": "cdwork",
}


class Figure(matplotlib.figure.Figure):
    """A figure that shows itself in Jupyter on any backend.

    `table` holds the numbers that it draws, and `remark` says for its caption what it leaves out.
    """

    table: pd.DataFrame | None = None
    remark: Text = NOTHING

    def savefig(self, *args: Any, **options: Any) -> None:
        with mpl.rc_context(STYLE):
            super().savefig(*args, **{"dpi": DPI, **options})

    def _ipython_display_(self) -> None:
        from IPython.display import Image, display

        image = io.BytesIO()
        self.savefig(image, format="png", dpi=SCREEN_DPI, pil_kwargs={"compress_level": 1})
        display(Image(image.getvalue(), width=self.screen_width))
        if self.remark:
            print(said(self.remark))

    @property
    def screen_width(self) -> int:
        return round(125 * self.get_figwidth())

    def pixels(self) -> np.ndarray:
        """The picture that a PNG file would hold. The figure does not keep it, so its memory is soon used again."""
        self.set_dpi(DPI)
        renderer = RendererAgg(*self.canvas.get_width_height(), DPI)
        with mpl.rc_context(STYLE):
            self.draw(renderer)
        return np.asarray(renderer.buffer_rgba())

    def stamp(self, text: str) -> None:
        """Write a small remark in the lower left corner."""
        with mpl.rc_context(STYLE):
            self.text(0.003, 0.003, text, size=LEAST_FONT, color="#c8402f", ha="left", va="bottom")


def figure(width: float, height: float, table: pd.DataFrame | None = None) -> Figure:
    """An empty figure, sized in inches."""
    made = Figure((width, height))
    FigureCanvasAgg(made)
    made.table = None if table is None else table.copy()
    return made


def axes_within(made: Figure, left: float, bottom: float, right: float = 12, top: float = 12) -> Any:
    """Axes inside margins given in points. Fixed margins spare the extra drawing that automatic ones cost."""
    width, height = made.get_size_inches() * 72
    return made.add_axes((left / width, bottom / height, 1 - (left + right) / width, 1 - (bottom + top) / height))


def on_points(made: Figure) -> Any:
    """Bare axes over the whole figure, whose unit is the point. One of these costs far less than a grid of axes."""
    axes = made.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    axes.set(xlim=(0, made.get_figwidth() * 72), ylim=(0, made.get_figheight() * 72))
    return axes


def styled(draw: Callable[P, R]) -> Callable[P, R]:
    """Check a figure function's options, and run it in our style."""
    draw = checked(draw)

    @wraps(draw)
    def call(*args: P.args, **options: P.kwargs) -> R:
        with mpl.rc_context(STYLE):
            return draw(*args, **options)

    return call


def write(axes: Any, x: float, y: float, text: str, size: float, **style: Any) -> None:
    """`axes.text` for one line, centred by default, with `ha`, `va`, `rotation`, `color` and `transform`."""
    style = {"ha": "center", "va": "center", "rotation": 0, "color": INK, "transform": axes.transData, **style}
    if OUTLINED.get() and "\n" not in text:
        Outlines.of(axes).labels.append(Label(x, y, text, size, **style))
    else:
        axes.text(x, y, text, fontproperties=font_for(text, size), **style)


def label(word: object, most: int = 40) -> str:
    """A word on one line, cut short if it is a whole sentence."""
    text = " ".join(str(word).split())
    return text if len(text) <= most else text[: most - 1] + "…"


@cache
def em_width(text: str) -> float:
    """A text's width in multiples of its font size, the same inside our style and outside it."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a missing glyph matters only if it is drawn, and drawing warns of it
        return text_to_path.get_text_width_height_descent(text, font_for(text, 100), False)[0] / 100 + 0.1


def fitted(word: object, ems: float) -> str:
    """A label that is no wider than this. A list loses whole words first."""
    text = label(word, 200)
    while em_width(text) > ems and len(text) > 2:
        shorter = re.sub("(、|, )[^、,]*$", "", text)
        text = shorter if shorter != text else text.removesuffix("…")[:-1] + "…"
    return text


def colours(part: Partition, like: Partition | None = None) -> list[str]:
    """A colour for each community number from 0. Lone and unassigned words are grey.

    With `like`, a community takes the colour of the one there whose words it overlaps most.
    """
    slots = dict(enumerate(range(len(part.sizes)), start=1))
    if like is not None:
        theirs = pd.Series(like.membership, like.network.index).reindex(part.network.index, fill_value=0)
        ours, others, _ = matches(part.membership, theirs.to_numpy())
        free, slots = set(range(1, like.theme_count + 1)), {}
        fresh = len(free)
        for own, other in zip(ours.tolist(), others.tolist(), strict=True):
            if 0 < own <= part.theme_count and own not in slots and other in free:
                slots[own] = other - 1
                free.remove(other)
        rest = [number for number in range(1, len(part.sizes) + 1) if number not in slots]
        slots |= {number: fresh + i for i, number in enumerate(rest)}
    return [GREY, *(shade(slots[number]) if number <= part.theme_count else GREY for number in sorted(slots))]


def theme_labels(part: Partition, lang: str) -> list[str]:
    """Each theme as a key names it: by its number and its leading words."""
    comma = "、" if lang == "zh" else ", "
    return [
        f"{label(name)}: {comma.join(label(word, 24) for word in words[:3])}"
        for name, words in list(part.communities.items())[: part.theme_count]
    ]


def theme_title(part: Partition, position: int, lang: str) -> str:
    """A theme's name, or else its number and leading words. `position` counts from 0."""
    leading = part.ranking[part.sizes[:position].sum() :][: min(3, part.sizes[position])]
    words = ("、" if lang == "zh" else ", ").join(label(part.network.words[word]) for word in leading)
    return name if isinstance(name := part.theme_names[position], str) else f"{name} {words}"


def shade(slot: int) -> str:
    if slot < len(PALETTE):
        return PALETTE[slot]
    return mpl.colors.to_hex(colorsys.hls_to_rgb(slot * 0.618034 % 1, 0.5 + slot % 3 * 0.07, 0.5))


def detail(part: Partition, name: str, hint: Text) -> Any:
    """What a figure needs from a result, or an error that says how to get it."""
    if name not in part.details:
        raise InputError(
            f"This result of {part.method} has no {name}. {hint}",
            f"方法 {part.method} 的这个结果中没有 {name}。{hint.zh}",
        )
    return part.details[name]


def themes_of(part: Partition, words: Any) -> np.ndarray:
    """Each word's community, or 0 for a word of the corpus that the network does not draw."""
    return np.append(part.membership, 0)[part.network.index.get_indexer(words)]
