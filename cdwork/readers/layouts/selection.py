"""Reads a table of documents by words, either way round."""

import numpy as np
from scipy import sparse

from cdwork.messages import InputError, listing
from cdwork.model import Corpus, Network
from cdwork.readers.formats.tables import Grid, letters
from cdwork.readers.layouts import columns
from cdwork.readers.layouts.counts import Block, read_counts, refuse_repeated_rows
from cdwork.readers.layouts.coword import square
from cdwork.readers.layouts.detect_layout import lacks_corner
from cdwork.readers.layouts.record_table import document_ids, record_table
from cdwork.readers.read_options import ReadOptions, source_of
from cdwork.readers.records import Records, unused
from cdwork.text.cleaning import word


def selection(table: Grid, options: ReadOptions) -> Corpus | Network:
    header, naming, numbers, described = _arrangement(table)
    block = read_counts(table, header, numbers, described, [])
    guessed = "kind" not in options.given
    if guessed and _symmetric(block.counts) and columns.identifier_column(table) is None:
        if described:
            raise InputError(
                f"{table.name} is symmetric like a co-word matrix, but its rows "
                f"({listing((row[0] for row in block.labels), 3)}) and columns ({listing(block.words, 3)}) "
                "have different names. Correct them, or give kind='selection' if the rows are documents.",
                f"{table.name} 像共词矩阵一样对称，但行名（{listing((row[0] for row in block.labels), 3)}）"
                f"与列名（{listing(block.words, 3)}）不同。请改正；如果每行是一篇文档，请设置 kind='selection'。",
            )
        block.labels = [[name] for name in block.words]
        return square(table, block, options)
    cells = {column: [row[n] for row in block.labels] for n, column in enumerate(described)}
    cells |= _take_out_statistics(table, block)
    if guessed:
        _refuse_ratings(table, block)
    records = Records(table.name, {}, notes=table.notes)
    for column in sorted(cells):
        label = unused(header[column] or letters(column), records.columns)
        records.columns[label] = cells[column]
        if column == naming and (not header[column] or column == columns.identifier_column(table)):
            records.assign("id", [label])
    records.with_fields()
    _note_records(table, records, [header[column] for column in sorted(cells) if column != naming], guessed)
    return _corpus(table, "selection", block.words, block.counts, records)


def transposed(table: Grid, options: ReadOptions) -> Corpus:
    header, _, numbers, described = _arrangement(table)
    first = table.columns[0]
    block = read_counts(table, header, [column for column in numbers if column != first], [first], described)
    words = [name for (name,) in block.labels]
    if "" in words:
        raise table.fault(
            block.lines[words.index("")], first, "this row has counts but no word.", "这一行有次数，却没有词。"
        )
    refuse_repeated_rows(table, block)
    table.note_unused(column for column in described if column != first)
    shown = listing(block.words, 3)
    table.note(
        f"Each row was taken as a word and each column ({shown}) as a document; kind='selection' reads it the "
        "other way round.",
        f"每行被视为一个词，每列（{shown}）被视为一篇文档；如果正好相反，请设置 kind='selection'。",
    )
    records = Records(table.name, {"document": block.words}, notes=table.notes)
    records.assign("id", ["document"])
    return _corpus(table, "transposed", words, block.counts.T.tocsr(), records)


def _arrangement(table: Grid) -> tuple[list[str], int | None, list[int], list[int]]:
    """The header, the column that names the rows, the columns of counts, and the other columns."""
    first = table.columns[0]
    if lacks_corner(table):
        header = ["", *table.header]
        return header, first, [column for column in table.columns[1:] if header[column]], [first]
    numbers = columns.number_columns(table)
    others = sorted({first, *(column for column in table.columns if table.header[column])}.difference(numbers))
    return table.header, columns.naming_column(table), numbers, others


def _corpus(table: Grid, layout: str, words: list[str], counts: sparse.csr_array, records: Records) -> Corpus:
    held = np.bincount(counts.indices, minlength=len(words))
    for count, en, zh in ((0, "no", "未在任何"), (counts.shape[0], "every", "在所有")):
        if found := [words[position] for position in np.flatnonzero(held == count)]:
            table.note(
                f"Words in {en} document: {listing(found)}.", f"{zh}文档中出现的词：{listing(found, separator='、')}。"
            )
    texts = records.fields.get("text") or records.fields.get("abstract")
    known = record_table(records) if records.columns else None
    return Corpus(
        tuple(words),
        documents=counts,
        document_ids=document_ids(records),
        texts=None if texts is None else tuple(texts),
        source=source_of(table.name, layout, table.notes),
        record_table=known,
    )


