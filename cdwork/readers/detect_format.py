"""Finds what one file holds, and hands it to the reader for that."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from itertools import islice
from statistics import median
from typing import Any

import pandas as pd

from cdwork.messages import InputError, listing
from cdwork.model import Corpus, Network
from cdwork.readers.formats import bibtex, delimited, markup, prose, tagged, workbooks
from cdwork.readers.formats.files import File
from cdwork.readers.formats.graph_files import graph, graph_format
from cdwork.readers.formats.prose import Prose
from cdwork.readers.formats.tables import SAMPLE_ROWS, Grid, Row, header_only
from cdwork.readers.layouts import columns
from cdwork.readers.layouts.columns import Wordiness
from cdwork.readers.layouts.coword import coword
from cdwork.readers.layouts.detect_layout import likely_words, recognise
from cdwork.readers.layouts.edges import edges
from cdwork.readers.layouts.rows import has_header, table_records
from cdwork.readers.layouts.selection import selection, transposed
from cdwork.readers.layouts.word_list import word_frequencies
from cdwork.readers.read_options import DOCUMENT_KINDS, ReadOptions
from cdwork.readers.records import WORD_FIELDS, Records, is_web_of_science
from cdwork.text import headings
from cdwork.text.cleaning import spread, word
from cdwork.text.separators import is_listed

# Records and prose are not yet counted, since the files beside them have a say in how.
Part = Corpus | Network | Records | Prose
READERS = {"coword": coword, "similarity": coword, "selection": selection, "transposed": transposed, "edges": edges}
GRAPH_SUFFIXES = (".gml", ".graphml", ".gexf", ".net", ".paj")


class Fit(IntEnum):
    """How well a sheet serves, from worst to best."""

    UNKNOWN = auto()
    WORD_LIST = auto()
    POSSIBLE = auto()
    SURE = auto()


def open_file(file: File, options: ReadOptions, alone: bool) -> Part:
    """What a file holds. One that does not come `alone` may be one document of many, however odd or empty."""
    if file.data.startswith(workbooks.XLSX) and prose.is_word_file(file):
        found = prose.word_file(file, alone)
        return _read_best(file, [found], options) if isinstance(found, Grid) else _checked_prose(found, options)
    if file.suffix in (".doc", ".wps", ".docx", ".caj") or file.data.startswith(b"%PDF"):
        raise InputError(
            f"{file.name} is not in a form that cdwork reads. Save it as docx or txt, with no password.",
            f"cdwork 无法读取 {file.name} 这种格式。请另存为不设密码的 docx 或 txt。",
        )
    if workbooks.is_workbook(file):
        return _read_best(file, workbooks.sheets(file, options.use("sheet")), options)
    encoding = options.use("encoding") or (file.encoding() if file.data else "utf-8")
    start = "".join(
        line[:10_000] for line in islice((line for line in file.lines(encoding) if word(line)), SAMPLE_ROWS)
    )
    if not start:
        if alone or file.suffix != ".txt":
            raise file.empty_error()
        return Prose(file, [])
    if form := graph_format(start):
        return graph(file, form, encoding, options)
    if markup.is_html_table(start):
        return _read_best(file, [markup.html_table(file.name, file.text(encoding))], options)
    if file.suffix in (".xlsx", ".xlsm"):
        raise InputError(
            f"{file.name} is a text file under a workbook's name. Rename it to end in .csv.",
            f"{file.name} 的扩展名是工作簿，内容却是文本。请把扩展名改为 .csv。",
        )
    if (records := _bibliography(file, encoding, start)) is not None:
        if options.given.get("kind") in READERS:
            raise InputError(
                f"{file.name} holds records of documents, so kind={options.given['kind']!r} does not apply.",
                f"{file.name} 是题录文件，不适用 kind={options.given['kind']!r}。",
            )
        return records
    if file.suffix in GRAPH_SUFFIXES:
        raise InputError(
            f"{file.name} is not a table, a text or a graph in a known format.",
            f"{file.name} 不是已知格式的表格、文本或图数据。",
        )
    if options.given.get("kind") not in DOCUMENT_KINDS:
        prose.refuse_markup(file.name, start)
        if file.suffix == ".txt" and "\t" not in start:  # their commas would pass for a table's
            prose.refuse_lists(file.name, start)
    return _read_text(file, encoding, options, alone)


def open_frame(frame: pd.DataFrame, options: ReadOptions) -> Part:
    if frame.columns.nlevels > 1 or frame.index.nlevels > 1:
        raise InputError(
            "The DataFrame must have one level of column names and one of row names.",
            "DataFrame 的列名和行名都只能有一层。",
        )
    # Row numbers, even those left by a filter, are labels only if the columns have them too.
    numbered = pd.api.types.is_integer_dtype(frame.index) and frame.index.name is None
    labelled = not numbered or set(map(str, frame.index)) == set(map(str, frame.columns))

    def rows() -> Iterator[Row]:
        yield 1, [frame.index.name or "", *frame.columns] if labelled else list(frame.columns)
        for start in range(0, len(frame), 1000):
            chunk = frame.iloc[start : start + 1000]
            cells: Any = chunk.to_numpy(dtype=object, copy=True)
            cells[pd.isna(cells)] = ""
            for line, (label, row) in enumerate(zip(chunk.index, cells.tolist(), strict=True), start + 2):
                yield line, [label, *row] if labelled else row

    table = Grid("DataFrame", rows)
    if not table.head or frame.empty:
        raise InputError("The DataFrame is empty.", "这个 DataFrame 是空的。")
    return _read_table(table, recognise(table), options, headed=True)


def _bibliography(file: File, encoding: str, start: str) -> Records | None:
    if markup.is_notefirst(start):
        return markup.notefirst_records(file.name, file.text(encoding))
    if file.suffix == ".bib" or bibtex.KEY.search(start):
        return bibtex.bibtex_records(file.name, file.text(encoding))
    if dialect := tagged.dialect_of(start):
        return tagged.tagged_records(file.name, file.text(encoding), dialect)
    return None


def _read_best(file: File, tables: Iterable[Grid], options: ReadOptions) -> Part:
    """Read the first table that has the layout asked for, or else any known one, or else any content."""
    best: tuple[Fit, Grid, str | None] | None = None
    for table in filter(lambda table: table.head, tables):
        layout = recognise(table)
        fit = _fit(table, layout, options)
        if best is None or fit > best[0]:
            best = fit, table, layout
        if fit is Fit.SURE:
            break
    if best is None:
        raise file.empty_error()
    return _read_table(*best[1:], options)


def _fit(table: Grid, layout: str | None, options: ReadOptions) -> Fit:
    if layout is None:
        return Fit.UNKNOWN
    if layout == "frequencies":
        return Fit.WORD_LIST
    return Fit.SURE if _is_wanted(table, layout, options) and _is_sure(table, layout) else Fit.POSSIBLE


def _is_sure(table: Grid, layout: str) -> bool:
    """Any table of numbers or remarks has the shape of a matrix or of documents, so a later sheet may fit better."""
    if layout == "documents":
        return bool(columns.headed_columns(table))
    return layout not in ("selection", "transposed") or columns.identifier_column(table) is not None


def _is_wanted(table: Grid, layout: str | None, options: ReadOptions) -> bool:
    if "column" in options.given:
        wanted = options.given["column"]
        return headings.find(table.header, wanted) is not None or (
            layout == "documents" and bool(headings.field_of(wanted))
        )
    asked = options.given.get("kind", layout)
    return layout is not None and (asked == layout or (layout == "documents" and asked in DOCUMENT_KINDS))


def _read_text(file: File, encoding: str, options: ReadOptions, alone: bool) -> Part:
    """Read a text file as a table if some separator makes it one, and otherwise as prose or lines of words."""
    separator, asked = options.use("separator"), options.given.get("kind")
    lines, columned = delimited.whole_lines(file, encoding), None
    if not lines.head:
        raise file.empty_error()
    first = lines.header[0]
    if columns.headed_columns(lines) and not re.search("[,;\t|，；]", first):
        return _read_table(delimited.single_column(file, encoding, lines), None, options, headed=True)
    for table in delimited.readings(file, encoding, separator):
        if not table.head:
            raise file.empty_error()
        # Among other files, writing that merely happens to fall into columns is still one of the documents.
        unlikely = not alone and not separator and file.suffix == ".txt" and table.separator != "\t"
        layout = recognise(table)
        if layout in ("documents", "frequencies") and not _is_table(file, table, unlikely):
            layout = None
        if layout in ("selection", "transposed") and table.separator in "，； " and not table.even and not separator:
            layout = None
        if layout == "edges" and (asked in DOCUMENT_KINDS or unlikely):
            layout = None
        if layout or _is_wanted(table, layout, options):
            return _read_table(table, layout, options)
        if columned is None and len(table.columns) > 1 and not unlikely:
            columned = table
    if columned is not None and asked not in DOCUMENT_KINDS and (asked or _is_grid(columned)):
        return _read_table(columned, None, options)
    if separator is not None:
        options.given.setdefault("word_separator", separator)
    if file.suffix in (".csv", ".tsv"):
        lines = delimited.single_column(file, encoding, lines)
    found = Prose(file, table_records(lines, headed=False).columns["text"])
    if asked is None and not is_listed(spread(found.lines)):
        _refuse_table(found)
    found = _checked_prose(found, options)
    return _read_table(lines, None, options) if file.suffix in (".csv", ".tsv") or asked in READERS else found


def _checked_prose(found: Prose, options: ReadOptions) -> Prose:
    if "kind" not in options.given:
        prose.refuse_records(found)
    return found


def _is_table(file: File, table: Grid, unlikely: bool) -> bool:
    """Whether these are a table's columns, and not the clauses or words of lines that hold a word such as 内容."""
    tabular = file.suffix in (".csv", ".tsv") and table.separator in ",;\t|"
    if not (table.even or tabular):
        return False
    if named := columns.headed_columns(table, (*WORD_FIELDS, "title")):
        texts = table.values(named[0])
        single = max(map(len, texts)) <= 4 or all(text.isascii() and text.isalpha() for text in texts)
        return (
            (tabular and table.even)
            or not single
            or bool(columns.headed_columns(table, ("keywords", "segmented", "matched")))
        )
    if not (wordy := columns.wordy_columns(table, Wordiness.PHRASES)):
        return not unlikely
    # With no telling heading, a table has a column of numbers or of a few labels beside its text.
    others = [table.values(column) for column in table.columns if column not in wordy]
    labelled = any(cells and (columns.length(cells) <= 1.5 or 2 * len(set(cells)) <= len(cells)) for cells in others)
    if table.separator == "\t" or (tabular and has_header(table) and max(map(len, table.header)) <= 8):
        return table.even
    return table.even and labelled and table.separator in ",;|" and len(table.sample) > 1 and not unlikely


