"""The default method for keywords and text: themes learnt from every document and word, drawn or not."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from cdwork.graph.build import rebuild
from cdwork.messages import InputError, Text, listing
from cdwork.methods.registry import Found, Graph, method
from cdwork.methods.smoothed_leiden import smoothed_leiden
from cdwork.methods.works import Work
from cdwork.model import Corpus
from cdwork.options import Count, Positive
from cdwork.topics import leading_words
from cdwork.topics.copies import MOSTLY, copied_shares
from cdwork.topics.topic_model import FEWEST_DOCUMENTS, Material, Themes, document_vectors, drawn_from, material

LEADING, NEEDED = 5, 3  # a network serves if it has this many of each theme's leading words
NO_DOCUMENTS = Text(
    "There are too few documents to learn themes from, so they were found in the network of words.",
    "文档太少，无法直接从文档中学习主题，因此改在词的网络上划分。",
)
REDRAWN = Text(
    "The network's words did not cover these themes, so it was built again with words that do.",
    "原网络中的词不足以代表这些主题，因此重新选词并构建了网络。",
)


@method(
    Text("Document themes", "文档主题聚类"),
    Text(
        "Groups all the documents by their words and the parts of those words, then gives each word the theme "
        "whose documents it describes best.",
        "依据词及词的组成部分对全部文档聚类，再把每个词归入它最能代表的主题。",
    ),
    Work(
        "Qin, T.; Rohe, K.",
        2013,
        "Regularized spectral clustering under the degree-corrected stochastic blockmodel",
        "Advances in Neural Information Processing Systems 26",
        pages="3120-3128",
        kind="C",
        publisher="Red Hook: Curran Associates",
    ),
    cost=50,
)
def document_themes(
    graph: Graph, seed: int, *, k: Count | None = None, resolution: Positive = 1.0, vectors: Any = None
) -> Found:
    """`k` asks for that many themes; otherwise their number is the best one times `resolution`.

    `vectors` adds sentence vectors: an array with a row for each document, or a sentence-transformers model.
    """
    shown = graph.unsorted_corpus
    corpus = None if shown is None else shown.whole or shown
    if shown is None or corpus is None or corpus.documents is None or not material(corpus).suffices:
        if vectors is not None:
            raise InputError(
                f"The option vectors needs {FEWEST_DOCUMENTS} or more distinct documents.",
                f"vectors 选项至少需要 {FEWEST_DOCUMENTS} 篇互不相同的文档。",
            )
        found = smoothed_leiden(graph, seed, k=k, resolution=resolution)
        return replace(found, details={"ran_as": "smoothed_leiden"} | found.details, notes=[NO_DOCUMENTS, *found.notes])

    source = material(corpus)
    themes = source.learn(seed, k, resolution, document_vectors(corpus, vectors))
    notes, network = [], None
    if shown.whole is not None and not _covers(source, themes, source.columns(shown.words)):
        shown = drawn_from(corpus, themes)
        network = rebuild(graph.network, shown)
        notes.append(REDRAWN)
    columns = np.sort(source.columns(shown.words))  # in the order of the sorted words, as methods answer
    labels = themes.words.theme[columns]
    copies = copied_shares(source.documents.counts, source.documents.place, themes.labels, themes.k)
    details = {
        "assignment": _assignment(corpus, source, themes),
        "prominence": pd.Series(
            themes.words.weight[columns],
            pd.Index([source.documents.words[n] for n in columns], dtype=object, name="word"),
        ),
        "copies": pd.DataFrame({"community": np.arange(themes.k), "share": copies}),
    }
    notes += [_copied(source, themes, theme, copies[theme]) for theme in np.flatnonzero(copies >= MOSTLY).tolist()]
    # A word that no document of any theme holds stays alone.
    return Found(np.where(labels < 0, themes.k + np.arange(len(labels)), labels), details, notes, network=network)


def _covers(source: Material, themes: Themes, columns: np.ndarray) -> bool:
    leads = leading_words.ranks(themes.words, source.eligible) < LEADING
    wanted = np.bincount(themes.words.theme[leads], minlength=themes.k)
    held = np.bincount(themes.words.theme[columns][leads[columns]], minlength=themes.k)
    return bool((held >= np.minimum(wanted, NEEDED)).all())


def _assignment(corpus: Corpus, source: Material, themes: Themes) -> pd.DataFrame:
    columns = {"community": themes.labels, "share": themes.share, "typicality": themes.typicality}
    return pd.DataFrame(
        {name: values[source.documents.place] for name, values in columns.items()}, corpus.document_index
    )


def _copied(source: Material, themes: Themes, theme: int, share: float) -> Text:
    places = np.where(themes.words.theme == theme, leading_words.ranks(themes.words, source.eligible), np.inf)
    words = [source.documents.words[n] for n in np.argsort(places, kind="stable")[: min(3, np.isfinite(places).sum())]]
    return Text(
        f"The theme of {listing(words)} is made of near-copies ({share:.0%} of its documents), such as adverts or "
        "notices. Read them before you report it; the option where can leave them out.",
        f"“{listing(words, separator='、')}”这一主题有 {share:.0%} 的文档彼此雷同，可能是广告或启事等重复内容。"
        "请先阅读原文再决定是否采用；可用 where 选项排除这些文档。",
    )
