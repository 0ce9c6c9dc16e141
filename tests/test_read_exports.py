"""Database exports and folders. Every record here is invented."""

import zipfile

import docx
import pandas as pd
import pytest
from test_read_documents import REVIEWS, bags
from test_read_matrices import SELECTION, notes, refusal, write

import cdwork as cd

# ruff: noqa: E501 (a record reads best with few breaks)
PAPERS = [
    {"title": "Dry fields", "year": 2019, "a": "soil moisture", "b": "drought", "doi": "10.1000/a1"},
    {"title": "Hot streets", "year": 2021, "a": "urban heat", "b": "drought", "doi": "10.1000/b2"},
]
WOS_HEADER = "PT\tAU\tBA\tTI\tSO\tDE\tID\tAB\tC1\tNR\tTC\tZ9\tPD\tPY\tVL\tIS\tBP\tEP\tDI\n"
ENGLISH = {
    "wos.ciw": (
        "FN Clarivate\nVR 1.0\n",
        "PT J\nAU Doe, A\n   Roe, B\nTI <title>\nSO Soil Letters\nDE <a>;\n   <b>\nID PLUS; MORE\nAB On crops\n   and roofs.\n"
        "C1 [Doe, A; Roe, B] Univ Z, Dept Art, Town, UK.\nPD MAR 5\nPY <year>\nDI <doi>\nER\n\n",
    ),
    "wos.txt": (
        WOS_HEADER,
        "J\tDoe, A; Roe, B\t\t<title>\tSoil Letters\t<a>; <b>\tPLUS; MORE\tOn crops and roofs.\tUniv Z, UK\t3\t0\t1\tMAR 5"
        "\t<year>\t4\t1\t7\t9\t<doi>\t\n",
    ),
    "wos.bib": (
        "",
        "@article{ WOS:1,\nAuthor = {Doe, A and Roe, B},\nTitle = {{<title>}},\nJournal = {{Soil Letters}},\nYear = {{<year>}},\n"
        "Month = {{MAR 5}},\nAbstract = {{On crops\n   and roofs.}},\nAffiliation = {{Doe, A, Univ Z, UK.}},\nDOI = {{<doi>}},\n"
        "Keywords = {{<a>;\n   <b>}},\nKeywords-Plus = {{PLUS; MORE}},\n}\n\n",
    ),
    "scopus.bib": (
        "Scopus\nEXPORT DATE: 08 July 2023\n\n",
        "@ARTICLE{De Doe2020,\n\tauthor = {Doe, A and Roe, B},\n\ttitle = {<title>},\n\tyear = {<year>},\n\tjournal = {Soil Letters},\n"
        "\tdoi = {<doi>},\n\taffiliations = {Dept Art, Univ Z, UK},\n\tabstract = {On crops and roofs.},\n"
        "\tauthor_keywords = {<a>; <b>},\n\tkeywords = {PLUS; MORE},\n\tsource = {Scopus}\n}\n",
    ),
    "scopus.csv": (
        "作者,文献标题,年份,来源出版物名称,卷,期,施引文献,DOI,归属机构,摘要,作者关键字,索引关键字,来源出版物\n",
        '"Doe A., Roe B.",<title>,<year>,Soil Letters,4,1,0,<doi>,"Univ Z, UK",On crops and roofs.,<a>; <b>,PLUS; MORE,Scopus\n',
    ),
    "ieee.csv": (
        '"Document Title",Authors,"Author Affiliations","Publication Title","Publication Year","Abstract","DOI","Author Keywords","Note"\n',
        '"<title>","A. Doe; B. Roe","Univ Z,UK","Soil Letters","<year>","On crops and roofs.","<doi>","<a>;<b>","On "wet, dry and "cold""\n',
    ),
    "endnote.ris": (
        "",
        "TY  - JOUR\nAB  - On crops and roofs.\nAD  - Univ Z, UK\nAU  - Doe, A.\nAU  - Roe, B.\nDO  - https://doi.org/<doi>\n"
        "KW  - <a>\n<b>\nPY  - <year>///\nT2  - Soil Letters\nTI  - <title>\nER  - \n\n",
    ),
    "endnote.enw": (
        "",
        "%0 Journal Article\n%A Doe, A\n%A Roe, B\n%+ Univ Z\n%T <title>\n%J Soil Letters\n%D <year>\n%K <a>\n<b>\n"
        "%X On crops and roofs.\n%R <doi>\n\n",
    ),
    "pubmed.nbib": (
        "\n",
        "PMID- 1\nOWN - NLM\nDP  - <year> Mar 5\nTI  - <title>\nLID - S1 [pii]\nLID - <doi> [doi]\nAB  - On crops\n      and roofs.\n"
        "FAU - Doe, Ann\nAD  - Dept Art, Univ Z,\n      UK. ann@example.org\nFAU - Roe, Bob\nJT  - Soil Letters\n"
        "MH  - PLUS/*methods\nMH  - *MORE\nOT  - *<a>\nOT  - <b>\n\n",
    ),
}
CHINESE = {
    "refworks.txt": "RT Journal Article\r\nA1 张三,李四\r\nAD 甲大学!北京100001\r\nT1 <title>\r\nJF 旅游研究\r\nYR <year>\r\n"
    "K1 <a>;<b>;\r\n tourism;;homestay\r\n\r\nAB 摘要。\r\n\r\n",
    "commas.txt": "RT Journal Article\nA1 张三;李四;\nAD 甲大学;\nT1 <title>\nJF 旅游研究\nYR <year>\nK1 <a>,<b>\n \n\n",
    "wanfang.txt": "%0 Journal Article\n%A 张三 %A 李四\n%+ 甲大学,北京,100001\n%T <title>\n%J 旅游研究\n%J TOURISM STUDIES\n"
    "%D <year>\n%K <a> <b>\n\n",
    "noteexpress.net": "{Reference Type}: Journal Article\n{Title}: <title>\n{Author}: 张三;李四;\n{Author Address}: 甲大学;\n"
    "{Journal}: 旅游研究\n{Year}: <year>\n{Keywords}: <a>;<b>\n\n",
    "custom.txt": "SrcDatabase-来源库: 期刊\nTitle-题名: <title>\nAuthor-作者: 张三;李四;\nOrgan-单位: 甲大学;\n"
    "Source-文献来源: 旅游研究\nKeyword-关键词: <a>;;<b>\nPubTime-发表时间: <year>-03-05\n\n",
    "chosen.txt": "【篇名】<title>\n【作者】张三 李四\n【作者单位】甲大学\n【刊名】旅游研究\n【年份】<year>\n【关键词】<a> <b>\n\n",
    "labels.txt": "题名：<title>\n作者：张三、李四\n机构：甲大学\n期刊：旅游研究\n年份：<year>年\n关键词：<a>；<b>\n\n",
    "cssci.txt": "【来源篇名】<title>\n【来源作者】张三/李四\n【期    刊】旅游研究\n【机构名称】[张三]甲大学./[李四]甲大学.\n"
    "【年代卷期】<year>,29(060):650-656\n【关 键 词】<a>/<b>\n【参考文献】\n1.王五.某书.2003\n2.赵六.某文.2004\n--------\n\n",
    "notefirst.txt": "<Bibliography><PrimaryTitle><Title Lang='zh-CHS'><![CDATA[<title>]]></Title></PrimaryTitle><Authors><Author>"
    "<Info><FullName>张三;李四;</FullName><Organization>甲大学;</Organization></Info></Author></Authors><Medium><Media>旅游研究"
    "</Media></Medium><Year><year></Year><Keywords><Keyword Lang='zh-CHS'><a>;;<b></Keyword><Keyword Lang='en'>x;y</Keyword>"
    "</Keywords></Bibliography>\n",
}
FRAMES = {"notefirst.txt": '<?xml version="1.0" encoding="UTF-8"?>\n<Bibliographies>{}</Bibliographies>'}


