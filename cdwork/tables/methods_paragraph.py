"""A methods paragraph for a paper, written from the options that were really used."""

import re
from typing import Any

from cdwork import __version__
from cdwork.graph.build import measure_used
from cdwork.graph.measures import MEASURES
from cdwork.graph.pruning import RULES
from cdwork.messages import Lang, Text
from cdwork.methods.registry import method_used
from cdwork.model import Network, Partition
from cdwork.options import checked

MODULARITY = (
    "Newman, M. E. J., & Girvan, M. (2004). Finding and evaluating community structure in networks. "
    "Physical Review E, 69, 026113."
)
CO_WORD = (
    "Callon, M., Courtial, J.-P., & Laville, F. (1991). Co-word analysis as a tool for describing the "
    "network of interactions between basic and technological research. Scientometrics, 22(1), 155–205."
)
DISPARITY = (
    "Serrano, M. Á., Boguñá, M., & Vespignani, A. (2009). Extracting the multiscale backbone of complex "
    "weighted networks. PNAS, 106(16), 6483–6488."
)
BOOTSTRAP = (
    "Hennig, C. (2007). Cluster-wise assessment of cluster stability. Computational Statistics & Data "
    "Analysis, 52(1), 258–271."
)
CURVEBALL = (
    "Strona, G., Nappo, D., Boccacci, F., Fattorini, S., & San-Miguel-Ayanz, J. (2014). A fast and unbiased "
    "procedure to randomize ecological binary matrices with fixed row and column totals. Nature "
    "Communications, 5, 4114."
)


@checked
def describe(part: Partition, *, stability: Any = None, significance: Any = None, lang: Lang | None = None) -> str:
    """A methods paragraph, a blank line, and then its numbered references, one on each line.

    Pass the results of `cdwork.stability` and `cdwork.significance` to have them written up too.
    """
    net, lang = part.network, lang or part.network.lang
    references: list[str] = []

    def cite(reference: str) -> str:
        if reference not in references:
            references.append(reference)
        return f"[{references.index(reference) + 1}]"

    n, corpus = len((net.whole if part.from_documents and net.whole else net).words), net.corpus
    documents = net.document_count
    if corpus is None:
        sentences = [Text(f"We analysed a network of {n:,} nodes.", f"本研究分析了一个含 {n:,} 个节点的网络。")]
    else:
        among = Text(f" in {documents:,} documents", f" {documents:,} 篇文档中的") if documents else Text("", "")
        sentences = [
            Text(
                f"We carried out a co-word analysis {cite(CO_WORD)} of {n:,} words{among}.",
                f"本研究对{among.zh} {n:,} 个词进行共词分析{cite(CO_WORD)}。",
            )
        ]
    sentences += _learning(part, cite) if part.from_documents else []
    sentences += _building(net, cite)
    sentences += [] if part.from_documents else [_detecting(part, cite)]
    if stability is not None:
        drawn = Text("the documents", "文档") if documents else Text("the edge counts", "边的计数")
        sentences.append(
            Text(
                f"To assess stability {cite(BOOTSTRAP)}, we resampled {drawn} {stability.runs:,} times and repeated "
                f"every step; a word stayed with its community in "
                f"{stability.confidence.mean():.0%} of the runs, on average.",
                f"为评估稳定性{cite(BOOTSTRAP)}，对{drawn.zh}重抽样 {stability.runs:,} 次并重复全部步骤，"
                f"各词留在原社区的比例平均为 {stability.confidence.mean():.0%}。",
            )
        )
    if significance is not None and significance.significant is not None:
        sentences.append(_testing(part, significance, cite))
    sentences.append(Text(f"The analysis used cdwork {__version__}.", f"分析使用 cdwork {__version__} 完成。"))
    paragraph = ("" if lang == "zh" else " ").join(sentence.to(lang) for sentence in sentences)
    return "\n".join([paragraph, "", *(f"[{i}] {reference}" for i, reference in enumerate(references, 1))])


def _detecting(part: Partition, cite: Any) -> Text:
    net, method = part.network, method_used(part)
    settings = {name: value for name, value in part.options.items() if isinstance(value, int | float | str)}
    shown = ", ".join(f"{name} = {value}" for name, value in {**settings, "seed": part.seed}.items())
    return Text(
        f"In the resulting network of {net.edge_count:,} edges, communities were detected with the method "
        f"“{method.title}” {cite(method.reference)} ({shown}). It {method.idea[0].lower()}{method.idea[1:]} "
        f"This gave {len(part.sizes):,} communities, with modularity {cite(MODULARITY)} Q = {part.modularity:.3f}.",
        f"在所得的含 {net.edge_count:,} 条边的网络上，采用{spaced(method.title.zh)}{cite(method.reference)}"
        f"（{shown}）划分社区：{method.idea.zh}共得到 {len(part.sizes):,} 个社区，"
        f"模块度{cite(MODULARITY)} Q = {part.modularity:.3f}。",
    )


