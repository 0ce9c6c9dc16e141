"""A word cloud."""

from typing import Any

import numpy as np
from matplotlib.colors import to_rgb

from cdwork.analysis.matrices import corpus_of, frequencies
from cdwork.model import Corpus, Network, Partition
from cdwork.options import Count
from cdwork.plot.canvas import (
    INK,
    LEAST_FONT,
    PAGE,
    Figure,
    colours,
    em_width,
    figure,
    label,
    on_points,
    styled,
    themes_of,
    write,
)
from cdwork.plot.layout import LINE, untangle

LARGEST_FONT, INKED = 40, 52_000  # points; the square points that the words may cover
SQUEEZE = np.array([4, 2.4])  # words spiral out in a squeezed plane, so that the cloud comes out wide


@styled
def cloud(data: Corpus | Network | Partition, *, top: Count = 80, greyscale: bool = False) -> Figure:
    """Draw a word cloud. Type grows with the root of a word's frequency.

    Parameters
    ----------
    data : Corpus, Network or Partition
        Given a partition, the words take the colours of their themes.
    top : int, default 80
        How many of the commonest words to draw. Those that have no room are left out.
    greyscale : bool, default False
        Draw every word in black.

    Returns
    -------
    Figure
        Its `table` has the `frequency` of each word drawn.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> corpus = cd.read(pd.DataFrame({"keywords": ["tea; cup", "tea; cup; pot", "tea; leaf"]}))
    >>> cd.plot.cloud(corpus, top=2).table["frequency"].to_dict()
    {'tea': 3, 'cup': 2}
    """
    table = frequencies(corpus_of(data, top))[["frequency"]].sort_values("frequency", ascending=False, kind="stable")
    texts = [label(word, 30) for word in table.index]
    ems = np.array([(em_width(text) + 0.15, LINE) for text in texts])
    scale = np.sqrt(table["frequency"].to_numpy() / (table["frequency"].max() or 1))
    largest = min(LARGEST_FONT, np.sqrt(INKED / max((ems.prod(axis=1) * scale**2).sum(), 1)), 400 / ems[:, 0].max())
    font = np.maximum(largest * scale, LEAST_FONT)
    count = np.count_nonzero((ems.prod(axis=1) * font**2).cumsum() <= 1.5 * INKED)
    half, reach = (ems * font[:, None] / 2)[:count], np.array([PAGE * 36 - 3, 1000])
    xy = SQUEEZE * untangle(np.zeros((count, 2)), half / SQUEEZE, bounds=np.array([-reach, reach]) / SQUEEZE)
    low, high = (xy - half)[:, 1].min() - 8, (xy + half)[:, 1].max() + 8
    made = figure(PAGE, (high - low) / 72, table.head(count))
    axes = on_points(made)
    axes.set(xlim=(-PAGE * 36, PAGE * 36), ylim=(low, high))
    inks: list[Any] = [INK] * len(table)
    if isinstance(data, Partition) and not greyscale:  # darkened, since thin strokes look paler than a dot
        palette = [tuple(0.72 * np.array(to_rgb(colour))) for colour in colours(data)]
        inks = [palette[theme] for theme in themes_of(data, table.index)]
    for (x, y), text, size, ink in zip(xy, texts, font, inks, strict=False):
        write(axes, x, y, text, size=size, color=ink)
    return made
