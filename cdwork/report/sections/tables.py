"""A data frame as a table block, and the ways of writing its numbers."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd

from cdwork.export.headings import HEADINGS
from cdwork.messages import Text
from cdwork.report.blocks import Audience, CrossReference, Sentence, Table, sentences

Format = Callable[[float], str]


def table(
    frame: pd.DataFrame,
    title: Text,
    *note: str | Sentence,
    headings: Mapping[str, Text] | None = None,
    formats: Mapping[str, Format] | None = None,
    colours: Sequence[str] = (),
    cited_as: CrossReference | None = None,
    audience: Audience = "everyone",
) -> Table:
    """The frame's index and columns as text.

    `headings` replace the usual ones. `formats` write the floats of the columns that they name, and `measure` the rest.
    """
    headings = {**HEADINGS, **(headings or {})}
    formats = formats or {}
    columns = [(frame.index.name, frame.index), *frame.items()]
    cells = [[_cell(value, formats.get(name, measure)) for value in values] for name, values in columns]
    return Table(
        title,
        sentences(*note),
        header=[headings.get(name, name or "") for name, _ in columns],
        rows=list(zip(*cells, strict=True)),
        numeric=[False, *(dtype.kind in "fiu" for dtype in frame.dtypes)],
        colours=colours,
        cited_as=cited_as,
        audience=audience,
    )


def _cell(value: object, written: Format) -> str:
    if value is None or value is pd.NA or (isinstance(value, float) and np.isnan(value)):
        return "–"
    if isinstance(value, float):
        return written(value)
    return value if isinstance(value, Text) else str(value)


def measure(value: float) -> str:
    """The larger the number, the fewer its decimals."""
    if abs(value) >= 1000:
        return f"{value:,.0f}"
    return f"{value:.1f}" if abs(value) >= 10 else f"{value:.3f}"


def count_or_measure(value: float) -> str:
    return f"{value:,.0f}" if value.is_integer() else measure(value)


def two_decimals(value: float) -> str:
    return f"{value:.2f}"


def percent(value: float) -> str:
    return f"{value:.1%}"


def whole_percent(value: float) -> str:
    return f"{value:.0%}"


def p_value(value: float) -> str:
    return "< 0.001" if value < 0.001 else f"{value:.3f}"
