"""The wireless war: couriers, and the spies that cross over to hunt them."""

from __future__ import annotations

from ...core import NONE, Log, Moves, offer, rule, tell
from .actions import (
    CROSS,
    FIRST_COURIER,
    LANES,
    PASS,
    RETURN,
    STRAIGHT,
    Happened,
    offer_if,
    order_action,
    split_courier_move,
    split_order,
)
from .captives import capture
from .geography import (
    ADVANCE,
    COURIER_DIRECTION,
    COURIER_START,
    FAR,
    GERMAN,
    NEIGHBOUR,
    NEIGHBOUR_BIT,
    bit,
    holds,
)
from .inference import era_of
from .movement import activate, meet, offer_steps
from .pieces import (
    chequerboard_squares,
    closed_squares,
    courier_at,
    courier_of,
    map_square,
    spy_at,
    spy_of,
    visible_squares,
)
from .state import AGENT_SLOT, COURIERS, SLOTS, Era, Scenario, State, Status
from .victory import score


@rule
def courier_target(side: int, origin: int, lane: int) -> int:
    return NEIGHBOUR[origin, COURIER_DIRECTION[side, lane]]


@rule
def offer_chequerboard_moves(state: State, moves: Moves) -> None:
    """F18, and F6: a hidden enemy does not bar a return."""
    side = state.seat
    friends, enemies = chequerboard_squares(state, side), chequerboard_squares(state, 1 - side)
    no_return = closed_squares(state, side)
    no_crossing = friends | enemies | visible_squares(state, 1 - side)
    offer(moves, PASS)
    for slot in range(AGENT_SLOT):
        index = spy_of(side, slot)
        spy = state.spies[index]
        if spy.status != Status.CHEQUERBOARD:
            may_cross = bit(map_square(state, index)) & ~no_crossing != 0
            offer_if(moves, order_action(index, CROSS), may_cross & (not spy.acted))
        elif not spy.acted:
            offer_steps(index, spy.cell, friends, moves)
            offer_if(moves, order_action(index, RETURN), not holds(no_return, spy.cell))
    for index in range(COURIERS):
        courier = state.couriers[courier_of(side, index)]
        if courier.cell == NONE or courier.acted:
            continue
        for lane in range(LANES):
            barred = friends | enemies if lane == STRAIGHT else friends
            target = NEIGHBOUR_BIT[courier.cell, COURIER_DIRECTION[side, lane]]
            offer_if(moves, FIRST_COURIER + index * LANES + lane, target & ~barred != 0)


@rule
def take(state: State, scenario: Scenario, victim_side: int, cell: int, log: Log) -> None:
    """F18: a courier that is taken comes back after the pass. A spy is captured."""
    courier, spy = courier_at(state, victim_side, cell), spy_at(state, victim_side, cell, Status.CHEQUERBOARD)
    if courier != NONE:
        state.couriers[courier].cell = NONE
        tell(log, Happened.COURIER_TAKEN, 18, piece=courier, cell=cell)
    elif spy != NONE:
        capture(state, scenario, spy, 18, log)


@rule
def move_courier(state: State, scenario: Scenario, courier: int, lane: int, log: Log) -> None:
    """F18, and F19 at the far column."""
    side, origin = courier // COURIERS, state.couriers[courier].cell
    cell = courier_target(side, origin, lane)
    through = ADVANCE[side, cell] == FAR
    state.couriers[courier].acted = True
    state.couriers[courier].cell = NONE if through else cell
    tell(log, Happened.COURIER_MOVED, 18, piece=courier, cell=cell, origin=origin)
    take(state, scenario, 1 - side, cell, log)
    if through and state.seat != NONE:
        tell(log, Happened.COURIER_THROUGH, 19, piece=courier, cell=cell)
        if side == GERMAN or era_of(state, scenario) == Era.EARLY:
            state.courier_home = side
        score(state, scenario, side, 1, 19, log)


@rule
def order_spy(state: State, scenario: Scenario, spy: int, order: int, log: Log) -> None:
    if not activate(state, spy, log):
        return
    mover = state.spies[spy]
    if order == CROSS:
        mover.status = Status.CHEQUERBOARD
        tell(log, Happened.CROSSED, 18, piece=spy, cell=mover.cell)
    elif order == RETURN:
        mover.status = Status.MAP
        mover.resting = True
        tell(log, Happened.RETURNED, 6, piece=spy, cell=mover.cell)
        meet(state, spy, 4, log)
    else:
        origin = mover.cell
        mover.cell = NEIGHBOUR[origin, order]
        tell(log, Happened.MOVED, 18, piece=spy, cell=mover.cell, origin=origin)
        take(state, scenario, 1 - spy // SLOTS, mover.cell, log)


@rule
def play_on_chequerboard(state: State, scenario: Scenario, action: int, log: Log) -> None:
    """F18. A pass gives up one action."""
    state.actions_left -= 1
    if action == PASS:
        tell(log, Happened.PASSED, 18, other=state.seat)
    elif action >= FIRST_COURIER:
        courier, lane = split_courier_move(state.seat, action)
        move_courier(state, scenario, courier, lane, log)
    else:
        spy, order = split_order(state.seat, action)
        order_spy(state, scenario, spy, order, log)


@rule
def bring_back_couriers(state: State, log: Log) -> None:
    """F14: each returns to its own starting square, or waits for a later pass if that is taken."""
    taken = chequerboard_squares(state, 0) | chequerboard_squares(state, 1)
    for courier in range(2 * COURIERS):
        if state.couriers[courier].cell == NONE and not holds(taken, COURIER_START[courier]):
            state.couriers[courier].cell = COURIER_START[courier]
            tell(log, Happened.COURIER_BACK, 14, piece=courier, cell=COURIER_START[courier])
