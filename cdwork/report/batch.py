"""A report for each of many exports, and an index page."""

import csv
from collections.abc import Callable, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from cdwork.messages import InputError, Text
from cdwork.privacy import masked
from cdwork.publishing import staging
from cdwork.readers import exports
from cdwork.report.folder import INDEX, publish_index
from cdwork.report.page import shell
from cdwork.report.parameters import refuse_unknown
from cdwork.report.running import RunFailed, declared_parameters, run


def run_all(inputs: Sequence[Path], folder: Path, parameters: Mapping[str, Any], tell: Callable[[str], None]) -> int:
    """Carry on past any export that fails, and return how many did."""
    refuse_unknown(parameters, declared_parameters())
    missing = [[path] for path in inputs if not path.exists()]
    present = [path for path in inputs if path.exists()]
    groups = (exports(present) if present else []) + missing
    rows, taken, failed, chinese = [], {INDEX}, 0, False
    for number, group in enumerate(groups, 1):
        name = stem = group[0].stem.strip(". ") or "export"
        while name.casefold() in taken:
            name = f"{stem}-{len(taken)}" if name == stem else f"{name}-"
        taken.add(name.casefold())
        tell(f"[{number}/{len(groups)}] {group[0].name}")
        title = escape(", ".join(path.name for path in group))
        try:
            page = run(group, folder / name, parameters, tell)
        except (InputError, RunFailed) as error:
            tell(f"  Failed: {error}")
            failed += 1
            rows.append(f'<tr><td>{title}</td><td class="warning">{escape(masked(str(error)))}</td></tr>')
        else:
            chinese |= '<html lang="zh' in page.read_text("utf-8")[:100]
            rows.append(
                f'<tr><td><a href="{quote(name)}/report.html">{title}</a></td><td>{_themes(page.parent)}</td></tr>'
            )

    lang = parameters.get("lang") or ("zh" if chinese else "en")
    made = len(groups) - failed
    title = Text(f"Reports: {made} made, {failed} failed", f"批量报告：成功 {made} 份，失败 {failed} 份").to(lang)
    head = Text("<th>Input</th><th>Leading themes</th>", "<th>输入</th><th>主要主题</th>").to(lang)
    body = f"<h1>{title}</h1><table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    with staging(folder) as stage:
        (stage / INDEX).write_text(shell(title, lang, body), "utf-8")
        for note in publish_index(stage, folder):
            tell(note)
    return failed


def _themes(folder: Path) -> str:
    themes: dict[str, list[str]] = {}
    with (folder / "communities.csv").open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            themes.setdefault(row["community"], []).append(row["word"])
    return "<br>".join(escape(", ".join(words[:5])) for words in list(themes.values())[:5])
