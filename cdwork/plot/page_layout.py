"""Fits a network to the width of a page: as many words as stay legible, each under its node."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from cdwork.model import Partition
from cdwork.plot.canvas import LEAST_FONT, PAGE, em_width, label
from cdwork.plot.layout import LINE, importance, layout, untangle

WIDTH, TALLEST = PAGE * 72 - 8, 440  # points
FILLED = 0.33  # the share of the picture that words may cover, before the themes run together
GATHERED = 0.85  # each theme shrinks by this about its middle, which widens the gaps between themes
LARGEST_ZOOM = 1.5


class Printed(NamedTuple):
    """The positions in the network of the words drawn and, for each, its geometry in points."""

    words: np.ndarray
    xy: np.ndarray
    radius: np.ndarray
    font: np.ndarray
    label_xy: np.ndarray
    width: float
    height: float


_printed: WeakKeyDictionary[Partition, Printed] = WeakKeyDictionary()


def printed(part: Partition) -> Printed:
    if part not in _printed:
        _printed[part] = _fit(part)
    return _printed[part]


def _fit(part: Partition) -> Printed:
    """The words keep the arrangement of the partition's layout, scaled to the page."""
    places, words = layout(part), _in_turn(part)
    weight = importance(part)[words]
    scale = np.sqrt(weight / weight.max()) if weight.any() else np.full(len(words), 0.5)
    radius, font = np.maximum(8 * scale, 2.6), LEAST_FONT + np.round(4 * scale) / 2
    could_fit = words[: int(FILLED * WIDTH * TALLEST / LEAST_FONT**2)]
    widths = np.array([em_width(label(part.network.words[word])) for word in could_fit]) * font[: len(could_fit)]
    radius, font = radius[: len(widths)], font[: len(widths)]
    half = np.c_[np.maximum(widths / 2, radius) + 1, radius + LINE * font / 2 + 0.6]
    covered = 4 * half.prod(axis=1).cumsum()
    count = np.count_nonzero(covered <= FILLED * WIDTH * TALLEST)
    words, radius, font, half = words[:count], radius[:count], font[:count], half[:count]

    wanted = pd.DataFrame(places.xy[words])
    middles = wanted.groupby(np.where(part.in_theme[words], part.membership[words], -1 - words)).transform("mean")
    wanted = (middles + GATHERED * (wanted - middles)).to_numpy()
    low, span, margin = wanted.min(axis=0), np.maximum(np.ptp(wanted, axis=0), 1), np.array([half[:, 0].mean(), 14])
    across = min((WIDTH - 2 * margin[0]) / span[0], LARGEST_ZOOM)
    height = min(max(span[1] * across + 2 * margin[1], covered[count - 1] / FILLED / WIDTH), TALLEST)
    zoom = np.array([across, (height - 2 * margin[1]) / span[1]])
    size = np.array([WIDTH, height])
    wanted = np.clip(size / 2 + (wanted - low - np.ptp(wanted, axis=0) / 2) * zoom, half, size - half)
    x, y = untangle(wanted, half, bounds=np.array([(0, 0), size])).T
    return Printed(words, np.c_[x, y + LINE * font / 2], radius, font, np.c_[x, y - radius - 0.3], WIDTH, height)


def unscaled(part: Partition) -> Printed:
    """Every word, on a picture as large as it takes to set each label under its node."""
    places = layout(part)
    radius, drop = 0.6 * places.radius, LINE * places.font / 2
    # The layout left room for a label on its node, so stretch it by what this arrangement needs more.
    xy = places.xy * (1, ((radius + drop + 0.5) / places.half[:, 1]).max(initial=1))
    half = np.c_[places.half[:, 0], radius + drop]
    low, size = (xy - half).min(axis=0), (xy + half).max(axis=0) - (xy - half).min(axis=0)
    width = max(size[0], WIDTH)
    x, y = (xy - low + ((width - size[0]) / 2, 0)).T
    return Printed(np.arange(len(x)), np.c_[x, y + drop], radius, places.font, np.c_[x, y - radius], width, size[1])


def _in_turn(part: Partition) -> np.ndarray:
    """The words, in the order in which they get room: each theme's most central or commonest first."""
    ranked = part.ranking
    theme = np.where(part.in_theme, part.membership, 0)[ranked]
    commonness = pd.Series(-importance(part)[ranked]).groupby(theme)
    place = np.minimum(commonness.cumcount(), commonness.rank(method="first") - 1).to_numpy() + (theme == 0)
    return ranked[np.argsort(place / np.sqrt(np.bincount(theme)[theme]), kind="stable")]
