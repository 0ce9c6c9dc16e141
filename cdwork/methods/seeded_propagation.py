"""Semi-supervised label propagation: a few words are labelled, and their classes spread."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork.messages import InputError, Text, listing
from cdwork.methods.registry import Found, Graph, method
from cdwork.methods.works import Work


@method(
    Text("Seeded label propagation", "半监督标签传播算法"),
    Text(
        "Spreads the classes that you give to a few words over the rest of the network.",
        "把你为少数词指定的类别传播到整个网络。",
    ),
    Work(
        "Zhu, X.; Ghahramani, Z.",
        2002,
        "Learning from labeled and unlabeled data with label propagation: CMU-CALD-02-107",
        kind="R",
        publisher="Pittsburgh: Carnegie Mellon University",
    ),
)
def lpa_seeded(graph: Graph, seed: int, *, labels: Mapping[Any, Any]) -> Found:
    """`labels` maps words to class names, which stay fixed.

    Spreading settles where each other word's probabilities are the weighted mean of its neighbours'. That
    is a linear system, and solving it reaches the same point sooner.
    """
    from scipy.sparse.csgraph import connected_components
    from scipy.sparse.linalg import cg

    seeds, classes, names = _seeds(graph, labels)
    weights = graph.adjacency
    component = connected_components(weights, directed=False)[1]
    free = np.setdiff1d(np.flatnonzero(np.isin(component, component[seeds])), seeds)
    chances = np.zeros((graph.n, len(names)))
    chances[seeds, classes] = 1
    if len(free):
        # Dividing by the root of each strength keeps the system symmetric, as conjugate gradients need.
        scale = sparse.diags_array(weights.sum(axis=1)[free] ** -0.5)
        system = sparse.eye_array(len(free)) - scale @ weights[free][:, free] @ scale
        for label, pull in enumerate((scale @ weights[free] @ chances).T):
            chances[free, label] = np.maximum(scale @ cg(system, pull, rtol=1e-13)[0], 0)
    reached = chances.any(axis=1)
    chances[reached] /= chances[reached].sum(axis=1, keepdims=True)
    chances[~reached] = np.nan
    table = pd.DataFrame(chances, index=graph.words).rename_axis(columns="community")
    lost = graph.words[~reached]
    note = Text(
        f"No labelled word reaches these, so they are unassigned: {listing(lost)}.",
        f"以下词与任何已标注的词都不连通，因此未分类：{listing(lost, separator='、')}。",
    )
    found = np.where(reached, chances.round(9).argmax(axis=1), -1)
    return Found(found, {"probabilities": table}, [note] if len(lost) else [], names)


def _seeds(graph: Graph, labels: Any) -> tuple[np.ndarray, list[int], list[Any]]:
    """The labelled nodes, their class numbers, and the class names."""
    usage = Text(
        'labels must map words to class names, such as {"酒店": "travel", "孩子": "family"}.',
        'labels 应为从词到类别名称的字典，如 {"酒店": "旅行", "孩子": "家庭"}。',
    )
    if not isinstance(labels, Mapping | pd.Series):
        raise InputError(usage)
    if not all(isinstance(name, str) or np.ndim(name) == 0 for _, name in labels.items()):
        raise InputError(usage)
    # JSON keys are always text, so "7" also finds the node 7.
    position = {str(word): i for i, word in enumerate(graph.words)} | dict(
        zip(graph.words, range(graph.n), strict=True)
    )
    given = {word: name for word, name in labels.items() if not pd.isna(name)}
    if missing := [word for word in given if word not in position and str(word) not in position]:
        raise InputError(
            f"These words in labels are not in the network: {listing(missing)}.",
            f"labels 中的这些词不在网络里：{listing(missing)}。",
        )
    if not given:
        raise InputError(usage)
    names = sorted(set(given.values()), key=str)
    seeds = np.array([position[word if word in position else str(word)] for word in given])
    return seeds, [names.index(name) for name in given.values()], names
