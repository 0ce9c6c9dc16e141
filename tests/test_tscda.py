import importlib
import tracemalloc
from collections import Counter
from itertools import combinations, pairwise
from math import comb, log

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import cdwork as cd
from cdwork.evidence.scores import nmi
from cdwork.methods import community_tables
from cdwork.methods.paths import links
from cdwork.methods.registry import TooLarge
from cdwork.methods.tscda.attraction import expand, settle
from cdwork.methods.tscda.medoids import Distances, k_medoids
from cdwork.methods.tscda.merging import evidence, merge

EXAMPLE = "1-3 1-4 1-6 2-3 2-4 2-6 3-4 3-6 4-5 5-6 6-7 6-8 6-9 7-8 7-9 8-9 8-10 9-10"


def weighted(seed, n=24, m=55):
    graph, random = nx.gnm_random_graph(n, m, seed=seed), np.random.default_rng(seed)
    weights = random.uniform(1, 5, m)
    nx.set_edge_attributes(graph, dict(zip(graph.edges, weights / weights.mean(), strict=True)), "weight")
    return graph


def influences(graph, form):
    """NG on each edge, from networkx's shortest paths."""
    if form == "article":
        pairs = [pair for piece in nx.connected_components(graph) for pair in combinations(piece, 2)]
        walked = (path for pair in pairs for path in nx.all_shortest_paths(graph, *pair))
        factor = Counter(tuple(sorted(edge)) for path in walked for edge in pairwise(path))
    else:
        factor = {e: 1 / b for e, b in nx.edge_betweenness_centrality(graph, normalized=False).items()}
    table = np.zeros((len(graph), len(graph)))
    for u, v, jaccard in nx.jaccard_coefficient(graph, graph.edges):
        gravity = graph.degree[u] * graph.degree[v] / (1 - jaccard) ** 2
        table[u, v] = table[v, u] = graph[u][v]["weight"] * gravity * factor[u, v]
    return table


def groups(labels):
    return {frozenset(np.flatnonzero(labels == label).tolist()) for label in labels}


def test_the_articles_worked_value():
    graph = nx.Graph(tuple(map(int, edge.split("-"))) for edge in EXAMPLE.split())
    assert cd.detect(graph, "tscda", form="article").scores[10] == pytest.approx(275)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("form", "rule"), [("improved", any), ("improved", all), ("article", any), ("article", all)])
def test_each_stage_follows_its_definition(form, rule, seed):
    graph = weighted(seed)
    graph = nx.convert_node_labels_to_integers(graph.subgraph(max(nx.connected_components(graph), key=len)))
    part = cd.detect(graph, "tscda", form=form, seed_rule=rule.__name__, beta=0.25, seed=seed)
    influence = influences(graph, form)
    scores = influence.sum(axis=1)
    np.testing.assert_allclose(part.scores, scores)
    assert part.seeds.tolist() == [rule(scores[u] > scores[v] for v in graph[u]) for u in graph]

    member = pd.get_dummies(part.labels).to_numpy()
    assert (part.backbone.to_numpy() == member & part.seeds.to_numpy()[:, None]).all()
    assert part.backbone.any().all()
    shares = influence @ member / scores[:, None]
    np.testing.assert_allclose(part.memberships, shares)
    above = shares > 0.25
    expected = {(u, c + 1) for u, c in np.argwhere(above) if above[u].sum() > 1}
    assert set(zip(part.overlaps.word, part.overlaps.community, strict=True)) == expected


def test_a_word_between_two_cliques_overlaps_them():
    graph = nx.barbell_graph(5, 0)
    graph.add_edges_from(("both", end) for end in (0, 1, 8, 9))
    part = cd.detect(graph, "tscda")
    assert sorted(part.overlaps.itertuples(index=False)) == [("both", c, pytest.approx(0.5)) for c in (1, 2)]
    assert cd.detect(graph, "tscda", beta=0.5).overlaps.empty


