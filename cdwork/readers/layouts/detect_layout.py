"""Tells from a table's header and first rows what layout it has."""

import re
from statistics import median

from cdwork.readers.formats.tables import Grid
from cdwork.readers.layouts import columns
from cdwork.readers.layouts.columns import Wordiness, headed_columns, identifier_column, serial_stem, wordy_columns
from cdwork.readers.records import is_web_of_science
from cdwork.text import headings

# Headings, in order of preference, as `heading` spells them.
LISTED_WORD = "标签词|词语|单词|词|词汇|关键词|words?|terms?|keywords?"
DOCUMENT_FREQUENCY = "文档频率|文档频次|文档数|documentfrequency|df"
FREQUENCY = f"{DOCUMENT_FREQUENCY}|词频|频次|频数|次数|出现次数|frequency|freq|count|occurrences"
SOURCE = "source|from|fromnodeid|src|node1|nodea|word1|id1|u|源|源节点|起点|节点1|词1|词语1|关键词1"
TARGET = "target|to|tonodeid|dst|node2|nodeb|word2|id2|v|目标|目标节点|终点|节点2|词2|词语2|关键词2"
WEIGHT = "weights?|权重|权值|w|value|count|共现次数|共现频次|次数|频次|freq|frequency"
DOCUMENT_STEM = re.compile(
    "d|docs?|documents?|text|review|paper|article|post|文档|文本|文章|文献|论文|评论|新闻|微博|第"
)
LONGEST_NAME = 40  # a longer cell is prose
MANY_WORDS = 10  # no table has this many counters that all look like words


def recognise(table: Grid) -> str | None:
    """The layout of a table of two or more columns, if it shows one. "documents" has keywords or text in a column."""
    if len(table.columns) < 2:
        return None
    if label_column(table) is not None:
        return "coword"
    if is_web_of_science(table.header) and headed_columns(table, ("keywords", "index", "abstract", "title")):
        return "documents"
    if _is_word_list(table):
        return "frequencies"
    if _has_keyword_in_each_cell(table):
        return "documents"
    numbers = columns.number_columns(table)
    # A matrix may well have the words "source" and "target", but then its counts are the most of it.
    if table.named(SOURCE) and table.named(TARGET) and not (len(numbers) > 8 and table.sample):
        return "edges"
    if _is_transposed(table, numbers):
        return "transposed"
    wordy = headed_columns(table) or wordy_columns(table, Wordiness.PROSE)
    if not wordy and _is_edge_list(table):
        return "edges"
    phrases = (
        [column for column in wordy_columns(table, Wordiness.PHRASES) if table.header[column]] if not wordy else []
    )
    if texts := wordy or headed_columns(table, ["title"]) or phrases:
        return "selection" if _counts_words_of(table, texts, numbers) else "documents"
    return "selection" if _is_matrix(table, numbers) else None


def _is_matrix(table: Grid, numbers: list[int]) -> bool:
    """Whether a table with no text counts words."""
    labels = [table.header[column] for column in numbers]
    if len(numbers) < 2 or not any(map(table.values, numbers)) or serial_stem(labels) == "":
        return False
    if 3 * sum(map(table.words_in, numbers)) > sum(len(table.values(column)) for column in numbers):
        return False  # ragged lines of words
    if "选词矩阵" in table.name:
        return True
    if "情感分析" in table.name and columns.has_sentiment(table):
        return False
    return 2 * len(numbers) >= len(table.columns) and not all(map(columns.is_statistic, labels))


def _counts_words_of(table: Grid, texts: list[int], numbers: list[int]) -> bool:
    """Whether the numbers beside a text count its words. Unless that shows, they are likes, prices and the like."""
    if not _is_matrix(table, numbers) and len(numbers) < MANY_WORDS:
        return len(numbers) > 1 and len(_found_in_text(table, texts, numbers)) == len(numbers) > len(texts)
    if "选词矩阵" in table.name:
        return True
    likely = likely_words(table, numbers)
    listed = headed_columns(table, ("matched", "segmented", "keywords"))
    if len(_found_in_text(table, texts, numbers[:50])) >= (MANY_WORDS if listed else max(2, len(likely[:50]) / 2)):
        return True
    if listed or 2 * len(likely) <= len(numbers):
        return False
    # A title or a cut-off text need not hold the words, and GooSeeker's own layout says what the numbers are.
    gooseeker = bool(table.named("序号")) and texts[0] in table.named("正文|原数据")
    distinct = list({re.sub(r"\d", "", cell) for cell in table.values(texts[0])})
    if len(distinct) > 2 and columns.wordiness(distinct) is Wordiness.PROSE:
        return len(likely) >= MANY_WORDS and (gooseeker or not headed_columns(table))
    return len(likely) >= (2 if texts[0] in table.named("正文|原数据") else 5)


def likely_words(table: Grid, numbers: list[int]) -> list[int]:
    """The columns that look like a word's counts: headed by a plain word, and often zero unless rows are few."""

    def counts_word(column: int) -> bool:
        label, positive = table.header[column], sum(_is_positive(table, cells[column]) for cells in table.sample)
        plain = not (columns.is_statistic(label) or re.search(r"[\d_]", label))
        return plain and bool(table.values(column)) and (len(table.sample) < 5 or positive < 0.9 * len(table.sample))

    return list(filter(counts_word, numbers))


def _is_positive(table: Grid, cell: str) -> bool:
    return cell not in ("", "0") and table.number(cell) != 0


