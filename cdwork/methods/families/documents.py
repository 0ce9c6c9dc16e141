"""The family of methods that learn themes from documents. Words then go to the themes that they describe."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from cdwork._util.jit import in_threads, one_thread
from cdwork.graph.build import redrawn
from cdwork.messages import NOTHING, InputError, Text, counted, listing, progress
from cdwork.methods.families import sentences
from cdwork.methods.families.family import STABILITY, Cite, Family, Trial, second_half, unrepeatable
from cdwork.methods.families.held_out import held_out_test
from cdwork.methods.numbering import partition_of
from cdwork.methods.registry import FAMILIES, METHODS, WORD_METHOD, Found, prepared
from cdwork.model import Assignment, Corpus, Network, Partition
from cdwork.model.kept_themes import ALONE
from cdwork.options import declared, same
from cdwork.topics import leading_words
from cdwork.topics.copies import MOSTLY, copied_shares
from cdwork.topics.leading_words import Words
from cdwork.topics.learner import MOST_DOCUMENTS, Learner
from cdwork.topics.placement import placed
from cdwork.topics.topic_model import FEWEST_DOCUMENTS, TopicModel, model_of

LEADING, NEEDED = 5, 3  # a network serves if it has this many of each theme's leading words
FEWEST_TO_SPLIT = 6  # distinct documents
NO_DOCUMENTS = Text(
    "There are too few documents to learn themes from, so they were found in the network of words.",
    "文档太少，无法直接从文档中学习主题，因此改在词的网络上划分。",
)
REDRAWN = Text(
    "The network's words did not cover these themes, so it was built again with words that do.",
    "原网络中的词不足以代表这些主题，因此重新选词并构建了网络。",
)
HELD_OUT = Text(
    "Themes were learnt again from half of the documents. The modularity is that of the other half's words under "
    "those themes, and only that half was shuffled.",
    "检验时只用一半文档重新学习主题；模块度按这些主题在另一半文档上计算，随机置换的也只是这一半文档。",
)


class Documents(Family):
    usual_runs = 30  # each learns the themes afresh, which takes far longer than a network
    again = Text("learnt as many themes again", "按相同的主题数重新学习主题")
    beside_others = Text(
        "The themes above were learnt from all the documents. The other methods see only the drawn words and "
        "their edges, and these scores measure only that network, so they tend to score higher.",
        "上文的主题是从全部文档中学到的。其他方法只能看到绘出的词及其连边，下表的指标也只衡量这个网络，"
        "因此它们的得分往往更高。",
    )

    def find(self, net: Network, method: str, options: Mapping[str, Any], seed: int) -> Partition:
        if net.document_count is None or not (model := model_of(net)).suffices:
            return _in_the_network(net, method, options, seed)
        with one_thread():
            found = _run(method, model, seed, options)
        labels = np.asarray(found.labels)
        words, notes = model.words(labels, max(labels.max() + 1, 1)), list(found.notes)
        if net.whole is not net.corpus and not _covers(model, words, model.columns(net.words)):
            net = redrawn(net, model.drawn(model.to_draw(labels, words)), model)
            notes.append(REDRAWN)
        elif net.topic_model is None:
            net = replace(net, topic_model=model)
        themes = words.theme[np.sort(model.columns(net.words))]  # in the order of the sorted words, as methods answer
        # A word that no document of any theme holds stays alone.
        themes = np.where(themes < 0, labels.max() + 1 + np.arange(len(themes)), themes)
        details = found.details | {"assignment": pd.DataFrame({"community": labels[model.documents.place]})}
        return partition_of(net, replace(found, labels=themes, details=details, notes=notes), method, options, seed)

    def can_keep(self, same_words: bool, same_documents: bool) -> bool:
        return same_documents

    def redraw(
        self, part: Partition, corpus: Corpus | None, words: Mapping[str, int], documents: np.ndarray | None
    ) -> tuple[Network, np.ndarray]:
        """A theme draws its next best words in place of those that it lost. One with no documents has none."""
        assert corpus is not None and documents is not None
        model = model_of(part.network) if corpus is part.network.whole else TopicModel(corpus)
        held, living = model.documents.position, set(documents.tolist()) - {0}
        settled = {word: number - 1 for word, number in words.items() if word in held and number in living}
        alone = {word for word, number in words.items() if word in held and number == ALONE}
        found = model.words(_labels(model, documents), max(living, default=1), settled)
        shown = np.full(len(held), corpus.chosen)
        shown[model.columns([*settled, *alone])] = True
        sizes = Counter(words.values())
        for number in living:
            own = found.theme == number - 1
            # A theme with no word at all takes even a rare one.
            offers = np.flatnonzero(own & ~shown & (model.eligible | ~(own & (shown | model.eligible)).any()))
            lost = max(sizes[number] - int((own & shown).sum()), 0)
            shown[offers[np.argsort(-found.weight[offers], kind="stable")[:lost]]] = True
        net = redrawn(part.network, corpus if corpus.chosen else model.drawn(np.flatnonzero(shown)), model)
        themes = found.theme[model.columns(net.words)] + 1
        return net, np.where((themes == 0) | net.index.isin(alone), ALONE, themes)

    def assign(self, part: Partition, corpus: Corpus, themes: np.ndarray, unplaced: np.ndarray) -> Assignment:
        model = model_of(part.network) if corpus is part.network.whole else TopicModel(corpus)
        return placed(model, themes, unplaced, part.theme_count)

    def split(self, part: Partition, number: int) -> tuple[np.ndarray, np.ndarray | None]:
        """Two themes are learnt from the theme's own documents, and a word goes with the half that uses it more."""
        net, model = part.network, model_of(part.network)
        own = np.flatnonzero(_labels(model, part.document_themes)[model.rows] == number - 1)
        if len(own) < FEWEST_TO_SPLIT:
            raise InputError("This theme has too few documents to split.", "这个主题的文档太少，无法拆分。")
        with one_thread():
            scores = Learner(model.features[own], len(model.documents.words), 2, part.seed).scores(2)
        side = np.full(len(model.documents.first), -1)
        side[model.rows[own]] = scores.argmax(axis=1)
        if not (side == 0).any() or not (side == 1).any():
            raise InputError("This theme's documents are too alike to split.", "这个主题的文档彼此过于相似，无法拆分。")
        words, second = net.order[part.membership[net.order] == number], np.zeros(len(net.words), bool)
        held = model.documents.counts[:, model.columns(net.index[words].tolist())] > 0
        uses = [held[np.flatnonzero(side == half)].sum(axis=0) / (side == half).sum() for half in (0, 1)]
        second[words] = second_half(uses[1] - uses[0])
        return second, (part.document_themes == number) & (side[model.documents.place] == 1)

    def resample(self, part: Partition, runs: int, seed: int) -> Iterable[np.ndarray]:
        """A document that is drawn twice counts once, as any copy does."""
        model, options, refusals = _enough(part), dict(part.options), []
        columns = np.sort(model.columns(part.network.words))
        if "k" in options:
            options["k"] = max(part.theme_count, 2)

        def run(random: np.random.Generator) -> np.ndarray | None:
            sample = model.resample(np.unique(random.integers(len(model.rows), size=len(model.rows)))[:MOST_DOCUMENTS])
            try:
                labels = np.asarray(_run(part.method, sample, int(random.integers(2**32)), options).labels)
            except InputError as refusal:
                refusals.append(refusal.text)
                return None
            bar.update()
            return leading_words.word_themes(sample.documents, labels, max(labels.max() + 1, 1)).theme[columns] + 1

        if options.get("vectors") is not None:
            model.encoded(options["vectors"])  # once, before the threads
        with one_thread(), progress(label=STABILITY, total=runs) as bar:
            found = [each for each in in_threads(run, np.random.default_rng(seed).spawn(runs)) if each is not None]
        if not found:
            raise unrepeatable(STABILITY, refusals[0])
        return found

    def test(self, part: Partition, shuffles: int, seed: int) -> Trial:
        def learn(half: TopicModel) -> np.ndarray:
            return np.asarray(_run(part.method, half, seed, part.options).labels)

        return held_out_test(_enough(part), learn, shuffles, seed)._replace(notes=(HELD_OUT,))

    def prominence(self, part: Partition) -> np.ndarray:
        net, model = part.network, model_of(part.network)
        settled = dict(zip(net.index[part.in_theme], part.membership[part.in_theme] - 1, strict=True))
        words = model.words(_labels(model, part.document_themes), max(part.theme_count, 1), settled)
        return np.maximum(words.weight[model.columns(net.words)], -2)

    def copies(self, part: Partition) -> np.ndarray:
        model = model_of(part.network)
        labels = _labels(model, part.document_themes)
        return copied_shares(model.documents.counts, model.documents.place, labels, part.theme_count)

    def notes(self, part: Partition) -> list[Text]:
        shares = [] if part.copies is None else part.copies["share"]
        groups = zip(part.communities.values(), shares, strict=False)
        return [_copied(words[:3], share) for words, share in groups if share >= MOSTLY]

    def describe(self, part: Partition, outcome: Text, cite: Cite) -> list[list[Text]]:
        net, size, unit = part.network, len(part.network.words), part.network.source.unit
        method, settings = sentences.method_and_settings(part, cite)
        learning = Text(
            f"Themes were learnt from the {unit}s themselves by {method}{settings}.",
            f"采用{method.zh}直接从{unit.zh}中学习主题{settings.zh}。",
        )
        drawing = Text(
            f"The {size:,} words that best describe the themes were drawn as a network.",
            f"选取最能代表各主题的 {size:,} 个词绘制共词网络。",
        )
        drawn = [drawing] if size < len((net.whole or net).words) else []
        return [[learning, *sentences.particulars(part), outcome], [*drawn, *sentences.building(net, cite)]]

    def outcome(self, part: Partition) -> Text:
        unit, none, count = part.network.source.unit, part.document_themes == 0, part.theme_count
        rest = Text(
            f", and left {counted(none.sum(), unit)} ({none.mean():.1%}) without one",
            f"，有 {none.sum():,} 篇{unit.zh}（占 {none.mean():.1%}）未归入任何主题",
        )
        rest = rest if none.any() else NOTHING
        return Text(f"This gave {counted(count, 'theme')}{rest}.", f"共得到 {count:,} 个主题{rest.zh}。")

    def describe_test(self, part: Partition, modularity: float, cite: Cite) -> tuple[Text, Text]:
        unit, source = part.network.source.unit, cite(sentences.MODULARITY)
        opening = Text(
            f"In cdwork's own test against chance, themes were learnt from half of the {unit}s; on the other half they "
            f"had a modularity {source} of {modularity:.3f}. On that half,",
            f"为检验主题是否出于偶然，按 cdwork 自行设计的方法，只用一半{unit.zh}学习主题，"
            f"其在另一半{unit.zh}上的模块度{source}为 {modularity:.3f}。对后一半{unit.zh}，",
        )
        return opening, NOTHING

    def count(self, part: Partition, noun: Text) -> Text:
        total, unit, count = part.network.document_count, part.network.source.unit, part.theme_count
        return Text(
            f"The {total:,} {unit}s form {counted(count, noun)}.", f"{total:,} 篇{unit.zh}形成 {count:,} 个{noun.zh}。"
        )


