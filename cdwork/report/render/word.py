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
from cdwork.messages import NOTHING, Lang, Text, joined, said
from cdwork.report.blocks import (
    THEMES_FIGURE,
    THEMES_TABLE,
    Block,
    FigureBlock,
    Heading,
    Paragraph,
    Points,
    Table,
    numbered,
    without_asides,
)
from cdwork.report.render.word_styles import STYLES, TEXT_WIDTH, blank, element

KINDS = {Table: Text("Table", "表"), FigureBlock: Text("Figure", "图")}
TALLEST_FIGURE = 22.5  # cm
MOST_UNBROKEN_ROWS = 12
CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")
CITATION = re.compile(r"(\[\d+\](?!\.\w+))", re.ASCII)  # but not in a file's name, as data[1].txt
NOTE = Text("Note. ", "注：")


def word_file(blocks: Iterable[Block], lang: Lang) -> bytes:
    blocks, output = numbered(blocks, []), io.BytesIO()
    writer = _Writer(blocks, lang)
    for block in blocks:
        writer.write(block)
    writer.document.save(output)
    return output.getvalue()


class _Writer:
    def __init__(self, blocks: list[Block], lang: Lang) -> None:
        self.lang, self.document = lang, blank(lang)
        self.style_ids = {name: self.document.styles[name].style_id for name in STYLES}
        self.last: Any = None  # the paragraph just written
        self.prose: Any = None  # this section's latest prose, which points to the tables and figures after it
        self.bookmark_ids = count()
        self.targets = {
            (THEMES_TABLE if isinstance(block, Table) else THEMES_FIGURE).to(lang): block
            for block in blocks
            if isinstance(block, Table | FigureBlock) and block.name == "themes"
        }
        footer = self.document.sections[0].footer.paragraphs[0]
        footer._p.append(_field("PAGE", 1))
        self.document.core_properties.created = self.document.core_properties.modified = datetime.now(UTC)

    def write(self, block: Block) -> None:
        match block:
            case Heading(level, _, text):
                style = {1: "Title", 2: "Heading 1" if block.numbered else "Unnumbered Heading", 3: "Heading 2"}[level]
                self._paragraph(style, text)
            case Paragraph(text, "reference", italic):
                paragraph = self._paragraph("Bibliography")
                for number, part in enumerate(text.rpartition(italic) if italic else [text]):
                    paragraph.add_run(part).italic = number == 1 or None
            case Paragraph(text, "note") if self.last._p.style == self.style_ids["Note"]:
                self._add(self.last, joined([Text(" ", "") if self.last.text else NOTE, text], NOTHING))
            case Paragraph(text, "citing") if self.lang == "zh":
                paragraph = self._paragraph("Body Text")
                for number, part in enumerate(CITATION.split(self._said(text))):
                    self._run(paragraph, part).font.superscript = bool(number % 2) or None
            case Paragraph(text) if self._said(text):
                self._paragraph("Body Text", text)
            case Points(items):
                for number, item in enumerate(items, 1):
                    self._paragraph("Body Text", Text(f"({number}) {item}", f"（{number}）{said(item, 'zh')}"))
                self.prose = None
            case Table() | FigureBlock():
                self._exhibit(block)

    def _exhibit(self, block: Table | FigureBlock) -> None:
        """A caption's first sentence is its title, and the rest its note. The text points to it beforehand."""
        title, _, note = self._said(block.caption).partition("。" if self.lang == "zh" else ". ")
        title = title.removesuffix(".")
        pointing = self.prose or self._paragraph("Body Text")
        if self.lang == "zh" and pointing.runs and pointing.runs[-1].text == "。":  # after an earlier pointer
            pointing.runs[-1].text = "，"
        self._add(pointing, Text(" " if pointing.text else "", f"{title}见"))
        self._refer(pointing, block)
        self._add(pointing, Text(f" shows {title[:1].lower()}{title[1:]}.", "。"))
        if isinstance(block, Table):
            self._caption(block, title, with_next=True)
            self._table(block, with_next=bool(note))
        else:
            self._picture(block, title)
            self._caption(block, title, with_next=bool(note))
        if note or isinstance(block, Table):  # which needs room below it
            self._paragraph("Note", NOTE.to(self.lang) + note if note else "")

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

    def _paragraph(self, style: str, text: str = "") -> Any:
        self.last = self.document.add_paragraph()
        self.last._p.style = self.style_ids[style]  # by name, python-docx would search every style each time
        self._add(self.last, text)
        if style == "Body Text" or "Heading" in style:
            self.prose = self.last if style == "Body Text" else None
        return self.last

    def _add(self, paragraph: Any, text: str) -> None:
        for part in re.split(f"({THEMES_TABLE.to(self.lang)}|{THEMES_FIGURE.to(self.lang)})", self._said(text)):
            if part in self.targets:
                self._refer(paragraph, self.targets[part])
            elif part:
                self._run(paragraph, part)

    def _run(self, paragraph: Any, text: str) -> Any:
        run = paragraph.add_run(text)
        if self.lang == "zh" and CHINESE.search(text):  # or Word sets the quotation marks in the Latin font
            run._r.get_or_add_rPr().append(element("rFonts", hint="eastAsia"))
        return run

    def _said(self, text: object) -> str:
        return NOT_XML.sub("", without_asides(said(text, self.lang)))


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
