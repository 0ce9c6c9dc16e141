"""A methods paragraph for a paper, written from the steps that were really taken."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from cdwork import __version__, workspace
from cdwork.evidence.significance import Significance
from cdwork.evidence.stability import STABLE, Confidence, Stability, confidence_of, scope_of
from cdwork.messages import NOTHING, Lang, Text, counted, joined, spaced
from cdwork.methods.families.sentences import building
from cdwork.methods.works import Work
from cdwork.model import PAPER, Network, Partition
from cdwork.model.steps import Step, last_detection
from cdwork.options import checked
from cdwork.report.writeup.references import BOOTSTRAP, CO_WORD, CURVEBALL, Citations
from cdwork.text.privacy import masked

FROM_RECORDS = ("keywords", "text", "segmented", "matched", "names")  # the layouts whose account counts their records


@checked
def describe(
    part: Partition, *, stability: Confidence = None, significance: Significance | None = None, lang: Lang | None = None
) -> str:
    """A methods paragraph that tells the partition's steps in their order, with its references.

    Parameters
    ----------
    part
        A partition.
    stability, significance
        The results of `cdwork.stability` and `cdwork.significance`, to have them written up too.
    lang
        "zh" or "en". By default it follows the words.

    Returns
    -------
    str
        The paragraph, a blank line, and a reference on each line: in GB/T 7714, or APA in English.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> "We analysed a network of 6 nodes." in describe(cd.detect(nx.barbell_graph(3, 0)))
    True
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
    cite, found = Citations(lang), part.unrevised or part
    *earlier, finding = found.steps or (Step("detect"),)
    data = [*_data(found.network), *_before(earlier), _scope(found.network, cite)]
    themes = found.family.describe(found, finding.account or found.family.outcome(found), cite)
    since = [*_since(part, cite)]
    checks: list[Text] = []
    if stable is not None and stable.runs:
        checks += [_resampling(part, stable, cite), scope_of(part)]
    if test is not None and test.significant is not None:
        checks += [*_testing(part, test, cite), test.scope]
    software = Text(
        f"The analysis used cdwork {__version__}, with {part.seed} as the random seed.",
        f"分析使用 cdwork {__version__} 完成，随机种子为 {part.seed}。",
    )
    sentences = {"data": [data], "themes": [*themes, since], "tests": [checks, [*further(cite), software]]}
    steps = {name: [joined(each).to(lang) for each in step if each] for name, step in sentences.items()}
    return WriteUp(steps, joined(chain(*steps.values())).to(lang), cite.references)


def _data(net: Network) -> Iterator[Text]:
    """Where the data came from, and how they were read."""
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


def _before(steps: Sequence[Step]) -> Iterator[Text]:
    """What was done before the present themes were found, which may include finding others first."""
    for step in steps:
        if step.call == "detect":
            yield Text("Themes were first found in the data as they then stood.", "先对当时的数据划分了一次主题。")
        if "names" not in step.options:
            yield step.account
    if last_detection(steps) is not None:
        yield Text("The themes were then found again.", "此后重新划分了主题。")


def _since(part: Partition, cite: Citations) -> Iterator[Text]:
    """What was done to the themes after they were found, in order."""
    if accounts := [step.account for step in part.later_steps if step.account and "names" not in step.options]:
        yield Text(
            "These steps followed, in this order and by our own judgement, without finding the themes again.",
            "随后依据研究者的判断依次作了以下处理，其间没有重新划分主题。",
        )
        yield from accounts
        if any("network" in step.options for step in part.later_steps):
            yield from building(part.network, cite)
        yield _remaining(part)
    # A method that is given classes has names from the start.
    named = any(step.call == "revise" and "names" in step.options for step in part.steps)
    if named and (names := [f"“{name}”" for name in part.theme_names if isinstance(name, str)]):
        yield Text(f"The names {', '.join(names)} are ours.", f"主题名称{''.join(names)}由研究者拟定。")


def _remaining(part: Partition) -> Text:
    size, unit, among = part.network.document_count, part.network.source.unit, NOTHING
    if size:
        among = Text(f" in {counted(size, unit)}", f"、{size:,} 篇{unit.zh}")
    return Text(
        f"That left {counted(part.theme_count, 'theme')}{among}, with a modularity of {part.modularity:.3f}.",
        f"调整后共 {part.theme_count:,} 个主题{among.zh}，模块度为 {part.modularity:.3f}。",
    )


def _resampling(part: Partition, stable: Stability, cite: Citations) -> Text:
    unit, firm = part.network.source.unit, int(stable.stable[: part.theme_count].sum())
    drawn = Text(f"the {unit}s", unit.zh) if part.network.document_count else Text("the edge counts", "边的计数")
    again = part.family.again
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
    steps, closing = part.family.describe_test(part, test.modularity, cite)
    yield Text(
        f"{steps} {len(null):,} shuffles of words among {unit}s of like length, which kept each {unit}'s length "
        f"and each word's frequency {cite(CURVEBALL)}, gave a mean modularity of {null.mean():.3f} "
        f"(SD {null.std():.3f}), p = {test.p_value:.3f}.",
        f"{steps.zh}在保持每篇的词数和各词频次不变的条件下，把词在长度相近的{unit.zh}之间随机置换{cite(CURVEBALL)} "
        f"{len(null):,} 次并重新计算，所得模块度的均值为 {null.mean():.3f}（标准差 {null.std():.3f}），"
        f"p = {test.p_value:.3f}。",
    )
    yield closing
    if not test.significant:
        yield Text("So the groups found cannot be told from chance.", "因此，不能认为所得的分组区别于随机结果。")
