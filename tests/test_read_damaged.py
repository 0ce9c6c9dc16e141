"""Damaged and odd files of the kinds that scripts/fuzz.py makes. Each gives a result or an InputError, and quickly."""

import time
import zipfile

import docx
import pytest
from test_read_matrices import CLEAN, refusal, write

import cdwork as cd

RUN = 200_000  # a pattern that is quadratic takes minutes on this many characters
BIBTEX = "@article{a,\ntitle = {%s},\nkeywords = {soil; rain}\n}\n"
TABLE = "<table><tr><td>关键词</td></tr><tr><td>经济;社会</td></tr>"
LONG_RUNS = {
    "percent signs.txt": "%" * 60 + "\n经济 社会\n经济 文化\n",
    "footnote.csv": f"题名,作者,关键词\n甲,a{'1' * RUN}b,经济;社会\n",
    "spaces in keywords.csv": f"关键词\n经济;社会\na{' ' * RUN}b\n",
    "spaces in a value.bib": BIBTEX % f"a{' ' * RUN}b\nc",
    "spaces for a key.bib": BIBTEX % "a" + f"@misc{{{' ' * RUN}b,}}",
    "long id.nbib": f"PMID- 1\nTI  - Dry\nLID - {'1' * RUN}\nOT  - soil\nOT  - rain\n",
    "open rows.xls": TABLE + "<tr " * (RUN // 2),
    "open cells.xls": TABLE + "<tr>" + "<td " * (RUN // 2),
}


def saved(path, text):
    path.write_text(text, "utf-8")
    return path


@pytest.mark.parametrize("name", LONG_RUNS)
def test_a_long_run_is_read_quickly(tmp_path, name):
    started = time.process_time()
    assert len(cd.read(saved(tmp_path / name, LONG_RUNS[name])).words) >= 2
    assert time.process_time() - started < 10


def test_a_long_run_in_a_word_list_is_read_quickly(tmp_path):
    started = time.process_time()
    assert cd.read(write(tmp_path / "a.csv", CLEAN), drop=["丙", f"a{' ' * RUN}b"]).words == ("甲", "乙")
    assert time.process_time() - started < 10


def test_a_user_word_that_starts_with_an_odd_space(tmp_path):
    path = saved(tmp_path / "a.txt", "房间很干净，服务也好。\n早餐一般，位置方便。\n")
    assert "很干净" in cd.read(path, user_words=["\x85很干净"]).words


@pytest.mark.parametrize("suffix", ["zip", "xlsx"])
def test_an_archive_that_lost_some_bytes(tmp_path, suffix):
    path = write(tmp_path / "a.xlsx", CLEAN)
    if suffix == "zip":
        with zipfile.ZipFile(tmp_path / "a.zip", "w") as packed:
            packed.write(path, path.name)
    data = (path := path.with_suffix(f".{suffix}")).read_bytes()
    path.write_bytes(data[:100] + data[120:])
    assert "damaged" in refusal(path)


@pytest.mark.parametrize(
    ("part", "old", "new"),
    [("word/document.xml", b"wordprocessingml/2006/main", b"other"), ("_rels/.rels", b"Target=", b"Other=")],
)
def test_a_word_file_with_unsound_parts(tmp_path, part, old, new):
    docx.Document().save(tmp_path / "sound.docx")
    with zipfile.ZipFile(tmp_path / "sound.docx") as sound, zipfile.ZipFile(tmp_path / "a.docx", "w") as broken:
        for name in sound.namelist():
            broken.writestr(name, sound.read(name).replace(old, new) if name == part else sound.read(name))
    assert "not a sound Word file" in refusal(tmp_path / "a.docx")


def test_pajek_cannot_declare_far_more_vertices_than_it_could_use(tmp_path):
    assert "9,999,999 vertices" in refusal(saved(tmp_path / "a.net", "*Vertices 9999999\n*Edges\n1 2\n"))
    assert len(cd.read(saved(tmp_path / "b.net", "*Vertices 5000\n*Edges\n1 2\n")).words) == 5000


def test_deeply_nested_latex_is_refused(tmp_path):
    assert "nested too deeply" in refusal(saved(tmp_path / "a.bib", BIBTEX % ("\\emph{" * 2000 + "}" * 2000)))


def test_a_csv_of_one_empty_cell(tmp_path):
    assert "a.csv" in refusal(saved(tmp_path / "a.csv", '""\n'))


def test_a_quoted_column_with_a_control_character(tmp_path):
    path = saved(tmp_path / "a.csv", '"soil rain"\nflood\x1fheat soil\nrain heat\n')
    assert "flood" in cd.read(path, kind="text", encoding="utf-8").words


def test_synonyms_with_a_line_of_odd_space(tmp_path):
    synonyms = saved(tmp_path / "synonyms.txt", "丙 乙\n\x85\n")
    assert cd.read(write(tmp_path / "a.csv", CLEAN), synonyms=str(synonyms)).words == ("甲", "乙")


def test_an_html_entity_of_thousands_of_digits(tmp_path):
    path = saved(tmp_path / "a.xls", TABLE + f"<tr><td>经济;&#{'9' * 5000};</td></tr>")
    assert cd.read(path).documents.shape[0] == 2