def _run(method: str, model: TopicModel, seed: int, options: Mapping[str, Any]) -> Found:
    return METHODS[method].run(model, seed, **{name: value for name, value in options.items() if name != "weighted"})


def _in_the_network(net: Network, method: str, options: Mapping[str, Any], seed: int) -> Partition:
    """The default method for matrices stands in, if it has all the options that were set."""
    own, other = declared(METHODS[method].run), declared(METHODS[WORD_METHOD].run)
    for name in own.keys() - other.keys():
        if not same(options[name], own[name].default):
            raise InputError(
                f"The option {name} needs {FEWEST_DOCUMENTS} or more distinct documents.",
                f"{name} 选项至少需要 {FEWEST_DOCUMENTS} 篇互不相同的文档。",
            )
    shared = {name: options[name] for name in own.keys() & other.keys()}
    found = METHODS[WORD_METHOD].run(prepared(net, options["weighted"]), seed, **shared)
    found = replace(found, details={"ran_as": WORD_METHOD} | found.details, notes=[NO_DOCUMENTS, *found.notes])
    return partition_of(net, found, method, options, seed)


def _labels(model: TopicModel, themes: np.ndarray) -> np.ndarray:
    """The label of each distinct document, from the number of each document's theme."""
    labels = np.full(len(model.documents.first), -1)
    np.maximum.at(labels, model.documents.place, themes - 1)
    return labels


