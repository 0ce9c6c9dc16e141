"""Network -> Partition. Every module here is imported, so a new file registers its methods by itself."""

import importlib
import pkgutil

for module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(module.name)
