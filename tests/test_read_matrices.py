"""Co-word and selection matrices, clean and as people save them, as csv and as xlsx."""

import csv
import datetime
import hashlib
import re
import subprocess
import sys
import zipfile
from itertools import combinations
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

import cdwork as cd
from cdwork.graph.measures import MEASURES
from cdwork.readers import exports

ROOT = Path(__file__).parent.parent
CLEAN = ",甲,乙,丙 / 甲,9,3,1 / 乙,3,8,2 / 丙,1,2,7"
PAIRS = {("甲", "乙"): 3, ("甲", "丙"): 1, ("乙", "丙"): 2}
SELECTION = "序号,甲,乙,丙 / 1,2,1,0 / 2,1,0,1 / 3,3,2,1"
ITS_COWORD = ",甲,乙,丙 / 甲,3,2,2 / 乙,2,2,1 / 丙,2,1,2"
ITS_PAIRS = {("甲", "乙"): 2, ("甲", "丙"): 2, ("乙", "丙"): 1}


def write(path, rows):
    """Save rows, or a table spelt `a,b / c,d` whose whole numbers become numeric cells."""
    if isinstance(rows, str):
        rows = [[int(c) if re.fullmatch(r"0|-?[1-9]\d*", c) else c for c in r.split(",")] for r in rows.split(" / ")]
    path.parent.mkdir(exist_ok=True)
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([None if cell == "" else cell for cell in row])
        book.save(path)
    else:
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    return path


@pytest.fixture(params=["csv", "xlsx"])
def save(request, tmp_path):
    return lambda rows, name="table": write(tmp_path / f"{name}.{request.param}", rows)


def pairs(corpus):
    counts = corpus.cooccurrence.toarray()
    return {(a, b): counts[i, j] for (i, a), (j, b) in combinations(enumerate(corpus.words), 2) if counts[i, j]}


def refusal(source, **options):
    with pytest.raises(cd.InputError) as caught:
        cd.read(source, **options)
    return str(caught.value)


def notes(data):
    return " ".join(data.source.notes)


@pytest.mark.parametrize(
    "table",
    [
        CLEAN,
        "甲,乙,丙 / 甲,9,3,1 / 乙,3,8,2 / 丙,1,2,7",
        "0,甲,乙,丙 / 甲,9,3,1 / 乙,3,8,2 / 丙,1,2,7",
        "序号,甲,乙,丙 / 甲,9,3,1 / 乙,3,8,2 / 丙,1,2,7",
        ", 甲 ,\u3000乙,丙\u200b / 甲\u200b,9,3,1 / 乙 ,3,8,2 / 丙,1,2,7",
        ",甲,乙,丙 / 丙,1,2,7 / 甲,9,3,1 / 乙,3,8,2",
        "共词矩阵 /  / " + CLEAN,
        "导出时间,2024-01-02 / " + CLEAN,
        " /  / ,,甲,乙,丙 / ,甲,9,3,1 / ,乙,3,8,2 / ,丙,1,2,7",
        ",甲,乙,丙,, /  / 甲,9,3,1,, / ,,, / 乙,3,8,2,, / 丙,1,2,7,, / ",
        ",甲,乙,丙 / 甲,9,3,1 / 乙,,8,2 / 丙,,,7",
        ",甲,乙,丙 / 甲,9 / 乙,3,8 / 丙,1,2,7",
        ",甲,乙,丙 / 甲,9,0,0 / 乙,3,8,0 / 丙,1,2,7",
        CLEAN + " / 数据来源：问卷",
        ",甲,乙,丙,合计 / 甲,9,3,1,13 / 乙,3,8,2,13 / 丙,1,2,7,10 / 合计,13,13,10,36",
        "序号,词,甲,乙,丙 / 1,甲,9,3,1 / 2,乙,3,8,2 / 3,丙,1,2,7",
        "甲,乙,丙 / 9,3,1 / 3,8,2 / 1,2,7",
        ",甲,乙,丙,词性 / 甲,9,3,1,n / 乙,3,8,2,v / 丙,1,2,7,n",
    ],
)
def test_a_messy_coword_matrix_equals_the_clean_one(save, table):
    corpus = cd.read(save(table))
    assert (pairs(corpus), corpus.frequency.tolist(), corpus.documents) == (PAIRS, [9, 8, 7], None)


