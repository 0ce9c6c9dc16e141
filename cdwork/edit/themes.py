"""`revise`: finds the themes that each revision speaks of, checks that it still applies, and records it."""

import copy
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from cdwork.edit import reshaping
from cdwork.messages import InputError, Text, joined, suggestion
from cdwork.model import Partition
from cdwork.options import checked
from cdwork.settings import OPTIONS

FEWEST_WORDS = 2  # of a theme


@checked
def revise(
    part: Partition,
    *,
    names: Mapping[Any, str] | None = None,
    merge: Sequence[Any] | None = None,
    split: Any = None,
    move: Mapping[Any, Any] | None = None,
    revisions: Sequence[Mapping[str, Any]] | None = None,
) -> Partition:
    """A partition with themes merged, then split, then with words moved, and last with themes named.

    A theme is given by its number in `part`, by its name, or by any of its words, which survives renumbering. The
    modularity and the documents are worked out afresh. A revision that does not apply is an error, never skipped.

    Parameters
    ----------
    names
        ``{"酒店": "住宿"}`` names the theme of 酒店. An empty name takes one away.
    merge
        ``[["孩子", "作者"]]`` makes one theme of each list.
    split
        ``["酒店"]`` divides each of these themes in two.
    move
        ``{"价格": "酒店"}`` moves 价格 to the theme of 酒店.
    revisions
        The options of further calls, to make in order.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> revise(cd.detect(nx.barbell_graph(3, 0)), names={1: "left"}).labels.tolist()
    ['left', 'left', 'left', 2, 2, 2]
    """
    word = _Finder(part)
    step: dict[str, Any] = {
        "merge": [list(map(word.of_theme, group)) for group in _groups(merge)],
        "split": list(map(word.of_theme, _listed(split))),
        "move": {word.itself(moved): word.of_theme(to) for moved, to in _mapping("move", move).items()},
        "names": {word.of_theme(theme): _name(name) for theme, name in _mapping("names", names).items()},
    }
    if len(step["names"]) < len(names or ()):
        raise InputError("names gives one theme two names.", "names 为同一个主题指定了两个名称。")
    if step := {kind: given for kind, given in step.items() if given}:
        part = _applied(part, step)
    for further in _listed(revisions):
        part = revise(part, **_mapping("revisions", further))
    return part


class _Finder:
    """Turns what the user typed into words of the network, which are what a revision remembers."""

    def __init__(self, part: Partition) -> None:
        self.part, self.groups = part, part.communities
        self.words = {str(word): word for word in part.network.words}

    def itself(self, typed: Any) -> Hashable:
        if str(typed) not in self.words:
            absent = Text(
                f"A revision speaks of {typed!r}, which is not among the network's words or the themes' names.",
                f"有一项调整用到了 {typed!r}，但网络中没有这个词，也没有这个名称的主题。",
            )
            remedy = Text("Change or remove that revision.", "请修改或删除这项调整。")
            raise InputError(joined([absent, suggestion(typed, self.words), remedy]))
        return self.words[str(typed)]

    def of_theme(self, typed: Any) -> Hashable:
        """A number is a theme's, and text is a word before it is a name."""
        numbered = isinstance(typed, int | np.integer) or (str(typed).isdecimal() and typed not in self.words)
        if numbered and 1 <= int(typed) <= self.part.theme_count:
            return self._text(list(self.groups.values())[int(typed) - 1][0])
        if numbered and str(typed) not in self.words:
            raise InputError(
                f"A revision speaks of theme {typed}, but the themes run from 1 to {self.part.theme_count}.",
                f"有一项调整用到了主题 {typed}，但主题的编号只有 1 到 {self.part.theme_count}。",
            )
        if isinstance(typed, str) and typed not in self.words and typed in self.groups:
            return self._text(self.groups[typed][0])
        return self._text(self.itself(typed))

    @staticmethod
    def _text(word: Hashable) -> str:
        return str(word)  # so that a graph's node 3 is not later taken for theme 3


