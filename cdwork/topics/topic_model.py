"""A corpus as the methods that learn from documents see it, and the words that describe any themes of it."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse

from cdwork.messages import Text
from cdwork.model import Corpus, Network
from cdwork.text.segmenting import stop_words
from cdwork.topics import leading_words
from cdwork.topics.features import distinct_documents, features
from cdwork.topics.leading_words import Words
from cdwork.topics.vectors import reduced, sentence_vectors

FEWEST_DOCUMENTS = 20  # distinct ones; with fewer, the words' network says more than the documents can
FEWEST_WORDS = 2  # that a theme must have of its own


class TopicModel:
    """A corpus's distinct documents, and what has been fitted to them. Labels here count from 0, with -1 for none.

    Attributes
    ----------
    documents
        The distinct documents. `documents.counts` has a row for each, and a column for each of `documents.words`.
    rows, features
        The documents that share anything with another, and their features.
    is_sample
        Whether these are only some of the documents, drawn to check the themes.
    fits
        Whatever a method would rather not fit twice, under keys of its own.
    """

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.documents = corpus, distinct_documents(corpus)
        self.is_sample = False
        self.fits: dict[Any, Any] = {}
        self._encoded: dict[str, np.ndarray] = {}

    @cached_property
    def _described(self) -> tuple[np.ndarray, sparse.csr_array]:
        described = features(self.documents)
        rows = np.flatnonzero(np.diff(described.indptr))
        return rows, described[rows]

    @property
    def rows(self) -> np.ndarray:
        return self._described[0]

    @property
    def features(self) -> sparse.csr_array:
        return self._described[1]

    @cached_property
    def most_themes(self) -> int:
        return self.documents.most_themes

    @cached_property
    def eligible(self) -> np.ndarray:
        """The words that may be drawn. One from a couple of documents among hundreds describes no theme."""
        size = len(self.documents.place)
        least = 1 if size < 100 else 2 if size < 300 else 3
        # Text that was segmented but not filtered still has its 的 and 了.
        unfit = stop_words(True) if self.corpus.source.layout == "segmented" else frozenset()
        frequency = np.asarray(self.corpus.frequency)[self.documents.order]
        return (frequency >= least) & np.array([word not in unfit for word in self.documents.words])

    @property
    def suffices(self) -> bool:
        return len(self.rows) >= FEWEST_DOCUMENTS and self.eligible.sum() >= 2 * FEWEST_WORDS

    def columns(self, words: Sequence[Any]) -> np.ndarray:
        """Where these words of the corpus stand here."""
        return np.array([self.documents.position[word] for word in map(str, words)], dtype=np.intp)

    def sample(self, rows: np.ndarray) -> Self:
        """A model of these documents alone, on which the others have no bearing."""
        sample = copy.copy(self)
        sample.documents, sample.is_sample, sample.fits = self.documents.subset(rows), True, {}
        for name in ("_described", "most_themes"):
            vars(sample).pop(name, None)
        return sample

    def resample(self, drawn: np.ndarray) -> Self:
        """A model of these rows of `features`, which are not worked out again."""
        sample = self.sample(self.rows[drawn])
        vars(sample).update(_described=(np.arange(len(drawn)), self.features[drawn]), most_themes=self.most_themes)
        return sample

    def encoded(self, given: Any) -> np.ndarray:
        """A sentence vector for each document of the corpus. A model that is given by name runs only once."""
        if not isinstance(given, str) and not hasattr(given, "__fspath__"):
            return sentence_vectors(self.corpus, given)
        if str(given) not in self._encoded:
            self._encoded[str(given)] = sentence_vectors(self.corpus, given)
        return self._encoded[str(given)]

    def vectors(self, given: Any) -> np.ndarray | None:
        """The sentence vectors that go with `features`."""
        return None if given is None else reduced(self.encoded(given)[self.documents.first[self.rows]])

    def words(self, labels: np.ndarray, k: int, settled: Mapping[Any, int] | None = None) -> Words:
        """Each word's theme and weight, given each distinct document's theme. Some words' themes may be `settled`."""
        scores = leading_words.weights(self.documents, labels, k)
        theme = np.where(np.isfinite(scores.max(axis=1)), scores.argmax(axis=1), -1)
        fixed = np.zeros(len(theme), bool)
        columns = self.columns(list(settled or ()))
        theme[columns], fixed[columns] = list((settled or {}).values()), True
        self._share_out(theme, scores, fixed)
        weight = np.where(theme >= 0, scores[np.arange(len(theme)), theme], -np.inf)
        return leading_words.varied(self.documents, labels, Words(theme, weight), self.eligible | fixed)

    def _share_out(self, theme: np.ndarray, scores: np.ndarray, fixed: np.ndarray) -> None:
        """Each theme that leads in too few words takes those that describe it best, from themes that can spare them."""
        each = np.arange(len(theme))
        telling = (theme >= 0) & (fixed | (self.eligible & (scores[each, theme] > 0)))
        for needy in np.flatnonzero(np.bincount(theme[telling], minlength=scores.shape[1]) < FEWEST_WORDS):
            places = leading_words.ranks(Words(theme, scores[each, theme]), self.eligible | fixed)
            offered = (theme == needy) | ((places >= FEWEST_WORDS) & ~fixed)
            offers = np.flatnonzero(offered & np.isfinite(scores[:, needy]))
            best = np.lexsort((-scores[offers, needy], ~self.eligible[offers]))
            theme[offers[best[:FEWEST_WORDS]]] = needy

    def to_draw(self, labels: np.ndarray, words: Words) -> np.ndarray:
        """The columns of the few words that stand for these themes."""
        sizes = np.bincount(labels[labels >= 0], minlength=words.theme.max() + 1)
        return leading_words.drawn(self.documents, words, self.eligible, sizes)

    def drawn(self, columns: np.ndarray) -> Corpus:
        """The corpus of just these words, which stand for the whole."""
        return drawn_corpus(self.corpus, self.documents.order[columns])


def model_of(net: Network) -> TopicModel:
    """The model that chose a network's words, or else a new one of its documents."""
    return net.topic_model or TopicModel(net.need_documents())


def drawn_corpus(corpus: Corpus, positions: np.ndarray) -> Corpus:
    """The words at these positions, as those that are drawn to stand for the whole corpus."""
    drawn = replace(corpus.select(np.sort(positions)), chosen=True, whole=corpus)
    if len(positions) == len(corpus.words):
        return drawn
    return drawn.noting(
        Text(
            f"Of {len(corpus.words):,} words, the {len(positions):,} that best describe the documents' themes are "
            "drawn. The options top and min_frequency take the commonest words instead.",
            f"网络中绘出的是 {len(corpus.words):,} 个词中最能代表各主题的 {len(positions):,} 个；"
            "如需改用高频词，可设置 top 或 min_frequency 选项。",
        )
    )
