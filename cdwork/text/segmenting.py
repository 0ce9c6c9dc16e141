"""Cuts Chinese or English prose into content words."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from cdwork.messages import InputError, Text
from cdwork.text.cleaning import HAN, any_of
from cdwork.text.languages import foreign_script
from cdwork.text.notices import own_words

Piece = str | tuple[str, str]  # an English word or mark, or a Chinese word with its part of speech
ENGLISH_WORD = r"[^\W\d_][^\W_]*(?:[-&'][^\W_]+)*[+#]*"
# Nouns, verbs, adjectives, abbreviations, set phrases, idioms, attributes and English. jieba calls 快递 a verb.
DEFAULT_POS = ["n", "v", "a", "j", "l", "i", "b", "eng"]
TAG = re.compile(r"all|eng|n[grstz]|nrt|nrfg|v[dgn]|a[dgn]|[a-fh-vxyz]")
OWN = "own"  # the tag of a word that the user listed
AS_ENGLISH = Text(
    "English was split into words in lower case, without stop words, numbers or single letters, and set "
    "phrases were joined.",
    "英文按单词切分并转为小写，已去除停用词、数字和单个字母，并把固定搭配连成词组。",
)


@cache
def stop_words(chinese: bool) -> frozenset[str]:
    lines = (files(__package__) / "fillers.txt").read_text("utf-8").splitlines()
    fillers = {word for line in lines if not line.startswith("#") for word in line.split()}
    if chinese:
        import stopwordsiso

        return frozenset(stopwordsiso.stopwords("zh") | fillers | {"the", "of", "and", "to", "in", "is", "for"})
    # stopwordsiso's English list has "research", "information" and other subjects of study.
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return frozenset(ENGLISH_STOP_WORDS - {"system", "interest", "fire", "bill"} | fillers | {"did", "does", "just"})


def as_chinese(tags: list[str]) -> Text:
    return Text(
        f"Chinese was segmented with jieba, keeping the parts of speech {', '.join(tags)} (option pos), without "
        "stop words or single characters.",
        f"中文已用 jieba 分词，保留词性 {'、'.join(tags)}（可用 pos 选项调整），并去除停用词和单字。",
    )


class Segmenter:
    """`cut` gives every piece of a text, and `word` then judges each distinct piece once.

    `own` are words to keep whole, and `tags` the parts of speech to keep from Chinese.
    """

    def __init__(self, own: list[str], tags: list[str]) -> None:
        if not tags or not all(map(TAG.fullmatch, tags)):
            raise InputError(
                f"pos takes jieba's tags, such as n, v, vn, a and eng, or all; not {tags}.",
                f"pos 应为 jieba 的词性标记（如 n、v、vn、a、eng）或 all，而不是 {tags}。",
            )
        self._tags = ("",) if "all" in tags else tuple(tags)
        self._own = {each.lower() for each in own}
        # Numbers and marks are pieces too, so that the words on either side of them are not neighbours.
        self._english = re.compile("|".join(filter(None, [any_of(self._own), ENGLISH_WORD, r"\d+|[^\w ]"]))).findall
        # Cutting the user's words out first keeps them whole, which a dictionary entry does not promise.
        self._around_own = re.compile(f"({any_of(own)})").split if own else None

    def cut(self, text: str) -> Sequence[Piece]:
        """Each text is cut in its own language."""
        text = own_words(text)
        if text.isascii():
            return self._english(text.lower())
        if foreign_script(text):
            return []
        if not HAN.search(text):
            return self._english(text.lower().replace("’", "'"))
        import rjieba

        if self._around_own is None:
            return rjieba.tag(text)
        parts = self._around_own(text)
        return [piece for n, part in enumerate(parts) for piece in ([(part, OWN)] if n % 2 else rjieba.tag(part))]

    def word(self, piece: Piece) -> str:
        """The content word that a piece stands for, or ""."""
        if isinstance(piece, str):
            stem = piece.removesuffix("'s")
            return piece if piece in self._own else stem if _is_content(stem) else ""
        text, tag = piece
        if tag == OWN:
            return text
        if len(text) < 2 or not tag.startswith(self._tags) or not any(map(str.isalpha, text)):
            return ""
        english = text.isascii() and not text.isupper()  # IT and WHO are subjects
        return "" if text.lower() in stop_words(chinese=not english) else text


def _is_content(english: str) -> bool:
    contracted = english.endswith(("n't", "'m", "'re", "'ve", "'ll", "'d"))
    return len(english) > 1 and english[0].isalpha() and not contracted and english not in stop_words(chinese=False)
