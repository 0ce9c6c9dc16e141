"""The report's notebook in real JupyterLab, as a beginner runs it."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest
from made import QUICK, page_text, selection_file, set_parameters, snapshot
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("report")

WAIT = 120_000  # milliseconds


@pytest.fixture
def lab(home, tmp_path, browser):
    """Opens a notebook of the workspace in a JupyterLab that `cdwork lab` started."""
    private = {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    options = [
        "--no-browser",
        "--allow-root",
        "--expose-app-in-browser",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    line = [sys.executable, "-m", "cdwork", "lab", str(home), *options]
    server = subprocess.Popen(line, env=os.environ | private, stderr=subprocess.DEVNULL)
    page = browser.new_page(viewport={"width": 1366, "height": 768})

    def open_notebook(path):
        deadline = time.monotonic() + WAIT / 1000
        while not list(tmp_path.glob("RUNTIME/jpserver-*-open.html")):  # written after the address
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)
        about = json.loads(next(tmp_path.glob("RUNTIME/jpserver-*.json")).read_bytes())
        page.goto(f"{about['url']}lab/tree/{path}?token={about['token']}")
        expect(page.locator(".jp-StatusBar-Widget")).to_contain_text("Idle", timeout=WAIT)
        return page

    yield open_notebook
    page.close()
    server.terminate()
    server.wait()


def run_all(page):
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()


def outputs(page):
    """Each cell's outputs, from the model: JupyterLab draws only the cells in view."""
    return page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells.map(cell => cell.outputs || [])")


def until_finished(page):
    page.wait_for_timeout(500)
    page.wait_for_function(
        "[...jupyterapp.shell.currentWidget.model.cells].every(cell => cell.executionState !== 'running')", timeout=WAIT
    )


def test_a_good_run_and_then_a_bad_one(home, lab):
    selection_file(home / "data/raw/评论.csv", 24)
    set_parameters(home / "notebooks/report.ipynb", input="评论.csv", **QUICK | {"compare": True})
    page, folder = lab("notebooks/report.ipynb"), home / "data/processed/report"

    run_all(page)
    until_finished(page)
    shown = outputs(page)
    assert "结果已保存到 data/processed/report" in json.dumps(shown[-1], ensure_ascii=False)
    assert "24 个词形成 3 个主题" in page_text(folder)
    assert not [each for cell in shown for each in cell if each.get("name") == "stderr" or "ename" in each]
    assert max(map(len, shown)) < 50
    before = snapshot(folder)

    parameters = page.locator(".jp-CodeCell .cm-content").first
    page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(1)")
    parameters.click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text('\ninput = "不存在.xlsx"')
    run_all(page)
    until_finished(page)
    message = page.locator(".jp-OutputArea-output", has_text="no file or folder 不存在.xlsx").last
    expect(message).to_be_in_viewport()
    expect(message).to_contain_text("data/raw holds: 评论.csv")
    left = json.dumps(outputs(page), ensure_ascii=False)
    assert "结果已保存" not in left and "个主题" not in left
    assert snapshot(folder) == before


def test_a_saved_notebook_shows_a_picture_where_the_view_was(home, lab, report):
    shutil.copyfile(report / "report.ipynb", home / "saved.ipynb")
    page = lab("saved.ipynb")
    cell = next(number for number, cell in enumerate(outputs(page)) if "cdwork-otherwise" in json.dumps(cell))
    page.evaluate(f"jupyterapp.shell.currentWidget.content.scrollToItem({cell}, 'end')")
    still = page.locator(".cdwork-otherwise")
    expect(still).to_contain_text("report.html")
    expect(still.locator("img")).to_be_visible()
    assert still.locator("img").evaluate("image => image.naturalWidth") > 0
