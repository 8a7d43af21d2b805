"""Bullets and flame."""

from __future__ import annotations

import numpy as np

from ...core import NONE, Log, cite, roll, rule, tell
from .damage import hurt
from .events import Cause, Happened
from .grid import (
    column_of,
    distance,
    friends_beside,
    is_trench,
    man_at,
    neighbour,
    opponent_of,
    row_of,
    side_of,
)
from .rolls import attempt, with_reroll
from .state import ATTACKER, DEFENDER, Direction, Gear, Phase, Role, Scenario, State, Weapon

CANNOT = 0
TO_HIT = np.array(
    [
        [4, 2, 3, 4, CANNOT, CANNOT],
        [CANNOT, 2, 3, 4, 5, 6],
        [CANNOT, 2, 3, 4, 5, 6],
        [CANNOT, 2, 2, 2, 2, CANNOT],
    ]
)
"""T19: the face needed, by weapon and by range from 0 to 5 or more."""
LONG_RANGE = 5
LONE_FLAME = 5
PARAPET_RANGE = 2


@rule
def blocks_fire(state: State, cell: int, ignored: int) -> bool:
    """T25, T31: any standing man stops a line of fire, but for a laden medic."""
    attacker, defender = man_at(state, ATTACKER, cell), man_at(state, DEFENDER, cell)
    if defender != NONE and defender != ignored:
        return True
    return attacker != NONE and attacker != ignored and state.men[attacker].carrying == NONE


@rule
def is_sheltered(state: State, cell: int, weapon: int, reach: int, along_trench: bool) -> bool:
    """T25: a trench stops bullets from beyond 2 cells, unless they come along it."""
    return (
        is_trench(state, cell)
        and reach > PARAPET_RANGE
        and not along_trench
        and weapon != Weapon.FLAMETHROWER
    )


@rule
def enemy_bearings(state: State, side: int, origin: int) -> int:
    """A bit for each direction whose line holds an enemy. Most hold none, and need not be traced."""
    enemies, bearings = state.forces[1 - side], 0
    for place in range(enemies.standing):
        cell = state.men[enemies.men[place]].cell
        in_row, in_column = row_of(cell) == row_of(origin), column_of(cell) == column_of(origin)
        bearings |= (in_row > in_column) << (Direction.EAST + (cell < origin))
        bearings |= (in_column > in_row) << (Direction.NORTH + (cell > origin))
    return bearings


@rule
def target_in_line(
    state: State, scenario: Scenario, man: int, origin: int, weapon: int, direction: int
) -> int:
    """T25: the enemy whom he could fire at from a cell, or NONE."""
    side = side_of(scenario, man)
    along_trench = is_trench(state, origin)
    cell, reach = neighbour(scenario, origin, direction), 1
    while cell != NONE and TO_HIT[weapon, min(reach, LONG_RANGE)] != CANNOT:
        along_trench = along_trench and is_trench(state, cell)
        if blocks_fire(state, cell, man):
            friend = man_at(state, side, cell)
            if (friend != NONE and friend != man) or is_sheltered(state, cell, weapon, reach, along_trench):
                return NONE
            return man_at(state, 1 - side, cell)
        cell, reach = neighbour(scenario, cell, direction), reach + 1
    return NONE


@rule
def working_firearm(state: State, scenario: Scenario, man: int) -> int:
    """His firearm if he can fire it now, or NONE. T25: a machine gun that has moved is not set up."""
    firer, weapon = state.men[man], scenario.firearms[man]
    unready = weapon == Weapon.MACHINE_GUN and firer.moved and state.phase == Phase.FIRE
    return NONE if firer.jammed or unready else weapon


@rule
def can_fire_point_blank(state: State, scenario: Scenario, man: int) -> bool:
    """T25, T31: in a shared cell only a pistol fires, and not at a laden medic."""
    enemy = opponent_of(state, scenario, man)
    armed = working_firearm(state, scenario, man) == Weapon.PISTOL
    return armed and enemy != NONE and state.men[enemy].carrying == NONE


@rule
def face_needed(state: State, scenario: Scenario, man: int, origin: int, weapon: int, reach: int) -> int:
    """T19, T20: the lowest face that hits, or CANNOT."""
    need = TO_HIT[weapon, min(reach, LONG_RANGE)]
    if weapon == Weapon.FLAMETHROWER and need != CANNOT and friends_beside(state, scenario, man, origin) == 0:
        return LONE_FLAME
    return int(need)


@rule
def aim_reroll(scenario: Scenario, man: int, weapon: int) -> int:
    """T30: the skirmisher, with a rifle."""
    return 30 if scenario.roles[man] == Role.SKIRMISHER and weapon == Weapon.RIFLE else NONE


@rule
def hit_chance(state: State, scenario: Scenario, man: int, origin: int, weapon: int, reach: int) -> float:
    """The chance that one bullet or burst hits."""
    need = face_needed(state, scenario, man, origin, weapon, reach)
    if need == CANNOT:
        return 0.0
    if weapon == Weapon.FLAMETHROWER:
        return (10 - need) / 10
    return with_reroll((7 - need) / 6, aim_reroll(scenario, man, weapon))


@rule
def shoot(state: State, scenario: Scenario, man: int, target: int, log: Log) -> None:
    """T19, T24: one bullet. The dice are the D6 to hit, the D10 to jam, then any damage."""
    weapon, origin, cell = scenario.firearms[man], state.men[man].cell, state.men[target].cell
    need = face_needed(state, scenario, man, origin, weapon, distance(origin, cell))
    hit = attempt(state, log, 1, 6, need, aim_reroll(scenario, man, weapon)) >= need
    jams = roll(state, log, 0, 9) == 0
    cite(log, 25)
    tell(log, Happened.FIRED, 19, man, cell, origin, other=target, value=int(hit), detail=weapon)
    if jams:
        state.men[man].jammed = True
        tell(log, Happened.JAMMED, 24, piece=man, cell=origin, detail=weapon)
    if hit:
        hurt(state, scenario, target, 1, Cause.BULLET, log)


@rule
def fire(state: State, scenario: Scenario, man: int, direction: int, log: Log) -> None:
    """T25: a machine gun's second bullet follows the same line, to whoever is first in it by then."""
    firer, weapon = state.men[man], scenario.firearms[man]
    origin = firer.cell
    for _ in range(2 if weapon == Weapon.MACHINE_GUN else 1):
        target = target_in_line(state, scenario, man, origin, weapon, direction)
        if target != NONE and not firer.jammed and man_at(state, side_of(scenario, man), origin) == man:
            shoot(state, scenario, man, target, log)


@rule
def flame(state: State, scenario: Scenario, man: int, direction: int, log: Log) -> None:
    """T19, T20: one burst, on a D10. An empty flamethrower is thrown away."""
    firer, weapon = state.men[man], Weapon.FLAMETHROWER
    target = target_in_line(state, scenario, man, firer.cell, weapon, direction)
    cell = state.men[target].cell
    need = face_needed(state, scenario, man, firer.cell, weapon, distance(firer.cell, cell))
    hit = roll(state, log, 0, 9) >= need
    number = 20 if need == LONE_FLAME else 19
    tell(log, Happened.FIRED, number, man, cell, firer.cell, other=target, value=int(hit), detail=weapon)
    firer.gear[Gear.FLAMETHROWER] -= 1
    if firer.gear[Gear.FLAMETHROWER] == 0:
        tell(log, Happened.BURNT_OUT, 20, piece=man, cell=firer.cell)
    if hit:
        hurt(state, scenario, target, 2, Cause.FLAME, log)
