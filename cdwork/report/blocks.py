"""What a report is made of. Sections return these, and each format renders them.

Any text may be a `Text`, of which a renderer takes the report's language. None of it is markup.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Literal

from cdwork.messages import Text, joined, said
from cdwork.plot.explorer import View
from cdwork.report.drawing import Drawing

# What is only for the report's user, such as advice or where a file is, stays out of the Word chapter.
Audience = Literal["everyone", "user"]
Style = Literal["", "lead", "warning", "note", "quote", "reference"]


class CrossReference(Enum):
    """Stands for a label such as "Table 2", whose number differs between the page and the chapter."""

    THEMES_TABLE = auto()
    THEMES_FIGURE = auto()


THEMES_TABLE = CrossReference.THEMES_TABLE
THEMES_FIGURE = CrossReference.THEMES_FIGURE


@dataclass(frozen=True)
class Span:
    """Words that Word sets apart, and the page leaves plain."""

    text: str
    look: Literal["italic", "superscript"]


Piece = str | CrossReference | Span


@dataclass(frozen=True)
class Sentence:
    """One sentence or a few, as its pieces in each language."""

    en: list[Piece]
    zh: list[Piece]
    audience: Audience = "everyone"


@dataclass(frozen=True)
class _Block:
    audience: Audience = field(default="everyone", kw_only=True)


@dataclass(frozen=True)
class Heading(_Block):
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
class Paragraph(_Block):
    sentences: Sequence[Sentence]
    style: Style = ""


@dataclass(frozen=True)
class Points(_Block):
    items: Sequence[Sentence]


@dataclass(frozen=True)
class Table(_Block):
    """Cells as they are to be read. `numeric` marks the columns of numbers, and `colours` gives each row a dot.

    The title has no closing full stop, since only some formats want one.
    """

    title: Text
    note: Sequence[Sentence]
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    numeric: Sequence[bool]
    colours: Sequence[str] = ()
    cited_as: CrossReference | None = None
    number: int = 0

    @property
    def label(self) -> Text:
        return Text(f"Table {self.number}.", f"表 {self.number}")


@dataclass(frozen=True)
class FigureBlock(_Block):
    """`name` is that of its files. The title has no closing full stop."""

    name: str
    title: Text
    note: Sequence[Sentence]
    drawing: Drawing
    cited_as: CrossReference | None = None
    number: int = 0

    @property
    def label(self) -> Text:
        return Text(f"Figure {self.number}.", f"图 {self.number}")


@dataclass(frozen=True)
class Interactive(_Block):
    """The interactive view, and a picture for where it cannot run."""

    view: View
    still: Drawing


Block = Heading | Paragraph | Points | Table | FigureBlock | Interactive


def prose(*texts: str | Sentence, style: Style = "", audience: Audience = "everyone") -> Paragraph:
    return Paragraph(sentences(*texts), style, audience=audience)


def points(*texts: str | Sentence, audience: Audience = "everyone") -> Points:
    return Points(sentences(*texts), audience=audience)


def for_user(text: str) -> Sentence:
    """A sentence that the page and the notebook show, and Word leaves out."""
    return _sentence(text, "user")


def sentences(*texts: str | Sentence) -> list[Sentence]:
    """Plain text is for everyone, and empty text is dropped."""
    return [text if isinstance(text, Sentence) else _sentence(text, "everyone") for text in texts if text]


def _sentence(text: str, audience: Audience) -> Sentence:
    return Sentence([said(text, "en")], [said(text, "zh")], audience)


def pieces(passage: Iterable[Sentence], lang: str) -> list[Piece]:
    """The sentences' pieces in a row. English puts a space between sentences, and Chinese none."""
    found: list[Piece] = []
    for sentence in passage:
        if found and lang != "zh":
            found.append(" ")
        found += sentence.zh if lang == "zh" else sentence.en
    return found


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
