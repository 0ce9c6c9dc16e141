"""The default chain: weights and pruning against plain references, and themes against known ones."""

import runpy

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from conftest import ROOT
from scipy import sparse
from sklearn.metrics import adjusted_rand_score

import cdwork as cd
from cdwork._util import pair_counts as counting
from cdwork.methods.smoothed_leiden import follow_documents, merge_faint, smooth


def planted(words, themes, *, inside=0.4, outside=0.08, documents=600, seed=0):
    """A table of counts in which each document favours one theme, and each word's theme."""
    random = np.random.default_rng(seed)
    truth = np.arange(words) % themes
    rates = np.where(random.integers(themes, size=(documents, 1)) == truth, inside, outside)
    return random.poisson(rates * random.lognormal(0, 0.4, (documents, 1))), truth


def corpus(counts, words=None):
    words = [f"词{i}" for i in range(counts.shape[1])] if words is None else words
    return cd.Corpus(tuple(words), sparse.csr_array(counts.astype(float)))


def counts_alone(data):
    return cd.Corpus(data.words, pair_counts=data.cooccurrence)


@pytest.mark.parametrize("most_tabulated", [0, 4096])
def test_cooccurrence_counts_shared_documents(monkeypatch, most_tabulated):
    monkeypatch.setattr(counting, "MOST_TABULATED", most_tabulated)
    counts = planted(30, 3, outside=0.005)[0]
    counts[:, 0], counts[:, 1] = 0, 2
    present = (counts > 0).astype(int)
    expected = present.T @ present * (1 - np.eye(30))
    found = corpus(counts).cooccurrence
    assert (found.toarray() == expected).all()
    assert found.nnz == np.count_nonzero(expected)


def test_measures_match_their_formulas():
    counts = planted(14, 2)[0]
    data, present = corpus(counts), (counts > 0).astype(float)
    shared = present.T @ present
    frequency, apart = shared.diagonal(), 1 - np.eye(14)
    totals, fitted = (shared * apart).sum(axis=1), np.ones(14)
    for _ in range(500):
        fitted = np.sqrt(fitted * totals / (fitted.sum() - fitted))
    chance, products = np.outer(fitted, fitted), np.outer(frequency, frequency)
    references = {
        "excess": (shared > chance) * (shared * np.log(shared / chance) - shared + chance),
        "count": shared,
        "jaccard": shared / (np.add.outer(frequency, frequency) - shared),
        "ochiai": shared / np.sqrt(products),
        "equivalence": shared**2 / products,
        "association": shared / products,
        "covariance": np.cov(counts.T),
        "pearson": np.corrcoef(counts.T),
        "conditional": shared / frequency[:, None],
    }
    for measure, expected in references.items():
        found = cd.network(data, measure=measure, prune=None).weights.toarray()
        assert found == pytest.approx(np.maximum(expected, 0) * apart, abs=1e-7), measure


@pytest.mark.parametrize("words", [40, 520])
def test_an_edge_stays_if_either_end_keeps_it(words):
    data = corpus(planted(words, 2)[0])
    weights = cd.network(data, prune=None).weights.toarray()
    kept = weights >= np.sort(weights, axis=1)[:, [-4]]
    assert (cd.network(data, level=4).weights.toarray() == weights * (kept | kept.T)).all()


def test_the_other_pruning_rules_match_references():
    data = corpus(planted(30, 3)[0])
    full = cd.network(data, measure="ochiai", prune=None)
    weights, ranked = full.weights.toarray(), np.sort(full.edges()["weight"])

    def pruned(rule, level=None):
        return cd.network(data, measure="ochiai", prune=rule, level=level).weights.toarray()

    assert (pruned("strongest", 25) == weights * (weights >= ranked[-25])).all()
    assert (pruned("threshold", 0.3) == weights * (weights >= 0.3)).all()
    tree = nx.maximum_spanning_tree(full.to_networkx())
    assert pruned("tree").sum() / 2 == pytest.approx(tree.size("weight"))
    chance = (1 - weights / weights.sum(axis=1)[:, None]) ** ((weights > 0).sum(axis=1)[:, None] - 1)
    assert (pruned("disparity", 0.2) == weights * (np.minimum(chance, chance.T) < 0.2)).all()


@pytest.mark.parametrize(("words", "themes"), [(6, 2), (20, 2), (20, 4), (100, 5), (600, 8)])
@pytest.mark.parametrize("form", [lambda data: data, counts_alone])
def test_the_default_recovers_planted_themes(words, themes, form):
    counts, truth = planted(words, themes, documents=1500)
    assert adjusted_rand_score(truth, cd.detect(cd.network(form(corpus(counts)))).membership) == 1


def test_faint_borders_in_unpruned_counts_survive():
    counts, truth = planted(20, 4, inside=0.7, outside=0.17, documents=3000)
    part = cd.detect(cd.network(corpus(counts), measure="count", prune=None))
    assert adjusted_rand_score(truth, part.membership) == 1


def test_one_overwhelming_pair_does_not_hide_the_other_themes():
    counts, truth = planted(18, 3, inside=0.5, outside=0.15)
    phrase = np.random.default_rng(0).poisson(0.05, (3600, 18))
    counts = np.block([[counts, np.zeros((600, 2))], [phrase, np.ones((3600, 2))]])
    assert adjusted_rand_score(truth, cd.detect(corpus(counts)).membership[:18]) == 1


