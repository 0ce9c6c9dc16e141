"""The report's middle: how far the themes can be trusted, and what other methods find."""

import pandas as pd

from cdwork import plot
from cdwork.evidence.comparison import compare
from cdwork.messages import Text, listing
from cdwork.methods.registry import METHODS
from cdwork.plot.explorer import view
from cdwork.report.findings import ADD_DOCUMENTS, verdict
from cdwork.report.study import Study
from cdwork.report.writer import Writer

NOT_RUN = Text("This check was not run.", "未进行这项检验。")
PRUNING_FLATTERS = Text(
    "Pruning raises modularity even in noise, so a high value proves nothing unless shuffled data, put through the "
    "same steps, give less.",
    "即使数据全是噪声，剪枝也会抬高模块度，因此需要让随机置换后的数据经过相同的步骤，再作比较。",
)


def evidence(study: Study, out: Writer) -> None:
    out.heading(2, "evidence", Text("3 Evidence", "3 证据"))
    test, stable, swept = study.significance, study.stability, study.sweep
    out.points(study.reduced)

    out.heading(3, "chance", Text("Are the themes more than chance?", "主题是否只是偶然形成的？"))
    if test is None:
        out.prose(NOT_RUN if study.documented else ADD_DOCUMENTS)
    else:
        out.prose(
            *([] if study.part.from_documents else [PRUNING_FLATTERS]),
            *test.notes,
            Text(
                f"The words were shuffled among the documents {len(test.null):,} times. That gave a mean modularity "
                f"of {test.null.mean():.3f}, against {test.modularity:.3f} for the real data.",
                f"把词在文档之间随机置换 {len(test.null):,} 次，模块度的均值为 {test.null.mean():.3f}，"
                f"而实际数据为 {test.modularity:.3f}。",
            ),
            verdict(study)[0],
        )
        caption = Text("Modularity of the real data and of each shuffle.", "实际数据与各次随机置换的模块度。")
        out.figure("significance", plot.significance(test, lang=out.lang), caption)

    out.heading(3, "stability", Text("Would another sample give the same themes?", "换一批样本，主题是否依然成立？"))
    if stable is None:
        out.prose(NOT_RUN)
    else:
        unsure = stable.confidence.iloc[study.net.order].loc[lambda share: share < 0.5].sort_values(kind="stable").index
        named = Text(
            f"These words stayed in fewer than half: {listing(unsure, 20)}.",
            f"以下词留在原主题的次数不足一半：{listing(unsure, 20, '、')}。",
        )
        out.prose(
            Text(
                f"The data were resampled {stable.runs:,} times, and every step was repeated. On average a word "
                f"stayed with its theme in {stable.confidence.mean():.0%} of the runs.",
                f"对数据重抽样 {stable.runs:,} 次并重复全部步骤，"
                f"各词留在原主题的比例平均为 {stable.confidence.mean():.0%}。",
            ),
            *([named] if len(unsure) else []),
            *stable.notes,
        )

    if swept is not None:
        out.heading(3, "settings", Text("Do the settings matter?", "结果是否依赖参数设置？"))
        low, high = swept["communities"].min(), swept["communities"].max()
        out.prose(
            Text(
                f"With smoothed Leiden, {len(swept)} settings gave from {low} to {high} communities. Their median "
                f"agreement with the default settings is {swept['agreement'].median():.2f} (NMI; 1 is identical).",
                f"使用平滑 Leiden 算法时，{len(swept)} 种设置得到的社区数在 {low} 到 {high} 之间，"
                f"与默认设置所得结果的一致性中位数为 {swept['agreement'].median():.2f}（NMI；1 表示完全相同）。",
            )
        )
        caption = Text(
            "Each cell is one setting. Its number counts the communities; darker cells agree more with the default. "
            "The pruning level is the number of edges that each word keeps.",
            "每格代表一种设置：数字为社区数，颜色越深表示与默认结果越一致。剪枝水平指每个词保留的边数。",
        )
        out.figure("sweep", plot.sweep(swept, lang=out.lang), caption)


def comparison(study: Study, out: Writer) -> None:
    out.heading(2, "comparison", Text("4 The methods compared", "4 各方法的比较"))
    table = out.sheets["comparison"] = compare(study.partitions)
    out.sheets["all methods"] = pd.DataFrame({name: part.labels for name, part in study.partitions.items()})
    out.prose(
        Text(
            "Themes that several methods find are the safest to report. The highest modularity does not always mean "
            "the best themes, so read each method's figure in Appendix B too.",
            "多种方法都能发现的主题最为可靠。模块度最高并不总意味着主题最好，请同时参看附录 B 中各方法的网络图。",
        )
    )
    if study.part.from_documents and len(table) > 1:
        out.prose(
            Text(
                "The themes above were learnt from all the documents. The other methods see only the drawn words and "
                "their edges, and these scores measure only that network, so they tend to score higher.",
                "上文的主题是从全部文档中学到的。其他方法只能看到绘出的词及其连边，下表的指标也只衡量这个网络，"
                "因此它们的得分往往更高。",
            )
        )
    caption = Text(
        "Each method on the same network. Coverage is the share of weight inside communities; lower conductance "
        "means cleaner borders; agreement is the mean NMI with the other methods.",
        "各方法在同一网络上的结果。覆盖率是社区内部权重所占的比例；传导率越低，边界越清晰；"
        "一致性是与其他方法的平均 NMI。",
    )
    out.table("comparison", table, caption)
    out.points(
        Text(f"{METHODS[name].title} was skipped. {reason}", f"已跳过 {name}。{reason.zh}")
        for name, reason in study.results.items()
        if isinstance(reason, Text)
    )
    if len(table) > 1:
        caption = Text(
            "Agreement of every two methods (NMI; 1 is identical).",
            "各方法两两之间的一致性（NMI；1 表示完全相同）。",
        )
        out.figure("agreement", plot.agreement(table), caption)


def exploration(study: Study, out: Writer) -> None:
    out.heading(2, "explore", Text("5 Explore the network", "5 交互式网络"))
    out.prose(
        Text(
            "On screen, search for a word, switch method, hide themes, or click a word or an edge. It shows the "
            "network of Figure 1.",
            "在屏幕上可以搜索词语、切换方法、隐藏主题，或点击词和边查看详情。所示网络与图 1 相同。",
        )
    )
    out.html(view(study.partitions, confidence=study.stability, lang=out.lang)._repr_html_(), "view")
