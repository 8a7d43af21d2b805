"""What all commands share: a user's mistake is one message and exit code 2."""

from __future__ import annotations

import sys
import tomllib
from collections.abc import Iterable
from typing import Any

import typer

from .errors import InputError, shown

USER_ERROR = 2
INTERRUPTED = 130


def run_command(app: typer.Typer) -> None:
    """Run a command-line program."""
    app.pretty_exceptions_enable = False
    try:
        app()
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        raise SystemExit(USER_ERROR) from None
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"error: {place}{error.strerror or error}", file=sys.stderr)
        raise SystemExit(USER_ERROR) from None
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None


def assignments(pairs: Iterable[str] | None) -> dict[str, Any]:
    """Flags of the form `key=value`. A value is read as TOML, or else as plain text."""
    found = {}
    for pair in pairs or ():
        key, equals, text = pair.partition("=")
        if not equals or not key.strip():
            raise InputError(f"expected key=value, not {shown(pair)}")
        try:
            found[key.strip()] = tomllib.loads(f"value = {text}")["value"]
        except (ValueError, RecursionError):
            found[key.strip()] = text.strip()
    return found
