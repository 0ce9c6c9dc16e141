"""Builds a Network: choose the words, weigh the pairs, prune."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from cdwork._util.jit import one_thread
from cdwork.graph.measures import MEASURES, Pairs
from cdwork.graph.pruning import RULES
from cdwork.messages import InputError, Text, joined, listing, unknown
from cdwork.model import Corpus, Network, Partition, Source, Step, reordered, sort_order, with_values
from cdwork.options import Count, NonNegative, check, checked
from cdwork.settings import DEFAULTS
from cdwork.topics.document_groups import learnt
from cdwork.topics.topic_model import TopicModel, drawn_corpus

if TYPE_CHECKING:
    import networkx as nx

DEFAULT_MEASURE, DEFAULT_RULE, DEFAULT_TOP = "excess", "neighbours", 150
MOST_WORDS = 10_000  # a corpus of more could have 50 million pairs


@checked
def network(
    data: "Corpus | Network | nx.Graph",
    *,
    measure: str = "auto",
    prune: str | None = "auto",
    level: NonNegative | None = None,
    min_frequency: Count | None = None,
    top: Count | None = None,
) -> Network:
    """Build a weighted, pruned network from a corpus, or take a graph.

    Parameters
    ----------
    data
        A Corpus, a Network or a networkx graph. A graph is taken as it is, but for the options given.
    measure
        excess (the default), count, jaccard, ochiai, equivalence, association, covariance, pearson
        or conditional.
    prune, level
        The rule and its setting: neighbours (the default; edges for each word, 20), threshold (lowest
        weight), strongest (edges in all, 200), tree, disparity (α, 0.05), or None to keep every edge.
    min_frequency, top
        Keep only the words in this many documents or more; only this many of the commonest. By default a matrix
        keeps all its words, and keywords or text give the 150 that best describe the documents' themes.

    Returns
    -------
    Network

    Examples
    --------
    >>> import cdwork as cd
    >>> net = network(cd.read(cd.sample()), measure="ochiai", prune="strongest", level=150)
    >>> len(net.words), net.edge_count
    (100, 150)
    """
    asked = {"measure": measure, "prune": prune, "level": level}
    step = Step("network", {name: value for name, value in asked.items() if value != DEFAULTS[name]})
    model = None
    if measure not in ("auto", *MEASURES):
        raise unknown(Text("measure", "关联度量"), measure, MEASURES)
    prune = None if prune in ("none", "None") else prune
    if prune not in ("auto", None, *RULES):
        raise unknown(Text("pruning rule", "剪枝规则"), prune, [*RULES, "none"])
    if not isinstance(data, Corpus):
        data = as_network(data)
        if top is not None or min_frequency is not None:
            raise InputError(
                f"The options top and min_frequency apply to words, and {data.source.name} is a graph.",
                f"top 和 min_frequency 选项只适用于词，而 {data.source.name} 是图数据。",
            )
        if measure == "auto" and prune in ("auto", None) and level is None:
            return data
        steps, model = (*data.steps, step), data.topic_model
        if measure in ("auto", "count"):
            measure = "count"
        elif data.corpus is not None:
            data = data.corpus
        prune = None if prune == "auto" and level is None else prune
    else:
        data = data if min_frequency is None else data.frequent(min_frequency)
        data = data if top is None else data.top(top)
        earlier = data.steps
        if data.whole is not None:
            step = replace(step, kept={"words": data.words})
        elif not data.chosen:
            data, model = _few_words(data)
            step = replace(step, account=joined(each.account for each in data.steps[len(earlier) :]))
        steps = (*earlier, step)
    prune = DEFAULT_RULE if prune == "auto" else prune
    if prune is not None and RULES[prune].kind is not None:
        level = RULES[prune].default if level is None else check("level", level, RULES[prune].kind)
    elif level is not None:
        raise InputError(f"prune={prune!r} takes no level.", f"prune={prune!r} 不需要设置 level。")
    return replace(_build(data, measure, prune, level), topic_model=model, steps=steps)


def rebuild(net: Network, corpus: Corpus | Network) -> Network:
    """Put another corpus (or graph) of the same words through the steps that built `net`."""
    if not net.options:
        return as_network(corpus)
    return _build(corpus if net.parent is None else rebuild(net.parent, corpus), **net.options)


def redrawn(net: Network, corpus: Corpus, model: TopicModel | None) -> Network:
    """A network of this corpus's words, built as `net` was, with the steps that give it."""
    building = [replace(step, kept=None) for step in net.steps if step.call == "network"] or [Step("network")]
    if corpus.whole is not None:
        building[0] = replace(building[0], kept={"words": corpus.words})
    return replace(rebuild(net, corpus), topic_model=model, steps=(*corpus.steps, *building))


