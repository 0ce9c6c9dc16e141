import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from made import groups, random_graph
from sklearn.semi_supervised import LabelPropagation

import cdwork as cd

UPDATES = ["asynchronous", "semi-synchronous", "synchronous"]


def test_karate_club_levels():
    club = nx.karate_club_graph()
    first, third = {0, 1, 3, 4, 5, 6, 7, 10, 11, 12, 13, 16, 17, 19, 21}, {4, 5, 6, 10, 16}
    rest = set(club) - first
    expected = {2: [first, rest], 3: [first, rest - {9}, {9}], 4: [first - third, third, rest - {9}, {9}]}
    whole = cd.detect(club, "girvan_newman", weighted=False)
    for k, level in expected.items():
        assert groups(cd.detect(club, "girvan_newman", k=k, weighted=False)) == set(map(frozenset, level))
        assert groups(cd.cut(whole, k=k)) == set(map(frozenset, level))
    assert whole.modularity == pytest.approx(0.4013, abs=1e-4)


def first_of_the_highest(scores):
    top = max(scores.values())
    return min(tuple(sorted(edge)) for edge, score in scores.items() if score >= top * (1 - 1e-7))


REFERENCE_RULES = {
    "betweenness": lambda g: {e: b / g.edges[e]["weight"] for e, b in nx.edge_betweenness_centrality(g).items()},
    "length": lambda g: nx.edge_betweenness_centrality(g, weight="weight"),
    "lightest": lambda g: {e: 1 / g.edges[e]["weight"] for e in g.edges},
    "heaviest": lambda g: {e: g.edges[e]["weight"] for e in g.edges},
}
SHAPES = [nx.cycle_graph(17), nx.grid_2d_graph(4, 5), nx.balanced_tree(2, 3), nx.lollipop_graph(6, 7)]


@pytest.mark.parametrize("rule", REFERENCE_RULES)
@pytest.mark.parametrize("case", range(12))
def test_every_level_matches_networkx(rule, case):
    graph = random_graph(case, 18)
    if case < len(SHAPES):  # full of ties and long detours
        graph = nx.convert_node_labels_to_integers(SHAPES[case])
        nx.set_edge_attributes(graph, 1.0, "weight")
    part = cd.detect(graph, "girvan_newman", rule=rule)
    levels = [
        list(nx.connected_components(graph)),
        *nx.community.girvan_newman(graph, lambda g: first_of_the_highest(REFERENCE_RULES[rule](g))),
    ]
    quality = [nx.community.modularity(graph, level) for level in levels]
    for level in levels:
        assert groups(cd.cut(part, k=len(level))) == set(map(frozenset, level))
    np.testing.assert_allclose(part.hierarchy.modularity, quality, atol=1e-12)
    assert part.modularity == pytest.approx(max(quality))


def test_weighted_girvan_newman_matches_igraph():
    graph = random_graph(0, 80, 0.08)
    theirs = ig.Graph.from_networkx(graph).community_edge_betweenness(weights="weight").as_clustering()
    assert groups(cd.detect(graph, "girvan_newman")) == set(map(frozenset, theirs))


@pytest.mark.parametrize("method", ["girvan_newman", "greedy", "walktrap"])
def test_k_gives_that_many_or_the_usable_range(method):
    graph = nx.disjoint_union_all([nx.path_graph(4)] * 3)
    assert len(cd.detect(graph, method, k=5).sizes) == 5
    for k in (2, 13):
        with pytest.raises(cd.InputError, match="from 3 to 12"):
            cd.detect(graph, method, k=k)


def test_a_hierarchy_that_stopped_early_says_so():
    with pytest.raises(cd.InputError, match="stops at k=3"):
        cd.cut(cd.detect(nx.karate_club_graph(), "girvan_newman", k=3), k=5)


def test_girvan_newman_refuses_a_large_graph_with_a_remedy():
    with pytest.raises(cd.InputError, match="use leiden"):
        cd.detect(nx.path_graph(5001), "girvan_newman")


def test_girvan_newman_finds_themes_in_a_dense_matrix(shared):
    paths = list((shared / "gooseeker").glob("*.xlsx"))
    assert len(paths) >= 2
    for path in paths:
        sizes = cd.detect(cd.network(cd.read(path)), "girvan_newman").sizes
        assert sizes[2] >= 5
        assert sizes[0] <= 50


def holds_majority(graph, labels, vote):
    for node in graph:
        totals = pd.Series({other: vote(node, other) for other in graph}).groupby(labels).sum()
        if totals[labels[node]] < totals.max() - 1e-9:
            return False
    return True


@pytest.mark.parametrize("update", UPDATES)
@pytest.mark.parametrize("seed", range(10))
def test_lpa_ends_with_every_node_on_a_majority_label(update, seed):
    graph = random_graph(seed)
    if seed % 2:
        nx.set_edge_attributes(graph, 1, "weight")
    matrix = nx.to_numpy_array(graph)
    part = cd.detect(graph, "lpa", update=update, seed=seed, trace=True)
    assert part.converged == holds_majority(graph, part.labels, lambda i, j: matrix[i, j])
    assert part.status == "converged" or (update, part.status) == ("synchronous", "oscillating")
    assert part.trace[0].tolist() == list(graph)
    assert part.trace.shape[1] == part.sweeps + 1
    assert {frozenset(nodes) for nodes in part.trace.groupby(part.sweeps).groups.values()} == groups(part)


