"""The words in time: on their themes' rows, and in the network."""

from typing import Any, Literal

import matplotlib as mpl
import numpy as np
from matplotlib.collections import LineCollection

from cdwork.analysis.time import trends as time_tables
from cdwork.analysis.time.periods import Periods, by_time
from cdwork.messages import Lang, Text
from cdwork.model import Partition
from cdwork.plot.canvas import (
    GREY,
    PAGE,
    Figure,
    axes_within,
    colours,
    em_width,
    figure,
    fitted,
    label,
    on_points,
    styled,
    theme_title,
    write,
)
from cdwork.plot.keys import Mark
from cdwork.plot.networks import draw_printed
from cdwork.plot.page_layout import printed
from cdwork.plot.time import MOST_PANELS, spaced_ticks
from cdwork.settings import TimeUnit

FONT, LANE, NAMES = 7, 8.6, 96  # points: the words, a line of them, and the column of the themes' names


def _places(part: Partition, periods: Periods, at: str) -> tuple[np.ndarray, np.ndarray]:
    """Each word's place on the axis of periods, and its dated documents."""
    held = time_tables.word_periods(part, periods)
    dated = held.sum(axis=1)
    if at == "first":
        return periods.positions[(held > 0).argmax(axis=1)], dated
    steps = periods.starts.astype(int)
    return np.interp(held @ steps / np.maximum(dated, 1), steps, periods.positions), dated


@styled
def timeline(
    part: Partition,
    *,
    at: Literal["mean", "first"] = "mean",
    time_unit: TimeUnit | None = None,
    lang: Lang | None = None,
) -> Figure:
    """Draw each theme's words along a row, by when they are used.

    The commonest words that have room are drawn, for the first 24 themes.

    Parameters
    ----------
    part : Partition
        The themes of documents that have years or dates.
    at : {"mean", "first"}, default "mean"
        Place a word at its mean period, or at its first.
    time_unit : {"year", "month", "day"}, optional
        The length of a period. By default it suits the span of the dates.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` is that of `cdwork.timeline`.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> rows = [(2020, "film; reel")] * 3 + [(2021, "film; reel")] + [(2021, "video; phone")] * 3
    >>> part = cd.detect(cd.read(pd.DataFrame(rows, columns=["year", "keywords"])), "leiden")
    >>> cd.plot.timeline(part, at="first").table.set_index("word").loc["video", "first"]
    2021
    """
    periods, lang = by_time(part, time_unit), lang or part.network.lang
    places, dated = _places(part, periods, at)
    count, palette = min(part.theme_count, MOST_PANELS), colours(part)
    lanes = (1, -1) if count > 14 else (1, -1, 2, -2) if count > 6 else (1, -1, 2, -2, 3, -3)
    row, width = LANE * len(lanes) + 11, PAGE * 72
    made = figure(PAGE, (count * row + 26) / 72, time_tables.timeline(part, time_unit=time_unit))
    axes, drawn = on_points(made), part.in_theme & (part.membership <= count) & (dated > 0)
    low, high = np.floor(places[drawn].min(initial=periods.positions[-1])), np.ceil(places[drawn].max(initial=0))

    def across(position: Any) -> Any:
        return NAMES + 22 + (position - low) / max(high - low, 1) * (width - NAMES - 48)

    x, y = across(places), 22 + (count - part.membership + 0.5) * row
    strokes = []
    for theme in range(count):
        level, own = 22 + (count - theme - 0.5) * row, np.flatnonzero(drawn & (part.membership == theme + 1))
        write(axes, 4, level, fitted(theme_title(part, theme, lang), (NAMES - 6) / 7.5), size=7.5, ha="left")
        strokes.append([(NAMES, level), (width - 4, level)])
        ranked = sorted(own.tolist(), key=lambda word: (-dated[word], str(part.network.words[word])))
        names = [(label(part.network.words[word], 28), x[word]) for word in ranked]
        drawn[ranked] = _name_words(axes, names, level, lanes)
    axes.add_collection(LineCollection(strokes, colors=palette[1 : count + 1], linewidths=0.6), autolim=False)
    area = 12 + 60 * dated[drawn] / max(dated.max(), 1)
    axes.scatter(x[drawn], y[drawn], s=area, c=np.array(palette)[part.membership[drawn]], lw=0.3, ec="white", zorder=2)
    within = np.flatnonzero((periods.positions >= low) & (periods.positions <= high))
    within = within if len(within) else np.arange(1)
    ticks = within[spaced_ticks([periods.labels[n] for n in within], across(periods.positions[within]), 7.5)]
    for tick in ticks:
        write(axes, across(periods.positions[tick]), 13, str(periods.labels[tick]), size=7.5)
    grid = [[(at_x, 20), (at_x, 22 + count * row)] for at_x in across(periods.positions[ticks])]
    axes.add_collection(LineCollection(grid, colors="0.92", linewidths=0.5, zorder=0), autolim=False)
    return made


