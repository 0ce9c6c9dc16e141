"""DSNE: a graph auto-encoder whose embedding is supervised by modularity and by its own clusters."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork.messages import InputError, Text
from cdwork.methods.community_tables import community_table
from cdwork.methods.dsne import model
from cdwork.methods.dsne.inputs import given_features, own_features, prepare
from cdwork.methods.dsne.training import steady_arithmetic, train
from cdwork.methods.igraph_methods import leiden
from cdwork.methods.registry import Found, Graph, TooLarge, method
from cdwork.methods.works import Work
from cdwork.options import Count, NonNegative, Positive, Whole

LOSSES = ["reconstruction", "modularity", "clustering", "consistency", "balance"]
NARROWEST, WIDEST = 16, 64  # the embedding has k columns, within these bounds
MOST_WORK = 100_000_000  # columns times (edges + 20 x nodes)
DEPARTURES = (
    Text("features were diffused over the network and cut to principal components", "特征先在网络上扩散，再取主成分"),
    Text("the layers, their starting weights and the training were adjusted", "调整了网络层、初始权重和训练方式"),
)


@method(
    Text("DSNE", "DSNE 双监督网络嵌入算法"),
    Text(
        "Trains a small neural network to place related words close together, guided by both modularity "
        "and clustering.",
        "训练一个小型神经网络，在模块度与聚类的双重监督下，把相关的词映射到相近的位置。",
    ),
    Work("郑文萍; 王英楠; 杨贵", 2022, "基于双监督网络嵌入的社区发现算法", "模式识别与人工智能", 35, 3, "283-290"),
    cost=100,
)
def dsne(
    graph: Graph,
    seed: int,
    *,
    k: Count | None = None,
    features: Any = None,
    pretrain_epochs: Whole = 100,
    epochs: Whole = 300,
    modularity_weight: NonNegative = 1.0,
    clustering_weight: NonNegative = 0.1,
    consistency_weight: NonNegative = 0.05,
    balance_weight: NonNegative = 0.01,
    learning_rate: Positive = 0.0003,
) -> Found:
    """`k` is the number of communities, by default Leiden's. `features` has a row for each node.

    The four weights are the article's α, β, γ and λ. `consistency_weight=0` turns mutual supervision off.
    """
    from scipy.sparse.csgraph import connected_components

    linked = np.diff(graph.adjacency.indptr) > 0
    x = own_features(graph) if features is None else given_features(features, graph)
    # A node with no edge can only be placed by features that the caller gave.
    placed = linked if features is None else linked | (np.diff(x.indptr) > 0)
    n, asked = int(placed.sum()), k
    if k is None:
        k = len(np.unique(leiden(graph, seed).labels[linked])) or n
    elif 0 < n < k or k > graph.n:
        raise InputError(
            f"k={k} is out of reach: only {n:,} words have an edge or features.",
            f"无法得到 k={k} 个社区：只有 {n:,} 个词有连边或特征。",
        )
    if max(k, NARROWEST) * (len(graph.edges[1]) + 20 * n) > MOST_WORK:
        raise TooLarge(
            f"DSNE would place {n:,} words with {len(graph.edges[1]):,} edges in {k:,} communities, and "
            f"max(k, {NARROWEST}) × (edges + 20 × words) may be at most {MOST_WORK:,}. "
            "Prune the network, lower k, or use leiden.",
            f"DSNE 需要把 {n:,} 个词、{len(graph.edges[1]):,} 条边分入 {k:,} 个社区，"
            f"而 max(k, {NARROWEST}) × (边数 + 20 × 词数) 不能超过 {MOST_WORK:,}。请剪枝、减小 k，或改用 leiden。",
        )

    width = int(np.clip(k, NARROWEST, WIDEST))
    embedding, h = np.zeros((graph.n, width)), np.ones((0, 1))
    history: list[dict[str, float]] = []
    if n:
        random = np.random.default_rng(seed)
        given = modularity_weight, clustering_weight, consistency_weight, balance_weight
        mix = dict(zip(LOSSES[1:], given, strict=True))
        with steady_arithmetic():
            inputs = prepare(graph.adjacency[placed][:, placed], x[placed], width, random)
            weights, history = train(inputs, k, mix, pretrain_epochs, epochs, learning_rate, random)
            embedding[placed] = model.encode(inputs, weights)[0]
            h = model.memberships(embedding[placed], weights["w2"])

    # Only a given k or given features are a reason to join words that no path joins.
    apart = asked is None and features is None
    piece = connected_components(graph.adjacency, directed=False)[1] if apart else np.zeros(graph.n, int)
    labels, memberships = read_off(h, placed, piece[placed])
    notes = []
    if asked is not None and (found := labels.max() + 1) != asked:
        notes.append(
            Text(
                f"k={asked} gave {found:,} communities: a word with no edge or features stays alone, and "
                "training can leave a community empty.",
                f"k={asked} 得到 {found:,} 个社区：既无连边又无特征的词单独成为社区，训练后也可能有社区为空。",
            )
        )
    details = {
        "embedding": pd.DataFrame(embedding, index=graph.words),
        "memberships": community_table(memberships, graph.words),
        "losses": pd.DataFrame(history, pd.RangeIndex(1, len(history) + 1, name="epoch"), LOSSES, float),
    }
    return Found(labels, details, notes, own_steps=DEPARTURES)


def read_off(h: np.ndarray, placed: np.ndarray, piece: np.ndarray) -> tuple[np.ndarray, sparse.csr_array]:
    """Every node's label and memberships, from the H of the `placed` ones. The rest stay alone.

    A community is a column of H within one `piece`. Columns that win no node there are dropped.
    """
    nodes, alone, k = np.flatnonzero(placed), np.flatnonzero(~placed), h.shape[1]
    codes = piece.astype(np.int64)[:, None] * k + np.arange(k)
    used, labels = np.unique(codes[:, 0] + h.argmax(axis=1), return_inverse=True)
    rows, columns = np.nonzero(np.isin(codes, used))
    shares = h[rows, columns] / np.bincount(rows, h[rows, columns])[rows]
    own = len(used) + np.arange(len(alone))
    cells = np.r_[nodes[rows], alone], np.r_[np.searchsorted(used, codes[rows, columns]), own]
    memberships = sparse.csr_array((np.r_[shares, np.ones(len(alone))], cells))
    return np.r_[labels, own][np.argsort(np.r_[nodes, alone])], memberships
