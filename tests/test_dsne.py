import tracemalloc

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.special import expit, softmax
from scipy.stats import entropy
from threadpoolctl import threadpool_limits

import cdwork as cd
from cdwork.evidence.scores import nmi
from cdwork.methods.dsne import inputs as dsne_inputs
from cdwork.methods.dsne import model
from cdwork.methods.dsne import training as dsne_training
from cdwork.methods.dsne.kmeans import kmeans
from cdwork.methods.dsne.method import LOSSES
from cdwork.methods.registry import TooLarge

QUICK = {"pretrain_epochs": 10, "epochs": 20}


def problem(seed):
    """A small weighted graph, its inputs, arbitrary weights and one epoch's pairs, in double precision."""
    random = np.random.default_rng(seed)
    graph = nx.gnm_random_graph(12, 25, seed=seed)
    nx.set_edge_attributes(graph, {edge: random.uniform(1, 4) for edge in graph.edges}, "weight")
    adjacency = nx.to_scipy_sparse_array(graph)
    inputs = dsne_inputs.prepare(adjacency, sparse.csr_array(random.random((12, 7))), 5, random)
    inputs = model.Inputs(*(part.astype(float) for part in inputs))
    shapes = {"w0": (5, 8), "w1": (8, 5), "w2": (5, 3), "centres": (3, 5)}
    weights = {name: random.normal(size=shape) for name, shape in shapes.items()}
    return graph, inputs, weights, model.Sample(sparse.triu(2 * inputs.shares), np.array([7, 0, 3]))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("loss", ["pretraining", *LOSSES])
def test_gradients_match_finite_differences(loss, seed):
    _, inputs, weights, sample = problem(seed)
    mix = {name: 1.7 * (name == loss) for name in LOSSES} | {"reconstruction": 1}
    target = softmax(np.random.default_rng(seed).normal(size=(12, 3)), axis=1)
    if loss == "pretraining":
        del weights["centres"]
        mix["modularity"] = 0.6

    def run():
        losses, gradients = model.losses_and_gradients(inputs, weights, sample, mix, np.empty((12, 8)), target)
        return sum(mix[name] * value for name, value in losses.items()), gradients

    gradients = run()[1]
    for name, array in weights.items():
        slopes = np.empty_like(array)
        for cell in np.ndindex(array.shape):
            array[cell] += 1e-6
            above = run()[0]
            array[cell] -= 2e-6
            slopes[cell] = (above - run()[0]) / 2e-6
            array[cell] += 1e-6
        np.testing.assert_allclose(gradients[name], slopes, atol=1e-7, err_msg=name)


def test_losses_match_their_dense_formulas():
    graph, inputs, weights, sample = problem(0)
    sample = sample._replace(strangers=np.arange(12))
    losses, _ = model.losses_and_gradients(inputs, weights, sample, dict.fromkeys(LOSSES, 1), np.empty((12, 8)))
    a = nx.to_numpy_array(graph)
    z = inputs.smoother.toarray() @ np.maximum(inputs.smoothed @ weights["w0"], 0) @ weights["w1"]
    z /= np.linalg.norm(z, axis=1, keepdims=True)
    h = softmax(z @ weights["w2"], axis=1)
    q = 1 / (1 + ((z[:, None] - weights["centres"]) ** 2).sum(axis=2))
    q /= q.sum(axis=1, keepdims=True)
    p = q**2 / q.sum(axis=0)
    expected = {
        "reconstruction": -np.average(np.log(expit(z @ z.T)), weights=a) - np.log(expit(-z @ z.T)).mean(),
        "modularity": -np.trace(h.T @ nx.modularity_matrix(graph, weight="weight") @ h) / a.sum(),
        "clustering": entropy(p, q, axis=1).mean(),
        "consistency": entropy(p, h, axis=1).mean(),
        "balance": entropy(h.mean(axis=0), np.ones(3)),
    }
    assert losses == pytest.approx(expected, abs=1e-6)


