"""DSNE's network: the encoder, the five losses with their gradients, and Adam.

Each loss returns its value, then its gradient for each array that it depends on. Z is the embedding,
H the modularity module's memberships, Q the clustering module's, and P the sharpened Q.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy import sparse

HIDDEN = 256
TINY = 1e-12

Arrays = dict[str, np.ndarray]


class Inputs(NamedTuple):
    smoother: sparse.csr_array  # Â
    smoothed: np.ndarray  # ÂX
    shares: sparse.csr_array  # the adjacency matrix, scaled to add up to 1


class Sample(NamedTuple):
    """The pairs that stand in for the n x n matrix in one epoch."""

    edges: sparse.coo_array  # values add up to 1
    strangers: np.ndarray  # nodes that every node is pushed away from


def first_weights(width: int, random: np.random.Generator) -> Arrays:
    """Random W0 and W1 that pass their input through unchanged, as ReLU(x) − ReLU(−x) = x.

    Training then starts from the features, and not from a scrambled copy of them.
    """
    turn = np.linalg.qr(random.standard_normal((HIDDEN // 2, width)))[0].astype(np.float32)
    return {"w0": np.hstack((turn.T, -turn.T)), "w1": np.vstack((turn, -turn))}


def row_dots(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", first, second)[:, None]


def as_shares(values: np.ndarray) -> np.ndarray:
    return values / np.einsum("ij->i", values)[:, None]


def row_scales(values: np.ndarray) -> np.ndarray:
    return 1 / np.sqrt(row_dots(values, values) + TINY)


def unit_rows(values: np.ndarray) -> np.ndarray:
    return values * row_scales(values)


def back_through_scaling(d_z: np.ndarray, z: np.ndarray, scale: np.ndarray) -> np.ndarray:
    """A row's length is fixed, so only the part of its gradient that turns it gets through."""
    return scale * (d_z - z * row_dots(d_z, z))


