"""The file in a workspace that opens its workbench by double-click, with no terminal and no environment to activate."""

import shlex
import sys
from pathlib import Path

from cdwork.messages import Text, language

NAME = Text("Open the workbench", "打开工作台")


def add_launcher(folder: Path) -> Path:
    """A workspace that has one, in either language, keeps it."""
    ending = {"win32": ".bat", "darwin": ".command"}.get(sys.platform, ".sh")
    for name in (NAME, NAME.zh):
        if (folder / f"{name}{ending}").exists():
            return folder / f"{name}{ending}"
    path = folder / f"{NAME.to(language())}{ending}"
    # -P, or a student's own random.py in the workspace would stand in for Python's.
    arguments = f"-P -m cdwork lab --lang {language()}"
    if ending == ".bat":
        python = sys.executable.replace("%", "%%")
        # Code page 65001 has the lines after it read as UTF-8, and pause keeps an error in view.
        lines = ["@echo off", "chcp 65001 >nul", 'pushd "%~dp0"', f'"{python}" {arguments}', "if errorlevel 1 pause"]
    else:
        lines = ["#!/bin/sh", 'cd "$(dirname "$0")" || exit', f"exec {shlex.quote(sys.executable)} {arguments}"]
    path.write_text("\n".join([*lines, ""]), "utf-8")
    path.chmod(0o755)
    return path
