"""The file in a workspace that opens its workbench by double-click, with no terminal and no environment to activate."""

import shlex
import sys
from pathlib import Path

from cdwork.messages import Text, language

NAME = Text("Open the workbench", "打开工作台")
CONSOLE = "oem"  # the encoding in which Windows reads a batch file


def add_launcher(folder: Path) -> Path:
    """A workspace that has one, in either language, keeps it."""
    ending = {"win32": ".bat", "darwin": ".command"}.get(sys.platform, ".sh")
    for name in (NAME, NAME.zh):
        if (folder / f"{name}{ending}").exists():
            return folder / f"{name}{ending}"
    path = folder / f"{NAME.to(language())}{ending}"
    # -P, or a student's own random.py in the workspace would stand in for Python's.
    arguments = f"-P -m cdwork lab --lang {language()}"
    path.write_bytes(_batch_file(arguments) if ending == ".bat" else _shell_script(arguments))
    path.chmod(0o755)
    return path


def _batch_file(arguments: str) -> bytes:
    python = sys.executable.replace("%", "%%")
    lines = f'pushd "%~dp0"\r\n"{python}" {arguments}\r\nif errorlevel 1 pause\r\n'
    try:
        return f"@echo off\r\n{lines}".encode(CONSOLE)
    except UnicodeEncodeError:  # as for a Chinese user name on an English Windows
        return f"@echo off\r\nchcp 65001 >nul\r\n{lines}".encode()


def _shell_script(arguments: str) -> bytes:
    return f'#!/bin/sh\ncd "$(dirname "$0")" || exit\nexec {shlex.quote(sys.executable)} {arguments}\n'.encode()
