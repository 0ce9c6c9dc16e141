"""Cuts Chinese or English prose into content words."""

import re
from functools import cache

from cdwork.messages import InputError, Text
from cdwork.privacy import masked
from cdwork.text.cleaning import HAN, LINK, any_of
from cdwork.text.languages import foreign_script
from cdwork.text.splitting import Cut

ENGLISH_WORD = r"[^\W\d_](?:[^\W_]|[-&'](?=[^\W_]))*[+#]*"
DEFAULT_POS = ["n", "vn", "eng"]
TAG = re.compile(r"all|eng|n[grstz]|nrt|nrfg|v[dgn]|a[dgn]|[a-fh-vxyz]")
AS_ENGLISH = Text(
    "English was split into words in lower case, without stop words, numbers or single letters.",
    "英文按单词切分并转为小写，已去除停用词、数字和单个字母。",
)


@cache
def common_words(chinese: bool) -> frozenset[str]:
    if chinese:
        import stopwordsiso

        return frozenset(stopwordsiso.stopwords("zh") | {"the", "of", "and", "to", "in", "is", "for"})
    # stopwordsiso's English list has "research", "information" and other subjects of study.
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return frozenset(ENGLISH_STOP_WORDS - {"system", "interest", "fire", "bill"} | {"did", "does", "just"})


def as_chinese(tags: list[str]) -> Text:
    return Text(
        f"Chinese was segmented with jieba, keeping the parts of speech {', '.join(tags)} (option pos), without "
        "stop words or single characters.",
        f"中文已用 jieba 分词，保留词性 {'、'.join(tags)}（可用 pos 选项调整），并去除停用词和单字。",
    )


def segmenter(own: list[str], tags: list[str]) -> Cut:
    """A function from a text to its content words. Each text is cut in its own language.

    `own` are words to keep whole, and `tags` the parts of speech to keep from Chinese.
    """
    if not tags or not all(map(TAG.fullmatch, tags)):
        raise InputError(f"pos takes jieba's tags, such as n, v, vn, a and eng, or all; not {tags}.")
    english, chinese = _english([each.lower() for each in own]), _chinese(own, ("",) if "all" in tags else tuple(tags))

    def cut(text: str) -> list[str]:
        text = masked(LINK.sub(" ", text), " ")
        if foreign_script(text):
            return []
        return chinese(text) if HAN.search(text) else english(text)

    return cut


def _english(own: list[str]) -> Cut:
    find = re.compile("|".join(filter(None, [any_of(own), ENGLISH_WORD]))).findall
    wanted = set(own)

    def cut(text: str) -> list[str]:
        words = (w if w in wanted else w.removesuffix("'s") for w in find(text.lower().replace("’", "'")))
        return [w for w in words if w in wanted or _is_content(w)]

    return cut


def _is_content(english: str) -> bool:
    contracted = english.endswith(("n't", "'m", "'re", "'ve", "'ll", "'d"))
    return len(english) > 1 and not contracted and english not in common_words(False)


def _chinese(own: list[str], tags: tuple[str, ...]) -> Cut:
    import rjieba

    # Cutting the user's words out first keeps them whole, which a dictionary entry does not promise.
    split = re.compile(f"({any_of(own)})").split if own else lambda text: [text]

    @cache
    def wanted(word: str, tag: str) -> bool:
        if len(word) < 2 or not tag.startswith(tags) or not any(map(str.isalpha, word)):
            return False
        if word.isascii() and not word.isupper():  # IT and WHO are subjects
            return _is_content(word.lower())
        return word.lower() not in common_words(True)

    def cut(text: str) -> list[str]:
        pieces = split(text)
        return pieces[1::2] + [w for piece in pieces[::2] for w, tag in rjieba.tag(piece) if wanted(w, tag)]

    return cut
