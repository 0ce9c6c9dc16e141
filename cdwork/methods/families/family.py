"""The questions that any family of methods answers, so that no other code need know which found a partition."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from cdwork.messages import NOTHING, InputError, Text
from cdwork.methods.works import Work
from cdwork.model import Assignment, Corpus, Network, Partition

Cite = Callable[[Work], str]
STABILITY, SIGNIFICANCE = Text("Stability", "稳定性检验"), Text("Significance", "显著性检验")
FEWEST_WORDS = 2  # in each half of a theme that is split


class Trial(NamedTuple):
    """The modularity of the real data, that of each shuffle, and what a reader must know of the test."""

    modularity: float
    null: np.ndarray
    p_value: float
    notes: tuple[Text, ...] = ()

    @classmethod
    def of(cls, modularity: float, null: np.ndarray, *notes: Text) -> "Trial":
        """The p-value is the share of shuffles, counting the real data as one, that do at least as well."""
        return cls(modularity, null, (1 + int((null >= modularity - 1e-12).sum())) / (1 + len(null)), notes)


class Family(ABC):
    """Themes are given by their numbers from 1.

    Attributes
    ----------
    depends_on
        The options of `cdwork.network` that have a bearing on its themes.
    usual_runs
        How many resamples a report takes.
    why_shuffle, beside_others
        What a reader should know before its test, and before its scores are set beside other methods'.
    again
        What a resample does, as a clause.
    """

    depends_on: tuple[str, ...] = ()
    usual_runs: int
    why_shuffle = beside_others = NOTHING
    again: Text

    @abstractmethod
    def find(self, net: Network, method: str, options: Mapping[str, Any], seed: int) -> Partition:
        """Run one of its methods."""

    @abstractmethod
    def can_keep(self, same_words: bool, same_documents: bool) -> bool:
        """Whether kept themes apply to data that do or do not have most of their words, and of their documents."""

    @abstractmethod
    def redraw(
        self, part: Partition, corpus: Corpus | None, words: Mapping[str, int], documents: np.ndarray | None
    ) -> tuple[Network, np.ndarray]:
        """A network of another state of the corpus, and each of its words' themes.

        `words` gives the themes of the words that were drawn, some of which may be gone, and `documents` those of
        this corpus's documents.
        """

    @abstractmethod
    def assign(self, part: Partition, corpus: Corpus, themes: np.ndarray, unplaced: np.ndarray) -> Assignment:
        """How this corpus's documents belong to the partition's themes. Only the `unplaced` ones get other `themes`."""

    @abstractmethod
    def split(self, part: Partition, number: int) -> tuple[np.ndarray, np.ndarray | None]:
        """Which words, and which documents, make the second half of a theme."""

    @abstractmethod
    def resample(self, part: Partition, runs: int, seed: int) -> Iterable[np.ndarray]:
        """For each resample, the community that each of the network's sorted words gets."""

    @abstractmethod
    def test(self, part: Partition, shuffles: int, seed: int) -> Trial:
        """Whether the method finds more in the partition's documents than in shuffled ones."""

    @abstractmethod
    def prominence(self, part: Partition) -> np.ndarray:
        """How well each word stands for its community."""

    @abstractmethod
    def describe(self, part: Partition, outcome: Text, cite: Cite) -> list[list[Text]]:
        """The paragraphs that tell how the method came to this `outcome`, and how the network was built."""

    @abstractmethod
    def outcome(self, part: Partition) -> Text:
        """A sentence on what the method found."""

    @abstractmethod
    def describe_test(self, part: Partition, modularity: float, cite: Cite) -> tuple[Text, Text]:
        """The words that lead up to the shuffles in a methods paragraph, and any that follow them."""

    @abstractmethod
    def count(self, part: Partition, noun: Text) -> Text:
        """A report's first sentence: what forms how many themes, or groups."""

    def work(self, part: Partition) -> float:
        """Roughly the seconds that one resample takes, where that grows with the input."""
        return 0

    def copies(self, part: Partition) -> np.ndarray | None:
        """Each theme's share of documents that are near-copies."""
        return None

    def notes(self, part: Partition) -> list[Text]:
        return []


def options_for_now(part: Partition) -> dict[str, Any]:
    """The method's options, with any `k` changed by as many themes as have since come or gone."""
    options = dict(part.options)
    if options.get("k") and part.unrevised is not None:
        options["k"] = max(2, options["k"] + part.theme_count - part.unrevised.theme_count)
    return options


def second_half(leaning: np.ndarray) -> np.ndarray:
    """Marks the words that lean to the second half of a theme. Each half gets at least two."""
    ranked = np.argsort(leaning.round(9), kind="stable")
    second = np.zeros(len(leaning), bool)
    second[ranked[np.clip((leaning <= 1e-9).sum(), FEWEST_WORDS, len(leaning) - FEWEST_WORDS) :]] = True
    return second


def unrepeatable(check: Text, refusal: Text) -> InputError:
    return InputError(
        f"{check}: these options cannot be repeated on redrawn data. {refusal}",
        f"{check.zh}：当前的选项无法用于重抽样或置换后的数据。{refusal.zh}",
    )
