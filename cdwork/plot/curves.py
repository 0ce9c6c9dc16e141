"""Line charts and histograms."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator, NullLocator

from cdwork.evidence.significance import Significance
from cdwork.messages import Lang, Text
from cdwork.model import Partition
from cdwork.plot.canvas import (
    GREY,
    PAGE,
    PALETTE,
    Figure,
    axes_within,
    detail,
    em_width,
    figure,
    label,
    styled,
)

MODULARITY, COMMUNITIES = Text("Modularity", "模块度"), Text("Communities", "社区数")
LOSSES = {
    "reconstruction": "重构",
    "modularity": "模块度",
    "clustering": "聚类",
    "consistency": "互监督",
    "balance": "均衡",
}


@styled
def lines(table: pd.DataFrame | pd.Series, *, ylabel: str = "") -> Figure:
    """Draw a line for each column of a table, against its index.

    Parameters
    ----------
    table : pandas.DataFrame or pandas.Series
        The numbers. The name of its index labels the x-axis.
    ylabel : str, optional
        The label of the y-axis.

    Returns
    -------
    Figure
        Its `table` is a copy of the one given.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> scores = pd.DataFrame({"leiden": [1.0, 0.8], "lpa": [0.9, 0.4]}, pd.Index([0.1, 0.5], name="mu"))
    >>> axes = cd.plot.lines(scores, ylabel="NMI").axes[0]
    >>> len(axes.lines), axes.get_xlabel()
    (2, 'mu')
    """
    table = pd.DataFrame(table)
    names = [label(name) for name in table.columns]
    made = figure(PAGE, 3, table)
    axes = axes_within(made, 46, 34, 48 + 8 * max(map(em_width, names)))
    # Markers tell the lines apart in a grey print.
    drawn = [
        axes.plot(table.index, values.astype(float), marker="os^Dv<>p"[i % 8] if len(table) <= 25 else "", ms=3.5)[0]
        for i, (_, values) in enumerate(table.items())
    ]
    axes.set(xlabel=table.index.name or "", ylabel=ylabel)
    axes.legend(drawn, names, loc="upper left", bbox_to_anchor=(1, 1))
    return made


def count_axis(axes: Any, counts: np.ndarray) -> None:
    """A log x-axis for numbers of communities, since the first few levels matter most."""
    ticks = [t for t in np.outer(10 ** np.arange(7), (1, 2, 5)).ravel() if t <= counts.max()]
    axes.set_xscale("log")
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])


@styled
def levels(part: Partition, *, lang: Lang | None = None) -> Figure:
    """Draw the modularity of each level of a hierarchy, and mark the chosen level.

    Parameters
    ----------
    part : Partition
        A result that has a hierarchy, such as that of "girvan_newman".
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` has the `modularity` for each number of communities.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> part = cd.detect(nx.barbell_graph(3, 0), "girvan_newman")
    >>> cd.plot.levels(part).axes[0].get_title()
    'k = 2, Q = 0.357'
    """
    lang = lang or part.network.lang
    quality = detail(part, "hierarchy", Text("Girvan-Newman gives one.", "Girvan-Newman 算法才会产生。")).modularity
    made = figure(PAGE, 2.4, quality.to_frame())
    axes = axes_within(made, 46, 34, top=20)
    axes.plot(quality.index, quality, marker="o" if len(quality) <= 40 else "", ms=3)
    count_axis(axes, quality.index)
    k = len(part.sizes)
    axes.axvline(k, color=GREY, lw=0.8, ls="--")
    axes.plot(k, quality[k], "o", color=PALETTE[3])
    axes.set(xlabel=COMMUNITIES.to(lang), ylabel=MODULARITY.to(lang), title=f"k = {k}, Q = {quality[k]:.3f}")
    return made


@styled
def losses(part: Partition, *, lang: Lang | None = None) -> Figure:
    """Draw each loss of a trained method, by epoch.

    Parameters
    ----------
    part : Partition
        A result of "dsne".
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` has a row for each epoch and a column for each loss.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> part = cd.detect(nx.barbell_graph(3, 0), "dsne", k=2, pretrain_epochs=2, epochs=3)
    >>> list(cd.plot.losses(part).table)
    ['reconstruction', 'modularity', 'clustering', 'consistency', 'balance']
    """
    table, chinese = (
        detail(part, "losses", Text("DSNE gives them.", "DSNE 才会产生。")),
        (lang or part.network.lang) == "zh",
    )
    shown = table.dropna(axis=1, how="all")
    if chinese:
        shown = shown.rename(columns=LOSSES).rename_axis("训练轮次")
    made = lines(shown if shown.size else table, ylabel="损失" if chinese else "loss")
    made.table = table.copy()
    return made


@styled
def significance(result: Significance, *, lang: Lang = "en") -> Figure:
    """Draw the modularity of the real data beside a histogram of its values in the shuffles.

    Parameters
    ----------
    result : Significance
        The result of `cdwork.significance`.
    lang : {"zh", "en"}, default "en"
        The figure's language.

    Returns
    -------
    Figure
        Its `table` has each shuffle's `modularity`. Every row repeats the `observed` one and the `p_value`.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> corpus = cd.read(pd.DataFrame({"keywords": ["tea; cup; pot", "rice; bowl; spoon"] * 10}), top=6)
    >>> result = cd.significance(cd.detect(corpus, "leiden"), shuffles=5)
    >>> cd.plot.significance(result).table["observed"].round(2).tolist()
    [0.5, 0.5, 0.5, 0.5, 0.5]
    """
    table = pd.DataFrame({"modularity": result.null}, pd.RangeIndex(1, len(result.null) + 1, name="shuffle"))
    made = figure(PAGE, 2.3, table.assign(observed=result.modularity, p_value=result.p_value))
    axes = axes_within(made, 42, 34, top=24)
    heights, bounds = np.histogram(result.null, 16)
    shuffled = axes.stairs(heights, bounds, fill=True, color=GREY)
    real = axes.axvline(result.modularity, color=PALETTE[3], lw=2)
    names = Text("Shuffled documents", "随机置换的文档"), Text("Real data", "实际数据")
    texts = names[0].to(lang), f"{names[1].to(lang)} (p = {result.p_value:.3f})"
    axes.legend((shuffled, real), texts, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0)
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.set(xlabel=MODULARITY.to(lang), ylabel=Text("Shuffles", "次数").to(lang))
    return made
