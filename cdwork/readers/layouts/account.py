"""How documents were read, as sentences for a methods paragraph."""

from cdwork.messages import NOTHING, Text, counted, joined, listing
from cdwork.readers.layouts.word_column import Chosen
from cdwork.readers.records import Records

FIELDS = {
    "keywords": Text("keywords", "关键词"),
    "index": Text("index terms", "标引词"),
    "abstract": Text("abstract", "摘要"),
    "title": Text("title", "题名"),
    "text": Text("text", "正文"),
    "authors": Text("authors", "作者"),
    "institutions": Text("institutions", "机构"),
}
PARTS_OF_SPEECH = {
    "n": Text("nouns", "名词"),
    "v": Text("verbs", "动词"),
    "vn": Text("verbal nouns", "动名词"),
    "a": Text("adjectives", "形容词"),
    "d": Text("adverbs", "副词"),
    "j": Text("abbreviations", "简称"),
    "l": Text("set phrases", "习用语"),
    "i": Text("idioms", "成语"),
    "b": Text("attributive words", "区别词"),
    "eng": Text("English words", "英文词"),
    "all": Text("every part of speech", "全部词性"),
}
COMMA = Text(", ", "、")
SEGMENTED_BEFORE = Text("The text had been segmented beforehand.", "文本已事先分词。")


def size(records: Records, kept: int, repeats: int, ways: list[Text]) -> Text:
    """How many records there were, and the `ways` in which duplicates were sought."""
    formats, same = " / ".join(records.formats), joined(ways, Text(" or by ", "或"))
    form = Text(f" in {formats} format", f" {formats} 格式的") if formats else NOTHING
    read = Text(f"There were {kept + repeats:,} records{form}", f"共有 {kept + repeats:,} 条{form.zh}记录")
    if not ways:
        return Text(f"{read}, and duplicates were not removed.", f"{read.zh}，未作去重。")
    if not repeats:
        return Text(f"{read}, with no duplicates by {same}.", f"{read.zh}，按{same.zh}核对，未发现重复。")
    return Text(
        f"{read}; removing {counted(repeats, 'duplicate')}, found by {same}, left {kept:,}.",
        f"{read.zh}，按{same.zh}核对，去除 {repeats:,} 条重复记录后剩余 {kept:,} 条。",
    )


def field(records: Records, chosen: Chosen, unit: Text) -> list[Text]:
    """Which part of each record gave the words, if it had several."""
    if not records.headed or len(records.columns) == 1:
        return []
    part = FIELDS.get(chosen.field or "") or Text(f"column “{chosen.labels[0]}”", f"“{chosen.labels[0]}”一栏")
    if chosen.field == "abstract" and len(chosen.labels) > 1:
        part = Text("title and abstract", "题名和摘要")
    return [Text(f"The words were taken from each {unit}'s {part}.", f"以每篇{unit.zh}的{part.zh}为分析对象。")]


def segmenting(tags: list[str] | None, english: bool, own: list[str]) -> list[Text]:
    """`tags` are the parts of speech kept from Chinese, or None if there was no Chinese."""
    kept = joined([PARTS_OF_SPEECH.get(tag, Text(tag, f" {tag} ")) for tag in tags or ()], COMMA)
    in_chinese = Text(
        f"Chinese was segmented with jieba, keeping {kept}, without stop words or single characters.",
        f"中文用 jieba 分词，保留{kept.zh}，并去除停用词和单字。",
    )
    in_english = Text(
        "English was split into words in lower case, without stop words, numbers or single letters, and words that "
        "often stand together were joined into phrases.",
        "英文按单词切分并转为小写，去除停用词、数字和单个字母，经常连用的词合为词组。",
    )
    whole = Text(
        f"We kept {counted(len(own), 'term')} whole ({listing(own, 5)}).",
        f"另加入 {len(own):,} 个自定义词（{listing(own, 5, '、')}）。",
    )
    return [sentence for sentence, applies in ((in_chinese, tags), (in_english, english), (whole, own)) if applies]


def spellings(merged: int) -> Text:
    return Text(
        f"Spellings that differed only in case, hyphens or number were merged ({merged:,} in all).",
        f"仅大小写、连字符或单复数不同的写法视为同一个词（共合并 {merged:,} 种）。",
    )


def stop_words(words: list[str]) -> Text:
    return Text(
        f"We set aside {len(words):,} further stop words or marks ({listing(words, 5)}).",
        f"另去除 {len(words):,} 个停用词或符号（{listing(words, 5, '、')}）。",
    )
