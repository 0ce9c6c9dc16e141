"""What every result has in common, and the account of where its data came from."""

from dataclasses import dataclass, field, replace
from html import escape
from types import MappingProxyType
from typing import Any, Self

from cdwork.messages import Text
from cdwork.model.arrays import frozen


class Result:
    """Read-only fields, and a summary for the console and for Jupyter."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            object.__setattr__(self, name, frozen(value))

    def __getstate__(self) -> dict[str, Any]:
        return {k: dict(v) if isinstance(v, MappingProxyType) else v for k, v in vars(self).items()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({name: frozen(value) for name, value in state.items()})

    def _summary(self) -> list[str]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n  ".join(self._summary())

    def _repr_html_(self) -> str:
        title, *lines = map(escape, self._summary())
        items = "".join(f"<li>{line}</li>" for line in lines)
        return f'<div class="tex2jax_ignore mathjax_ignore"><b>{title}</b><ul>{items}</ul></div>'


@dataclass(frozen=True)
class Source:
    """Where data came from, what it was taken to be and what was set aside."""

    name: str = "data"
    kind: Text = field(default_factory=lambda: Text("data made in Python", "在 Python 中生成的数据"))
    notes: tuple[Text, ...] = ()
    files: tuple[tuple[str, str], ...] = ()  # each file's name and SHA-256
    layout: str = ""  # the code for `kind`, such as "keywords"

    def noting(self, *notes: Text) -> Self:
        return replace(self, notes=self.notes + notes)
