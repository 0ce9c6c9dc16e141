"""The report's notebook and the workbench in real JupyterLab, as a beginner uses them."""

import json
import os
import re
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from made import QUICK, command, page_text, selection_file, set_parameters
from playwright.sync_api import expect

import cdwork as cd

pytestmark = pytest.mark.xdist_group("report")

WAIT = 120_000  # milliseconds


class Lab:
    """A JupyterLab that `cdwork lab` starts in a workspace, and a page of 1366 x 768 on it."""

    def __init__(self, home, private, browser):
        self.home, self.private, self.server = home, private, None
        self.page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()

    def start(self, *options):
        folders = {f"JUPYTER_{name}_DIR": str(self.private / name) for name in ("CONFIG", "DATA", "RUNTIME")}
        line = [sys.executable, "-m", "cdwork", "lab", str(self.home), "--no-browser", "--allow-root", *options]
        self.server = subprocess.Popen(
            [*line, "--expose-app-in-browser"], env=os.environ | folders, stderr=subprocess.DEVNULL
        )
        deadline, running = time.monotonic() + WAIT / 1000, self.private / f"RUNTIME/jpserver-{self.server.pid}.json"
        while not running.with_name(f"{running.stem}-open.html").exists():  # written after the address
            assert self.server.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)
        self.about = json.loads(running.read_bytes())

    def open(self, path=""):
        self.page.goto(f"{self.about['url']}lab{path}?token={self.about['token']}")
        return self.page

    def __call__(self, notebook):
        self.start()
        expect(self.open(f"/tree/{notebook}").locator(".jp-StatusBar-Widget")).to_contain_text("Idle", timeout=WAIT)
        return self.page

    def stop(self):
        self.server.terminate()
        self.server.wait()


@pytest.fixture
def lab(home, tmp_path, browser):
    made = Lab(home, tmp_path, browser)
    yield made
    made.page.context.close()
    made.stop()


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


def run_all_with(page, parameters):
    """Replace the parameters cell's text, and Run All."""
    page.evaluate(
        """text => [...jupyterapp.shell.currentWidget.model.cells]
            .find(cell => cell.getMetadata('tags')?.includes('parameters')).sharedModel.setSource(text)""",
        parameters,
    )
    run_all(page)
    until_finished(page)


def test_good_runs_and_bad_ones(home, lab):
    selection_file(home / "data/raw/评论.csv", 24)
    set_parameters(home / "notebooks/report.ipynb", input="评论.csv", **QUICK | {"compare": True})
    good = nbformat.read(home / "notebooks/report.ipynb", 4).cells[2].source
    page, folder = lab("notebooks/report.ipynb"), home / "data/processed/report"
    advice = page.locator(".jp-OutputArea-output", has_text="文字两边要用英文引号").first

    run_all_with(page, f"{good}\ninput = “外卖评论.csv”")
    expect(advice).to_be_in_viewport(ratio=1)
    assert not folder.exists()

    run_all_with(page, good)
    shown = outputs(page)
    assert "结果已保存到 data/processed/report" in json.dumps(shown[-1], ensure_ascii=False)
    assert "24 个词形成 3 个主题" in page_text(folder)
    assert not [each for cell in shown for each in cell if each.get("name") == "stderr" or "ename" in each]
    assert max(map(len, shown)) < 50
    saved = (folder / "report.html").stat().st_mtime_ns

    def assert_nothing_shown_or_saved():
        left = json.dumps(outputs(page), ensure_ascii=False)
        assert "结果已保存" not in left and "个主题" not in left
        assert (folder / "report.html").stat().st_mtime_ns == saved

    run_all_with(page, f"{good}\ninput = “外卖评论.csv”")
    expect(advice).to_be_in_viewport(ratio=1)
    assert_nothing_shown_or_saved()
    # Whether Run All reaches the last cell after a failure is a race, so make sure that it does.
    page.evaluate("jupyterapp.commands.execute('notebook:run-cell').catch(() => {})")
    until_finished(page)
    assert "不保存报告" in outputs(page)[-1][0]["evalue"]
    assert_nothing_shown_or_saved()

    run_all_with(page, f'{good}\ninput = "不存在.xlsx"')
    message = page.locator(".jp-OutputArea-output", has_text="no file or folder 不存在.xlsx").first
    expect(message).to_be_in_viewport()
    expect(message).to_contain_text("data/raw holds: 评论.csv")
    assert_nothing_shown_or_saved()


