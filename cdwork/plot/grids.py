"""Heat maps."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.patches import Rectangle

from cdwork.analysis.matrices import matrix
from cdwork.evidence.comparison import Comparison
from cdwork.graph.measures import MEASURES
from cdwork.messages import InputError, Lang, Text, said
from cdwork.methods.registry import title_of
from cdwork.model import Partition
from cdwork.options import Count
from cdwork.plot.canvas import (
    INK,
    LEAST_FONT,
    PAGE,
    Figure,
    axes_within,
    colours,
    detail,
    em_width,
    figure,
    label,
    styled,
    themes_of,
    write,
)

MOST_BARS, MOST_STACKED = 300, 40


def _grid(
    values: np.ndarray,
    rows: Sequence[str],
    columns: Sequence[str],
    scale: str,
    cell: tuple[float, float],
    font: float = 8,
    notes: np.ndarray | None = None,
    most: float = 1,
    below: float = 0,
) -> tuple[Figure, Any]:
    """A labelled grid with cells of this size in points, a colour scale, and `notes` written in the cells."""
    widest = font * max(map(em_width, columns))
    upright = widest > cell[0] - 1
    left, bottom = font * max(map(em_width, rows)) + 10, (widest if upright else font * 1.3) + 10 + below
    wide, tall = cell[0] * len(columns), cell[1] * len(rows)
    top = 8 + max(0, 90 - tall)
    made = figure((left + wide + 58) / 72, (bottom + tall + top) / 72)
    axes = axes_within(made, left, bottom, 58, top)
    mesh = axes.pcolormesh(values, cmap="Blues", vmin=0, vmax=most)
    axes.set(xticks=[], yticks=[], ylim=(len(rows), 0), frame_on=False)
    # Plain texts cost a fraction of what ticks do.
    for i, text in enumerate(rows):
        write(axes, -4 / cell[0], i + 0.5, text, size=font, ha="right")
    for i, text in enumerate(columns):
        write(axes, i + 0.5, len(rows) + 4 / cell[1], text, size=font, va="top", rotation=90 * upright)
    for (i, j), note in np.ndenumerate(notes if notes is not None else []):
        ink = "white" if values[i, j] > 0.6 * most else INK
        write(axes, j + 0.5, i + 0.5, note, size=7, color=ink)
    bar = axes_within(made, left + wide + 8, bottom + tall + top - 98, 43, 8)
    made.colorbar(mesh, cax=bar, label=scale, ticks=[0, most / 2, most], format="{x:.2g}").outline.set_visible(False)
    return made, axes


@styled
def agreement(comparison: pd.DataFrame | Comparison, *, lang: Lang | None = None) -> Figure:
    """Draw the NMI of every two methods as a heat map.

    Parameters
    ----------
    comparison : pandas.DataFrame or Comparison
        The table of `cdwork.compare`. Every method that it scored is drawn, even if you sort or filter its rows.
        A merged or saved table no longer holds the pairs.
    lang : {"zh", "en"}, optional
        The language of the methods' names. By default it is the system's.

    Returns
    -------
    Figure
        Its `table` has a row and a column for each method.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> graph = nx.barbell_graph(3, 0)
    >>> parts = {name: cd.detect(graph, name) for name in ("leiden", "greedy")}
    >>> cd.plot.agreement(cd.compare(parts)).table.loc["leiden"].round(3).to_dict()
    {'leiden': 1.0, 'greedy': 1.0}
    """
    table = pd.DataFrame(_as_comparison(comparison).pairs).rename_axis("method")
    names, values = [label(said(title_of(name), lang)) for name in table.index], table.to_numpy()
    made, _ = _grid(values, names, names, "NMI", (30, 19), notes=np.char.mod("%.2f", values))
    made.table = table
    return made


def _as_comparison(given: pd.DataFrame | Comparison) -> Comparison:
    if isinstance(given, Comparison):
        return given
    if "agreement" not in getattr(given, "attrs", {}):
        raise InputError(
            "agreement needs the NMI of every two methods. The table of cdwork.compare holds that, but loses it when "
            "it is merged or saved. Give the table as cdwork.compare returned it.",
            "agreement 需要各方法两两之间的 NMI。cdwork.compare 返回的表格带有这项信息，但合并或另存后会丢失。"
            "请直接传入 cdwork.compare 返回的表格。",
        )
    return Comparison(given, given.attrs["agreement"])


@styled
def sweep(table: pd.DataFrame, *, lang: Lang = "en") -> Figure:
    """Draw each setting of a sweep as a cell. Its colour is the agreement, and its number the count of communities.

    Parameters
    ----------
    table : pandas.DataFrame
        The table of `cdwork.sweep`.
    lang : {"zh", "en"}, default "en"
        The figure's language.

    Returns
    -------
    Figure
        Its `table` is a copy of the one given.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> swept = cd.sweep(cd.network(nx.barbell_graph(3, 0)), measures=["count"], levels=[2, 3], resolutions=[1])
    >>> cd.plot.sweep(swept).table["communities"].tolist()
    [2, 2]
    """
    settings = table.assign(level=[f"{level:g}" if pd.notna(level) else "–" for level in table["level"]])
    settings = settings.drop_duplicates(["measure", "resolution", "level"]).set_index(
        ["measure", "resolution", "level"]
    )
    measures, resolutions, levels = (settings.index.unique(name) for name in settings.index.names)
    full = settings.reindex(pd.MultiIndex.from_product([measures, resolutions, levels]))
    values, counts = (full[name].to_numpy(float).reshape(len(measures), -1) for name in ("agreement", "communities"))
    made, axes = _grid(
        values,
        [MEASURES[name].title.to(lang) for name in measures],
        [*levels] * len(resolutions),
        Text("NMI with the default", "与默认结果的 NMI").to(lang),
        (max(16, 76 / len(levels)), 18),
        notes=np.where(np.isnan(counts), "", np.char.mod("%.0f", counts)),
        below=28,
    )
    for i, resolution in enumerate(resolutions):
        axes.axvline(i * len(levels), color="white", lw=3)
        title = Text(f"pruning level\nat resolution {resolution:g}", f"剪枝水平\n分辨率 {resolution:g}")
        write(axes, (i + 0.5) * len(levels), len(measures) + 1, title.to(lang), size=8, va="top")
    made.table = table.copy()
    return made


@styled
def heatmap(part: Partition, *, top: Count = 50, lang: Lang | None = None) -> Figure:
    """Draw the association of the commonest words as a heat map, ordered by theme. A frame marks each theme.

    The association is the Ochiai coefficient, or the co-word count if the frequencies are unknown.

    Parameters
    ----------
    part : Partition
        The result of `cdwork.detect`.
    top : int, default 50
        How many of the commonest words to draw.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` has a row and a column for each word, in the order drawn.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> keywords = ["tea; cup", "tea; cup; pot", "tea; rice", "rice; bowl", "rice; bowl"]
    >>> part = cd.detect(cd.read(pd.DataFrame({"keywords": keywords})), "leiden")
    >>> cd.plot.heatmap(part, top=3).table.loc["rice"].round(2).sort_index().to_dict()
    {'bowl': 0.82, 'rice': 1.0, 'tea': 0.33}
    """
    net, kind = part.network, "count" if part.network.frequency is None else "ochiai"
    table = matrix(part, kind=kind, top=top)  # type: ignore[arg-type]
    drawn = [net.words[position] for position in part.ranking if net.words[position] in table.index]
    words = pd.Index([*drawn, *table.index.difference(drawn, sort=False)], dtype=object, name="word")
    table = table.loc[words, words]
    values = np.where(np.eye(len(words)), np.nan, table.to_numpy(float))
    names, side = [label(word, 24) for word in words], float(np.clip(260 / len(words), 1.25 * LEAST_FONT, 18))
    scale = MEASURES[kind].title.to(lang or net.lang)
    most = float(np.nanmax(values, initial=0)) or 1
    made, axes = _grid(values, names, names, scale, (side, side), font=min(8, side / 1.25), most=most)
    member, palette = themes_of(part, drawn), colours(part)
    for number, start, size in zip(*np.unique(member, return_index=True, return_counts=True), strict=True):
        axes.add_patch(Rectangle((start, start), size, size, fill=False, color=palette[number], lw=1.4, clip_on=False))
    made.table = table
    return made


@styled
def memberships(part: Partition, *, like: Partition | None = None, lang: Lang | None = None) -> Figure:
    """Draw soft memberships: a bar for each word, shared among the communities.

    The bars are grouped by community, the surest first. At most 300 words and 40 communities are drawn.

    Parameters
    ----------
    part : Partition
        A result of "dsne", "tscda" or "lpa_seeded".
    like : Partition, optional
        Another partition, whose colours the matching communities keep.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` has a row for each bar and a column for each community.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> part = cd.detect(nx.barbell_graph(3, 0), "lpa_seeded", labels={0: "left", 5: "right"})
    >>> cd.plot.memberships(part).table.loc[0].to_dict()
    {'left': 1.0, 'right': 0.0}
    """
    name = "probabilities" if "probabilities" in part.details else "memberships"
    table, lang = (
        detail(part, name, Text("DSNE, TSCDA and lpa_seeded give them.", "DSNE、TSCDA 和 lpa_seeded 才会产生。")),
        lang or part.network.lang,
    )
    table = table.iloc[part.ranking[np.unique(np.linspace(0, len(table) - 1, MOST_BARS).astype(int))], :MOST_STACKED]
    shares = np.nan_to_num(table.to_numpy(float))
    order = np.lexsort((-shares.max(axis=1), shares.argmax(axis=1)))
    made = figure(PAGE, 2.1, table.iloc[order].astype(float))
    axes = axes_within(made, 42, 24)
    tops = np.c_[np.zeros(len(order)), shares[order].cumsum(axis=1)].T
    for bottom, top, colour in zip(tops, tops[1:], colours(part, like)[1:], strict=False):
        axes.stairs(top, baseline=bottom, fill=True, color=colour, lw=0)
    axes.set(xlim=(0, len(order)), ylim=(0, 1), xticks=[], yticks=[0, 0.5, 1])
    axes.set_xlabel(Text("Words, by community", "词（按社区排列）").to(lang))
    axes.set_ylabel(Text("Membership", "隶属度").to(lang))
    return made
