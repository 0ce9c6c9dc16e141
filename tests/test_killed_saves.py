"""A save that is killed at any file operation leaves the user's edit in view, and the next save succeeds."""

import io
import json
import os
import shutil
import sys
import traceback
import warnings
import zipfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
from made import snapshot

from cdwork.messages import InputError, speaking
from cdwork.report.folder import publish_index, publish_report
from cdwork.workspace import manifest
from cdwork.workspace.safe_writing import publish, staging

forking = pytest.mark.skipif(not hasattr(os, "fork"), reason="kills a forked child")

EDIT = b"my own chapter"
FILES = {
    "old": ["figures/gone.png", "report.docx", "report.html"],
    "new": ["figures/added.png", "report.docx", "report.html"],
}
CHANGES = ("os.mkdir", "os.rename", "os.remove", "os.rmdir")  # as Python's audit events name them
KILLED = 9
EARLIER_STAGE = ".cdwork-0123abcd"  # as earlier releases named them; once emptied, it may stay for a day


def fill(stage, run):
    for name in FILES[run]:
        (stage / name).parent.mkdir(exist_ok=True)
        (stage / name).write_text(f"{run} {name}")


def save(folder, run="new"):
    with staging(folder) as stage:
        fill(stage, run)
        return publish_report(stage, folder, ())


def save_as_the_command(folder):
    with staging(folder) as stage:
        save(stage)
        publish_report(stage, folder, ())


def save_without_manifest(folder):
    with staging(folder) as stage:
        fill(stage, "new")
        publish(stage, folder)


