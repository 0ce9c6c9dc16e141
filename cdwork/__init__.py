"""Themes from co-word matrices: read a file, build its network, detect communities, show the evidence."""

from typing import Any

from cdwork.garbage import imported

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
    "revise": "revising",
    "app": "workbench.page",
    "evaluate": "evidence.scores",
    "stability": "evidence.stability",
    "significance": "evidence.significance",
    "sweep": "evidence.sweep",
    "compare": "evidence.comparison",
    "themes": "tables.themes",
    "bridges": "tables.themes",
    "strategic": "tables.themes",
    "synonyms": "tables.synonyms",
    "documents": "tables.documents",
    "summary": "tables.structure",
    "centrality": "tables.structure",
    "frequencies": "tables.matrices",
    "matrix": "tables.matrices",
    "mds": "tables.matrices",
    "periods": "tables.periods",
    "trends": "tables.time",
    "timeline": "tables.time",
    "bursts": "tables.bursts",
    "evolution": "tables.evolution",
    "crosstab": "tables.groups",
    "distinctive": "tables.groups",
    "leaders": "tables.leaders",
    "coauthors": "tables.leaders",
    "context": "tables.context",
    "describe": "tables.methods_paragraph",
    "view": "plot.explorer",
    "Report": "report.document",
    "check_parameters": "parameters",
    "notebook_settings": "parameters",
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