@pytest.mark.parametrize("diagonal", ["0", "", "1", "—"])
def test_a_diagonal_that_is_no_frequency_is_not_used(save, diagonal):
    corpus = cd.read(save(re.sub("[789]", diagonal, CLEAN)))
    assert (pairs(corpus), corpus.frequency) == (PAIRS, None)


def test_the_diagonal_gives_frequencies_and_no_loops(save):
    corpus = cd.read(save(",甲,乙 / 甲,40,3 / 乙,3,25"))
    edges = cd.network(corpus, measure="count", prune=None).edges()
    assert (edges.to_numpy().tolist(), corpus.frequency.tolist()) == ([["甲", "乙", 3]], [40, 25])


def test_words_stay_as_typed(save):
    words = ["NA", "null", "1.10", "1.1", "007", "C#", "2020", "a,b", '5"屏', "𠮷", "source", "target"]
    header = ["", *(2020 if word == "2020" else word for word in words)]
    corpus = cd.read(save([header, *([word] + [1] * len(words) for word in words)]))
    assert corpus.words == tuple(words)


@pytest.mark.parametrize(
    ("table", "named"),
    [
        ("doc,经济,经济 / d1,1,2 / d2,0,1", ["经济", "B1", "C1"]),
        ("doc,经济,经济\u3000 / d1,1,2 / d2,0,1", ["经济", "B1", "C1"]),
        (",甲,乙 / 甲,0,3 / 乙,5,0", ["asymmetric", "3 in cell C2", "5 in cell B3", "directed"]),
        ("标题 /  / ,,甲,乙 / ,甲,0,3 / ,乙,5,0", ["3 in cell D4", "5 in cell C5"]),
        (CLEAN.replace("丙,1", "丁,1"), ["丙", "丁"]),
        (CLEAN + " / 丙,1,2,7", ["丙", "4 and 5"]),
        (",甲,乙,丙 / 甲,9,3,1 / 乙,3,8,2", ["丙"]),
        (",甲,乙,丙 / a,9,3,1 / b,3,8,2 / c,1,2,7", ["different names"]),
        ("序号,甲,,丙 / 1,2,1,0 / 2,1,0,1", ["C2", "no header"]),
        (SELECTION + ",7", ["E4", "no header"]),
        ("序号,甲,乙", ["header"]),
        ([], ["empty"]),
    ],
)
def test_a_faulty_table_is_refused_by_name(save, table, named):
    path = save(table)
    message = refusal(path)
    assert all(part in message for part in [path.name, *named]), message


@pytest.mark.parametrize("cell", ["#DIV/0!", datetime.date(2024, 1, 2), "三", "inf", "nan", -1, "1_0", "=A1"])
@pytest.mark.parametrize("labels", [["", "甲", "乙"], ["doc", "d1", "d2"]])
def test_a_cell_that_is_no_count_is_never_zero(save, cell, labels):
    assert "cell C2" in refusal(save([[labels[0], "甲", "乙"], [labels[1], 4, cell], [labels[2], 2, 3]]))


