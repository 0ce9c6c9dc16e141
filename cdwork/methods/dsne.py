"""DSNE: a graph auto-encoder whose embedding is supervised by modularity and by its own clusters."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork.messages import InputError, Text, progress
from cdwork.methods import dsne_model as model
from cdwork.methods.dsne_inputs import checked_features, own_features, prepare
from cdwork.methods.dsne_kmeans import kmeans
from cdwork.methods.igraph_methods import leiden
from cdwork.methods.registry import Found, Graph, TooLarge, method
from cdwork.methods.tscda_tables import community_table
from cdwork.options import Count, NonNegative, Positive, Whole

LOSSES = ["reconstruction", "modularity", "clustering", "consistency", "balance"]
EDGES_AN_EPOCH, STRANGERS_AN_EPOCH = 20_000, 64
SHARPNESS = 5.0
MOST_NODES, MOST_WORK = 100_000, 200_000_000


@method(
    Text("DSNE", "DSNE 双监督网络嵌入算法"),
    Text(
        "Trains a small neural network to place related words close together, guided by both modularity "
        "and clustering.",
        "训练一个小型神经网络，在模块度与聚类的双重监督下，把相关的词映射到相近的位置。",
    ),
    "郑文萍, 王英楠, 杨贵. (2022). 基于双监督网络嵌入的社区发现算法. 模式识别与人工智能, 35(3), 283–290.",
)
def dsne(
    graph: Graph,
    seed: int,
    *,
    k: Count | None = None,
    features: Any = None,
    pretrain_epochs: Whole = 100,
    epochs: Whole = 300,
    modularity_weight: NonNegative = 0.1,
    clustering_weight: NonNegative = 0.1,
    consistency_weight: NonNegative = 0.05,
    balance_weight: NonNegative = 0.01,
    learning_rate: Positive = 0.001,
) -> Found:
    """`k` is the number of communities, by default Leiden's. `features` has a row for each node.

    The four weights are the article's α, β, γ and λ. `consistency_weight=0` turns mutual supervision off.
    """
    linked = np.diff(graph.adjacency.indptr) > 0
    x = own_features(graph) if features is None else checked_features(features, graph)
    # A node with no edge can only be placed by features that the caller gave.
    placed = np.flatnonzero(linked if features is None else linked | (np.diff(x.indptr) > 0))
    if k is None:
        k = len(np.unique(leiden(graph, seed).labels[linked])) or len(placed)
    elif k > len(placed):
        raise InputError(f"k={k} is out of reach: only {len(placed):,} words have an edge or features.")
    if len(placed) > MOST_NODES or k * (graph.adjacency.nnz + 20 * len(placed)) > MOST_WORK:
        raise TooLarge("too large")

    mix = dict(
        zip(
            LOSSES[1:],
            (modularity_weight, clustering_weight, consistency_weight, balance_weight),
            strict=True,
        )
    )
    embedding, h, history = np.zeros((graph.n, model.WIDTH)), np.zeros((0, 0)), []
    labels = np.full(graph.n, -1)
    if len(placed):
        random = np.random.default_rng(seed)
        inputs = prepare(graph.adjacency[placed][:, placed], x[placed], k, random)
        weights, history = train(inputs, k, mix, pretrain_epochs, epochs, learning_rate, random)
        embedding[placed] = model.encode(inputs, weights)[0]
        h = model.memberships(embedding[placed], weights["w2"])
        labels[placed] = h.argmax(axis=1)

    alone = np.flatnonzero(labels < 0)
    labels[alone] = k + np.arange(len(alone))
    soft = sparse.block_diag((sparse.coo_array(h), sparse.eye_array(len(alone))), format="csr")
    details = {
        "embedding": pd.DataFrame(embedding, index=graph.words),
        "memberships": community_table(soft[np.argsort(np.r_[placed, alone])], graph.words),
        "losses": pd.DataFrame(history, pd.RangeIndex(1, len(history) + 1, name="epoch"), LOSSES, float),
    }
    return Found(labels, details)


def train(
    inputs: model.Inputs,
    k: int,
    mix: dict[str, float],
    pretrain_epochs: int,
    epochs: int,
    rate: float,
    random: np.random.Generator,
) -> tuple[model.Arrays, list[dict[str, float]]]:
    """The article's algorithm 1. Returns the trained weights and each epoch's losses."""
    weights = {
        "w0": model.glorot(random, inputs.smoothed.shape[1], model.HIDDEN),
        "w1": model.glorot(random, model.HIDDEN, model.WIDTH),
        "w2": model.glorot(random, model.WIDTH, k),
    }
    history, samples = [], draw_samples(inputs.shares, random)
    with progress(label="DSNE", total=pretrain_epochs + epochs) as bar:

        def descend(count: int) -> None:
            optimiser = model.Adam(weights, rate)
            for _ in range(count):
                losses, gradients = model.losses_and_gradients(inputs, weights, next(samples), mix)
                optimiser.step(gradients)
                history.append(losses)
                bar.update()

        descend(pretrain_epochs)
        centres = kmeans(model.encode(inputs, weights)[0], k, random)
        # H starts out agreeing with k-means; otherwise the two modules would number their groups differently.
        weights["centres"] = centres
        weights["w2"] = (
            SHARPNESS * centres / np.sqrt(model.row_dots(centres, centres) + model.TINY)
        ).T.copy()
        descend(epochs)
    return weights, history


def draw_samples(shares: sparse.csr_array, random: np.random.Generator) -> Iterator[model.Sample]:
    """For each epoch, a few random nodes and the edges: all of them, or a draw by weight if they are many."""
    n, edges = shares.shape[0], sparse.triu(2 * shares, format="coo")
    running = np.cumsum(edges.data, dtype=float)
    while True:
        chosen = edges
        if edges.nnz > EDGES_AN_EPOCH:
            marks = (np.arange(EDGES_AN_EPOCH) + random.random()) / EDGES_AN_EPOCH
            drawn = np.searchsorted(running, marks * running[-1])
            equal = np.full(EDGES_AN_EPOCH, 1 / EDGES_AN_EPOCH, dtype=shares.dtype)
            chosen = sparse.coo_array((equal, (edges.row[drawn], edges.col[drawn])), shape=edges.shape)
        yield model.Sample(chosen, random.choice(n, min(n, STRANGERS_AN_EPOCH), replace=False))
