"""Replaces an earlier report in a folder, and never loses a file that someone else wrote or changed there."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from cdwork.messages import InputError, Text, listing
from cdwork.workspace import manifest
from cdwork.workspace.folder_lock import turn
from cdwork.workspace.safe_writing import exchange
from cdwork.workspace.saved_options import OPTIONS_FILE, SECOND_OPTIONS_FILE
from cdwork.workspace.shelves import close_shelves
from cdwork.workspace.stages import staged

PAGE, NOTEBOOK = "report.html", "report.ipynb"
CHAPTER, SUMMARY = "report.docx", "summary.json"
# A user's own file may well have one of these names. It then stays, and ours takes the second.
SECOND_NAMES = {
    OPTIONS_FILE: SECOND_OPTIONS_FILE,
    CHAPTER: "report-draft.docx",
    SUMMARY: "report-summary.json",
    "nodes.csv": "report-nodes.csv",
}
INDEX = "index.html"  # of a batch, which can share a folder with a single report


def refuse_foreign(folder: Path, names: Iterable[str]) -> None:
    """Refuse to write files whose names are taken by files that cdwork did not write."""
    present = [name for name in names if (folder / name).exists()]
    ours = manifest.written(folder)  # read second, since another run's manifest arrives before its files
    if taken := [name for name in present if name not in ours]:
        raise InputError(
            f"{folder} holds files that are not from a report and would be replaced: {listing(taken, 3)}. "
            "Move them, or choose another folder.",
            f"{folder} 中有不属于报告的文件会被覆盖：{listing(taken, 3, '、')}。请把它们移走，或换一个文件夹。",
        )


def publish_report(stage: Path, folder: Path, inputs: Collection[tuple[str, str]]) -> list[Text]:
    """Move a staged report into its folder, and say what was kept of the files that it replaces."""
    with turn(folder):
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
    with turn(folder):
        return _replace(stage, folder, _checksums(stage), set(), manifest.inputs(folder))


def _checksums(stage: Path) -> dict[str, str]:
    return {name: manifest.checksum(stage / name) for name in staged(stage) if name != manifest.MANIFEST}


def _replace(
    stage: Path, folder: Path, fresh: dict[str, str], stale: set[str], inputs: Collection[tuple[str, str]]
) -> list[Text]:
    earlier = {name: digest for name, digest in manifest.written(folder).items() if (folder / name).is_file()}
    present = {name: manifest.checksum(folder / name) for name in {*fresh, *stale} if (folder / name).is_file()}
    unchanged = {name: digest for name, digest in present.items() if digest in (earlier.get(name), fresh.get(name))}
    manifest.write(stage, {name: digest for name, digest in earlier.items() if name not in stale} | fresh, inputs)
    exchange(stage, folder, stale=stale, inputs=inputs, unchanged=unchanged)
    return close_shelves(folder)
