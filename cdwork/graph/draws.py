"""Draws other corpora like a given one: resamples of it, and shuffles that have no themes.

Every draw has its words sorted, so no result depends on the file's order and no step has to sort again.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from cdwork._util.jit import kernel
from cdwork.graph.build import unpruned
from cdwork.model import Corpus, Network, entry_rows, frozen, reordered, with_values

# A round of trades parts about half of the pairs of words. The first shuffle has the real data to forget.
FIRST_ROUNDS, LATER_ROUNDS = 30, 5


def resampled_documents(net: Network, random: np.random.Generator) -> Iterator[Corpus]:
    """Bootstrap samples: as many documents again, drawn with replacement."""
    words, documents = _words(net), _documents(net)
    while True:
        drawn = np.sort(random.integers(documents.shape[0], size=documents.shape[0]))
        yield Corpus(words, frozen(documents[drawn]))


def resampled_counts(net: Network, random: np.random.Generator) -> Iterator[Corpus | Network]:
    """Each count redrawn from a Poisson distribution, as if every pair were observed separately."""
    words, start = _words(net), unpruned(net)
    frequency = None if net.frequency is None else net.frequency[net.order]
    counts = reordered(start.weights, net.order)
    counts = counts if start.directed else sparse.triu(counts, format="csr")
    whole = (counts.data == np.round(counts.data)).all() and counts.data.max(initial=0) < 1e15
    while True:
        if whole and net.corpus is not None:
            values = random.poisson(counts.data).astype(float)
        else:
            # Other weights may have no unit, so the lightest counts as one observation. Gamma draws
            # have the mean and variance of Poisson ones, and keep every edge.
            unit = 1.0 if whole else counts.data.min()
            values = random.gamma(counts.data / unit) * unit
        drawn = with_values(counts, values)
        drawn = drawn if start.directed else drawn + drawn.T
        if net.corpus is None:
            yield Network(words, drawn, start.directed)
        else:
            yield Corpus(words, pair_counts=drawn, word_counts=frequency)


def shuffled_documents(net: Network, random: np.random.Generator) -> Iterator[Corpus]:
    """Documents of the same lengths and words of the same frequencies, paired at random."""
    words, documents = _words(net), _documents(net)
    counts = documents.tocsc().data
    for held in traded(documents, random):
        shuffled = sparse.csr_array((documents.data, held, documents.indptr), shape=documents.shape).tocsc()
        # Long documents repeat their words more. Both lists run from a word's shortest document to its
        # longest, so handing the counts out in order keeps that.
        shuffled.data = counts
        yield Corpus(words, frozen(shuffled.tocsr()))


def traded(documents: sparse.csr_array, random: np.random.Generator) -> Iterator[np.ndarray]:
    """Shuffles of `documents.indices`, for documents that run from the shortest to the longest.

    Only documents of like length trade words. Long documents hold every common word and so lean towards
    rare ones, and a free shuffle would change that lean, and the modularity with it.
    """
    starts, held = documents.indptr.astype(np.uint32), documents.indices.astype(np.int32)
    lengths, rounds = np.diff(starts), FIRST_ROUNDS
    bands = np.searchsorted(lengths, lengths) // max(2 * np.sqrt(len(lengths)), 20)
    classes = _word_classes(documents)
    while True:
        for _ in range(rounds):
            order = np.argsort(bands + random.random(len(bands)))
            partners = order[: len(order) // 2 * 2].reshape(-1, 2)
            partners = partners[bands[partners[:, 0]] == bands[partners[:, 1]]]
            for tradable in classes:
                _trade(starts, held.view(np.uint32), partners, random.random(len(held)), tradable)
        rounds = LATER_ROUNDS
        yield held


def _word_classes(documents: sparse.csr_array) -> list[np.ndarray]:
    """The sets of words that may trade places.

    Words in over half of the documents level off with length while the rest go on rising, and that bend can pass
    for structure. They then trade only among themselves. If they fall as the rest rise, they are a real theme.
    """
    common = np.bincount(documents.indices, minlength=documents.shape[1]) > documents.shape[0] / 2
    held = np.bincount(entry_rows(documents)[common[documents.indices]], minlength=documents.shape[0])
    others = np.diff(documents.indptr) - held
    rise_together = len(held) * (held @ others) > held.sum() * others.sum()
    return [common, ~common] if rise_together else [np.ones(len(common), bool)]


@kernel
def _trade(
    starts: np.ndarray, held: np.ndarray, partners: np.ndarray, chances: np.ndarray, tradable: np.ndarray
) -> None:
    """Curveball trades (Strona et al. 2014): each two documents deal out the tradable words they do not share."""
    n = len(tradable)
    holders, places, used = np.zeros(n, np.uint8), np.zeros(n + 1, np.uint32), 0
    for pair in range(len(partners)):
        for document in (partners[pair, 0], partners[pair, 1]):
            for place in range(starts[document], starts[document + 1]):
                holders[held[place]] += 1
        size = np.uint64(0)
        for document in (partners[pair, 0], partners[pair, 1]):
            for place in range(starts[document], starts[document + 1]):
                word = held[place]
                dealt = (holders[word] == 1) & tradable[word]
                # Each place is noted and only a dealt one counted, since a branch here cannot be predicted.
                places[size] = place
                size += np.uint64(dealt)
                holders[word] = 0
        for last in range(np.int64(size) - 1, 0, -1):
            here, there = places[np.uint32(last)], places[np.uint32(chances[used] * (last + 1))]
            held[here], held[there] = held[there], held[here]
            used += 1


def _words(net: Network) -> tuple[Any, ...]:
    return tuple(net.words[position] for position in net.order)


def _documents(net: Network) -> sparse.csr_array:
    return by_length((net.corpus or Corpus(())).need_documents()[:, net.order])


def by_length(documents: sparse.csr_array) -> sparse.csr_array:
    """The documents from the shortest to the longest, with ties in an order set by their contents."""
    documents = documents.sorted_indices()
    documents = with_values(documents, documents.data)
    fingerprints = documents @ np.random.default_rng(0).random(documents.shape[1])
    return documents[np.lexsort((fingerprints, documents.sum(axis=1), np.diff(documents.indptr)))]
