"""What the package says to its user, in Chinese or English: errors, bilingual text and progress."""

import difflib
import locale
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from html import escape
from typing import Any, Literal, Self

Lang = Literal["zh", "en"]

_notebook_lang: Lang | None = None
_call_lang: ContextVar[Lang | None] = ContextVar("lang", default=None)


def language() -> Lang:
    """The language of errors, help, progress and workbooks: the one that `lang` asks for, or else the system's."""
    if asked := _call_lang.get() or _notebook_lang:
        return asked
    # Windows sets none of these, and calls its locale "Chinese (Simplified)_China".
    variables = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    system = next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)
    return "zh" if system.lower().startswith(("zh", "chinese")) else "en"


@contextmanager
def speaking(lang: Any) -> Iterator[None]:
    """Use this language within the block. Anything but "zh" or "en" changes nothing."""
    token = _call_lang.set(lang if lang in ("zh", "en") else _call_lang.get())
    try:
        yield
    finally:
        _call_lang.reset(token)


def speak_in_notebook(lang: Any) -> None:
    """Use a notebook's `lang` parameter in all its later cells."""
    global _notebook_lang
    _notebook_lang = lang if lang in ("zh", "en") else None


def language_of(words: Sequence[Any]) -> Lang:
    """The language of results: Chinese if a quarter or more of the words hold a Chinese character."""
    chinese = [any("\u3400" <= c <= "\u9fff" for c in str(word)) for word in words[:5000]]
    return "zh" if 4 * sum(chinese) >= max(len(chinese), 1) else "en"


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


NOTHING = Text("", "")


def said(text: object, lang: str | None = None) -> str:
    """A `Text` in this language, by default that of messages. Users' own text stays as it is."""
    return text.to(lang or language()) if isinstance(text, Text) else str(text)


def joined(sentences: Iterable[object], between: Text | None = None) -> Text:
    """Sentences in a row. English puts a space between them, and Chinese none."""
    between = Text(" ", "") if between is None else between
    sentences = [each for each in sentences if each != ""]
    return Text(*(between.to(lang).join(said(each, lang) for each in sentences) for lang in ("en", "zh")))


def listing(items: Iterable[object], most: int = 10, separator: str = ", ") -> str:
    """The first items, and a count of those left out.

    >>> listing("abcd", most=2)
    'a, b … (+2)'
    >>> listing("甲乙丙丁", 2, "、")
    '甲、乙等（共 4 个）'
    """
    names = [str(item) for item in items]
    rest = f"等（共 {len(names):,} 个）" if separator == "、" else f" … (+{len(names) - most:,})"
    return separator.join(names[:most]) + (rest if len(names) > most else "")


def counted(number: int, noun: str) -> str:
    """A number with its English noun.

    >>> counted(1, "theme"), counted(1200, "word")
    ('1 theme', '1,200 words')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def spaced(chinese: str) -> str:
    """Chinese typesetting leaves a space before a Latin word."""
    return f" {chinese}" if chinese[:1].isascii() else chinese


class InputError(ValueError):
    """A fault in a user's file or option. The message names the cause, and `text` holds it in both languages."""

    def __init__(self, en: str, zh: str | None = None) -> None:
        self.text, self.lang = Text(en, zh or said(en, "zh")), language()
        super().__init__(self.text.to(self.lang))

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback, which would bury the message.
        return [f"{type(self).__name__}: {self}"]


def suggestion(name: object, known: Iterable[str], likeness: float = 0.6) -> Text:
    """A question that offers the likely spelling of a name, if there is one."""
    spelt = {each.lower(): each for each in known}
    close = [spelt[each] for each in difflib.get_close_matches(str(name).lower(), spelt, 1, likeness)]
    return Text(f"Did you mean {close[0]!r}?", f"你是想写 {close[0]!r} 吗？") if close else NOTHING


def unknown(kind: Text, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the known ones, with the likely spelling."""
    choices = list(known)
    fault = Text(f"Unknown {kind} {name!r}.", f"{kind.zh}中没有 {name!r}。")
    offer = Text(f"Choose from: {', '.join(choices) or 'none'}.", f"可选的有：{'、'.join(choices) or '无'}。")
    likely = suggestion(name, choices)
    return InputError(joined([fault, likely, NOTHING if likely and len(choices) > 20 else offer]))


def progress(steps: Iterable[Any] | None = None, *, label: str, total: int | None = None, delay: int = 2) -> Any:
    """A tqdm bar that appears only once the work has taken `delay` seconds."""
    from tqdm import tqdm

    # A notebook would keep a pink strip for anything written to stderr.
    in_notebook = "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")
    return tqdm(
        steps,
        desc=said(label),
        total=total,
        delay=delay,
        leave=False,
        bar_format="{desc} {percentage:3.0f}%|{bar:24}| {elapsed}",
        file=_NotebookLine() if in_notebook else None,
    )


class _NotebookLine:
    """A file for tqdm: one output of a notebook, which each write replaces and the last leaves empty."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._output: Any = None

    def write(self, text: str) -> None:
        from IPython.display import display

        shown = {"text/html": f"<pre>{escape(text.strip())}</pre>" if text.strip() else ""}
        if self._output is not None:
            self._output.update(shown, raw=True)
        elif text.strip():
            self._output = display(shown, raw=True, display_id=True)
