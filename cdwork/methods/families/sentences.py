"""What the methods paragraph says alike of either family: how the network was built, and how a method was set."""

import re
from typing import Any

from cdwork.graph.build import DEFAULT_MEASURE
from cdwork.graph.measures import MEASURES
from cdwork.graph.pruning import RULES
from cdwork.messages import NOTHING, Text, joined, said, spaced
from cdwork.methods.families.family import Cite
from cdwork.methods.registry import changed_options, method_used
from cdwork.methods.works import Work
from cdwork.model import DOCUMENT, Network, Partition

MODULARITY = Work(
    "Newman, M. E. J.; Girvan, M.",
    2004,
    "Finding and evaluating community structure in networks",
    "Physical Review E",
    69,
    2,
    "026113",
)
DISPARITY = Work(
    "Serrano, M. Á.; Boguñá, M.; Vespignani, A.",
    2009,
    "Extracting the multiscale backbone of complex weighted networks",
    "Proceedings of the National Academy of Sciences",
    106,
    16,
    "6483-6488",
)
SYMBOLS = {
    "c": Text("c counts the documents that the two words share", "c 为两词共同出现的文档数"),
    "ci": Text("ci counts the documents that hold word i", "ci 为含有词 i 的文档数"),
    "xi": Text("xi is the count of word i in each document", "xi 为词 i 在各文档中的出现次数"),
    "E": Text("E is the count expected from each word's total co-occurrence", "E 为根据各词共现总数得到的期望值"),
}
OPTION_NAMES = {
    "k": Text("the number of groups", "分组数"),
    "resolution": Text("the resolution", "分辨率"),
    "steps": Text("the length of the walks", "游走步数"),
    "runs": Text("the number of runs", "运行次数"),
    "epochs": Text("the number of epochs", "训练轮数"),
}


def building(net: Network, cite: Cite) -> list[Text]:
    """A sentence for each step that built the network."""
    sentences = [] if net.parent is None else building(net.parent, cite)
    if net.options and (net.parent is None or net.options["measure"] != "count"):
        measure = MEASURES[net.measure]
        symbols = [
            of_unit(text, net)
            for symbol, text in SYMBOLS.items()
            if re.search(rf"\b{symbol}(?![a-z])", measure.formula)
        ]
        own = Text(" (cdwork's own measure)", "（cdwork 自行设计的度量）")
        own = own if measure is MEASURES[DEFAULT_MEASURE] else NOTHING
        sentences.append(
            Text(
                f"Each pair of words was weighted by its {measure.title}{own}, {measure.formula}, where "
                f"{'; '.join(symbols)}. Pairs with no positive weight got no edge.",
                f"词对的权重采用{spaced(measure.title.zh)}{own.zh}，即 {measure.formula}，"
                f"其中 {'，'.join(text.zh for text in symbols)}；权重不为正的词对不连边。",
            )
        )
    if rule := net.options.get("prune"):
        kept = RULES[rule].kept(net.options["level"])
        source = f" {cite(DISPARITY)}" if rule == "disparity" else ""
        sentences.append(Text(f"Pruning kept {kept}{source}.", f"剪枝时保留{kept.zh}{source}。"))
    return sentences


def method_and_settings(part: Partition, cite: Cite) -> tuple[Text, Text]:
    """The method's name with its reference, and a clause on the options that were set."""
    method = method_used(part)
    title, source = method.basis or method.title, cite(method.reference)
    settings = joined([_setting(*each) for each in changed_options(part).items()], Text(" and ", "，"))
    clause = Text(f", with {settings}", f"，{settings.zh}") if settings else NOTHING
    return Text(f"the method “{title}” {source}", f"{spaced(title.zh)}{source}"), clause


def particulars(part: Partition) -> list[Text]:
    """What the method does, and what cdwork added to it."""
    method, sentences = method_used(part), []
    if not method.basis:
        sentences.append(Text(f"It {method.idea[0].lower()}{method.idea[1:]}", f"该方法{method.idea.zh}"))
    if steps := joined(part.own_steps, Text("; ", "；")):
        sentences.append(
            Text(
                f"These steps are cdwork's own, and not part of that method: {steps}.",
                f"以下步骤为 cdwork 自行加入，不属于原算法：{steps.zh}。",
            )
        )
    return [of_unit(sentence, part.network) for sentence in sentences]


def _setting(name: str, value: Any) -> Text:
    if name == "weighted":
        return Text("the edges' weights ignored", "不考虑边的权重")
    title = OPTION_NAMES.get(name, Text(f"the option {name}", f"参数 {name} "))
    if not isinstance(value, int | float | str):
        return Text(f"{title} supplied by us", f"{title.zh}由研究者给定")
    shown = f"{value:g}" if isinstance(value, float) else said(value)
    return Text(f"{title} set to {shown}", f"{title.zh}设为 {shown}")


def of_unit(text: Text, net: Network) -> Text:
    """A fixed sentence of ours, speaking of papers if the documents are papers."""
    unit = net.source.unit
    return Text(text.replace(DOCUMENT, unit), text.zh.replace(DOCUMENT.zh, unit.zh))
