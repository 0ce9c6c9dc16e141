"""Appendix A: the tables and maps that co-word papers print."""

from collections.abc import Iterator

from cdwork import plot
from cdwork.analysis.all_tables import matrix_words
from cdwork.export.headings import sheet_name
from cdwork.messages import NOTHING, Text
from cdwork.report.blocks import Block, Heading, for_user, prose
from cdwork.report.results import Results
from cdwork.report.sections.common import figure, first_rows, see
from cdwork.report.sections.tables import count_or_measure, table, whole_percent

SHOWN_WORDS, IN_HEAT_MAP = 50, 30


def coword(results: Results) -> Iterator[Block]:
    yield Heading(2, "coword", Text("Appendix A: Co-word tables and maps", "附录 A 共词分析常用图表"))
    words = len((results.net.whole or results.net).words)
    if words > len(results.net.words):
        yield prose(
            Text(
                "These are the commonest words of the whole corpus. Those that are not in the network are grey.",
                "本附录使用整个语料中的高频词，其中不在主题网络中的词以灰色表示。",
            )
        )
    yield from _tables(results)
    yield from _maps(results, min(SHOWN_WORDS, words))


def commonest(results: Results) -> Block:
    shown, unit = results.tables["frequencies"].head(20), results.net.source.unit
    if "occurrences" in shown and shown["occurrences"].equals(shown["frequency"]):  # as keywords come once in a paper
        shown = shown.drop(columns="occurrences")
    title = Text(f"The {len(shown)} commonest words", f"频次最高的 {len(shown)} 个词")
    counts = Text(f"{unit.capitalize()}s", f"{unit.zh}数") if results.documented else Text("Frequency", "频次")
    headings = {"frequency": counts, "documents": Text("Share", "占比")}
    formats = {"frequency": count_or_measure, "documents": whole_percent}
    return table(shown, title, see(results, "frequencies"), headings=headings, formats=formats)


def _tables(results: Results) -> Iterator[Block]:
    tables = results.tables
    if "frequencies" in tables:
        yield commonest(results)
        grey = results.settings.greyscale
        coloured = Text(
            "Colour shows the theme, and grey words are not in the network.", "颜色表示主题，灰色的词不在主题网络中。"
        )
        title = Text("A cloud of the commonest words", "高频词词云")
        sized = Text("Larger words are commoner.", "字号越大，频次越高。")
        made = plot.cloud(results.part, greyscale=grey)
        yield figure(results, "cloud", made, title, sized, NOTHING if grey else coloured)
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
    title = Text("Centrality in the network, by strength", "各词在网络中的中心性，按强度排序")
    note = Text("An edge's length is 1 / weight.", "边的长度取权重的倒数。")
    shown = tables["centrality"].sort_values("strength", ascending=False, kind="stable").head(15)
    yield table(shown, title, note, *first_rows(results, "centrality", shown))


def _maps(results: Results, top: int) -> Iterator[Block]:
    part, lang, grey = results.part, results.lang, results.settings.greyscale
    title = Text("The strategic diagram", "各主题的战略坐标图")
    note = Text(
        "Themes to the right have more ties to others; themes higher up hold together more tightly. The dashed lines "
        "are the means of the themes shown.",
        "越靠右的主题与其他主题联系越多，越靠上的主题内部联系越紧密。虚线为图中各主题的均值。",
    )
    yield figure(results, "strategic", plot.strategic(part, greyscale=grey, lang=lang), title, note)
    if results.corpus is not None:
        few = min(top, IN_HEAT_MAP)
        title = Text(f"The {few} commonest words, ordered by theme", f"{few} 个高频词的关联热图，按主题排列")
        yield figure(results, "heatmap", plot.heatmap(part, top=few, lang=lang), title)
    if "ochiai" in results.tables and top >= 3:
        title = Text(f"A hierarchical clustering of the {top} commonest words", f"前 {top} 个高频词的系统聚类树状图")
        note = Text("Each word's mark shows its theme.", "词旁的标记表示所属主题。")
        spss = Text(
            "SPSS normalises the matrix a second time, so its tree may differ.",
            "SPSS 会对矩阵再作一次标准化，因此结果可能不同。",
        )
        made = plot.dendrogram(part, top=top, ochiai=True, greyscale=grey, lang=lang)
        yield figure(results, "dendrogram", made, title, note, for_user(spss))
        title = Text(f"An MDS map of the {top} commonest words", f"前 {top} 个高频词的多维尺度图")
        note = Text(
            "It is non-metric, on 1 − Ochiai. Above a stress of 0.2, the map is only a rough guide.",
            "基于 1 − Ochiai 作非度量多维尺度分析；应力值高于 0.2 时，此图只能作粗略参考。",
        )
        yield figure(results, "mds", plot.mds(part, top=top, greyscale=grey, lang=lang), title, note)
