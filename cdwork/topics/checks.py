"""Two checks on a number of themes: that its splits are real, and that it hides no tight group of strangers."""

import numpy as np
from scipy import sparse

from cdwork.topics.affinity import affinities

TELLING = 0.15  # the share by which many more themes must raise the predictiveness
AKIN = 0.35  # themes less alike than this are never merged
FAINT = 0.05  # below this gain, there is too little text to tell
TIGHT = 5  # how many times better a group fits itself than the other documents
UNRELATED = 1.05  # and how little better, at most, it fits the rest of its theme
FEWEST_APART = 10  # documents


def without_chance_splits(words: sparse.csr_array, memberships: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The memberships of the fewest merged themes that say about as much of a document as all of them do."""
    k, levels = memberships.shape[1], _merged_levels(words, memberships)
    told = _predictiveness(words, levels, random)
    for level, own in zip(levels[:-1], told, strict=False):
        if own - 1 > FAINT and told[-1] - own <= TELLING * (own - 1) * (1 - level.shape[1] / k):
            return level
    return memberships


def _merged_levels(words: sparse.csr_array, memberships: np.ndarray) -> list[np.ndarray]:
    """The memberships from the fewest themes up to all k, merging first those whose documents are most alike."""
    from scipy.cluster.hierarchy import cut_tree, linkage
    from scipy.spatial.distance import squareform

    fits = memberships.T @ affinities(words, memberships) / np.sqrt(memberships.sum(axis=0) + 1e-9)[:, None]
    own = np.sqrt(np.maximum(fits.diagonal(), 1e-9))
    likeness = np.minimum((fits + fits.T) / 2 / np.outer(own, own), 1)
    tree = linkage(squareform(1 - likeness, checks=False), "average")
    merges = min(len(tree) - 1, int((1 - tree[:, 2] >= AKIN).sum()))
    cuts = cut_tree(tree).T[merges::-1]
    return [memberships @ np.eye(cut.max() + 1, dtype=np.float32)[cut] for cut in cuts]


def _predictiveness(words: sparse.csr_array, levels: list[np.ndarray], random: np.random.Generator) -> list[float]:
    """For each level, how well the theme that half of a document's words choose fits its other half.

    It is 1 for the undivided corpus. Splitting documents by a word that some happen to share improves their fit,
    but tells nothing of their other words, so only real themes raise it.
    """
    size, first = words.shape[0], random.random(words.nnz) < 0.5
    sides = [
        sparse.csr_array((words.data * side, words.indices, words.indptr), words.shape) for side in (first, ~first)
    ]
    halves = sparse.vstack(sides, format="csr")
    halves.eliminate_zeros()
    memberships = np.hstack([*levels, np.ones((size, 1), np.float32)])
    borders = np.cumsum([level.shape[1] for level in levels])
    *fits, undivided = np.split(affinities(halves, np.vstack([memberships] * 2)), borders, axis=1)
    both = np.flatnonzero(np.tile((undivided[:size, 0] > 0) & (undivided[size:, 0] > 0), 2))
    told = [fit[both, np.roll(fit.argmax(axis=1), size)[both]].sum() for fit in fits]
    return [float(each / max(undivided[both].sum(), 1e-9)) for each in told]


def strangers(features: sparse.csr_array, labels: np.ndarray, finer: np.ndarray) -> list[np.ndarray]:
    """The finer groups that hold together and have nothing to do with the theme that they lie in, as adverts do."""
    groups = finer[:, None] == np.unique(finer)
    parents = np.array([np.bincount(labels[group]).argmax() for group in groups.T])
    rests = (labels[:, None] == parents) & ~groups
    fits = np.split(affinities(features, np.hstack([groups, rests, ~groups])), 3, axis=1)
    own, with_rest, with_others = ((fit * groups).sum(axis=0) for fit in fits)
    minority = (groups.sum(axis=0) >= FEWEST_APART) & (groups.sum(axis=0) <= rests.sum(axis=0))
    return list(groups.T[minority & (own >= TIGHT * with_others) & (with_rest <= UNRELATED * with_others)])
