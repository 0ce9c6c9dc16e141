"""A study as one zip, to send to someone else."""

import zipfile
import zlib
from dataclasses import replace
from pathlib import Path, PurePosixPath

from cdwork.messages import InputError
from cdwork.workspace.safe_writing import publish, staging
from cdwork.workspace.study_file import STUDY_FILE, State, StudyFile, content_of
from cdwork.workspace.study_inputs import files_in

MOST_BYTES = 4 * 2**30  # once unpacked


def pack(folder: Path, state: State, report: str, target: Path) -> None:
    """The present state with its inputs and report. Earlier states, and where any file came from, stay behind."""
    if target.suffix.lower() != ".zip" or (target.exists() and not is_study(target)):
        raise InputError(
            f"Cannot pack the study as {target.name}. Choose a name that ends in .zip, and that no other file has.",
            f"无法把研究打包为 {target.name}。请换一个以 .zip 结尾、且未被其他文件占用的名称。",
        )
    own = [folder / name for name in (*state.inputs, report) if (folder / name).exists()]
    with staging(target.parent) as stage:
        with zipfile.ZipFile(stage / target.name, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(f"{folder.name}/{STUDY_FILE}", content_of([_detached(state)]))
            for file in dict.fromkeys(path / name for path in own for name in files_in(path)):
                archive.write(file, file.relative_to(folder.parent))
        publish(stage, target.parent)


def _detached(state: State) -> State:
    """The steps hold the words of any word files, so they need none on another computer."""
    steps = tuple(replace(step, files={}) for step in state.steps)
    return replace(state, inputs=dict.fromkeys(state.inputs, ""), steps=steps)


def is_study(path: Path) -> bool:
    return _folder_in(path) is not None


def _folder_in(path: Path) -> str | None:
    if not path.is_file() or not zipfile.is_zipfile(path):
        return None
    with zipfile.ZipFile(path) as archive:
        members = map(PurePosixPath, archive.namelist())
        return next((each.parts[0] for each in members if each.parts[1:] == (STUDY_FILE,)), None)


def name_in(path: Path) -> str:
    if (name := _folder_in(path)) is None:
        raise InputError(f"{path.name} is not a packed study.", f"{path.name} 不是打包的研究。")
    return name


def unpack(path: Path, folder: Path) -> None:
    name = name_in(path)
    try:
        with zipfile.ZipFile(path) as archive:
            members = [each for each in archive.infolist() if PurePosixPath(each.filename).parts[0] == name]
            if sum(each.file_size for each in members) > MOST_BYTES:
                raise InputError(
                    f"{path.name} holds more than {MOST_BYTES // 2**30} GB, which is too much to unpack.",
                    f"{path.name} 解压后超过 {MOST_BYTES // 2**30} GB，无法打开。",
                )
            for each in members:
                each.filename = each.filename.removeprefix(name)
                if each.filename.strip("/"):
                    archive.extract(each, folder)  # which keeps every path inside the folder
    except (zipfile.BadZipFile, RuntimeError, EOFError, zlib.error) as error:
        raise InputError(
            f"{path.name} is damaged or has a password ({error}). Ask for it again.",
            f"{path.name} 已损坏或设有密码（{error}）。请让对方重新发送。",
        ) from None
    file = StudyFile(folder)
    file.write([_detached(file.states()[-1])])
