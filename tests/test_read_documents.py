"""Keyword tables, segmented text and raw text."""

import random

import numpy as np
import pandas as pd
import pytest
from test_read_matrices import notes, pairs, refusal, save, write  # noqa: F401

import cdwork as cd

# ruff: noqa: F811
RECORDS = [["数字经济", "乡村振兴", "治理"], ["数字经济", "治理"], ["乡村振兴", "文化"]]
REVIEWS = [
    "酒店的房间很干净，早餐也不错。",
    "孩子喜欢这个故事，作者写得真好！",
    "房间很旧，酒店的早餐一般。",
]


def bags(corpus):
    return [{corpus.words[n] for n in np.flatnonzero(row)} for row in corpus.documents.toarray()]


@pytest.mark.parametrize("mark", [";", ";;", "；", "; ", ",", "，", "、", "/", " "])
@pytest.mark.parametrize("heading", ["关键词", "Keyword-关键词"])
def test_keyword_columns(save, mark, heading):
    rows = [[f"论文{n}", 2020, 12, mark.join(words)] for n, words in enumerate(RECORDS)]
    corpus = cd.read(save([["Title-题名", "Year-年", "卷", heading], *rows]))
    assert bags(corpus) == list(map(set, RECORDS))
    assert (corpus.chosen, corpus.salience, corpus.texts[0]) == (False, None, "论文0")


def test_english_keywords_keep_their_spaces_commas_and_slashes(save):
    cells = ["Public health; TCP/IP", "public health; Korea, South", "Public health", "TCP/IP", ""]
    corpus = cd.read(save([["Year", "AUTHOR KEYWORDS", "Index Keywords"], *([1, c, "x; y"] for c in cells)]))
    health = "Public health"
    assert bags(corpus) == [{health, "TCP/IP"}, {health, "Korea, South"}, {health}, {"TCP/IP"}, set()]


@pytest.mark.parametrize(
    ("name", "start", "record"),
    [
        ("wos.txt", "PT\tTI\tDE\n", 'J\t"Quoted" title\t{}\n'),
        ("wos.txt", "FN Clarivate\nVR 1.0\n", "PT J\nTI A title\nDE {}\nER\n\n"),
        ("refworks.txt", "", "RT Journal Article\nT1 题目\nK1 {}\n\n"),
        ("endnote.txt", "", "%0 Journal Article\n%T 题目\n%K {}\n\n"),
        ("cnki.xls", "<html><table><tr><td>题名</td><td>关键词</td></tr>", "<tr><td>题</td><td>{}</td></tr>"),
        ("one.csv", "关键词\n", "{}\n"),
        ("one.csv", "关键词\n", '"{}"\n'),
    ],
)
def test_database_exports(tmp_path, name, start, record):
    (tmp_path / name).write_text(start + "".join(record.format(";".join(r)) for r in RECORDS), "utf-8")
    assert bags(cd.read(tmp_path / name)) == list(map(set, RECORDS))


@pytest.mark.parametrize("mark", [";", " ", ",", "\t", "/"])
@pytest.mark.parametrize("records", [RECORDS, [[*"甲乙丙"], [*"乙丙丁"], [*"甲丁戊"]]])
def test_segmented_lines_are_not_segmented_again(tmp_path, mark, records):
    (tmp_path / "t.txt").write_text("\n".join(map(mark.join, records)), "utf-8")
    corpus = cd.read(tmp_path / "t.txt")
    assert bags(corpus) == list(map(set, records)) and corpus.source.kind == "segmented text"


@pytest.mark.parametrize("mark", [";", " ", ","])
def test_a_first_document_is_not_taken_for_a_header(tmp_path, mark):
    records = [["内容", "故事", "孩子"], ["故事", "孩子", "作者"], ["孩子", "内容"], ["内容", "作者", "故事"]]
    (tmp_path / "t.txt").write_text("\n".join(map(mark.join, records)), "utf-8")
    assert bags(cd.read(tmp_path / "t.txt")) == list(map(set, records))


@pytest.mark.parametrize(
    "text", ["酒店/n 房间/n\n故事/n 孩子/n 作者/n", "酒店很好，房间也很干净\n作者的故事很好，孩子也很喜欢"]
)
def test_tagged_words_and_short_sentences(tmp_path, text):
    (tmp_path / "t.txt").write_text(text, "utf-8")
    assert bags(cd.read(tmp_path / "t.txt")) == [{"酒店", "房间"}, {"故事", "孩子", "作者"}]


def test_a_word_in_each_cell(save):
    assert bags(cd.read(save(RECORDS), kind="segmented")) == list(map(set, RECORDS))


def test_stop_words_in_segmented_text_stay_but_do_not_lead():
    corpus = cd.read(pd.DataFrame({"分词数据": ["酒店 的 房间 的", "故事 的 作者", "酒店 的 房间"]}))
    assert "的" in corpus.words and "的" not in corpus.top(4).words


