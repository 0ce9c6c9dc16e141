"""Appendix A: the tables and maps that co-word papers print."""

from collections.abc import Iterator

from cdwork import plot
from cdwork.export.headings import sheet_name
from cdwork.messages import Text
from cdwork.report.blocks import Block, Heading, prose, table
from cdwork.report.results import Results
from cdwork.report.sections.common import figure, first_rows
from cdwork.tables.gathering import matrix_words

SHOWN_WORDS = 50


def coword(results: Results) -> Iterator[Block]:
    yield Heading(2, "coword", Text("Appendix A: Co-word tables and maps", "附录 A 共词分析常用图表"))
    words = len((results.net.whole or results.net).words)
    if words > len(results.net.words):
        yield prose(
            Text(
                "These are the commonest words of the whole corpus. Those that Figure 1 does not draw are grey.",
                "本附录使用整个语料中的高频词，其中未在图 1 中绘出的词以灰色表示。",
            )
        )
    yield from _tables(results)
    yield from _maps(results, min(SHOWN_WORDS, words))


def _tables(results: Results) -> Iterator[Block]:
    tables = results.tables
    if "frequencies" in tables:
        shown = tables["frequencies"].head(20)
        yield table(shown, Text("The commonest words.", "高频词。"), first_rows(results, "frequencies", shown))
    elif results.corpus is not None:
        yield prose(
            Text(
                "The frequency table, the Ochiai matrices, the dendrogram and the MDS map need word frequencies. Add "
                "GooSeeker's word list (词频) or selection matrix (选词矩阵) to the input.",
                "高频词表、Ochiai 矩阵、聚类树状图和多维尺度图需要词的文档频率。"
                "请在输入中加入 GooSeeker 的词频表或选词矩阵。",
            )
        )
    if matrices := [
        sheet_name(name, results.sheet_lang) for name in ("co-word", "ochiai", "dissimilarity") if name in tables
    ]:
        count = matrix_words(results.net)
        yield prose(
            Text(
                f"These sheets of results.xlsx hold matrices of the {count} commonest words, ready for Ucinet or "
                f"SPSS: {', '.join(matrices)}.",
                f"results.xlsx 的以下工作表是 {count} 个高频词的矩阵，可直接用于 Ucinet 或 SPSS："
                f"{'、'.join(matrices)}。",
            )
        )
    caption = Text(
        "Centrality in the network, by strength. An edge's length is 1 / weight.",
        "各词在网络中的中心性，按强度排序。边的长度取权重的倒数。",
    )
    shown = tables["centrality"].sort_values("strength", ascending=False, kind="stable").head(15)
    yield table(shown, caption, first_rows(results, "centrality", shown))


def _maps(results: Results, top: int) -> Iterator[Block]:
    part, lang = results.part, results.lang
    caption = Text(
        "Strategic diagram. Themes to the right have more ties to others; themes higher up hold together more "
        "tightly. The dashed lines are the means of the themes shown.",
        "战略坐标图。越靠右的主题与其他主题联系越多，越靠上的主题内部联系越紧密。虚线为图中各主题的均值。",
    )
    yield figure(results, "strategic", plot.strategic(part, lang=lang), caption)
    if results.corpus is not None:
        caption = Text(f"The {top} commonest words, ordered by theme.", f"{top} 个高频词的关联热图，按主题排列。")
        yield figure(results, "heatmap", plot.heatmap(part, top=top, lang=lang), caption)
    if "ochiai" in results.tables and top >= 3:
        caption = Text(
            f"Hierarchical clustering of the {top} commonest words, coloured by theme. SPSS normalises the matrix a "
            "second time, so its tree may differ.",
            f"{top} 个高频词的系统聚类树状图，颜色表示主题。SPSS 会对矩阵再作一次标准化，因此结果可能不同。",
        )
        yield figure(results, "dendrogram", plot.dendrogram(part, top=top, ochiai=True, lang=lang), caption)
        caption = Text(
            f"Non-metric MDS of the {top} commonest words on 1 − Ochiai. Above a stress of 0.2, the map is only a "
            "rough guide.",
            f"{top} 个高频词基于 1 − Ochiai 的非度量多维尺度图。应力值高于 0.2 时，此图只能作粗略参考。",
        )
        yield figure(results, "mds", plot.mds(part, top=top, lang=lang), caption)
