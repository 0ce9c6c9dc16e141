"""`run`: from settings, a study or a list of steps to the partition that they give."""

from collections.abc import Mapping, Sequence
from typing import Any

from cdwork import workspace
from cdwork.messages import InputError, listing, speaking
from cdwork.model import Partition, Step
from cdwork.options import checked
from cdwork.settings import Settings
from cdwork.steps.continuation import continued, continues
from cdwork.steps.notebook_settings import NotebookSettings
from cdwork.steps.plan import listed_steps, plan, revisions_of, with_options
from cdwork.steps.read import Input
from cdwork.steps.runner import Runner
from cdwork.steps.version2.report import reported_steps
from cdwork.workspace.safe_writing import destination
from cdwork.workspace.saved_options import options_of_report
from cdwork.workspace.study import Study


@checked
def run(steps: Settings | Study | Sequence[Step | Mapping[str, Any]], input: Input = None) -> Partition:
    """Take steps in order, and give the partition that they make.

    Kept themes come back as they were. Documents that they do not know are assigned to them, and a revision that no
    longer applies is passed over and listed in the partition's `unsettled`.

    Parameters
    ----------
    steps
        A partition's `steps`, a `Study`, or `Settings`, whose flat options are shorthand for steps.
    input
        Files to read in place of those that the steps name, such as the same ones and one more.

    Returns
    -------
    Partition

    Examples
    --------
    >>> import cdwork as cd
    >>> part = cd.revise(cd.detect(cd.read(cd.sample())), names={"酒店": "住宿"})
    >>> [step.call for step in part.steps]
    ['read', 'network', 'detect', 'revise']
    >>> run(part.steps).labels.equals(part.labels)
    True
    """
    if isinstance(steps, Study):
        part = run(steps.settings, input)
        if input is None:
            steps.keep(part, undoable=False)
        return part
    if not isinstance(steps, Settings):
        return _run(list(map(Step.of, steps)), input)
    with speaking(steps.lang):
        if isinstance(steps.input, Partition):
            return _further(steps.input, steps)
        return _run(continuing(steps) or plan(steps), input)


def _run(steps: list[Step], input: Input) -> Partition:
    if not steps or steps[0].call != "read":
        steps = [Step("read"), *steps] if input is not None else [Step("python")]
    return Runner().run(steps if input is None else [with_options(steps[0], {"input": input}), *steps[1:]])


def _further(part: Partition, settings: Settings) -> Partition:
    if late := [*settings.reading, *settings.building, *settings.detecting]:
        raise InputError(
            f"These themes are already found, so it is too late for {listing(late)}. Use cdwork.edit or cdwork.detect "
            "on them first.",
            f"主题已经划分完毕，不能再设置 {listing(late, separator='、')}。"
            "请先对它们使用 cdwork.edit 或 cdwork.detect。",
        )
    return Runner().run([*revisions_of(settings), *listed_steps(settings)], part)


def continuing(settings: Settings) -> list[Step] | None:
    """The steps of a notebook that carries on from its last report, or None if it starts afresh."""
    if not isinstance(settings, NotebookSettings) or not (settings.changed("revising") or settings.leave_out):
        return None
    asked, folder = plan(settings), destination(workspace.output_folder(settings.output_dir))
    if sum(step.call == "detect" for step in asked) > 1 or any(step.kept for step in asked):
        return None
    saved = options_of_report(folder)
    earlier = list(map(Step.of, saved.get("steps") or ())) or reported_steps(folder, settings.input)
    return continued(earlier, asked) if earlier and continues(earlier, asked) else None
