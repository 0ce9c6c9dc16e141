"""Reads tables with a document in each row: keywords, matched words, segmented text or prose."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

import numpy as np
from scipy import sparse

from cdwork.messages import InputError, Text, listing, progress, unknown
from cdwork.model import Corpus
from cdwork.readers import layouts, segmenting
from cdwork.readers.choices import KINDS, Choices
from cdwork.readers.editing import merge
from cdwork.readers.limits import MOST_DISTINCT_WORDS, within
from cdwork.readers.tables import Table, letters, word
from cdwork.readers.wordlists import word_list

Cut = Callable[[str], list[str]]
TAGGED = re.compile("/[a-z]{1,5}$")  # 酒店/n, as taggers write it
SEMICOLON, COMMA = re.compile("[;；\n]"), re.compile("[,，、]")


def documents(table: Table, kind: str | None, choices: Choices) -> Corpus:
    """A corpus from the column of words or text. With no kind, that column's cells decide."""
    column, headed = _column(table, kind, choices.use("column"))
    sample = [table.header[column]] * (not headed) + table.values(column)
    if not sample:
        raise InputError(f"{table.name} has a header but nothing under {table.header[column]}.")
    if "kind" not in choices.given and kind in (None, "text"):
        named = [k for k in layouts.WORD_COLUMNS if headed and layouts.word_column(table, k) == column]
        listed = "word_separator" in choices.given or _is_segmented(sample)
        kind = named[0] if named else "segmented" if listed else "text"
    if headed and len(table.columns) > 1:
        name = table.header[column]
        table.note(
            f"Read the column {name}; the option column changes this.",
            f"读取的是“{name}”列；可用 column 选项指定。",
        )
    if kind == "text":
        cut, note = segmenting.segmenter(segmenting.is_chinese(sample), choices)
        table.notes.append(note)
    else:
        cut = _splitter(sample, str(kind), choices.use("word_separator"))
    text = column if kind == "text" else layouts.word_column(table, "text") if headed else None
    if text is None and headed:
        text = next(iter(table.named("title题名|题名|篇名|标题|title|articletitle|ti")), None)
    identifier = layouts.identifier_column(table) if headed else None
    stop = word_list("stop_words", choices.use("stop_words", []))
    corpus = _count(table, column, headed, cut, text, identifier)
    corpus = replace(corpus, source=table.source(KINDS[str(kind)]), chosen=kind == "matched")
    if kind == "keywords" or (kind == "text" and segmenting.is_chinese(sample)):
        corpus = one_case(corpus)
    corpus = _without(corpus, stop, punctuation=kind == "segmented")
    if kind == "text":
        return replace(corpus, salience=segmenting.salience(corpus))
    return _stop_words_last(corpus) if kind == "segmented" else corpus


def word_frequencies(table: Table) -> Corpus:
    """A word list, which has a use only beside a matrix or documents."""
    column = next(column for column in table.named(layouts.LISTED_WORD) if table.words_in(column))
    counted = table.named(layouts.DOCUMENT_FREQUENCY)
    found: dict[str, float] = {}
    for line, cells in table.body():
        if name := word(cells[column]):
            value = table.number(cells[counted[0]]) if counted else 0
            if value is None or value < 0:
                raise table.fault(line, counted[0], f"{word(cells[counted[0]])!r:.40} is not a count.")
            if found.setdefault(name, value) != value:
                raise table.fault(line, column, f"{name} is listed twice, with different frequencies.")
    counts = np.array(list(found.values())) if counted else None
    return Corpus(tuple(found), word_counts=counts, source=table.source(KINDS["frequencies"]))