def test_an_asymmetric_matrix_can_be_directed(save):
    net = cd.read(save(",甲,乙 / 甲,0,3 / 乙,5,0"), directed=True)
    assert net.directed and net.weights.toarray().tolist() == [[0, 3], [5, 0]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("separator", [",", "\t", ";"])
def test_encodings_and_separators(tmp_path, encoding, separator):
    half = "1.5" if separator == "," else "1,5"
    rows = [["", "经济", "社会"], ["经济", "4", half], ["社会", half, "3"]]
    (tmp_path / "t.csv").write_bytes("\r\n".join(map(separator.join, rows)).encode(encoding))
    assert pairs(cd.read(tmp_path / "t.csv")) == {("经济", "社会"): 1.5}


@pytest.mark.parametrize(
    ("mark", "cell", "value"),
    [(";", "1.234", 1.234), (";", "1,234", 1.234), ("\t", "1,234", 1234), (",", '"1,234"', 1234)],
)
def test_thousands_and_decimals(tmp_path, mark, cell, value):
    rows = [["", "a", "b"], ["a", "0", cell], ["b", cell, "0"]]
    (tmp_path / "t.csv").write_text("\n".join(map(mark.join, rows)))
    assert pairs(cd.read(tmp_path / "t.csv")) == {("a", "b"): value}


@pytest.mark.parametrize(("encoding", "words"), [("gbk", ("经济", "社会")), ("big5", ("經濟", "社會"))])
def test_many_counts_do_not_hide_the_encoding(tmp_path, encoding, words):
    (tmp_path / "t.csv").write_bytes((",".join(["", *words]) + "\n1,0,1" * 3000).encode(encoding))
    assert cd.read(tmp_path / "t.csv").words == words


def test_options_override_guesses(tmp_path):
    path = tmp_path / "t.csv"
    path.write_bytes("!あ!い\nあ!2!1\nい!1!2".encode("shift_jis"))
    assert pairs(cd.read(path, encoding="shift_jis", separator="!")) == {("あ", "い"): 1}
    assert cd.read(path, encoding="shift_jis", separator="!", kind="selection").documents.shape == (2, 2)
    assert "encoding" in refusal(path, encoding="utf-8")
    assert "klingon" in refusal(path, encoding="klingon")


@pytest.mark.parametrize(
    "option",
    [{"sheet": 1}, {"pos": "n"}, {"user_words": "甲"}, {"stop_words": "甲"}, {"directed": True},
     {"kind": "x"}, {"column": "丁"}, {"word_separator": ";"},
     {"top": 0}, {"colum": "甲"}, {"separator": ",,"}],
)  # fmt: skip
def test_an_option_that_cannot_apply_is_refused(tmp_path, option):
    assert next(iter(option)) in refusal(write(tmp_path / "t.csv", SELECTION), **option)


def test_sheets(tmp_path):
    book = openpyxl.load_workbook(write(tmp_path / "t.xlsx", ",丁,戊 / 丁,0,1 / 戊,1,0"))
    book.active.sheet_state = "hidden"
    book.create_sheet("说明").append(["这是一张说明"])
    sheet = book.create_sheet("矩阵")
    for row in CLEAN.split(" / "):
        sheet.append(row.split(","))
    book.active = 2
    book.save(tmp_path / "t.xlsx")
    assert pairs(cd.read(tmp_path / "t.xlsx")) == PAIRS == pairs(cd.read(tmp_path / "t.xlsx", sheet=2))
    assert cd.read(tmp_path / "t.xlsx", sheet="Sheet").words == ("丁", "戊")
    assert "矩阵" in refusal(tmp_path / "t.xlsx", sheet="矩")


def test_files_that_are_not_what_they_seem(tmp_path):
    assert "text file" in refusal(write(tmp_path / "t.csv", CLEAN).rename(tmp_path / "t.xlsx"))
    whole = write(tmp_path / "cut.xlsx", CLEAN).read_bytes()
    (tmp_path / "cut.xlsx").write_bytes(whole[:-200])
    assert "damaged" in refusal(tmp_path / "cut.xlsx")
    (tmp_path / "picture.csv").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    assert "not a table" in refusal(tmp_path / "picture.csv")
    assert "missing.csv" in refusal(tmp_path / "missing.csv")
    assert "not 7" in refusal(7)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on the address space")
def test_a_far_stray_cell_is_refused_under_a_memory_cap(tmp_path):
    book = openpyxl.load_workbook(write(tmp_path / "t.xlsx", CLEAN))
    book.active["CA1048576"].number_format = "0.0"
    book.save(tmp_path / "formatted.xlsx")
    assert pairs(cd.read(tmp_path / "formatted.xlsx")) == PAIRS
    book.active["CA1048576"] = 1
    book.save(tmp_path / "t.xlsx")
    code = "import resource as r, cdwork; r.setrlimit(r.RLIMIT_AS, (2**31, 2**31)); cdwork.read('t.xlsx')"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert "InputError: t.xlsx reaches cell CA1048576" in done.stderr


def test_limits(tmp_path, monkeypatch):
    words = [f"w{n}" for n in range(10_001)]
    assert "10,001 words" in refusal(
        write(tmp_path / "t.csv", [["", *words], *([w, *"1" * 10_001] for w in words[:3])])
    )
    with zipfile.ZipFile(tmp_path / "t.zip", "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("t.csv", "0" * 20_000)
    monkeypatch.setattr("cdwork.readers.formats.files.MOST_BYTES", 10_000)
    assert "20,000 bytes unpacked" in refusal(tmp_path / "t.zip")


@pytest.mark.parametrize(
    "table",
    [
        SELECTION,
        "doc,甲,乙,丙 / d1,2,1,0 / d2,1,0,1 / d3,3,2,1",
        "甲,乙,丙 / d1,2,1,0 / d2,1,0,1 / d3,3,2,1",
        "甲,乙,丙 / 2,1,0 / 1,0,1 / 3,2,1",
        ",序号,甲,乙,丙 / 0,7,2,1, / 1,8,1,,1 / 2,9,3,2,1",
        "序号,正文,发布时间,甲,乙,丙 / 1,一,2024-01-02,2,1,0 / 2,666,2024-01-03,1,0,1 / 3,三,,3,2,1",
        SELECTION + " / 合计,6,3,2",
        SELECTION + " / 注：共三篇",
    ],
)
def test_selection_matrices(save, table):
    corpus = cd.read(save(table))
    assert pairs(corpus) == ITS_PAIRS
    assert corpus.documents.toarray().tolist() == [[2, 1, 0], [1, 0, 1], [3, 2, 1]]


def test_a_heading_can_also_be_a_word(save):
    corpus = cd.read(save("序号,正文,时间,正文,关键词 / 7,时间和正文,1,1,0 / 9,关键词,0,0,1"))
    assert corpus.words == ("时间", "正文", "关键词")
    assert (corpus.document_ids, corpus.texts) == (("7", "9"), ("时间和正文", "关键词"))


def test_words_in_every_document_or_none(save):
    corpus = cd.read(save([["序号", "甲", "乙", "丙"], *([n, 1, 1, 0] for n in range(300))]))
    assert pairs(corpus) == {("甲", "乙"): 300}
    assert "no document: 丙" in notes(corpus) and "every document: 甲, 乙" in notes(corpus)
    assert cd.network(corpus).words == ("甲", "乙", "丙")


@pytest.mark.parametrize("seed", range(15))
def test_any_generated_matrix_survives_saving_and_reading(save, seed):
    rng = np.random.default_rng(seed)
    pool = [
        "经济",
        "𠮷",
        "R&D",
        "it's",
        '5"屏',
        "a,b",
        "a;b",
        "NA",
        "007",
        "1.10",
        "x y",
        "时间",
        "<b>",
        "_词",
        "text",
    ]
    words = [str(word) for word in rng.choice(pool, rng.integers(2, len(pool)), replace=False)]
    counts = rng.poisson(rng.uniform(0.3, 3), (rng.integers(2, 40), len(words)))
    counts[0] += 1
    blank = "" if rng.random() < 0.5 else 0
    rows = [[n, *(int(count) or blank for count in row)] for n, row in enumerate(counts, 1)]
    selection = cd.read(save([["序号", *words], *rows]))
    assert selection.words == tuple(words) and np.array_equal(selection.documents.toarray(), counts)
    shared = (counts > 0).T.astype(int) @ (counts > 0)
    rows = [[words[n], *(int(count) or blank for count in shared[n])] for n in rng.permutation(len(words))]
    coword = cd.read(save([["", *words], *rows]))
    assert coword.words == tuple(words)
    assert np.array_equal(coword.cooccurrence.toarray() + np.diag(coword.frequency), shared)


def test_dataframes():
    counts = pd.DataFrame([[2, 1, None], [1, 0, 1], [3, 2, 1]], columns=list("甲乙丙"))
    present = (counts > 0).astype(int)
    for frame in (
        counts,
        counts > 0,
        counts.rename_axis("序号"),
        counts.set_axis(list("abc")),
        present.T @ present,
    ):
        assert pairs(cd.read(frame)) == ITS_PAIRS
    assert "empty" in refusal(pd.DataFrame())


def test_the_tables_of_an_export_combine(save, tmp_path):
    paths = [
        save(ITS_COWORD, "共词矩阵-课题"),
        save(SELECTION, "选词矩阵-课题"),
        save("序号,原数据,分词数据 / 3,三,甲 乙 丙 / 1,一,甲 乙 / 2,二,甲 丙", "分词效果表-课题"),
        save("标签词,词频,文档频率,词性 / 甲,6,3,n / 乙,3,2,n / 丙,2,2,n", "词频表-课题"),
    ]
    (tmp_path / "~$共词矩阵-课题.xlsx").write_bytes(b"lock")
    (tmp_path / "out").mkdir()
    with zipfile.ZipFile(tmp_path / "out" / "t.zip", "w") as packed:
        for path in paths:
            packed.write(path, f"课题/{path.name}")
            packed.writestr(f"__MACOSX/._{path.name}", b"\0")
    zipped = cd.read(tmp_path / "out" / "t.zip")
    (tmp_path / "out" / "t.zip").unlink()
    for corpus in (zipped, cd.read(tmp_path), cd.read(paths)):
        assert (pairs(corpus), corpus.texts) == (ITS_PAIRS, ("一", "二", "三"))
        assert dict(corpus.source.files) == {p.name: hashlib.sha256(p.read_bytes()).hexdigest() for p in paths}
        assert "agree" in notes(corpus) and str(tmp_path) not in repr(corpus.source)
    bare = save(",甲,乙,丙 / 甲,0,2,2 / 乙,2,0,1 / 丙,2,1,0")
    assert cd.read([bare, paths[3]]).frequency.tolist() == [3, 2, 2]
    assert cd.frequencies(cd.read(paths[3]))["frequency"].to_dict() == {"甲": 3, "乙": 2, "丙": 2}
    with pytest.raises(cd.InputError, match=r"word list.*共词矩阵"):
        cd.network(cd.read(paths[3]))


def test_matrices_that_disagree_are_refused(save):
    message = refusal([save(SELECTION, "a"), save(CLEAN, "b")])
    assert "甲 and 乙 share 2 documents in the first and 3 in the second" in message


def test_a_folder_of_many_exports(tmp_path):
    names = [
        "共词矩阵-张三.csv",
        "选词矩阵_张三.csv",
        "李四共词矩阵.csv",
        "王五/a.csv",
        "王五/b.csv",
        "其他.csv",
    ]
    for name in names:
        write(tmp_path / name, CLEAN)
    (tmp_path / "photo.png").write_bytes(b"")
    found = {tuple(path.name for path in group) for group in exports(tmp_path)}
    assert found == {tuple(names[:2]), (names[2],), ("王五",), ("其他.csv",)}
    assert all(name in refusal(tmp_path) for name in ("4 separate inputs", "李四", "王五", "其他"))


def test_the_sample_agrees_with_pandas():
    corpus = cd.read(ROOT / "data" / "raw")
    expected = pd.read_excel(ROOT / "data/raw/共词矩阵-评论.xlsx", index_col=0, engine="openpyxl")
    assert corpus.words == tuple(expected) and corpus.texts is None
    assert np.array_equal(corpus.cooccurrence.toarray() + np.diag(corpus.frequency), expected)


def test_students_own_files(shared):
    folder = shared / "user-files"
    documents = cd.read(folder / "didi-分词.txt")
    frequency = dict(zip(documents.words, documents.frequency, strict=True))
    assert (documents.documents.shape[0], frequency["滴滴"], frequency["司机"]) == (2542, 2249, 824)
    ochiai = cd.network(documents, measure="ochiai", prune=None).to_networkx()["滴滴"]["司机"]["weight"]
    assert ochiai == pytest.approx(0.556080, abs=1e-6)
    for suffix in ("csv", "xls"):
        matrix = cd.read(folder / f"didi-共现矩阵20.{suffix}")
        same = documents.select(np.array([documents.words.index(word) for word in matrix.words]))
        assert len(matrix.words) == 20 and pairs(matrix) == pairs(same)
    message = refusal(folder / "didi-共现矩阵36.csv")
    assert all(word in message for word in ("AD1", "place", "city", "platfrom", "DiDI Chuxing"))
    novel = cd.read(folder / "novel-共现矩阵.xlsx")
    assert (len(novel.words), (novel.frequency == 0).sum()) == (144, 6)
    for measure in MEASURES.keys() - {"covariance", "pearson"}:  # these two need documents
        assert np.isfinite(cd.network(novel, measure=measure).weights.data).all()


@pytest.mark.parametrize(
    "header", ["词,d1,d2,d3", ",评论1,评论2,评论3", ",1,2,3", "词语,春,夏,秋", ",a.txt,b.txt,c.txt", "名称,X1,X2,X3"]
)
def test_a_transposed_selection_matrix(save, header):
    path = save(f"{header} / 甲,2,1,3 / 乙,1,0,2 / 丙,0,1,1")
    corpus = cd.read(path)
    assert (pairs(corpus), list(corpus.records.index)) == (ITS_PAIRS, header.split(",")[1:])
    assert "kind='selection'" in notes(corpus)
    assert cd.read(path, kind="selection").words == tuple(header.split(",")[1:])


def test_words_by_year_are_not_documents(save):
    assert "2018" in refusal(save("词,2018,2019,2020 / 甲,2,1,3 / 乙,1,0,2 / 丙,0,1,1"))


def counts_frame(rows=60, seed=0):
    words = ["酒店", "房间", "早餐", "小说", "作者", "评分", "质量", "时间"]
    return pd.DataFrame(np.random.default_rng(seed).poisson(0.4, (rows, len(words))), columns=words)


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [("年份", 2015, 2024), ("入学", 2015, 2024), ("星级", 1, 6), ("点赞数", 0, 3), ("赞", 0, 90), ("岁", 18, 70),
     ("用户ID", 10**9, 10**10), ("账号", 10**5, 10**6), ("情感得分", -3, 4)],
)  # fmt: skip
def test_statistics_beside_a_matrix_are_records(name, low, high):
    frame = counts_frame()
    values = np.random.default_rng(1).integers(low, high, len(frame))
    for table in (frame.assign(**{name: values}), pd.concat([pd.Series(values, name=name), frame], axis=1)):
        corpus = cd.read(table)
        assert corpus.words == tuple(frame) and np.array_equal(corpus.documents.toarray(), frame)
        assert corpus.records[name].tolist() == values.tolist()


def test_a_rating_with_gaps_and_a_sparse_remark_are_records():
    frame = counts_frame().drop(columns="评分")
    ratings = [[4, 5, None, 3, 5][n % 5] for n in range(60)]
    corpus = cd.read(frame.assign(评分=ratings, 备注=["这一篇后来被作者删除了"] + [None] * 59))
    assert corpus.words == tuple(frame) and corpus.records["评分"].isna().sum() == 12


def test_a_table_of_ratings_is_no_matrix():
    answers = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (40, 4)), columns=["口味", "环境", "服务", "速度"])
    assert "kind='selection'" in refusal(answers)
    assert len(cd.read(answers, kind="selection").words) == 4


