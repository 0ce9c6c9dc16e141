"""The interactive view: one offline page that holds its data and its script."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from typing import Any

import numpy as np
from scipy import sparse

from cdwork.messages import InputError, Lang, Text
from cdwork.methods.registry import METHODS
from cdwork.model import Corpus, Partition
from cdwork.options import checked
from cdwork.plot.canvas import GREY, colours, label
from cdwork.plot.layout import layout
from cdwork.tables.documents import excerpt

MOST_EDGES = 60_000
WORDING = {
    "search": Text("Search for a word", "搜索词语"),
    "method": Text("Method", "方法"),
    "reset": Text("Fit", "复位"),
    "zoomIn": Text("Zoom in", "放大"),
    "zoomOut": Text("Zoom out", "缩小"),
    "hint": Text(
        "Drag to move, scroll to zoom. Click a word or an edge for its numbers.",
        "拖动可平移，滚轮可缩放。点击词或边可查看数据。",
    ),
    "missing": Text("No word matches.", "没有匹配的词。"),
    "alone": Text("in no theme", "未归入主题"),
    "theme": Text("Theme", "主题"),
    "frequency": Text("Frequency", "文档频率"),
    "confidence": Text("Confidence", "置信度"),
    "strength": Text("Strength", "强度"),
    "weight": Text("Weight", "权重"),
    "shared": Text("Shared documents", "共现文档数"),
    "neighbours": Text("Neighbours", "相邻的词"),
    "documents": Text("Example documents", "文档示例"),
    "noDocuments": Text(
        "To see documents, add GooSeeker's selection matrix (选词矩阵).",
        "加入 GooSeeker 的选词矩阵即可查看文档。",
    ),
    "cut": Text(f"Only the {MOST_EDGES:,} strongest edges are shown.", f"仅显示最强的 {MOST_EDGES:,} 条边。"),
}


@dataclass(frozen=True, repr=False)
class View:
    """An interactive network. Jupyter shows it; `cdwork.save(view, "view.html")` writes its page."""

    page: str

    def __repr__(self) -> str:
        return "An interactive view. To see it, run this cell in JupyterLab."

    def _repr_html_(self) -> str:
        # A sandboxed frame keeps the page's styles and script apart from the notebook's.
        return (
            '<div><iframe title="cdwork" sandbox="allow-scripts" style="width:100%;height:640px;'
            f'border:1px solid #d5d9de;box-sizing:border-box" srcdoc="{escape(self.page)}"></iframe></div>'
        )


@checked
def view(part: Partition | Mapping[str, Partition], *, confidence: Any = None, lang: Lang | None = None) -> View:
    """Explore a partition: zoom, search, hide themes, and click a word or an edge.

    Given a dict of partitions of one network, it switches between them. `confidence` is a result of
    `cdwork.stability` for the first.
    """
    parts = {"": part} if isinstance(part, Partition) else part
    if not (isinstance(parts, Mapping) and parts and all(isinstance(p, Partition) for p in parts.values())):
        raise InputError("view needs a result of cdwork.detect, or a dict of them.")
    first = next(iter(parts.values()))
    net, lang = first.network, lang or first.network.lang
    if any(other.network.words != net.words for other in parts.values()):
        raise InputError("The partitions in a view must have the same words.")
    edges = sparse.triu(net.undirected, format="coo")
    kept = np.sort(np.argsort(edges.data, kind="stable")[-MOST_EDGES:])
    source, target = edges.row[kept], edges.col[kept]
    data = {
        "text": {name: text.to(lang) for name, text in WORDING.items()},
        "words": [str(word) for word in net.words],
        "labels": [label(word) for word in net.words],
        "strength": _short(net.undirected.sum(axis=1)),
        "frequency": None if net.frequency is None else net.frequency.tolist(),
        "confidence": None if confidence is None else _short(confidence.confidence.to_numpy()),
        "source": source.tolist(),
        "target": target.tolist(),
        "weight": _short(edges.data[kept]),
        "cut": len(kept) < edges.nnz,
        "methods": [_method(name, other, first, lang) for name, other in parts.items()],
    }
    if net.corpus is not None and len(kept):
        data["shared"] = net.corpus.cooccurrence[source, target].tolist()
    if net.corpus is not None and net.corpus.documents is not None:
        data |= _examples(net.corpus, source, target)
    folder = files(__package__)
    page = (folder / "explorer.html").read_text("utf-8").replace("{lang}", lang)
    page = page.replace("/* script */", (folder / "explorer.js").read_text("utf-8"))
    # With no "<" left, no word can end the script element.
    return View(
        page.replace('"data"', json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"), 1)
    )


def _short(values: np.ndarray) -> list[float]:
    return [float(f"{value:.4g}") for value in values.tolist()]


def _method(name: str, part: Partition, first: Partition, lang: str) -> dict[str, Any]:
    places, palette = layout(part), colours(part, None if part is first else first)
    comma = "、" if lang == "zh" else ", "
    themes = [
        {
            "name": f"{label(theme)} {comma.join(label(word, 24) for word in words[:3])} ({len(words)})",
            "colour": colour,
        }
        for (theme, words), colour in zip(part.communities.items(), palette[1:], strict=True)
        if colour != GREY
    ]
    alone = {"name": WORDING["alone"].to(lang), "colour": GREY}
    return {
        "name": METHODS[part.method].title.to(lang) if name in ("", part.method) else str(name),
        "themes": [alone, *themes],
        "theme": np.where(part.membership <= len(themes), part.membership, 0).tolist(),
        "x": places.xy[:, 0].round(1).tolist(),
        "y": (-places.xy[:, 1]).round(1).tolist(),
        "radius": places.radius.round(1).tolist(),
    }


def _examples(corpus: Corpus, source: np.ndarray, target: np.ndarray) -> dict[str, Any]:
    """For each word and edge, excerpts of the documents that use its words most."""
    columns = corpus.need_documents("The view").tocsc()
    most = 3 if len(source) <= 4000 else 1  # keeps the page to a few megabytes
    excerpts: dict[str, int] = {}

    def best(word: int, other: np.ndarray | None) -> list[int]:
        entries = slice(columns.indptr[word], columns.indptr[word + 1])
        rows, uses = columns.indices[entries], columns.data[entries].astype(float)
        uses = uses if other is None else np.minimum(uses, other[rows])
        rows, uses = rows[uses > 0], uses[uses > 0]
        texts = (
            excerpt(corpus, row, [corpus.words[word]], 90) for row in rows[np.argsort(-uses, kind="stable")[:most]]
        )
        return [excerpts.setdefault(text, len(excerpts)) for text in texts]

    of_edges, current, uses = [], -1, np.empty(0)
    for first, second in zip(source.tolist(), target.tolist(), strict=True):
        if first != current:
            current, uses = first, columns[:, [first]].toarray().ravel()
        of_edges.append(best(second, uses))
    of_words = [best(word, None) for word in range(len(corpus.words))]
    return {"wordDocuments": of_words, "edgeDocuments": of_edges, "excerpts": list(excerpts)}
