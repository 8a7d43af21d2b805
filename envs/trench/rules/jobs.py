"""T7: the jobs of phase 4."""

from __future__ import annotations

from ...core import NONE, Log, Moves, offer, rule, tell
from .actions import FIRST, Verb
from .damage import explode
from .events import Cause, Happened
from .gear import find_dropped, put_down, remove_dropped
from .grid import call_roll, neighbour, opponent_of
from .rolls import SUCCESS, attempt_d10, mine_reroll, wire_reroll
from .state import ATTACKER, GEAR_KINDS, GRENADE_KINDS, Gear, Role, Scenario, State, Status, Surprise, Terrain
from .tokens import is_face_down, shown_at, spend_token, turn_up


@rule
def casualty_at(state: State, scenario: Scenario, cell: int) -> int:
    """The first attacker who lies in a cell, or NONE."""
    for man in range(scenario.attackers):
        if state.men[man].status == Status.CASUALTY and state.men[man].cell == cell:
            return man
    return NONE


@rule
def can_carry(state: State, scenario: Scenario, man: int, gear: int) -> bool:
    """Any number of grenades, one pair of cutters, one flamethrower. T31: the medic takes nothing."""
    return scenario.roles[man] != Role.MEDIC and (gear < GRENADE_KINDS or state.men[man].gear[gear] == 0)


@rule
def offer_jobs(state: State, scenario: Scenario, man: int, moves: Moves) -> None:
    worker = state.men[man]
    if opponent_of(state, scenario, man) != NONE:
        return
    for direction in range(4):
        cell = neighbour(scenario, worker.cell, direction)
        if cell == NONE:
            continue
        if state.terrain[cell] == Terrain.WIRE:
            offer(moves, FIRST[Verb.CUT] + direction)
        elif is_face_down(state, cell) or shown_at(state, cell) == Surprise.MINE:
            offer(moves, FIRST[Verb.CLEAR] + direction)
    if worker.jammed:
        offer(moves, FIRST[Verb.RELOAD])
    for index in range(state.dropped_count):
        item = state.dropped[index]
        if item.cell == worker.cell and can_carry(state, scenario, man, item.gear):
            offer(moves, FIRST[Verb.PICK_UP] + item.gear)
    for gear in range(0 if worker.wounded else Gear.FLAMETHROWER, GEAR_KINDS):
        if worker.gear[gear] > 0:
            offer(moves, FIRST[Verb.DROP] + gear)
    if worker.carrying != NONE:
        offer(moves, FIRST[Verb.SET_DOWN])
    elif scenario.roles[man] == Role.MEDIC and casualty_at(state, scenario, worker.cell) != NONE:
        offer(moves, FIRST[Verb.LIFT])


@rule
def cut_wire(state: State, scenario: Scenario, man: int, direction: int, log: Log) -> None:
    cell = neighbour(scenario, state.men[man].cell, direction)
    done = attempt_d10(state, log, wire_reroll(state, man)) >= SUCCESS
    if done:
        state.terrain[cell] = Terrain.OPEN
    tell(log, Happened.CUT, 7, piece=man, cell=cell, value=int(done))


@rule
def clear_token(state: State, scenario: Scenario, man: int, direction: int, log: Log) -> None:
    """The token is turned up. A mine goes on 5+, and explodes under the worker on 0."""
    cell = neighbour(scenario, state.men[man].cell, direction)
    if turn_up(state, cell, 7, log) != Surprise.MINE:
        return
    face = attempt_d10(state, log, mine_reroll(scenario, man))
    tell(log, Happened.CLEARED, 7, piece=man, cell=cell, value=int(face >= SUCCESS), detail=int(face == 0))
    if face >= SUCCESS or face == 0:
        spend_token(state, cell)
    if face == 0:
        explode(state, scenario, state.men[man].cell, Cause.MINE, log)


@rule
def reload(state: State, scenario: Scenario, man: int, log: Log) -> None:
    done = attempt_d10(state, log, NONE) >= SUCCESS
    state.men[man].jammed = not done
    tell(log, Happened.RELOADED, 7, man, state.men[man].cell, value=int(done), detail=scenario.firearms[man])


@rule
def pick_up(state: State, man: int, gear: int, log: Log) -> None:
    worker = state.men[man]
    index = find_dropped(state, worker.cell, gear)
    worker.gear[gear] += state.dropped[index].amount
    remove_dropped(state, index)
    tell(log, Happened.PICKED_UP, 7, piece=man, cell=worker.cell, value=gear)


@rule
def drop(state: State, man: int, gear: int, log: Log) -> None:
    put_down(state, man, gear)
    tell(log, Happened.DROPPED, 7, piece=man, cell=state.men[man].cell, value=gear)


@rule
def lift_casualty(state: State, scenario: Scenario, man: int, log: Log) -> None:
    """T31: only the medic lifts one."""
    medic = state.men[man]
    medic.carrying = casualty_at(state, scenario, medic.cell)
    burden = state.men[medic.carrying]
    burden.status, burden.cell = Status.CARRIED, NONE
    tell(log, Happened.LIFTED, 31, piece=man, cell=medic.cell, other=medic.carrying)


@rule
def set_down_casualty(state: State, scenario: Scenario, man: int, log: Log) -> None:
    """T31: on a blue cell he is evacuated."""
    medic = state.men[man]
    burden, home = state.men[medic.carrying], state.terrain[medic.cell] == Terrain.BLUE
    burden.status = Status.EVACUATED if home else Status.CASUALTY
    burden.cell = NONE if home else medic.cell
    tell(log, Happened.EVACUATED if home else Happened.SET_DOWN, 31, man, medic.cell, other=medic.carrying)
    medic.carrying = NONE
    call_roll(state, scenario, ATTACKER)
