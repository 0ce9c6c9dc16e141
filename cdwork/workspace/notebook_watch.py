"""Follows a notebook's cells as they run, so that no report is shown or saved after one has failed.

After a failure the kernel drops only the cells that it has received by then. Under Run All, the cell that makes the
report may be dropped and the one that saves it still run. So the report asks the watch, and no cell has to.
"""

import secrets
import sys
from html import escape
from typing import Any

from cdwork.messages import NOTHING, InputError, Text, joined
from cdwork.settings import OPTIONS
from cdwork.workspace.cell_code import INJECTED, assigned

WATCH = "cdwork_watch"  # its key in the shell's `meta`, which IPython leaves to extensions

TYPING = Text(
    'Put text between straight quotation marks, as in "data.xlsx", and an r before a Windows path, as in '
    'r"C:\\data.xlsx".',
    '文字两边要用英文引号，如 "data.xlsx"；引号以外的标点也要用英文的；Windows 路径前面要加 r，如 r"C:\\data.xlsx"。',
)
STOPPED = Text("A cell failed, so no report is shown or saved.", "有单元格出错，因此不显示、也不保存报告。")
RUN_AGAIN = Text(
    "Put it right, then choose Run → Run All Cells.", "改正后，请选择 Run → Run All Cells（运行全部单元格）。"
)


class Watch:
    """A notebook's current run. A new one starts when the parameters cell comes round again.

    Attributes
    ----------
    cells, parameters
        The code of this run's cells, and of its parameters cell.
    failure, mistyped
        What went wrong first in this run, and whether a cell had a typing error.
    makes_report
        Whether every failure counts. In a lesson or a notebook of one's own, only mistyped parameters do.
    """

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.cells: list[str] = []
        self.parameters: str | None = None
        self.failure: Text | None = None
        self.mistyped = False
        self.makes_report = False
        self._outdated: set[str] = set()
        if previous := shell.last_execution_result:  # in a stored notebook or a lesson, the parameters cell
            self._before_cell(previous.info)
            self._note_failure(previous.error_before_exec or previous.error_in_exec)
        if running := shell.displayhook.exec_result:
            self._before_cell(running.info)
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)

    def start_run(self) -> None:
        """Forget all but the cell that is running."""
        self.cells = self.cells[-1:]
        self.parameters = None
        self.failure = None
        self.mistyped = False
        self._outdated = self.shell.user_ns.keys() - assigned("".join(self.cells))

    def variables(self) -> dict[str, Any]:
        """The notebook's variables, without those that only an earlier run has set."""
        return {name: value for name, value in self.shell.user_ns.items() if name not in self._outdated}

    def refuse_after_failure(self) -> None:
        if self.failure is not None and (self.makes_report or self.mistyped):
            raise InputError("\n".join(_both_languages(joined([STOPPED, self.failure, RUN_AGAIN]))))

    def _before_cell(self, cell: Any) -> None:
        code = cell.raw_cell
        options_so_far = OPTIONS.keys() & (assigned(self.parameters) if self.parameters else self.variables())
        self.cells.append(code)
        self._outdated -= set(assigned(code))
        if _is_parameters_cell(cell, expected={"input", *options_so_far}):
            if self.parameters or options_so_far:
                self.start_run()
            self.parameters = code

    def _after_cell(self, result: Any) -> None:
        error = (result.error_before_exec or result.error_in_exec) if result else KeyboardInterrupt()
        if getattr(self.shell, "_last_traceback_during_displayhook", False):  # a failure only to ipykernel
            error = error or sys.last_value
        self._note_failure(error)
        if self._is_typing_error(error):
            _show_in_view(joined([STOPPED, TYPING, RUN_AGAIN]))

    def _note_failure(self, error: BaseException | None) -> None:
        if self._is_typing_error(error):
            self.mistyped = True
        if error is not None and self.failure is None:
            self.failure = joined([_described(error), TYPING if self.mistyped else NOTHING])

    def _is_typing_error(self, error: BaseException | None) -> bool:
        """Text without quotation marks is a NameError, and text between Chinese ones a SyntaxError."""
        if self.cells[-1:] == [self.parameters]:
            return isinstance(error, SyntaxError | NameError)
        return self.makes_report and isinstance(error, SyntaxError)


def watch() -> Watch | None:
    """The running notebook's watch, which the first call sets going. None outside a notebook."""
    if (shell := _shell()) is None:
        return None
    if WATCH not in shell.meta:
        shell.meta[WATCH] = Watch(shell)
    return shell.meta[WATCH]


def refuse_after_failed_cell() -> None:
    """Raise if a notebook is watched and a cell has failed in its current run."""
    if (shell := _shell()) is not None and WATCH in shell.meta:
        shell.meta[WATCH].refuse_after_failure()


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _is_parameters_cell(cell: Any, expected: set[str]) -> bool:
    """JupyterLab sends a cell's tags. Without them, it is a cell that sets three quarters of the expected options."""
    tags = (getattr(cell, "cell_meta", None) or {}).get("tags", ())
    share = len(expected.intersection(assigned(cell.raw_cell))) / len(expected)
    return "parameters" in tags or (share >= 0.75 and not cell.raw_cell.startswith(INJECTED))


def _described(error: BaseException) -> Text:
    if isinstance(error, InputError):
        return error.text
    fault = f"{type(error).__name__}: {error}".removesuffix(": ")
    return Text(f"The error was {fault}.", f"错误为 {fault}。")


def _both_languages(text: Text) -> tuple[str, str]:
    """The cell that sets `lang` may be the one that failed."""
    return text.zh, str(text)


def _show_in_view(text: Text) -> None:
    """Run All scrolls to the last cell, so the message scrolls back to itself."""
    from IPython.display import display

    name = f"cdwork-{secrets.token_hex(4)}"
    lines = _both_languages(text)
    style = "padding: 6px 14px; font-weight: 600; border-left: 4px solid #c8402f"
    message = f'<div id="{name}" style="{style}">{"<br>".join(map(escape, lines))}</div>'
    scroll = f'setTimeout(() => document.getElementById("{name}")?.scrollIntoView({{block: "center"}}), 500)'
    display({"text/html": f"{message}<script>{scroll}</script>", "text/plain": "\n".join(lines)}, raw=True)
