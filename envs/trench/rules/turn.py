"""What a seat may do at each decision, and what then happens."""

from __future__ import annotations

from ...core import NONE, Log, Moves, cite, offer, rule, scratch
from . import events
from .actions import ARGUMENT_OF, FIRST, VERB_OF, Verb
from .cells import count_force, is_free, is_trench, neighbour, opponent_of, side_of, stand_in
from .damage import hurt
from .events import Cause, Rule
from .fire import can_fire_point_blank, enemy_directions, fire, flame, shoot, target_in_line, working_firearm
from .grenades import aimed_cell, count_throws, prime, throw_grenade
from .invariants import restore
from .jobs import clear_token, cut_wire, drop, lift_casualty, offer_jobs, pick_up, reload, set_down_casualty
from .movement import can_enter, can_run, can_shift, is_slow, move, shift, take_grenade_token
from .phases import may_move_late, note_move, proceed
from .rerolls import failed_action, keep_roll
from .state import CELLS, DEFENDER, GRENADE_KINDS, Decision, Gear, Scenario, State, Status, Weapon
from .tokens import lay_token, list_empty_cells, turn_up


@rule
def reset(state: State, scenario: Scenario, log: Log) -> None:
    restore(state, scenario)
    state.seat = DEFENDER
    proceed(state, scenario, log)


@rule
def offer_cells(state: State, scenario: Scenario, moves: Moves) -> None:
    """T2, T10, T14, T35: the decisions that name a cell."""
    first = FIRST[Verb.CELL]
    match state.decision:
        case Decision.DEPLOY:
            # On a tiny map, shells could otherwise end the game before anyone had a choice.
            moves.must_ask = state.forces[DEFENDER].standing == 0
            for cell in range(CELLS):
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
    directions = enemy_directions(state, side_of(scenario, man), origin)
    for direction in range(4 if directions else 0):
        in_line = directions >> direction & 1
        if in_line and target_in_line(state, scenario, man, origin, weapon, direction) != NONE:
            offer(moves, FIRST[verb] + direction)


@rule
def offer_move_or_fire(state: State, scenario: Scenario, man: int, moves: Moves) -> None:
    """T5: phases 2 and 3."""
    actor, early = state.men[man], state.decision == Decision.MOVE
    if actor.primed != NONE:
        for throw in range(count_throws(actor.primed)):
            if aimed_cell(scenario, actor.cell, throw) != NONE:
                offer(moves, FIRST[Verb.THROW] + throw)
        return
    offer(moves, FIRST[Verb.WAIT])
    enemy = opponent_of(state, scenario, man)
    if enemy != NONE:
        if can_fire_point_blank(state, scenario, man, enemy):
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
    if state.failed_roll != NONE:
        offer(moves, FIRST[Verb.WAIT])
        offer(moves, failed_action(state, scenario))
        return
    match state.decision:
        case Decision.MOVE | Decision.FIRE:
            offer_move_or_fire(state, scenario, state.actor, moves)
        case Decision.JOB:
            offer(moves, FIRST[Verb.WAIT])
            offer_jobs(state, scenario, state.actor, moves)
        case Decision.TAKE:
            offer(moves, FIRST[Verb.WAIT])
            offer(moves, FIRST[Verb.PICK_UP] + Gear.GRENADE)
        case Decision.SHIFT:
            for direction in range(4):
                if can_shift(state, scenario, state.actor, direction):
                    offer(moves, FIRST[Verb.STEP] + direction)
            if moves.count == 0:
                offer(moves, FIRST[Verb.WAIT])
        case _:
            offer_cells(state, scenario, moves)


@rule
def apply_to_cell(state: State, scenario: Scenario, cell: int, log: Log) -> None:
    if state.decision == Decision.LAY:
        lay_token(state, cell, log)
    elif state.decision == Decision.SCOUT:
        state.scouting = False
        turn_up(state, cell, Rule.T10, log)
    else:
        if state.decision == Decision.DEPLOY:
            events.deployed(log, Rule.T35, state.actor, cell)
        else:
            events.entered(log, Rule.T2, state.actor, cell)
        state.men[state.actor].status = Status.STANDING
        count_force(state, scenario, state.seat)
        stand_in(state, scenario, state.actor, cell, log)


@rule
def apply_to_man(state: State, scenario: Scenario, man: int, verb: int, argument: int, log: Log) -> None:
    """A man's go in phase 2, 3 or 4."""
    state.men[man].ready = False
    match verb:
        case Verb.WAIT if state.failed_roll != NONE:
            keep_roll(state, scenario, man, log)
        case Verb.WAIT:
            cite(log, Rule.T5)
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
        apply_to_cell(state, scenario, argument, log)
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
        apply_to_man(state, scenario, man, verb, argument, log)
    proceed(state, scenario, log)
