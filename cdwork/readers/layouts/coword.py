"""Reads a table of words by words: counts, or similarities that someone has already worked out."""

import numpy as np
from scipy import sparse

from cdwork.messages import InputError, Text, joined, listing, said
from cdwork.model import Corpus, Network, entry_rows, without_diagonal
from cdwork.readers.formats.tables import Grid, letters
from cdwork.readers.layouts.counts import Block, read_counts, refuse_repeated_rows
from cdwork.readers.layouts.detect_layout import label_column
from cdwork.readers.limits import MOST_COWORD_WORDS, within
from cdwork.readers.read_options import ReadOptions, source_of
from cdwork.text.cleaning import word


def coword(table: Grid, options: ReadOptions) -> Corpus | Network:
    label = label_column(table)
    if label is None:
        label = table.columns[0]
    header = table.header
    if header[label] in table.values(label) and header[label] not in header[label + 1 :]:
        header = ["", *header]  # R writes no corner cell
        if not any(table.values(column) for column in table.columns if column > table.last_heading):
            raise table.fault(
                table.header_line,
                label,
                "the corner cell and the last column are missing.",
                "缺少左上角的单元格和最后一列。",
            )
    last = max(column for column, text in enumerate(header) if text)
    within(table.name, last - label, MOST_COWORD_WORDS, Text("words", "词数"))
    columns = [column for column in range(label + 1, last + 1) if header[column]]
    _match_labels(table, header, label, columns)
    named = set(table.values(label))
    remarks = [c for c in columns[-3:] if header[c] not in named and 2 * table.words_in(c) > len(table.sample)]
    table.note_unused(remarks)
    block = read_counts(table, header, [c for c in columns if c not in remarks], [label], [*range(label), *remarks])
    return square(table, block, options)


def _match_labels(table: Grid, header: list[str], label: int, columns: list[int]) -> None:
    """A blank header cell shifts the words after it. Name all that is wrong, not just the first cell."""
    blank = [c for c in table.columns if label < c < max(columns, default=0) and not header[c]]
    if blank:
        rows = [word(cells[label]) for _, cells in table.body()]
        after = listing(header[column] for column in columns if column > blank[0])
        lone = _unmatched(rows, [header[column] for column in columns])
        raise table.fault(
            table.header_line,
            blank[0],
            f"the header is blank above a column of counts, so the words after it may be shifted: {after}. {lone}",
            f"这一列有次数却没有列名，后面的词可能错位了：{after}。{lone.zh}",
        )


def _unmatched(rows: list[str], columns: list[str]) -> Text:
    sides = ("row", "行", rows, set(columns)), ("column", "列", columns, set(rows))
    return joined(
        Text(f"Only a {en} is named: {listing(lone)}.", f"只出现在{zh}名中的有：{listing(lone)}。")
        for en, zh, names, others in sides
        if (lone := [name or said(Text("(blank)", "（空白）")) for name in names if name not in others])
    )


def square(table: Grid, block: Block, options: ReadOptions) -> Corpus | Network:
    words = block.words
    named, filled = set(words), np.diff(block.counts.indptr)
    block.keep_rows([row for row, (name,) in enumerate(block.labels) if name in named or filled[row]])
    rows = [name for (name,) in block.labels]
    if problem := _unmatched(rows, words):
        raise InputError(
            f"{table.name}: the rows and columns of a co-word matrix must match. {problem}",
            f"{table.name}：共词矩阵的行名和列名必须一致。{problem.zh}",
        )
    refuse_repeated_rows(table, block)
    place = {name: row for row, name in enumerate(rows)}
    block.keep_rows([place[name] for name in words])
    diagonal, pairs = block.counts.diagonal(), without_diagonal(block.counts)
    if options.use("directed"):
        if diagonal.any():
            table.note("The diagonal was set aside.", "已略去对角线。")
        return Network(tuple(words), pairs, directed=True, source=source_of(table.name, "coword", table.notes))

    column_order, row_order = np.arange(len(words)), np.array([place[name] for name in words])
    if _is_triangle(pairs, column_order) or _is_triangle(pairs, row_order):
        table.note("Only one triangle was filled, and it was mirrored.", "矩阵只填了一半，已按对称补全。")
    else:
        _refuse_asymmetry(table, block, pairs)
    pairs = pairs.maximum(pairs.T).tocsr()
    if (options.given.get("kind") or _holds(table, pairs, diagonal)) == "similarity":
        table.note(
            "The values are similarities, not counts, so they are the weights as they stand. kind='coword' "
            "would weigh them as counts.",
            "表中的数值是相似度而不是次数，因此直接用作边的权重；如需按次数处理，请设置 kind='coword'。",
        )
        return Network(tuple(words), pairs, source=source_of(table.name, "similarity", table.notes))
    frequency = _frequency(table, words, pairs, diagonal)
    return Corpus(
        tuple(words), pair_counts=pairs, word_counts=frequency, source=source_of(table.name, "coword", table.notes)
    )


