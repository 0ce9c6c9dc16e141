"""Reads GML, GraphML, GEXF and Pajek files: nodes, edges and weights, and nothing else.

networkx's readers stop at things that published files have, such as a repeated edge or GEXF 1.3.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html import unescape
from typing import Any
from xml.etree import ElementTree

import numpy as np

from cdwork.messages import InputError, Text, listing, said
from cdwork.model import Network
from cdwork.readers.formats.files import File
from cdwork.readers.formats.tables import number
from cdwork.readers.limits import MOST_NODES, MOST_UNLISTED_NODES, NODES, within
from cdwork.readers.read_options import KINDS, ReadOptions, source_of
from cdwork.text.cleaning import word

SIGNATURES = {
    "gexf": r"\A\s*<.*<gexf\b|\A\s*<gexf\b",
    "graphml": r"\A\s*<.*<graphml\b|\A\s*<graphml\b",
    "gml": r"^\s*graph\s*\[",
    "pajek": r"^\s*\*vertices\s+\d",
}
WEIGHT_NAMES = ("weight", "value")


@dataclass
class ListedGraph:
    labels: dict[str, str] = field(default_factory=dict)  # by the node's id
    edges: list[tuple[str, str, Any, bool]] = field(default_factory=list)  # ids, weight, whether an arc


def graph_format(start: str) -> str | None:
    """The format that a file's first lines show."""
    flags = re.IGNORECASE | re.MULTILINE | re.DOTALL
    return next((name for name, pattern in SIGNATURES.items() if re.search(pattern, start, flags)), None)


def graph(file: File, form: str, encoding: str, options: ReadOptions) -> Network:
    parse = {"gexf": _gexf, "graphml": _graphml, "gml": _gml, "pajek": _pajek}[form]
    try:
        found = parse(file.text(encoding).lstrip())
    except KeyError as error:
        raise InputError(
            f"{file.name}: a node or an edge has no {error}.", f"{file.name}：有节点或边缺少 {error}。"
        ) from None
    except (ElementTree.ParseError, ValueError) as error:
        cause = error.text if isinstance(error, InputError) else error
        raise InputError(
            f"{file.name} cannot be read as {KINDS[form]}: {cause}.",
            f"无法把 {file.name} 作为 {KINDS[form].zh}读取：{said(cause, 'zh')}。",
        ) from None
    source = source_of(file.name, form)
    labels = {node: word(label) or node for node, label in found.labels.items()}
    if shared := [label for label, uses in Counter(labels.values()).items() if uses > 1]:
        source = source.noting(
            Text(
                f"Nodes that share a label have their id added to it: {listing(shared)}.",
                f"同名节点已在名称后加上各自的编号：{listing(shared, separator='、')}。",
            )
        )
    twice = set(shared)
    words = [f"{label} ({node})" if label in twice else label for node, label in labels.items()]
    position = {node: n for n, node in enumerate(labels)}
    any_arc = any(arc for *_, arc in found.edges)
    directed = options.use("directed", any_arc)
    ends, weights = [], []
    for start, end, given, arc in found.edges:
        if start not in position or end not in position:
            raise InputError(
                f"{file.name}: the edge from {start} to {end} names a node that is not listed.",
                f"{file.name}：从 {start} 到 {end} 的边用到了未列出的节点。",
            )
        if (weight := number(given)) is None:
            raise InputError(
                f"{file.name}: the edge from {labels[start]} to {labels[end]} weighs {given!r}.",
                f"{file.name}：从 {labels[start]} 到 {labels[end]} 的边，其权重 {given!r} 无效。",
            )
        pair = position[start], position[end]
        # Among arcs, an edge runs both ways.
        for way in (pair, pair[::-1]) if directed and any_arc and not arc else (pair,):
            ends.append(way)
            weights.append(weight)
    return Network.from_edges(words, np.array(ends), np.array(weights), directed=directed, source=source)


def _labels(nodes: Iterable[tuple[str, str]]) -> dict[str, str]:
    labels: dict[str, str] = {}
    for node, label in nodes:
        if node in labels:
            raise InputError(f"two nodes have the id {node}", f"有两个节点的 id 都是 {node}")
        labels[node] = label
    return labels


def _gexf(text: str) -> ListedGraph:
    root = ElementTree.fromstring(text)
    default = next((g.get("defaultedgetype") for g in root.iterfind("{*}graph")), None)
    declared = root.iterfind(".//{*}attributes[@class='edge']/{*}attribute")
    keys = {key.get("id") for key in declared if key.get("title", "").lower() == "weight"}
    found = ListedGraph(_labels((n.attrib["id"], n.get("label", "")) for n in root.iterfind(".//{*}node")))
    for edge in root.iterfind(".//{*}edge"):
        values = (value.get("value") for value in edge.iterfind(".//{*}attvalue") if value.get("for") in keys)
        weight = edge.get("weight") or next(values, 1)
        found.edges.append(
            (edge.attrib["source"], edge.attrib["target"], weight, edge.get("type", default) == "directed")
        )
    return found


