"""A methods paragraph for a paper, written from the steps that were really taken."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from cdwork import __version__, workspace
from cdwork.evidence.significance import BEFORE_REVISING, TESTED_TWICE, Significance
from cdwork.evidence.stability import STABLE, UNAIDED, Confidence, Stability, confidence_of
from cdwork.graph.build import DEFAULT_MEASURE, measure_used
from cdwork.graph.measures import MEASURES
from cdwork.graph.pruning import RULES
from cdwork.messages import NOTHING, Lang, Text, counted, joined, said, spaced
from cdwork.methods.registry import changed_options, method_used
from cdwork.methods.works import Work
from cdwork.model import DOCUMENT, PAPER, Network, Partition
from cdwork.options import checked
from cdwork.report.writeup.references import BOOTSTRAP, CO_WORD, CURVEBALL, DISPARITY, MODULARITY, Citations
from cdwork.text.privacy import masked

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
FROM_RECORDS = ("keywords", "text", "segmented", "matched", "names")  # the layouts whose account counts their records


@checked
def describe(
    part: Partition, *, stability: Confidence = None, significance: Significance | None = None, lang: Lang | None = None
) -> str:
    """A methods paragraph, a blank line, and its references, one on each line: in GB/T 7714, or APA in English.

    Pass the results of `cdwork.stability` and `cdwork.significance` to have them written up too.
    """
    written = write_up(part, confidence_of(part, stability), significance, lang or part.network.lang)
    return "\n".join([written.paragraph, "", *written.references])


class WriteUp(NamedTuple):
    """The paragraphs on each step of the work, as one paragraph too, and each line of the references."""

    steps: dict[str, list[str]]
    paragraph: str
    references: dict[str, Work]


def write_up(
    part: Partition,
    stable: Stability | None,
    test: Significance | None,
    lang: Lang,
    further: Callable[[Citations], Iterable[Text]] = lambda _: (),
) -> WriteUp:
    """What was done, in the order of the work. `further` tells of later analyses."""
    net, cite, found = part.network, Citations(lang), part.unrevised or part
    data = [*_data(net), _scope(net, cite)]
    if part.from_documents:
        themes = [[*_learning(found, cite)], [*_drawing(found), *_building(net, cite)]]
    else:
        themes = [[*_drawing(found), *_building(net, cite)], [*_detecting(found, cite)]]
    checks: list[Text] = []
    if stable is not None and stable.runs:
        checks += [_resampling(part, stable, cite), *([UNAIDED] if part.reshapings else [])]
    if test is not None and test.significant is not None:
        checks += [*_testing(part, test, cite), *([BEFORE_REVISING] if part.reshapings else [])]
    software = Text(
        f"The analysis used cdwork {__version__}, with {part.seed} as the random seed.",
        f"分析使用 cdwork {__version__} 完成，随机种子为 {part.seed}。",
    )
    sentences = {"data": [data], "themes": [*themes, [*_revising(part)]], "tests": [checks, [*further(cite), software]]}
    steps = {name: [joined(each).to(lang) for each in step if each] for name, step in sentences.items()}
    return WriteUp(steps, joined(chain(*steps.values())).to(lang), cite.references)


def _data(net: Network) -> Iterator[Text]:
    """Where the data came from, and all that reading and editing did to it."""
    source = net.source
    name, files = masked(source.name), len(source.files)
    ours = Text("The data were the sample that comes with cdwork.", "本研究使用的是 cdwork 自带的示例数据。")
    yield workspace.if_sample(source.files, ours)
    if source.layout in FROM_RECORDS:
        several = Text(f" ({files:,} files)", f"（共 {files:,} 个文件）") if files > 1 else NOTHING
        yield Text(f"The data came from {name}{several}.", f"数据来自{spaced(name)}{several.zh}。")
    else:
        kind = Text(f"The input was {source.kind}", f"数据为{spaced(source.kind.zh)}")
        named = Text(f" ({name})", f"（{name}）") if files else NOTHING
        kept = Text(", from which no duplicates were removed", "，未作去重") if net.document_count else NOTHING
        yield Text(f"{kind}{named}{kept}.", f"{kind.zh}{named.zh}{kept.zh}。")
    yield from source.account


def _scope(net: Network, cite: Citations) -> Text:
    if net.whole is None:
        size = len(net.words)
        return Text(f"We analysed a network of {size:,} nodes.", f"本研究分析了一个含 {size:,} 个节点的网络。")
    size, unit, among = len(net.whole.words), net.source.unit, NOTHING
    words = Text("keywords", "关键词") if net.source.layout == "keywords" else Text("words", "词")
    if rows := net.document_count:
        years = _years(net)
        among = Text(f" in {rows:,} {unit}s{years}", f"{years.zh} {rows:,} 篇{unit.zh}中的")
    return Text(
        f"We carried out a co-word analysis {cite(CO_WORD)} of {size:,} {words}{among}.",
        f"本研究对{among.zh} {size:,} 个{words.zh}进行共词分析{cite(CO_WORD)}。",
    )


def _years(net: Network) -> Text:
    records = None if net.whole is None else net.whole.record_table
    if records is None or "year" not in records or records["year"].isna().all():
        return NOTHING
    first, last = records["year"].min(), records["year"].max()
    span = (
        Text(f"in {first}", f" {first} 年") if first == last else Text(f"from {first} to {last}", f" {first}—{last} 年")
    )
    verb = Text("published", "发表的") if net.source.unit == PAPER else Text("dated", "的")
    return Text(f" {verb} {span}", f"{span.zh}{verb.zh}")


def _learning(part: Partition, cite: Citations) -> Iterator[Text]:
    """How themes were learnt from the documents, before any network was built."""
    unit, source = part.network.source.unit, cite(method_used(part).reference)
    vectors = NOTHING if part.options["vectors"] is None else Text(", and by a sentence vector", "，并辅以句向量")
    yield Text(
        f"Each {unit} was described by the tf-idf of its words and of their parts{vectors}, and spectral clustering "
        f"{source} gave a first grouping. The later steps are cdwork's own: each {unit} was moved in turn to the theme "
        f"whose other {unit}s it fits best, and left without one if it fitted none.",
        f"以词及其组成部分的 TF-IDF 权重表示每篇{unit.zh}{vectors.zh}，用谱聚类{source}得到初始分组。"
        f"其后的步骤为 cdwork 自行设计：反复把每篇{unit.zh}调整到与其最契合的主题，与各主题均不契合的不予归类。",
    )
    if part.options["k"]:
        yield Text("The number of themes was set beforehand.", "主题数为事先设定。")
    else:
        factor = part.options["resolution"]
        scaled = Text(f", and then multiplied by {factor:g}", f"，再乘以 {factor:g}") if factor != 1 else NOTHING
        yield Text(
            f"The number of themes was chosen by weighing the gain in fit against that number{scaled}.",
            f"主题数根据拟合增益与主题数的权衡自动确定{scaled.zh}。",
        )
    none = part.details["assignment"]["community"] == 0
    rest = Text(
        f", and left {counted(none.sum(), unit)} ({none.mean():.1%}) without one",
        f"，有 {none.sum():,} 篇{unit.zh}（占 {none.mean():.1%}）未归入任何主题",
    )
    rest = rest if none.any() else NOTHING
    yield Text(
        f"This gave {counted(part.theme_count, 'theme')}{rest}.", f"共得到 {part.theme_count:,} 个主题{rest.zh}。"
    )


def _drawing(part: Partition) -> Iterator[Text]:
    """How the network's words were chosen, if it was not by the user or by frequency."""
    net, size = part.network, len(part.network.words)
    if net.whole is None or size == len(net.whole.words):
        return
    if part.from_documents:
        yield Text(
            f"The {size:,} words that best describe the themes were drawn as a network.",
            f"选取最能代表各主题的 {size:,} 个词绘制共词网络。",
        )
    else:
        unit = net.source.unit
        yield Text(
            f"The network's {size:,} words were chosen by cdwork's own procedure, which clusters the {unit}s and "
            "takes the words that best describe each cluster.",
            f"网络中的 {size:,} 个词按 cdwork 自行设计的步骤选出：先对{unit.zh}聚类，再选取最能代表各类的词。",
        )


