"""Tells what a column holds from its cells: prose, lists of words, or counts of one word."""

import re
from collections.abc import Sequence
from enum import IntEnum, auto
from statistics import mean

from cdwork.readers.formats.tables import Grid
from cdwork.readers.records import WEB_OF_SCIENCE, WORD_FIELDS, is_web_of_science
from cdwork.text import headings
from cdwork.text.cleaning import HAN, HAN_RANGE, LINK, MISSING, heading
from cdwork.text.separators import is_listed

IDENTIFIER = "序号|编号|行号|id|no\\.?|index|docs?|docid|documents?|documentid|文档|文档编号|文档id|unnamed:0"
NUMBERED_KEYWORD = r"(?:关键[词字]|keywords?)\d+"
# Long cells that are not what a document says.
DESCRIPTION = re.compile(
    "参考文献|引文|基金|资助|地址|链接|网址|名称|姓名|昵称|用户|单位|机构|简介|签名|备注|型号|规格|"
    "references|citation|fund|address|affiliation|link|url|name|user|conference|publisher|licen[cs]e|^notes?$"
)
# Headings that are hardly ever a word in a matrix, and those that can be either.
COUNTER = re.compile(
    "(点赞|评论|转发|回复|收藏|阅读|浏览|播放|粉丝|关注|下载|被引|引用|分享|点击|有用|.*词|.*句子?|字)(数|量|次数|频次)"
    "|.*(用户|商品|评论|文章|微博|作者|user|product|item|post|tweet|review)(id|编号)|uid|(手机|身份证|学|qq)号码?"
    "|(?!(ac|dis|re|vis)count$).+count|.+(?<![ig])num"  # but not account or platinum
)
STATISTIC = re.compile(
    ".*(数|量|评分|打分|得分|星级|年份|年度|标签|编号|label|score|rating|stars?|year|likes|button|votes?)"
    "|年|月|卷|期|页|赞|点赞|转发|评论|回复|收藏|分享|被引|下载|有用|价格|年龄|性别|情感|楼层|等级|类别|时间|日期"
    "|volume|issue|pages?|citedby|citations|retweets?|favou?rites?|replies|comments|shares|views|price|age|time|date|month|class"
    "|count|(.*[^a-z])?id"  # but not said or covid
)
SERIAL = re.compile(r"(\D*?)[ _.-]?\d+")
SENTENCE = re.compile(r"[。！？，]|[a-z]{2}[.!?](\s|$)")
SENTIMENTS = {"正面", "负面", "中性", "积极", "消极"}


class Wordiness(IntEnum):
    NONE = auto()
    PHRASES = auto()  # which could also be names or titles
    PROSE = auto()  # or lists of words


def length(cells: Sequence[str]) -> float:
    """The mean number of words in the cells, roughly. Links and numbers count for nothing."""
    texts = [LINK.sub(" ", cell[:500]) for cell in cells if cell not in MISSING]
    words = (len(HAN.findall(text)) / 2 + len(re.findall(rf"\b[^\W\d_{HAN_RANGE}]{{2,}}\b", text)) for text in texts)
    return mean(words) if texts else 0


def wordiness(cells: Sequence[str]) -> Wordiness:
    words = length(cells)
    if words < 1.5:
        return Wordiness.NONE
    sentences = words >= 3 and 3 * sum(bool(SENTENCE.search(cell)) for cell in cells) >= len(cells)
    parted = mean(len(re.findall(rf"[;；|]\s*\w|', '|(?<=[{HAN_RANGE}])[,、/ ]+\w", cell)) for cell in cells) >= 1
    if words >= 8 or sentences or (parted and is_listed(list(cells))):
        return Wordiness.PROSE
    return Wordiness.PHRASES if words >= 3 else Wordiness.NONE


def may_hold_words(label: str) -> bool:
    """Whether a column with this heading could be the one to read, by its cells alone."""
    return headings.field_of(label) in (None, *WORD_FIELDS) and not DESCRIPTION.search(label.casefold())


def headed_columns(table: Grid, fields: Sequence[str] = WORD_FIELDS) -> list[int]:
    """The columns that hold words and are headed as one of these fields."""
    if is_web_of_science(table.header):
        tags = [WEB_OF_SCIENCE.get(field) for field in fields]
        found = [column for column in table.columns if table.header[column] in tags]
    else:
        found = [column for field in fields for column in headings.headed(table.header, field)]
    return [
        column for column in found if 2 * table.words_in(column) > len(table.values(column)) or len(table.columns) == 1
    ]


def wordy_columns(table: Grid, least: Wordiness) -> list[int]:
    """The columns, whatever their headings, whose cells have at least this `wordiness`."""
    return [
        column
        for column in table.columns
        if table.words_in(column) and may_hold_words(table.header[column]) and wordiness(table.values(column)) >= least
    ]


def has_sentiment(table: Grid) -> bool:
    return any(table.words_in(column) and set(table.values(column)) <= SENTIMENTS for column in table.columns)


def identifier_column(table: Grid) -> int | None:
    """序号 wherever it stands, or a first column that is headed as an identifier."""
    first = table.columns[0]
    distinct = 2 * len(set(values := table.values(first))) > len(values)  # "id" or "编号" can be a word too
    if first in table.named(IDENTIFIER) and distinct and not table.named("序号"):
        return first
    return next(iter(table.named("序号")), None)


def naming_column(table: Grid) -> int | None:
    """The column that tells a matrix's rows apart, with or without a heading that says so."""
    identifier, first, rows = identifier_column(table), table.columns[0], len(table.sample)
    if identifier is not None or first in headed_columns(table):
        return identifier
    distinct = len(set(table.values(first))) == rows >= 20 or (rows >= 5 and _numbers_rows(table, first))
    named = not table.header[first] or 2 * table.words_in(first) > rows or (distinct and len(table.columns) > 2)
    return first if named else None


def number_columns(table: Grid) -> list[int]:
    """The columns that could each count a word."""
    naming, first = naming_column(table), table.columns[0]
    unfilled = [column for column in table.named("正文|原数据|.*链接") if not table.values(column)]
    described = {naming, *headed_columns(table), *unfilled, *table.named("发布时间")}
    # In GooSeeker's own matrix, even 阅读量 is a word that the user chose.
    counters = () if "选词矩阵" in table.name else table.named(COUNTER.pattern)
    return [
        column
        for column in table.columns
        if table.header[column]
        and column not in described
        and column not in counters
        and not _is_textual(table, column)
        and not (column == first and naming is not None and _numbers_rows(table, column))
    ]


def _is_textual(table: Grid, column: int) -> bool:
    """A stray word among counts is a fault to refuse, but a column of nothing else, however sparse, is no count."""
    words, values = table.words_in(column), table.values(column)
    if 2 * words > len(table.sample) or (words == len(values) > 0 and (words > 2 or length(values) > 2)):
        return True
    return is_statistic(table.header[column]) and any(value.startswith("-") for value in values)


def _numbers_rows(table: Grid, column: int) -> bool:
    values = table.values(column)
    return len(values) >= 3 and values in (list(map(str, range(n, n + len(values)))) for n in (0, 1))


def is_statistic(label: str) -> bool:
    return bool(STATISTIC.fullmatch(heading(label)))


def serial_stem(labels: Sequence[str]) -> str | None:
    """What names such as 评论1, 评论2 … start with, or None if they are not numbered alike."""
    found = [SERIAL.fullmatch(label) for label in labels]
    stems = {each[1].casefold() if each else None for each in found}
    return stems.pop() if len(stems) == 1 else None
