"""Association measures: each turns co-word counts into a weight for every pair that co-occurs."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from cdwork._util.jit import kernel
from cdwork.messages import InputError, Text
from cdwork.model import Corpus, entry_rows

TOLERANCE = 1e-6  # a count this close to its expectation is a perfect fit, not an excess


class Pairs:
    """The pairs that co-occur, as arrays: words `i` and `j` share `c` documents.

    Word i here is word `order[i]` of the corpus.
    """

    def __init__(self, counts: sparse.csr_array, corpus: Corpus | None, order: np.ndarray, measure: str) -> None:
        self.counts, self.corpus, self.order, self.measure = counts, corpus, order, measure
        self.i, self.j, self.c = entry_rows(counts), counts.indices, counts.data

    @cached_property
    def frequency(self) -> np.ndarray:
        frequency = None if self.corpus is None else self.corpus.frequency
        if frequency is None:
            raise InputError(
                f"The measure {self.measure!r} needs each word's frequency, which this input lacks. Add "
                "GooSeeker's word list (词频) or selection matrix (选词矩阵), or use the measure 'excess'.",
                f"关联度量 {self.measure!r} 需要各词的文档频率，而输入中没有。请加入 GooSeeker 的词频表或选词矩阵，"
                "或改用 'excess'。",
            )
        # A word is in at least as many documents as it shares with another, whatever a diagonal says.
        return np.maximum(frequency[self.order], self.counts.max(axis=1).toarray().ravel())

    @cached_property
    def documents(self) -> sparse.csr_array:
        corpus = self.corpus or Corpus(())
        return corpus.need_documents(Text(f"The measure {self.measure!r}", f"关联度量 {self.measure!r} "))[
            :, self.order
        ].astype(float)


@dataclass(frozen=True)
class Measure:
    weigh: Callable[[Pairs], np.ndarray]
    title: Text
    formula: str
    directed: bool = False


def activities(totals: np.ndarray) -> np.ndarray:
    """The a that makes the off-diagonal row sums of a·aᵀ equal `totals`.

    Given the largest word's a, the sum of all follows, and each other a solves a quadratic. That leaves
    one unknown for bisection, which also copes with stars, where iterating never settles.
    """
    fitted = np.empty(len(totals))
    _bisect(totals.astype(float), int(totals.argmax()), fitted)
    return fitted


@kernel
def _bisect(totals: np.ndarray, hub: int, fitted: np.ndarray) -> None:
    low = math.log(totals[hub]) / 2 - 30
    high = low + 60
    for _ in range(52):
        middle = (low + high) / 2
        own = fitted[hub] = math.exp(middle)
        everyone, others = own + totals[hub] / own, 0.0
        for word in range(len(totals)):
            if word != hub:
                fitted[word] = 2 * totals[word] / (everyone + math.sqrt(max(everyone**2 - 4 * totals[word], 0.0)))
                others += fitted[word]
        low, high = (middle, high) if own * others < totals[hub] else (low, middle)


def excess(pairs: Pairs) -> np.ndarray:
    fitted = activities(pairs.counts.sum(axis=1))
    count, expected = pairs.c, fitted[pairs.i] * fitted[pairs.j]
    surprise = count * np.log(count / expected) - (count - expected)
    return np.where(count > expected * (1 + TOLERANCE), surprise, 0)


def jaccard(pairs: Pairs) -> np.ndarray:
    return pairs.c / (pairs.frequency[pairs.i] + pairs.frequency[pairs.j] - pairs.c)


def association(pairs: Pairs) -> np.ndarray:
    return pairs.c / (pairs.frequency[pairs.i] * pairs.frequency[pairs.j])


def equivalence(pairs: Pairs) -> np.ndarray:
    return pairs.c * association(pairs)


def covariance(pairs: Pairs) -> np.ndarray:
    documents = pairs.documents
    n, sums = documents.shape[0], documents.sum(axis=0)
    products = (documents.T @ documents).tocsr()
    products.sort_indices()
    # Whole counts keep this difference exact, so a word in every document gets exactly 0.
    scaled = n * products[pairs.i, pairs.j] - sums[pairs.i] * sums[pairs.j]
    return scaled / (n * max(n - 1, 1))


def pearson(pairs: Pairs) -> np.ndarray:
    documents = pairs.documents
    n = documents.shape[0]
    variance = (n * documents.power(2).sum(axis=0) - documents.sum(axis=0) ** 2) / (n * max(n - 1, 1))
    spread = np.sqrt(np.maximum(variance[pairs.i] * variance[pairs.j], 0))
    return np.divide(covariance(pairs), spread, out=np.zeros(len(spread)), where=spread > 0)


MEASURES = {
    "excess": Measure(excess, Text("excess co-occurrence", "超额共现"), "c·ln(c/E) − (c − E)"),
    "count": Measure(lambda pairs: pairs.c, Text("co-occurrence count", "共现次数"), "c"),
    "jaccard": Measure(jaccard, Text("Jaccard index", "Jaccard 系数"), "c/(ci + cj − c)"),
    "ochiai": Measure(
        lambda pairs: np.sqrt(equivalence(pairs)), Text("Ochiai coefficient", "Ochiai 系数"), "c/√(ci·cj)"
    ),
    "equivalence": Measure(equivalence, Text("equivalence index", "等价系数"), "c²/(ci·cj)"),
    "association": Measure(association, Text("association strength", "关联强度"), "c/(ci·cj)"),
    "covariance": Measure(covariance, Text("covariance", "协方差"), "cov(xi, xj)"),
    "pearson": Measure(pearson, Text("Pearson correlation", "Pearson 相关系数"), "corr(xi, xj)"),
    "conditional": Measure(
        lambda pairs: pairs.c / pairs.frequency[pairs.i],
        Text("conditional probability", "条件概率"),
        "P(j|i) = c/ci",
        directed=True,
    ),
}
