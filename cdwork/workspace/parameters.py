"""Reads a running notebook's parameters, and refuses a misspelt one."""

from collections.abc import Collection
from typing import Any

from cdwork.messages import speak_in_notebook, suggestion, unknown
from cdwork.settings import OPTIONS, PARAMETER
from cdwork.workspace.cell_code import INJECTED, assigned, sets_only_literals, used
from cdwork.workspace.notebook_watch import watch

# Version 1 of the report's notebook calls check_parameters, as a lesson does, but sets more options than this.
MOST_LESSON_OPTIONS = 15


def check_parameters(*, below: bool = False) -> None:
    """In a notebook, stop at a misspelt parameter or a failed parameters cell. Later messages follow its `lang`.

    Parameters
    ----------
    below
        Whether the parameters cell is still to come. A typing error in it is then explained there.

    Examples
    --------
    >>> check_parameters()  # outside a notebook there is nothing to check
    """
    if not below:
        checked_options(strict=False)
    elif run := watch():
        run.start_run()


def checked_options(strict: bool) -> dict[str, Any]:
    """The options that the notebook sets. If `strict`, its parameters cell may set nothing else."""
    if (run := watch()) is None:
        return {}
    variables = run.variables()
    options = {name: variables[name] for name in OPTIONS if name in variables}
    speak_in_notebook(options.get("lang"))
    run.makes_report |= strict or len(options) > MOST_LESSON_OPTIONS
    run.refuse_after_failure()
    for code in run.cells:
        if code == run.parameters:
            refuse_misspelt(code, strict)
        elif code.startswith(INJECTED):
            own = () if strict else variables.keys() - assigned(code)
            refuse_misspelt(code, strict, known={*OPTIONS, *own})
        elif sets_only_literals(code):
            refuse_misspelt(code, strict=False)
    return options


def refuse_misspelt(code: str, strict: bool, known: Collection[str] = OPTIONS) -> None:
    """Refuse a name that the cell sets and that nearly spells a known one. If `strict`, refuse any unknown name."""
    helping = used(code)  # such a name helps to spell a parameter's value
    for name in assigned(code):
        if name not in known and name not in helping and (strict or _is_slip(name, known)):
            raise unknown(PARAMETER, name, sorted(known))


def _is_slip(name: str, known: Collection[str]) -> bool:
    """A name such as `seeds` or `top_n` is more likely the user's own."""
    return bool(suggestion(name, [each for each in known if not name.startswith(each)], 0.8))
