"""The word-by-word tables that co-word papers print, and the clustering and scaling done on them."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from cdwork.graph.build import DEFAULT_TOP, network
from cdwork.messages import InputError
from cdwork.model import Corpus, Network, Partition
from cdwork.options import Count, checked

SCALING_ROUNDS = 300


@dataclass(frozen=True, eq=False)
class Scaling:
    """The table of `mds`, and its stress."""

    table: pd.DataFrame
    stress: float


def corpus_of(data: Corpus | Network | Partition, top: int | None = None) -> Corpus:
    """The whole corpus behind a result, or its `top` words, drawn or not. The commonest come first."""
    corpus = _whole(data)
    return replace(corpus.select(corpus.commonest(top)), chosen=True)


def _whole(data: Corpus | Network | Partition) -> Corpus:
    data = data.network if isinstance(data, Partition) else data
    corpus = data if isinstance(data, Corpus) else getattr(data, "corpus", None)
    if corpus is None:
        raise InputError(
            "This needs co-word counts, and a graph has none. Read a co-word matrix (共词矩阵).",
            "这一项需要共现次数，而图数据中没有。请读取共词矩阵。",
        )
    return corpus.whole or corpus


def frequencies(data: Corpus | Network | Partition) -> pd.DataFrame:
    """Count the documents that hold each word.

    Parameters
    ----------
    data : Corpus, Network or Partition
        The whole corpus behind it is used, even the words that are not drawn.

    Returns
    -------
    pandas.DataFrame
        A row for each word, the commonest first. `frequency` is the number of documents that hold it.
        If the input has the documents themselves, `documents` is that number as a share of them all, and
        `occurrences` counts every use of the word.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> corpus = cd.read(pd.DataFrame({"keywords": ["tea; cup", "tea; cup; pot", "tea; leaf"]}))
    >>> cd.frequencies(corpus)["frequency"].to_dict()
    {'tea': 3, 'cup': 2, 'leaf': 1, 'pot': 1}
    """
    corpus = corpus_of(data)
    if corpus.frequency is None:
        raise InputError(
            f"{corpus.source.name} has no word frequencies. Add GooSeeker's word list (词频) or selection "
            "matrix (选词矩阵).",
            f"{corpus.source.name} 中没有词的文档频率。请加入 GooSeeker 的词频表或选词矩阵。",
        )
    table = pd.DataFrame(
        {"frequency": as_integers(corpus.frequency)}, pd.Index(corpus.words, dtype=object, name="word")
    )
    if corpus.documents is not None:
        table["documents"] = corpus.frequency / corpus.documents.shape[0]
        table["occurrences"] = as_integers(corpus.documents.astype(float).sum(axis=0))
    return table


def as_integers(counts: np.ndarray) -> np.ndarray:
    """Counts as integers, unless some are fractions."""
    return counts.astype(np.int64) if (counts == counts.round()).all() else counts


@checked
def matrix(
    data: Corpus | Network | Partition,
    *,
    kind: Literal["count", "ochiai", "dissimilarity"] = "count",
    top: Count | None = None,
) -> pd.DataFrame:
    """Make the co-word matrix, the Ochiai matrix or the dissimilarity matrix.

    Parameters
    ----------
    data : Corpus, Network or Partition
        The whole corpus behind it is used, even the words that are not drawn.
    kind : {"count", "ochiai", "dissimilarity"}, default "count"
        "count" is the documents that two words share. Its diagonal has the frequencies, or 0 if they are unknown.
        "ochiai" is that count over the root of the product of the two frequencies. "dissimilarity" is 1 − Ochiai.
    top : int, optional
        Keep only this many of the commonest words. By default a matrix keeps all, and keywords or text keep 150.

    Returns
    -------
    pandas.DataFrame
        A row and a column for each word, the commonest first.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> corpus = cd.read(pd.DataFrame({"keywords": ["tea; cup", "tea; cup; pot", "tea; leaf"]}))
    >>> cd.matrix(corpus, top=2).to_dict("index")
    {'tea': {'tea': 3, 'cup': 2}, 'cup': {'tea': 2, 'cup': 2}}
    """
    corpus = corpus_of(data, top or (None if _whole(data).chosen else DEFAULT_TOP))
    measure = "count" if kind == "count" else "ochiai"
    values = network(corpus, measure=measure, prune=None).weights.toarray()
    np.fill_diagonal(values, 1 if kind != "count" else 0 if corpus.frequency is None else corpus.frequency)
    values = as_integers(values) if kind == "count" else values
    words = pd.Index(corpus.words, dtype=object)
    return pd.DataFrame(1 - values if kind == "dissimilarity" else values, words.rename("word"), words)


@checked
def mds(data: Corpus | Network | Partition, *, top: Count = 50) -> pd.DataFrame:
    """Place the commonest words in two dimensions, by non-metric scaling of 1 − Ochiai.

    The SMACOF algorithm starts from classical scaling, so nothing is random.

    Parameters
    ----------
    data : Corpus, Network or Partition
        The whole corpus behind it is used, even the words that are not drawn.
    top : int, default 50
        How many of the commonest words to place. It takes at least three.

    Returns
    -------
    pandas.DataFrame
        A row for each word, with its `x` and `y`. ``attrs["stress"]`` is Kruskal's stress-1, where 0 is a perfect fit.

    Examples
    --------
    >>> import cdwork as cd
    >>> places = cd.mds(cd.read(cd.sample()), top=10)
    >>> places.shape, round(places.attrs["stress"], 2)
    ((10, 2), 0.05)
    """
    return scale_words(data, top=top).table


def scale_words(data: Corpus | Network | Partition, *, top: int) -> Scaling:
    from scipy.optimize import isotonic_regression
    from scipy.spatial.distance import pdist, squareform

    table = matrix(data, kind="dissimilarity", top=top)
    n, apart = len(table), table.to_numpy()
    if n < 3:
        raise InputError("An MDS map needs three words or more.", "绘制多维尺度图至少需要三个词。")
    centring = np.eye(n) - 1 / n
    values, vectors = np.linalg.eigh(-centring @ apart**2 @ centring / 2)
    points = vectors[:, :-3:-1] * np.sqrt(np.maximum(values[:-3:-1], 1e-9))
    points *= np.where(points[0] < 0, -1, 1)
    target, stress = squareform(apart, checks=False), np.inf
    for step in range(SCALING_ROUNDS + 1):
        distance, fitted = pdist(points), np.empty(len(target))
        order = np.lexsort((distance, target))  # tied pairs may take any order: Kruskal's primary approach
        fitted[order] = isotonic_regression(distance[order]).x
        before, stress = stress, np.sqrt(((distance - fitted) ** 2).sum() / (distance**2).sum())
        if before - stress < 1e-6 or step == SCALING_ROUNDS:
            break
        fitted *= np.sqrt(len(fitted) / (fitted**2).sum())
        pull = squareform(np.divide(fitted, distance, out=np.zeros(len(fitted)), where=distance > 0))
        points = (pull.sum(axis=1)[:, None] * points - pull @ points) / n
    found = pd.DataFrame(points, index=table.index, columns=["x", "y"])
    found.attrs["stress"] = float(stress)
    return Scaling(found, float(stress))
