"""The files of a report's folder."""

import json
from collections.abc import Mapping, Sequence

import pandas as pd

from cdwork.export import sheets
from cdwork.export.files import contents
from cdwork.export.graphs import edge_table, node_table
from cdwork.messages import Text, said
from cdwork.methods.registry import method_name, title_of
from cdwork.report.blocks import Block, FigureBlock
from cdwork.report.chapter import chapter
from cdwork.report.folder import CHAPTER, PAGE, SUMMARY
from cdwork.report.options_file import options_yaml
from cdwork.report.render.page import page
from cdwork.report.render.word import word_file
from cdwork.report.results import Results
from cdwork.report.sections.write_up import particulars
from cdwork.workspace.saved_options import OPTIONS_FILE

MOST_SHEET_ROWS = 100_000  # more documents or edges go only in a csv, which is far quicker to write
GRAPH_FILES = ("network.gexf", "network.graphml", "network.net", "vosviewer-map.txt")
SAMPLE_FILE = Text("SAMPLE.txt", "示例数据.txt")  # speaks for the files that have no room for a remark


def files(results: Results, blocks: Sequence[Block]) -> dict[str, bytes]:
    part, lang = results.part, results.lang
    figures = [block for block in blocks if isinstance(block, FigureBlock)]
    tables = _sheets(results, figures)
    found = {
        OPTIONS_FILE: options_yaml(results.settings, lang, results.on_sample).encode(),
        "communities.csv": sheets.csv(tables["communities"]),
        "nodes.csv": sheets.csv(node_table(tables["communities"])),
        SUMMARY: json.dumps(_summary(results), ensure_ascii=False, indent=1).encode(),
        "edges.csv": sheets.csv(edge_table(part.network)),
    }
    if results.on_sample:
        found[SAMPLE_FILE.to(lang)] = results.on_sample.to(lang).encode("utf-8-sig")
    if len(tables["edges"]) > MOST_SHEET_ROWS:
        del tables["edges"]
    if len(tables.get("documents", ())) > MOST_SHEET_ROWS:
        found["documents.csv"] = sheets.csv(tables.pop("documents"))
    found["results.xlsx"] = sheets.results_workbook(tables, results.sheet_lang)
    for name in GRAPH_FILES:
        found |= contents(part, name)
    found["vosviewer-network.txt"] = found.pop("vosviewer-map-network.txt")
    for each in figures:
        found |= {f"figures/{each.name}.png": each.drawing.png, f"figures/{each.name}.svg": each.drawing.svg}
    return found | {PAGE: page(blocks, lang).encode(), CHAPTER: word_file(chapter(results, blocks), lang)}


def _summary(results: Results) -> dict[str, object]:
    """The verdict and each theme's leading words. What was not tested is null."""
    test, themes, groups = results.significance, results.tables["themes"], results.part.communities
    stable = themes["stable"].tolist() if "stable" in themes else [None] * len(themes)
    return {
        "significant": None if test is None or test.significant is None else bool(test.significant),
        "p_value": None if test is None else float(test.p_value),
        "themes": [
            {"words": list(map(str, groups[name][:5])), "stable": firm}
            for name, firm in zip(themes.index, stable, strict=True)
        ],
    }


def _sheets(results: Results, figures: Sequence[FigureBlock]) -> dict[str, pd.DataFrame]:
    lang, written = results.sheet_lang, results.write_up
    names = {name: method_name(part).to(lang) for name, part in results.partitions.items()}
    tables = {"sample": pd.DataFrame({"text": [results.on_sample.to(lang)]})} if results.on_sample else {}
    tables |= results.tables
    tables["comparison"] = results.comparison.rename(index=names)
    tables["all methods"] = pd.DataFrame({names[name]: part.labels for name, part in results.partitions.items()})
    for name, part in results.partitions.items():
        if "overlaps" in part.details:
            tables[Text(f"overlaps-{name}", f"{title_of(name).zh}的重叠词")] = part.overlaps
    tables["methods"] = pd.DataFrame({"text": [written.paragraph, *written.references]})
    tables["about"] = particulars(results).map(said, lang=lang).rename(index=lambda item: said(item, lang))
    for each in figures:
        if (table := each.drawing.table) is not None:
            tables[Text(f"fig {each.name}", each.label.zh)] = _methods_named(table, names)
    return tables


def _methods_named(table: pd.DataFrame, names: Mapping[str, str]) -> pd.DataFrame:
    return table.rename(index=names, columns=names) if table.index.name == "method" else table
