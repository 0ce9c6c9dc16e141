"""A workspace's paths, and its notebook under the command."""

import shutil

import nbformat
import pandas as pd
import pytest
from conftest import ROOT
from made import QUICK, command, page_text, selection_file, set_parameters

import cdwork as cd

NOTEBOOKS = {"current": ROOT / "notebooks/report.ipynb", "version1": ROOT / "tests/version1/report.ipynb"}


@pytest.fixture
def in_notebooks(home, monkeypatch):
    """As a kernel sees a workspace that holds one file."""
    selection_file(home / "data/raw/评论.csv", 12)
    monkeypatch.chdir(home / "notebooks")


@pytest.mark.parametrize(
    "path", [None, "评论.csv", "data/raw/评论.csv", "../data/raw/评论.csv", "课题/data/raw/评论.csv"]
)
def test_a_file_is_found_as_people_name_it(in_notebooks, path):
    assert len(cd.read(path).words) == 12


@pytest.mark.parametrize(
    ("path", "help"),
    [
        ("评论", "Did you mean '评论.csv'"),
        ("other.xlsx", "data/raw holds: 评论.csv"),
        ("data\raw\a.csv", "Put an r before"),
    ],
)
def test_a_missing_file_gets_help(in_notebooks, path, help):
    with pytest.raises(cd.InputError, match=help):
        cd.read(path)


def test_outputs_go_to_the_workspace(in_notebooks, home):
    part = cd.detect(cd.read())
    folders = {None: "data/processed/report", "data/processed/a": "data/processed/a", "b": "b", "../c": "c"}
    for given, expected in (folders | {"./d": "notebooks/d"}).items():
        assert cd.Report(part, output_dir=given).folder.resolve() == home / expected
    cd.save(part, "data/processed/a.gexf"), cd.save(part, "b.gexf")
    assert (home / "data/processed/a.gexf").exists() and (home / "notebooks/b.gexf").exists()


def test_a_file_named_like_the_sample_is_the_users(home, monkeypatch):
    monkeypatch.chdir(home)
    cd.save(cd.read(selection_file(home / "in.csv", 12)), home / "data/raw" / cd.sample()[0].name)
    assert len(cd.read().words) == 12


@pytest.mark.parametrize("version", NOTEBOOKS)
def test_the_command_runs_the_workspaces_notebook(home, version):
    path = shutil.copyfile(NOTEBOOKS[version], home / "notebooks/report.ipynb")
    source = selection_file(home / "data/raw/in.csv", 20)
    (home / "notebooks/drop.txt").write_text("词1", "utf-8")
    set_parameters(path, input=str(source), drop="drop.txt", top=15, output_dir="../data/processed/tuned", **QUICK)
    notebook = nbformat.read(path, 4)
    notebook.cells.append(nbformat.v4.new_code_cell("print('my own', 'cell')"))
    nbformat.write(notebook, path)
    before, folder = path.read_bytes(), home / "data/processed/tuned"

    done = command("report", "--top", "14", cwd=home)
    assert done.returncode == 0 and "Running notebooks/report.ipynb" in done.stdout, done.stderr
    words = pd.read_csv(folder / "communities.csv")["word"]
    assert len(words) == 14 and "词1" not in set(words) and "14 个词形成" in page_text(folder)
    saved = (folder / "report.ipynb").read_text("utf-8")
    assert "my own cell" in saved and home.parent.name not in saved
    assert path.read_bytes() == before

    # Version 1 passes on no min_frequency, which must not be lost.
    done = command("report", "--min-frequency", "10000", cwd=home)
    assert done.returncode == 1 and "min_frequency=10000 leaves" in done.stderr
    done = command("report", "-f", folder / "options.yaml", "-o", "again", cwd=home)
    assert pd.read_csv(home / "again/communities.csv")["word"].equals(words), done.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("input = “a.csv”", "straight quotation marks"),
        ("output_dir = str(1)", "-o"),
        ("lang = 'zh'\nkk = 1", "你是想写 'k'"),
    ],
)
def test_a_fault_in_the_workspaces_notebook_is_named(home, line, cause):
    set_parameters(home / "notebooks/report.ipynb", line)
    done = command("report", cwd=home)
    assert done.returncode == 1 and cause in done.stderr and "Traceback" not in done.stderr
    assert not list(home.glob("data/processed/*"))


@pytest.mark.parametrize("version", ["version1", "version2"])
def test_the_command_refuses_a_slip_in_a_stored_notebook(home, version):
    path = shutil.copyfile(ROOT / "tests" / version / "report.ipynb", home / "notebooks/report.ipynb")
    set_parameters(path, "resolutoin = 3")
    assert "Did you mean 'resolution'" in command("report", cwd=home).stderr


def test_a_flag_is_not_silently_overruled(home):
    notebook = nbformat.read(home / "notebooks/report.ipynb", 4)
    notebook.cells.insert(3, nbformat.v4.new_code_cell("k = 5"))
    nbformat.write(notebook, home / "notebooks/report.ipynb")
    assert "sets k again" in command("report", "--k", "3", cwd=home).stderr
