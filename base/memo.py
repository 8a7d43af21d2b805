"""`functools.cache`, typed as the function that it wraps. Its own type refuses a class as an argument."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def cache(function: F) -> F:
    """Remember every result."""
    return cast(F, functools.cache(function))
