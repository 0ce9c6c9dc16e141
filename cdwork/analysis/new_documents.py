"""`assign`: other documents in a partition's themes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork.analysis.documents import document_table
from cdwork.messages import InputError, Text
from cdwork.model import Assignment, Corpus, Partition
from cdwork.model.steps import dropped_words, merged_words
from cdwork.options import checked
from cdwork.steps.read import Input, read
from cdwork.text.spellings import respelt

ASSIGNING = Text("Assigning documents", "把文档归入主题")
OF_ANY_FILE = ("column", "kind", "pos", "stop_words", "user_words", "duplicates")


@checked
def assign(part: Partition, source: Input | Corpus, **options: object) -> pd.DataFrame:
    """Put other documents in a partition's themes, which stay as they are.

    The documents are read as the partition's were, and lose the same words and synonyms. None is filtered out. To add
    them to the analysis itself, give `run` both the old files and the new.

    Parameters
    ----------
    part
        The themes.
    source
        Anything that `read` takes, or a corpus.
    **options
        Options of `read`, where the new files need others than the old.

    Returns
    -------
    DataFrame
        A row for each new document, with the columns of `documents`. One that fits no theme has none, and one that the
        partition already holds keeps its theme.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> part = cd.revise(cd.detect(cd.read(cd.sample())), names={"酒店": "住宿"})
    >>> assign(part, pd.DataFrame({"正文": ["酒店的房间很大，早餐也不错。"]}))["community"].tolist()
    ['住宿']
    """
    if (whole := part.network.whole) is None:
        raise InputError(
            "assign needs themes of words, and these are of a graph.", "assign 只适用于由词构成的主题，而这是图数据。"
        )
    new: Any = source if isinstance(source, Corpus) else read(source, **_reading(part, whole) | options)  # type: ignore[arg-type]
    if not isinstance(new, Corpus):
        new = Corpus((), source=new.source)
    new = new.whole or new
    both = _together(whole, new, _in_words_of(whole, new.words))
    size = len(new.document_index)
    earlier = np.zeros(0, int) if whole.documents is None else part.document_themes
    held = (
        np.full(size, -1) if whole.documents is None else pd.Index(whole.document_keys).get_indexer(new.document_keys)
    )
    unplaced = np.arange(len(earlier) + size) >= len(earlier)
    found = part.family.assign(part, both, np.r_[earlier, np.zeros(size, int)], unplaced)
    rows = np.where(held >= 0, held, np.flatnonzero(unplaced))
    return document_table(part, new, Assignment(*(column[rows] for column in found)))


def _reading(part: Partition, whole: Corpus) -> dict[str, Any]:
    """A few documents show too little of their kind, and of their set phrases, so both are taken from the many."""
    first = part.steps[0].options if part.steps and part.steps[0].call == "read" else {}
    if whole.source.layout not in ("text", "keywords"):
        return {}
    options = {"kind": whole.source.layout} | {name: first[name] for name in OF_ANY_FILE if name in first}
    phrases = [word for word in whole.words if " " in word] if whole.source.layout == "text" else []
    return options | ({"user_words": [*options.get("user_words", ()), *phrases]} if phrases else {})


def _in_words_of(whole: Corpus, words: Sequence[str]) -> list[str | None]:
    """What each word would have become in this corpus: None if it was dropped."""
    held, merged = set(whole.words), {old.casefold(): new for old, new in merged_words(whole.steps).items()}
    dropped, spelt = set(map(str.casefold, dropped_words(whole.steps))), respelt(whole, set(words) - held)

    def becomes(word: str) -> str | None:
        passed = set()  # a word may have been merged into one that was merged in turn
        while word not in held and word.casefold() in merged and word.casefold() not in passed:
            passed.add(word.casefold())
            word = merged[word.casefold()]
        word = spelt.get(word, word)
        return word if word in held or not (whole.chosen or word.casefold() in dropped) else None

    return list(map(becomes, words))


def _together(whole: Corpus, new: Corpus, becomes: list[str | None]) -> Corpus:
    """The counts of the old documents and then of the new, over the words of both."""
    counts = new.need_documents(ASSIGNING)
    words = tuple(dict.fromkeys([*whole.words, *filter(None, becomes)]))
    kept = np.flatnonzero([word is not None for word in becomes])
    columns = pd.Index(words).get_indexer([becomes[each] for each in kept])
    added = counts @ sparse.csr_array((np.ones(len(kept)), (kept, columns)), (len(becomes), len(words)))
    blocks = [added]
    if (old := whole.documents) is not None:
        blocks.insert(0, sparse.csr_array((old.data, old.indices, old.indptr), (old.shape[0], len(words))))
    return Corpus(words, sparse.vstack(blocks, format="csr"), chosen=whole.chosen, source=whole.source)
