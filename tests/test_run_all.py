"""The report's notebook under Run All, which after a failed cell drops any number of cells and runs the rest."""

import json

import pytest
from conftest import ROOT
from IPython.core.interactiveshell import InteractiveShell
from made import selection_file
from traitlets.config import Config

from cdwork.messages import speak_in_notebook

NOTEBOOKS = {
    "current": ROOT / "notebooks/report.ipynb",
    "version2": ROOT / "tests/version2/report.ipynb",
    "version1": ROOT / "tests/version1/report.ipynb",
}
CHINESE_QUOTES = "input = “评论.csv”"
ADVICE = "文字两边要用英文引号"
strict_versions = pytest.mark.parametrize("notebook", ["current", "version2"], indirect=True)


@pytest.fixture
def shell(home, monkeypatch):
    """A fresh kernel in a workspace that holds one file."""
    selection_file(home / "data/raw/评论.csv", 12)
    monkeypatch.chdir(home / "notebooks")
    made = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    yield made
    made.restore_sys_module_state()
    InteractiveShell.clear_instance()
    speak_in_notebook(None)


@pytest.fixture(autouse=True)
def written(monkeypatch):
    """What reports show and save. They have no sections and one file, to be quick."""
    log = []
    monkeypatch.setattr("cdwork.report.document.Report._blocks", lambda *_: [])
    monkeypatch.setattr("cdwork.report.render.notebook.show", lambda *_: log.append("shown"))
    monkeypatch.setattr("cdwork.report.contents.files", lambda *_: log.append("saved") or {"report.html": b""})
    return log


def run(shell, *cells):
    """Each cell's error, or an empty string."""
    results = [shell.run_cell(code, store_history=True) for code in cells]
    return ["" if each.success else str(each.error_before_exec or each.error_in_exec) or "failed" for each in results]


class Notebook:
    def __init__(self, version, shell):
        self.version, self.shell = version, shell
        cells = [cell for cell in json.loads(NOTEBOOKS[version].read_bytes())["cells"] if cell["cell_type"] == "code"]
        self.code = ["".join(cell["source"]) for cell in cells]
        self.parameters = next(number for number, cell in enumerate(cells) if cell["metadata"].get("tags"))

    def cells(self, typed="", without=None, added=None):
        """Its cells, with a line typed in the parameters cell, a line deleted, or a cell added below it."""
        lines = [line for line in self.code[self.parameters].split("\n") if not line.startswith(f"{without} =")]
        above, below = self.code[: self.parameters], self.code[self.parameters + 1 :]
        return [*above, "\n".join([*lines, typed]), *([added] if added else []), *below]

    def run_all(self, typed="", **changes):
        """The errors, in order."""
        return [error for error in run(self.shell, *self.cells(typed, **changes)) if error]

    @property
    def words(self):
        return len(self.shell.user_ns["report"].partition.labels)


@pytest.fixture(params=NOTEBOOKS)
def notebook(request, shell):
    return Notebook(request.param, shell)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("input = 'missing.csv'", "There is no file or folder missing.csv"),
        ("resolutoin = 3", "Did you mean 'resolution'"),
        (CHINESE_QUOTES, ADVICE),
        ("method = leiden", "NameError"),
        ("lang = 'zh'\nk = 0", "k 应为不小于 1 的整数"),
    ],
)
def test_bad_parameters_never_save_the_last_good_run(notebook, written, typed, cause):
    assert notebook.run_all(typed) and not written
    assert not notebook.run_all() and written[-1] == "saved"
    written.clear()
    assert cause in notebook.run_all(typed)[-1]
    assert not written
    assert not notebook.run_all("folder = 'data/raw/'\ninput = folder + '评论.csv'")


@pytest.mark.parametrize(
    ("notebook", "failing"),
    [
        *((version, CHINESE_QUOTES) for version in NOTEBOOKS),
        ("current", "1 / 0"),
        ("current", "raise KeyboardInterrupt"),
    ],
    indirect=["notebook"],
)
def test_any_failed_cell_stops_whichever_cells_still_run(notebook, shell, written, failing):
    cells = notebook.cells(added="print('my own')")
    assert not any(run(shell, *cells))
    for failed in range(len(cells)):
        for resumed in range(failed + 1, len(cells)):
            if failed < notebook.parameters and resumed <= notebook.parameters:
                continue  # the parameters cell then starts a run of its own
            run(shell, *cells[:failed], f"{failing}\n{cells[failed]}")
            written.clear()
            run(shell, *cells[resumed:])
            assert not written, (failed, resumed)
    assert not notebook.run_all() and written[-1] == "saved"