def test_gooseekers_tables_of_documents(save):
    header = ["序号", "原数据", "分词数据", "关键词"]
    rows = [[4, "甲，乙甲。", "甲 ， 乙 甲 。", "丁"], [5, "乙丙", "乙 丙", "戊"]]
    path = save([header, *rows], "分词效果")
    segmented = cd.read(path)
    assert segmented.documents.toarray().tolist() == [[2, 1, 0], [0, 1, 1]]
    assert (segmented.document_ids, segmented.texts) == (("4", "5"), ("甲，乙甲。", "乙丙"))
    assert cd.read(path, column="关键词").words == ("丁", "戊")
    picked = cd.read([path, save("标签词,词频 / 甲,2 / 乙,2", "选词结果")])
    assert (picked.words, picked.chosen) == (("甲", "乙"), True)
    matched = cd.read(save([["序号", "原数据", "打标词"], [1, "文", "甲, 乙"], [3, "文", "乙"]]))
    assert (pairs(matched), matched.chosen) == ({("甲", "乙"): 1}, True)


def test_raw_chinese(save, tmp_path):
    (tmp_path / "t.txt").write_text("\n".join(REVIEWS), "gbk")
    table = save([["点赞数", "评论数", "正文"], *([3, 1, text] for text in REVIEWS)])
    for corpus in map(cd.read, (table, tmp_path / "t.txt")):
        assert bags(corpus) == [{"酒店", "房间", "早餐"}, {"孩子", "故事", "作者"}, {"酒店", "房间", "早餐"}]
        assert (corpus.texts, corpus.chosen) == (tuple(REVIEWS), False)
    assert "喜欢" in cd.read(table, pos="n,v").words
    assert bags(cd.read(table, stop_words="早餐", user_words=["很干净"]))[0] == {"酒店", "房间", "很干净"}
    assert "noun" in refusal(table, pos="noun")


def test_raw_english():
    texts = [
        "The city's research on machine learning isn't new.",
        "See https://a.example/b for Research in 2020.",
    ]
    frame = pd.DataFrame({"text": texts})
    expected = [{"city", "research", "machine learning", "new"}, {"research"}]
    assert bags(cd.read(frame, user_words="Machine Learning")) == expected
    assert "pos" in refusal(frame, pos="n")


def test_an_unknown_column_is_asked_for(save):
    path = save([["谁", "何地", "说了什么"], *(["某人", "某地", text * 2] for text in REVIEWS)])
    assert "说了什么" in refusal(path)
    assert bags(cd.read(path, column="说了什么"))[1] == {"孩子", "故事", "作者"}


def test_words_that_spill_out_of_their_cell_are_refused(tmp_path):
    assert "C2" in refusal(write(tmp_path / "t.csv", "题名,关键词 / 一,甲,乙 / 二,丙"))


def test_topical_words_outrank_commoner_ones():
    rng = random.Random(0)
    topics = [[f"{topic}{letter}" for letter in "abcde"] for topic in ("sport", "food", "art", "law")]
    fillers = ["thing", "people", "time"]
    texts = [" the ".join(rng.sample(rng.choice(topics), 3) + rng.sample(fillers, 2)) for _ in range(400)]
    corpus = cd.read(pd.DataFrame({"text": texts}))
    assert {corpus.words[n] for n in np.argsort(corpus.frequency)[-3:]} == set(fillers)
    assert set(corpus.top(20).words) == {word for topic in topics for word in topic}
    assert cd.read(pd.DataFrame({"text": texts[::-1]})).top(9).words == corpus.top(9).words


@pytest.mark.parametrize(
    ("name", "kind"),
    [("shopping_reviews", "raw text"), ("thucnews_long", "raw text"), ("toutiao_keywords", "segmented text")],
)
def test_published_texts(shared, name, kind):
    path = shared / "texts" / f"{name}.tsv"
    labels = np.array([line.split("\t")[0] for line in path.read_text("utf-8").split("\n")[1:] if line])
    corpus = cd.read(path)
    assert (corpus.source.kind, corpus.documents.shape[0]) == (kind, len(labels))

    def topical(top):
        rates = np.array([top.present[labels == label].mean(axis=0) for label in np.unique(labels)])
        return (rates.max(axis=0) >= rates.sum(axis=0) / 2).mean()

    if kind == "raw text":
        commonest = corpus.select(np.argsort(-corpus.frequency, kind="stable")[:150])
        assert topical(corpus.top(150)) > topical(commonest) + 0.1


def test_keyword_files_of_one_search_are_joined(tmp_path):
    (tmp_path / "1.csv").write_text("题名,关键词\n一,甲;乙\n二,乙;AI\n", "utf-8")
    (tmp_path / "2.csv").write_text("题名,关键词\n三,ai;乙\n四,丙;AI\n", "utf-8")
    corpus = cd.read([tmp_path / "1.csv", tmp_path / "2.csv"])
    assert cd.matrix(corpus).loc["AI"].to_dict() == {"AI": 3, "乙": 2, "丙": 1, "甲": 0}
    assert corpus.texts == ("一", "二", "三", "四")
    with pytest.raises(cd.InputError, match="separate inputs"):
        cd.read(tmp_path)


@pytest.mark.parametrize(
    "record",
    [
        "TY  - JOUR\nTI  - A title\nKW  - {}\nKW  - {}\nER  - \n\n",
        "{{Reference Type}}: Journal Article\n{{Title}}: 题名\n{{Keywords}}: {};{}\n\n",
    ],
    ids=["RIS", "NoteExpress"],
)
def test_ris_and_noteexpress_records(tmp_path, record):
    (tmp_path / "records.txt").write_text(record.format("经济", "社会") + record.format("文化", "经济"), "utf-8")
    assert bags(cd.read(tmp_path / "records.txt")) == [{"经济", "社会"}, {"文化", "经济"}]
