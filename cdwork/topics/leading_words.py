"""The words that describe each theme, and the few that are drawn to stand for them all."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from cdwork.model import entry_rows
from cdwork.topics.features import DistinctDocuments

DRAWN = 150  # words, which every method can run on and a figure can label
LEADING = 10  # the words by which a reader knows a theme
CANDIDATES, SAMPLE = 40, 2000  # of each theme's words and documents, for choosing those
REPEAT = 0.7  # what a document still counts for, each time a word describes it
LEAST_LIFT = 1.3  # of a word's rate in a theme over its rate elsewhere
FEWEST_DRAWN = 3  # of each theme, however many themes there are


class Words(NamedTuple):
    """Each word's theme, or -1 for none, and how well it describes that theme."""

    theme: np.ndarray
    weight: np.ndarray


def word_themes(documents: DistinctDocuments, labels: np.ndarray, k: int) -> Words:
    scores = weights(documents, labels, k)
    best = scores.max(axis=1)
    return Words(np.where(np.isfinite(best), scores.argmax(axis=1), -1), best)


def weights(documents: DistinctDocuments, labels: np.ndarray, k: int) -> np.ndarray:
    """How well each word describes each theme. Also being part of its other words can as much as double that."""
    held = _held(documents.counts, labels, k)
    alone, anywhere = _surplus(held), _surplus(_held(documents.mentions, labels, k))
    boosted = alone * np.sqrt(np.clip(anywhere / np.clip(alone, 1e-9, None), 1 / 4, 4))
    # A word that the other documents hold nearly as often, such as the search term, describes nothing.
    sizes = np.bincount(labels[labels >= 0], minlength=k)
    elsewhere = (held.sum(axis=1, keepdims=True) - held) / np.maximum(sizes.sum() - sizes, 1)
    telling = (held >= LEAST_LIFT * sizes * elsewhere) & (alone > 0)
    # Such a word gets a weight below 0, which is highest where it is commonest.
    return np.where(telling, boosted, np.where(held > 0, held / np.maximum(sizes, 1) - 2, -np.inf))


def _held(counts: sparse.csr_array, labels: np.ndarray, k: int) -> np.ndarray:
    """For each word and theme, the number of the theme's documents that hold the word."""
    themes = labels[entry_rows(counts)]
    cells = (counts.indices.astype(np.int64) * k + themes)[themes >= 0]
    return np.bincount(cells, minlength=counts.shape[1] * k).reshape(-1, k)


def _surplus(held: np.ndarray) -> np.ndarray:
    """n·ln(n/E), where n of a theme's documents hold a word and the theme's share of all words predicts E.

    Being in many of a theme's documents counts for more than being in them alone, so the leading words describe
    its bulk and not a tight few.
    """
    expected = np.outer(held.sum(axis=1), held.sum(axis=0) / max(held.sum(), 1))
    return held * np.log(np.maximum(held, 1) / np.maximum(expected, 1e-9))


def varied(documents: DistinctDocuments, labels: np.ndarray, words: Words, eligible: np.ndarray) -> Words:
    """The weights once each word is marked down for the documents that its theme's better words already describe.

    Otherwise the words of a few documents that all say the same, such as adverts, could fill a theme's list.
    """
    weight, places = words.weight.copy(), ranks(words, eligible)
    for theme in range(labels.max() + 1):
        candidates = np.flatnonzero((words.theme == theme) & (places < CANDIDATES) & (weight > 0))
        held = documents.counts[np.flatnonzero(labels == theme)[:SAMPLE]][:, candidates].toarray() > 0
        unsaid, left, last = np.ones(len(held)), np.ones(len(candidates), bool), np.inf
        for _ in candidates:
            worth = words.weight[candidates] * (unsaid @ held + 1e-9) / (held.sum(axis=0) + 1e-9)
            best = np.where(left, worth, -1).argmax()
            last = worth[best]
            weight[candidates[best]], left[best] = last, False
            unsaid[held[:, best]] *= REPEAT
        # The rest follow in their old order.
        rest = np.flatnonzero((words.theme == theme) & (places >= CANDIDATES) & (weight > 0))
        weight[rest] *= min(1, 0.99 * last / weight[rest].max(initial=1e-9))
    return Words(words.theme, weight)


def described(documents: DistinctDocuments, labels: np.ndarray, words: Words, eligible: np.ndarray) -> np.ndarray:
    """Whether each document mentions one of its theme's leading words."""
    leads_in = np.where((ranks(words, eligible) < LEADING) & (words.weight > 0), words.theme, -2)
    rows = entry_rows(documents.mentions)
    return np.bincount(rows[leads_in[documents.mentions.indices] == labels[rows]], minlength=len(labels)) > 0


def ranks(words: Words, eligible: np.ndarray) -> np.ndarray:
    """Each eligible word's place within its theme, from 0. The others come after every place."""
    found = np.full(len(eligible), np.inf)
    order = np.flatnonzero(eligible & (words.theme >= 0))
    order = order[np.lexsort((-words.weight[order], words.theme[order]))]
    found[order] = np.arange(len(order)) - np.searchsorted(words.theme[order], words.theme[order])
    return found


def drawn(documents: DistinctDocuments, words: Words, eligible: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The positions of the words to draw. Each theme's number of them grows as the root of its size."""
    place = ranks(words, eligible)
    turn = np.where(place < FEWEST_DRAWN, -1, (place + 1) / np.sqrt(np.maximum(sizes, 1))[words.theme])
    turn[_subject(documents, np.isfinite(place))] = 0
    number = min(max(DRAWN, FEWEST_DRAWN * len(sizes)), int(np.isfinite(place).sum()))
    return np.argsort(turn, kind="stable")[:number]


def _subject(documents: DistinctDocuments, eligible: np.ndarray) -> np.ndarray:
    """Marks a word that is in most documents and far ahead of the rest, as a search term is.

    It describes no one theme, but readers look for it in the network.
    """
    held = np.bincount(documents.counts.indices, minlength=len(eligible)) * eligible
    return (held > documents.counts.shape[0] / 2) & (held > 1.5 * np.partition(held, -2)[-2])
