"""Reads a table with an edge in each row."""

import re
from array import array
from collections import defaultdict
from itertools import count

import numpy as np

from cdwork.messages import InputError
from cdwork.model import Network
from cdwork.readers.formats.tables import Grid
from cdwork.readers.layouts.counts import Counts
from cdwork.readers.layouts.detect_layout import SOURCE, TARGET, WEIGHT
from cdwork.readers.limits import MOST_NODES, NODES, within
from cdwork.readers.read_options import ReadOptions, source_of
from cdwork.text.cleaning import word


def edges(table: Grid, options: ReadOptions) -> Network:
    if len(table.columns) < 2:
        raise InputError(
            f"{table.name} needs two columns of nodes to be an edge list.",
            f"{table.name} 需要有两列节点才能作为边列表。",
        )
    named = table.named(SOURCE)[:1] + table.named(TARGET)[:1]
    ends = named if len(named) == 2 else table.columns[:2]
    others = [column for column in table.columns if column not in ends]
    headed = len(named) == 2 or _has_header(table, ends, others)
    weight = next(iter(table.named(WEIGHT)), None) if headed else None
    if weight is None and len(others) == 1 and not (headed and _is_description(table, others[0])):
        weight = others[0]
    if len(named) < 2:
        first = " | ".join(table.header[column] for column in table.columns)
        en, zh = ("a header", "表头") if headed else ("an edge", "一条边")
        table.note(f"The first row ({first}) was taken as {en}.", f"第一行（{first}）被视为{zh}。")
    if headed:
        table.note_unused(column for column in others if column != weight)

    nodes: dict[str, int] = defaultdict(count().__next__)
    pairs, weights, parse = array("i"), array("d"), Counts(table)
    for line, cells in table.body(headed):
        source, target = word(cells[ends[0]]), word(cells[ends[1]])
        if not (source and target):
            blank = ends[1] if source else ends[0]
            raise table.fault(line, blank, "an edge needs a node at each end.", "边的两端都必须有节点。")
        if weight is not None:
            weights.append(parse[word(cells[weight])])
            if weights[-1] < 0 or not word(cells[weight]):
                bad = f"{word(cells[weight])!r:.40}"
                raise table.fault(
                    line,
                    weight,
                    f"{bad} is not a weight. Type a number of 0 or more.",
                    f"{bad} 不是有效的权重。请填写不小于 0 的数。",
                )
        elif len(cells) > len(table.header) and any(map(word, cells[len(table.header) :])):
            raise table.fault(
                line, len(table.header), "this edge has more cells than the first ones.", "这一行的单元格比前面各行多。"
            )
        pairs.extend((nodes[source], nodes[target]))
    if not pairs:
        raise InputError(f"{table.name} has a header but no edges.", f"{table.name} 只有表头，没有边。")
    within(table.name, len(nodes), MOST_NODES, NODES)
    directed = options.use("directed", _says_directed(table))
    if not directed and "directed" not in options.given:
        table.note("Read as undirected; the option directed changes this.", "按无向图读取；可用 directed 选项调整。")
    values = np.ones(len(pairs) // 2) if weight is None else np.asarray(weights)
    return Network.from_edges(
        nodes, np.asarray(pairs), values, directed=directed, source=source_of(table.name, "edges", table.notes)
    )


def _has_header(table: Grid, ends: list[int], others: list[int]) -> bool:
    """Whether the first row has a word where those below have numbers."""
    return any(
        table.header[column] and table.number(table.header[column]) is None and not table.words_in(column)
        for column in (others[:1] or ends)
        if table.values(column)
    )


def _is_description(table: Grid, column: int) -> bool:
    labelled = table.named("id|序号|编号|type|label|time|timestamp|year|date|时间|年份|unnamed:0")
    return column in labelled or not table.header[column] or 2 * table.words_in(column) > len(table.sample)


def _says_directed(table: Grid) -> bool:
    """By Gephi's Type column, or by the comment that SNAP puts first."""
    types = {value.lower() for column in table.named("type") for value in table.values(column)}
    comments = " ".join(cell for _, cells in table.head[: table.titles] for cell in cells)
    return types == {"directed"} or bool(re.match(r"# ?Directed graph(?!:? \(each unordered)", comments))
