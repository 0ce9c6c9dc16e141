"""An empty Word document with a thesis's page, fonts, styles and numbered headings."""

from typing import Any, NamedTuple

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH as Align
from docx.enum.text import WD_LINE_SPACING
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

TEXT_WIDTH = 15  # cm
LATIN, SONG, HEI = "Times New Roman", "宋体", "黑体"


class Look(NamedTuple):
    """Sizes are in points, and `indent` in characters; a negative one hangs."""

    size: float
    chinese: str = SONG
    align: Align = Align.LEFT
    before: float = 0
    after: float = 0
    line: float = 0  # the least height of a line
    indent: int = 0
    with_next: bool = False


STYLES = {
    "Normal": Look(12),
    "Body Text": Look(12, align=Align.JUSTIFY, line=20, indent=2),
    "Title": Look(16, HEI, Align.CENTER, 12, 18),
    "Heading 1": Look(14, HEI, before=18, after=6, with_next=True),
    "Heading 2": Look(12, HEI, before=12, after=6, with_next=True),
    "Unnumbered Heading": Look(14, HEI, Align.CENTER, 18, 6, with_next=True),
    "Caption": Look(10.5, HEI, Align.CENTER, 6, 4),
    "Figure": Look(12, align=Align.CENTER, before=6, with_next=True),
    "Table Text": Look(9, before=1.5, after=1.5),
    "Note": Look(9, align=Align.JUSTIFY, before=3, after=10),
    "Bibliography": Look(10.5, after=3, line=16, indent=-2),
    "Footer": Look(9, align=Align.CENTER),
}


def element(tag: str, *children: Any, **attributes: object) -> Any:
    """A piece of WordprocessingML, for what python-docx has no call for."""
    made = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    made.extend(children)
    return made


def blank(lang: str) -> Any:
    document = docx.Document()
    section = document.sections[0]
    section.page_width, section.page_height = Cm(21), Cm(29.7)
    section.left_margin = section.right_margin = Cm((21 - TEXT_WIDTH) / 2)
    section.top_margin = section.bottom_margin = Cm(2.54)
    for name, look in STYLES.items():
        _define(document, name, look, lang)
    _number_headings(document)
    document.styles["Unnumbered Heading"].element.pPr.append(element("outlineLvl", val=0))
    document.styles.element.find(f".//{qn('w:lang')}").set(qn("w:eastAsia"), "zh-CN")
    for setting in document.settings.element.iter(qn("w:compatSetting")):
        if setting.get(qn("w:name")) == "compatibilityMode":
            setting.set(qn("w:val"), "15")  # or Word opens it as an old file
    about = document.core_properties
    about.author = about.comments = about.last_modified_by = ""
    return document


def _define(document: Any, name: str, look: Look, lang: str) -> None:
    styles = document.styles
    style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    style.element.remove_all("w:pPr", "w:rPr")  # the template's colours and theme fonts would win over ours
    style.font.name, style.font.size, style.font.color.rgb = LATIN, Pt(look.size), RGBColor(0, 0, 0)
    style.element.rPr.rFonts.set(qn("w:eastAsia"), look.chinese)
    style.font.bold = lang == "en" and look.chinese == HEI
    form = style.paragraph_format
    form.alignment = Align.LEFT if lang == "en" and look.align == Align.JUSTIFY else look.align
    form.space_before, form.space_after = Pt(look.before), Pt(look.after)
    form.line_spacing, form.line_spacing_rule = Pt(max(look.line, look.size)), WD_LINE_SPACING.AT_LEAST
    form.keep_with_next, form.widow_control = look.with_next, True
    form.first_line_indent, form.left_indent = Pt(look.indent * look.size), Pt(max(-look.indent, 0) * look.size)


def _number_headings(document: Any) -> None:
    """Word numbers them itself, so that they follow when the author adds a section."""
    numbering, levels, own = document.part.numbering_part.element, [], 90
    for level, (name, form) in enumerate({"Heading 1": "%1", "Heading 2": "%1.%2"}.items()):
        style = document.styles[name]
        values = {"start": 1, "numFmt": "decimal", "pStyle": style.style_id, "suff": "space", "lvlText": form}
        levels.append(element("lvl", *(element(tag, val=value) for tag, value in values.items()), ilvl=level))
        style.element.pPr.append(element("outlineLvl", val=level))
    numbering.insert(0, element("abstractNum", element("multiLevelType", val="multilevel"), *levels, abstractNumId=own))
    number = numbering.add_num(own).numId
    for level, name in enumerate(("Heading 1", "Heading 2")):
        listed = document.styles[name].element.pPr.get_or_add_numPr()
        listed.get_or_add_ilvl().val, listed.get_or_add_numId().val = level, number
