import networkx as nx
import numpy as np
import pandas as pd
import pytest
from made import corpus, counts, groups, random_graph
from scipy import sparse
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist
from sklearn import metrics
from sklearn.isotonic import IsotonicRegression

import cdwork as cd
from cdwork.evidence.scores import against


@pytest.fixture(scope="module")
def part():
    return cd.detect(cd.network(corpus(texts=True)))


@pytest.mark.parametrize("seed", range(5))
def test_scores_match_networkx_and_scikit_learn(seed):
    graph = random_graph(seed, 30, 0.2)
    found, truth = cd.detect(graph, "louvain"), np.random.default_rng(seed).integers(3, size=30)
    scores, sets = cd.evaluate(found, truth), groups(found)
    inside = sum(graph.subgraph(group).size("weight") for group in sets)
    assert scores["modularity"] == pytest.approx(nx.community.modularity(graph, sets))
    assert scores["coverage"] == pytest.approx(inside / graph.size("weight"))
    assert scores["conductance"] == pytest.approx(np.mean([nx.conductance(graph, s, weight="weight") for s in sets]))
    assert scores["nmi"] == pytest.approx(metrics.normalized_mutual_info_score(truth, found.labels))
    assert scores["ari"] == pytest.approx(metrics.adjusted_rand_score(truth, found.labels))
    assert scores.equals(cd.evaluate(found, {str(node): f"c{label}" for node, label in enumerate(truth)}))


def test_matched_accuracy_and_f1_by_hand():
    scores = against(np.array([0, 0, 0, 0, 1, 1]), np.array([5, 5, 5, 7, 7, 7]))
    assert scores["accuracy"] == pytest.approx(5 / 6)
    assert scores["f1"] == pytest.approx((6 / 7 + 4 / 5) / 2)


def test_compare_runs_every_method_that_needs_no_options(part):
    table = cd.compare(part.network, truth=np.arange(30) % 3)
    assert set(table.index) == set(cd.available().index) - {"lpa_seeded", "document_themes"}
    assert np.allclose(table[["nmi", "agreement"]].to_numpy(float), 1)


def test_compare_notes_a_method_that_refuses(part, monkeypatch):
    monkeypatch.setattr("cdwork.methods.girvan_newman.MOST_WORDS", 10)
    row = cd.compare(part.network).loc["girvan_newman"]
    assert "Prune harder" in row["note"]
    assert pd.isna(row["modularity"])


@pytest.mark.parametrize("seed", range(4))
def test_centralities_match_networkx(seed):
    graph = random_graph(seed, 25, 0.35)
    eigenvector = nx.eigenvector_centrality_numpy(graph, weight="weight")
    graph.add_edge(30, 26, weight=0.1)
    graph.add_node(27)
    nx.set_edge_attributes(graph, {(u, v): 1 / w for u, v, w in graph.edges(data="weight")}, "length")
    expected = {
        "degree": dict(graph.degree),
        "strength": dict(graph.degree(weight="weight")),
        "betweenness": nx.betweenness_centrality(graph, weight="length"),
        "closeness": nx.closeness_centrality(graph, distance="length"),
        "eigenvector": dict.fromkeys(graph, 0) | eigenvector,
        "core": nx.core_number(graph),
    }
    np.testing.assert_allclose(cd.centrality(graph), pd.DataFrame(expected).loc[list(graph)], atol=1e-9)


def test_summary_matches_networkx():
    graph = nx.karate_club_graph()
    found = cd.summary(graph)
    assert found["density"] == pytest.approx(nx.density(graph))
    assert found["mean_path_length"] == pytest.approx(nx.average_shortest_path_length(graph))
    assert found["transitivity"] == pytest.approx(nx.transitivity(graph))
    assert cd.summary(nx.star_graph(6))[["degree_centralisation", "betweenness_centralisation"]].tolist() == [1, 1]


