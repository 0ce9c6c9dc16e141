"""Each period's own themes, and how they lead into the next period's (Cobo et al. 2011)."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from cdwork.analysis.groups.differences import WordCounts
from cdwork.analysis.groups.group_by import Groups
from cdwork.analysis.time.periods import by_time
from cdwork.analysis.time.slices import Slicing, slices
from cdwork.graph.build import network, redrawn
from cdwork.messages import InputError
from cdwork.methods.detection import detect
from cdwork.methods.families.family import options_for_now
from cdwork.model import Corpus, Partition
from cdwork.options import checked
from cdwork.settings import TimeUnit
from cdwork.topics.topic_model import model_of

LEAST_LINK = 0.2  # the inclusion index, counted from what chance would give
LEADING = 3  # the words that name a theme
DEFAULT_PERIODS = 3


@dataclass(frozen=True)
class Theme:
    """A theme of one period. `main` is the number of the whole corpus's theme that most of its documents have."""

    period: str
    number: int
    words: tuple[str, ...]
    documents: int
    main: int

    @property
    def name(self) -> str:
        return ", ".join(self.words[:LEADING])


@dataclass(frozen=True, eq=False)
class Evolution:
    """The table of `evolution`, the documents with words in each period, and every period's themes in order."""

    table: pd.DataFrame
    period_sizes: dict[str, int]
    themes: list[Theme]


@checked
def evolution(
    part: Partition, *, periods: Slicing = DEFAULT_PERIODS, time_unit: TimeUnit | None = None
) -> pd.DataFrame:
    """Find each period's own themes, and link those of neighbouring periods.

    Themes vary from sample to sample, so changes show even in shuffled data. Only a theme that appears or ends
    is tested.

    Parameters
    ----------
    part : Partition
        The themes of documents that have years or dates. Each period's themes are found with its options.
    periods : int, str or list, default 3
        How many periods, from 2 to 8, chosen to balance the documents. Or their spans, as in
        ``["2000-2009", "2010-2018"]``. Or the years in which a new one starts, as in ``[2010, 2015]``.
        Each period needs 20 documents.
    time_unit : {"year", "month", "day"}, optional
        The unit that the periods are made of. By default it suits the span of the dates.

    Returns
    -------
    pandas.DataFrame
        A row for each link [1]_, and for each theme that has no link to a neighbouring period.

        - `period`, `theme`, `words`: the earlier period, and its theme's number and leading words.
        - `next_period`, `next_theme`, `next_words`: the same for the later period.
        - `change`: "continue", "split" or "merge" for a link. "appear" or "end" for a theme with none.
        - `shared`, `inclusion`: a link's shared words, and their number over that of the smaller theme's words.
        - `word`, `p_value`: a leading word of a theme that appears or ends. `p_value` is small if that word really is
          commoner in the theme's period. It is adjusted for every word and period.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> rows = [(2020, "tea; cup"), (2020, "film; reel"), (2021, "tea; cup"), (2021, "video; phone")] * 15
    >>> part = cd.detect(cd.read(pd.DataFrame(rows, columns=["year", "keywords"]), top=6), "leiden")
    >>> cd.evolution(part, periods=2)["change"].tolist()
    ['continue', 'end', 'appear']

    References
    ----------
    .. [1] Cobo, M. J., López-Herrera, A. G., Herrera-Viedma, E. and Herrera, F. (2011). An approach for detecting,
       quantifying, and visualizing the evolution of a research field: A practical application to the Fuzzy Sets
       Theory field. Journal of Informetrics, 5(1), 146-166.
    """
    return find_evolution(part, periods=periods, time_unit=time_unit).table


def find_evolution(
    part: Partition, *, periods: Slicing = DEFAULT_PERIODS, time_unit: TimeUnit | None = None
) -> Evolution:
    groups = slices(by_time(part, time_unit), periods)
    found = [_themes(part, groups, number) for number in range(len(groups.labels))]
    rows = [row for number, pair in enumerate(pairwise(found)) for row in _changes(*pair, groups, number)]
    columns = ["period", "theme", "words", "next_period", "next_theme", "next_words", "change", "shared", "inclusion"]
    table = pd.DataFrame(rows, columns=[*columns, "word", "p_value"])
    table = table.astype({"theme": "Int64", "next_theme": "Int64", "inclusion": float, "p_value": float})
    sizes = dict(zip(groups.labels, groups.tally(groups.worded).tolist(), strict=True))
    themes = [theme for of_period in found for theme in of_period]
    table.attrs = {"periods": sizes, "themes": [vars(theme) for theme in themes]}
    return Evolution(table, sizes, themes)


