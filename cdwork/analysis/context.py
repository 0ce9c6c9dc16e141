"""A word or phrase in its sentences."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd

from cdwork.analysis.documents import holding, leading_words
from cdwork.analysis.groups.group_by import documents_behind
from cdwork.messages import InputError, Text
from cdwork.methods.detection import detect
from cdwork.model import Corpus, Network, Partition
from cdwork.model.steps import merged_words
from cdwork.options import Count, checked
from cdwork.text.spellings import respelt

SENTENCE_END = re.compile(r"[。！？!?\n…]+[”’\"'）)]*|(?<!\b[A-Za-z])(?<!\bal)(?<!\bvs)(?<!\b[DM]r)\.(?=\s+[^a-z\d])")
REACH = 100  # characters on each side, where a sentence runs on


@checked
def context(data: Corpus | Network | Partition, phrase: str, *, top: Count | None = None) -> pd.DataFrame:
    """Each sentence that holds a word or phrase, with its document's title and theme. Personal details are masked.

    Parameters
    ----------
    data
        A corpus, a network or a partition. The themes are the partition's, or else the default ones.
    phrase
        It need not be one of the corpus's words. Case is ignored, and an English word matches whole or as a plural.
    top
        Stop at this many sentences.

    Returns
    -------
    DataFrame
        A row for each sentence: title, theme, word and sentence. A document that has the phrase only among its
        keywords shows those.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> reviews = cd.read(pd.DataFrame({"text": ["The room was dark. Breakfast was good.", "A quiet, cheap room."]}))
    >>> context(reviews, "breakfast")["sentence"].tolist()
    ['Breakfast was good.']
    """
    corpus = documents_behind(data, Text("Finding a word's sentences", "查找词的上下文"))
    if not isinstance(phrase, str) or not (phrase := " ".join(phrase.split())):
        raise InputError("context needs a word or phrase to look for.", "context 需要一个要查找的词或短语。")
    found = list(islice(_mentions(corpus, phrase), top))
    rows = np.array([row for row, _, _ in found], dtype=int)
    part = data if isinstance(data, Partition) else detect(data)
    names = pd.array([None, *part.communities], dtype="Int64" if part.names is None else object)
    table = pd.DataFrame([each[1:] for each in found], corpus.document_index[rows], ["word", "sentence"], dtype=object)
    table.insert(0, "theme", names[part.document_themes[rows]])
    if corpus.quoted_titles is not None:
        table.insert(0, "title", [corpus.quoted_titles[row] for row in rows])
    return table


def _mentions(corpus: Corpus, phrase: str) -> Iterator[tuple[int, str, str]]:
    """Each mention's document, its spelling there, and its sentence."""
    word = phrase if phrase in corpus.words else respelt(corpus, [phrase]).get(phrase)
    pattern = spellings(corpus, phrase)
    holders = set(holding(corpus, [word]).tolist()) if word else set()
    blank = [""] * len(corpus.document_index)
    for row, (title, text) in enumerate(zip(corpus.quoted_titles or blank, corpus.quoted_texts or blank, strict=True)):
        whole = text if text.startswith(title) else f"{title}\n{text}"
        if pattern.search(whole):
            yield from ((row, *each) for each in _sentences(whole, pattern))
        elif word and row in holders:
            yield row, word, "; ".join(dict.fromkeys([word, *leading_words(corpus, row)]))


def spellings(corpus: Corpus, phrase: str) -> re.Pattern[str]:
    """What finds a word or phrase in a text, and the synonyms that were merged into it."""
    merged = [old for old, new in merged_words(corpus.steps).items() if new == phrase]
    longest_first = sorted({phrase, *merged}, key=lambda each: (-len(each), each))
    return re.compile("|".join(map(_pattern, longest_first)), re.IGNORECASE)


def _pattern(phrase: str) -> str:
    spaced = r"[\s-]+".join(map(re.escape, phrase.split()))
    start = r"(?<![A-Za-z0-9])" if phrase[0].isascii() and phrase[0].isalnum() else ""
    if not (phrase[-1].isascii() and phrase[-1].isalnum()):
        return start + spaced
    plural = f"{spaced[:-1]}(?:ys?|ies)" if phrase[-1] in "yY" else f"{spaced}(?:e?s)?"
    return rf"{start}{plural}(?![A-Za-z0-9])"


def _sentences(text: str, pattern: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """The first mention in each sentence, and that sentence."""
    bounds, shown = [0, *(end.end() for end in SENTENCE_END.finditer(text)), len(text)], 0
    for found in pattern.finditer(text):
        if found.end() > shown:
            start, end = bounds[bisect_right(bounds, found.start()) - 1], bounds[bisect_left(bounds, found.end())]
            reach = REACH * (2 if found[0].isascii() else 1)
            first, shown = max(start, found.start() - reach), min(end, found.end() + reach)
            yield found[0], f"{'…' if first > start else ''}{text[first:shown].strip()}{'…' if shown < end else ''}"
