import json
import re

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import yaml
from made import QUICK, command, corpus, groups, keyword_table, page_text, selection_file

import cdwork as cd
from cdwork.report.options_file import options_yaml


@pytest.fixture(scope="module", params=["matrix", "papers"])
def part(request):
    return cd.detect(cd.read(cd.sample() if request.param == "matrix" else cd.sample("papers")))


def leading(part, number):
    return list(part.communities.values())[number - 1][0]


def test_a_name_changes_nothing_else(part):
    named = cd.revise(part, names={leading(part, 2): " 第二 "})
    assert list(named.communities)[:3] == [1, "第二", 3] and named.modularity == part.modularity
    assert list(named.communities.values()) == list(part.communities.values())
    assert cd.documents(named)["community"].eq("第二").sum() == cd.documents(part)["community"].eq(2).sum()
    assert cd.revise(named, names={"第二": ""}).labels.equals(part.labels) and part.names is None


@pytest.mark.parametrize("seed", range(12))
def test_any_revisions_are_consistent_and_repeat(part, seed):
    random, revised = np.random.default_rng(seed), cd.revise(part, names={1: "first"})
    for _ in range(3):
        one, other = (random.choice(revised.theme_count, 2, replace=False) + 1).tolist()
        word = list(revised.communities.values())[other - 1][-1]
        steps = [{"split": [1]}, {"move": {word: one}}, {"merge": [[one, other]]}]
        revised = cd.revise(revised, **steps[random.integers(3 if revised.theme_count > 2 else 1)])
    assert revised.modularity == pytest.approx(nx.community.modularity(part.network.to_networkx(), groups(revised)))
    assert (
        (np.diff(revised.sizes) <= 0).all()
        and revised.unrevised.labels.equals(part.labels)
        and len(revised.revisions) == 4
    )
    assert "first" in revised.communities
    table, placed = cd.themes(revised, confidence=False), cd.documents(revised)["community"]
    assert np.allclose(table["documents"], [placed.eq(name).sum() / len(placed) for name in table.index])
    again = cd.run(
        cd.Settings.of(
            yaml.safe_load(options_yaml(cd.Report(revised).settings, "en")) | {"input": part.steps[0].options["input"]}
        )
    )
    assert again.labels.equals(revised.labels) and cd.documents(again).equals(cd.documents(revised))


def test_a_split_undoes_a_merge(part):
    words = leading(part, 1), leading(part, 2)
    merged = cd.revise(part, merge=words, names={words[0]: "both"})
    assert merged.labels[words[1]] == "both" and merged.theme_count == part.theme_count - 1
    halves = cd.revise(merged, split=words[1])
    assert halves.labels[words[1]] == "both" != halves.labels[words[0]]
    assert cd.evaluate(halves, part)["accuracy"] > 0.85
    before, after = (cd.documents(each)["community"].astype(str) for each in (part, halves))
    assert pd.crosstab(before, after).max(axis=1).sum() > 0.85 * len(before)


@pytest.mark.parametrize("top", [None, 100])
def test_documents_follow_a_moved_word_unless_their_other_words_hold_them(top):
    part = cd.detect(cd.read(keyword_table()[0], top=top))
    word, target = leading(part, 2), leading(part, 1)
    moved = cd.revise(part, move={word: target})
    share = [cd.documents(each, words=word)["community"].eq(each.labels[target]).mean() for each in (part, moved)]
    assert moved.labels[word] == moved.labels[target] and share[0] < share[1] < 1


@pytest.mark.parametrize(
    ("revision", "cause"),
    [
        ({"names": {"词00": "a"}}, "Did you mean '词0'"),
        ({"names": {9: "a"}}, "from 1 to 3"),
        ({"names": {"词0": "a", "词3": "b"}}, "two names"),
        ({"names": {"词0": "a", "词1": "a"}}, "Two themes"),
        ({"names": {"词0": "2"}}, "must be text"),
        ({"names": ["a"]}, "must be as in"),
        ({"merge": [["词0", "词3"]]}, "one theme already"),
        ({"merge": ["词0"]}, "must be as in"),
        ({"move": {"词0": "词3"}}, "already"),
        ({"split": "词0"}, "too few words"),
        ({"move": {"词0": "词1", "词3": "词1"}}, "no word to spare"),
    ],
)
def test_a_revision_that_does_not_apply_is_refused(revision, cause):
    with pytest.raises(cd.InputError, match=cause):
        cd.revise(cd.detect(corpus(9)), **revision)


