"""A study: a named folder with its own inputs, steps, kept themes and report."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, Self

from cdwork.messages import InputError, Text, joined, listing, suggestion
from cdwork.model import Partition, Step
from cdwork.model.kept_themes import keeping
from cdwork.model.steps import IN_PYTHON, plain
from cdwork.settings import OPTIONS, Settings
from cdwork.workspace import paths, study_archive, study_inputs
from cdwork.workspace.safe_writing import STAGE, staging
from cdwork.workspace.study_file import STUDY_FILE, State, StudyFile

STUDIES, REPORT = "studies", "report"
LONGEST_NAME = 60
UNFIT_IN_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^[. ~]|[. ]$|^(?i:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)')
PathLike = str | os.PathLike[str]


class Study:
    """One of a workspace's analyses, in the folder `studies/NAME`. It is made when it is first given files or themes.

    `cdwork.run` gives its partition, and ``cdwork.Report(study).save()`` writes its report. It holds copies of its
    input files, so the folder is whole wherever it is put.

    Parameters
    ----------
    name
        The name of its folder.
    workspace
        The workspace, by default the current one.

    Examples
    --------
    >>> import tempfile, cdwork as cd
    >>> with tempfile.TemporaryDirectory() as home:
    ...     Study("评论", home).keep(cd.revise(cd.detect(cd.read(cd.sample())), names={"酒店": "住宿"}))
    ...     cd.run(Study("评论", home).copy("另一种分法")).labels["房间"]
    '住宿'
    """

    def __init__(self, name: str, workspace: PathLike | None = None) -> None:
        if not isinstance(name, str) or not 0 < len(name) <= LONGEST_NAME or UNFIT_IN_NAME.search(name):
            raise InputError(
                f"{name!r} cannot name a study. Use up to {LONGEST_NAME} characters, none of "
                '< > : " / \\ | ? *, and no dot or space at either end.',
                f"{name!r} 不能用作研究的名称。名称最多 {LONGEST_NAME} 个字，"
                '不能含有 < > : " / \\ | ? *，也不能以句点或空格开头或结尾。',
            )
        self.name, self.workspace = name, _home(workspace)
        self.folder = self.workspace / STUDIES / name
        self.file = StudyFile(self.folder)

    def __repr__(self) -> str:
        return f"Study({self.name!r})"

    @property
    def exists(self) -> bool:
        return (self.folder / STUDY_FILE).exists()

    @property
    def state(self) -> State:
        """What the study's file says now."""
        if not self.exists:
            names = studies(self.workspace)
            missing = Text(f"There is no study {self.name!r}.", f"没有名为 {self.name!r} 的研究。")
            held = Text(
                f"This workspace has: {listing(names, 20) or 'none'}.",
                f"这个工作区中现有：{listing(names, 20, '、') or '无'}。",
            )
            raise InputError(joined([missing, suggestion(self.name, names), held]))
        return self.file.states()[-1]

    @property
    def inputs(self) -> list[Path]:
        """Its own copies of its files."""
        return [self.folder / name for name in self.state.inputs]

    @property
    def steps(self) -> list[Step]:
        """Its steps, from the reading of its files."""
        read, *rest = (self._with_files(step, self.workspace.joinpath) for step in self.state.steps)
        return [replace(read, options={**read.options, "input": list(map(str, self.inputs))}), *rest]

    @property
    def settings(self) -> Settings:
        """Its steps and the options of its report, for `cdwork.run`."""
        own = {"input": list(map(str, self.inputs)), "steps": self.steps, "output_dir": str(self.folder / REPORT)}
        return Settings.of({**self.state.report, **own})

    def keep(self, part: Partition, *, undoable: bool = True, **report: object) -> None:
        """Make this partition the study's, with copies of the files that it was read from.

        Any further options are those of its report, such as `by` and `lang`.
        """
        steps = keeping(part).steps
        calls = [step.call for step in steps]
        if calls[:1] != ["read"] or "python" in calls or IN_PYTHON in str(plain([step.options for step in steps])):
            raise InputError(
                "A study needs themes that come from files, by steps that a file can hold. Save the data first, and "
                "read that.",
                "研究只能保存由文件经可记录的步骤得到的主题。请先把数据保存为文件，再读取它。",
            )
        # Files that hold other data for the moment must not cost the study its themes.
        if undoable or not any(step.call == "detect" and step.skipped for step in steps):
            self.change(inputs=steps[0].options["input"], steps=steps, report=report, undoable=undoable)

    def add(self, files: PathLike | Iterable[PathLike]) -> None:
        """Copy more files in. If the study has kept its themes, their documents join those."""
        self.change(inputs=[*(self.inputs if self.exists else ()), *_listed(files)])

    def use(self, files: PathLike | Iterable[PathLike]) -> None:
        """Read these files in place of its present ones, as when they have been corrected. Its steps stay."""
        self.change(inputs=_listed(files))

    def change(
        self,
        *,
        inputs: Sequence[PathLike] | None = None,
        steps: Sequence[Step] | None = None,
        report: Mapping[str, object] | None = None,
        declined: Sequence[str] | None = None,
        undoable: bool = True,
    ) -> None:
        """Store a new state, which differs from the present one in what is given."""
        state = self.state if self.exists else State()
        if report:
            if wrong := [name for name in report if name not in OPTIONS or OPTIONS[name].stage != "reporting"]:
                raise InputError(
                    f"These are not options of a report: {listing(wrong)}.", f"这些不是报告的选项：{listing(wrong)}。"
                )
            state = replace(state, report=plain(Settings.of({**state.report, **report}).changed()))
        if steps is not None:
            read = replace(
                steps[0], options={name: value for name, value in steps[0].options.items() if name != "input"}
            )
            state = replace(
                state, steps=tuple(self._with_files(step, self._from_workspace) for step in (read, *steps[1:]))
            )
        if inputs is not None:
            copies = {study_inputs.copied_in(path, self.folder): path for path in map(study_inputs.found, inputs)}
            origins = {name: state.inputs.get(name) or self._origin(path) for name, path in copies.items()}
            state = replace(state, inputs=origins)
        state = state if declined is None else replace(state, declined=tuple(declined))
        self.file.store(replace(state, version2=None), undoable)

    def undo(self) -> None:
        """Go back to the state before the last change."""
        self.file.undo()

    def changed_originals(self) -> dict[Path, Path]:
        """Each of its inputs whose original in the workspace has changed since it was copied, with that original."""
        pairs = {self.folder / name: self.workspace / origin for name, origin in self.state.inputs.items() if origin}
        return {own: origin for own, origin in pairs.items() if origin.exists() and not study_inputs.same(own, origin)}

    def copy(self, name: str) -> Self:
        """A new study with the same inputs, steps and themes, on which to try something else."""
        other, state = self._vacant(name), self.state
        with staging(other.folder.parent) as stage:
            for own in state.inputs:
                study_inputs.copy(self.folder / own, stage / "study" / own)
            StudyFile(stage / "study").store(state)
            (stage / "study").rename(other.folder)
        return other

    def rename(self, name: str) -> Self:
        """The same study under another name."""
        if name == self.name:
            return self
        other = type(self)(name, self.workspace) if name.casefold() == self.name.casefold() else self._vacant(name)
        with staging(self.folder.parent):  # which names the cause if a file of it is open
            self.folder.rename(other.folder)
        return other

    def pack(self, path: PathLike | None = None) -> Path:
        """Write the study as one zip to send, by default `studies/NAME.zip`. It holds the input files in full."""
        target = self.folder.parent / f"{self.name}.zip" if path is None else paths.output_file(path)
        study_archive.pack(self.folder, self.state, REPORT, target)
        return target

    @classmethod
    def unpack(cls, path: PathLike, workspace: PathLike | None = None) -> Self:
        """Add a study that was sent as a zip. It never replaces one of the same name."""
        archive = study_inputs.found(path)
        study = cls.named_after(study_archive.name_in(archive), workspace)
        with staging(study.folder.parent) as stage:
            study_archive.unpack(archive, stage / "study")
            (stage / "study").rename(study.folder)
        return study

    @classmethod
    def named_after(cls, title: str, workspace: PathLike | None = None) -> Self:
        """A study that does not exist yet, with a name as like this one as can be."""
        stem = UNFIT_IN_NAME.sub("_", title[: LONGEST_NAME - 5].strip()) or "study"
        names = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
        return next(study for name in names if not (study := cls(name, workspace)).folder.exists())

    def _vacant(self, name: str) -> Self:
        other = type(self)(name, self.workspace)
        if other.folder.exists():
            raise InputError(f"There is already a study {name!r}.", f"已经有名为 {name!r} 的研究。")
        return other

    def _origin(self, path: Path) -> str:
        """Where a file lies, if that is in the workspace. Other folders often name people."""
        inside = path.is_relative_to(self.workspace) and not path.is_relative_to(self.workspace / STUDIES)
        return self._from_workspace(str(path)) if inside else ""

    def _from_workspace(self, path: str) -> str:
        return Path(path).relative_to(self.workspace).as_posix() if Path(path).is_relative_to(self.workspace) else path

    @staticmethod
    def _with_files(step: Step, change: Any) -> Step:
        return replace(step, files={name: str(change(path)) for name, path in step.files.items()})


def studies(workspace: PathLike | None = None) -> list[str]:
    """The names of a workspace's studies.

    Parameters
    ----------
    workspace
        The workspace, by default the current one.

    Returns
    -------
    list of str

    Examples
    --------
    >>> import tempfile, cdwork as cd
    >>> with tempfile.TemporaryDirectory() as home:
    ...     Study("评论", home).add(cd.sample())
    ...     studies(home)
    ['评论']
    """
    files = (_home(workspace) / STUDIES).glob(f"*/{STUDY_FILE}")
    return sorted(file.parent.name for file in files if not file.parent.name.startswith(STAGE))


def _home(workspace: PathLike | None) -> Path:
    return (paths.root() if workspace is None else paths.typed(workspace)).resolve()


def _listed(files: PathLike | Iterable[PathLike]) -> list[PathLike]:
    return [files] if isinstance(files, str | os.PathLike) else list(files)
