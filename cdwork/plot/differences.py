"""Groups of documents side by side: their themes, their words and their networks."""

from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection, PolyCollection

from cdwork.analysis.groups import differences as group_tables
from cdwork.analysis.time.periods import Periods
from cdwork.evidence.significance import ALPHA
from cdwork.graph.build import rebuild
from cdwork.messages import InputError, Lang, Text, language_of
from cdwork.model import Corpus, Network, Partition
from cdwork.options import Count
from cdwork.plot.canvas import (
    INK,
    PAGE,
    PALETTE,
    Figure,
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
from cdwork.plot.layout import LINE, Layout, layout
from cdwork.plot.networks import Panel, side_by_side
from cdwork.plot.time import MOST_PANELS, trends

ROW, NAMES, FONT = 13, 132, 7.5  # points
MOST_NETWORKS, MOST_NAMED = 6, 30


def _bar(left: float, length: float, y: float) -> list[tuple[float, float]]:
    return [(left, y - 4), (left, y + 4), (left + length, y + 4), (left + length, y - 4)]


@styled
def crosstab(part: Partition, *, by: str, lang: Lang | None = None) -> Figure:
    """Draw each theme's share of each group as a bar, with its 95% interval.

    A star marks a theme whose shares really differ. Only the first 24 themes are drawn.

    Parameters
    ----------
    part : Partition
        The themes of documents that have records.
    by : str
        What divides the documents into groups, as in `cdwork.crosstab`. Periods are drawn by `cdwork.plot.trends`.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` is that of `cdwork.crosstab`. For periods it has no `p_value`.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> rows = [("north", "tea; cup")] * 15 + [("south", "tea; cup")] * 5 + [("south", "rice; bowl")] * 15
    >>> corpus = cd.read(pd.DataFrame(rows, columns=["region", "keywords"]))
    >>> figure = cd.plot.crosstab(cd.detect(corpus, "leiden"), by="region")
    >>> figure.table.groupby("group")["documents"].sum().to_dict()
    {'north': 15, 'south': 20}
    """
    groups, lang = group_tables.groups_of(part, by), lang or part.network.lang
    if isinstance(groups, Periods):
        return trends(part, time_unit=groups.name, lang=lang)  # type: ignore[arg-type]
    table, sizes = group_tables.crosstab(part, by=by), groups.tally(groups.counted)
    count, width = min(part.theme_count, MOST_PANELS), (PAGE * 72 - NAMES) / len(sizes)
    shown, names = table.head(count * len(sizes)), [label(name, 24) for name in groups.labels]
    upright = FONT * max(map(em_width, names)) > width - 4
    head, body = (FONT * max(map(em_width, names)) if upright else 10) + 18, ROW * count + 18
    made = figure(PAGE, (head + body) / 72, table)
    axes, top = on_points(made), min(np.ceil(10 * shown["high"].max()) / 10, 1) if count else 1
    scale, bars, whiskers = (width - (26 if len(sizes) <= 4 else 6)) / top, [], []
    for number, row in enumerate(shown.fillna({"share": 0}).itertuples()):
        theme, group = divmod(number, len(sizes))
        left, y = NAMES + group * width, body - ROW * (theme + 0.5)
        bars.append(_bar(left, scale * row.share, y))
        whiskers.append([(left + scale * row.low, y), (left + scale * row.high, y)])
        if len(sizes) <= 4:
            write(axes, left + scale * row.high + 2, y, f"{row.share:.1%}", size=7, ha="left", color="0.35")
        if group == 0:
            name = fitted(theme_title(part, theme, lang), (NAMES - 16) / FONT) + (" *" if row.p_value <= ALPHA else "")
            write(axes, 4, y, name, size=FONT, ha="left")
    for group, name in enumerate(names):
        left, style = NAMES + group * width, {"rotation": 90, "va": "bottom"} if upright else {}
        write(axes, left, body + (12 if upright else 17), name, size=FONT, ha="left", **style)
        write(axes, left, body + 6, f"n={sizes[group]:,}", size=7, ha="left", color="0.35")
        whiskers.append([(left, body), (left, 17), (left + scale * top, 17)])
        write(axes, left + scale * top, 11, f"{top:.0%}", size=7, ha="right", color="0.35")
    fill = np.repeat(colours(part)[1 : count + 1], len(sizes))
    axes.add_collection(PolyCollection(bars, facecolors=fill, alpha=0.75, linewidths=0), autolim=False)
    axes.add_collection(LineCollection(whiskers, colors=INK, linewidths=0.5), autolim=False)
    return made


@styled
def distinctive(data: Corpus | Network | Partition, *, by: str, top: Count = 12, lang: Lang | None = None) -> Figure:
    """Draw each group's distinctive words that pass their test. A bar's length is the log-likelihood ratio.

    Parameters
    ----------
    data : Corpus, Network or Partition
        Its documents must have records.
    by : str
        What divides the documents into groups, as in `cdwork.crosstab`.
    top : int, default 12
        The most words to draw for a group.
    lang : {"zh", "en"}, optional
        The figure's language. By default it is that of the words.

    Returns
    -------
    Figure
        Its `table` has the rows of `cdwork.distinctive` that are drawn.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> rows = [("north", "tea; cup")] * 15 + [("south", "tea; cup")] * 5 + [("south", "rice; bowl")] * 15
    >>> corpus = cd.read(pd.DataFrame(rows, columns=["region", "keywords"]))
    >>> cd.plot.distinctive(corpus, by="region").table.query("group == 'south'")["word"].tolist()
    ['bowl', 'rice']
    """
    table, labels = group_tables.distinctive(data, by=by, top=max(top, 20)), group_tables.groups_of(data, by).labels
    lang = lang or language_of(table["word"].tolist())
    shown = table[table["p_value"] <= ALPHA].groupby("group", sort=False).head(top)
    lists = {name: rows for name in labels if len(rows := shown[shown["group"] == name])}
    columns = min(max(len(lists), 2), 3)
    width, tall = PAGE * 72 / columns, ROW * max(map(len, lists.values()), default=0) + 22
    height = tall * max(-(-len(lists) // columns), 1) + 8
    made = figure(PAGE, height / 72, shown)
    axes, bars, fill = on_points(made), [], []
    names = [fitted(word, width / 2 / FONT) for word in shown["word"]]
    indent = FONT * max(map(em_width, names), default=0) + 8
    for number, (name, rows) in enumerate(lists.items()):
        left, head = number % columns * width + indent, height - number // columns * tall - 9
        write(axes, left, head, fitted(name, (width - indent) / 8.5), size=8.5, ha="left")
        for place, (word, ratio) in enumerate(zip(rows["word"], rows["log_likelihood"], strict=True), 1):
            y, length = head - ROW * place - 1, (width - indent - 26) * ratio / shown["log_likelihood"].max()
            write(axes, left - 3, y, fitted(word, width / 2 / FONT), size=FONT, ha="right")
            write(axes, left + length + 2, y, f"{ratio:.0f}", size=7, ha="left", color="0.35")
            bars.append(_bar(left, length, y))
            fill.append(PALETTE[number % len(PALETTE)])
    if shown.empty:
        write(axes, PAGE * 36, height / 2, Text("No word passes its test.", "没有通过检验的特征词。").to(lang), size=8)
    axes.add_collection(PolyCollection(bars, facecolors=fill, alpha=0.75, linewidths=0), autolim=False)
    return made


@styled
def groups(part: Partition, *, by: str) -> Figure:
    """Draw the network of each of the six largest groups, with the words in the same places and colours.

    Node area shows the share of the group's documents that hold the word. The commonest words are named.

    Parameters
    ----------
    part : Partition
        The themes of documents that have records.
    by : str
        What divides the documents into groups, as in `cdwork.crosstab`.

    Returns
    -------
    Figure
        Its `table` has those shares, with a row for each word and a column for each group drawn.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> rows = [("north", "tea; cup")] * 15 + [("south", "tea; cup")] * 5 + [("south", "rice; bowl")] * 15
    >>> corpus = cd.read(pd.DataFrame(rows, columns=["region", "keywords"]))
    >>> cd.plot.groups(cd.detect(corpus, "leiden"), by="region").table.loc["tea"].to_dict()
    {'south': 0.25, 'north': 1.0}
    """
    found, net, places = group_tables.groups_of(part, by), part.network, layout(part)
    sizes, corpus = found.tally(found.counted), net.corpus or found.corpus
    chosen = np.sort(np.argsort(-sizes, kind="stable")[: min(MOST_NETWORKS, np.count_nonzero(sizes))])
    own = [
        Corpus(corpus.words, corpus.need_documents()[np.flatnonzero(found.counted & (found.codes == n))])
        for n in chosen
    ]
    shares = np.array([each.frequency for each in own]) / sizes[chosen, None]
    fill, cells = np.array(colours(part))[part.membership], []
    for group, each, share in zip(chosen, own, shares, strict=True):
        sized = replace(places, radius=1.2 * places.radius.max() * np.sqrt(share / max(shares.max(), 1e-9)))
        title = f"{label(found.labels[group])} (n = {sizes[group]:,})"
        cells.append(Panel(title, _network_of(net, each), _named(sized, net, share), fill))
    return side_by_side(
        cells, pd.DataFrame(shares.T, net.index, pd.Index([found.labels[n] for n in chosen], name="group"))
    )


def _network_of(net: Network, corpus: Corpus) -> Network:
    """A threshold that suits the whole corpus may leave a small group with no edge."""
    try:
        return rebuild(net, corpus)
    except InputError:
        return Network.from_edges(net.words, np.empty((0, 2)), np.empty(0))


def _named(places: Layout, net: Network, share: np.ndarray) -> Layout:
    """The layout with labels large enough for half a page, on as many of the commonest words as have room."""
    reach = ((places.xy + places.half).max(axis=0) - (places.xy - places.half).min(axis=0)).max()
    size = 7.2 / min(1.3, (PAGE * 36 - 10) / reach)
    font, half = np.zeros(len(share)), np.zeros((len(share), 2))
    low, high = (places.xy - places.half).min(axis=0), (places.xy + places.half).max(axis=0)
    for word in net.order[np.argsort(-share[net.order], kind="stable")][: min(MOST_NAMED, np.count_nonzero(share))]:
        own, named = np.array([em_width(label(net.words[word])), LINE]) * size / 2, font > 0
        clear = (np.abs(places.xy[named] - places.xy[word]) >= half[named] + own).any(axis=1).all()
        spare = (reach - (high - low)[0]) / 2
        if clear and low[0] - spare <= places.xy[word, 0] - own[0] and places.xy[word, 0] + own[0] <= high[0] + spare:
            font[word], half[word] = size, own
    return replace(places, font=font)
