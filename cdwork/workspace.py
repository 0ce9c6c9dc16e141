"""The notebooks and sample that come with cdwork, and a user's own folder of them."""

import os
import re
import shutil
from collections.abc import Collection
from pathlib import Path

from cdwork.manifest import MANIFEST, checksum
from cdwork.messages import NOTHING, Text, joined, listing, suggestion
from cdwork.publishing import unwritable

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout has them beside it.
BUNDLE = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
SAMPLE = ("共词矩阵-评论.xlsx", "选词矩阵-评论.xlsx")
ON_THE_SAMPLE = Text(
    "This report is on cdwork's sample, not on your own data. "
    "To use yours, name it as the input or put it in data/raw.",
    "本报告分析的是 cdwork 自带的示例数据，不是你自己的数据。"
    "如需分析自己的数据，请用 input 指定，或把文件放入 data/raw。",
)


def sample() -> list[Path]:
    """The sample's co-word and selection matrices, for `cdwork.read`: 100 words of Chinese reviews."""
    return [BUNDLE / "data" / "raw" / name for name in SAMPLE]


def is_sample(files: Collection[tuple[str, str]]) -> bool:
    """Whether these names and checksums are all those of the sample's files."""
    named = bool(files) and all(name in SAMPLE for name, _ in files)
    return named and set(files) <= {(path.name, checksum(path)) for path in sample()}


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


def _raw_files() -> list[Path]:
    return sorted(path for path in raw_folder().glob("[!.~]*") if path.name not in ("Thumbs.db", "desktop.ini"))


def default_input() -> list[Path]:
    """What the user has put in the workspace's data/raw, or else the sample."""
    found = _raw_files()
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
    places = [path] if _is_anchored(path) else [path, root() / path, raw_folder() / path, *copied]
    # Unlike Path.exists, this does not raise at a name that is too long or holds a null.
    return next(filter(os.path.exists, places), None)


def _is_anchored(path: Path) -> bool:
    return bool(path.anchor) or path.parts[:1] == ("..",)


def help_finding(path: Path) -> Text:
    """What to say after a path that leads nowhere: the likely slip, and what data/raw holds."""
    if not str(path).isprintable():  # as when \r in "data\raw" is read as a line end
        return Text('Put an r before a Windows path: r"data\\raw".', 'Windows 路径前面要加 r，如 r"data\\raw"。')
    names = [each.name for each in _raw_files()]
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


def create(folder: Path) -> list[Path]:
    """Add whatever a workspace lacks, and return the notebooks that were added. Nothing is overwritten."""
    added = []
    try:
        for name in ("notebooks", "data/raw", "data/processed"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        for notebook in sorted((BUNDLE / "notebooks").glob("*.ipynb")):
            if not (copy := folder / "notebooks" / notebook.name).exists():
                added.append(Path(shutil.copyfile(notebook, copy)))
    except OSError as error:
        raise unwritable(folder, error) from None
    return added
