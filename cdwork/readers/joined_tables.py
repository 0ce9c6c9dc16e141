"""Gives documents the columns of their export's other tables, matching the rows by 序号."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import islice

import pandas as pd

from cdwork.messages import InputError, Text, listing
from cdwork.model import Corpus
from cdwork.readers.layouts.columns import length
from cdwork.readers.layouts.record_table import record_table
from cdwork.readers.records import Records, unused
from cdwork.text.headings import RECORDED

CHECKED = 200  # documents, whose texts or words must agree in the two tables


def with_columns_of(corpus: Corpus, other: Records) -> Corpus | None:
    """The corpus with the other table's columns and texts, or None if the two share no ids."""
    if corpus.document_ids is None or "id" not in other.fields:
        return None
    ids, repeated = list(map(str, corpus.document_ids)), len(set(other.fields["id"])) < len(other)
    row_of = {name: row for row, name in reversed(list(enumerate(other.fields["id"])))}
    pairs = [(ours, row_of[name]) for ours, name in enumerate(ids) if name in row_of]
    if not pairs:
        return None
    _refuse_strangers(corpus, other, pairs, repeated)
    other = _one_row_each(other) if repeated else other
    theirs = record_table(other).set_axis(other.fields["id"]).reindex(ids).reset_index(drop=True)
    table = pd.DataFrame(index=theirs.index) if corpus.record_table is None else corpus.record_table.copy()
    same = {*RECORDED, *other.origins["id"], *other.origins.get("text", ()), *other.origins.get("date", ())}
    added = [
        label for label in theirs if label not in table or not (label in same or table[label].equals(theirs[label]))
    ]
    for label in added:
        table[unused(label, table)] = theirs[label]
    table = table[[*(name for name in RECORDED if name in table), *table.columns.drop(list(RECORDED), errors="ignore")]]
    if corpus.texts is None and "text" in other.fields:
        texts = dict(zip(other.fields["id"], other.fields["text"], strict=True))
        corpus = replace(corpus, texts=tuple(texts.get(name, "") for name in ids))
    return replace(corpus, record_table=table).noting(
        Text(
            f"{other.name} was joined by its ids, and gave {len(pairs):,} of {len(ids):,} documents these columns: "
            f"{listing(added) or 'none'}.",
            f"已按序号并入 {other.name}，为 {len(ids):,} 篇文档中的 {len(pairs):,} 篇补充了以下各列："
            f"{listing(added, separator='、') or '无'}。",
        )
    )


def _one_row_each(records: Records) -> Records:
    """A table with a row for each sentence, as one with a row for each document that lists its distinct values."""
    rows = defaultdict(list)
    for row, name in enumerate(records.fields["id"]):
        rows[name].append(row)

    def gathered(columns: dict[str, list[str]]) -> dict[str, list[str]]:
        return {
            label: ["; ".join(dict.fromkeys(cells[row] for row in own if cells[row])) for own in rows.values()]
            for label, cells in columns.items()
        }

    return replace(records, columns=gathered(records.columns), fields=gathered(records.fields))


def _refuse_strangers(corpus: Corpus, other: Records, pairs: list[tuple[int, int]], repeated: bool) -> None:
    """Every export counts from 1, so equal ids prove nothing unless the documents are the same too."""
    texts, counts = other.fields.get("text"), corpus.need_documents()
    listed = next(filter(None, map(other.fields.get, ("matched", "segmented", "keywords"))), None)
    agreeing = []
    for ours, theirs in islice(pairs, 0, None, len(pairs) // CHECKED + 1):
        words = [corpus.words[n].casefold() for n in counts.indices[counts.indptr[ours] : counts.indptr[ours + 1]]]
        if corpus.texts and texts and corpus.texts[ours] and texts[theirs]:
            short, long = sorted((re.sub(r"\W", "", text) for text in (corpus.texts[ours], texts[theirs])), key=len)
            agreeing.append(short[:20] in long)
        elif words and (listed or (texts and not repeated and length([texts[theirs]]) >= 8)):
            agreeing.append(any(each in (listed or texts or [])[theirs].casefold() for each in words))
    if 2 * sum(agreeing) < len(agreeing):
        raise InputError(
            f"{corpus.source.name} and {other.name} have different documents under the same ids, so they are not "
            "tables of one export. Read one at a time.",
            f"{corpus.source.name} 与 {other.name} 中序号相同的文档内容不同，不是同一次导出的表格。请逐个读取。",
        )