def _building(net: Network, cite: Citations) -> list[Text]:
    """A sentence for each step that built the network."""
    sentences = [] if net.parent is None else _building(net.parent, cite)
    if net.options and (net.parent is None or net.options["measure"] != "count"):
        measure = MEASURES[measure_used(net)]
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


def _detecting(part: Partition, cite: Citations) -> Iterator[Text]:
    method, edges = method_used(part), part.network.edge_count
    title, source = method.basis or method.title, cite(method.reference)
    idea = (
        NOTHING if method.basis else Text(f" It {method.idea[0].lower()}{method.idea[1:]}", f"该方法{method.idea.zh}")
    )
    idea = of_unit(idea, part.network)
    settings = joined([_setting(*each) for each in changed_options(part).items()], Text(" and ", "，"))
    settings = Text(f", with {settings}", f"，{settings.zh}") if settings else NOTHING
    yield Text(
        f"Themes were found in the network of {edges:,} edges by the method “{title}” {source}{settings}.{idea}",
        f"在含 {edges:,} 条边的网络上，采用{spaced(title.zh)}{source}划分主题{settings.zh}。{idea.zh}",
    )
    if steps := of_unit(joined(part.own_steps, Text("; ", "；")), part.network):
        yield Text(
            f"These steps are cdwork's own, and not part of that method: {steps}.",
            f"以下步骤为 cdwork 自行加入，不属于原算法：{steps.zh}。",
        )
    alone = int((~part.in_theme).sum())
    rest = Text(f" and left {counted(alone, 'word')} in none", f"，另有 {alone:,} 个词未归入主题") if alone else NOTHING
    yield Text(
        f"This gave {counted(part.theme_count, 'theme')}{rest}, with a modularity {cite(MODULARITY)} of "
        f"{part.modularity:.3f}.",
        f"共得到 {part.theme_count:,} 个主题{rest.zh}，模块度{cite(MODULARITY)}为 {part.modularity:.3f}。",
    )


