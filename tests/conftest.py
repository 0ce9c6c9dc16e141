import os
import shutil
from pathlib import Path

import pytest
from made import AWKWARD, command, selection_file
from playwright.sync_api import sync_playwright

from cdwork import workspace

ROOT = Path(__file__).parent.parent
CHROMIUM = os.environ.get("CDWORK_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")

os.environ["LANGUAGE"] = "en"  # the tests read English messages, whatever the system's language


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs chromium on PATH, or its path in CDWORK_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def home(tmp_path):
    """A new workspace."""
    workspace.create(tmp_path / "课题")
    return tmp_path / "课题"


@pytest.fixture(scope="session")
def shared():
    """The evaluation data, which lies beside the project and is not part of it."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the evaluation data is not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def report(tmp_path_factory):
    """The folder of one full report on awkward words, made the hard way: an odd path and a GBK console."""
    home = tmp_path_factory.mktemp("中文 {path}")
    selection_file(home / "选词矩阵 甲.csv", names=[*AWKWARD, "<img src=x onerror=alert(1)>"])
    done = command("report", "选词矩阵 甲.csv", "-o", "报告 ①😀", cwd=home, PYTHONIOENCODING="gbk", MPLBACKEND="Agg")
    assert done.returncode == 0, done.stderr
    return home / "报告 ①😀"
