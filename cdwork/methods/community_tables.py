"""Tables with a row for each word and a column for each community."""

import pandas as pd
from scipy import sparse

MOST_DENSE_CELLS = 1_000_000


def community_table(values: sparse.sparray, words: pd.Index) -> pd.DataFrame:
    """An ordinary table while that is small, and beyond that one that stores no zeros."""
    if values.shape[0] * values.shape[1] <= MOST_DENSE_CELLS:
        table = pd.DataFrame(values.toarray(), index=words)
    else:
        columns = sparse.csc_array(values)
        parts = {i: pd.arrays.SparseArray.from_spmatrix(columns[:, [i]]) for i in range(values.shape[1])}
        table = pd.DataFrame(parts, index=words)
    return table.rename_axis(columns="community")
