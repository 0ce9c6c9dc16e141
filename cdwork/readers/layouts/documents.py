"""Counts the words of records: their keywords, matched words, segmented text or prose."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from cdwork.messages import InputError, Text, joined, listing, progress, spaced
from cdwork.model import DOCUMENT, PAPER, Corpus
from cdwork.model.keys import keys_of, paper_identities, text_identities
from cdwork.readers.formats.tables import header_only
from cdwork.readers.layouts import account
from cdwork.readers.layouts.duplicates import distinct_rows, ways_to_repeat
from cdwork.readers.layouts.record_table import document_ids, record_table
from cdwork.readers.layouts.word_column import Chosen, choose
from cdwork.readers.limits import MOST_DISTINCT_WORDS, within
from cdwork.readers.read_options import ReadOptions, source_of
from cdwork.readers.records import Records
from cdwork.readers.wordlists import word_list
from cdwork.text import headings, segmenting
from cdwork.text.cleaning import HAN, spread, word
from cdwork.text.languages import foreign_language, foreign_script
from cdwork.text.phrases import join_phrases
from cdwork.text.privacy import CONTACT
from cdwork.text.segmenting import Segmenter
from cdwork.text.separators import splitter
from cdwork.text.spellings import one_spelling, respelt
from cdwork.text.tokens import Tokens

BATCH = 1000  # documents, between looks at the progress and the limit


def counted_corpus(records: Records, options: ReadOptions) -> Corpus:
    if not len(records):
        raise header_only(records.name)
    chosen, table = choose(records, options), record_table(records)
    kind = chosen.kind
    sifted = kind not in ("matched", "segmented") and options.given.get("duplicates") != "keep"
    ways = ways_to_repeat(records, table, chosen) if sifted else {}
    rows = distinct_rows(records, ways.values(), chosen)
    repeats = len(records) - len(rows)
    _note_duplicates(records, repeats)
    if kind == "text" and not (records.headed or records.tagged):  # blank lines only part paragraphs
        rows = rows[[bool(chosen.cells[row]) for row in rows.tolist()]]
    whole = len(rows) == len(records)

    def kept(cells: list[str] | tuple[str, ...] | None) -> tuple[str, ...] | None:
        return None if cells is None else tuple(cells if whole else (cells[row] for row in rows.tolist()))

    cells = kept(chosen.cells) or ()
    words, counts, steps = _count(records, cells, kind, options)
    unit = PAPER if records.are_papers else DOCUMENT
    told = (account.size(records, len(rows), repeats, list(ways)), *account.field(records, chosen, unit), *steps)
    table = table if whole else table.iloc[rows].reset_index(drop=True)
    # Whichever column gives the words, a document is known by its text where it has one.
    contents = kept(records.fields.get("text")) or cells
    identities = text_identities(contents, kept(_own_ids(records)) or ())
    corpus = Corpus(
        words,
        counts,
        texts=kept(_texts(records, chosen)),
        document_ids=kept(document_ids(records)) or (None if whole else tuple((rows + 1).tolist())),
        chosen=kind == "matched",
        source=replace(source_of(records.name, kind, records.notes), unit=unit, account=told),
        record_table=table,
        keys=keys_of(paper_identities(table, identities) if records.are_papers else identities, table),
    )
    return _without(corpus, _listed(options, "stop_words", [], corpus))


def _own_ids(records: Records) -> list[str]:
    """As the files give them, even where those of several files clash and so cannot be the index."""
    labels = list(records.columns)
    return next((records.columns[labels[each]] for each in headings.headed(labels, "id")), [""] * len(records))


def _listed(options: ReadOptions, name: str, default: list[str], corpus: Corpus | None = None) -> list[str]:
    words = word_list(name, options.use(name, default), corpus)
    if name in options.given:
        options.word_lists[name] = words
    return words


def _note_duplicates(records: Records, number: int) -> None:
    if number:
        records.note(
            f"Duplicates removed: {number:,} of {len(records):,} records repeated another's DOI, its title, year "
            "and first author, or its text. duplicates='keep' keeps them.",
            f"已去除重复记录：{len(records):,} 条记录中有 {number:,} 条与其他记录的 DOI 相同，"
            "或题名、年份和第一作者相同，或正文相同。如需保留，请设置 duplicates='keep'。",
        )


def _texts(records: Records, chosen: Chosen) -> list[str] | None:
    """What to quote from each document."""
    if chosen.field == "abstract":
        fields = ["abstract", "title"]
    elif chosen.kind == "text":
        return chosen.cells
    else:
        fields = [name for name in ("text", "abstract", "title") if name != chosen.field]
    found = [records.fields[name] for name in fields if name in records.fields]
    return [next(filter(None, row), "") for row in zip(*found, strict=True)] or None


def _segmenter(records: Records, cells: tuple[str, ...], options: ReadOptions) -> tuple[Segmenter, list[Text]]:
    """What cuts these texts into words, and its steps as a methods paragraph states them."""
    if language := foreign_language(spread(cells)):
        raise InputError(
            f"{records.name} seems to be in {language}, and cdwork cuts only Chinese and English into words. Segment "
            "it first, with spaces between the words, and give kind='segmented'.",
            f"{records.name} 似乎是{language.zh}，而 cdwork 只能对中文和英文分词。请先自行分词，"
            "词与词之间用空格隔开，再设置 kind='segmented'。",
        )
    chinese = sum(map(bool, map(HAN.search, cells)))
    tags = _listed(options, "pos", segmenting.DEFAULT_POS) if chinese else segmenting.DEFAULT_POS
    if chinese:
        records.notes.append(segmenting.as_chinese(tags))
    if english := any(cell.isascii() and len(cell) > 20 for cell in cells) or not chinese:
        records.notes.append(segmenting.AS_ENGLISH)
    if foreign := [name for name in map(foreign_script, cells) if name]:
        names = joined(sorted(set(foreign)), Text(", ", "、"))
        records.note(
            f"Documents in another language ({names}), left without words: {len(foreign):,}.",
            f"有 {len(foreign):,} 篇文档使用其他语言（{names.zh}），未作分词。",
        )
    own = _listed(options, "user_words", [])
    return Segmenter(own, tags), account.segmenting(tags if chinese else None, english, own)


def _count(
    records: Records, cells: tuple[str, ...], kind: str, options: ReadOptions
) -> tuple[tuple[str, ...], sparse.csr_array, list[Text]]:
    """The words, their counts in each document, and the steps that gave them."""
    steps = [account.SEGMENTED_BEFORE] if kind == "segmented" else []
    if kind == "text":
        segmenter, steps = _segmenter(records, cells, options)
        tokens = join_phrases(_tokens(records.name, cells, segmenter.cut, segmenter.word))
    else:
        tokens = _tokens(records.name, cells, splitter(spread(cells), kind, options.use("word_separator")), word)
    merges: dict[str, str] = {}
    if kind in ("keywords", "text", "names"):
        tokens, merges = one_spelling(tokens, plurals=kind != "names")
    if merges:
        shown = listing((f"{variant} → {kept}" for variant, kept in sorted(merges.items())), 3)
        records.note(f"Merged the spellings of one word: {shown}.", f"已合并同一个词的不同写法：{shown}。")
        steps.append(account.spellings(len(merges)))
    counts = tokens.matrix()
    if empty := int((np.diff(counts.indptr) == 0).sum()):
        records.note(f"Documents with no words: {empty:,}.", f"没有任何词的文档：{empty:,} 篇。")
    return tuple(tokens.words), counts, steps


def _tokens(
    name: str, cells: Sequence[str], cut: Callable[[str], Iterable[Any]], clean: Callable[[Any], str]
) -> Tokens:
    """Cleaning each distinct piece is far quicker than cleaning each use of it."""
    starts = progress(range(0, len(cells), BATCH), label=Text(f"Reading {name}", f"正在读取 {name}"))
    batches = (map(cut, cells[start : start + BATCH]) for start in starts)
    unit = Text("or more distinct words", "不同的词数")
    pieces = Tokens.of(batches, lambda distinct: within(name, distinct, MOST_DISTINCT_WORDS, unit))
    return pieces.renamed(map(clean, pieces.words))


def _without(corpus: Corpus, stop: list[str]) -> Corpus:
    """Drop stop words, phone numbers and the like, and what segmenting left of the punctuation."""
    unwanted = set(map(str.casefold, [*stop, *respelt(corpus, stop).values()]))
    segmented = corpus.source.layout == "segmented"
    listed = [w for w in corpus.words if w.casefold() in unwanted or (segmented and not any(map(str.isalnum, w)))]
    private = [w for w in corpus.words if len(w) > 5 and CONTACT.search(w)]
    gone = {*listed, *private}
    if len(corpus.words) - len(gone) < 2:
        raise InputError(
            f"{corpus.source.name}, read as {corpus.source.kind}, gives fewer than two words.",
            f"{corpus.source.name} 被识别为{spaced(corpus.source.kind.zh)}，但从中得到的词不足两个。",
        )
    if listed or stop:
        shown = listing(listed, separator=" ")
        corpus = corpus.noting(
            Text(f"Stop words and punctuation set aside: {shown or 'none'}", f"已去除的停用词和标点：{shown or '无'}")
        )
    if listed:
        corpus = corpus.stating(account.stop_words(listed))
    if private:
        corpus = corpus.noting(
            Text(
                f"Phone numbers, e-mail addresses and identity numbers set aside: {len(private):,}.",
                f"已去除电话号码、电子邮箱和身份证号：{len(private):,} 个。",
            )
        )
    return corpus.select(np.flatnonzero([w not in gone for w in corpus.words])) if gone else corpus
