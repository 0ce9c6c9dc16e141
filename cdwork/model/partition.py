"""A theme for each word and each document."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd

from cdwork.messages import NOTHING, Text, counted, joined, listing
from cdwork.model.arrays import frozen
from cdwork.model.keys import hashed
from cdwork.model.network import Network
from cdwork.model.result import Result
from cdwork.model.steps import Step, last_detection

if TYPE_CHECKING:
    from cdwork.methods.families.family import Family

RESHAPING = {"merge", "split", "move"}


class Theme(NamedTuple):
    """No later step changes a theme's `id`. A merge or a split makes new themes."""

    id: str
    name: Hashable | None = None


def theme_id(*contents: object) -> str:
    """An id that only the same contents give again, so that a revision cannot reach another theme by it."""
    return f"#{hashed([' '.join(map(str, contents))])[0] % 16**8:08x}"


class WaitingName(NamedTuple):
    """A name whose theme is gone. `about` recalls that theme in words.

    `members` holds the keys of its documents, and `among` those of all the documents that it was drawn from.
    `nearest` is a sentence on the present theme that comes closest.
    """

    name: Hashable
    about: Text
    members: np.ndarray | None = None
    among: np.ndarray | None = None
    nearest: Text = NOTHING


class Assignment(NamedTuple):
    """Each document's theme (0 for none), its share in that theme, and how typical of it it is."""

    theme: np.ndarray
    share: np.ndarray
    typicality: np.ndarray


