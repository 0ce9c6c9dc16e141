"""Drops words, merges synonyms and keeps the top words of a corpus."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from cdwork.messages import InputError, Text, listing
from cdwork.model import Corpus, without_diagonal
from cdwork.options import Count, checked
from cdwork.readers.wordlists import Words, synonym_map, word_list

Synonyms = dict[str, str] | dict[str, list[str]] | str


@checked
def edit(
    corpus: Corpus, *, drop: Words | None = None, synonyms: Synonyms | None = None, top: Count | None = None
) -> Corpus:
    """A corpus with words dropped, synonyms merged and the top words kept, in that order.

    Parameters
    ----------
    drop
        Words to remove: a list, one string with commas between them, or a file.
    synonyms
        ``{"宾馆": "酒店"}``, ``{"酒店": ["宾馆", "饭店"]}``, or a file of two columns: a word, then the word
        that replaces it. Dropping the word that replaces others drops them too.
    top
        How many words to keep.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> corpus = cd.read(pd.DataFrame({"keywords": ["inn; bed", "hotel; inn; view"]}))
    >>> merged = edit(corpus, synonyms={"inn": "hotel"}, drop="view")
    >>> dict(zip(merged.words, merged.frequency.tolist()))
    {'bed': 1.0, 'hotel': 2.0}
    """
    if not isinstance(corpus, Corpus):
        name = getattr(getattr(corpus, "source", None), "name", f"a {type(corpus).__name__}")
        raise InputError(f"drop, synonyms and top apply to a corpus of words, and {name} is not one.")
    dropped = [] if drop is None else word_list("drop", drop)
    merges = {} if synonyms is None else synonym_map(synonyms)
    held, unwanted = set(corpus.words), set(dropped)
    gone = [word for word in corpus.words if word in unwanted or merges.get(word) in unwanted]
    kept = held.difference(gone)
    merged = {variant: word for variant, word in merges.items() if variant in kept}
    if not kept:
        raise InputError(f"drop removes every word of {corpus.source.name}.")
    notes = [
        Text(f"{en}: {listing(words)}.", f"{zh}：{listing(words, separator='、')}。")
        for en, zh, words in (
            ("Dropped", "已删除的词", gone),
            ("Merged", "已合并的同义词", [f"{variant} → {word}" for variant, word in merged.items()]),
            ("Words to drop that matched nothing", "要删除但未找到的词", _absent(dropped, held, merges)),
            ("Synonyms that matched nothing", "未找到的同义词", [v for v in merges if v not in held]),
        )
        if words
    ]
    if merged and corpus.documents is None:
        notes.append(UPPER_BOUND)
    if gone:
        corpus = corpus.select(np.flatnonzero([word in kept for word in corpus.words]))
    if merged:
        corpus = merge(corpus, merged)
    corpus = replace(corpus, source=corpus.source.noting(*notes))
    return corpus if top is None else corpus.top(top)


UPPER_BOUND = Text(
    "With no documents, synonyms were merged by adding their counts, so a document that holds two of them "
    "counts twice. The selection matrix (选词矩阵) gives exact counts.",
    "由于没有文档数据，同义词按次数相加的方式合并，同时含有两个同义词的文档会被重复计算；加入选词矩阵即可得到准确的次数。",
)


def _absent(dropped: list[str], held: set[str], merges: dict[str, str]) -> list[str]:
    reached = {word for variant, word in merges.items() if variant in held}
    return [word for word in dropped if word not in held and word not in reached]


def merge(corpus: Corpus, merges: dict[str, str]) -> Corpus:
    """The corpus with each variant's counts given to the word that replaces it."""
    names = [merges.get(word, word) for word in corpus.words]
    words = tuple(dict.fromkeys(word for word in (*corpus.words, *names) if word not in merges))
    position = {word: n for n, word in enumerate(words)}
    targets = np.array([position[name] for name in names], dtype=np.int32)
    sources = np.arange(len(names), dtype=np.int32)
    into = sparse.csr_array((np.ones(len(names)), (sources, targets)), shape=(len(names), len(words)))
    salience = None if corpus.salience is None else corpus.salience @ into
    if corpus.documents is not None:
        return replace(corpus, words=words, documents=corpus.documents @ into, salience=salience)
    pairs = without_diagonal((into.T @ corpus.cooccurrence @ into).tocsr())
    counts = None if corpus.word_counts is None else corpus.word_counts @ into
    return replace(corpus, words=words, pair_counts=pairs, word_counts=counts, salience=salience)
