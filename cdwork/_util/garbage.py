"""Keeps Python's search for garbage from going through the libraries' objects again and again: a tenth of a report."""

import gc
import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


def imported(name: str) -> Any:
    if name in sys.modules:
        return importlib.import_module(name)
    with collection_paused():
        return importlib.import_module(name)


@contextmanager
def collection_paused() -> Iterator[None]:
    """For work whose objects all last, such as importing. They then count as old without being searched."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.unfreeze()  # which puts them all in the oldest generation
        if was_on:
            gc.enable()


@contextmanager
def older_objects_spared() -> Iterator[None]:
    """For work that does leave garbage, such as drawing."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
