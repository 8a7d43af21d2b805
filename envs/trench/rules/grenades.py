"""Priming and throwing."""

from __future__ import annotations

from ...core import NONE, Log, rule, tell
from .actions import ALL_THROWS, SHORT_THROWS, THROW_EAST, THROW_SOUTH
from .damage import explode
from .events import Cause, Happened
from .gas import lay_gas
from .grid import cell_at, column_of, neighbour, row_of
from .rolls import SUCCESS, attempt_d10, throw_reroll
from .state import Grenade, Scenario, State


@rule
def throw_range(grenade: int) -> int:
    """T21: a sack goes one cell, and other grenades one or two."""
    return 1 if grenade == Grenade.SACK else 2


@rule
def count_throws(grenade: int) -> int:
    return SHORT_THROWS if throw_range(grenade) == 1 else ALL_THROWS


@rule
def aimed_cell(scenario: Scenario, origin: int, throw: int) -> int:
    """The cell that a throw aims at, or NONE off the map."""
    return cell_at(
        scenario, column_of(origin) + int(THROW_EAST[throw]), row_of(origin) + int(THROW_SOUTH[throw])
    )


@rule
def landing_cell(scenario: Scenario, origin: int, aimed: int, face: int) -> int:
    """T21: the scatter table. NONE is off the map."""
    return aimed if face >= SUCCESS else origin if face == 0 else neighbour(scenario, aimed, face - 1)


@rule
def prime(state: State, man: int, grenade: int, log: Log) -> None:
    """T5: he will have to throw it in phase 3."""
    thrower = state.men[man]
    thrower.gear[grenade] -= 1
    thrower.primed = grenade
    tell(log, Happened.PRIMED, 5, piece=man, cell=thrower.cell, value=grenade)


@rule
def throw_grenade(state: State, scenario: Scenario, man: int, throw: int, log: Log) -> None:
    """T21, T26: it lands, and explodes or lays gas."""
    thrower = state.men[man]
    grenade, aimed = thrower.primed, aimed_cell(scenario, thrower.cell, throw)
    thrower.primed = NONE
    cell = landing_cell(scenario, thrower.cell, aimed, attempt_d10(state, log, throw_reroll(scenario, man)))
    tell(log, Happened.THROWN, 21, man, cell, thrower.cell, other=aimed, value=grenade)
    if cell == NONE:
        return
    if grenade == Grenade.GAS_GRENADE:
        lay_gas(state, cell, log)
    else:
        explode(state, scenario, cell, Cause.SACK if grenade == Grenade.SACK else Cause.GRENADE, log, man)
