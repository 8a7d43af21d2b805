"""Telling what went wrong in a user's code, and where."""

from __future__ import annotations

import site
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .errors import InputError
from .memo import cache

MAX_CAUSE = 300
_INSTALLED = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())


@cache
def _is_installed(file: str) -> bool:
    return any(Path(file).is_relative_to(folder) for folder in _INSTALLED)


def is_users(namespace: dict[str, Any]) -> bool:
    """Whether a module, given by its globals, is neither ours, nor Python's, nor an installed library's."""
    package = str(namespace.get("__name__")).partition(".")[0]
    file = namespace.get("__file__")
    return package != "wargym" and not (_is_installed(file) if file else package in sys.stdlib_module_names)


def cause_of(error: BaseException) -> str:
    """An error's type and message, with the last line of the user's own that it passed through."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{type(error).__name__}: {error.msg} ({Path(error.filename).name}, line {error.lineno})"
    if isinstance(error, SystemExit):
        text = f"SystemExit: it called sys.exit({'' if error.code is None else repr(error.code)})"
    else:
        text = traceback.format_exception_only(error)[0].strip()
    frames = list(traceback.walk_tb(error.__traceback__))
    for frame, line in [each for each in frames if is_users(each[0].f_globals)][-1:] or frames[-1:]:
        if not frame.f_code.co_filename.startswith("<frozen"):
            return f"{text[:MAX_CAUSE]} ({Path(frame.f_code.co_filename).name}, line {line})"
    return text[:MAX_CAUSE]


@contextmanager
def users_code(what: str) -> Iterator[None]:
    """Turn any way in which a user's code can fail, `sys.exit` included, into a message."""
    try:
        yield
    except (KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:
        raise InputError(f"{what}: {cause_of(error)}") from error
