"""A hash of everything that decides a function's machine code: its cache key."""

from __future__ import annotations

import dis
import hashlib
import sys
import typing
from collections.abc import Callable, Iterator
from enum import EnumMeta
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ....base.memo import cache
from ..declare import primitives
from ..declare.events import Reporter, report_declared
from ..declare.layout import layout
from ..declare.marks import mark_of
from ..declare.records import Record

_LOAD_GLOBAL, _EXTENDED_ARG = dis.opmap["LOAD_GLOBAL"], dis.opmap["EXTENDED_ARG"]


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def names_used(function: Any) -> list[str]:
    """Every global or attribute name that a function mentions."""
    return [name for code in _codes(function.__code__) for name in code.co_names]


def globals_used(function: Any) -> dict[str, Any]:
    """The globals that a function reads, by name."""
    found = {}
    for code in _codes(function.__code__):
        raw, argument = code.co_code, 0
        for operation, low_byte in zip(raw[::2], raw[1::2], strict=True):
            argument |= low_byte
            if operation == _LOAD_GLOBAL and (name := code.co_names[argument >> 1]) in function.__globals__:
                found[name] = function.__globals__[name]
            argument = argument << 8 if operation == _EXTENDED_ARG else 0
    return found


def holds_rules(module: ModuleType) -> bool:
    """Whether a module is of a game or of ours, and not a library that Numba knows."""
    return module.__name__.partition(".")[0] not in ("numpy", "math", "numba", "operator")


@cache
def _toolchain() -> str:
    paths = [*sorted(Path(__file__).parent.glob("*.py")), Path(primitives.__file__)]
    sources = b"".join(path.read_bytes() for path in paths)
    return hashlib.sha256(sources + sys.version.encode()).hexdigest()


def _describe(value: Any, names: list[str], seen: dict[int, int]) -> Iterator[str]:
    if isinstance(value, FunctionType) or hasattr(value, "py_func"):
        yield from _describe_function(getattr(value, "py_func", value), seen)
    elif isinstance(value, ModuleType):
        yield value.__name__
        for name in names if holds_rules(value) else ():
            if name in vars(value) and not isinstance(vars(value)[name], ModuleType):
                yield from _describe(vars(value)[name], names, seen)
    elif isinstance(value, Reporter):
        yield repr(value)
        yield from _describe_function(report_declared, seen)
    elif isinstance(value, EnumMeta):
        yield repr(list(value.__members__.items()))
    elif isinstance(value, type) and issubclass(value, Record):
        yield _record_text(value)
    elif isinstance(value, type) and issubclass(value, tuple):
        hints = typing.get_type_hints(value, include_extras=True)
        yield f"{value} {list(hints)}"
        yield from _describe(tuple(hints.values()), [], seen)
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype}{value.shape}{hashlib.sha256(value.tobytes()).hexdigest()}"
    elif isinstance(value, tuple):
        yield f"{getattr(value, '_fields', '')}{len(value)}"
        for item in value:
            yield from _describe(item, names, seen)
    elif not isinstance(value, CodeType):
        yield repr(value)


@cache
def _record_text(declared: type[Record]) -> str:
    return str(layout(declared).dtype)


def _describe_function(function: Any, seen: dict[int, int]) -> Iterator[str]:
    if id(function) in seen:
        yield f"function {seen[id(function)]}"
        return
    seen[id(function)] = len(seen)
    yield f"{function.__module__}.{function.__qualname__} {mark_of(function)}"
    if mark_of(function) == "primitive":
        return
    for code in _codes(function.__code__):
        yield f"{code.co_code.hex()}{code.co_names}{code.co_varnames}{code.co_argcount}"
        constants = ("" if each is function.__doc__ else each for each in code.co_consts)
        yield from _describe(tuple(constants), [], seen)
    names = names_used(function)
    enclosed = tuple(cell.cell_contents for cell in function.__closure__ or ())
    yield from _describe((function.__defaults__, enclosed, *globals_used(function).values()), names, seen)


def fingerprint(function: Callable[..., Any], signature: tuple[Any, ...]) -> str:
    """The hash of a function, of all the rules and constants that it reaches, and of its signature."""
    parts = [_toolchain(), *_describe((function, signature), [], {})]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:32]
