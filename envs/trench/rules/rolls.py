"""Rolls against a number, with the specialists' second chance."""

from __future__ import annotations

from ...core import NONE, Log, cite, roll, rule
from .state import Gear, Role, Scenario, State

SUCCESS = 5
"""Wire, mines, jams and grenades all need 5+ on a D10."""


@rule
def attempt(state: State, log: Log, low: int, high: int, need: int, reroll: int) -> int:
    """The face that counts. `reroll` is the number of the rule that re-rolls a failure, or NONE."""
    face = roll(state, log, low, high)
    if face < need and reroll != NONE:
        cite(log, reroll)
        face = roll(state, log, low, high)
    return face


@rule
def attempt_d10(state: State, log: Log, reroll: int) -> int:
    return attempt(state, log, 0, 9, SUCCESS, reroll)


@rule
def with_reroll(chance: float, reroll: int) -> float:
    return chance if reroll == NONE else chance * (2 - chance)


@rule
def wire_reroll(state: State, man: int) -> int:
    """T27: cutters."""
    return 27 if state.men[man].gear[Gear.CUTTERS] > 0 else NONE


@rule
def mine_reroll(scenario: Scenario, man: int) -> int:
    """T28: the sapper."""
    return 28 if scenario.roles[man] == Role.SAPPER else NONE


@rule
def throw_reroll(scenario: Scenario, man: int) -> int:
    """T29: the sweeper."""
    return 29 if scenario.roles[man] == Role.SWEEPER else NONE
