"""The report's sections, in reading order. Each takes the `Results` and returns blocks."""

from collections.abc import Callable, Iterable

from cdwork.report.blocks import Block
from cdwork.report.results import Results
from cdwork.report.sections import (
    comparison,
    coword,
    data,
    evidence,
    findings,
    groups,
    leaders,
    methods,
    time,
    write_up,
)

Section = Callable[[Results], Iterable[Block]]

# Grouped as the notebook's cells show them.
CHAPTERS: dict[str, list[Section]] = {
    "findings": [findings.opening, findings.findings, time.time, groups.groups, leaders.leaders],
    "data": [data.data],
    "evidence": [evidence.evidence],
    "comparison": [comparison.comparison, comparison.exploration],
    "appendices": [coword.coword, methods.each_method, write_up.methods_paragraph, write_up.repeating],
}
