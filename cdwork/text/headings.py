"""What the headings of real tables mean. Each pattern lists names as `heading` spells them, the best first."""

import re
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache

from cdwork.text.cleaning import heading

# The fields of a record. Where a field has a second pattern, that serves only if the first finds nothing.
FIELDS = {
    "id": ("序号",),
    "title": (
        "title|题名|篇名|来源篇名|标题|题目|articletitle|documenttitle|primarytitle|(?:文献|论文|文章|新闻|中文)(?:标题|题目|题名)",
        "displayname|itemtitle|headline",
    ),
    "year": (
        "year|年|年份|年度|publicationyear|pubyear|(?:发表|出版|发布|发文|学位)年[份度]?|年代卷期|年[,，]?卷\\(?期\\)?",
    ),
    "date": (
        "date|pubtime|publicationdate|(?:发表|发布|出版|评论|评价|发文|报纸)(?:时间|日期)|日期|时间",
        "created?(?:at|time|date)|creationtime|time(?:stamp)?|datetime|(?:pub|publish|published|datepublished|post|review)(?:at|date|time)"
        "|published|(?!.*(?:导出|采集|抓取|爬取|注册|出生|更新|访问)).*(?:时间|日期)",
    ),
    "authors": ("authorfullnames|作者全名|authors?|author/s|作者|来源作者|authorships.author.displayname",),
    "institutions": (
        "affiliations?|authoraffiliations|institutions?|organ|organization|(?:作者)?(?:单位|机构)|机构名称|归属机构"
        "|authorships.institutions.displayname|authoraddress|addresses|学位授予单位",
    ),
    "source": (
        "sourcetitle|publicationtitle|journal(?:/book|name|title)?|来源出版物名称|文献来源|期刊名?称?|刊名|来源期刊|booktitle"
        "|报纸(?:中文)?名称?|会议名称|primarylocation.source.displayname|media",
        "source|来源|出处",
    ),
    "doi": ("doi",),
    "abstract": ("abstract|摘要|中文摘要|文摘|abstractnote",),
    "matched": ("打标词",),
    "segmented": ("分词数据|分词结果|分词|tokens",),
    "keywords": (
        "authorkeywords|作者关键[字词]|关键词|关键字|關鍵[詞字]|中文关键词|keywords?|keywords.displayname|manualtags",
    ),
    "index": ("indexkeywords|索引关键字|keywordsplus|meshterms|主题词|ieeeterms|automatictags",),
    "text": (
        "正文|原数据|text|文本|内容|contents?|(?:微博|文章|新闻)正文|(?:评论|评价|文本|微博|笔记|留言|回答|弹幕)内容|评论|短评"
        "|全文|fulltext|(?:reviews?|comments?)(?:text|body|content)?|body",
    ),
}
RECORDED = ("title", "year", "date", "authors", "institutions", "source", "doi")  # the first columns of `records`
BILINGUAL = re.compile(r"([A-Za-z]+)-([^\x00-\x7f]+|[A-Z]+)")  # as in CNKI's Title-题名


@lru_cache(maxsize=50_000)
def _spellings(name: str) -> tuple[str, ...]:
    halves = BILINGUAL.fullmatch(name)
    return tuple(map(heading, (name, *halves.groups()) if halves else [name]))


@cache
def _alternatives(pattern: str) -> list[re.Pattern[str]]:
    """An alternative ends at a bar that is outside all brackets."""
    return [re.compile(each) for each in re.findall(r"(?:\((?:[^()]|\([^()]*\))*\)|[^|])+", pattern)]


def named(names: Sequence[str], pattern: str) -> list[int]:
    """The positions of the names that are among the pattern's alternatives, the earlier alternatives first."""
    whole = re.compile(pattern).fullmatch
    found = [position for position, name in enumerate(names) if any(map(whole, _spellings(name)))]

    def rank(position: int) -> int:
        spellings = _spellings(names[position])
        return next(n for n, each in enumerate(_alternatives(pattern)) if any(map(each.fullmatch, spellings)))

    return sorted(found, key=rank)


def headed(names: Sequence[str], field: str) -> list[int]:
    """The positions of the names that head this field."""
    return next(filter(None, (named(names, pattern) for pattern in FIELDS[field])), [])


def find(names: Sequence[str], wanted: object) -> int | None:
    """The position of a name that the user typed, as it stands or else in any case or spacing."""
    if str(wanted) in names:
        return names.index(str(wanted))
    return next((n for n, name in enumerate(names) if heading(str(wanted)) in _spellings(name)), None)


@lru_cache(maxsize=50_000)
def field_of(name: Hashable) -> str | None:
    """The field that a name stands for, such as "authors" for 作者."""
    return next((field for field in FIELDS if name == field or headed([str(name)], field)), None)
