"""Appendix B: each method's figures. Which are drawn depends on what its result holds."""

from collections.abc import Iterator
from typing import Any

from cdwork import plot
from cdwork.messages import NOTHING, Text, counted
from cdwork.methods.registry import method_name, method_used
from cdwork.model import Partition
from cdwork.report.blocks import THEMES_FIGURE, Block, FigureBlock, Heading, Sentence, prose, sentences
from cdwork.report.drawing import Drawing
from cdwork.report.results import Results
from cdwork.report.sections.common import figure


def each_method(results: Results) -> Iterator[Block]:
    yield Heading(2, "methods", Text("Appendix B: Each method", "附录 B 各方法的结果"))
    yield prose(
        Sentence(
            en=[
                "The words lie as in ",
                THEMES_FIGURE,
                ", and each theme keeps the colour of the one there that it overlaps most.",
            ],
            zh=["各图中词的位置与", THEMES_FIGURE, " 相同；各主题沿用", THEMES_FIGURE, " 中与它重合最多的主题的颜色。"],
        )
    )
    drawn: dict[bytes, Drawing] = {}
    for part in results.partitions.values():
        yield Heading(3, f"method-{part.method}", method_name(part))
        yield prose(method_used(part).idea, *part.notes)
        if part is results.part:
            yield prose(Sentence(en=[THEMES_FIGURE, " shows its result."], zh=["结果见", THEMES_FIGURE, "。"]))
        else:
            yield _network(results, part, drawn)
        yield from _figures(results, part)


def _network(results: Results, part: Partition, drawn: dict[bytes, Drawing]) -> FigureBlock:
    """Methods often agree exactly, and then share one of the drawings in `drawn`."""
    if (themes := part.membership.tobytes()) not in drawn:
        drawn[themes] = results.draw(plot.network(part, like=results.part, in_place=True, lang=results.lang))
    alone = int((~part.in_theme).sum())
    rest = Text(f" and {counted(alone, 'lone word')}", f"，另有 {alone:,} 个词未归入主题") if alone else NOTHING
    title = Text(
        f"{part.title}: {counted(part.theme_count, 'theme')}{rest}, modularity {part.modularity:.3f}",
        f"{part.title.zh}：{part.theme_count:,} 个主题{rest.zh}，模块度 {part.modularity:.3f}",
    )
    return FigureBlock(f"network-{part.method}", title, sentences(drawn[themes].remark), drawn[themes])


def _figures(results: Results, part: Partition) -> Iterator[FigureBlock]:
    details = part.details
    style: dict[str, Any] = {"like": results.part, "lang": results.lang}
    if "hierarchy" in details and (part is results.part or part.hierarchy.divisive):
        title = Text("Modularity at each level; the dot marks the chosen one", "各层级的模块度，圆点为选定的层级")
        note = Text("Here each lone word counts as a community.", "这里的社区数把未归入主题的词各计为一个。")
        yield figure(results, f"levels-{part.method}", plot.levels(part, lang=results.lang), title, note)
        title = Text(
            "The hierarchy of the commonest words; the dashed line is the cut", "高频词的层次结构，虚线为切分位置"
        )
        yield figure(results, f"hierarchy-{part.method}", plot.dendrogram(part, **style), title)
    if "backbone" in details:
        title = Text("From influence scores to communities", "从影响力评分到最终社区的各个阶段")
        yield figure(results, f"stages-{part.method}", plot.stages(part, **style), title)
    if "embedding" in details:
        title = Text("The learned embedding, on its first two principal axes", "学到的嵌入在前两个主成分上的投影")
        yield figure(results, f"embedding-{part.method}", plot.embedding(part, **style), title)
    if "embedding" in details or "probabilities" in details:
        title = Text("How firmly the words belong to their communities", "各词对社区的隶属程度")
        yield figure(results, f"memberships-{part.method}", plot.memberships(part, **style), title)
    if "losses" in details and len(part.losses):
        title = Text("The losses in training", "训练过程中的各项损失")
        yield figure(results, f"losses-{part.method}", plot.losses(part, lang=results.lang), title)
