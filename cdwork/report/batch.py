"""A report for each of many exports, and an index page."""

import csv
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from cdwork import manifest, workspace
from cdwork.messages import InputError, Text, language, language_of
from cdwork.privacy import masked
from cdwork.publishing import staging
from cdwork.readers import exports
from cdwork.report.folder import INDEX, PAGE, publish_index
from cdwork.report.page import shell, text
from cdwork.report.running import run
from cdwork.report.templates import Template


class Outcome(NamedTuple):
    """What became of one export: its folder and each theme's words, or else its fault."""

    title: str
    folder: Path
    themes: list[list[str]]
    fault: Text | None = None


def run_all(template: Template, options: Mapping[str, Any], folder: Path, tell: Callable[[Text], None]) -> None:
    """Carry on past any export that fails, and raise at the end if any did."""
    inputs = list(map(Path, options.get("input") or workspace.default_input()))
    present = [path for path in inputs if path.exists()]
    groups = (exports(present) if present else []) + [[path] for path in inputs if path not in present]
    outcomes, taken = [], {INDEX}
    for number, group in enumerate(groups, 1):
        step = f"[{number}/{len(groups)}] {group[0].name}"
        tell(Text(step, step))
        title, own = ", ".join(path.name for path in group), folder / _free_name(group[0], taken)
        try:
            run(
                template,
                {**options, "input": list(map(str, group))},
                own,
                tell,
            )
            outcomes.append(Outcome(title, own, _themes(own)))
        except InputError as error:
            tell(Text(f"  Failed: {error.text}", f"  失败：{error.text.zh}"))
            outcomes.append(Outcome(title, own, [], error.text))
    words = [word for each in outcomes for theme in each.themes for word in theme]
    on_sample = workspace.if_sample([file for each in outcomes for file in manifest.inputs(each.folder)])
    with staging(folder) as stage:
        lang = options.get("lang") or (language_of(words) if words else language())
        (stage / INDEX).write_text(_index(outcomes, lang, on_sample), "utf-8")
        notes = publish_index(stage, folder)
    index = (folder / INDEX).resolve()
    for note in filter(None, (*notes, on_sample, Text(f"Index: {index}", f"目录：{index}"))):
        tell(note)
    if failed := sum(each.fault is not None for each in outcomes):
        raise InputError(f"{failed} of the exports failed. The index says why.", f"有 {failed} 份失败，原因见目录页。")


def _free_name(path: Path, taken: set[str]) -> str:
    name = stem = path.stem.strip(". ") or "export"
    while name.casefold() in taken:
        name = f"{stem}-{len(taken)}" if name == stem else f"{name}-"
    taken.add(name.casefold())
    return name


def _themes(folder: Path) -> list[list[str]]:
    themes: dict[str, list[str]] = {}
    with (folder / "communities.csv").open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            themes.setdefault(row["community"], []).append(row["word"])
    return [words[:5] for words in themes.values() if len(words) > 1][:5]


def _index(outcomes: list[Outcome], lang: str, on_sample: Text) -> str:
    def row(each: Outcome) -> str:
        if each.fault is not None:
            return (
                f'<td>{text(each.title, lang)}</td><td class="warning">{text(masked(each.fault.to(lang)), lang)}</td>'
            )
        themes = "<br>".join(text(", ".join(words), lang) for words in each.themes)
        return f'<td><a href="{quote(each.folder.name)}/{PAGE}">{text(each.title, lang)}</a></td><td>{themes}</td>'

    failed = sum(each.fault is not None for each in outcomes)
    made = len(outcomes) - failed
    title = Text(f"Reports: {made} made, {failed} failed", f"批量报告：成功 {made} 份，失败 {failed} 份").to(lang)
    head = Text("<th>Input</th><th>Leading themes</th>", "<th>输入</th><th>主要主题</th>").to(lang)
    remark = f'<p class="warning">{text(on_sample, lang)}</p>' if on_sample else ""
    rows = "".join(f"<tr>{row(each)}</tr>" for each in outcomes)
    table = f'<div class="table scroll"><table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>'
    return shell(title, lang, f"<h1>{title}</h1>{remark}{table}")
