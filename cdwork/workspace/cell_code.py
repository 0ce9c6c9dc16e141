"""What a notebook cell's code sets and uses, read without running it."""

import ast
import re
import warnings

INJECTED = "# Parameters\n"  # how papermill starts the cell that it adds
ASSIGNMENT = re.compile(r"^([^\W\d]\w*) *[=＝](?!=)", re.MULTILINE)


def statements(code: str) -> list[ast.stmt] | None:
    """A cell's statements, or None if it is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):  # running the cell warns of any odd escapes
            return ast.parse(code).body
    except SyntaxError:
        return None


def assigned(code: str) -> list[str]:
    """The names that a cell sets, or was meant to if it is not Python."""
    return ASSIGNMENT.findall(code) if statements(code) is None else _names(code, ast.Store)


def used(code: str) -> list[str]:
    return _names(code, ast.Load)


def sets_only_literals(code: str) -> bool:
    parsed = statements(code)
    return parsed is not None and all(
        isinstance(each, ast.Assign) and isinstance(each.value, ast.Constant | ast.List | ast.Dict) for each in parsed
    )


def _names(code: str, use: type) -> list[str]:
    nodes = (node for each in statements(code) or () for node in ast.walk(each))
    return [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)]
