"""Hiding, revealing and moving on the map."""

from __future__ import annotations

from ...core import NONE, Log, Moves, confide, fill, offer, rule, tell
from .actions import (
    FIGHT,
    FIRST_SQUARE,
    MISSION,
    PASS,
    Happened,
    offer_if,
    offer_squares,
    order_action,
    split_order,
)
from .captives import search_for_prisoners
from .deception import has_mission, try_mission
from .geography import (
    DIRECTIONS,
    DISTANCE,
    ENEMY_GROUND,
    GROUND,
    MISSION_SQUARES,
    NEIGHBOUR,
    NEIGHBOUR_BIT,
    SQUARES,
    WIDTH,
    holds,
)
from .pieces import closed_squares, foe_of, friendly_squares, map_square, rule_out, spy_of, visible_squares
from .state import MOST_ABROAD, SLOTS, Decision, Scenario, State, Status


@rule
def started_abroad(state: State, side: int) -> int:
    """How many of a side's spies were hidden on enemy ground at set-up."""
    count = state.sides[side].seen_abroad
    for slot in range(SLOTS):
        cell = state.secrets[side].hideouts[slot]
        if cell != NONE and GROUND[cell] == 1 - side and not state.spies[side * SLOTS + slot].exchanged:
            count += 1
    return count


@rule
def offer_hideouts(state: State, moves: Moves) -> None:
    """F13 at set-up, and F10 after an exchange. F2: a hidden enemy is no obstacle."""
    side = state.seat
    closed = closed_squares(state, side) | MISSION_SQUARES[side]
    if not state.spies[state.subject].exchanged and started_abroad(state, side) >= MOST_ABROAD:
        closed |= ENEMY_GROUND[side]
    offer_squares(moves, closed)


@rule
def hide(state: State, spy: int, hideout: int, log: Log) -> None:
    """F2."""
    side, hider = spy // SLOTS, state.spies[spy]
    hider.status = Status.HIDDEN
    state.secrets[side].hideouts[spy % SLOTS] = hideout
    in_view = visible_squares(state, 0) | visible_squares(state, 1)
    for cell in range(SQUARES):
        hider.ruled_out[cell] = holds(in_view, cell) | (state.sides[side].betrayed[cell] != 0)
    tell(log, Happened.DECIDED_IN_SECRET, 2, piece=spy, value=Decision.HIDE)
    confide(log, side, Happened.HID, 10 if hider.exchanged else 13, piece=spy, cell=hideout)


@rule
def reveal(state: State, spy: int, rule_number: int, log: Log) -> None:
    side, slot, shown = spy // SLOTS, spy % SLOTS, state.spies[spy]
    shown.status = Status.MAP
    shown.cell = state.secrets[side].hideouts[slot]
    shown.identity = state.secrets[side].identities[slot]
    fill(shown.ruled_out, False)
    state.secrets[side].hideouts[slot] = NONE
    state.sides[side].betrayed[shown.cell] = False
    if GROUND[shown.cell] == 1 - side and not shown.exchanged:
        state.sides[side].seen_abroad += 1
    tell(log, Happened.REVEALED, rule_number, piece=spy, cell=shown.cell, value=shown.identity)


@rule
def meet(state: State, spy: int, rule_number: int, log: Log) -> bool:
    """F3, F4, F15: a spy shows itself in a square. Any enemy there is revealed, and a fight is due."""
    enemy_side, cell = 1 - spy // SLOTS, state.spies[spy].cell
    for slot in range(SLOTS):
        if state.secrets[enemy_side].hideouts[slot] == cell:
            reveal(state, enemy_side * SLOTS + slot, rule_number, log)
    rule_out(state, cell)
    if foe_of(state, spy) == NONE:
        return False
    state.spies[spy].awaits = Decision.ATTACK
    return True


@rule
def activate(state: State, spy: int, log: Log) -> bool:
    """F3: a hidden spy is revealed before it acts. False if that starts a fight, in place of its action."""
    state.spies[spy].acted = True
    if state.spies[spy].status != Status.HIDDEN:
        return True
    reveal(state, spy, 3, log)
    return not meet(state, spy, 3, log)


@rule
def step(state: State, spy: int, direction: int, kind: int, rule_number: int, log: Log) -> None:
    """F11: move to a neighbour, and find what is there."""
    origin = state.spies[spy].cell
    cell = NEIGHBOUR[origin, direction]
    state.spies[spy].cell = cell
    tell(log, kind, rule_number, piece=spy, cell=cell, origin=origin)
    search_for_prisoners(state, spy, log)
    meet(state, spy, 4, log)


@rule
def offer_steps(spy: int, origin: int, barred: int, moves: Moves) -> None:
    first = order_action(spy, 0)
    for direction in range(DIRECTIONS):
        offer_if(moves, first + direction, NEIGHBOUR_BIT[origin, direction] & ~barred != 0)


@rule
def offer_map_orders(state: State, moves: Moves) -> None:
    """F15. A square where two are engaged holds a friend, so F5 needs no test of its own."""
    side = state.seat
    friends, enemies = friendly_squares(state, side), visible_squares(state, 1 - side)
    offer(moves, PASS)
    for slot in range(SLOTS):
        spy = spy_of(side, slot)
        cell = map_square(state, spy)
        if cell == NONE or state.spies[spy].acted:
            continue
        if holds(enemies, cell):
            offer(moves, order_action(spy, FIGHT))
            continue
        if not state.spies[spy].resting:
            offer_steps(spy, cell, friends, moves)
        offer_if(moves, order_action(spy, MISSION), has_mission(state, side, cell))


@rule
def play_on_map(state: State, scenario: Scenario, action: int, log: Log) -> None:
    """F15. A pass ends the phase."""
    if action == PASS:
        state.actions_left = 0
        tell(log, Happened.PASSED, 15, other=state.seat)
        return
    state.actions_left -= 1
    spy, order = split_order(state.seat, action)
    if not activate(state, spy, log):
        return
    if order == FIGHT:
        state.spies[spy].awaits = Decision.ATTACK
    elif order == MISSION:
        try_mission(state, scenario, spy, log)
    else:
        step(state, spy, order, Happened.STEPPED, 11, log)


@rule
def offer_releases(state: State, moves: Moves) -> None:
    """F9: the nearest squares to the prison that hold no friend and no visible enemy."""
    prison, closed = state.spies[state.subject].cell, closed_squares(state, state.seat)
    for reach in range(WIDTH):
        for cell in range(SQUARES):
            if DISTANCE[prison, cell] == reach and not holds(closed, cell):
                offer(moves, FIRST_SQUARE + cell)
        if moves.count > 0:
            return


@rule
def release(state: State, spy: int, cell: int, log: Log) -> None:
    """F9. Any nearer square that looks empty is seen to hold a hidden friend."""
    prison = state.spies[spy].cell
    in_view = visible_squares(state, 0) | visible_squares(state, 1)
    for nearer in range(SQUARES):
        if DISTANCE[prison, nearer] < DISTANCE[prison, cell] and not holds(in_view, nearer):
            state.sides[spy // SLOTS].betrayed[nearer] = True
    state.spies[spy].status = Status.MAP
    state.spies[spy].cell = cell
    tell(log, Happened.APPEARED, 9, piece=spy, cell=cell, origin=prison)
    meet(state, spy, 4, log)