def _is_grid(table: Grid) -> bool:
    """Whether rows have the same columns, each with its own kind of cell, unlike lists of words."""
    if not table.even or table.separator in "，； ":
        return False
    numbers = any(2 * table.words_in(column) < len(table.values(column)) for column in table.columns[:3])
    long = any(median(map(len, table.values(column) or [""])) > 20 for column in table.columns)
    places = Counter(cell for column in table.columns for cell in set(table.values(column)))
    apart = (
        len(table.sample) >= 20
        and max(places.values()) == 1
        and len(places) < len(table.sample) * len(table.columns) * 0.8
    )
    return numbers or apart or (long and max(map(len, table.header)) <= 20)


def _refuse_table(found: Prose) -> None:
    """Rows with too many or too few cells are still a table's, and its other columns would become words."""
    first, *lines = filter(None, found.lines)
    for mark in "\t|," if found.file.suffix != ".txt" else "\t|":
        names = first.split(mark)
        short = mark == "\t" or all(len(name) <= 12 and not columns.SENTENCE.search(name) for name in names)
        if len(names) > 1 and short and len(lines) > 1 and sum(mark in line for line in lines) >= 0.9 * len(lines):
            raise InputError(
                f"{found.file.name} seems to be a table ({listing((name[:12] for name in names), 5)}) whose rows "
                f"differ in their number of cells. Save it again as xlsx or csv. {prose.AS_PROSE}",
                f"{found.file.name} 似乎是表格（{listing((name[:12] for name in names), 5)}），但各行的单元格数不同。"
                f"请重新另存为 xlsx 或 csv。{prose.AS_PROSE.zh}",
            )


