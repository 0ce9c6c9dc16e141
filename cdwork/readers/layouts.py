"""Tells from a table's header and first rows what kind of table it is."""

import re
from statistics import median

from cdwork.readers.tables import Table, heading

# Headings, in order of preference, as `heading` spells them.
IDENTIFIER = "序号|编号|行号|id|no\\.?|index|docs?|docid|documents?|documentid|文档|文档编号|文档id|unnamed:0"
TEXT = (
    "正文|原数据|text|文本|内容|content|微博正文|文章正文|新闻正文|评论内容|评价内容|文本内容|"
    "微博内容|评论|reviews?|comments?|摘要|summary摘要|abstract|body"
)
WORD_COLUMNS = {
    "matched": "打标词",
    "segmented": "分词数据|分词结果|分词|tokens",
    "keywords": "关键词|keyword关键词|authorkeywords|keywords?|关键字|關鍵詞|de|indexkeywords",
}
LISTED_WORD = "标签词|词语|单词|词|词汇|关键词|words?|terms?|keywords?"
DOCUMENT_FREQUENCY = "文档频率|文档频次|文档数|documentfrequency|df"
FREQUENCY = f"{DOCUMENT_FREQUENCY}|词频|频次|频数|次数|frequency|freq|count"
SOURCE = "source|from|fromnodeid|src|node1|nodea|word1|id1|u|源|源节点|起点|节点1|词1|词语1|关键词1"
TARGET = "target|to|tonodeid|dst|node2|nodeb|word2|id2|v|目标|目标节点|终点|节点2|词2|词语2|关键词2"
WEIGHT = "weights?|权重|权值|w|value|count|共现次数|共现频次|次数|频次|freq|frequency"
STATISTIC = re.compile(r".*(数|量|评分|星级|年份|点赞|转发|标签|label|score|rating|stars?|year|likes|count|id)")
LONGEST_NAME = 40  # a longer cell is prose


def recognise(table: Table) -> str | None:
    """The kind of a table that has two or more columns and a known shape."""
    if len(table.columns) < 2:
        return None
    if label_column(table) is not None:
        return "coword"
    if _is_word_list(table):
        return "frequencies"
    _, text, counts = selection_columns(table)
    # A matrix may well have the words "source" and "target", but then its counts are the most of it.
    if table.named(SOURCE) and table.named(TARGET) and not (len(counts) > 8 and table.sample):
        return "edges"
    matrix = len(counts) >= 2 and bool(table.sample) and _counts_words(table, text, counts)
    for kind in WORD_COLUMNS:
        if word_column(table, kind) is not None and not (matrix and 2 * len(counts) > len(table.columns)):
            return kind
    if text is not None and not matrix:
        return "text"
    if _is_edge_list(table):
        return "edges"
    return "selection" if matrix else None


def label_column(table: Table) -> int | None:
    """The column whose cells repeat the header, as in a co-word matrix."""
    return next((column for column in table.columns[:2] if _repeats_header(table, column)), None)


def _repeats_header(table: Table, column: int) -> bool:
    corner, rows, names = table.header[column], set(table.values(column)), set(table.header[column:]) - {""}
    shared, distinct = len(rows & names), len(rows) == len(table.sample)
    if shared < 2 or 2 * shared < max(len(rows), min(len(names), len(table.sample))):
        return False
    beside = [other for other in table.columns if other > column][:10]
    if 2 * sum(map(table.words_in, beside)) > sum(len(table.values(other)) for other in beside):
        return False  # lines of words, not of counts
    numbered = not table.words_in(column)
    if numbered and (corner == "序号" or not distinct):
        return False
    if len(table.columns) > 3:
        return True
    # The first line of an edge list also has a node or two that come again below.
    is_node = (corner in rows and table.header.count(corner) == 1) or (numbered and corner.isdigit())
    return distinct and rows <= names and not (is_node and table.header[-1])


def word_column(table: Table, kind: str) -> int | None:
    """The column that holds each document's words, or its text, by its heading."""
    found = table.named(TEXT if kind == "text" else WORD_COLUMNS[kind])
    return next((column for column in found if table.words_in(column) or len(table.columns) == 1), None)


