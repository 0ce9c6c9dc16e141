"""Sorts a teacher's folders into what each student handed in, whether or not it can be read."""

import os
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from cdwork.messages import InputError, Text
from cdwork.readers import exports
from cdwork.readers.formats.files import NOT_DATA, SUFFIXES, system_faults
from cdwork.workspace import manifest
from cdwork.workspace.paths import SYSTEM_FILES


class Submission(NamedTuple):
    """`title` tells it from the others, and `stem` is that of its first file without the ending."""

    paths: list[Path]
    title: str
    stem: str
    fault: Text | None


def submissions(inputs: list[Path], output: Path) -> list[Submission]:
    groups = [group for path in inputs if path.is_dir() for group in _in_folder(path, output.resolve())]
    files = [path for path in inputs if path.is_file()]
    groups += (exports(files) if files else []) + [[path] for path in inputs if not path.exists()]
    groups = list({tuple(group): group for group in groups}.values())
    namesakes, found = Counter(group[0].stem for group in groups), []
    for group in groups:
        first = group[0]
        owner = _owner(first, [other[0] for other in groups]) if namesakes[first.stem] > 1 else ""
        title = owner + ", ".join(path.name for path in group)
        found.append(Submission(group, title, owner + first.stem, _fault(first)))
    return found


def _in_folder(folder: Path, output: Path) -> Iterator[list[Path]]:
    """The folder's exports, and whatever else lies there. An empty folder stands for itself."""
    groups = _exports_in(folder)
    accounted = {path.name for group in groups for path in group} | {*manifest.written(folder), *SYSTEM_FILES}
    with system_faults(folder):
        others = [path for path in folder.iterdir() if path.name not in accounted and not NOT_DATA.match(path.name)]
    groups += [[path] for path in others]
    theirs = [group for group in groups if not _is_output(group[0].resolve(), output)]
    yield from sorted(theirs) or [[folder]]


def _exports_in(folder: Path) -> list[list[Path]]:
    try:
        return exports(folder)
    except InputError:  # it holds no data
        return []


def _is_output(path: Path, output: Path) -> bool:
    """An earlier batch may have been written among the submissions."""
    return path == output or (path.parent == output and (path / manifest.MANIFEST).exists())


def _owner(path: Path, everyone: list[Path]) -> str:
    """The folders that tell a file from those of the same name elsewhere, as "张三/"."""
    folder = path.absolute().parent
    rivals = [other.absolute().parent for other in everyone if other.stem == path.stem]
    levels = zip(*(each.parts for each in rivals), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    return "".join(f"{name.strip(':/' + os.sep)}/" for name in folder.parts[shared:])


def _fault(path: Path) -> Text | None:
    """Why it cannot be read, where that is plain without starting a report."""
    if path.is_file() and path.suffix.lower() in (".rar", ".7z"):
        return Text(
            f"{path.name} is an archive that cdwork cannot open. Unpack it, or pack it as a zip.",
            f"cdwork 无法打开 {path.name} 这种压缩包。请先解压，或改用 zip 格式压缩。",
        )
    if path.is_file() and path.suffix.lower() not in SUFFIXES:
        return Text(
            f"{path.name} is not a data file. Ask for the export itself, as xlsx, csv or txt.",
            f"{path.name} 不是数据文件。请提交导出的原始数据（xlsx、csv 或 txt）。",
        )
    if path.is_dir() and not _exports_in(path):
        return Text(f"The folder {path.name} holds no data files.", f"文件夹 {path.name} 中没有数据文件。")
    return None
