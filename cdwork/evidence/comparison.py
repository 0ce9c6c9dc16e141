"""Runs every method on one network and sets the results side by side."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd

from cdwork.evidence.scores import Labels, evaluate, nmi
from cdwork.graph.build import as_network
from cdwork.messages import InputError, Text
from cdwork.methods.detection import default_method, detect
from cdwork.methods.numbering import each_assigned
from cdwork.methods.registry import METHODS, TooLarge
from cdwork.model import Corpus, Network, Partition
from cdwork.options import Whole, checked

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, eq=False)
class Comparison:
    """The table of `compare`, and the NMI of every two results, by their names."""

    table: pd.DataFrame
    pairs: dict[Hashable, dict[Hashable, float]]


def applicable(net: Network) -> list[str]:
    """The methods that run on this network with no options, its default first."""
    default = default_method(net)
    names = [
        name for name, entry in METHODS.items() if not entry.needs and entry.family == "network" and name != default
    ]
    return [default, *names]


def attempt(net: Network, method: str, seed: int) -> Partition | Text:
    """The method's result, or its reason for refusing so large a network."""
    try:
        return detect(net, method, seed=seed)
    except TooLarge as refusal:
        return refusal.text


@checked
def compare(
    data: "Corpus | Network | Partition | nx.Graph | Mapping[Any, Partition]",
    truth: Labels | None = None,
    *,
    seed: Whole = 0,
) -> pd.DataFrame:
    """Score several methods on one network, side by side.

    Parameters
    ----------
    data : Corpus, Network, Partition, networkx.Graph or dict
        A network, or anything that has one, is divided by each method that suits it and needs no options.
        A dict gives named partitions of the same words, which are scored as they are.
    truth : dict, Series, list, array or Partition, optional
        Known labels, as in `cdwork.evaluate`.
    seed : int, default 0
        The seed for each method that is run.

    Returns
    -------
    pandas.DataFrame
        A row for each method or name, with the scores of `cdwork.evaluate` as columns.

        - `agreement`: the result's mean NMI with the others. `cdwork.plot.agreement` draws every pair.
        - `note`: only there if a method refuses the network's size. It gives the reason, and that row has no scores.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> graph = nx.barbell_graph(3, 0)
    >>> parts = {name: cd.detect(graph, name) for name in ("leiden", "greedy")}
    >>> cd.compare(parts)["agreement"].round(3).to_dict()
    {'leiden': 1.0, 'greedy': 1.0}
    """
    if not isinstance(data, Mapping):
        net = as_network(data)
        data = {method: attempt(net, method, seed) for method in applicable(net)}
    return compare_results(data, truth).table


def compare_results(results: Mapping[Any, Partition | Text], truth: Labels | None = None) -> Comparison:
    """`results` holds each name's partition, or the reason why it has none."""
    parts = {name: part for name, part in results.items() if isinstance(part, Partition)}
    if len({frozenset(part.network.words) for part in parts.values()}) != 1:
        raise InputError(
            "compare needs a network, or a dict of partitions of the same words.",
            "compare 需要一个网络，或者由同一组词的多个划分结果组成的字典。",
        )
    labels = {name: each_assigned(part.membership)[part.network.order] for name, part in parts.items()}
    pairs = {name: {other: nmi(labels[name], labels[other]) for other in parts} for name in parts}
    table = pd.DataFrame({name: evaluate(part, truth) for name, part in parts.items()}).T
    table["agreement"] = (pd.DataFrame(pairs).sum() - 1) / (len(parts) - 1)
    table = table.reindex(list(results)).astype({"communities": "Int64"}).rename_axis("method")
    if len(parts) < len(results):
        table["note"] = ["" if name in parts else str(results[name]) for name in results]
    table.attrs["agreement"] = pairs
    return Comparison(table, pairs)
