"""Every table that a partition's input allows, gathered for the workbook and the report."""

import pandas as pd

from cdwork.analysis.documents import documents
from cdwork.analysis.matrices import as_integers, frequencies, matrix
from cdwork.analysis.structure import centrality, summary
from cdwork.analysis.synonyms import synonyms
from cdwork.analysis.themes import bridges, strategic, themes
from cdwork.evidence.stability import Stability
from cdwork.graph.build import DEFAULT_TOP, unpruned
from cdwork.model import Network, Partition

MOST_MATRIX_WORDS = 300  # a sheet of more is of no use to a reader, and slow to write
MOST_LISTED_WORDS = 10_000


def word_table(net: Network, part: Partition | None = None, stable: Stability | None = None) -> pd.DataFrame:
    """A row for each word; with a partition, by community and the most central first."""
    columns = {
        "community": None if part is None else part.labels,
        "confidence": None if stable is None else stable.confidence,
        "frequency": None if net.frequency is None else pd.Series(as_integers(net.frequency), net.index),
        "strength": pd.Series(net.undirected.sum(axis=1), net.index),
    }
    table = pd.DataFrame({name: values for name, values in columns.items() if values is not None})
    return table.iloc[net.order if part is None else part.ranking]


def matrix_words(net: Network) -> int:
    """How many of the commonest words the matrices hold: as many as are drawn, within bounds."""
    return min(MOST_MATRIX_WORDS, max(len(net.words), DEFAULT_TOP), len((net.whole or net).words))


def tables(part: Partition, stable: Stability | None = None) -> dict[str, pd.DataFrame]:
    """The tables by name."""
    net = part.network
    start, after = unpruned(net), summary(net)
    before = after if start is net else summary(start)
    found = {
        "themes": themes(part, confidence=stable),
        "communities": word_table(net, part, stable),
        "edges": net.edges(),
        "summary": pd.DataFrame({"before": before, "after": after}).rename_axis("measure"),
        "centrality": centrality(net).iloc[part.ranking],
        "bridges": bridges(part),
        "strategic": strategic(part),
    }
    if net.frequency is not None:
        found["frequencies"] = frequencies(net).head(MOST_LISTED_WORDS)
    if net.corpus is not None:
        found["co-word"] = matrix(net, top=matrix_words(net))
    if net.frequency is not None:
        found["ochiai"] = matrix(net, kind="ochiai", top=matrix_words(net))
        found["dissimilarity"] = 1 - found["ochiai"]
    if net.corpus is not None and len(suggested := synonyms(net)):
        found["synonyms"] = suggested
    if net.document_count is not None:
        found["typical"], found["documents"] = documents(part, top=5), documents(part)
    return found
