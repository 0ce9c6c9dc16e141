"""Counts the documents that each two words share. Every resample and shuffle repeats this."""

import numpy as np
from scipy import sparse

from cdwork._util.jit import csr_parts, kernel

MOST_TABULATED = 4096  # words; their table takes 64 MB


def shared_documents(present: sparse.csr_array) -> sparse.csr_array:
    """BᵀB of a 0/1 document-word matrix, with an empty diagonal."""
    n = present.shape[1]
    if n > MOST_TABULATED:
        shared = present.T.tocsr() @ present
        return (shared - sparse.diags_array(shared.diagonal())).sorted_indices()
    table = np.zeros((n, n), dtype=np.int32)
    _tabulate(*csr_parts(present)[:2], table)
    table = (table + table.T).ravel()
    cells = np.flatnonzero(table).astype(np.int32)
    starts = np.searchsorted(cells, np.arange(n + 1) * n).astype(np.int32)
    return sparse.csr_array((table[cells].astype(float), cells % max(n, 1), starts), shape=(n, n))


@kernel
def _tabulate(starts: np.ndarray, held: np.ndarray, table: np.ndarray) -> None:
    for document in range(len(starts) - 1):
        for first in range(starts[document], starts[document + 1]):
            row = table[held[first]]
            for second in range(starts[document], np.uint32(first)):
                row[held[second]] += 1
