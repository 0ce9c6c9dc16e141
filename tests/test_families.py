"""A method of either family, registered as the docs say, works with everything that follows it."""

import numpy as np
import pandas as pd
import pytest
from made import keyword_table
from sklearn.cluster import KMeans

import cdwork as cd
from cdwork.messages import Text
from cdwork.methods import document_themes, registry
from cdwork.methods.registry import Found, Graph, method
from cdwork.options import Count
from cdwork.topics.topic_model import TopicModel

ABOUT = (
    Text("Mine", "我的方法"),
    Text("Groups things.", "把对象分组。"),
    "Lloyd, S. (1982). Least squares quantization.",
)


def plain_means(model: TopicModel, seed: int, *, k: Count = 4) -> Found:
    labels = np.full(model.documents.counts.shape[0], -1)
    labels[model.rows] = KMeans(k, n_init=3, random_state=0).fit_predict(model.features.toarray())
    return Found(labels)


def by_spelling(graph: Graph, seed: int) -> Found:
    """Divides the network, and gives the documents their themes too."""
    labels = np.array([int(word[1]) if word[0] == "t" else 0 for word in graph.words])
    held = graph.corpus.present @ (labels[:, None] == np.arange(4))
    return Found(labels, {"assignment": pd.DataFrame({"community": held.argmax(axis=1)})})


@pytest.fixture(params=[(plain_means, "documents"), (by_spelling, "network")], ids=["documents", "network"])
def own(request):
    run, family = request.param
    method(*ABOUT, family=family)(run)
    yield run.__name__
    del registry.METHODS[run.__name__]


def test_a_method_that_assigns_documents(own):
    table, topics = keyword_table(documents=300)
    part = cd.detect(cd.read(table), own)
    found = cd.documents(part)["community"]
    assert pd.crosstab(topics, found.to_numpy()).max(axis=1).sum() > 0.85 * len(topics)
    stable, test = cd.stability(part, runs=3), cd.significance(part, shuffles=19)
    assert stable.themes.min() > 0.6 and test.p_value <= (0.05 if own == "plain_means" else 1)
    told = cd.describe(part, stability=stable, significance=test)
    assert "“Mine” (Lloyd, 1982)" in told and "spectral" not in told.lower()
    assert cd.documents(cd.edit(part, drop="t0w1"))["community"].equals(found)
    assert cd.revise(part, split=[1]).theme_count == 5
    assert cd.assign(part, keyword_table(documents=40, seed=1)[0])["community"].notna().mean() > 0.8


@pytest.mark.parametrize("options", [{"resolution": 2}, {"k": 3}])
def test_significance_tests_the_themes_that_the_options_gave(monkeypatch, options):
    part, counts, learnt = cd.detect(cd.read(keyword_table()[0]), **options), [], document_themes.learnt

    def counted(*arguments):
        counts.append(len(set(labels := learnt(*arguments)) - {-1}))
        return labels

    monkeypatch.setattr(document_themes, "learnt", counted)
    cd.significance(part, shuffles=19)
    assert part.theme_count != 4 and counts and all(abs(count - part.theme_count) <= 1 for count in counts)
