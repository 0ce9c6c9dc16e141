"""Every public function has real types, and a numpydoc docstring with an example."""

import inspect
import re
from operator import attrgetter
from typing import Any

import pytest

import cdwork as cd

NAMES = [*cd.__all__, *(f"plot.{name}" for name in cd.plot.__all__)]
every_function = pytest.mark.parametrize("name", [name for name in NAMES if inspect.isfunction(attrgetter(name)(cd))])


def sections(function):
    """The text under each underlined heading of a docstring."""
    _, *parts = re.split(r"^(\w[\w ]*)\n-{3,}\n", inspect.getdoc(function) or "", flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


@every_function
def test_the_docstring_has_parameters_and_an_example(name):
    function = attrgetter(name)(cd)
    found = sections(function)
    assert ">>> " in found.get("Examples", "")
    assert "Parameters" in found or not inspect.signature(function).parameters


@every_function
def test_the_signature_has_real_types(name):
    signature = inspect.signature(attrgetter(name)(cd))
    annotations = {each.name: each.annotation for each in signature.parameters.values()}
    annotations["return"] = signature.return_annotation
    assert not [where for where, annotation in annotations.items() if annotation in (Any, "Any", signature.empty)]
