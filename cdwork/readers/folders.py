"""Finds the files of an input on disk."""

import os
import re
from collections.abc import Iterable
from pathlib import Path, PurePath

from cdwork import workspace
from cdwork.messages import InputError, Text, joined
from cdwork.readers.formats.files import NOT_DATA, SUFFIXES, is_data, system_faults
from cdwork.workspace import manifest

PathLike = str | os.PathLike[str]
GOOSEEKER_TABLE = re.compile("(共词矩阵|共现矩阵|选词矩阵|选词匹配|分词效果|选词结果|词频|(正文|句子)?情感分析)表?")


def exports(paths: PathLike | Iterable[PathLike]) -> list[list[Path]]:
    """Split files and folders into exports, each of which `read` takes as one input.

    A zip or a subfolder is one export. GooSeeker tables belong together when their names differ only
    by the table's name, as 共词矩阵-评论.xlsx and 选词矩阵-评论.xlsx do. Any other file stands alone.
    """
    groups: dict[object, list[Path]] = {}
    for given in as_paths(paths):
        for path in _entries(given) if given.is_dir() else [given]:
            project, tables = GOOSEEKER_TABLE.subn("", path.stem)
            loose = tables and path.is_file() and path.suffix.lower() != ".zip"
            key = (path.parent, re.sub(r"[\W_]+", " ", project).strip()) if loose else path
            if path not in groups.setdefault(key, []):
                groups[key].append(path)
    return list(groups.values())


def as_paths(source: PathLike | Iterable[PathLike]) -> list[Path]:
    """Paths that exist. A folder among them holds data."""
    paths = []
    for item in source if isinstance(source, Iterable) and not isinstance(source, str) else [source]:
        if not isinstance(item, str | os.PathLike) or item == "":
            raise InputError(
                f"Expected a file, a folder, a list of files or a DataFrame, not {item!r:.60}.",
                f"输入应为文件、文件夹、文件列表或 DataFrame，而不是 {item!r:.60}。",
            )
        if (path := workspace.find(named := workspace.typed(item))) is None:
            missing = Text(f"There is no file or folder {named}.", f"找不到文件或文件夹 {named}。")
            raise InputError(joined([missing, workspace.help_finding(named)]))
        with system_faults(path):
            if path.is_dir() and not _entries(path):
                raise InputError(
                    f"The folder {path} holds no data files ({', '.join(SUFFIXES)}). Save others in one of "
                    "these forms.",
                    f"文件夹 {path} 中没有数据文件（{'、'.join(SUFFIXES)}）。请把其他文件另存为这些格式之一。",
                )
        paths.append(path)
    if not paths:
        raise InputError("The list of files to read is empty.", "要读取的文件列表是空的。")
    return paths


def files_under(folder: Path, suffixes: tuple[str, ...] = SUFFIXES) -> list[Path]:
    """Every file with one of these endings, in the folder and its subfolders."""
    entries = _entries(folder, suffixes)
    return [file for entry in entries for file in (files_under(entry, suffixes) if entry.is_dir() else [entry])]


def _entries(folder: Path, suffixes: tuple[str, ...] = SUFFIXES) -> list[Path]:
    """The folder's data files, and its subfolders that hold some. What a report wrote there is not data."""
    with system_faults(folder):
        written = manifest.written(folder)
        return [
            path
            for path in sorted(folder.iterdir())
            if path.name not in written
            and not NOT_DATA.match(path.name)
            and (_entries(path, suffixes) if path.is_dir() else is_data(PurePath(path.name), suffixes))
        ]
