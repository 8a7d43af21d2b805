"""An enum's members as users read and write them."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

import pydantic

from ....base.errors import pick


def names_of(members: Iterable[IntEnum]) -> tuple[str, ...]:
    """The members' names, as JSON and scenario files spell them."""
    return tuple(member.name.lower() for member in members)


def word(members: type[IntEnum], value: int) -> str:
    """A member as it stands in a sentence."""
    return members(value).name.lower().replace("_", " ")


def named_by(members: Iterable[IntEnum], what: str) -> pydantic.AfterValidator:
    """A validator that takes a member's name in any letter case, with spaces or hyphens for `_`."""
    names = names_of(members)
    return pydantic.AfterValidator(lambda name: pick(what, "_".join(name.replace("-", " ").split()), names))