def _note_records(table: Grid, records: Records, labels: list[str], guessed: bool) -> None:
    texts = records.origins.get("text", [])[:1]
    if others := [label for label in labels if label and label not in texts]:
        table.note(
            f"Columns kept as records, not as words: {listing(others)}.",
            f"以下各列作为文档的属性保留，不作为词：{listing(others, separator='、')}。",
        )
    if texts and guessed and "选词矩阵" not in table.name:
        table.note(
            f"The numbers were taken as counts of words. To cut the text into words instead, give column='{texts[0]}'.",
            f"各列数值被视为词的出现次数；如需改为对原文分词，请设置 column='{texts[0]}'。",
        )


def _take_out_statistics(table: Grid, block: Block) -> dict[int, list[str]]:
    """Remove the years, ratings and ids from among the words, and give their cells."""
    taken = _statistics(block)
    if not taken.any():
        return {}
    if (~taken).sum() < 2:
        raise InputError(
            f"{table.name} holds numbers such as years and ratings ({listing(block.words)}), not counts of words. "
            "Name the column of keywords or text with the option column.",
            f"{table.name} 中是年份、评分之类的数值（{listing(block.words)}），不是词的出现次数。"
            "请用 column 选项指定关键词或正文所在的列。",
        )
    positions, lines = np.array(block.columns)[taken].tolist(), set(block.lines)
    rows = [[word(cells[column]) for column in positions] for line, cells in table.body() if line in lines]
    block.words = [name for name, gone in zip(block.words, taken, strict=True) if not gone]
    block.counts = block.counts[:, np.flatnonzero(~taken)]
    return {column: [row[n] for row in rows] for n, column in enumerate(positions)}


def _statistics(block: Block) -> np.ndarray:
    """Which columns do not behave as the others do. 评分 and 年份 can be real words, so a heading is only a hint."""
    (rows, size), column, values = block.counts.shape, block.counts.indices, block.counts.data
    held = np.bincount(column, minlength=size)
    least, most = np.full(size, np.inf), np.zeros(size)
    np.minimum.at(least, column, values)
    np.maximum.at(most, column, values)
    ones = np.bincount(column[values == 1], minlength=size) / np.maximum(held, 1)
    fractional = np.bincount(column[values != values.round()], minlength=size) > 0
    hinted = np.array([columns.is_statistic(name) for name in block.words])
    plain = ~hinted if not hinted.all() else hinted
    usual_most, sparse_words = np.median(most[plain]), np.median(held[plain]) < rows / 2
    everywhere = (held >= 0.98 * rows) & (rows >= 20) & sparse_words

    years_or_ids = (held > 0) & (least >= 1000) & (least > 10 * usual_most)
    scores = fractional & (fractional.sum() < size / 4)
    never_low = everywhere & (least >= max(10, usual_most))
    rating_among_ticks = everywhere & (most > 1) & ((most[plain] > 1).sum() <= 1)
    seldom_once = (ones < 0.25) & (held >= 5) & (np.median(ones[plain]) > 0.5)
    outsized = most > 3 * most[plain].max()
    graded_among_ticks = (most > 1) & (most[plain].max() == 1)
    by_heading = hinted & (everywhere | seldom_once | outsized | graded_among_ticks)
    return years_or_ids | scores | never_low | rating_among_ticks | by_heading


def _refuse_ratings(table: Grid, block: Block) -> None:
    rows, size = block.counts.shape
    if rows >= 20 and size >= 3 and block.counts.nnz == rows * size and block.counts.data.max() > 1:
        raise InputError(
            f"{table.name} has no zeros, so its numbers ({listing(block.words, 5)}) seem to be ratings or "
            "measurements. If they do count words, give kind='selection'.",
            f"{table.name} 中没有 0，这些数值（{listing(block.words, 5)}）似乎是评分或测量值。"
            "如果它们确实是词的出现次数，请设置 kind='selection'。",
        )


def _symmetric(counts: sparse.csr_array) -> bool:
    """Whether the counts are symmetric, and too many and varied to be so by chance."""
    size, width = counts.shape
    return size == width >= 3 and len(np.unique(counts.data)) > 2 and not (counts != counts.T).nnz
