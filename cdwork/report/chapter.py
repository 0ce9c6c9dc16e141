"""The page's blocks, chosen and ordered as the draft of a thesis chapter. It states results and interprets none."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from cdwork.analysis.documents import passage
from cdwork.messages import NOTHING, Text, counted, joined, listing
from cdwork.report.blocks import Block, FigureBlock, Heading, Paragraph, prose
from cdwork.report.results import Results
from cdwork.report.sections import coword, findings, write_up
from cdwork.report.sections.common import theme_name

TITLE = Text("A Co-word Analysis of Themes", "基于共词分析的主题研究")
STEPS = {
    "data": Text("Data", "数据来源与处理"),
    "themes": Text("Finding the themes", "主题识别方法"),
    "tests": Text("Tests and further analyses", "检验与后续分析方法"),
}
TESTS = {
    "chance": Text("Significance", "显著性检验"),
    "stability": Text("Stability", "稳定性检验"),
    "settings": Text("Sensitivity to the settings", "参数敏感性分析"),
}
QUADRANTS = {
    (True, True): Text("quadrant I, where both are above the mean", "第一象限（向心度和密度均高于均值）"),
    (False, True): Text("quadrant II, where only density is", "第二象限（仅密度高于均值）"),
    (False, False): Text("quadrant III, where neither is", "第三象限（两者均不高于均值）"),
    (True, False): Text("quadrant IV, where only centrality is", "第四象限（仅向心度高于均值）"),
}
OTHER_VIEWS = Text(
    "For comparison, the commonest words were also clustered hierarchically and scaled, with 1 − Ochiai as their "
    "dissimilarity. Neither analysis makes use of the themes.",
    "作为对照，以 1 − Ochiai 系数为相异度，对高频词作了系统聚类和多维尺度分析。这两项分析均不依赖上述主题划分。",
)
MOST_DESCRIBED = 24  # themes


def chapter(results: Results, page: Sequence[Block]) -> Iterator[Block]:
    """Level 1 is the title, as on the page."""
    figures = {block.name: block for block in page if isinstance(block, FigureBlock)}
    sample = Text("(Sample Data)", "（示例数据）") if results.on_sample else NOTHING
    yield Heading(1, "top", joined([TITLE, sample]))
    yield Heading(2, "method", Text("Data and method", "数据与方法"), numbered=True)
    for step, paragraphs in results.write_up.steps.items():
        yield Heading(3, step, STEPS[step])
        yield from map(write_up.with_raised_citations, paragraphs)
    if "frequencies" in results.tables:
        yield Heading(2, "words", Text("The commonest words", "高频词"), numbered=True)
        yield from _commonest(results, figures)
    yield Heading(2, "themes", Text("The themes", "主题结构"), numbered=True)
    yield from _themes(results, page, figures)
    for anchor in ("time", "groups", "leaders"):
        yield from _section(page, anchor)
    yield from _evidence(results, page)
    yield Heading(2, "references", Text("References", "参考文献"))
    yield from write_up.references(results)


def _section(page: Sequence[Block], anchor: str) -> list[Block]:
    """A heading and all that lies under it, or nothing if the page has no such section."""
    headings = {place: block for place, block in enumerate(page) if isinstance(block, Heading)}
    start = next((place for place, heading in headings.items() if heading.anchor == anchor), None)
    if start is None:
        return []
    later = (place for place, heading in headings.items() if place > start and heading.level <= headings[start].level)
    return list(page[start : next(later, None)])


def _commonest(results: Results, figures: dict[str, FigureBlock]) -> Iterator[Block]:
    unit, counts = results.net.source.unit, results.tables["frequencies"]["frequency"].head(5)
    named = [(word, f"{count:,.0f}") for word, count in counts.items()]
    english = listing(f"{word} ({count})" for word, count in named)
    each = " 篇" if results.documented else ""
    chinese = "、".join(f"“{word}”（{count}{each}）" for word, count in named)
    if results.documented:
        yield prose(
            Text(f"The words in the most {unit}s are {english}.", f"出现在最多{unit.zh}中的词依次为{chinese}。")
        )
    else:  # a matrix's diagonal may count documents or occurrences
        yield prose(Text(f"The words of the highest frequency are {english}.", f"频次最高的词依次为{chinese}。"))
    yield coword.commonest(results)
    yield figures["cloud"]


def _themes(results: Results, page: Sequence[Block], figures: dict[str, FigureBlock]) -> Iterator[Block]:
    yield Heading(3, "overview", Text("Overview", "主题概况"))
    yield from findings.summary(results)
    if not results.part.theme_count:
        return
    yield from takewhile(lambda block: not isinstance(block, Heading), _section(page, "findings")[1:])
    if results.failed:
        return
    yield Heading(3, "each", Text("Each theme", "各主题的内容"))
    yield from (_described(results, name) for name in results.tables["themes"].index[:MOST_DESCRIBED])
    if results.part.theme_count > MOST_DESCRIBED:
        rest = results.part.theme_count - MOST_DESCRIBED
        yield prose(Text(f"The other {rest:,} are smaller.", f"其余 {rest:,} 个主题规模较小，不再逐一介绍。"))
    if results.part.theme_count > 1:
        yield Heading(3, "ties", Text("Ties between the themes", "主题之间的联系"))
        yield from (_quadrants(results), figures["strategic"], *_section(page, "bridges")[1:])
    if "mds" in figures:
        yield Heading(3, "maps", Text("Clustering and scaling of the commonest words", "高频词的聚类与多维尺度分析"))
        yield prose(OTHER_VIEWS)
        yield from (figures["dendrogram"], figures["mds"])


def _described(results: Results, name: object) -> Paragraph:
    unit, title = results.net.source.unit, theme_name(results, name)
    words = list(map(str, results.part.communities[name]))
    size = Text(counted(len(words), "word"), f"包含 {len(words):,} 个词")
    typical = NOTHING
    if results.corpus is not None and results.documented:
        every = results.tables["documents"].reset_index()
        own = every.loc[every["community"].eq(name).fillna(False), "typicality"]
        share = f"{len(own) / len(every):.1%}"
        size = Text(f"{counted(len(own), unit)} ({share})", f"包含 {len(own):,} 篇{unit.zh}（占 {share}）")
        typical = _typical(results, int(own.idxmax()), words[:3]) if len(own) else NOTHING
    return prose(
        Text(
            f"{title[0].upper()}{title[1:]} has {size}. Its leading words are {listing(words[:8])}.",
            f"{title.zh}{size.zh}，核心词有{'、'.join(words[:8])}{'等' if len(words) > 8 else ''}。",
        ),
        typical,
    )


def _typical(results: Results, row: int, words: Sequence[str]) -> Text:
    corpus, unit = results.corpus, results.net.source.unit
    assert corpus is not None
    if corpus.quoted_titles is not None and (title := corpus.quoted_titles[row]):
        within = title.replace("《", "〈").replace("》", "〉")
        return Text(f"Its most typical {unit} is “{title}”.", f"最典型的{unit.zh}是《{within}》。")
    if corpus.quoted_texts is None or not corpus.quoted_texts[row]:
        return NOTHING
    quoted = passage(corpus.quoted_texts[row], words, 100)
    return Text(f"Its most typical {unit} reads: “{quoted}”", f"最典型的一篇{unit.zh}写道：“{quoted}”")


def _quadrants(results: Results) -> Paragraph:
    themes, sentences = results.tables["strategic"].head(MOST_DESCRIBED), []
    central, dense = (themes[name] > themes[name].mean() for name in ("centrality", "density"))
    for (right, upper), quadrant in QUADRANTS.items():
        if names := list(map(str, themes.index[(central == right) & (dense == upper)])):
            held = f"theme{'s' if len(names) > 1 else ''} {', '.join(names)}"
            sentences.append(Text(f"In {quadrant}, we find {held}.", f"位于{quadrant.zh}的有主题 {'、'.join(names)}。"))
    meaning = Text(
        "A theme's centrality measures its ties to other themes, and its density the ties within it.",
        "向心度衡量一个主题与其他主题的联系，密度衡量主题内部的联系。",
    )
    return prose(meaning, *sentences)


def _evidence(results: Results, page: Sequence[Block]) -> Iterator[Block]:
    """Only the checks that were run. The overview says which were not."""
    run = {"chance": results.significance, "stability": results.stability, "settings": results.sweep}
    if anchors := [anchor for anchor, result in run.items() if result is not None]:
        yield Heading(2, "evidence", Text("Robustness", "稳健性检验"), numbered=True)
    for anchor in anchors:
        yield from (Heading(3, anchor, TESTS[anchor]), *_section(page, anchor)[1:])
