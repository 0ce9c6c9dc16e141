"""DSNE on four attributed graphs beside the article's baselines, and what each departure gains.

Usage: python benchmarks/dsne.py [DATA] [--only accuracy departures held_out] [--speed]
"""

from collections.abc import Iterator
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
import tscda as shared  # the benchmark beside this one, for its graphs and its command line
from scipy import sparse
from sklearn.cluster import KMeans

import cdwork as cd
from cdwork.evidence.scores import against
from cdwork.methods.dsne import inputs as dsne_inputs
from cdwork.methods.dsne import model as dsne_model
from cdwork.methods.dsne import training as dsne_training

NAMES = ["cora", "citeseer", "acm", "dblp"]
dsne = import_module("cdwork.methods.dsne.method")


def attributed(data: Path, name: str) -> tuple[cd.Network, np.ndarray, dict]:
    """The network, its labels, and DSNE's options for it. As in the article, k is the number of classes."""
    file = np.load(data / "attributed" / f"{name}.npz")
    features = sparse.csr_array((file["x_data"], file["x_indices"], file["x_indptr"]), tuple(file["x_shape"]))
    net = cd.Network.from_edges(range(len(file["y"])), file["edges"], np.ones(len(file["edges"])))
    return net, file["y"], {"k": len(np.unique(file["y"])), "features": features}


def both_modules(net: cd.Network, **options: object) -> tuple[np.ndarray, np.ndarray]:
    """The labels by H and by P. Needs every node placed and the nodes in sorted order."""
    with mock.patch.object(dsne_model, "encode", wraps=dsne_model.encode) as encode:
        part = cd.detect(net, "dsne", **options)
    centres = encode.call_args.args[1]["centres"]
    q = dsne_model.as_shares(dsne_model.closeness(part.embedding.to_numpy(), centres))
    return part.membership, dsne_model.sharpened(q).argmax(axis=1)


def answers(net: cd.Network, given: dict, seed: int) -> Iterator[tuple[str, np.ndarray]]:
    for name, options in (("DSNE", {}), ("no mutual supervision", {"consistency_weight": 0})):
        yield from zip((name, f"{name}, by P"), both_modules(net, seed=seed, **given, **options), strict=True)
    kmeans = KMeans(given["k"], n_init=10, random_state=seed)
    alone = cd.detect(net, "dsne", seed=seed, modularity_weight=0, pretrain_epochs=400, epochs=0, **given)
    yield "auto-encoder, k-means", kmeans.fit_predict(alone.embedding)
    yield "k-means on the features", kmeans.fit_predict(given["features"].astype(np.float32))
    for method in ("louvain", "lpa", "infomap"):
        yield method, cd.detect(net, method, seed=seed).membership


def accuracy(data: Path) -> pd.DataFrame:
    """Mean ± standard deviation over five seeds."""
    rows = []
    for name in NAMES:
        net, truth, given = attributed(data, name)
        for seed in range(5):
            for method, labels in answers(net, given, seed):
                rows.append({"data": name, "method": method, "seed": seed, **against(truth, labels)})
    scores = pd.DataFrame(rows).melt(["data", "method", "seed"], ["accuracy", "nmi", "ari", "f1"], "score")
    table = scores.pivot_table("value", ["score", "method", "seed"], "data", sort=False)
    table["mean"] = table.mean(axis=1)
    return table.groupby(["score", "method"], sort=False).agg(lambda runs: f"{runs.mean():.3f} ± {runs.std():.3f}")


def undoings(seed: int) -> dict[str, tuple[list, dict]]:
    """For each departure, the patches and options that undo it."""
    random, patch = np.random.default_rng(seed), mock.patch.object

    def glorot(rows: int, columns: int) -> np.ndarray:
        return (random.uniform(-1, 1, (rows, columns)) * np.sqrt(6 / (rows + columns))).astype(np.float32)

    def random_layers(width: int, _: object) -> dict:
        return {"w0": glorot(width, 256), "w1": glorot(256, width)}

    kept: dict = {}  # Adam trains W2 in place, so the second stage carries on from the first
    random_w2 = patch(dsne_training, "first_w2", lambda centres: kept.setdefault(0, glorot(*centres.T.shape)))
    free_length = [
        patch(dsne_model, "row_scales", lambda rows: np.ones_like(rows[:, :1])),
        patch(dsne_model, "back_through_scaling", lambda d_z, *_: d_z),
        # The features and W2 keep their scaling.
        *(patch(module, "unit_rows", unit_rows) for module in (dsne_model, dsne_inputs)),
    ]
    return {
        "default": ([], {}),
        "no training": ([], {"pretrain_epochs": 0, "epochs": 0}),
        "no tf-idf": ([patch(dsne_inputs, "tf_idf", dsne_inputs.at_most_one)], {}),
        "no diffusion": ([patch(dsne_inputs, "HOPS", 0)], {}),
        "128 components": ([patch(dsne, "NARROWEST", 128), patch(dsne, "WIDEST", 128)], {}),
        "the whole of Â": ([patch(dsne_inputs, "MIXING", 1)], {}),
        "no noise": ([patch(dsne_training, "NOISE", 0)], {}),
        "random W0, W1": ([patch(dsne_model, "first_weights", random_layers)], {}),
        "random W2": ([random_w2], {}),
        "Z of any length": (free_length, {}),
        "256 random nodes": ([patch(dsne_training, "STRANGERS_AN_EPOCH", 256)], {}),
        "α = 0.1": ([], {"modularity_weight": 0.1}),
        "rate 0.001": ([], {"learning_rate": 0.001}),
    }


def unit_rows(rows: np.ndarray) -> np.ndarray:
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)


def departures(data: Path) -> pd.DataFrame:
    """Mean accuracy over two seeds, with each departure undone in turn."""
    rows = []
    for name in NAMES:
        net, truth, given = attributed(data, name)
        for seed in (5, 6):
            for undone, (patches, options) in undoings(seed).items():
                with ExitStack() as stack:
                    for patch in patches:
                        stack.enter_context(patch)
                    labels = cd.detect(net, "dsne", seed=seed, **given, **options).membership
                rows.append((name, undone, against(truth, labels)["accuracy"]))
    table = pd.DataFrame(rows, columns=["data", "run", "value"]).pivot_table("value", "run", "data", sort=False)
    return table.assign(mean=table.mean(axis=1))


def held_out(data: Path) -> pd.DataFrame:
    """NMI with no options at all."""
    return shared.held_out(data, "dsne")


def speed(data: Path) -> pd.DataFrame:
    words = next(shared.word_networks(data))[0]
    cd.detect(words, "dsne", epochs=1)  # imports
    rows = {"words": shared.cost(words, "dsne"), "LFR": shared.cost(cd.lfr(n=2000)[0], "dsne")}
    for name in NAMES:
        net, _, given = attributed(data, name)
        rows[name] = shared.cost(net, "dsne", **given)
    return pd.DataFrame(rows).T


if __name__ == "__main__":
    shared.main(__doc__, [accuracy, departures, held_out], speed)
