"""All the words of all the documents, in order and as numbers, on their way to a document-word matrix."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

GAP = -1  # stands where a stop word or a mark was


@dataclass(frozen=True)
class Tokens:
    """Document d is `codes[starts[d]:starts[d + 1]]`, and a code is a position in `words` or a `GAP`."""

    words: Sequence[Any]
    codes: np.ndarray
    starts: np.ndarray

    @classmethod
    def of(cls, batches: Iterable[Iterable[Iterable[Any]]], check: Callable[[int], None]) -> Self:
        """From batches of documents. `check` is told the number of distinct pieces after each batch."""
        pieces: dict[Any, int] = defaultdict(count().__next__)
        codes, starts = array("i"), array("i", [0])
        for batch in batches:
            for document in batch:
                codes.extend(map(pieces.__getitem__, document))
                starts.append(len(codes))
            check(len(pieces))
        return cls(list(pieces), np.asarray(codes), np.asarray(starts))

    def renamed(self, names: Iterable[str]) -> Self:
        """With a new name for each word. Words of one name become one, and those with a blank name gaps."""
        new_codes, words = pd.factorize(np.array([name or None for name in names], dtype=object))
        return replace(self, words=words.tolist(), codes=np.append(new_codes, GAP).astype(np.int32)[self.codes])

    def uses(self) -> np.ndarray:
        return np.bincount(self.codes + 1, minlength=len(self.words) + 1)[1:]

    def matrix(self) -> sparse.csr_array:
        real = self.codes != GAP
        before = np.zeros(len(real) + 1, np.int32)
        np.cumsum(real, out=before[1:])
        parts = np.ones(before[-1]), self.codes[real], before[self.starts]
        return sparse.csr_array(parts, shape=(len(self.starts) - 1, len(self.words)))