def _themes(part: Partition, groups: Groups, number: int) -> list[Theme]:
    label, rows = groups.labels[number], np.flatnonzero(groups.worded & (groups.codes == number))
    try:
        own = _detected(part, groups.corpus, rows)
    except InputError as error:
        raise InputError(
            f"The themes of {label} cannot be found with these options. {error.text}",
            f"无法用当前的选项划分 {label} 的主题。{error.text.zh}",
        ) from None
    theirs, main = own.document_themes, part.document_themes[rows]
    return [
        Theme(
            label,
            n,
            tuple(map(str, words)),
            int((theirs == n).sum()),
            int(np.bincount(main[theirs == n], minlength=1).argmax()),
        )
        for n, words in enumerate(list(own.communities.values())[: own.theme_count], 1)
    ]


def _detected(part: Partition, whole: Corpus, rows: np.ndarray) -> Partition:
    """The same steps on some of the documents. Words that were chosen for their themes are chosen afresh."""
    net, options, model = part.network, options_for_now(part), None
    corpus = Corpus(whole.words, whole.need_documents()[rows], chosen=whole.chosen, source=whole.source)
    if options.get("vectors") is not None:
        options["vectors"] = model_of(net).encoded(options["vectors"])[rows]
    if not whole.chosen:
        own = network(corpus.select(np.flatnonzero(np.asarray(corpus.frequency))), prune=None)
        corpus, model = own.corpus or corpus, own.topic_model
    rebuilt = redrawn(net, corpus, model)
    if options.get("k"):
        with suppress(InputError):  # a period may not have as many themes as the whole, and then chooses its number
            return detect(rebuilt, part.method, seed=part.seed, **options)
        del options["k"]
    return detect(rebuilt, part.method, seed=part.seed, **options)


def _changes(earlier: list[Theme], later: list[Theme], groups: Groups, number: int) -> Iterator[tuple[Any, ...]]:
    vocabulary = len({word for theme in (*earlier, *later) for word in theme.words})
    links = [(old, new, *link) for old in earlier for new in later if (link := _link(old, new, vocabulary))]
    heirs, parents = Counter(link[0] for link in links), Counter(link[1] for link in links)
    for old, new, shared, inclusion in links:
        change = "merge" if parents[new] > 1 else "split" if heirs[old] > 1 else "continue"
        yield old.period, old.number, old.name, new.period, new.number, new.name, change, shared, inclusion, None, None
    before, after = groups.labels[number : number + 2]
    pair = np.where(np.isin(groups.codes, (number, number + 1)), groups.codes - number, -1)
    counts = WordCounts(replace(groups, labels=[before, after], codes=pair))

    def test(theme: Theme, side: int) -> tuple[str, float]:
        """The leading word that is most clearly commoner on this side, and its p-value."""
        tested = [word for word in theme.words[:LEADING] if word in counts.words]
        p_values = {word: counts.p_value(side, counts.words.index(word)) * (len(groups.labels) - 1) for word in tested}
        word = min(p_values, key=p_values.__getitem__, default=theme.words[0])
        return word, min(p_values.get(word, 1.0), 1.0)

    for old in (theme for theme in earlier if theme not in heirs):
        yield before, old.number, old.name, after, None, None, "end", None, None, *test(old, 0)
    for new in (theme for theme in later if theme not in parents):
        yield before, None, None, after, new.number, new.name, "appear", None, None, *test(new, 1)


def _link(old: Theme, new: Theme, vocabulary: int) -> tuple[str, float] | None:
    """The shared words and the inclusion index, if they share a first or second word, or far more than by chance."""
    shared = [word for word in old.words if word in new.words]
    smaller, larger = sorted((len(old.words), len(new.words)))
    inclusion, chance = len(shared) / smaller, larger / vocabulary
    leading = {*old.words[:2], *new.words[:2]}.intersection(shared)
    clear = len(shared) > 1 and inclusion - chance >= LEAST_LINK * (1 - chance)
    return (", ".join(shared), inclusion) if clear or leading else None
