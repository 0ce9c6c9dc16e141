"""What each theme is about, how well it holds together, and what joins it to the others."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork.evidence.stability import Confidence, confidence_of
from cdwork.graph.build import network
from cdwork.graph.quality import tally
from cdwork.messages import Text
from cdwork.methods.numbering import each_assigned
from cdwork.model import Corpus, Partition, entry_rows
from cdwork.options import Count, checked

COHERENCE_WORDS = 10
AUTO: Any = "auto"


@checked
def themes(part: Partition, *, top: Count = 10, confidence: Confidence = AUTO) -> pd.DataFrame:
    """A row for each theme: its size, leading words, share of documents, coherence and confidence.

    Parameters
    ----------
    part
        A partition.
    top
        How many words to list for each theme.
    confidence
        A result of `stability`, True to run one, False for none, or a number for each word. By default one is run,
        except on a graph.

    Returns
    -------
    DataFrame
        `coherence` is the NPMI of all the pairs among its ten leading words, pooled: 0 if they meet as often as chance
        has it, and 1 if always. It and `documents`, the theme's share of them, need documents. `copies` is the share
        of its documents that are near-copies of one another.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> themes(cd.detect(nx.barbell_graph(3, 0)))["size"].tolist()
    [3, 3]
    """
    corpus, groups = part.network.corpus, part.communities
    table = pd.DataFrame(
        {"size": part.sizes, "words": [", ".join(map(str, words[:top])) for words in groups.values()]},
        index=pd.Index(list(groups), name="community"),
    )
    if corpus is not None and corpus.documents is not None:
        table["documents"] = np.bincount(part.document_themes, minlength=len(table) + 1)[1:] / corpus.documents.shape[0]
        members = np.split(part.ranking, np.cumsum(part.sizes))[:-1]
        table["coherence"] = [_npmi(corpus, positions[:COHERENCE_WORDS]) for positions in members]
    if part.copies is not None:
        table["copies"] = part.copies["share"].reindex(range(len(table)), fill_value=0).array
    if confidence is AUTO:
        confidence = corpus is not None
    if stable := confidence_of(part, confidence):
        table["confidence"] = stable.themes.to_numpy()
    return table


def _npmi(corpus: Corpus, positions: np.ndarray) -> float:
    if len(positions) < 2 or corpus.frequency is None:
        return np.nan
    n, (i, j) = corpus.present.shape[0], np.triu_indices(len(positions), 1)
    # Pooled, since pair by pair, two keywords that happen never to meet would count as -1.
    both = corpus.cooccurrence[positions][:, positions].toarray()[i, j].mean() / n
    each = corpus.frequency[positions] / n
    if both in (0, 1):
        return 2 * both - 1
    return float(np.log(both / (each[i] * each[j]).mean()) / -np.log(both))


@checked
def bridges(part: Partition) -> pd.DataFrame:
    """The words with edges into other themes, those with the most weight there first.

    Parameters
    ----------
    part
        A partition.

    Returns
    -------
    DataFrame
        `outside` is the share of a word's edge weight that leaves its theme, `other` the theme that takes the
        most of it, and `participation` is 1 − Σ share² over all themes (Guimerà and Amaral 2005).

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> bridges(cd.detect(nx.barbell_graph(3, 0))).index.tolist()
    [2, 3]
    """
    net, member = part.network, part.membership
    weights = net.undirected
    shape = len(member), member.max() + 1
    reach = sparse.coo_array((weights.data, (entry_rows(weights), member[weights.indices])), shape).tocsr()
    strength = np.maximum(reach.sum(axis=1), np.finfo(float).tiny)
    squares = np.bincount(entry_rows(reach), (reach.data / strength[entry_rows(reach)]) ** 2, len(member))
    reach.data[reach.indices == member[entry_rows(reach)]] = 0
    leaving = reach.sum(axis=1)
    kept = net.order[np.argsort(-leaving[net.order].round(9), kind="stable")[: np.count_nonzero(leaving)]]
    names = [None, *part.communities]
    columns = {
        "community": [names[number] for number in member[kept]],
        "other": [names[number] for number in np.ravel(reach.argmax(axis=1))[kept]],
        "weight": leaving[kept],
        "outside": (leaving / strength)[kept],
        "participation": 1 - squares[kept],
    }
    return pd.DataFrame(columns, index=net.index[kept])


@checked
def strategic(part: Partition) -> pd.DataFrame:
    """Each theme's Callon centrality and density, for the strategic diagram.

    Parameters
    ----------
    part
        A partition.

    Returns
    -------
    DataFrame
        `centrality` is 10 × the sum of its links to other themes; `density` is 100 × the sum of its inside links,
        over its `size`. A link is the equivalence index of any two words or, where frequencies are unknown, an
        edge's weight. ``attrs["link"]`` says which.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> strategic(cd.detect(nx.barbell_graph(3, 0))).loc[1].tolist()
    [3.0, 10.0, 100.0]
    """
    net = part.network
    if net.corpus is not None and net.frequency is not None:
        net = network(net.corpus, measure="equivalence", prune=None)
    own = slice(1, len(part.sizes) + 1)
    inside, volume = (total[own] for total in tally(net.undirected, each_assigned(part.membership)))
    columns = {"size": part.sizes, "centrality": 10 * (volume - inside), "density": 50 * inside / part.sizes}
    table = pd.DataFrame(columns, index=pd.Index(list(part.communities), name="community"))
    table.attrs["link"] = link_of(part)
    return table


def link_of(part: Partition) -> Text:
    """What the strategic diagram takes as the link between two words."""
    if part.network.frequency is None:
        return Text("edge weight", "边的权重")
    return Text("equivalence index c²/(ci·cj)", "等价系数 c²/(ci·cj)")
