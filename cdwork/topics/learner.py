"""Groups documents into themes, and chooses how many."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from cdwork.topics.affinity import affinities, softened, standardised
from cdwork.topics.checks import strangers, without_chance_splits
from cdwork.topics.start import k_means, singular_vectors, unit

# docs/texts.md says how these were chosen.
LADDER = (3, 4, 5, 6, 8, 10, 13, 16, 20)  # the numbers of themes that are tried
SPARE_VECTORS = 4  # beyond one for each theme
TRIAL_ROUNDS, FINAL_ROUNDS, EXTRA_ROUNDS = 4, 14, 3
THRIFT, VECTOR_THRIFT = 0.5, 0.4  # any split improves the fit, as about this power of the number of themes
CLEARLY = 1.01  # how much better a number between two rungs must be
MOST_DOCUMENTS, MOST_ENTRIES = 10_000, 1_500_000  # in the sample that a larger corpus starts from
VECTOR_START, VECTOR_WEIGHT = 1.5, 0.25  # of sentence vectors beside the words, at the start and in each round


class Grouping(NamedTuple):
    """Each document's score for each theme, in standard deviations below its best.

    `fit` is the documents' mean affinity to their own themes, and `cosine` that of their sentence vectors.
    """

    scores: np.ndarray
    fit: float = 0.0
    cosine: float = 0.0


class Learner:
    """Tries a ladder of groupings once. What they agree on then starts the grouping for any number of themes.

    `features` has a row for each document, in random order, and its first `words` columns are whole words. `vectors`
    optionally has the documents' sentence vectors. `best_k` is at most `most`, but for groups set apart.
    """

    def __init__(
        self, features: sparse.csr_array, words: int, most: int, seed: int, vectors: np.ndarray | None = None
    ) -> None:
        self._all, self._seed = (features, vectors), seed
        size = min(features.shape[0], MOST_DOCUMENTS, max(1000, int(np.searchsorted(features.indptr, MOST_ENTRIES))))
        self._sample = _without_empty_columns(features[:size]), None if vectors is None else vectors[:size]
        self._size, self._most = size, min(LADDER[-1], most)
        self._word_columns = words
        self._trials: dict[int, Grouping] = {}

    def scores(self, k: int | None = None) -> np.ndarray:
        """Each document's score for each of k themes, or of the best number."""
        (found,) = refined(*self._sample, [self._best if k is None else self._trial(k)], FINAL_ROUNDS)
        if unseen := self._all[0].shape[0] - self._size:
            memberships = np.pad(softened(found.scores), [(0, unseen), (0, 0)])
            found = _scored(affinities(self._all[0], memberships), memberships, self._all[1])
            (found,) = refined(*self._all, [found], EXTRA_ROUNDS)
        return found.scores

    @property
    def best_k(self) -> int:
        return self._best.scores.shape[1]

    @cached_property
    def _likely_k(self) -> int:
        """The best rung of the ladder, or a neighbouring number that the ladder skips and that is clearly better."""
        rung = max((k for k in self._ladder if k <= self._most), key=lambda k: self._worth(self._ladder[k]))
        worths = {rung: CLEARLY * max(self._worth(self._ladder[rung]), self._worth(self._trial(rung)))}
        between = [k for k in (rung - 1, rung + 1) if 2 <= k <= self._most and k not in self._ladder]
        worths |= {k: self._worth(self._trial(k)) for k in between}
        return max(worths, key=worths.__getitem__)

    @cached_property
    def _best(self) -> Grouping:
        """The best number of themes, plus any tight group of strangers, less any split by chance."""
        k, (features, vectors) = self._likely_k, self._sample
        (found,) = refined(*self._sample, [self._trial(k)], TRIAL_ROUNDS)
        labels, finest = found.scores.argmax(axis=1), self._ladder[max(self._ladder)].scores.argmax(axis=1)
        groups = strangers(features, labels, finest)
        for number, group in enumerate(groups, k):
            labels[group] = number
        memberships = softened((_certain(labels, k + len(groups)) if groups else found).scores)
        if vectors is None:  # which can part documents that the words cannot
            words = self._all[0][: self._size, : self._word_columns]
            memberships = without_chance_splits(words, memberships, np.random.default_rng(self._seed))
        return _scored(affinities(features, memberships), memberships, vectors)

    def _worth(self, grouping: Grouping) -> float:
        """How much better documents fit their themes than the undivided corpus, beyond what any split would gain."""
        gain, k = grouping.fit / self._undivided - 1, grouping.scores.shape[1]
        return gain / k**THRIFT if self._sample[1] is None else (gain + 2 * grouping.cosine) / k**VECTOR_THRIFT

    @cached_property
    def _undivided(self) -> float:
        return float(affinities(self._sample[0], np.ones((self._size, 1))).mean()) + 1e-9

    @cached_property
    def _ladder(self) -> dict[int, Grouping]:
        return self._climb(
            sorted({min(k, self._most) for k in LADDER} | {k for k in LADDER[:3] if 2 * k <= self._size})
        )

    def _climb(self, rungs: list[int]) -> dict[int, Grouping]:
        (features, vectors), random = self._sample, np.random.default_rng(self._seed)
        spectral = singular_vectors(features, rungs[-1] + SPARE_VECTORS, random)
        starts = []
        for k in rungs:
            points = unit(spectral[:, : k + SPARE_VECTORS])
            points = points if vectors is None else unit(np.hstack([points, VECTOR_START * vectors]))
            starts.append(_certain(k_means(points, k, random, starts=3 if self._size < 500 else 1), k))
        return dict(zip(rungs, refined(features, vectors, starts, TRIAL_ROUNDS), strict=True))

    @cached_property
    def _consensus(self) -> np.ndarray:
        return _points(self._ladder.values())

    def _trial(self, k: int) -> Grouping:
        if k not in self._trials:
            points = self._consensus if k <= self._most else _points(self._climb([k, k + k // 2]).values())
            labels = k_means(points, k, np.random.default_rng([self._seed, k]))
            (self._trials[k],) = refined(*self._sample, [_certain(labels, k)], TRIAL_ROUNDS // 2)
        return self._trials[k]


def refined(
    features: sparse.csr_array, vectors: np.ndarray | None, groupings: list[Grouping], rounds: int
) -> list[Grouping]:
    """In each round, the documents make the themes and are then scored against them. Groupings share the passes."""
    borders = np.cumsum([each.scores.shape[1] for each in groupings])[:-1]
    for _ in range(rounds):
        memberships = [softened(each.scores) for each in groupings]
        fits = np.split(affinities(features, np.hstack(memberships)), borders, axis=1)
        groupings = [_scored(fit, shares, vectors) for fit, shares in zip(fits, memberships, strict=True)]
    return groupings


def _scored(fits: np.ndarray, memberships: np.ndarray, vectors: np.ndarray | None) -> Grouping:
    scores, each = standardised(fits), np.arange(len(fits))
    if vectors is None:
        return Grouping(scores, float(fits.max(axis=1).mean()))
    cosines = vectors @ unit(memberships.T @ vectors).T
    # In units of their spread within the themes, so that vectors count for more where they part them cleanly.
    usual = memberships.T @ cosines / np.maximum(memberships.sum(axis=0), 1e-9)[:, None]
    spread = max(float((cosines - memberships @ usual).std()), 1e-3)
    scores = standardised(scores + VECTOR_WEIGHT * cosines / spread)
    best = each, scores.argmax(axis=1)
    return Grouping(scores, float(fits[best].mean()), float(cosines[best].mean()))


def _certain(labels: np.ndarray, k: int) -> Grouping:
    """Scores that leave no doubt."""
    return Grouping(20 * (np.eye(k, dtype=np.float32)[labels] - 1))


def _points(groupings: Iterable[Grouping]) -> np.ndarray:
    """Documents lie close here if many groupings score them alike."""
    joined = np.hstack([each.scores for each in groupings])
    return unit(joined - joined.mean(axis=0))


def _without_empty_columns(matrix: sparse.csr_array) -> sparse.csr_array:
    used = np.bincount(matrix.indices, minlength=matrix.shape[1]) > 0
    columns = (np.cumsum(used, dtype=np.int32) - 1)[matrix.indices]
    return sparse.csr_array((matrix.data, columns, matrix.indptr), shape=(matrix.shape[0], used.sum()))