@strict_versions
def test_a_new_report_of_the_last_runs_themes_is_not_saved(notebook, shell, written):
    notebook.run_all()
    written.clear()
    run(shell, *notebook.cells(CHINESE_QUOTES)[: notebook.parameters + 1], "cd.Report(part).save()")
    assert not written


def test_a_failed_cell_above_the_parameters_counts(shell, written):
    start, *rest = Notebook("current", shell).cells()
    for _ in range(2):
        assert "division by zero" in run(shell, start, "1 / 0", *rest)[3]
        assert not written
        assert not any(run(shell, start, *rest))
        written.clear()


def test_a_result_that_cannot_be_displayed_is_a_failure(notebook, shell, written):
    """ipykernel drops the next cells, though IPython calls the cell a success."""
    notebook.run_all()
    written.clear()
    run(shell, "import sys\nsys.last_value = ValueError()\nget_ipython()._last_traceback_during_displayhook = True")
    run(shell, "del get_ipython()._last_traceback_during_displayhook", notebook.code[-1])
    assert not written


def test_the_advice_needs_no_later_cell(shell, capsys):
    run(shell, *Notebook("current", shell).cells(CHINESE_QUOTES)[:2])
    assert ADVICE in capsys.readouterr().out


def test_running_on_from_the_corrected_parameters_cell_is_enough(notebook, shell):
    notebook.run_all(CHINESE_QUOTES)
    assert not any(run(shell, *notebook.cells()[notebook.parameters :]))


@strict_versions
def test_a_deleted_line_no_longer_counts(notebook):
    assert "Unknown parameter '主题数'" in notebook.run_all("主题数 = 5")[0]
    assert not notebook.run_all("top = 8") and notebook.words == 8
    assert not notebook.run_all(without="top") and notebook.words == 12


@pytest.mark.parametrize("notebook", ["version1"], indirect=True)
def test_version_1_allows_names_of_ones_own(notebook):
    assert not notebook.run_all("title = 'mine'\nseeds = 3")


@pytest.mark.parametrize("typed", ["top: int = 8", "seed = 1; top = 8", "if True:\n    top = 8"])
def test_a_parameter_counts_however_it_is_set(notebook, typed):
    for _ in range(2):
        assert not notebook.run_all(typed, without="top") and notebook.words == 8


@pytest.mark.parametrize("added", ["input = '评论.csv'", "# Parameters\ninput = '评论.csv'\n"])
def test_a_cell_below_the_parameters_adds_to_them(notebook, added):
    for _ in range(2):
        assert not notebook.run_all("input = 'missing.csv'\ntop = 8", added=added) and notebook.words == 8


@pytest.mark.parametrize("added", ["resolutoin = 3", "# Parameters\nresolutoin = 3\n"])
def test_a_slip_below_the_parameters_is_refused(notebook, added):
    assert "Did you mean 'resolution'" in notebook.run_all(added=added)[0]


def test_a_slip_in_a_lessons_injected_parameter_is_refused(shell):
    errors = run(
        shell, "input = None\nepochs = 300", "# Parameters\nepcohs = 3\n", "import cdwork as cd\ncd.check_parameters()"
    )
    assert "Did you mean 'epochs'" in errors[-1]


@pytest.mark.parametrize("check", ["", "cd.check_parameters()"], ids=["own notebook", "lesson"])
def test_an_unrelated_error_elsewhere_blocks_nothing(shell, written, check):
    reading = f"import cdwork as cd\n{check}\npart = cd.detect(cd.read(input))"
    run(shell, "input = None\noutput_dir = 'mine'", f"{reading}\noops")
    for failing in ("1 / 0", "for k in oops: pass", "print(“a”)", "input = 'b.csv'\ncd.read(input)"):
        assert run(shell, failing, "cd.Report(part).save()")[1] == ""
    assert written == ["saved"] * 4


def test_a_lessons_mistyped_parameters_save_nothing(shell, written):
    run(shell, "input = None", "import cdwork as cd\ncd.check_parameters()\npart = cd.detect(cd.read(input))")
    assert ADVICE in run(shell, CHINESE_QUOTES, "cd.Report(part).save()")[1]
    assert not written
