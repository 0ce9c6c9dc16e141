"""A notebook's parameters: catches a misspelt one, at which papermill only warns."""

import ast
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from cdwork.messages import unknown

INJECTED = "# Parameters\n"  # how papermill starts the cell that it adds


def assigned(code: str) -> list[str]:
    """The names that a cell of plain assignments sets."""
    try:
        statements = ast.parse(code).body
    except SyntaxError:  # a cell with IPython's own syntax
        return []
    targets = [target for each in statements if isinstance(each, ast.Assign) for target in each.targets]
    return [target.id for target in targets if isinstance(target, ast.Name)]


def word_files(parameters: Mapping[str, Any]) -> dict[str, Path]:
    """The parameters that name a file of words, where they could also have listed the words."""
    given = {name: parameters.get(name) for name in ("drop", "synonyms", "stop_words", "user_words")}
    paths = {name: Path(str(text).strip('"')) for name, text in given.items() if isinstance(text, str | Path)}
    paths = {name: path.expanduser() if path.parts[:1] == ("~",) else path for name, path in paths.items()}
    # Unlike Path.is_file, this does not raise on a list of words too long to be a name.
    return {name: path for name, path in paths.items() if os.path.isfile(path)}  # noqa: PTH113


def refuse_unknown(given: Iterable[str], known: list[str]) -> None:
    for name in given:
        if name not in known:
            raise unknown("parameter", name, known)


def check_parameters() -> None:
    """In a notebook run by papermill, refuse any parameter that the notebook does not declare."""
    from IPython import get_ipython

    shell = get_ipython()
    cells = shell.user_ns.get("In", []) if shell else []
    for position, code in enumerate(cells):
        if code.startswith(INJECTED):
            refuse_unknown(assigned(code), [name for earlier in cells[:position] for name in assigned(earlier)])
            return


def model_name(vectors: Any) -> str:
    """The option `vectors` as a report shows it: a model's name, but not its path or an array."""
    if not isinstance(vectors, str | Path):
        return f"({type(vectors).__name__})"
    return Path(vectors).name if Path(vectors).is_dir() else str(vectors)
