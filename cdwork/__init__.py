"""Themes from co-word matrices: read a file, build its network, detect communities, show the evidence."""

import importlib
from typing import Any

__version__ = "0.1.0"

# Each name loads on first use, so that `import cdwork` and `cdwork --help` are quick.
_HOMES = {
    "InputError": "messages",
    "Corpus": "model",
    "Network": "model",
    "Partition": "model",
    "read": "readers",
    "edit": "readers",
    "network": "graph.build",
    "lfr": "graph.lfr",
    "available": "methods.detection",
    "detect": "methods.detection",
    "cut": "methods.detection",
    "evaluate": "analysis.scores",
    "stability": "analysis.stability",
    "significance": "analysis.significance",
    "sweep": "analysis.sweep",
    "compare": "analysis.comparison",
    "themes": "analysis.theme_tables",
    "bridges": "analysis.theme_tables",
    "strategic": "analysis.theme_tables",
    "synonyms": "analysis.synonyms",
    "documents": "analysis.texts",
    "summary": "analysis.structure",
    "centrality": "analysis.structure",
    "frequencies": "analysis.matrices",
    "matrix": "analysis.matrices",
    "mds": "analysis.matrices",
    "describe": "analysis.write_up",
    "view": "plot.explorer",
    "Report": "report.document",
    "check_parameters": "report.parameters",
    "sample": "workspace",
    "save": "export",
}
__all__ = ["plot", *_HOMES]


def __getattr__(name: str) -> Any:
    if name == "plot":
        return importlib.import_module("cdwork.plot")
    if name not in _HOMES:
        raise AttributeError(f"module 'cdwork' has no attribute {name!r}")
    return getattr(importlib.import_module(f"cdwork.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
