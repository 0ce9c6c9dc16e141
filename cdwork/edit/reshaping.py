"""Merges, splits and moves. Each gives a whole new partition, with its documents where the method had placed them."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from cdwork.analysis.documents import assignment, from_words
from cdwork.edit import theme_documents
from cdwork.graph.quality import modularity
from cdwork.methods.detection import each_assigned, numbers_by_size, prepared
from cdwork.model import Partition


def merged(part: Partition, numbers: Sequence[int]) -> Partition:
    """The merged theme keeps the name of the largest that has one."""
    names = list(part.communities)
    kept = next((number for number in numbers if names[number - 1] != number), numbers[0])
    into = np.arange(len(names) + 1)
    into[list(numbers)] = kept
    return _rebuilt(part, into[part.membership], into[assignment(part)[0]] if part.from_documents else None, [kept])


def halved(part: Partition, number: int, anchor: int) -> Partition:
    """The half with the word at `anchor` keeps the theme's name."""
    order, new = part.network.order, len(part.sizes) + 1
    words = order[part.membership[order] == number]
    if part.from_documents:
        leaning, rows, second_rows = theme_documents.halves(part, number, words)
    else:
        leaning = _leading_eigenvector(part, number)
    ranked = np.argsort(leaning.round(9), kind="stable")
    second = np.zeros(len(words), bool)
    second[ranked[np.clip((leaning <= 1e-9).sum(), 2, len(words) - 2) :]] = True
    flipped = bool(second[words == anchor].any())
    membership, placed = part.membership.copy(), None
    membership[words[second != flipped]] = new
    if part.from_documents:
        placed = assignment(part)[0].copy()
        placed[rows[second_rows != flipped]] = new
    return _rebuilt(part, membership, placed, [number, new])


def _leading_eigenvector(part: Partition, number: int) -> np.ndarray:
    """Its signs divide the theme's own network best, by modularity (Newman 2006)."""
    from scipy.sparse.linalg import LinearOperator, eigsh

    graph = prepared(part.network, part.options["weighted"])
    inside = np.flatnonzero(part.membership[graph.order] == number)
    weights: sparse.csr_array = graph.adjacency[inside][:, inside]
    strength, shift = weights.sum(axis=1), weights.sum(axis=1).max() + 1
    # The shift changes no eigenvector, and keeps the matrix from being all zeros.
    matrix = LinearOperator(
        weights.shape, lambda x: weights @ x - strength * (strength @ x) / (strength.sum() or 1) + shift * x
    )
    start = np.random.default_rng(0).random(len(inside))
    vectors = eigsh(matrix, k=2, which="LA", v0=start)[1]
    # A theme with no real division has the constant vector first.
    vector = next(each for each in vectors.T[::-1] if np.ptp(each) > 1e-6)
    return vector * np.sign(vector[np.abs(vector).round(9).argmax()])


def moved(part: Partition, word: int, number: int) -> Partition:
    """A document that holds the word follows it, if the new theme's words then weigh most in it."""
    membership, source, placed = part.membership.copy(), int(part.membership[word]), None
    membership[word] = number
    if part.from_documents and part.network.corpus is not None:
        placed = assignment(part)[0].copy()
        holding = part.network.corpus.present[:, [word]].toarray().ravel() > 0
        by_words = from_words(replace(part, membership=membership))[0]
        placed[holding & np.isin(placed, (0, source)) & (by_words == number)] = number
    return _rebuilt(part, membership, placed, [source, number])


def _rebuilt(part: Partition, membership: np.ndarray, placed: np.ndarray | None, changed: list[int]) -> Partition:
    """Number the themes by size again. What else the method found no longer describes them, and goes."""
    graph = prepared(part.network, part.options["weighted"])
    numbers = np.r_[0, numbers_by_size(membership[graph.order] - 1)]
    numbers = np.pad(numbers, (0, len(part.sizes) + 2))  # for labels that no word has any more
    own = {numbers[old]: name for old, name in enumerate(part.communities, 1) if name != old}
    membership = numbers[membership]
    details = {name: value for name, value in part.details.items() if name == "ran_as"}
    if placed is not None:
        details |= theme_documents.described(part, membership, numbers[placed], numbers[changed])
    return replace(
        part,
        membership=membership,
        modularity=modularity(graph.adjacency, each_assigned(membership[graph.order])),
        names=if_any([own.get(number, number) for number in range(1, membership.max() + 1)]),
        details=details,
    )


def if_any(names: list[Hashable]) -> tuple[Hashable, ...] | None:
    """The communities' names, or None if each has just its number."""
    return None if names == list(range(1, len(names) + 1)) else tuple(names)
