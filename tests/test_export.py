import csv
import html
import re
from pathlib import Path
from xml.etree import ElementTree

import igraph as ig
import networkx as nx
import pandas as pd
import pytest
from made import AWKWARD, corpus, random_graph, selection_file, weights
from python_calamine import CalamineWorkbook

import cdwork as cd
from cdwork.workspace.safe_writing import publish, staging


@pytest.fixture(scope="module", params=["auto", "conditional"])
def part(request):
    return cd.detect(cd.network(corpus(names=[*AWKWARD, "𠮷", "a b"], texts=True), measure=request.param))


def edge_weights(rows, directed):
    return {(tuple if directed else frozenset)((u, v)): float(weight) for u, v, weight in rows}


def by_igraph(graph, names):
    return edge_weights([(names[e.source], names[e.target], e["weight"]) for e in graph.es], graph.is_directed())


def test_gexf(part, tmp_path):
    root = ElementTree.parse(cd.save(part, tmp_path / "主题.gexf")[0]).getroot()
    nodes = {node.get("id"): node for node in root.findall(".//{*}node")}
    rows = [(e.get("source"), e.get("target"), e.get("weight")) for e in root.findall(".//{*}edge")]
    assert edge_weights(rows, root.find("{*}graph").get("defaultedgetype") == "directed") == weights(part.network)
    assert {n.get("label"): int(n.find(".//{*}attvalue").get("value")) for n in nodes.values()} == part.labels.to_dict()
    assert all(node.find(f"{{*}}{tag}") is not None for node in nodes.values() for tag in ("color", "size", "position"))


def test_graphml(part, tmp_path):
    graph = ig.Graph.Read_GraphML(str(cd.save(part, tmp_path / "out.graphml")[0]))
    assert by_igraph(graph, graph.vs["label"]) == weights(part.network)
    assert graph.vs["community"] == part.labels.tolist()


def test_pajek(part, tmp_path):
    net, clusters = cd.save(part, tmp_path / "out.net")
    data = net.read_bytes()
    assert data.startswith(b"\xef\xbb\xbf*Vertices 30\r\n1 ")
    net.write_bytes(data[3:])
    graph = ig.Graph.Read_Pajek(str(net))
    assert by_igraph(graph, [html.unescape(name) for name in graph.vs["name"]]) == weights(part.network)
    assert all(0 <= value <= 1 for value in graph.vs["x"] + graph.vs["y"])
    assert list(map(int, clusters.read_text().split()[2:])) == part.labels.tolist()


def test_vosviewer(part, tmp_path):
    items, links = cd.save(part, tmp_path / "map.txt")
    table = pd.read_csv(items, sep="\t", index_col="id", keep_default_na=False)
    assert list(table.columns[:5]) == ["label", "x", "y", "cluster", "weight<Occurrences>"]
    assert dict(zip(table["label"], table["cluster"], strict=True)) == part.labels.to_dict()
    pairs = pd.read_csv(links, sep="\t", header=None)
    assert table.index[0] == 1
    assert (pairs[0] < pairs[1]).all()
    assert pairs[2].sum() == pytest.approx(sum(weights(part.network).values()))


def test_csv_has_a_bom_and_no_live_formula(part, tmp_path):
    nodes, edges = (path.read_bytes() for path in cd.save(part, tmp_path / "out.csv"))
    assert nodes.startswith(b"\xef\xbb\xbfword,community")
    rows = list(csv.reader(edges.decode("utf-8-sig").splitlines()))[1:]
    assert not any(cell.startswith("=") for row in rows for cell in row)
    restored = [[cell.replace("'=", "=") for cell in row[:3]] for row in rows]
    assert edge_weights(restored, part.network.directed) == weights(part.network)


def test_workbook_keeps_words_as_text(part, tmp_path):
    book = CalamineWorkbook.from_path(cd.save(part, tmp_path / "out.xlsx")[0])
    sheet = {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}
    assert {row[0]: row[1] for row in sheet["communities"][1:]} == part.labels.to_dict()
    assert edge_weights(sheet["edges"][1:], part.network.directed) == pytest.approx(weights(part.network))
    for name in ("co-word", "ochiai", "dissimilarity"):
        assert sheet[name][0][1:] == [row[0] for row in sheet[name][1:]]
        assert set(sheet[name][0][1:]) == set(part.network.words)


@pytest.mark.parametrize("name", ["a.gexf", "a.graphml", "a.net", "a.csv"])
def test_cdwork_reads_its_own_files(part, name, tmp_path):
    written = cd.save(part.network, tmp_path / name)[-1]
    assert weights(cd.read(written)) == weights(part.network)


@pytest.mark.parametrize("name", ["a.gexf", "a.graphml", "a.net", "a.txt", "a.csv", "a.xlsx", "a.html"])
def test_unassigned_nodes_and_class_names(name, tmp_path):
    graph = nx.disjoint_union(random_graph(0, 8, 0.6), nx.empty_graph(1))
    written = cd.save(cd.detect(graph, "lpa_seeded", labels={0: "甲", 1: 2}), tmp_path / name)
    assert sorted(tmp_path.iterdir()) == sorted(written)
    assert all(path.stat().st_size for path in written)


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.svg", b"<?xml")])
def test_figures(name, start, tmp_path):
    figure = cd.plot.network(cd.detect(cd.network(corpus(12))))
    assert cd.save(figure, tmp_path / name)[0].read_bytes().startswith(start)


def test_the_input_is_never_replaced(tmp_path):
    path = selection_file(tmp_path / "in.csv")
    before = path.read_bytes()
    with pytest.raises(cd.InputError, match="replace the input"):
        cd.save(cd.detect(cd.read(path)), path)
    assert path.read_bytes() == before


def test_an_unknown_ending_lists_the_known_ones(part, tmp_path):
    with pytest.raises(cd.InputError, match=r"\.gexf"):
        cd.save(part, tmp_path / "out.gephi")


@pytest.mark.parametrize("failing", range(1, 6))
def test_a_failure_at_any_step_puts_everything_back(failing, tmp_path, monkeypatch):
    for name in ("a", "b", "stale"):
        (tmp_path / name).write_text("old")
    calls, replace = iter(range(1, 99)), Path.replace

    def locked_once(source, target):
        if next(calls) == failing:
            raise PermissionError(13, "Permission denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", locked_once)
    with pytest.raises(cd.InputError, match="open in another program"), staging(tmp_path) as stage:
        (stage / "a").write_text("new")
        (stage / "b").write_text("new")
        publish(stage, tmp_path, stale=["stale"])
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == dict.fromkeys(("a", "b", "stale"), "old")


def test_graphml_ids_are_name_tokens(tmp_path):
    graph = nx.Graph([("social network", "R&D"), ("R&D", "经济")])
    saved = cd.save(cd.detect(graph), tmp_path / "a.graphml")[0]
    assert all(re.fullmatch(r"[\w.:-]+", node) for node in nx.read_graphml(saved))
    assert weights(cd.read(saved)) == weights(graph)


@pytest.mark.xdist_group("report")
def test_the_node_table_joins_the_edges(report):
    nodes, edges = (pd.read_csv(report / name, dtype=str, keep_default_na=False) for name in ("nodes.csv", "edges.csv"))
    assert {"Id", "Label", "community"} <= set(nodes) and nodes["Id"].is_unique
    assert set(edges.iloc[:, 0]) | set(edges.iloc[:, 1]) == set(nodes["Id"])
