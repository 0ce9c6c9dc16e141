"""The Python that takes a study's steps, for students who go on."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from cdwork.messages import InputError, Text, said
from cdwork.model import Partition, Step
from cdwork.model.steps import plain
from cdwork.steps.plan import with_options
from cdwork.steps.runner import Runner
from cdwork.workspace.study import Study

FROM_THE_STUDY = Text(
    "The files or steps have changed since these themes were kept, so only the study gives them.",
    "保留这些主题之后，数据或步骤有过改动，因此只能从研究中取得它们。",
)


def code_of(study: Study, part: Partition) -> str:
    """The calls that give this partition or, where only its kept themes can, the call that opens its study."""
    if not _follows_from_calls(part):
        opening = f"study = cd.Study({study.name!r})\npart = cd.run(study)\ncd.Report(study).save()"
        return f"import cdwork as cd\n\n# {said(FROM_THE_STUDY)}\n{opening}"
    inputs = [path.relative_to(study.workspace).as_posix() for path in study.inputs]
    return python_code([with_options(part.steps[0], {"input": inputs}), *part.steps[1:]], study.state.report)


def _follows_from_calls(part: Partition) -> bool:
    """Whether the calls give the same themes with nothing kept. Only taking them can tell."""
    if any(step.call == "assign" or step.skipped or step.outdated for step in part.steps):
        return False
    try:
        again = Runner().run([Step(step.call, step.options) for step in part.steps])
    except InputError:
        return False
    documents_agree = part.network.document_count is None or np.array_equal(again.document_themes, part.document_themes)
    return again.labels.equals(part.labels) and documents_agree


def python_code(steps: Sequence[Step], report: Mapping[str, Any]) -> str:
    """
    >>> steps = [Step("read", {"input": ["a.csv"]}), Step("network"), Step("detect", {"k": 3})]
    >>> print(python_code([*steps, Step("edit", {"drop": ["书"]})], {"by": "评分"}))
    import cdwork as cd
    <BLANKLINE>
    corpus = cd.read(['a.csv'])
    net = cd.network(corpus)
    part = cd.detect(net, k=3)
    part = cd.edit(part, drop=['书'])
    cd.Report(part, by='评分').save()
    """
    lines, current = ["import cdwork as cd\n"], ""
    for step in steps:
        options = plain(step.options)
        given = repr(options.pop("input")) if step.call == "read" else current
        current = {"read": "corpus", "network": "net", "detect": "part"}.get(step.call, current)
        lines.append(f"{current} = {_call(step.call, given, options)}")
    return "\n".join([*lines, f"{_call('Report', 'part', report)}.save()"])


def _call(function: str, first: str, given: Mapping[str, Any]) -> str:
    arguments = [first, *(f"{name}={value!r}" for name, value in given.items())]
    if len(line := ", ".join(arguments)) <= 60:
        return f"cd.{function}({line})"
    return f"cd.{function}(\n" + "".join(f"    {each},\n" for each in arguments) + ")"
