"""A test of chance for a whole corpus: themes learnt from half of its documents must show in the other half."""

from itertools import islice

import numpy as np
from scipy import sparse

from cdwork._util.jit import one_thread
from cdwork.evidence.resampling import SIGNIFICANCE, by_length, traded
from cdwork.graph.quality import modularity_of
from cdwork.messages import progress
from cdwork.model import Corpus, entry_rows
from cdwork.topics import leading_words
from cdwork.topics.features import DistinctDocuments, features
from cdwork.topics.learner import Learner
from cdwork.topics.topic_model import material

MOST_TESTED = 40_000  # words in the documents that are tested, beyond the first fifty; more only take longer


def held_out_test(corpus: Corpus, k: int | None, shuffles: int, seed: int) -> tuple[float, np.ndarray]:
    """The modularity of the unseen documents under the learnt themes, and that of each shuffle of them.

    The tested documents have no say in the words, the themes or their number, so no choice can flatter them.
    """
    source, random = material(corpus), np.random.default_rng(seed)
    counts = source.documents.counts
    seen, unseen = np.array_split(random.permutation(counts.shape[0]), 2)
    word_themes = _learn(source.documents.subset(seen), k, seed)
    tested = counts[unseen][:, np.flatnonzero(word_themes >= 0)]
    tested = by_length(tested[: max(50, int(np.searchsorted(tested.indptr, MOST_TESTED)))])
    themes = word_themes[word_themes >= 0]
    with progress(islice(traded(tested, random), shuffles), label=SIGNIFICANCE, total=shuffles) as steps:
        return _modularity(tested, themes[tested.indices]), np.array(
            [_modularity(tested, themes[held]) for held in steps]
        )


def _learn(documents: DistinctDocuments, k: int | None, seed: int) -> np.ndarray:
    """Each word's theme, or -1 for a word that these documents hold too seldom to tell."""
    described = features(documents.counts, documents.ingredients)
    rows, labels = np.flatnonzero(np.diff(described.indptr)), np.full(described.shape[0], -1)
    if len(rows) < 4:
        return np.full(len(documents.words), -1)
    with one_thread():
        learner = Learner(described[rows], len(documents.words), documents.most_themes, seed)
        scores = learner.scores(k and min(k, len(rows) // 2))
    labels[rows] = scores.argmax(axis=1)
    held = np.bincount(documents.counts.indices, minlength=len(documents.words))
    return np.where(held > 1, leading_words.word_themes(documents, labels, scores.shape[1]).theme, -1)


def _modularity(documents: sparse.csr_array, themes: np.ndarray) -> float:
    """Q of the documents' co-word network, given the theme of each entry. Each word shares 1 among its companions."""
    size, k = documents.shape[0], themes.max(initial=0) + 1
    held = np.bincount(entry_rows(documents) * k + themes, minlength=size * k).reshape(size, k)
    companions = np.diff(documents.indptr)[:, None] - 1
    inside = (held * (held - 1) / np.maximum(companions, 1)).sum(axis=0)
    return modularity_of(inside, (held * (companions > 0)).sum(axis=0))
