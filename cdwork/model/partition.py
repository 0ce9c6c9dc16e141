"""A community for each word."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from cdwork.messages import NOTHING, Text, counted, listing
from cdwork.model.arrays import entry_rows, frozen, reordered
from cdwork.model.network import Network
from cdwork.model.result import Result


@dataclass(frozen=True, eq=False, repr=False)
class Partition(Result):
    """A community for each word of a network.

    Attributes
    ----------
    membership
        Each word's community number, in the network's order. 1 is the largest; 0 is unassigned.
    names
        The user's own name for each community, where there are any. One with none has its number.
    details
        What else the method found, such as a hierarchy or an embedding. Each entry is also an
        attribute: ``part.details["trace"]`` is ``part.trace``.
    title, own_steps
        The name of the method that really ran, and what cdwork did that the method's reference does not.
    unrevised, revisions, reshapings
        After `cdwork.revise`: the method's own partition, each call's options, and its merges, splits and moves in
        words.
    """

    made_by: ClassVar[str] = "cdwork.detect"
    network: Network
    membership: np.ndarray
    modularity: float
    method: str
    options: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 0
    names: tuple[Hashable, ...] | None = None
    details: Mapping[str, Any] = field(default_factory=dict)
    notes: tuple[Text, ...] = ()
    title: Text = NOTHING
    own_steps: tuple[Text, ...] = ()
    unrevised: "Partition | None" = None
    revisions: tuple[Mapping[str, Any], ...] = ()
    reshapings: tuple[Text, ...] = ()

    def __getattr__(self, name: str) -> Any:
        details = vars(self).get("details", {})
        if name not in details:
            raise AttributeError(f"This partition has no {name!r}. It has: {listing(details) or 'labels'}.")
        found = details[name]
        return found.copy() if isinstance(found, pd.DataFrame | pd.Series) else found

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.details]

    @property
    def from_documents(self) -> bool:
        """Whether the themes were learnt from the documents, so that the network's edges played no part."""
        return "assignment" in self.details

    @property
    def labels(self) -> pd.Series:
        """Each word's community: its number, or the user's name for it."""
        values = self.membership
        if self.names is not None:
            values = np.fromiter([None, *self.names], dtype=object)[values]
        return pd.Series(values, index=self.network.index, name="community", dtype=values.dtype, copy=True)

    @property
    def sizes(self) -> np.ndarray:
        """The number of words in community 1, 2 and so on."""
        return np.bincount(self.membership)[1:]

    @property
    def theme_count(self) -> int:
        """How many communities are themes: the first so many. A word that stands alone is none, unless it was named."""
        named = [number for number, name in enumerate(self.names or (), 1) if name != number]
        return max([int((self.sizes > 1).sum()), *named])

    @property
    def theme_names(self) -> list[Hashable]:
        return list(self.names or range(1, len(self.sizes) + 1))[: self.theme_count]

    @property
    def in_theme(self) -> np.ndarray:
        """Whether each word belongs to a theme."""
        return (self.membership > 0) & (self.membership <= self.theme_count)

    @cached_property
    def ranking(self) -> np.ndarray:
        """The words' positions by community, and within one by their prominence or else their edges inside it."""
        order = self.network.order
        member = self.membership[order]
        if "prominence" in self.details:
            prominence = self.details["prominence"].to_numpy()[order]
        else:
            weights = reordered(self.network.undirected, order)
            rows = entry_rows(weights)
            prominence = np.bincount(rows, weights.data * (member[rows] == member[weights.indices]), len(order))
        return frozen(order[np.lexsort((-prominence, member, member == 0))])

    @property
    def communities(self) -> dict[Hashable, list[Hashable]]:
        """Each community's words, the most central first."""
        groups = np.split(self.ranking, np.cumsum(self.sizes))[:-1]
        names = self.names or range(1, len(groups) + 1)
        words = self.network.words
        return {name: [words[i] for i in group] for name, group in zip(names, groups, strict=True)}

    def _summary(self) -> list[str]:
        count, alone = self.theme_count, int((~self.in_theme).sum())
        lines = [
            Text(
                f"{self.title or self.method}: {counted(count, 'theme')}, modularity {self.modularity:.3f}",
                f"{self.title.zh or self.method}：{count:,} 个主题，模块度 {self.modularity:.3f}",
            )
        ]
        for name, words in list(self.communities.items())[: min(count, 12)]:
            size, shown = len(words), listing(words, 8)
            lines.append(Text(f"{name} ({size:,} words): {shown}", f"{name}（{size:,} 个词）：{shown}"))
        if count > 12:
            lines.append(Text(f"… and {count - 12:,} smaller themes", f"……另有 {count - 12:,} 个较小的主题"))
        if alone:
            lines.append(Text(f"Words in no theme: {alone:,}", f"未归入主题的词：{alone:,} 个"))
        return [*lines, *self.reshapings, *self.notes]