def _revising(part: Partition) -> Iterator[Text]:
    if steps := joined(part.reshapings, Text("; ", "；")):
        yield Text(
            f"By our own judgement we then {steps}. That left {counted(part.theme_count, 'theme')}, with a modularity "
            f"of {part.modularity:.3f}.",
            f"随后依据研究者的判断作了调整：{steps.zh}。调整后共 {part.theme_count:,} 个主题，"
            f"模块度为 {part.modularity:.3f}。",
        )
    if part.revisions and (names := [f"“{name}”" for name in part.theme_names if isinstance(name, str)]):
        yield Text(f"The names {', '.join(names)} are ours.", f"主题名称{''.join(names)}由研究者拟定。")


def _setting(name: str, value: Any) -> Text:
    if name == "weighted":
        return Text("the edges' weights ignored", "不考虑边的权重")
    title = OPTION_NAMES.get(name, Text(f"the option {name}", f"参数 {name} "))
    if not isinstance(value, int | float | str):
        return Text(f"{title} supplied by us", f"{title.zh}由研究者给定")
    shown = f"{value:g}" if isinstance(value, float) else said(value)
    return Text(f"{title} set to {shown}", f"{title.zh}设为 {shown}")


def _resampling(part: Partition, stable: Stability, cite: Citations) -> Text:
    unit, firm = part.network.source.unit, int(stable.stable[: part.theme_count].sum())
    drawn = Text(f"the {unit}s", unit.zh) if part.network.document_count else Text("the edge counts", "边的计数")
    again = Text("learnt as many themes again", "按相同的主题数重新学习主题")
    again = again if part.from_documents else Text("repeated the weighting and detection", "重复加权和划分的步骤")
    return Text(
        f"To assess stability {cite(BOOTSTRAP)}, we resampled {drawn} {stable.runs:,} times and {again}; {firm:,} of "
        f"the themes returned with a mean Jaccard overlap of {STABLE} or more, and on average a word stayed with its "
        f"theme in {stable.confidence.mean():.0%} of the runs.",
        f"为评估稳定性{cite(BOOTSTRAP)}，对{drawn.zh}重抽样 {stable.runs:,} 次并{again.zh}，"
        f"其中 {firm:,} 个主题的平均 Jaccard 重合度不低于 {STABLE}，"
        f"各词留在原主题的比例平均为 {stable.confidence.mean():.0%}。",
    )


def _testing(part: Partition, test: Significance, cite: Citations) -> Iterator[Text]:
    unit, null = part.network.source.unit, test.null
    steps = Text("As a test against chance, the same steps on", "为检验主题是否出于偶然，")
    if part.from_documents:
        steps = Text(
            f"In cdwork's own test against chance, themes were learnt from half of the {unit}s; on the other half they "
            f"had a modularity {cite(MODULARITY)} of {test.modularity:.3f}. On that half,",
            f"为检验主题是否出于偶然，按 cdwork 自行设计的方法，只用一半{unit.zh}学习主题，"
            f"其在另一半{unit.zh}上的模块度{cite(MODULARITY)}为 {test.modularity:.3f}。对后一半{unit.zh}，",
        )
    yield Text(
        f"{steps} {len(null):,} shuffles of words among {unit}s of like length, which kept each {unit}'s length "
        f"and each word's frequency {cite(CURVEBALL)}, gave a mean modularity of {null.mean():.3f} "
        f"(SD {null.std():.3f}), p = {test.p_value:.3f}.",
        f"{steps.zh}在保持每篇的词数和各词频次不变的条件下，把词在长度相近的{unit.zh}之间随机置换{cite(CURVEBALL)} "
        f"{len(null):,} 次并重新计算，所得模块度的均值为 {null.mean():.3f}（标准差 {null.std():.3f}），"
        f"p = {test.p_value:.3f}。",
    )
    if TESTED_TWICE in test.notes:
        yield Text(
            f"That is the larger of two p-values; the other tests themes learnt from half of the {unit}s on the rest.",
            f"另用一半{unit.zh}学习主题、在其余{unit.zh}上检验，上述 p 值为两项检验中的较大者。",
        )
    if not test.significant:
        yield Text("So the groups found cannot be told from chance.", "因此，不能认为所得的分组区别于随机结果。")


def of_unit(text: Text, net: Network) -> Text:
    """A fixed sentence of ours, speaking of papers if the documents are papers."""
    unit = net.source.unit
    return Text(text.replace(DOCUMENT, unit), text.zh.replace(DOCUMENT.zh, unit.zh))
