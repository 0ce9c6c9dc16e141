"""A report notebook's parameters, as settings. Nothing slow is imported until their language is known."""

from typing import Any

from cdwork.settings import Settings
from cdwork.workspace.parameters import checked_options


class NotebookSettings(Settings):
    """Where they repeat a name, revision or exclusion of the report in their folder, `cdwork.run` continues it."""

    @property
    def revising(self) -> dict[str, Any]:
        """A notebook of format version 2 takes the first four steps itself, and passes these to the last."""
        from cdwork.steps.run import continuing, run

        if self.steps is not None or continuing(self):
            return {"revisions": [lambda _: run(self)]}
        return super().revising


def notebook_settings() -> Settings:
    """The report's options that the running notebook sets, checked. Its parameters cell may set nothing else.

    From then on, after any cell fails, no report is shown or saved until the parameters cell has run again.

    Returns
    -------
    Settings
        For `run`. Outside a notebook they are the defaults.

    Examples
    --------
    >>> notebook_settings().changed()
    {}
    """
    return NotebookSettings(**checked_options(strict=True))
