"""Joins the English words that nearly always come together, such as "machine learning", into one."""

import numpy as np
from scipy import sparse

from cdwork.text.tokens import Tokens

FEWEST_DOCUMENTS = 5
LEAST_SHARE = 0.4  # of the uses of the rarer word
LEAST_LIFT = 8  # times what chance would give
ROUNDS = 2  # the second makes phrases of three and four words


def join_phrases(tokens: Tokens) -> Tokens:
    if not any(word.isascii() for word in tokens.words):
        return tokens
    for _ in range(ROUNDS):
        before, tokens = tokens, _join_pairs(tokens)
        if tokens is before:
            break
    uses = tokens.uses().tolist()
    return tokens.renamed(word if used else "" for word, used in zip(tokens.words, uses, strict=True))


def _join_pairs(tokens: Tokens) -> Tokens:
    places = _phrase_starts(tokens.renamed(map(_stem, tokens.words)))
    if not len(places):
        return tokens
    firsts, seconds, pair_at = _distinct_pairs(tokens, places)
    phrases = [f"{tokens.words[first]} {tokens.words[second]}" for first, second in zip(firsts, seconds, strict=True)]
    codes = tokens.codes.copy()
    codes[places] = len(tokens.words) + pair_at
    starts = tokens.starts - np.searchsorted(places + 1, tokens.starts)
    return Tokens([*tokens.words, *phrases], np.delete(codes, places + 1), starts)


def _stem(word: str) -> str:
    """Enough to count "neural network" with "neural networks". Words of other scripts form no phrases."""
    return word.lower().removesuffix("s").removesuffix("ie").removesuffix("y") if word.isascii() else ""


def _distinct_pairs(tokens: Tokens, places: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The first and second word of each pair that starts at one of the places, and which pair each place has."""
    shape = len(tokens.words), len(tokens.words)
    cells = np.ravel_multi_index((tokens.codes[places], tokens.codes[places + 1]), shape)
    distinct, pair_at = np.unique(cells, return_inverse=True)
    firsts, seconds = np.unravel_index(distinct, shape)
    return firsts, seconds, pair_at


def _common_neighbours(tokens: Tokens) -> np.ndarray:
    """The places at which a word and the next differ, and are both common enough for a phrase."""
    codes = tokens.codes
    common = np.append(tokens.uses() >= FEWEST_DOCUMENTS, False)[codes]  # a gap reads the last entry
    neighbours = np.append(common[:-1] & common[1:] & (codes[:-1] != codes[1:]), False)
    neighbours[tokens.starts[1:] - 1] = False  # the next word is another document's
    return np.flatnonzero(neighbours)


def _documents_with(tokens: Tokens, places: np.ndarray, pair_at: np.ndarray) -> np.ndarray:
    """How many documents hold each pair."""
    document_at = np.searchsorted(tokens.starts, places, "right")
    pairs_by_documents = sparse.csr_array((np.ones(len(places)), (pair_at, document_at)))
    return np.diff(pairs_by_documents.indptr)


def _phrase_starts(tokens: Tokens) -> np.ndarray:
    """The places at which a word and the next make a set phrase."""
    places = _common_neighbours(tokens)
    if not len(places):
        return places
    firsts, seconds, pair_at = _distinct_pairs(tokens, places)
    uses, together = tokens.uses(), np.bincount(pair_at)
    usual = together >= LEAST_SHARE * np.minimum(uses[firsts], uses[seconds])
    beyond_chance = together * len(tokens.codes) >= LEAST_LIFT * uses[firsts] * uses[seconds]
    widespread = _documents_with(tokens, places, pair_at) >= FEWEST_DOCUMENTS
    strength = np.zeros(len(tokens.codes) + 1, np.int32)
    strength[places] = np.where(usual & beyond_chance & widespread, together, 0)[pair_at]
    # Where two pairs overlap, the commoner wins, and on a tie the first.
    return places[(strength[places] > strength[places - 1]) & (strength[places] >= strength[places + 1])]
