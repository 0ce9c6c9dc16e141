"""Makes one corpus of an input's files, checking that they belong together."""

from dataclasses import replace

import numpy as np

from cdwork.messages import InputError, Text, listing
from cdwork.model import Corpus, Network
from cdwork.readers.detect_format import Part
from cdwork.readers.formats.prose import Prose
from cdwork.readers.joined_tables import with_columns_of
from cdwork.readers.layouts.documents import counted_corpus
from cdwork.readers.layouts.rows import line_records
from cdwork.readers.read_options import ReadOptions
from cdwork.readers.records import Records
from cdwork.readers.stacked_files import credited, file_records, stackable, stacked

MATRICES = ("selection", "transposed")


class Strangers(InputError):
    """The files do not make one input."""


def combine(name: str, parts: list[Part], options: ReadOptions, related: bool) -> Corpus | Network:
    """One result from the parts. Unless their names show them to be `related`, their contents must."""
    writings = [part for part in parts if isinstance(part, Prose)]
    tables = [part for part in parts if isinstance(part, Records)]
    counted = [part for part in parts if isinstance(part, Corpus | Network)]
    notes = []
    if len(writings) == len(parts) > 1 and options.given.get("kind") != "lines":
        tables = [file_records(name, writings)]
    elif _are_remarks(writings, tables, counted):
        aside = [part.file.name for part in writings]
        notes.append(
            Text(
                f"Not records, so set aside: {listing(aside)}.",
                f"以下文件不是数据记录，未予使用：{listing(aside, separator='、')}。",
            )
        )
    else:
        tables += [line_records(part.file.name, part.lines) for part in writings]
    if len(tables) > 1 and stackable(tables):
        tables = [stacked(name, tables)]
    if len(tables) + len(counted) == 1:
        data = counted[0] if counted else counted_corpus(tables[0], options)
    else:
        data = _one_export(tables, counted, options, related)
    return replace(data, source=data.source.noting(*notes))


def _are_remarks(writings: list[Prose], tables: list[Records], counted: list[Corpus | Network]) -> bool:
    """Whether the prose beside the data is a draft, or a note of the search, and not the documents themselves."""
    downloads = bool(tables) and all("title" in table.fields and "text" not in table.fields for table in tables)
    few = 0 < len(writings) <= len(tables) + len(counted)
    return few and (downloads or all(part.file.suffix == ".docx" for part in writings))


def _one_export(tables: list[Records], counted: list[Corpus | Network], options: ReadOptions, related: bool) -> Corpus:
    """GooSeeker's tables, which all describe the same documents."""
    sources = [part.source for part in counted]
    names = [Text(f"{each.name} ({each.kind})", f"{each.name}（{each.kind.zh}）") for each in sources]
    names += [Text(table.name, table.name) for table in tables]
    strangers = Strangers(
        f"These files are not the tables of one export: {listing(names)}. Read one at a time.",
        f"这些文件不是同一次导出的表格：{listing(name.zh for name in names)}。请逐个读取。",
    )
    corpora = [part for part in counted if isinstance(part, Corpus)]
    lists = [part for part in corpora if part.source.layout == "frequencies"]
    cowords = [part for part in corpora if part.source.layout == "coword"]
    matrices = [part for part in corpora if part.source.layout in MATRICES]
    if len(corpora) < len(counted) or len(cowords) > 1 or len(matrices) > 1:
        raise strangers
    if not related and not all(map(_could_be_gooseekers, tables)):
        raise strangers
    if not (tables or cowords or matrices):
        return lists[0]

    tables = sorted(tables, key=_precedence)
    corpus = matrices[0] if matrices else counted_corpus(tables.pop(0), options) if tables else cowords[0]
    for part in (*cowords, *lists):
        if part is not corpus and 2 * len({*corpus.words} & {*part.words}) < min(map(_size, (corpus, part))):
            raise Strangers(
                f"{corpus.source.name} and {part.source.name} have few words in common, so they are not "
                "tables of one export. Read one at a time.",
                f"{corpus.source.name} 与 {part.source.name} 共有的词很少，不是同一次导出的表格。请逐个读取。",
            )
    for table in tables:
        if (found := with_columns_of(corpus, table)) is None and not matrices:
            raise strangers
        corpus = (found or _unused(corpus, table.name)).noting(*credited(table.name, table.notes))
    if cowords and corpus is not cowords[0]:
        corpus = _checked_against(corpus, cowords[0])
    for listed in sorted(lists, key=_size):
        corpus = _with_list(corpus, listed)
    # What was set aside in the other tables matters too.
    others = [part.source for part in corpora if part.source.name != corpus.source.name]
    return corpus.noting(*(note for source in others for note in credited(source.name, source.notes)))


