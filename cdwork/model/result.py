"""What every result has in common, and the account of where its data came from."""

from dataclasses import dataclass, field, replace
from html import escape
from types import MappingProxyType
from typing import Any, Self

from cdwork.messages import Text, said, spaced
from cdwork.model.arrays import owned


class Result:
    """Read-only fields, and a summary for the console and for Jupyter."""

    def __post_init__(self) -> None:
        self.__setstate__(vars(self))

    def __getstate__(self) -> dict[str, Any]:
        return {k: dict(v) if isinstance(v, MappingProxyType) else v for k, v in vars(self).items()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in owned(state).items():
            vars(self)[name] = MappingProxyType(value) if isinstance(value, dict) else value

    def _summary(self) -> list[str]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n  ".join(map(said, self._summary()))

    def _repr_html_(self) -> str:
        title, *lines = (escape(said(line)) for line in self._summary())
        items = "".join(f"<li>{line}</li>" for line in lines)
        return f'<div class="tex2jax_ignore mathjax_ignore"><b>{title}</b><ul>{items}</ul></div>'


DOCUMENT, PAPER = Text("document", "文档"), Text("paper", "文献")


@dataclass(frozen=True)
class Source:
    """Where data came from, what it was taken to be and what has been done to it.

    Attributes
    ----------
    notes, account
        What the user should know, and how the files were read as sentences for a methods paragraph.
    files, word_files
        The name and SHA-256 of each file of data, and of each file that gave words to drop, merge or keep whole.
    layout, unit
        The code for `kind`, such as "keywords"; and whether the documents are papers.
    """

    name: str = "data"
    kind: Text = field(default_factory=lambda: Text("data made in Python", "在 Python 中生成的数据"))
    notes: tuple[Text, ...] = ()
    files: tuple[tuple[str, str], ...] = ()
    layout: str = ""
    unit: Text = field(default=DOCUMENT, repr=False)
    account: tuple[Text, ...] = field(default=(), repr=False)
    word_files: tuple[tuple[str, str], ...] = field(default=(), repr=False)

    def noting(self, *notes: Text) -> Self:
        return replace(self, notes=self.notes + notes)

    @property
    def reading(self) -> Text:
        return Text(f"{self.name}, read as {self.kind}", f"{self.name}，识别为{spaced(self.kind.zh)}")
