"""How far the themes can be trusted."""

from collections.abc import Iterator

import pandas as pd

from cdwork import plot
from cdwork.evidence.significance import Significance
from cdwork.evidence.stability import Stability
from cdwork.messages import NOTHING, Text, listing
from cdwork.methods.families.sentences import of_unit
from cdwork.report.blocks import Block, Heading, for_user, points, prose
from cdwork.report.results import Results
from cdwork.report.sections.common import ADD_DOCUMENTS, figure
from cdwork.report.sections.findings import verdict

NOT_RUN = Text("This check was not run.", "未进行这项检验。")


def evidence(results: Results) -> Iterator[Block]:
    test, stable, swept = results.significance, results.stability, results.sweep
    yield Heading(2, "evidence", Text("Evidence", "证据"), numbered=True)
    yield points(*results.reduced)
    yield Heading(3, "chance", Text("Are the themes more than chance?", "主题是否只是偶然形成的？"))
    yield from [prose(NOT_RUN if results.documented else ADD_DOCUMENTS)] if test is None else _chance(results, test)
    yield Heading(3, "stability", Text("Would another sample give the same themes?", "换一批样本，主题是否依然成立？"))
    yield prose(NOT_RUN) if stable is None else _stability(results, stable)
    if swept is not None:
        yield Heading(3, "settings", Text("Do the settings matter?", "结果是否依赖参数设置？"))
        yield from _settings(results, swept)


def _chance(results: Results, test: Significance) -> Iterator[Block]:
    unit = results.net.source.unit
    yield prose(
        results.part.family.why_shuffle,
        *(of_unit(note, results.net) for note in test.notes),
        Text(
            f"The words were shuffled among the {unit}s {len(test.null):,} times. That gave a mean modularity "
            f"of {test.null.mean():.3f}, against {test.modularity:.3f} for the real data.",
            f"把词在{unit.zh}之间随机置换 {len(test.null):,} 次，模块度的均值为 {test.null.mean():.3f}，"
            f"而实际数据为 {test.modularity:.3f}。",
        ),
        *verdict(results),
    )
    title = Text("The modularity of the real data and of each shuffle", "实际数据与各次随机置换的模块度")
    yield figure(results, "significance", plot.significance(test, lang=results.lang), title)


def _stability(results: Results, stable: Stability) -> Block:
    confidence = stable.confidence.iloc[results.net.order]
    unsure = confidence[confidence < 0.5].sort_values(kind="stable").index
    named = Text(
        f"These words stayed in fewer than half: {listing(unsure, 20)}.",
        f"以下词留在原主题的次数不足一半：{listing(unsure, 20, '、')}。",
    )
    return prose(
        Text(
            f"The data were resampled {stable.runs:,} times, and the themes found again each time. On average a word "
            f"stayed with its theme in {confidence.mean():.0%} of the runs.",
            f"对数据重抽样 {stable.runs:,} 次，每次都重新划分主题，"
            f"各词留在原主题的比例平均为 {confidence.mean():.0%}。",
        ),
        named if len(unsure) else NOTHING,
        *stable.notes,
        for_user(stable.advice) if stable.advice else NOTHING,
    )


def _settings(results: Results, swept: pd.DataFrame) -> Iterator[Block]:
    low, high, agreement = swept["communities"].min(), swept["communities"].max(), swept["agreement"].median()
    yield prose(
        Text(
            f"Smoothed Leiden was run with {len(swept)} settings. The number of themes ran from {low} to {high}, and "
            f"the median agreement with the default settings is {agreement:.2f} (NMI; 1 is identical).",
            f"用平滑 Leiden 算法尝试了 {len(swept)} 种设置，所得主题数在 {low} 到 {high} 之间，"
            f"与默认设置所得结果的一致性中位数为 {agreement:.2f}（NMI；1 表示完全相同）。",
        )
    )
    title = Text("The themes under other settings", "不同参数设置下的结果")
    note = Text(
        "Each cell is one setting. Its number counts the themes; darker cells agree more with the default. The "
        "pruning level is the number of edges that each word keeps.",
        "每格代表一种设置：数字为主题数，颜色越深表示与默认结果越一致。剪枝水平指每个词保留的边数。",
    )
    yield figure(results, "sweep", plot.sweep(swept, lang=results.lang), title, note)
