"""Carries names over to themes that were found again, where their documents mostly agree."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from cdwork.messages import NOTHING, Text
from cdwork.model import Partition, WaitingName
from cdwork.model.keys import hashed

AGREEMENT = 2 / 3  # of each theme's documents, at least, must be in the other


def names_of(part: Partition, numbers: Iterable[int] | None = None) -> list[WaitingName]:
    """The names of these themes, or of all, each with what is needed to know its theme again."""
    numbers = range(1, part.theme_count + 1) if numbers is None else numbers
    named = [number for number in numbers if part.fixed_themes and part.fixed_themes[number - 1].name is not None]
    if not named:
        return []
    keys, themes = _members(part)
    return [WaitingName(part.themes[n - 1].name, part.called(n), keys[themes == n], keys) for n in named]


def with_names_of(earlier: Partition, part: Partition) -> Partition:
    """`part` with each of the earlier names on the theme that agrees with its own. The others wait."""
    if not (names := [*names_of(earlier), *earlier.waiting]):
        return part
    (keys, numbers), themes, waiting = _members(part), list(part.themes), []
    for name in names:
        number, held, agreement = _nearest(name, pd.Index(keys), numbers)
        if any(theme.name == name.name for theme in themes):
            continue
        if agreement >= AGREEMENT and themes[number - 1].name is None:
            themes[number - 1] = themes[number - 1]._replace(name=name.name)
        else:
            nearest = part.called(number)
            hint = Text(
                f"The nearest is {nearest}, which has {held:.0%} of it.",
                f"最接近的是{nearest.zh}，含有原主题的 {held:.0%}。",
            )
            waiting.append(name._replace(nearest=hint if number else NOTHING))
    return replace(part, fixed_themes=tuple(themes), waiting=tuple(waiting))


def _nearest(name: WaitingName, keys: pd.Index, numbers: np.ndarray) -> tuple[int, float, float]:
    """The theme that has the most of this name's, or 0; that share; and the smaller of the two themes' shares.

    Only the documents count that both were drawn from.
    """
    if name.members is None or name.among is None:
        return 0, 0, 0
    own, common = keys.isin(name.members), keys.isin(name.among)
    shared = np.bincount(numbers[own & (numbers > 0)], minlength=1)
    if not (best := int(shared.argmax())):
        return 0, 0, 0
    return best, shared[best] / own.sum(), shared[best] / max(own.sum(), (common & (numbers == best)).sum())


def _members(part: Partition) -> tuple[np.ndarray, np.ndarray]:
    """The keys and the themes of the documents or, where there are none, of the words."""
    if part.network.document_count is None:
        return hashed(map(str, part.network.words)), part.membership * part.in_theme
    return part.network.need_documents().document_keys, part.document_themes