def test_a_large_graph_also_ends_on_majority_labels():
    net, truth = cd.lfr(n=40_000, mean_degree=12, max_degree=40)
    part = cd.detect(net, "lpa")
    edges = net.weights.tocoo()
    votes = pd.Series(edges.data).groupby([edges.row, part.membership[edges.col]]).sum()
    own = votes.reindex(zip(range(40_000), part.membership, strict=True)).to_numpy()
    assert part.converged
    assert (own == votes.groupby(level=0).max().to_numpy()).all()
    assert cd.evaluate(part, truth)["nmi"] > 0.99


def test_synchronous_updates_oscillate_on_a_bipartite_graph():
    graph = nx.complete_bipartite_graph(4, 5)
    assert [cd.detect(graph, "lpa", update=update).status for update in UPDATES] == [
        "converged",
        "converged",
        "oscillating",
    ]
    assert "oscillate" in repr(cd.detect(graph, "lpa", update="synchronous"))


def test_ties_are_broken_evenly():
    star = cd.network(nx.star_graph(5))
    options = {"update": "synchronous", "max_sweeps": 1, "trace": True}
    chosen = [cd.detect(star, "lpa", seed=seed, **options).trace.loc[0, 1] for seed in range(1000)]
    assert np.bincount(chosen)[1:] == pytest.approx(200, abs=40)


def test_the_cap_is_reported():
    part = cd.detect(cd.lfr()[0], "lpa", max_sweeps=1)
    assert (part.status, part.sweeps) == ("stopped", 1)


def test_consensus_is_steadier_than_one_run():
    net = cd.lfr(n=300, mu=0.3, max_size=50)[0]

    def agreement(runs):
        return cd.compare({seed: cd.detect(net, "lpa", seed=seed, runs=runs) for seed in range(5)})["agreement"].mean()

    assert 1 - agreement(30) < 0.6 * (1 - agreement(1))


@pytest.mark.parametrize(("alpha", "beta"), [(1, 0.5), (0.2, 1), (1, 0), (0, 1)])
def test_directed_votes(alpha, beta):
    graph = random_graph(2, 25, 0.1, directed=True)
    matrix = nx.to_numpy_array(graph)
    part = cd.detect(graph, "lpa_directed", alpha=alpha, beta=beta)
    assert holds_majority(graph, part.labels, lambda i, j: alpha * matrix[i, j] + beta * matrix[j, i])


def test_the_directed_example(shared):
    net = cd.read(shared / "graphs/directed-16/arcs.tsv", directed=True)
    start = [{0, 1, 2, 4, 5}, {3, 6, 7}]
    endings = [[*start, set(range(8, 16))], [*start, {8, 9, 15}, set(range(10, 15))]]
    for seed in range(30):
        found = {frozenset(map(int, group)) for group in groups(cd.detect(net, "lpa_directed", seed=seed))}
        assert found in [set(map(frozenset, ending)) for ending in endings]


@pytest.mark.parametrize("seed", range(5))
def test_seeded_probabilities_match_scikit_learn(seed):
    graph = random_graph(seed, 30, 0.25)
    matrix, known = nx.to_numpy_array(graph), np.r_[0, 1, 2, 0, np.full(26, -1)]
    theirs = LabelPropagation(kernel=lambda *_: matrix.copy(), tol=1e-12, max_iter=10_000).fit(matrix, known)
    part = cd.detect(graph, "lpa_seeded", labels={0: "a", 1: "b", "2": "c", 3: "a"})
    np.testing.assert_allclose(part.probabilities[["a", "b", "c"]], theirs.label_distributions_, atol=1e-8)
    assert part.labels.tolist() == ["abc"[label] for label in theirs.transduction_]


def test_unreached_nodes_are_unassigned():
    part = cd.detect(nx.Graph([(0, 1), (2, 3)]), "lpa_seeded", labels={0: "x"})
    assert part.labels.isna().tolist() == [False, False, True, True]


@pytest.mark.parametrize(("options", "message"), [({}, "needs the option 'labels'"), ({"labels": {"zz": 1}}, "zz")])
def test_bad_labels_are_named(options, message):
    with pytest.raises(cd.InputError, match=message):
        cd.detect(nx.path_graph(3), "lpa_seeded", **options)


@pytest.mark.parametrize("method", ["leiden", "louvain"])
def test_resolution_splits_a_ring_of_cliques(method):
    ring = nx.ring_of_cliques(24, 3)
    fine = cd.detect(ring, method, resolution=4)
    assert len(cd.detect(ring, method).sizes) < len(fine.sizes) == 24
    assert fine.modularity == pytest.approx(nx.community.modularity(ring, groups(fine)))


@pytest.mark.parametrize("steps", [1, 6])
def test_walktrap_passes_on_its_steps(steps):
    graph = random_graph(1, 60, 0.1)
    theirs = ig.Graph.from_networkx(graph).community_walktrap("weight", steps).as_clustering()
    assert groups(cd.detect(graph, "walktrap", steps=steps)) == set(map(frozenset, theirs))


def test_leiden_returns_on_the_graph_that_can_hang_igraph():
    edges = "033 042 052 063 123 151 163 243 261 271 362 452 462 473"
    graph = nx.Graph([(int(u), int(v), {"weight": int(w)}) for u, v, w in edges.split()])
    assert all(cd.detect(graph, "leiden", seed=seed).modularity > 0.1 for seed in range(10))