def filled(record, papers=PAPERS):
    texts = [record] * len(papers)
    for key in papers[0]:
        texts = [text.replace(f"<{key}>", str(paper[key])) for text, paper in zip(texts, papers, strict=True)]
    return "".join(texts)


def export(folder, name, papers=PAPERS, encoding="utf-8"):
    start, record = ENGLISH[name]
    (folder / name).write_text(start + filled(record, papers), encoding)
    return folder / name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", ENGLISH)
def test_english_exports(tmp_path, name, encoding):
    path = export(tmp_path, name, encoding=encoding)
    corpus = cd.read(path)
    assert bags(corpus) == [{"soil moisture", "drought"}, {"urban heat", "drought"}]
    expected = [[paper["title"], paper["year"], "Univ Z", "Soil Letters", paper["doi"]] for paper in PAPERS]
    assert corpus.records[["title", "year", "institutions", "source", "doi"]].to_numpy().tolist() == expected
    authors = cd.read(path, column="authors").words
    assert len(authors) == 2 and "Doe" in authors[0] and "Roe" in authors[1]
    assert bags(cd.read(path, kind="text"))[0] == {"dry", "fields", "crops", "roofs"}
    if "PLUS" in ENGLISH[name][1]:
        assert cd.read(path, column="index").words == ("PLUS", "MORE")
    if "mar 5" in ENGLISH[name][1].lower():
        assert corpus.records["date"].iloc[0] == pd.Timestamp("2019-03-05")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk"])
