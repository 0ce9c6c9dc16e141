"""Divides a corpus's documents into groups, by a column of their records."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from cdwork.messages import InputError, Text, language_of
from cdwork.model import PAPER, Corpus, Partition
from cdwork.text.headings import field_of
from cdwork.text.names import JOINT
from cdwork.text.privacy import masked

MOST_GROUPS = 10  # past this, the smaller ones are pooled
RANGES = 4  # that a column of many numbers is cut into
MOST_CUTS = 500  # the places that are tried when a long row is split evenly
MOST_WORDLESS = 0.05  # of the documents; more would bend the shares, as when old records have no keywords
OTHERS = Text("(others)", "（其他）")
SMALLER_GROUPS = Text("(smaller groups)", "（其余各组）")
COMPARING = Text("Comparing documents", "比较各组文档")
UNTELLING = re.compile(
    r"file|title|year|date|doi|authors|institutions|序号|编号|id|.*[_ ]id|.*(链接|url|mail|邮箱).*", re.IGNORECASE
)
CITED = re.compile("被引|下载|cit|^TC$|^Z9$", re.IGNORECASE)


@dataclass(frozen=True)
class Groups:
    """`codes` gives each document's place among the `labels`, or -1 if it has no value.

    `pooled` is whether the last group stands for all the smaller ones.
    """

    corpus: Corpus
    name: str
    labels: list[Any]
    codes: np.ndarray
    pooled: bool = field(default=False, kw_only=True)

    @cached_property
    def worded(self) -> np.ndarray:
        """The documents that tests take. One with no words says nothing of any theme or word."""
        return (self.codes >= 0) & (np.diff(self.corpus.present.indptr) > 0)

    @cached_property
    def counted(self) -> np.ndarray:
        """The documents that shares are of: all that have a value, unless many of them have no words."""
        known = self.codes >= 0
        return known if self.worded.sum() >= (1 - MOST_WORDLESS) * known.sum() else self.worded

    @property
    def missing(self) -> int:
        return int((self.codes < 0).sum())

    def tally(self, documents: np.ndarray) -> np.ndarray:
        """How many of the marked documents each group has."""
        return np.bincount(self.codes[documents & (self.codes >= 0)], minlength=len(self.labels))


def documents_behind(data: Any, purpose: Text) -> Corpus:
    """The whole corpus of any result, which must have documents."""
    data = data.network if isinstance(data, Partition) else data
    if not hasattr(data, "source"):
        raise InputError(
            f"{purpose} needs the result of cdwork.read, not a {type(data).__name__}.",
            f"{purpose.zh}需要的是 cdwork.read 的结果，而不是 {type(data).__name__}。",
        )
    corpus = data.whole or (data if isinstance(data, Corpus) else Corpus((), source=data.source))
    corpus.need_documents(purpose)
    return corpus


def by_values(corpus: Corpus, column: pd.Series) -> Groups:
    """A group for each value, or for each range of numbers. A list of authors counts as its first."""
    name, known = str(column.name), column.dropna()
    if column.dtype.kind in "iuf":
        labels, codes = _by_numbers(known.to_numpy(float))
    else:
        labels, codes = _by_names(known, first=name in ("authors", "institutions"))
    pooled = len(labels) > MOST_GROUPS
    if pooled:
        labels = [*labels[: MOST_GROUPS - 1], _pool_label(labels)]
        codes = np.minimum(codes, MOST_GROUPS - 1)
    if len(labels) < 2 or np.bincount(codes)[: MOST_GROUPS - 1].max() < 2:
        raise InputError(
            f"The column {name} makes no groups to compare: its values are all alike, or all different.",
            f"“{name}”这一列的取值全都相同或各不相同，无法分组比较。",
        )
    every = np.full(len(column), -1)
    every[column.notna().to_numpy()] = codes
    return Groups(corpus, name, labels, every, pooled=pooled)


def _by_numbers(numbers: np.ndarray) -> tuple[list[Any], np.ndarray]:
    values, codes, sizes = np.unique(numbers, return_inverse=True, return_counts=True)
    plain = [int(value) if value.is_integer() else value for value in values.tolist()]
    if len(values) <= MOST_GROUPS:
        return plain, codes
    runs = balanced(sizes, RANGES)
    labels = [f"{plain[run[0]]}" + (f" – {plain[run[-1]]}" if len(run) > 1 else "") for run in runs]
    return labels, np.repeat(np.arange(len(runs)), list(map(len, runs)))[codes]


def _by_names(cells: pd.Series, first: bool) -> tuple[list[Any], np.ndarray]:
    """The largest group first."""
    places, distinct = pd.factorize(cells)
    names = [masked(str(each).partition(JOINT)[0] if first else str(each)) for each in distinct]
    values, merged = np.unique(np.array(names, dtype=object), return_inverse=True)
    codes = merged[places]
    order = np.argsort(-np.bincount(codes, minlength=len(values)), kind="stable")
    return values[order].tolist(), np.argsort(order)[codes]


def _pool_label(names: list[str]) -> str:
    """A label for the pooled groups that no real group has."""
    lang = language_of(names)
    label = OTHERS.to(lang)
    if label in names:
        label = SMALLER_GROUPS.to(lang)
    while label in names:
        label += "+"
    return label


def balanced(sizes: np.ndarray, count: int) -> list[np.ndarray]:
    """Split positions into at most `count` runs, whose sizes are as even as cuts between positions allow.

    >>> [run.tolist() for run in balanced(np.array([1, 1, 1, 3, 9]), 3)]
    [[0, 1, 2], [3], [4]]
    """
    ends = np.r_[0, np.cumsum(sizes)].astype(float)
    # Even runs have the least sum of squares. Each round finds the best place for one more cut, before every end.
    marks = np.searchsorted(ends, np.linspace(0, ends[-1], MOST_CUTS))
    places = np.arange(len(ends)) if len(ends) <= MOST_CUTS else np.unique(np.r_[0, marks, marks[1:] - 1, len(sizes)])
    squares = np.where(places[:, None] < places, np.subtract.outer(ends[places], ends[places]) ** 2, np.inf)
    cost, before = squares[0], []
    for _ in range(min(count, len(places) - 1) - 1):
        before.append((cost[:, None] + squares).argmin(axis=0))
        cost = (cost[:, None] + squares).min(axis=0)
    cuts = [len(places) - 1]
    for step in reversed(before):
        cuts.insert(0, step[cuts[0]])
    return np.split(np.arange(len(sizes)), places[cuts[:-1]])


def comparable(corpus: Corpus) -> list[str]:
    """The columns that would serve as `by`: filled for most documents, with a few fair groups or with numbers."""
    table, papers = corpus.record_table, corpus.source.unit == PAPER
    found: list[pd.Series] = []
    for name, column in () if table is None else table.iloc[:: len(table) // 20_000 + 1].items():
        if (
            UNTELLING.fullmatch(str(name))
            or field_of(name) not in (None, "source")
            or column.count() < max(len(column) / 2, 20)
        ):
            continue
        sizes, numeric = column.value_counts().to_numpy(), column.dtype.kind in "iuf"
        if papers and (numeric or re.fullmatch("[A-Z][A-Z0-9]|vo|%.|.*(卷|期|页|ISSN).{0,1}", str(name))):
            serves = bool(CITED.search(str(name))) and len(sizes) > 1  # volumes, pages and other such tags do not
        elif numeric:
            serves = 1 < len(sizes) < 0.9 * len(column)
        else:
            serves = len(sizes) > 1 and sizes[1] >= 10 and (len(sizes) <= 2 * MOST_GROUPS or name == "source")
        if serves and not any(column.equals(other) for other in found):
            found.append(column)
    return [str(column.name) for column in found]
