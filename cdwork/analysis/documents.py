"""From themes back to the documents."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from cdwork.messages import InputError, Text, listing
from cdwork.model import Assignment, Corpus, Partition
from cdwork.options import Count, checked

FINDING = Text("Finding the documents of a theme", "查找主题的文档")


@checked
def documents(part: Partition, *, words: str | Sequence[str] | None = None, top: Count | None = None) -> pd.DataFrame:
    """Each document's theme, with its title, year and text if the input has them. Personal details are masked.

    Parameters
    ----------
    part
        A partition of a corpus that has documents.
    words
        Only the documents that hold this word, or all these words: two of them give an edge's documents.
    top
        Only each theme's most typical documents, this many of them.

    Returns
    -------
    DataFrame
        A row for each document, under its id or number. `community` is its theme, and missing if it fits none.
        `share` is how far it belongs to that theme rather than to the others, and `typicality` how well it stands
        for it.

    Examples
    --------
    >>> import cdwork as cd
    >>> part = cd.revise(cd.detect(cd.read(cd.sample())), names={"酒店": "住宿"})
    >>> documents(part, words=["酒店", "早餐"])["community"].mode().tolist()
    ['住宿']
    """
    return document_table(part, part.network.need_documents(FINDING), part.belonging, words, top)


def document_table(
    part: Partition, corpus: Corpus, found: Assignment, words: str | Sequence[str] | None = None, top: int | None = None
) -> pd.DataFrame:
    """The table of `documents` for any corpus whose documents have this partition's themes."""
    n, (chosen, share, typicality) = len(corpus.document_index), found
    names = pd.array([None, *part.communities], dtype="Int64" if part.names is None else object)
    table = pd.DataFrame({"community": names[chosen], "share": share, "typicality": typicality}, corpus.document_index)
    kept = np.arange(n) if words is None else holding(corpus, [words] if isinstance(words, str) else words)
    if top is not None:
        kept = kept[chosen[kept] > 0]
        kept = kept[np.lexsort((-typicality[kept], chosen[kept]))]
        kept = kept[np.arange(len(kept)) - np.searchsorted(chosen[kept], chosen[kept]) < top]
    table = table.iloc[kept]
    if top is not None or words is not None:
        table = table.assign(words=[", ".join(leading_words(corpus, int(row))) for row in kept])
    # Only these of the records are shown: the others can hold user names and the like.
    if corpus.quoted_titles is not None:
        table = table.assign(title=[corpus.quoted_titles[row] for row in kept])
    if corpus.record_table is not None and corpus.quoted_titles is not None and "year" in corpus.record_table:
        table = table.assign(year=corpus.record_table["year"].array[kept])
    return table if corpus.quoted_texts is None else table.assign(text=[corpus.quoted_texts[row] for row in kept])


def holding(corpus: Corpus, words: Sequence[str]) -> np.ndarray:
    """The rows of the documents that hold all these words."""
    if missing := [word for word in words if word not in corpus.words]:
        raise InputError(
            f"These words are in no document: {listing(missing)}.", f"没有任何文档含有这些词：{listing(missing)}。"
        )
    columns = [corpus.words.index(word) for word in words]
    return np.flatnonzero(corpus.present[:, columns].sum(axis=1) == len(columns))


def leading_words(corpus: Corpus, row: int, most: int = 10) -> list[str]:
    """The words that a document uses most."""
    counts = corpus.need_documents()
    entries = slice(counts.indptr[row], counts.indptr[row + 1])
    used = zip(counts.data[entries].tolist(), counts.indices[entries].tolist(), strict=True)
    return [word for _, word in sorted([(-count, corpus.words[i]) for count, i in used if count])[:most]]


def excerpt(corpus: Corpus, row: int, words: Sequence[Any], length: int) -> str:
    """A document's id and title, and its text around the first of these words that it has; or else its own words."""
    title = "" if corpus.quoted_titles is None else corpus.quoted_titles[row]
    text = "" if corpus.quoted_texts is None else corpus.quoted_texts[row]
    shown = ", ".join(leading_words(corpus, row)) if text in ("", title) else passage(text, words, length)
    return f"#{corpus.document_index[row]}  {f'{title} — ' if title else ''}{shown}"


def passage(text: str, words: Sequence[str], length: int) -> str:
    length *= 2 if text[:length].isascii() else 1  # English takes about twice the letters
    lowered = text.lower()
    found = next((place for word in words if (place := lowered.find(word.lower())) >= 0), 0)
    start = max(0, min(found - length // 3, len(text) - length))
    return f"{'…' if start > 0 else ''}{text[start : start + length]}{'…' if start + length < len(text) else ''}"
