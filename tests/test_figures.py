"""Geometry, not pixels. A missing glyph is a warning, and warnings fail the tests."""

import io
from dataclasses import replace

import matplotlib as mpl
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from made import AWKWARD, corpus, keyword_table
from matplotlib.text import Text
from scipy import ndimage
from scipy.spatial.distance import cdist, pdist, squareform

import cdwork as cd
from cdwork.analysis.time.bursts import find_bursts
from cdwork.analysis.time.evolution import find_evolution
from cdwork.evidence.comparison import compare_results
from cdwork.plot.canvas import GREY, INK, colours
from cdwork.plot.layout import layout
from cdwork.plot.outlines import outlined
from cdwork.plot.page_layout import printed


def drawn_texts(figure):
    """Each text that is really drawn, and its box."""
    found, draw = {}, Text.draw

    def record(text, renderer):
        if text.get_visible() and text.get_text():
            assert text.get_fontsize() >= 7, text.get_text()
            found[id(text)] = text.get_text(), text.get_window_extent(renderer).extents
        draw(text, renderer)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", record)
        figure.savefig(io.BytesIO(), format="raw", dpi=100)
    return [name for name, _ in found.values()], np.array([box for _, box in found.values()])


def check_geometry(figure, widest=15):
    names, boxes = drawn_texts(figure)
    assert figure.get_figwidth() * 2.54 <= widest + 1e-6  # so that Word need not shrink the type
    low, high = boxes[:, :2], boxes[:, 2:]
    outside = (low < -0.5).any(axis=1) | (high > figure.get_size_inches() * 100 + 0.5).any(axis=1)
    assert not [names[i] for i in np.flatnonzero(outside)]
    overlap = (np.minimum(high[:, None], high) - np.maximum(low[:, None], low) > 0.5).all(axis=2)
    assert not [(names[i], names[j]) for i, j in np.argwhere(np.triu(overlap, 1))]
    return names


@pytest.mark.parametrize("size", [30, 100, 300])
def test_network_labels_every_word_and_keeps_themes_apart(size):
    part = cd.detect(cd.network(corpus(size, AWKWARD, topics=5, documents=1500)))
    names = check_geometry(cd.plot.network(part, whole=True), widest=np.inf)
    assert set(part.network.words) <= set(names)
    assert all(any(name.startswith(f"{k}: {words[0]}") for name in names) for k, words in part.communities.items())
    places = layout(part)
    centres = np.array([places.xy[part.membership == k].mean(axis=0) for k in part.communities])
    assert (cdist(places.xy, centres).argmin(axis=1) + 1 == part.membership).mean() > 0.97
    np.testing.assert_allclose(np.corrcoef(places.radius**2, part.network.frequency)[0, 1], 1)


@pytest.mark.parametrize(("size", "topics", "fewest"), [(30, 3, 30), (150, 12, 100), (600, 8, 80)])
def test_a_printed_network_hides_no_node(size, topics, fewest):
    part = cd.detect(cd.network(corpus(size, AWKWARD, topics=topics, documents=2500)))
    figure, places = cd.plot.network(part), printed(part)
    drawn = figure.table[figure.table["drawn"]]
    assert len(drawn) >= fewest and set(drawn["community"]) >= set(part.theme_names)
    assert set(drawn.index) == set(check_geometry(figure)) & set(part.network.words)
    assert (squareform(pdist(places.xy)) + 99 * np.eye(len(drawn)) >= places.radius[:, None] + places.radius).all()
    nodes = figure.axes[0].transData.transform(places.xy) * 72 / figure.dpi
    boxes = np.array([text.get_window_extent().extents for text in figure.axes[0].texts]) * 72 / figure.dpi
    nearest = np.clip(nodes[:, None], boxes[:, :2], boxes[:, 2:])
    assert (np.linalg.norm(nearest - nodes[:, None], axis=2) > places.radius[:, None] - 1).all()
    assert {text.get_color() for text in figure.axes[0].texts} == {INK}


@pytest.mark.parametrize("name", ["network", "mds", "strategic", "dendrogram", "cloud"])
def test_greyscale_has_no_colour(net, name):
    figure = getattr(cd.plot, name)(cd.detect(net), greyscale=True)
    check_geometry(figure)
    assert np.ptp(figure.pixels()[..., :3], axis=2).max() == 0
    for key in (axes for axes in figure.axes if axes.get_label() == "key"):
        assert len({marks.get_paths()[0].vertices.tobytes() for marks in key.collections}) == 4


def test_a_cloud_sizes_words_by_frequency(net):
    figure = cd.plot.cloud(net.corpus)
    assert set(check_geometry(figure)) == set(net.words)
    sizes = pd.Series({text.get_text(): text.get_fontsize() for text in figure.axes[0].texts})
    assert sizes[cd.frequencies(net).index].is_monotonic_decreasing


