"""A test of chance for a whole corpus: themes learnt from half of its documents must show in the other half."""

from collections.abc import Callable
from itertools import islice

import numpy as np
from scipy import sparse

from cdwork._util.jit import one_thread
from cdwork.graph.draws import by_length, traded
from cdwork.graph.quality import modularity_of
from cdwork.messages import progress
from cdwork.methods.families.family import SIGNIFICANCE, Trial
from cdwork.model import entry_rows
from cdwork.topics import leading_words
from cdwork.topics.topic_model import TopicModel

Learn = Callable[[TopicModel], np.ndarray]
MOST_TESTED = 40_000  # words in the documents that are tested, beyond the first fifty; more only take longer


def held_out_test(model: TopicModel, learn: Learn, shuffles: int, seed: int) -> Trial:
    """The modularity of the unseen documents under the themes that `learn` gives, and that of each shuffle of them.

    The tested documents have no say in the words, the themes or their number, so no choice can flatter them.
    """
    counts, random = model.documents.counts, np.random.default_rng(seed)
    seen, unseen = np.array_split(random.permutation(counts.shape[0]), 2)
    word_themes = _word_themes(model.sample(seen), learn)
    tested = counts[unseen][:, np.flatnonzero(word_themes >= 0)]
    tested = by_length(tested[: max(50, int(np.searchsorted(tested.indptr, MOST_TESTED)))])
    themes = word_themes[word_themes >= 0]
    real = _modularity(tested, themes[tested.indices])
    with progress(islice(traded(tested, random), shuffles), label=SIGNIFICANCE, total=shuffles) as steps:
        return Trial.of(real, np.array([_modularity(tested, themes[held]) for held in steps]))


def _word_themes(half: TopicModel, learn: Learn) -> np.ndarray:
    """Each word's theme, or -1 for a word that these documents hold too seldom to tell."""
    documents = half.documents
    if len(half.rows) < 4:
        return np.full(len(documents.words), -1)
    with one_thread():
        labels = learn(half)
    held = np.bincount(documents.counts.indices, minlength=len(documents.words))
    return np.where(held > 1, leading_words.word_themes(documents, labels, max(labels.max() + 1, 1)).theme, -1)


def _modularity(documents: sparse.csr_array, themes: np.ndarray) -> float:
    """Q of the documents' co-word network, given the theme of each entry. Each word shares 1 among its companions."""
    size, k = documents.shape[0], themes.max(initial=0) + 1
    held = np.bincount(entry_rows(documents) * k + themes, minlength=size * k).reshape(size, k)
    companions = np.diff(documents.indptr)[:, None] - 1
    inside = (held * (held - 1) / np.maximum(companions, 1)).sum(axis=0)
    return modularity_of(inside, (held * (companions > 0)).sum(axis=0))
