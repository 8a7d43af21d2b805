"""The versions of the software that decides a result."""

from __future__ import annotations

import platform
from functools import cache
from importlib import metadata

_version = cache(metadata.version)


def software_versions() -> dict[str, str]:
    """By package name, with Python's own."""
    packages = {name: _version(name) for name in ("wargym", "numpy", "numba", "torch")}
    return {**packages, "python": platform.python_version()}