def _name_words(axes: Any, words: list[tuple[str, float]], level: float, lanes: tuple[int, ...]) -> list[bool]:
    """Put each name in the nearest lane that has room straight above or below its dot, and say which found one."""
    named = []
    taken: dict[int, list[tuple[float, float]]] = {lane: [] for lane in lanes}
    for text, x in words:
        half = em_width(text) * FONT / 2 + 1.5
        x = float(np.clip(x, NAMES + half, PAGE * 72 - half))
        free = (lane for lane in lanes if all(abs(x - other) >= half + reach for other, reach in taken[lane]))
        lane = next(free, 0)
        named.append(bool(lane))
        if lane:
            taken[lane].append((x, half))
            write(axes, x, level + lane * LANE - np.sign(lane) * 0.6, text, size=FONT)
    return named


@styled
def overlay(part: Partition, *, time_unit: TimeUnit | None = None, lang: Lang | None = None) -> Figure:
    """Draw the network coloured by each word's mean year or date.

    The colours run from purple for the earliest to yellow for the latest, as in VOSviewer.

    Parameters
    ----------
    part : Partition
        The themes of documents that have years or dates.
    time_unit : {"year", "month", "day"}, optional
        The length of a period. By default it suits the span of the dates.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` is that of `cdwork.timeline`.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> rows = [(2020, "film; reel")] * 3 + [(2021, "film; reel")] + [(2021, "video; phone")] * 3
    >>> part = cd.detect(cd.read(pd.DataFrame(rows, columns=["year", "keywords"])), "leiden")
    >>> cd.plot.overlay(part).table.set_index("word").loc[["film", "video"], "mean"].tolist()
    [2020.25, 2021.0]
    """
    periods, lang, places = by_time(part, time_unit), lang or part.network.lang, printed(part)
    times, dated = _places(part, periods, "mean")
    # A few extreme words would leave all the rest one colour.
    low, high = np.quantile(times[dated > 0], [0.05, 0.95]) if dated.any() else (0, 1)
    high = max(high, low + 0.01)
    scale = mpl.cm.ScalarMappable(mpl.colors.Normalize(low, high), "viridis")
    fill = np.where(dated > 0, list(map(mpl.colors.to_hex, scale.to_rgba(times))), GREY)
    inks, table = fill[places.words], time_tables.timeline(part, time_unit=time_unit)
    larger = places._replace(radius=places.radius + 0.5)  # its colour is all that a word says here
    made = draw_printed(part.network, larger, [Mark("o", ink, ink) for ink in inks], inks, 44, table)
    side = made.get_figwidth() * 36 - 100
    bar = axes_within(made, side, 30, side, made.get_figheight() * 72 - 37)
    ticks = np.linspace(low, high, 3)
    made.colorbar(scale, cax=bar, orientation="horizontal", ticks=ticks).outline.set_visible(False)
    bar.set_xticklabels([_time_at(periods, tick) for tick in ticks])
    bar.set_xlabel(
        (Text("Mean year", "平均年份") if periods.name == "year" else Text("Mean date", "平均日期")).to(lang),
        labelpad=2,
    )
    return made


def _time_at(periods: Periods, position: float) -> str:
    step = np.interp(position, periods.positions, periods.starts.astype(int))
    return f"{1970 + step:.1f}" if periods.name == "year" else str(np.array(round(step)).astype(periods.starts.dtype))