def _read_table(table: Grid, recognised: str | None, options: ReadOptions, headed: bool | None = None) -> Part:
    named = "column" in options.given
    layout = options.use("kind", "documents" if named else recognised)
    if not table.sample and layout != "edges" and not (layout in DOCUMENT_KINDS and len(table.columns) == 1):
        raise header_only(table.name)
    if layout == "frequencies":
        return word_frequencies(table)
    if layout in READERS:
        return READERS[layout](table, options)
    single = not columns.wordy_columns(table, Wordiness.PROSE) and not columns.headed_columns(table)
    if layout in ("segmented", "keywords") and single and len(table.columns) > 1 and not named:
        return table_records(delimited.joined_cells(table), headed=False)
    guessed = recognised == "documents" and not named and not is_web_of_science(table.header)
    if guessed and len(likely := likely_words(table, columns.number_columns(table))) >= 5:
        shown = listing((table.header[column] for column in likely), 5)
        table.note(
            f"The columns of numbers ({shown}) were kept as records. If they count words, give kind='selection'.",
            f"数值列（{shown}）作为文档的属性保留；如果它们是词的出现次数，请设置 kind='selection'。",
        )
    by_name = named and headings.find(table.header, options.given["column"]) is not None
    return table_records(table, headed or by_name or has_header(table))
