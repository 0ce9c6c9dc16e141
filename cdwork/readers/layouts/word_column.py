"""Chooses the column that gives the documents their words, and how to read it. Every row has a say."""

import re
from dataclasses import dataclass

from cdwork.messages import NOTHING, InputError, Text, listing, unknown
from cdwork.readers.layouts.columns import Wordiness, length, may_hold_words, wordiness
from cdwork.readers.read_options import ReadOptions
from cdwork.readers.records import WORD_FIELDS, Records, filled
from cdwork.text import headings
from cdwork.text.cleaning import spread, word
from cdwork.text.separators import is_listed, splitter

KIND_OF_FIELD = {
    "matched": "matched",
    "segmented": "segmented",
    "keywords": "keywords",
    "index": "keywords",
    "authors": "names",
    "institutions": "names",
}
FEWEST_WITH_KEYWORDS = 0.2  # of the records that have a text; with fewer, keywords would speak for too few


@dataclass
class Chosen:
    """The cells to read, the columns that they came from, and their field if they are a known one."""

    cells: list[str]
    labels: list[str]
    field: str | None = None
    kind: str = ""


def choose(records: Records, options: ReadOptions) -> Chosen:
    wanted, asked = options.use("column"), options.use("kind")
    chosen = _best(records, asked) if wanted is None else _named(records, wanted)
    if not (sample := spread(chosen.cells)):
        raise InputError(
            f"{records.name} has a header but nothing under {chosen.labels[0]}.",
            f"{records.name} 有表头，但 {chosen.labels[0]} 列下面没有内容。",
        )
    if asked not in (None, "lines"):
        chosen.kind = asked
    elif chosen.field in KIND_OF_FIELD:
        chosen.kind = KIND_OF_FIELD[chosen.field]
    elif "word_separator" in options.given:
        chosen.kind = "segmented"
    elif chosen.field in ("abstract", "title"):
        chosen.kind = "text"
    elif chosen.field is None and "title" in records.fields and _are_lists(sample, records.tagged):
        chosen.kind = "keywords"
    else:
        chosen.kind = "segmented" if is_listed(sample) else "text"
    if wanted is None and records.headed and len(records.columns) > 1:
        _note_choice(records, chosen)
    return chosen


def _named(records: Records, wanted: str) -> Chosen:
    labels = list(records.columns)
    position = None if wanted in records.fields and wanted not in labels else headings.find(labels, wanted)
    if position is None:
        if (name := headings.field_of(wanted)) in records.fields:
            return _field(records, str(name))
        known = dict.fromkeys([*records.fields.keys() - {"id"}, *(label[:30] for label in labels[:80])])
        raise unknown(Text(f"column of {records.name}:", f"{records.name} 的列"), wanted, known)
    label = labels[position]
    name = next((name for name, origins in records.origins.items() if label in origins and name != "id"), None)
    if name in ("authors", "institutions"):
        return _field(records, name)
    return Chosen(filled(records.columns[label]), [label], name)


def _field(records: Records, name: str) -> Chosen:
    return Chosen(records.fields[name], records.origins[name][:1], name)


def _best(records: Records, asked: str | None) -> Chosen:
    fields = records.fields
    if asked in ("matched", "segmented", "keywords") and asked in fields:
        return _field(records, asked)
    lists: list[str] = [name for name in ("matched", "segmented", "keywords", "index") if name in fields]
    for name in lists if asked != "text" else ():
        if name in ("matched", "segmented") or _keywords_serve(records, name):
            return _field(records, name)
    if "text" in fields and length(spread(fields["text"], 50)) >= 3:
        return _field(records, "text")
    if "abstract" in fields:
        return _titles_and_abstracts(records)
    least = Wordiness.PROSE if fields.keys() & {"text", "title"} else Wordiness.PHRASES
    if not records.tagged and (guess := _by_content(records, least)):
        return guess
    for name in ("text", "title", *lists):
        if name in fields:
            return _field(records, name)
    if len(records.columns) == 1:
        return Chosen(filled(*records.columns.values()), [*records.columns])
    raise InputError(
        f"Cannot tell what {records.name} holds. Its columns are: {listing(label[:30] for label in records.columns)}. "
        "Name the one with keywords or text with the option column, or the layout with the option kind.",
        f"无法判断 {records.name} 的内容。它有这些列：{listing(label[:30] for label in records.columns)}。"
        "请用 column 选项指定关键词或正文所在的列，或用 kind 选项指明文件类型。",
    )