@pytest.mark.parametrize("name", CHINESE)
def test_chinese_exports(tmp_path, name, encoding):
    papers = [
        {"title": "乡村调查", "year": 2019, "a": "乡村旅游", "b": "民宿"},
        {"title": "景区研究", "year": 2021, "a": "GIS", "b": "民宿"},
    ]
    (tmp_path / name).write_bytes(FRAMES.get(name, "{}").format(filled(CHINESE[name], papers)).encode(encoding))
    corpus = cd.read(tmp_path / name)
    assert bags(corpus) == [{"乡村旅游", "民宿"}, {"GIS", "民宿"}]
    expected = [[paper["title"], paper["year"], "张三; 李四", "甲大学", "旅游研究"] for paper in papers]
    assert corpus.records[["title", "year", "authors", "institutions", "source"]].to_numpy().tolist() == expected


def test_a_tag_reaches_its_field(tmp_path):
    assert cd.read(export(tmp_path, "wos.ciw"), column="id").words == ("PLUS", "MORE")
    assert "DE" in refusal(tmp_path / "wos.ciw", column="nothing")


def test_no_keywords_or_hardly_any_give_titles_and_abstracts(tmp_path):
    record = "PT J\nAU Doe, A\nTI Soil {}\nAB On crops.\n{}ER\n\n"
    for first in ("", "DE a; b\n"):
        text = "".join(record.format(n, "" if n else first) for n in range(9))
        (tmp_path / "t.txt").write_text(text)
        corpus = cd.read(tmp_path / "t.txt")
        assert (corpus.words, corpus.frequency.tolist()) == (("soil", "crops"), [9, 9])


def test_keywords_after_a_long_first_record(tmp_path):
    first = "PT J\nAU Doe, A\nTI Long\nCR Poe C, 1900\n" + "   Poe C, 1901\n" * 400 + "ER\n\n"
    (tmp_path / "t.txt").write_text(first + filled(ENGLISH["wos.ciw"][1]))
    assert list(map(len, bags(cd.read(tmp_path / "t.txt")))) == [0, 2, 2]


def test_latex_in_bibtex_and_an_entry_that_is_cut_off(tmp_path):
    entry = '@article{a,\n author = {M{\\"u}ller, K},\n title = "50% of {R\\&D}",\n keywords = {R\\&D, caf\\\'e}\n}\n'
    (tmp_path / "t.bib").write_text(entry)
    corpus = cd.read(tmp_path / "t.bib")
    assert corpus.words == ("R&D", "café")
    assert corpus.records[["title", "authors"]].iloc[0].tolist() == ["50% of R&D", "Müller, K"]
    (tmp_path / "t.bib").write_text(entry + entry[:40])
    assert "line 6" in refusal(tmp_path / "t.bib")


def test_cnki_starts_a_new_header_for_newspapers(tmp_path):
    rows = [
        ["SrcDatabase-来源库", "Title-题名", "Organ-单位", "Keyword-关键词"],
        ["期刊", "一", "甲大学", "乡村;;民宿"],
        ["SrcDatabase-来源库", "Title-题名", "Keyword-关键词", "PubTime-发表时间", "Page-版号"],
        ["报纸", "二", "乡村;;治理", "2023-01-05", "A1"],
    ]
    page = "<html><table>" + "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    (tmp_path / "t.xls").write_text(page, "utf-8")
    for path in (tmp_path / "t.xls", write(tmp_path / "t.xlsx", rows)):
        corpus = cd.read(path)
        assert bags(corpus) == [{"乡村", "民宿"}, {"乡村", "治理"}] and corpus.records["year"].iloc[1] == 2023


