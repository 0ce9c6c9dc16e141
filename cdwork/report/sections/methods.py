"""Appendix B: each method's figures. Which are drawn depends on what its result holds."""

from collections.abc import Iterator
from typing import Any

from cdwork import plot
from cdwork.messages import NOTHING, Lang, Text, counted, joined
from cdwork.methods.registry import method_name, method_used
from cdwork.model import Partition
from cdwork.plot import canvas
from cdwork.report.blocks import Block, FigureBlock, Heading, prose
from cdwork.report.drawing import Drawing
from cdwork.report.results import Results
from cdwork.report.sections.common import figure


def each_method(results: Results) -> Iterator[Block]:
    yield Heading(2, "methods", Text("Appendix B: Each method", "附录 B 各方法的结果"))
    yield prose(
        Text(
            "The words lie as in Figure 1, and each theme keeps the colour of the one there that it overlaps most.",
            "各图中词的位置与图 1 相同；各主题沿用图 1 中与它重合最多的主题的颜色。",
        )
    )
    drawn: dict[bytes, Drawing] = {}
    for part in results.partitions.values():
        yield Heading(3, f"method-{part.method}", method_name(part))
        yield prose(method_used(part).idea, *part.notes)
        if part is results.part:
            yield prose(Text("Figure 1 shows its result.", "结果见图 1。"))
        else:
            yield _network(results, part, drawn)
        for name, made, caption in _figures(part, results.part, results.lang):
            yield figure(results, f"{name}-{part.method}", made, caption)


def _network(results: Results, part: Partition, drawn: dict[bytes, Drawing]) -> FigureBlock:
    """Methods often agree exactly, and then share one of the drawings in `drawn`."""
    if (themes := part.membership.tobytes()) not in drawn:
        drawn[themes] = results.draw(plot.network(part, like=results.part, in_place=True, lang=results.lang))
    title, alone = part.title, int((~part.in_theme).sum())
    rest = Text(f" and {counted(alone, 'lone word')}", f"，另有 {alone:,} 个词未归入主题") if alone else NOTHING
    caption = Text(
        f"{title}: {counted(part.theme_count, 'theme')}{rest}, modularity {part.modularity:.3f}.",
        f"{title.zh}：{part.theme_count:,} 个主题{rest.zh}，模块度 {part.modularity:.3f}。",
    )
    return FigureBlock(f"network-{part.method}", joined([caption, drawn[themes].remark]), drawn[themes])


def _figures(part: Partition, main: Partition, lang: Lang) -> Iterator[tuple[str, canvas.Figure, Text]]:
    details = part.details
    style: dict[str, Any] = {"like": main, "lang": lang}
    if "hierarchy" in details and (part is main or part.hierarchy.divisive):
        caption = Text(
            "Modularity at each level; the dot marks the chosen one. Here each lone word counts as a community.",
            "各层级的模块度，圆点为选定的层级。这里的社区数把未归入主题的词各计为一个。",
        )
        yield "levels", plot.levels(part, lang=lang), caption
        caption = Text(
            "The hierarchy of the commonest words; the dashed line is the cut.", "高频词的层次结构，虚线为切分位置。"
        )
        yield "hierarchy", plot.dendrogram(part, **style), caption
    if "backbone" in details:
        caption = Text("From influence scores to communities.", "从影响力评分到最终社区的各个阶段。")
        yield "stages", plot.stages(part, **style), caption
    if "embedding" in details:
        caption = Text("The learned embedding, on its first two principal axes.", "学到的嵌入在前两个主成分上的投影。")
        yield "embedding", plot.embedding(part, **style), caption
    if "embedding" in details or "probabilities" in details:
        caption = Text("How firmly the words belong to their communities.", "各词对社区的隶属程度。")
        yield "memberships", plot.memberships(part, **style), caption
    if "losses" in details and len(part.losses):
        yield "losses", plot.losses(part, lang=lang), Text("The losses in training.", "训练过程中的各项损失。")
