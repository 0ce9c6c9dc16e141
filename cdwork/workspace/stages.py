"""Stages: the hidden folders that files are written in. A stage's name tells whether its run is still alive."""

import hashlib
import os
import re
import secrets
import shutil
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path

from cdwork.messages import Text
from cdwork.workspace.rescue import holds_earlier_files, rescue

STAGE = ".cdwork-"
OWNER = re.compile(r"\.cdwork-(?P<computer>\w+)-(?P<process>\d{1,9})-\w+")
ABANDONED = 24 * 3600  # seconds, after which a stage whose process cannot be asked counts as a killed run's


def new_stage(folder: Path) -> Path:
    # Not mkdtemp: on Windows its private permissions would follow the files out.
    stage = folder.resolve() / f"{STAGE}{_this_computer()}-{os.getpid()}-{secrets.token_hex(3)}"
    stage.mkdir()
    return stage


def staged(stage: Path) -> list[str]:
    """The files in a stage, without those of any stage inside it."""
    names = (path.relative_to(stage).as_posix() for path in stage.rglob("*") if path.is_file())
    return sorted(name for name in names if not name.startswith(STAGE))


def destination(folder: Path) -> Path:
    """Where what is written in this folder ends up: the folder itself, unless it is a stage."""
    return folder.parent if folder.name.startswith(STAGE) else folder


def clear_abandoned(folder: Path) -> list[Text]:
    """Remove the stages of killed runs, and say what was rescued from them."""
    notes = []
    for stage in sorted(folder.glob(f"{STAGE}*/")):
        with suppress(OSError):  # it then waits for a later run
            if not OWNER.fullmatch(stage.name) and holds_earlier_files(stage):
                notes.append(rescue(stage))
            elif _is_abandoned(stage):
                shutil.rmtree(stage)
    return [note for note in notes if note]


def _is_abandoned(stage: Path) -> bool:
    import psutil

    owner = OWNER.fullmatch(stage.name)
    if owner and owner["computer"] == _this_computer():
        return not psutil.pid_exists(int(owner["process"]))
    return time.time() - stage.stat().st_mtime > ABANDONED


def _this_computer() -> str:
    """A folder may be shared with another computer, or with WSL, whose process numbers mean nothing here."""
    return hashlib.sha256(os.fsencode(f"{socket.gethostname()} {sys.platform}")).hexdigest()[:4]
