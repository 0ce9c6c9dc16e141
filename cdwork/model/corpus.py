"""Words, the documents that hold them, and what is known about each document."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from cdwork.messages import InputError, Text, listing
from cdwork.model.arrays import frozen, with_values
from cdwork.model.result import Result, Source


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
        Whether the user chose the words. If not, `network` takes the top ones.
    salience
        Ranks the words for `top`, where frequency would be a poor guide.
    """

    words: tuple[str, ...]
    documents: sparse.csr_array | None = None
    pair_counts: sparse.csr_array | None = None
    word_counts: np.ndarray | None = None
    texts: Sequence[str] | None = None
    document_ids: Sequence[str] | None = None
    chosen: bool = True
    salience: np.ndarray | None = None
    source: Source = field(default_factory=Source)

    def need_documents(self, purpose: str) -> sparse.csr_array:
        """The document-word counts, or an error that says which export has them."""
        if self.documents is None:
            raise InputError(
                f"{purpose} needs documents, and {self.source.name} has none. "
                "Add GooSeeker's selection matrix (选词矩阵)."
            )
        return self.documents

    @cached_property
    def present(self) -> sparse.csr_array:
        """The 0/1 document-word matrix."""
        documents = self.need_documents("This")
        return frozen(with_values(documents, documents.data > 0))

    @cached_property
    def cooccurrence(self) -> sparse.csr_array:
        """The number of documents that each two words share. The diagonal is empty."""
        if self.pair_counts is not None:
            return self.pair_counts
        if self.documents is None:
            raise InputError(
                f"{self.source.name} is a word list, which does not say which words occur together. "
                "Add its export's co-word matrix (共词矩阵) or selection matrix (选词矩阵)."
            )
        from cdwork.counting import shared_documents  # numba is slow to import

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
            salience=None if self.salience is None else self.salience[positions],
        )

    def top(self, n: int) -> Self:
        """The n leading words: by salience if there is one, else by frequency. Ties go by spelling."""
        if n >= len(self.words):
            return replace(self, chosen=True)
        if self.salience is not None:
            score, basis = self.salience, Text("most topical", "主题性最强")
        elif self.frequency is not None:
            score, basis = self.frequency, Text("most frequent", "最常见")
        else:
            score, basis = self.cooccurrence.sum(axis=1), Text("most connected", "共现最多")
        contenders = np.flatnonzero(score >= np.partition(score, -n)[-n])
        leading = sorted(contenders, key=lambda position: (-score[position], self.words[position]))[:n]
        note = Text(
            f"Kept the {n:,} {basis} of {len(self.words):,} words; the option top changes this.",
            f"在 {len(self.words):,} 个词中保留了{basis.zh}的 {n:,} 个；可用 top 选项调整。",
        )
        return replace(self.select(np.array(leading)), chosen=True, source=self.source.noting(note))

    def _summary(self) -> list[str]:
        documents = "no documents" if self.documents is None else f"{self.documents.shape[0]:,} documents"
        return [
            f"Corpus: {len(self.words):,} words, {documents}",
            f"{self.source.name}, read as {self.source.kind}",
            *self.source.notes,
            f"Words: {listing(self.words)}",
        ]