def test_features_are_the_principal_components_of_the_diffused_matrix():
    random = np.random.default_rng(0)
    x = random.normal(size=(60, 3)) @ random.normal(size=(3, 40)) + 0.1 * random.normal(size=(60, 40))
    a_hat = nx.to_numpy_array(nx.cycle_graph(60)) / 2
    walks = [0.8**hop * np.linalg.matrix_power(a_hat, hop) for hop in range(11)]
    u, s, _ = np.linalg.svd((0.2 * sum(walks[:10]) + walks[10]) @ (x - x.mean(axis=0)))
    found = dsne_inputs.principal_components(sparse.csr_array(x), sparse.csr_array(a_hat), 3, random)
    np.testing.assert_allclose(np.abs(found), np.abs(u[:, :3] * s[:3] / s[0]), atol=1e-8)


def test_the_untrained_layers_pass_their_input_through():
    weights = model.first_weights(16, np.random.default_rng(0))
    x = np.random.default_rng(1).normal(size=(5, 16))
    np.testing.assert_allclose(np.maximum(x @ weights["w0"], 0) @ weights["w1"], x, atol=1e-5)


def test_adam_steps_by_the_rate_and_reaches_a_minimum():
    weights = {"w": np.array([3.0, -40.0])}
    optimiser = model.Adam(weights, 0.5)
    optimiser.step({"w": 2 * weights["w"]})
    assert weights["w"] == pytest.approx([2.5, -39.5])
    for _ in range(500):
        optimiser.step({"w": 2 * weights["w"]})
    assert weights["w"] == pytest.approx([0, 0], abs=1e-3)


def test_kmeans_finds_the_means_of_separate_clouds():
    random = np.random.default_rng(0)
    clouds = 10 * np.arange(5)[:, None, None] + random.normal(size=(5, 30, 2))
    centres = kmeans(clouds.reshape(-1, 2), 5, random)
    np.testing.assert_allclose(np.sort(centres, axis=0), clouds.mean(axis=1))


def test_many_edges_are_drawn_by_weight(monkeypatch):
    monkeypatch.setattr(dsne_training, "EDGES_AN_EPOCH", 10)
    shares = problem(0)[1].shares
    samples = dsne_training.draw_samples(shares, np.random.default_rng(0))
    mean = np.mean([next(samples).edges.toarray() for _ in range(1000)], axis=0)
    np.testing.assert_allclose(mean, 2 * np.triu(shares.toarray()), atol=0.006)


