"""Workspaces that earlier releases wrote open whole. scripts/make_stored_workspaces.py made them."""

import json
import shutil
import zipfile

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT
from made import command, page_text, snapshot

import cdwork as cd
from cdwork.steps.notebook_settings import NotebookSettings
from cdwork.workspace.saved_options import options_of_report

REPORT = "data/processed/report"


def unpacked(home, version):
    zipfile.ZipFile(ROOT / "tests" / version / "workspace.zip").extractall(home)
    shutil.copyfile(ROOT / "tests" / version / "report.ipynb", home / "notebooks/report.ipynb")
    shutil.copyfile(cd.sample()[1], home / "data/raw/选词矩阵.xlsx")


@pytest.fixture
def expected(home, monkeypatch):
    """The themes that version 2 showed. The default method now finds quite others."""
    unpacked(home, "version2")
    monkeypatch.chdir(home / "notebooks")
    for module in ("graph.build", "methods.document_themes"):
        monkeypatch.setattr(
            f"cdwork.{module}.learnt", lambda model, *_, **__: np.arange(len(model.documents.first)) % 5
        )
    return json.loads((home / "expected.json").read_bytes())


def opened(*options):
    bench = cd.app(*options)
    bench.start()
    return bench.session


def themes(part):
    return {str(key): str(name) for key, name in cd.documents(part)["community"].fillna("").items()}


def test_every_choice_of_version_2_survives(home, expected):
    before = snapshot(home)
    session = opened()
    part, state = session.part, session.study.state
    assert themes(part) == expected["papers"] and not part.unsettled and cd.studies() == ["文献"]
    assert not {"对策", "微课"} & set(part.network.whole.words) and part.network.whole.records["year"].min() == 2014
    assert list(state.declined) == ["翻转"] and state.report["by"] == "期刊类别"
    told = cd.describe(part, lang="en")
    assert all(each in told for each in ("(“教师”)", "set to 5", "merged the themes", "moved “", "left 4 themes"))
    assert before.items() <= snapshot(home).items()
    assert themes(opened().part) == expected["papers"] and cd.studies() == ["文献"]
    session.undo()
    assert set(themes(session.part).values()) == {*expected["papers"].values(), "3"} - {"丙"}


def test_a_download_added_since_the_report_moves_no_exclusion(home, expected):
    (folder := home / "data/raw/检索").mkdir()
    table = pd.read_csv((home / "data/raw/文献.csv").rename(folder / "文献.csv"))
    table[:100].assign(题名=table["题名"][:100] + "（续）").to_csv(folder / "0 新增.csv", index=False)
    options = (home / "options.yaml").read_text("utf-8").replace("data/raw/文献.csv", "data/raw/检索")
    (home / "options.yaml").write_text(options, "utf-8")
    found = {str(int(key) - 100): name for key, name in themes(opened().part).items() if int(key) > 100}
    assert found == expected["papers"]


def test_with_no_report_the_names_wait(home, expected):
    shutil.rmtree(home / REPORT)
    part = opened().part
    assert part.names is None and {each.name for each in part.waiting} == set("甲乙丙")
    assert themes(part).keys() == expected["papers"].keys() and len(part.unsettled) == 5


def test_a_matrix_needs_no_report(home, expected):
    assert opened(home / "matrix.yaml").part.labels.astype(str).to_dict() == expected["matrix"]


def test_a_notebook_continues_a_report_of_version_2(home, expected):
    options = options_of_report(home / REPORT) | {"method": None}
    part = cd.run(NotebookSettings(**options | {"drop": ["对策", "算法"]}))
    assert themes(part) == {key: name.replace("丙", "3") for key, name in expected["papers"].items()}
    assert "算法" not in part.network.words


def test_the_command_repeats_the_options_of_version_2(home, expected):
    done = command("report", "-f", "options.yaml", "-o", "again", "--lang", "en", cwd=home)
    assert done.returncode == 0, done.stderr
    table = pd.read_excel(home / "again/results.xlsx", "documents", index_col=0, engine="openpyxl")
    assert table["community"].fillna("").astype(str).rename(str).to_dict() == expected["papers"]


def test_the_options_and_report_of_version_1(home):
    unpacked(home, "version1")
    before = pd.read_csv(home / REPORT / "communities.csv")
    done = command("report", "-f", "mine.yaml", cwd=home)
    assert done.returncode == 0, done.stderr
    assert pd.read_csv(home / REPORT / "communities.csv")[["word", "community"]].equals(before[["word", "community"]])
    assert (home / REPORT / "kept-1/results.xlsx").exists()
    assert "Ochiai" in page_text(home / REPORT)
