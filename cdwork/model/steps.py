"""A step of an analysis. Each result carries the steps that made it, in order."""

import datetime
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self, get_args

import numpy as np
import pandas as pd

from cdwork.messages import NOTHING, InputError, Text
from cdwork.model.arrays import owned

Call = Literal["read", "edit", "network", "detect", "revise", "assign", "python"]
IN_PYTHON = "(made in Python)"  # for what no file can hold; no option takes it, so it cannot pass unnoticed


@dataclass(frozen=True)
class Step:
    """One call with its options. "assign" places added documents, and "python" is what no call can repeat.

    Attributes
    ----------
    options
        In a form that lasts: themes by id, documents by key, and the words of any file.
    kept
        What the step gave. When it is taken again this is used, and nothing is worked out afresh.
    typed
        The options as the user gave them, where they named themes or documents in another way.
    files
        The file that gave an option its words.
    account
        What the step did, as sentences for the methods paragraph.
    skipped
        Why it was passed over, if it no longer applies.
    outdated
        Whether its kept themes were found in another state of the data, or by an earlier release.
    """

    call: Call
    options: Mapping[str, Any] = field(default_factory=dict)
    kept: Mapping[str, Any] | None = field(default=None, repr=False)
    typed: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)
    files: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)
    account: Text = field(default=NOTHING, repr=False, compare=False)
    skipped: Text = field(default=NOTHING, repr=False, compare=False)
    outdated: bool = field(default=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "options", owned(self.options))

    def written(self) -> dict[str, Any]:
        """The step as plain values, for a file.

        >>> Step("edit", {"drop": ("对策",)}).written()
        {'edit': {'drop': ['对策']}}
        """
        step: dict[str, Any] = {self.call: plain(self.options)}
        step |= {name: plain(value) for name, value in (("typed", self.typed), ("files", self.files)) if value}
        return step if self.kept is None else step | {"kept": plain(self.kept)}

    @classmethod
    def of(cls, given: Any) -> Self:
        """The step that `written` gave these values for."""
        if isinstance(given, cls):
            return given
        parts = dict(given) if isinstance(given, Mapping) else {}
        calls = [call for call in get_args(Call) if call in parts]
        known = parts.keys() <= {*calls, "kept", "typed", "files"}
        if len(calls) != 1 or not known or not all(isinstance(part, Mapping) for part in parts.values()):
            example = '{"edit": {"drop": "对策"}}'
            raise InputError(
                f"Each of the steps must be as in {example}, not {given!r:.60}.",
                f"steps 中的每一步都应写成 {example} 的形式，而不是 {given!r:.60}。",
            )
        return cls(calls[0], parts.pop(calls[0]), **parts)


def plain(value: Any) -> Any:
    """A value as JSON and YAML hold it."""
    if isinstance(value, Step):
        return value.written()
    if isinstance(value, Mapping | pd.Series):
        return {plain(name): plain(each) for name, each in value.items()}
    if isinstance(value, list | tuple | range | set):
        return [plain(each) for each in (sorted(value) if isinstance(value, set) else value)]
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, str | datetime.date | os.PathLike):
        return str(value)
    return value if isinstance(value, int | float | None) else IN_PYTHON


def last_detection(steps: Iterable[Step]) -> int | None:
    """The position of the step that found the present themes."""
    return max((position for position, step in enumerate(steps) if step.call == "detect"), default=None)


def merged_words(steps: Iterable[Step]) -> dict[str, str]:
    """Each word that was merged into another, with that word."""
    return {old: new for step in steps if step.call == "edit" for old, new in step.options.get("synonyms", {}).items()}


def dropped_words(steps: Iterable[Step]) -> list[str]:
    return [word for step in steps if step.call == "edit" for word in step.options.get("drop", ())]
