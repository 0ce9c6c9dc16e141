"""The excerpts that the view shows for each word and edge. Each shows all its words, marked."""

from itertools import islice, product
from typing import Any

import numpy as np

from cdwork.analysis.context import spellings
from cdwork.analysis.documents import leading_words
from cdwork.model import Corpus

MARK = "\x01"  # stands before and after each word to highlight
REACH = 28  # characters on each side of a word
MOST_TRIED = 8  # mentions of each word in a document, among which the closest two are sought


def examples(corpus: Corpus, source: np.ndarray, target: np.ndarray) -> dict[str, Any]:
    """For each word and edge, excerpts of the documents that use its words most."""
    columns, excerpts = corpus.need_documents().tocsc(), Excerpts(corpus)
    most = 2 if len(source) <= 4000 else 1  # keeps the page to a few megabytes

    def best(word: int, other: np.ndarray | None, most: int) -> list[int]:
        entries = slice(columns.indptr[word], columns.indptr[word + 1])
        rows, uses = columns.indices[entries], columns.data[entries].astype(float)
        uses = uses if other is None else np.minimum(uses, other[rows])
        chosen: list[Any] = []
        while len(chosen) < most and uses.any():  # quicker than sorting thousands to take one or two
            chosen.append(uses.argmax())
            uses[chosen[-1]] = 0
        return rows[chosen].tolist()

    of_edges, current, uses = [], -1, np.zeros(columns.shape[0])
    for first, second in zip(source.tolist(), target.tolist(), strict=True):
        if first != current:
            current, uses = first, columns[:, [first]].toarray().ravel()
        of_edges.append([excerpts.of(row, first, second) for row in best(second, uses, most)])
    of_words = [[excerpts.of(row, word) for row in best(word, None, 3)] for word in range(len(corpus.words))]
    return {"wordDocuments": of_words, "edgeDocuments": of_edges, "headings": list(excerpts.headings.values())}


class Excerpts:
    """`headings` gathers the id and title of each document quoted, so that the page holds each once."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.headings = corpus, dict[int, str]()
        self._numbers: dict[int, int] = {}
        self._patterns = [spellings(corpus, word) for word in corpus.words]

    def of(self, row: int, *words: int) -> tuple[int, str]:
        """The number of the document's heading, and its passage."""
        corpus = self.corpus
        title = "" if corpus.quoted_titles is None else corpus.quoted_titles[row]
        text = ("" if corpus.quoted_texts is None else corpus.quoted_texts[row] or title).replace(MARK, " ")
        if row not in self.headings:
            self._numbers[row], self.headings[row] = len(self.headings), f"#{corpus.document_index[row]}  {title}"
        mentions = [
            [found.span() for found in islice(self._patterns[word].finditer(text), MOST_TRIED)] for word in words
        ]
        # A keyword need not be in the text, and then stands in a list after it.
        absent = [corpus.words[word] for word, found in zip(words, mentions, strict=True) if not found]
        others = [] if text else [word for word in leading_words(corpus, row, 8) if word not in absent]
        listed = ", ".join([*(f"{MARK}{word}{MARK}" for word in absent), *others])
        closest = min(
            product(*filter(None, mentions)),
            key=lambda spans: max(spans, default=(0,))[0] - min(spans, default=(0,))[0],
        )
        passage = _passage(text, sorted(closest))
        return self._numbers[row], f"{passage} [{listed}]" if passage and listed else passage or listed


def _passage(text: str, spans: list[tuple[int, int]]) -> str:
    """The text around these spans, with what lies far from both cut out."""
    reach, parts, done = REACH * (2 if text[:40].isascii() else 1), list[str](), 0
    for start, end in spans:
        between = text[done:start]
        if len(between) > reach * (2 if parts else 1):
            between = f"{between[:reach] if parts else ''}…{between[-reach:]}"
        parts.append(f"{between}{MARK}{text[max(start, done) : end]}{MARK}")
        done = max(done, end)
    rest = reach * (1 if spans else 2)
    return "".join(parts) + text[done : done + rest] + ("…" if len(text) > done + rest else "")
