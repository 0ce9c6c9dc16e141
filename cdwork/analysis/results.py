"""Every table that a partition's input allows, gathered for the workbook and the report."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from cdwork.analysis.matrices import frequencies, matrix, whole
from cdwork.analysis.structure import centrality, summary
from cdwork.analysis.texts import documents
from cdwork.analysis.theme_tables import bridges, strategic, themes
from cdwork.graph.build import unpruned
from cdwork.model import Network, Partition

MOST_MATRIX_WORDS = 300  # a sheet of more is of no use to a reader, and slow to write


def word_table(net: Network, part: Partition | None = None, confidence: Any = None) -> pd.DataFrame:
    """A row for each word; with a partition, by community and the most central first."""
    columns = {
        "community": None if part is None else part.labels,
        "confidence": None if confidence is None else confidence.confidence,
        "frequency": None if net.frequency is None else pd.Series(whole(net.frequency), net.index),
        "strength": pd.Series(net.undirected.sum(axis=1), net.index),
    }
    table = pd.DataFrame({name: values for name, values in columns.items() if values is not None})
    return table.iloc[net.order if part is None else part.ranking]


def tables(part: Partition, confidence: Any = None) -> dict[str, pd.DataFrame]:
    """The tables by name. `confidence` is a result of `stability`."""
    net = part.network
    counted = net.corpus is not None
    frequent = net.frequency is not None
    documented = net.corpus is not None and net.corpus.documents is not None
    wanted: dict[str, tuple[bool, Callable[[], pd.DataFrame]]] = {
        "themes": (True, lambda: themes(part, confidence=confidence)),
        "communities": (True, lambda: word_table(net, part, confidence)),
        "edges": (True, net.edges),
        "summary": (True, lambda: pd.DataFrame({"before": summary(unpruned(net)), "after": summary(net)})),
        "centrality": (True, lambda: centrality(net).iloc[part.ranking]),
        "bridges": (True, lambda: bridges(part)),
        "strategic": (True, lambda: strategic(part)),
        "frequencies": (frequent, lambda: frequencies(net)),
        "co-word": (counted, lambda: matrix(net, top=MOST_MATRIX_WORDS)),
        "ochiai": (frequent, lambda: matrix(net, kind="ochiai", top=MOST_MATRIX_WORDS)),
        "dissimilarity": (frequent, lambda: matrix(net, kind="dissimilarity", top=MOST_MATRIX_WORDS)),
        "typical": (documented, lambda: documents(part, top=5)),
        "documents": (documented, lambda: documents(part)),
    }
    found = {name: make() for name, (possible, make) in wanted.items() if possible}
    found["summary"].index.name = "measure"
    return found
