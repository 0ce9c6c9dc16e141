"""Draws a figure's labels as outlines. A report shows the same words twenty times, and this shapes each once."""

from functools import lru_cache

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from cdwork.plot.canvas import FAMILY, Figure, styled

MIDDLE = 0.33  # of a line, in ems above its baseline
SHIFTS = {"left": 0, "center": 0.5, "right": 1}


@styled
def outline_labels(figure: Figure) -> None:
    """Replace the level, one-line texts of each axes with one collection of their shapes."""
    for axes in figure.axes:
        plain = [
            text
            for text in axes.texts
            if text.get_verticalalignment() == "center" and not text.get_rotation() and "\n" not in text.get_text()
        ]
        if not plain:
            continue
        on_page = [text.get_transform().transform(text.get_position()) for text in plain]
        shapes = PathCollection(
            [_outline(text.get_text(), text.get_horizontalalignment()) for text in plain],
            sizes=[float(text.get_fontsize()) ** 2 for text in plain],
            offsets=figure.transFigure.inverted().transform(on_page),
            offset_transform=figure.transFigure,
            transform=Affine2D(),
            facecolors=[text.get_color() for text in plain],
            linewidths=0,
            snap=False,
            clip_on=False,
            zorder=3,
        )
        axes.add_collection(shapes, autolim=False)
        for text in plain:
            text.remove()


@lru_cache(4096)
def _outline(text: str, side: str) -> Path:
    """A text's shape in ems, about the point that it is aligned to."""
    points, codes = text_to_path.get_text_path(FontProperties(family=FAMILY), text)
    if len(points) < 2:  # nothing to see
        return Path(np.zeros((1, 2)))
    ems = np.array(points) / text_to_path.FONT_SCALE
    inked = ems[np.array(codes) != Path.CLOSEPOLY, 0]
    return Path(ems - (inked.min() + SHIFTS[side] * np.ptp(inked), MIDDLE), codes)
