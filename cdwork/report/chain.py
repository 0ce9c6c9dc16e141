"""From settings to a partition, and from any partition back to the settings that give it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from cdwork.edit.corpus import edit
from cdwork.edit.themes import revise
from cdwork.graph.build import DEFAULT_RULE, network
from cdwork.graph.pruning import RULES
from cdwork.messages import InputError, listing
from cdwork.methods.detection import detect
from cdwork.methods.registry import changed_options
from cdwork.model import Corpus, Network, Partition
from cdwork.readers import read
from cdwork.settings import Settings


class MadeInPython:
    """Stands for a step or value that no option can express."""


def analyse(settings: Settings) -> Partition:
    """Read, build, detect and revise. If the input is the result of one of these steps, only the rest are taken."""
    data = settings.input
    if isinstance(data, Partition):
        if late := [*settings.reading, *settings.building, *settings.detecting]:
            raise InputError(
                f"These themes are already found, so it is too late for {listing(late)}. Report on the corpus instead.",
                f"主题已经划分完毕，不能再设置 {listing(late, separator='、')}。如需改变，请把语料传给 Report。",
            )
        return revise(data, **settings.revising)
    if not (isinstance(data, Corpus | Network) or hasattr(data, "is_directed")):
        data = read(data, **settings.reading)
    elif settings.reading:
        data = edit(data, **settings.reading)
    return revise(detect(network(data, **settings.building), **settings.detecting), **settings.revising)


def settings_of(part: Partition, asked: Settings) -> Settings:
    """The settings that give this partition from its files, with the options of the report that was `asked` for."""
    net, source = part.network, part.network.source
    own = changed_options(part)
    general = {name: own.pop(name) for name in ("k", "resolution", "vectors") if name in own}
    found = Settings(
        input=list(map(os.fspath, source.paths)) or MadeInPython(),
        **source.options,
        **_edits(source.edits, _has_own_words(part)),
        **_building(net),
        **general,
        method=part.method,
        method_options=own,
        seed=part.seed,
        **(part.revisions[0] if part.revisions else {}),
        revisions=list(part.revisions[1:]),
    )
    return replace(found, **asked.reporting)


def _edits(steps: Sequence[Mapping[str, Any]], expressible: bool) -> dict[str, Any]:
    """The first and last calls of `edit` as the usual options, where they come in those options' order."""
    steps = [kept for step in steps if (kept := {name: value for name, value in step.items() if value})]
    options: dict[str, Any] = {}
    for names in ({"where"}, {"leave_out"}, {"drop", "synonyms"}):
        if steps and steps[0].keys() <= names:
            options |= steps.pop(0)
    for name in ("top", "min_frequency"):
        if steps and name in steps[-1]:
            options |= steps.pop()
    return options | {"edits": steps if expressible else MadeInPython()}


def _has_own_words(part: Partition) -> bool:
    """Not if its network's words were drawn for another partition's themes."""
    net = part.network
    if part.from_documents or net.corpus is None or net.corpus.whole is None:
        return True
    return network(net.corpus.whole, **net.options).words == net.words


def _building(net: Network) -> dict[str, Any]:
    """A network that was only weighed at first and then pruned is one step. One that was pruned twice is none."""
    options, rule = dict(net.options), net.options.get("prune")
    if rule is not None and options["level"] == RULES[rule].default:
        options["level"] = None
    if net.corpus is not None and rule == DEFAULT_RULE:
        options["prune"] = "auto"
    if net.parent is None or not net.parent.options:
        return options
    earlier = _building(net.parent)
    if earlier["prune"] is None and options["measure"] == "count":
        return options | {"measure": earlier["measure"]}
    return options | {"prune": MadeInPython()}
