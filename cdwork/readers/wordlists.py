"""The options that hold words: given as a list, as one string or in a file."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from cdwork.messages import InputError
from cdwork.readers import delimited, files, workbooks
from cdwork.readers.tables import Table, heading, word

Words = list[str] | str
COMMA = re.compile("[,，、;；\t\n]")
HEADING = re.compile("words?|terms?|from|source|variant|synonyms?|标签词|词|词语|原词|同义词|停用词|序号")


def word_list(option: str, given: Any) -> list[str]:
    if _is_path(given):
        rows = _rows(given)
        # A word list may have counts and tags beside each word, as GooSeeker's and jieba's do.
        counted = all(len(row) > 1 and row[1].isdigit() for row in rows)
        given = [item for row in rows for item in (row[:1] if counted else row)]
        given = [re.sub(r" \d+( [a-z]+)?$", "", item) if option == "user_words" else item for item in given]
    elif isinstance(given, str):
        given = COMMA.split(given)
    elif isinstance(given, int | float) and not isinstance(given, bool):
        given = [given]  # papermill reads `-p drop 2020` as a number
    given = list(given) if isinstance(given, Iterable) else [None]
    if not all(isinstance(item, str | int | float) for item in given):
        raise InputError(f"{option} must be a list of words, words joined by commas, or a file.")
    return list(dict.fromkeys(filter(None, map(word, given))))


def synonym_map(given: Any) -> dict[str, str]:
    """Each variant, with the word that it finally becomes."""
    pairs = []
    if _is_path(given):
        for row in _rows(given):
            if len(row := row if len(row) > 1 else row[0].split()) != 2:
                raise InputError(
                    f"{Path(given).name}: the row {' | '.join(row)} needs two cells: a word, then the "
                    "word that replaces it."
                )
            pairs.append((row[0], row[1]))
    elif isinstance(given, Mapping):
        for key, value in given.items():
            grouped = isinstance(value, list | tuple | set)
            pairs += [(word(v), word(key)) for v in value] if grouped else [(word(key), word(value or ""))]
    else:
        raise InputError(f"synonyms must be a dict such as {{'宾馆': '酒店'}} or a file, not {given!r:.60}.")
    direct: dict[str, str] = {}
    for variant, kept in pairs:
        if not kept:
            raise InputError(f"synonyms: {variant} has no word to replace it. To remove it, use drop.")
        if variant != kept and direct.setdefault(variant, kept) != kept:
            raise InputError(f"synonyms: {variant} becomes both {direct[variant]} and {kept}. Keep one.")
    return {variant: _end_of_chain(variant, direct) for variant in direct}


def _end_of_chain(variant: str, direct: dict[str, str]) -> str:
    chain = [variant]
    while chain[-1] in direct:
        chain.append(direct[chain[-1]])
        if chain[-1] in chain[:-1]:
            raise InputError(f"synonyms go round in a circle: {' → '.join(chain)}.")
    return chain[-1]


def _is_path(given: Any) -> bool:
    # By its ending, so that a misspelt file name is an error and not a word. `.net` is a word.
    named = isinstance(given, str) and re.search(r'.\.(txt|csv|tsv|xlsx?|dict?)"?$', given, re.IGNORECASE)
    return bool(named) or isinstance(given, os.PathLike)


def _rows(path: files.PathLike) -> list[list[str]]:
    """The filled cells of each row, without a header."""
    file = files.load(files.as_paths(path)[0])[0]
    if file.data.startswith((workbooks.XLSX, workbooks.XLS)):
        table = next(workbooks.sheets(file), None)
    else:
        encoding = file.encoding()
        table = next(delimited.readings(file, encoding, ",")) if file.suffix == ".csv" else None
        if table is None or not table.head or len(table.columns) == 1:
            lines = [COMMA.split(line) for line in file.lines(encoding)]
            table = Table(file.name, lambda: enumerate(lines, 1))
    rows = [[*filter(None, map(word, cells))] for _, cells in (table.rows() if table else ())]
    if not rows:
        raise InputError(f"{file.name} is empty.")
    return rows[1:] if file.suffix != ".txt" and HEADING.fullmatch(heading(rows[0][0])) else rows