def _applied(part: Partition, step: dict[str, Any]) -> Partition:
    start, told = part, []
    position = {str(word): n for n, word in enumerate(part.network.words)}

    def theme(word: Hashable) -> int:
        if not (number := int(part.membership[position[str(word)]])):
            raise InputError(f"{word!r} is in no theme.", f"{word!r} 不属于任何主题。")
        return number

    for words in step.get("merge", ()):
        if len(numbers := set(map(theme, words))) < len(words):
            raise _no_longer(Text(f"some of {words} are in one theme already", f"{words} 中有的词已经在同一个主题里"))
        both = joined([_called(part, theme(word)) for word in words], Text(" and ", "和"))
        told.append(Text(f"merged the themes {both}", f"合并了主题{both.zh}"))
        part = reshaping.merged(part, sorted(numbers))
    for word in step.get("split", ()):
        whole = _called(part, theme(word))
        if part.sizes[theme(word) - 1] < 2 * FEWEST_WORDS:
            raise _no_longer(Text(f"{whole} has too few words to split", f"{whole.zh}的词太少，无法拆分"))
        told.append(Text(f"split the theme {whole} in two", f"把主题{whole.zh}一分为二"))
        part = reshaping.halved(part, theme(word), position[word])
    for word, to in step.get("move", {}).items():
        source, target = int(part.membership[position[str(word)]]), _called(part, theme(to))
        if source == theme(to):
            raise _no_longer(Text(f"{word!r} is in {target} already", f"{word!r} 已经在主题{target.zh}中"))
        if 0 < source <= part.theme_count and part.sizes[source - 1] <= FEWEST_WORDS:
            raise _no_longer(
                Text(
                    f"the theme of {word!r} has no word to spare; merge it",
                    f"{word!r} 所在主题的词太少，请改为合并主题",
                )
            )
        told.append(Text(f"moved “{word}” to the theme {target}", f"把“{word}”移入主题{target.zh}"))
        part = reshaping.moved(part, position[str(word)], theme(to))
    if names := step.get("names"):
        part = _named(part, {word: (theme(word), name) for word, name in names.items()})
    return replace(
        part,
        unrevised=start.unrevised or start,
        revisions=(*start.revisions, copy.deepcopy(step)),
        reshapings=(*start.reshapings, *told),
    )


def _named(part: Partition, given: Mapping[str, tuple[int, str]]) -> Partition:
    numbers, names = [number for number, _ in given.values()], list(part.communities)
    for word, (number, name) in given.items():
        if numbers.count(number) > 1:
            raise _no_longer(Text(f"the theme of {word!r} is given two names", f"{word!r} 所在的主题有两个名称"))
        if number > part.theme_count:
            raise _no_longer(
                Text(f"{word!r} stands alone, and is no theme to name", f"{word!r} 未归入任何主题，无法命名")
            )
        names[number - 1] = name or number
    for name in (name for name in names if isinstance(name, str) and names.count(name) > 1):
        raise InputError(f"Two themes would be named {name!r}.", f"会有两个主题都叫 {name!r}。")
    return replace(part, names=reshaping.if_any(names))


def _called(part: Partition, number: int) -> Text:
    words = list(map(str, list(part.communities.values())[number - 1][:2]))
    return Text(f"“{', '.join(words)}”", f"“{'、'.join(words)}”")


def _no_longer(why: Text) -> InputError:
    return InputError(
        f"A revision does not apply: {why}. Change or remove it.",
        f"有一项调整无法执行：{why.zh}。请修改或删除这项调整。",
    )


def _name(given: Any) -> str:
    if not isinstance(given, str | None) or (name := " ".join((given or "").split())).isdecimal():
        raise InputError(f"A theme's name must be text, not {given!r}.", f"主题的名称应为文字，而不是 {given!r}。")
    return name


def _listed(given: Any) -> list[Any]:
    return [] if given is None else list(given) if isinstance(given, list | tuple) else [given]


def _groups(given: Any) -> list[list[Any]]:
    """A flat list is one group."""
    items = _listed(given)
    flat = items and not any(isinstance(each, list | tuple) for each in items)
    groups = [items] if flat else list(map(_listed, items))
    if any(len(group) < 2 for group in groups):
        raise _misshapen("merge", given)
    return groups


def _mapping(option: str, given: Any) -> Mapping[Any, Any]:
    if not isinstance(given, Mapping | None):
        raise _misshapen(option, given)
    return given or {}


def _misshapen(option: str, given: Any) -> InputError:
    example = OPTIONS[option].example
    return InputError(
        f"{option} must be as in {example}, not {given!r}.", f"{option} 应写成 {example} 的形式，而不是 {given!r}。"
    )
