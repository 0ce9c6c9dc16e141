"""Opens each file of an input, and makes one corpus or network of them."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from cdwork import workspace
from cdwork.messages import InputError, Text, listing, progress
from cdwork.model import Corpus, Network, Step
from cdwork.model.steps import IN_PYTHON
from cdwork.readers import folders
from cdwork.readers.detect_format import Part, open_file, open_frame
from cdwork.readers.formats.files import SUFFIXES, UNREAD_SUFFIXES, File, load
from cdwork.readers.limits import BYTES, MOST_BYTES, within
from cdwork.readers.one_input import Strangers, combine
from cdwork.readers.read_options import ReadOptions
from cdwork.readers.wordlists import files_among, word_files

GOOSEEKER_TABLES = 6  # of counts and word lists, in one export


def read_source(source: Any, **given: Any) -> Corpus | Network:
    """What `cdwork.read` gives before any edit. An option at None is left to the readers."""
    options = ReadOptions(**given)
    recorded = dict(options.given)
    if isinstance(source, pd.DataFrame):
        data = combine("DataFrame", [open_frame(source, options)], options, related=True)
        recorded["input"] = IN_PYTHON
    else:
        paths = folders.as_paths(workspace.default_input() if source is None else source)
        data = _read_paths(paths, options)
        recorded["input"] = list(map(os.path.abspath, paths))
    options.use("duplicates")  # what has no duplicates to drop has none to keep either
    options.refuse_unused(data.source.name, data.source.kind)
    lists = {name: given.get(name) for name in ("stop_words", "user_words")}
    step = Step("read", recorded | options.word_lists, files=word_files(**lists))
    data = replace(data, source=replace(data.source, word_files=files_among(*lists.values())), steps=(step,))
    return _with_distinct_ids(data.keyed()) if isinstance(data, Corpus) else data


def _with_distinct_ids(corpus: Corpus) -> Corpus:
    """Documents that share an id are numbered after it, so that an id always means one document."""
    if corpus.document_ids is None or corpus.document_index.is_unique:
        return corpus
    ids = pd.Series(corpus.document_index.astype(str))
    shared = ids.duplicated(keep=False)
    # By key, so that each keeps its number when the file is sorted anew.
    numbers = pd.Series(corpus.document_keys).groupby(ids).rank().astype(int).astype(str)
    distinct = ids.where(~shared, ids + " (" + numbers + ")")
    example = distinct[shared].min()
    note = Text(
        f"Documents that share their id with another, and so are numbered as in {example}: {shared.sum():,}.",
        f"有 {shared.sum():,} 篇文档的序号与其他文档重复，已按 {example} 的形式加以区分。",
    )
    return replace(corpus, document_ids=tuple(distinct)).noting(note)


def _read_paths(paths: list[Path], options: ReadOptions) -> Corpus | Network:
    name = listing((path.resolve().name for path in paths), 3)
    groups = folders.exports(paths) if any(path.is_dir() for path in paths) else []
    try:
        files, unread = _load_all(name, paths)
        parts: list[Part] = []
        counted = 0
        for file in progress(files, label=Text(f"Opening {name}", f"正在打开 {name}")):
            parts.append(open_file(file, options, alone=len(files) == 1))
            if isinstance(parts[-1], Corpus | Network):
                counted += 1
            if counted > GOOSEEKER_TABLES:
                raise Strangers(
                    f"{name} has more matrices than one export does. Read one at a time.",
                    f"{name} 中的矩阵多于一次导出应有的数量。请逐个读取。",
                )
        data = combine(name, parts, options, related=len(groups) <= 1)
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
    source = replace(data.source, files=checksums)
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
