"""Merges the spellings of one word."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING
from unicodedata import normalize

from cdwork.text.tokens import Tokens

if TYPE_CHECKING:
    from cdwork.model import Corpus

JOINT = re.compile(r"(?<=[^\W\d])[\s‐–-]+(?=\w)|(?<=\d)[\s‐–-]+(?=[^\W\d])")  # not between numbers: 1-2 is no 12
ENDINGS = (
    ("s", ""),
    ("ies", "y"),
    ("sses", "ss"),
    ("uses", "us"),
    ("xes", "x"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("oes", "o"),
    ("yses", "ysis"),
)
IRREGULAR = {
    "children": "child",
    "women": "woman",
    "men": "man",
    "mice": "mouse",
    "criteria": "criterion",
    "indices": "index",
    "matrices": "matrix",
    "hypotheses": "hypothesis",
    "crises": "crisis",
    "lives": "life",
    "phenomena": "phenomenon",
}
# These mean something other than several of the word without its s.
NO_PLURAL = {
    "news",
    "aids",
    "goods",
    "means",
    "arms",
    "customs",
    "species",
    "series",
    "windows",
    "rights",
    "humanities",
    "securities",
    "futures",
    "commons",
    "savings",
    "https",
    "bias",
    "lens",
    "sales",
    "odds",
}
COUNTED = {"topics", "clinics", "metrics", "critics", "fabrics", "antibiotics", "characteristics"}  # unlike economics


def one_spelling(tokens: Tokens, plurals: bool = True) -> tuple[Tokens, dict[str, str]]:
    """Merge the words that differ only in case, hyphens or number, and say which became which.

    The spelling that stays is the commonest singular. A plural whose singular never occurs stays as it is.
    """
    uses = dict(zip(tokens.words, tokens.uses().tolist(), strict=True))
    keys = _keys(uses)
    known = set(keys.values()) if plurals else set()
    groups = defaultdict(list)
    for word, key in keys.items():
        groups[next((singular for singular in _singulars(word, key) if singular in known), key)].append(word)
    merges: dict[str, str] = {}
    for key, words in groups.items():
        if len(words) > 1:
            kept = min(words, key=lambda word: (keys[word] != key, -uses[word], word))
            merges |= {word: kept for word in words if word != kept}
    return (tokens.renamed(merges.get(word, word) for word in tokens.words) if merges else tokens), merges


def respelt(corpus: "Corpus", typed: Collection[str]) -> dict[str, str]:
    """The word that each of these would have been merged into on reading, so that "cities" still finds "city"."""
    wanted = _keys(typed) if corpus.source.layout in ("keywords", "text") else {}
    held = {key: word for word, key in _keys(corpus.words).items()} if wanted else {}
    found = {word: [held[k] for k in (*_singulars(word, key), key) if k in held] for word, key in wanted.items()}
    return {word: matches[0] for word, matches in found.items() if matches}


def _keys(words: Iterable[str]) -> dict[str, str]:
    """What is left of each cased word without its case, hyphens and spaces."""
    return {word: JOINT.sub("", normalize("NFKC", word)).casefold() for word in words if word.upper() != word.lower()}


def _singulars(word: str, key: str) -> list[str]:
    """What the key of this word's singular could be. GPUs is a plural, and GPS is not."""
    if not key.endswith(("s", "n", "ce", "a")):
        return []
    last = re.split(r"[\s-]", word.casefold())[-1]
    if last in IRREGULAR:
        return [key.removesuffix(last) + IRREGULAR[last]]
    acronym = word.isupper() and len(word) <= 4
    if acronym or last in NO_PLURAL or last.endswith("ss") or (last.endswith("ics") and last not in COUNTED):
        return []
    shortest = 2 if word[:-1].isupper() else 3
    stems = (key.removesuffix(plural) + singular for plural, singular in ENDINGS if key.endswith(plural))
    return [stem for stem in stems if len(stem) >= shortest]
