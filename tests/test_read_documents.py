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
    assert (corpus.chosen, corpus.texts[0]) == (False, "论文0")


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
    "text", ["酒店/n 房间/n\n故事/n 孩子/n 作者/n", "酒店很好，房间也很不错\n作者的故事很好，孩子也很喜欢"]
)
def test_tagged_words_and_short_sentences(tmp_path, text):
    (tmp_path / "t.txt").write_text(text, "utf-8")
    assert bags(cd.read(tmp_path / "t.txt")) == [{"酒店", "房间"}, {"故事", "孩子", "作者"}]


def test_a_word_in_each_cell(save):
    assert bags(cd.read(save(RECORDS), kind="segmented")) == list(map(set, RECORDS))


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
        assert bags(corpus) == [{"酒店", "房间", "干净", "早餐"}, {"孩子", "故事", "作者"}, {"酒店", "房间", "早餐"}]
        assert (corpus.texts, corpus.chosen) == (tuple(REVIEWS), False)
    assert "干净" not in cd.read(table, pos="n,v").words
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


def test_prose_is_found_under_any_heading_and_two_columns_of_it_are_asked_about(save):
    path = save([["谁", "何地", "说了什么"], *(["某人", "某地", text] for text in REVIEWS)])
    assert bags(cd.read(path))[1] == {"孩子", "故事", "作者"}
    path = save([["优点", "缺点"], *zip(REVIEWS, REVIEWS[::-1], strict=True)])
    assert "优点, 缺点" in refusal(path) and "column" in refusal(path)
    assert cd.read(path, column="缺点").texts == tuple(REVIEWS[::-1])


def test_words_that_spill_out_of_their_cell_are_refused(tmp_path):
    assert "C2" in refusal(write(tmp_path / "t.csv", "题名,关键词 / 一,甲,乙 / 二,丙"))


def test_keyword_files_of_one_search_are_joined(tmp_path):
    (tmp_path / "1.csv").write_text("题名,关键词\n一,甲;乙\n二,乙;AI\n", "utf-8")
    (tmp_path / "2.csv").write_text("题名,关键词\n三,ai;乙\n四,丙;AI\n", "utf-8")
    corpus = cd.read([tmp_path / "1.csv", tmp_path / "2.csv"])
    assert cd.matrix(corpus).loc["AI"].to_dict() == {"AI": 3, "乙": 2, "丙": 1, "甲": 0}
    assert corpus.texts == ("一", "二", "三", "四")
    assert cd.read(tmp_path).records["file"].tolist() == ["1.csv", "1.csv", "2.csv", "2.csv"]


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


@pytest.mark.parametrize(
    "header",
    [
        "评论内容,价格,有用,回复",
        "content,up,down,stars",
        "感想,甲,乙,丙",
        "正文,有图,追评,匿名",
        "您有何建议？,年级,班,组",
    ],
)
@pytest.mark.parametrize("numbered", [False, True])
def test_prose_outranks_numbers(save, header, numbered):
    rows = [header.split(","), *([text, n % 2, 1 - n % 2, n] for n, text in enumerate(REVIEWS))]
    corpus = cd.read(save([[n or "序号", *row] for n, row in enumerate(rows)] if numbered else rows))
    assert bags(corpus)[1] == {"孩子", "故事", "作者"}
    assert corpus.records[rows[0][-1]].tolist() == [0, 1, 2]


def test_counts_that_follow_the_text_are_a_matrix(save):
    rows = [[text, *(text.count(word) for word in ("酒店", "故事", "早餐"))] for text in REVIEWS]
    corpus = cd.read(save([["内容", "酒店", "故事", "早餐"], *rows]))
    assert corpus.words == ("酒店", "故事", "早餐") and "column='内容'" in notes(corpus)


@pytest.mark.parametrize(("name", "mark"), [("t.txt", "\t"), ("t.csv", ","), ("t.txt", "|")])
def test_a_table_with_no_header_keeps_its_labels_out_of_the_words(tmp_path, name, mark):
    labels = ["旅游", "图书", "旅游", "图书"]
    texts = [*REVIEWS, "作者的故事很好看，孩子喜欢。"]
    (tmp_path / name).write_text("".join(f"{a}{mark}{b}\n" for a, b in zip(labels, texts, strict=True)), "utf-8")
    corpus = cd.read(tmp_path / name)
    assert corpus.texts == tuple(texts) and corpus.records["A"].tolist() == labels


def test_a_search_term_is_not_the_keywords(save):
    corpus = cd.read(save([["关键词", "微博正文"], *(["旅游", text] for text in REVIEWS)]))
    assert corpus.source.layout == "text" and "关键词" in notes(corpus)


def test_a_keyword_in_each_column(save):
    rows = [[f"论文{n}", *words, *[""] * (3 - len(words))] for n, words in enumerate(RECORDS)]
    assert bags(cd.read(save([["题名", "关键词1", "关键词2", "关键词3"], *rows]))) == list(map(set, RECORDS))


def test_lists_as_pandas_saves_them(save):
    assert bags(cd.read(save([["n", "cut"], *([n, str(words)] for n, words in enumerate(RECORDS))]))) == list(
        map(set, RECORDS)
    )


