"""The scorer that the documented figures come from, on generated topics."""

import runpy

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT
from made import keyword_table


@pytest.fixture(scope="module")
def scorer():
    return runpy.run_path(str(ROOT / "benchmarks/score.py"))


@pytest.fixture
def planted():
    """Counts in which word i belongs to topic i % 3, and each document's topic."""
    random = np.random.default_rng(0)
    topics = random.integers(3, size=300)
    counts = random.poisson(np.where(np.arange(30) % 3 == topics[:, None], 0.8, 0.03))
    return pd.DataFrame(counts).add_prefix("词"), pd.Series(topics)


def test_the_true_themes_score_high_and_unrelated_ones_do_not(scorer, planted):
    for measure in (scorer["word_score"], scorer["document_score"]):
        assert measure(*planted, np.arange(30) % 3) > 0.95
        assert measure(*planted, np.arange(30) // 10) < 0.1


def test_a_table_of_counts_is_scored_for_every_recipe(scorer, planted, tmp_path, capsys):
    counts, topics = planted
    counts.assign(类别=topics, 未用=0).to_csv(tmp_path / "counts.csv", index=False)
    scorer["main"]([str(tmp_path / "counts.csv"), "--label", "类别"])
    means = capsys.readouterr().out.partition("Mean\n")[2]
    rows = [line.rsplit(maxsplit=2) for line in means.splitlines()[2:]]
    words = {recipe: float(score) for recipe, score, _ in rows}
    assert len(words) == 10
    assert words["cdwork, selection matrix"] == words["cdwork, co-word matrix alone"] == words["VOSviewer"] == 1


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # from importing tomotopy, if it is installed
def test_keywords_are_scored_beside_topic_models(scorer):
    table, topics = keyword_table(documents=300)
    scores = scorer["score_texts"](table["keywords"], pd.Series(topics), "keywords")
    assert scores.loc["cdwork, told k", "themes"] == 4
    assert scores.loc[["cdwork, told k", "NMF", "k-means"], "documents"].min() > 0.7


def test_a_missing_column_is_named(scorer, tmp_path, capsys):
    (tmp_path / "a.csv").write_text("label,text\nx,y\n")
    with pytest.raises(SystemExit):
        scorer["main"]([str(tmp_path / "a.csv"), "--label", "topic", "--text", "text"])
    assert "no column topic among label, text" in capsys.readouterr().err
