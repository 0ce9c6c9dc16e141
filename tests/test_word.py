import io
import json
import re
import zipfile

import docx
import pandas as pd
import pytest
from docx.oxml.ns import qn
from made import AWKWARD, QUICK, corpus, page_text, text_of
from PIL import Image
from scipy import sparse

import cdwork as cd
from cdwork.messages import Text
from cdwork.methods.families.sentences import MODULARITY
from cdwork.report.blocks import THEMES_FIGURE, THEMES_TABLE, Sentence, for_user, numbered, points, prose
from cdwork.report.render.page import markup
from cdwork.report.render.word import word_file
from cdwork.report.sections import tables
from cdwork.report.writeup import references

pytestmark = pytest.mark.xdist_group("report")

NONCHARACTERS = "a\ufdd0b\ufdd1c\ufdd2d"
WITH_STOPS = "U.S. policy。政策"


def paragraphs(folder, *styles):
    """Their text, with that of fields, which python-docx leaves out."""
    found = [
        each for each in docx.Document(folder / "report.docx").paragraphs if not styles or each.style.name in styles
    ]
    return ["".join(piece.text or "" for piece in each._p.iter(qn("w:t"))) for each in found]


def rendered(blocks, lang, folder):
    """Writes the blocks as a Word file, and gives their text on a page."""
    (folder / "report.docx").write_bytes(word_file(blocks, lang))
    return " ".join(text_of("".join(markup(block, lang) for block in numbered(blocks, []))).split())


def small_table(title, *note, **options):
    return tables.table(pd.DataFrame({"size": [1]}), Text(title, title), *note, **options)


