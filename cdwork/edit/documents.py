"""`leave_out`: removes documents. It is given their ids, and remembers their keys."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from cdwork.messages import NOTHING, InputError, Text, counted, joined, listing
from cdwork.model import Corpus, Step
from cdwork.model.keys import among, is_packed, packed


def without_documents(corpus: Corpus, given: Any) -> Corpus:
    """The corpus without these documents. Saved keys stay saved, though the files may no longer hold them all."""
    corpus.need_documents(Text("The option leave_out", "leave_out 选项"))
    typed = by_reason(given)
    lists = {why: ids if is_packed(ids) else _keys(corpus, ids) for why, ids in typed.items()}
    unwanted = {why: among(corpus.document_keys, keys) for why, keys in lists.items()}
    told = joined(_account(int(rows.sum()), why, corpus.source.unit) for why, rows in unwanted.items())
    corpus = only_documents(corpus, ~np.any([*unwanted.values(), np.zeros(len(corpus.document_index))], axis=0))
    if len(corpus.words) < 2:
        raise InputError("leave_out leaves under two words.", "排除这些文档后，剩下的词不足两个。")
    as_typed = {} if typed == lists else {"leave_out": typed}
    return corpus.noting(told).after(Step("edit", {"leave_out": lists}, typed=as_typed, account=told))


def by_reason(given: Any) -> dict[str, Any]:
    """The option in its full form: a list of ids, or packed keys, under each reason."""
    lists = given if isinstance(given, Mapping) else {"": given}
    return {str(why): ids if is_packed(ids) else _ids(ids) for why, ids in lists.items()}


def only_documents(corpus: Corpus, kept: np.ndarray) -> Corpus:
    """The documents at which `kept` is true, and only the words that they hold."""
    corpus = corpus.take(np.flatnonzero(kept))
    return corpus.select(np.flatnonzero(np.asarray(corpus.frequency)))


def _ids(given: Any) -> list[Any]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return [each.item() if isinstance(each, np.generic) else each for each in (given if several else [given])]


def _keys(corpus: Corpus, ids: list[Any]) -> str:
    """An id that no document has is refused, since the others may then stand for the wrong documents too."""
    known, wanted = corpus.document_index.astype(str), set(map(str, ids))
    missing = sorted(wanted.difference(known))
    if shared := [name for name in missing if f"{name} (1)" in known or f"{name} (2)" in known]:
        raise InputError(
            f"leave_out: several documents have each of these ids: {listing(shared)}. Say which, as in "
            f"'{shared[0]} (1)'; cdwork.documents lists them so.",
            f"leave_out：以下每个编号都对应多篇文档：{listing(shared, separator='、')}。请指明是哪一篇，"
            f"如 '{shared[0]} (1)'；cdwork.documents 中就是这样列出的。",
        )
    if missing:
        raise InputError(
            f"leave_out: no document that is left has these ids: {listing(missing)}.",
            f"leave_out：现有的文档中没有这些编号：{listing(missing, separator='、')}。",
        )
    return packed(corpus.document_keys[known.isin(wanted)])


def _account(size: int, why: str, unit: Text) -> Text:
    reason = Text(f" (“{why}”)", f"（“{why}”）") if why else NOTHING
    return Text(f"We left out {counted(size, unit)}{reason}.", f"排除了 {size:,} 篇{unit.zh}{reason.zh}。")