def lone_heading(lines: Table) -> bool:
    """Whether the first line is just the heading of a column of words or text."""
    known = any(word_column(lines, kind) is not None for kind in (*WORD_COLUMNS, "text"))
    return known and not re.search("[,;\t|，；]", lines.header[0]) and len(lines.header[0]) < 20


def is_grid(table: Table) -> bool:
    """Whether rows have the same columns, some of them numbers or prose, unlike lists of words."""
    numbers = any(2 * table.words_in(column) < len(table.values(column)) for column in table.columns[:3])
    prose = any(median(map(len, table.values(c) or [""])) > 20 for c in table.columns)
    headed = max(map(len, table.header)) <= 20
    return table.even and (numbers or (prose and headed))


def identifier_column(table: Table) -> int | None:
    """序号 wherever it stands, or a first column that is headed as an identifier."""
    first = table.columns[0]
    distinct = 2 * len(set(values := table.values(first))) > len(values)  # "id" or "编号" can be a word too
    if first in table.named(IDENTIFIER) and distinct and not table.named("序号"):
        return first
    return next(iter(table.named("序号")), None)


def selection_columns(table: Table) -> tuple[int | None, int | None, list[int]]:
    """The identifier column, the text column and the columns of counts."""
    identifier, text, first = identifier_column(table), word_column(table, "text"), table.columns[0]
    rows = len(table.sample)
    if identifier is None and first != text:
        values = table.values(first)
        numbering = (len(set(values)) == rows >= 20 or (rows >= 5 and _numbers_rows(table, first))) and len(
            table.columns
        ) > 2
        if not table.header[first] or 2 * table.words_in(first) > rows or numbering:
            identifier = first
    unfilled = [column for column in table.named("正文|原数据|.*链接") if not table.values(column)]
    described = {identifier, text, *unfilled, *table.named("发布时间")}
    counts = [
        column
        for column in table.columns
        if table.header[column]
        and column not in described
        and 2 * table.words_in(column) <= rows
        and not (column == first and identifier is not None and _numbers_rows(table, column))
    ]
    return identifier, text, counts


def lacks_corner(table: Table) -> bool:
    """Whether the header stops a cell short of the rows, as R writes it."""
    first, last = table.columns[0], table.columns[-1]
    short = bool(table.header[first]) and not table.header[last] and all(table.header[first:last])
    return short and identifier_column(table) is None and 2 * len(table.values(last)) > len(table.sample)


def _numbers_rows(table: Table, column: int) -> bool:
    values = table.values(column)
    return len(values) >= 3 and values in (list(map(str, range(n, n + len(values)))) for n in (0, 1))


def _counts_words(table: Table, text: int | None, counts: list[int]) -> bool:
    """Whether the numbers count words, rather than likes or stars beside a text."""
    if all(table.number(table.header[column]) is not None for column in counts):
        return False
    if not any(table.values(column) for column in counts):
        return False
    if text is None:
        return 2 * len(counts) >= len(table.columns) or "选词矩阵" in table.name
    prose = " ".join(table.values(text)).casefold()
    names = [heading(table.header[column]) for column in counts]
    statistics = sum(bool(STATISTIC.fullmatch(name)) and name not in prose for name in names)
    return "选词矩阵" in table.name or 2 * statistics < len(names)


def _is_word_list(table: Table) -> bool:
    listed = [column for column in table.named(LISTED_WORD) if table.words_in(column)]
    if not listed or table.named(TARGET) or word_column(table, "text") is not None:
        return False
    single = not any(re.search("[;；]", value) for value in table.values(listed[0]))
    return table.header[listed[0]] == "标签词" or (single and bool(table.named(FREQUENCY)))


def _is_edge_list(table: Table) -> bool:
    """Two columns of names and perhaps one of weights, with no telling header."""
    if len(table.columns) > 3 or identifier_column(table) is not None:
        return False
    first, second, *rest = table.columns
    rows = [table.header, *table.sample]
    pairs = [row for row in rows if row[first] and row[second]]
    if len(pairs) < 0.9 * len(rows) - (len(rows) > 3) or not table.header[first]:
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
