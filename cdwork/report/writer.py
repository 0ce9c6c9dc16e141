"""Shows headings, prose, tables and figures in a notebook, numbers them, and keeps their files."""

import base64
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

import numpy as np
import pandas as pd
from IPython.display import publish_display_data

from cdwork.export.saving import contents
from cdwork.messages import Lang, Text
from cdwork.plot.canvas import Figure

# Each column's or row's heading.
HEADINGS = {
    "after": Text("After pruning", "剪枝后"),
    "agreement": Text("Agreement", "一致性"),
    "before": Text("Before pruning", "剪枝前"),
    "betweenness": Text("Betweenness", "中介中心性"),
    "betweenness_centralisation": Text("Betweenness centralisation", "中介中心势"),
    "centrality": Text("Centrality", "向心度"),
    "closeness": Text("Closeness", "接近中心性"),
    "coherence": Text("Coherence", "连贯性"),
    "communities": Text("Communities", "社区数"),
    "community": Text("Theme", "主题"),
    "components": Text("Connected parts", "连通分量数"),
    "conductance": Text("Conductance", "传导率"),
    "confidence": Text("Confidence", "置信度"),
    "core": Text("k-core", "k 核"),
    "coverage": Text("Coverage", "覆盖率"),
    "degree": Text("Degree", "度"),
    "degree_centralisation": Text("Degree centralisation", "度数中心势"),
    "density": Text("Density", "密度"),
    "documents": Text("Documents", "文档占比"),
    "edges": Text("Edges", "边数"),
    "eigenvector": Text("Eigenvector", "特征向量中心性"),
    "frequency": Text("Document frequency", "文档频率"),
    "largest": Text("Largest", "最大社区占比"),
    "mean_degree": Text("Mean degree", "平均度"),
    "mean_path_length": Text("Mean path length", "平均路径长度"),
    "mean_tie": Text("Mean tie value", "平均连接值"),
    "measure": Text("Measure", "指标"),
    "method": Text("Method", "方法"),
    "modularity": Text("Modularity", "模块度"),
    "occurrences": Text("Occurrences", "词频"),
    "other": Text("Leads to theme", "通向主题"),
    "outside": Text("Weight outside", "外部权重占比"),
    "participation": Text("Participation", "参与系数"),
    "size": Text("Size", "词数"),
    "strength": Text("Strength", "强度"),
    "text": Text("Document", "文档"),
    "transitivity": Text("Transitivity", "传递性"),
    "word": Text("Word", "词"),
    "words": Text("Words", "词"),
}
PERCENT = ("documents", "largest", "outside")
SHORT = ("coherence", "confidence", "agreement", "participation")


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
        whole = value.is_integer() and column in ("before", "after", "frequency")
        return f"{value:,.0f}" if whole or abs(value) >= 1000 else f"{value:.{1 if abs(value) >= 10 else 3}f}"

    def figure(self, name: str, figure: Figure, *caption: Text) -> None:
        """Show a figure, and keep it as PNG and SVG, with its numbers for the workbook."""
        image, size = figure._repr_png_()
        self.files[f"figures/{name}.png"] = image
        self.files[f"figures/{name}.svg"] = contents(figure, "figure.svg")["figure.svg"]
        if figure.table is not None:
            self.sheets[f"fig {name}"] = figure.table
        data: Mapping[str, str] = {"image/png": base64.b64encode(image).decode(), "text/plain": name}
        publish_display_data(data, {"cdwork": "figure", "image/png": size})
        self.html(f"<figcaption>{self._caption('figure', name, *caption)}</figcaption>", "caption")
