"""Themes learnt from all the documents, against planted ones and plain arithmetic."""

import gc
import runpy
import sys
import weakref

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT
from made import groups, keyword_table
from scipy import sparse
from sklearn.metrics import adjusted_mutual_info_score as ami

import cdwork as cd
from cdwork.topics import learner as fitting
from cdwork.topics.affinity import affinities
from cdwork.topics.start import singular_vectors


def found(part):
    return cd.documents(part)["community"].fillna(0).to_numpy(int)


@pytest.fixture(scope="module")
def planted():
    frame, truth = keyword_table()
    return cd.network(cd.read(frame)), truth


def test_affinity_leaves_each_document_out_of_its_theme():
    random = np.random.default_rng(0)
    features = (random.random((12, 9)) * (random.random((12, 9)) < 0.5)).astype(np.float32)
    shares = random.dirichlet(np.ones(3), 12)
    without = (np.delete(features, d, 0).T @ np.delete(shares, d, 0) for d in range(12))
    expected = [
        row @ np.sqrt(totals / (features.sum(axis=1) @ shares)) for row, totals in zip(features, without, strict=True)
    ]
    assert affinities(sparse.csr_array(features), shares) == pytest.approx(np.array(expected), abs=1e-3)


def test_singular_vectors_match_numpys():
    random = np.random.default_rng(0)
    features = (np.kron(np.eye(3), np.ones((20, 10))) + 0.1 * random.random((60, 30))).astype(np.float32)
    left, right = (degree + degree.mean() for degree in (features.sum(axis=1), features.sum(axis=0)))
    exact = np.linalg.svd(features / np.sqrt(np.outer(left, right)))[0][:, 1:3]
    ours = singular_vectors(sparse.csr_array(features), 2, random)
    assert ours @ ours.T == pytest.approx(exact @ exact.T, abs=1e-3)


@pytest.mark.parametrize("shares", [(1, 1), (1,) * 3, (1,) * 7, (1,) * 11, (18, 1, 1), (8, 4, 2, 1, 1)])
def test_planted_themes_and_their_number_are_found(shares):
    frame, truth = keyword_table(shares, 1000)
    # The middle of three, since one seed in fifty splits a dominant theme, and rounding decides which.
    data = cd.read(frame)
    part = sorted((cd.detect(data, seed=seed) for seed in range(3)), key=lambda part: part.theme_count)[1]
    assert (part.method, len(part.sizes), len(part.network.words)) == ("document_themes", len(shares), 150)
    assert ami(truth, found(part)) > 0.95 and part.sizes.min() >= 3 and part.network.frequency.min() >= 3
    assert sorted(words[0] for words in part.communities.values()) == sorted(f"t{n}w1" for n in range(len(shares)))


@pytest.mark.parametrize("k", [2, 4, 9, 30])
def test_k_gives_that_many_themes_with_words_and_documents(planted, k):
    part = cd.detect(planted[0], k=k)
    assert len(part.sizes) == k == len(set(found(part)) - {0}) and part.sizes.min() >= 2
    assert k > 4 or part.network is planted[0]


def test_resolution_scales_the_number_and_a_wild_k_is_refused(planted):
    assert [len(cd.detect(planted[0], resolution=value).sizes) for value in (0.5, 1, 1.5)] == [2, 4, 6]
    with pytest.raises(cd.InputError, match="from 2 to"):
        cd.detect(planted[0], k=500)


def test_keywords_meet_in_their_parts():
    """No keyword is in two documents, so the words alone say nothing."""
    random, fields = np.random.default_rng(0), (["教育", "学校", "教师", "课程"], ["金融", "银行", "信贷", "保险"])
    cells = [[f"{random.choice(fields[n % 2])}{3 * n + m}" for m in range(3)] for n in range(80)]
    part = cd.detect(cd.read(pd.DataFrame({"关键词": list(map(";".join, cells))})), k=2)
    assert pd.crosstab(np.arange(80) % 2, found(part)).drop(columns=0, errors="ignore").gt(0).sum().tolist() == [1, 1]


def test_strays_get_no_theme_and_adverts_are_flagged():
    frame, truth = keyword_table(adverts=40, strays=30)
    part = cd.detect(cd.read(frame))
    labels, table = found(part), cd.themes(part, confidence=False)
    assert not labels[truth == -1].any() and labels[truth >= 0].all()
    assert table.index[table["copies"] >= 0.5].tolist() == list(set(labels[truth == -2]))
    assert "near-copies" in part.notes[0] and (table["coherence"] > 0).all()


def test_adverts_do_not_name_a_theme_that_they_are_a_small_part_of():
    part = cd.detect(cd.read(keyword_table(adverts=25)[0]), k=3)
    assert max(sum(word.startswith("advert") for word in words[:5]) for words in part.communities.values()) <= 2


