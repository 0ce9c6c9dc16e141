import hashlib
import re
import shutil

import nbformat
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from conftest import ROOT
from made import AWKWARD, QUICK, command, corpus, keyword_table, page_text, selection_file, snapshot, text_of

import cdwork as cd
from cdwork.messages import Text
from cdwork.methods.registry import METHODS, Found, method

pytestmark = pytest.mark.xdist_group("report")


@pytest.fixture
def shown(monkeypatch):
    """Runs a report's sections in this process, and gives their text."""
    blocks = []
    monkeypatch.setattr("cdwork.report.render.notebook.publish_display_data", lambda data, *_: blocks.append(data))

    def run(source, *sections, **options):
        report = cd.Report(source, **QUICK | options)
        for section in sections or ("findings", "data", "evidence", "comparison", "appendices", "save"):
            getattr(report, section)()
        return text_of("".join(block.get("text/html", "") for block in blocks))

    return run


def test_the_folder(report):
    assert {path.name for path in report.glob("[!.]*")} == {
        *("report.html", "report.ipynb", "results.xlsx", "communities.csv", "edges.csv", "figures", "options.yaml"),
        *("report.docx", "nodes.csv", "summary.json"),
        *(
            "network.gexf",
            "network.graphml",
            "network.net",
            "network.clu",
            "vosviewer-map.txt",
            "vosviewer-network.txt",
        ),
    }
    table = pd.read_csv(report / "communities.csv", dtype=str, keep_default_na=False)
    assert list(table.columns[:2]) == ["word", "community"]
    assert table["community"].value_counts().tolist() == [10, 10, 10]
    figures = {path.stem for path in report.glob("figures/*.png")}
    assert figures == {path.stem for path in report.glob("figures/*.svg")}
    assert sum(name.startswith("network-") for name in figures) == len(cd.available()) - 3
    with pd.ExcelFile(report / "results.xlsx", engine="calamine") as book:
        assert {f"fig {name}" for name in figures} <= set(book.sheet_names)
    notebook = nbformat.read(report / "report.ipynb", 4)
    nbformat.validate(notebook)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum(kind.startswith("image/") for output in outputs for kind in output.get("data", {})) == len(figures)
    assert max(len(cell.get("outputs", ())) for cell in notebook.cells) < 50  # JupyterLab hides any more


def test_the_page(report):
    page = (report / "report.html").read_text("utf-8")
    text = text_of(page)
    assert "30 个词形成 3 个主题" in text[:300]
    assert all(word in text for word in AWKWARD)
    assert hashlib.sha256((report.parent / "选词矩阵 甲.csv").read_bytes()).hexdigest() in text
    assert not re.search(r"""(src|href)=["']?(https?:)?//""", page)
    assert not re.search(r"<b>x|<script|<img src=x|import cdwork|Warning|\bnan\b", re.sub('src="data:[^"]*"', "", page))
    assert str(report.parent) not in page
    for kind in "图表":
        numbers = [int(number) for number in re.findall(rf"<b>{kind} (\d+)</b>", page)]
        assert numbers == list(range(1, len(numbers) + 1))
    assert all(f'id="{anchor}"' in page for anchor in re.findall('href="#([^"]+)"', page))
    linked = re.findall('href="(figures/[^"]+)"', page)
    assert sorted(linked) == sorted(path.relative_to(report).as_posix() for path in report.glob("figures/*"))
    assert not re.search("|".join(METHODS), text)


def test_the_notebook_and_the_page_say_the_same(report):
    cells = nbformat.read(report / "report.ipynb", 4).cells
    outputs = [
        output.data.get("text/html", "") for cell in cells for output in cell.get("outputs", ()) if "data" in output
    ]
    shown = re.sub('<div class="cdwork-otherwise">.*?</div>', "", "".join(outputs))
    page = (report / "report.html").read_text("utf-8")
    page = re.sub('<title>.*?</title>|<nav.*?</nav>|<span class="files">.*?</span>', "", page, flags=re.DOTALL)
    assert text_of(shown).split() == text_of(page).split()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bad.csv"], "bad.csv"),
        (["missing.xlsx"], "missing.xlsx does not exist"),
        (["-p", "mesure", "count"], "Did you mean 'measure'"),
        (["-f", "bad.yaml"], "Did you mean 'method'"),
        (["--method", "leidn"], "Did you mean 'leiden'"),
    ],
)
def test_a_fault_is_named_and_leaves_the_earlier_report(report, tmp_path, arguments, cause):
    folder = shutil.copytree(report, tmp_path / "out")
    (tmp_path / "bad.csv").write_text(",甲,乙\n甲,0,3\n乙,5,0\n", "utf-8")
    (tmp_path / "bad.yaml").write_text("methd: lpa")
    done = command("report", *arguments, "-o", "out", cwd=tmp_path)
    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
    assert snapshot(folder) == snapshot(report)


