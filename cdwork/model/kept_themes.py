"""Themes as data: what a step gave, written down so that it can be read back in place of running that step."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from cdwork.messages import Text
from cdwork.model.keys import among, packed
from cdwork.model.network import Network
from cdwork.model.partition import Partition
from cdwork.model.steps import plain

ALONE = -1  # stands for the theme of a word that is a community by itself
UNKNOWN = -2  # and for that of a document which the kept themes say nothing of


def word_numbers(part: Partition) -> np.ndarray:
    """Each word's theme, by its number, `ALONE`, or 0 if it is unassigned."""
    return np.where(part.membership > part.theme_count, ALONE, part.membership)


def keeping(part: Partition) -> Partition:
    """The partition with its themes kept, so that no later step, computer or release can move them."""
    documents = None if part.network.document_count is None else part.document_themes
    steps = part.steps
    if steps and steps[-1].call == "detect" and steps[-1].kept is None:
        steps = (*steps[:-1], replace(steps[-1], kept=_all_that_was_found(part), account=part.family.outcome(part)))
    if steps is part.steps and part.fixed_themes is not None and part.fixed_documents is documents:
        return part
    return replace(part, steps=steps, fixed_themes=part.themes, fixed_documents=documents)


def _all_that_was_found(part: Partition) -> dict[str, Any]:
    words = word_numbers(part)
    kept = {
        "data": fingerprint(part.network),
        "size": [part.network.document_count, len((part.network.whole or part.network).words)],
        "account": in_both(part.family.outcome(part)),
        "own_steps": list(map(in_both, part.own_steps)),
        "notes": list(map(in_both, part.method_notes)),
        "method": part.method,
        "ran_as": part.details.get("ran_as"),
        "details": bool(part.details.keys() - {"ran_as"}),
        "themes": written_themes(part, range(1, part.theme_count + 1)),
        "alone": _words(part, words == ALONE),
        "unassigned": _words(part, words == 0),
    }
    if part.network.document_count is not None:
        kept["unplaced"] = packed(part.network.need_documents().document_keys[part.document_themes == 0])
    return kept


def written_themes(part: Partition, numbers: Iterable[int]) -> dict[str, dict[str, Any]]:
    """Each of these themes under its id: its words, the keys of its documents, and any name."""
    themes = {}
    for number in numbers:
        theme = part.themes[number - 1]
        themes[theme.id] = entry = dict[str, Any](words=_words(part, part.membership == number))
        if part.network.document_count is not None:
            entry["documents"] = packed(part.network.need_documents().document_keys[part.document_themes == number])
        if theme.name is not None:
            entry["name"] = plain(theme.name)
    return themes


def _words(part: Partition, chosen: np.ndarray) -> list[str]:
    return sorted(map(str, part.network.index[chosen]))


def in_both(text: Text) -> list[str]:
    return [str(text), text.zh]


def fingerprint(net: Network) -> str:
    """Differs if the documents, their words or the building of the network do."""
    whole, digest = net.whole, hashlib.blake2b(digest_size=8)
    digest.update(repr((sorted(map(str, (whole or net).words)), dict(net.options))).encode("utf-8", "replace"))
    if whole is not None and whole.documents is not None:
        digest.update(np.sort(whole.document_keys).tobytes() + f"{whole.documents.sum():.0f}".encode())
    else:
        digest.update(f"{net.edge_count} {net.weights.sum():.6g}".encode())
    return digest.hexdigest()


def document_numbers(keys: np.ndarray, kept: Mapping[str, Any], numbers: Mapping[str, int]) -> np.ndarray:
    """Each document's kept theme, by the number that its id has in `numbers`; 0 for none, and else `UNKNOWN`."""
    found = np.full(len(keys), UNKNOWN)
    found[among(keys, kept.get("unplaced", ""))] = 0
    for identity, theme in kept["themes"].items():
        if identity in numbers:
            found[among(keys, theme.get("documents", ""))] = numbers[identity]
    return found
