"""Replaces an earlier report in a folder, and never loses a file that someone else wrote or changed there."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Collection, Iterable
from itertools import count
from pathlib import Path

from filelock import FileLock

from cdwork.messages import InputError, Text, listing
from cdwork.workspace import manifest
from cdwork.workspace.safe_writing import publish, staged

PAGE, NOTEBOOK, OPTIONS_FILE = "report.html", "report.ipynb", "options.yaml"
CHAPTER, SUMMARY = "report.docx", "summary.json"
# A user's own file may well have one of these names. It then stays, and ours takes the second.
SECOND_NAMES = {
    OPTIONS_FILE: "report-options.yaml",
    CHAPTER: "report-draft.docx",
    SUMMARY: "report-summary.json",
    "nodes.csv": "report-nodes.csv",
}
INDEX = "index.html"  # of a batch, which can share a folder with a single report


def refuse_foreign(folder: Path, names: Iterable[str]) -> None:
    """Refuse to write files whose names are taken by files that cdwork did not write."""
    ours = manifest.written(folder)
    if taken := [name for name in names if name not in ours and (folder / name).exists()]:
        raise InputError(
            f"{folder} holds files that are not from a report and would be replaced: {listing(taken, 3)}. "
            "Move them, or choose another folder.",
            f"{folder} 中有不属于报告的文件会被覆盖：{listing(taken, 3, '、')}。请把它们移走，或换一个文件夹。",
        )


def publish_report(stage: Path, folder: Path, inputs: Collection[tuple[str, str]]) -> list[Text]:
    """Move a staged report into its folder, and say what was kept of the files that it replaces."""
    with _turn(folder):
        ours = manifest.written(folder)
        notes = [_spare(name, stage) for name in SECOND_NAMES if name not in ours and (folder / name).exists()]
        fresh = _checksums(stage)
        refuse_foreign(folder, fresh)
        # An earlier run's notebook goes with the rest of its analysis, unless it is the one that is running.
        running = Path(os.environ.get("JPY_SESSION_NAME", "")).name == NOTEBOOK and folder.samefile(".")
        stale = ours.keys() - {*fresh, INDEX, *([NOTEBOOK] if running else [])}
        return notes + _replace(stage, folder, fresh, stale, inputs)


def _spare(name: str, stage: Path) -> Text:
    (stage / name).rename(stage / SECOND_NAMES[name])
    return Text(
        f"The folder has a file {name} of yours, so this report's is named {SECOND_NAMES[name]}.",
        f"文件夹中已有你自己的 {name}，因此本报告的这个文件改名为 {SECOND_NAMES[name]}。",
    )


def own_file(folder: Path, name: str) -> Path:
    """A report's file, under whichever of its two names it has."""
    return folder / (SECOND_NAMES[name] if SECOND_NAMES.get(name) in manifest.written(folder) else name)


def publish_index(stage: Path, folder: Path) -> list[Text]:
    """Move a batch's index into its folder. Version 1 recorded no index, so an unknown one is kept, not refused."""
    with _turn(folder):
        return _replace(stage, folder, _checksums(stage), set(), manifest.inputs(folder))


def _turn(folder: Path) -> FileLock:
    """Two runs at once take turns, so that their files never mix."""
    key = hashlib.sha256(bytes(folder.resolve())).hexdigest()[:16]
    return FileLock(Path(tempfile.gettempdir(), f"cdwork-{key}.lock"))


def _checksums(stage: Path) -> dict[str, str]:
    return {name: manifest.checksum(stage / name) for name in staged(stage) if name != manifest.MANIFEST}


def _replace(
    stage: Path, folder: Path, fresh: dict[str, str], stale: set[str], inputs: Collection[tuple[str, str]]
) -> list[Text]:
    earlier = {name: digest for name, digest in manifest.written(folder).items() if (folder / name).is_file()}
    changed = [
        name
        for name in sorted({*fresh, *stale})
        if (folder / name).is_file() and manifest.checksum(folder / name) not in (earlier.get(name), fresh.get(name))
    ]
    notes = [_keep(changed, folder, stage)] if changed else []
    manifest.write(stage, {name: digest for name, digest in earlier.items() if name not in stale} | fresh, inputs)
    publish(stage, folder, stale=stale, inputs=inputs)
    return notes


def _keep(names: list[str], folder: Path, stage: Path) -> Text:
    """Stage a copy of these files in a new subfolder, so that it arrives with the report or not at all."""
    shelf = next(name for number in count(1) if not (folder / (name := f"kept-{number}")).exists())
    for name in names:
        (stage / shelf / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(folder / name, stage / shelf / name)
    manifest.write(stage / shelf, dict.fromkeys(names, manifest.UNKNOWN))  # so that no later read takes them for data
    return Text(
        f"These files may hold your changes, so they were kept in the folder {shelf}: {listing(names, 5)}.",
        f"以下文件可能有你做过的修改，已保留在 {shelf} 文件夹中：{listing(names, 5, '、')}。",
    )