def test_a_saved_notebook_shows_a_picture_where_the_view_was(home, lab, report):
    shutil.copyfile(report / "report.ipynb", home / "saved.ipynb")
    page = lab("saved.ipynb")
    cell = next(number for number, cell in enumerate(outputs(page)) if "cdwork-otherwise" in json.dumps(cell))
    page.evaluate(f"jupyterapp.shell.currentWidget.content.scrollToItem({cell}, 'end')")
    still = page.locator(".cdwork-otherwise")
    expect(still).to_contain_text("report.html")
    expect(still.locator("img")).to_be_visible()
    assert still.locator("img").evaluate("image => image.naturalWidth") > 0


def test_the_workbench_from_an_upload_to_a_report(home, lab, tmp_path):
    lab.start("--lang", "zh")
    outside = []
    lab.page.context.on(
        "request", lambda sent: re.match("https?://(?!127.0.0.1)", sent.url) and outside.append(sent.url)
    )
    page = lab.open()
    status, fault = page.locator(".cd-status"), page.locator(".cd-left .cd-error:visible")

    def upload(name, content):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="上传文件").click()
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})

    def tab(name):
        page.locator(".cd-workbench .lm-TabBar-tab", has_text=name).click()
        page.wait_for_timeout(300)

    def press(name):
        page.get_by_role("button", name=name, exact=True).first.click()

    expect(page.locator(".cd-empty")).to_contain_text("请在左侧选择或上传文件", timeout=WAIT)
    expect(page.get_by_role("menuitem", name="文件")).to_be_visible()
    assert page.locator(".cd-body").bounding_box()["y"] + page.locator(".cd-body").bounding_box()["height"] < 745

    upload("坏.xlsx", b"not a workbook")
    expect(fault).to_contain_text("坏.xlsx 的扩展名是工作簿", timeout=WAIT)
    # Past the 10 MB at which Jupyter's server would drop the message.
    upload("文献.csv", cd.sample("papers")[0].read_bytes() + (b" " * 100_000 + b"\n") * 110)
    expect(status).to_contain_text("600 篇文献 · 5 个主题", timeout=WAIT)
    expect(fault).to_have_count(0)
    expect(page.frame_locator(".cd-right iframe").locator("#themes label")).to_have_count(5)

    tab("清洗")
    page.get_by_label("影响因素", exact=True).click()
    tab("主题")
    page.get_by_placeholder("这个主题的名称").fill("“公平”与 C:\\路径")
    press("命名")
    expect(page.frame_locator(".cd-right iframe").locator("#themes")).to_contain_text("“公平”与", timeout=WAIT)
    press("一分为二")
    expect(status).to_contain_text("6 个主题", timeout=WAIT)

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(page.locator(".cd-left .lm-mod-current")).to_have_text("数据", timeout=WAIT)
    expect(status).to_contain_text("6 个主题", timeout=WAIT)
    lab.stop()
    lab.start("--lang", "zh")
    page.on("dialog", lambda dialog: dialog.accept())
    lab.open()
    expect(status).to_contain_text("6 个主题", timeout=WAIT)
    press("撤销")
    expect(status).to_contain_text("5 个主题", timeout=WAIT)

    tab("报告")
    page.get_by_label("分组比较").select_option(label="期刊类别")
    page.get_by_label("同时运行其他方法").click()
    press("生成报告")
    expect(page.locator(".cd-busy .cd-status")).to_contain_text("正在生成报告")
    with page.context.expect_page(timeout=WAIT) as opened:
        page.get_by_role("link", name="打开报告").click(timeout=WAIT)
    expect(opened.value.locator("table").first).to_contain_text("“公平”与 C:\\路径")
    expect(opened.value.locator("#groups")).to_contain_text("期刊类别")
    assert not outside

    done = command("report", "--study", "文献", "-o", tmp_path / "again", cwd=home, LANGUAGE="zh")
    assert done.returncode == 0, done.stderr
    assert "删除了 1 个词（影响因素）" in page_text(tmp_path / "again")
    for name in ("report.html", "communities.csv", "options.yaml"):
        assert (tmp_path / "again" / name).read_bytes() == (home / "studies/文献/report" / name).read_bytes()