@pytest.mark.parametrize("seed", range(3))
def test_k_medoids_ends_with_each_seed_at_its_nearest_medoid(seed):
    graph = nx.connected_watts_strogatz_graph(30, 4, 0.2, seed=seed)
    hops = dict(nx.all_pairs_shortest_path_length(graph))
    table = np.array([[hops[u][v] / (1 + len(set(graph[u]) & set(graph[v]))) for v in graph] for u in graph])
    distances = Distances(links(30, np.array(graph.edges)), nx.to_scipy_sparse_array(graph, dtype=float))
    np.testing.assert_allclose([distances(u) for u in graph], table)

    group = k_medoids(distances, np.arange(30), np.array([0]), 3, None, 100, np.random.default_rng(seed))
    totals = [np.where(group == g, table[:, group == g].sum(axis=1), np.inf) for g in range(3)]
    tied = [np.flatnonzero(np.isclose(total, total.min())) for total in totals]
    choices = ([a, b, c] for a in tied[0] for b in tied[1] for c in tied[2])
    assert any((table[medoids].argmin(axis=0) == group).all() for medoids in choices)


@pytest.mark.parametrize("seed", range(5))
def test_merging_single_nodes_is_greedy_modularity(seed):
    graph = weighted(seed, 40, 70)
    found = merge(nx.to_scipy_sparse_array(graph), np.arange(40), by_evidence=False)
    assert groups(found) == set(nx.community.greedy_modularity_communities(graph, "weight"))


def test_evidence_of_two_joined_triangles():
    # Each holds 3 of the 7 edges where chance gives 1.75; 5 choices of sizes, and 10 splits of 3 and 3.
    expected = 6 * log(3 / 1.75) + log(1 / 3.5) - log(5) - log(comb(6, 3) / 2)
    assert evidence(np.array([6.0, 6.0]), np.array([7.0, 7.0]), np.array([3, 3])) == pytest.approx(expected)
    assert evidence(np.array([14.0]), np.array([14.0]), np.array([6])) == pytest.approx(0)


def test_small_cliques_in_a_long_ring_stay_apart():
    weights, cliques = nx.to_scipy_sparse_array(nx.ring_of_cliques(30, 5), dtype=float), np.arange(150) // 5
    assert len(groups(merge(weights, cliques, by_evidence=True))) == 30
    assert len(groups(merge(weights, cliques, by_evidence=False))) < 30


def test_expansion_goes_round_by_round_to_the_stronger_side():
    graph = nx.path_graph(5)
    graph[2][3]["weight"] = 2
    influence = nx.to_scipy_sparse_array(graph, dtype=float)
    assert expand(influence, np.array([0, -1, -1, -1, 1])).tolist() == [0, 0, 1, 1, 1]


@pytest.mark.parametrize("seed", range(3))
def test_after_settling_no_move_raises_modularity(seed):
    graph = weighted(seed)
    labels = settle(nx.to_scipy_sparse_array(graph), np.arange(24) % 5)
    reached = nx.community.modularity(graph, groups(labels))
    for u, v in graph.to_directed().edges:
        moved = np.where(np.arange(24) == u, labels[v], labels)
        assert nx.community.modularity(graph, groups(moved)) <= reached + 1e-9


@pytest.mark.parametrize("seed", range(3))
def test_planted_groups_of_unequal_size(seed):
    sizes = [60, 30, 20, 15]
    part = cd.detect(nx.random_partition_graph(sizes, 0.7, 0.01, seed=seed), "tscda", seed=seed)
    assert nmi(part.membership, np.repeat(range(4), sizes)) > 0.95


@pytest.mark.parametrize("unit", [1, 1e-300, 1e300])
def test_groups_seen_only_in_the_weights(unit):
    truth, graph = np.arange(40) % 4, nx.complete_graph(40)
    nx.set_edge_attributes(graph, {(u, v): unit * (1 + (u % 4 == v % 4)) for u, v in graph.edges}, "weight")
    assert nmi(cd.detect(graph, "tscda").membership, truth) == pytest.approx(1)


