"""What a method is given, what it returns, and the list of methods."""

import weakref
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork._util.libraries import compiled
from cdwork.messages import InputError, Text, spaced
from cdwork.methods.works import Work
from cdwork.model import Corpus, Network, Partition, entry_rows, frozen, reordered, with_values, word_index
from cdwork.options import declared, same

if TYPE_CHECKING:
    from cdwork.methods.families.family import Family

FamilyName = Literal["network", "documents"]
WORD_METHOD, DOCUMENT_METHOD = "smoothed_leiden", "document_themes"


class TooLarge(InputError):
    """A method would take too long on this network. Comparisons and reports skip it and say so."""


class Graph:
    """A network as methods see it: the words are sorted, so no result depends on the input's order.

    Node i here is word `order[i]` of the network. Every array is read-only.
    """

    def __init__(self, net: Network, weighted: bool) -> None:
        self.n, self.order, self.directed = len(net.words), net.order, net.directed
        self._words = net.words
        self.network: Network = weakref.proxy(net)  # a network keeps its graph, so this must not keep the network
        self.unsorted_corpus = net.corpus  # in the network's order, with its counts already at hand
        arcs = reordered(net.weights, net.order)
        self.arcs: sparse.csr_array = frozen(arcs if weighted else with_values(arcs, np.ones(arcs.nnz)))
        self._weighted = weighted

    @cached_property
    def words(self) -> pd.Index:
        return word_index(self._words)[self.order]

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        """Symmetric weights: the two directions of an arc are added up."""
        if not self.directed:
            return self.arcs
        both = self.arcs + self.arcs.T
        return frozen(both if self._weighted else with_values(both, np.ones(both.nnz)))

    @cached_property
    def edges(self) -> tuple[np.ndarray, np.ndarray]:
        """The m x 2 ends of the undirected edges, sorted, and their m weights."""
        ends, weights = _upper(self.adjacency)
        return frozen(ends), frozen(weights)

    @cached_property
    def igraph(self) -> Any:
        return as_igraph(self.adjacency)

    @cached_property
    def corpus(self) -> Corpus | None:
        return None if self.unsorted_corpus is None else self.unsorted_corpus.select(self.order)


_graphs: weakref.WeakKeyDictionary[Network, dict[bool, Graph]] = weakref.WeakKeyDictionary()


def prepared(net: Network, weighted: bool = True) -> Graph:
    """The sorted form of a network, made once however many methods run on it."""
    forms = _graphs.setdefault(net, {})
    if weighted not in forms:
        forms[weighted] = Graph(net, weighted)
    return forms[weighted]


def as_igraph(weights: sparse.csr_array) -> Any:
    """The undirected igraph graph of symmetric weights, with a "weight" on each edge."""
    igraph = compiled("igraph")
    ends, values = _upper(weights)
    return igraph.Graph(weights.shape[0], zip(*ends.T.tolist(), strict=True), edge_attrs={"weight": values.tolist()})


def _upper(weights: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    rows, columns = entry_rows(weights), weights.indices
    upper = rows < columns
    return np.column_stack((rows[upper], columns[upper])), weights.data[upper]


@dataclass
class Found:
    """A method's answer.

    Attributes
    ----------
    labels
        Any whole number from 0, or -1 for none: for each node or, from a method of the family "documents", for each
        distinct document. `detect` renumbers them by size.
    details
        What else the result should expose. A table indexed by `graph.words` is put in the network's
        order; if its `columns.name` is "community", its columns are labels and are renumbered too. A table
        named "assignment" gives, in its column "community", the label of each document of the corpus.
    names
        The user's name for each label.
    own_steps
        What this run did that the method's reference does not, as clauses for the methods paragraph.
    """

    labels: np.ndarray
    details: dict[str, Any] = field(default_factory=dict)
    notes: Sequence[Text] = ()
    names: Sequence[Hashable] | None = None
    own_steps: Sequence[Text] = ()


@dataclass(frozen=True)
class Method:
    run: Callable[..., Found]
    title: Text
    idea: Text
    reference: Work
    cost: int  # its time on a word network, in rough multiples of Leiden's; a report repeats slow ones less
    basis: Text | None = None  # the method that the reference describes, where this one only builds on it
    family: FamilyName = "network"

    @property
    def needs(self) -> list[str]:
        """The options that have no default."""
        return [name for name, p in declared(self.run).items() if p.default is p.empty]


METHODS: dict[str, Method] = {}
FAMILIES: dict[FamilyName, "Family"] = {}


def method_used(part: Partition) -> Method:
    """The method that really ran, since one may hand over to another."""
    return METHODS[part.details.get("ran_as", part.method)]


def changed_options(part: Partition) -> dict[str, Any]:
    """The options of a partition's method that were not left at their defaults."""
    defaults = {"weighted": True} | {name: p.default for name, p in declared(METHODS[part.method].run).items()}
    return {name: value for name, value in part.options.items() if not same(value, defaults.get(name))}


def method_name(part: Partition) -> Text:
    """The name of a partition's method and, if that handed over to another, of the other too."""
    asked, used = METHODS[part.method].title, method_used(part).title
    name = asked if asked == used else Text(f"{asked} (ran as {used})", f"{asked.zh}（实际运行{spaced(used.zh)}）")
    return Text(f"{name}, revised", f"{name.zh}（经人工调整）") if part.reshaped else name


def title_of(name: Any) -> Any:
    """A method's name for readers. Any other name, such as a user gives to a partition, stays as it is."""
    return METHODS[name].title if name in METHODS else name


Run = TypeVar("Run", bound=Callable[..., Found])


def method(
    title: Text,
    idea: Text,
    reference: Work | str,
    cost: int = 1,
    basis: Text | None = None,
    family: FamilyName = "network",
) -> Callable[[Run], Run]:
    """Register `function(graph, seed, *, options...)` under its own name.

    A method of the `family` "documents" takes a `TopicModel` in place of the graph.
    """
    work = Work("", 0, reference) if isinstance(reference, str) else reference

    def register(run: Run) -> Run:
        METHODS[run.__name__] = Method(run, title, idea, work, cost, basis, family)
        return run

    return register
