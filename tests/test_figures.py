"""Geometry, not pixels. A missing glyph is a warning, and warnings fail the tests."""

import io

import matplotlib as mpl
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from made import AWKWARD, corpus, keyword_table
from matplotlib.text import Text
from scipy import ndimage
from scipy.spatial.distance import cdist

import cdwork as cd
from cdwork.plot.canvas import GREY, colours
from cdwork.plot.layout import layout
from cdwork.plot.outlines import outline_labels


def drawn_texts(figure):
    """Each text that is really drawn, and its box."""
    found, draw = {}, Text.draw

    def record(text, renderer):
        if text.get_visible() and text.get_text():
            found[id(text)] = text.get_text(), text.get_window_extent(renderer).extents
        draw(text, renderer)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", record)
        figure.savefig(io.BytesIO(), format="raw", dpi=100)
    return [name for name, _ in found.values()], np.array([box for _, box in found.values()])


def check_geometry(figure):
    names, boxes = drawn_texts(figure)
    low, high = boxes[:, :2], boxes[:, 2:]
    outside = (low < -0.5).any(axis=1) | (high > figure.get_size_inches() * 100 + 0.5).any(axis=1)
    assert not [names[i] for i in np.flatnonzero(outside)]
    overlap = (np.minimum(high[:, None], high) - np.maximum(low[:, None], low) > 0.5).all(axis=2)
    assert not [(names[i], names[j]) for i, j in np.argwhere(np.triu(overlap, 1))]
    return names


@pytest.mark.parametrize("size", [30, 100, 300])
def test_network_labels_every_word_and_keeps_themes_apart(size):
    part = cd.detect(cd.network(corpus(size, AWKWARD, topics=5, documents=1500)))
    names = check_geometry(cd.plot.network(part))
    assert set(part.network.words) <= set(names)
    assert all(any(name.startswith(f"{k}: {words[0]}") for name in names) for k, words in part.communities.items())
    places = layout(part)
    centres = np.array([places.xy[part.membership == k].mean(axis=0) for k in part.communities])
    assert (cdist(places.xy, centres).argmin(axis=1) + 1 == part.membership).mean() > 0.97
    np.testing.assert_allclose(np.corrcoef(places.radius**2, part.network.frequency)[0, 1], 1)


def test_long_labels_and_many_small_communities():
    graph = nx.disjoint_union_all([nx.path_graph(2)] * 90 + [nx.complete_graph(12), nx.empty_graph(20)])
    graph = nx.relabel_nodes(graph, lambda node: "social network analysis"[: 3 + node % 20].strip() + str(node))
    names = check_geometry(cd.plot.network(cd.detect(graph, "leiden")))
    assert {"in no theme (20)", "and 67 smaller themes", *graph} <= set(names)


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
    check_geometry(figure)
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


def test_unsure_words_fade(net):
    part = cd.detect(net)
    confidence = (part.labels * 0.0 + 1).mask(part.labels.index == "经济", 0.2)
    inks = {text.get_text(): text.get_color() for text in cd.plot.network(part, confidence=confidence).axes[0].texts}
    assert mpl.colors.to_rgb(inks["经济"])[0] > mpl.colors.to_rgb(inks["R&D"])[0] + 0.3


def test_weights_of_very_different_sizes():
    graph = nx.Graph([(0, 1, {"weight": 1e12}), (1, 2, {"weight": 1e-12})])
    assert {"0", "1", "2"} <= set(check_geometry(cd.plot.network(cd.detect(graph, "greedy", k=1))))


def test_a_network_is_not_taken_for_a_partition(net):
    with pytest.raises(cd.InputError, match=r"result of cdwork\.detect"):
        cd.plot.mds(net)


def test_a_figure_says_what_its_result_lacks(net):
    with pytest.raises(cd.InputError, match="trace=True"):
        cd.plot.trace(cd.detect(net, "lpa"))


def test_outlined_labels_lie_where_the_texts_did(net):
    def ink(outlined):
        figure = cd.plot.dendrogram(cd.detect(net))
        for artist in figure.axes[0].collections:
            artist.set_visible(False)
        if outlined:
            outline_labels(figure)
            assert not figure.axes[0].texts
        return figure.pixels()[..., 0] < 128

    texts, outlines = ink(False), ink(True)
    assert outlines.sum() == pytest.approx(texts.sum(), rel=0.1)
    assert (outlines & ndimage.binary_dilation(texts, iterations=3)).sum() > 0.99 * outlines.sum()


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