def _graphml(text: str) -> ListedGraph:
    root = ElementTree.fromstring(text)
    keys = {key.get("id"): key.get("attr.name", "").lower() for key in root.iterfind("{*}key")}
    defaults = {
        keys[key.get("id")]: key.findtext("{*}default") for key in root.iterfind("{*}key") if key.get("for") != "graph"
    }

    def value(element: ElementTree.Element, names: tuple[str, ...], otherwise: Any) -> Any:
        data = {keys.get(item.get("key")): item.text for item in element.iterfind("{*}data")}
        return next((held[name] for held in (data, defaults) for name in names if held.get(name)), otherwise)

    default = str(root.find("{*}graph[@edgedefault='directed']") is not None).lower()
    return ListedGraph(
        _labels((n.attrib["id"], value(n, ("label", "name"), "")) for n in root.iterfind(".//{*}node")),
        [
            (
                e.attrib["source"],
                e.attrib["target"],
                value(e, WEIGHT_NAMES, 1),
                e.get("directed", default) == "true",
            )
            for e in root.iterfind(".//{*}edge")
        ],
    )


def _gml(text: str) -> ListedGraph:
    tokens = (token for token in re.findall(r'"[^"]*"|#.*|[\[\]]|[^\s\[\]]+', text) if token[0] != "#")
    stack: list[dict[str, Any]] = [{}]
    lists: dict[str, list[dict[str, Any]]] = {"graph": [], "node": [], "edge": []}
    for key in tokens:
        if key == "]" and len(stack) > 1:
            stack.pop()
        elif (value := next(tokens, "]")) == "]":
            raise InputError(f"{key:.30} has no value", f"{key:.30} 没有值")
        elif value == "[":
            stack.append({})
            if key in lists and len(stack) <= 3:
                lists[key].append(stack[-1])
        else:
            stack[-1][key.lower()] = _unescaped(value.removeprefix('"').removesuffix('"'))
    if len(stack) > 1 or len(lists["graph"]) != 1:
        raise InputError("it must hold one graph, with every [ closed", "文件中应只有一个图，且每个 [ 都要闭合")
    directed = lists["graph"][0].get("directed") == "1"
    return ListedGraph(
        _labels((node["id"], node.get("label", node.get("name", ""))) for node in lists["node"]),
        [(e["source"], e["target"], e.get("weight", e.get("value", 1)), directed) for e in lists["edge"]],
    )


def _pajek(text: str) -> ListedGraph:
    found, section, row = ListedGraph(), "", 0
    for line, cells in _pajek_lines(text):
        if cells[0].startswith("*"):
            section, row = cells[0].lower(), 0
            if section == "*vertices":
                if found.labels:
                    break  # a project file goes on to partitions and further networks
                found.labels = _declared_vertices(int("".join(cells[1:2])), len(text))
        elif section == "*vertices":
            if cells[0] not in found.labels:
                raise InputError(
                    f"line {line} has the vertex {cells[0]}, not one of 1 to {len(found.labels)}",
                    f"第 {line} 行的顶点 {cells[0]} 不在 1 到 {len(found.labels)} 之间",
                )
            found.labels[cells[0]] = _unescaped("".join(cells[1:2]))
        elif section in ("*edges", "*arcs"):
            if len(cells) < 2:
                raise InputError(f"line {line} needs two vertices", f"第 {line} 行应有两个顶点")
            # Drawing settings, such as `c Blue`, may stand where the weight would.
            weighted = len(cells) > 2 and not (len(cells) > 3 and cells[2].isalpha() and len(cells[2]) < 3)
            found.edges.append((cells[0], cells[1], cells[2] if weighted else 1, section == "*arcs"))
        elif section in ("*edgeslist", "*arcslist"):
            found.edges += [(cells[0], end, 1, section == "*arcslist") for end in cells[1:]]
        elif section == "*matrix":
            if len(cells) != len(found.labels):
                raise InputError(
                    f"line {line} needs a number for each of {len(found.labels)} vertices",
                    f"第 {line} 行应有 {len(found.labels)} 个数，每个顶点一个",
                )
            row += 1
            found.edges += [(str(row), str(n), w, True) for n, w in enumerate(cells, 1) if number(w) != 0]
    return found


def _declared_vertices(size: int, characters: int) -> dict[str, str]:
    """Pajek need not list its vertices, so one slip in their number could fill the memory."""
    within("*Vertices", size, MOST_NODES, NODES)
    if size > characters + MOST_UNLISTED_NODES:
        raise InputError(
            f"it declares {size:,} vertices, far more than so short a file can use",
            f"文件声明了 {size:,} 个顶点，远多于其内容可能用到的数量",
        )
    return dict.fromkeys(map(str, range(1, size + 1)), "")


def _pajek_lines(text: str) -> Iterator[tuple[int, list[str]]]:
    for line, content in enumerate(text.split("\n"), 1):
        cells = [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|(\S+)', content)]
        if cells and not cells[0].startswith("%"):
            yield line, cells


def _unescaped(label: str) -> str:
    # html.unescape alone would also turn the `&reg` of `law&regulation` into ®.
    return re.sub(r"&#?\w+;", lambda entity: unescape(entity[0]), label)