def test_na_from_r_is_no_keyword(tmp_path):
    corpus = cd.read(write(tmp_path / "t.csv", "PT,TI,DE / J,One,NA; K / J,Two,NA"))
    assert bags(corpus) == [{"NA", "K"}, set()]


def test_a_folder_of_downloads_is_one_corpus_without_its_repeats(tmp_path):
    third = PAPERS[0] | {"title": "Wet fields", "doi": "10.1000/c3"}
    export(tmp_path, "wos.ciw")
    export(tmp_path, "scopus.csv", [PAPERS[0] | {"title": "Renamed", "doi": "10.1000/A1"}, third])
    export(
        tmp_path, "ieee.csv", [PAPERS[1] | {"title": "HOT STREETS.", "doi": ""}, PAPERS[1] | {"year": 2022, "doi": ""}]
    )
    (tmp_path / "检索式.txt").write_text("主题为干旱，检索于三月。", "utf-8")
    (tmp_path / "paper.pdf").write_bytes(b"%PDF")
    corpus = cd.read(tmp_path)
    assert sorted(corpus.records["year"]) == [2019, 2019, 2021, 2022]
    assert all(said in notes(corpus) for said in ("2 of 6 records", "检索式.txt", "paper.pdf"))
    assert len(cd.read(tmp_path, duplicates="keep").records) == 6


def test_only_raw_text_loses_its_copies():
    copies = [*REVIEWS, REVIEWS[0] + " ", ""]
    corpus = cd.read(pd.DataFrame({"正文": copies, "标题": "好评", "作者": "匿名", "年份": 2020}))
    assert list(corpus.records.index) == [1, 2, 3, 5]
    for frame in ({"分词": ["甲 乙"] * 3}, {"关键词": ["甲;乙"] * 3}, {"序号": [1, 2, 3], "甲": 1, "乙": 1}):
        assert cd.read(pd.DataFrame(frame)).frequency.tolist() == [3, 3]


def word_file(path, paragraphs, rows=()):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    for row, cells in zip(document.add_table(len(rows), 2).rows, rows, strict=True):
        row.cells[0].text, row.cells[1].text = cells
    document.save(path)
    return path


def test_a_folder_of_documents(tmp_path):
    folder = tmp_path / "政策"
    for name in ("甲省", "乙省"):
        (folder / name).mkdir(parents=True)
    (folder / "甲省/一.txt").write_text(f"{REVIEWS[0]}\n\n{REVIEWS[1]}", "gbk")
    (folder / "甲省/诗.txt").write_text("床前明月光，疑是地上霜\n床前明月光，低头思故乡", "utf-8")
    (folder / "甲省/空.txt").write_text("")
    word_file(folder / "乙省/二.docx", [REVIEWS[2]], [["电池的容量", "屏幕的亮度"]])
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as packed:
        for path in folder.rglob("*.*"):
            packed.write(path, path.relative_to(tmp_path))
    for corpus in map(cd.read, (folder, tmp_path / "t.zip")):
        words = dict(zip(corpus.records["title"], bags(corpus), strict=True))
        assert words.keys() == {"一", "二", "诗", "空"} and words["一"] >= {"酒店", "故事"} and "电池" in words["二"]
        assert corpus.records["folder"].tolist() == ["乙省", "甲省", "甲省", "甲省"]
    assert len(cd.read(folder, kind="lines").records) == 7


def test_one_word_file(tmp_path):
    assert cd.read(word_file(tmp_path / "t.docx", REVIEWS)).texts == tuple(REVIEWS)
    table = word_file(tmp_path / "t.docx", ["表 1"], [["姓名", "回答"], *(["某人", text] for text in REVIEWS)])
    assert cd.read(table).texts == tuple(REVIEWS)
    (tmp_path / "t.doc").write_bytes(b"\xd0\xcf\x11\xe0")
    assert "docx" in refusal(tmp_path / "t.doc")


def test_reviews_and_papers_are_not_one_corpus(tmp_path):
    export(tmp_path, "wos.ciw")
    write(tmp_path / "reviews.csv", [["评论内容", "赞"], *([text, 1] for text in REVIEWS)])
    assert "2 separate inputs" in refusal(tmp_path)


