"""Themes from co-word matrices: read a file, build its network, detect communities, show the evidence."""

import sys
from types import ModuleType
from typing import Any

from cdwork._util.garbage import imported

__version__ = "0.1.0"

# Each name loads on first use, so that `import cdwork` and `cdwork --help` are quick.
_HOMES = {
    "InputError": "messages",
    "Corpus": "model",
    "Network": "model",
    "Partition": "model",
    "read": "steps.read",
    "run": "steps.run",
    "assign": "analysis.new_documents",
    "Study": "workspace.study",
    "studies": "workspace.study",
    "edit": "edit.edits",
    "network": "graph.build",
    "lfr": "graph.lfr",
    "available": "methods.detection",
    "detect": "methods.detection",
    "cut": "methods.detection",
    "revise": "edit.themes",
    "app": "workbench.page",
    "evaluate": "evidence.scores",
    "stability": "evidence.stability",
    "significance": "evidence.significance",
    "sweep": "evidence.sweep",
    "compare": "evidence.comparison",
    "themes": "analysis.themes",
    "bridges": "analysis.themes",
    "strategic": "analysis.themes",
    "synonyms": "analysis.synonyms",
    "documents": "analysis.documents",
    "summary": "analysis.structure",
    "centrality": "analysis.structure",
    "frequencies": "analysis.matrices",
    "matrix": "analysis.matrices",
    "mds": "analysis.matrices",
    "periods": "analysis.time.periods",
    "trends": "analysis.time.trends",
    "timeline": "analysis.time.trends",
    "bursts": "analysis.time.bursts",
    "evolution": "analysis.time.evolution",
    "crosstab": "analysis.groups.differences",
    "distinctive": "analysis.groups.differences",
    "leaders": "analysis.literature.leaders",
    "coauthors": "analysis.literature.leaders",
    "context": "analysis.context",
    "describe": "report.writeup.methods",
    "view": "plot.explorer",
    "Report": "report.document",
    "check_parameters": "workspace.parameters",
    "notebook_settings": "steps.notebook_settings",
    "Settings": "settings",
    "sample": "workspace",
    "save": "export",
}
__all__ = ["plot", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'cdwork' has no attribute {name!r}")
    module = imported(f"cdwork.{_HOMES.get(name, name)}")
    return module if name == "plot" else getattr(module, name)


def __dir__() -> list[str]:
    return sorted(__all__)


class _Package(ModuleType):
    def __setattr__(self, name: str, value: Any) -> None:
        """Importing the folder `edit` would otherwise put it in the place of the function `edit`."""
        if not (name in _HOMES and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
