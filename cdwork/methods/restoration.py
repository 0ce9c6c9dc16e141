"""Gives kept themes back, on data that may have changed since."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from cdwork.messages import Text, joined
from cdwork.methods.numbering import arranged
from cdwork.methods.registry import FAMILIES, METHODS
from cdwork.model import Network, Partition, Theme
from cdwork.model.kept_themes import ALONE, UNKNOWN, document_numbers


def restored(
    net: Network, method: str, options: Mapping[str, Any], seed: int, kept: Mapping[str, Any]
) -> Partition | None:
    """The kept themes on this network's data, or None if those are other data altogether.

    Documents that the themes do not know are left for the step "assign".
    """
    ran = METHODS[kept.get("ran_as") or method]
    numbers = {identity: number for number, identity in enumerate(kept["themes"], 1)}
    words = dict.fromkeys(kept.get("alone", ()), ALONE) | dict.fromkeys(kept.get("unassigned", ()), 0)
    words |= {word: numbers[identity] for identity, theme in kept["themes"].items() for word in theme["words"]}
    documents = None
    if net.document_count is not None:
        documents = document_numbers(net.need_documents().document_keys, kept, numbers)
        if 2 * (documents != UNKNOWN).sum() < min(len(documents), kept["size"][0] or len(documents)):
            documents = None
    held = set(map(str, (net.whole or net).words))
    same_words = 2 * len(held & words.keys()) >= min(len(held), len(words))
    if not FAMILIES[ran.family].can_keep(same_words, same_documents=documents is not None):
        return None
    start = Partition(
        net,
        np.zeros(len(net.words), int),
        0,
        method,
        FAMILIES[ran.family],
        options,
        seed,
        details={"ran_as": kept["ran_as"]} if kept.get("ran_as") else {},
        title=ran.title,
        own_steps=tuple(Text(*each) for each in kept.get("own_steps", ())),
        method_notes=tuple(Text(*each) for each in kept.get("notes", ())),
    )
    placed = None if documents is None else np.maximum(documents, 0)
    drawn, membership = start.family.redraw(start, net.whole, words, placed)
    newcomers = documents == UNKNOWN if documents is not None and UNKNOWN in documents else None
    themes = [Theme(identity, theme.get("name")) for identity, theme in kept["themes"].items()]
    return arranged(replace(start, network=drawn, newcomers=newcomers), themes, membership, placed)


def account_of(kept: Mapping[str, Any], unit: Text, changed: bool) -> Text:
    """What the method found at the time and, if the data have changed since, that the themes have not."""
    if not changed:
        return Text(*kept["account"])
    documents, words = kept["size"]
    then = Text(f"{words:,} words", f"{words:,} 个词")
    if documents:
        then = Text(f"{documents:,} {unit}s and {then}", f"{documents:,} 篇{unit.zh}、{then.zh}")
    since = Text(
        f"That was in an earlier state of the data ({then}), and those themes were kept when it changed.",
        f"这是依据较早的数据（{then.zh}）得到的，数据改动后沿用了这些主题，未重新划分。",
    )
    return joined([Text(*kept["account"]), since])
