"""How `cdwork lab` starts JupyterLab. test_jupyterlab.py drives the real one."""

import os
import sys

import pytest
from jupyterlab.labapp import LabApp
from made import command

from cdwork.cli import main


@pytest.fixture
def started(monkeypatch, tmp_path):
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(LabApp, "launch_instance", calls.append)
    return calls


def test_it_serves_only_this_computer_with_this_python(started, home):
    main(["lab", str(home), "--port", "9000", "--lang", "zh"])
    (arguments,) = started
    assert home.samefile(".") and arguments[0] == "--ip=127.0.0.1" and arguments[-2:] == ["--port", "9000"]
    assert not [each for each in arguments if "token" in each]
    assert sys.executable.startswith(os.environ["PATH"].split(os.pathsep)[0]) and os.environ["LANGUAGE"] == "zh_CN"


def test_it_adds_the_workbench_and_never_replaces_one(started, tmp_path):
    main(["lab"])
    assert "cd.app()" in (tmp_path / "workbench.ipynb").read_text("utf-8")
    (tmp_path / "workbench.ipynb").write_text("mine")
    main(["lab"])
    assert (tmp_path / "workbench.ipynb").read_text() == "mine" and len(started) == 2


def test_a_missing_folder_gets_the_command_that_makes_one(tmp_path):
    done = command("lab", "nowhere", cwd=tmp_path)
    assert done.returncode == 1 and "cdwork new nowhere" in done.stderr
