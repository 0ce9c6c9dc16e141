"""The flat options as steps, the steps as flat options, and where a further step goes among them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from cdwork.edit.theme_references import further_revisions
from cdwork.model import Step
from cdwork.model.steps import IN_PYTHON, last_detection
from cdwork.settings import DEFAULTS, OPTIONS, Settings, is_default
from cdwork.steps.read import further_edits

FIRST_EDITS, LAST_EDITS = ("where", "leave_out", "drop", "synonyms"), ("min_frequency", "top")
# The order in which the flat options act: a step's call, or an edit's first option.
FLAT_ORDER = ("read", "where", "leave_out", "drop", "min_frequency", "top", "network", "detect")


def plan(settings: Settings) -> list[Step]:
    """The steps that these settings stand for.

    `steps` come after the flat options, unless they find themes themselves. They are then a whole analysis, and any
    flat options are further steps on it.
    """
    reading, building = settings.reading, settings.building
    first = {name: reading.pop(name) for name in FIRST_EDITS if name in reading}
    last = {name: building.pop(name) for name in LAST_EDITS if name in building}
    edits = [each for each in (first, *further_edits(reading.pop("edits", None)), last) if each]
    revisions, listed = revisions_of(settings), listed_steps(settings)
    read = listed.pop(0) if listed and listed[0].call == "read" else Step("read")
    read = with_options(read, {**reading, "input": settings.input})
    if last_detection(listed) is None:
        finding = [Step("network", building), Step("detect", settings.detecting)]
        return [read, *(Step("edit", each) for each in edits), *finding, *revisions, *listed]
    steps = [read, *listed]
    for each in edits:
        steps = with_edit(steps, Step("edit", each))
    steps = with_network(steps, building)
    # To keep only the commonest words is to ask for their themes.
    return [*with_detection(steps, settings.detecting, again=bool(last)), *revisions]


def revisions_of(settings: Settings) -> list[Step]:
    first = settings.changed("revising")
    further = further_revisions(first.pop("revisions", None))
    return [Step("revise", options) for options in (first, *further) if options]


def listed_steps(settings: Settings) -> list[Step]:
    """One step stands for a list of one."""
    given = settings.steps or ()
    return list(map(Step.of, given if isinstance(given, list | tuple) else [given]))


def with_options(step: Step, changes: Mapping[str, Any]) -> Step:
    """The step with these options changed. One that is set to its default is taken away."""
    options = {name: value for name, value in {**step.options, **changes}.items() if not is_default(name, value)}
    return replace(
        step, options=options, files={name: path for name, path in step.files.items() if name not in changes}
    )


def are_kept(steps: Sequence[Step]) -> bool:
    """Whether anything has been made of the themes. From then on, only the researcher has them found again."""
    return last_detection(steps[:-1]) is not None


def with_edit(steps: Sequence[Step], edit: Step) -> list[Step]:
    """An edit leaves kept themes as they are. Until there are any, it comes before the themes are found."""
    if are_kept(steps):
        return [*steps, edit]
    before = next(place for place, step in enumerate(steps) if step.call in ("network", "detect"))
    return [*steps[:before], edit, *(replace(step, kept=None) for step in steps[before:])]


def network_options(steps: Sequence[Step]) -> dict[str, Any]:
    """Those with which the network was last built."""
    built = [step.options if step.call == "network" else step.options.get("network") for step in steps]
    return dict(next((options for options in reversed(built) if options is not None), {}))


def with_network(steps: Sequence[Step], changes: Mapping[str, Any]) -> list[Step]:
    """The steps with the network built under these options."""
    present = network_options(steps)
    if "prune" in changes and changes["prune"] != present.get("prune", DEFAULTS["prune"]):
        changes = {"level": None, **changes}  # a level belongs to its rule
    wanted = with_options(Step("network", present), changes)
    if wanted.options == present:
        return list(steps)
    if are_kept(steps):
        return [*steps, Step("edit", {"network": wanted.options})]
    return [*(step for step in steps[:-1] if step.call != "network"), wanted, replace(steps[-1], kept=None)]


def detection_options(steps: Sequence[Step]) -> dict[str, Any]:
    """Those with which the present themes were found."""
    return dict(steps[last_detection(steps) or 0].options)


def with_detection(steps: Sequence[Step], changes: Mapping[str, Any], again: bool = False) -> list[Step]:
    """The steps with the themes found under these options, if they differ or if they are to be found `again`."""
    present = options = detection_options(steps)
    if changes.get("method", present.get("method")) != present.get("method"):
        options = {name: present[name] for name in ("k", "seed") if name in present}
    wanted = with_options(Step("detect", options), changes)
    if wanted.options == present and not again:
        return list(steps)
    return [*(steps[:-1] if steps[-1].call == "detect" else steps), wanted]


def shorthand(steps: Sequence[Step]) -> dict[str, Any]:
    """Options that give these steps: the flat ones where they say it all, and else `steps`."""
    if not steps or steps[0].call != "read" or any(step.call == "python" for step in steps):
        steps = [Step("read", {"input": IN_PYTHON}), *(step for step in steps if step.call != "read")]
    read, *rest = steps
    places = [_flat_place(step) for step in steps]
    if None not in places and all(earlier < later for earlier, later in pairwise(places)):  # type: ignore[operator]
        flat = {name: value for step in steps for name, value in step.options.items()}
        own = {
            name: flat.pop(name)
            for name in steps[-1].options
            if name not in OPTIONS or OPTIONS[name].stage != "detecting"
        }
        return flat | {"method_options": own}
    return {"input": read.options["input"], "steps": [with_options(read, {"input": None}), *rest]}


def _flat_place(step: Step) -> int | None:
    name = next(iter(step.options), "drop").replace("synonyms", "drop") if step.call == "edit" else step.call
    remembers = step.kept is not None or "leave_out" in step.typed
    return FLAT_ORDER.index(name) if name in FLAT_ORDER and not remembers else None
