"""What a seat may do at each decision, and what then happens."""

from __future__ import annotations

from ...core import NONE, Log, Moves, cite, offer, rule, scratch, tell
from ..scenarios.generator import generate_map
from .actions import ARGUMENT_OF, FIRST, VERB_OF, Verb
from .damage import hurt
from .events import Cause, Happened
from .fire import can_fire_point_blank, enemy_bearings, fire, flame, shoot, target_in_line, working_firearm
from .grenades import aimed_cell, count_throws, prime, throw_grenade
from .grid import call_roll, cell_at, is_free, is_trench, neighbour, opponent_of, roster, side_of, stand_in
from .invariants import restore
from .jobs import clear_token, cut_wire, drop, lift_casualty, offer_jobs, pick_up, reload, set_down_casualty
from .movement import can_enter, can_run, is_slow, move, shift, take_grenade_token
from .phases import proceed
from .state import (
    ATTACKER,
    CELLS,
    DEFENDER,
    GRENADE_KINDS,
    Decision,
    Gear,
    Incident,
    Role,
    Scenario,
    State,
    Status,
    Weapon,
)
from .tokens import lay_token, list_empty_cells, turn_up


@rule
def reset(state: State, scenario: Scenario, log: Log) -> None:
    if scenario.generated:
        generate_map(state, scenario)
    restore(state, scenario)
    state.seat = DEFENDER
    proceed(state, scenario, log)


@rule
def is_dashing(state: State, scenario: Scenario, man: int) -> bool:
    """T11."""
    return state.event == Incident.DASH and side_of(scenario, man) == ATTACKER


@rule
def may_move_late(state: State, scenario: Scenario, man: int) -> bool:
    """T6, T11: whether he may move one cell in phase 3."""
    return scenario.roles[man] == Role.OFFICER or state.men[man].led or is_dashing(state, scenario, man)


@rule
def offer_cells(state: State, scenario: Scenario, moves: Moves) -> None:
    """T2, T10, T14, T35: the decisions that name a cell."""
    first = FIRST[Verb.CELL]
    match state.decision:
        case Decision.DEPLOY:
            # On a tiny map, shells could otherwise end the game before anyone had a choice.
            moves.must_ask = state.forces[DEFENDER].standing == 0
            for row in range(scenario.rows):
                for column in range(scenario.columns):
                    cell = cell_at(scenario, column, row)
                    if is_trench(state, cell) and is_free(state, cell):
                        offer(moves, first + cell)
        case Decision.LAY:
            cells = scratch(CELLS)
            for index in range(list_empty_cells(state, scenario, cells)):
                offer(moves, first + cells[index])
        case Decision.ENTER:
            for index in range(state.blue_count):
                if is_free(state, state.blues[index]):
                    offer(moves, first + state.blues[index])
        case Decision.SCOUT:
            for token in range(state.laid):
                if state.tokens[token].shown == NONE:
                    offer(moves, first + state.tokens[token].cell)


@rule
def offer_shots(state: State, scenario: Scenario, man: int, weapon: int, verb: int, moves: Moves) -> None:
    origin = state.men[man].cell
    bearings = enemy_bearings(state, side_of(scenario, man), origin)
    for direction in range(4 if bearings else 0):
        if (
            bearings >> direction & 1
            and target_in_line(state, scenario, man, origin, weapon, direction) != NONE
        ):
            offer(moves, FIRST[verb] + direction)


@rule
def offer_orders(state: State, scenario: Scenario, man: int, moves: Moves) -> None:
    """T5: phases 2 and 3."""
    actor, early = state.men[man], state.decision == Decision.MOVE
    if actor.primed != NONE:
        for throw in range(count_throws(actor.primed)):
            if aimed_cell(scenario, actor.cell, throw) != NONE:
                offer(moves, FIRST[Verb.THROW] + throw)
        return
    offer(moves, FIRST[Verb.WAIT])
    if opponent_of(state, scenario, man) != NONE:
        if can_fire_point_blank(state, scenario, man):
            offer(moves, FIRST[Verb.POINT_BLANK])
        return
    if early or may_move_late(state, scenario, man):
        for direction in range(4):
            if can_enter(state, scenario, man, neighbour(scenario, actor.cell, direction)):
                offer(moves, FIRST[Verb.STEP] + direction)
    if early and not is_slow(state, scenario, man):
        for direction in range(4):
            if can_run(state, scenario, man, direction):
                offer(moves, FIRST[Verb.RUN] + direction)
    firearm = working_firearm(state, scenario, man)
    if firearm != NONE:
        offer_shots(state, scenario, man, firearm, Verb.FIRE, moves)
    if actor.gear[Gear.FLAMETHROWER] > 0:
        offer_shots(state, scenario, man, Weapon.FLAMETHROWER, Verb.FLAME, moves)
    if early:
        for grenade in range(GRENADE_KINDS):
            if actor.gear[grenade] > 0:
                offer(moves, FIRST[Verb.PRIME] + grenade)