def with_drawn(corpus: Corpus, words: Iterable[str]) -> Corpus:
    """The corpus with these words drawn, or as it is if its words were chosen."""
    wanted = set(words)
    positions = np.flatnonzero([word in wanted for word in corpus.words])
    return corpus if corpus.chosen else drawn_corpus(corpus, positions)


def as_network(graph: Any) -> Network:
    """The network of any result, or of a networkx graph with its own node objects and "weight" attribute."""
    if isinstance(graph, Network):
        return graph
    if isinstance(graph, Corpus | Partition):
        return network(graph) if isinstance(graph, Corpus) else graph.network
    if not hasattr(graph, "is_directed") or not hasattr(graph, "nodes"):
        raise InputError(
            f"Expected a corpus, a network or a networkx graph, not a {type(graph).__name__}. "
            "Read a file or a table with cdwork.read first.",
            f"这里需要语料、网络或 networkx 图，而不是 {type(graph).__name__}。请先用 cdwork.read 读取文件或表格。",
        )
    position = {node: i for i, node in enumerate(graph)}
    edges = list(graph.edges(data="weight", default=1))
    try:
        weights = np.array([edge[2] for edge in edges], dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"An edge's weight is not a number: {error}.", f"有一条边的权重不是数字：{error}。") from None
    ends = np.array([position[node] for edge in edges for node in edge[:2]])
    source = Source(str(graph.name or "graph"), Text("a networkx graph", "networkx 图"))
    return Network.from_edges(position, ends, weights, directed=graph.is_directed(), source=source)


def _few_words(corpus: Corpus) -> tuple[Corpus, TopicModel | None]:
    """Words that stand for all the corpus's themes or, if it is too small to have any, the commonest."""
    # Learning looks inside words, and would group people by their surnames.
    if corpus.documents is None or corpus.source.layout == "names" or not (model := TopicModel(corpus)).suffices:
        return corpus.top(DEFAULT_TOP), None
    with one_thread():
        labels = learnt(model, seed=0)
    return model.drawn(model.to_draw(labels, model.words(labels, max(labels.max() + 1, 1)))), model


def _build(data: Corpus | Network, measure: str, prune: str | None, level: float | None) -> Network:
    # Sums are taken over sorted words, so that not even rounding depends on the input's order.
    order = sort_order(data.words)
    if isinstance(data, Corpus):
        if len(data.words) > MOST_WORDS:
            raise InputError(
                f"{data.source.name} gives {len(data.words):,} words, and a network takes at most "
                f"{MOST_WORDS:,}. Keep fewer with the option top or min_frequency.",
                f"{data.source.name} 含有 {len(data.words):,} 个词，而网络最多容纳 {MOST_WORDS:,} 个。"
                "请用 top 或 min_frequency 选项减少词数。",
            )
        corpus: Corpus | None = data
        parent, directed = None, False
        pairs = Pairs(reordered(data.cooccurrence, order), data, order, measure)
    else:
        corpus, parent, directed = data.corpus, data, data.directed and measure == "count"
        pairs = Pairs(reordered(data.weights if directed else data.undirected, order), None, order, measure)

    weights, notes = pairs.counts, []
    name = DEFAULT_MEASURE if measure == "auto" else measure
    used = MEASURES[name]
    if weights.nnz:
        weights = with_values(weights, used.weigh(pairs))
        if not weights.nnz and measure == "auto":
            weights, name = pairs.counts, "count"
            notes.append(COUNTS_USED)
    directed |= used.directed
    if prune is not None and weights.nnz:
        weights = with_values(weights, weights.data * RULES[prune].keep(weights, directed, level))

    weights = reordered(weights, np.argsort(order))
    linked = np.diff(weights.indptr) + np.bincount(weights.indices, minlength=len(order))
    if alone := [data.words[position] for position in order if not linked[position]]:
        notes.append(
            Text(
                f"Words with no edge, which stay alone: {listing(alone)}.",
                f"没有连边、单独保留的词：{listing(alone, separator='、')}。",
            )
        )
    options = {"measure": measure, "prune": prune, "level": level}
    if parent is not None and measure == "count":
        name = parent.measure
    return Network(data.words, weights, directed, corpus, options, parent, tuple(notes), data.source, name)


COUNTS_USED = Text(
    "No pair of words occurs together more often than expected, so the weights are plain counts.",
    "没有任何词对的共现超出期望值，因此边的权重改用共现次数。",
)


def unpruned(net: Network) -> Network:
    """The counts, or the given graph, that a network started from."""
    if net.parent is not None:
        return unpruned(net.parent)
    if net.corpus is None:
        return net
    options = {"measure": "count", "prune": None, "level": None}
    return replace(
        net, weights=net.corpus.cooccurrence, directed=False, options=options, notes=(), measure="count", steps=()
    )
