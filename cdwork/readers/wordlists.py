"""The options that hold words: given as a list, as one string or in a file."""

import re
from collections.abc import Iterable, Mapping
from itertools import dropwhile
from operator import not_
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from cdwork.messages import InputError
from cdwork.model import Corpus
from cdwork.readers import folders
from cdwork.readers.formats import delimited, files, workbooks
from cdwork.readers.formats.tables import Grid
from cdwork.text.cleaning import HAN_RANGE, heading, word
from cdwork.text.spellings import respelt
from cdwork.workspace import names_a_file
from cdwork.workspace.manifest import checksum

Synonyms: TypeAlias = dict[str, str] | dict[str, list[str]] | str | pd.DataFrame
COMMA = re.compile("[,，、;；\t\n]")
SPACE_IN_CHINESE = re.compile(rf"(?<=[{HAN_RANGE}])\s+|(?<!\s)\s+(?=[{HAN_RANGE}])")
HEADING = re.compile("words?|terms?|from|source|variant|synonyms?|标签词|词|词语|原词|同义词|停用词|序号")
REPLACEMENT = re.compile("replace(by|ment|with)?|to|target|(合并|替换|归并|改)[为成]|(替换|标准|规范|目标)词")


def word_list(option: str, given: Any, corpus: Corpus | None = None) -> list[str]:
    """The words that an option names. Spaces part them too, except in what the corpus has as one word.

    In English a space may well lie within a phrase. So it parts only a string with no commas, of words that the
    corpus has one by one.
    """
    items = _items(option, given)
    spaced = [item for item in items if len(item.split()) > 1]
    held = _held(corpus, {*spaced, *" ".join(spaced).split()}) if corpus is not None and spaced else set()
    alone = isinstance(given, str) and not names_a_file(given) and len(items) == 1

    def parts(item: str) -> list[str]:
        if item in held:
            return [item]
        if option == "pos" or (alone and held.issuperset(item.split())):
            return item.split()
        return SPACE_IN_CHINESE.split(item)

    return list(dict.fromkeys(part for item in items for part in parts(item) if part))


def _held(corpus: Corpus, typed: set[str]) -> set[str]:
    folded = set(map(str.casefold, corpus.words))
    return {each for each in typed if each.casefold() in folded} | set(respelt(corpus, typed))


def files_among(*given: Any) -> tuple[tuple[str, str], ...]:
    """The name and checksum of each of these options that is a file."""
    paths = [folders.as_paths(each)[0] for each in given if names_a_file(each)]
    return tuple((path.name, checksum(path)) for path in paths)


def word_files(**options: Any) -> dict[str, str]:
    """The path of each of these options that is a file, so that a study can read it again."""
    return {name: str(folders.as_paths(given)[0].resolve()) for name, given in options.items() if names_a_file(given)}


def _items(option: str, given: Any) -> list[str]:
    if names_a_file(given):
        rows = [[*filter(None, row)] for row in _headed_rows(given)[1]]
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
        raise InputError(
            f"{option} must be a list of words, words joined by commas, or a file.",
            f"{option} 应为词的列表、用逗号隔开的词，或者一个文件。",
        )
    return list(dict.fromkeys(filter(None, map(word, given))))


def synonym_map(given: Any) -> dict[str, str]:
    """Each variant, with the word that it finally becomes, or "" if a thesaurus removes it."""
    pairs = []
    if names_a_file(given):
        pairs = _listed_synonyms(given)
    elif isinstance(given, pd.DataFrame) and ("replacement" in given or "替换为" in given):
        table = given.rename(columns={"词": "word", "替换为": "replacement"})  # as a Chinese workbook heads them
        table = table if "word" in table else table.rename_axis("word").reset_index()
        pairs = [(word(variant), word(kept)) for variant, kept in table[["word", "replacement"]].dropna().to_numpy()]
    elif isinstance(given, Mapping):
        for key, value in given.items():
            grouped = isinstance(value, list | tuple | set)
            pairs += [(word(v), word(key)) for v in value] if grouped else [(word(key), word(value or ""))]
        if unreplaced := [variant for variant, kept in pairs if not kept]:
            raise InputError(
                f"synonyms: {unreplaced[0]} has no word to replace it. To remove it, use drop.",
                f"synonyms：没有指定“{unreplaced[0]}”要替换成哪个词。如需删除它，请使用 drop。",
            )
    else:
        raise InputError(
            f"synonyms must be a dict such as {{'宾馆': '酒店'}} or a file, not {given!r:.60}.",
            f"synonyms 应为文件，或形如 {{'宾馆': '酒店'}} 的字典，而不是 {given!r:.60}。",
        )
    direct: dict[str, str] = {}
    for variant, kept in pairs:
        if variant != kept and direct.setdefault(variant, kept) != kept:
            raise InputError(
                f"synonyms: {variant} becomes both {direct[variant]} and {kept}. Keep one.",
                f"synonyms：“{variant}”既要替换为“{direct[variant]}”，又要替换为“{kept}”。请只保留一个。",
            )
    return {variant: _end_of_chain(variant, direct) for variant in direct}


def _listed_synonyms(path: folders.PathLike) -> list[tuple[str, str]]:
    """A file's rows as pairs of a word and its replacement. Longer rows are groups, which the first word names."""
    header, rows = _headed_rows(path)
    if len(header) > 1 and REPLACEMENT.fullmatch(heading(header[1])):  # as in VOSviewer's thesaurus
        return [(row[0], "".join(row[1:2])) for row in rows]
    rows = [[*filter(None, row)] for row in rows]
    if all(len(row) == 1 for row in rows):
        rows = [row[0].split() for row in rows if row[0].strip()]
    if lone := [row[0] for row in rows if len(row) < 2]:
        raise InputError(
            f"{Path(path).name}: the row {lone[0]} needs two cells: a word, then the word that replaces it.",
            f"{Path(path).name}：“{lone[0]}”这一行应有两个单元格，先写原词，再写替换它的词。",
        )
    if all(len(row) == 2 for row in rows):
        return [(variant, kept) for variant, kept in rows]
    return [(variant, kept) for kept, *variants in rows for variant in variants]


def _end_of_chain(variant: str, direct: dict[str, str]) -> str:
    chain = [variant]
    while chain[-1] in direct:
        chain.append(direct[chain[-1]])
        if chain[-1] in chain[:-1]:
            raise InputError(
                f"synonyms go round in a circle: {' → '.join(chain)}.",
                f"synonyms 中的替换形成了循环：{' → '.join(chain)}。",
            )
    return chain[-1]


def _headed_rows(path: folders.PathLike) -> tuple[list[str], list[list[str]]]:
    """A file's header, if it has one, and its other rows, each from its first filled cell on."""
    file = files.load(folders.as_paths(path)[0])[0]
    if workbooks.is_workbook(file):
        table = next(workbooks.sheets(file), None)
    else:
        encoding = file.encoding()
        table = next(delimited.readings(file, encoding, ",")) if file.suffix == ".csv" else None
        if table is None or not table.head or len(table.columns) == 1:
            lines = [COMMA.split(line.rstrip("\n")) for line in file.lines(encoding)]
            table = Grid(file.name, lambda: enumerate(lines, 1))
    rows = [[*dropwhile(not_, map(word, cells))] for _, cells in (table.rows() if table else ())]
    if not rows:
        raise file.empty_error()
    first, second, *_ = map(heading, [*rows[0], ""])
    if (file.suffix != ".txt" and HEADING.fullmatch(first)) or (
        first in ("label", "word", "原词") and REPLACEMENT.fullmatch(second)
    ):
        return rows[0], rows[1:]
    return [], rows