def test_density_matches_ucinet(shared):
    numbers = pd.read_csv(shared / "user-files/didi-共现矩阵36.csv", index_col=0, encoding_errors="replace")
    found = cd.summary(nx.from_numpy_array(numbers.to_numpy(float)))
    assert (round(found["mean_tie"], 4), round(found["density"], 3)) == (21.7937, 0.922)


def test_matrices_and_frequencies(part):
    x = pd.DataFrame(counts(), columns=part.network.words)
    table = cd.frequencies(part)
    b = (x[table.index] > 0).astype(int)
    assert table["frequency"].is_monotonic_decreasing
    assert table["occurrences"].to_dict() == x.sum().to_dict()
    np.testing.assert_array_equal(cd.matrix(part), b.T @ b)
    np.testing.assert_allclose(cd.matrix(part, kind="ochiai"), metrics.pairwise.cosine_similarity(b.T))
    tree = cd.plot.dendrogram(part).table
    np.testing.assert_allclose(tree["distance"], linkage(pdist(b.T, "cosine"), "average")[:, 2])


def test_mds_reports_kruskals_stress(part):
    places = cd.mds(part)
    distance = pdist(places)
    apart = cd.matrix(part, kind="dissimilarity").to_numpy()[np.triu_indices(30, 1)]
    fitted = IsotonicRegression().fit_transform(np.argsort(np.lexsort((distance, apart))), distance)
    assert places.attrs["stress"] == pytest.approx(np.sqrt(((distance - fitted) ** 2).sum() / (distance**2).sum()))
    assert metrics.silhouette_score(places, part.labels[places.index]) > 0.6


def test_themes_documents_and_bridges_by_hand():
    rows = [[2, 1, 0, 0], [1, 1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 1], [0, 1, 3, 1], [0, 0, 0, 0]]
    data = cd.Corpus(tuple("abcd"), sparse.csr_array(rows), texts=list("uvwxyz"), document_ids=list("123456"))
    found = cd.detect(cd.network(data, measure="count"), "lpa_seeded", labels={"a": "A", "b": "A", "c": "C", "d": "C"})
    assert cd.documents(found)["community"].fillna("").tolist() == ["A", "A", "A", "C", "C", ""]
    assert cd.documents(found, top=1)["text"].tolist() == ["u", "y"]
    assert cd.documents(found, words=["b", "c"]).index.tolist() == ["5"]
    table = cd.themes(found, confidence=False)
    assert table["documents"].tolist() == [3 / 6, 2 / 6]
    assert table["coherence"].tolist() == pytest.approx([np.log((2 / 6) / 0.25) / -np.log(2 / 6), 1])
    assert cd.bridges(found).loc["b", ["other", "outside", "participation"]].tolist() == ["C", 0.5, 0.5]
    assert cd.strategic(found).loc["A"].tolist() == pytest.approx([2, 10 * 2 / 6, 100 * (4 / 9) / 2])


def test_themes_include_confidence(part):
    assert cd.themes(part)["confidence"].min() > 0.9


def test_what_needs_documents_says_which_export_has_them(part):
    alone = cd.detect(cd.network(cd.Corpus(part.network.words, pair_counts=part.network.corpus.cooccurrence)))
    for call in (cd.documents, cd.frequencies, cd.mds):
        with pytest.raises(cd.InputError, match="选词矩阵"):
            call(alone)


def test_the_methods_paragraph_follows_the_options():
    found = cd.detect(cd.network(corpus(), measure="ochiai", level=4), "walktrap", steps=3)
    english, chinese = (cd.describe(found, lang=lang) for lang in ("en", "zh"))
    for expected in ("Ochiai", "4 strongest", "walks set to 3", "Pons, P.", "400 documents", f"{found.modularity:.3f}"):
        assert expected in english
    assert "最强的 4 条边" in chinese
    assert "shuffles" not in english
    assert "Smoothed" not in cd.describe(cd.detect(nx.karate_club_graph()))
