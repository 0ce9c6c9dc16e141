"""Draws a figure's labels as outlines. A report shows the same words twenty times, and this shapes each once."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, IdentityTransform

from cdwork.plot.fonts import font_for

OUTLINED = ContextVar("outlined", default=False)
SHIFTS = {"left": 0, "bottom": 0, "center": 0.5, "right": 1, "top": 1}
FOOT, HEAD = -0.2, 0.86  # of a line, in ems above its baseline


@contextmanager
def outlined() -> Iterator[None]:
    """Within this, labels are not matplotlib's texts, which a user can edit but which are slow."""
    token = OUTLINED.set(True)
    try:
        yield
    finally:
        OUTLINED.reset(token)


class Label(NamedTuple):
    x: float
    y: float
    text: str
    size: float
    ha: str
    va: str
    rotation: float
    color: Any
    transform: Any


class Outlines(Artist):
    """All the labels of one axes, as one shape for each colour."""

    zorder = 3

    def __init__(self) -> None:
        super().__init__()
        self.labels: list[Label] = []

    @classmethod
    def of(cls, axes: Any) -> "Outlines":
        return next((each for each in axes.artists if isinstance(each, cls)), None) or axes.add_artist(cls())

    def draw(self, renderer: Any) -> None:
        shapes = defaultdict(list)
        for each in self.labels:
            ems, codes = _outline(each.text, each.ha, each.va, each.rotation)
            place = each.transform.transform((each.x, each.y))
            shapes[to_rgba(each.color)].append((place + renderer.points_to_pixels(each.size) * ems, codes))
        pen = renderer.new_gc()
        pen.set_linewidth(0)
        pen.set_snap(False)
        for colour, pieces in shapes.items():
            points, codes = map(np.concatenate, zip(*pieces, strict=True))
            renderer.draw_path(pen, Path(points.round(2), codes), IdentityTransform(), colour)  # rounded, for the SVG


@lru_cache(4096)
def _outline(text: str, ha: str, va: str, rotation: float) -> tuple[np.ndarray, np.ndarray]:
    """A text's shape in ems, about the point that it is aligned to, and how its points are joined."""
    points, codes = text_to_path.get_text_path(font_for(text, 10), text)
    if len(points) < 2:  # nothing to see
        return np.zeros((1, 2)), np.array([Path.MOVETO])
    ems, codes, turn = np.array(points) / text_to_path.FONT_SCALE, np.array(codes), Affine2D().rotate_deg(rotation)
    inked = ems[codes != Path.CLOSEPOLY, 0]
    corners = turn.transform([(inked.min(), FOOT), (inked.max(), HEAD)])
    anchor = corners.min(axis=0) + np.ptp(corners, axis=0) * (SHIFTS[ha], SHIFTS[va])
    return turn.transform(ems) - anchor, codes