def test_plain_papermill(tmp_path):
    def papermill(*parameters):
        return command(
            ROOT / "notebooks/report.ipynb",
            "out.ipynb",
            "-p",
            "output_dir",
            "out",
            *parameters,
            cwd=tmp_path,
            module="papermill",
        )

    assert "Did you mean 'method'" in papermill("-p", "methd", "lpa").stderr
    assert not (tmp_path / "out").exists()
    assert papermill("-p", "compare", "false", "-y", "{runs: 3, shuffles: 0, top: 20}").returncode == 0
    assert len(pd.read_csv(tmp_path / "out/communities.csv")) == 20
    assert not list(tmp_path.glob("out/figures/network-*"))


def test_noise_is_called_noise_in_the_first_lines(shown):
    noise = pd.DataFrame((np.random.default_rng(1).random((200, 20)) < 0.2).astype(int)).add_prefix("w")
    assert "No evidence of structure" in shown(noise, "findings", shuffles=99)[:200]


def test_a_threshold_that_no_shuffle_reaches(shown, tmp_path):
    text = shown(selection_file(tmp_path / "in.csv"), "findings", "evidence", prune="threshold", level=9, lang="en")
    assert "not tested against chance" in text
    assert "cannot be repeated" in text


def test_a_matrix_alone_says_which_exports_to_add(shown, tmp_path):
    table = cd.matrix(corpus(12))
    text = shown(table.mask(np.eye(12, dtype=bool), 0), output_dir=tmp_path, lang="en")
    assert "selection matrix (选词矩阵)" in text
    assert "word list (词频)" in text
    assert "weaker check" in text


@pytest.mark.parametrize(
    "content", [",甲,乙\n甲,40,3\n乙,3,25", "doc,甲,乙,丙\nd1,1,0,0\nd2,0,1,0\nd3,1,0,0\nd4,0,0,0"]
)
def test_tiny_inputs(shown, tmp_path, content):
    (tmp_path / "in.csv").write_text(content, "utf-8")
    assert "附录 D" in shown(tmp_path / "in.csv", output_dir=tmp_path / "out", compare=True)


def test_a_graph_file_and_a_skipped_method(shown, tmp_path, monkeypatch):
    monkeypatch.setattr("cdwork.methods.girvan_newman.MOST_WORDS", 10)
    nx.write_gml(nx.karate_club_graph(), tmp_path / "club.gml")
    text = shown(tmp_path / "club.gml", "findings", "data", "evidence", "comparison", compare=True)
    assert "Girvan-Newman was skipped" in text
    assert "taken as it is" in text


def test_saving_again_removes_only_its_own_stale_files(shown, tmp_path):
    path = selection_file(tmp_path / "in.csv", 9)
    shown(path, "save", output_dir=tmp_path, method="walktrap")
    before = {path.name for path in tmp_path.glob("figures/*")}
    (tmp_path / "figures/mine.png").write_text("mine")
    shown(path, "save", output_dir=tmp_path)
    after = {path.name for path in tmp_path.glob("figures/*")}
    assert after == {"mine.png", *(name for name in before if "walktrap" not in name)} != before | {"mine.png"}
    with pytest.raises(cd.InputError, match="replace the input"):
        shown(tmp_path / "edges.csv", "save", output_dir=tmp_path)


def test_a_report_inside_the_input_folder_is_not_an_input(shown, tmp_path):
    selection_file(tmp_path / "in.csv", 9)
    shown(tmp_path, "save", output_dir=tmp_path / "report")
    assert len(cd.read(tmp_path).words) == 9


def test_the_page_names_a_word_file_without_its_path(shown, tmp_path):
    (tmp_path / "drop.txt").write_text("词0", "utf-8")
    text = shown(selection_file(tmp_path / "in.csv", 9), "appendices", drop=str(tmp_path / "drop.txt"))
    assert hashlib.sha256("词0".encode()).hexdigest() in text
    assert tmp_path.name not in text


def test_someone_elses_files_are_not_replaced(shown, tmp_path):
    (tmp_path / "results.xlsx").write_text("mine")
    with pytest.raises(cd.InputError, match="not from a report"):
        shown(selection_file(tmp_path / "in.csv", 9), "save", output_dir=tmp_path)
    assert (tmp_path / "results.xlsx").read_text() == "mine"


def test_a_workspace_is_never_overwritten(tmp_path):
    home = tmp_path / "班级"
    assert command("new", home).returncode == 0
    assert len(list(home.glob("notebooks/*.ipynb"))) == 10
    (home / "notebooks/report.ipynb").write_text("mine")
    assert command("new", home).returncode == 0
    assert (home / "notebooks/report.ipynb").read_text() == "mine"


