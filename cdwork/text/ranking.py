"""Ranks the words of a text by how topical they are."""

import heapq

import numpy as np

from cdwork.model import Corpus, entry_rows

CANDIDATES = 2000


def salience(corpus: Corpus) -> np.ndarray:
    """Each word's document frequency, times the log of how far its company departs from everyone's.

    A topical word keeps to its own companions, whereas a merely common one meets each word in proportion
    to that word's use. The departure is the mean, over a word's co-occurrences, of observed over expected.
    """
    frequency, words = np.asarray(corpus.frequency), corpus.words
    # Only the commonest words compete, which keeps the cost linear in the documents.
    leading = heapq.nsmallest(CANDIDATES, range(len(words)), key=lambda n: (-frequency[n], words[n]))
    shared = corpus.select(np.array(leading)).cooccurrence
    totals = np.maximum(shared.sum(axis=1), 1)
    rows = entry_rows(shared)
    expected = totals[rows] * totals[shared.indices] / totals.sum()
    # Less one, so that a pair which met once by chance adds nothing.
    lift = np.bincount(rows, shared.data * np.maximum(shared.data - 1, 0) / expected, len(leading)) / totals
    score = frequency * 1e-9  # orders the words that show no departure
    score[leading] += frequency[leading] * np.log(np.maximum(lift, 1))
    return score