@contextmanager
def open_in_word(name):
    """Refuse the first move of a file to this name, which comes after all the earlier files have left."""
    replace, refused = Path.replace, []

    def locked(source, target):
        if target.name == name and not target.parent.name.startswith("kept-") and not refused:
            refused.append(name)
            raise PermissionError(13, "Permission denied", str(source))
        return replace(source, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", locked)
        yield


def save_and_roll_back(folder):
    with open_in_word("report.html"), pytest.raises(InputError, match=r"report\.html.*open in"):
        save(folder)


def killed_at(step, action, folder):
    """Run the action in a child that dies, with no cleanup, at this step. False if it had fewer steps."""
    steps = count(1)

    def die_in_time(event, arguments):
        writing = event == "open" and "w" in (arguments[1] or "")
        if (writing or event in CHANGES) and next(steps) == step:
            os._exit(KILLED)
        if writing and next(steps) == step:  # with the file opened, and still empty
            os.close(os.open(arguments[0], os.O_WRONLY | os.O_CREAT | os.O_TRUNC))
            os._exit(KILLED)

    with warnings.catch_warnings(action="ignore"):  # of other threads, which the child does not need
        child = os.fork()
    if not child:
        try:
            sys.addaudithook(die_in_time)
            action(folder)
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert code in (0, KILLED)
    return code == KILLED


def after_each_kill(action, start):
    """Copies of the folder, as a kill at each step of the action leaves it."""
    for step in count(1):
        folder = shutil.copytree(start, start.with_name(f"{start.name}-{step}"))
        if not killed_at(step, action, folder):
            assert step > 10
            return
        yield folder


def in_view(folder):
    files = {path.as_posix(): content for path, content in snapshot(folder).items() if content is not False}
    return {name: content for name, content in files.items() if "/." not in f"/{name}"}


def assert_recovers(folder):
    save(folder)
    files = in_view(folder)
    (kept,) = (name for name, content in files.items() if content == EDIT)
    shelf = kept.split("/")[0]
    assert shelf.startswith("kept-") and manifest.written(folder / shelf)
    assert files == {kept: EDIT} | {name: f"new {name}".encode() for name in FILES["new"]}
    assert manifest.written(folder) == {name: manifest.checksum(folder / name) for name in FILES["new"]}
    assert {path.name for path in folder.glob("*/")} - {EARLIER_STAGE} == {"figures", shelf}


@pytest.fixture
def edited(tmp_path):
    """A report whose Word file has been edited."""
    save(tmp_path / "out", "old")
    (tmp_path / "out/report.docx").write_bytes(EDIT)
    return tmp_path / "out"


@forking
@pytest.mark.parametrize("action", [save_as_the_command, save_and_roll_back])
def test_a_kill_at_any_step(edited, action):
    for folder in after_each_kill(action, edited):
        files = in_view(folder)
        assert EDIT in files.values()
        runs = {content[:3] for name, content in files.items() if not name.startswith("kept-")}
        assert not {b"old", b"new"} <= runs
        assert_recovers(folder)


@forking
def test_a_second_kill_at_any_step_of_the_recovery(edited):
    halfway = next(each for each in after_each_kill(save, edited) if (each / "kept-1/report.docx").exists())
    for folder in after_each_kill(save, halfway):
        assert EDIT in in_view(folder).values()
        assert_recovers(folder)


@forking
def test_a_kill_among_several_files_without_a_manifest(edited):
    (edited / manifest.MANIFEST).unlink()
    new = {name: f"new {name}".encode() for name in FILES["new"]}
    for folder in after_each_kill(save_without_manifest, edited):
        files = in_view(folder)
        assert EDIT in files.values() or new.items() <= files.items()
        shelved = [name for name, content in files.items() if content == EDIT and name.startswith("kept-")]
        save_without_manifest(folder)
        assert (new | dict.fromkeys(shelved, EDIT)).items() <= in_view(folder).items()
        assert not list(folder.glob(".cdwork-*"))


@forking
def test_a_killed_index_leaves_the_report_beside_it_ours(edited):
    def save_index(folder):
        with staging(folder) as stage:
            (stage / "index.html").write_text(str(os.getpid()))
            publish_index(stage, folder)

    save_index(edited)
    for folder in after_each_kill(save_index, edited):
        assert "kept-" in save(folder)[-1]


@forking
def test_a_file_edited_on_a_killed_saves_shelf_is_kept_and_named(edited):
    folder = next(each for each in after_each_kill(save, edited) if (each / "kept-1/report.html").exists())
    (folder / "kept-1/report.html").write_text("changed since")
    assert "kept-1: report.docx, report.html." in save(folder)[0]
    assert not save(folder)


def test_a_failure_leaves_no_trace(edited):
    (edited / "figures/gone.png").write_text("relabelled")
    before = snapshot(edited)
    save_and_roll_back(edited)
    assert snapshot(edited) == before


def word_file():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("word/document.xml", "mine")
    return content.getvalue()


def kill_an_earlier_release(folder, copied):
    """As it left a folder after moving all but the page away. Version 1 made no named copies."""
    stage = folder / EARLIER_STAGE
    stage.mkdir()
    fill(stage, "new")
    if copied:
        (stage / "kept-1").mkdir()
        shutil.copy(folder / "report.docx", stage / "kept-1")
    for number, name in enumerate([manifest.MANIFEST, "figures/gone.png", "report.docx"]):
        (folder / name).rename(stage / f".old{number}")
    return stage


@pytest.mark.parametrize(("copied", "name"), [(True, "report.docx"), (False, "recovered-2.docx")])
def test_an_earlier_releases_hidden_copy_is_rescued(edited, capsys, copied, name):
    (edited / "report.docx").write_bytes(mine := word_file())
    stage = kill_an_earlier_release(edited, copied)
    os.utime(stage, (0, 0))
    with speaking("zh"):
        save(edited)
    assert f"已保留在 kept-1 文件夹中：{name}。" in capsys.readouterr().out
    assert in_view(edited / "kept-1") == {name: mine}
    assert not stage.exists()


def test_version_1s_hidden_files_are_all_rescued(edited):
    """It has no checksums to tell an edit by."""
    (edited / manifest.MANIFEST).write_text(json.dumps({"files": FILES["old"], "inputs": []}))
    kill_an_earlier_release(edited, copied=False)
    save(edited)
    assert in_view(edited / "kept-1") == {"recovered-1.txt": b"old figures/gone.png", "recovered-2.txt": EDIT}


@forking
def test_a_kill_at_any_step_of_a_rescue(edited):
    def rescue(folder):
        with staging(folder):
            pass

    kill_an_earlier_release(edited, copied=True)
    for folder in after_each_kill(rescue, edited):
        assert_recovers(folder)


def test_a_live_runs_stage_is_left_alone_however_old(edited):
    with staging(edited) as live:
        fill(live, "new")
        os.utime(live, (0, 0))
        before = snapshot(live)
        save(edited)
        assert snapshot(live) == before


@pytest.mark.parametrize("name", [EARLIER_STAGE, ".cdwork-elsewhere-999999999-abc123"])
def test_a_stage_of_unknown_owner_goes_after_a_day(edited, name):
    (stage := edited / name).mkdir()
    save(edited)
    assert stage.exists()
    os.utime(stage, (0, 0))
    save(edited)
    assert not stage.exists()
