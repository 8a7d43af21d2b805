"""Errors that are the user's to mend, and the wording they share."""

from __future__ import annotations

import difflib
from collections.abc import Iterable

MOST_NAMES_LISTED = 12


class InputError(ValueError):
    """A mistake in what the user gave. The message names the cause."""


class IllegalAction(InputError):
    """An action that the rules do not allow now. Nothing has changed."""


def shown(value: object) -> str:
    """A value as it appears in a message, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def unknown(what: str, name: object, valid: Iterable[str]) -> str:
    """The message for a name that is not one of `valid`, with the nearest that is."""
    names = list(valid)
    lowered = {each.lower(): each for each in names}
    nearest = difflib.get_close_matches(str(name)[:80].lower(), lowered, n=1, cutoff=0.5)
    hint = f"; did you mean {lowered[nearest[0]]!r}?" if nearest else "."
    if not names:
        return f"unknown {what} {shown(name)}; there are none to choose from"
    more = ", ..." if len(names) > MOST_NAMES_LISTED else ""
    return f"unknown {what} {shown(name)}{hint} Choose from: {', '.join(names[:MOST_NAMES_LISTED])}{more}"


def pick(what: str, name: object, valid: Iterable[str]) -> str:
    """The one of `valid` that `name` spells, whatever its letter case and outer spaces."""
    names = list(valid)
    if isinstance(name, str):
        if name in names:
            return name
        for each in names:
            if each.lower() == name.strip().lower():
                return each
    raise InputError(unknown(what, name, names))
