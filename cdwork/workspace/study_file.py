"""`study.json`: a study's present state, and the earlier ones that undo goes back to."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from cdwork.messages import InputError
from cdwork.model import Step
from cdwork.workspace.safe_writing import publish, staging

STUDY_FILE, VERSION = "study.json", 1
DATA = "data"
MOST_UNDONE = 100


@dataclass(frozen=True)
class State:
    """
    Attributes
    ----------
    inputs
        Each input's path within the study, with that of its original within the workspace, or "".
    report
        The options of its report.
    declined
        The words whose suggested synonyms were turned down.
    version2
        For a state that an earlier release stored, its flat options. They are upgraded if undo reaches them.
    """

    inputs: Mapping[str, str] = field(default_factory=dict)
    steps: Sequence[Step] = (Step("read"), Step("network"), Step("detect"))
    report: Mapping[str, Any] = field(default_factory=dict)
    declined: Sequence[str] = ()
    version2: Mapping[str, Any] | None = None


class StudyFile:
    """It is read again whenever it has changed, so that two windows on one study see each other's work."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / STUDY_FILE
        self._read: tuple[bytes, list[State]] = b"", []

    def states(self) -> list[State]:
        """From the oldest to the present one."""
        if not self.path.exists():
            return []
        if (content := self.path.read_bytes()) != self._read[0] or not content:
            self._read = content, states_in(content, f"{self.path.parent.name}/{STUDY_FILE}")
        return self._read[1]

    def store(self, state: State, undoable: bool = True) -> None:
        states = self.states()
        if not states or content_of([state]) != content_of(states[-1:]):
            self.write([*(states if undoable else states[:-1]), state][-MOST_UNDONE - 1 :])

    def undo(self) -> None:
        if len(states := self.states()) < 2:
            raise InputError("There is nothing to undo.", "没有可以撤销的操作。")
        self.write(states[:-1])

    def write(self, states: Sequence[State]) -> None:
        with staging(self.path.parent) as stage:
            (stage / STUDY_FILE).write_bytes(content_of(states))
            publish(stage, self.path.parent)


def content_of(states: Sequence[State]) -> bytes:
    """Most states have most of their steps in common, so each step is written once, under its checksum."""
    steps, names, written = {}, {}, []
    for state in states:
        for step in state.steps:
            if id(step) not in names:
                values = step.written()
                names[id(step)] = hashlib.sha256(json.dumps(values).encode()).hexdigest()[:12]
                steps[names[id(step)]] = values
        written.append({**vars(state), "steps": [names[id(step)] for step in state.steps]})
    return json.dumps({"version": VERSION, "states": written, "steps": steps}, ensure_ascii=False).encode(
        "utf-8", "replace"
    )


def states_in(content: bytes, name: str) -> list[State]:
    try:
        record = json.loads(content)
        if record["version"] <= VERSION:
            steps = {digest: Step.of(values) for digest, values in record["steps"].items()}
            states = [
                State(**each | {"steps": tuple(map(steps.__getitem__, each["steps"]))}) for each in record["states"]
            ]
            if not all(_lies_within(path) for state in states for path in state.inputs) or not states[-1].steps:
                raise ValueError
            return states
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(
            f"{name} is damaged, and was left as it is. Put back a copy of it, or make the study again from the "
            "options.yaml of its report.",
            f"{name} 已损坏，文件未作改动。请换回它的备份，或用其报告中的 options.yaml 重新建立这项研究。",
        ) from None
    raise InputError(
        f"{name} was saved by a later cdwork. Upgrade cdwork to open it.",
        f"{name} 由更新版本的 cdwork 保存，请升级后再打开。",
    )


def _lies_within(path: str) -> bool:
    """A study that someone sent must not read this computer's other files."""
    parts = PurePosixPath(path.replace("\\", "/")).parts
    return parts[:1] == (DATA,) and ".." not in parts
