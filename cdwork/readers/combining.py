"""Joins the tables of one export into one corpus, checking that they belong together."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from cdwork.messages import InputError, Text, listing
from cdwork.model import Corpus, Network
from cdwork.readers.choices import KINDS
from cdwork.readers.documents import one_case

# The first of these that is present gives the documents.
WITH_DOCUMENTS = ("selection", "matched", "segmented", "keywords", "text")


def combine(parts: list[Corpus | Network], related: bool = True) -> Corpus | Network:
    """One corpus from an export's tables. Unless known to be `related`, all must be GooSeeker's kinds."""
    lists = [p for p in parts if isinstance(p, Corpus) and p.source.kind == KINDS["frequencies"]]
    if len(parts) == 1 or len(lists) == len(parts):
        return parts[0]
    records = [p for p in parts if isinstance(p, Corpus) and p.source.kind == KINDS["keywords"]]
    if related and len(records) == len(parts):
        return _stacked(records)
    tables = {str(p.source.kind): p for p in parts if isinstance(p, Corpus) and p not in lists}
    strangers = not related and tables.keys() & {KINDS["keywords"], KINDS["text"]}
    if strangers or len(tables) + len(lists) < len(parts):
        named = listing(f"{part.source.name} ({part.source.kind})" for part in parts)
        raise InputError(f"These files are not the tables of one export: {named}. Read one at a time.")
    matrix = tables.get(KINDS["coword"])
    documents = [tables[KINDS[kind]] for kind in WITH_DOCUMENTS if KINDS[kind] in tables]
    corpus = documents[0] if documents else tables[KINDS["coword"]]
    for part in (*tables.values(), *lists):
        if part is not corpus and 2 * len({*corpus.words} & {*part.words}) < min(map(_size, (corpus, part))):
            raise InputError(
                f"{corpus.source.name} and {part.source.name} have few words in common, so they are not "
                "tables of one export. Read one at a time."
            )
    for other in documents[1:]:
        corpus = _with_texts(corpus, other)
    if matrix is not None and documents:
        corpus = _checked_against(corpus, matrix)
    for listed in sorted(lists, key=_size):
        corpus = _with_list(corpus, listed)
    return corpus


def _stacked(parts: list[Corpus]) -> Corpus:
    """One after another, the records of a search that its database exported a few hundred at a time."""
    position = {word: n for n, word in enumerate(dict.fromkeys(word for part in parts for word in part.words))}
    texts: list[str] = []
    blocks, names = [], []
    for part in parts:
        counts, columns = part.need_documents("Joining"), np.array([position[word] for word in part.words])
        rows = counts.shape[0]
        blocks.append(
            sparse.csr_array((counts.data.copy(), columns[counts.indices], counts.indptr), (rows, len(position)))
        )
        texts += part.texts or [""] * rows
        names += [f"{part.source.name} {name}" for name in part.document_ids or range(1, rows + 1)]
    joined = Corpus(
        tuple(position),
        sparse.vstack(blocks, format="csr"),
        texts=tuple(texts) if any(texts) else None,
        document_ids=tuple(names),
        chosen=False,
        source=parts[0].source,
    )
    files = listing(part.source.name for part in parts)
    return _noting(one_case(joined), f"Joined the records of {files}.", f"已合并以下文件的记录：{files}。")


def _size(corpus: Corpus) -> int:
    return len(corpus.words)


def _noting(corpus: Corpus, en: str, zh: str) -> Corpus:
    return replace(corpus, source=corpus.source.noting(Text(en, zh)))


def _unused(corpus: Corpus, other: Corpus) -> Corpus:
    name = other.source.name
    return _noting(
        corpus, f"{name} ({other.source.kind}) was not needed.", f"{name}（{other.source.kind.zh}）无需使用。"
    )


def _restricted(corpus: Corpus, words: tuple[str, ...]) -> Corpus:
    position = {word: n for n, word in enumerate(corpus.words)}
    return replace(corpus.select(np.array([position[w] for w in words if w in position])), chosen=True)


def _with_texts(corpus: Corpus, other: Corpus) -> Corpus:
    if corpus.texts is not None or not (corpus.document_ids and other.document_ids and other.texts):
        return _unused(corpus, other)
    texts = dict(zip(other.document_ids, other.texts, strict=True))
    found = sum(identifier in texts for identifier in corpus.document_ids)
    if not found or len(texts) < len(other.texts):
        return _unused(corpus, other)
    return _noting(
        replace(corpus, texts=tuple(texts.get(identifier, "") for identifier in corpus.document_ids)),
        f"The texts of {found:,} documents come from {other.source.name}.",
        f"{found:,} 篇文档的原文取自 {other.source.name}。",
    )


def _checked_against(corpus: Corpus, matrix: Corpus) -> Corpus:
    """The documents, for the matrix's words, if they give the matrix's counts."""
    ours, theirs = corpus.source.name, matrix.source.name
    held = set(corpus.words)
    if missing := [word for word in matrix.words if word not in held]:
        problem = f"only {theirs} has {listing(missing)}"
    else:
        narrowed = _restricted(corpus, matrix.words)
        rows, columns = (narrowed.cooccurrence != matrix.cooccurrence).nonzero()
        if not len(rows):
            if left := sorted(held.difference(matrix.words)):
                narrowed = _noting(
                    narrowed,
                    f"Words that are not in {theirs}, set aside: {listing(left)}.",
                    f"已略去不在 {theirs} 中的词：{listing(left, separator='、')}。",
                )
            return _noting(narrowed, f"Its co-word counts agree with {theirs}.", f"共现次数与 {theirs} 一致。")
        i, j = rows[0], columns[0]
        problem = (
            f"{matrix.words[i]} and {matrix.words[j]} share {narrowed.cooccurrence[i, j]:.12g} documents "
            f"in the first and {matrix.cooccurrence[i, j]:.12g} in the second"
        )
    if corpus.source.kind == KINDS["selection"]:
        raise InputError(f"{ours} and {theirs} disagree: {problem}. Export both again, or read just one.")
    # Text may have been segmented or matched differently from the matrix, which is the user's own choice.
    return _noting(
        matrix,
        f"{ours} was set aside, because it and {theirs} disagree: {problem}.",
        f"{ours} 的词或共现次数与 {theirs} 不一致，未予使用。",
    )


def _with_list(corpus: Corpus, listed: Corpus) -> Corpus:
    name = listed.source.name
    # A frequency table lists every word, whereas 选词结果 lists those that the user picked.
    if not corpus.chosen and "词频" not in name:
        corpus = _restricted(corpus, listed.words)
        count = len(corpus.words)
        return _noting(corpus, f"Kept the {count:,} words listed in {name}.", f"保留了 {name} 所列的 {count:,} 个词。")
    if corpus.frequency is not None:
        return _unused(corpus, listed)
    known = {} if listed.word_counts is None else dict(zip(listed.words, listed.word_counts, strict=True))
    frequency, pairs = np.array([known.get(word, 0.0) for word in corpus.words]), corpus.cooccurrence
    if not known or (pairs.data > frequency[pairs.indices]).any():
        return _noting(
            corpus,
            f"{name} was set aside: it has no document frequencies (文档频率) that fit the matrix.",
            f"{name} 中没有与矩阵相符的文档频率，未予使用。",
        )
    corpus = replace(corpus, word_counts=frequency)
    return _noting(corpus, f"Document frequencies come from {name}.", f"文档频率取自 {name}。")
