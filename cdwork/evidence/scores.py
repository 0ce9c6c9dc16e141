"""Scores a partition by itself and against known labels."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from cdwork.graph.quality import conductance, coverage
from cdwork.messages import InputError
from cdwork.methods.numbering import each_assigned
from cdwork.methods.registry import prepared
from cdwork.model import Partition
from cdwork.options import checked

Labels: TypeAlias = Partition | pd.Series | Mapping[Any, Hashable] | Sequence[Hashable] | np.ndarray


@checked
def evaluate(part: Partition, truth: Labels | None = None) -> pd.Series:
    """Score a partition by itself, and against known labels if there are any.

    Parameters
    ----------
    part : Partition
        The result of `cdwork.detect`.
    truth : dict, Series, list, array or Partition, optional
        The known labels. It maps words to labels, or lists the labels in the network's order.

    Returns
    -------
    pandas.Series
        Named after the method.

        - `communities`, `largest`: how many there are, and the share of the words in the largest.
        - `modularity`: Newman's Q.
        - `coverage`: the share of the weight that lies inside communities.
        - `conductance`: the weight that leaves a community over the volume of the smaller side, averaged over the
          communities. Lower means cleaner borders.
        - `nmi`, `ami`, `ari`, `accuracy`, `f1`, `f_score`: agreement with `truth`, if it is given. Each is 1 for a
          perfect match. Words without a label are left out of these six.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> part = cd.detect(nx.barbell_graph(3, 0), "leiden")
    >>> cd.evaluate(part, ["a", "a", "a", "b", "b", "b"])[["modularity", "nmi"]].round(3).tolist()
    [0.357, 1.0]
    """
    graph = prepared(part.network, part.options.get("weighted", True))
    labels = each_assigned(part.membership)
    scores = {
        "communities": len(part.sizes),
        "largest": part.sizes.max(initial=0) / graph.n,
        "modularity": part.modularity,
        "coverage": coverage(graph.adjacency, labels[graph.order]),
        "conductance": conductance(graph.adjacency, labels[graph.order]),
    }
    if truth is not None:
        known = _codes(part, truth)
        scores |= against(known[known >= 0], labels[known >= 0])
    return pd.Series(scores, name=part.method, dtype=float)


def against(truth: np.ndarray, found: np.ndarray) -> dict[str, float]:
    """Agreement of two labellings. Accuracy and macro F1 pair each class with at most one community.

    The F-score pairs none: it is the F1 of a node's community against its class, averaged over the nodes.
    """
    from scipy.optimize import linear_sum_assignment
    from sklearn import metrics

    table = metrics.cluster.contingency_matrix(truth, found)
    f1 = 2 * table / np.add.outer(table.sum(axis=1), table.sum(axis=0))
    # F1 only breaks ties between equally accurate pairings.
    paired = linear_sum_assignment(table + f1 / (len(table) + 1), maximize=True)
    return {
        "nmi": nmi(truth, found),
        "ami": float(metrics.adjusted_mutual_info_score(truth, found)),
        "ari": float(metrics.adjusted_rand_score(truth, found)),
        "accuracy": float(table[paired].sum() / table.sum()),
        "f1": float(f1[paired].sum() / len(table)),
        "f_score": float((table * f1).sum() / table.sum()),
    }


def nmi(first: np.ndarray, second: np.ndarray) -> float:
    """Normalised mutual information. Reports need only this score, and scikit-learn is slow to import."""

    def entropy(labels: np.ndarray) -> float:
        shares = np.unique(labels, return_counts=True)[1] / len(labels)
        return float(-(shares * np.log(shares)).sum())

    apart = entropy(first) + entropy(second)
    together = entropy(first.astype(np.int64) * (int(second.max()) + 1) + second)
    return float(np.clip(2 * (apart - together) / apart, 0, 1)) if apart else 1.0


def _codes(part: Partition, truth: Labels) -> np.ndarray:
    """A whole number for each word's known label, and -1 where it has none."""
    words = part.network.words
    if isinstance(truth, Partition):
        truth = truth.labels
    if isinstance(truth, Mapping | pd.Series):
        # Node 7 of a table and node "7" of a file are the same node.
        known = {str(word): label for word, label in truth.items()}
        truth = [known.get(str(word)) for word in words]
    elif len(truth) != len(words):
        raise InputError(
            f"truth has {len(truth):,} labels for {len(words):,} words.",
            f"truth 有 {len(truth):,} 个标签，而网络有 {len(words):,} 个词。",
        )
    codes = pd.factorize(pd.Series(list(truth), dtype=object))[0]
    if codes.max() < 0:
        raise InputError("truth names none of the network's words.", "truth 中没有网络里的任何一个词。")
    return codes
