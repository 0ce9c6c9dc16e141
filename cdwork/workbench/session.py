"""The open study, and what its steps give. It knows nothing of widgets."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from cdwork import workspace
from cdwork.messages import InputError, Text
from cdwork.model import Corpus, Network, Partition, Step
from cdwork.steps import plan
from cdwork.steps.runner import Runner
from cdwork.steps.version2.workbench import study_of, upgrade_state
from cdwork.workspace import study_archive, study_inputs
from cdwork.workspace.manifest import checksum
from cdwork.workspace.safe_writing import publish, staging
from cdwork.workspace.study import STUDIES, Study, studies

MEMORY = ".workbench.json"  # which study was open, and which options files have been made into studies


class Session:
    """
    Attributes
    ----------
    read, edited, part
        The study's files as read, then after every edit, and its themes. Each is None if its steps failed.
    fault
        Why they failed.
    """

    def __init__(self) -> None:
        self.study: Study | None = None
        self.read: Corpus | Network | None = None
        self.edited: Corpus | Network | None = None
        self.part: Partition | None = None
        self.fault: Text | None = None
        self.note: Text | None = None
        self._runner, self._memory = Runner(), workspace.root().resolve() / STUDIES / MEMORY

    def start(self, options: Path, name: str | None = None, asked: bool = False) -> None:
        """Open the named study; or that of an options file, if it is new or was `asked` for; or else the last one."""
        memory, names = self._remembered(), studies()
        if name is None and options.is_file():
            digest, made = checksum(options), memory.get("made", {})
            if digest not in made or (asked and made[digest] not in names):
                name = self._adopted(options)
                self._remember(made=made | ({digest: name} if name else {}))
            elif asked:
                name = made[digest]
        name = name or next((each for each in (memory.get("open"), *names) if each in studies()), None)
        if name is not None:
            self.open(Study(name))

    def _adopted(self, options: Path) -> str | None:
        try:
            name = study_of(options).name
        except InputError as error:
            self.note = Text(
                f"{options.name} cannot be opened, and was left as it is. {error.text}",
                f"无法打开 {options.name}，该文件未作改动。{error.text.zh}",
            )
            return None
        self.note = Text(f"{options.name} is now the study “{name}”.", f"{options.name} 已转为研究“{name}”。")
        return name

    def _remembered(self) -> dict[str, Any]:
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads(self._memory.read_bytes()))
        return {}

    def _remember(self, **changes: Any) -> None:
        with staging(self._memory.parent) as stage:
            (stage / MEMORY).write_text(json.dumps(self._remembered() | changes), "utf-8")
            publish(stage, self._memory.parent)

    def open(self, study: Study) -> None:
        self.study = study
        self._remember(open=study.name)
        self.refresh()

    def need_study(self) -> Study:
        if self.study is None:
            raise InputError("Pick a file first.", "请先选择文件。")
        return self.study

    @property
    def steps(self) -> list[Step]:
        """As they are stored now, so that a change made in another window is built on and not undone."""
        return self.need_study().steps

    @property
    def is_blank(self) -> bool:
        """Whether there is no study, or only one whose files were never read. Other files may then take its place."""
        return self.study is None or (
            self.part is None and all(step.kept is None for each in self.study.file.states() for step in each.steps)
        )

    def begin(self, files: Sequence[str]) -> None:
        """Start a study of these files, or open the one that they are."""
        paths = list(map(study_inputs.found, files))
        if study_archive.is_study(paths[0]):
            return self.open(Study.unpack(paths[0]))
        study = Study.named_after(paths[0].stem if paths[0].is_file() else paths[0].name)
        if self.study is not None and self.study.exists and self.is_blank:
            study = self.study.rename(study.name)
        study.change(inputs=paths, steps=[Step("read"), Step("network"), Step("detect")])
        self.open(study)

    def add(self, files: Sequence[str]) -> None:
        """Files that cannot be read with the study's own are refused."""
        study = self.need_study()
        before, was_sound = study.state, self.part is not None
        study.add(files)
        self.refresh()
        if (fault := self.fault) and was_sound and study.state != before:
            self.undo()
            raise InputError(fault)

    def use(self, files: Sequence[str | Path]) -> None:
        self.need_study().use(files)
        self.refresh()

    def undo(self) -> None:
        study = self.need_study()
        study.undo()
        try:
            upgrade_state(study)
        finally:
            self.refresh()

    def reading(self, **changes: Any) -> None:
        """A file that cannot be read yet stays, since another of these options may then put it right."""
        read, *rest = self.steps
        self._change([plan.with_options(read, changes), *rest], insist=self.part is None or not plan.are_kept(rest))

    def edit(self, **options: Any) -> None:
        self._change(plan.with_edit(self.steps, Step("edit", options)))

    def drop(self, word: str) -> None:
        """Words that are dropped one after another make one step."""
        steps = plan.with_edit(self.steps, new := Step("edit", {"drop": [word]}))
        place = next(place for place, step in enumerate(steps) if step is new)
        if (last := steps[place - 1]).call == "edit" and last.options.keys() == {"drop"} and not last.files:
            steps[place - 1 : place + 1] = [Step("edit", {"drop": [*last.options["drop"], word]})]
        self._change(steps)

    def restore(self, word: str) -> None:
        def without(step: Step) -> Step:
            if step.call != "edit" or word not in step.options.get("drop", ()):
                return step
            return replace(
                plan.with_options(step, {"drop": [each for each in step.options["drop"] if each != word] or None}),
                typed={},
                files={},
            )

        self._change([step for step in map(without, self.steps) if step.call != "edit" or step.options])

    def find(self, again: bool = False, **changes: Any) -> None:
        self._change(plan.with_detection(self.steps, changes, again))

    def revise(self, **options: Any) -> None:
        self._change([*self.steps, Step("revise", options)])

    def take_back(self, place: int) -> None:
        steps = self.steps
        self._change(steps[:place] + steps[place + 1 :], insist=True)

    def _change(self, steps: list[Step], insist: bool = False) -> None:
        """A change that fails is refused and leaves all as it was, unless told to `insist`."""
        study, was_sound = self.need_study(), self.part is not None
        try:
            self._run(steps)
            if self.part is not None:
                study.keep(self.part)
            elif insist or not was_sound:
                study.change(steps=steps)
            else:
                raise InputError(self.fault or "")
        except BaseException:  # an interrupt too must leave the study and the results agreeing
            self.refresh()
            raise
        self.note = None

    def refresh(self) -> None:
        """Bring the results up to date with the study and its files."""
        self.read = self.edited = self.part = self.fault = None
        if self.study is not None:
            self._run(self.steps)
        if self.study is not None and self.part is not None:
            self.study.keep(self.part, undoable=False)

    def _run(self, steps: list[Step]) -> None:
        self.part = self.fault = None
        try:
            self.part = self._runner.run(steps)
        except InputError as error:
            self.fault = error.text
        results = self._runner.results
        last = next((each.network if isinstance(each, Partition) else each for each in results[::-1]), None)
        self.read, self.edited = next(iter(results), None), getattr(last, "whole", None) or last
