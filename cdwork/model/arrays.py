"""Small steps on the sparse matrices and word lists that results hold."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse


def frozen(value: Any) -> Any:
    """The same array, sparse matrix or mapping, made read-only."""
    if isinstance(value, np.ndarray):
        value.setflags(write=False)
    elif sparse.issparse(value):
        value.sum_duplicates()
        for part in (value.data, value.indices, value.indptr):
            frozen(part)
    elif isinstance(value, dict):
        return MappingProxyType(dict(value))
    return value


def entry_rows(matrix: sparse.csr_array) -> np.ndarray:
    """The row of each stored entry, to go with `matrix.indices` and `matrix.data`."""
    return np.repeat(np.arange(matrix.shape[0], dtype=matrix.indices.dtype), np.diff(matrix.indptr))


def with_values(matrix: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    """A matrix with new values in the same places. Those that are not positive are left out."""
    kept = np.flatnonzero(values > 0)
    starts = np.searchsorted(kept, matrix.indptr).astype(matrix.indices.dtype)
    return sparse.csr_array((values[kept].astype(float), matrix.indices[kept], starts), shape=matrix.shape)


def without_diagonal(matrix: sparse.csr_array) -> sparse.csr_array:
    return with_values(matrix, matrix.data * (entry_rows(matrix) != matrix.indices))


def sort_order(words: Sequence[Any]) -> np.ndarray:
    """The positions of the words once sorted, which is the order that all computing uses."""
    kinds = set(map(type, words))
    plain = kinds == {str} or all(issubclass(kind, int | np.integer) for kind in kinds)
    keys = words if plain else [(str(word), type(word).__name__) for word in words]
    return np.array(sorted(range(len(words)), key=keys.__getitem__), dtype=np.intp)


def word_index(words: Sequence[Any]) -> pd.Index:
    whole = set(map(type, words)) == {int}
    return pd.Index(words, dtype=None if whole else object, name="word", tupleize_cols=False)


def reordered(matrix: sparse.csr_array, order: np.ndarray) -> sparse.csr_array:
    """A square matrix with its rows and columns in this order."""
    if (order == np.arange(len(order))).all():
        return matrix
    # Transposing between the two steps also leaves each row sorted.
    return matrix[order].T.tocsr()[order].T.tocsr()
