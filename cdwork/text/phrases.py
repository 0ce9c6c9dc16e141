"""Joins the English words that nearly always come together, such as "machine learning", into one."""

import numpy as np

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
    codes, size = tokens.codes.copy(), len(tokens.words)
    pairs, new_code = np.unique(_pair_codes(codes, places, size), return_inverse=True)
    phrases = [f"{tokens.words[pair // size]} {tokens.words[pair % size]}" for pair in pairs.tolist()]
    codes[places] = size + new_code
    starts = tokens.starts - np.searchsorted(places + 1, tokens.starts)
    return Tokens([*tokens.words, *phrases], np.delete(codes, places + 1), starts)


def _stem(word: str) -> str:
    """Enough to count "neural network" with "neural networks". Words of other scripts form no phrases."""
    return word.lower().removesuffix("s").removesuffix("ie").removesuffix("y") if word.isascii() else ""


def _pair_codes(codes: np.ndarray, places: np.ndarray, size: int) -> np.ndarray:
    return codes[places].astype(np.int64) * size + codes[places + 1]


def _phrase_starts(tokens: Tokens) -> np.ndarray:
    """The places at which a word and the next make a set phrase."""
    codes, uses, size = tokens.codes, tokens.uses(), len(tokens.words)
    common = np.append(uses >= FEWEST_DOCUMENTS, False)[codes]  # a gap reads the last entry
    neighbours = np.append(common[:-1] & common[1:] & (codes[:-1] != codes[1:]), False)
    neighbours[tokens.starts[1:] - 1] = False  # the next word is another document's
    places = np.flatnonzero(neighbours)
    pairs, pair_at, together = np.unique(_pair_codes(codes, places, size), return_inverse=True, return_counts=True)
    first, second = (uses[side] for side in np.divmod(pairs, max(size, 1)))
    likely = (together >= LEAST_SHARE * np.minimum(first, second)) & (
        together * len(codes) >= LEAST_LIFT * first * second
    )
    documents = np.searchsorted(tokens.starts, places, "right")
    held = np.bincount(np.unique(documents * len(pairs) + pair_at) % max(len(pairs), 1), minlength=len(pairs))
    # Where two pairs overlap, the commoner wins, and on a tie the first.
    strength = np.zeros(len(codes) + 1, np.int32)
    strength[places] = (together * (likely & (held >= FEWEST_DOCUMENTS)))[pair_at]
    return places[(strength[places] > strength[places - 1]) & (strength[places] >= strength[places + 1])]