def _learning(part: Partition, cite: Any) -> list[Text]:
    """How themes were learnt from the documents, before any network was built."""
    k, source = len(part.details["copies"]), cite(method_used(part).reference)
    none, drawn = (part.details["assignment"]["community"] == 0).mean(), len(part.network.words)
    vectors = Text("", "") if part.options["vectors"] is None else Text(", and by a sentence vector", "，并辅以句向量")
    if part.options["k"] or part.options["resolution"] != 1:
        number = Text(f"The number of themes was set to {k}.", f"主题数设定为 {k}。")
    else:
        number = Text(
            f"The number of themes, {k}, gave the best gain in fit for its size.",
            f"主题数根据拟合增益与主题数的权衡自动确定，结果为 {k}。",
        )
    return [
        Text(
            f"Each document was described by the tf-idf of its words and of their parts{vectors}. Documents were "
            f"grouped by spectral clustering {source}, and the groups refined by cdwork's own procedure, which moves "
            "each document to the theme whose other documents it fits best.",
            f"以词及其组成部分的 TF-IDF 权重表示每篇文档{vectors.zh}，先用谱聚类{source}得到初始分组，"
            "再按 cdwork 自有的迭代步骤，把每篇文档调整到与其最契合的主题。",
        ),
        number,
        Text(
            f"Documents that fitted no theme ({none:.1%}) were left without one. The {drawn:,} words that best "
            "describe the themes were drawn as a network.",
            f"与各主题均不契合的文档（占 {none:.1%}）不归入任何主题。选取最能代表各主题的 {drawn:,} 个词绘制共词网络。",
        ),
    ]


def _testing(part: Partition, test: Any, cite: Any) -> Text:
    null, steps = test.null, Text("The same steps on", "")
    if part.from_documents:
        steps = Text(
            "As a test against chance, themes were learnt from half of the documents; on the other half they had a "
            f"modularity {cite(MODULARITY)} of {test.modularity:.3f}. On that half,",
            f"为检验主题是否出于偶然，只用一半文档学习主题，其在另一半文档上的模块度{cite(MODULARITY)}为 "
            f"{test.modularity:.3f}。对后一半文档，",
        )
    return Text(
        f"{steps} {len(null):,} shuffles of words among documents of like length, which kept each document's length "
        f"and each word's frequency {cite(CURVEBALL)}, gave a mean modularity of {null.mean():.3f} "
        f"(SD {null.std():.3f}), p = {test.p_value:.3f}.",
        f"{steps.zh}在保持文档长度和词的文档频率不变的条件下，在长度相近的文档之间随机置换{cite(CURVEBALL)} "
        f"{len(null):,} 次并重新计算，所得模块度的均值为 {null.mean():.3f}（标准差 {null.std():.3f}），"
        f"p = {test.p_value:.3f}。",
    )


def spaced(chinese: str) -> str:
    """Chinese typesetting leaves a space before a Latin word."""
    return f" {chinese}" if chinese[0].isascii() else chinese


def _building(net: Network, cite: Any) -> list[Text]:
    """A sentence for each step that built the network."""
    sentences = [] if net.parent is None else _building(net.parent, cite)
    if net.options and (net.parent is None or net.options["measure"] != "count"):
        measure = MEASURES[measure_used(net)]
        symbols = [text for symbol, text in SYMBOLS.items() if re.search(rf"\b{symbol}(?![a-z])", measure.formula)]
        sentences.append(
            Text(
                f"Each pair of words was weighted by its {measure.title}, {measure.formula}, where "
                f"{'; '.join(symbols)}. Pairs with no positive weight got no edge.",
                f"词对的权重采用{spaced(measure.title.zh)} {measure.formula}，"
                f"其中 {'，'.join(text.zh for text in symbols)}；权重不为正的词对不连边。",
            )
        )
    if rule := net.options.get("prune"):
        kept = RULES[rule].kept(net.options["level"])
        source = f" {cite(DISPARITY)}" if rule == "disparity" else ""
        sentences.append(Text(f"Pruning kept {kept}{source}.", f"剪枝时保留{kept.zh}{source}。"))
    return sentences


SYMBOLS = {
    "c": Text("c counts the documents that the two words share", "c 为两词共同出现的文档数"),
    "ci": Text("ci counts the documents that hold word i", "ci 为含有词 i 的文档数"),
    "xi": Text("xi is the count of word i in each document", "xi 为词 i 在各文档中的出现次数"),
    "E": Text("E is the count expected from each word's total co-occurrence", "E 为根据各词共现总数得到的期望值"),
}
