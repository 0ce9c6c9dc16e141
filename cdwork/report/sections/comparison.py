"""What the other methods find on the same network, and the view in which to explore it."""

from collections.abc import Iterator

import pandas as pd

from cdwork import plot
from cdwork.messages import Text, spaced
from cdwork.methods.registry import method_name, title_of
from cdwork.plot.explorer import view
from cdwork.report.blocks import THEMES_FIGURE, Block, Heading, Interactive, Sentence, points, prose
from cdwork.report.results import Results
from cdwork.report.sections.common import figure
from cdwork.report.sections.tables import table, two_decimals, whole_percent


def comparison(results: Results) -> Iterator[Block]:
    yield Heading(2, "comparison", Text("The methods compared", "各方法的比较"), numbered=True)
    scores = results.comparison
    yield prose(
        Text(
            "Themes that several methods find are the safest to report. The highest modularity does not always mean "
            "the best themes, so read each method's figure in Appendix B too.",
            "多种方法都能发现的主题最为可靠。模块度最高并不总意味着主题最好，请同时参看附录 B 中各方法的网络图。",
        )
    )
    if results.part.family.beside_others and len(scores) > 1:
        yield prose(results.part.family.beside_others)
    title = Text("Each method on the same network", "各方法在同一网络上的结果")
    note = Text(
        "Coverage is the share of weight inside themes; lower conductance means cleaner borders; agreement is the "
        "mean NMI with the other methods.",
        "覆盖率是主题内部权重所占的比例；传导率越低，边界越清晰；一致性是与其他方法的平均 NMI。",
    )
    names = pd.Index(list(map(method_name, results.partitions.values())), dtype=object, name="method")
    yield table(scores.set_axis(names), title, note, formats={"largest": whole_percent, "agreement": two_decimals})
    skipped = {title_of(name): why for name, why in results.attempts.items() if isinstance(why, Text)}
    yield points(
        *(Text(f"{name} was skipped. {why}", f"已跳过{spaced(name.zh)}。{why.zh}") for name, why in skipped.items())
    )
    if len(scores) > 1:
        title = Text(
            "Agreement of every two methods (NMI; 1 is identical)",
            "各方法两两之间的一致性（NMI；1 表示完全相同）",
        )
        yield figure(results, "agreement", plot.agreement(results.compared, lang=results.lang), title)


def exploration(results: Results) -> Iterator[Block]:
    yield Heading(2, "explore", Text("Explore the network", "交互式网络"), numbered=True)
    yield prose(
        Text(
            "On screen, search for a word, switch method, hide themes, or click a word or an edge.",
            "在屏幕上可以搜索词语、切换方法、隐藏主题，或点击词和边查看详情。",
        ),
        Sentence(en=["It shows the network of ", THEMES_FIGURE, "."], zh=["所示网络与", THEMES_FIGURE, " 相同。"]),
    )
    yield Interactive(view(results.partitions, confidence=results.stability, lang=results.lang), results.themes_drawing)