def test_the_result_exposes_its_training():
    graph = nx.relabel_nodes(nx.planted_partition_graph(3, 12, 0.8, 0.05, seed=0), lambda node: f"w{-node}")
    part = cd.detect(graph, "dsne")
    assert nmi(part.membership, np.arange(36) // 12) == pytest.approx(1)
    assert list(part.embedding.index) == list(graph) and part.embedding.shape == (36, 16)
    assert part.memberships.idxmax(axis=1).tolist() == part.labels.tolist()
    np.testing.assert_allclose(part.memberships.sum(axis=1), 1)
    assert part.losses.count().to_dict() == dict(zip(LOSSES, [400, 400, 300, 300, 300], strict=True))
    assert part.losses.modularity.iloc[-20:].mean() < part.losses.modularity.iloc[:20].mean()


def test_mutual_supervision_brings_the_modules_together():
    gaps = [
        cd.detect(nx.karate_club_graph(), "dsne", consistency_weight=weight, epochs=100).losses.consistency
        for weight in (0, 1)
    ]
    assert gaps[1].iloc[-20:].mean() < 0.9 * gaps[0].iloc[-20:].mean()


def test_groups_seen_only_in_the_weights():
    truth, graph = np.arange(40) % 4, nx.complete_graph(40)
    nx.set_edge_attributes(graph, {(u, v): 1 + (truth[u] == truth[v]) for u, v in graph.edges}, "weight")
    assert nmi(cd.detect(graph, "dsne", k=4, **QUICK).membership, truth) == pytest.approx(1)


@pytest.mark.parametrize("form", [np.array, sparse.coo_matrix, sparse.csr_array, pd.DataFrame, np.ndarray.tolist])
def test_features_follow_the_callers_order_and_place_isolated_nodes(form):
    random = np.random.default_rng(0)
    graph, truth = nx.empty_graph(random.permutation(30).tolist()), random.permutation(30) % 3
    part = cd.detect(graph, "dsne", k=3, features=form(np.eye(3)[truth]), **QUICK)
    assert nmi(part.membership, truth) == pytest.approx(1)


def test_measurements_keep_their_magnitude():
    truth = np.arange(40) % 2
    features = (1 + 5 * truth)[:, None] + np.random.default_rng(0).random((40, 2))
    part = cd.detect(nx.empty_graph(40), "dsne", k=2, features=features, **QUICK)
    assert nmi(part.membership, truth) == pytest.approx(1)


@pytest.mark.parametrize("with_documents", [True, False])
def test_a_corpus_supplies_the_features(with_documents):
    truth, random = np.arange(12) % 2, np.random.default_rng(0)
    documents = sparse.csr_array(random.random((200, 12)) < 0.6 * (np.arange(200)[:, None] % 2 == truth))
    corpus = cd.Corpus(tuple("lkjihgfedcba"), documents.astype(float))
    corpus = corpus if with_documents else cd.Corpus(corpus.words, pair_counts=corpus.cooccurrence)
    flat = cd.Network(corpus.words, sparse.csr_array(1 - np.eye(12)), corpus=corpus)
    assert nmi(cd.detect(flat, "dsne", k=2, **QUICK).membership, truth) == pytest.approx(1)


@pytest.mark.parametrize(
    ("graph", "labels"),
    [
        (nx.empty_graph(1), [1]),
        (nx.empty_graph(3), [1, 2, 3]),
        (nx.Graph([(0, 1, {"weight": 1e-310})]), [1, 1]),
        (nx.DiGraph([(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 5), (5, 3)]), [1, 1, 1, 2, 2, 2]),
        (nx.disjoint_union_all(map(nx.complete_graph, (1, 3, 2, 1))), [3, 1, 1, 1, 2, 2, 4]),
    ],
)
def test_awkward_graphs(graph, labels):
    part = cd.detect(graph, "dsne", **QUICK)
    assert part.labels.tolist() == part.memberships.idxmax(axis=1).tolist() == labels


def test_a_count_other_than_k_is_explained():
    part = cd.detect(nx.disjoint_union(nx.barbell_graph(4, 0), nx.empty_graph(1)), "dsne", k=2, **QUICK)
    assert part.sizes.tolist() == [4, 4, 1] and "k=2 gave 3" in part.notes[0]


def test_neither_row_order_nor_threads_change_the_answer():
    net, _ = cd.lfr(n=600, mu=0.4)
    shuffled = nx.empty_graph(np.random.default_rng(0).permutation(600).tolist())
    shuffled.add_edges_from(net.to_networkx().edges)
    found = []
    for threads, graph in ((1, net), (2, shuffled)):
        with threadpool_limits(threads):
            found.append(cd.detect(graph, "dsne", k=8, **QUICK).embedding.sort_index())
    assert found[0].equals(found[1])
    assert not found[0].equals(cd.detect(net, "dsne", k=8, seed=1, **QUICK).embedding)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 7}, "out of reach"),
        ({"features": np.ones((5, 2))}, "each of the 6 nodes"),
        ({"features": np.ones(6)}, "shape"),
        ({"features": np.ones((6, 0))}, "at least one column"),
        ({"features": np.full((6, 2), np.nan)}, "finite"),
        ({"features": [["a"]] * 6}, "numbers"),
        ({"features": np.ones((6, 2)) * 1j}, "complex"),
        ({"balance_weight": -1}, "0 or more"),
        ({"learning_rate": 1e30}, "overflowed"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(cd.InputError, match=message):
        cd.detect(nx.barbell_graph(3, 0), "dsne", **options)


def test_memory_is_not_quadratic_and_work_is_bounded():
    net = cd.network(nx.cycle_graph(10_000))
    tracemalloc.start()
    cd.detect(net, "dsne", k=2, pretrain_epochs=1, epochs=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000**2  # less than a byte a pair
    with pytest.raises(TooLarge):
        cd.detect(net, "dsne", k=5000)


def test_accuracy_on_cora(shared):
    data = np.load(shared / "attributed" / "cora.npz")
    features = sparse.csr_array((data["x_data"], data["x_indices"], data["x_indptr"]), tuple(data["x_shape"]))
    net = cd.Network.from_edges(range(len(data["y"])), data["edges"], np.ones(len(data["edges"])))
    assert cd.evaluate(cd.detect(net, "dsne", k=7, features=features), data["y"])["accuracy"] > 0.7
