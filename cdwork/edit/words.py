"""Drops words from a corpus and merges its synonyms."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from cdwork.messages import InputError, Text, counted, joined, listing
from cdwork.model import Corpus, Step, without_diagonal
from cdwork.readers.wordlists import Synonyms, files_among, synonym_map, word_files, word_list
from cdwork.settings import Words
from cdwork.text.spellings import respelt

UPPER_BOUND = Text(
    "With no documents, synonyms were merged by adding their counts, so a document that holds two of them "
    "counts twice. The selection matrix (选词矩阵) gives exact counts.",
    "由于没有文档数据，同义词按次数相加的方式合并，同时含有两个同义词的文档会被重复计算；加入选词矩阵即可得到准确的次数。",
)


def edited_words(corpus: Corpus, drop: Words | None, synonyms: Synonyms | None) -> tuple[Corpus, dict[str, str]]:
    """The corpus after these options of `edit`, and the word that each merged word became."""
    replacements = {} if synonyms is None else synonym_map(synonyms)
    dropped = [] if drop is None else word_list("drop", drop, corpus)
    removed = [word for word, kept in replacements.items() if not kept]  # as a thesaurus says it
    typed = {"drop": dropped} if removed else {}
    dropped = list(dict.fromkeys([*dropped, *removed]))
    merged = {word: kept for word, kept in replacements.items() if kept}
    source = replace(corpus.source, word_files=corpus.source.word_files + files_among(drop, synonyms))
    corpus, merges, account = _drop_and_merge(replace(corpus, source=source), dropped, merged)
    options = {name: words for name, words in (("drop", dropped), ("synonyms", merged)) if words}
    files = word_files(drop=drop, synonyms=synonyms)
    return corpus.after(Step("edit", options, typed=typed, files=files, account=account)), merges


def _drop_and_merge(
    corpus: Corpus, dropped: Sequence[str], synonyms: Mapping[str, str]
) -> tuple[Corpus, dict[str, str], Text]:
    held, by_folded = set(corpus.words), defaultdict(list)
    for word in corpus.words:
        by_folded[word.casefold()].append(word)
    for typed, word in respelt(corpus, {*dropped, *synonyms, *synonyms.values()} - held).items():
        by_folded.setdefault(typed.casefold(), [word])

    def matches(typed: str) -> list[str]:
        """The word as typed or, failing that, in any letter case or as reading spelt it."""
        return [typed] if typed in held else by_folded.get(typed.casefold(), [])

    merges = {word: kept for kept in synonyms.values() for word in matches(kept)}
    merges |= {word: kept for variant, kept in synonyms.items() for word in matches(variant)}
    merges = {word: kept for word, kept in merges.items() if word != kept}
    unwanted = {word for typed in dropped for word in matches(typed)}
    unwanted_targets = set(map(str.casefold, [*dropped, *unwanted])) & set(map(str.casefold, merges.values()))
    unwanted |= {word for word, kept in merges.items() if kept.casefold() in unwanted_targets}
    if unwanted == held:
        raise InputError(
            f"drop removes every word of {corpus.source.name}.", f"drop 删除了 {corpus.source.name} 中全部的词。"
        )
    merges = {word: kept for word, kept in merges.items() if word not in unwanted}
    absent = [typed for typed in dropped if not matches(typed) and typed.casefold() not in unwanted_targets]
    gone = [word for word in corpus.words if word in unwanted]
    pairs = [f"{word} → {kept}" for word, kept in merges.items()]
    notes = [
        Text(f"{en}: {listing(words)}.", f"{zh}：{listing(words, separator='、')}。")
        for en, zh, words in (
            ("Dropped", "已删除的词", gone),
            ("Merged", "已合并的同义词", pairs),
            ("Words to drop that matched nothing", "要删除但未找到的词", absent),
            ("Synonyms that matched nothing", "未找到的同义词", [each for each in synonyms if not matches(each)]),
        )
        if words
    ]
    if merges and corpus.documents is None:
        notes.append(UPPER_BOUND)
    if unwanted:
        corpus = corpus.select(np.flatnonzero([word not in unwanted for word in corpus.words]))
    return (_with_merges(corpus, merges) if merges else corpus).noting(*notes), merges, _account(gone, pairs)


def _with_merges(corpus: Corpus, merges: dict[str, str]) -> Corpus:
    """The corpus with each variant's counts given to the word that replaces it."""
    names = [merges.get(word, word) for word in corpus.words]
    words = tuple(dict.fromkeys(word for word in (*corpus.words, *names) if word not in merges))
    position = {word: n for n, word in enumerate(words)}
    targets = np.array([position[name] for name in names], dtype=np.int32)
    sources = np.arange(len(names), dtype=np.int32)
    into = sparse.csr_array((np.ones(len(names)), (sources, targets)), shape=(len(names), len(words)))
    if corpus.documents is not None:
        return replace(corpus, words=words, documents=corpus.documents @ into)
    pairs = without_diagonal((into.T @ corpus.cooccurrence @ into).tocsr())
    counts = None if corpus.word_counts is None else corpus.word_counts @ into
    return replace(corpus, words=words, pair_counts=pairs, word_counts=counts)


def _account(gone: list[str], pairs: list[str]) -> Text:
    dropped = Text(
        f"We removed {counted(len(gone), 'word')} ({listing(gone)}).",
        f"删除了 {len(gone):,} 个词（{listing(gone, separator='、')}）。",
    )
    merged = Text(
        f"We merged {counted(len(pairs), 'synonym')} ({listing(pairs)}).",
        f"合并了 {len(pairs):,} 个同义词（{listing(pairs, separator='、')}）。",
    )
    return joined(sentence for sentence, words in ((dropped, gone), (merged, pairs)) if words)
