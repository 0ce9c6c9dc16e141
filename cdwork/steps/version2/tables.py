"""The themes in the tables of a report of format version 2."""

from collections import defaultdict, deque
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from cdwork.messages import InputError
from cdwork.readers.formats import files, workbooks
from cdwork.text.cleaning import word

# Each sheet's name, in the two languages that a workbook could have.
SHEETS = {"themes": "主题", "communities": "词的归属", "documents": "文档的归属"}


class ReportedThemes(NamedTuple):
    """Each theme's words, the most central first, under its name or number; and each document's id and theme."""

    words: dict[str, list[str]]
    alone: list[str]
    documents: list[tuple[str, str]]

    def labels_of(self, ids: pd.Index) -> np.ndarray | None:
        """The themes of the documents with these ids, or None unless the report has just those documents."""
        labels: dict[str, deque[str]] = defaultdict(deque)
        for identity, label in self.documents:
            labels[identity].append(label)
        if sorted(ids) != sorted(identity for identity, _ in self.documents):
            return None
        return np.array([labels[identity].popleft() for identity in ids], dtype=object)


def reported_themes(folder: Path) -> ReportedThemes | None:
    """None if the tables are missing, or were so edited that they disagree."""
    try:
        book = files.load(folder / "results.xlsx")[0]
        sheets = {name: _pairs(book, name) for name in SHEETS}
        if (folder / "documents.csv").exists():  # where there were too many for a sheet
            table = pd.read_csv(folder / "documents.csv", usecols=[0, 1], dtype=str, keep_default_na=False)
            sheets["documents"] = [(word(first), word(second)) for first, second in table.to_numpy()]
    except (OSError, ValueError):
        return None
    words: dict[str, list[str]] = {label: [] for label, _ in sheets["themes"]}
    alone: list[str] = []
    for each, label in sheets["communities"]:
        words.get(label, alone).append(each)
    known = {label for _, label in sheets["communities"]} | {""}
    if not words or not all(words.values()) or any(label not in known for _, label in sheets["documents"]):
        return None
    return ReportedThemes(words, alone, sheets["documents"])


def _pairs(book: files.File, sheet: str) -> list[tuple[str, str]]:
    """The first two cells of each row below the heading."""
    for name in (sheet, SHEETS[sheet]):
        with suppress(InputError):
            rows = [[*cells, ""] for _, cells in next(workbooks.sheets(book, name)).rows()]
            return [(word(first), word(second)) for first, second, *_ in rows[1:]]
    return []
