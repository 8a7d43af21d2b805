"""The versions of the software that decides a result."""

from __future__ import annotations

import platform
from functools import cache
from importlib import metadata

_version, _distributions = cache(metadata.version), cache(metadata.packages_distributions)


def software_versions() -> dict[str, str]:
    """By package name, with Python's own."""
    packages = {name: _version(name) for name in ("wargym", "numpy", "numba", "torch")}
    return {**packages, "python": platform.python_version()}


@cache
def library_version(package: str) -> str:
    """Of the distributions that hold a top-level package. Empty if there is none."""
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return " ".join(map(metadata.version, _distributions().get(package, ())))
