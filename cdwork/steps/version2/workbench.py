"""Makes a study of the options file that the workbench of format version 2 saved. The old files stay as they are."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cdwork import workspace
from cdwork.messages import InputError
from cdwork.settings import DEFAULTS, Settings
from cdwork.steps.plan import plan
from cdwork.steps.runner import Runner
from cdwork.steps.version2.options import upgraded
from cdwork.workspace import input_places
from cdwork.workspace.saved_options import options_in
from cdwork.workspace.study import Study
from cdwork.workspace.study_file import State

DECLINED = re.compile(r"^# declined: (\[.*\])\r?$", re.MULTILINE)
VERSION2_DEFAULTS = {name: value for name, value in DEFAULTS.items() if name != "steps"}


def study_of(file: Path) -> Study:
    """A new study with all that the file says, and with the earlier states that its undo list holds."""
    content = file.read_bytes()
    options = options_in(content, file.name)
    listed = DECLINED.search(content.decode("utf-8-sig", "replace"))
    inputs = _inputs(options, file.parent)
    study = Study.named_after(Path(inputs[0]).stem)
    _fill(study, options | {"input": inputs}, json.loads(listed[1]) if listed else [], file.parent, undoable=True)
    earlier = []
    with suppress(OSError, ValueError, TypeError):
        states = json.loads(file.with_name(f".{file.stem}-undo.json").read_bytes())
        earlier = [State(declined=declined, version2=each) for each, declined in states if each.get("input")]
    study.file.write([*earlier, study.state])
    return study


def upgrade_state(study: Study) -> None:
    """Once undo has gone back to a state of version 2."""
    if (options := study.state.version2) is not None:
        full = VERSION2_DEFAULTS | dict(options) | {"input": _inputs(options, study.workspace)}
        _fill(study, full, study.state.declined, study.workspace, undoable=False)


def _inputs(options: Mapping[str, Any], folder: Path) -> list[str]:
    given = options.get("input") or workspace.default_input()
    return [str(input_places.recall(str(each), folder)) for each in (given if isinstance(given, list) else [given])]


def _fill(study: Study, options: dict[str, Any], declined: Sequence[str], folder: Path, undoable: bool) -> None:
    settings = Settings.of(options)
    reports = [workspace.output_folder(settings.output_dir), folder]
    steps = plan(settings) if settings.steps else upgraded(options, reports)
    # Files that cannot be read yet make a study too, since an option may put that right.
    with suppress(InputError):
        steps = list(Runner().run(steps).steps)
    report = {name: value for name, value in settings.reporting.items() if name != "output_dir"}
    study.change(inputs=options["input"], steps=steps, report=report, declined=declined, undoable=undoable)
