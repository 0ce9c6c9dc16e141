"""`read`: opens each file of an input, and makes one corpus or network of them."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from cdwork import workspace
from cdwork.edit.corpus import edit
from cdwork.messages import InputError, Text, listing, progress
from cdwork.model import Corpus, Network
from cdwork.options import Count, checked
from cdwork.readers import folders
from cdwork.readers.detect_format import Part, open_file, open_frame
from cdwork.readers.formats.files import SUFFIXES, UNREAD_SUFFIXES, File, load
from cdwork.readers.limits import BYTES, MOST_BYTES, within
from cdwork.readers.one_input import Strangers, combine
from cdwork.readers.read_options import Kind, ReadOptions
from cdwork.readers.wordlists import Synonyms, files_among
from cdwork.settings import OPTIONS, Words

GOOSEEKER_TABLES = 6  # of counts and word lists, in one export


@checked
def read(
    source: Any = None,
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
    duplicates: Literal["drop", "keep"] = "drop",
    where: dict[str, Any] | None = None,
    leave_out: Any = None,
    drop: Words | None = None,
    synonyms: Synonyms | None = None,
    min_frequency: Count | None = None,
    top: Count | None = None,
    edits: list[dict[str, Any]] | None = None,
) -> Corpus | Network:
    """Read words or a graph, recognising the layout by its content.

    Parameters
    ----------
    source
        A file or a DataFrame; or a folder, zip or list of one export's tables, a search's downloads, or documents.
        A path may start from the workspace or its data/raw. None reads data/raw, or else the sample.
    kind
        The layout, in place of a guess: coword, similarity, selection, transposed, matched, segmented,
        keywords, text, lines or edges.
    sheet, column
        The sheet (its name, or its number from 1), and the heading, tag or field that gives the words.
    encoding, separator, word_separator
        A text file's encoding, what stands between its cells, and what stands between a document's words.
    directed
        Whether an edge list, a graph file or a square matrix runs from source (row) to target (column).
    pos
        For raw Chinese text, the parts of speech to keep, as jieba's tags: "n,v,a,j,l,i,b,eng" by default, or "all".
    stop_words, user_words
        More words to leave out of keywords or text, and words to keep whole in raw text. Each is a list,
        one string with commas between the words, or a file.
    duplicates
        Whether to drop or keep the records that repeat another's DOI, its title, year and first author, or its
        raw text. Rows of a matrix and of segmented text always stay.
    where, leave_out, drop, synonyms, min_frequency, top
        As in `cdwork.edit`.
    edits
        The options of further calls of `cdwork.edit`, to make in order.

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
    choices = ReadOptions(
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
        duplicates=duplicates,
    )
    given = dict(choices.given)
    if isinstance(source, pd.DataFrame):
        data = combine("DataFrame", [open_frame(source, choices)], choices, related=True)
    else:
        data = _read_paths(folders.as_paths(workspace.default_input() if source is None else source), choices)
    choices.use("duplicates")  # what has no duplicates to drop has none to keep either
    choices.refuse_unused(data.source.name, data.source.kind)
    options, lists = given | choices.word_lists, files_among(stop_words, user_words)
    data = replace(data, source=replace(data.source, options=options, word_files=lists))
    first = {
        "where": where or None,
        "leave_out": leave_out,
        "drop": drop,
        "synonyms": synonyms,
        "min_frequency": min_frequency,
        "top": top,
    }
    for step in [first, *_steps(edits)]:
        if any(value is not None for value in step.values()):
            data = edit(data, **step)  # type: ignore[arg-type]
    return data


def _steps(edits: Any) -> list[dict[str, Any]]:
    if not (isinstance(edits, list | None) and all(isinstance(step, dict) for step in edits or ())):
        example = OPTIONS["edits"].example
        raise InputError(f"edits must be a list such as {example}.", f"edits 应写成 {example} 的形式。")
    return edits or []


def _read_paths(paths: list[Path], choices: ReadOptions) -> Corpus | Network:
    name = listing((path.resolve().name for path in paths), 3)
    groups = folders.exports(paths) if any(path.is_dir() for path in paths) else []
    try:
        files, unread = _load_all(name, paths)
        parts: list[Part] = []
        counted = 0
        for file in progress(files, label=Text(f"Opening {name}", f"正在打开 {name}")):
            parts.append(open_file(file, choices, alone=len(files) == 1))
            if isinstance(parts[-1], Corpus | Network):
                counted += 1
            if counted > GOOSEEKER_TABLES:
                raise Strangers(
                    f"{name} has more matrices than one export does. Read one at a time.",
                    f"{name} 中的矩阵多于一次导出应有的数量。请逐个读取。",
                )
        data = combine(name, parts, choices, related=len(groups) <= 1)
    except MemoryError:
        raise InputError(
            f"{name} is too large for this computer's memory.", f"{name} 过大，这台电脑的内存不足。"
        ) from None
    except Strangers as error:
        if len(groups) <= 1:
            raise InputError(error.text) from None
        inputs = listing((" + ".join(path.name for path in group) for group in groups), separator="; ")
        raise InputError(
            f"{name} holds {len(groups)} separate inputs: {inputs}. Read one at a time, or give a list of the files "
            f"that make one export. ({error.text})",
            f"{name} 中有 {len(groups)} 份互不相关的输入：{inputs}。请逐个读取，或把同一次导出的文件写成列表。"
            f"（{error.text.zh}）",
        ) from None
    checksums = tuple((file.name, hashlib.sha256(file.data).hexdigest()) for file in files)
    source = replace(data.source, files=checksums, paths=tuple(Path(os.path.abspath(path)) for path in paths))  # noqa: PTH100
    ours = Text("This is the sample that comes with cdwork.", "这是 cdwork 自带的示例数据。")
    if remark := workspace.if_sample(checksums, ours):
        source = source.noting(remark)
    if unread:
        source = source.noting(
            Text(
                f"Files in forms that cdwork does not read, left out: {listing(unread, 5)}. Save any that belong as "
                "docx, txt or xlsx.",
                f"以下文件的格式无法读取，未纳入分析：{listing(unread, 5, '、')}。"
                "如需纳入，请另存为 docx、txt 或 xlsx。",
            )
        )
    return replace(data, source=source)


def _load_all(name: str, paths: list[Path]) -> tuple[list[File], list[str]]:
    """The files to read, and the names of those in a folder or zip that may hold documents but cannot be read."""
    files, unread, size = [], [], 0
    for path, folder in dict(_each_path(paths)).items():
        if path not in paths and path.suffix.lower() in UNREAD_SUFFIXES:
            unread.append(path.name)
            continue
        for file in load(path, folder):
            if path.suffix.lower() == ".zip" and file.suffix in UNREAD_SUFFIXES:
                unread.append(file.name)
            else:
                size += len(file.data)
                within(name, size, MOST_BYTES, BYTES)
                files.append(file)
    return files, unread


def _each_path(paths: list[Path]) -> Iterator[tuple[Path, str]]:
    """Each file, with the name of the folder that it lies in."""
    for given in paths:
        for path in folders.files_under(given, SUFFIXES + UNREAD_SUFFIXES) if given.is_dir() else [given]:
            yield path, path.absolute().parent.name
