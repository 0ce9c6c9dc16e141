"""What a report is made of. Sections return these, and each format renders them.

Any text may be a `Text`, of which a renderer takes the report's language. None of it is markup.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from cdwork.export.headings import HEADINGS
from cdwork.messages import Text, joined
from cdwork.plot.explorer import View
from cdwork.report.drawing import Drawing

Style = Literal["", "lead", "warning", "note", "quote", "citing", "reference"]

# Unicode keeps these code points for a program's own use, so they mean nothing in users' text.
NUMBER, ASIDE, END = "\ufdd0", "\ufdd1", "\ufdd2"
THEMES_TABLE, THEMES_FIGURE = Text(f"Table {NUMBER}", f"表 {NUMBER}"), Text(f"Figure {NUMBER}", f"图 {NUMBER}")

PERCENT = ("documents", "largest", "outside")
SHORT = ("coherence", "confidence", "agreement", "participation")
COUNTS = ("before", "after", "value", "frequency")


@dataclass(frozen=True)
class Heading:
    """The main sections are `numbered` in turn, since not every report has them all."""

    level: int
    anchor: str
    text: Text
    numbered: bool = False
    number: int = 0

    @property
    def label(self) -> Text:
        return joined([self.number or "", self.text], Text(" ", " "))


@dataclass(frozen=True)
class Paragraph:
    """In a reference, `italic` is the part that a printed page sets so."""

    text: str
    style: Style = ""
    italic: str = ""


@dataclass(frozen=True)
class Points:
    items: Sequence[str]


@dataclass(frozen=True)
class Table:
    """Cells as they are to be read. `numeric` marks the columns of numbers, and `colours` gives each row a dot."""

    caption: Text
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    numeric: Sequence[bool]
    colours: Sequence[str] = ()
    name: str = ""
    number: int = 0

    @property
    def label(self) -> Text:
        return Text(f"Table {self.number}.", f"表 {self.number}")


@dataclass(frozen=True)
class FigureBlock:
    """`name` is that of its files."""

    name: str
    caption: Text
    drawing: Drawing
    number: int = 0

    @property
    def label(self) -> Text:
        return Text(f"Figure {self.number}.", f"图 {self.number}")


@dataclass(frozen=True)
class Interactive:
    """The interactive view, and a picture for where it cannot run."""

    view: View
    still: Drawing


Block = Heading | Paragraph | Points | Table | FigureBlock | Interactive


def aside(text: Text) -> Text:
    """Words for the user of the report, such as advice or where a file is, which a chapter leaves out."""
    return Text(f"{ASIDE}{text}{END}", f"{ASIDE}{text.zh}{END}")


def without_asides(text: str) -> str:
    return re.sub(f" ?{ASIDE}[^{END}]*{END}", "", text)


def with_asides(text: str) -> str:
    """The text for the page, where the themes' table and figure come first."""
    return text.replace(NUMBER, "1").replace(ASIDE, "").replace(END, "")


def prose(*sentences: str, style: Style = "") -> Paragraph:
    return Paragraph(joined(sentences), style)


def table(frame: pd.DataFrame, *caption: Text, colours: Sequence[str] = (), **headings: Text) -> Table:
    """A table's index and columns as text. `headings` replace the usual ones."""
    columns = [(frame.index.name, frame.index), *frame.items()]
    return Table(
        joined(caption),
        [(HEADINGS | headings).get(name, name or "") for name, _ in columns],
        list(zip(*([_cell(name, value) for value in values] for name, values in columns), strict=True)),
        [position > 0 and values.dtype.kind in "fiu" for position, (_, values) in enumerate(columns)],
        colours,
    )


def _cell(column: object, value: Any) -> str:
    if value is None or value is pd.NA or (isinstance(value, float) and np.isnan(value)):
        return "–"
    if not isinstance(value, float):
        return value if isinstance(value, Text) else str(value)
    if column == "p_value":
        return "< 0.001" if value < 0.001 else f"{value:.3f}"
    if column in ("earlier", "later") or str(column).startswith("share_"):
        return f"{value:.1%}"
    if column in PERCENT:
        return f"{value:.0%}"
    if column in SHORT:
        return f"{value:.2f}"
    if abs(value) >= 1000 or (value.is_integer() and column in COUNTS):
        return f"{value:,.0f}"
    return f"{value:.1f}" if abs(value) >= 10 else f"{value:.3f}"


def numbered(blocks: Iterable[Block], earlier: Iterable[Block]) -> list[Block]:
    """The blocks, with their sections, tables and figures numbered on from the earlier ones."""
    count, done = Counter(type(block) for block in earlier if getattr(block, "numbered", True)), []
    for block in blocks:
        count[type(block)] += getattr(block, "numbered", True)
        number = count[type(block)]
        if isinstance(block, Table | FigureBlock) or (isinstance(block, Heading) and block.numbered):
            block = replace(block, number=number)
        done.append(block)
    return done
