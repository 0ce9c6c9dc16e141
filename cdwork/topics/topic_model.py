"""From a corpus to its themes: each document's, each word's, and the words to draw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from cdwork._util.jit import one_thread
from cdwork.messages import InputError, Text
from cdwork.model import Corpus
from cdwork.text.segmenting import stop_words
from cdwork.topics import leading_words
from cdwork.topics.affinity import affinities, softened, standardised
from cdwork.topics.features import distinct_documents, features
from cdwork.topics.leading_words import Words
from cdwork.topics.learner import Grouping, Learner, refined
from cdwork.topics.vectors import reduced, sentence_vectors

FEWEST_DOCUMENTS = 20  # distinct ones; with fewer, the words' network says more than the documents can
FEWEST_WORDS = 2  # that a theme must have of its own
BULK = 0.5  # of a theme's documents must mention one of its leading words
_materials: WeakKeyDictionary[Corpus, "Material"] = WeakKeyDictionary()


@dataclass(frozen=True)
class Themes:
    """For each distinct document, its theme (or -1), its share in that theme and how typical it is; and the words."""

    labels: np.ndarray
    share: np.ndarray
    typicality: np.ndarray
    words: Words
    k: int

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.labels[self.labels >= 0], minlength=self.k)


class Material:
    """What is learnt from: a corpus's distinct documents and their features. `rows` are those that have any."""

    def __init__(self, corpus: Corpus) -> None:
        self.documents = distinct_documents(corpus)
        described = features(self.documents.counts, self.documents.ingredients)
        self.rows = np.flatnonzero(np.diff(described.indptr))
        self.features = described[self.rows]
        self._frequency = np.asarray(corpus.frequency)[self.documents.order]
        # Text that was segmented but not filtered still has its 的 and 了.
        self._unfit = stop_words(True) if corpus.source.layout == "segmented" else frozenset()
        self._most = self.documents.most_themes
        self._learners: dict[int, Learner] = {}
        self._learnt: dict[tuple[int, int | None, float], Themes] = {}

    @cached_property
    def eligible(self) -> np.ndarray:
        """The words that may be drawn. One from a couple of documents among hundreds describes no theme."""
        size = len(self.documents.place)
        least = 1 if size < 100 else 2 if size < 300 else 3
        return (self._frequency >= least) & np.array([word not in self._unfit for word in self.documents.words])

    def columns(self, words: Sequence[Any]) -> np.ndarray:
        """Where these words of the corpus stand here."""
        return np.array([self.documents.position[word] for word in map(str, words)])

    @property
    def suffices(self) -> bool:
        return len(self.rows) >= FEWEST_DOCUMENTS and self.eligible.sum() >= 2 * FEWEST_WORDS

    def learn(
        self, seed: int, k: int | None = None, resolution: float = 1, vectors: np.ndarray | None = None
    ) -> Themes:
        """With no k, the number of themes is the best one times the `resolution`."""
        most = min(len(self.rows) // 2, int(self.eligible.sum()) // FEWEST_WORDS)
        if k is not None and not 2 <= k <= most:
            raise InputError(
                f"k={k} is out of reach: these documents and words allow from 2 to {most:,} themes.",
                f"无法得到 k={k} 个主题：这些文档和词只能分成 2 到 {most:,} 个主题。",
            )
        if vectors is None and (seed, k, resolution) in self._learnt:  # `network` has often been here before `detect`
            return self._learnt[seed, k, resolution]
        with one_thread():
            if vectors is None and seed not in self._learners:
                self._learners[seed] = self._learner(self.features, seed, None)
            learner = self._learners[seed] if vectors is None else self._learner(self.features, seed, vectors)
            wanted = k or (None if resolution == 1 else int(np.clip(round(learner.best_k * resolution), 2, most)))
            found = self._themes(learner.scores(wanted), vectors, exact=k is not None)
        if vectors is None and k is None:
            self._learnt[seed, k, resolution] = found
        return found

    def word_themes(self, rows: np.ndarray, seed: int, k: int, vectors: np.ndarray | None) -> np.ndarray:
        """Each word's theme, had the corpus held only these rows of `features`. Call it within `one_thread`."""
        learner = self._learner(self.features[rows], seed, None if vectors is None else vectors[rows])
        return leading_words.word_themes(
            self.documents.subset(self.rows[rows]), learner.scores(k).argmax(axis=1), k
        ).theme

    def _learner(self, described: sparse.csr_array, seed: int, vectors: np.ndarray | None) -> Learner:
        return Learner(described, len(self.documents.words), self._most, seed, vectors)

    def _themes(self, scores: np.ndarray, vectors: np.ndarray | None, exact: bool) -> Themes:
        """The themes that these scores stand for. Unless the number must be `exact`, one with no words is given up."""
        while True:
            found = self._assigned(scores, vectors)
            telling = self.eligible & (found.words.weight > 0)
            owned = np.bincount(found.words.theme[telling], minlength=found.k)
            if exact or found.k == 2 or owned.min() >= FEWEST_WORDS:
                break
            kept = np.argsort(-owned, kind="stable")[: max(2, (owned >= FEWEST_WORDS).sum())]
            scores = refined(self.features, vectors, [Grouping(standardised(scores[:, kept]))], 2)[0].scores
        found = self._with_words(found, np.flatnonzero(owned < FEWEST_WORDS))
        found = replace(found, words=leading_words.varied(self.documents, found.labels, found.words, self.eligible))
        found = self._trimmed(found)
        if exact and not found.sizes.all():
            raise InputError(
                f"k={found.k} is out of reach: only {np.count_nonzero(found.sizes)} of that many themes would have "
                "documents and words of their own. Ask for fewer.",
                f"无法得到 k={found.k} 个主题：其中只有 {np.count_nonzero(found.sizes)} 个能分到自己的文档和词。"
                "请减少主题数。",
            )
        return found

    def _assigned(self, scores: np.ndarray, vectors: np.ndarray | None) -> Themes:
        memberships, best, each = softened(scores), scores.argmax(axis=1), np.arange(len(scores))
        fits = affinities(self.features, np.c_[memberships, np.ones(len(scores), np.float32)])
        own, undivided = fits[each, best], fits[:, -1]
        # A document that suits the corpus at large as well as any one theme has none.
        fitting = own > undivided if vectors is None else np.ones(len(scores), bool)
        labels, share, typicality = (np.full(len(self.documents.first), blank) for blank in (-1, 0.0, 0.0))
        labels[self.rows[fitting]] = best[fitting]
        share[self.rows[fitting]] = memberships[each, best][fitting]
        typicality[self.rows[fitting]] = np.maximum(own - undivided, 0)[fitting]
        k = scores.shape[1]
        return Themes(labels, share, typicality, leading_words.word_themes(self.documents, labels, k), k)

    def _with_words(self, found: Themes, wordless: np.ndarray) -> Themes:
        """Each theme that leads in no word takes those that describe it best, from themes that can spare them."""
        if not len(wordless):
            return found
        scores = leading_words.weights(self.documents, found.labels, found.k)
        theme, weight = (part.copy() for part in found.words)
        for needy in wordless:
            spare = leading_words.ranks(Words(theme, weight), self.eligible) >= FEWEST_WORDS
            offers = np.flatnonzero(self.eligible & (spare | (theme == needy)))
            taken = offers[np.argsort(-scores[offers, needy], kind="stable")[:FEWEST_WORDS]]
            theme[taken], weight[taken] = needy, scores[taken, needy]
        return replace(found, words=Words(theme, weight))

    def _trimmed(self, found: Themes) -> Themes:
        """No theme is a catch-all: one whose leading words describe too few of its documents lets the loosest go."""
        shown = np.zeros(len(self.eligible), bool)
        shown[leading_words.drawn(self.documents, found.words, self.eligible, found.sizes)] = True
        described = leading_words.described(self.documents, found.labels, found.words, shown)
        counted = np.bincount(found.labels[described], minlength=found.k)
        kept = found.labels >= 0
        for theme in np.flatnonzero(counted < BULK * found.sizes):
            others = np.flatnonzero((found.labels == theme) & ~described)
            room = int(counted[theme] / BULK) - counted[theme]
            kept[others[np.argsort(-found.typicality[others], kind="stable")[room:]]] = False
        return replace(
            found, labels=np.where(kept, found.labels, -1), share=found.share * kept, typicality=found.typicality * kept
        )


def material(corpus: Corpus) -> Material:
    if corpus not in _materials:
        _materials[corpus] = Material(corpus)
    return _materials[corpus]


def document_vectors(corpus: Corpus, given: Any) -> np.ndarray | None:
    """The vectors of the documents that `Material.features` has."""
    if given is None:
        return None
    source = material(corpus)
    with one_thread():
        return reduced(sentence_vectors(corpus, given)[source.documents.first[source.rows]])


def drawn_from(corpus: Corpus, themes: Themes) -> Corpus:
    """The few words that stand for these themes."""
    source = material(corpus)
    positions = source.documents.order[
        leading_words.drawn(source.documents, themes.words, source.eligible, themes.sizes)
    ]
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
