import pickle

import networkx as nx
import numpy as np
import pytest
from made import corpus, counts, random_graph, weights
from scipy import sparse
from scipy.spatial.distance import pdist, squareform

import cdwork as cd
from cdwork.graph.measures import MEASURES, activities
from cdwork.graph.pruning import RULES


def dense(data, measure):
    return cd.network(data, measure=measure, prune=None).weights.toarray()


def from_counts(matrix):
    return cd.Corpus(tuple("abcdefgh"[: len(matrix)]), pair_counts=sparse.csr_array(np.array(matrix, dtype=float)))


def test_measures_match_their_definitions():
    x = counts()
    b = x > 0
    c = b.T.astype(float) @ b
    f = c.diagonal()
    cosine = 1 - squareform(pdist(b.T.astype(float), "cosine"))
    expected = {
        "count": c,
        "jaccard": 1 - squareform(pdist(b.T, "jaccard")),
        "ochiai": cosine,
        "equivalence": cosine**2,
        "association": c / np.outer(f, f),
        "covariance": np.cov(x.T),
        "pearson": np.corrcoef(x.T),
        "conditional": c / f[:, None],
    }
    for measure, values in expected.items():
        np.testing.assert_allclose(dense(corpus(), measure), values.clip(0) * (1 - np.eye(30)), atol=1e-12)


@pytest.mark.parametrize("seed", range(10))
def test_excess_fits_the_row_sums(seed):
    c = dense(corpus(12, seed=seed), "count")
    c[0] *= 1 + seed  # a hub, which takes the other root of the quadratic
    c[:, 0] *= 1 + seed
    a = activities(c.sum(axis=1))
    e = np.outer(a, a) - np.diag(a**2)
    np.testing.assert_allclose(e.sum(axis=1), c.sum(axis=1), rtol=1e-7)
    over = c > e
    found = dense(cd.Corpus(tuple(map(str, range(12))), pair_counts=sparse.csr_array(c)), "excess")
    np.testing.assert_allclose(found[over], c[over] * np.log(c[over] / e[over]) - (c - e)[over], rtol=1e-5)
    assert not found[~over].any()


@pytest.mark.parametrize(
    "matrix",
    [
        [[0, 3], [3, 0]],
        [[0, 2, 2], [2, 0, 1], [2, 1, 0]],
        [[0, 5, 1, 900], [5, 0, 0, 0], [1, 0, 0, 0], [900, 0, 0, 0]],
    ],
)
def test_a_perfect_fit_falls_back_to_counts_and_says_so(matrix):
    net = cd.network(from_counts(matrix))
    assert net.weights.toarray().tolist() == matrix
    assert "plain counts" in repr(net)


@pytest.mark.parametrize("measure", MEASURES)
def test_words_in_no_document_or_in_all_stay(measure):
    x = counts(9)
    x[:, 0], x[:, 1] = 0, 1
    net = cd.network(cd.Corpus(tuple("abcdefghi"), sparse.csr_array(x)), measure=measure)
    assert len(net.words) == 9
    assert np.isfinite(net.weights.data).all()
    assert "stay alone: a" in repr(net)


@pytest.mark.parametrize(("measure", "export"), [("ochiai", "词频"), ("covariance", "选词矩阵")])
def test_a_measure_names_the_export_it_needs(measure, export):
    with pytest.raises(cd.InputError, match=export):
        cd.network(from_counts([[0, 3], [3, 0]]), measure=measure)


@pytest.mark.parametrize("seed", range(8))
def test_pruning_rules_match_plain_definitions(seed):
    graph = random_graph(seed, 20, 0.4)
    every = weights(graph)

    def kept(**options):
        return set(weights(cd.network(graph, **options)))

    best = {frozenset((u, v)) for u in graph for v in sorted(graph[u], key=lambda v: -graph[u][v]["weight"])[:3]}
    assert kept(prune="neighbours", level=3) == best
    assert kept(prune="threshold", level=2) == {edge for edge, weight in every.items() if weight >= 2}
    assert kept(prune="strongest", level=7) == set(sorted(every, key=every.get)[-7:])
    assert kept(prune="tree") == set(weights(nx.maximum_spanning_tree(graph)))
    unlikely = {
        edge
        for edge, weight in every.items()
        for end in edge
        if (1 - weight / graph.degree(end, "weight")) ** (graph.degree(end) - 1) < 0.3
    }
    assert kept(prune="disparity", level=0.3) == unlikely


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("measure", ["auto", "count", "conditional"])
def test_ties_do_not_depend_on_the_order_of_words(rule, measure):
    data = corpus(documents=40)
    shuffled = data.select(np.random.default_rng(1).permutation(30))
    options = {"measure": measure, "prune": rule, "level": {"threshold": 0.1, "disparity": 0.5}.get(rule)}
    assert weights(cd.network(data, **options)) == weights(cd.network(shuffled, **options))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"measure": "count", "prune": "threshold", "level": 1e6}, "weights run from"),
        ({"prune": "threshold"}, "needs a level"),
        ({"measure": "ochia"}, "Did you mean 'ochiai'"),
        ({"level": 2.5}, "whole number"),
        ({"prune": "tree", "level": 3}, "takes no level"),
        ({"mesure": "count"}, "Did you mean 'measure'"),
        ({"top": 0}, "top must be"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(cd.InputError, match=message):
        cd.network(corpus(), **options)


def test_a_graph_is_taken_as_it_is():
    graph = nx.MultiGraph([(2, 1), (1, 2), (1, 1), ((0, 0), "x")])
    graph.add_node(9)
    net = cd.network(graph)
    assert net.words == (2, 1, (0, 0), "x", 9)
    assert weights(net) == {frozenset((1, 2)): 2, frozenset(((0, 0), "x")): 1}
    assert cd.detect(graph).labels.index.tolist() == list(graph)
    built = cd.network(corpus())
    assert weights(cd.network(built, measure="count", prune=None)) == weights(built)


@pytest.mark.parametrize("weight", [-1, float("nan"), float("inf"), "heavy"])
def test_bad_weights_are_refused(weight):
    with pytest.raises(cd.InputError, match="weight"):
        cd.network(nx.Graph([(0, 1, {"weight": weight})]))


def test_results_are_immutable_and_can_be_pickled():
    part = cd.detect(cd.network(corpus(names=["<b>x</b>"])), "girvan_newman")
    for array in (part.membership, part.network.weights.data, part.network.corpus.documents.data):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 5
    with pytest.raises(AttributeError):
        part.seed = 3
    assert cd.cut(pickle.loads(pickle.dumps(part))).labels.equals(part.labels)
    assert "&lt;b&gt;x" in part.network.corpus._repr_html_()


@pytest.mark.parametrize("mu", [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8])
def test_lfr_meets_its_settings(mu):
    net, truth = cd.lfr(mu=mu, seed=int(10 * mu))
    graph = net.to_networkx()
    degrees, sizes = np.array([degree for _, degree in graph.degree]), np.bincount(list(truth.values()))[1:]
    assert np.mean([truth[u] != truth[v] for u, v in graph.edges]) == pytest.approx(mu, abs=0.01)
    assert degrees.mean() == pytest.approx(5, abs=0.3)
    assert 1 <= degrees.min() <= degrees.max() <= 25
    assert 10 <= sizes.min() <= sizes.max() <= 100
    assert set(weights(net).values()) == {1}
