"""A cell as the text that was typed, and what every later step needs to know about it."""

import datetime
import re
from collections.abc import Iterable, Sequence
from operator import methodcaller
from typing import Any
from unicodedata import normalize
from zlib import crc32

import numpy as np

HAN_RANGE = "\u3400-\u9fff\U00020000-\U0003ffff"
HAN = re.compile(f"[{HAN_RANGE}]")
LINK = re.compile(r"https?:[!-~]+|www\.[!-~]+|</?[a-zA-Z][^<>]{0,200}>|&[a-z]{2,6};")
PADDING = "\0  \t\r\n\v\f\xa0\u2002\u2003\u2009\u200b\u200c\u200d\u200e\u200f\u202f\u2060\u3000\ufeff"
DEFUSED = ("'=", "'+", "'-", "'@")  # how a csv keeps Excel from running a word as a formula
# What R, pandas, databases and people put in a cell that has nothing to say.
MISSING = frozenset(
    (
        *("NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "None", "\\N", "-", "--", "—", "/"),
        *("无", "暂无", "{题名}", "[Anonymous]", "[No author name available]", "[No title available]"),
        *("[No abstract available]", "#NAME?", "#VALUE!", "#REF!", "#DIV/0!"),
    )
)


def word(cell: Any) -> str:
    """A cell as the text that was typed.

    >>> word(2020.0), word(" 1.10\u3000"), word(True)
    ('2020', '1.10', 'TRUE')
    """
    if isinstance(cell, str):
        text = normalize("NFC", cell.strip(PADDING))  # macOS stores an accent apart from its letter
        return text[1:] if text.startswith(DEFUSED) else text
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.date):
        return str(cell).removesuffix(" 00:00:00")
    return str(getattr(cell, "value", cell))  # calamine's error cells keep their text there


def heading(text: str) -> str:
    """A header without the case and spacing that differ between exports."""
    return re.sub(r"[\s_#-]+", "", text).casefold()


def is_chinese(texts: Iterable[str]) -> bool:
    text = "".join(texts)
    return 20 * len(HAN.findall(text)) > len(text)


def spread(cells: Sequence[str], most: int = 500) -> list[str]:
    """The starts of some distinct cells, drawn from all of them by content, so that their order cannot matter."""
    lots = np.fromiter(map(crc32, map(methodcaller("encode", "utf-8", "replace"), cells)), np.uint32, len(cells))
    ordered = np.sort(lots)
    distinct = ordered[np.diff(ordered, prepend=0) > 0]  # a blank cell's lot is 0
    last_drawn = distinct[:most].max(initial=0)
    drawn = {cells[row] for row in np.flatnonzero((lots > 0) & (lots <= last_drawn)).tolist()}
    return sorted(cell[:2000] for cell in drawn)


def any_of(words: Iterable[str]) -> str:
    """A pattern for these words, the longest first, that does not match inside a Latin word."""
    return "|".join(map(_whole, sorted(words, key=len, reverse=True)))


def _whole(text: str) -> str:
    before = "(?<![A-Za-z])" if text[0].isascii() else ""
    after = "(?![A-Za-z])" if text[-1].isascii() else ""
    return before + re.escape(text) + after
