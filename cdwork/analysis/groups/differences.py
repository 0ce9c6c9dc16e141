"""How themes and words differ between groups of documents."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import xlogy

from cdwork.analysis.groups.group_by import COMPARING, Groups, by_values, documents_behind
from cdwork.analysis.time.periods import STEPS, by_time
from cdwork.edit.conditions import column_named
from cdwork.evidence.proportions import differs, exceeds, holm, wilson
from cdwork.model import Corpus, Network, Partition, sort_order
from cdwork.options import Count, checked

FEWEST_DOCUMENTS = 3  # that a word must be in to be tested


def groups_of(data: Corpus | Network | Partition, by: str) -> Groups:
    """`by` is a column of the records, or year, month or day."""
    corpus = documents_behind(data, COMPARING)
    if by in STEPS and (by == "year" or corpus.record_table is None or by not in corpus.record_table):
        return by_time(corpus, by)  # type: ignore[arg-type]
    column = column_named(corpus, str(by), "by")
    if column.name in ("year", "date"):
        return by_time(corpus, "year" if column.name == "year" else None)
    return by_values(corpus, column)


@checked
def crosstab(part: Partition, *, by: str) -> pd.DataFrame:
    """Compare each theme's share of the documents between groups.

    Parameters
    ----------
    part : Partition
        The themes of documents that have records.
    by : str
        A column of `corpus.records`, or "year", "month" or "day". Over ten different numbers are cut into ranges.
        Over ten different names give the nine largest groups, and the rest are pooled as "(others)". The pool is
        "(smaller groups)" if a real group has that name.

    Returns
    -------
    pandas.DataFrame
        A row for each `theme` and `group`.

        - `documents`, `share`: the group's documents that are in the theme, as a number and as a share.
        - `low`, `high`: the share's 95% Wilson interval [1]_.
        - `p_value`: tests whether the theme's share is the same in every group. It is adjusted for the other themes
          by Holm's method [2]_.

        ``attrs["missing"]`` counts the documents with no value.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> rows = [("north", "tea; cup")] * 15 + [("south", "tea; cup")] * 5 + [("south", "rice; bowl")] * 15
    >>> corpus = cd.read(pd.DataFrame(rows, columns=["region", "keywords"]))
    >>> part = cd.detect(corpus, "leiden")
    >>> table = cd.crosstab(part, by="region")
    >>> table[table["theme"] == part.labels["tea"]].set_index("group")["share"].to_dict()
    {'south': 0.25, 'north': 1.0}

    References
    ----------
    .. [1] Wilson, E. B. (1927). Probable inference, the law of succession, and statistical inference.
       Journal of the American Statistical Association, 22(158), 209-212.
    .. [2] Holm, S. (1979). A simple sequentially rejective multiple test procedure.
       Scandinavian Journal of Statistics, 6(2), 65-70.
    """
    groups = groups_of(part, by)
    hits, tested = theme_counts(part, groups), groups.tally(groups.worded)
    table = shares(part, groups)
    table["p_value"] = np.repeat(holm(np.array([differs(row, tested) for row in hits])), len(groups.labels))
    table.attrs["missing"] = groups.missing
    return table


def theme_counts(part: Partition, groups: Groups) -> np.ndarray:
    """The documents of each theme (row) in each group (column)."""
    themes, width = part.document_themes, len(groups.labels)
    cells = (themes * width + groups.codes)[groups.worded]
    return np.bincount(cells, minlength=(len(part.sizes) + 1) * width).reshape(-1, width)[1 : part.theme_count + 1]


def shares(part: Partition, groups: Groups) -> pd.DataFrame:
    hits, sizes = theme_counts(part, groups), groups.tally(groups.counted)
    low, high = wilson(hits, sizes)
    share = np.divide(hits, sizes, out=np.full(hits.shape, np.nan), where=sizes > 0)
    rows = pd.MultiIndex.from_product([part.theme_names, groups.labels], names=["theme", "group"])
    columns = {"documents": hits, "share": share, "low": low, "high": high}
    return pd.DataFrame({name: values.ravel() for name, values in columns.items()}, rows).reset_index()


@checked
def distinctive(data: Corpus | Network | Partition, *, by: str, top: Count = 20) -> pd.DataFrame:
    """Find the words that each group uses more than the others do.

    A word must be in three documents or more. The pool of smaller groups gets no words of its own.

    Parameters
    ----------
    data : Corpus, Network or Partition
        Its documents must have records.
    by : str
        What divides the documents into groups, as in `cdwork.crosstab`.
    top : int, default 20
        The most words to list for a group.

    Returns
    -------
    pandas.DataFrame
        A row for each `group` and `word`. A group's most distinctive word comes first.

        - `documents`, `share`: the group's documents that hold the word, as a number and as a share.
        - `elsewhere`: the share of the other groups' documents that hold it.
        - `log_likelihood`: the log-likelihood ratio [1]_, which ranks the words.
        - `p_value`: adjusted for every word and group. It is small only if the word is in more of the group's
          documents and is more of its words too. So a group gains nothing by having longer documents.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> rows = [("north", "tea; cup")] * 15 + [("south", "tea; cup")] * 5 + [("south", "rice; bowl")] * 15
    >>> corpus = cd.read(pd.DataFrame(rows, columns=["region", "keywords"]))
    >>> cd.distinctive(corpus, by="region", top=1)[["group", "word", "share", "elsewhere"]].to_numpy().tolist()
    [['south', 'bowl', 0.75, 0.0], ['north', 'cup', 1.0, 0.25]]

    References
    ----------
    .. [1] Dunning, T. (1993). Accurate methods for the statistics of surprise and coincidence.
       Computational Linguistics, 19(1), 61-74.
    """
    groups = groups_of(data, by)
    words = WordCounts(groups)
    rows = [
        (label, words.words[word], *words.numbers(group, word), ratios[word], words.p_value(group, word))
        for group, label in enumerate(groups.labels[: len(groups.labels) - groups.pooled])
        for ratios in [words.log_likelihood(group)]
        for word in np.argsort(-ratios, kind="stable")[: min(top, np.count_nonzero(ratios))]
    ]
    columns = ["group", "word", "documents", "share", "elsewhere", "log_likelihood", "p_value"]
    return pd.DataFrame(rows, columns=columns).astype({"p_value": float})


class WordCounts:
    """In how many of each group's documents (row) each word (column) is. Rare words are left out."""

    def __init__(self, groups: Groups) -> None:
        corpus, rows = groups.corpus, np.flatnonzero(groups.worded)
        member = sparse.csr_array(
            (np.ones(len(rows)), (groups.codes[rows], rows)), (len(groups.labels), len(groups.codes))
        )
        every = member @ corpus.present
        kept = np.flatnonzero(every.sum(axis=0) >= FEWEST_DOCUMENTS)
        kept = kept[sort_order([corpus.words[word] for word in kept])]
        self.words = [corpus.words[word] for word in kept]
        self.held = every[:, kept].toarray().astype(int)
        self.totals = self.held.sum(axis=0)
        self.lengths, self.sizes = every.sum(axis=1).astype(int), groups.tally(groups.worded)
        self._counted = groups.tally(groups.counted)

    def numbers(self, group: int, word: int) -> tuple[int, float, float]:
        """The word's documents in the group, and their share there and elsewhere."""
        held, size = self.held[group, word], self._counted[group]
        return held, held / size, (self.totals[word] - held) / (self._counted.sum() - size)

    def log_likelihood(self, group: int) -> np.ndarray:
        """G² of each word against all the others, in this group and the rest; 0 unless the group uses it more."""
        here, there = self.held[group], self.totals - self.held[group]
        length, total = self.lengths[group], self.lengths.sum()
        cells = xlogy(here, here) + xlogy(there, there)
        cells += xlogy(length - here, length - here) + xlogy(total - length - there, total - length - there)
        margins = xlogy(self.totals, self.totals) + xlogy(total - self.totals, total - self.totals)
        margins += xlogy(length, length) + xlogy(total - length, total - length) - xlogy(total, total)
        more = (here * total > self.totals * length) & (here * self.sizes.sum() > self.totals * self.sizes[group])
        return np.where(more, np.maximum(2 * (cells - margins), 0), 0)

    def p_value(self, group: int, word: int) -> float:
        """Fisher's test on documents and on words, whichever is weaker, times the number of tests (Bonferroni)."""
        held, every = self.held[group, word], self.totals[word]
        weaker = max(exceeds(held, sizes[group], every, sizes.sum()) for sizes in (self.sizes, self.lengths))
        return min(weaker * self.held.size, 1.0)
