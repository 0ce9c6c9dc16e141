"""How well documents belong to given themes, and where documents that had no part in those themes go."""

import numpy as np

from cdwork._util.jit import one_thread
from cdwork.model import Assignment
from cdwork.topics.affinity import affinities, softened, standardised
from cdwork.topics.features import familiarity, features
from cdwork.topics.topic_model import TopicModel

LOOSEST = 0.03  # a new document needs the affinity that all but this share of the themes' own documents have


def placed(model: TopicModel, themes: np.ndarray, unplaced: np.ndarray, k: int) -> Assignment:
    """The documents' `themes`, from 1, with the `unplaced` ones put where they fit. Those change no theme."""
    place, size = model.documents.place, len(model.documents.first)
    known, labels = np.zeros(size, bool), np.zeros(size, int)
    known[place[~unplaced]] = True
    labels[place[~unplaced]] = themes[~unplaced]
    rows, described = (
        (np.arange(size), features(model.documents, known)) if unplaced.any() else (model.rows, model.features)
    )
    fits = np.zeros((size, k + 1), np.float32)  # to the whole corpus, and then to each theme
    with one_thread():
        fits[rows] = affinities(described, np.c_[known, labels[:, None] == np.arange(1, k + 1)][rows])
    if unplaced.any() and labels.any():
        # A document on another subject shares a few common characters, which alone would pass for a good fit.
        fits *= familiarity(model.documents, known)[:, None]
        labels = np.where(known, labels, _best_themes(fits, labels))
    themes = np.where(unplaced, labels[place], themes)
    shares = np.c_[np.zeros(size), softened(standardised(fits[:, 1:]))] if k else fits * 0
    return Assignment(themes, shares[place, themes], np.maximum(fits[place, themes] - fits[place, 0], 0).astype(float))


def _best_themes(fits: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """A document has none if it suits the whole corpus as well, or is further from it than the members are."""
    members = np.flatnonzero(labels)
    least = np.quantile(fits[members, labels[members]], LOOSEST)
    return np.where(fits.max(axis=1) >= least, fits.argmax(axis=1), 0)
