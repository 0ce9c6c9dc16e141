"""The report's opening: the themes, and the data that they came from."""

import pandas as pd

from cdwork import plot
from cdwork.graph.build import DEFAULT_RULE, measure_used, unpruned
from cdwork.graph.measures import MEASURES
from cdwork.graph.pruning import RULES
from cdwork.learning.copies import MOSTLY
from cdwork.messages import Text, listing
from cdwork.methods.registry import method_used
from cdwork.plot.canvas import colours
from cdwork.plot.layout import ALL_LABELLED, SOME_LABELLED
from cdwork.plot.networks import MOST_EDGES
from cdwork.report.headings import HEADINGS
from cdwork.report.study import Study
from cdwork.report.writer import Html, Writer
from cdwork.tables.documents import excerpt
from cdwork.tables.methods_paragraph import spaced

MOST_THEMES = 20
ADD_DOCUMENTS = Text(
    "This needs documents. Add GooSeeker's selection matrix (选词矩阵) to the input.",
    "这一项需要文档数据。请在输入中加入 GooSeeker 的选词矩阵。",
)


def verdict(study: Study) -> tuple[Text, str]:
    """Whether the themes are more than chance, and the style that says so at a glance."""
    test = study.significance
    if test is None:
        untested = Text("They were not tested against chance.", "这些主题未经显著性检验。")
        if study.corpus is None or study.documented:
            return untested, "lead"
        return Text(
            f"{untested} For a p-value, add GooSeeker's selection matrix (选词矩阵).",
            f"{untested.zh}加入 GooSeeker 的选词矩阵即可得到 p 值。",
        ), "lead"
    p = f"p = {test.p_value:.3f}"
    if test.significant is None:
        return Text(
            "The shuffles were too few to test them against chance.", "随机置换的次数太少，无法判断其是否显著。"
        ), "lead"
    if test.significant:
        return Text(f"Their structure is stronger than chance ({p}).", f"这一结构显著强于随机水平（{p}）。"), "lead"
    hint = Text("", "")
    if study.net.options.get("prune") not in (DEFAULT_RULE, None) and not study.part.from_documents:
        hint = Text(
            " Hard pruning can hide structure, so try the default too.", "剪枝过重可能掩盖结构，请再用默认剪枝试一试。"
        )
    return Text(
        f"No evidence of structure was found: shuffled documents give groups as clear as these ({p}). "
        f"Do not report them as themes.{hint}",
        f"未发现主题结构的证据：随机置换后的文档也能得到同样清晰的分组（{p}）。请勿把下列分组当作主题来报告。{hint.zh}",
    ), "lead warning"


def findings(study: Study, out: Writer) -> None:
    part, net = study.part, study.net
    count, alone = int((part.sizes > 1).sum()), len(net.words) - int(part.sizes[part.sizes > 1].sum())
    out.heading(1, "top", Text(f"Themes in {net.source.name}", f"主题分析报告：{net.source.name}"))
    judged, style = verdict(study)
    found = [
        Text(
            f"The {len(net.words):,} words form {count:,} {'theme' if count == 1 else 'themes'}"
            + (f", and {alone:,} stand alone." if alone else "."),
            f"{len(net.words):,} 个词形成 {count:,} 个主题" + (f"，另有 {alone:,} 个词未归入主题。" if alone else "。"),
        ),
        judged,
    ]
    if part.from_documents:
        total, none = len(part.assignment), int((part.assignment["community"] == 0).sum())
        found[0] = Text(
            f"The {total:,} documents form {count:,} themes" + (f", and {none:,} fit none." if none else "."),
            f"{total:,} 篇文档形成 {count:,} 个主题" + (f"，其中 {none:,} 篇未归入任何主题。" if none else "。"),
        )
    out.prose(*([judged] if "warning" in style else found), style=style)

    out.heading(2, "findings", Text("1 Findings", "1 主要发现"))
    themes, palette = study.tables["themes"].copy(), colours(part)
    comma = "、" if out.lang == "zh" else ", "
    themes["words"] = [
        comma.join(map(str, words[:15])) + " …" * (len(words) > 15) for words in part.communities.values()
    ]
    dots = [
        Html(f'<span style="color:{colour}">●</span>&nbsp;{out.say(name)}')
        for name, colour in zip(themes.index, palette[1:], strict=True)
    ]
    copied = themes.pop("copies") >= MOSTLY if "copies" in themes else pd.Series(False, themes.index)
    themes.loc[copied, "words"] += Text(" (near-copies)", "（雷同文档）").to(out.lang)
    themes = themes.set_axis(pd.Index(dots, dtype=object, name="community"))
    out.table(
        "themes",
        themes[["words", *themes.columns.drop("words")]],
        Text(
            "The themes, each with its most central words. communities.csv lists every word.",
            "各主题及其最核心的词。全部词的归属见 communities.csv。",
        ),
        min(MOST_THEMES, max(count, 1)),
    )
    out.prose(*(text for column, text in THEME_COLUMNS.items() if column in themes), style="note")
    out.figure("themes", plot.network(part, confidence=study.stability, lang=out.lang), *network_caption(study))

    out.heading(3, "typical", Text("Typical documents", "典型文档"))
    _typical(study, out)
    out.heading(3, "bridges", Text("Words that bridge themes", "连接不同主题的词"))
    if len(bridges := study.tables["bridges"]):
        caption = Text("The words with the most edge weight outside their own theme.", "与其他主题连接权重最大的词。")
        out.table("bridges", bridges.drop(columns="weight").astype({"community": str, "other": str}), caption, 10)
    else:
        out.prose(Text("No edge joins two themes.", "不同主题之间没有连边。"))


