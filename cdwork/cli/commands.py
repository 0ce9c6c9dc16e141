"""The `cdwork` command. Heavy libraries load only inside the commands, so that help is quick."""

import json
import os
import re
import sys
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

import click

from cdwork import __version__, workspace
from cdwork.cli.console import Commands, Option, tell, write_list
from cdwork.messages import InputError, Text, said
from cdwork.settings import OPTIONS, Settings
from cdwork.workspace.launcher import add_launcher
from cdwork.workspace.saved_options import options_in, parsed_yaml

PATH = click.Path(path_type=Path, readable=False)
KINDS = {each.name: get_args(each.type) or (each.type,) for each in fields(Settings)}
# The flags that are not simply their option's name and one value.
FLAGS: dict[str, tuple[list[str], dict[str, Any]]] = {
    "output_dir": (["-o", "--output"], {"metavar": "FOLDER"}),
    "where": (["--where"], {"nargs": 2, "multiple": True, "metavar": "COLUMN VALUE"}),
    "directed": (["--directed/--undirected"], {}),
    "greyscale": (["--greyscale/--no-greyscale"], {}),
    "compare": (["--compare/--no-compare"], {}),
}


def option(*names: str, help: Text, **settings: Any) -> Any:
    return click.option(*names, cls=Option, help=help, **settings)


