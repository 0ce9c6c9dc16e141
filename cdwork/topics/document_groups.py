"""Learns each document's theme: the learner's grouping, less the themes and documents that no words describe."""

from typing import Any

import numpy as np

from cdwork.messages import InputError
from cdwork.topics import leading_words
from cdwork.topics.affinity import affinities, softened, standardised
from cdwork.topics.learner import Grouping, Learner, refined
from cdwork.topics.topic_model import FEWEST_WORDS, TopicModel

BULK = 0.5  # of a theme's documents must mention one of its leading words


def learnt(
    model: TopicModel, seed: int, k: int | None = None, resolution: float = 1, vectors: Any = None
) -> np.ndarray:
    """Each distinct document's theme. With no k, the number of themes is the best one times the `resolution`.

    Call it within `one_thread`.
    """
    if vectors is not None:
        return _learnt(model, seed, k, resolution, model.vectors(vectors))
    if (seed, k, resolution) not in model.fits:  # `network` has often been here before `detect`
        model.fits[seed, k, resolution] = _learnt(model, seed, k, resolution, None)
    return model.fits[seed, k, resolution]


def _learnt(model: TopicModel, seed: int, k: int | None, resolution: float, vectors: np.ndarray | None) -> np.ndarray:
    most = min(len(model.rows) // 2, int(model.eligible.sum()) // FEWEST_WORDS)
    learner = Learner(model.features, len(model.documents.words), model.most_themes, seed, vectors)
    if vectors is None:
        learner = model.fits.setdefault(("learner", seed), learner)
    wanted = k or (None if resolution == 1 else int(np.clip(round(learner.best_k * resolution), 2, most)))
    if model.is_sample:  # a check needs only the grouping
        labels = np.full(len(model.documents.first), -1)
        labels[model.rows] = learner.scores(wanted and min(wanted, len(model.rows) // 2)).argmax(axis=1)
        return labels
    if k is not None and not 2 <= k <= most:
        raise InputError(
            f"k={k} is out of reach: these documents and words allow from 2 to {most:,} themes.",
            f"无法得到 k={k} 个主题：这些文档和词只能分成 2 到 {most:,} 个主题。",
        )
    scores = learner.scores(wanted)
    if k is None:
        scores = _without_wordless(model, scores, vectors)
    labels = _trimmed(model, *_assigned(model, scores, vectors), scores.shape[1])
    if k is not None and (found := len(np.unique(labels[labels >= 0]))) < k:
        raise InputError(
            f"k={k} is out of reach: only {found} of that many themes would have documents and words of their own. "
            "Ask for fewer.",
            f"无法得到 k={k} 个主题：其中只有 {found} 个能分到自己的文档和词。请减少主题数。",
        )
    return labels


def _without_wordless(model: TopicModel, scores: np.ndarray, vectors: np.ndarray | None) -> np.ndarray:
    """A theme that has too few words of its own is given up."""
    while (k := scores.shape[1]) > 2:
        words = leading_words.word_themes(model.documents, _assigned(model, scores, vectors)[0], k)
        owned = np.bincount(words.theme[model.eligible & (words.weight > 0)], minlength=k)
        if owned.min() >= FEWEST_WORDS:
            break
        kept = np.argsort(-owned, kind="stable")[: max(2, (owned >= FEWEST_WORDS).sum())]
        scores = refined(model.features, vectors, [Grouping(standardised(scores[:, kept]))], 2)[0].scores
    return scores


def _assigned(model: TopicModel, scores: np.ndarray, vectors: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
    """Each distinct document's theme, and how much better it fits that than the whole corpus."""
    best = scores.argmax(axis=1)
    fits = affinities(model.features, np.c_[softened(scores), np.ones(len(scores), np.float32)])
    gain = fits[np.arange(len(scores)), best] - fits[:, -1]
    # A document that suits the corpus at large as well as any one theme has none.
    fitting = gain > 0 if vectors is None else np.ones(len(scores), bool)
    labels, gains = np.full(len(model.documents.first), -1), np.zeros(len(model.documents.first))
    labels[model.rows[fitting]] = best[fitting]
    gains[model.rows] = np.maximum(gain, 0)
    return labels, gains


def _trimmed(model: TopicModel, labels: np.ndarray, gains: np.ndarray, k: int) -> np.ndarray:
    """No theme is a catch-all: one whose leading words describe too few of its documents lets the loosest go."""
    words, shown = model.words(labels, k), np.zeros(len(model.eligible), bool)
    shown[model.to_draw(labels, words)] = True
    described = leading_words.described(model.documents, labels, words, shown)
    counted = np.bincount(labels[described], minlength=k)
    kept = labels >= 0
    for theme in np.flatnonzero(counted < BULK * np.bincount(labels[kept], minlength=k)):
        others = np.flatnonzero((labels == theme) & ~described)
        room = int(counted[theme] / BULK) - counted[theme]
        kept[others[np.argsort(-gains[others], kind="stable")[room:]]] = False
    return np.where(kept, labels, -1)