@dataclass(frozen=True, eq=False, repr=False)
class Partition(Result):
    """A community for each word of a network, and a theme for each of its documents.

    Attributes
    ----------
    membership
        Each word's community number, in the network's order, or 0 for none. `detect` numbers them by size.
    family
        The kind of method that found it, which knows how to resample, test, split, assign and describe.
    steps
        The steps that made it, in order, for `cdwork.run`.
    details
        What else the method found, such as a hierarchy or an embedding. Each entry is also an
        attribute: ``part.details["trace"]`` is ``part.trace``.
    title, own_steps, method_notes
        The name of the method that really ran, what cdwork did that its reference does not, and what it remarked.
    fixed_themes, fixed_documents
        `themes` and `document_themes`, unless they are simply those that the words give.
    newcomers
        Marks the documents that came after the themes, while they have yet to be placed.
    unrevised
        After an edit or a revision, the partition as the method found it.
    waiting
        The names that no present theme has.
    """

    made_by: ClassVar[str] = "cdwork.detect"

    network: Network
    membership: np.ndarray
    modularity: float
    method: str
    family: "Family"
    options: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 0
    steps: tuple[Step, ...] = ()
    details: Mapping[str, Any] = field(default_factory=dict)
    title: Text = NOTHING
    own_steps: tuple[Text, ...] = ()
    method_notes: tuple[Text, ...] = ()
    fixed_themes: tuple[Theme, ...] | None = None
    fixed_documents: np.ndarray | None = None
    newcomers: np.ndarray | None = None
    unrevised: "Partition | None" = None
    waiting: tuple[WaitingName, ...] = ()

    def __getattr__(self, name: str) -> Any:
        details = vars(self).get("details", {})
        if name not in details:
            raise AttributeError(f"This partition has no {name!r}. It has: {listing(details) or 'labels'}.")
        found = details[name]
        return found.copy() if isinstance(found, pd.DataFrame | pd.Series) else found

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.details]

    @property
    def sizes(self) -> np.ndarray:
        """The number of words in community 1, 2 and so on."""
        return np.bincount(self.membership)[1:]

    @property
    def theme_count(self) -> int:
        """How many communities are themes: the first so many. The others are words that stand alone."""
        return int((self.sizes > 1).sum()) if self.fixed_themes is None else len(self.fixed_themes)

    @cached_property
    def themes(self) -> tuple[Theme, ...]:
        """The id and name of theme 1, 2 and so on."""
        if self.fixed_themes is not None:
            return self.fixed_themes
        groups = list(self.communities.values())[: self.theme_count]
        return tuple(Theme(theme_id(*sorted(map(str, words)))) for words in groups)

    @property
    def names(self) -> tuple[Hashable, ...] | None:
        """Each community's name, or its number if it has none. None if no theme has a name."""
        given = {n: theme.name for n, theme in enumerate(self.fixed_themes or (), 1) if theme.name is not None}
        return tuple(given.get(number, number) for number in range(1, len(self.sizes) + 1)) if given else None

    @property
    def theme_names(self) -> list[Hashable]:
        return list(self.names or range(1, len(self.sizes) + 1))[: self.theme_count]

    @property
    def labels(self) -> pd.Series:
        """Each word's community: its number, or the user's name for it."""
        values = self.membership
        if self.names is not None:
            values = np.fromiter([None, *self.names], dtype=object)[values]
        return pd.Series(values, index=self.network.index, name="community", dtype=values.dtype, copy=True)

    @property
    def in_theme(self) -> np.ndarray:
        """Whether each word belongs to a theme."""
        return (self.membership > 0) & (self.membership <= self.theme_count)

    @cached_property
    def _prominence(self) -> np.ndarray:
        return frozen(self.family.prominence(self))

    @property
    def prominence(self) -> pd.Series:
        """How well each word stands for its community."""
        return pd.Series(self._prominence, self.network.index, copy=True)

    @cached_property
    def ranking(self) -> np.ndarray:
        """The words' positions by community, and within one the most prominent first."""
        order = self.network.order
        member = self.membership[order]
        return frozen(order[np.lexsort((-self._prominence[order], member, member == 0))])

    @property
    def communities(self) -> dict[Hashable, list[Hashable]]:
        """Each community's words, the most central first."""
        groups = np.split(self.ranking, np.cumsum(self.sizes))[:-1]
        names = self.names or range(1, len(groups) + 1)
        words = self.network.words
        return {name: [words[i] for i in group] for name, group in zip(names, groups, strict=True)}

    def called(self, number: int) -> Text:
        """A community in a sentence, by its two leading words."""
        words = [str(self.network.words[i]) for i in self.ranking[self.membership[self.ranking] == number][:2]]
        return Text(f"“{', '.join(words)}”", f"“{'、'.join(words)}”")

    @cached_property
    def belonging(self) -> Assignment:
        """Each document's theme, share and typicality. It is an error if there are no documents."""
        corpus = self.network.need_documents(Text("Finding the documents of a theme", "查找主题的文档"))
        themes = self.fixed_documents
        unplaced = np.full(len(corpus.document_index), themes is None)
        given = np.zeros(len(unplaced), int) if themes is None else themes
        return Assignment(*map(frozen, self.family.assign(self, corpus, given, unplaced)))

    @property
    def document_themes(self) -> np.ndarray:
        """Each document's theme by its number, or 0 for none."""
        return self.belonging.theme if self.fixed_documents is None else self.fixed_documents

    @property
    def assignment(self) -> pd.DataFrame:
        """`belonging` as a table, with the columns community, share and typicality."""
        columns = dict(zip(("community", "share", "typicality"), self.belonging, strict=True))
        return pd.DataFrame(columns, self.network.need_documents().document_index, copy=True)

    @cached_property
    def _copies(self) -> np.ndarray | None:
        return self.family.copies(self)

    @property
    def copies(self) -> pd.DataFrame | None:
        """Each theme's `share` of documents that are near-copies, where the family looks for them."""
        if self._copies is None:
            return None
        return pd.DataFrame({"community": np.arange(1, self.theme_count + 1), "share": self._copies}, copy=True)

    @property
    def later_steps(self) -> tuple[Step, ...]:
        """The steps since these themes were found."""
        return self.steps[(last_detection(self.steps) or 0) + 1 :]

    @property
    def revisions(self) -> tuple[Mapping[str, Any], ...]:
        """The options of each revision of these themes."""
        return tuple(step.options for step in self.later_steps if step.call == "revise" and not step.skipped)

    @property
    def reshaped(self) -> bool:
        """Whether the researcher has merged or split themes, or moved words."""
        finding = self.steps[last_detection(self.steps) or 0] if self.steps else Step("detect")
        return bool((finding.kept or {}).get("reshaped")) or any(RESHAPING & each.keys() for each in self.revisions)

    @property
    def notes(self) -> tuple[Text, ...]:
        """What the user should know of the method and its themes."""
        return (*self.method_notes, *self.family.notes(self))

    @property
    def unsettled(self) -> list[Text]:
        """What the researcher has yet to see to: names that wait, and steps that no longer apply."""
        skipped = [step.skipped for step in self.steps if step.skipped and "names" not in step.options]
        waiting = [joined([_waiting(each), each.nearest]) for each in self.waiting]
        return [*waiting, *skipped]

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
        since = joined(step.account for step in self.later_steps if "names" not in step.options)
        return [*lines, *filter(None, [since]), *self.notes, *self.unsettled]


def _waiting(name: WaitingName) -> Text:
    return Text(
        f"The name “{name.name}” waits to be placed: no present theme matches {name.about}, to which it was given.",
        f"名称“{name.name}”有待重新指定：它原先所指的主题{name.about.zh}与现有的主题都对应不上。",
    )
