"""Shelves: the visible subfolders `kept-1`, `kept-2` and so on, to which a save moves the files that it replaces.

A save opens a shelf before it moves anything, and closes it when the new files are in place. Closing deletes the
files that nobody changed. A killed save leaves its shelf open, and the next one closes it. The caller holds the turn.
"""

import json
import re
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from cdwork.messages import NOTHING, Text, listing
from cdwork.workspace import manifest

SHELF = re.compile(r"kept-\d+")
UNCHANGED = ".unchanged.json"  # in an open shelf, the checksums of the files that closing deletes


def open_shelf(folder: Path, names: Collection[str], unchanged: Mapping[str, str]) -> Path:
    """A new shelf, ready for files of these names."""
    shelf = next(path for number in count(1) if not (path := folder / f"kept-{number}").exists())
    shelf.mkdir()
    (shelf / UNCHANGED).write_text(json.dumps(dict(unchanged)), "utf-8")
    manifest.write(shelf, dict.fromkeys(names, manifest.UNKNOWN))  # so that no later read takes them for data
    return shelf


def open_shelves(folder: Path) -> list[Path]:
    return [shelf for shelf in _shelves(folder) if (shelf / UNCHANGED).exists()]


def close_shelves(folder: Path) -> list[Text]:
    """Close every open shelf in the folder, and say what stays on each."""
    notes = [close_shelf(shelf) for shelf in open_shelves(folder)]
    remove_empty_shelves(folder)
    return [note for note in notes if note]


def close_shelf(shelf: Path) -> Text:
    """Delete its unchanged files, and say what stays."""
    with suppress(OSError):  # it then stays open, and the save has still succeeded
        _delete_unchanged(shelf)
        (shelf / UNCHANGED).unlink()
    kept = sorted(name for name in manifest.written(shelf) if (shelf / name).exists())
    if not kept:
        return NOTHING
    return Text(
        f"These files may hold your changes, so they were kept in the folder {shelf.name}: {listing(kept, 5)}.",
        f"以下文件可能有你做过的修改，已保留在 {shelf.name} 文件夹中：{listing(kept, 5, '、')}。",
    )


def remove_empty_shelves(folder: Path) -> None:
    for shelf in _shelves(folder):
        with suppress(OSError):
            if all(path.is_dir() or path.name in (UNCHANGED, manifest.MANIFEST) for path in shelf.rglob("*")):
                shutil.rmtree(shelf)


def _shelves(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("kept-*/") if SHELF.fullmatch(path.name))


def _delete_unchanged(shelf: Path) -> None:
    try:
        unchanged = json.loads((shelf / UNCHANGED).read_bytes())
    except ValueError:  # the save was killed as it wrote the list
        unchanged = {}
    for path in sorted(shelf.rglob("*"), reverse=True):  # a subfolder's files come before it
        name = path.relative_to(shelf).as_posix()
        with suppress(OSError):
            if path.is_dir():
                path.rmdir()  # only if it is empty
            elif name in unchanged and manifest.checksum(path) == unchanged[name]:
                path.unlink()
