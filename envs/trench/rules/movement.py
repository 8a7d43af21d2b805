"""Moving, being moved, and what a man finds underfoot."""

from __future__ import annotations

from ...core import NONE, Log, cite, roll, rule, since_version
from . import events
from .cells import capture_greens, is_free, is_vacant, leave_cell, man_at, neighbour, side_of, stand_in
from .damage import explode
from .events import Cause, Rule
from .specialists import attempt, wire_reroll
from .state import SUCCESS, Direction, Gear, Phase, Role, Scenario, State, Surprise, Terrain, Weapon
from .tokens import spend_token, turn_up

TOKEN_RULES = (Rule.T15, Rule.T16, Rule.T17, Rule.T18)
BACKWARDS = (Direction.WEST, Direction.EAST)
"""By side: the way to its own edge of the map."""


@rule
def is_slow(state: State, scenario: Scenario, man: int) -> bool:
    """T33: the wounded, the laden and the machine gun move one cell."""
    mover = state.men[man]
    return mover.wounded | (mover.carrying != NONE) | (scenario.firearms[man] == Weapon.MACHINE_GUN)


@rule
def can_enter(state: State, scenario: Scenario, man: int, cell: int) -> bool:
    """T4, T33: never into gas or a friend's cell. T31, T37: nor does a medic charge, or anyone a bunker."""
    if cell == NONE or state.gassed[cell] or man_at(state, side_of(scenario, man), cell) != NONE:
        return False
    return is_vacant(state, cell) or not (scenario.roles[man] == Role.MEDIC or scenario.bunkers[cell])


@rule
def can_run(state: State, scenario: Scenario, man: int, direction: int) -> bool:
    """T33: two cells in a line, if nothing stops him in the first."""
    first = neighbour(scenario, state.men[man].cell, direction)
    return (
        is_free(state, first)
        and state.token_at[first] == NONE
        and can_enter(state, scenario, man, neighbour(scenario, first, direction))
    )


@rule
def relocate(state: State, scenario: Scenario, man: int, cell: int, log: Log) -> None:
    if since_version(scenario, 1) and state.phase == Phase.MOVE:
        state.men[man].moved = True
    leave_cell(state, scenario, man, log)
    stand_in(state, scenario, man, cell, log)


@rule
def pushed_to(state: State, scenario: Scenario, man: int, origin: int, direction: int, cells: int) -> int:
    """T18: a forced move ends on a token, or short of the edge, another man, wire or gas."""
    cell = origin
    for _ in range(cells):
        ahead = neighbour(scenario, cell, direction)
        if ahead == NONE or state.gassed[ahead] or state.terrain[ahead] == Terrain.WIRE:
            break
        if not is_vacant(state, ahead) and ahead != state.men[man].cell:
            break
        cell = ahead
        if state.token_at[cell] != NONE:
            break
    return cell


@rule
def recoil_cell(state: State, scenario: Scenario, man: int, corpse: int) -> int:
    """T17."""
    return pushed_to(state, scenario, man, corpse, BACKWARDS[side_of(scenario, man)], 2)


@rule
def slide_cell(state: State, scenario: Scenario, man: int, puddle: int, face: int) -> int:
    """T18: by the face of a D10."""
    back = BACKWARDS[side_of(scenario, man)]
    direction = back if face == 0 else Direction.NORTH if face % 2 else Direction.SOUTH
    return pushed_to(state, scenario, man, puddle, direction, 1)


@rule
def trigger_token(state: State, scenario: Scenario, man: int, log: Log) -> int:
    """T15, T16: turn up the token where he has arrived. A mine explodes, and a grenade is on offer."""
    cell = state.men[man].cell
    if state.token_at[cell] == NONE or man_at(state, 1 - side_of(scenario, man), cell) != NONE:
        return NONE
    kind = turn_up(state, cell, TOKEN_RULES[state.faces[state.token_at[cell]]], log)
    if kind == Surprise.MINE:
        spend_token(state, cell)
        explode(state, scenario, cell, Cause.MINE, log)
    elif kind == Surprise.GRENADE and scenario.roles[man] != Role.MEDIC:
        state.finder = man
    return kind


@rule
def meet_token(state: State, scenario: Scenario, man: int, log: Log) -> None:
    """T15 to T18: any token in his new cell acts. A corpse or a puddle moves him, once."""
    origin = state.men[man].cell
    kind = trigger_token(state, scenario, man, log)
    if kind == Surprise.CORPSE:
        cell = recoil_cell(state, scenario, man, origin)
        events.recoiled(log, Rule.T17, man, origin, cell)
    elif kind == Surprise.PUDDLE:
        cell = slide_cell(state, scenario, man, origin, roll(state, log, 0, 9, events.SLIDE))
        events.slid(log, Rule.T18, man, origin, cell)
    else:
        return
    if cell != origin:
        relocate(state, scenario, man, cell, log)
        trigger_token(state, scenario, man, log)


@rule
def move(state: State, scenario: Scenario, man: int, direction: int, cells: int, log: Log) -> None:
    """T33: one or two cells in a line. Wire holds him back unless he rolls 5+."""
    cite(log, Rule.T32)
    origin = state.men[man].cell
    before = neighbour(scenario, origin, direction) if cells == 2 else origin
    cell = neighbour(scenario, before, direction)
    wired = state.terrain[cell] == Terrain.WIRE
    if wired and attempt(state, log, events.ENTER_WIRE, wire_reroll(state, man)) < SUCCESS:
        events.snagged(log, Rule.T33, man, cell)
        cell = before
    if cell != origin:
        events.moved(log, Rule.T33, man, origin, cell)
        relocate(state, scenario, man, cell, log)
        meet_token(state, scenario, man, log)


@rule
def can_shift(state: State, scenario: Scenario, man: int, direction: int) -> bool:
    """T4: into a free cell, and where gas drives men back, never towards the enemy's side."""
    if scenario.gas_drives_back and direction == BACKWARDS[1 - side_of(scenario, man)]:
        return False
    return is_free(state, neighbour(scenario, state.men[man].cell, direction))


@rule
def shift(state: State, scenario: Scenario, man: int, direction: int, log: Log) -> None:
    """T4: out of the gas, into a free cell."""
    cell = neighbour(scenario, state.men[man].cell, direction)
    events.shifted(log, Rule.T4, man, state.men[man].cell, cell)
    relocate(state, scenario, man, cell, log)
    capture_greens(state, scenario, log)
    meet_token(state, scenario, man, log)


@rule
def take_grenade_token(state: State, man: int, log: Log) -> None:
    """T16: the token becomes one of his grenades."""
    finder = state.men[man]
    spend_token(state, finder.cell)
    finder.gear[Gear.GRENADE] += 1
    events.picked_up(log, Rule.T16, man, finder.cell, gear=Gear.GRENADE)
