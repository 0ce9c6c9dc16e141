"""Finds the records that repeat another, as overlapping downloads and reposts do."""

import re
from collections.abc import Hashable, Iterable, Iterator

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from cdwork.messages import Text
from cdwork.readers.layouts.word_column import Chosen
from cdwork.readers.records import Records
from cdwork.text.names import surname

Keys = Iterable[Hashable]


def distinct_rows(records: Records, ways: Iterable[Keys], chosen: Chosen) -> np.ndarray:
    """One row of each set of duplicates: the fullest, so that the order of the files cannot change the words."""
    links = [link for keys in ways for link in _repeats(keys)]
    if not links:
        return np.arange(len(records))
    graph = sparse.coo_array((np.ones(len(links)), np.array(links).T), shape=(len(records),) * 2)
    sets = connected_components(graph, directed=False)[1]
    repeated, cells = np.unique(links).tolist(), chosen.cells
    # The last to be written wins: the longest cell, then by spelling, then the earliest row.
    fullest = {sets[row]: row for row in sorted(repeated, key=lambda row: (len(cells[row]), cells[row], -row))}
    return np.setdiff1d(np.arange(len(records)), list(set(repeated) - set(fullest.values())))


def ways_to_repeat(records: Records, table: pd.DataFrame, chosen: Chosen) -> dict[Text, Keys]:
    """For each way of being the same, what each row would have to share with another. A blank matches nothing."""
    fields, blank = records.fields, [""] * len(records)
    ways: dict[Text, Keys] = {}
    if "doi" in fields:
        ways[Text("DOI", " DOI ")] = map(str.lower, fields["doi"])
    if "title" in fields and ("authors" in fields or "year" in table):
        years = table["year"].fillna(0).tolist() if "year" in table else blank
        authors, bodies = fields.get("authors", blank), fields.get("text", blank)
        way = Text("title, year and first author", "题名、年份及第一作者")
        way = way if "authors" in fields else Text("title, year and words", "题名、年份及用词")
        ways[way] = map(_work, fields["title"], years, authors, bodies, chosen.cells)
    # Two papers can share a title, so where the titles are the text, the rule above decides.
    if chosen.kind == "text" and not (chosen.field == "title" and fields.keys() & {"authors", "doi"}):
        ways[Text("text", "正文")] = (" ".join(cell.split()) for cell in chosen.cells)
    return ways


def _work(title: str, year: int | str, authors: str, body: str, words: str) -> Hashable:
    """Posts and reviews often share a title and a writer, so a body must match too. With no author, the words must."""
    title = re.sub(r"[\W_]+", "", title).casefold()
    if title and authors:
        return title, year, surname(authors), body
    return (title, year, words) if title and year and words else None


def _repeats(keys: Iterable[Hashable]) -> Iterator[tuple[int, int]]:
    """Each row whose key has come before, with the row where it first came."""
    firsts: dict[Hashable, int] = {}
    return ((row, first) for row, key in enumerate(keys) if key and (first := firsts.setdefault(key, row)) != row)
