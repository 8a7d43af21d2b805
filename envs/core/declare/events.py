"""The log: what rules report as they run. It lies outside the state, and is off in batches."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from types import SimpleNamespace
from typing import Any

from .marks import rule
from .records import EVERYONE, NONE, Array, Record, many, number

MAX_EVENTS = 2048
MAX_DICE = 4096
MAX_RULES = 128
SLOTS = ("piece", "cell", "origin", "other", "value", "detail")
"""The fields of a report that hold a declared event's arguments, in their order."""

Argument = str | type[int]
"""What an argument is: the name of a vocabulary, an `IntEnum`, `int` or `bool`."""


class Report(Record):
    """One thing that happened, as compiled code stores it."""

    kind: int
    rule: int
    piece: int
    cell: int
    origin: int
    other: int
    value: int
    detail: int
    audience: int
    first_die: int
    dice: int


class Log(Record):
    """The reports and the dice of one action, and any faces that the caller has forced."""

    enabled: bool
    count: int
    rolled: int
    reported: int
    forced: int
    faces: Array[int] = many(MAX_DICE, number(0, 127))
    cited: Array[bool] = many(MAX_RULES)
    reports: Array[Report] = many(MAX_EVENTS)


@rule
def cite(log: Log, rule_number: int) -> None:
    """Note that a rule took effect, where there is nothing to tell the players."""
    if log.enabled:
        log.cited[rule_number] = True


@rule
def confide(
    log: Log,
    seat: int,
    kind: int,
    rule_number: int,
    piece: int = NONE,
    cell: int = NONE,
    origin: int = NONE,
    other: int = NONE,
    value: int = 0,
    detail: int = 0,
) -> None:
    """As `tell`, to one seat alone."""
    if log.enabled:
        report = log.reports[log.count]
        report.kind = kind
        report.rule = rule_number
        report.piece = piece
        report.cell = cell
        report.origin = origin
        report.other = other
        report.value = value
        report.detail = detail
        report.audience = seat
        report.first_die = log.reported
        report.dice = log.rolled - log.reported
        log.reported = log.rolled
        log.cited[rule_number] = True
        log.count += 1


@rule
def tell(
    log: Log,
    kind: int,
    rule_number: int,
    piece: int = NONE,
    cell: int = NONE,
    origin: int = NONE,
    other: int = NONE,
    value: int = 0,
    detail: int = 0,
) -> None:
    """Report to every seat. The dice rolled since the last report go with it."""
    if log.enabled:
        confide(log, EVERYONE, kind, rule_number, piece, cell, origin, other, value, detail)


def rule_numbers(prefix: str, last: int) -> Any:
    """The enum of a rulebook's numbers, such as `Rule.T14`."""
    return IntEnum("Rule", {f"{prefix}{number}": number for number in range(1, last + 1)})


class Events:
    """The kinds of event that a game reports, each with its own named arguments."""

    def __init__(self) -> None:
        self.kinds: list[tuple[str, dict[str, Argument]]] = []

    def add(self, name: str, /, **arguments: Argument) -> Callable[..., None]:
        """Declare a kind. Gives the rule that reports it: `(log, rule_number, *arguments, only=EVERYONE)`."""
        if len(arguments) > len(SLOTS) or {"log", "rule_number", "only", "kind", "rule"} & set(arguments):
            raise ValueError(f"{name}: more than {len(SLOTS)} arguments, or one with a reserved name")
        kind = len(self.kinds)
        self.kinds.append((name, arguments))

        def report(
            log: Log, rule_number: int, a: int, b: int, c: int, d: int, e: int, f: int, only: int
        ) -> None:
            if log.enabled:
                confide(log, only, kind, rule_number, a, b, c, d, e, f)

        # Compiled code cannot take **keywords, so the parameters themselves get the declared names.
        unused = [f"_{slot}" for slot in SLOTS[len(arguments) :]]
        names = ("log", "rule_number", *arguments, *unused, "only")
        report.__code__ = report.__code__.replace(co_varnames=names, co_name=name)
        report.__name__ = report.__qualname__ = name
        report.__defaults__, report.__annotations__ = (*[0] * len(unused), EVERYONE), {}
        return rule(report)

    def read(self, report: Report) -> SimpleNamespace:
        """A report's `kind` by name, its `rule`, and its arguments. An enum's NONE is None."""
        name, arguments = self.kinds[report.kind]
        event = SimpleNamespace(kind=name, rule=report.rule)
        for (argument, declared), slot in zip(arguments.items(), SLOTS, strict=False):
            value = getattr(report, slot)
            if not isinstance(declared, str):
                value = None if value == NONE and issubclass(declared, IntEnum) else declared(value)
            setattr(event, argument, value)
        return event