def _column(table: Table, kind: str | None, wanted: object) -> tuple[int, bool]:
    """The column to read, and whether its first cell is a heading."""
    names = [table.header[column] for column in table.columns]
    if wanted is not None:
        if (column := table.find(wanted)) is not None:
            return column, True
        raise unknown(f"column of {table.name}:", wanted, (name[:30] for name in names[:40]))
    for candidate in (*filter(None, [kind]), *layouts.WORD_COLUMNS, "text"):
        if (found := layouts.word_column(table, candidate)) is not None:
            return found, True
    if len(names) == 1:
        return table.columns[0], False
    raise InputError(
        f"Cannot tell what {table.name} holds. Its columns are: {listing(name[:30] for name in names)}. "
        "Name the one with keywords or text with the option column, or the layout with the option kind."
    )


def _is_segmented(sample: list[str]) -> bool:
    """Whether short words stand between separators, in place of sentences."""
    text, chinese = "\n".join(sample), segmenting.is_chinese(sample)
    if chinese:
        # Commas part the clauses of Chinese prose too, but a clause is longer than a word.
        marks = r"[;；\s]+" if re.search("[。！？]", text) else r"[;；,，、/|\s]+"
        pieces = [piece for piece in re.split(marks, text) if segmenting.HAN.search(piece)]
        length = sum(len(segmenting.HAN.findall(piece)) for piece in pieces) / len(pieces)
        return len(pieces) > 1.2 * len(sample) and length <= (6 if 2 * text.count(";") > len(sample) else 4)
    pieces = re.split("[;\n]+", text)
    if len(pieces) > 1.5 * len(sample) and len(text.split()) <= 4 * len(pieces):
        return True
    words = text.lower().split()
    common = sum(word in ("the", "of", "and", "to", "a", "in", "is", "was", "i", "it") for word in words)
    return 30 * common < len(words) and not re.search(r"\w[.!?](\s|$)", text)


def _splitter(sample: list[str], kind: str, separator: str | None) -> Cut:
    def trimmed(pieces: list[str]) -> list[str]:
        return [*filter(None, map(word, pieces))]

    if separator is not None:
        return lambda cell: trimmed(cell.split(separator))
    marks = [";；", ",，、", "\t", "|", "/", " \u3000"]
    uses = {mark: sum(any(c in cell for c in mark) for cell in sample) for mark in marks}
    if kind == "segmented":
        if all(TAGGED.search(piece) for cell in sample for piece in cell.split()) and uses[marks[-1]]:
            return lambda cell: trimmed([TAGGED.sub("", piece) for piece in cell.split()])
        # Punctuation survives segmentation as words of its own, with spaces on both sides.
        glued = {m: sum(bool(re.search(rf"\S[{m}]", cell)) for cell in sample) for m in marks[:-1]}
        main = max(glued, key=glued.__getitem__)
        if 2 * glued[main] <= uses[marks[-1]]:
            return lambda cell: trimmed(cell.split())
    elif kind == "matched":
        main = marks[1]
    else:
        # English keywords hold spaces, so those separate only Chinese ones.
        uses[marks[-1]] //= 2 if segmenting.is_chinese(sample) else len(sample) + 1
        uses[marks[0]] *= 4  # a comma or a slash may be part of a keyword, and a semicolon hardly ever
        uses["/"] *= 2 * uses["/"] > len(sample)
        main = max(uses, key=uses.__getitem__)
    split = re.compile(f"[{main};；\n]").split

    def cut(cell: str) -> list[str]:
        if kind != "keywords" or cell.isascii() or not segmenting.HAN.search(cell):
            return trimmed(SEMICOLON.split(cell) if kind == "keywords" and ";" in cell else split(cell))
        # Chinese records from different journals mix their separators in one column.
        return trimmed(
            (SEMICOLON.split if SEMICOLON.search(cell) else COMMA.split if COMMA.search(cell) else split)(cell)
        )

    return cut