def _found_in_text(table: Grid, texts: list[int], numbers: list[int]) -> list[int]:
    """The columns that are above zero just where the text holds their heading."""
    prose = [" ".join(cells[column] for column in texts).casefold() for cells in table.sample]

    def follows_text(column: int) -> bool:
        label = table.header[column]
        rows = [
            (label.casefold() in text, _is_positive(table, cells[column]))
            for text, cells in zip(prose, table.sample, strict=True)
        ]
        inside, outside = ([positive for held, positive in rows if held == side] for side in (True, False))
        allowed = 0 if columns.is_statistic(label) else len(outside) / 2
        return bool(inside) and sum(inside) >= 0.8 * len(inside) and sum(outside) <= allowed

    return list(filter(follows_text, numbers))


def _is_transposed(table: Grid, numbers: list[int]) -> bool:
    """Whether the rows are words and the columns documents, as in R's term-document matrices."""
    first, labels = table.columns[0], [table.header[column] for column in numbers]
    rows = table.values(first)
    if len(numbers) < max(2, len(table.columns) - 2) or 2 * table.words_in(first) <= len(table.sample):
        return False
    if (
        len(set(rows)) < len(rows)
        or columns.wordiness(rows) is Wordiness.PROSE
        or first in table.named(columns.IDENTIFIER)
    ):
        return False
    stem, row_stem = serial_stem(labels), serial_stem(rows)
    if stem == "":  # years make a table of frequencies, whose columns are no documents
        return labels[0] in ("0", "1") and row_stem is None
    if all(re.search(r"\.(txt|docx?|pdf)$", label) for label in labels) or DOCUMENT_STEM.fullmatch(stem or ""):
        return not DOCUMENT_STEM.fullmatch(row_stem or "")
    if first in table.named(LISTED_WORD):
        return 2 * sum(map(columns.is_statistic, labels)) < len(labels)
    return stem is not None and row_stem is None and len(labels) > 2 and not re.fullmatch(f"w|{LISTED_WORD}", stem)


def _has_keyword_in_each_cell(table: Grid) -> bool:
    """关键词1 and 关键词2 alone are the ends of an edge."""
    return len([column for column in table.named(columns.NUMBERED_KEYWORD) if table.words_in(column)]) > 2


def label_column(table: Grid) -> int | None:
    """The column whose cells repeat the header, as in a co-word matrix."""
    return next((column for column in table.columns[:2] if _repeats_header(table, column)), None)


def _repeats_header(table: Grid, column: int) -> bool:
    corner, rows, names = table.header[column], set(table.values(column)), set(table.header[column:]) - {""}
    shared, distinct = len(rows & names), len(rows) == len(table.sample)
    if shared < 2 or 2 * shared < max(len(rows), min(len(names), len(table.sample))):
        return False
    beside = [other for other in table.columns if other > column][:10]
    if 2 * sum(map(table.words_in, beside)) > sum(len(table.values(other)) for other in beside):
        return False  # lines of words, not of counts
    numbered = not table.words_in(column)
    if numbered and (corner == "序号" or not distinct or table.words_in(table.columns[0])):
        return False
    if len(table.columns) > 3:
        return True
    # The first line of an edge list also has a node or two that come again below.
    is_node = (corner in rows and table.header.count(corner) == 1) or (numbered and corner.isdigit())
    return distinct and rows <= names and not (is_node and table.header[-1])


def lacks_corner(table: Grid) -> bool:
    """Whether the header stops a cell short of the rows, as R writes it."""
    first, last = table.columns[0], table.columns[-1]
    short = bool(table.header[first]) and not table.header[last] and all(table.header[first:last])
    return short and identifier_column(table) is None and 2 * len(table.values(last)) > len(table.sample)


def _is_word_list(table: Grid) -> bool:
    listed = [column for column in table.named(LISTED_WORD) if table.words_in(column)]
    if not listed or table.named(TARGET) or headed_columns(table, ("text", "abstract", "title")):
        return False
    single = not any(re.search("[;；]", value) for value in table.values(listed[0]))
    return table.header[listed[0]] == "标签词" or (single and bool(table.named(FREQUENCY)))


def _is_edge_list(table: Grid) -> bool:
    """Two columns of names and perhaps one of weights, with no telling header."""
    if len(table.columns) > 3 or identifier_column(table) is not None:
        return False
    if any(headings.field_of(name) in ("title", "date", "doi") for name in table.header[: table.columns[1] + 1]):
        return False
    first, second, *rest = table.columns
    rows = [table.header, *table.sample]
    pairs = [row for row in rows if row[first] and row[second]]
    spare_rows = 1 if len(rows) > 3 else 0
    if len(pairs) < 0.9 * len(rows) - spare_rows or not table.header[first]:
        return False
    if any(median(len(row[column]) for row in rows) > LONGEST_NAME for column in (first, second)):
        return False
    if any(2 * sum(bool(re.search("[。！？;；]", row[c])) for row in rows) > len(rows) for c in (first, second)):
        return False
    if rest and table.sample and 2 * table.words_in(rest[0]) >= len(table.values(rest[0])):
        return False
    if not table.sample:
        return bool(rest) and table.number(table.header[rest[0]]) is not None
    if 2 * table.words_in(second) > len(table.sample):
        # Sentences of two clauses have this shape too, but no clause comes twice.
        nodes = [row[column] for row in pairs for column in (first, second)]
        return bool(rest) or len(set(nodes)) < len(nodes) or median(map(len, nodes)) < 4
    if not rest:
        return not table.words_in(first)
    # Numbers throughout: in a selection matrix the header holds words and the first column never repeats.
    headerless = table.number(table.header[rest[0]]) is not None and table.number(table.header[second]) is not None
    return headerless or (bool(table.named(WEIGHT)) and len(set(table.values(first))) < len(table.sample))