@pytest.mark.parametrize("seed", range(4))
def test_the_order_of_rows_and_columns_changes_nothing(seed):
    counts = planted(40, 4, inside=0.1, documents=200, seed=seed)[0]  # near noise, where ties matter
    random, data = np.random.default_rng(seed), corpus(counts)
    columns = random.permutation(40)
    other = corpus(random.permutation(counts)[:, columns], [data.words[i] for i in columns])
    assert cd.detect(data).labels.to_dict() == cd.detect(other).labels.to_dict()


def test_unused_words_and_separate_components_stay_apart():
    counts = sparse.block_diag([sparse.coo_array(planted(24, 3)[0]), np.ones((5, 2)), np.zeros((1, 1))]).toarray()
    assert cd.detect(corpus(counts)).sizes.tolist() == [8, 8, 8, 2, 1]


def test_resolution_and_pruning_steer_the_default():
    data = corpus(planted(60, 3, inside=0.2)[0])
    sizes = [len(cd.detect(data, resolution=value).sizes) for value in (0.1, 1, 4)]
    assert sizes[0] < sizes[1] == 3 < sizes[2]
    assert len(cd.detect(cd.network(data, prune="strongest", level=10)).sizes) >= 50


def test_without_counts_or_weights_the_default_is_leiden():
    net = cd.network(corpus(planted(40, 4, inside=0.1)[0]))
    for graph, weighted in ((net.to_networkx(), True), (net, False)):
        default, leiden = (cd.detect(graph, *name, weighted=weighted) for name in ([], ["leiden"]))
        assert default.labels.equals(leiden.labels)


@pytest.mark.parametrize("seed", range(5))
def test_leiden_reaches_the_karate_clubs_proven_optimum(seed):
    part = cd.detect(nx.karate_club_graph(), "leiden", weighted=False, seed=seed)
    assert part.modularity == pytest.approx(0.4198, abs=5e-5)


def test_smoothing_adds_the_paths_of_two_steps():
    weights = cd.network(corpus(planted(30, 3)[0])).weights
    dense = weights.toarray()
    expected = dense + 3 * np.einsum("ik,kj,k->ij", dense, dense, 1 / dense.sum(axis=1))
    assert smooth(weights).toarray() == pytest.approx(expected * (1 - np.eye(30)))


def test_a_faint_fragment_rejoins_its_theme():
    counts, truth = planted(60, 3)
    net, labels = cd.network(corpus(counts)), truth.copy()
    labels[[0, 3]] = 3
    assert (merge_faint(labels, smooth(net.weights), net.corpus.cooccurrence) == truth).all()


def test_documents_bring_a_misplaced_word_home_along_an_edge():
    counts, truth = planted(30, 3)
    net, labels = cd.network(corpus(counts)), truth.copy()
    labels[0] = 1
    assert (follow_documents(labels, net.weights, net.corpus.documents) == truth).all()
    cut_off = net.weights.toarray()
    cut_off[0, truth == 0] = cut_off[truth == 0, 0] = 0
    cut_off[0, 1] = cut_off[1, 0] = cut_off[1, 3] = cut_off[3, 1] = 1
    assert follow_documents(labels, sparse.csr_array(cut_off), net.corpus.documents)[0] == 1


@pytest.mark.parametrize("name", ["共词矩阵-新闻.xlsx", "选词矩阵-新闻.xlsx"])
@pytest.mark.parametrize("method", [[], ["girvan_newman"]])
def test_dense_news_matrices_give_topics(shared, name, method):
    part = cd.detect(cd.network(cd.read(shared / "gooseeker" / name)), *method)
    assert (part.sizes >= 5).sum() >= 3
    assert part.sizes[0] <= 50
    labels = part.labels
    assert labels[["基金", "游戏", "比赛"]].tolist() == labels[["投资", "玩家", "体育讯"]].tolist()
    assert labels[["基金", "游戏", "比赛"]].is_unique


def test_the_default_leads_the_best_recipe(shared):
    score = runpy.run_path(str(ROOT / "benchmarks/score.py"))["score_counts"]
    tables = [pd.read_csv(path) for path in (shared / "themes").glob("*.csv.gz")]
    scores = pd.concat(score(table.drop(columns="#topic"), table["#topic"], peers=False) for table in tables)
    worse = scores.groupby("recipe").mean().filter(like="cdwork,", axis=0).min()
    # The recipes are slow to run. These are the best of their scores in docs/themes.md.
    assert worse["words"] >= 0.717 + 0.08
    assert worse["documents"] >= 0.396 + 0.04


def test_a_theme_of_nine_documents_in_ten_is_not_merged_as_faint():
    random, truth = np.random.default_rng(0), np.arange(36) % 3
    own = random.choice(3, (2000, 1), p=[0.9, 0.05, 0.05]) == truth
    assert (
        adjusted_rand_score(truth, cd.detect(corpus(random.random(own.shape) < np.where(own, 0.35, 0.02))).membership)
        == 1
    )


@pytest.mark.parametrize("k", [2, 3, 5, 9])
@pytest.mark.parametrize("form", [lambda data: data, counts_alone, lambda data: cd.network(data).to_networkx()])
def test_k_counts_real_themes_and_not_lone_words(k, form):
    counts, truth = planted(60, 5)
    part = cd.detect(form(corpus(np.c_[counts, np.zeros((600, 4))])), k=k)
    assert ((part.sizes > 1).sum(), (part.sizes == 1).sum()) == (k, 4)
    assert k != 5 or adjusted_rand_score(truth, part.membership[:60]) == 1


@pytest.mark.parametrize("k", [2, 7])
def test_a_k_out_of_reach_is_refused_with_the_range(k):
    with pytest.raises(cd.InputError, match="3 to"):
        cd.detect(nx.disjoint_union_all([nx.complete_graph(4)] * 3), k=k)
