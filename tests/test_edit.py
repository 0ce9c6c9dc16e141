"""Dropping words, merging synonyms and keeping the top words."""

import pandas as pd
import pytest
from test_read_matrices import CLEAN, notes, pairs, save, write  # noqa: F401

import cdwork as cd

# ruff: noqa: F811


@pytest.fixture(scope="module")
def corpus():
    return cd.read(pd.DataFrame({"关键词": ["酒店;宾馆;早餐", "宾馆;早餐", "酒店;房间", "旅馆;房间;东西"]}))


def test_synonyms_count_a_document_once(corpus, save):
    sheet = save("原词,合并为 / 旅馆,宾馆 / 宾馆,酒店")
    for synonyms in ({"宾馆": "酒店", "旅馆": "宾馆"}, {"酒店": ["宾馆", "旅馆"]}, sheet, str(sheet)):
        merged = cd.edit(corpus, synonyms=synonyms, drop="东西")
        assert pairs(merged) == {("酒店", "早餐"): 2, ("酒店", "房间"): 2}
        assert merged.frequency.tolist() == [4, 2, 2]
    assert len(corpus.words) == 6


def test_synonyms_without_documents_add_up_and_say_so(save):
    merged = cd.read(save(CLEAN), synonyms={"乙": "丁", "丙": "丁"})
    assert pairs(merged) == {("甲", "丁"): 4} and "counts twice" in notes(merged)


def test_every_form_of_a_word_list(corpus, save, tmp_path):
    (tmp_path / "drop.txt").write_text("东西\r\n\r\n房间 \r\n没有\r\n", "utf-8-sig")
    sheets = save("东西 / 房间 / 没有"), save("标签词,词频 / 东西,1 / 房间,2 / 没有,9", "counted")
    for drop in (["东西", "房间", "没有"], "东西, 房间，没有", str(tmp_path / "drop.txt"), *sheets):
        edited = cd.edit(corpus, drop=drop)
        assert edited.words == ("酒店", "宾馆", "早餐", "旅馆")
        assert "matched nothing: 没有." in notes(edited)


def test_top_comes_after_merging(corpus):
    edited = cd.edit(corpus, synonyms={"旅馆": "房间", "宾馆": "酒店", "客栈": "酒店"}, top=1)
    assert (edited.words, edited.chosen) == (("酒店",), True) and "matched nothing: 客栈" in notes(edited)


def test_dropping_a_word_drops_its_synonyms(corpus):
    assert cd.edit(corpus, synonyms={"宾馆": "酒店"}, drop="酒店").words == ("早餐", "房间", "旅馆", "东西")


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"synonyms": {"酒店": "宾馆", "宾馆": "酒店"}}, "circle"),
        ({"synonyms": {"酒店": ["宾馆"], "旅馆": ["宾馆"]}}, "both"),
        ({"synonyms": {"酒店": ""}}, "use drop"),
        ({"synonyms": ["酒店"]}, "dict"),
        ({"drop": "missing.txt"}, "missing.txt"),
        ({"drop": [["酒店"]]}, "list of words"),
        ({"drop": "酒店,宾馆,早餐,房间,旅馆,东西"}, "every word"),
    ],
)
def test_faulty_edits_are_refused(corpus, options, named):
    with pytest.raises(cd.InputError, match=named):
        cd.edit(corpus, **options)


def test_letter_case_matters_only_between_two_words():
    corpus = cd.read(pd.DataFrame({"分词": ["US us Rain wind", "US Rain sun"]}))
    assert cd.edit(corpus, drop="us,RAIN").words == ("US", "wind", "sun")
    merged = cd.edit(corpus, synonyms={"WIND": "rain"})
    assert dict(zip(merged.words, merged.frequency, strict=True)) == {"US": 2, "us": 1, "sun": 1, "rain": 2}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("酒店;宾馆;旅馆\n房间;东西", {"酒店", "早餐", "房间"}),
        ("酒店 宾馆 旅馆", {"酒店", "早餐", "房间", "东西"}),
        ("宾馆 酒店\n旅馆 酒店", {"酒店", "早餐", "房间", "东西"}),
        ("label\treplace by\n宾馆\t酒店\n旅馆\t\n东西", {"酒店", "早餐", "房间"}),
    ],
)
def test_synonym_groups_and_a_vosviewer_thesaurus(corpus, tmp_path, text, words):
    (tmp_path / "s.txt").write_text(text, "utf-8")
    assert set(cd.edit(corpus, synonyms=tmp_path / "s.txt").words) == words


def test_a_phrase_with_no_replacement_is_not_split_into_a_pair(corpus, tmp_path):
    (tmp_path / "s.txt").write_text("宾馆\t酒店\ncrop yield\t\n", "utf-8")
    with pytest.raises(cd.InputError, match="crop yield needs two cells"):
        cd.edit(corpus, synonyms=tmp_path / "s.txt")
