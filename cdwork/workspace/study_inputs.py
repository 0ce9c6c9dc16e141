"""A study's own copies of its input files. The originals are never changed, and no copy is ever replaced."""

import filecmp
import os
import shutil
from itertools import count
from pathlib import Path

from cdwork.messages import InputError, Text, joined
from cdwork.workspace import paths
from cdwork.workspace.safe_writing import STAGE, staging
from cdwork.workspace.study_file import DATA, STUDY_FILE


def found(given: str | os.PathLike[str]) -> Path:
    if (path := paths.find(named := paths.typed(given))) is None:
        missing = Text(f"There is no file or folder {named}.", f"找不到文件或文件夹 {named}。")
        raise InputError(joined([missing, paths.help_finding(named)]))
    return path.resolve()


def copied_in(path: Path, study: Path) -> str:
    """Where in the study this file or folder now lies. A second version keeps its name, in a numbered folder."""
    if path.is_relative_to(study / DATA):
        return path.relative_to(study).as_posix()
    places = (study / DATA / (f"({number})" if number > 1 else "") / path.name for number in count(1))
    target = next(place for place in places if not place.exists() or same(place, path))
    if not target.exists():
        with staging(target.parent) as stage:
            copy(path, stage / path.name)
            (stage / path.name).rename(target)
    return target.relative_to(study).as_posix()


def copy(source: Path, target: Path) -> None:
    (target if source.is_dir() else target.parent).mkdir(parents=True, exist_ok=True)
    for name in files_in(source):
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, target / name)


def same(first: Path, second: Path) -> bool:
    names = files_in(first)
    return names == files_in(second) and all(filecmp.cmp(first / name, second / name, shallow=False) for name in names)


def files_in(path: Path) -> list[Path]:
    """A folder's files by their paths within it, but for Excel's locks and any studies. A file is its own only one."""
    if not path.is_dir():
        return [Path()]
    entries = [each for each in sorted(path.iterdir()) if not each.name.startswith(("~$", STAGE))]
    return [each.name / name for each in entries if not (each / STUDY_FILE).exists() for name in files_in(each)]
