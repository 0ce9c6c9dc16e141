"""Parses the counts of a table, whether its rows are words or documents."""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

import numpy as np
from scipy import sparse

from cdwork.messages import InputError, listing
from cdwork.readers.formats.tables import BOOLEANS, TAKEN, Grid, letters
from cdwork.text.cleaning import word

TOTAL = re.compile(r"合计|总计|总和|汇总|(grand )?total|sum", re.IGNORECASE)
DASHES = ("-", "--", "–", "—", "/", "\\")
LARGEST_COUNT = 1e15


class Counts(dict[Any, float]):
    """Each distinct cell is parsed once, which is what makes a large matrix quick. A fault is -1."""

    def __init__(self, table: Grid) -> None:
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


def read_counts(table: Grid, header: list[str], columns: list[int], labels: list[int], ignored: Iterable[int]) -> Block:
    words = [header[column] for column in columns]
    if len(words) < 2:
        raise InputError(
            f"{table.name} needs a column of counts for each of two or more words.",
            f"{table.name} 至少应有两个词，每个词一列次数。",
        )
    if twice := _repeat(words):
        first, second = (f"{letters(columns[position])}{table.header_line}" for position in twice)
        raise InputError(
            f"{table.name}: the word {words[twice[0]]} heads two columns, at {first} and {second}. "
            "Merge them, or rename one.",
            f"{table.name}：“{words[twice[0]]}”同时是 {first} 和 {second} 两列的列名。请合并这两列，"
            "或修改其中一个列名。",
        )
    block = _plain_counts(table, words, columns, labels) or _checked_counts(table, words, columns, labels, ignored)
    _drop_totals(table, block)
    return block


def _plain_counts(table: Grid, words: list[str], columns: list[int], labels: list[int]) -> Block | None:
    """The quick way, for a large file whose every row is its labels and then whole numbers."""
    if table.split_counts is None or table.titles or [*labels, *columns] != list(range(len(table.header))):
        return None
    rows, counts = table.split_counts(len(columns))
    body = [(line, cells) for line, cells in rows if line > table.header_line and cells]
    if len(body) != counts.shape[0] or any(cells[len(labels) :] != [TAKEN] for _, cells in body):
        return None
    return Block(words, columns, counts, [line for line, _ in body], [list(map(word, cells[:-1])) for _, cells in body])


def _checked_counts(
    table: Grid, words: list[str], columns: list[int], labels: list[int], ignored: Iterable[int]
) -> Block:
    """Parse the counts a row at a time, keeping only those above zero."""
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
                stray = f"{word(cells[column])!r:.40}"
                raise table.fault(
                    line, column, f"{stray} is in a column with no header.", f"{stray} 所在的列没有列名。"
                )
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
                f"“{words[bad]}”列中的 {word(picked[bad])!r:.40} 不是有效的次数。请填写不小于 0 的数。",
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
        raise InputError(f"{table.name} has a header but no counts.", f"{table.name} 只有表头，没有次数。")
    parts = np.asarray(values), np.asarray(places), np.array(starts, dtype=np.intc)
    block = Block(words, columns, sparse.csr_array(parts, shape=(len(lines), len(words))), lines, names)
    # Where zeros are written out, a row with no numbers is a remark and not a document.
    if remarks := {row for row in bare if not gaps and not set(names[row]) & set(words)}:
        where = listing(lines[row] for row in sorted(remarks))
        table.note(f"Rows with no counts, set aside: {where}.", f"已略去没有数值的行：第 {where} 行。")
        block.keep_rows([row for row in range(len(lines)) if row not in remarks])
    return block


def _drop_totals(table: Grid, block: Block) -> None:
    """Set aside a last row or column that is named as a total and holds the sums of the others."""
    counts = block.counts
    if TOTAL.fullmatch(block.words[-1]) and np.allclose(counts.sum(1), 2 * counts[:, [-1]].sum(1)):
        block.words, block.columns, block.counts = block.words[:-1], block.columns[:-1], counts[:, :-1]
        table.note("The column of totals was set aside.", "已略去合计列。")
    counts = block.counts
    if any(map(TOTAL.fullmatch, block.labels[-1])) and np.allclose(counts.sum(0), 2 * counts[[-1]].sum(0)):
        block.keep_rows(range(len(block.lines) - 1))
        table.note("The row of totals was set aside.", "已略去合计行。")


def refuse_repeated_rows(table: Grid, block: Block) -> None:
    """For a block whose rows are words."""
    words = [name for (name,) in block.labels]
    if twice := _repeat(words):
        first, second = (block.lines[position] for position in twice)
        raise InputError(
            f"{table.name}: the word {words[twice[0]]} names rows {first} and {second}. Keep one of them.",
            f"{table.name}：“{words[twice[0]]}”同时是第 {first} 行和第 {second} 行的行名。请只保留一行。",
        )


def _repeat(names: list[str]) -> tuple[int, int] | None:
    """The two positions of the first name that comes twice."""
    seen: dict[str, int] = {}
    for position, name in enumerate(names):
        if seen.setdefault(name, position) != position:
            return seen[name], position
    return None
