"""Runs the other methods on a report's network, and draws what each found."""

from collections.abc import Iterator, Mapping
from typing import Any

from cdwork import plot
from cdwork.evidence.comparison import applicable, attempt
from cdwork.messages import Lang, Text
from cdwork.methods.registry import METHODS
from cdwork.model import Partition
from cdwork.report.writer import Recording

MOST_COMPARED_EDGES = 50_000
TOO_SLOW = Text(
    f"It is slow on more than {MOST_COMPARED_EDGES:,} edges. Choose it as the method to run it.",
    f"边数超过 {MOST_COMPARED_EDGES:,} 时它运行较慢。如需运行，请用 method 选项指定。",
)


def rivals(main: Partition, compare: bool, lang: Lang) -> Iterator[Any]:
    """First each method's result or its reason for having none, then the pages on them."""
    net = main.network
    results: dict[str, Partition | Text] = {main.method: main}
    for name in applicable(net) if compare else ():
        if name not in results:
            slow = net.edge_count > MOST_COMPARED_EDGES and METHODS[name].cost > 1
            results[name] = TOO_SLOW if slow else attempt(net, name, main.seed)
    yield results
    yield _pages(main, {name: part for name, part in results.items() if isinstance(part, Partition)}, lang)


def _pages(main: Partition, partitions: Mapping[str, Partition], lang: Lang) -> Recording:
    out = Recording()
    style: dict[str, Any] = {"like": main, "lang": lang}
    for name, part in partitions.items():
        title, details = METHODS[name].title, part.details
        out.heading(3, f"method-{name}", title)
        out.prose(METHODS[name].idea, *part.notes)
        caption = Text(
            f"{title}: {len(part.sizes):,} communities, modularity {part.modularity:.3f}.",
            f"{title.zh}：{len(part.sizes):,} 个社区，模块度 {part.modularity:.3f}。",
        )
        if part is main:
            out.prose(Text("Figure 1 shows its result.", "结果见图 1。"))
        else:
            out.figure(f"network-{name}", plot.network(part, **style), caption)
        if "hierarchy" in details and (part is main or part.hierarchy.divisive):
            caption = Text(
                "Modularity at each level; the dot marks the chosen one.",
                "各层级的模块度，圆点为选定的层级。",
            )
            out.figure(f"levels-{name}", plot.levels(part, lang=lang), caption)
            caption = Text(
                "The hierarchy of the commonest words; the dashed line is the cut.",
                "高频词的层次结构，虚线为切分位置。",
            )
            out.figure(f"hierarchy-{name}", plot.dendrogram(part, **style), caption)
        if "backbone" in details:
            caption = Text("From influence scores to communities.", "从影响力评分到最终社区的各个阶段。")
            out.figure(f"stages-{name}", plot.stages(part, **style), caption)
        if "overlaps" in details:
            out.sheet(f"overlaps-{name}", part.overlaps)
        if "embedding" in details:
            caption = Text(
                "The learned embedding, on its first two principal axes.",
                "学到的嵌入在前两个主成分上的投影。",
            )
            out.figure(f"embedding-{name}", plot.embedding(part, **style), caption)
        if "embedding" in details or "probabilities" in details:
            caption = Text("How firmly the words belong to their communities.", "各词对社区的隶属程度。")
            out.figure(f"memberships-{name}", plot.memberships(part, **style), caption)
        if "losses" in details and len(part.losses):
            out.figure(
                f"losses-{name}",
                plot.losses(part, lang=lang),
                Text("The losses in training.", "训练过程中的各项损失。"),
            )
    return out
