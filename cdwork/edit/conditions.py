"""`where`: keeps the documents whose records meet some conditions."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from cdwork.edit.documents import only_documents
from cdwork.messages import InputError, Text, joined, listing, unknown
from cdwork.model import Corpus, Step
from cdwork.text import headings
from cdwork.text.cleaning import any_of, word
from cdwork.text.dates import when
from cdwork.text.names import JOINT
from cdwork.text.privacy import masked

TESTS = {
    "is": Text("{} is {}", "{}为 {}"),
    "not": Text("{} is not {}", "{}不为 {}"),
    "from": Text("{} is from {}", "{}不低于 {}"),
    "to": Text("{} is up to {}", "{}不高于 {}"),
    "has": Text("{} has {}", "{}含有 {}"),
    "lacks": Text("{} lacks {}", "{}不含 {}"),
}
IN_TIME = {"from": "{}不早于 {}", "to": "{}不晚于 {}"}
CHINESE_FIELDS = {"year": "年份", "date": "日期", "title": "题名", "authors": "作者", "source": "来源", "text": "正文"}
RANGE = re.compile(r"(\d+(?:\.\d+)?)?年?\s*(?:[-–—~～至到]|\.\.|to)\s*(\d+(?:\.\d+)?)?年?")
EXAMPLE = Text(
    '{"评价": "差评"}, {"year": "2010-2018"} or {"text": {"lacks": "广告"}}',
    '{"评价": "差评"}、{"year": "2010-2018"} 或 {"text": {"lacks": "广告"}}',
)


def keep_where(corpus: Corpus, where: Any) -> Corpus:
    """The documents that meet every condition, and the words that they hold."""
    if not isinstance(where, Mapping):
        raise InputError(
            f"where must be a mapping such as {EXAMPLE}, not {where!r:.60}.",
            f"where 应写成 {EXAMPLE.zh} 的形式，而不是 {where!r:.60}。",
        )
    total = corpus.need_documents(Text("The option where", "where 选项")).shape[0]
    kept, conditions = np.ones(total, bool), []
    for name, condition in where.items():
        column = column_named(corpus, str(name), "where")
        for test, value in _tests(column, condition).items():
            values = _values(name, test, value)
            kept &= _passes(column, test, values)
            conditions.append(_in_words(str(name), column, test, values))
    if not conditions:
        return corpus
    corpus = only_documents(corpus, kept)
    if len(corpus.words) < 2:
        raise InputError(
            f"where leaves {kept.sum():,} documents and under two words: {'; '.join(conditions)}.",
            f"经 where 筛选后只剩 {kept.sum():,} 篇文档，词不足两个。条件是："
            f"{'；'.join(each.zh for each in conditions)}。",
        )
    unit, met = corpus.source.unit, joined(conditions, Text(", and ", "，且"))
    chosen = Text(
        f"We kept the {kept.sum():,} of {total:,} {unit}s where {met}.",
        f"在 {total:,} 篇{unit.zh}中保留了 {kept.sum():,} 篇，条件是{met.zh}。",
    )
    note = Text(f"Kept the {kept.sum():,} of {total:,} documents where {met}.", chosen.zh)
    return corpus.noting(note).after(Step("edit", {"where": where}, account=chosen))


def _in_words(name: str, column: pd.Series, test: str, values: list[str]) -> Text:
    timed = column.name == "year" or column.dtype.kind == "M"
    chinese = IN_TIME[test] if timed and test in IN_TIME else TESTS[test].zh
    return Text(
        TESTS[test].format(name, masked(" or ".join(values))),
        chinese.format(CHINESE_FIELDS.get(name, f"“{name}”"), masked(" 或 ".join(values))),
    )


def column_named(corpus: Corpus, name: str, option: str) -> pd.Series:
    """A column of the records. "text" is each document's title and text together."""
    table = pd.DataFrame() if corpus.record_table is None else corpus.record_table
    names, field = list(table.columns), headings.field_of(name)
    position = headings.find(names, name)
    if name == "text" or (position is None and field == "text"):
        parts = [table["title"].fillna("")] if "title" in names else []
        if corpus.texts:
            parts.append(corpus.texts)
        if parts:
            return pd.Series(list(map("\n".join, zip(*parts, strict=True))), dtype=object, name="text")
    # A heading such as 发表时间 or AU stands for its field, which is the same in every file.
    if field in ("year", "date") and field in names and position in (None, *headings.headed(names, field)[:2]):
        return table[field]
    if position is not None:
        return table.iloc[:, position]
    if field in names:
        return table[field]
    raise unknown(
        Text(f"column of {corpus.source.name} in {option}:", f"{option}：{corpus.source.name} 的列"),
        name,
        [*names[:40], "text"] if corpus.texts else names[:40],
    )