def test_a_graphs_numbered_nodes_and_a_theme_with_no_division():
    part = cd.detect(nx.barbell_graph(6, 0))
    assert cd.revise(part, names={"1": "node's", 2: "theme's"}).labels[[1, 11]].tolist() == ["node's", "theme's"]
    assert sorted(cd.revise(part, split=[1]).sizes)[0] >= 2


def test_the_evidence_says_what_it_tested(part):
    revised = cd.revise(part, merge=[[1, 2]])
    test, original = (cd.significance(each, shuffles=19) for each in (revised, part))
    assert (test.p_value, test.modularity) == (original.p_value, original.modularity)
    assert "not tested" in repr(test) and "do not repeat the revisions" in repr(cd.stability(revised, runs=3))


def test_names_reach_every_output(tmp_path):
    name = "<b>&=线上"
    options = {"names": {"在线学习": name}, "merge": [["教师发展", "课程改革"]], "by": "期刊类别", **QUICK}
    cd.Report(cd.sample("papers"), output_dir=tmp_path, lang="zh", **options).save()
    text = page_text(tmp_path)
    assert "形成 4 个主题" in text[:400] and "经过了人工调整" in text[:400]
    assert re.search("合并了主题“教师发展.*”和“课程改革.*调整后共 4 个主题", text) and f"“{name}”由研究者拟定" in text
    sheets = pd.read_excel(tmp_path / "results.xlsx", None, engine="openpyxl")
    listing = [
        table["主题"] for title, table in sheets.items() if "主题" in table and title not in ("主题演化", "图 7")
    ]
    assert len(listing) > 10 and sum(name in set(column) for column in listing) >= len(listing) - 2
    assert name in set(pd.read_csv(tmp_path / "communities.csv")["community"])
    assert name in dict(nx.read_gexf(tmp_path / "network.gexf").nodes(data="community")).values()
    assert "线上" in (tmp_path / "vosviewer-map.txt").read_text("utf-8")
    part = cd.Report(cd.sample("papers"), **options).partition
    assert any(name in each.get_text() for each in cd.plot.network(part).axes[-1].texts)
    assert "线上" in cd.view(part).page


def test_revisions_are_report_parameters(tmp_path):
    selection_file(tmp_path / "in.csv", 30)
    quick = ["--no-compare", "--runs", "0", "--shuffles", "0"]
    done = command("report", "in.csv", "--names", "{词0: 甲}", "--merge", "[[词1, 词2]]", *quick, cwd=tmp_path)
    assert set(pd.read_csv(tmp_path / "report/communities.csv")["community"]) == {"1", "甲"}, done.stderr
    done = command("report", "-f", "report/options.yaml", "--drop", "词1", cwd=tmp_path)
    table = pd.read_csv(tmp_path / "report/communities.csv").set_index("word")["community"]
    assert "词1" not in table and table["词0"] == "甲" and table["词4"] == table["词2"], done.stderr
    assert re.search("合并了主题.*删除了 1 个词", page_text(tmp_path / "report"))


def test_documents_are_left_out_by_id():
    part = cd.detect(found := cd.read(keyword_table()[0]))
    ids = cd.documents(part).query("community == 1").index
    rest = cd.edit(found, leave_out={"adverts": ids})
    assert set(rest.document_index) == set(found.document_index) - set(ids)
    assert f"We left out {len(ids)} documents (“adverts”)" in cd.describe(cd.detect(rest))
    with pytest.raises(cd.InputError, match="these ids"):
        cd.edit(rest, leave_out=ids[:1])


def test_every_excerpt_of_an_edge_shows_both_words():
    filler = "这是很长的一段话。" * 30
    texts = [
        f"{'酒店' if n % 2 else '宾馆'}{filler}早餐{filler}{'房间' if n % 3 else '服务'}，第{n}条" for n in range(30)
    ]
    part = cd.detect(cd.read(pd.DataFrame({"text": texts}), synonyms={"宾馆": "酒店"}, top=6))
    data = json.loads(re.search("const data = (.*?);</script>", cd.view(part).page)[1])
    assert data["edgeDocuments"]
    for first, second, excerpts in zip(data["source"], data["target"], data["edgeDocuments"], strict=True):
        for _, passage in excerpts:
            marked = {word.replace("宾馆", "酒店") for word in passage.split("\x01")[1::2]}
            assert marked == {data["words"][first], data["words"][second]} and len(passage) < 160
