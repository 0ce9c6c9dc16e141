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
from cdwork.model.partition import Assignment, Partition, Theme, WaitingName
from cdwork.model.result import DOCUMENT, PAPER, Result, Source
from cdwork.model.steps import Step

__all__ = [
    "DOCUMENT",
    "PAPER",
    "Assignment",
    "Corpus",
    "Network",
    "Partition",
    "Result",
    "Source",
    "Step",
    "Theme",
    "WaitingName",
    "entry_rows",
    "frozen",
    "owned",
    "reordered",
    "sort_order",
    "with_values",
    "without_diagonal",
    "word_index",
]
