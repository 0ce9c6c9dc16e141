"""Shows headings, prose, tables and figures in a notebook, numbers them, and keeps their files."""

import base64
import io
from collections.abc import Iterable
from functools import partialmethod
from html import escape
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from IPython.display import publish_display_data
from PIL import Image

from cdwork.export.saving import contents
from cdwork.messages import Lang, Text
from cdwork.plot.canvas import Figure
from cdwork.report.headings import HEADINGS, PERCENT, SHORT

MOST_PNG_BYTES = 400_000  # a larger image is shown as a JPEG, so that the page is small enough to send


class Picture(NamedTuple):
    """A figure, drawn."""

    png: bytes
    svg: bytes
    jpeg: bytes
    size: dict[str, int]
    table: pd.DataFrame | None

    @classmethod
    def of(cls, figure: Figure) -> Self:
        png, size = figure._repr_png_()
        jpeg = io.BytesIO()
        if len(png) > MOST_PNG_BYTES:
            pixels = np.asarray(figure.canvas.buffer_rgba())  # type: ignore[attr-defined]
            Image.fromarray(pixels).convert("RGB").save(jpeg, "jpeg", quality=85, subsampling=0)
        return cls(png, contents(figure, "a.svg")["a.svg"], jpeg.getvalue(), size, figure.table)


class Html(str):
    """Markup of our own, which needs no escaping."""


class Writer:
    def __init__(self, lang: Lang) -> None:
        self.lang = lang
        self.files: dict[str, bytes] = {}
        self.sheets: dict[str, pd.DataFrame] = {}
        self._numbers: dict[str, dict[str, int]] = {"figure": {}, "table": {}}

    def say(self, text: object) -> str:
        """Any text as markup in the report's language."""
        if isinstance(text, Html):
            return text
        return escape(text.to(self.lang) if isinstance(text, Text) else str(text))

    def html(self, markup: str, role: str = "text") -> None:
        # These classes stop JupyterLab from reading a word such as $a_$ as mathematics.
        shown = f'<div class="tex2jax_ignore mathjax_ignore">{markup}</div>'
        publish_display_data({"text/html": shown}, {"cdwork": role})

    def heading(self, level: int, anchor: str, title: Text) -> None:
        self.html(f'<h{level} id="{anchor}" lang="{self.lang}">{self.say(title)}</h{level}>', "heading")

    def prose(self, *sentences: object, style: str = "") -> None:
        joined = ("" if self.lang == "zh" else " ").join(map(self.say, sentences))
        self.html(f'<p class="{style}">{joined}</p>' if style else f"<p>{joined}</p>")

    def points(self, items: Iterable[object]) -> None:
        if listed := "".join(f"<li>{self.say(item)}</li>" for item in items):
            self.html(f"<ul>{listed}</ul>")

    def _caption(self, kind: str, name: str, *sentences: Text) -> str:
        # Numbered by name, so that running a cell again keeps its number.
        number = self._numbers[kind].setdefault(name, len(self._numbers[kind]) + 1)
        lead = (
            Text(f"Figure {number}.", f"图 {number}") if kind == "figure" else Text(f"Table {number}.", f"表 {number}")
        )
        return f"<b>{self.say(lead)}</b> " + ("" if self.lang == "zh" else " ").join(map(self.say, sentences))

    def table(self, name: str, table: pd.DataFrame, caption: Text, most: int | None = None) -> None:
        """Show a table, or its first rows with a word on where the rest are. `name` is its sheet."""
        sentences = [caption]
        if most is not None and len(table) > most:
            sentences.append(
                Text(
                    f"The first {most:,} of {len(table):,} rows; the sheet “{name}” of results.xlsx has them all.",
                    f"此处列出 {len(table):,} 行中的前 {most:,} 行，完整数据见 results.xlsx 的“{name}”工作表。",
                )
            )
        table = table.iloc[:most]
        columns = [(table.index.name, table.index), *table.items()]
        sides = [' class="number"' * (i > 0 and values.dtype.kind in "fiu") for i, (_, values) in enumerate(columns)]
        head = "".join(
            f"<th{side}>{self.say(HEADINGS.get(title, title or ''))}</th>"
            for (title, _), side in zip(columns, sides, strict=True)
        )
        cells = [
            [f"<td{side}>{self._cell(title, value)}</td>" for value in values]
            for (title, values), side in zip(columns, sides, strict=True)
        ]
        body = "".join(f"<tr>{''.join(row)}</tr>" for row in zip(*cells, strict=True))
        words = self._caption("table", name, *sentences)
        self.html(f"<table><caption>{words}</caption><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>")

    def _cell(self, column: object, value: Any) -> str:
        if value is None or value is pd.NA or (isinstance(value, float) and np.isnan(value)):
            return "–"
        if not isinstance(value, float):
            return self.say(value)
        if column in PERCENT:
            return f"{value:.0%}"
        if column in SHORT:
            return f"{value:.2f}"
        whole = value.is_integer() and column in ("before", "after", "value", "frequency")
        return f"{value:,.0f}" if whole or abs(value) >= 1000 else f"{value:.{1 if abs(value) >= 10 else 3}f}"

    def sheet(self, name: str, table: pd.DataFrame) -> None:
        self.sheets[name] = table

    def figure(self, name: str, figure: Figure | Picture, *caption: Text) -> None:
        """Show a figure, and keep it as PNG and SVG, with its numbers for the workbook."""
        picture = figure if isinstance(figure, Picture) else Picture.of(figure)
        self.files |= {f"figures/{name}.png": picture.png, f"figures/{name}.svg": picture.svg}
        if picture.table is not None:
            self.sheet(f"fig {name}", picture.table)
        kind, image = ("image/jpeg", picture.jpeg) if picture.jpeg else ("image/png", picture.png)
        data = {kind: base64.b64encode(image).decode(), "text/plain": name}
        publish_display_data(data, {"cdwork": "figure", kind: picture.size})
        self.html(f"<figcaption>{self._caption('figure', name, *caption)}</figcaption>", "caption")


class Recording:
    """Takes a Writer's calls in one process, to be shown and numbered in another."""

    def __init__(self) -> None:
        self.calls: list[tuple[str, list[Any]]] = []

    def _record(self, name: str, *arguments: Any) -> None:
        self.calls.append((name, [Picture.of(each) if isinstance(each, Figure) else each for each in arguments]))

    heading = partialmethod(_record, "heading")
    prose = partialmethod(_record, "prose")
    figure = partialmethod(_record, "figure")
    sheet = partialmethod(_record, "sheet")

    def replay(self, out: Writer) -> None:
        for name, arguments in self.calls:
            getattr(out, name)(*arguments)