with_lang = option("--lang", metavar="zh|en", help=Text("The language to speak.", "提示信息的语言。"))


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command a flag for each option of `Settings`."""
    for name, about in reversed(OPTIONS.items()):
        if name != "input":
            flags, more = FLAGS.get(name, ([f"--{name.replace('_', '-')}"], {"metavar": "VALUE"}))
            command = option(*flags, name, help=about.help, default=None, **more)(command)
    return command


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    usage=Text("COMMAND ...", "命令 ..."),
    help=Text(
        "Find the themes in a matrix, a database's export or raw text. Start with: cdwork report FILE",
        "从矩阵、题录或原始文本中发现主题。可以从这条命令开始：cdwork report 文件",
    ),
)
@click.version_option(__version__, cls=Option, help=Text("Show the version.", "显示版本。"))
@with_lang
def main(lang: str | None) -> None:
    """`Commands` has already acted on `lang`."""


@main.command(
    usage=Text("[INPUT]... [OPTIONS]", "[输入]... [选项]"),
    help=Text(
        "Make a report from a file, a folder or a zip.\n"
        "In a workspace it runs notebooks/report.ipynb with its parameters, and the options below win over those.\n"
        "With no input it reads data/raw, or else the sample. `cdwork methods` lists the methods.",
        "根据文件、文件夹或 zip 生成报告。\n"
        "在工作区中会运行 notebooks/report.ipynb 并使用其中的参数，下列选项优先于这些参数。\n"
        "不指定输入时读取 data/raw，其中没有文件时使用示例。cdwork methods 列出可用的方法。",
    ),
)
@click.argument("inputs", nargs=-1)
@with_settings
@option(
    "-p", "pairs", nargs=2, multiple=True, metavar="NAME VALUE", help=Text("Any notebook parameter.", "设置任一参数。")
)
@option("-f", "--parameters", "file", type=PATH, help=Text("Options from a YAML file.", "从 YAML 文件读取选项。"))
@option(
    "--study",
    metavar="NAME",
    help=Text(
        "One of the workspace's studies, or one that was sent as a zip.", "工作区中的一项研究，或别人发来的研究压缩包。"
    ),
)
@option(
    "--batch",
    is_flag=True,
    help=Text("A report for each export, and an index.", "每份数据各生成一份报告，并生成目录。"),
)
def report(
    inputs: tuple[str, ...], pairs: Any, file: Path | None, study: str | None, batch: bool, where: Any, **flags: Any
) -> None:
    from cdwork.cli import report_command

    flags["lang"] = flags["lang"] or click.get_current_context().find_root().params["lang"]
    options = {name: _value(text, f"-p {name}") for name, text in pairs}
    options |= {name: _flag(name, value) for name, value in flags.items() if value is not None}
    if where:
        options["where"] = {name: _value(text, f"--where {name}") if text[:1] in "[{" else text for name, text in where}
    if inputs:
        options["input"] = list(inputs)
    if flags["output_dir"]:  # a shell's paths start from here
        options["output_dir"] = os.path.join(os.curdir, workspace.typed(flags["output_dir"]))  # noqa: PTH118
    if study and (file or batch or inputs):
        raise InputError(
            "A study has its own files and options, so --study takes no input, -f or --batch.",
            "研究有自己的数据和选项，因此 --study 不能与输入文件、-f 或 --batch 同时使用。",
        )
    stored = report_command.of_study(study, tell) if study else {}
    if file:
        stored = report_command.of_file(_options_in(file), file.parent, options.get("input"))
    report_command.report(stored | options, file.parent if file and not inputs else None, batch, tell)


def _options_in(file: Path) -> dict[str, Any]:
    try:
        return options_in(sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes(), str(file))
    except OSError as error:
        raise InputError(f"Cannot open {file}: {error.strerror}.", f"无法打开 {file}（{error.strerror}）。") from None


def _flag(name: str, value: str | bool) -> Any:
    """Where an option can be text it stays text, so that a word such as 007 or [图片] is not parsed."""
    may_be_text = str in KINDS[name] or Any in KINDS[name]
    mapping = (
        Any in KINDS[name]
        and name != "output_dir"
        and str(value).startswith(("{", "["))
        and not workspace.names_a_file(value)
    )
    return value if isinstance(value, bool) or (may_be_text and not mapping) else _value(value, f"--{name}")


def _value(text: str, name: str) -> Any:
    """A list or mapping; a number, switch or null where the text is exactly one; or else the text."""
    if text[:1] in "[{":
        return parsed_yaml(text, name)
    try:
        return json.loads(text.lower() if text.isalpha() else text) if text != "None" else None
    except ValueError:
        return float(text) if re.fullmatch(r"\.\d+", text) else text


@main.command(help=Text("List the methods, measures and pruning rules.", "列出可用的方法、关联度量和剪枝规则。"))
@with_lang
def methods(lang: str | None) -> None:
    from cdwork.graph.measures import MEASURES
    from cdwork.graph.pruning import RULES
    from cdwork.methods.detection import available
    from cdwork.methods.registry import METHODS

    page, options = click.HelpFormatter(max_width=100), available()["options"]
    ideas: dict[str, str] = {
        name: Text(
            f"{each.title}. {each.idea} Options: {options[name]}",
            f"{each.title.zh}：{each.idea.zh} 选项：{options[name]}",
        )
        for name, each in METHODS.items()
    }
    measures = {name: f"{said(each.title)}: {each.formula}" for name, each in MEASURES.items()}
    kept = {name: said(rule.title).format("LEVEL") for name, rule in RULES.items()}
    write_list(page, Text("Methods (--method)", "方法（--method）"), ideas)
    write_list(page, Text("Measures (--measure)", "关联度量（--measure）"), measures)
    write_list(
        page,
        Text("What pruning keeps (--prune)", "剪枝时保留（--prune）"),
        kept | {"none": Text("every edge", "全部的边")},
    )
    click.echo(page.getvalue(), nl=False)


@main.command(
    usage=Text("FOLDER", "文件夹"),
    help=Text(
        "Make a workspace with the notebooks, data/raw and data/processed.\nNothing is overwritten.",
        "新建工作区，内含 notebook、data/raw 和 data/processed。\n不会覆盖任何已有的文件。",
    ),
)
@click.argument("folder", type=PATH)
@with_lang
def new(folder: Path, lang: str | None) -> None:
    added, launcher = len(workspace.create(folder)), add_launcher(folder).name
    tell(
        Text(
            f"Added {added} notebooks to {folder}; any that were there are unchanged.\n"
            f'To open the workbench, double-click “{launcher}” there, or run: cdwork lab "{folder}"',
            f"已在 {folder} 中添加 {added} 个 notebook，原有的没有改动。\n"
            f'双击其中的“{launcher}”即可打开工作台，也可以运行 cdwork lab "{folder}"',
        )
    )


@main.command(
    context_settings={"ignore_unknown_options": True},
    usage=Text("[FOLDER] [JUPYTER OPTIONS]...", "[文件夹] [JupyterLab 的选项]..."),
    help=Text(
        "Open the workbench in JupyterLab, by default in the current folder.\nOnly this computer can reach it.",
        "在 JupyterLab 中打开工作台，默认使用当前文件夹。\n只有这台电脑能够访问。",
    ),
)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@with_lang
def lab(arguments: tuple[str, ...], lang: str | None) -> None:
    from cdwork.workbench.jupyter_lab import launch

    named = bool(arguments) and not arguments[0].startswith("-")
    folder = Path(arguments[0]) if named else workspace.root()
    if not folder.is_dir():
        raise InputError(
            f"{folder} is not a folder. Make a workspace with: cdwork new {folder}",
            f"没有 {folder} 这个文件夹。可以运行 cdwork new {folder} 新建工作区。",
        )
    launch(folder, list(arguments[named:]))
