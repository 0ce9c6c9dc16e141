"""What was read, and the network before and after pruning."""

from collections.abc import Iterator

import pandas as pd

from cdwork import plot
from cdwork.analysis.groups.group_by import comparable
from cdwork.export.headings import HEADINGS
from cdwork.graph.build import unpruned
from cdwork.graph.measures import MEASURES
from cdwork.graph.pruning import RULES
from cdwork.messages import NOTHING, Text, listing, spaced
from cdwork.report.blocks import Block, Heading, points, prose
from cdwork.report.results import Results
from cdwork.report.sections.common import figure, sheet
from cdwork.report.sections.tables import count_or_measure, table
from cdwork.text.privacy import masked


def data(results: Results) -> Iterator[Block]:
    net, source = results.net, results.net.source
    name, rows, unit = masked(source.name), net.document_count, source.unit
    among = Text(f" in {rows:,} {unit}s", f"、{rows:,} 篇{unit.zh}") if rows else NOTHING
    yield Heading(2, "data", Text("Data and network", "数据与网络"), numbered=True)
    yield prose(
        Text(
            f"{name} was read as {source.kind}. The network has {len(net.words):,} words{among}.",
            f"{name} 被识别为{spaced(source.kind.zh)}。网络包含 {len(net.words):,} 个词{among.zh}。",
        )
    )
    yield points(*source.notes, *net.notes, *results.part.notes)
    if "synonyms" in results.tables:
        yield _synonyms(results)
    yield from _columns_to_compare(results)
    if net.options:
        yield from _pruning(results)
    else:
        yield prose(Text("The graph was taken as it is, with no pruning.", "该图按原样使用，未作剪枝。"))
    yield _summary(results)


def _synonyms(results: Results) -> Block:
    pairs, where = results.tables["synonyms"]["replacement"], sheet(results, "synonyms")
    shown = listing((f"{word} → {kept}" for word, kept in pairs.items()), 5)
    return prose(
        Text(
            f"These may be synonyms, and were not merged: {shown}. Check {where}, save the right rows as a file, "
            "and give it as the option synonyms.",
            f"以下各组词可能同义，但并未合并：{shown}。请核对{where.zh}，"
            "把确实同义的行另存为一个文件，再通过 synonyms 选项指定。",
        )
    )


def _columns_to_compare(results: Results) -> Iterator[Block]:
    if results.settings.by is None and results.net.whole is not None and (columns := comparable(results.net.whole)):
        yield prose(
            Text(
                f"To compare groups, set the option by to one of these columns: {listing(columns, 8)}.",
                f"如需分组比较，可把 by 选项设为以下各列之一：{listing(columns, 8, '、')}。",
            ),
        )


def _pruning(results: Results) -> Iterator[Block]:
    net = results.net
    measure, rule = MEASURES[net.measure].title, net.options["prune"]
    kept = RULES[rule].kept(net.options["level"]) if rule else Text("every edge", "全部的边")
    before = unpruned(net).edge_count
    yield prose(
        Text(
            f"{before:,} pairs of words occur together. They were weighted by {measure}, and pruning kept "
            f"{kept}, which leaves {net.edge_count:,}.",
            f"共有 {before:,} 个词对共同出现。以{spaced(measure.zh)}为权重，剪枝时保留{kept.zh}，"
            f"最终剩下 {net.edge_count:,} 条边。",
        )
    )
    title = Text("The network before and after weighting and pruning", "加权、剪枝前后的网络")
    yield figure(results, "pruning", plot.pruning(results.part, lang=results.lang), title)


def _summary(results: Results) -> Block:
    summary = results.tables["summary"].drop(index="words")
    summary = summary if results.net.options else summary[["after"]].set_axis(["value"], axis=1)
    names = pd.Index([HEADINGS[name] for name in summary.index], dtype=object, name="measure")
    title = Text("The network in numbers", "网络的整体指标")
    note = Text(
        "Density is the share of pairs with an edge; Ucinet's density is the mean tie value. A dash marks a measure "
        "too slow to compute at this size.",
        "密度指有连边的词对所占的比例；Ucinet 报告的“密度”即表中的平均连接值。“–”表示网络过大，未计算该指标。",
    )
    return table(summary.set_axis(names), title, note, formats=dict.fromkeys(summary, count_or_measure))
