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
from cdwork.model import Network, Partition
from cdwork.model.steps import dropped_words, merged_words
from cdwork.options import checked
from cdwork.plot.canvas import GREY, colours, label, theme_labels
from cdwork.plot.examples import examples
from cdwork.plot.layout import layout
from cdwork.text.privacy import masked

MOST_EDGES, MOST_UNDRAWN = 60_000, 10_000
WORDING = {
    "search": Text("Search for a word", "搜索词语"),
    "method": Text("Method", "方法"),
    "reset": Text("Fit", "复位"),
    "zoomIn": Text("Zoom in", "放大"),
    "zoomOut": Text("Zoom out", "缩小"),
    "hint": Text(
        "Drag to move. Pinch, or scroll with Ctrl held, to zoom. Click a word or an edge for its numbers.",
        "拖动可平移，双指或按住 Ctrl 滚动滚轮可缩放。点击词或边可查看数据。",
    ),
    "missing": Text(
        "No word matches. It may be rare, a stop word, cut differently, or outside the commonest words that were kept.",
        "没有匹配的词。它可能很少出现、属于停用词、在分词时被切开，或不在所保留的高频词之列。",
    ),
    "undrawn": Text(
        "“{word}” is in {about} documents, but is not among the words chosen to draw.",
        "“{word}”出现在 {about} 篇文档中，但不在选来绘图的词之列。",
    ),
    "dropped": Text("“{word}” was dropped from the analysis.", "“{word}”已从分析中删除。"),
    "merged": Text("“{word}” was merged into “{about}”.", "“{word}”已合并到“{about}”。"),
    "changed": Text("Ringed words are in another theme than before", "加圈的词改变了所属主题"),
    "unchanged": Text("No word has changed theme.", "没有词改变所属主题。"),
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
def view(
    part: Partition | Mapping[str, Partition],
    *,
    confidence: Confidence = None,
    like: Partition | None = None,
    lang: Lang | None = None,
) -> View:
    """Explore a partition: zoom, search, hide themes, and click a word or an edge.

    Parameters
    ----------
    part
        A partition, or a dict of partitions of one network to switch between.
    confidence
        For the first partition, as in `cdwork.themes`.
    like
        The words keep the places and colours that they have in this partition, or else in the first. Those whose
        theme differs from that one's are marked.
    lang
        "zh" or "en". By default it follows the words.

    Returns
    -------
    View
        Jupyter shows it, and `cdwork.save` writes it as a web page.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> view(cd.detect(nx.barbell_graph(3, 0)), lang="zh").lang
    'zh'
    """
    parts = {"": part} if isinstance(part, Partition) else part
    if not (isinstance(parts, Mapping) and parts and all(isinstance(p, Partition) for p in parts.values())):
        raise InputError(
            "view needs a result of cdwork.detect, or a dict of them.",
            "view 需要 cdwork.detect 的结果，或由这些结果组成的字典。",
        )
    first = next(iter(parts.values()))
    net, lang = first.network, lang or first.network.lang
    like = like or first
    if any(other.network.words != net.words for other in (*parts.values(), like)):
        raise InputError(
            "The partitions in a view must have the same words.", "同一个视图中的各个划分结果必须包含相同的词。"
        )
    stable, places = confidence_of(first, confidence), layout(like)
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
        "x": places.xy[:, 0].round(1).tolist(),
        "y": (-places.xy[:, 1]).round(1).tolist(),
        "radius": places.radius.round(1).tolist(),
        "methods": [_method(name, other, like, lang) for name, other in parts.items()],
        "absent": _absent(net),
    }
    if net.corpus is not None and len(kept):
        data["shared"] = net.corpus.cooccurrence[source, target].tolist()
    if net.corpus is not None and net.corpus.documents is not None:
        data |= examples(net.corpus, source, target)
    folder = files(__package__)
    page = (folder / "explorer.html").read_text("utf-8").replace("{lang}", lang)
    page = page.replace("/* script */", (folder / "explorer.js").read_text("utf-8"))
    # With no "<" left, no word can end the script element.
    values = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return View(page.replace('"data"', values, 1), lang)


def _short(values: np.ndarray) -> list[float]:
    return [float(f"{value:.4g}") for value in values.tolist()]


def _method(name: str, part: Partition, like: Partition, lang: str) -> dict[str, Any]:
    palette = colours(part, None if part is like else like)
    themes = [{"name": text, "colour": palette[n]} for n, text in enumerate(theme_labels(part, lang), 1)]
    # Themes that match have one colour, so a word has changed theme if it has changed colour.
    changed = np.array(palette)[part.membership] != np.array(colours(like))[like.membership]
    return {
        "name": said(method_name(part) if name in ("", part.method) else name, lang),
        "themes": [{"name": WORDING["alone"].to(lang), "colour": GREY}, *themes],
        "theme": (part.membership * part.in_theme).tolist(),
        "changed": None if part is like else np.flatnonzero(changed).tolist(),
    }


def _absent(net: Network) -> list[tuple[str, str, Any]]:
    """The words that a search will miss, each with the key of the reason and what that tells of it."""
    steps = (net.whole or net).steps
    found: list[tuple[str, str, Any]] = [(masked(word), "dropped", "") for word in dropped_words(steps)]
    found += [(masked(word), "merged", kept) for word, kept in merged_words(steps).items()]
    if (whole := net.whole) is not None and whole is not net.corpus and whole.frequency is not None:
        rest = (each for each in whole.commonest(MOST_UNDRAWN) if whole.words[each] not in net.index)
        found += [(whole.words[each], "undrawn", int(whole.frequency[each])) for each in rest]
    return found