@pytest.fixture(scope="module", params=["zh", "en"])
def chapter(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("chapter")
    cd.Report(cd.sample("papers"), by="期刊类别", lang=request.param, output_dir=folder, **QUICK).save()
    return folder, request.param


def test_the_sections_come_in_a_chapters_order(chapter):
    folder, lang = chapter
    expected = {
        "zh": "数据与方法|高频词|主题结构|随时间的变化|分组比较：期刊类别|作者、机构与来源|稳健性检验|参考文献",
        "en": "Data and method|The commonest words|The themes|Change over time|Groups compared: 期刊类别|"
        "Who publishes|Robustness|References",
    }
    assert paragraphs(folder, "Heading 1", "Unnumbered Heading") == expected[lang].split("|")
    assert not re.search(r"results\.xlsx|\.csv[。.]$|Appendix|附录|\bnan\b", " ".join(paragraphs(folder)))


def test_captions_are_numbered_and_pointed_to(chapter):
    folder, lang = chapter
    document, prose = docx.Document(folder / "report.docx"), " ".join(paragraphs(folder, "Body Text"))
    kinds = ("表", "图") if lang == "zh" else ("Table", "Figure")
    for kind, things in zip(kinds, (document.tables, document.inline_shapes), strict=True):
        labels = [found[0] for text in paragraphs(folder, "Caption") if (found := re.match(rf"{kind} \d+", text))]
        assert labels == [f"{kind} {number}" for number in range(1, len(things) + 1)]
        assert set(re.findall(rf"{kind} \d+", prose)) == set(labels)
    xml = document.element.xml
    assert set(re.findall(r"REF (\w+)", xml)) == set(re.findall(r'w:name="(_Ref\w+)"', xml))
    # The page has the themes in its Table 1, and the chapter in its Table 2.
    assert ("与表 2 不尽相同" if lang == "zh" else "differ from those of Table 2") in prose
    themes = (
        ("表 1 各主题及其核心词。", "图 1 主题网络。", "与表 1 不尽相同")
        if lang == "zh"
        else ("Table 1. The themes and", "Figure 1. The network of the themes.", "differ from those of Table 1")
    )
    assert all(text in page_text(folder) for text in themes)


def test_tables_have_three_lines_and_figures_print_at_300_dpi(chapter):
    document = docx.Document(chapter[0] / "report.docx")
    for table in document.tables:
        assert [side.tag for side in table._tbl.find(f".//{qn('w:tblBorders')}")] == [qn("w:top"), qn("w:bottom")]
        assert len(table._tbl.findall(f".//{qn('w:tcBorders')}")) == len(table.columns)
        assert sum(column.width.cm for column in table.columns) == pytest.approx(15, abs=0.02)
    for shape in document.inline_shapes:
        image = Image.open(io.BytesIO(document.part.related_parts[shape._inline.xpath(".//a:blip/@r:embed")[0]].blob))
        assert image.width / shape.width.inches == pytest.approx(300, abs=0.5) and shape.width.cm < 15.01
    fonts = document.styles["Body Text"].element.rPr.rFonts
    assert (fonts.get(qn("w:eastAsia")), fonts.get(qn("w:ascii"))) == ("宋体", "Times New Roman")


def test_each_reference_is_cited_and_each_citation_listed(chapter):
    folder, lang = chapter
    prose, listed = " ".join(paragraphs(folder, "Body Text")), paragraphs(folder, "Bibliography")
    if lang == "zh":
        assert list(dict.fromkeys(re.findall(r"\[\d+\]", prose))) == [line.split()[0] for line in listed]
    else:
        cited = set(re.findall(r"\(([A-Z]\w+)[^()]*, (\d{4})\)", prose))
        assert sorted(cited) == [re.match(r"(\w+).*?\((\d{4})\)", line).groups() for line in listed]
    assert len(listed) == 11
    runs = [run for each in docx.Document(folder / "report.docx").paragraphs for run in each.runs]
    raised = [run.text for run in runs if run.font.superscript]
    assert raised == (re.findall(r"\[\d+\]", prose) if lang == "zh" else [])
    assert sum(bool(run.italic) for run in runs) == (0 if lang == "zh" else len(listed))


def test_the_two_styles_of_reference():
    assert references.EVOLUTION.set_in("zh").startswith("COBO M J, LÓPEZ-HERRERA A G, HERRERA-VIEDMA E, et al. An ")
    assert MODULARITY.set_in("zh") == (
        "NEWMAN M E J, GIRVAN M. Finding and evaluating community structure in networks[J]. "
        "Physical Review E, 2004, 69(2): 026113."
    )
    assert references.HOLM.set_in("en") == (
        "Holm, S. (1979). A simple sequentially rejective multiple test procedure. "
        "Scandinavian Journal of Statistics, 6(2), 65–70."
    )


def test_users_words_stay_text_and_no_path_is_kept(report):
    cells = [cell.text for table in docx.Document(report / "report.docx").tables for cell in table._cells]
    assert all(word in "、".join(cells) for word in AWKWARD)
    with zipfile.ZipFile(report / "report.docx") as packed:
        assert not any(report.parent.name.encode() in packed.read(name) for name in packed.namelist())
    themes = json.loads((report / "summary.json").read_bytes())["themes"]
    assert [theme["stable"] for theme in themes] == [True] * 3


def test_noise_gets_no_account_of_its_groups(tmp_path):
    made = corpus(20, topics=1)
    cd.Report(made, output_dir=tmp_path, **QUICK | {"shuffles": 99}).save()
    assert "请勿把下列分组当作主题" in "".join(paragraphs(tmp_path))
    assert "各主题的内容" not in paragraphs(tmp_path, "Heading 2")


def test_a_character_that_xml_forbids(tmp_path):
    made = corpus(9, ["甲\x0b乙"])
    cd.Report(cd.Corpus(made.words, sparse.csr_array(made.documents)), output_dir=tmp_path, **QUICK).save()
    assert "甲乙" in "".join(paragraphs(tmp_path))


def test_a_users_own_word_file_keeps_its_name(tmp_path, capsys):
    (tmp_path / "report.docx").write_text("my thesis")
    for _ in range(2):
        cd.Report(corpus(9), output_dir=tmp_path, **QUICK).save()
        assert "report-draft.docx 是论文章节的初稿" in capsys.readouterr().out
    assert (tmp_path / "report.docx").read_text() == "my thesis" and docx.Document(
        tmp_path / "report-draft.docx"
    ).tables


def test_a_chapter_on_a_matrix_alone_gives_no_advice_and_counts_no_documents(tmp_path):
    cd.Report(cd.matrix(corpus(9)), output_dir=tmp_path, **QUICK).save()
    text = "".join(paragraphs(tmp_path))
    assert "较弱的检验" in text and "GooSeeker" not in text and " 篇）" not in text
    assert "即可进行完整检验" in page_text(tmp_path)


@pytest.mark.parametrize("lang", ["zh", "en"])
@pytest.mark.parametrize("name", [NONCHARACTERS, WITH_STOPS])
def test_a_users_word_cannot_change_a_caption_or_hide_text(tmp_path, name, lang):
    page = rendered([prose(name), small_table(name, name)], lang, tmp_path)
    assert paragraphs(tmp_path, "Body Text")[0].startswith(name)
    if lang == "zh":
        assert paragraphs(tmp_path, "Caption", "Note") == [f"表 1\u3000{name}", f"注：{name}"]
        assert page.startswith(f"{name} 表 1 {name}。{name} ")
    else:
        assert paragraphs(tmp_path, "Caption", "Note") == [f"Table 1. {name}", f"Note. {name}"]
        assert page.startswith(f"{name} Table 1. {name}. {name} ")


def test_a_themes_name_and_words_reach_the_chapter_whole(tmp_path):
    part = cd.revise(cd.detect(corpus(9, [NONCHARACTERS])), names={NONCHARACTERS: WITH_STOPS})
    cd.Report(part, output_dir=tmp_path, **QUICK).save()
    described = next(text for text in paragraphs(tmp_path) if text.startswith(f"主题“{WITH_STOPS}”"))
    assert NONCHARACTERS in described and NONCHARACTERS in page_text(tmp_path)
    assert "表 2\u3000各主题及其核心词" in paragraphs(tmp_path, "Caption")


def test_what_is_for_the_user_is_on_the_page_and_not_in_word(tmp_path):
    blocks = [
        prose("Paragraph.", audience="user"),
        points("List.", audience="user"),
        small_table("Files", audience="user"),
        points(for_user("Item."), "A point."),
        prose(for_user("Sentence."), "A result."),
        small_table("Sizes", for_user("Where."), "A note."),
    ]
    page = rendered(blocks, "en", tmp_path)
    assert all(text in page for text in ("Paragraph.", "List.", "Files.", "Item.", "Sentence. A", "Where. A"))
    assert paragraphs(tmp_path) == ["(1) A point.", "A result. Table 1 shows sizes.", "Table 1. Sizes", "Note. A note."]


def test_word_refers_only_to_what_the_chapter_holds(tmp_path):
    to_table = Sentence(en=["See ", THEMES_TABLE, "."], zh=["见", THEMES_TABLE, "。"])
    to_figure = Sentence(en=["See ", THEMES_FIGURE, "."], zh=["见", THEMES_FIGURE, "。"])
    blocks = [small_table("Words"), small_table("Themes", cited_as=THEMES_TABLE), prose(to_figure, to_table)]
    rendered(blocks, "en", tmp_path)
    assert paragraphs(tmp_path)[-1] == "See Table 2."
