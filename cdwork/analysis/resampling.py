"""Draws other corpora like a given one, and puts them through the chain that made a partition."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy import sparse

from cdwork.graph.build import rebuild, unpruned
from cdwork.jit import kernel
from cdwork.messages import InputError, progress
from cdwork.methods.detection import detect
from cdwork.model import Corpus, Network, Partition, reordered, with_values

# A round of trades parts about half of the pairs of words. The first shuffle has the real data to forget.
FIRST_ROUNDS, LATER_ROUNDS = 50, 5


def replays(
    part: Partition, draws: Iterator[Corpus | Network], count: int, label: str
) -> Iterator[Partition]:
    """The partition that the same options give on each of `count` draws.

    A threshold or a k that suited the real data can be out of reach in a draw. That draw is left out.
    """
    refusals = []
    with progress(islice(draws, count), label=label, total=count) as steps:
        for data in steps:
            try:
                yield detect(rebuild(part.network, data), part.method, seed=part.seed, **part.options)
            except InputError as refusal:
                refusals.append(refusal)
    if len(refusals) == count:
        raise InputError(f"{label}: these options cannot be repeated on redrawn data. {refusals[0]}")


def resampled_documents(net: Network, random: np.random.Generator) -> Iterator[Corpus]:
    """Bootstrap samples: as many documents again, drawn with replacement."""
    documents = _sorted_documents(net)
    while True:
        drawn = np.sort(random.integers(documents.shape[0], size=documents.shape[0]))
        yield Corpus(net.words, documents[drawn])  # type: ignore[arg-type]


def resampled_counts(net: Network, random: np.random.Generator) -> Iterator[Corpus | Network]:
    """Each count redrawn from a Poisson distribution, as if every pair were observed separately."""
    start = unpruned(net)
    counts, back = reordered(start.weights, net.order), np.argsort(net.order)
    if not start.directed:
        counts = sparse.triu(counts, format="csr")
    whole = (counts.data == np.round(counts.data)).all() and counts.data.max(initial=0) < 1e15
    while True:
        if whole and net.corpus is not None:
            values = random.poisson(counts.data).astype(float)
        else:
            # Other weights have no unit, so the lightest counts as one observation. Gamma draws
            # have the mean and variance of Poisson ones, and keep every edge.
            unit = 1.0 if whole else counts.data.min()
            values = random.gamma(counts.data / unit) * unit
        drawn = with_values(counts, values)
        drawn = reordered(drawn if start.directed else drawn + drawn.T, back)
        if net.corpus is None:
            yield Network(net.words, drawn, start.directed)
        else:
            yield Corpus(net.corpus.words, pair_counts=drawn, word_counts=net.corpus.frequency)


def shuffled_documents(net: Network, random: np.random.Generator) -> Iterator[Corpus]:
    """Documents of the same lengths and words of the same frequencies, paired at random."""
    documents = _sorted_documents(net)[:, net.order]
    documents.sort_indices()
    starts, words, counts = documents.indptr, documents.indices.astype(np.int32), documents.data.astype(float)
    holder = np.zeros(len(net.words), dtype=np.int64)
    rounds = FIRST_ROUNDS
    while True:
        for _ in range(rounds):
            partners = random.permutation(documents.shape[0])
            _trade(starts.astype(np.int64), words, counts, partners, random.random(len(words)), holder)
        rounds = LATER_ROUNDS
        shuffled = sparse.csr_array((counts.copy(), net.order[words], starts.copy()), shape=documents.shape)
        yield Corpus(net.words, shuffled)  # type: ignore[arg-type]


@kernel
def _trade(
    starts: np.ndarray,
    words: np.ndarray,
    counts: np.ndarray,
    partners: np.ndarray,
    chances: np.ndarray,
    holder: np.ndarray,
) -> None:
    """Curveball trades (Strona et al. 2014): each two documents deal out anew the words they do not share."""
    places = np.empty(len(holder), dtype=np.int64)
    used = 0
    for pair in range(0, len(partners) - 1, 2):
        for document in (partners[pair], partners[pair + 1]):
            for place in range(starts[document], starts[document + 1]):
                holder[words[place]] += 1
        size = 0
        for document in (partners[pair], partners[pair + 1]):
            for place in range(starts[document], starts[document + 1]):
                if holder[words[place]] == 1:
                    places[size] = place
                    size += 1
                holder[words[place]] = 0
        for last in range(size - 1, 0, -1):
            here, there = places[last], places[int(chances[used] * (last + 1))]
            used += 1
            words[here], words[there] = words[there], words[here]
            counts[here], counts[there] = counts[there], counts[here]


def _sorted_documents(net: Network) -> sparse.csr_array:
    """The documents in an order set by their contents, so that draws do not depend on the file's order."""
    documents = (net.corpus or Corpus(())).need_documents("Resampling")
    documents = with_values(documents, documents.data)
    keys = np.random.default_rng(0).integers(2**62, size=len(net.words))[np.argsort(net.order)]
    # Whole numbers wrap around, and so add up to the same fingerprint in any order.
    whole = (documents.data * 1021).astype(np.int64)
    fingerprints = sparse.csr_array((whole, documents.indices, documents.indptr), documents.shape) @ keys
    return documents[np.argsort(fingerprints, kind="stable")]
