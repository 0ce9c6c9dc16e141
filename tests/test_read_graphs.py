"""Edge lists and graph files, against networkx's and igraph's own readers and writers."""

from itertools import pairwise

import igraph
import networkx as nx
import pytest
from test_read_matrices import notes, refusal, save  # noqa: F401

import cdwork as cd

# ruff: noqa: F811


def weights(graph):
    graph = graph.to_networkx() if isinstance(graph, cd.Network) else graph
    ends = tuple if graph.is_directed() else frozenset
    return {ends((u, v)): weight for u, v, weight in graph.edges(data="weight", default=1)}


@pytest.mark.parametrize(
    "table",
    [
        "甲,乙,3 / 乙,丙,4",
        "Source,Target,Weight / 甲,乙,3 / 乙,丙,4",
        "weight,target,source,note / 3,乙,甲,x / 4,丙,乙,y",
        "某词,另一词,一起出现 / 甲,乙,3 / 乙,丙,4",
        "甲,乙,1 / 乙,甲,2 / 乙,丙,4 / 丙,丙,9",
    ],
)
def test_edge_lists(save, table):
    assert weights(cd.read(save(table))) == {frozenset("甲乙"): 3, frozenset("乙丙"): 4}


def test_numbered_edges_are_not_a_matrix(save):
    expected = {frozenset("12"): 3, frozenset("23"): 4, frozenset("13"): 1}
    assert weights(cd.read(save("1,2,3 / 2,3,4 / 3,1,1"))) == expected


def test_repeated_edges_add_up_unless_directed(save):
    path = save("甲,乙,3 / 乙,甲,4")
    assert weights(cd.read(path)) == {frozenset("甲乙"): 7} and "added up" in notes(cd.read(path))
    assert weights(cd.read(path, directed=True)) == {("甲", "乙"): 3, ("乙", "甲"): 4}
    assert "top" in refusal(path, top=1)


@pytest.mark.parametrize(
    ("text", "directed"),
    [
        ("# Directed graph: a.txt\n# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n0\t1\n1\t2\n", True),
        ("# Undirected graph: a.txt\n# Nodes: 3 Edges: 2\n0 1\n1 2\n", False),
        ("% sym unweighted\n0  1 \n1  2 \n", False),
        ("Source,Target,Type,Id\n0,1,Directed,7\n1,2,Directed,8\n", True),
        ("a,b\n0,1\n1,2\n", False),
    ],
)
def test_published_layouts_of_edges(tmp_path, text, directed):
    (tmp_path / "t.txt").write_text(text)
    expected = (nx.DiGraph if directed else nx.Graph)([("0", "1"), ("1", "2")])
    assert weights(cd.read(tmp_path / "t.txt")) == weights(expected)


@pytest.mark.parametrize(("row", "cell"), [("乙,丙,三", "C3"), ("乙,丙,-1", "C3"), ("乙,丙,", "C3"), ("乙,,1", "B3")])
def test_a_faulty_edge_is_named(save, row, cell):
    assert cell in refusal(save(f"source,target,weight / 甲,乙,3 / {row}"))


@pytest.mark.parametrize("form", ["gml", "graphml", "gexf", "pajek"])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_graph_files_written_by_networkx(tmp_path, form, kind):
    graph = kind()
    graph.add_weighted_edges_from([("经济", "R&D", 2.5), ("R&D", "a b", 1.0), ("007", "经济", 3.0)])
    graph.add_node("alone")
    getattr(nx, f"write_{form}")(graph, tmp_path / "graph")
    net = cd.read(tmp_path / "graph")
    assert (net.words, weights(net)) == (tuple(graph), weights(graph))
    (tmp_path / "cut").write_bytes((tmp_path / "graph").read_bytes()[: -8 if form != "pajek" else -7])
    assert "cut" in refusal(tmp_path / "cut")


@pytest.mark.parametrize("suffix", ["gexf", "graphml", "net"])
def test_our_own_graph_files_read_back(tmp_path, suffix):
    words = ["经济", "R&D", "it's", '5"屏', "a,b", "=1+1", "007"]
    graph = nx.Graph((u, v, {"weight": n + 0.5}) for n, (u, v) in enumerate(pairwise(words)))
    cd.save(cd.detect(graph), tmp_path / f"t.{suffix}")
    assert weights(cd.read(tmp_path / f"t.{suffix}")) == weights(graph)


def test_a_formula_made_safe_for_excel_reads_as_its_word(tmp_path):
    (tmp_path / "t.csv").write_text("source,target,weight\r\n'=1+1,'em,2\r\n", "utf-8-sig", newline="")
    assert cd.read(tmp_path / "t.csv").words == ("=1+1", "'em")


def test_pajek_as_windows_writes_it(tmp_path):
    text = '*Vertices 3\r\n1 "5&#34;屏" 0.1 0.2\r\n2 "a&reg b"\r\n*Arcs\r\n1 2 2\r\n*Edges\r\n2 3\r\n'
    (tmp_path / "t.net").write_bytes(text.encode("utf-8-sig"))
    assert weights(cd.read(tmp_path / "t.net")) == {
        ('5"屏', "a&reg b"): 2,
        ("a&reg b", "3"): 1,
        ("3", "a&reg b"): 1,
    }


def test_nodes_with_one_label_stay_apart(tmp_path):
    nodes = 'node [ id 1 label "x" ] node [ id 2 label "x" ]'
    (tmp_path / "t.gml").write_text(f"graph [ {nodes} edge [ source 1 target 2 ] ]")
    assert cd.read(tmp_path / "t.gml").words == ("x (1)", "x (2)")


def test_published_graphs(shared):
    for path in sorted((shared / "graph-formats").iterdir()):
        net = cd.read(path)
        if path.suffix == ".gexf":
            assert (len(net.words), net.edge_count) == (77, 254)  # Knuth's Les Misérables
            continue
        expected = igraph.Graph.Read(str(path))
        given = next((expected.es[a] for a in ("weight", "value") if a in expected.es.attributes()), None)
        total = sum(given) if given else expected.ecount()
        assert len(net.words) == expected.vcount()
        assert net.edges()["weight"].sum() == pytest.approx(total)
    ego = shared / "graphs/facebook_ego0/0.edges"
    assert weights(cd.read(ego)).keys() == weights(nx.read_edgelist(ego)).keys()
    arcs = shared / "graphs/directed-16/arcs.tsv"
    assert weights(cd.read(arcs, directed=True)) == weights(nx.read_weighted_edgelist(arcs, create_using=nx.DiGraph))
