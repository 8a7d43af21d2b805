"""What a result was made with, so that it can be made again."""

from __future__ import annotations

import hashlib
import importlib.metadata
import platform
from functools import cache
from pathlib import Path

RESULT_FORMAT = 1


def versions() -> dict[str, str]:
    """The versions of the software that decides a result."""
    return dict(_versions())


@cache
def _versions() -> dict[str, str]:
    packages = {name: importlib.metadata.version(name) for name in ("wargym", "numpy", "numba", "torch")}
    return {**packages, "python": platform.python_version()}


def file_digest(path: Path) -> str:
    """A file's SHA-256."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
