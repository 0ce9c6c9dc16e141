"""Checks keyword options against their annotations, so every interface refuses them alike."""

import inspect
import math
import numbers
import types
import typing
from collections.abc import Callable, Mapping
from functools import cache, wraps
from typing import Annotated, Any, Literal, NamedTuple, ParamSpec, TypeVar

from cdwork.messages import InputError, Text, speaking, unknown

P = ParamSpec("P")
R = TypeVar("R")


class Range(NamedTuple):
    low: float
    high: float
    wording: Text


Count = Annotated[int, Range(1, 2**31 - 1, Text("a whole number of 1 or more", "不小于 1 的整数"))]
Whole = Annotated[int, Range(0, 2**32 - 1, Text("a whole number from 0 to 4294967295", "不超过 4294967295 的非负整数"))]
Positive = Annotated[float, Range(math.ulp(0), math.inf, Text("a number above 0", "大于 0 的数"))]
NonNegative = Annotated[float, Range(0, math.inf, Text("a number of 0 or more", "不小于 0 的数"))]
Share = Annotated[float, Range(0, 1, Text("a number from 0 to 1", "介于 0 和 1 之间的数"))]


def check(name: str, value: Any, kind: Any) -> Any:
    """The value as a plain `kind`. Kinds other than switches, numbers and choices pass unchecked."""
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin in (typing.Union, types.UnionType):
        kinds = [part for part in parts if part is not types.NoneType]
        if len(kinds) > 1 or (value is None and len(kinds) < len(parts)):
            return value
        return check(name, value, kinds[0])
    if origin is Literal and not (isinstance(value, str) and value in parts):
        raise unknown(Text(name, f"{name} 的取值"), value, parts)
    if kind is bool:
        # papermill's `-p flag false` arrives as text.
        if str(value).lower() not in ("true", "false", "1", "0"):
            raise InputError(
                f"{name} must be true or false, not {value!r}.", f"{name} 应为 True 或 False，而不是 {value!r}。"
            )
        return str(value).lower() in ("true", "1")
    if origin is Annotated:
        number, (low, high, wording) = parts
        usable = isinstance(value, numbers.Real) and not isinstance(value, bool) and math.isfinite(value)
        if not (usable and low <= value <= high and number(value) == value):
            raise InputError(
                f"{name} must be {wording}, not {value!r}.", f"{name} 应为{wording.zh}，而不是 {value!r}。"
            )
        return number(value)
    return value


def same(value: Any, default: Any) -> bool:
    """Whether an option is at its default. Types are compared first, since an array has no one truth value."""
    return type(value) is type(default) and value == default


@cache
def declared(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """A function's keyword-only parameters."""
    parameters = inspect.signature(function).parameters
    return {name: p for name, p in parameters.items() if p.kind is p.KEYWORD_ONLY}


def with_defaults(function: Callable[..., Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Every keyword-only option of a function: the given ones checked, the rest at their defaults."""
    parameters = declared(function)
    for name in given:
        if name not in parameters:
            raise unknown(Text(f"{function.__name__} option", f"{function.__name__} 的选项"), name, parameters)
    settled = {}
    for name, parameter in parameters.items():
        if name in given:
            settled[name] = check(name, given[name], parameter.annotation)
        elif parameter.default is parameter.empty:
            raise InputError(
                f"{function.__name__} needs the option {name!r}.", f"{function.__name__} 需要设置 {name!r} 选项。"
            )
        else:
            settled[name] = parameter.default
    return settled


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """Make a public function check its keyword-only options, and that it was given a partition if it needs one.

    If it is given `lang`, its errors and progress are in that language.
    """
    parameters = inspect.signature(function).parameters.values()
    open_ended = any(p.kind is p.VAR_KEYWORD for p in parameters)
    positional = {p.name for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD}

    first = next(iter(parameters)).annotation

    def check_first(given: Any) -> None:
        if hasattr(first, "made_by") and not isinstance(given, first):
            raise InputError(
                f"{function.__name__} needs the result of {first.made_by}, not a {type(given).__name__}.",
                f"{function.__name__} 需要的是 {first.made_by} 的结果，而不是 {type(given).__name__}。",
            )

    @wraps(function)
    def call(*args: P.args, **given: P.kwargs) -> R:
        own = {
            name: value
            for name, value in given.items()
            if name in declared(function) or not (open_ended or name in positional)
        }
        with speaking(given.get("lang")):
            if args:
                check_first(args[0])
            return function(*args, **{**given, **with_defaults(function, own)})

    return call
