"""A report names its inputs without their folders, which often name people. This finds them again."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs

from cdwork import workspace
from cdwork.settings import Settings
from cdwork.workspace import manifest

Checksums = Collection[tuple[str, str]]


def named(given: Iterable[str | Path]) -> dict[str, Path]:
    """Each path under the name that options.yaml gives it. Namesakes are numbered."""
    paths = [Path(each).resolve() for each in given]
    names = list(map(workspace.shown, paths))
    uses = Counter(names)
    return {
        name if uses[name] == 1 else f"{name} ({n})": path
        for n, (name, path) in enumerate(zip(names, paths, strict=True), 1)
    }


def model_folder(settings: Settings) -> list[Path]:
    """The folder that `vectors` names, if it names one."""
    found = isinstance(settings.vectors, str | Path) and workspace.find(workspace.typed(settings.vectors))
    return [found] if found else []


def remember(settings: Settings, read: Checksums) -> None:
    """Note where the inputs outside the workspace lie: in the user's cache, and so not in the report."""
    paths = named(settings.input if isinstance(settings.input, list) else ()) | named(model_folder(settings))
    places = {name: os.fspath(path) for name, path in paths.items() if "/" not in name}
    with suppress(OSError):  # without it, the input only has to be named again
        if places:
            _memo(read).parent.mkdir(parents=True, exist_ok=True)
            _memo(read).write_text(json.dumps(places), "utf-8")


def recall(name: str, folder: Path) -> Path:
    """Where an input lies that the options file in this folder names. The file that was read comes first."""
    path, read, places = workspace.typed(name), manifest.inputs(folder), {}
    with suppress(OSError, ValueError):
        places = json.loads(_memo(read).read_bytes())
    nearby = [workspace.find(path), folder / path, folder.absolute().parent / path, places.get(name)]
    found = [Path(each) for each in nearby if each and os.path.exists(each)]  # noqa: PTH110
    same = [each for each in found if read and each.is_file() and (each.name, manifest.checksum(each)) in read]
    return [*same, *found, path][0]


def _memo(read: Checksums) -> Path:
    key = hashlib.sha256(json.dumps(list(read)).encode()).hexdigest()[:32]
    return platformdirs.user_cache_path("cdwork") / f"{key}.json"
