"""Brings back a user's files from the stage of an earlier release's killed save.

Those releases moved each file that they replaced into the stage as `.old0`, `.old1` and so on, and put named copies
of the edited ones in the stage's own `kept-N`. Either may be the only copy.
"""

import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

from cdwork.messages import NOTHING, Text, joined
from cdwork.workspace import manifest
from cdwork.workspace.folder_lock import turn
from cdwork.workspace.shelves import close_shelf, open_shelf

INTERRUPTED = Text("An earlier save was broken off.", "之前有一次保存中途被打断。")
MANIFEST_STARTS = (b'{"version": 2, "files": ', b'{"files": ')
ZIP_PARTS = {"word/document.xml": ".docx", "xl/workbook.xml": ".xlsx"}
MARKS = {b"\x89png": ".png", b"<!doctype html": ".html", b"<svg": ".svg", b'"cells":': ".ipynb"}


def holds_earlier_files(stage: Path) -> bool:
    return any(stage.glob(".old*")) or any(stage.glob("kept-*"))


def rescue(stage: Path) -> Text:
    """Move whatever may be the user's to a shelf, and then remove the stage."""
    folder = stage.parent
    with turn(folder):  # a live save holds such files only during its own turn
        _restore_manifest(stage)
        files = _only_copies(stage)
        note = _shelve(files, folder) if files else NOTHING
        shutil.rmtree(stage, ignore_errors=True)
    return note


def _restore_manifest(stage: Path) -> None:
    """It was moved first. Without it, the files that were not yet moved would be refused as foreign."""
    record = stage.parent / manifest.MANIFEST
    for path in stage.glob(".old*"):
        if _is_manifest(path) and not record.exists():
            path.replace(record)


def _only_copies(stage: Path) -> dict[str, Path]:
    """The files that are neither as cdwork wrote them nor on a shelf already, each under the name to give it."""
    folder = stage.parent
    nameless = sorted(stage.glob(".old*"))
    records = [path for path in nameless if _is_manifest(path)]
    known = {digest for path in (folder / manifest.MANIFEST, *records) for digest in manifest.listed(path).values()}
    known |= {manifest.checksum(path) for path in _shelved(folder).values()}

    candidates = {name.split("/", 1)[1]: path for name, path in _shelved(stage).items()}
    candidates |= {_new_name(path): path for path in nameless if path not in records}
    files = {}
    for name, path in candidates.items():
        digest = manifest.checksum(path)
        if digest not in known:
            files[name] = path
            known.add(digest)
    return files


def _shelved(folder: Path) -> dict[str, Path]:
    files = (path for path in folder.glob("kept-*/**/*") if path.is_file() and path.name != manifest.MANIFEST)
    return {path.relative_to(folder).as_posix(): path for path in files}


def _shelve(files: dict[str, Path], folder: Path) -> Text:
    shelf = open_shelf(folder, files, unchanged={})
    for name, path in files.items():
        (shelf / name).parent.mkdir(parents=True, exist_ok=True)
        path.replace(shelf / name)
    return joined([INTERRUPTED, close_shelf(shelf)])


def _is_manifest(path: Path) -> bool:
    return _start(path).startswith(MANIFEST_STARTS)


def _new_name(path: Path) -> str:
    return f"recovered-{path.name.removeprefix('.old')}{_ending(path)}"


def _ending(path: Path) -> str:
    """Told from the content, so that a double click opens the file."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return next((ending for part, ending in ZIP_PARTS.items() if part in archive.namelist()), ".zip")
    start = _start(path).lower()
    return next((ending for mark, ending in MARKS.items() if mark in start), ".txt")


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(500)
