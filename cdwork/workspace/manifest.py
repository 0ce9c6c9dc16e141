"""`.cdwork.json`: the record, in a report's folder, of the files that cdwork wrote there and the files that it read."""

import hashlib
import json
from collections.abc import Collection, Mapping
from pathlib import Path

MANIFEST = ".cdwork.json"
VERSION = 2
UNKNOWN = ""  # stands for a checksum, which no file then matches


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def written(folder: Path) -> dict[str, str]:
    """Each file that cdwork wrote in the folder, with the checksum that it had then."""
    files = listed(folder / MANIFEST)
    return {
        name: digest for name, digest in files.items() if (folder / name).resolve().is_relative_to(folder.resolve())
    }


def listed(record: Path) -> dict[str, str]:
    """The names and checksums in a manifest of any version, wherever it lies."""
    files = _load(record).get("files", {})
    if isinstance(files, list):
        # Version 1 has no checksums, and left the page off the list when the notebook was run after the command.
        return dict.fromkeys([*files, "report.html", "report.ipynb"], UNKNOWN)
    return files


def inputs(folder: Path) -> list[tuple[str, str]]:
    """The name and checksum of each file that the folder's report was made from."""
    return [(name, digest) for name, digest in _load(folder / MANIFEST).get("inputs", [])]


def write(folder: Path, files: Mapping[str, str], read: Collection[tuple[str, str]] = ()) -> None:
    record = {"version": VERSION, "files": dict(files), "inputs": list(read)}
    (folder / MANIFEST).write_text(json.dumps(record), "utf-8")


def _load(record: Path) -> dict:
    try:
        return dict(json.loads(record.read_bytes()))
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
        return {}
