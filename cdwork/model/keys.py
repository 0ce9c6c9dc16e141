"""A document's key: a number made from its content, so that it outlasts any change to the order of the rows.

Stored studies hold these keys. A change to how they are made needs a migration.
"""

import base64
import hashlib
import re
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork.messages import InputError
from cdwork.text.names import surname

KEY = np.dtype("<u8")
PACKED = "keys:"
NO_LETTER = re.compile(r"[\W_]+")


def hashed(contents: Iterable[str]) -> np.ndarray:
    digests = [hashlib.blake2b(each.encode("utf-8", "replace"), digest_size=8).digest() for each in contents]
    return np.frombuffer(b"".join(digests), KEY)


def text_identities(texts: Iterable[str], own_ids: Iterable[object]) -> list[str]:
    """Spreadsheets change line ends and spaces, so those do not count."""
    return [f"{''.join(text.split())} {own}" for text, own in zip(texts, own_ids, strict=True)]


def paper_identities(records: pd.DataFrame, otherwise: Sequence[str]) -> list[str]:
    """Each paper's DOI; or else its title, year and first author; or else what it has `otherwise`."""

    def identity(doi: str, title: str, year: object, authors: str, other: str) -> str:
        if doi:
            return doi.lower()
        if title and authors:
            return f"{NO_LETTER.sub('', title).casefold()} {year} {surname(authors)}"
        return f"{title} {year} {other}"

    fields = records.reindex(columns=["doi", "title", "year", "authors"]).astype(object)
    columns = [fields[name].where(fields[name].notna(), "").tolist() for name in fields]
    return list(map(identity, *columns, otherwise))


def count_identities(words: Sequence[str], counts: sparse.csr_array) -> list[str]:
    """For rows that have no text: a sum over their words, which is the same in any order of the columns."""
    terms = hashed(map(str, words))[counts.indices] * np.ceil(counts.data).astype(KEY)
    sums = np.concatenate([np.zeros(1, KEY), np.cumsum(terms)])[counts.indptr]
    return list(map(str, np.diff(sums).tolist()))


def keys_of(identities: Iterable[str], records: pd.DataFrame | None) -> np.ndarray:
    """A key for each document. Those of one identity are told apart in the order of what else their records say."""
    keys = hashed(identities).copy()
    twins = np.flatnonzero(pd.Index(keys).duplicated(keep=False))
    if records is not None and len(twins) and len(records.columns):
        said = records.iloc[twins].astype(object).to_numpy().tolist()
        twins = twins[np.argsort(hashed(map(str, said)), kind="stable")]
    keys[twins] += pd.Series(twins).groupby(keys[twins]).cumcount().to_numpy(KEY)
    return keys


def packed(keys: np.ndarray) -> str:
    """Keys as one string, of about eleven characters each.

    >>> unpacked(packed(np.array([7, 2], KEY))).tolist()
    [2, 7]
    """
    return PACKED + base64.urlsafe_b64encode(np.sort(keys).astype(KEY).tobytes()).decode()


def unpacked(text: str) -> np.ndarray:
    try:
        return np.frombuffer(base64.urlsafe_b64decode(text.removeprefix(PACKED)), KEY)
    except ValueError:
        raise InputError(
            f"The list of documents that starts {text:.20} is damaged. Copy it again, whole.",
            f"以 {text:.20} 开头的文档列表已损坏。请重新完整地复制。",
        ) from None


def is_packed(value: object) -> bool:
    return isinstance(value, str) and value.startswith(PACKED)


def among(keys: np.ndarray, text: str) -> np.ndarray:
    """Which of these keys are in a packed list."""
    return pd.Index(keys).isin(unpacked(text))
