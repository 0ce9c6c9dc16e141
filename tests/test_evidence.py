"""Stability, significance and sweep."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats
from sklearn.metrics import normalized_mutual_info_score

import cdwork as cd
from cdwork.graph.draws import resampled_counts, shuffled_documents
from cdwork.graph.measures import MEASURES
from cdwork.methods.families.networks import TESTED_TWICE


def table(seed=0, *, lift=5, words=24, documents=400, length=4):
    """Counts with Zipf frequencies and unequal lengths. Three themes, unless `lift` is 1."""
    random = np.random.default_rng(seed)
    shares = 1 / (np.arange(words) + 3)
    rates = np.outer(length * random.lognormal(0, 0.7, documents), shares / shares.sum())
    own = random.integers(3, size=(documents, 1)) == np.arange(words) % 3
    return random.poisson(rates * np.where(own, lift, 1))


def corpus(counts, words=None):
    words = [f"w{i:02}" for i in range(counts.shape[1])] if words is None else words
    return cd.Corpus(tuple(words), sparse.csr_array(counts.astype(float)))


def counts_alone(data):
    return cd.Corpus(data.words, pair_counts=data.cooccurrence)


@pytest.mark.parametrize("form", [lambda data: data, counts_alone])
def test_only_a_word_with_no_theme_is_unsure(form):
    counts = table(lift=8, documents=300)
    counts = np.column_stack([np.vstack([counts] * 2), np.arange(600) % 300 % 7 == 0])
    data = form(corpus(counts))
    found = cd.stability(cd.detect(data), runs=40)
    assert found.confidence.index.tolist() == list(data.words)
    assert found.confidence.iloc[-1] < 0.9 <= found.confidence.iloc[:-1].min()
    assert found.themes.index.tolist() == [1, 2, 3]
    assert found.themes.between(0.85, 1).all()
    assert any("weaker" in note for note in found.notes) == (data.documents is None)


def test_themes_found_in_noise_are_unsure():
    assert cd.stability(cd.detect(corpus(table(lift=1, words=40))), runs=30).themes.mean() < 0.6


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize("weight", [1, 0.37])
def test_a_plain_graph_has_its_weights_varied(kind, weight):
    graph = kind(nx.barbell_graph(6, 1))
    nx.set_edge_attributes(graph, weight, "weight")
    found = cd.stability(cd.detect(graph), runs=40)
    assert found.confidence[6] < 0.8 < found.confidence.drop(6).min()
    assert "weaker" in found.notes[0]


def test_a_graph_with_no_edges_is_stable():
    assert cd.stability(cd.detect(nx.empty_graph(3)), runs=2).confidence.tolist() == [1, 1, 1]


def test_redrawn_counts_vary_as_poisson_counts_do():
    net = cd.network(counts_alone(corpus(table())))
    draws = [d.cooccurrence[0, 3] for d in islice(resampled_counts(net, np.random.default_rng(0)), 400)]
    assert np.mean(draws) == pytest.approx(net.corpus.cooccurrence[0, 3], rel=0.02)
    assert np.var(draws) == pytest.approx(np.mean(draws), rel=0.25)


def test_replays_use_the_partitions_own_options():
    data = corpus(table(lift=8))
    seeds = {"w00": "甲", "w01": "乙", "w02": "丙"}
    found = cd.stability(cd.detect(data, "lpa_seeded", labels=seeds), runs=5)
    assert sorted(found.themes.index) == sorted(seeds.values())
    assert (found.confidence[list(seeds)] == 1).all()
    # One community has no modularity, in the real data or in a shuffle.
    whole = cd.significance(cd.detect(data, "greedy", k=1), shuffles=5)
    assert whole.null == pytest.approx(0)
    assert whole.p_value == 1


def test_features_follow_their_words_into_a_replay():
    graph, classes = nx.empty_graph([5, 0, 3, 1, 4, 2]), np.array([0, 0, 0, 1, 1, 1])
    part = cd.detect(graph, "dsne", k=2, features=np.eye(2)[classes], pretrain_epochs=5, epochs=5)
    assert part.sizes.tolist() == [3, 3]
    assert (cd.stability(part, runs=2).confidence == 1).all()


def test_a_threshold_that_no_shuffle_reaches_is_refused():
    data = corpus(table(lift=20))
    part = cd.detect(cd.network(data, prune="threshold", level=cd.network(data).weights.max()))
    with pytest.raises(cd.InputError, match=r"cannot be repeated.*threshold"):
        cd.significance(part, shuffles=5)


def test_a_shuffle_keeps_lengths_frequencies_and_each_words_counts():
    counts = table()
    for draw in islice(shuffled_documents(cd.network(corpus(counts)), np.random.default_rng(0)), 3):
        found = draw.documents.toarray()
        assert sorted((found > 0).sum(axis=1)) == sorted((counts > 0).sum(axis=1))
        assert (np.sort(found, axis=0) == np.sort(counts, axis=0)).all()
        assert sorted(map(tuple, found)) != sorted(map(tuple, counts))


def test_shuffles_are_uniform_over_the_tables_with_the_same_margins():
    counts = np.array([[1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 1], [0, 0, 1, 1]])
    draws = islice(shuffled_documents(cd.network(corpus(counts)), np.random.default_rng(0)), 1800)
    seen = Counter(draw.documents.toarray().tobytes() for draw in draws)
    assert len(seen) == 90  # the 4 x 4 tables with two ones in each row and column
    assert stats.chisquare(list(seen.values())).pvalue > 0.001


def test_planted_themes_beat_every_shuffle():
    part = cd.detect(corpus(table()))
    found = cd.significance(part)
    assert (found.p_value, found.modularity, len(found.null)) == (1 / 200, part.modularity, 199)


@pytest.mark.parametrize("length", [3, 30])
def test_p_values_on_noise_are_uniform(length):
    parts = (cd.detect(corpus(table(seed, lift=1, length=length, documents=250))) for seed in range(40))
    found = np.array([cd.significance(part, shuffles=9).p_value for part in parts])
    assert found.mean() == pytest.approx(0.55, abs=0.14)  # three standard errors
    assert (found == 0.1).sum() <= 10


@pytest.mark.parametrize("method", [None, "leiden"])
def test_words_picked_for_their_themes_do_not_make_noise_significant(method):
    def test(seed):
        counts = np.random.default_rng(seed).poisson(0.02, (150, 600))
        return cd.significance(cd.detect(replace(corpus(counts), chosen=False), method), shuffles=19)

    found = list(map(test, range(12)))
    assert sum(each.significant for each in found) <= 2
    if method:  # by its own network alone, the noise would pass
        assert sum(each.modularity > each.null.max() for each in found) > 6 and TESTED_TWICE in found[0].notes


def test_too_few_shuffles_give_no_verdict():
    part = cd.detect(corpus(table()))
    assert [cd.significance(part, shuffles=n).significant for n in (18, 19)] == [None, True]
    assert "shuffle" not in cd.describe(part, significance=cd.significance(part, shuffles=10), lang="en")


def test_common_words_trade_apart_only_where_they_rise_with_the_rest():
    random, common = np.random.default_rng(0), np.arange(16) < 8
    by_length = np.outer(random.uniform(0.3, 1, 300), np.where(common, 1, 0.4))
    by_theme = np.where((random.random((300, 1)) < 0.75) == common, 0.9, 0.05)
    for chances, kept in ((by_length, True), (by_theme, False)):
        counts = random.random(chances.shape) < chances
        shuffled = next(shuffled_documents(cd.network(corpus(counts)), random)).documents.toarray()
        assert (sorted(shuffled[:, :8].sum(axis=1)) == sorted(counts[:, :8].sum(axis=1))) == kept


@pytest.mark.parametrize("data", [counts_alone(corpus(table())), nx.karate_club_graph()])
def test_significance_asks_for_the_selection_matrix(data):
    with pytest.raises(cd.InputError, match="选词矩阵"):
        cd.significance(cd.detect(data))


def test_the_evidence_depends_on_the_seed_and_not_on_the_files_order():
    counts, random = table(lift=1.5), np.random.default_rng(0)
    data, columns = corpus(counts), random.permutation(24)
    other = corpus(random.permutation(counts)[:, columns], [data.words[i] for i in columns])
    for form in (counts_alone, lambda data: data):
        parts = cd.detect(form(data)), cd.detect(form(other))
        first, second = (cd.stability(part, runs=8).confidence.to_dict() for part in parts)
        assert first == second != cd.stability(parts[0], runs=8, seed=1).confidence.to_dict()
    first, second = (cd.significance(part, shuffles=8).null.tolist() for part in parts)
    assert first == second != cd.significance(parts[0], shuffles=8, seed=1).null.tolist()


def test_each_row_of_a_sweep_is_what_the_same_calls_give():
    data = corpus(table(lift=2))
    found, default = cd.sweep(data), cd.detect(data)
    assert len(found) == len(MEASURES) * 4 * 3
    for row in found.iloc[::7].itertuples():
        net = cd.network(data, measure=row.measure, prune=row.prune, level=row.level)
        part = cd.detect(net, resolution=row.resolution)
        agreement = normalized_mutual_info_score(default.membership, part.membership)
        expected = net.edge_count, len(part.sizes), part.sizes[0] / 24, part.modularity, agreement
        assert row[5:] == pytest.approx(expected)


def test_a_sweep_skips_only_the_measures_that_were_not_asked_for():
    data = counts_alone(corpus(table()))
    assert set(cd.sweep(data, levels=5, resolutions=1)["measure"]) == {"excess", "count"}
    with pytest.raises(cd.InputError, match="frequency"):
        cd.sweep(data, measures=["ochiai"])
    tree = cd.sweep(data, measures="count", prune="tree", resolutions=[1])
    assert tree["edges"].tolist() == [23]
    assert pd.isna(tree["level"]).all()
