"""Reads a file of options."""

from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

from cdwork.messages import InputError
from cdwork.workspace import manifest
from cdwork.workspace.shelves import open_shelves

OPTIONS_FILE, SECOND_OPTIONS_FILE = "options.yaml", "report-options.yaml"


def options_in(content: bytes, name: str) -> dict[str, Any]:
    options = parsed_yaml(content, name) or {}
    if not isinstance(options, dict):
        raise InputError(f"{name} must hold lines of the form 'name: value'.", f"{name} 的每一行应写成“名称: 值”。")
    return options


def options_of_report(folder: Path) -> dict[str, Any]:
    """The options that the report in this folder saved, or none. A killed save may have left them on a shelf."""
    for place, name in product((folder, *open_shelves(folder)), (SECOND_OPTIONS_FILE, OPTIONS_FILE)):
        if name in manifest.written(place):
            with suppress(OSError, InputError):
                return options_in((place / name).read_bytes(), name)
    return {}


def parsed_yaml(text: str | bytes, name: str) -> Any:
    import yaml

    try:
        return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))  # kept themes can be megabytes
    except yaml.YAMLError as error:
        cause = " ".join(str(error).split())
        raise InputError(
            f"{name} is not valid YAML in UTF-8: {cause}", f"{name} 不是有效的 UTF-8 编码的 YAML（{cause}）。"
        ) from None
