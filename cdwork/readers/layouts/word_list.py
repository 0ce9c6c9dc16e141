"""Reads a list of words, which has a use only beside a matrix or documents."""

import numpy as np

from cdwork.model import Corpus
from cdwork.readers.formats.tables import Grid
from cdwork.readers.layouts.detect_layout import DOCUMENT_FREQUENCY, LISTED_WORD
from cdwork.readers.read_options import source_of
from cdwork.text.cleaning import word


def word_frequencies(table: Grid) -> Corpus:
    column = next(column for column in table.named(LISTED_WORD) if table.words_in(column))
    counted = table.named(DOCUMENT_FREQUENCY)
    found: dict[str, float] = {}
    for line, cells in table.body():
        if name := word(cells[column]):
            value = table.number(cells[counted[0]]) if counted else 0
            if value is None or value < 0:
                bad = f"{word(cells[counted[0]])!r:.40}"
                raise table.fault(line, counted[0], f"{bad} is not a count.", f"{bad} 不是有效的次数。")
            if found.setdefault(name, value) != value:
                raise table.fault(
                    line,
                    column,
                    f"{name} is listed twice, with different frequencies.",
                    f"“{name}”出现了两次，且频次不同。",
                )
    counts = np.array(list(found.values())) if counted else None
    return Corpus(tuple(found), word_counts=counts, source=source_of(table.name, "frequencies", table.notes))