def _covers(model: TopicModel, words: Words, columns: np.ndarray) -> bool:
    leads, k = leading_words.ranks(words, model.eligible) < LEADING, words.theme.max() + 1
    wanted = np.bincount(words.theme[leads], minlength=k)
    held = np.bincount(words.theme[columns][leads[columns]], minlength=k)
    return bool((held >= np.minimum(wanted, NEEDED)).all())


def _enough(part: Partition) -> TopicModel:
    if not (model := model_of(part.network)).suffices:
        raise InputError(
            f"Too few documents are left to check these themes. It takes {FEWEST_DOCUMENTS} distinct ones.",
            f"剩下的文档太少，无法检验这些主题（至少需要 {FEWEST_DOCUMENTS} 篇互不相同的文档）。",
        )
    return model


def _copied(words: list[Any], share: float) -> Text:
    return Text(
        f"The theme of {listing(words)} is made of near-copies ({share:.0%} of its documents), such as adverts or "
        "notices. Read them before you report it, or leave that theme out.",
        f"“{listing(words, separator='、')}”这一主题有 {share:.0%} 的文档彼此雷同，可能是广告或启事等重复内容。"
        "请先阅读原文再决定是否采用，也可以排除这个主题。",
    )


FAMILIES["documents"] = Documents()