def test_help_imports_nothing_heavy():
    imported = command("--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert not re.search(r"\b(numpy|pandas|numba|matplotlib)\b", imported)
    assert all(name in command("methods").stdout for name in cd.available().index)


def test_too_few_shuffles_give_no_verdict(shown, tmp_path):
    text = shown(selection_file(tmp_path / "in.csv"), "findings", "evidence", shuffles=10, lang="en")
    assert "too few" in text and "Do not report" not in text


def test_a_report_on_keywords_speaks_of_documents(shown, tmp_path):
    frame = keyword_table(adverts=40)[0]
    frame["keywords"] += np.where(np.arange(len(frame)) % 3, "; GPU", "; graphics processing unit")
    text = shown(frame, output_dir=tmp_path, compare=True)
    assert "640 documents form 5 themes" in text[:200] and "stronger than chance" in text[:300]
    assert all(said in text for said in ("(near-copies)", "half of the documents", "spectral clustering", "unit → GPU"))
    assert (
        cd.read(frame, synonyms=pd.read_excel(tmp_path / "results.xlsx", "synonyms", engine="openpyxl")).frequency.max()
        == 640
    )


def test_a_save_replaces_the_commands_page_and_notebook(report, tmp_path):
    folder = shutil.copytree(report, tmp_path / "out")
    cd.Report(selection_file(tmp_path / "in.csv", 9), output_dir=folder, **QUICK).save()
    assert "9 个词形成" in page_text(folder)
    assert not [*folder.glob("report.ipynb"), *folder.glob("figures/network-*"), *folder.glob("kept-*")]


def test_a_method_of_the_users_is_reported_and_compared(shown, tmp_path, monkeypatch):
    monkeypatch.setitem(METHODS, "halves", None)  # so that it is gone afterwards

    @method(Text("Two halves", "对半法"), Text("Cuts the words in two.", "把词分成两半。"), "Nobody (2000).")
    def halves(graph, seed):
        return Found(np.arange(graph.n) % 2)

    path = selection_file(tmp_path / "in.csv", 9)
    assert "对半法" in shown(path, "comparison", compare=True)
    assert "“Two halves” (Nobody, 2000)" in shown(path, "appendices", method="halves", lang="en")


def with_lone_words():
    """Three themes, and six words that are each alone in their documents."""
    found = corpus(30)
    table = pd.DataFrame(found.documents.toarray(), columns=found.words)
    lone = pd.DataFrame(np.eye(6, dtype=int).repeat(5, axis=0)).add_prefix("孤")
    return pd.concat([table, lone], ignore_index=True).fillna(0)


def test_lone_words_are_not_counted_or_cited_as_themes(tmp_path):
    report = cd.Report(with_lone_words(), output_dir=tmp_path, lang="en", **QUICK)
    report.save()
    text, sheets = page_text(tmp_path), pd.read_excel(tmp_path / "results.xlsx", None, engine="openpyxl")
    assert len(report.partition.sizes) == 9
    assert set(re.findall(r"(\d+) (?:themes|communities)", text)) == {"3"}
    empty = int((with_lone_words().filter(regex="^[^孤]").sum(axis=1) == 0).sum())
    assert empty >= 30 and f"Of the 430 documents, {empty} (" in text[:500]
    assert sheets["comparison"]["themes"].tolist() == [3]
    for name in ("themes", "strategic", "typical", "documents", "bridges"):
        assert set(sheets[name]["community"].dropna()) <= {1, 2, 3}


def test_weak_themes_are_counted_and_marked(tmp_path):
    cd.Report(cd.detect(corpus(30), "greedy", k=9), output_dir=tmp_path, lang="en", **QUICK | {"runs": 20}).save()
    themes = pd.read_excel(tmp_path / "results.xlsx", "themes", engine="openpyxl")
    weak, text = themes.loc[themes["confidence"].round(2) < 0.6, "community"].tolist(), page_text(tmp_path)
    assert 0 < len(weak) < len(themes)
    assert f"{len(themes) - len(weak)} are stable" in text[:400] and f"the other {len(weak)} " in text[:400]
    assert sorted(set(map(int, re.findall(r"(\d+) \(tentative\)", text)))) == weak


def test_the_sample_is_named_in_every_output(tmp_path):
    done = command(
        "report", "--lang", "en", "--no-compare", "--runs", "0", "--shuffles", "0", cwd=tmp_path, TQDM_DISABLE="1"
    )
    folder, remark = tmp_path / "report", "not on your own data"
    assert remark in done.stdout and remark in page_text(folder)[:200]
    assert all(remark in (folder / name).read_text("utf-8") for name in ("report.ipynb", "options.yaml", "SAMPLE.txt"))
    assert remark in pd.read_excel(folder / "results.xlsx", engine="openpyxl").iloc[0, 0]
    assert "The data were the sample" in page_text(folder)
    assert all("sample data" in path.read_text("utf-8") for path in folder.glob("figures/*.svg"))
    cd.Report(selection_file(tmp_path / "in.csv", 9), output_dir=folder, lang="en", **QUICK).save()
    assert "sample" not in page_text(folder).replace("resample", "").replace("another sample", "")
    assert not (folder / "SAMPLE.txt").exists()


def test_options_that_come_too_late_are_refused():
    with pytest.raises(cd.InputError, match="too late for k"):
        cd.Report(cd.detect(corpus(9)), k=2)
    assert cd.Report(corpus(12), drop="词0", k=3).options == {"k": 3, "drop": ["词0"], "method": "smoothed_leiden"}
