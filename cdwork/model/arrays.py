"""Small steps on the sparse matrices and word lists that results hold."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse


def frozen(value: Any) -> Any:
    """An array or sparse matrix of our own making, made read-only in place."""
    if sparse.issparse(value):
        value.sum_duplicates()
    for array in _arrays(value):
        while isinstance(array, np.ndarray):
            array.setflags(write=False)
            array = array.base
    return value


def owned(value: Any) -> Any:
    """A value that its giver can no longer change, and whose original stays as it was.

    Arrays, tables and containers are copied, unless they are read-only already.
    """
    if isinstance(value, np.ndarray) or sparse.issparse(value):
        return value if all(map(_is_fixed, _arrays(value))) and _arrays(value) else frozen(_copy(value))
    if isinstance(value, pd.DataFrame | pd.Series):
        return value.copy()
    if isinstance(value, Mapping):
        return {name: owned(each) for name, each in value.items()}
    return list(map(owned, value)) if isinstance(value, list) else set(value) if isinstance(value, set) else value


def _copy(value: Any) -> Any:
    return value.tocsr(copy=True) if sparse.issparse(value) else value.copy()


def _arrays(value: Any) -> list[Any]:
    if isinstance(value, np.ndarray):
        return [value]
    return [value.data, value.indices, value.indptr] if hasattr(value, "indptr") else []


def _is_fixed(array: Any) -> bool:
    """A read-only view, such as pandas gives, still changes with the array that it views."""
    return array is None or (isinstance(array, np.ndarray) and not array.flags.writeable and _is_fixed(array.base))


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