def test_similarities_are_weights_and_distances_are_refused():
    corpus = cd.read(counts_frame())
    ochiai = cd.matrix(corpus, kind="ochiai")
    for table in (ochiai, ochiai.mask(np.eye(8, dtype=bool), 0)):
        net = cd.network(cd.read(table))
        assert np.allclose(net.weights.toarray(), ochiai - np.eye(8))
    assert "distances" in refusal(1 - ochiai)
    assert "distances" in refusal(pd.DataFrame(squareform(pdist(counts_frame().T)), ochiai.index, ochiai.columns))
    assert isinstance(cd.read(1 - ochiai, kind="similarity"), cd.Network)
    assert isinstance(cd.read(ochiai, kind="coword"), cd.Corpus)


LARGE_FILES = {
    "plain": '序号,正文,甲,乙,丙\r\n1,"一,\r\n二",0,12,007\r\n2,三,1,,0\r\n3,"""四""",0,0,0\r\n\r\n4,五 5,3,0,100',
    "tabs": "序号\t甲\t乙\t丙\n1\t0\t2\t1\n2\t1\t0\t0\n3\t1\t1\t0\n合计\t2\t3\t1\n",
    "square": ",甲,乙,丙\n甲,9,3,1\n乙,3,8,0\n丙,1,0,7\n",
    "counts in a text": '序号,正文,甲,乙,丙\n1,"好,1,2,3\n的",0,1,2\n2,三,1,0,0\n3,四,1,1,0\n',
    "a fraction": "序号,甲,乙,丙\n1,0,2,1\n2,1.0,0,0\n3,1,1,0\n",
    "a remark": "序号,甲,乙,丙\n1,0,2,1\n2,1,0,0\n3,1,1,0\n完,,,\n",
    "a cell too many": "序号,甲,乙,丙\n1,0,2,1\n2,1,0,0\n3,1,1,0\n4,1,0,0,5\n",
    "a cell too few": "序号,甲,乙,丙\n1,0,2,1\n2,1,0,0\n3,1,1,0\n4,1,0\n",
    "a huge number": "序号,甲,乙,丙\n1,0,2,1\n2,1,0,0\n3,1,1,12345678901\n",
}


