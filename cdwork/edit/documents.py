"""`leave_out`: removes documents by their ids."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from cdwork.messages import NOTHING, InputError, Text, counted, listing
from cdwork.model import Corpus


def without_documents(corpus: Corpus, given: Any) -> Corpus:
    """An id that no document has is refused, since the others may then stand for the wrong documents too."""
    lists = {str(why): _ids(ids) for why, ids in (given if isinstance(given, Mapping) else {"": given}).items()}
    known, unit = corpus.document_index.astype(str), corpus.source.unit
    unwanted = {str(each) for ids in lists.values() for each in ids}
    if missing := sorted(unwanted.difference(known)):
        raise InputError(
            f"leave_out: no document that is left has these ids: {listing(missing)}.",
            f"leave_out：现有的文档中没有这些编号：{listing(missing, separator='、')}。",
        )
    told = []
    for why, ids in lists.items():
        size = int(known.isin(list(map(str, ids))).sum())
        reason = Text(f" (“{why}”)", f"（“{why}”）") if why else NOTHING
        told.append(Text(f"We left out {counted(size, unit)}{reason}.", f"排除了 {size:,} 篇{unit.zh}{reason.zh}。"))
    corpus = only_documents(corpus, ~known.isin(unwanted))
    if len(corpus.words) < 2:
        raise InputError("leave_out leaves under two words.", "排除这些文档后，剩下的词不足两个。")
    return corpus.noting(*told).stating(*told).edited(leave_out=lists)


def only_documents(corpus: Corpus, kept: np.ndarray) -> Corpus:
    """The documents at which `kept` is true, and only the words that they hold."""
    corpus = corpus.take(np.flatnonzero(kept))
    return corpus.select(np.flatnonzero(np.asarray(corpus.frequency)))


def _ids(given: Any) -> list[Any]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return [each.item() if isinstance(each, np.generic) else each for each in (given if several else [given])]
