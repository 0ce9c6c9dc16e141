"""The options of one call to `read`, and the kinds of input that it tells apart."""

from collections.abc import Iterable
from typing import Any, Literal

from cdwork.messages import InputError, Text, spaced
from cdwork.model import Source

Kind = Literal[
    "auto",
    "coword",
    "similarity",
    "selection",
    "transposed",
    "matched",
    "segmented",
    "keywords",
    "text",
    "lines",
    "edges",
]
DOCUMENT_KINDS = ("matched", "segmented", "keywords", "text", "lines")

KINDS = {
    "coword": Text("a co-word matrix", "共词矩阵"),
    "similarity": Text("a similarity matrix", "相似度矩阵"),
    "transposed": Text("a selection matrix with a word in each row", "每行一个词的选词矩阵"),
    "names": Text("lists of names", "名称列表"),
    "selection": Text("a selection matrix", "选词矩阵"),
    "matched": Text("a table of matched words", "选词匹配表"),
    "segmented": Text("segmented text", "已分词的文本"),
    "keywords": Text("a table of keywords", "关键词表"),
    "text": Text("raw text", "原始文本"),
    "frequencies": Text("a word list", "词表"),
    "edges": Text("an edge list", "边列表"),
    "gml": Text("a GML graph", "GML 图文件"),
    "graphml": Text("a GraphML graph", "GraphML 图文件"),
    "gexf": Text("a GEXF graph", "GEXF 图文件"),
    "pajek": Text("a Pajek network", "Pajek 网络文件"),
}


def source_of(name: str, layout: str, notes: Iterable[Text] = ()) -> Source:
    return Source(name, KINDS[layout], tuple(dict.fromkeys(notes)), layout=layout)


class ReadOptions:
    """Hands options to the readers and remembers which were used, so that none is silently ignored."""

    def __init__(self, **options: Any) -> None:
        self.given = {name: value for name, value in options.items() if value is not None}
        self.used: set[str] = set()
        self.word_lists: dict[str, list[str]] = {}  # what the options that hold words came to
        for name in ("encoding", "separator", "word_separator"):
            if name in self.given and not (isinstance(self.given[name], str) and self.given[name]):
                raise InputError(
                    f"{name} must be text, not {self.given[name]!r}.", f"{name} 应为文字，而不是 {self.given[name]!r}。"
                )
        for name in self.given.keys() & {"separator", "word_separator"}:
            # These two are hard to type in a terminal.
            self.given[name] = {"tab": "\t", "\\t": "\t", "space": " "}.get(options[name], options[name])

    def use(self, name: str, default: Any = None) -> Any:
        self.used.add(name)
        return self.given.get(name, default)

    def refuse_unused(self, name: str, kind: Text) -> None:
        if option := min(self.given.keys() - self.used, default=None):
            raise InputError(
                f"The option {option} does not apply to {name}, which was read as {kind}.",
                f"{name} 被识别为{spaced(kind.zh)}，不适用 {option} 选项。",
            )
