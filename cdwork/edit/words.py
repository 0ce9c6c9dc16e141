"""Drops words from a corpus and merges its synonyms."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from cdwork.messages import InputError, Text, counted, listing
from cdwork.model import Corpus
from cdwork.text.spellings import respelt, with_merges

UPPER_BOUND = Text(
    "With no documents, synonyms were merged by adding their counts, so a document that holds two of them "
    "counts twice. The selection matrix (选词矩阵) gives exact counts.",
    "由于没有文档数据，同义词按次数相加的方式合并，同时含有两个同义词的文档会被重复计算；加入选词矩阵即可得到准确的次数。",
)


def drop_and_merge(corpus: Corpus, dropped: Sequence[str], synonyms: Mapping[str, str]) -> Corpus:
    """The corpus without the dropped words, and with each synonym replaced."""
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
    return (with_merges(corpus, merges) if merges else corpus).noting(*notes).stating(*_account(gone, pairs))


def _account(gone: list[str], pairs: list[str]) -> list[Text]:
    dropped = Text(
        f"We removed {counted(len(gone), 'word')} ({listing(gone)}).",
        f"删除了 {len(gone):,} 个词（{listing(gone, separator='、')}）。",
    )
    merged = Text(
        f"We merged {counted(len(pairs), 'synonym')} ({listing(pairs)}).",
        f"合并了 {len(pairs):,} 个同义词（{listing(pairs, separator='、')}）。",
    )
    return [sentence for sentence, words in ((dropped, gone), (merged, pairs)) if words]