def encode(inputs: Inputs, weights: Arrays, hidden: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Z = Â·ReLU(ÂX·W0)·W1 with each row scaled to length 1, and each row's scale.

    The hidden layer is left in `hidden`. Allocating it afresh would take longer than computing it.
    """
    hidden = np.matmul(inputs.smoothed, weights["w0"], out=hidden)
    np.maximum(hidden, np.zeros_like(hidden[0]), out=hidden)
    raw = inputs.smoother @ (hidden @ weights["w1"])
    scale = row_scales(raw)
    return raw * scale, scale


def memberships(z: np.ndarray, w2: np.ndarray) -> np.ndarray:
    """H = softmax(Z·W2)."""
    logits = z @ w2
    return as_shares(np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -50)))


def squared_distances(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return np.maximum(row_dots(points, points) - 2 * points @ centres.T + row_dots(centres, centres).T, 0)


def closeness(z: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Student's t with one degree of freedom. Q is each row of it as shares."""
    return 1 / (1 + squared_distances(z, centres))


def sharpened(q: np.ndarray) -> np.ndarray:
    """The target P: Q squared, over the size of each cluster."""
    return as_shares(q**2 / q.sum(axis=0))


def divergence(p: np.ndarray, q: np.ndarray) -> float:
    """KL(P‖Q), averaged over the rows."""
    return float((p * np.log(p / q)).sum() / len(p))


def reconstruction_loss(z: np.ndarray, sample: Sample) -> tuple[float, np.ndarray]:
    """Cross-entropy of sigmoid(ZZᵀ): edges should score 1, and pairs drawn at random 0."""
    edges, strangers = sample
    linked = 1 / (1 + np.exp(-row_dots(z.take(edges.row, axis=0), z.take(edges.col, axis=0))[:, 0]))
    pull = sparse.coo_array((edges.data * (linked - 1), edges.coords), shape=edges.shape)
    apart = 1 / (1 + np.exp(z @ z[strangers].T))
    push = (1 - apart) / apart.size
    d_z = pull @ z + pull.T @ z + push @ z[strangers]
    d_z[strangers] += push.T @ z
    return float(-(edges.data * np.log(linked)).sum() - np.log(apart).mean()), d_z


def modularity_loss(h: np.ndarray, shares: sparse.csr_array) -> tuple[float, np.ndarray]:
    """Minus tr(HᵀBH)/2m. BH comes from the edges and the degrees, so B is never formed."""
    spread = shares @ h
    degrees = shares @ np.ones(len(h), dtype=h.dtype)
    bh = spread - np.outer(degrees, spread.sum(axis=0))
    return -float((h * bh).sum()), -2 * bh


def clustering_loss(z: np.ndarray, centres: np.ndarray, p: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
    """KL(P‖Q), with gradients for Z and the centres."""
    near = closeness(z, centres)
    q = as_shares(near)
    force = 2 * near * (p - q) / len(z)
    d_z = force.sum(axis=1)[:, None] * z - force @ centres
    d_centres = force.sum(axis=0)[:, None] * centres - force.T @ z
    return divergence(p, q), d_z, d_centres


def consistency_loss(h: np.ndarray, p: np.ndarray) -> tuple[float, np.ndarray]:
    """KL(P‖H): the mutual supervision of the two modules."""
    return divergence(p, h), -p / h / len(h)


def balance_loss(h: np.ndarray) -> tuple[float, np.ndarray]:
    """KL of the communities' mean memberships from equal ones."""
    sizes = h.mean(axis=0)
    excess = np.log(sizes * len(sizes))
    return float((sizes * excess).sum()), np.broadcast_to((excess + 1) / len(h), h.shape)


def losses_and_gradients(
    inputs: Inputs,
    weights: Arrays,
    sample: Sample,
    mix: Mapping[str, float],
    hidden: np.ndarray,
    p: np.ndarray | None = None,
) -> tuple[dict[str, float], Arrays]:
    """Each loss in use, and the gradient of their sum weighted by `mix`.

    The last three losses apply once `weights` has centres. P is a fixed target: no gradient passes
    through it, and it comes from the present Q unless given. `hidden` is n x 256 scratch space.
    """
    z, scale = encode(inputs, weights, hidden)
    h = memberships(z, weights["w2"])
    losses, gradients = {}, {}
    losses["reconstruction"], d_z = reconstruction_loss(z, sample)
    losses["modularity"], d_h = modularity_loss(h, inputs.shares)
    d_h *= mix["modularity"]
    if "centres" in weights:
        p = sharpened(as_shares(closeness(z, weights["centres"]))) if p is None else p
        losses["clustering"], d_clustering, d_centres = clustering_loss(z, weights["centres"], p)
        losses["consistency"], d_consistency = consistency_loss(h, p)
        losses["balance"], d_balance = balance_loss(h)
        d_z += mix["clustering"] * d_clustering
        d_h += mix["consistency"] * d_consistency + mix["balance"] * d_balance
        gradients["centres"] = mix["clustering"] * d_centres

    # Back through the softmax, the scaling of the rows and the two layers.
    d_logits = h * (d_h - row_dots(d_h, h))
    gradients["w2"] = z.T @ d_logits
    d_z += d_logits @ weights["w2"].T
    d_output = inputs.smoother @ back_through_scaling(d_z, z, scale)
    gradients["w1"] = hidden.T @ d_output
    active = hidden > 0
    d_hidden = np.matmul(d_output, weights["w1"].T, out=hidden)
    d_hidden *= active
    gradients["w0"] = inputs.smoothed.T @ d_hidden
    return losses, gradients


class Adam:
    """Kingma and Ba's optimiser, with its usual constants. It changes `weights` in place."""

    def __init__(self, weights: Arrays, rate: float) -> None:
        self.weights, self.rate, self.steps = weights, rate, 0
        self.mean = {name: np.zeros_like(array) for name, array in weights.items()}
        self.square = {name: np.zeros_like(array) for name, array in weights.items()}

    def step(self, gradients: Arrays) -> None:
        self.steps += 1
        for name, gradient in gradients.items():
            self.mean[name] += 0.1 * (gradient - self.mean[name])
            self.square[name] += 0.001 * (gradient**2 - self.square[name])
            spread = np.sqrt(self.square[name] / (1 - 0.999**self.steps)) + 1e-8
            self.weights[name] -= self.rate / (1 - 0.9**self.steps) * self.mean[name] / spread
