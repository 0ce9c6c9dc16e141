"""Blocks as HTML, and as one web page that needs no network."""

import base64
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from urllib.parse import quote

from cdwork.messages import Text, said
from cdwork.report.blocks import (
    THEMES_FIGURE,
    THEMES_TABLE,
    Block,
    CrossReference,
    FigureBlock,
    Heading,
    Interactive,
    Paragraph,
    Piece,
    Points,
    Sentence,
    Span,
    Table,
    pieces,
    sentences,
)
from cdwork.report.drawing import Drawing

# The page opens with the themes. A notebook's later cells refer to them without having their blocks.
LABELS = {THEMES_TABLE: Text("Table 1", "表 1"), THEMES_FIGURE: Text("Figure 1", "图 1")}


def page(blocks: Sequence[Block], lang: str) -> str:
    """The whole report, with a list of its sections after the first lines."""
    title, *sections = (block for block in blocks if isinstance(block, Heading) and block.level < 3)
    links = "".join(f'<a href="#{each.anchor}">{text(each.label, lang)}</a>' for each in sections)
    parts = [markup(block, lang) for block in blocks]
    parts.insert(blocks.index(sections[0]), f'<nav aria-label="{Text("Contents", "目录").to(lang)}">{links}</nav>')
    return shell(text(title.text, lang), lang, "\n".join(parts))


def shell(title: str, lang: str, body: str) -> str:
    """A whole page. `title` and `body` are markup."""
    return (
        f'<!doctype html>\n<html lang="{"zh-CN" if lang == "zh" else lang}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n<link rel="icon" href="data:,">\n'
        f"<title>{title}</title>\n<style>\n{style('blocks.css')}{style('page.css')}</style>\n</head>\n"
        f'<body>\n<main class="cdwork">\n{body}\n</main>\n</body>\n</html>\n'
    )


def style(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")


def text(words: object, lang: str) -> str:
    return escape(said(words, lang))


def markup(block: Block, lang: str) -> str:
    match block:
        case Heading(level, anchor):
            return f'<h{level} id="{escape(anchor)}">{text(block.label, lang)}</h{level}>'
        case Paragraph(passage, look):
            opening = f'<p class="{look}">' if look else "<p>"
            return f"{opening}{_passage(passage, lang)}</p>"
        case Points(items):
            listed = "".join(f"<li>{_passage([item], lang)}</li>" for item in items)
            return f"<ul>{listed}</ul>" if items else ""
        case Table():
            return _table(block, lang)
        case FigureBlock():
            links = " ".join(f'<a href="figures/{quote(block.name)}.{end}">{end.upper()}</a>' for end in ("png", "svg"))
            below = f'<figcaption>{caption(block, lang)} <span class="files">{links}</span></figcaption>'
            return f"<figure>{image(block.drawing, _description(block, lang))}{below}</figure>"
        case Interactive(view):
            return view.frame


def caption(block: Table | FigureBlock, lang: str) -> str:
    return f"<b>{text(block.label, lang)}</b> {_description(block, lang)}"


def image(drawing: Drawing, description: str) -> str:
    data = base64.b64encode(drawing.jpeg).decode()
    return f'<img alt="{description}" width="{drawing.width}" src="data:image/jpeg;base64,{data}">'


def _description(block: Table | FigureBlock, lang: str) -> str:
    title = Text(f"{block.title}.", f"{block.title.zh}。")
    return _passage(sentences(title, *block.note), lang)


def _passage(passage: Sequence[Sentence], lang: str) -> str:
    return "".join(_piece(piece, lang) for piece in pieces(passage, lang))


def _piece(piece: Piece, lang: str) -> str:
    if isinstance(piece, CrossReference):
        return text(LABELS[piece], lang)
    return text(piece.text if isinstance(piece, Span) else piece, lang)


def _table(table: Table, lang: str) -> str:
    """The caption stands outside the box that scrolls sideways on a phone."""
    long = [any(len(row[column]) > 30 for row in table.rows) for column in range(len(table.header))]
    looks = ["number" if numeric else "long" if wide else "" for numeric, wide in zip(table.numeric, long, strict=True)]
    sides = [f' class="{look}"' if look else "" for look in looks]
    dots = [f'<span style="color:{colour}">●</span>&nbsp;' for colour in table.colours] or [""] * len(table.rows)

    def row(tag: str, cells: Sequence[str], dot: str = "") -> str:
        shown = [(dot if column == 0 else "") + text(cell, lang) for column, cell in enumerate(cells)]
        return f"<tr>{''.join(f'<{tag}{side}>{cell}</{tag}>' for side, cell in zip(sides, shown, strict=True))}</tr>"

    body = "".join(row("td", cells, dot) for cells, dot in zip(table.rows, dots, strict=True))
    return (
        f'<div class="table"><p class="caption">{caption(table, lang)}</p><div class="scroll">'
        f"<table><thead>{row('th', table.header)}</thead><tbody>{body}</tbody></table></div></div>"
    )
