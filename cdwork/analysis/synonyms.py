"""Suggests words that may name one thing. Nothing is merged until the user passes the table on."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from cdwork.analysis.matrices import corpus_of
from cdwork.model import Corpus, Network, Partition, with_values
from cdwork.options import Count, checked
from cdwork.text.cleaning import HAN
from cdwork.topics.start import unit

Pair = tuple[str, str, str]  # two words, and why they may be one
BRACKETED = re.compile(r"(.+?)\s*[(（]([^()（）]+)[)）]")
SMALL_WORDS = ("of", "and", "the", "for", "on", "in", "to")
BRITISH = (
    (r"is(?=e|ation|ing)", "iz"),
    (r"(?<=\w{3})our", "or"),
    (r"tre\b", "ter"),
    ("yse", "yze"),
    ("ae|oe", "e"),
    (r"ll(?=ing|ed)", "l"),
)
PLACE_ENDINGS = ("省", "市", "县", "自治区")
ALIKE_COMPANY = 0.3  # the cosine of two Chinese words' companions


@checked
def synonyms(data: Corpus | Network | Partition, *, top: Count = 1000) -> pd.DataFrame:
    """Suggest synonyms and acronyms, each with the commoner word to replace it.

    Nothing is merged yet. Read the table and remove the rows that are wrong. Then give it, or a file saved from it,
    as the option `synonyms` of `cdwork.read` or `cdwork.edit`.

    Parameters
    ----------
    data : Corpus, Network or Partition
        The whole corpus behind it is used, even the words that are not drawn.
    top : int, default 1000
        Look only among this many of the commonest words.

    Returns
    -------
    pandas.DataFrame
        A row for each word to replace.

        - `replacement`: the commonest word that seems to mean the same.
        - `reason`: "bracketed", "acronym", "abbreviation" or "spelling".
        - `frequency`: the documents that hold the word to replace, if the input says.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> corpus = cd.read(pd.DataFrame({"keywords": ["GPU; speed", "GPU; cost", "graphics processing unit; cost"]}))
    >>> cd.synonyms(corpus)["replacement"].to_dict()
    {'graphics processing unit': 'GPU'}
    """
    corpus = corpus_of(data, top)
    place = {word: n for n, word in enumerate(corpus.words)}  # the commonest first
    found: dict[str, tuple[str, str]] = {}
    for *words, reason in (*_bracketed(corpus), *_acronyms(corpus), *_respelt(corpus), *_chinese(corpus)):
        # A word that has a replacement stands for that, so that a group ends in its commonest word.
        kept, other = sorted((_end(word, found) for word in words), key=place.__getitem__)
        if kept != other:
            found[other] = kept, reason
    rows = [(word, _end(word, found), reason) for word, (_, reason) in found.items()]
    rows.sort(key=lambda row: (place[row[1]], place[row[0]]))
    table = pd.DataFrame(rows, columns=["word", "replacement", "reason"], dtype=object)
    if corpus.frequency is not None:
        table["frequency"] = [int(corpus.frequency[place[word]]) for word in table["word"]]
    return table.set_index("word")


def _end(word: str, found: dict[str, tuple[str, str]]) -> str:
    while word in found:
        word = found[word][0]
    return word


def _key(word: str) -> str:
    return re.sub(r"[\s-]+", " ", word.removesuffix("s").casefold())


def _bracketed(corpus: Corpus) -> Iterator[Pair]:
    """ "Explainable AI (XAI)" is both of its halves, if the second abbreviates the first."""
    by_key = {_key(word): word for word in reversed(corpus.words)}
    for word in corpus.words:
        halves = BRACKETED.fullmatch(word)
        if halves and any(re.fullmatch(r"[A-Z][A-Za-z\d-]*[A-Z]s?", half) for half in halves.groups()):
            yield from ((word, by_key[_key(half)], "bracketed") for half in halves.groups() if _key(half) in by_key)


def _acronyms(corpus: Corpus) -> Iterator[Pair]:
    """A phrase and its initials, whole or in part: explainable AI is explainable artificial intelligence."""
    by_key = {_key(word): word for word in reversed(corpus.words)}
    taken = set()
    for phrase in (word for word in corpus.words if word.isascii() and "(" not in word):
        parts = _key(phrase).split()
        for start in range(len(parts) - 1):
            rest = parts[start:]
            for initials in ("".join(part[0] for part in rest if keep or part not in SMALL_WORDS) for keep in (0, 1)):
                short = by_key.get(_key(" ".join([*parts[:start], initials])))
                # Two letters in lower case are too often a coincidence. Only the commonest phrase claims an acronym.
                if (
                    short
                    and short not in taken
                    and len(initials) > 1
                    and (len(initials) > 2 or initials.upper() in short)
                ):
                    taken.add(short)
                    yield phrase, short, "acronym"


def _respelt(corpus: Corpus) -> Iterator[Pair]:
    """British and American spellings, and Chinese places with and without 省 or 市."""
    firsts: dict[str, str] = {}
    for word in corpus.words:
        key = word.casefold()
        for british, american in BRITISH if len(key) > 5 else ():
            key = re.sub(british, american, key)
        for ending in PLACE_ENDINGS:
            key = (
                key.removesuffix(ending) if len(key) >= len(ending) + 2 and _is_place(key.removesuffix(ending)) else key
            )
        if firsts.setdefault(key, word) != word:
            yield firsts[key], word, "spelling"


def _is_place(word: str) -> bool:
    import rjieba

    return [tag for _, tag in rjieba.tag(word)] == ["ns"]


def _chinese(corpus: Corpus) -> Iterator[Pair]:
    """Abbreviations, such as 医保 for 医疗保险, and words that differ by little. Both must keep like company."""
    words = [word for word in corpus.words if 2 <= len(HAN.findall(word)) == len(word) <= 10]
    if not words:
        return
    company, place = _company(corpus), {word: n for n, word in enumerate(corpus.words)}
    holding = defaultdict(set)
    for word in words:
        for character in word:
            holding[character].add(word)
    for short in words:
        for long in sorted(set.intersection(*(holding[character] for character in short)) - {short}):
            if (reason := _relation(short, long)) and company[place[short], place[long]] >= ALIKE_COMPANY:
                yield short, long, reason


def _relation(short: str, long: str) -> str | None:
    """How a word stands to one that has all its characters. 城市贫困 only adds a word to 贫困, and is narrower."""
    if short in long or not re.fullmatch(".*".join(["", *short, ""]), long):
        return None
    if 2 * len(short) <= len(long) and len(short) <= 3 and short[0] in long[:2]:
        return "abbreviation"
    return "spelling" if re.sub("[性型式的之]", "", long) == short else None


def _company(corpus: Corpus) -> np.ndarray:
    """The cosine between each two words' companions, with common companions played down."""
    shared = corpus.cooccurrence
    totals = np.maximum(shared.sum(axis=1), 1)
    profiles = unit(with_values(shared, np.sqrt(shared.data / np.sqrt(totals[shared.indices]))).toarray())
    return profiles @ profiles.T