def _tests(column: pd.Series, condition: Any) -> Mapping[str, Any]:
    """A condition in its full form, such as {"from": 2010, "to": 2018}."""
    if isinstance(condition, Mapping):
        for test in condition.keys() - TESTS.keys():
            raise unknown(Text(f"test of {column.name} in where:", f"where：“{column.name}”可用的条件"), test, TESTS)
        return condition
    ordered = column.dtype.kind in "iufM"
    span = RANGE.fullmatch(condition.strip()) if ordered and isinstance(condition, str) else None
    if span and any(span.groups()) and not (column.dtype.kind == "M" and when(condition).date):
        return {test: end for test, end in zip(("from", "to"), span.groups(), strict=True) if end}
    if column.name == "year" and isinstance(condition, list | tuple) and len(condition) == 2:
        first, last = (when(word(each)).year or 0 for each in condition)
        if first and last - first > 1:
            raise InputError(
                f'where: [{first}, {last}] could mean a range or just two years. Write "{first}-{last}" for the '
                f'range, or {{"is": [{first}, {last}]}} for the two.',
                f'where：[{first}, {last}] 既可能指一个时间段，也可能只指这两年。时间段请写成 "{first}-{last}"，'
                f'只要这两年请写成 {{"is": [{first}, {last}]}}。',
            )
    return {"has" if column.name == "text" else "is": condition}


def _values(name: object, test: str, value: Any) -> list[str]:
    if isinstance(value, str) and test in ("has", "lacks"):
        value = re.split("[,，、;；]", value)
    items = list(value) if isinstance(value, list | tuple | set | range) else [value]
    values = [word(item) for item in items if item is not None and word(item)]
    if not values or (test in ("from", "to") and len(values) > 1):
        raise InputError(
            f"where: {name} {test} cannot take {value!r:.60}. Write it as in {EXAMPLE}.",
            f"where：{name} 的 {test} 条件不能取 {value!r:.60}。请参照 {EXAMPLE.zh} 的写法。",
        )
    return values


def _passes(column: pd.Series, test: str, values: list[str]) -> np.ndarray:
    if test in ("has", "lacks"):
        search = re.compile(any_of([*values, *(f"{value}s" for value in values)]), re.IGNORECASE).search
        found = np.array([bool(search(cell)) for cell in _as_text(column)])
        return found if test == "has" else ~found
    if test in ("from", "to"):
        first, last = _span(column, values[0])
        return (column >= first if test == "from" else column <= last).fillna(False).to_numpy(bool)
    found = np.any([_equals(column, value) for value in values], axis=0)
    return found if test == "is" else ~found


def _equals(column: pd.Series, value: str) -> np.ndarray:
    """Which rows have this value, or list it among their authors or keywords. A value that none has is a slip."""
    if column.dtype.kind in "iufM":
        found = column.between(*_span(column, value)).fillna(False).to_numpy(bool)
    else:
        alone = re.compile(rf"(?:^|[;；\n])\s*{re.escape(value)}\s*(?:$|[;；\n])", re.IGNORECASE).search
        found = np.array([bool(alone(cell)) for cell in _as_text(column)])
    if not found.any():
        commonest = pd.Series(_as_text(column.dropna())).str.split(JOINT).explode().value_counts().index
        shown = listing(masked(each)[:30] for each in commonest)
        raise InputError(
            f"where: no document's {column.name} is {value!r}. Its values are: {shown}.",
            f"where：没有哪篇文档的“{column.name}”是 {value!r}。这一列的取值有：{shown}。",
        )
    return found


def _as_text(column: pd.Series) -> list[str]:
    return ["" if missing else word(cell) for cell, missing in zip(column.tolist(), column.isna(), strict=True)]


def _span(column: pd.Series, value: str) -> tuple[Any, Any]:
    """The first and last of what a value covers: "2019" is a whole year of dates, and "2019-03" a month."""
    if column.dtype.kind == "M" and (read := when(value)).year:
        has_day = len(re.findall(r"\d+|[A-Za-z]{3,}", value)) > 2 or (value.isdigit() and len(value) != 6)
        period = pd.Period(read.date or str(read.year), "Y" if not read.date else "D" if has_day else "M")
        return period.start_time, period.end_time
    if column.dtype.kind not in "iuf":
        raise InputError(
            f"where: a range needs numbers or dates, and {column.name} or {value!r} is neither.",
            f"where：范围只适用于数字或日期，而“{column.name}”或 {value!r} 两者都不是。",
        )
    try:
        return (float(value.removesuffix("年")),) * 2
    except ValueError:
        raise InputError(
            f"where: {column.name} holds numbers, and {value!r} is not one.",
            f"where：“{column.name}”是数值列，而 {value!r} 不是数字。",
        ) from None
