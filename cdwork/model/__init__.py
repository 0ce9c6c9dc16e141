"""The three objects that everything passes along: Corpus, Network and Partition."""

from cdwork.model.arrays import (
    entry_rows,
    frozen,
    owned,
    reordered,
    sort_order,
    with_values,
    without_diagonal,
    word_index,
)
from cdwork.model.corpus import Corpus
from cdwork.model.network import Network
from cdwork.model.partition import Partition
from cdwork.model.result import DOCUMENT, PAPER, Result, Source

__all__ = [
    "DOCUMENT",
    "PAPER",
    "Corpus",
    "Network",
    "Partition",
    "Result",
    "Source",
    "entry_rows",
    "frozen",
    "owned",
    "reordered",
    "sort_order",
    "with_values",
    "without_diagonal",
    "word_index",
]
