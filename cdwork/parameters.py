"""Checks a running notebook's parameters, so that neither a slip nor a failed cell can pass for a result."""

import ast
import re
from collections.abc import Collection
from typing import Any, NamedTuple, NoReturn

from cdwork.messages import InputError, Text, joined, speak_in_notebook, suggestion, unknown
from cdwork.settings import OPTIONS, PARAMETER, Settings, is_default

INJECTED = "# Parameters\n"  # how papermill starts the cell that it adds
# By line and not by parsing, since a cell with a Chinese quotation mark must be recognised too.
ASSIGNMENT = re.compile(r"^([^\W\d]\w*) *[=＝](?!=)", re.MULTILINE)
STEPS = ("corpus", "net", "part")  # the report notebook's results, which must not outlive their run

TYPING = Text(
    'Put text between straight quotation marks, as in "data.xlsx", and an r before a Windows path, as in '
    'r"C:\\data.xlsx".',
    '文字两边要用英文引号，如 "data.xlsx"；引号以外的标点也要用英文的；Windows 路径前面要加 r，如 r"C:\\data.xlsx"。',
)


class Cell(NamedTuple):
    """A cell that has run: its code, and the error that it ended in."""

    code: str
    error: str | None

    @property
    def names(self) -> list[str]:
        return ASSIGNMENT.findall(self.code)


def check_parameters(*, strict: bool = False) -> Settings:
    """Check the running notebook's parameters, and return the options among them.

    It stops at a misspelt name and at a parameters cell that failed. With `strict`, that cell may set only a
    report's options. Later messages follow its `lang`.
    """
    from IPython import get_ipython

    if (shell := get_ipython()) is None:
        return Settings()
    variables = shell.user_ns
    speak_in_notebook(variables.get("lang"))
    if "report" not in variables or hasattr(type(variables["report"]), "findings"):
        variables["report"] = Unfinished(shell)
    for name in STEPS if strict else ():
        variables.pop(name, None)
    cells = _since_parameters(shell)
    own = cells[0].names if cells else []
    for cell in cells:
        if cell.code.startswith(INJECTED):
            # An options.yaml lists every option, even those that are newer than the notebook.
            given = [name for name in cell.names if not is_default(name, variables.get(name))]
            _refuse_unknown(given, OPTIONS if strict else own)
        elif cell is cells[0]:
            _check_typed(cell, strict)
        elif not cell.error and _sets_only_literals(cell):
            _check_typed(cell, strict=False)
    names = {name for cell in cells for name in cell.names}
    return Settings(**{name: variables[name] for name in OPTIONS if name in names and name in variables})


def _since_parameters(shell: Any) -> list[Cell]:
    """The cells that have run, from the latest run of the parameters cell on. That cell sets the most names."""
    history = shell.history_manager
    cells = [Cell(code, _error(history.exceptions.get(number))) for number, code in enumerate(history.input_hist_raw)]
    sizes = [len(cell.names) * ("input" in cell.names and not cell.code.startswith(INJECTED)) for cell in cells]
    versions = [number for number, size in enumerate(sizes) if 2 * size > max(sizes)]
    return cells[versions[-1] :] if versions else []


def _error(stored: dict[str, Any] | None) -> str | None:
    if stored is None:
        return None
    return stored["evalue"] if stored["ename"] == "InputError" else f"{stored['ename']}: {stored['evalue']}"


def _sets_only_literals(cell: Cell) -> bool:
    return all(
        isinstance(each, ast.Assign) and isinstance(each.value, ast.Constant | ast.List | ast.Dict)
        for each in statements(cell.code) or ()
    )


def _check_typed(cell: Cell, strict: bool) -> None:
    if cell.error:
        raise InputError(
            f"The parameters cell has an error ({cell.error}). {TYPING}",
            f"参数单元格有错误（{cell.error}）。{TYPING.zh}",
        )
    nodes = [node for each in statements(cell.code) or () for node in ast.walk(each)]
    used = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    unused = [name for name in cell.names if name not in used]  # the others help to spell a parameter's value
    _refuse_unknown(unused if strict else [name for name in unused if suggestion(name, OPTIONS, 0.8)], OPTIONS)


def _refuse_unknown(names: list[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise unknown(PARAMETER, name, known)


def statements(code: str) -> list[ast.stmt] | None:
    """A cell's statements, or None if it is not Python."""
    try:
        return ast.parse(code).body
    except SyntaxError:
        return None


class Unfinished:
    """Stands in for a notebook's `report` until the run makes a new one.

    Under Run All, JupyterLab may go on after a cell fails. The later cells then repeat that cell's message, where
    they would have shown and saved the last run's themes.
    """

    def __init__(self, shell: Any) -> None:
        self._errors, self._number = shell.history_manager.exceptions, len(shell.history_manager.input_hist_raw) - 1

    def _refuse(self) -> NoReturn:
        stopped = Text("No report was made, and nothing was saved.", "没有生成报告，也没有保存任何结果。")
        raise InputError(joined([stopped, _error(self._errors.get(self._number)) or ""]))

    findings = data = evidence = comparison = appendices = save = _refuse
