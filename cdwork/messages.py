"""What the package says to its user: errors, bilingual text and progress."""

import difflib
from collections.abc import Iterable
from typing import Any, Literal, Self

Lang = Literal["zh", "en"]


class InputError(ValueError):
    """A fault in a user's file or option. The message names the cause."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback, which would bury the message.
        return [f"{type(self).__name__}: {self}"]


class Text(str):
    """An English string that also carries its Chinese form.

    >>> Text("theme", "主题").to("zh")
    '主题'
    """

    zh: str

    def __new__(cls, en: str, zh: str) -> Self:
        text = super().__new__(cls, en)
        text.zh = zh
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        return Text, (str(self), self.zh)

    def to(self, lang: str) -> str:
        return self.zh if lang == "zh" else str(self)


def listing(items: Iterable[object], most: int = 10, separator: str = ", ") -> str:
    """The first items, and a count of those left out.

    >>> listing("abcd", most=2)
    'a, b … (+2)'
    """
    names = [str(item) for item in items]
    return separator.join(names[:most]) + (f" … (+{len(names) - most:,})" if len(names) > most else "")


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the known ones, with the likely spelling."""
    choices = list(known)
    close = difflib.get_close_matches(str(name), choices, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return InputError(f"Unknown {kind} {name!r}.{hint} Choose from: {', '.join(choices) or 'none'}.")


def progress(steps: Iterable[Any] | None = None, *, label: str, total: int | None = None) -> Any:
    """A tqdm bar that appears only once the work has taken two seconds."""
    from tqdm import tqdm

    return tqdm(steps, desc=label, total=total, delay=2, leave=False)
