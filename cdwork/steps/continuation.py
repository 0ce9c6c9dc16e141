"""Continues an earlier analysis with flat options that have changed since, so that its themes and names hold.

The flat options say what is wanted, but not in what order it came about. The earlier steps know that.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from cdwork.edit.documents import by_reason
from cdwork.edit.theme_references import in_full
from cdwork.model import Step
from cdwork.model.steps import plain
from cdwork.readers.wordlists import synonym_map, word_list
from cdwork.steps import plan

Choice = tuple[str, str, str]  # a call, an option, and one item of its value


def choices(steps: Sequence[Step]) -> set[Choice]:
    """Each word dropped, each condition, each name and so on, as it was typed."""
    found = {choice for step in steps for items in _items(step).values() for choice in items}
    # Themes from an earlier release may have come with their revisions already made.
    made = [
        Step("revise", options) for step in steps if step.call == "detect" for options in step.typed.get("made", ())
    ]
    return found | (choices(made) if made else set())


def continues(earlier: Sequence[Step], asked: Sequence[Step]) -> bool:
    """Whether what is asked repeats a name, a revision or an exclusion of the earlier steps."""
    return any(call == "revise" or option == "leave_out" for call, option, _ in choices(earlier) & choices(asked))


def continued(earlier: Sequence[Step], asked: Sequence[Step]) -> list[Step]:
    """The earlier steps without what is no longer asked, and then whatever is new."""
    wanted, made = choices(asked), choices(earlier)
    steps = [asked[0], *_only(earlier[1:], wanted.__contains__)]
    new = list(_only([step for step in asked if step.call in ("edit", "revise")], lambda choice: choice not in made))
    for step in (step for step in new if step.call == "edit"):
        steps = plan.with_edit(steps, step)
    steps = plan.with_network(steps, {"measure": "auto", "prune": "auto", "level": None} | plan.network_options(asked))
    other_words = any(option in plan.LAST_EDITS for _, option, _ in wanted ^ made)
    unmade = choices([step for step in earlier if step.call == "detect"]) - wanted
    finding = plan.detection_options(asked)
    if other_words or unmade or plain(finding) != plain(_as_typed(plan.detection_options(steps), finding, steps)):
        steps = [*(steps[:-1] if steps[-1].call == "detect" else steps), Step("detect", finding)]
    return [*steps, *(step for step in new if step.call == "revise")]


def _as_typed(recorded: dict[str, Any], typed: dict[str, Any], steps: Sequence[Step]) -> dict[str, Any]:
    """A step leaves out the options that were at their defaults, though they may have been typed."""
    kept = next(step.kept or {} for step in reversed(steps) if step.call == "detect")
    defaults = {"method": kept.get("method"), "resolution": 1}
    return {name: value for name, value in defaults.items() if name in typed} | recorded


def _only(steps: Sequence[Step], keep: Callable[[Choice], bool]) -> Iterator[Step]:
    """The steps with only these of their choices. One that has none left goes."""
    for step in steps:
        items = _items(step)
        if all(keep(choice) for each in items.values() for choice in each):
            yield step
            continue
        options: dict[str, Any] = {}
        typed: dict[str, Any] = {}
        for option, each in items.items():
            if places := [place for place, choice in enumerate(each) if keep(choice)]:
                options[option] = _some(_in_full(step.call, step.options)[option], places)
                typed |= {option: _some(step.typed[option], places)} if _was_typed(step, option) else {}
        if options:
            yield replace(step, options=options, typed=typed, files={})


def _items(step: Step) -> dict[str, list[Choice]]:
    """The items of each option of an edit or a revision."""
    if step.call not in ("edit", "revise") or "network" in step.options:
        return {}
    found: dict[str, list[Choice]] = {}
    for option, value in _in_full(step.call, step.options).items():
        typed = step.typed[option] if _was_typed(step, option) else value
        items = list(typed.items()) if isinstance(typed, dict) else typed if isinstance(typed, list) else [typed]
        found[option] = [(step.call, option, json.dumps(plain(item))) for item in items]
    return found


def _was_typed(step: Step, option: str) -> bool:
    return option in step.typed and option != "drop"


def _in_full(call: str, options: Any) -> dict[str, Any]:
    """Options in the form that a step records."""
    if call == "revise":
        return in_full(options)
    full = {name: dict(value) if name == "where" else value for name, value in options.items()}
    if "leave_out" in full:
        full["leave_out"] = by_reason(full["leave_out"])
    if "drop" in full:
        full["drop"] = word_list("drop", full["drop"])
    if "synonyms" in full:
        pairs = synonym_map(full["synonyms"])
        full["synonyms"] = {word: kept for word, kept in pairs.items() if kept}
        full["drop"] = [*full.get("drop", ()), *(word for word, kept in pairs.items() if not kept)]
    return {name: value for name, value in full.items() if value}


def _some(value: Any, places: list[int]) -> Any:
    if isinstance(value, dict):
        return dict(list(value.items())[place] for place in places)
    return [value[place] for place in places] if isinstance(value, list) else value
