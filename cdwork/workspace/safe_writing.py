"""Writes a set of files into a folder all together or not at all."""

import secrets
import shutil
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cdwork.messages import NOTHING, InputError, Text
from cdwork.workspace.manifest import checksum

STAGE = ".cdwork-"
ABANDONED = 24 * 3600  # seconds, after which a stage must be from a run that was killed


def unwritable(folder: Path, error: OSError) -> InputError:
    folder, reason, hint = destination(folder), error.strerror or error, NOTHING
    if isinstance(error, PermissionError):
        name = Path(error.filename or folder).name
        name = folder.name if name.startswith(STAGE) else name
        hint = Text(
            f" Is {name} read-only, or open in another program such as Word or Excel? Close it and try again.",
            f"{name} 是否为只读，或正在 Word、WPS、Excel 等程序中打开？请关闭后再试。",
        )
    return InputError(
        f"Cannot write to the folder {folder}: {reason}.{hint} Its earlier files are unchanged.",
        f"无法写入文件夹 {folder}（{reason}）。{hint.zh}原有的文件没有改动。",
    )


def destination(folder: Path) -> Path:
    """Where what is written in this folder ends up: the folder itself, unless it is a stage."""
    return folder.parent if folder.name.startswith(STAGE) else folder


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
            raise InputError(
                f"Cannot write {folder / name}: a folder has that name.",
                f"无法写入 {folder / name}：已有同名的文件夹。",
            )
        if digests and (folder / name).exists() and checksum(folder / name) in digests:
            raise InputError(
                f"Writing {folder / name} would replace the input. Choose another name or folder.",
                f"写入 {folder / name} 会覆盖输入文件。请换一个文件名或文件夹。",
            )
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
