"""Runs the report notebook with papermill, and puts its files, its page and itself in a folder."""

import json
import logging
import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from cdwork import manifest
from cdwork.messages import InputError
from cdwork.publishing import staging
from cdwork.report.folder import PAGES, publish_report, refuse_foreign
from cdwork.report.page import render
from cdwork.report.parameters import INJECTED, assigned, refuse_unknown, word_files
from cdwork.workspace import BUNDLE

NOTEBOOK = BUNDLE / "notebooks" / "report.ipynb"


class RunFailed(RuntimeError):
    """The run broke off through no fault in the user's file or options."""


def declared_parameters() -> list[str]:
    cells = json.loads(NOTEBOOK.read_bytes())["cells"]
    return assigned("".join(next(cell for cell in cells if "parameters" in cell["metadata"].get("tags", ()))["source"]))


def run(inputs: Sequence[Path], folder: Path, parameters: Mapping[str, Any], tell: Callable[[str], None]) -> Path:
    """Make a report and return its page. Whatever goes wrong, an earlier report in `folder` stays whole."""
    refuse_unknown(parameters, declared_parameters())
    for path in inputs:
        if not path.exists():
            raise InputError(f"{path} does not exist. Check the name, and put it in quotes if it has spaces.")
    refuse_foreign(folder, PAGES)  # now, to spare the wait

    def given(spelling: Callable[[Path], str]) -> dict[str, Any]:
        lists = {name: spelling(path) for name, path in word_files(parameters).items()}
        if isinstance(model := parameters.get("vectors"), str) and Path(model).is_dir():
            lists["vectors"] = spelling(Path(model))
        return {**parameters, **lists, "input": list(map(spelling, inputs)), "output_dir": "."}

    with staging(folder) as stage:
        # The kernel works inside the stage, so every path must be absolute.
        notebook = _execute(given(lambda path: str(path.absolute())), stage, folder)
        _forget_paths(notebook, given(lambda path: path.resolve().name))
        (stage / "report.ipynb").write_text(json.dumps(notebook, ensure_ascii=False, indent=1), "utf-8")
        (stage / "report.html").write_text(render(notebook), "utf-8")
        for note in publish_report(stage, folder, manifest.inputs(stage)):
            tell(note)
    return folder / "report.html"


def _forget_paths(notebook: Any, parameters: dict[str, Any]) -> None:
    """Make the notebook fit to share: a path on this computer often holds its owner's name."""
    del notebook.metadata["papermill"]
    for cell in notebook.cells:
        if "injected-parameters" in cell.metadata.get("tags", ()):
            cell.source = INJECTED + "".join(f"{name} = {value!r}\n" for name, value in parameters.items())
        if "outputs" in cell:  # a warning starts with the path of its library
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]


def _execute(parameters: dict[str, Any], stage: Path, folder: Path) -> Any:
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
            await super().start_kernel(**options | {"cwd": str(stage), "stderr": subprocess.DEVNULL})

    for name in ("papermill", "asyncio"):  # after Ctrl-C, they log a traceback for each task left waiting
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        return papermill.execute_notebook(
            nbformat.read(NOTEBOOK, 4),  # not its path, in which papermill would read braces as a template
            None,
            parameters,
            kernel_manager_class=OwnKernel,
            progress_bar={"leave": False, "bar_format": "{desc} {percentage:3.0f}%|{bar:24}| {elapsed}"},
            request_save_on_cell_execute=False,
            autosave_cell_every=0,
            shutdown_kernel="immediate",
        )
    except papermill.PapermillExecutionError as error:
        if error.ename in ("InputError", "TooLarge"):
            raise InputError(error.evalue.replace("the folder .:", f"the folder {folder}:")) from None
        raise RunFailed(f"The report stopped at an unexpected {error.ename}: {error.evalue}") from error
    except RuntimeError as error:
        if not isinstance(error, DeadKernelError) and "Kernel" not in str(error):  # the latter, while starting
            raise
        raise RunFailed(
            "The Python process that was making the report died, perhaps for lack of memory. "
            "Try fewer words (--top). Earlier output is unchanged."
        ) from None