THEME_COLUMNS = {
    "documents": Text(
        "Documents: the share of documents that belong to the theme.",
        "文档占比：归入该主题的文档所占的比例。",
    ),
    "coherence": Text(
        "Coherence: how much its top words occur together (pooled NPMI; 0 is chance, 1 is always).",
        "连贯性：核心词共同出现的程度（合并计算的 NPMI；0 表示与随机无异，1 表示总是同现）。",
    ),
    "confidence": Text(
        "Confidence: how much of the theme returns when the data are resampled; under 0.6, treat it as tentative.",
        "置信度：重抽样后该主题得以重现的程度；低于 0.6 时应谨慎解读。",
    ),
}


def network_caption(study: Study) -> list[Text]:
    net, title = study.net, method_used(study.part).title
    area = Text("strength", "连接强度") if net.frequency is None else Text("frequency", "文档频率")
    caption = [
        Text(
            f"The themes ({title}). Node area shows {area}, and line width shows edge weight.",
            f"主题网络（{title.zh}）。节点面积表示{area.zh}，线宽表示边的权重。",
        )
    ]
    if study.stability is not None:
        caption.append(Text("Faded words often change theme.", "颜色较淡的词归属不稳定。"))
    if len(net.words) > ALL_LABELLED:
        caption.append(Text(f"{SOME_LABELLED} leading words are labelled.", f"仅标注了 {SOME_LABELLED} 个主要的词。"))
    if net.edge_count > MOST_EDGES:
        caption.append(Text(f"The {MOST_EDGES:,} strongest edges are drawn.", f"仅绘出最强的 {MOST_EDGES:,} 条边。"))
    return caption


def _typical(study: Study, out: Writer) -> None:
    if study.corpus is None or not study.documented:
        out.prose(ADD_DOCUMENTS)
        return
    every, groups = study.tables["documents"].reset_index(), study.part.communities
    rows = [
        (name, excerpt(study.corpus, row, list(map(str, groups[name][:3])), 100))
        for name in list(groups)[:MOST_THEMES]
        for row in every.loc[every["community"].eq(name).fillna(False), "typicality"].nlargest(2).index
    ]
    shown = (
        Text("an excerpt", "节选")
        if study.corpus.texts is not None
        else Text("the words it uses most", "其中出现最多的词")
    )
    if study.corpus.quoted_titles is not None:
        shown = Text(f"its title and {shown}", f"标题和{shown.zh}")
    caption = Text(
        f"The two most typical documents of each theme above, each with {shown}. The sheet “typical” has more.",
        f"上述各主题最典型的两篇文档（列出{shown.zh}）。更多文档见“typical”工作表。",
    )
    out.table("typical", pd.DataFrame(rows, columns=["community", "text"]).set_index("community"), caption)


def data(study: Study, out: Writer) -> None:
    net, source = study.net, study.net.source
    out.heading(2, "data", Text("2 Data and network", "2 数据与网络"))
    rows = net.document_count
    among = Text(f" in {rows:,} documents", f"、{rows:,} 篇文档") if rows else Text("", "")
    out.prose(
        Text(
            f"{source.name} was read as {source.kind}. The network has {len(net.words):,} words{among}.",
            f"{source.name} 被识别为{spaced(source.kind.zh)}。网络包含 {len(net.words):,} 个词{among.zh}。",
        )
    )
    out.points([*source.notes, *net.notes, *study.part.notes])
    if "synonyms" in study.tables:
        pairs = study.tables["synonyms"]["replacement"]
        shown = listing((f"{word} → {kept}" for word, kept in pairs.items()), 5)
        out.prose(
            Text(
                f"These may be synonyms, and were not merged: {shown}. Check the sheet “synonyms” of results.xlsx, "
                "save the right rows as a file, and give it as the option synonyms.",
                f"以下各组词可能同义，但并未合并：{shown}。请核对 results.xlsx 的“synonyms”工作表，"
                "把确实同义的行另存为一个文件，再通过 synonyms 选项指定。",
            )
        )
    if net.options:
        measure, rule = MEASURES[measure_used(net)].title, net.options["prune"]
        kept = RULES[rule].kept(net.options["level"]) if rule else Text("every edge", "全部的边")
        before = unpruned(net).edge_count
        out.prose(
            Text(
                f"{before:,} pairs of words occur together. They were weighted by {measure}, and pruning kept "
                f"{kept}, which leaves {net.edge_count:,}.",
                f"共有 {before:,} 个词对共同出现。以{spaced(measure.zh)}为权重，剪枝时保留{kept.zh}，"
                f"最终剩下 {net.edge_count:,} 条边。",
            )
        )
        caption = [Text("The network before and after weighting and pruning.", "加权、剪枝前后的网络。")]
        if before > MOST_EDGES:
            caption.append(Text(f"At most {MOST_EDGES:,} edges are drawn.", f"最多绘出 {MOST_EDGES:,} 条边。"))
        out.figure("pruning", plot.pruning(study.part, lang=out.lang), *caption)
    else:
        out.prose(Text("The graph was taken as it is, with no pruning.", "该图按原样使用，未作剪枝。"))
    summary = study.tables["summary"].drop(index="words")
    summary = summary if net.options else summary[["after"]].set_axis(["value"], axis=1)
    names = pd.Index([HEADINGS[name] for name in summary.index], dtype=object, name="measure")
    legend = Text(
        "The network in numbers. Density is the share of pairs with an edge; Ucinet's density is the mean tie "
        "value. A dash marks a measure too slow to compute at this size.",
        "网络的整体指标。密度指有连边的词对所占的比例；Ucinet 报告的“密度”即表中的平均连接值。"
        "“–”表示网络过大，未计算该指标。",
    )
    out.table("summary", summary.set_axis(names), legend)
