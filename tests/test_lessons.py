import ast
import re
import sys

import nbformat
import networkx as nx
import pandas as pd
import pytest
from conftest import ROOT
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from made import command, corpus, keyword_table, selection_file
from traitlets.config import Config

import cdwork as cd
from cdwork import workspace
from cdwork.messages import speak_in_notebook, speaking
from cdwork.workspace import lessons
from cdwork.workspace.parameters import assigned

SMALL = {"runs": 4, "shuffles": 9, "nodes": 200, "repeats": 1, "epochs": 10}
SOURCES = sorted(ROOT.glob("lessons/*.txt"))
TOO_CLEVER = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.Lambda, ast.Starred, ast.NamedExpr)
CHINESE = re.compile("[\u4e00-\u9fff]")

each_lesson = pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)


def cells(source, lang, kind):
    notebook = nbformat.reads(lessons.notebook(source, lang), 4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


@pytest.fixture
def run(home, monkeypatch):
    """Runs a lesson in a workspace, in this process. Gives its variables, what it printed and how many figures."""
    monkeypatch.chdir(home / "notebooks")
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))

    def run_cells(code, **given):
        parameters, *rest = code
        values = {name: SMALL[name] for name in assigned(parameters) if name in SMALL} | given
        typed = "\n".join([parameters, *(f"{name} = {value!r}" for name, value in values.items())])
        with capture_output() as shown:
            shell.display_trap.hook = sys.displayhook  # so that a cell's last value is captured too
            for cell in (typed, *rest):
                shell.run_cell(cell, store_history=True).raise_error()
        assert not shown.stderr
        text = shown.stdout + "".join(each.data.get("text/plain", "") for each in shown.outputs)
        return shell.user_ns, text, sum("image/png" in each.data for each in shown.outputs)

    yield run_cells
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()
    speak_in_notebook(None)


def lesson(number, lang="en"):
    return cells(SOURCES[number - 1], lang, "code")


def own_file(home, number):
    """Odd lessons take the hardest input, a co-word matrix with no frequencies."""
    path = selection_file(home / "data/raw/mine.csv", 24)
    if number % 2:
        cd.save(cd.matrix(cd.Corpus(corpus(24).words, pair_counts=corpus(24).cooccurrence)), path)
    return path


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_notebooks_hold_no_outputs_or_functions(path):
    for cell in nbformat.read(path, 4).cells:
        assert not cell.get("outputs")
        assert cell.cell_type != "code" or "def " not in cell.source


def test_the_checkouts_lessons_are_current():
    """If not, run scripts/make_lessons.py."""
    copies = {path.stem: path.read_text("utf-8") for path in ROOT.glob("notebooks/[0-9]*.ipynb")}
    assert len(copies) == 8 and copies == {source.stem: lessons.notebook(source, "en") for source in SOURCES}


@each_lesson
def test_every_text_is_in_both_languages(source):
    kinds = " ".join(lessons.CELL_START.findall(source.read_text("utf-8")))
    assert re.fullmatch(r"en zh parameters( en zh| code)+", kinds)
    for english, chinese in zip(cells(source, "en", "markdown"), cells(source, "zh", "markdown"), strict=True):
        assert CHINESE.search(chinese)
        assert all(english.count(mark) == chinese.count(mark) for mark in ("## ", "<details>", "\n|"))
    assert not re.search("[«»]|%%", lessons.notebook(source, "en") + lessons.notebook(source, "zh"))


@each_lesson
def test_the_code_is_plain_and_differs_only_in_wording(source):
    english, chinese = ([*ast.walk(ast.parse("\n".join(cells(source, lang, "code"))))] for lang in ("en", "zh"))
    for node in english:
        assert not isinstance(node, TOO_CLEVER), ast.unparse(node)
        assert not (isinstance(node, ast.keyword) and node.arg is None), ast.unparse(node)
        assert not (isinstance(node, ast.Dict) and None in node.keys), ast.unparse(node)
    names = [[node.id for node in nodes if isinstance(node, ast.Name)] for nodes in (english, chinese)]
    assert names[0] == names[1]


def test_a_workspace_gets_one_set_in_the_users_language(tmp_path):
    assert command("new", tmp_path, "--lang", "zh").returncode == 0
    with speaking("en"):
        assert not workspace.create(tmp_path)
        (first := tmp_path / "notebooks" / f"{SOURCES[0].stem}.ipynb").unlink()
        assert workspace.create(tmp_path) == [first]
    titles = [nbformat.read(path, 4).cells[0].source for path in sorted(tmp_path.glob("notebooks/[0-9]*"))]
    assert [title.split()[1] for title in titles] == ["Lesson", *["第"] * 7]


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("number", range(1, 9))
def test_lessons_run_on_the_students_file(run, home, number, lang):
    own_file(home, number + (lang == "zh"))  # so that each lesson meets both kinds of input
    variables, text, figures = run(lesson(number, lang))
    assert len(variables["data"].words) == 24
    assert {"en": "mine.csv, read as", "zh": "mine.csv，识别为"}[lang] in text
    assert figures >= (1 if number == 8 else 3)
    CLAIMS.get(number, bool)(variables)


