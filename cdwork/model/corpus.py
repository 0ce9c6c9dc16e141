"""Words, the documents that hold them, and what is known about each document."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork.messages import InputError, Text, listing
from cdwork.model.arrays import frozen, sort_order, with_values
from cdwork.model.keys import count_identities, keys_of, text_identities
from cdwork.model.result import Result, Source
from cdwork.model.steps import Step
from cdwork.text.privacy import masked

THIS = Text("This", "这一项")


@dataclass(frozen=True, eq=False, repr=False)
class Corpus(Result):
    """Words and how they occur together. It holds `documents` or `pair_counts`; a word list has neither.

    Attributes
    ----------
    documents
        How often each word (column) occurs in each document (row).
    pair_counts, word_counts
        For a file with no documents: the symmetric co-word counts with an empty diagonal, and
        each word's document frequency if it is known.
    texts, document_ids
        One for each document, when the file has them.
    chosen
        Whether the user chose the words. If not, `network` draws a few to stand for the rest.
    record_table
        What `records` gives a copy of, without its index.
    whole
        If these words were drawn to stand for the themes of a larger corpus, that corpus.
    keys
        What `document_keys` gives, once it is settled. No later edit changes a document's key.
    steps
        The steps that made it, in order.
    """

    words: tuple[str, ...]
    documents: sparse.csr_array | None = None
    pair_counts: sparse.csr_array | None = None
    word_counts: np.ndarray | None = None
    texts: Sequence[str] | None = None
    document_ids: Sequence[str | int] | None = None
    chosen: bool = True
    whole: "Corpus | None" = None
    source: Source = field(default_factory=Source)
    record_table: pd.DataFrame | None = None
    keys: np.ndarray | None = None
    steps: tuple[Step, ...] = ()

    @property
    def records(self) -> pd.DataFrame | None:
        """A row for each document, or None if there are no documents.

        `title`, `year`, `date`, `authors`, `institutions`, `source` and `doi` come first, where they are
        known. The file's own columns follow under their own headings. Nothing in it is masked.
        """
        if self.documents is None:
            return None
        if self.record_table is None:
            return pd.DataFrame(index=self.document_index)
        return self.record_table.copy().set_axis(self.document_index)

    @cached_property
    def document_index(self) -> pd.Index:
        """The documents' ids, or else their numbers from 1, as the index of a table."""
        rows = self.need_documents().shape[0]
        return pd.Index(range(1, rows + 1) if self.document_ids is None else self.document_ids, name="document")

    @cached_property
    def document_keys(self) -> np.ndarray:
        """A key for each document, made from its content. Saved choices name documents by these."""
        if self.keys is not None:
            return self.keys
        contents = count_identities(self.words, self.need_documents())
        if self.texts is not None:
            contents = [text or counts for text, counts in zip(self.texts, contents, strict=True)]
        own_ids = [""] * len(contents) if self.document_ids is None else self.document_ids
        return frozen(keys_of(text_identities(contents, own_ids), self.record_table))

    def keyed(self) -> Self:
        """The same corpus with its keys settled, so that they outlast a change to its words."""
        return self if self.documents is None or self.keys is not None else replace(self, keys=self.document_keys)

    @cached_property
    def quoted_titles(self) -> tuple[str, ...] | None:
        """The titles as any output shows them: with personal details masked."""
        if self.record_table is None or "title" not in self.record_table:
            return None
        return tuple(map(masked, self.record_table["title"].fillna("")))

    @cached_property
    def quoted_texts(self) -> tuple[str, ...] | None:
        """The texts as any output shows them: with personal details masked."""
        return None if self.texts is None else tuple(map(masked, self.texts))

    def noting(self, *notes: Text) -> Self:
        return replace(self, source=self.source.noting(*notes))

    def stating(self, *sentences: Text) -> Self:
        """The same corpus, with more said of its reading for the methods paragraph."""
        return replace(self, source=replace(self.source, account=self.source.account + sentences))

    def after(self, step: Step) -> Self:
        """The same corpus, with the step that has just made it."""
        return replace(self, steps=(*self.steps, step))

    def need_documents(self, purpose: Text = THIS) -> sparse.csr_array:
        """The document-word counts, or an error that says which export has them."""
        if self.documents is None:
            raise InputError(
                f"{purpose} needs documents, and {self.source.name} has none. "
                "Add GooSeeker's selection matrix (选词矩阵).",
                f"{purpose.zh}需要文档数据，而 {self.source.name} 中没有。请加入 GooSeeker 的选词矩阵。",
            )
        return self.documents

    @cached_property
    def present(self) -> sparse.csr_array:
        """The 0/1 document-word matrix."""
        documents = self.need_documents()
        if documents.data.min(initial=1) > 0:  # as is usual, so that the two can share their positions
            return frozen(
                sparse.csr_array((np.ones(documents.nnz), documents.indices, documents.indptr), documents.shape)
            )
        return frozen(with_values(documents, documents.data > 0))

    @cached_property
    def cooccurrence(self) -> sparse.csr_array:
        """The number of documents that each two words share. The diagonal is empty."""
        if self.pair_counts is not None:
            return self.pair_counts
        if self.documents is None:
            raise InputError(
                f"{self.source.name} is a word list, which does not say which words occur together. "
                "Add its export's co-word matrix (共词矩阵) or selection matrix (选词矩阵).",
                f"{self.source.name} 是词表，看不出哪些词共同出现。请加入同一次导出的共词矩阵或选词矩阵。",
            )
        from cdwork._util.pair_counts import shared_documents  # numba is slow to import

        return frozen(shared_documents(self.present))

    @cached_property
    def frequency(self) -> np.ndarray | None:
        """The number of documents that hold each word, if known."""
        if self.documents is None:
            return self.word_counts
        held = self.documents.indices[self.documents.data > 0]
        return frozen(np.bincount(held, minlength=len(self.words)).astype(float))

    def select(self, positions: np.ndarray) -> Self:
        """The corpus of the words at these positions, in this order."""
        return replace(
            self,
            words=tuple(self.words[position] for position in positions),
            documents=None if self.documents is None else self.documents[:, positions],
            pair_counts=None if self.pair_counts is None else self.pair_counts[positions][:, positions],
            word_counts=None if self.word_counts is None else self.word_counts[positions],
        )

    def take(self, rows: np.ndarray) -> Self:
        """The corpus of the documents in these rows, which keep their ids."""
        return replace(
            self,
            documents=self.need_documents()[rows],
            texts=None if self.texts is None else tuple(self.texts[row] for row in rows),
            document_ids=tuple(self.document_index[rows]),
            keys=self.document_keys[rows],
            record_table=None if self.record_table is None else self.record_table.iloc[rows].reset_index(drop=True),
        )

    def commonest(self, n: int | None = None) -> np.ndarray:
        """The positions of the n commonest words, or of the best connected. Ties go by spelling."""
        score = self.cooccurrence.sum(axis=1) if self.frequency is None else self.frequency
        n = min(n or len(score), len(score))
        contenders = np.flatnonzero(score >= np.partition(score, -n)[-n])
        contenders = contenders[sort_order([self.words[position] for position in contenders])]
        return contenders[np.argsort(-score[contenders], kind="stable")[:n]]

    def top(self, n: int) -> "Corpus":
        """The n commonest words, which a network then takes as they are."""
        if self.whole is not None:
            return self.whole.top(n)
        if n >= len(self.words):
            return replace(self, chosen=True).after(Step("edit", {"top": n}))
        basis = Text("most connected", "共现最多") if self.frequency is None else Text("most frequent", "最常见")
        note = Text(
            f"Kept the {n:,} {basis} of {len(self.words):,} words; the option top changes this.",
            f"在 {len(self.words):,} 个词中保留了{basis.zh}的 {n:,} 个；可用 top 选项调整。",
        )
        stated = Text(
            f"Of {len(self.words):,} words, the {n:,} {basis} were kept.",
            f"从 {len(self.words):,} 个词中选取{basis.zh}的 {n:,} 个。",
        )
        step = Step("edit", {"top": n}, account=stated)
        return replace(self.keyed().select(self.commonest(n)), chosen=True).noting(note).after(step)

    def frequent(self, least: int) -> "Corpus":
        """The words in this many documents or more, which a network then takes as they are."""
        if self.whole is not None:
            return self.whole.frequent(least)
        if self.frequency is None:
            raise InputError(
                f"min_frequency needs each word's frequency, which {self.source.name} lacks. Add GooSeeker's word "
                "list (词频) or selection matrix (选词矩阵), or use the option top.",
                f"min_frequency 需要各词的文档频率，而 {self.source.name} 中没有。"
                "请加入 GooSeeker 的词频表或选词矩阵，或改用 top 选项。",
            )
        kept = np.flatnonzero(self.frequency >= least)
        if len(kept) < 2:
            usable = np.sort(self.frequency)[-2:][0]
            raise InputError(
                f"min_frequency={least} leaves fewer than two words. Use {usable:.0f} or less.",
                f"min_frequency={least} 使剩下的词不足两个。请改为 {usable:.0f} 或更小的值。",
            )
        note = Text(
            f"Kept the {len(kept):,} of {len(self.words):,} words with a frequency of {least:,} or more.",
            f"在 {len(self.words):,} 个词中保留了频次不低于 {least:,} 的 {len(kept):,} 个。",
        )
        stated = Text(
            f"Of {len(self.words):,} words, the {len(kept):,} in {least:,} or more {self.source.unit}s were kept.",
            f"从 {len(self.words):,} 个词中选取频次不低于 {least:,} 的 {len(kept):,} 个。",
        )
        step = Step("edit", {"min_frequency": least}, account=stated)
        return replace(self.keyed().select(kept), chosen=True).noting(note).after(step)

    def _summary(self) -> list[str]:
        size, words = len(self.words), listing(self.words)
        rows = None if self.documents is None else f"{self.documents.shape[0]:,}"
        documents = Text(f"{rows} documents", f"{rows} 篇文档") if rows else Text("no documents", "没有文档")
        columns = "" if self.record_table is None else listing(self.record_table.columns, 12)
        return [
            Text(f"Corpus: {size:,} words, {documents}", f"语料：{size:,} 个词，{documents.zh}"),
            self.source.reading,
            *self.source.notes,
            Text(f"Words: {words}", f"词：{words}"),
            *([Text(f"Records: {columns}", f"记录的列：{columns}")] if columns else []),
        ]
