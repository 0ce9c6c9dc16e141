"""A run that is broken off ends with a message, no stray process, and the earlier report whole."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pandas as pd
import psutil
import pytest
from made import selection_file, snapshot

from cdwork.workspace import manifest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and limits")


@pytest.fixture
def home(tmp_path):
    selection_file(tmp_path / "in.csv", 12)
    (tmp_path / "out").mkdir()
    (tmp_path / "out/report.html").write_text("earlier")
    manifest.write(tmp_path / "out", {"report.html": manifest.checksum(tmp_path / "out/report.html")})
    return tmp_path


def start(home, *arguments, prefix=()):
    quick = ["-p", "compare", "false", "-p", "shuffles", "0"]
    line = [*prefix, sys.executable, "-m", "cdwork", "report", "in.csv", "-o", "out", *quick, *arguments]
    return subprocess.Popen(line, cwd=home, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True)


def kernel_of(run, seconds):
    """The run's kernel, once it has computed for this long."""
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        for child in psutil.Process(run.pid).children():
            with suppress(psutil.Error):  # some other child, which has just ended
                if "ipykernel" in " ".join(child.cmdline()) and child.cpu_times().user >= seconds:
                    return child
        time.sleep(0.02)
    raise TimeoutError


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("victim", "sent", "seconds", "message"),
    [
        ("command", signal.SIGINT, 0, "Interrupted"),
        ("command", signal.SIGINT, 2.5, "Interrupted"),
        ("command", signal.SIGTERM, 2.5, "Interrupted"),
        ("kernel", 9, 0, "died"),
        ("kernel", 9, 2.5, "died"),
    ],
)
def test_broken_off(home, victim, sent, seconds, message):
    before = snapshot(home)
    with start(home, "-p", "runs", "1000000", "-p", "compare", "true") as run:
        kernel = kernel_of(run, seconds)
        family = [kernel, *kernel.children()]
        (run if victim == "command" else kernel).send_signal(sent)
        errors = run.communicate(timeout=30)[1]
    assert run.returncode != 0
    assert message in errors
    assert "Traceback" not in errors
    psutil.wait_procs(family, timeout=10)
    assert not any(map(alive, family))
    assert snapshot(home) == before


def test_no_room_to_write(home):
    before = snapshot(home)
    with start(home, prefix=["sh", "-c", 'ulimit -f 100; exec "$@"', "sh"]) as run:
        errors = run.communicate()[1]
    assert run.returncode == 1
    assert "Cannot write to the folder out" in errors
    assert "Traceback" not in errors
    assert snapshot(home) == before


def test_a_folder_that_cannot_be_made(home):
    with start(home, "-o", "in.csv/out") as run:
        assert "Cannot write to the folder in.csv/out" in run.communicate()[1]


def test_two_at_once_leave_one_whole_report(home):
    with start(home, "--top", "8") as first, start(home, "--top", "10") as second:
        assert [run.communicate() and run.returncode for run in (first, second)] == [0, 0]
    words = len(pd.read_csv(home / "out/communities.csv"))
    assert f"{words} 个词形成" in (home / "out/report.html").read_text("utf-8")
    assert f"*Vertices {words}" in (home / "out/network.clu").read_text()
    assert not list(home.glob("out/.cdwork-*"))
