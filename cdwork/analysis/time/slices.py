"""The few long periods of an evolution: balanced ones, or those that the user gives."""

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from cdwork.analysis.groups.group_by import Groups, balanced
from cdwork.analysis.time.periods import Periods, following
from cdwork.analysis.time.trends import span
from cdwork.messages import InputError, Text

# A number of periods, or their starts or spans. A span is text, or a pair of its first and last.
Slicing: TypeAlias = int | str | Sequence[int | str | Sequence[int | str]]

MOST_SLICES, FEWEST_DOCUMENTS = 8, 20
TIME = r"\d{4}(?:-\d\d?(?!\d)){0,2}"
SPAN = re.compile(rf"({TIME})年?(?:\s*(?:[-–—~～至到]|\.\.|to)\s*({TIME})年?)?")
FORMS = Text(
    f'periods must be a number from 2 to {MOST_SLICES}, spans such as ["2000-2009", "2010-2018"], or the years in '
    "which new periods start, such as [2010, 2015].",
    f'periods 应为 2 到 {MOST_SLICES} 之间的阶段数、["2000-2009", "2010-2018"] 这样的起止时间，'
    "或 [2010, 2015] 这样的各新阶段的起始年份。",
)


def slices(periods: Periods, given: Any) -> Groups:
    if str(given).isdigit() and len(str(given)) < 4:
        if not 2 <= int(given) <= MOST_SLICES:
            raise InputError(FORMS)
        runs = balanced(periods.tally(periods.worded), int(given))
    else:
        runs = _given_runs(periods, given)
    slice_of = np.full(len(periods.labels) + 1, -1)  # the last entry is for documents with no date
    for number, run in enumerate(runs):
        slice_of[run] = number
    groups = Groups(periods.corpus, "period", [span(periods, run) for run in runs], slice_of[periods.codes])
    sizes = groups.tally(groups.worded)
    if len(runs) < 2:
        raise InputError(
            f"All the documents are from {groups.labels[0]}, so there is no evolution to follow.",
            f"全部文档都属于 {groups.labels[0]}，无法分析演化。",
        )
    if sizes.min() < FEWEST_DOCUMENTS:
        label = groups.labels[sizes.argmin()]
        raise InputError(
            f"The period {label} has {sizes.min()} documents, and finding its themes takes {FEWEST_DOCUMENTS}.",
            f"{label} 这一阶段只有 {sizes.min()} 篇文档，而划分主题至少需要 {FEWEST_DOCUMENTS} 篇。",
        )
    return groups


def _given_runs(periods: Periods, given: Any) -> list[np.ndarray]:
    items = given if isinstance(given, list | tuple) else re.split("[,，、;；]", str(given).strip("[] "))
    spans = [_span(item) for item in items]
    days = periods.starts.astype("datetime64[D]")
    if all(last is None for _, last in spans):
        runs = np.split(np.arange(len(days)), np.searchsorted(days, sorted(first for first, _ in spans)))
        runs = runs if len(runs[0]) else runs[1:]  # the very first year was listed too
    else:
        ends = sorted((first, following(first if last is None else last)) for first, last in spans)
        runs = [np.flatnonzero((days >= first) & (days < after)) for first, after in ends]
    if not (2 <= len(runs) <= MOST_SLICES and all(map(len, runs))) or (np.diff(np.concatenate(runs)) <= 0).any():
        whole = span(periods, np.arange(len(days)))
        raise InputError(
            f"periods={given!r} must give 2 to {MOST_SLICES} periods that hold documents and do not overlap. "
            f"The documents are from {whole}.",
            f"periods={given!r} 应分出 2 到 {MOST_SLICES} 个互不重叠且含有文档的阶段。文档的时间范围是 {whole}。",
        )
    return runs


def _span(item: Any) -> tuple[np.datetime64, np.datetime64 | None]:
    """The first and last year, month or day. A lone one has no last."""
    found = SPAN.fullmatch(" to ".join(map(str, item)) if isinstance(item, list | tuple) else str(item).strip(" \"'"))
    if found is None:
        raise InputError(FORMS)
    try:
        first, last = (time and np.datetime64(re.sub(r"-(\d)\b", r"-0\1", time)) for time in found.groups())
    except ValueError:
        raise InputError(FORMS) from None
    return first, last  # type: ignore[return-value]