@pytest.mark.parametrize(
    "sentiment",
    [
        "序号,正文,正面句子数,负面句子数,情感倾向 / 3,丙乙甲,0,1,负面 / 1,甲乙,1,0,正面",
        "序号,正向,负向,情感倾向 / 3,0,1,负面 / 1,1,0,正面",
        "序号,情感倾向 / 3,负面 / 1,正面",
    ],
)
@pytest.mark.parametrize(
    "main", [("选词矩阵", SELECTION), ("分词效果", "序号,分词数据 / 1,甲 乙 / 2,甲 丙 / 3,甲 乙 丙")]
)
def test_gooseekers_tables_join_by_number(tmp_path, main, sentiment):
    write(tmp_path / f"{main[0]}-课题.xlsx", main[1])
    write(tmp_path / "正文情感分析-课题.xlsx", sentiment)
    write(tmp_path / "句子情感分析-课题.xlsx", "序号,句子,情感倾向 / 1,甲,正面 / 1,乙,中性 / 3,丙,负面")
    corpus = cd.read(tmp_path)
    assert corpus.words == ("甲", "乙", "丙")
    assert corpus.records["情感倾向"].fillna("").tolist() == ["正面", "", "负面"]
    assert corpus.records["情感倾向 (2)"].iloc[0] == "正面; 中性"
    assert list(cd.read(tmp_path, where={"情感倾向": "负面"}).records.index) == ["3"]


def test_tables_of_two_exports_do_not_join(tmp_path):
    write(tmp_path / "选词矩阵.csv", "序号,正文,甲,乙 / 1,甲乙,1,1 / 2,甲,1,0")
    write(tmp_path / "正文情感分析.csv", "序号,正文,情感 / 1,别的事,正面 / 2,又一件,负面")
    assert "different documents" in refusal(tmp_path)


@pytest.mark.parametrize(
    ("name", "records", "counts"),
    [
        ("poverty", 5391, {"精准扶贫": 899}),
        ("cnki-noteexpress.net", 21, {"sampling": 1}),
        ("cnki-notefirst.txt", 500, {"精准医疗": 77}),
        ("cssci.txt", 248, {"文献计量学": 239, "引文分析": 37}),
        ("wos-plain.txt", 50, {"social network analysis": 3}),
        ("wos-tab.txt", 50, {"social network analysis": 3}),
        ("wos.xlsx", 200, {"explainable ai": 103, "xai": 29}),
        ("wos-no-keywords.txt", 500, {"pt": 0, "au": 0}),
        ("pubmed-medline.txt", 142, {"tnbc": 19}),
        ("scopus.bib", 24, {"ahp": 12}),
        ("ieee.csv", 100, {"gpu": 42, "cuda": 25}),
        ("openalex.csv", 8, {"bibliometrix": 8}),
        ("endnote.ris", 10, {"dinosaur": 9}),
        ("zotero.ris", 10, {"dinosaur": 9}),
    ],
)
def test_published_exports(shared, name, records, counts):
    corpus = cd.read(shared / "exports" / name, duplicates="keep")
    frequency = dict(zip(map(str.casefold, corpus.words), corpus.frequency, strict=True))
    assert len(corpus.records) == records <= corpus.records["year"].count() + 1
    assert {word: frequency.get(word, 0) for word in counts} == counts


@pytest.mark.parametrize("key", ["", "Doe, Jr.2020,", "O'Doe2020,", ","])
def test_bibtex_keys_and_repeated_fields_do_not_matter(tmp_path, key):
    entry = f'@article{{{key}\n title={{A 5" disk}},\n funding_text 1={{a}},\n note={{a}},\n note={{b}},\n keywords={{x;y}},\n}}\n'
    (tmp_path / "t.txt").write_text(entry * 2)
    assert cd.read(tmp_path / "t.txt").frequency.tolist() == [2, 2]


def test_stray_quotation_marks_swallow_no_rows(tmp_path):
    (tmp_path / "t.txt").write_text('TI\tDE\n"One\ta; b\nTwo\tb; c\nThe 5"\ta; c\n')
    assert cd.read(tmp_path / "t.txt").frequency.tolist() == [2, 2, 2]
