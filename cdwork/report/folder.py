"""Replaces an earlier report in a folder, and nothing else there."""

import hashlib
import json
import tempfile
from collections.abc import Collection
from pathlib import Path

from filelock import FileLock

from cdwork.files import MANIFEST, publish, staged
from cdwork.messages import InputError, listing

PAGES = ("report.html", "report.ipynb")


def manifest(folder: Path) -> dict[str, list]:
    try:
        return dict(json.loads((folder / MANIFEST).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def publish_report(stage: Path, folder: Path, inputs: Collection[tuple[str, str]]) -> None:
    """Move a staged report into its folder. Two runs at once take turns, so their files never mix."""
    names = [name for name in staged(stage) if name != MANIFEST]
    (stage / MANIFEST).write_text(json.dumps({"files": names, "inputs": list(inputs)}), "utf-8")
    key = hashlib.sha256(bytes(folder.resolve())).hexdigest()[:16]
    with FileLock(Path(tempfile.gettempdir(), f"cdwork-{key}.lock")):
        earlier = manifest(folder).get("files", [])
        if (
            not earlier
            and not (folder / PAGES[0]).exists()
            and (taken := [name for name in names if (folder / name).exists()])
        ):
            raise InputError(
                f"{folder} holds files that are not from a report and would be replaced: {listing(taken, 3)}. "
                "Choose another folder."
            )
        # The notebook writes no page, and may itself be the folder's report.ipynb, so those two always stay.
        inside = [name for name in earlier if (folder / name).resolve().is_relative_to(folder.resolve())]
        publish(stage, folder, stale=set(inside) - set(PAGES), inputs=inputs)