def test_what_the_first_rows_show_is_not_assumed_of_the_rest():
    late = pd.DataFrame({"n": 1, "m": range(303), "k": 0, "Tags": [None] * 300 + [";".join(r) for r in RECORDS]})
    assert bags(cd.read(late))[300:] == list(map(set, RECORDS))
    marks = [";"] * 300 + [" ", "，", "/"]
    mixed = pd.DataFrame({"关键词": [mark.join(RECORDS[0]) for mark in marks]})
    assert cd.read(mixed).frequency.tolist() == [303] * 3
    english = [f"The {n} rooms of the hotel were clean." for n in range(300)]
    assert bags(cd.read(pd.DataFrame({"text": english + REVIEWS})))[299:301] == [
        {"rooms", "hotel", "clean"},
        {"酒店", "房间", "干净", "早餐"},
    ]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("図書館で本を読みました。\n駅の近くの店で料理を食べました。", "Japanese"),
        ("도서관에서 책을 읽었습니다.\n역 근처에서 밥을 먹었습니다.", "Korean"),
        (
            "La ville est une des plus belles du pays et le parc est grand.\nLes rues de la ville sont dans le noir.",
            "French",
        ),
    ],
)
def test_other_languages_are_refused_by_name(tmp_path, text, language):
    (tmp_path / "t.txt").write_text(text, "utf-8")
    assert language in refusal(tmp_path / "t.txt")


def test_a_few_documents_in_another_language_give_no_words():
    corpus = cd.read(pd.DataFrame({"正文": [*REVIEWS, "图书馆の本", "図書館で本を読みました。"]}))
    assert bags(corpus)[3:] == [{"图书馆"}, set()] and "Japanese" in notes(corpus)


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("<!DOCTYPE html>\n<p>酒店的房间很好。</p>", "HTML"),
        ('<?xml version="1.0"?><xml><records><record>hotel room</record></records></xml>', "XML"),
        ("<doc>\n<url>a</url>\n<content>酒店的房间很好。</content>\n</doc>", "XML"),
        ('{"text": "酒店的房间很好。"}\n{"text": "作者的故事很好。"}', "JSON"),
        ("{\\rtf1\\ansi hotel room}", "RTF"),
        ("XX a study of soil\nYY Doe, A\nZZ 2020\n" * 3, "records"),
        ("Doe A.\nA study of soil.\nDOI: 10.1000/1\nABSTRACT: Soil is dry.\nSOURCE: Scopus\n\n" * 2, "records"),
        ("[1]张三.乡村旅游研究[J].旅游学刊,2019(1):1-2.\n[2]李四.民宿研究[D].某大学,2020.", "references"),
        ("2019-03-05 12:00:01 张三\n酒店的房间很好。\n\n2019-03-05 12:01:07 李四\n早餐不错。\n", "chat"),
        ("谁\t何时\t何言\n甲\t酒店的房间很好。\n乙\t今天\t早餐不错。\t又及\n丙\t故事很好看。\n", "table"),
    ],
)
def test_what_is_not_prose_is_refused_by_name(tmp_path, text, form):
    (tmp_path / "t.txt").write_text(text, "utf-8")
    assert form in refusal(tmp_path / "t.txt")


@pytest.mark.parametrize(
    "text",
    [
        'RT @a_b the hotel was clean.\nRT @c_d "Rooms," she said, were small.\nThe "view was fine.',
        "访谈者：酒店的房间怎么样？\n受访者：房间很干净。\n访谈者：早餐呢？\n受访者：早餐一般。",
        "【快讯】酒店的房间涨价了。\n【快讯】作者的故事获奖了。",
    ],
)
def test_prose_that_starts_like_records_is_still_prose(tmp_path, text):
    (tmp_path / "t.txt").write_text(text, "utf-8")
    assert cd.read(tmp_path / "t.txt").texts == tuple(text.split("\n"))


@pytest.mark.parametrize("seed", range(12))
def test_order_and_extra_columns_never_change_the_words(save, seed):
    rng = random.Random(seed)
    pool = ["酒店", "房间", "早餐", "故事", "作者", "孩子", "电池", "屏幕", "GPU", "gpu"]
    name, joints = rng.choice(
        [("关键词", ";，/ "), ("杂项", ";"), ("正文", ["很好，"]), ("感想", ["不错。"]), ("分词", " ")]
    )
    cells = [rng.choice(joints).join(rng.sample(pool, rng.randint(3, 5))) for _ in range(rng.choice([30, 260]))]
    columns = {name: cells, "DOI": [f"10.1000/{rng.randrange(300)}" for _ in cells]}

    def read():
        order, rows = rng.sample(list(columns), len(columns)), rng.sample(range(len(cells)), len(cells))
        corpus = cd.read(save([order, *([columns[label][row] for label in order] for row in rows)]))
        return sorted(map(sorted, bags(corpus)))

    expected = read()
    assert {word for bag in expected for word in bag} >= set(pool[:8])
    for label in rng.sample(["甲", "乙", "丙", "丁", "戊", "x", "y", "z", "year", "赞", "n1", "n2", "n3", "n4"], 12):
        most = rng.choice([None, 1, 3, 5000])
        columns[label] = ["" if most is None else rng.randint(0, most) for _ in cells]
        assert read() == expected


def test_a_row_of_totals_is_no_document(save):
    assert cd.read(save([["正文", "赞"], *([text, 2] for text in REVIEWS), ["合计", 6]])).texts == tuple(REVIEWS)
