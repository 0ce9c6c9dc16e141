"""A community for each word."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from cdwork.messages import Text, listing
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
        The user's own name for each community, where the method was given some.
    details
        What else the method found, such as a hierarchy or an embedding. Each entry is also an
        attribute: ``part.details["trace"]`` is ``part.trace``.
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
        found = list(self.communities.items())
        return [
            f"Partition by {self.method}: {len(found):,} communities, modularity {self.modularity:.3f}",
            *(f"{name} ({len(words):,} words): {listing(words, 8)}" for name, words in found[:12]),
            *([f"… and {len(found) - 12:,} smaller communities"] if len(found) > 12 else []),
            *self.notes,
        ]
