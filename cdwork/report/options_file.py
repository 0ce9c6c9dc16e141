"""options.yaml: a report's settings, written so that they give it again and name no folder on this computer."""

import datetime
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml

from cdwork import workspace
from cdwork.messages import NOTHING, Text, listing
from cdwork.report import places
from cdwork.settings import OPTIONS, Settings

IN_PYTHON = "(made in Python)"  # for what YAML cannot hold; no option takes it, so it cannot pass unnoticed


def written(settings: Settings) -> dict[str, Any]:
    """Every option as a plain value, but for the folder to write to."""
    values = {name: _plain(getattr(settings, name)) for name in OPTIONS if name != "output_dir"}
    if isinstance(settings.input, list):
        stood_in = list(map(Path, settings.input)) == workspace.default_input() == workspace.sample()
        values["input"] = None if stood_in else list(places.named(settings.input))
    if folder := places.model_folder(settings):
        (values["vectors"],) = places.named(folder)
    elif not isinstance(settings.vectors, str | None):
        values["vectors"] = IN_PYTHON
    return values


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping | pd.Series):
        return {_plain(name): _plain(each) for name, each in value.items()}
    if isinstance(value, list | tuple | range | set):
        return [_plain(each) for each in (sorted(value) if isinstance(value, set) else value)]
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, str | datetime.date):
        return str(value)
    return value if isinstance(value, int | float | None) else IN_PYTHON


def how_to_repeat(settings: Settings) -> Text:
    if gaps := [name for name, value in written(settings).items() if IN_PYTHON in str(value)]:
        return Text(
            f"options.yaml holds this report's options, but not all that was done in Python ({listing(gaps)}). "
            "To make it again, run that Python again.",
            f"options.yaml 记录了本报告的选项，但无法完整记录在 Python 中完成的部分"
            f"（{listing(gaps, separator='、')}）。"
            "如需复现，请重新运行相应的 Python 代码。",
        )
    return Text(
        "The same files, options and versions give the same report. To make it again, run: "
        "cdwork report -f options.yaml",
        "使用相同的文件、选项和软件版本即可得到相同的报告。如需复现，请运行：cdwork report -f options.yaml",
    )


def options_yaml(settings: Settings, lang: str, remark: Text = NOTHING) -> str:
    """Every option is listed, so that those of a workspace's notebook cannot change the result."""
    return as_yaml(written(settings), lang, [each.to(lang) for each in (remark, how_to_repeat(settings)) if each])


def as_yaml(values: Mapping[str, Any], lang: str, remarks: list[str]) -> str:
    """Plain values, each under its help."""
    lines = [f"# {remark}\n" for remark in remarks]
    for name, value in values.items():
        line = yaml.safe_dump({name: value}, allow_unicode=True, sort_keys=False)
        lines.append(f"\n# {OPTIONS[name].help.to(lang)}\n{line}")
    return "".join(lines)
