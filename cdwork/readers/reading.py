"""`read`: finds each file's table or graph, hands it to the right reader and joins the results."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pandas as pd

from cdwork.messages import InputError, Text, listing
from cdwork.model import Corpus, Network
from cdwork.options import Count, checked
from cdwork.readers import delimited, files, layouts, workbooks
from cdwork.readers.choices import Choices, Kind
from cdwork.readers.combining import combine
from cdwork.readers.documents import documents, word_frequencies
from cdwork.readers.edges import edges
from cdwork.readers.editing import Synonyms, edit
from cdwork.readers.graphs import graph, graph_format
from cdwork.readers.limits import MOST_BYTES, within
from cdwork.readers.matrices import coword, selection
from cdwork.readers.tables import SAMPLE_ROWS, Row, Table
from cdwork.readers.wordlists import Words

GOOSEEKER_TABLES = 6
DOCUMENT_KINDS = ("matched", "segmented", "keywords", "text")


@checked
def read(
    source: Any,
    *,
    kind: Kind = "auto",
    sheet: str | int | None = None,
    column: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    word_separator: str | None = None,
    directed: bool | None = None,
    pos: Words | None = None,
    stop_words: Words | None = None,
    user_words: Words | None = None,
    drop: Words | None = None,
    synonyms: Synonyms | None = None,
    top: Count | None = None,
) -> Corpus | Network:
    """Read words or a graph, recognising the layout by its content.

    Parameters
    ----------
    source
        A file, a folder or zip of one export, a list of that export's files, or a DataFrame.
    kind
        The layout, in place of a guess: coword, selection, matched, segmented, keywords, text or edges.
    sheet, column
        The sheet (its name, or its number from 1), and the heading of the column of keywords or text.
    encoding, separator, word_separator
        A text file's encoding, what stands between its cells, and what stands between a document's words.
    directed
        Whether an edge list, a graph file or a square matrix runs from source (row) to target (column).
    pos
        For raw Chinese text, the parts of speech to keep, as jieba's tags: "n,vn,eng" by default, or "all".
    stop_words, user_words
        More words to leave out of keywords or text, and words to keep whole in raw text. Each is a list,
        one string with commas between the words, or a file.
    drop, synonyms, top
        As in `cdwork.edit`.

    Returns
    -------
    A Corpus, or a Network for a graph. Its `source` says what the input was taken to be and what was
    set aside.

    Examples
    --------
    >>> corpus = read(pd.DataFrame({"关键词": ["经济;社会", "经济;文化;社会"]}))
    >>> corpus.words, corpus.cooccurrence.toarray()[0].tolist()
    (('经济', '社会', '文化'), [0.0, 2.0, 1.0])
    """
    choices = Choices(
        kind=None if kind == "auto" else kind,
        sheet=sheet,
        column=column,
        encoding=encoding,
        separator=separator,
        word_separator=word_separator,
        directed=directed,
        pos=pos,
        stop_words=stop_words,
        user_words=user_words,
    )
    if isinstance(source, pd.DataFrame):
        table = _frame_table(source)
        if not table.head or source.empty:
            raise InputError("The DataFrame is empty.")
        data = _read_table(table, layouts.recognise(table), choices)
    else:
        data = _read_export(files.as_paths(source), choices)
    choices.refuse_unused(data.source.name, data.source.kind)
    if drop is None and synonyms is None and top is None:
        return data
    return edit(data, drop=drop, synonyms=synonyms, top=top)  # type: ignore[arg-type]


def _read_export(paths: list[Path], choices: Choices) -> Corpus | Network:
    found = list(dict.fromkeys(file for path in paths for file in files.data_files(path)))
    groups = files.exports(paths) if any(path.is_dir() for path in paths) else []
    several = InputError(
        f"{listing(path.resolve().name for path in paths)} holds {len(groups)} separate inputs: "
        f"{listing((' + '.join(path.name for path in group) for group in groups), separator='; ')}. "
        "Read one at a time, or give a list of the files that make one export."
    )
    # Files whose names do not show one export still get the chance to prove it by their content.
    if len(groups) > 1 and len(found) > GOOSEEKER_TABLES:
        raise several
    parts, hashes, size = [], [], 0
    try:
        for file in chain.from_iterable(map(files.load, found)):
            within(listing(path.name for path in paths), size := size + len(file.data), MOST_BYTES, "bytes")
            parts.append(_read_file(file, choices))
            hashes.append((file.name, hashlib.sha256(file.data).hexdigest()))
        data = combine(parts, related=len(groups) <= 1)
    except MemoryError:
        raise InputError(f"{listing(path.name for path in paths)} is too large for this computer's memory.") from None
    except InputError as error:
        raise InputError(f"{several} ({error})") if len(groups) > 1 else error from None
    # What was set aside in the other tables matters too.
    notes = [note for part in parts if part.source.name != data.source.name for note in _credited(part)]
    return replace(data, source=replace(data.source.noting(*notes), files=tuple(hashes)))


def _credited(part: Corpus | Network) -> Iterator[Text]:
    name = part.source.name
    return (Text(f"{name}: {note}", f"{name}：{note.zh}") for note in part.source.notes)


def _read_file(file: files.File, choices: Choices) -> Corpus | Network:
    if file.data.startswith((workbooks.XLSX, workbooks.XLS)):
        return _read_best(file, workbooks.sheets(file, choices.use("sheet")), choices)
    if not file.data or file.data.isspace():
        raise InputError(f"{file.name} is empty.")
    encoding = choices.use("encoding") or file.encoding()
    start = "".join(line[:10_000] for line in islice(file.lines(encoding), SAMPLE_ROWS))
    if form := graph_format(start):
        return graph(file, form, encoding, choices)
    if re.match(r"\s*<", start) and re.search(r"<table\b", start, re.IGNORECASE):
        return _read_best(file, iter([delimited.html_table(file, encoding)]), choices)
    if file.suffix in (".xlsx", ".xlsm"):
        raise InputError(f"{file.name} is a text file under a workbook's name. Rename it to end in .csv.")
    if file.suffix in (".gml", ".graphml", ".gexf", ".net", ".paj") or re.match(r"\s*(<[?!h]|[\[{]\s*[\[{\"])", start):
        raise InputError(f"{file.name} is not a table, a text or a graph in a known format.")
    if records := delimited.tagged_records(file, encoding, start):
        return _read_best(file, iter([records]), choices)
    return _read_text(file, encoding, choices)


def _read_best(file: files.File, tables: Iterator[Table], choices: Choices) -> Corpus | Network:
    """Read the first table that has the layout asked for, or else any known one, or else any content."""
    best: tuple[int, Table, str | None] | None = None
    for table in filter(lambda table: table.head, tables):
        kind = layouts.recognise(table)
        rank = 0 if kind is None else 1 if kind == "frequencies" else 2 + _is_wanted(table, kind, choices)
        if rank == 3 and kind == "selection" and layouts.identifier_column(table) is None:
            rank = 2  # any table of numbers has this shape, so a later sheet may fit better
        if best is None or rank > best[0]:
            best = rank, table, kind
        if rank == 3:
            break
    if best is None:
        raise InputError(f"{file.name} is empty.")
    return _read_table(*best[1:], choices)


def _is_wanted(table: Table, kind: str | None, choices: Choices) -> bool:
    if "column" in choices.given:
        return table.find(choices.given["column"]) is not None
    return kind is not None and choices.given.get("kind", kind) == kind


def _read_text(file: files.File, encoding: str, choices: Choices) -> Corpus | Network:
    """Read a text file as a table if some separator makes it one, and otherwise as a document a line."""
    separator, asked = choices.use("separator"), choices.given.get("kind")
    lines, columned = delimited.whole_lines(file, encoding), None
    if not lines.head:
        raise InputError(f"{file.name} is empty.")
    if layouts.lone_heading(lines):
        lines = delimited.single_column(file, encoding, lines)
    else:
        for table in delimited.readings(file, encoding, separator):
            if not table.head:
                raise InputError(f"{file.name} is empty.")
            kind = layouts.recognise(table)
            if kind in (*DOCUMENT_KINDS, "frequencies") and not _is_headed(file, table, kind):
                kind = None
            if _is_wanted(table, kind, choices) or (kind and not (asked in DOCUMENT_KINDS and kind == "edges")):
                return _read_table(table, kind, choices)
            if columned is None and len(table.columns) > 1:
                columned = table
        if columned is not None and asked not in DOCUMENT_KINDS and (asked or layouts.is_grid(columned)):
            return _read_table(columned, None, choices)
        if file.suffix == ".csv":
            lines = delimited.single_column(file, encoding, lines)
    if separator is not None:
        choices.given.setdefault("word_separator", separator)
    return _read_table(lines, None, choices)


def _is_headed(file: files.File, table: Table, kind: str | None) -> bool:
    """Whether the first line is a header, and not a document that happens to hold a word such as 内容."""
    tabular = file.suffix in (".csv", ".tsv")
    if kind == "text" and not (tabular and table.even):
        texts = table.values(layouts.word_column(table, kind) or 0)
        if max(map(len, texts)) <= 4 or all(text.isascii() and text.isalpha() for text in texts):
            return False
    return table.even or tabular


def _read_table(table: Table, recognised: str | None, choices: Choices) -> Corpus | Network:
    kind = choices.use("kind", None if "column" in choices.given else recognised)
    if not table.sample and kind != "edges" and not (kind in DOCUMENT_KINDS and len(table.columns) == 1):
        raise InputError(f"{table.name} has a header or a single line, and no data under it.")
    if kind in ("segmented", "keywords") and recognised in (None, "edges") and "column" not in choices.given:
        table = delimited.joined_cells(table) if len(table.columns) > 1 else table
    if kind == "frequencies":
        return word_frequencies(table)
    if kind is None or kind in DOCUMENT_KINDS:
        return documents(table, kind, choices)
    return {"coword": coword, "selection": selection, "edges": edges}[kind](table, choices)


def _frame_table(frame: pd.DataFrame) -> Table:
    if frame.columns.nlevels > 1 or frame.index.nlevels > 1:
        raise InputError("The DataFrame must have one level of column names and one of row names.")
    # Row numbers, even those left by a filter, are labels only if the columns have them too.
    numbered = pd.api.types.is_integer_dtype(frame.index) and frame.index.name is None
    labelled = not numbered or set(map(str, frame.index)) == set(map(str, frame.columns))

    def rows() -> Iterator[Row]:
        yield 1, [frame.index.name or ""] * labelled + list(frame.columns)
        for start in range(0, len(frame), 1000):
            chunk = frame.iloc[start : start + 1000]
            cells = chunk.to_numpy(dtype=object, copy=True)
            cells[pd.isna(cells)] = ""
            for line, (label, row) in enumerate(zip(chunk.index, cells.tolist(), strict=True), start + 2):
                yield line, [label] * labelled + row

    return Table("DataFrame", rows)
