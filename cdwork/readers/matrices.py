"""Reads the two tables of counts: words by words, and documents by words."""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

import numpy as np
from scipy import sparse

from cdwork.messages import InputError, listing
from cdwork.model import Corpus, Network, entry_rows, without_diagonal
from cdwork.readers import layouts
from cdwork.readers.choices import KINDS, Choices
from cdwork.readers.limits import MOST_COWORD_WORDS, within
from cdwork.readers.tables import BOOLEANS, Table, letters, word

TOTAL = re.compile(r"合计|总计|总和|汇总|(grand )?total|sum", re.IGNORECASE)
DOCUMENT_NAME = re.compile(r"(d|doc|document|text|文档|文本)[ _-]?\d+", re.IGNORECASE)
DASHES = ("-", "--", "–", "—", "/", "\\")
LARGEST_COUNT = 1e15


class Counts(dict[Any, float]):
    """Each distinct cell is parsed once, which is what makes a large matrix quick. A fault is -1."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def of(self, cells: Sequence[Any]) -> np.ndarray:
        try:
            return np.fromiter(map(self.__getitem__, cells), float, len(cells))
        except TypeError:  # an error cell cannot be a key
            return self.of([word(cell) for cell in cells])

    def __missing__(self, cell: Any) -> float:
        value = BOOLEANS.get(word(cell), self.table.number(cell)) if word(cell) else 0.0
        value = -1.0 if value is None or value > LARGEST_COUNT else value
        if len(self) < 100_000:
            self[cell] = value
        return value


@dataclass
class Block:
    """The counts of a table, with the line and the label cells of each row."""

    words: list[str]
    columns: list[int]
    counts: sparse.csr_array
    lines: list[int]
    labels: list[list[str]]

    def keep_rows(self, rows: Sequence[int]) -> None:
        if list(rows) == list(range(len(self.lines))):
            return  # which spares a copy of the counts
        self.counts = self.counts[np.array(rows, dtype=int)]
        self.lines, self.labels = [self.lines[r] for r in rows], [self.labels[r] for r in rows]


def coword(table: Table, choices: Choices) -> Corpus | Network:
    label = layouts.label_column(table)
    if label is None:
        label = table.columns[0]
    header = table.header
    if header[label] in table.values(label) and header[label] not in header[label + 1 :]:
        header = ["", *header]  # R writes no corner cell
        if not any(table.values(column) for column in table.columns if column > table.last_heading):
            raise table.fault(table.header_line, label, "the corner cell and the last column are missing.")
    last = max(column for column, text in enumerate(header) if text)
    within(table.name, last - label, MOST_COWORD_WORDS, "words")
    columns = [column for column in range(label + 1, last + 1) if header[column]]
    _match_labels(table, header, label, columns)
    named = set(table.values(label))
    remarks = [c for c in columns[-3:] if header[c] not in named and 2 * table.words_in(c) > len(table.sample)]
    table.note_unused(remarks)
    block = _block(table, header, [c for c in columns if c not in remarks], [label], [*range(label), *remarks])
    return _square(table, block, choices)


def selection(table: Table, choices: Choices) -> Corpus | Network:
    identifier, text, columns = layouts.selection_columns(table)
    header, first = table.header, table.columns[0]
    described = [column for column in table.columns if (header[column] or column == first) and column not in columns]
    if layouts.lacks_corner(table):
        header, identifier, text, described = ["", *header], first, None, []
        columns = [column for column in table.columns[1:] if header[column]]
    labels = [column for column in (identifier, text) if column is not None]
    table.note_unused(column for column in described if column not in labels)
    if identifier is not None and header[identifier] and identifier not in table.named(layouts.IDENTIFIER):
        name = header[identifier]
        table.note(f"The column {name} was taken to name the documents.", f"“{name}”列被视为文档的编号。")
    block = _block(table, header, columns, labels, described)
    if "kind" not in choices.given and _symmetric(block.counts) and layouts.identifier_column(table) is None:
        if labels:
            raise InputError(
                f"{table.name} is symmetric like a co-word matrix, but its rows "
                f"({listing((row[0] for row in block.labels), 3)}) and columns ({listing(block.words, 3)}) "
                "have different names. Correct them, or give kind='selection' if the rows are documents."
            )
        block.labels = [[name] for name in block.words]
        return _square(table, block, choices)
    if "kind" not in choices.given and all(map(DOCUMENT_NAME.fullmatch, block.words)):
        raise InputError(
            f"{table.name} seems to have a document in each column ({listing(block.words, 3)}). Transpose it, "
            "so that each row is a document, or give kind='selection' if these are words."
        )
    held = np.bincount(block.counts.indices, minlength=len(block.words))
    for count, en, zh in ((0, "no", "未在任何"), (len(block.lines), "every", "在所有")):
        if found := [block.words[position] for position in np.flatnonzero(held == count)]:
            table.note(
                f"Words in {en} document: {listing(found)}.",
                f"{zh}文档中出现的词：{listing(found, separator='、')}。",
            )
    return Corpus(
        tuple(block.words),
        documents=block.counts,
        document_ids=None if identifier is None else tuple(row[0] for row in block.labels),
        texts=None if text is None else tuple(row[-1] for row in block.labels),
        source=table.source(KINDS["selection"]),
    )


def _block(table: Table, header: list[str], columns: list[int], labels: list[int], ignored: Iterable[int]) -> Block:
    """Parse the counts a row at a time, keeping only those above zero."""
    words = [header[column] for column in columns]
    if len(words) < 2:
        raise InputError(f"{table.name} needs a column of counts for each of two or more words.")
    if twice := _repeat(words):
        first, second = (f"{letters(columns[position])}{table.header_line}" for position in twice)
        raise InputError(
            f"{table.name}: the word {words[twice[0]]} heads two columns, at {first} and {second}. "
            "Merge them, or rename one."
        )
    unbroken = columns[-1] - columns[0] + 1 == len(columns)
    pick: Callable[[Any], Any] = itemgetter(*([slice(columns[0], columns[-1] + 1)] if unbroken else columns))
    width = len(table.header)
    unnamed = sorted(set(range(width)).difference(columns, labels, ignored))
    parse = Counts(table).of
    values, places, starts, names = array("d"), array("i"), [0], []
    lines: list[int] = []
    bare, gaps = set(), False
    for line, cells in table.body():
        for column in (*unnamed, *range(max(width, columns[-1] + 1), len(cells))):
            if word(cells[column]):
                raise table.fault(line, column, f"{word(cells[column])!r:.40} is in a column with no header.")
        picked = pick(cells)
        row = parse(picked)
        for bad in np.flatnonzero(row < 0):
            if word(picked[bad]) in DASHES and words[bad] in (word(cells[column]) for column in labels):
                row[bad] = 0  # how printed matrices mark an empty diagonal
                continue
            raise table.fault(
                line,
                columns[bad],
                f"{word(picked[bad])!r:.40} under {words[bad]} is not a count. Type a number of 0 or more.",
            )
        held = np.flatnonzero(row)
        if not len(held) and not any(map(word, picked)):
            bare.add(len(lines))
        elif not gaps:
            gaps = "" in picked
        values.frombytes(row[held].tobytes())
        places.frombytes(held.astype(np.intc).tobytes())
        starts.append(len(values))
        lines.append(line)
        names.append([word(cells[column]) for column in labels])
    if len(bare) == len(lines):
        raise InputError(f"{table.name} has a header but no counts.")
    parts = np.asarray(values), np.asarray(places), np.array(starts, dtype=np.intc)
    block = Block(words, columns, sparse.csr_array(parts, shape=(len(lines), len(words))), lines, names)
    # Where zeros are written out, a row with no numbers is a remark and not a document.
    if remarks := {row for row in bare if not gaps and not set(names[row]) & set(words)}:
        where = listing(lines[row] for row in sorted(remarks))
        table.note(f"Rows with no counts, set aside: {where}.", f"已略去没有数值的行：第 {where} 行。")
        block.keep_rows([row for row in range(len(lines)) if row not in remarks])
    _drop_totals(table, block)
    return block


def _drop_totals(table: Table, block: Block) -> None:
    """Set aside a last row or column that is named as a total and holds the sums of the others."""
    counts = block.counts
    if TOTAL.fullmatch(block.words[-1]) and np.allclose(counts.sum(1), 2 * counts[:, [-1]].sum(1)):
        block.words, block.columns, block.counts = block.words[:-1], block.columns[:-1], counts[:, :-1]
        table.note("The column of totals was set aside.", "已略去合计列。")
    counts = block.counts
    if any(map(TOTAL.fullmatch, block.labels[-1])) and np.allclose(counts.sum(0), 2 * counts[[-1]].sum(0)):
        block.keep_rows(range(len(block.lines) - 1))
        table.note("The row of totals was set aside.", "已略去合计行。")


def _match_labels(table: Table, header: list[str], label: int, columns: list[int]) -> None:
    """A blank header cell shifts the words after it. Name all that is wrong, not just the first cell."""
    blank = [c for c in table.columns if label < c < max(columns, default=0) and not header[c]]
    if blank:
        rows = [word(cells[label]) for _, cells in table.body()]
        after = listing(header[column] for column in columns if column > blank[0])
        raise table.fault(
            table.header_line,
            blank[0],
            f"the header is blank above a column of counts, so the words after it may be shifted: {after}. "
            + _unmatched(rows, [header[column] for column in columns]),
        )


def _unmatched(rows: list[str], columns: list[str]) -> str:
    sides = ("row", rows, set(columns)), ("column", columns, set(rows))
    return " ".join(
        f"Only a {side} is named: {listing(lone)}."
        for side, names, others in sides
        if (lone := [name or "(blank)" for name in names if name not in others])
    )


def _square(table: Table, block: Block, choices: Choices) -> Corpus | Network:
    words = block.words
    named, filled = set(words), np.diff(block.counts.indptr)
    block.keep_rows([row for row, (name,) in enumerate(block.labels) if name in named or filled[row]])
    rows = [name for (name,) in block.labels]
    if problem := _unmatched(rows, words):
        raise InputError(f"{table.name}: the rows and columns of a co-word matrix must match. {problem}")
    if twice := _repeat(rows):
        lines = " and ".join(str(block.lines[position]) for position in twice)
        raise InputError(f"{table.name}: the word {rows[twice[0]]} names rows {lines}. Keep one of them.")
    place = {name: row for row, name in enumerate(rows)}
    block.keep_rows([place[name] for name in words])
    diagonal, pairs = block.counts.diagonal(), without_diagonal(block.counts)
    if choices.use("directed"):
        if diagonal.any():
            table.note("The diagonal was set aside.", "已略去对角线。")
        return Network(tuple(words), pairs, directed=True, source=table.source(KINDS["coword"]))

    orders = np.arange(len(words)), np.array([place[name] for name in words])
    sides = (order[entry_rows(pairs)] < order[pairs.indices] for order in orders)
    if pairs.nnz and any(above.all() or not above.any() for above in sides):
        table.note("Only one triangle was filled, and it was mirrored.", "矩阵只填了一半，已按对称补全。")
    else:
        difference = (pairs - pairs.T).tocoo()
        for entry in np.flatnonzero(difference.data > 1e-9 * pairs.data.max(initial=0))[:1]:
            i, j = sorted((difference.row[entry], difference.col[entry]))
            raise InputError(
                f"{table.name} is asymmetric: {words[i]} with {words[j]} is {pairs[i, j]:.12g} in cell "
                f"{letters(block.columns[j])}{block.lines[i]} but {pairs[j, i]:.12g} in cell "
                f"{letters(block.columns[i])}{block.lines[j]}. Correct one, or give the option directed."
            )
    pairs = pairs.maximum(pairs.T).tocsr()
    frequency: np.ndarray | None = diagonal if diagonal.any() else None
    low = np.unique(pairs.indices[pairs.data > diagonal[pairs.indices]])
    if frequency is not None and 0 < 2 * len(low) <= len(words):
        names = [words[position] for position in low]
        table.note(
            f"The diagonal is below a co-word count, which a frequency cannot be, for: {listing(names)}.",
            f"以下词的对角线数值小于其共现次数，请核对：{listing(names, separator='、')}。",
        )
    elif frequency is not None and len(low):
        frequency = None
        table.note(
            "The diagonal was set aside: it is below most co-word counts, so it is not a frequency.",
            "对角线上的数大多小于共现次数，不可能是文档频率，已略去。",
        )
    return Corpus(tuple(words), pair_counts=pairs, word_counts=frequency, source=table.source(KINDS["coword"]))


def _symmetric(counts: sparse.csr_array) -> bool:
    """Whether the counts are symmetric, and too many and varied to be so by chance."""
    size, width = counts.shape
    return size == width >= 3 and len(np.unique(counts.data)) > 2 and not (counts != counts.T).nnz


def _repeat(names: list[str]) -> tuple[int, int] | None:
    """The two positions of the first name that comes twice."""
    seen: dict[str, int] = {}
    for position, name in enumerate(names):
        if seen.setdefault(name, position) != position:
            return seen[name], position
    return None
