"""Cuts Chinese or English prose into content words, and ranks them by how topical they are."""

import heapq
import re
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from cdwork.messages import InputError, Text
from cdwork.model import Corpus, entry_rows
from cdwork.readers.choices import Choices
from cdwork.readers.wordlists import word_list

HAN = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]")
ENGLISH_WORD = r"[^\W\d_](?:[^\W_]|[-&'](?=[^\W_]))*[+#]*"
LINK = re.compile(r"https?:[!-~]+|www\.[!-~]+|</?[a-zA-Z][^<>]{0,200}>|&[a-z]{2,6};")
DEFAULT_POS = ["n", "vn", "eng"]
TAG = re.compile(r"all|eng|n[grstz]|nrt|nrfg|v[dgn]|a[dgn]|[a-fh-vxyz]")
CANDIDATES = 2000


def is_chinese(texts: Iterable[str]) -> bool:
    text = "".join(texts)
    return 20 * len(HAN.findall(text)) > len(text)


@cache
def common_words(chinese: bool) -> frozenset[str]:
    if chinese:
        import stopwordsiso

        return frozenset(stopwordsiso.stopwords("zh") | {"the", "of", "and", "to", "in", "is", "for"})
    # stopwordsiso's English list has "research", "information" and other subjects of study.
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return frozenset(ENGLISH_STOP_WORDS - {"system", "interest", "fire", "bill"} | {"did", "does", "just"})


def segmenter(chinese: bool, choices: Choices) -> tuple[Callable[[str], list[str]], Text]:
    """A function from a text to its content words, and a note on what it keeps."""
    own = word_list("user_words", choices.use("user_words", []))
    if not chinese:
        note = Text(
            "Split as English, in lower case, without stop words, numbers or single letters.",
            "按英文切词并转为小写，已去除停用词、数字和单个字母。",
        )
        return _english([word.lower() for word in own]), note
    tags = word_list("pos", choices.use("pos", DEFAULT_POS))
    if not tags or not all(map(TAG.fullmatch, tags)):
        raise InputError(f"pos takes jieba's tags, such as n, v, vn, a and eng, or all; not {tags}.")
    note = Text(
        f"Segmented with jieba, keeping the parts of speech {', '.join(tags)} (option pos), without stop "
        "words or single characters.",
        f"已用 jieba 分词，保留词性 {'、'.join(tags)}（可用 pos 选项调整），并去除停用词和单字。",
    )
    return _chinese(own, ("",) if "all" in tags else tuple(tags)), note


def _any_of(words: list[str]) -> str:
    """A pattern for these words, the longest first, that does not match inside a Latin word."""
    return "|".join(
        "(?<![A-Za-z])" * word[0].isascii() + re.escape(word) + "(?![A-Za-z])" * word[-1].isascii()
        for word in sorted(words, key=len, reverse=True)
    )


def _english(own: list[str]) -> Callable[[str], list[str]]:
    find = re.compile("|".join(filter(None, [_any_of(own), ENGLISH_WORD]))).findall
    wanted, stop = set(own), common_words(False)

    def cut(text: str) -> list[str]:
        found = find(LINK.sub(" ", text).lower().replace("’", "'"))
        words = (w if w in wanted else w.removesuffix("'s") for w in found)
        return [w for w in words if w in wanted or not (len(w) < 2 or w in stop or _contracted(w))]

    return cut


def _contracted(word: str) -> bool:
    return word.endswith(("n't", "'m", "'re", "'ve", "'ll", "'d"))


def _chinese(own: list[str], tags: tuple[str, ...]) -> Callable[[str], list[str]]:
    import rjieba

    # Cutting the user's words out first keeps them whole, which a dictionary entry does not promise.
    split = re.compile(f"({_any_of(own)})").split if own else lambda text: [text]
    stop = common_words(True)

    @cache
    def wanted(word: str, tag: str) -> bool:
        return len(word) > 1 and tag.startswith(tags) and word.lower() not in stop and _has_letter(word)

    def cut(text: str) -> list[str]:
        pieces = split(LINK.sub(" ", text))
        return pieces[1::2] + [w for piece in pieces[::2] for w, tag in rjieba.tag(piece) if wanted(w, tag)]

    return cut


def _has_letter(word: str) -> bool:
    return any(map(str.isalpha, word))


def salience(corpus: Corpus) -> np.ndarray:
    """Each word's document frequency, times the log of how far its company departs from everyone's.

    A topical word keeps to its own companions, whereas a merely common one meets each word in proportion
    to that word's use. The departure is the mean, over a word's co-occurrences, of observed over expected.
    """
    frequency, words = np.asarray(corpus.frequency), corpus.words
    # Only the commonest words compete, which keeps the cost linear in the documents.
    leading = heapq.nsmallest(CANDIDATES, range(len(words)), key=lambda n: (-frequency[n], words[n]))
    shared = corpus.select(np.array(leading)).cooccurrence
    totals = np.maximum(shared.sum(axis=1), 1)
    rows = entry_rows(shared)
    expected = totals[rows] * totals[shared.indices] / totals.sum()
    # Less one, so that a pair which met once by chance adds nothing.
    lift = np.bincount(rows, shared.data * np.maximum(shared.data - 1, 0) / expected, len(leading)) / totals
    score = frequency * 1e-9  # orders the words that show no departure
    score[leading] += frequency[leading] * np.log(np.maximum(lift, 1))
    return score
