"""Graph files. Each writer returns its files' contents by the ending of their names."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork.analysis.all_tables import word_table
from cdwork.export import sheets
from cdwork.methods.detection import detect
from cdwork.methods.numbering import each_assigned
from cdwork.model import Network, Partition
from cdwork.plot.canvas import colours
from cdwork.plot.layout import layout

VOSVIEWER_CLUSTERS = 1000
NAME_TOKEN = re.compile("[-.:_0-9A-Za-z\u4e00-\u9fa5]+")  # what every edition of XML allows in a GraphML id
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _nodes(net: Network, part: Partition | None) -> pd.DataFrame:
    """Each word's label, place and look. A network with no partition borrows the default one's places."""
    shown = part or detect(net)
    places = layout(shown)
    table = word_table(net, part).reindex(net.index).drop(columns="strength")
    table.insert(0, "label", [NOT_XML.sub("", str(word)) for word in net.words])
    table[["x", "y"]], table["size"] = places.xy.round(3), places.radius.round(3)
    palette = np.array([list(bytes.fromhex(colour[1:])) for colour in colours(shown)])
    table[["r", "g", "b"]] = palette[np.zeros_like(shown.membership) if part is None else shown.membership]
    if part is not None and part.names is not None:  # an attribute must have one type throughout
        table["community"] = ["" if name is None else NOT_XML.sub("", str(name)) for name in part.labels]
    return table


def _numbered_edges(weights: sparse.csr_array, directed: bool) -> Iterable[tuple[int, int, float]]:
    edges = (weights if directed else sparse.triu(weights, format="csr")).tocoo()
    return zip((edges.row + 1).tolist(), (edges.col + 1).tolist(), edges.data.tolist(), strict=True)


def _through_networkx(net: Network, nodes: list[dict[str, Any]], writer: str) -> bytes:
    import networkx as nx

    graph = nx.DiGraph() if net.directed else nx.Graph()
    labels = [node["label"] for node in nodes]
    usable = len(set(labels)) == len(labels) and (writer == "write_gexf" or all(map(NAME_TOKEN.fullmatch, labels)))
    ids = labels if usable else range(len(labels))
    graph.add_nodes_from(zip(ids, nodes, strict=True))
    graph.add_weighted_edges_from((ids[i - 1], ids[j - 1], w) for i, j, w in _numbered_edges(net.weights, net.directed))
    output = io.BytesIO()
    getattr(nx, writer)(graph, output)
    return output.getvalue()


def gexf(net: Network, part: Partition | None) -> dict[str, bytes]:
    nodes = _nodes(net, part).to_dict("records")
    for node in nodes:
        node["viz"] = {
            "color": {channel: node.pop(channel) for channel in "rgb"},
            "size": node.pop("size"),
            "position": {"x": node.pop("x"), "y": node.pop("y"), "z": 0.0},
        }
    return {"": _through_networkx(net, nodes, "write_gexf")}


def graphml(net: Network, part: Partition | None) -> dict[str, bytes]:
    return {"": _through_networkx(net, _nodes(net, part).to_dict("records"), "write_graphml_xml")}


def pajek(net: Network, part: Partition | None) -> dict[str, bytes]:
    nodes = _nodes(net, part)
    xy = nodes[["x", "y"]].to_numpy() * (1, -1)  # Pajek's y runs downwards
    xy = 0.05 + 0.9 * (xy - xy.min(axis=0)) / (np.ptp(xy, axis=0).max() or 1)
    # A quoted label has no escapes, but Pajek reads numeric character references.
    references = {ord(character): f"&#{ord(character)};" for character in '"\r\n'}
    labels = [label.replace("&#", "&#38;#").translate(references) for label in nodes["label"]]
    head = f"*Vertices {len(nodes)}"
    lines = [
        head,
        *(f'{i} "{label}" {x:.4f} {y:.4f} 0.5' for i, (label, (x, y)) in enumerate(zip(labels, xy, strict=True), 1)),
        "*Arcs" if net.directed else "*Edges",
        *(f"{i} {j} {weight!r}" for i, j, weight in _numbered_edges(net.weights, net.directed)),
    ]
    files = {"": "\r\n".join([*lines, ""]).encode("utf-8-sig")}
    if part is not None:
        files[".clu"] = "\r\n".join([head, *map(str, part.membership), ""]).encode()
    return files


def vosviewer(net: Network, part: Partition | None) -> dict[str, bytes]:
    def tabbed(rows: Iterable[Sequence[Any]]) -> bytes:
        output = io.StringIO()
        csv.writer(output, delimiter="\t").writerows(rows)
        return output.getvalue().encode()

    table = _nodes(net, part)[["label", "x", "y"]]
    table.insert(0, "id", range(1, len(table) + 1))
    if part is not None:
        table["cluster"] = np.minimum(each_assigned(part.membership), VOSVIEWER_CLUSTERS)
    if part is not None and part.names is not None:
        table["description"] = [escape(str(name or "")) for name in part.labels]  # VOSviewer shows it as HTML
    if net.frequency is not None:
        table["weight<Occurrences>"] = net.frequency
    table["weight<Strength>"] = net.undirected.sum(axis=1)
    return {
        "": tabbed([list(table.columns), *table.itertuples(index=False)]),
        "-network.txt": tabbed(_numbered_edges(net.undirected, False)),
    }


def node_and_edge_csv(net: Network, part: Partition | None) -> dict[str, bytes]:
    return {"": sheets.csv(node_table(word_table(net, part))), "-edges.csv": sheets.csv(edge_table(net))}


def node_table(words: pd.DataFrame) -> pd.DataFrame:
    """A table of words, with the two columns by which Gephi knows a node table and joins it to the edges."""
    return words.assign(Id=words.index, Label=words.index)


def edge_table(net: Network) -> pd.DataFrame:
    """The edges, with the column that tells Gephi whether they are directed."""
    return net.edges().assign(type="Directed" if net.directed else "Undirected")


WRITERS = {".gexf": gexf, ".graphml": graphml, ".net": pajek, ".txt": vosviewer, ".csv": node_and_edge_csv}
