"""How a revision speaks of themes: the forms of its options, and finding the theme that each value means."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cdwork.messages import InputError, Text, joined, suggestion
from cdwork.model import Partition
from cdwork.settings import OPTIONS

THEME_GONE = Text("its theme is no longer there", "它所针对的主题已不存在")


def in_full(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options of `revise` that are set, as lists and mappings, in the order in which they are carried out."""
    full = {
        "merge": _groups(options.get("merge")),
        "split": _listed(options.get("split")),
        "move": dict(_mapping("move", options.get("move"))),
        "names": {theme: _name(name) for theme, name in _mapping("names", options.get("names")).items()},
        "leave_out": _listed(options.get("leave_out")),
    }
    return {kind: given for kind, given in full.items() if given}


def further_revisions(given: Any) -> list[Any]:
    """The options of each. A stored notebook may pass on a function in their place; see `NotebookSettings`."""
    return [each if callable(each) else _mapping("revisions", each) for each in _listed(given)]


class ThemeFinder:
    """Finds themes in one partition. `ids` says which theme each reference meant when it was first given."""

    def __init__(self, part: Partition, ids: Mapping[str, str] | None = None) -> None:
        self.part, self.ids = part, ids or {}
        self.positions = {str(word): n for n, word in enumerate(part.network.words)}
        self.by_id = {theme.id: number for number, theme in enumerate(part.themes, 1)}
        self.by_name = {theme.name: n for n, theme in enumerate(part.themes, 1) if isinstance(theme.name, str)}

    def position(self, word: Any) -> int:
        if str(word) not in self.positions:
            absent = Text(
                f"A revision speaks of {word!r}, which is not among the network's words or the themes' names.",
                f"有一项调整用到了 {word!r}，但网络中没有这个词，也没有这个名称的主题。",
            )
            remedy = Text("Change or remove that revision.", "请修改或删除这项调整。")
            raise InputError(joined([absent, suggestion(word, [*self.positions, *self.by_name]), remedy]))
        return self.positions[str(word)]

    def is_gone(self, typed: Any) -> bool:
        return str(typed) in self.ids and self.ids[str(typed)] not in self.by_id

    def number(self, typed: Any) -> int:
        """The community that is meant: by its id, its name, its number or one of its words, in that order."""
        if self.is_gone(typed):
            raise does_not_apply(THEME_GONE)
        if number := self.by_id.get(self.ids.get(str(typed), str(typed))) or self.by_name.get(str(typed)):
            return number
        # A word such as 2020, or a graph's node "3", is told from a number by being text.
        numbered = isinstance(typed, int | np.integer) or (str(typed).isdecimal() and typed not in self.positions)
        if numbered and 1 <= int(typed) <= self.part.theme_count:
            return int(typed)
        if numbered and str(typed) not in self.positions:
            raise InputError(
                f"A revision speaks of theme {typed}, but the themes run from 1 to {self.part.theme_count}.",
                f"有一项调整用到了主题 {typed}，但主题的编号只有 1 到 {self.part.theme_count}。",
            )
        if not (number := int(self.part.membership[self.position(typed)])):
            raise InputError(f"{typed!r} is in no theme.", f"{typed!r} 不属于任何主题。")
        return number

    def theme(self, typed: Any) -> int:
        """The same, where a word that stands alone will not do."""
        if (number := self.number(typed)) > self.part.theme_count:
            raise does_not_apply(Text(f"{typed!r} stands alone, and is no theme", f"{typed!r} 未归入任何主题"))
        return number

    def word_of(self, typed: Any) -> str:
        """A word that stands for this community: the one that was typed, or else its leading one."""
        number = self.number(typed)
        words = [str(self.part.network.words[n]) for n in self.part.ranking if self.part.membership[n] == number]
        plain = [word for word in words if self.by_name.get(word, number) == number]
        if isinstance(typed, str) and typed in plain:
            return typed
        return plain[0] if plain else self.part.themes[number - 1].id


def does_not_apply(why: Text) -> InputError:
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
