"""Network -> Partition. Every module here is imported, so a new file registers its methods by itself."""

import importlib
import pkgutil

for module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{module.name}")
