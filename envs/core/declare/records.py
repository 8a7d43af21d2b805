"""Declaring records. One declaration gives the memory layout, the secrets and the JSON form."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Protocol, TypeVar

T = TypeVar("T")

NONE = -1
"""No cell, no piece, no seat. Test for it before indexing: index -1 wraps."""

EVERYONE = -1
NOBODY = -2
EACH = -3
"""On an array: element `i` is seat `i`'s alone."""


class Record:
    """Base of the fixed-size structures that rules read and write. Make one with `blank`."""


class Array(Protocol[T]):
    """A fixed-length array in a record."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...


@dataclass(frozen=True)
class Field:
    """What is declared of one field, beyond its annotation."""

    low: int | None = None
    high: int | None = None
    default: int | None = None
    names: str | type[IntEnum] | None = None
    optional: bool = False
    size: int | None = None
    item: Field | None = None
    by: str | type[IntEnum] | None = None
    count: str | None = None
    seen_by: int = EVERYONE
    derived: bool = False
    doc: str = ""
    since: int = 0


def added_in(version: int, field: Field) -> Any:
    """A field that the rules use from this version on. Older versions leave it out of their JSON."""
    return replace(field, since=version)


def plain(*, seen_by: int = EVERYONE, derived: bool = False, doc: str = "") -> Any:
    """An `int`, `bool`, `float` or nested record that is secret, derived or documented.

    A `derived` field is left out of JSON, and the game's `restore` rebuilds it.
    """
    return Field(seen_by=seen_by, derived=derived, doc=doc)


def number(
    low: int,
    high: int,
    *,
    default: int | None = None,
    seen_by: int = EVERYONE,
    derived: bool = False,
    doc: str = "",
) -> Any:
    """An integer from `low` to `high`, stored as narrowly as fits. It starts nearest to 0."""
    start = min(max(0, low), high) if default is None else default
    return Field(low=low, high=high, default=start, seen_by=seen_by, derived=derived, doc=doc)


def one_of(
    members: type[IntEnum],
    *,
    optional: bool = False,
    seen_by: int = EVERYONE,
    derived: bool = False,
    doc: str = "",
) -> Any:
    """A member of an enum, by lower-case name in JSON. It starts as the first, or NONE if optional."""
    values = [int(member) for member in members]
    return Field(
        low=min(*values, NONE),
        high=max(values),
        default=NONE if optional else values[0],
        names=members,
        optional=optional,
        seen_by=seen_by,
        derived=derived,
        doc=doc,
    )


def named(vocabulary: str, *, seen_by: int = EVERYONE, derived: bool = False, doc: str = "") -> Any:
    """An index into `Setup.names[vocabulary]`, by name in JSON. It starts as NONE, which is null."""
    return Field(
        low=NONE,
        high=2**15 - 1,
        default=NONE,
        names=vocabulary,
        optional=True,
        seen_by=seen_by,
        derived=derived,
        doc=doc,
    )


def many(
    size: int,
    item: Field | None = None,
    *,
    by: str | type[IntEnum] | None = None,
    count: str | None = None,
    seen_by: int = EVERYONE,
    derived: bool = False,
    doc: str = "",
) -> Any:
    """An `Array` of `size` items.

    In JSON it is an object keyed by the names of `by` (a vocabulary or an enum), or else a list,
    cut to the length that the sibling field `count` holds.
    """
    return Field(size=size, item=item, by=by, count=count, seen_by=seen_by, derived=derived, doc=doc)
