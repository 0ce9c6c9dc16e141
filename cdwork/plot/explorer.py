"""The interactive view: one offline page that holds its data and its script."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from typing import Any

import numpy as np
from scipy import sparse

from cdwork.evidence.stability import Confidence, confidence_of
from cdwork.messages import InputError, Lang, Text, said
from cdwork.methods.registry import method_name
from cdwork.model import Corpus, Partition
from cdwork.options import checked
from cdwork.plot.canvas import GREY, colours, label, theme_labels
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
RUN_AGAIN = Text(
    "JupyterLab hides the interactive view in a notebook that it did not run. To see it, run the notebook.",
    "对于不是在这里运行的 notebook，JupyterLab 会隐藏交互式网络；重新运行即可显示。",
)


@dataclass(frozen=True, repr=False)
class View:
    """An interactive network. Jupyter shows it; `cdwork.save(view, "view.html")` writes its page."""

    page: str
    lang: Lang = "en"

    def __repr__(self) -> str:
        return said(
            Text(
                "An interactive view. To see it, run this cell in JupyterLab.",
                "交互式网络。请在 JupyterLab 中运行此单元格查看。",
            )
        )

    @property
    def frame(self) -> str:
        """The page in a sandboxed frame, which keeps its styles and script apart from those around it."""
        return (
            '<iframe title="cdwork" sandbox="allow-scripts" style="width:100%;height:640px;'
            f'border:1px solid #d5d9de;box-sizing:border-box" srcdoc="{escape(self.page)}"></iframe>'
        )

    def in_notebook(self, otherwise: str) -> str:
        """The frame, or else this markup: JupyterLab strips frames and styles from a notebook that it did not run."""
        hiding = "<style>.cdwork-otherwise { display: none; }</style>"
        return f'<div>{self.frame}{hiding}<div class="cdwork-otherwise">{otherwise}</div></div>'

    def _repr_html_(self) -> str:
        return self.in_notebook(f"<p>{RUN_AGAIN.to(self.lang)}</p>")


@checked
def view(part: Partition | Mapping[str, Partition], *, confidence: Confidence = None, lang: Lang | None = None) -> View:
    """Explore a partition: zoom, search, hide themes, and click a word or an edge.

    Given a dict of partitions of one network, it switches between them. `confidence` is for the first, as in
    `cdwork.themes`.
    """
    parts = {"": part} if isinstance(part, Partition) else part
    if not (isinstance(parts, Mapping) and parts and all(isinstance(p, Partition) for p in parts.values())):
        raise InputError(
            "view needs a result of cdwork.detect, or a dict of them.",
            "view 需要 cdwork.detect 的结果，或由这些结果组成的字典。",
        )
    first = next(iter(parts.values()))
    net, lang = first.network, lang or first.network.lang
    if any(other.network.words != net.words for other in parts.values()):
        raise InputError(
            "The partitions in a view must have the same words.", "同一个视图中的各个划分结果必须包含相同的词。"
        )
    stable = confidence_of(first, confidence)
    edges = sparse.triu(net.undirected, format="coo")
    kept = np.sort(np.argsort(edges.data, kind="stable")[-MOST_EDGES:])
    source, target = edges.row[kept], edges.col[kept]
    data = {
        "text": {name: text.to(lang) for name, text in WORDING.items()},
        "words": [str(word) for word in net.words],
        "labels": [label(word) for word in net.words],
        "strength": _short(net.undirected.sum(axis=1)),
        "frequency": None if net.frequency is None else net.frequency.tolist(),
        "confidence": None if stable is None else _short(stable.confidence.to_numpy()),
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
    values = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return View(page.replace('"data"', values, 1), lang)


def _short(values: np.ndarray) -> list[float]:
    return [float(f"{value:.4g}") for value in values.tolist()]


def _method(name: str, part: Partition, first: Partition, lang: str) -> dict[str, Any]:
    places, palette = layout(part), colours(part, None if part is first else first)
    themes = [{"name": text, "colour": palette[n]} for n, text in enumerate(theme_labels(part, lang), 1)]
    alone = {"name": WORDING["alone"].to(lang), "colour": GREY}
    return {
        "name": said(method_name(part) if name in ("", part.method) else name, lang),
        "themes": [alone, *themes],
        "theme": (part.membership * part.in_theme).tolist(),
        "x": places.xy[:, 0].round(1).tolist(),
        "y": (-places.xy[:, 1]).round(1).tolist(),
        "radius": places.radius.round(1).tolist(),
    }


def _examples(corpus: Corpus, source: np.ndarray, target: np.ndarray) -> dict[str, Any]:
    """For each word and edge, excerpts of the documents that use its words most."""
    columns = corpus.need_documents().tocsc()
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
