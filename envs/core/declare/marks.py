"""The marks that say which functions are compiled. A marked function is still plain Python."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

JIT = os.environ.get("NUMBA_DISABLE_JIT", "0") in ("", "0")


def rule(function: F) -> F:
    """Mark a function as one that compiled code may call. Bounds are checked, and it cannot allocate."""
    function.__dict__["compiled_as"] = "rule"
    return function


def arithmetic(function: F) -> F:
    """Mark an inner loop over floats. It is vectorised and unchecked, so its callers check its sizes."""
    function.__dict__["compiled_as"] = "arithmetic"
    return function


def primitive(function: F) -> F:
    """Mark a function whose compiled twin, of the same name, is in `intrinsics`."""
    function.__dict__["compiled_as"] = "primitive"
    return function


def mark_of(value: object) -> str | None:
    """How a value is marked, if it is."""
    mark = getattr(value, "__dict__", {}).get("compiled_as")
    return mark if isinstance(mark, str) else None
