"""What `cdwork report` does: runs a report's notebook with papermill, and puts it in the folder beside its results."""

import json
import logging
import re
import subprocess
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from cdwork import workspace
from cdwork.cli.templates import Template
from cdwork.messages import InputError, Text, joined, progress, said
from cdwork.report.folder import NOTEBOOK, PAGE, publish_report, refuse_foreign
from cdwork.workspace import manifest
from cdwork.workspace.cell_code import INJECTED
from cdwork.workspace.safe_writing import staging

# A quotation mark, a root, any folders, and the last name in the path.
QUOTED_PATH = re.compile(r"""(["'])"?(?:[A-Za-z]:[\\/]|~[\\/]|\\\\|/[\w.-]+/)(?:(?!\1).)*?([^\\/\n]+?)[\\/]*"?\1""")
STEPS = {
    "cd.Report(": Text("Finding themes", "发现主题"),
    ".findings(": Text("Checking them", "检验主题"),
    ".appendices(": Text("Drawing figures", "绘图"),
    ".save(": Text("Saving", "保存"),
}


def run(template: Template, options: Mapping[str, Any], folder: Path, tell: Callable[[Text], None]) -> Path:
    """Make a report and return its page. Whatever goes wrong, an earlier report in `folder` stays whole."""
    # A missing input or a foreign file would be found out later, but only after a wait.
    for path in map(Path, options.get("input") or ()):
        if workspace.find(path) is None:
            missing = Text(
                f"{path} does not exist. Check the name, and put it in quotes if it has spaces.",
                f"找不到 {path}。请检查名称；名称中有空格时，请用英文引号括起来。",
            )
            raise InputError(joined([missing, workspace.help_finding(path)]))
    with staging(folder) as stage:
        refuse_foreign(folder, [PAGE, NOTEBOOK])  # not before staging, which may bring back a lost manifest
        notebook = _execute(template, {**options, "output_dir": str(stage)}, folder)
        if not (stage / PAGE).exists():
            raise InputError(
                "The notebook saved no report in output_dir. It must pass that to cd.Report and call report.save().",
                "notebook 没有把报告保存到 output_dir。它应把 output_dir 传给 cd.Report，并调用 report.save()。",
            )
        _forget_paths(notebook, {**options, "output_dir": "."})
        (stage / NOTEBOOK).write_text(json.dumps(notebook, ensure_ascii=False, indent=1), "utf-8")
        for note in publish_report(stage, folder, manifest.inputs(stage)):
            tell(note)
    return folder / PAGE


def _forget_paths(notebook: Any, options: Mapping[str, Any]) -> None:
    """Make the notebook fit to share: a path on this computer often holds its owner's name."""
    del notebook.metadata["papermill"]
    for cell in notebook.cells:
        if "injected-parameters" in cell.metadata.get("tags", ()):  # where papermill wrote Chinese as escapes
            cell.source = INJECTED + "".join(f"{name} = {value!r}\n" for name, value in options.items())
        if cell.cell_type == "code":
            cell.source = QUOTED_PATH.sub(r"\1\2\1", cell.source)
            # A warning starts with the path of its library.
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]


def _execute(template: Template, parameters: dict[str, Any], folder: Path) -> Any:
    import nbformat
    import papermill
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient.exceptions import DeadKernelError

    class OwnKernel(AsyncKernelManager):
        """This interpreter's kernel, which a user's own "python3" kernel cannot shadow."""

        def __init__(self, **options: Any) -> None:
            super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)

        async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
            await super().start_kernel(**options | {"cwd": str(template.folder), "stderr": subprocess.DEVNULL})

    def advance(cell: Any, cell_index: int) -> None:
        for call, step in STEPS.items():
            if call in cell.source:
                bar.set_description_str(said(step))
        bar.update()

    for name in ("papermill", "asyncio"):  # after Ctrl-C, they log a traceback for each task left waiting
        logging.getLogger(name).setLevel(logging.CRITICAL)
    notebook = nbformat.reads(json.dumps(template.notebook), 4)  # not a path, whose braces papermill would fill in
    try:
        with progress(label=Text("Starting", "启动"), total=len(notebook.cells) + 2, delay=0) as bar:
            return papermill.execute_notebook(
                notebook,
                None,
                parameters,
                kernel_name="python3",
                kernel_manager_class=OwnKernel,
                progress_bar=False,
                on_cell_start=advance,
                request_save_on_cell_execute=False,
                autosave_cell_every=0,
                shutdown_kernel="immediate",
            )
    except papermill.PapermillExecutionError as error:
        if error.ename in ("InputError", "TooLarge"):
            raise InputError(error.evalue.replace(str(folder.resolve()), str(folder))) from None
        fault = f"{error.ename}: {error.evalue}"
        raise InputError(f"The report stopped at an unexpected {fault}", f"报告因意外错误而中止（{fault}）") from error
    except RuntimeError as error:
        if not isinstance(error, DeadKernelError) and "Kernel" not in str(error):  # the latter, while starting
            raise
        raise InputError(
            "The Python process that was making the report died, perhaps for lack of memory. "
            "Try fewer words (--top). Earlier output is unchanged.",
            "生成报告的 Python 进程意外退出，可能是内存不足。请用 --top 减少词数后再试。原有的结果没有改动。",
        ) from None
