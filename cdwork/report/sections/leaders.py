"""Who publishes, and with whom."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cdwork import plot
from cdwork.analysis.literature.leaders import ROLES, Role, coauthors
from cdwork.graph.build import network
from cdwork.messages import NOTHING, Text
from cdwork.methods.detection import detect
from cdwork.report.blocks import Block, Heading, prose
from cdwork.report.results import Results
from cdwork.report.sections.common import figure, see, theme_name
from cdwork.report.sections.tables import percent, table

LISTED, CONSIDERED, DRAWN = 10, 120, 70


def leaders(results: Results) -> Iterator[Block]:
    if not (roles := [role for role in ROLES if role in results.tables]):
        return
    yield Heading(2, "leaders", Text("Who publishes", "作者、机构与来源"), numbered=True)
    yield prose(
        Text(
            "A paper counts once for each of its names. Names are taken as the records spell them, so namesakes count "
            "as one, and two spellings as two. Price's threshold is 0.749 × √(the highest count).",
            "一篇文献对其每位作者、每个机构各计一次。名称以题录中的写法为准，同名者未作区分，同一名称的不同写法也未合并。"
            "普赖斯阈值为 0.749 × √(最高发文量)。",
        )
    )
    for role in roles:
        yield from _leading(results, role)
    if "authors" in roles:
        yield from _coauthors(results)


def _leading(results: Results, role: Role) -> Iterator[Block]:
    rows, who = results.tables[role], ROLES[role]
    shown, about = rows.head(LISTED).set_index("name"), results.changes.leaders[role]
    themes = [None if pd.isna(name) else theme_name(results, name) for name in shown["theme"]]
    cells = pd.DataFrame({"count": shown["documents"], "main": np.array(themes, dtype=object), "share": shown["share"]})
    each = "位" if role == "authors" else "个"
    most = [(name, f"{count:,}") for name, count in shown["documents"].head(3).items()]
    yield prose(
        Text(
            f"Of the {about.name_count:,} {who}, {about.core_count:,} reach Price's threshold of "
            f"{about.threshold:.1f} papers. The most papers are from {'; '.join(f'{n} ({c})' for n, c in most)}.",
            f"共有 {about.name_count:,} {each}{who.zh}，"
            f"其中 {about.core_count:,} {each}达到普赖斯阈值（{about.threshold:.1f} 篇）。"
            f"发文量居前的是{'、'.join(f'{name}（{count} 篇）' for name, count in most)}。",
        )
    )
    title = Text(f"The leading {who}", f"发文最多的{who.zh}")
    more = see(results, role) if len(rows) > LISTED else NOTHING
    headings = {
        "name": Text(who[:-1].capitalize(), who.zh),
        "count": Text("Papers", "发文量"),
        "main": Text("Main theme", "主要主题"),
        "share": Text("Its share", "所占比例"),
    }
    yield table(cells, title, more, headings=headings, formats={"share": percent})


def _coauthors(results: Results) -> Iterator[Block]:
    leading = coauthors(results.part).top(CONSIDERED)
    linked = np.flatnonzero(np.diff(leading.cooccurrence.indptr))
    if len(linked) < 2:
        return
    drawn = leading.select(linked).top(DRAWN)
    drawn = drawn.select(np.flatnonzero(np.diff(drawn.cooccurrence.indptr)))
    teams = detect(network(drawn, measure="count", prune=None), "leiden", seed=results.part.seed)
    grey = results.settings.greyscale
    look = Text("shape", "形状") if grey else Text("colour", "颜色")
    title = Text("The leading authors who have written with one another", "高产作者的合作网络")
    note = Text(
        f"Node size shows papers, line width shared papers, and {look} the teams that Leiden finds.",
        f"节点大小表示发文量，线宽表示合著篇数，{look.zh}表示 Leiden 算法划分的团队。",
    )
    yield figure(results, "coauthors", plot.network(teams, legend=False, greyscale=grey), title, note)
