"""Describes each document by its words, the parts of its words, and their Chinese characters."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import numpy as np
from scipy import sparse

from cdwork.model import Corpus, entry_rows, sort_order, with_values
from cdwork.text.cleaning import HAN
from cdwork.text.segmenting import stop_words
from cdwork.text.tokens import Tokens

RARITY = 0.8  # the power of idf. The root in a theme's profile already favours rare features.
STEM = 6  # letters, so that "economy" meets "economic"


@dataclass(frozen=True)
class DistinctDocuments:
    """A corpus's distinct documents, in an order that depends only on their contents and is as good as random.

    Attributes
    ----------
    counts, words
        A row for each distinct document, and a column for each of the sorted words.
    order, position
        Word i here is word `order[i]` of the corpus, and `position` gives each word's i.
    place, first
        The row here of each document of the corpus, and the first document of the corpus in each row here.
    ingredients
        Two matrices with a row for each word: its parts, and its characters.
    mentions
        Like `counts`, but with each word also where it is part of another, as 教育 is of 义务教育.
    """

    counts: sparse.csr_array
    words: list[str]
    order: np.ndarray
    position: dict[str, int]
    place: np.ndarray
    first: np.ndarray
    ingredients: tuple[sparse.csr_array, ...]
    mentions: sparse.csr_array

    def subset(self, rows: np.ndarray) -> Self:
        """Some of the rows, to learn from. `place` does not apply to them."""
        return replace(self, counts=self.counts[rows], mentions=self.mentions[rows], first=self.first[rows])

    @property
    def most_themes(self) -> int:
        """A little text splits cleanly by chance, so the number of themes to look for grows with its size."""
        held = np.bincount(self.counts.indices)
        return int(max(2, min(self.counts.shape[0] / 4, np.sqrt(held[held > 1].sum()) / 3)))


def distinct_documents(corpus: Corpus) -> DistinctDocuments:
    """Copies count once, or any text that was posted often enough would be a theme."""
    order = sort_order(corpus.words)
    documents = corpus.need_documents()
    counts = with_values(documents, documents.data)[:, order].sorted_indices()
    fingerprints = counts @ np.random.default_rng(0).random(len(order)) % 1
    _, first, place = np.unique(fingerprints, return_index=True, return_inverse=True)
    words = [str(corpus.words[position]) for position in order]
    parts = Tokens.of([map(_parts, words)], lambda _: None)
    ingredients = parts.matrix().astype(np.float32), _characters(words)
    position = {word: n for n, word in enumerate(words)}
    # Only a Chinese part is the word itself; a Latin one is a stem.
    as_word = np.array([-1 if part.isascii() else position.get(part, -1) for part in parts.words], np.int32)
    within = Tokens(words, as_word[parts.codes], parts.starts).matrix() + sparse.eye_array(len(words))
    counts = counts[first].astype(np.float32)
    return DistinctDocuments(
        counts, words, order, position, place, first, ingredients, counts @ within.astype(np.float32)
    )


@lru_cache(maxsize=100_000)  # each edit of a corpus asks for nearly the same words again
def _parts(word: str) -> Sequence[str]:
    """高校贫困生 and 贫困大学生 are different keywords, but they meet in 贫困."""
    if word.isascii():
        pieces = [word.lower()] if word.isalpha() else re.findall(r"[\w+#]+", word.lower())
        return [piece[:STEM] for piece in pieces if len(pieces) == 1 or piece not in stop_words(True)]
    if len(word) <= 2:
        return [word]
    import rjieba

    return [piece for piece in rjieba.cut_for_search(word.lower()) if piece.isalnum()]


def _characters(words: list[str]) -> sparse.csr_array:
    """A row for each word, and a column for each Chinese character."""
    points = np.frombuffer("".join(words).encode("utf-32-le", "replace"), np.uint32)
    characters, codes = np.unique(points, return_inverse=True)
    tokens = Tokens(list(map(chr, characters)), codes, np.cumsum([0, *map(len, words)]))
    return tokens.renamed(each if HAN.match(each) else "" for each in tokens.words).matrix().astype(np.float32)


def features(documents: DistinctDocuments, known: np.ndarray | None = None) -> sparse.csr_array:
    """Rows of length 1, in which the words, their parts and their characters weigh the same.

    If only some rows are `known`, a feature's rarity is that among them.
    """
    blocks = []
    for counts in _blocks(documents):
        weights, shared = _tfidf(counts, known)
        # What only one document has cannot tie it to another, so it weighs nothing.
        weights.data *= shared
        weights.eliminate_zeros()
        blocks.append(_unit_rows(weights))
    return _unit_rows(sparse.hstack(blocks, format="csr"))


def familiarity(documents: DistinctDocuments, known: np.ndarray) -> np.ndarray:
    """The length that each row of `features` would have, had what the known documents lack counted towards it."""
    shares, present = np.zeros((2, len(known)))
    for counts in _blocks(documents):
        weights, shared = _tfidf(counts, known)
        whole, part = (np.bincount(entry_rows(weights), weights.data**2 * each, len(known)) for each in (1, shared))
        shares += part / np.maximum(whole, 1e-9)
        present += whole > 0
    return np.sqrt(shares / np.maximum(present, 1))


def _blocks(documents: DistinctDocuments) -> list[sparse.csr_array]:
    return [documents.counts, *(documents.counts @ each for each in documents.ingredients)]


def _tfidf(counts: sparse.csr_array, known: np.ndarray | None) -> tuple[sparse.csr_array, np.ndarray]:
    """The weights, and for each whether several of the known documents have its feature."""
    counted = counts if known is None else counts[known]
    held = np.bincount(counted.indices, minlength=counts.shape[1])
    rarity = np.log((counted.shape[0] + 1) / np.maximum(held, 1)).astype(np.float32) ** RARITY
    values = (1 + np.log(np.maximum(counts.data, 1))) * rarity[counts.indices]
    weights = sparse.csr_array((values, counts.indices.copy(), counts.indptr.copy()), shape=counts.shape)
    return weights, (held > 1)[counts.indices]


def _unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    rows = entry_rows(matrix)
    matrix.data /= np.sqrt(np.bincount(rows, matrix.data**2)).astype(np.float32)[rows]
    return matrix
