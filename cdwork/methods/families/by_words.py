"""A document's theme, as its words give it."""

import numpy as np
from scipy import sparse

from cdwork.model import Assignment, Corpus, Network, entry_rows, with_values


def weighed(net: Network, themes: np.ndarray, corpus: Corpus, known: np.ndarray | None = None) -> sparse.csr_array:
    """What each theme (column) weighs in each document of the corpus, given the theme of each word of the network.

    A word weighs log(1 + count) × log((documents + 1) / frequency), over the root of its theme's size. Documents and
    frequency count the `known` documents, if any are.
    """
    if corpus is net.whole and net.corpus is not None:
        corpus, columns = net.corpus, np.arange(len(net.words))
    else:
        position = {word: n for n, word in enumerate(corpus.words)}
        columns = np.array([position[str(word)] for word in net.words])
    counts = corpus.need_documents()
    counted = corpus.present if known is None or known.all() or not known.any() else corpus.present[known]
    rarity = np.log1p(counted.shape[0]) - np.log(np.maximum(counted.sum(axis=0), 1))
    sizes, held = np.bincount(themes), themes > 0
    member = sparse.csr_array((sizes[themes[held]] ** -0.5, (columns[held], themes[held])), (len(rarity), len(sizes)))
    weights = with_values(counts, np.log1p(counts.data) * rarity[counts.indices]) @ member
    weights.data = weights.data.round(9)  # so that a tie goes to the larger theme in any order of words
    weights.sort_indices()
    return weights


def heaviest(weights: sparse.csr_array) -> np.ndarray:
    """The theme that weighs most in each document, or 0 if none weighs anything."""
    best, rows = weights.max(axis=1).toarray().ravel(), entry_rows(weights)
    winners = np.flatnonzero(weights.data == best[rows])[::-1]
    themes = np.zeros(weights.shape[0], dtype=int)
    themes[rows[winners]] = weights.indices[winners]
    return themes


def belonging(weights: sparse.csr_array, themes: np.ndarray) -> Assignment:
    """A document's share is its own theme's part of its weight, and its typicality that share times that weight."""
    rows = entry_rows(weights)
    own = np.bincount(rows, weights.data * (weights.indices == themes[rows]), len(themes))
    share = np.divide(own, weights.sum(axis=1), out=np.zeros(len(themes)), where=own > 0)
    return Assignment(themes, share, own * share)
