"""The report's end: what co-word papers print, each method's figures, and how to write it up and repeat it."""

import json
import platform
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

import pandas as pd

from cdwork import __version__, plot
from cdwork.manifest import checksum
from cdwork.messages import Text
from cdwork.privacy import masked
from cdwork.report.parameters import model_name, word_files
from cdwork.report.study import Study
from cdwork.report.writer import Writer
from cdwork.tables.gathering import matrix_words
from cdwork.tables.methods_paragraph import describe

SHOWN_WORDS = 50
LIBRARIES = ("numpy", "scipy", "pandas", "igraph", "numba", "matplotlib")


def coword_tables(study: Study, out: Writer) -> None:
    part, tables, lang = study.part, study.tables, out.lang
    out.heading(2, "coword", Text("Appendix A: Co-word tables and maps", "附录 A 共词分析常用图表"))
    words = len((study.net.whole or study.net).words)
    top = min(SHOWN_WORDS, words)
    if words > len(study.net.words):
        out.prose(
            Text(
                "These are the commonest words of the whole corpus. Those that Figure 1 does not draw are grey.",
                "本附录使用整个语料中的高频词，其中未在图 1 中绘出的词以灰色表示。",
            )
        )
    if "frequencies" in tables:
        out.table("frequencies", tables["frequencies"], Text("The commonest words.", "高频词。"), 20)
    elif study.corpus is not None:
        out.prose(
            Text(
                "The frequency table, the Ochiai matrices, the dendrogram and the MDS map need word frequencies. Add "
                "GooSeeker's word list (词频) or selection matrix (选词矩阵) to the input.",
                "高频词表、Ochiai 矩阵、聚类树状图和多维尺度图需要词的文档频率。"
                "请在输入中加入 GooSeeker 的词频表或选词矩阵。",
            )
        )
    if matrices := [name for name in ("co-word", "ochiai", "dissimilarity") if name in tables]:
        count = matrix_words(study.net)
        out.prose(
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
    out.table(
        "centrality",
        tables["centrality"].sort_values("strength", ascending=False, kind="stable"),
        caption,
        15,
    )
    caption = Text(
        "Strategic diagram. Themes to the right have more ties to others; themes higher up hold together more "
        "tightly. The dashed lines are the means of the themes shown.",
        "战略坐标图。越靠右的主题与其他主题联系越多，越靠上的主题内部联系越紧密。虚线为图中各主题的均值。",
    )
    out.figure("strategic", plot.strategic(part, lang=lang), caption)
    if study.corpus is not None:
        caption = Text(f"The {top} commonest words, ordered by theme.", f"{top} 个高频词的关联热图，按主题排列。")
        out.figure("heatmap", plot.heatmap(part, top=top, lang=lang), caption)
    if "ochiai" in tables and top >= 3:
        caption = Text(
            f"Hierarchical clustering of the {top} commonest words, coloured by theme. SPSS normalises the matrix a "
            "second time, so its tree may differ.",
            f"{top} 个高频词的系统聚类树状图，颜色表示主题。SPSS 会对矩阵再作一次标准化，因此结果可能不同。",
        )
        out.figure("dendrogram", plot.dendrogram(part, top=top, ochiai=True, lang=lang), caption)
        caption = Text(
            f"Non-metric MDS of the {top} commonest words on 1 − Ochiai. Above a stress of 0.2, the map is only a "
            "rough guide.",
            f"{top} 个高频词基于 1 − Ochiai 的非度量多维尺度图。应力值高于 0.2 时，此图只能作粗略参考。",
        )
        out.figure("mds", plot.mds(part, top=top, lang=lang), caption)


def each_method(study: Study, out: Writer) -> None:
    out.heading(2, "methods", Text("Appendix B: Each method", "附录 B 各方法的结果"))
    out.prose(
        Text(
            "A community keeps the colour of the theme in Figure 1 with which it shares most words.",
            "每个社区沿用图 1 中与它共有词最多的主题的颜色。",
        )
    )
    study.method_pages.replay(out)


def write_up(study: Study, out: Writer, options: Mapping[str, Any]) -> None:
    out.heading(2, "write-up", Text("Appendix C: A methods paragraph", "附录 C 研究方法的写法"))
    out.prose(
        Text(
            "Written from the options used, to adapt for a paper.",
            "以下文字根据实际使用的选项生成，可修改后用于论文。",
        ),
        style="note",
    )
    text = describe(study.part, stability=study.stability, significance=study.significance, lang=out.lang)
    paragraph, _, *references = text.split("\n")
    out.prose(paragraph, style="quote")
    for reference in references:
        out.prose(reference, style="reference")

    out.heading(2, "repeat", Text("Appendix D: Making this report again", "附录 D 复现信息"))
    versions = {
        "cdwork": __version__,
        "Python": platform.python_version(),
        **{name: version(name) for name in LIBRARIES},
    }
    # The page gives a file's name and checksum, never its path on this computer.
    lists = word_files(options)
    digests = [(path.name, checksum(path)) for path in lists.values()]
    options = {**options, **{name: path.name for name, path in lists.items()}}
    if (vectors := options.get("vectors")) is not None:
        options["vectors"] = model_name(vectors)
    out.sheet("methods", pd.DataFrame({"text": [paragraph, *references]}))
    rows = [
        (Text("Options", "选项"), json.dumps(options, ensure_ascii=False, default=str)),
        (Text("Versions", "软件版本"), ", ".join(f"{name} {number}" for name, number in versions.items())),
        *((masked(name), f"SHA-256 {digest}") for name, digest in (*digests, *study.net.source.files)),
    ]
    names, values = zip(*rows, strict=True)
    items = pd.Index(names, dtype=object, name=Text("Item", "项目"))
    out.sheets["about"] = pd.DataFrame({"value": values}, items.rename("item"))
    caption = Text(
        "The same files, options and versions give the same report. Save the options as options.yaml and run: "
        "cdwork report FILES --parameters options.yaml",
        "使用相同的文件、选项和软件版本即可得到相同的报告。把选项保存为 options.yaml，然后运行："
        "cdwork report 文件 --parameters options.yaml",
    )
    out.table("about", out.sheets["about"].set_axis(items).set_axis([Text("Value", "内容")], axis=1), caption, 40)
