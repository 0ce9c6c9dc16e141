"""Checks a running notebook's parameters, so that neither a slip nor a failed cell can pass for a result."""

import ast
import re
import warnings
from collections.abc import Collection
from typing import Any, NamedTuple, NoReturn

from cdwork.messages import InputError, Text, joined, speak_in_notebook, suggestion, unknown
from cdwork.settings import OPTIONS, PARAMETER, Settings, is_default

INJECTED = "# Parameters\n"  # how papermill starts the cell that it adds
ASSIGNMENT = re.compile(r"^([^\W\d]\w*) *[=＝](?!=)", re.MULTILINE)
STEPS = ("corpus", "net", "part")  # the report notebook's results, which must not outlive their run

TYPING = Text(
    'Put text between straight quotation marks, as in "data.xlsx", and an r before a Windows path, as in '
    'r"C:\\data.xlsx".',
    '文字两边要用英文引号，如 "data.xlsx"；引号以外的标点也要用英文的；Windows 路径前面要加 r，如 r"C:\\data.xlsx"。',
)


class Cell(NamedTuple):
    """A cell that has run: its code, the names that it sets, and the error that it ended in."""

    code: str
    names: list[str]
    error: str | None


def check_parameters() -> None:
    """In a notebook, stop at a misspelt parameter or a failed parameters cell. Later messages follow its `lang`."""
    _checked(strict=False)


def notebook_settings() -> Settings:
    """The report's options that the running notebook sets, checked. Its parameters cell may set nothing else."""
    return Settings(**_checked(strict=True))


def _checked(strict: bool) -> dict[str, Any]:
    from IPython import get_ipython

    if (shell := get_ipython()) is None:
        return {}
    variables, history = shell.user_ns, shell.history_manager
    speak_in_notebook(variables.get("lang"))
    if "report" not in variables or hasattr(type(variables["report"]), "findings"):
        variables["report"] = Unfinished(shell)
    for name in STEPS if strict else ():
        variables.pop(name, None)
    ran = [
        Cell(code, assigned(code), _error(history.exceptions.get(n))) for n, code in enumerate(history.input_hist_raw)
    ]
    parameters, *later = _since_parameters(ran)
    _check_typed(parameters, strict)
    known = list(OPTIONS) if strict else parameters.names
    for cell in later:
        if cell.code.startswith(INJECTED):
            # An options.yaml lists every option, even those that are newer than the notebook.
            _refuse_unknown([name for name in cell.names if not is_default(name, variables.get(name))], known)
        elif not cell.error and _sets_only_literals(cell):
            _check_typed(cell, strict=False)
        known = known if strict else [*known, *cell.names]
    names = {name for cell in (parameters, *later) for name in cell.names}
    return {name: variables[name] for name in OPTIONS if name in names and name in variables}


def _since_parameters(ran: list[Cell]) -> list[Cell]:
    """The cells from the latest run of the parameters cell on, so that a line deleted from it no longer counts.

    The kernel is not told which cell that is. It is the one that sets `input` and the most other names.
    """
    first = next((number for number, cell in enumerate(ran) if cell.names), 0)
    sizes = [len(cell.names) if "input" in cell.names and not cell.code.startswith(INJECTED) else 0 for cell in ran]
    versions = [number for number, size in enumerate(sizes) if 2 * size > max(sizes)]
    return ran[versions[-1] :] if versions else [ran[first]._replace(error=None), *ran[first + 1 :]]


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
    used = _names(cell.code, ast.Load)  # such a name helps to spell a parameter's value
    _refuse_unknown([name for name in cell.names if name not in used and (strict or _is_slip(name))], OPTIONS)


def _is_slip(name: str) -> bool:
    """A name such as `seeds` or `top_n` is more likely the user's own."""
    return bool(suggestion(name, [each for each in OPTIONS if not name.startswith(each)], 0.8))


def _refuse_unknown(names: list[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise unknown(PARAMETER, name, known)


def assigned(code: str) -> list[str]:
    """The names that a cell sets, or was meant to if it is not Python."""
    return ASSIGNMENT.findall(code) if statements(code) is None else _names(code, ast.Store)


def _names(code: str, use: type) -> list[str]:
    nodes = (node for each in statements(code) or () for node in ast.walk(each))
    return [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)]


def statements(code: str) -> list[ast.stmt] | None:
    """A cell's statements, or None if it is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):  # running the cell has warned of any odd escapes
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
