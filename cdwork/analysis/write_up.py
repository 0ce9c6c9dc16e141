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

    n, corpus, method = len(net.words), net.corpus, method_used(part)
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
    sentences += _building(net, cite)
    settings = {name: value for name, value in part.options.items() if isinstance(value, int | float | str)}
    shown = ", ".join(f"{name} = {value}" for name, value in {**settings, "seed": part.seed}.items())
    sentences.append(
        Text(
            f"In the resulting network of {net.edge_count:,} edges, communities were detected with the method "
            f"“{method.title}” {cite(method.reference)} ({shown}). It {method.idea[0].lower()}{method.idea[1:]} "
            f"This gave {len(part.sizes):,} communities, with modularity {cite(MODULARITY)} Q = {part.modularity:.3f}.",
            f"在所得的含 {net.edge_count:,} 条边的网络上，采用{spaced(method.title.zh)}{cite(method.reference)}"
            f"（{shown}）划分社区：{method.idea.zh}共得到 {len(part.sizes):,} 个社区，"
            f"模块度{cite(MODULARITY)} Q = {part.modularity:.3f}。",
        )
    )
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
    if significance is not None:
        null = significance.null
        result = f"{null.mean():.3f} (SD {null.std():.3f}), p = {significance.p_value:.3f}"
        sentences.append(
            Text(
                f"The same steps on {len(null):,} shuffles of words among documents of like length, which kept "
                f"each document's length and each word's "
                f"frequency {cite(CURVEBALL)} gave a mean modularity of {result}.",
                f"在保持文档长度和词的文档频率不变的条件下，在长度相近的文档之间随机置换{cite(CURVEBALL)} "
                f"{len(null):,} 次并重复相同步骤，"
                f"所得模块度的均值为 {null.mean():.3f}（标准差 {null.std():.3f}），p = {significance.p_value:.3f}。",
            )
        )
    sentences.append(Text(f"The analysis used cdwork {__version__}.", f"分析使用 cdwork {__version__} 完成。"))
    paragraph = ("" if lang == "zh" else " ").join(sentence.to(lang) for sentence in sentences)
    return "\n".join([paragraph, "", *(f"[{i}] {reference}" for i, reference in enumerate(references, 1))])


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
