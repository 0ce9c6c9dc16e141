"""Change over time: documents per period, each theme's share, and bursts."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.ticker import MaxNLocator

from cdwork.analysis.groups.differences import shares
from cdwork.analysis.time import trends as time_tables
from cdwork.analysis.time.bursts import Bursts, find_bursts
from cdwork.analysis.time.periods import by_time
from cdwork.analysis.time.periods import periods as period_table
from cdwork.evidence.significance import ALPHA
from cdwork.messages import InputError, Lang, Text, language_of
from cdwork.model import Corpus, Network, Partition
from cdwork.options import Count
from cdwork.plot.canvas import (
    INK,
    PAGE,
    PALETTE,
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
from cdwork.settings import TimeUnit

MOST_PANELS, PANEL_HEIGHT = 24, 74
FEW = 20  # documents; a period with fewer does not set the scale
ARROWS = {"rising": " ↑", "falling": " ↓", "none": ""}
BURST = "#c8402f"
BURST_COLUMNS = ["word", "start", "end", "strength", "p_value"]


def spaced_ticks(labels: Sequence[Any], places: np.ndarray, font: float) -> list[int]:
    """Which periods to name on an axis, given their places in points, so that no names touch."""
    room, kept = font * (max(em_width(str(each)) for each in labels) + 0.9), [0]
    for number, place in enumerate(places):
        if place - places[kept[-1]] >= room:
            kept.append(number)
    return kept


@styled
def periods(
    data: Corpus | Network | Partition, *, time_unit: TimeUnit | None = None, lang: Lang | None = None
) -> Figure:
    """Draw the documents in each period as bars. A last period that may be unfinished is hatched.

    Parameters
    ----------
    data : Corpus, Network or Partition
        Its documents must have years or dates.
    time_unit : {"year", "month", "day"}, optional
        The length of a period. By default it suits the span of the dates.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` is that of `cdwork.periods`.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> papers = {"year": [2020, 2020, 2022], "keywords": ["tea; cup", "tea; pot", "cup; pot"]}
    >>> cd.plot.periods(cd.read(pd.DataFrame(papers))).table["documents"].tolist()
    [2, 1]
    """
    found = by_time(data, time_unit)
    lang, unit = lang or language_of(found.corpus.words), found.corpus.source.unit
    counts, x = found.tally(found.codes >= 0), found.positions
    made = figure(PAGE, 2.3, period_table(data, time_unit=time_unit))
    axes = axes_within(made, 46, 24, 24, 20)
    bars = [[(at - 0.4, 0), (at - 0.4, n), (at + 0.4, n), (at + 0.4, 0)] for at, n in zip(x, counts, strict=True)]
    axes.add_collection(PolyCollection(bars[:-1] if found.unfinished else bars, facecolors=PALETTE[0], linewidths=0))
    if found.unfinished:
        last = axes.fill(*np.transpose(bars[-1]), fc="white", ec=PALETTE[0], hatch="/////", lw=0.6)
        name = Text("may be unfinished", "可能尚未结束").to(lang)
        axes.legend(last, [name], loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0)
    ticks = spaced_ticks(found.labels, x * (PAGE * 72 - 70) / (x[-1] + 2), 8)
    axes.set_xticks(x[ticks], [found.labels[n] for n in ticks])
    axes.set(xlim=(-1, x[-1] + 1), ylim=(0, 1.05 * counts.max()))
    axes.set_ylabel(Text(f"{unit.capitalize()}s", f"{unit.zh}数").to(lang))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    return made


@styled
def trends(part: Partition, *, time_unit: TimeUnit | None = None, lang: Lang | None = None) -> Figure:
    """Draw each theme's share of each period's documents, with its 95% interval.

    An arrow marks a trend that passes the test of `cdwork.trends`. Only the first 24 themes are drawn.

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
        Its `table` has the columns of `cdwork.crosstab` without `p_value`. Each `group` is a period.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> rows = [(2020, "film; reel")] * 3 + [(2021, "film; reel")] + [(2021, "video; phone")] * 3
    >>> part = cd.detect(cd.read(pd.DataFrame(rows, columns=["year", "keywords"])), "leiden")
    >>> table = cd.plot.trends(part).table
    >>> table[table["theme"] == part.labels["video"]].set_index("group")["share"].to_dict()
    {2020: 0.0, 2021: 0.75}
    """
    found, lang = by_time(part, time_unit), lang or part.network.lang
    table, trend = shares(part, found), time_tables.trends(part, time_unit=time_unit)["trend"]
    count, sizes = min(part.theme_count, MOST_PANELS), found.tally(found.counted)
    share, low, high = (table[name].to_numpy().reshape(-1, len(sizes))[:count] for name in ("share", "low", "high"))
    top = np.ceil(20.5 * np.nanmax(share[:, sizes >= min(FEW, sizes.max())], initial=0.01)) / 20
    top, columns = min(top, 1), 4 if count > 9 else 3 if count not in (1, 2, 4) else 2
    rows, width = -(-count // columns), (PAGE * 72 - 30) / columns
    tall = PANEL_HEIGHT * (1.3 if count <= 9 else 1)
    made = figure(PAGE, (max(rows, 1) * tall + 6) / 72, table)
    axes, known = on_points(made), sizes > 0
    x = found.positions / max(found.positions[-1], 1) * (width - 16)
    lines, bands, frames = [], [], []
    for theme in range(count):
        left, bottom, height = 30 + theme % columns * width, (rows - 1 - theme // columns) * tall + 16, tall - 30
        y, under, over = (bottom + height * np.minimum(each[theme, known] / top, 1) for each in (share, low, high))
        lines.append(np.c_[left + x[known], y])
        bands.append(np.r_[np.c_[left + x[known], under], np.c_[left + x[known], over][::-1]])
        frames.append([(left, bottom + height), (left, bottom), (left + x[-1], bottom)])
        title = fitted(theme_title(part, theme, lang), (width - 22) / 7.5) + ARROWS[trend[theme]]
        write(axes, left, bottom + height + 7, title, size=7.5, ha="left")
        for tick, side in ((0, "left"), (-1, "right")):
            write(axes, left + x[tick], bottom - 6, str(found.labels[tick]), size=7, ha=side, color="0.35")
        for level in (0, 1) if theme % columns == 0 else ():
            write(
                axes,
                left - 3,
                bottom + level * (height - 2) + 1,
                f"{level * top:.0%}",
                size=7,
                ha="right",
                color="0.35",
            )
    palette = colours(part)[1 : count + 1]
    axes.add_collection(PolyCollection(bands, facecolors=palette, alpha=0.25, linewidths=0), autolim=False)
    axes.add_collection(LineCollection(lines, colors=palette, linewidths=1.2), autolim=False)
    axes.add_collection(LineCollection(frames, colors="0.45", linewidths=0.5), autolim=False)
    return made


@styled
def bursts(
    data: Corpus | Network | Partition | pd.DataFrame | Bursts, *, top: Count = 25, lang: Lang | None = None
) -> Figure:
    """Draw the strongest bursts that pass their test, in the order of their starts.

    Parameters
    ----------
    data : Corpus, Network, Partition, pandas.DataFrame or Bursts
        Documents with years or dates, whose bursts are found with the default options. For other options, give the
        table of `cdwork.bursts`. You may sort or filter it, but a merged or saved table no longer lists the periods.
    top : int, default 25
        The most bursts to draw.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` has the rows of `cdwork.bursts` that are drawn.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> rows = [(year, "school; mooc" if year == 2014 else "school; exam") for year in range(2011, 2017)] * 10
    >>> found = cd.bursts(cd.read(pd.DataFrame(rows, columns=["year", "keywords"])), shuffles=19)
    >>> cd.plot.bursts(found, top=1).table[["word", "start", "end"]].to_numpy().tolist()
    [['mooc', 2014, 2014]]
    """
    found = _as_bursts(data)
    table, names, x = found.table, found.periods, found.positions
    lang = lang or language_of(table["word"].tolist())
    shown = table[table["p_value"] <= ALPHA].nlargest(top, "strength").sort_values(["start", "end"], kind="stable")
    headings = Text("Word", "词"), Text("Strength", "强度"), Text("Start", "开始"), Text("End", "结束"), Text("p", "p")
    rows = shown[BURST_COLUMNS].itertuples(index=False)
    cells = [
        [each.to(lang) for each in headings],
        *([label(w, 30), f"{s:.2f}", str(a), str(b), f"{p:.3f}"] for w, a, b, s, p in rows),
    ]
    widths = 8 * np.max([list(map(em_width, row)) for row in cells], axis=0) + 10
    lefts = 6 + np.r_[0, np.cumsum(widths)]
    total, height = max(PAGE * 72, lefts[-1] + 150), 13 * max(len(cells), 2) + 12
    made = figure(total / 72, height / 72, shown)
    axes, step = on_points(made), (total - lefts[-1] - 8) / (x[-1] + 1)
    for row, texts in enumerate(cells):
        for column, text in enumerate(texts):
            at, side = (lefts[column + 1] - 8, "right") if column else (lefts[0], "left")
            write(axes, at, height - (12 if row else 9) - 13 * row, text, size=8, ha=side)
    write(axes, lefts[-1], height - 9, str(names[0]), size=8, ha="left")
    write(axes, total - 8, height - 9, str(names[-1]), size=8, ha="right")
    if shown.empty:
        write(axes, total / 2, 12, Text("No burst passes its test.", "没有通过检验的突现词。").to(lang), size=8)
    gap, boxes, hot = min(0.8, step / 8), [], []
    for row, (start, end) in enumerate(zip(shown["start"], shown["end"], strict=True), 1):
        for name, place in zip(names, x, strict=True):
            hot.append(start <= name <= end)
            left, y, half = lefts[-1] + place * step, height - 12 - 13 * row, 3.4 if hot[-1] else 1.5
            boxes.append(
                [(left, y - half), (left, y + half), (left + step - gap, y + half), (left + step - gap, y - half)]
            )
    axes.add_collection(PolyCollection(boxes, facecolors=np.where(hot, BURST, "#a9c8e6"), linewidths=0), autolim=False)
    axes.plot([4, total - 6], [height - 17] * 2, color=INK, lw=0.6)
    return made


def _as_bursts(data: Corpus | Network | Partition | pd.DataFrame | Bursts) -> Bursts:
    if isinstance(data, Bursts):
        return data
    if not isinstance(data, pd.DataFrame):
        return find_bursts(data)
    if "positions" not in data.attrs or not set(BURST_COLUMNS) <= set(data.columns):
        raise InputError(
            "bursts needs the table of cdwork.bursts, with its columns and its list of periods. A table loses that "
            "list when it is merged or saved. Give the table as cdwork.bursts returned it, or give the corpus.",
            "bursts 需要 cdwork.bursts 返回的表格，包括其中的各列和附带的时期列表；表格合并或另存后，时期列表会丢失。"
            "请直接传入 cdwork.bursts 返回的表格，或者传入语料。",
        )
    return Bursts(data, data.attrs["periods"], data.attrs["positions"])