def _could_be_gooseekers(table: Records) -> bool:
    return (
        table.origins.get("id") == ["序号"] or bool(table.fields.keys() & {"matched", "segmented"}) or not table.headed
    )


def _precedence(table: Records) -> tuple[bool, ...]:
    """Which table should give the words: one that lists them, or else one with a whole text in each row."""
    ids = table.fields.get("id", [])
    by_sentence = len(set(ids)) < len(ids)
    return *(name not in table.fields for name in ("matched", "segmented")), by_sentence, "text" not in table.fields


def _size(corpus: Corpus) -> int:
    return len(corpus.words)


def _noting(corpus: Corpus, en: str, zh: str) -> Corpus:
    return corpus.noting(Text(en, zh))


def _unused(corpus: Corpus, name: str) -> Corpus:
    return _noting(corpus, f"{name} was not needed.", f"{name} 无需使用。")


def _restricted(corpus: Corpus, words: tuple[str, ...]) -> Corpus:
    position = {word: n for n, word in enumerate(corpus.words)}
    return replace(corpus.select(np.array([position[w] for w in words if w in position])), chosen=True)


def _checked_against(corpus: Corpus, matrix: Corpus) -> Corpus:
    """The documents, for the matrix's words, if they give the matrix's counts."""
    ours, theirs = corpus.source.name, matrix.source.name
    held = set(corpus.words)
    if missing := [word for word in matrix.words if word not in held]:
        problem = Text(f"only {theirs} has {listing(missing)}", f"只有 {theirs} 含有 {listing(missing)}")
    else:
        narrowed = _restricted(corpus, matrix.words)
        rows, columns = (narrowed.cooccurrence != matrix.cooccurrence).nonzero()
        if not len(rows):
            if left := sorted(held.difference(matrix.words)):
                narrowed = _noting(
                    narrowed,
                    f"Words that are not in {theirs}, set aside: {listing(left)}.",
                    f"已略去不在 {theirs} 中的词：{listing(left, separator='、')}。",
                ).stating(Text("Only the words of the co-word matrix were kept.", "只保留共词矩阵中的词。"))
            return _noting(narrowed, f"Its co-word counts agree with {theirs}.", f"共现次数与 {theirs} 一致。")
        i, j = rows[0], columns[0]
        first, second = f"{narrowed.cooccurrence[i, j]:.12g}", f"{matrix.cooccurrence[i, j]:.12g}"
        problem = Text(
            f"{matrix.words[i]} and {matrix.words[j]} share {first} documents in the first and {second} in the second",
            f"“{matrix.words[i]}”与“{matrix.words[j]}”的共现次数在前者中是 {first}，在后者中是 {second}",
        )
    if corpus.source.layout in MATRICES:
        raise InputError(
            f"{ours} and {theirs} disagree: {problem}. Export both again, or read just one.",
            f"{ours} 与 {theirs} 不一致：{problem.zh}。请重新导出这两个文件，或只读取其中一个。",
        )
    # Text may have been segmented or matched differently from the matrix, which is the user's own choice.
    return _noting(
        matrix,
        f"{ours} was set aside, because it and {theirs} disagree: {problem}.",
        f"{ours} 的词或共现次数与 {theirs} 不一致，未予使用。",
    )


def _with_list(corpus: Corpus, listed: Corpus) -> Corpus:
    name = listed.source.name
    # A frequency table lists every word, whereas 选词结果 lists those that the user picked.
    if not corpus.chosen and "词频" not in name:
        corpus = _restricted(corpus, listed.words)
        count = len(corpus.words)
        kept = Text(f"The {count:,} words listed in {name} were kept.", f"保留了 {name} 所列的 {count:,} 个词。")
        return _noting(corpus, f"Kept the {count:,} words listed in {name}.", kept.zh).stating(kept)
    if corpus.frequency is not None:
        return _unused(corpus, name)
    known = {} if listed.word_counts is None else dict(zip(listed.words, listed.word_counts, strict=True))
    frequency, pairs = np.array([known.get(word, 0.0) for word in corpus.words]), corpus.cooccurrence
    if not known or (pairs.data > frequency[pairs.indices]).any():
        return _noting(
            corpus,
            f"{name} was set aside: it has no document frequencies (文档频率) that fit the matrix.",
            f"{name} 中没有与矩阵相符的文档频率，未予使用。",
        )
    corpus = replace(corpus, word_counts=frequency)
    return _noting(corpus, f"Document frequencies come from {name}.", f"文档频率取自 {name}。")
