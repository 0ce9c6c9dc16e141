"""Each kind of revision: what it checks, what it says in the methods paragraph, and what it keeps."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from cdwork.edit import reshaping
from cdwork.edit.documents import without_documents
from cdwork.edit.theme_references import ThemeFinder, does_not_apply
from cdwork.edit.words import edited_words
from cdwork.messages import InputError, Text, counted, joined
from cdwork.methods.families.family import FEWEST_WORDS
from cdwork.model import Partition, WaitingName
from cdwork.model.kept_themes import word_numbers, written_themes
from cdwork.model.keys import among, packed


class Done(NamedTuple):
    """A revision's result, its sentence, the words by which it knew themes, and what it must keep."""

    part: Partition
    account: Text
    references: Sequence[str]
    kept: Mapping[str, Any] = {}


Kept: TypeAlias = Mapping[str, Any] | None


def _merge(finder: ThemeFinder, given: list[list[str]], kept: Kept) -> Done:
    part, words = finder.part, given[0]
    numbers = list(map(finder.number, words))
    if len(set(numbers)) < len(numbers):
        raise does_not_apply(Text(f"some of {words} are in one theme already", f"{words} 中有的词已经在同一个主题里"))
    both = joined(map(part.called, numbers), Text(" and ", "和"))
    return Done(reshaping.merged(part, numbers), Text(f"We merged the themes {both}.", f"合并了主题{both.zh}。"), words)


def _split(finder: ThemeFinder, given: list[str], kept: Kept) -> Done:
    part, number = finder.part, finder.theme(given[0])
    whole = part.called(number)
    account = Text(f"We split the theme {whole} in two.", f"把主题{whole.zh}一分为二。")
    if kept and "themes" in kept:
        return Done(reshaping.halved_as_kept(part, number, kept), account, given)
    if part.sizes[number - 1] < 2 * FEWEST_WORDS:
        raise does_not_apply(Text(f"{whole} has too few words to split", f"{whole.zh}的词太少，无法拆分"))
    halves, ids = reshaping.halved(part, number, given[0])
    return Done(halves, account, given, {"themes": written_themes(halves, map(ThemeFinder(halves).number, ids))})


def _move(finder: ThemeFinder, given: dict[str, str], kept: Kept) -> Done:
    part, ((word, theme),) = finder.part, given.items()
    position, number = finder.position(word), finder.theme(theme)
    source, target = int(part.membership[position]), part.called(number)
    if source == number:
        raise does_not_apply(Text(f"{word!r} is in {target} already", f"{word!r} 已经在主题{target.zh}中"))
    if part.in_theme[position] and part.sizes[source - 1] <= FEWEST_WORDS:
        raise does_not_apply(
            Text(f"the theme of {word!r} has no word to spare; merge it", f"{word!r} 所在主题的词太少，请改为合并主题")
        )
    account = Text(f"We moved “{word}” to the theme {target}.", f"把“{word}”移入主题{target.zh}。")
    if part.fixed_documents is None:
        return Done(reshaping.moved(part, position, number, None), account, [theme])
    keys = part.network.need_documents().document_keys
    if kept and "documents" in kept:
        following = among(keys, kept["documents"])
    else:
        following = reshaping.followers(part, position, number)
    return Done(
        reshaping.moved(part, position, number, following), account, [theme], {"documents": packed(keys[following])}
    )


def _names(finder: ThemeFinder, given: dict[str, str], kept: Kept) -> Done:
    """Taken again, a name whose theme is gone waits, and so does one that another theme now has."""
    part = finder.part
    dismissed = {each.name for each in part.waiting if given.get(str(each.name)) == ""} - finder.ids.keys()
    lost = {word: name for word, name in given.items() if finder.is_gone(word)}
    found = {word: finder.theme(word) for word in given if word not in lost and word not in dismissed}
    if len(set(found.values())) < len(found):
        raise does_not_apply(Text("one theme is given two names", "同一个主题被指定了两个名称"))
    taken = {name for name, number in finder.by_name.items() if number not in found.values()}
    for word in list(found):
        if (name := given[word]) in taken and kept is None:
            raise InputError(f"Two themes would be named {name!r}.", f"会有两个主题都叫 {name!r}。")
        if name in taken:
            lost[word], _ = name, found.pop(word)
        taken |= {name} - {""}
    waiting = [each for each in part.waiting if each.name not in dismissed and each.name not in lost.values()]
    for word, name in lost.items():
        about = Text(f"“{word}”", f"“{word}”")
        waiting = [each for each in waiting if each.about != about]  # as when it was named twice
        waiting += [WaitingName(name, about)] if name else []
    account = joined(_naming(part.called(number), given[word]) for word, number in found.items())
    names = {number: given[word] or None for word, number in found.items()}
    return Done(reshaping.named(replace(part, waiting=tuple(waiting)), names), account, list(found))


def _naming(theme: Text, name: str) -> Text:
    if not name:
        return Text(f"We took the name from the theme {theme}.", f"取消了主题{theme.zh}的名称。")
    return Text(f"We named the theme {theme} “{name}”.", f"把主题{theme.zh}命名为“{name}”。")


def _leave_out(finder: ThemeFinder, given: list[str], kept: Kept) -> Done:
    """Taken again, the same documents go even if their theme is no longer there."""
    part, net = finder.part, finder.part.network
    if (corpus := net.whole) is None:
        raise does_not_apply(Text("a graph has no documents or words to leave out", "图数据没有可以排除的文档或词"))
    number = 0 if finder.is_gone(given[0]) else finder.theme(given[0])
    if number and part.theme_count == 1:
        raise does_not_apply(Text("it would leave no theme", "排除后将不剩任何主题"))
    earlier: Mapping[str, Any] = next(iter((kept or {}).get("themes", {}).values()), {})
    own = set(map(str, net.index[part.membership == number])) if number else set(earlier.get("words", ()))
    name = part.themes[number - 1].name if number else earlier.get("name", given[0])
    called = part.called(number) if name is None else Text(f"“{name}”", f"“{name}”")
    gone = []
    if part.fixed_documents is not None:
        rows = among(corpus.document_keys, earlier.get("documents", "")) | (part.fixed_documents == (number or -1))
        corpus = without_documents(corpus, {called.zh.strip("“”"): packed(corpus.document_keys[rows])})
        gone.append(Text(counted(int(rows.sum()), net.source.unit), f"{rows.sum():,} 篇{net.source.unit.zh}"))
    if corpus.chosen and own:
        corpus = edited_words(corpus, [word for word in corpus.words if word in own], None)[0]
        gone.append(Text(counted(len(own), "word"), f"{len(own):,} 个词"))
    pairs = zip(map(str, net.words), word_numbers(part).tolist(), strict=True)
    words = {word: theme for word, theme in pairs if theme != number or not number}
    rest = reshaping.with_corpus(reshaping.named(part, {number: None}), corpus, words)
    both = joined(gone, Text(" and ", "和 "))
    account = Text(f"We left out the theme {called}, with its {both}.", f"排除了主题{called.zh}及其 {both.zh}。")
    return Done(rest, account, given, {"themes": written_themes(part, [number] if number else [])})


APPLY: dict[str, Callable[[ThemeFinder, Any, Kept], Done]] = {
    "merge": _merge,
    "split": _split,
    "move": _move,
    "names": _names,
    "leave_out": _leave_out,
}
