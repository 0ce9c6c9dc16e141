"""From themes back to the documents."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork.messages import InputError, Text, listing
from cdwork.model import Corpus, Partition, entry_rows, frozen, with_values
from cdwork.options import Count, checked

FINDING = Text("Finding the documents of a theme", "查找主题的文档")

_assignments: WeakKeyDictionary[Partition, tuple[np.ndarray, np.ndarray, np.ndarray]] = WeakKeyDictionary()


@checked
def documents(part: Partition, *, words: str | Sequence[str] | None = None, top: Count | None = None) -> pd.DataFrame:
    """Each document's theme, with its title, year and text if the input has them. Personal details are masked.

    `share` is how far the document belongs to its theme rather than to the others, and `typicality` how well it
    stands for it. A document that fits no theme has none.

    Parameters
    ----------
    words
        Only the documents that hold this word, or all these words: two of them give an edge's documents.
    top
        Only each theme's most typical documents, this many of them.
    """
    corpus = part.network.whole or Corpus((), source=part.network.source)
    n = corpus.need_documents(FINDING).shape[0]
    chosen, share, typicality = assignment(part)
    names = pd.array([None, *part.communities], dtype="Int64" if part.names is None else object)
    table = pd.DataFrame({"community": names[chosen], "share": share, "typicality": typicality}, corpus.document_index)
    kept = np.arange(n) if words is None else holding(corpus, [words] if isinstance(words, str) else words)
    if top is not None:
        kept = kept[chosen[kept] > 0]
        kept = kept[np.lexsort((-typicality[kept], chosen[kept]))]
        kept = kept[np.arange(len(kept)) - np.searchsorted(chosen[kept], chosen[kept]) < top]
    table = table.iloc[kept]
    if top is not None or words is not None:
        table = table.assign(words=[", ".join(leading_words(corpus, row)) for row in kept])
    # Only these of the records are shown: the others can hold user names and the like.
    if corpus.quoted_titles is not None:
        table = table.assign(title=[corpus.quoted_titles[row] for row in kept])
    if corpus.record_table is not None and corpus.quoted_titles is not None and "year" in corpus.record_table:
        table = table.assign(year=corpus.record_table["year"].array[kept])
    return table if corpus.quoted_texts is None else table.assign(text=[corpus.quoted_texts[row] for row in kept])


def assignment(part: Partition) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each document's theme (0 for none), share and typicality: as the method gave them, or else from its words.

    A word then weighs log(1 + count) × log((documents + 1) / frequency), and a document goes to the theme whose
    words weigh most in it, over the root of the theme's size. A word that stands alone draws no document.
    """
    if part.from_documents:
        given = part.details["assignment"]
        return given["community"].to_numpy(), given["share"].to_numpy(), given["typicality"].to_numpy()
    if part not in _assignments:
        _assignments[part] = from_words(part)
    return _assignments[part]


def from_words(part: Partition) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The assignment that the words alone give."""
    corpus = part.network.corpus or Corpus((), source=part.network.source)
    counts = corpus.need_documents(FINDING)
    n, rarity = counts.shape[0], np.log1p(counts.shape[0]) - np.log(np.maximum(np.asarray(corpus.frequency), 1))
    assigned = np.flatnonzero(part.in_theme)
    theme = part.membership[assigned]
    member = sparse.csr_array(
        (part.sizes[theme - 1] ** -0.5, (assigned, theme)), shape=(len(corpus.words), len(part.sizes) + 1)
    )
    weight = with_values(counts, np.log1p(counts.data) * rarity[counts.indices]) @ member
    weight.data = weight.data.round(9)  # so that a tie goes to the larger theme in any order of words
    weight.sort_indices()
    best, rows = weight.max(axis=1).toarray().ravel(), entry_rows(weight)
    winners = np.flatnonzero(weight.data == best[rows])[::-1]
    chosen = np.zeros(n, dtype=int)
    chosen[rows[winners]] = weight.indices[winners]
    share = np.divide(best, weight.sum(axis=1), out=np.zeros(n), where=best > 0)
    return frozen(chosen), frozen(share), frozen(best * share)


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