def test_no_leader_line_crosses_a_label_and_the_legend_lists_what_is_drawn():
    part = cd.detect(cd.network(corpus(150, topics=6, documents=3000)))
    figure = cd.plot.mds(part, top=120)
    axes, along = figure.axes[0], np.linspace(0, 0.9, 20)[:, None]
    leaders = [axes.transData.transform(line) for line in axes.collections[-1].get_segments()]
    points = np.concatenate([start + along * (end - start) for start, end in leaders])
    assert not any(text.get_window_extent().padded(-1).count_contains(points) for text in axes.texts)
    few = cd.plot.mds(part, top=4)
    listed = {int(text.get_text().split(":")[0]) for text in few.axes[-1].texts}
    assert listed == set(part.labels[few.table.index]) < set(part.theme_names)


def test_a_dense_network_says_which_edges_it_draws(net):
    def lines(axes):
        return sum(len(path.vertices) for path in axes.collections[0].get_paths()) // 2

    part = cd.detect(cd.network(corpus(100)))
    weights, figure = part.network.weights.toarray(), cd.plot.network(part)
    strong = (weights >= np.sort(weights)[:, [-5]]) & (weights > 0)
    assert lines(figure.axes[0]) == (strong | strong.T).sum() / 2 and "5 strongest edges" in figure.remark
    before, after = (figure := cd.plot.pruning(part)).axes
    assert "one edge in 5" in figure.remark
    assert [lines(before), lines(after)] == np.ceil(figure.table["edges"] / 5).tolist()
    small = cd.plot.network(cd.detect(net))
    assert lines(small.axes[0]) == net.edge_count and not small.remark


def test_another_methods_words_can_keep_their_places(net):
    first, second = cd.detect(net), cd.detect(net, "greedy", k=2)
    kept = cd.plot.network(second, like=first, in_place=True).table
    assert kept[["x", "y"]].equals(cd.plot.network(first).table[["x", "y"]]) and kept["community"].nunique() == 2


def test_long_labels_and_many_small_communities():
    graph = nx.disjoint_union_all([nx.path_graph(2)] * 90 + [nx.complete_graph(12), nx.empty_graph(20)])
    graph = nx.relabel_nodes(graph, lambda node: "social network analysis"[: 3 + node % 20].strip() + str(node))
    check_geometry(cd.plot.network(cd.detect(graph, "leiden")))
    names = check_geometry(cd.plot.network(cd.detect(graph, "leiden"), whole=True), widest=np.inf)
    assert {"other words", "and 67 smaller themes", *graph} <= set(names)


@pytest.fixture(scope="module")
def net():
    return cd.network(corpus(40, AWKWARD, topics=4))


FIGURES = {
    "pruning": "leiden",
    "dendrogram": "girvan_newman",
    "levels": "girvan_newman",
    "heatmap": "leiden",
    "mds": "leiden",
    "strategic": "leiden",
    "stages": "tscda",
    "embedding": "dsne",
    "memberships": "dsne",
    "losses": "dsne",
}


@pytest.mark.parametrize("name", FIGURES)
@pytest.mark.parametrize("lang", ["zh", "en"])
def test_figures_of_a_partition(net, name, lang):
    before = dict(mpl.rcParams)
    figure = getattr(cd.plot, name)(cd.detect(net, FIGURES[name]), lang=lang)
    check_geometry(figure, widest=np.inf if name == "heatmap" else 15)  # which grows with its words
    assert len(figure.table)
    assert dict(mpl.rcParams) == before


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_figures_of_the_evidence(net, lang):
    check_geometry(cd.plot.significance(cd.significance(cd.detect(net), shuffles=19), lang=lang))
    check_geometry(cd.plot.sweep(cd.sweep(net.corpus, measures=["excess", "ochiai"]), lang=lang))
    check_geometry(cd.plot.agreement(cd.compare({name: cd.detect(net, name) for name in ("lpa", "girvan_newman")})))
    check_geometry(cd.plot.trace(cd.detect(net, "lpa", trace=True), lang=lang))


def test_communities_keep_their_colour_across_methods():
    graph = nx.disjoint_union_all([nx.complete_graph(5), nx.barbell_graph(4, 0), nx.empty_graph(1)])
    first, second = cd.detect(graph, "greedy", k=3), cd.detect(graph, "greedy", k=4)
    before, after = np.array(colours(first))[first.membership], np.array(colours(second, first))[second.membership]
    assert first.labels[0] != second.labels[0]
    assert before[0] == after[0]
    assert len(set(after)) == 4
    assert after[-1] == GREY


def test_unsure_words_have_hollow_nodes(net):
    part = cd.detect(net)
    confidence = (part.labels * 0.0 + 1).mask(part.labels.index == "经济", 0.2)
    axes = cd.plot.network(part, confidence=confidence).axes[0]
    nodes = next(each for each in axes.collections if len(each.get_offsets()) == len(net.words))
    hollow = (nodes.get_facecolors() == 1).all(axis=1)
    assert [text.get_text() for text, empty in zip(axes.texts, hollow, strict=True) if empty] == ["经济"]


