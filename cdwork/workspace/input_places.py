"""A report names its inputs without their folders, which often name people. This finds them again."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from cdwork import workspace
from cdwork.model.steps import plain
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


def with_vectors(options: dict[str, Any]) -> list[dict[str, Any]]:
    """Those of the flat options, and of the written steps' options, that set `vectors`."""
    steps = options.get("steps") if isinstance(options.get("steps"), list) else ()
    every = [options, *(step.get("detect") for step in steps or () if isinstance(step, dict))]
    return [each for each in every if isinstance(each, dict) and isinstance(each.get("vectors"), str)]


def model_folder(vectors: str) -> list[Path]:
    """The folder that the option `vectors` names, if it names one."""
    found = workspace.find(workspace.typed(vectors))
    return [found] if found else []


def remember(settings: Settings, read: Checksums) -> None:
    """Note where the inputs outside the workspace lie: in the user's cache, and so not in the report."""
    paths = named(settings.input if isinstance(settings.input, list) else ())
    for options in with_vectors(plain({"vectors": settings.vectors, "steps": settings.steps})):
        paths |= named(model_folder(options["vectors"]))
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
