"""Settles what `cdwork report` was asked for: its notebook, options, inputs and folder."""

import ast
import copy
import os
import signal
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from cdwork import workspace
from cdwork.cli.notebook_run import run
from cdwork.cli.templates import OWN, UPDATED, Template
from cdwork.messages import InputError, Text, speaking
from cdwork.report.folder import CHAPTER, own_file
from cdwork.settings import OPTIONS, Settings
from cdwork.workspace import input_places, manifest

MAY_BE_FILES = ("drop", "synonyms", "stop_words", "user_words")
RUNNING_OWN = Text(f"Running {OWN.as_posix()} with its parameters.", f"正在运行 {OWN.as_posix()}，并使用其中的参数。")


def report(options: Mapping[str, Any], options_folder: Path | None, batch: bool, tell: Callable[[Text], None]) -> None:
    """`options` win over the notebook's parameters. `options_folder` is where their file lay, if they had one."""
    # jsonschema, under papermill, would spend over a second on this optional grammar that notebooks never use.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it too cleans up
    # A workspace's parameters were tuned to its own data, and a batch reads other people's.
    found = Template.bundled() if batch else Template.of_workspace()
    with speaking(options.get("lang", found.value("lang"))):
        template = found.taking(options)
        Settings.of({name: value for name, value in options.items() if name in OPTIONS})  # now, to spare the wait
        options, folder = _located(options, options_folder), _folder(options, found)
        if batch:
            from cdwork.cli.batch import run_all

            return run_all(template, options, folder, tell)
        if template.own:
            tell(RUNNING_OWN if template is found else UPDATED)
        page = run(template, options, folder, tell)
        if remark := workspace.if_sample(manifest.inputs(folder)):
            tell(remark)
        draft = own_file(folder, CHAPTER).resolve()
        tell(Text(f"Draft chapter: {draft}", f"论文初稿：{draft}"))
        tell(Text(f"Report: {page.resolve()}", f"报告：{page.resolve()}"))


def of_study(name: str, tell: Callable[[Text], None]) -> dict[str, Any]:
    """A study's options. Every option is given, so that those of a workspace's notebook cannot change the result."""
    from cdwork.model.steps import plain
    from cdwork.workspace.study import Study

    if name.lower().endswith(".zip"):
        study = Study.unpack(name)
        tell(Text(f"Added the study {study.name} to this workspace.", f"已把研究“{study.name}”加入这个工作区。"))
    else:
        study = Study(name)
    return {option: plain(getattr(study.settings, option)) for option in OPTIONS}


def of_file(options: dict[str, Any], folder: Path, input: Any) -> dict[str, Any]:
    """A file's options. Those of format version 2 get back the themes that their names and revisions were made on."""
    if "steps" in options or not any(options.get(name) for name, about in OPTIONS.items() if about.stage == "revising"):
        return options
    from cdwork.model.steps import plain
    from cdwork.steps.plan import shorthand
    from cdwork.steps.version2.options import upgraded
    from cdwork.steps.version2.report import is_version2

    if not is_version2(options):
        return options
    located = _located(options, folder) | ({"input": _located({"input": input}, None)["input"]} if input else {})
    reports = [folder, workspace.output_folder(options.get("output_dir"))]
    settings = Settings.of(shorthand(upgraded(located, reports)) | Settings.of(located).reporting)
    return {name: plain(getattr(settings, name)) for name in OPTIONS if name in options or name == "steps"}


def _located(options: Mapping[str, Any], options_folder: Path | None) -> dict[str, Any]:
    """The options with whole paths, since the kernel may start in another folder."""

    def whole(name: Any) -> str:
        path = workspace.typed(str(name))
        found = workspace.find(path) if options_folder is None else input_places.recall(str(name), options_folder)
        return os.fspath(found.absolute()) if found and os.path.exists(found) else str(name)  # noqa: PTH110

    located = copy.deepcopy(dict(options))
    if inputs := options.get("input"):
        located["input"] = list(map(whole, inputs if isinstance(inputs, list) else [inputs]))
    for name in MAY_BE_FILES:
        if workspace.names_a_file(options.get(name)):
            located[name] = whole(options[name])
    for each in input_places.with_vectors(located):
        each["vectors"] = whole(each["vectors"])
    return located


def _folder(options: Mapping[str, Any], template: Template) -> Path:
    given = options.get("output_dir") or template.value("output_dir")
    if isinstance(given, ast.expr):
        raise InputError(
            f"{OWN.as_posix()} computes its output_dir, so name the folder with -o.",
            f"{OWN.as_posix()} 中的 output_dir 是计算得到的，请用 -o 指定文件夹。",
        )
    if not options.get("output_dir") and given and str(given).startswith("."):
        return template.folder / str(given)
    return workspace.output_folder(str(given) if given else None)
