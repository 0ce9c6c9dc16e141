"""What Windows users meet: a missing runtime, a launcher to double-click, and a file that Word holds open."""

import os
import subprocess
import sys

import pytest
from made import QUICK, command, corpus, snapshot

import cdwork as cd
from cdwork.messages import speaking
from cdwork.workspace import launcher


@pytest.mark.parametrize(
    ("library", "error"),
    [
        ("igraph", "ImportError('DLL load failed while importing _igraph')"),
        ("numba", "OSError(\"Could not find/load shared object file 'llvmlite.dll'\")"),
    ],
)
def test_a_missing_runtime_is_named_with_its_remedy(tmp_path, library, error):
    (tmp_path / f"{library}.py").write_text(f"raise {error}")
    done = command("report", "--lang", "zh", "-o", "out", cwd=tmp_path, PYTHONPATH=str(tmp_path))
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert f"无法加载 {library}" in done.stderr and "vc_redist.x64.exe" in done.stderr


@pytest.mark.parametrize(("console", "written"), [("gbk", "gbk"), ("cp437", "utf-8")])
def test_the_windows_launcher_keeps_an_odd_path_as_text(tmp_path, monkeypatch, console, written):
    monkeypatch.setattr(launcher, "CONSOLE", console)
    monkeypatch.setattr(launcher, "sys", type("sys", (), {"platform": "win32", "executable": r"C:\张三 & %A%\p.exe"}))
    with speaking("zh"):
        path = launcher.add_launcher(tmp_path)
    assert path.name == "打开工作台.bat"
    assert path.read_text(written).splitlines()[-2] == r'"C:\张三 & %%A%%\p.exe" -P -m cdwork lab --lang zh'
    assert (b"chcp 65001" in path.read_bytes()) == (written == "utf-8")
    assert launcher.add_launcher(tmp_path) == path


@pytest.mark.skipif(os.name != "posix", reason="stands a shell script in for Python")
def test_the_launcher_starts_in_its_own_folder(tmp_path, monkeypatch):
    (python := tmp_path / "it's $a python").write_text('#!/bin/sh\necho "$PWD" "$@"')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    (home := tmp_path / "我的 课题").mkdir()
    assert subprocess.check_output([launcher.add_launcher(home)]).decode() == f"{home} -P -m cdwork lab --lang en\n"


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace an open file")
def test_a_word_file_that_is_open_stops_the_report_and_nothing_changes(tmp_path):
    cd.Report(corpus(9), output_dir=tmp_path, **QUICK).save()
    before = snapshot(tmp_path)
    with (tmp_path / "report.docx").open("rb"), pytest.raises(cd.InputError, match=r"report\.docx.*open in"):
        cd.Report(corpus(12), output_dir=tmp_path, **QUICK).save()
    assert snapshot(tmp_path) == before
