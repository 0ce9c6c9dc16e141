"""Blocks as a Word file: three-line tables, and captions and cross-references that Word can renumber."""

import io
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import count
from typing import Any

import numpy as np
from docx.enum.table import WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Cm

from cdwork.export.graphs import NOT_XML
from cdwork.messages import Lang, Text, said
from cdwork.report.blocks import (
    Block,
    CrossReference,
    FigureBlock,
    Heading,
    Paragraph,
    Piece,
    Points,
    Sentence,
    Span,
    Style,
    Table,
    numbered,
    pieces,
)
from cdwork.report.render.word_styles import STYLES, TEXT_WIDTH, blank, element

KINDS = {Table: Text("Table", "表"), FigureBlock: Text("Figure", "图")}
TALLEST_FIGURE = 22.5  # cm
MOST_UNBROKEN_ROWS = 12
CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")
NOTE = Text("Note. ", "注：")


def word_file(blocks: Iterable[Block], lang: Lang) -> bytes:
    blocks = numbered((block for block in blocks if block.audience == "everyone"), [])
    output = io.BytesIO()
    writer = _Writer(blocks, lang)
    for block in blocks:
        writer.write(block)
    writer.document.save(output)
    return output.getvalue()


class _Writer:
    def __init__(self, blocks: list[Block], lang: Lang) -> None:
        self.lang, self.document = lang, blank(lang)
        self.style_ids = {name: self.document.styles[name].style_id for name in STYLES}
        self.prose: Any = None  # this section's latest prose, which points to the tables and figures after it
        self.pointer_end: Any = None  # the full stop of that prose's last pointer, if it has one
        self.note: Any = None  # the note under a table or figure, until anything else is written
        self.bookmark_ids = count()
        self.targets = {
            block.cited_as: block for block in blocks if isinstance(block, Table | FigureBlock) and block.cited_as
        }
        footer = self.document.sections[0].footer.paragraphs[0]
        footer._p.append(_field("PAGE", 1))
        self.document.core_properties.created = self.document.core_properties.modified = datetime.now(UTC)

    def write(self, block: Block) -> None:
        match block:
            case Heading(level, _, text):
                style = {1: "Title", 2: "Heading 1" if block.numbered else "Unnumbered Heading", 3: "Heading 2"}[level]
                self._paragraph(style, text)
            case Paragraph(passage, style):
                if kept := self._kept(passage):
                    self._passage(kept, style)
            case Points(items):
                for number, item in enumerate(self._kept(items), 1):
                    self._paragraph("Body Text", Text(f"({number}) ", f"（{number}）"), *pieces([item], self.lang))
                self.prose = None
            case Table() | FigureBlock():
                self._exhibit(block)

    def _kept(self, passage: Iterable[Sentence]) -> list[Sentence]:
        """Without what is for the user, and what refers to a table or figure that the chapter lacks."""
        kept = []
        for sentence in passage:
            cited = {piece for piece in pieces([sentence], self.lang) if isinstance(piece, CrossReference)}
            if sentence.audience == "everyone" and cited <= self.targets.keys():
                kept.append(sentence)
        return kept

    def _passage(self, passage: list[Sentence], style: Style) -> None:
        if style == "note" and self.note is not None:
            self._add_to_note(passage)
        else:
            self._paragraph("Bibliography" if style == "reference" else "Body Text", *pieces(passage, self.lang))

    def _exhibit(self, block: Table | FigureBlock) -> None:
        title = self._said(block.title)
        note = self._kept(block.note)
        self._point_to(block, title)
        if isinstance(block, Table):
            self._caption(block, title, with_next=True)
            self._table(block, with_next=bool(note))
        else:
            self._picture(block, title)
            self._caption(block, title, with_next=bool(note))
        if note or isinstance(block, Table):  # which needs room below it
            self.note = self._paragraph("Note")
        if note:
            self._add_to_note(note)

    def _add_to_note(self, passage: list[Sentence]) -> None:
        opening = Text(" ", "") if self.note.runs else NOTE
        self._add(self.note, opening, *pieces(passage, self.lang))

    def _point_to(self, block: Table | FigureBlock, title: str) -> None:
        """A thesis mentions each table and figure before it shows it."""
        pointing = self.prose or self._paragraph("Body Text")
        if self.lang == "zh" and self.pointer_end is not None:
            self.pointer_end.text = "，"
        self._add(pointing, Text(" " if pointing.runs else "", f"{title}见"))
        self._refer(pointing, block)
        ending = Text(f" shows {title[:1].lower()}{title[1:]}.", "。")
        self.pointer_end = self._run(pointing, ending.to(self.lang))

    def _caption(self, block: Table | FigureBlock, title: str, with_next: bool) -> None:
        kind, number, paragraph = KINDS[type(block)].to(self.lang), block.number, self._paragraph("Caption")
        mark = next(self.bookmark_ids)
        paragraph._p.append(element("bookmarkStart", id=mark, name=self._bookmark(block)))
        self._run(paragraph, f"{kind} ")
        paragraph._p.extend([_field(f"SEQ {kind} \\* ARABIC", number), element("bookmarkEnd", id=mark)])
        self._add(paragraph, Text(f". {title}", f"\u3000{title}"))
        paragraph.paragraph_format.keep_with_next = with_next

    def _bookmark(self, block: Table | FigureBlock) -> str:
        return f"_Ref{KINDS[type(block)]}{block.number}"

    def _refer(self, paragraph: Any, block: Table | FigureBlock) -> None:
        label = f"{KINDS[type(block)].to(self.lang)} {block.number}"
        paragraph._p.append(_field(f"REF {self._bookmark(block)} \\h", label))

    def _picture(self, figure: FigureBlock, title: str) -> None:
        picture = self._paragraph("Figure").add_run().add_picture(io.BytesIO(figure.drawing.png))
        shrink = min(1, Cm(TEXT_WIDTH) / picture.width, Cm(TALLEST_FIGURE) / picture.height)
        picture.width, picture.height = int(shrink * picture.width), int(shrink * picture.height)
        picture._inline.docPr.set("descr", title)

    def _table(self, table: Table, with_next: bool) -> None:
        rows = [[self._said(cell) for cell in row] for row in (table.header, *table.rows)]
        made, widths = self.document.add_table(len(rows), len(rows[0])), [Cm(each) for each in _widths(rows)]
        made.alignment, made.autofit = WD_TABLE_ALIGNMENT.CENTER, False
        rules = element(
            "tblBorders", *(element(side, val="single", sz=12, color="000000") for side in ("top", "bottom"))
        )
        made._tbl.tblPr.insert_element_before(rules, "w:tblLayout")
        for column, width in zip(made.columns, widths, strict=True):
            column.width = width
        for number, (row, texts) in enumerate(zip(made.rows, rows, strict=True)):
            row._tr.get_or_add_trPr().extend([element("cantSplit"), *([element("tblHeader")] if number == 0 else [])])
            last = number == len(rows) - 1
            together = with_next if last else len(rows) <= MOST_UNBROKEN_ROWS or number < 2
            for cell, text, width, numeric in zip(row.cells, texts, widths, table.numeric, strict=True):
                cell.width, paragraph = width, cell.paragraphs[0]
                if number == 0:
                    cell._tc.tcPr.append(element("tcBorders", element("bottom", val="single", sz=6, color="000000")))
                cell._tc.tcPr.append(element("vAlign", val="center"))
                paragraph._p.style = self.style_ids["Table Text"]
                paragraph.paragraph_format.keep_with_next = together or None
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if numeric else None
                self._run(paragraph, text)

    def _paragraph(self, style: str, *content: Piece) -> Any:
        paragraph = self.document.add_paragraph()
        paragraph._p.style = self.style_ids[style]  # by name, python-docx would search every style each time
        self._add(paragraph, *content)
        self.note = None
        if style == "Body Text" or "Heading" in style:
            self.prose = paragraph if style == "Body Text" else None
            self.pointer_end = None
        return paragraph

    def _add(self, paragraph: Any, *content: Piece) -> None:
        for piece in content:
            if isinstance(piece, CrossReference):
                self._refer(paragraph, self.targets[piece])
            elif isinstance(piece, Span):
                font = self._run(paragraph, self._said(piece.text)).font
                setattr(font, piece.look, True)
            elif text := self._said(piece):
                self._run(paragraph, text)

    def _run(self, paragraph: Any, text: str) -> Any:
        run = paragraph.add_run(text)
        if self.lang == "zh" and CHINESE.search(text):  # or Word sets the quotation marks in the Latin font
            run._r.get_or_add_rPr().append(element("rFonts", hint="eastAsia"))
        return run

    def _said(self, text: object) -> str:
        return NOT_XML.sub("", said(text, self.lang))


def _field(instruction: str, shown: object) -> Any:
    run = element("r")
    run.text = str(shown)
    return element("fldSimple", run, instr=instruction)


def _widths(rows: list[list[str]]) -> np.ndarray:
    """Each column's width in cm. Short columns get all they need, and long ones share the rest."""

    def needed(text: str) -> float:
        return 0.45 + 0.165 * (len(text) + len(CHINESE.findall(text)))

    header = [max(map(needed, text.split(" "))) for text in rows[0]]
    wanted = np.max([header, *([needed(text) for text in row] for row in rows[1:])], axis=0)
    caps = np.linspace(0.5, TEXT_WIDTH, 150)
    widths = np.minimum(wanted, max(caps[np.minimum(wanted, caps[:, None]).sum(axis=1) <= TEXT_WIDTH], default=0.5))
    return widths * TEXT_WIDTH / widths.sum()