def _keywords_serve(records: Records, name: str) -> bool:
    """Not if few records have any, nor if each has just one, as when a scraper notes its search term."""
    cells, texts = records.fields[name], records.fields.get("text") or records.fields.get("abstract")
    if name == "index" and "text" in records.fields:
        return False
    if texts and sum(map(bool, cells)) < FEWEST_WITH_KEYWORDS * sum(map(bool, texts)):
        return False
    sample = spread(cells)
    cut = splitter(sample, "keywords", None)
    if texts and len(sample) <= 10 and len(cells) > 10 * len(sample) and "text" in records.fields:
        return False  # a few searches, even of several words each
    return any(sum(map(bool, map(word, cut(cell)))) > 1 for cell in sample) or not (texts or "title" in records.fields)


def _titles_and_abstracts(records: Records) -> Chosen:
    chosen = _field(records, "abstract")
    if "title" in records.fields:
        pairs = zip(records.fields["title"], chosen.cells, strict=True)
        chosen.cells = ["\n".join(filter(None, pair)) for pair in pairs]
        chosen.labels = [records.origins["title"][0], *chosen.labels]
    return chosen


def _by_content(records: Records, least: Wordiness) -> Chosen | None:
    """The column with far the most to say, among those of this `wordiness` or more."""
    scores = {}
    for label, cells in records.columns.items():
        if may_hold_words(label) and (sample := spread(filled(cells), 100)) and (level := wordiness(sample)) >= least:
            scores[label] = level, length(sample) * len(set(cells))
    if not scores:
        return None
    best = max(scores, key=scores.__getitem__)
    rivals = [
        label for label, (level, size) in scores.items() if level == scores[best][0] and 2 * size > scores[best][1]
    ]
    if len(rivals) > 1:
        raise InputError(
            f"{records.name} has several columns that could be its keywords or text: "
            f"{listing(label[:30] for label in rivals)}. Name one with the option column.",
            f"{records.name} 中有多列都可能是关键词或正文：{listing(label[:30] for label in rivals)}。"
            "请用 column 选项指定其中一列。",
        )
    return Chosen(filled(records.columns[best]), [best])


def _are_lists(sample: list[str], tagged: bool) -> bool:
    """Whether a column of a bibliography lists things, such as categories or cited works."""
    several = sum(bool(re.search(r"[;；|\n]" if tagged else "[;；|]", cell)) for cell in sample)
    return 4 * several > len(sample) and (tagged or is_listed(sample)) and not re.search("[。！？]", "".join(sample))


def _note_choice(records: Records, chosen: Chosen) -> None:
    """Say what was read, and what else could have been."""
    read = chosen.labels
    others = [records.origins[name][0] for name in WORD_FIELDS if name in records.origins and name != chosen.field]
    if chosen.field in (None, "text") and not records.tagged:
        others += [
            label
            for label, cells in records.columns.items()
            if label not in (*read, *others)
            and may_hold_words(label)
            and wordiness(spread(cells, 50)) is Wordiness.PROSE
        ]
    rest = Text(f", not from {listing(others, 4)}", f"，未使用 {listing(others, 4, '、')}") if others else NOTHING
    records.note(
        f"The words come from the column {' and '.join(read)}{rest}; the option column changes this.",
        f"词取自 {' 和 '.join(read)} 列{rest.zh}；可用 column 选项指定。",
    )
