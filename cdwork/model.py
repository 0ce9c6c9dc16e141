"""The three objects that everything passes along: Corpus, Network and Partition."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from html import escape
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork.messages import InputError, Lang, Text, listing

if TYPE_CHECKING:
    import networkx as nx


def frozen(value: Any) -> Any:
    """The same array, sparse matrix or mapping, made read-only."""
    if isinstance(value, np.ndarray):
        value.setflags(write=False)
    elif sparse.issparse(value):
        value.sum_duplicates()
        for part in (value.data, value.indices, value.indptr):
            frozen(part)
    elif isinstance(value, dict):
        return MappingProxyType(dict(value))
    return value


def entry_rows(matrix: sparse.csr_array) -> np.ndarray:
    """The row of each stored entry, to go with `matrix.indices` and `matrix.data`."""
    return np.repeat(np.arange(matrix.shape[0], dtype=matrix.indices.dtype), np.diff(matrix.indptr))


def with_values(matrix: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    """A matrix with new values in the same places. Those that are not positive are left out."""
    kept = np.flatnonzero(values > 0)
    starts = np.searchsorted(kept, matrix.indptr).astype(matrix.indices.dtype)
    return sparse.csr_array((values[kept].astype(float), matrix.indices[kept], starts), shape=matrix.shape)


def without_diagonal(matrix: sparse.csr_array) -> sparse.csr_array:
    return with_values(matrix, matrix.data * (entry_rows(matrix) != matrix.indices))


def sort_order(words: Sequence[Any]) -> np.ndarray:
    """The positions of the words once sorted, which is the order that all computing uses."""
    kinds = set(map(type, words))
    plain = kinds == {str} or all(issubclass(kind, int | np.integer) for kind in kinds)
    keys = words if plain else [(str(word), type(word).__name__) for word in words]
    return np.array(sorted(range(len(words)), key=keys.__getitem__), dtype=np.intp)


def word_index(words: Sequence[Any]) -> pd.Index:
    whole = set(map(type, words)) == {int}
    return pd.Index(words, dtype=None if whole else object, name="word", tupleize_cols=False)


def reordered(matrix: sparse.csr_array, order: np.ndarray) -> sparse.csr_array:
    """A square matrix with its rows and columns in this order."""
    if (order == np.arange(len(order))).all():
        return matrix
    # Transposing between the two steps also leaves each row sorted.
    return matrix[order].T.tocsr()[order].T.tocsr()


class Result:
    """Read-only fields, and a summary for the console and for Jupyter."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            object.__setattr__(self, name, frozen(value))

    def __getstate__(self) -> dict[str, Any]:
        return {k: dict(v) if isinstance(v, MappingProxyType) else v for k, v in vars(self).items()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({name: frozen(value) for name, value in state.items()})

    def _summary(self) -> list[str]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n  ".join(self._summary())

    def _repr_html_(self) -> str:
        title, *lines = map(escape, self._summary())
        items = "".join(f"<li>{line}</li>" for line in lines)
        return f'<div class="tex2jax_ignore mathjax_ignore"><b>{title}</b><ul>{items}</ul></div>'


@dataclass(frozen=True)
class Source:
    """Where data came from, what it was taken to be and what was set aside."""

    name: str = "data"
    kind: Text = field(default_factory=lambda: Text("data made in Python", "在 Python 中生成的数据"))
    notes: tuple[Text, ...] = ()
    files: tuple[tuple[str, str], ...] = ()  # each file's name and SHA-256

    def noting(self, *notes: Text) -> Self:
        return replace(self, notes=self.notes + notes)


@dataclass(frozen=True, eq=False, repr=False)
class Corpus(Result):
    """Words and how they occur together. It holds `documents` or `pair_counts`; a word list has neither.

    Attributes
    ----------
    documents
        How often each word (column) occurs in each document (row).
    pair_counts, word_counts
        For a file with no documents: the symmetric co-word counts with an empty diagonal, and
        each word's document frequency if it is known.
    texts, document_ids
        One for each document, when the file has them.
    chosen
        Whether the user chose the words. If not, `network` takes the top ones.
    salience
        Ranks the words for `top`, where frequency would be a poor guide.
    """

    words: tuple[str, ...]
    documents: sparse.csr_array | None = None
    pair_counts: sparse.csr_array | None = None
    word_counts: np.ndarray | None = None
    texts: Sequence[str] | None = None
    document_ids: Sequence[str] | None = None
    chosen: bool = True
    salience: np.ndarray | None = None
    source: Source = field(default_factory=Source)

    def need_documents(self, purpose: str) -> sparse.csr_array:
        """The document-word counts, or an error that says which export has them."""
        if self.documents is None:
            raise InputError(
                f"{purpose} needs documents, and {self.source.name} has none. "
                "Add GooSeeker's selection matrix (选词矩阵)."
            )
        return self.documents

    @cached_property
    def present(self) -> sparse.csr_array:
        """The 0/1 document-word matrix."""
        documents = self.need_documents("This")
        return frozen(with_values(documents, documents.data > 0))

    @cached_property
    def cooccurrence(self) -> sparse.csr_array:
        """The number of documents that each two words share. The diagonal is empty."""
        if self.pair_counts is not None:
            return self.pair_counts
        if self.documents is None:
            raise InputError(
                f"{self.source.name} is a word list, which does not say which words occur together. "
                "Add its export's co-word matrix (共词矩阵) or selection matrix (选词矩阵)."
            )
        from cdwork.counting import shared_documents  # numba is slow to import

        return frozen(shared_documents(self.present))

    @cached_property
    def frequency(self) -> np.ndarray | None:
        """The number of documents that hold each word, if known."""
        if self.documents is None:
            return self.word_counts
        held = self.documents.indices[self.documents.data > 0]
        return frozen(np.bincount(held, minlength=len(self.words)).astype(float))

    def select(self, positions: np.ndarray) -> Self:
        """The corpus of the words at these positions, in this order."""
        return replace(
            self,
            words=tuple(self.words[position] for position in positions),
            documents=None if self.documents is None else self.documents[:, positions],
            pair_counts=None if self.pair_counts is None else self.pair_counts[positions][:, positions],
            word_counts=None if self.word_counts is None else self.word_counts[positions],
            salience=None if self.salience is None else self.salience[positions],
        )

    def top(self, n: int) -> Self:
        """The n leading words: by salience if there is one, else by frequency. Ties go by spelling."""
        if n >= len(self.words):
            return replace(self, chosen=True)
        if self.salience is not None:
            score, basis = self.salience, Text("most topical", "主题性最强")
        elif self.frequency is not None:
            score, basis = self.frequency, Text("most frequent", "最常见")
        else:
            score, basis = self.cooccurrence.sum(axis=1), Text("most connected", "共现最多")
        contenders = np.flatnonzero(score >= np.partition(score, -n)[-n])
        leading = sorted(contenders, key=lambda position: (-score[position], self.words[position]))[:n]
        note = Text(
            f"Kept the {n:,} {basis} of {len(self.words):,} words; the option top changes this.",
            f"在 {len(self.words):,} 个词中保留了{basis.zh}的 {n:,} 个；可用 top 选项调整。",
        )
        return replace(self.select(np.array(leading)), chosen=True, source=self.source.noting(note))

    def _summary(self) -> list[str]:
        documents = "no documents" if self.documents is None else f"{self.documents.shape[0]:,} documents"
        return [
            f"Corpus: {len(self.words):,} words, {documents}",
            f"{self.source.name}, read as {self.source.kind}",
            *self.source.notes,
            f"Words: {listing(self.words)}",
        ]


@dataclass(frozen=True, eq=False, repr=False)
class Network(Result):
    """Words joined by weighted edges. A weight is a strength, never a length.

    Attributes
    ----------
    weights
        Row i, column j is the edge from word i to word j. Symmetric unless `directed`.
    corpus
        The corpus of these same words in the same order, if the network came from one.
    options, parent, notes
        The options of `cdwork.network` that built it, the network that they were applied to if it
        was not the corpus, and what the user should know about that step.
    """

    words: tuple[Hashable, ...]
    weights: sparse.csr_array
    directed: bool = False
    corpus: Corpus | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    parent: "Network | None" = None
    notes: tuple[Text, ...] = ()
    source: Source = field(default_factory=Source)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.words:
            raise InputError(f"{self.source.name} holds no words or nodes.")
        if len(set(self.words)) != len(self.words) or self.weights.shape != (len(self.words),) * 2:
            raise InputError(f"{self.source.name}: a network needs one row and column for each word.")
        values = self.weights.data
        if not (np.isfinite(values) & (values > 0)).all() or self.weights.diagonal().any():
            raise InputError(f"{self.source.name}: weights must be finite and positive, with no loops.")

    @classmethod
    def from_edges(
        cls,
        words: Iterable[Hashable],
        ends: np.ndarray,
        weights: np.ndarray,
        *,
        directed: bool = False,
        source: Source | None = None,
    ) -> Self:
        """A network from an m x 2 array of positions. Repeats add up; loops and zeros are set aside."""
        words, source = tuple(words), source or Source()
        first, second = np.asarray(ends, dtype=np.int32).reshape(-1, 2).T
        weights = np.asarray(weights, dtype=float)
        for bad in np.flatnonzero(~(np.isfinite(weights) & (weights >= 0)))[:1]:
            raise InputError(
                f"{source.name}: the edge from {words[first[bad]]} to {words[second[bad]]} has the weight "
                f"{weights[bad]:g}. A weight must be a finite number of 0 or more."
            )
        kept = (first != second) & (weights > 0)
        matrix = sparse.csr_array((weights[kept], (first[kept], second[kept])), shape=(len(words),) * 2)
        if not directed:
            matrix = matrix + matrix.T
        repeats = kept.sum() - matrix.nnz // (1 if directed else 2)
        for count, en, zh in (
            ((first == second).sum(), "Edges from a node to itself, set aside", "已略去的自环"),
            ((weights == 0).sum(), "Edges of weight 0, set aside", "已略去的权重为 0 的边"),
            (repeats, "Repeated edges, whose weights were added up", "权重已相加的重复边"),
        ):
            if count:
                source = source.noting(Text(f"{en}: {count:,}.", f"{zh}：{count:,} 条。"))
        return cls(words, matrix, directed, source=source)

    @cached_property
    def index(self) -> pd.Index:
        """The words, as the index of a table."""
        return word_index(self.words)

    @cached_property
    def order(self) -> np.ndarray:
        """The positions of the sorted words. Work done in this order cannot depend on the input's."""
        return frozen(sort_order(self.words))

    @cached_property
    def undirected(self) -> sparse.csr_array:
        """Symmetric weights: the two directions of a directed network are added up."""
        return frozen(self.weights + self.weights.T) if self.directed else self.weights

    @cached_property
    def frequency(self) -> np.ndarray | None:
        return None if self.corpus is None else self.corpus.frequency

    @property
    def document_count(self) -> int | None:
        """How many documents lie behind the network, or None if its input had none."""
        return None if self.corpus is None or self.corpus.documents is None else self.corpus.documents.shape[0]

    @cached_property
    def lang(self) -> Lang:
        """Chinese if a quarter or more of the words hold a Chinese character, else English."""
        chinese = sum(any("\u3400" <= c <= "\u9fff" for c in str(word)) for word in self.words[:5000])
        return "zh" if 4 * chinese >= min(len(self.words), 5000) else "en"

    @property
    def edge_count(self) -> int:
        return self.weights.nnz // (1 if self.directed else 2)

    def edges(self) -> pd.DataFrame:
        """A row for each edge: source, target and weight."""
        pairs = (self.weights if self.directed else sparse.triu(self.weights, format="csr")).tocoo()
        ends = {"source": self.index[pairs.row], "target": self.index[pairs.col]}
        return pd.DataFrame({**ends, "weight": pairs.data})

    def to_networkx(self) -> "nx.Graph":
        """Every word as a node, isolated ones too, with a "weight" on each edge."""
        import networkx as nx

        graph = nx.DiGraph() if self.directed else nx.Graph()
        graph.add_nodes_from(self.words)
        graph.add_weighted_edges_from(self.edges().itertuples(index=False))
        return graph

    def _summary(self) -> list[str]:
        built = ", ".join(f"{name}={value!r}" for name, value in self.options.items() if value is not None)
        return [
            f"Network: {len(self.words):,} words, {self.edge_count:,} {'arcs' if self.directed else 'edges'}",
            f"{self.source.name}, read as {self.source.kind}",
            *([f"Built with {built}"] if built else []),
            *self.source.notes,
            *self.notes,
        ]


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
        """The words' positions by community, and within one by the weight of their edges inside it."""
        order = self.network.order
        weights, member = reordered(self.network.undirected, order), self.membership[order]
        rows = entry_rows(weights)
        inside = np.bincount(rows, weights.data * (member[rows] == member[weights.indices]), len(order))
        return frozen(order[np.lexsort((-inside, member, member == 0))])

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
