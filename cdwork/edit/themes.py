"""`revise`: the researcher's own merges, splits, moves, names and themes to leave out. Each is a step."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from cdwork.edit.revisions import APPLY
from cdwork.edit.theme_references import ThemeFinder, further_revisions, in_full
from cdwork.messages import InputError, Text, listing
from cdwork.methods.numbering import after
from cdwork.model import Partition, Step
from cdwork.model.kept_themes import keeping
from cdwork.options import checked

ThemeReference: TypeAlias = str | int
KINDS = {
    "merge": Text("merging the themes of", "合并主题"),
    "split": Text("splitting the theme of", "拆分主题"),
    "move": Text("moving the word", "移动词"),
    "names": Text("naming the theme of", "命名主题"),
    "leave_out": Text("leaving out the theme of", "排除主题"),
}


@checked
def revise(
    part: Partition,
    *,
    names: Mapping[ThemeReference, str] | None = None,
    merge: Sequence[ThemeReference] | Sequence[Sequence[ThemeReference]] | None = None,
    split: Sequence[ThemeReference] | ThemeReference | None = None,
    move: Mapping[str, ThemeReference] | None = None,
    leave_out: Sequence[ThemeReference] | ThemeReference | None = None,
    revisions: Sequence[Mapping[str, Any]] | None = None,
) -> Partition:
    """Merge themes, split them, move words, name themes and leave themes out, in that order.

    A theme is given by its name, its number in `part` or any of its words, and a name wins over a word. The other
    themes keep their documents and names. A revision that does not apply is an error.

    Parameters
    ----------
    part
        The themes to revise.
    names
        ``{"酒店": "住宿"}`` names the theme of 酒店. An empty name takes one away, even one that is waiting.
    merge
        ``[["孩子", "作者"]]`` makes one theme of each list.
    split
        ``["酒店"]`` divides each of these themes in two.
    move
        ``{"价格": "酒店"}`` moves 价格 to the theme of 酒店.
    leave_out
        ``["征稿"]`` removes each of these themes with its documents. From a matrix, its words go too.
    revisions
        The options of further calls, to make in order.

    Returns
    -------
    Partition

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> revise(cd.detect(nx.barbell_graph(3, 0)), names={1: "left"}).labels.tolist()
    ['left', 'left', 'left', 2, 2, 2]
    """
    if asked := in_full({"merge": merge, "split": split, "move": move, "names": names, "leave_out": leave_out}):
        part = keeping(part)
        # Numbers change as themes do, so all are turned into words before the first change.
        for kind, typed, words in list(_one_by_one(asked, ThemeFinder(part))):
            part = _carried_out(part, kind, words, typed)
    for further in further_revisions(revisions):
        part = further(part) if callable(further) else revise(part, **further)
    return part


def revised_again(part: Partition, step: Step) -> Partition:
    """Take a recorded revision again. If it no longer applies it is passed over, so that it hides no other."""
    part, kept = keeping(part), step.kept or {}
    for kind, given in in_full(step.options).items():
        try:
            done = APPLY[kind](ThemeFinder(part, kept.get("ids")), given, kept)
        except InputError:
            words = listing(word for each in given for word in (each if isinstance(each, list) else [each]))
            skipped = Text(
                f"This revision no longer applies, and was passed over: {KINDS[kind]} {words}.",
                f"以下调整已不适用，未予执行：{KINDS[kind].zh}（{words}）。",
            )
            return after(part, part, replace(step, skipped=skipped))
        return after(part, done.part, replace(step, account=done.account))
    return part


def _one_by_one(asked: Mapping[str, Any], finder: ThemeFinder) -> Iterator[tuple[str, Any, Any]]:
    """Each revision's kind, its value as typed, and that value with a word for each theme."""
    word = finder.word_of
    for group in asked.get("merge", ()):
        yield "merge", [group], [list(map(word, group))]
    for theme in asked.get("split", ()):
        yield "split", [theme], [word(theme)]
    for moved, theme in asked.get("move", {}).items():
        yield "move", {moved: theme}, {str(moved): word(theme)}
    if names := asked.get("names"):
        waiting = {each.name for each in finder.part.waiting}
        words = {theme if theme in waiting and not name else word(theme): name for theme, name in names.items()}
        if len(words) < len(names):
            raise InputError("names gives one theme two names.", "names 为同一个主题指定了两个名称。")
        yield "names", names, words
    for theme in asked.get("leave_out", ()):
        yield "leave_out", [theme], [word(theme)]


def _carried_out(part: Partition, kind: str, words: Any, typed: Any) -> Partition:
    finder = ThemeFinder(part)
    done = APPLY[kind](finder, words, None)
    numbers = {word: finder.number(word) for word in done.references}
    ids = {word: part.themes[number - 1].id for word, number in numbers.items() if number <= part.theme_count}
    as_typed = {} if typed == words else {kind: typed}
    return after(
        part, done.part, Step("revise", {kind: words}, {"ids": ids, **done.kept}, as_typed, account=done.account)
    )
