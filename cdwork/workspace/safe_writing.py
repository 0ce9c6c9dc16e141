"""Writes a set of files into a folder all together or not at all. A kill leaves every earlier file in view."""

import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from cdwork.messages import NOTHING, InputError, Text, said
from cdwork.workspace.folder_lock import turn
from cdwork.workspace.manifest import MANIFEST, checksum
from cdwork.workspace.shelves import close_shelves, open_shelf, remove_empty_shelves
from cdwork.workspace.stages import STAGE, clear_abandoned, destination, new_stage, staged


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


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A hidden folder to write in. It lies inside `folder`, so that moving files out of it is only renaming."""
    created = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _tell(clear_abandoned(folder))
        stage = new_stage(folder)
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
    names = {*fresh, *stale}
    if len(names) == 1 and fresh:
        _refuse_replacing(folder, names, inputs)
        (stage / fresh[0]).replace(folder / fresh[0])
        return
    with turn(folder):
        # Nothing tells whether the user changed these, so only a save that has succeeded may delete them.
        replaced = exchange(stage, folder, stale=names, inputs=inputs, unchanged={})
        for path in replaced:
            with suppress(OSError):
                path.unlink()
        _tell(close_shelves(folder))


def exchange(
    stage: Path,
    folder: Path,
    *,
    stale: Iterable[str],
    inputs: Collection[tuple[str, str]],
    unchanged: Mapping[str, str],
) -> list[Path]:
    """Move the earlier files to an open shelf and the staged ones into `folder`. Return where the earlier ones lie.

    The manifest changes after the last earlier file has left and before the first new one arrives. So wherever a
    kill falls, it is true of the files that are there. `unchanged` has the checksums of those not worth keeping.
    """
    fresh = staged(stage)
    names = {*fresh, *stale}
    _refuse_replacing(folder, names, inputs)
    earlier = sorted(name for name in names - {MANIFEST} if (folder / name).exists())
    try:
        shelf = open_shelf(folder, earlier, unchanged) if earlier else folder
        leaving = [(folder / name, shelf / name) for name in earlier]
        arriving = [(stage / name, folder / name) for name in sorted(fresh, key=lambda name: name != MANIFEST)]
        _move_all([*leaving, *arriving], folder / MANIFEST, backup=stage / f"{STAGE}manifest")
    except BaseException:
        remove_empty_shelves(folder)
        raise
    return [target for _, target in leaving]


def _move_all(moves: list[tuple[Path, Path]], record: Path, backup: Path) -> None:
    """On any failure, undo them in reverse, which passes only through states that a kill could have left.

    The manifest, `record`, is overwritten and never moved away, since without one every file would be foreign.
    """
    if record.exists():
        shutil.copyfile(record, backup)
    started = 0
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            started += 1
            source.replace(target)
    except BaseException:
        for source, target in reversed(moves[:started]):
            if source.exists():
                continue
            if target == record and backup.exists():
                backup.replace(record)
            else:
                target.replace(source)
        raise


def _refuse_replacing(folder: Path, names: Iterable[str], inputs: Collection[tuple[str, str]]) -> None:
    digests = {digest for _, digest in inputs}
    for name in sorted(names):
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


def _tell(notes: Iterable[Text]) -> None:
    for note in notes:
        print(said(note))