@pytest.mark.parametrize("form", ["improved", "article"])
@pytest.mark.parametrize(
    ("graph", "labels"),
    [
        (nx.empty_graph(1), [1]),
        (nx.empty_graph(3), [1, 2, 3]),
        (nx.DiGraph([(0, 1)]), [1, 1]),
        (nx.star_graph(4), [1] * 5),
        (nx.disjoint_union_all(map(nx.complete_graph, (1, 3, 2, 1))), [3, 1, 1, 1, 2, 2, 4]),
    ],
)
def test_awkward_graphs(graph, labels, form):
    part = cd.detect(graph, "tscda", form=form)
    assert part.labels.tolist() == part.memberships.idxmax(axis=1).tolist() == labels


def test_k_bounds_the_communities_but_every_component_has_one():
    assert len(cd.detect(nx.ring_of_cliques(8, 5), "tscda", k=3).sizes) == 3
    part = cd.detect(nx.caveman_graph(4, 3), "tscda", k=2)
    assert len(part.sizes) == 4 and "k=2 became 4" in part.notes[0]


def test_row_order_does_not_change_the_answer():
    net, _ = cd.lfr(n=300, mu=0.4)
    shuffled = nx.empty_graph(np.random.default_rng(0).permutation(300).tolist())
    shuffled.add_edges_from(net.to_networkx().edges)
    first, second = (cd.detect(graph, "tscda") for graph in (net, shuffled))
    assert first.labels.equals(second.labels.sort_index()) and first.overlaps.equals(second.overlaps)
    assert first.memberships.equals(second.memberships.sort_index())


@pytest.mark.parametrize("options", [{"beta": 2}, {"k": 0}, {"form": "paper"}, {"seed_rule": "most"}])
def test_bad_options_are_refused(options):
    with pytest.raises(cd.InputError, match=next(iter(options))):
        cd.detect(nx.path_graph(3), "tscda", **options)


def test_large_networks_are_sampled_then_refused(monkeypatch):
    net, truth = cd.lfr(n=500, mu=0.1, mean_degree=12)
    monkeypatch.setattr(importlib.import_module("cdwork.methods.tscda.method"), "MOST_STEPS", 500_000)
    part = cd.detect(net, "tscda")
    assert "estimated" in part.notes[0] and nmi(part.membership, np.array([*truth.values()])) > 0.95
    for options in ({"form": "article"}, {"k": 400}):
        with pytest.raises(TooLarge):
            cd.detect(net, "tscda", **options)


def test_large_tables_store_no_zeros(monkeypatch):
    graph = nx.relabel_nodes(nx.ring_of_cliques(8, 5), str)
    plain = cd.detect(graph, "tscda")
    monkeypatch.setattr(community_tables, "MOST_DENSE_CELLS", 0)
    for name in ("backbone", "memberships"):
        table = cd.detect(graph, "tscda").details[name]
        assert table.sparse.density < 0.25 and table.sparse.to_dense().equals(plain.details[name])


def test_memory_is_not_quadratic():
    cd.detect(nx.path_graph(3), "tscda")  # compiling takes memory too
    net = cd.network(nx.ring_of_cliques(600, 5))
    tracemalloc.start()
    cd.detect(net, "tscda", k=30)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3000**2  # less than a byte a pair


def test_real_networks_against_leiden(shared):
    club = nx.karate_club_graph()
    cases = [(nx.Graph(list(club.edges)), dict(club.nodes(data="club")))]
    for name in ("football", "dolphins", "polbooks", "email-Eu-core"):
        edges, labels = (pd.read_table(shared / "graphs" / name / f"{kind}.tsv") for kind in ("edges", "labels"))
        cases.append((nx.from_pandas_edgelist(edges), labels.set_index("node").label))
    ours, leiden = (
        np.array([cd.evaluate(cd.detect(graph, method), truth)["nmi"] for graph, truth in cases])
        for method in ("tscda", "leiden")
    )
    assert ours[:4].mean() > 0.72 and (ours > 0.8 * leiden).all()
