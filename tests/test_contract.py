"""What every registered method promises."""

import os
import random
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
from made import corpus, groups, random_graph

import cdwork as cd

every_method = pytest.mark.parametrize("method", cd.available().index)
PLANTED = {frozenset(range(start, start + 12)) for start in (0, 12, 24)}


def run(graph, method, given=(0, 12, 24), **options):
    if method == "lpa_seeded":
        options["labels"] = {node: f"class {node}" for node in given}
    return cd.detect(graph, method, **options)


@every_method
def test_planted_groups_are_found(method):
    graph = nx.planted_partition_graph(3, 12, 0.85, 0.02, seed=1)
    part = run(graph, method)
    assert groups(part) == PLANTED
    assert part.modularity == pytest.approx(nx.community.modularity(graph, PLANTED))


@every_method
def test_weights_matter(method):
    graph = nx.complete_graph(36)
    nx.set_edge_attributes(graph, {(u, v): 30 if u // 12 == v // 12 else 1 for u, v in graph.edges}, "weight")
    assert groups(run(graph, method)) == PLANTED
    assert groups(run(graph, method, weighted=False)) == groups(run(nx.complete_graph(36), method))


@every_method
def test_same_seed_same_answer_in_any_order(method):
    graph = random_graph(3, 40, 0.12)
    shuffled = nx.Graph()
    shuffled.add_nodes_from(np.random.default_rng(0).permutation(40).tolist())
    shuffled.add_edges_from(reversed(list(graph.edges(data=True))))
    state = random.getstate()
    first, second = run(graph, method, seed=5), run(shuffled, method, seed=5)
    assert first.labels.to_dict() == second.labels.to_dict()
    assert second.labels.index.tolist() == list(shuffled)
    assert (np.diff(first.sizes) <= 0).all()
    assert random.getstate() == state


@every_method
def test_components_and_isolated_nodes_stay_apart(method):
    graph = nx.disjoint_union_all([nx.complete_graph(12)] * 3 + [nx.empty_graph(2)])
    alone = set() if method == "lpa_seeded" else {frozenset([36]), frozenset([37])}
    assert groups(run(graph, method)) == PLANTED | alone


@every_method
@pytest.mark.parametrize("n", [1, 2, 5])
def test_no_edges(method, n):
    part = run(nx.empty_graph(n), method, given=range(n))
    assert part.sizes.tolist() == [1] * n
    assert part.modularity == 0


@every_method
def test_directed_graphs(method):
    graph = nx.planted_partition_graph(3, 12, 0.85, 0.01, seed=1, directed=True)
    assert groups(run(graph, method)) == PLANTED


@every_method
def test_word_networks(method):
    part = run(cd.network(corpus()), method, given=["词0", "词1", "词2"])
    assert groups(part) == {frozenset(f"词{i}" for i in range(topic, 30, 3)) for topic in range(3)}


@every_method
def test_a_misspelt_option_is_refused(method):
    with pytest.raises(cd.InputError, match="nonsense"):
        run(nx.path_graph(30), method, nonsense=1)


def test_results_ignore_hash_seed_and_threads():
    code = (
        "import cdwork as cd; net = cd.network(cd.read(cd.sample()[0], top=40));"
        "print(cd.compare(net).to_csv(), cd.detect(net, 'lpa', runs=8).labels.tolist());"
        "print(cd.detect(cd.lfr(n=40000, mean_degree=8)[0], 'lpa').membership.tolist())"
    )
    outputs = [
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": count, "NUMBA_NUM_THREADS": count}
        )
        for count in ("1", "3")
    ]
    assert outputs[0] == outputs[1]