def _is_triangle(pairs: sparse.csr_array, order: np.ndarray) -> bool:
    """Whether, with the words in this order, all the counts lie on one side of the diagonal."""
    above = order[entry_rows(pairs)] < order[pairs.indices]
    return pairs.nnz > 0 and (above.all() or not above.any())


def _refuse_asymmetry(table: Grid, block: Block, pairs: sparse.csr_array) -> None:
    difference = (pairs - pairs.T).tocoo()
    unequal = np.flatnonzero(difference.data > 1e-9 * pairs.data.max(initial=0))
    if not len(unequal):
        return
    i, j = sorted((difference.row[unequal[0]], difference.col[unequal[0]]))
    upper, lower = f"{letters(block.columns[j])}{block.lines[i]}", f"{letters(block.columns[i])}{block.lines[j]}"
    raise InputError(
        f"{table.name} is asymmetric: {block.words[i]} with {block.words[j]} is {pairs[i, j]:.12g} in cell {upper} "
        f"but {pairs[j, i]:.12g} in cell {lower}. Correct one, or give the option directed.",
        f"{table.name} 不对称：“{block.words[i]}”与“{block.words[j]}”在单元格 {upper} 中是 {pairs[i, j]:.12g}，"
        f"在单元格 {lower} 中却是 {pairs[j, i]:.12g}。请改正其中一个，或设置 directed 选项。",
    )


def _frequency(table: Grid, words: list[str], pairs: sparse.csr_array, diagonal: np.ndarray) -> np.ndarray | None:
    """The diagonal, if it can be each word's document frequency."""
    if not diagonal.any():
        return None
    low = [words[position] for position in np.unique(pairs.indices[pairs.data > diagonal[pairs.indices]])]
    if 2 * len(low) > len(words):
        table.note(
            "The diagonal was set aside: it is below most co-word counts, so it is not a frequency.",
            "对角线上的数大多小于共现次数，不可能是文档频率，已略去。",
        )
        return None
    if low:
        table.note(
            f"The diagonal is below a co-word count, which a frequency cannot be, for: {listing(low)}.",
            f"以下词的对角线数值小于其共现次数，请核对：{listing(low, separator='、')}。",
        )
    return diagonal


def _holds(table: Grid, pairs: sparse.csr_array, diagonal: np.ndarray) -> str:
    """Whether the values are "coword" counts or a "similarity". Distances would give the themes inside out."""
    n, values = len(diagonal), pairs.data
    if (values == values.round()).all():
        return "coword"
    bounded = max(values.max(), diagonal.max()) <= 1 + 1e-6
    # A word is at no distance from itself, and at some distance from every other.
    apart = n >= 3 and not diagonal.any() and pairs.nnz >= 0.95 * n * (n - 1)
    if apart and (np.median(values) > 0.5 if bounded else _has_no_shortcuts(pairs)):
        raise InputError(
            f"{table.name} seems to hold distances (a dissimilarity matrix, 相异矩阵), in which a larger value "
            "means a weaker tie. Give the co-word or Ochiai matrix instead. If larger values do mean stronger "
            "ties, give kind='similarity', or kind='coword' for counts.",
            f"{table.name} 似乎是相异矩阵，数值越大表示联系越弱。请改用共词矩阵或 Ochiai 矩阵。"
            "如果数值越大确实表示联系越强，请设置 kind='similarity'；如果是共现次数，请设置 kind='coword'。",
        )
    return "similarity" if bounded else "coword"


def _has_no_shortcuts(pairs: sparse.csr_array) -> bool:
    """The triangle inequality, which distances obey and counts do not, through each of the first few words."""
    values = pairs[:100, :100].toarray()
    return len(values) > 3 and all((values <= 1.001 * np.add.outer(via, via)).all() for via in values)