def test_weights_of_very_different_sizes():
    graph = nx.Graph([(0, 1, {"weight": 1e12}), (1, 2, {"weight": 1e-12})])
    assert {"0", "1", "2"} <= set(check_geometry(cd.plot.network(cd.detect(graph, "greedy", k=1))))


def test_a_network_is_not_taken_for_a_partition(net):
    with pytest.raises(cd.InputError, match=r"result of cdwork\.detect"):
        cd.plot.mds(net)


def test_a_figure_says_what_its_result_lacks(net):
    with pytest.raises(cd.InputError, match="trace=True"):
        cd.plot.trace(cd.detect(net, "lpa"))


@pytest.mark.parametrize("name", ["dendrogram", "heatmap", "strategic"])
def test_outlined_labels_lie_where_the_texts_did(net, name):
    def ink():
        figure = getattr(cd.plot, name)(cd.detect(net))
        for artist in (*figure.axes[0].collections, *figure.axes[0].patches):
            artist.set_visible(False)
        return figure.pixels()[..., 0] < 128, len(figure.axes[0].texts)

    texts, count = ink()
    with outlined():
        outlines, left = ink()
    assert left <= 1 < count
    assert outlines.sum() == pytest.approx(texts.sum(), rel=0.1)
    assert (outlines & ndimage.binary_dilation(texts, iterations=4)).sum() > 0.99 * outlines.sum()


@pytest.fixture(scope="module", params=["years", "months", "days"])
def over_time(request):
    """The sample, or long English keywords by month or day, with long names for many groups."""
    if request.param == "years":
        return cd.detect(cd.read(cd.sample("papers"))), "期刊类别"
    table, topics = keyword_table(shares=[1] * 12, documents=1500)
    days = np.random.default_rng(0).integers(600 if request.param == "months" else 40, size=len(table))
    table["date"] = (pd.Timestamp("2021-03-02") + pd.to_timedelta(days + 3 * np.array(topics), "D")).astype(str)
    table["keywords"] = table["keywords"].str.replace(r"(\w+)", r"social \1 analysis", regex=True)
    table["keywords"] += np.where(days < days.max() / 6, "; $a_$ <b>", "")
    table["kind"] = [f"International Journal of Things {topic}" for topic in topics]
    return cd.detect(cd.read(table), k=12), "kind"


@pytest.mark.parametrize("name", ["periods", "trends", "bursts", "timeline", "overlay", "evolution"])
def test_figures_of_time(over_time, name):
    figure = getattr(cd.plot, name)(over_time[0])
    assert len(check_geometry(figure)) > 5 and len(figure.table)


@pytest.mark.parametrize("name", ["crosstab", "distinctive", "groups"])
def test_figures_of_groups(over_time, name):
    figure = getattr(cd.plot, name)(over_time[0], by=over_time[1])
    assert len(check_geometry(figure)) > 2 and len(figure.table)


@pytest.fixture(scope="module")
def typed_results():
    """The results whose figures need more than their tables' cells, by the figure's name."""
    part = cd.detect(cd.read(cd.sample("papers"), top=60), "leiden")
    return {
        "agreement": compare_results({"leiden": part, "greedy": cd.detect(part.network, "greedy", k=2)}),
        "bursts": find_bursts(part, shuffles=39),
        "evolution": find_evolution(part, periods=2),
    }


def cells_of(table):
    """The table as a file would give it back: without its attrs."""
    bare = table.copy()
    bare.attrs = {}
    return bare


@pytest.mark.parametrize("name", ["agreement", "bursts", "evolution"])
def test_a_table_and_its_typed_result_give_one_figure(typed_results, name):
    draw, found = getattr(cd.plot, name), typed_results[name]
    typed = draw(replace(found, table=cells_of(found.table)))
    edited = draw(found.table.iloc[::-1].assign(remark="mine"))
    assert len(typed.table) and np.array_equal(typed.pixels(), draw(found.table).pixels())
    assert sorted(check_geometry(edited)) == sorted(check_geometry(typed))


@pytest.mark.parametrize(
    ("name", "source"), [("agreement", "compare"), ("bursts", "bursts"), ("evolution", "evolution")]
)
def test_a_figure_says_what_a_table_has_lost(typed_results, name, source):
    others = [found.table for other, found in typed_results.items() if other != name]
    for table in (cells_of(typed_results[name].table), *others):
        with pytest.raises(cd.InputError, match=f"as cdwork.{source} returned it") as refusal:
            getattr(cd.plot, name)(table)
        assert f"请直接传入 cdwork.{source}" in refusal.value.text.zh


@pytest.mark.parametrize(("name", "column"), [("bursts", "strength"), ("evolution", "inclusion")])
def test_a_table_without_a_drawn_column_is_refused(typed_results, name, column):
    with pytest.raises(cd.InputError, match="with its columns"):
        getattr(cd.plot, name)(typed_results[name].table.drop(columns=column))


def test_an_evolution_is_not_drawn_from_a_network(net):
    with pytest.raises(cd.InputError, match=r"result of cdwork\.detect"):
        cd.plot.evolution(net)
