"""The steps that the flat options of version 2 stood for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cdwork.edit.theme_references import ThemeFinder, in_full
from cdwork.messages import InputError
from cdwork.model import Partition, Step
from cdwork.model.kept_themes import keeping
from cdwork.settings import Settings
from cdwork.steps.continuation import choices, continued
from cdwork.steps.plan import plan
from cdwork.steps.runner import taken
from cdwork.steps.version2.exclusions import with_keys
from cdwork.steps.version2.report import is_version2, reported_steps


def upgraded(options: Mapping[str, Any], reports: Iterable[Path]) -> list[Step]:
    """The steps of these options, with the themes of the first of these reports that has them."""
    asked = plan(Settings.of(options))
    earlier = next(filter(None, (reported_steps(folder, options.get("input")) for folder in reports)), None)
    if earlier is None and not any(step.call == "revise" or "leave_out" in step.options for step in asked):
        return asked
    asked = with_keys(asked, earlier or ())[0]
    if earlier is None:
        return _revised(asked, same_themes=not is_version2(options))
    steps = continued(earlier, asked)
    # A later revision spoke of the report's themes only if nothing else had changed by then.
    edited = any(call == "edit" for call, _, _ in choices(earlier) ^ choices(asked))
    found_again = any(step.call == "detect" and step.kept is None for step in steps)
    return _revised(steps, same_themes=not edited and not found_again)


def _revised(steps: Sequence[Step], same_themes: bool) -> list[Step]:
    """Take the revisions that no report holds, if their words must mean the themes that they meant. Else they wait."""
    data: Any = None
    for step in steps:
        if step.call != "revise" or step.kept is not None:
            data = taken(data, step)
            continue
        for single in _singly(step.options):
            data = _revised_once(data, single, same_themes or _found_as_before(data))
    return list(keeping(data).steps)


def _found_as_before(part: Partition) -> bool:
    """Themes of chosen words are found today as version 2 found them."""
    chosen = part.network.whole is part.network.corpus and part.network.topic_model is None
    return chosen and not any(step.call == "edit" for step in part.later_steps)


def _revised_once(part: Partition, single: Mapping[str, Any], sure: bool) -> Partition:
    if sure:
        with suppress(InputError):
            return taken(part, Step("revise", _words_first(part, single)))
    return taken(part, Step("revise", single, kept={"ids": dict.fromkeys(_references(single), "")}))


def _singly(options: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    for kind, value in in_full(options).items():
        yield from (
            ({kind: dict([item])} for item in value.items())
            if isinstance(value, dict)
            else ({kind: [item]} for item in value)
        )


def _references(single: Mapping[str, Any]) -> list[str]:
    ((kind, value),) = single.items()
    return list(map(str, value[0] if kind == "merge" else value.values() if kind == "move" else value))


def _words_first(part: Partition, single: Mapping[str, Any]) -> dict[str, Any]:
    """In version 2 a word won over a theme of that name."""
    finder = ThemeFinder(part)

    def meant(typed: Any) -> Any:
        if typed in finder.by_name and typed in finder.positions and part.in_theme[finder.positions[typed]]:
            return part.themes[part.membership[finder.positions[typed]] - 1].id
        return typed

    ((kind, value),) = single.items()
    if kind == "names":
        return {kind: {meant(theme): name for theme, name in value.items()}}
    if kind == "move":
        return {kind: {word: meant(theme) for word, theme in value.items()}}
    return {kind: [list(map(meant, value[0]))] if kind == "merge" else list(map(meant, value))}
