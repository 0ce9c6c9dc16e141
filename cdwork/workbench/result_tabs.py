"""The right-hand side: the network, a theme's documents, and the Python."""

from typing import Any

import cdwork as cd
from cdwork.messages import Text, language
from cdwork.model import Partition
from cdwork.workbench.controls import text

MOST_DOCUMENTS, MOST_CHARACTERS = 30, 400
NO_DOCUMENTS = Text("These files hold no documents to read.", "这些文件中没有可供阅读的文档。")


class NetworkFrame:
    """While the words stay the same they keep their places, so that the view marks what a change has moved."""

    def __init__(self) -> None:
        self._anchor: Partition | None = None
        self._last: tuple[Partition | None, str] = None, ""

    def rearrange(self) -> None:
        self._anchor, self._last = None, (None, "")

    def of(self, part: Partition) -> str:
        if self._anchor is None or self._anchor.network.words != part.network.words:
            self._anchor = part
        if self._last[0] is not part:
            self._last = part, cd.view(part, like=self._anchor, lang=language()).frame
        return self._last[1]


def typical_documents(part: Partition, position: int | None) -> str:
    """The most typical documents of the theme at this position."""
    if part.network.document_count is None or position is None:
        return f"<p>{text(NO_DOCUMENTS)}</p>"
    name, table = part.theme_names[position], cd.documents(part, top=MOST_DOCUMENTS)
    words = ("、" if language() == "zh" else ", ").join(map(str, part.communities[name][:20]))
    rows = table[table["community"].eq(name).fillna(False)]
    typical = Text(f"Its {len(rows)} most typical documents:", f"最典型的 {len(rows)} 篇文档：")
    articles = "".join(map(_document, rows.reset_index().to_dict("records")))
    return f"<h4>{text(name)}: {text(words)}</h4><p>{text(typical)}</p>{articles}"


def _document(row: dict[Any, Any]) -> str:
    title, body = row.get("title", ""), row.get("text", "")
    body = "" if body == title else body[:MOST_CHARACTERS] + ("…" if len(body) > MOST_CHARACTERS else "")
    heading = f"<b>#{text(row['document'])} {text(title)}</b><small>{text(row['words'])}</small>"
    return f"<article>{heading}{text(body)}</article>"