def test_leftovers_make_no_catch_all():
    frame, _ = keyword_table()
    random = np.random.default_rng(0)
    leftovers = ["; ".join(f"z{n}" for n in random.integers(500, size=3)) for _ in range(300)]
    part = cd.detect(cd.read(pd.concat([frame, pd.DataFrame({"keywords": leftovers})], ignore_index=True)))
    corpus, labels = part.network.whole, found(part)
    for theme, words in part.communities.items():
        leading = corpus.present[labels == theme][:, [corpus.words.index(word) for word in words[:10]]]
        assert (leading.sum(axis=1) > 0).mean() >= 0.5


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_the_documents_changes_nothing(seed):
    random = np.random.default_rng(seed)  # noise, where any tie would show
    frame = pd.DataFrame({"keywords": ["; ".join(f"w{n}" for n in random.zipf(1.2, 6) % 400) for _ in range(200)]})
    first, second = (cd.detect(cd.read(each)) for each in (frame, frame[::-1]))
    assert first.communities == second.communities and (found(first) == found(second)[::-1]).all()
    assert cd.significance(first, shuffles=5).null.tolist() == cd.significance(second, shuffles=5).null.tolist()


def test_a_large_corpus_starts_from_a_sample(monkeypatch):
    monkeypatch.setattr(fitting, "MOST_DOCUMENTS", 150)
    frame, truth = keyword_table()
    assert ami(truth, found(cd.detect(cd.read(frame)))) > 0.95


def test_top_and_min_frequency_give_the_classic_analysis(planted):
    corpus = planted[0].whole
    frequency = pd.Series(corpus.frequency, corpus.words).sort_index().sort_values(ascending=False, kind="stable")
    for net in (cd.network(corpus, top=20), cd.network(cd.edit(corpus, top=20)), cd.network(planted[0].corpus, top=20)):
        assert set(net.words) == set(frequency.index[:20]) and cd.detect(net).method == "smoothed_leiden"
    for net in (cd.network(corpus, min_frequency=2), cd.network(cd.edit(corpus, min_frequency=2))):
        assert set(net.words) == set(frequency.index[frequency >= 2]) and len(net.words) > 150
    with pytest.raises(cd.InputError, match="or less"):
        cd.network(corpus, min_frequency=10_000)


def test_tables_and_figures_of_the_commonest_words_need_them_not_drawn():
    frame, _ = keyword_table()
    part = cd.detect(cd.read(frame.assign(keywords=frame["keywords"] + "; everywhere; throughout")))
    assert "everywhere" not in part.network.words
    for table in (cd.frequencies(part), cd.matrix(part), cd.mds(part)):
        assert table.index[0] == "everywhere"
    assert "everywhere" in cd.plot.heatmap(part).table and "everywhere" in cd.plot.mds(part).table.index
    assert "everywhere" in cd.plot.dendrogram(part).table[["first", "second"]].to_numpy()


def test_the_search_term_is_drawn_but_leads_no_theme():
    frame, _ = keyword_table()
    part = cd.detect(cd.read(frame.assign(keywords=frame["keywords"] + "; searched")))
    assert "searched" in part.network.words
    assert "searched" not in [word for words in part.communities.values() for word in words[:10]]


def test_evidence_for_real_themes(planted):
    part = cd.detect(planted[0])
    assert cd.significance(part).p_value == 1 / 200
    assert cd.stability(part, runs=6).themes.min() > 0.8
    assert cd.compare(planted[0]).index[:2].tolist()[0] == "document_themes"


def test_few_documents_go_by_their_network():
    part = cd.detect(cd.read(pd.DataFrame({"keywords": ["a; b; c", "a; b", "x; y; z", "y; z"]})), k=2)
    assert groups(part) == {frozenset("abc"), frozenset("xyz")}


def test_vectors_decide_what_the_words_leave_open():
    random = np.random.default_rng(0)
    cells, truth = ["; ".join(f"w{n}" for n in random.integers(40, size=6)) for _ in range(200)], np.arange(200) % 2
    net = cd.network(cd.read(pd.DataFrame({"keywords": cells})))
    vectors = np.eye(8)[truth] + random.normal(0, 0.05, (200, 8))

    class Model:
        def encode(self, texts):
            assert len(texts) == 200 and texts[0].startswith("w")
            return vectors

    assert ami(truth, found(cd.detect(net, k=2))) < 0.1
    for given in (vectors, Model()):
        part = cd.detect(net, k=2, vectors=given)
        assert ami(truth, found(part)) > 0.9 and cd.stability(part, runs=2).runs == 2
    assert vectors.flags.writeable
    with pytest.raises(cd.InputError, match="199 rows for 200"):
        cd.detect(net, vectors=vectors[1:])


def test_a_model_without_the_extra_says_what_to_install(planted, monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(cd.InputError, match=r"\[vectors\]"):
        cd.detect(planted[0], vectors="a-model")


def test_what_was_learnt_goes_with_its_corpus():
    part = cd.detect(cd.read(keyword_table(documents=50)[0]))
    corpus = weakref.ref(part.network.whole)
    del part
    gc.collect()
    gc.collect()
    assert corpus() is None


def test_the_default_leads_the_topic_models(shared):
    scorer, scores = runpy.run_path(str(ROOT / "benchmarks/score.py")), []
    for path in (shared / "texts").glob("*.tsv"):
        table, kind = scorer["read_table"](path), "keywords" if "keywords" in path.name else "text"
        scores.append(scorer["score_texts"](table["text"], table["label"], kind, peers=False)["documents"])
    assert len(scores) == 8 and pd.concat(scores, axis=1).mean(axis=1).min() >= 0.59
