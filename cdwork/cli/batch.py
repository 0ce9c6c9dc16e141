"""A report for each student's export, and an index page that accounts for all that was handed in."""

import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from cdwork import workspace
from cdwork.cli.notebook_run import run
from cdwork.cli.submissions import Submission, submissions
from cdwork.cli.templates import Template
from cdwork.messages import InputError, Text, language, language_of
from cdwork.report.folder import CHAPTER, INDEX, PAGE, SUMMARY, own_file, publish_index
from cdwork.report.render.page import shell, text
from cdwork.text.privacy import masked
from cdwork.workspace import manifest
from cdwork.workspace.safe_writing import staging

HEADER = (
    Text("Handed in", "提交内容"),
    Text("Verdict", "检验结论"),
    Text("Themes", "主题数"),
    Text("Leading themes", "主要主题"),
)
VERDICTS = {
    True: Text("stronger than chance", "结构显著"),
    False: Text("no evidence of themes", "未发现主题结构"),
    None: Text("not tested", "未检验"),
}
MOST_SHOWN = 5  # themes


class Outcome(NamedTuple):
    """What became of one submission: its report's folder and summary.json, or else its fault."""

    title: str
    folder: Path
    summary: dict[str, Any]
    fault: Text | None = None


def run_all(template: Template, options: Mapping[str, Any], folder: Path, tell: Callable[[Text], None]) -> None:
    """Carry on past any submission that fails, and raise at the end if any did."""
    handed_in = submissions(list(map(Path, options.get("input") or workspace.default_input())), folder)
    outcomes, taken = [], {INDEX}
    for number, each in enumerate(handed_in, 1):
        step = f"[{number}/{len(handed_in)}] {each.title}"
        tell(Text(step, step))
        own = folder / _free_name(each, taken)
        try:
            if each.fault is not None:
                raise InputError(each.fault)
            run(template, {**options, "input": list(map(os.fspath, each.paths))}, own, tell)
            outcomes.append(Outcome(each.title, own, json.loads(own_file(own, SUMMARY).read_bytes())))
        except InputError as error:
            tell(Text(f"  Failed: {error.text}", f"  失败：{error.text.zh}"))
            outcomes.append(Outcome(each.title, own, {}, error.text))
    words = [word for each in outcomes for theme in each.summary.get("themes", ()) for word in theme["words"]]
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


def _free_name(submission: Submission, taken: set[str]) -> str:
    name = stem = submission.stem.replace("/", "-").strip(". ") or "export"
    while name.casefold() in taken:
        name = f"{stem}-{len(taken)}" if name == stem else f"{name}-"
    taken.add(name.casefold())
    return name


def _index(outcomes: list[Outcome], lang: str, on_sample: Text) -> str:
    failed = sum(each.fault is not None for each in outcomes)
    made = len(outcomes) - failed
    title = Text(f"Reports: {made} made, {failed} failed", f"批量报告：成功 {made} 份，失败 {failed} 份").to(lang)
    head = "".join(f"<th>{name.to(lang)}</th>" for name in HEADER)
    remark = f'<p class="warning">{text(on_sample, lang)}</p>' if on_sample else ""
    rows = "".join(f"<tr>{_cells(each, lang)}</tr>" for each in outcomes)
    table = f'<div class="table scroll"><table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>'
    return shell(title, lang, f"<h1>{title}</h1>{remark}{table}")


def _cells(outcome: Outcome, lang: str) -> str:
    title, folder = text(outcome.title, lang), quote(outcome.folder.name)
    if outcome.fault is not None:
        return f'<td>{title}</td><td class="warning" colspan="3">{text(masked(outcome.fault.to(lang)), lang)}</td>'
    significant, themes = outcome.summary["significant"], outcome.summary["themes"]
    verdict = VERDICTS[significant].to(lang)
    if significant is not None:
        verdict += f"<br>p = {outcome.summary['p_value']:.3f}"
    count, comma = str(len(themes)), Text(", ", "、").to(lang)
    if themes and themes[0]["stable"] is not None:
        stable = sum(theme["stable"] for theme in themes)
        count += Text(f" ({stable} stable)", f"（{stable} 个稳定）").to(lang)
    leading = "<br>".join(text(comma.join(theme["words"]), lang) for theme in themes[:MOST_SHOWN])
    if significant is False:  # its groups are noise
        count = leading = "–"
    links = (
        f'<a href="{folder}/{PAGE}">{title}</a><br><a href="{folder}/{own_file(outcome.folder, CHAPTER).name}">Word</a>'
    )
    return f'<td>{links}</td><td>{verdict}</td><td>{count}</td><td class="long">{leading}</td>'