def girvan_newman_claims(variables):
    assert variables["agreement"] == pytest.approx(1) and len(set(variables["by_hand"].values())) == 2
    assert [part.theme_count for part in variables["levels"].values()] == [2, 3, 4]
    assert cd.cut(variables["club"], k=3).communities[3] == [9]


def propagation_claims(variables):
    assert variables["agreement"] == pytest.approx(1) and len(set(variables["label"].values())) == 4
    assert variables["spreading"].sizes.tolist() == [17, 17]
    assert next(iter(variables["tries"].values())).sizes[0] > 25
    (ann, lin), dan = variables["messages"].iloc[6, [1, 0]], variables["messages"].iloc[7, 0]
    outward, even = variables["outward"].labels, variables["even"].labels
    assert outward[lin] == outward[ann] != outward[dan] and even[lin] == even[dan] != even[ann]


def tscda_claims(variables):
    assert variables["example"].scores[10] == pytest.approx(275)
    assert (variables["by_k"].iloc[-1] > variables["by_k"].iloc[0]).iloc[0]


def dsne_claims(variables):
    everything, unsupervised, *_, featureless = variables["accuracy"].mean()
    assert abs(everything - unsupervised) <= 0.02 and everything > featureless + 0.2


CLAIMS = {2: girvan_newman_claims, 3: propagation_claims, 5: tscda_claims, 6: dsne_claims}


def test_the_f_score_is_a_mean_over_nodes():
    found, truth = cd.detect(nx.barbell_graph(3, 0)), [0, 0, 0, 0, 1, 1]
    assert cd.evaluate(found, truth)["f_score"] == pytest.approx((3 * 6 / 7 + 2 / 7 + 2 * 4 / 5) / 6)


def test_directed_propagation_takes_an_edge_list(run, home):
    own_file(home, 0)
    (home / "data/follows.csv").write_text("source,target\n甲,乙\n乙,甲\n丙,丁\n丁,丙\n戊,丁\n", "gbk")
    found = run(lesson(3), edge_list="../data/follows.csv")[0]["directed"]
    assert found.network.directed and [set(each) for each in found.communities.values()] == [{*"丙丁戊"}, {*"甲乙"}]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_dsne_takes_a_graph_and_its_features_from_files(run, home, ending):
    own_file(home, 0)
    ids = [f"{number:03}" for number in range(12)]
    pd.DataFrame({"source": ids, "target": [*ids[1:], ids[0]]}).to_csv(home / "data/ring.csv", index=False)
    people = pd.DataFrame({"id": [*ids, "stranger"], "side": [*"aaabbbbbbaaa", "a"], "same": 1}).iloc[::-1]
    getattr(people, {"csv": "to_csv", "xlsx": "to_excel"}[ending])(home / f"data/people.{ending}", index=False)
    variables = run(lesson(6), edge_list="../data/ring.csv", feature_table=f"../data/people.{ending}", k=2)[0]
    assert cd.evaluate(variables["own"], people.set_index("id")["side"])["accuracy"] == 1


def test_the_last_lesson_takes_the_generated_papers_to_a_report_of_its_own(run, home):
    variables, text, figures = run(lesson(8, "zh"))
    assert "并非真实的文献" in text and "跳过" not in text and figures == 5
    trends = cd.trends(variables["part"]).set_index("theme")["trend"]
    assert trends[trends != "none"].to_dict() == {"智能教育": "rising", "课程与教材": "falling"}
    assert [path.name for path in home.glob("data/processed/[!.]*")] == ["lesson-8"]
    assert "智能教育" in (home / "data/processed/lesson-8/report.html").read_text("utf-8")


def test_the_last_lesson_goes_on_without_dates(run, home):
    keyword_table(documents=200)[0].to_csv(home / "data/raw/mine.csv", index=False)
    assert run(lesson(8))[1].count("Skipped:") == 2
    assert (home / "data/processed/lesson-8/report.html").exists()


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/version1/[1-7]*.ipynb")), ids=lambda path: path.stem)
def test_version_1_still_runs(run, home, path):
    code = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert run(code, input=str(own_file(home, int(path.name[0]))))[2] >= 3


def test_papermill_runs_a_lesson_of_the_checkout(tmp_path):
    source, path = selection_file(tmp_path / "in.csv", 24), ROOT / "notebooks" / f"{SOURCES[3].stem}.ipynb"
    done = command(path, "out.ipynb", "-p", "input", source, cwd=tmp_path, module="papermill")
    assert done.returncode == 0, done.stderr
    outputs = [output for cell in nbformat.read(tmp_path / "out.ipynb", 4).cells for output in cell.get("outputs", ())]
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 3
