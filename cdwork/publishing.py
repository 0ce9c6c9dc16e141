"""Writes a set of files into a folder all together or not at all."""

import secrets
import shutil
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cdwork.manifest import checksum
from cdwork.messages import InputError

STAGE = ".cdwork-"
ABANDONED = 24 * 3600  # seconds, after which a stage must be from a run that was killed


def unwritable(folder: Path, error: OSError) -> InputError:
    hint = " Is it read-only, or is one of its files open in another program?"
    reason = f"{error.strerror or error}.{hint if isinstance(error, PermissionError) else ''}"
    return InputError(f"Cannot write to the folder {folder}: {reason} Its earlier files are unchanged.")


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A hidden folder to write in. It lies inside `folder`, so that moving files out of it is only renaming."""
    created = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for old in folder.glob(f"{STAGE}*/"):
            with suppress(OSError):
                if time.time() - old.stat().st_mtime > ABANDONED:
                    shutil.rmtree(old)
        # Not mkdtemp: on Windows its private permissions would follow the files out.
        stage = folder.resolve() / f"{STAGE}{secrets.token_hex(4)}"
        stage.mkdir()
        try:
            yield stage
        finally:
            shutil.rmtree(stage, ignore_errors=True)
    except OSError as error:
        raise unwritable(folder, error) from None
    finally:
        for each in created:
            with suppress(OSError):
                each.rmdir()  # only if nothing came of it


def publish(stage: Path, folder: Path, *, stale: Iterable[str] = (), inputs: Collection[tuple[str, str]] = ()) -> None:
    """Move the staged files into `folder` and remove the `stale` ones. On any failure, put everything back.

    `inputs` holds the name and SHA-256 of each file that must not be replaced.
    """
    fresh = staged(stage)
    names = [*fresh, *sorted(set(stale) - set(fresh))]
    digests = {digest for _, digest in inputs}
    for name in names:
        if (folder / name).is_dir():
            raise InputError(f"Cannot write {folder / name}: a folder has that name.")
        if digests and (folder / name).exists() and checksum(folder / name) in digests:
            raise InputError(f"Writing {folder / name} would replace the input. Choose another name or folder.")
    if len(names) == 1 and fresh:
        (stage / names[0]).replace(folder / names[0])
        return
    moves = [(folder / name, stage / f".old{i}") for i, name in enumerate(names) if (folder / name).exists()]
    moves += [(stage / name, folder / name) for name in fresh]
    started = 0
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            started += 1
            source.replace(target)
    except BaseException:
        for source, target in reversed(moves[:started]):
            if not source.exists():
                target.replace(source)
        raise


def staged(stage: Path) -> list[str]:
    return sorted(path.relative_to(stage).as_posix() for path in stage.rglob("*") if path.is_file())
