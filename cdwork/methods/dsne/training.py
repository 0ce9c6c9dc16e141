"""DSNE's algorithm 1: pre-training, k-means, then joint training."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import numpy as np
from scipy import sparse

from cdwork._util.jit import one_thread
from cdwork.messages import InputError, progress
from cdwork.methods.dsne import model
from cdwork.methods.dsne.kmeans import kmeans

EDGES_AN_EPOCH, STRANGERS_AN_EPOCH = 20_000, 32
NOISE = 1.0  # its typical length, where a row of features has length 1
SHARPNESS = 4.0  # the length that W2's columns start with


@contextmanager
def steady_arithmetic() -> Iterator[None]:
    """Round alike on every run, and stop at the first overflow."""
    try:
        with one_thread(), np.errstate(all="raise", under="ignore"):
            yield
    except FloatingPointError:
        raise InputError(
            "DSNE's training overflowed. Lower learning_rate or the loss weights.",
            "DSNE 训练时数值溢出。请调低 learning_rate 或各项损失的权重。",
        ) from None


def train(
    inputs: model.Inputs,
    k: int,
    mix: Mapping[str, float],
    pretrain_epochs: int,
    epochs: int,
    rate: float,
    random: np.random.Generator,
) -> tuple[model.Arrays, list[dict[str, float]]]:
    """The trained weights, and each epoch's losses."""
    n, width = inputs.smoothed.shape
    weights, history = model.first_weights(width, random), []
    hidden = np.empty((n, model.HIDDEN), dtype=np.float32)
    noisy, samples = with_noise(inputs, random), draw_samples(inputs.shares, random)
    with progress(label="DSNE", total=pretrain_epochs + epochs) as bar:
        for joint, count in ((False, pretrain_epochs), (True, epochs)):
            centres = kmeans(model.encode(inputs, weights)[0], k, random)
            weights["w2"] = first_w2(centres)
            if joint:
                weights["centres"] = centres
            optimiser = model.Adam(weights, rate)
            for _ in range(count):
                losses, gradients = model.losses_and_gradients(next(noisy), weights, next(samples), mix, hidden)
                optimiser.step(gradients)
                history.append(losses)
                bar.update()
    return weights, history


def first_w2(centres: np.ndarray) -> np.ndarray:
    """A W2 that makes H agree with k-means.

    From a random one, modularity bends the embedding towards an arbitrary split, and the two modules
    number their groups differently.
    """
    return (SHARPNESS * model.unit_rows(centres)).T.copy()


def with_noise(inputs: model.Inputs, random: np.random.Generator) -> Iterator[model.Inputs]:
    """For each epoch, blurred features. Given sharp ones, the encoder learns the edges by heart."""
    n, width = inputs.smoothed.shape
    # A window on one stock of noise is much cheaper than drawing it anew.
    stock = NOISE / width**0.5 * random.standard_normal((n + 1000, width), dtype=np.float32)
    while True:
        start = random.integers(1000)
        yield inputs._replace(smoothed=inputs.smoothed + stock[start : start + n])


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
