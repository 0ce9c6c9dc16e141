"""The family of methods that divide a network of words. Documents then follow their words."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from cdwork.graph.build import redrawn, with_drawn
from cdwork.graph.draws import resampled_counts, resampled_documents, shuffled_documents
from cdwork.messages import NOTHING, Text, counted
from cdwork.methods.families import by_words, sentences
from cdwork.methods.families.family import SIGNIFICANCE, STABILITY, Cite, Family, Trial, options_for_now, second_half
from cdwork.methods.families.held_out import held_out_test
from cdwork.methods.families.replays import found_again, replays
from cdwork.methods.numbering import partition_of
from cdwork.methods.registry import FAMILIES, METHODS, prepared
from cdwork.model import Assignment, Corpus, Network, Partition, entry_rows, reordered
from cdwork.model.kept_themes import ALONE
from cdwork.topics.document_groups import learnt
from cdwork.topics.topic_model import model_of

TESTED_TWICE = Text(
    "The words were chosen to describe themes, which favours structure. So themes learnt from half of the documents "
    "were also tested on the other half, and the larger p-value is given.",
    "这些词是为代表主题而选出的，本身就偏向于呈现结构。因此又用一半文档学习主题、在另一半文档上检验，"
    "并报告两者中较大的 p 值。",
)


class Networks(Family):
    depends_on = ("measure", "prune", "level")
    usual_runs = 100
    again = Text("repeated the weighting and detection", "重复加权和划分的步骤")
    why_shuffle = Text(
        "Pruning raises modularity even in noise, so a high value proves nothing unless shuffled data, put through "
        "the same steps, give less.",
        "即使数据全是噪声，剪枝也会抬高模块度，因此需要让随机置换后的数据经过相同的步骤，再作比较。",
    )

    def find(self, net: Network, method: str, options: Mapping[str, Any], seed: int) -> Partition:
        own = {name: value for name, value in options.items() if name != "weighted"}
        found = METHODS[method].run(prepared(net, options["weighted"]), seed, **own)
        return partition_of(net, found, method, options, seed)

    def can_keep(self, same_words: bool, same_documents: bool) -> bool:
        return same_words

    def redraw(
        self, part: Partition, corpus: Corpus | None, words: Mapping[str, int], documents: np.ndarray | None
    ) -> tuple[Network, np.ndarray]:
        """A word that is new to the network joins the theme that takes the most of its edges' weight."""
        net = part.network
        if corpus is not None and (corpus is not net.whole or words.keys() != set(net.words)):
            net = redrawn(net, with_drawn(corpus, words), net.topic_model if corpus is net.whole else None)
        numbers = np.array([words.get(str(word), ALONE) for word in net.words])
        new = np.flatnonzero([str(word) not in words for word in net.words])
        held = np.flatnonzero(numbers > 0)
        if len(new) and len(held):
            pull = net.undirected[new] @ sparse.csr_array(
                (np.ones(len(held)), (held, numbers[held])), (len(numbers), numbers.max() + 1)
            )
            pull.sort_indices()
            numbers[new] = np.where(np.diff(pull.indptr), by_words.heaviest(pull), ALONE)
        return net, numbers

    def assign(self, part: Partition, corpus: Corpus, themes: np.ndarray, unplaced: np.ndarray) -> Assignment:
        weights = by_words.weighed(part.network, part.membership * part.in_theme, corpus, ~unplaced)
        return by_words.belonging(weights, np.where(unplaced, by_words.heaviest(weights), themes))

    def split(self, part: Partition, number: int) -> tuple[np.ndarray, np.ndarray | None]:
        net = part.network
        words, second = net.order[part.membership[net.order] == number], np.zeros(len(net.words), bool)
        second[words] = second_half(_leading_eigenvector(part, number))
        if net.document_count is None:
            return second, None
        halves = np.where(part.membership == number, 1 + second, 0)
        leaning = by_words.heaviest(by_words.weighed(net, halves, net.need_documents()))
        return second, (part.document_themes == number) & (leaning == 2)

    def resample(self, part: Partition, runs: int, seed: int) -> Iterable[np.ndarray]:
        draws = resampled_counts if part.network.document_count is None else resampled_documents
        return (run.membership for run in replays(part, draws, runs, seed, STABILITY))

    def test(self, part: Partition, shuffles: int, seed: int) -> Trial:
        """Shuffles are set beside what the method itself finds, and never beside themes that were revised."""
        net = part.network
        own = part if part.fixed_themes is None else found_again(part, net, options_for_now(part))
        null = [run.modularity for run in replays(part, shuffled_documents, shuffles, seed, SIGNIFICANCE)]
        trial = Trial.of(own.modularity, np.array(null))
        if not _drawn_for_themes(net):
            return trial
        # Words that were chosen for their themes show some even in noise. Words chosen by frequency cannot.
        unseen = held_out_test(model_of(net), partial(learnt, seed=seed), shuffles, seed)
        return trial._replace(p_value=max(trial.p_value, unseen.p_value), notes=(TESTED_TWICE,))

    def prominence(self, part: Partition) -> np.ndarray:
        """The weight of each word's edges inside its community."""
        order = part.network.order
        member, weights = part.membership[order], reordered(part.network.undirected, order)
        rows = entry_rows(weights)
        inside = np.bincount(rows, weights.data * (member[rows] == member[weights.indices]), len(order))
        return inside[np.argsort(order)]

    def work(self, part: Partition) -> float:
        """Counting, weighing and detecting once."""
        net = part.network
        work = net.edge_count * 3e-6 * METHODS[part.method].cost
        if net.corpus is not None:
            work += net.corpus.cooccurrence.nnz * 1e-7
        if net.corpus is not None and net.document_count:
            lengths = np.diff(net.corpus.present.indptr).astype(float)
            work += (lengths**2).sum() * 2e-9 + lengths.sum() * 5e-8 + len(lengths) * 8e-7
        return work

    def describe(self, part: Partition, outcome: Text, cite: Cite) -> list[list[Text]]:
        net, size, unit = part.network, len(part.network.words), part.network.source.unit
        chosen = Text(
            f"The network's {size:,} words were chosen by cdwork's own procedure, which clusters the {unit}s and "
            "takes the words that best describe each cluster.",
            f"网络中的 {size:,} 个词按 cdwork 自行设计的步骤选出：先对{unit.zh}聚类，再选取最能代表各类的词。",
        )
        building = [*([chosen] if size < len((net.whole or net).words) else []), *sentences.building(net, cite)]
        method, settings = sentences.method_and_settings(part, cite)
        source = cite(sentences.MODULARITY)
        divided = Text(
            f"Themes were found in the network of {net.edge_count:,} edges by {method}{settings}.",
            f"在含 {net.edge_count:,} 条边的网络上，采用{method.zh}划分主题{settings.zh}。",
        )
        judged = Text(f"The division was measured by its modularity {source}.", f"划分的效果用模块度{source}衡量。")
        return [building, [divided, *sentences.particulars(part), judged, outcome]]

    def outcome(self, part: Partition) -> Text:
        alone, count = int((~part.in_theme).sum()), part.theme_count
        rest = (
            Text(f" and left {counted(alone, 'word')} in none", f"，另有 {alone:,} 个词未归入主题")
            if alone
            else NOTHING
        )
        return Text(
            f"This gave {counted(count, 'theme')}{rest}, with a modularity of {part.modularity:.3f}.",
            f"共得到 {count:,} 个主题{rest.zh}，模块度为 {part.modularity:.3f}。",
        )

    def describe_test(self, part: Partition, modularity: float, cite: Cite) -> tuple[Text, Text]:
        unit = part.network.source.unit
        second = Text(
            f"That is the larger of two p-values; the other tests themes learnt from half of the {unit}s on the rest.",
            f"另用一半{unit.zh}学习主题、在其余{unit.zh}上检验，上述 p 值为两项检验中的较大者。",
        )
        opening = Text("As a test against chance, the same steps on", "为检验主题是否出于偶然，")
        return opening, second if _drawn_for_themes(part.network) else NOTHING

    def count(self, part: Partition, noun: Text) -> Text:
        total, alone, count = len(part.network.words), int((~part.in_theme).sum()), part.theme_count
        rest = Text(f", with {counted(alone, 'word')} left alone", f"，另有 {alone:,} 个词未归入{noun.zh}")
        rest = rest if alone else NOTHING
        return Text(
            f"The {total:,} words form {counted(count, noun)}{rest}.",
            f"{total:,} 个词形成 {count:,} 个{noun.zh}{rest.zh}。",
        )


def _drawn_for_themes(net: Network) -> bool:
    return net.whole is not net.corpus


def _leading_eigenvector(part: Partition, number: int) -> np.ndarray:
    """Its signs divide the theme's own network best, by modularity (Newman 2006)."""
    from scipy.sparse.linalg import LinearOperator, eigsh

    graph = prepared(part.network, part.options["weighted"])
    inside = np.flatnonzero(part.membership[graph.order] == number)
    weights: sparse.csr_array = graph.adjacency[inside][:, inside]
    strength, shift = weights.sum(axis=1), weights.sum(axis=1).max() + 1
    # The shift changes no eigenvector, and keeps the matrix from being all zeros.
    matrix = LinearOperator(
        weights.shape, lambda x: weights @ x - strength * (strength @ x) / (strength.sum() or 1) + shift * x
    )
    start = np.random.default_rng(0).random(len(inside))
    vectors = eigsh(matrix, k=2, which="LA", v0=start)[1]
    # A theme with no real division has the constant vector first.
    vector = next(each for each in vectors.T[::-1] if np.ptp(each) > 1e-6)
    return vector * np.sign(vector[np.abs(vector).round(9).argmax()])


FAMILIES["network"] = Networks()