@rule
def legal(state: State, scenario: Scenario, moves: Moves) -> None:
    match state.decision:
        case Decision.MOVE | Decision.FIRE:
            offer_orders(state, scenario, state.actor, moves)
        case Decision.JOB:
            offer(moves, FIRST[Verb.WAIT])
            offer_jobs(state, scenario, state.actor, moves)
        case Decision.TAKE:
            offer(moves, FIRST[Verb.WAIT])
            offer(moves, FIRST[Verb.PICK_UP] + Gear.GRENADE)
        case Decision.SHIFT:
            for direction in range(4):
                if is_free(state, neighbour(scenario, state.men[state.actor].cell, direction)):
                    offer(moves, FIRST[Verb.STEP] + direction)
            if moves.count == 0:
                offer(moves, FIRST[Verb.WAIT])
        case _:
            offer_cells(state, scenario, moves)


@rule
def choose_cell(state: State, scenario: Scenario, cell: int, log: Log) -> None:
    if state.decision == Decision.LAY:
        lay_token(state, cell, log)
    elif state.decision == Decision.SCOUT:
        state.scouting = False
        turn_up(state, cell, 10, log)
    else:
        if state.decision == Decision.DEPLOY:
            tell(log, Happened.DEPLOYED, 35, piece=state.actor, cell=cell)
        else:
            tell(log, Happened.ENTERED, 2, piece=state.actor, cell=cell)
        state.men[state.actor].status = Status.STANDING
        call_roll(state, scenario, state.seat)
        stand_in(state, scenario, state.actor, cell, log)


@rule
def note_move(state: State, scenario: Scenario, man: int, log: Log) -> None:
    """T6: only one soldier moves with the officer. T25: a machine gun remembers that it moved."""
    if state.decision == Decision.MOVE:
        state.men[man].moved = True
    elif is_dashing(state, scenario, man):
        cite(log, 11)
    else:
        cite(log, 6)
        if scenario.roles[man] != Role.OFFICER:
            first, stop = roster(scenario, side_of(scenario, man))
            for friend in range(first, stop):
                state.men[friend].led = False


@rule
def obey(state: State, scenario: Scenario, man: int, verb: int, argument: int, log: Log) -> None:
    """A man's go in phase 2, 3 or 4."""
    state.men[man].ready = False
    match verb:
        case Verb.WAIT:
            cite(log, 5)
        case Verb.STEP | Verb.RUN:
            note_move(state, scenario, man, log)
            move(state, scenario, man, argument, 2 if verb == Verb.RUN else 1, log)
        case Verb.FIRE:
            fire(state, scenario, man, argument, log)
        case Verb.POINT_BLANK:
            shoot(state, scenario, man, opponent_of(state, scenario, man), log)
        case Verb.FLAME:
            flame(state, scenario, man, argument, log)
        case Verb.PRIME:
            prime(state, man, argument, log)
        case Verb.THROW:
            throw_grenade(state, scenario, man, argument, log)
        case Verb.CUT:
            cut_wire(state, scenario, man, argument, log)
        case Verb.CLEAR:
            clear_token(state, scenario, man, argument, log)
        case Verb.RELOAD:
            reload(state, scenario, man, log)
        case Verb.PICK_UP:
            pick_up(state, man, argument, log)
        case Verb.DROP:
            drop(state, man, argument, log)
        case Verb.LIFT:
            lift_casualty(state, scenario, man, log)
        case Verb.SET_DOWN:
            set_down_casualty(state, scenario, man, log)


@rule
def apply(state: State, scenario: Scenario, action: int, log: Log) -> None:
    man, verb, argument = state.actor, int(VERB_OF[action]), int(ARGUMENT_OF[action])
    if verb == Verb.CELL:
        choose_cell(state, scenario, argument, log)
    elif state.decision == Decision.TAKE:
        state.finder = NONE
        if verb == Verb.PICK_UP:
            take_grenade_token(state, man, log)
    elif state.decision == Decision.SHIFT:
        state.men[man].choking = False
        if verb == Verb.STEP:
            shift(state, scenario, man, argument, log)
        else:
            hurt(state, scenario, man, 1, Cause.GAS, log)
    else:
        obey(state, scenario, man, verb, argument, log)
    proceed(state, scenario, log)
