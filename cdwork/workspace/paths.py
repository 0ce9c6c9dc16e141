"""Where a path leads, as people type it in a workspace."""

import os
import re
from pathlib import Path

from cdwork.messages import NOTHING, Text, joined, listing, suggestion
from cdwork.workspace.bundled import PAPERS, SAMPLE, is_sample, sample
from cdwork.workspace.manifest import MANIFEST, checksum

SYSTEM_FILES = ("Thumbs.db", "desktop.ini")


def root() -> Path:
    """The current workspace. A kernel starts in its notebook's folder, which lies under notebooks or data/processed."""
    here = Path.cwd()
    for depth, folder in enumerate(here.parents, 1):
        inside = here.is_relative_to(folder / "notebooks") or here.is_relative_to(folder / "data" / "processed")
        if inside and (folder / "data").is_dir() and (folder / "notebooks").is_dir():
            return Path(*[".."] * depth)
    return Path()


def raw_folder() -> Path:
    return root() / "data" / "raw"


def raw_files() -> list[Path]:
    return sorted(path for path in raw_folder().glob("[!.~]*") if path.name not in SYSTEM_FILES)


def default_input() -> list[Path]:
    """What the user has put in the workspace's data/raw, or else the sample."""
    found = raw_files()
    own = [
        path
        for path in found
        if not (path.name in SAMPLE and path.is_file() and is_sample([(path.name, checksum(path))]))
    ]
    return [raw_folder()] if own and own == found else own or sample()  # in a checkout, the sample lies there too


def typed(path: str | os.PathLike[str]) -> Path:
    """A path as people type or paste it. Windows' "Copy as path" adds quotes."""
    return Path(os.path.expanduser(os.fspath(path).strip('"')))  # noqa: PTH111


def names_a_file(words: object) -> bool:
    """Whether an option for words names a file. By its ending, so that a misspelt name is an error and not a word."""
    named = isinstance(words, str) and re.search(r'.\.(txt|csv|tsv|xlsx?|dict?)"?$', words, re.IGNORECASE)
    return bool(named) or isinstance(words, os.PathLike)


def shown(path: Path) -> str:
    """A path fit to share: from the workspace if it lies in its data, or else just a name, as folders name people."""
    path, home = path.resolve(), root().resolve()
    return path.relative_to(home).as_posix() if path.is_relative_to(home / "data") else path.name


def find(path: Path) -> Path | None:
    """Where a path leads: from here, from the workspace, from data/raw, or from where JupyterLab was started."""
    home = root().resolve()
    # Copy Path counts from JupyterLab's own folder, which may lie above the workspace.
    copied = [parent / path for parent in home.parents if (parent / path).is_relative_to(home)]
    places = (
        [path]
        if _is_anchored(path)
        else [path, root() / path, raw_folder() / path, root() / PAPERS.parent / path, *copied]
    )
    # Unlike Path.exists, this does not raise at a name that is too long or holds a null.
    return next(filter(os.path.exists, places), None)


def _is_anchored(path: Path) -> bool:
    return bool(path.anchor) or path.parts[:1] == ("..",)


def help_finding(path: Path) -> Text:
    """What to say after a path that leads nowhere: the likely slip, and what data/raw holds."""
    if not str(path).isprintable():  # as when \r in "data\raw" is read as a line end
        return Text('Put an r before a Windows path: r"data\\raw".', 'Windows 路径前面要加 r，如 r"data\\raw"。')
    names = [each.name for each in raw_files()]
    holds = Text(
        f"data/raw holds: {listing(names, 20) or 'nothing'}.", f"data/raw 中现有：{listing(names, 20, '、') or '无'}。"
    )
    ending = [name for name in names if Path(name).stem == path.name]  # which Windows hides
    return (
        joined([suggestion(path.name, ending, 0) or suggestion(path.name, names), holds])
        if raw_folder().is_dir()
        else NOTHING
    )


def output_folder(given: str | os.PathLike[str] | None) -> Path:
    """A report's folder. A relative one lies in the workspace, unless it starts with a dot or is already here."""
    if given is None:
        processed = root() / "data" / "processed"
        return (processed if processed.is_dir() else root()) / "report"
    path = typed(given)
    if _is_anchored(path) or str(given).startswith(("./", ".\\")) or not path.parts or (path / MANIFEST).exists():
        return path
    return root() / path


def output_file(given: str | os.PathLike[str]) -> Path:
    """Where to save a file: from here, unless it starts with a folder that only the workspace has, such as data."""
    path = typed(given)
    first = Path(*path.parts[:1])
    return root() / path if len(path.parts) > 1 and not first.is_dir() and (root() / first).is_dir() else path
