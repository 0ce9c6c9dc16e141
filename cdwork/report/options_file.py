"""options.yaml: a report's settings, written so that they give it again and name no folder on this computer."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from cdwork import workspace
from cdwork.messages import NOTHING, Text, listing
from cdwork.model.steps import IN_PYTHON, plain
from cdwork.settings import OPTIONS, Settings
from cdwork.workspace import input_places


def written(settings: Settings) -> dict[str, Any]:
    """Every option as a plain value, but for the folder to write to."""
    values = {name: plain(getattr(settings, name)) for name in OPTIONS if name != "output_dir"}
    if isinstance(settings.input, list):
        stood_in = list(map(Path, settings.input)) == workspace.default_input() == workspace.sample()
        values["input"] = None if stood_in else list(input_places.named(settings.input))
    for step in values["steps"] or ():
        step.pop("files", None)  # the step holds their words
    for options in input_places.with_vectors(values):
        if folder := input_places.model_folder(options["vectors"]):
            (options["vectors"],) = input_places.named(folder)
    return values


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
        compact = None if name == "steps" and value else False  # a theme's words then share a line
        line = yaml.safe_dump({name: value}, allow_unicode=True, sort_keys=False, default_flow_style=compact)
        lines.append(f"\n# {OPTIONS[name].help.to(lang)}\n{line}")
    return "".join(lines)