@pytest.mark.parametrize("name", LARGE_FILES)
@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_the_quick_way_with_a_large_csv_gives_the_same(tmp_path, monkeypatch, name, encoding):
    def outcome():
        try:
            found = cd.read(tmp_path / "a.csv", encoding=encoding)
        except cd.InputError as error:
            return str(error)
        counts = found.cooccurrence if found.documents is None else found.documents
        return found.words, counts.toarray().tolist(), found.texts, found.document_ids, found.source.notes

    (tmp_path / "a.csv").write_bytes(LARGE_FILES[name].encode(encoding))
    expected = outcome()
    monkeypatch.setattr("cdwork.readers.formats.delimited.LARGE", 0)
    if name in ("plain", "tabs", "square"):
        monkeypatch.delattr("cdwork.readers.layouts.counts._checked_counts")
    assert outcome() == expected


def test_words_that_end_like_statistics_stay_words():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.poisson(0.4, (200, 7)), columns=[*"abcd", "account", "discount", "platinum"])
    table["said"] = random.poisson(4, 200)
    table["like_count"], table["weibo_id"] = random.poisson(2, 200), random.integers(10**9, 10**10, 200)
    found = cd.read(table)
    assert found.words == tuple(table.columns[:8]) and list(found.records) == ["like_count", "weibo_id"]
