"""How themes and words differ between groups of documents."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import xlogy

from cdwork.analysis.documents import assignment
from cdwork.analysis.groups.group_by import COMPARING, Groups, by_values, documents_behind
from cdwork.analysis.time.periods import STEPS, by_time
from cdwork.edit.conditions import column_named
from cdwork.evidence.proportions import differs, exceeds, holm, wilson
from cdwork.model import Partition, sort_order
from cdwork.options import Count, checked

FEWEST_DOCUMENTS = 3  # that a word must be in to be tested


def groups_of(data: Any, by: str) -> Groups:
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
    """Each theme's share of each group's documents, with its 95% Wilson interval from `low` to `high`.

    `by` names a column of `corpus.records`, or is "year", "month" or "day". A column of many numbers is cut into
    ranges, and past ten groups the smaller are pooled. `p_value` tests whether the theme's share is the same in every
    group, and is adjusted for the other themes (Holm). ``attrs["missing"]`` counts the documents with no value.
    """
    groups = groups_of(part, by)
    hits, tested = theme_counts(part, groups), groups.tally(groups.worded)
    table = shares(part, groups)
    table["p_value"] = np.repeat(holm(np.array([differs(row, tested) for row in hits])), len(groups.labels))
    table.attrs["missing"] = groups.missing
    return table


def theme_counts(part: Partition, groups: Groups) -> np.ndarray:
    """The documents of each theme (row) in each group (column)."""
    themes, width = assignment(part)[0], len(groups.labels)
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
def distinctive(data: Any, *, by: str, top: Count = 20) -> pd.DataFrame:
    """Each group's `top` words by log-likelihood ratio (Dunning 1993): those that it uses more than the others do.

    `share` is of the group's documents, and `elsewhere` of the others'. `p_value` is adjusted for every word and
    group. It is small only if the word is in more of the group's documents and is more of its words too, so a group
    gains nothing by having longer documents.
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
