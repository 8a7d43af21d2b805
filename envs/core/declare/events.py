"""The log: what rules report as they run. It lies outside the state, and is off in batches."""

from __future__ import annotations

from .marks import rule
from .records import EVERYONE, NONE, Array, Record, many, number

MAX_EVENTS = 2048
MAX_DICE = 4096
MAX_RULES = 128


class Report(Record):
    """One thing that happened. The game's `narrate` gives the fields their meaning."""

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