def _count(table: Table, column: int, headed: bool, cut: Cut, text: int | None, identifier: int | None) -> Corpus:
    vocabulary: dict[str, int] = defaultdict(count().__next__)
    places, starts, texts, identifiers = array("i"), array("i", [0]), [], []
    for line, cells in progress(table.body(headed), label=f"Reading {table.name}"):
        if hasattr(cells[column], "value"):
            raise table.fault(line, column, f"{word(cells[column])} is a formula's error, not a text.")
        if len(cells) > table.last_heading + 1:
            _refuse_spill(table, line, cells, column)
        if not headed and text is None and len(starts) > 1:
            # In a file of segmented lines, a blank one is a document that lost all its words.
            starts.extend([len(places)] * (line - table.header_line + 1 - len(starts)))
        places.extend(map(vocabulary.__getitem__, cut(word(cells[column]))))
        starts.append(len(places))
        within(table.name, len(vocabulary), MOST_DISTINCT_WORDS, "or more distinct words")
        if text is not None:
            texts.append(word(cells[text]))
        if identifier is not None:
            identifiers.append(word(cells[identifier]))
    if empty := int((np.diff(starts) == 0).sum()):
        table.note(f"Documents with no words: {empty:,}.", f"没有任何词的文档：{empty:,} 篇。")
    parts = np.ones(len(places)), np.asarray(places), np.asarray(starts)
    return Corpus(
        tuple(vocabulary),
        documents=sparse.csr_array(parts, shape=(len(starts) - 1, len(vocabulary))),
        texts=tuple(texts) or None,
        document_ids=tuple(identifiers) or None,
    )


def _refuse_spill(table: Table, line: int, cells: Sequence[object], column: int) -> None:
    """An unquoted separator in a cell pushes the rest of its words beyond the header."""
    for beyond in range(table.last_heading + 1, len(cells)):
        if word(cells[beyond]):
            raise table.fault(
                line,
                beyond,
                f"{word(cells[beyond])!r:.40} is in a column with no header. Give the column a header, or "
                f"keep all of a document's words in its cell of column {letters(column)}.",
            )


def one_case(corpus: Corpus) -> Corpus:
    """Merge the words that differ only in letter case into their commonest spelling."""
    uses = Counter(map(str.casefold, corpus.words))
    frequency = np.asarray(corpus.frequency)
    rivals = sorted((-frequency[n], w) for n, w in enumerate(corpus.words) if uses[w.casefold()] > 1)
    best = {spelling.casefold(): spelling for _, spelling in reversed(rivals)}
    merges = {w: best[w.casefold()] for _, w in rivals if w != best[w.casefold()]}
    if not merges:
        return corpus
    shown = listing((f"{variant} → {kept}" for variant, kept in merges.items()), 3)
    note = Text(f"Merged words that differ only in case: {shown}.", f"已合并仅大小写不同的词：{shown}。")
    return replace(merge(corpus, merges), source=corpus.source.noting(note))


def _without(corpus: Corpus, stop: list[str], punctuation: bool) -> Corpus:
    unwanted = set(map(str.casefold, stop))
    gone = np.array(
        [w.casefold() in unwanted or (punctuation and not any(map(str.isalnum, w))) for w in corpus.words],
        bool,
    )
    if (~gone).sum() < 2:
        raise InputError(f"{corpus.source.name}, read as {corpus.source.kind}, gives fewer than two words.")
    if not gone.any() and not stop:
        return corpus
    shown = listing((corpus.words[position] for position in np.flatnonzero(gone)), separator=" ")
    note = Text(f"Stop words and punctuation set aside: {shown or 'none'}", f"已去除的停用词和标点：{shown or '无'}")
    return replace(corpus.select(np.flatnonzero(~gone)), source=corpus.source.noting(note))


def _stop_words_last(corpus: Corpus) -> Corpus:
    """Text that was segmented but not filtered keeps 的 and 了, which should not lead its top words."""
    frequency = np.asarray(corpus.frequency)
    stop = segmenting.common_words(True)
    common = np.array([name.lower() in stop for name in corpus.words])
    if 10 * frequency[common].sum() < frequency.sum():
        return corpus
    return replace(corpus, salience=segmenting.salience(corpus) * ~common)
