"""Words joined by weighted edges."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork.messages import InputError, Lang, Text, language_of
from cdwork.model.arrays import frozen, sort_order, word_index
from cdwork.model.corpus import THIS, Corpus
from cdwork.model.result import Result, Source
from cdwork.model.steps import Step

if TYPE_CHECKING:
    import networkx as nx

    from cdwork.topics.topic_model import TopicModel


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
    measure
        The name of the measure behind the weights.
    topic_model
        The model of the whole corpus's documents, if one chose these words or found their themes.
    steps
        The steps that made it, in order.
    """

    words: tuple[Hashable, ...]
    weights: sparse.csr_array
    directed: bool = False
    corpus: Corpus | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    parent: "Network | None" = None
    notes: tuple[Text, ...] = ()
    source: Source = field(default_factory=Source)
    measure: str = "count"
    topic_model: "TopicModel | None" = None
    steps: tuple[Step, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.words:
            raise InputError(f"{self.source.name} holds no words or nodes.", f"{self.source.name} 中没有任何词或节点。")
        if len(set(self.words)) != len(self.words) or self.weights.shape != (len(self.words),) * 2:
            raise InputError(
                f"{self.source.name}: a network needs one row and column for each word.",
                f"{self.source.name}：网络中的每个词应恰好对应一行和一列。",
            )
        values = self.weights.data
        if not (np.isfinite(values) & (values > 0)).all() or self.weights.diagonal().any():
            raise InputError(
                f"{self.source.name}: weights must be finite and positive, with no loops.",
                f"{self.source.name}：权重必须是有限的正数，且不能有自环。",
            )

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
                f"{weights[bad]:g}. A weight must be a finite number of 0 or more.",
                f"{source.name}：从 {words[first[bad]]} 到 {words[second[bad]]} 的边权重为 {weights[bad]:g}。"
                "权重必须是不小于 0 的有限数。",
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
    def whole(self) -> Corpus | None:
        """The corpus with all its words, drawn or not."""
        return None if self.corpus is None else self.corpus.whole or self.corpus

    def need_documents(self, purpose: Text = THIS) -> Corpus:
        """The whole corpus, or an error that says which export has documents."""
        corpus = self.whole or Corpus((), source=self.source)
        corpus.need_documents(purpose)
        return corpus

    @property
    def document_count(self) -> int | None:
        """How many documents lie behind the network, or None if its input had none."""
        return None if self.corpus is None or self.corpus.documents is None else self.corpus.documents.shape[0]

    @cached_property
    def lang(self) -> Lang:
        """The language that results are in unless `lang` is given."""
        return language_of(self.words)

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
            Text(
                f"Network: {len(self.words):,} words, {self.edge_count:,} {'arcs' if self.directed else 'edges'}",
                f"网络：{len(self.words):,} 个词，{self.edge_count:,} 条{'有向边' if self.directed else '边'}",
            ),
            self.source.reading,
            *([Text(f"Built with {built}", f"构建选项：{built}")] if built else []),
            *self.source.notes,
            *self.notes,
        ]
