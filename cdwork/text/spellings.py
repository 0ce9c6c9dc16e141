"""Merges the spellings of one word."""

from collections import Counter
from dataclasses import replace

import numpy as np
from scipy import sparse

from cdwork.messages import Text, listing
from cdwork.model import Corpus, without_diagonal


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


def one_case(corpus: Corpus) -> Corpus:
    """Merge the words that differ only in letter case into their commonest spelling."""
    uses = Counter(map(str.casefold, corpus.words))
    frequency = np.asarray(corpus.frequency)
    rivals = sorted((-frequency[n], w) for n, w in enumerate(corpus.words) if uses[w.casefold()] > 1)
    best = {spelling.casefold(): spelling for _, spelling in reversed(rivals)}
    merges = {w: best[w.casefold()] for _, w in rivals if w != best[w.casefold()]}
    if not merges:
        return corpus
    shown = listing((f"{variant} → {kept}" for variant, kept in merges.items()), 3)
    note = Text(f"Merged words that differ only in case: {shown}.", f"已合并仅大小写不同的词：{shown}。")
    return merge(corpus, merges).noting(note)
