"""What a revision means for themes that were learnt from the documents."""

from typing import Any

import numpy as np
import pandas as pd

from cdwork._util.jit import one_thread
from cdwork.analysis.documents import assignment
from cdwork.messages import InputError
from cdwork.model import Corpus, Partition
from cdwork.topics import leading_words
from cdwork.topics.affinity import affinities, softened, standardised
from cdwork.topics.copies import copied_shares
from cdwork.topics.learner import Learner
from cdwork.topics.topic_model import Material, material

FEWEST_DOCUMENTS = 6  # distinct ones, in a theme that is to be split


def _material(part: Partition) -> Material:
    return material(part.network.whole or Corpus(()))


def halves(part: Partition, number: int, words: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Learn two themes from one theme's documents.

    It gives how far each of these words leans to the second, the theme's documents, and which of those are in it.
    """
    source, placed = _material(part), assignment(part)[0]
    own = np.flatnonzero(placed[source.documents.first[source.rows]] == number)
    if len(own) < FEWEST_DOCUMENTS:
        raise InputError("This theme has too few documents to split.", "这个主题的文档太少，无法拆分。")
    with one_thread():
        scores = Learner(source.features[own], len(source.documents.words), 2, part.seed).scores(2)
    side = np.full(len(source.documents.first), -1)
    side[source.rows[own]] = scores.argmax(axis=1)
    held = source.documents.counts[:, source.columns([part.network.words[word] for word in words])] > 0
    first, second = (held[np.flatnonzero(side == half)].sum(axis=0) / max((side == half).sum(), 1) for half in (0, 1))
    rows = np.flatnonzero(placed == number)
    return second - first, rows, side[source.documents.place[rows]] == 1


def described(part: Partition, membership: np.ndarray, placed: np.ndarray, changed: np.ndarray) -> dict[str, Any]:
    """The details of a partition whose documents are so `placed`. Those of the themes not `changed` stay."""
    source, k = _material(part), int(membership.max())
    labels = placed[source.documents.first] - 1
    table = part.assignment.assign(community=placed)
    affected = np.isin(placed, changed[changed > 0])
    for name, values in zip(("share", "typicality"), _belonging(source, labels, k), strict=True):
        table[name] = np.where(affected, values[source.documents.place], table[name])
    weights = leading_words.weights(source.documents, labels, k)[source.columns(part.network.words), membership - 1]
    prominence = part.prominence.where(~np.isin(membership, changed), np.maximum(weights, -2))
    copies = copied_shares(source.documents.counts, source.documents.place, labels, k)
    return {
        "assignment": table,
        "prominence": prominence,
        "copies": pd.DataFrame({"community": np.arange(1, k + 1), "share": copies})[np.bincount(membership)[1:] > 1],
    }


def _belonging(source: Material, labels: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Each distinct document's share in its theme, and how much better it fits that than the whole corpus."""
    own, each = labels[source.rows], np.arange(len(source.rows))
    members = np.c_[own[:, None] == np.arange(k), np.ones(len(own))].astype(np.float32)
    with one_thread():
        fits = affinities(source.features, members)
    share, typicality = np.zeros((2, len(labels)))
    share[source.rows] = softened(standardised(fits[:, :-1]))[each, own]
    typicality[source.rows] = np.maximum(fits[each, own] - fits[:, -1], 0)
    return share, typicality
