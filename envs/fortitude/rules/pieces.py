"""Questions about the pieces. Each works on a view, for whatever that seat knows."""

from __future__ import annotations

import numpy as np

from ...core import NONE, rule
from .boards import MISSION_SITE, bit
from .state import COURIERS, SLOTS, SPIES, STRENGTH, State, Status

AVERAGE_STRENGTH = 1
_STRENGTHS = np.array([AVERAGE_STRENGTH, *STRENGTH])


@rule
def spy_of(side: int, slot: int) -> int:
    """A side's spy. The mask shows the compiler that the index is in bounds, which saves it the check."""
    return (side & 1) * SLOTS + slot


@rule
def courier_of(side: int, index: int) -> int:
    return (side & 1) * COURIERS + index


@rule
def knows(state: State, side: int) -> bool:
    """Whether the record holds this side's secrets."""
    return state.viewer == NONE or state.viewer == side


@rule
def identity_of(state: State, spy: int) -> int:
    """NONE for an enemy that has not been revealed."""
    return max(state.spies[spy].identity, state.secrets[spy // SLOTS].identities[spy % SLOTS])


@rule
def strength_of(state: State, spy: int) -> int:
    """F12. An enemy that has not been revealed counts as average."""
    return _STRENGTHS[1 + identity_of(state, spy)]


@rule
def fight_modifier(state: State, spy: int) -> int:
    """F17: what a spy adds to its die in a fight."""
    return strength_of(state, spy) - int(state.spies[spy].wounded)


@rule
def mission_target(state: State, spy: int) -> int:
    """F16: the lowest face on which a spy's mission succeeds."""
    return 2 + strength_of(state, spy) + int(state.spies[spy].wounded)


@rule
def map_square(state: State, spy: int) -> int:
    """Where a spy is on the map, hidden or not; NONE if it is elsewhere, or hidden from the viewer."""
    cell, hideout = state.spies[spy].cell, state.secrets[spy // SLOTS].hideouts[spy % SLOTS]
    return cell if state.spies[spy].status == Status.MAP else hideout


@rule
def friendly_squares(state: State, side: int) -> int:
    """The map squares of a side's spies, the hidden ones included."""
    mask = visible_squares(state, side)
    for slot in range(SLOTS):
        mask |= bit(state.secrets[side].hideouts[slot])
    return mask


@rule
def visible_squares(state: State, side: int, status: int = Status.MAP) -> int:
    """The squares of a side's spies that are in view on one board."""
    mask = 0
    for slot in range(SLOTS):
        spy = state.spies[spy_of(side, slot)]
        mask |= bit(spy.cell) * int(spy.status == status)
    return mask


@rule
def closed_squares(state: State, side: int) -> int:
    """The map squares with a friend or a visible enemy."""
    return friendly_squares(state, side) | visible_squares(state, 1 - side)


@rule
def chequerboard_squares(state: State, side: int) -> int:
    mask = visible_squares(state, side, Status.CHEQUERBOARD)
    for index in range(COURIERS):
        mask |= bit(state.couriers[courier_of(side, index)].cell)
    return mask


@rule
def spy_at(state: State, side: int, cell: int, status: int = Status.MAP) -> int:
    """The side's spy that is in view on a square of one board, or NONE."""
    for spy in range(side * SLOTS, (side + 1) * SLOTS):
        if state.spies[spy].cell == cell and state.spies[spy].status == status:
            return spy
    return NONE


@rule
def courier_at(state: State, side: int, cell: int) -> int:
    for courier in range(side * COURIERS, (side + 1) * COURIERS):
        if state.couriers[courier].cell == cell:
            return courier
    return NONE


@rule
def foe_of(state: State, spy: int) -> int:
    """The enemy with which a spy is engaged, or NONE."""
    if state.spies[spy].status != Status.MAP:
        return NONE
    return spy_at(state, 1 - spy // SLOTS, state.spies[spy].cell)


@rule
def count_of(state: State, side: int, status: int) -> int:
    count = 0
    for spy in range(side * SLOTS, (side + 1) * SLOTS):
        count += int(state.spies[spy].status == status)
    return count


@rule
def is_free(state: State, spy: int) -> bool:
    """Whether a spy is neither dead nor in enemy hands."""
    return state.spies[spy].status <= Status.CHEQUERBOARD


@rule
def is_held(state: State, spy: int) -> bool:
    return state.spies[spy].status == Status.CAPTIVE or state.spies[spy].status == Status.PRISONER


@rule
def spies_left(state: State, side: int) -> int:
    count = 0
    for spy in range(side * SLOTS, (side + 1) * SLOTS):
        count += int(is_free(state, spy))
    return count


@rule
def spies_held(state: State, side: int) -> int:
    return count_of(state, side, Status.CAPTIVE) + count_of(state, side, Status.PRISONER)


@rule
def may_conceal(state: State, spy: int, cell: int) -> bool:
    """Whether, for all that its enemy has seen, a square could be a spy's hideout or prison."""
    if state.spies[spy].status == Status.HIDDEN and MISSION_SITE[spy // SLOTS, cell] != NONE:
        return False
    return not state.spies[spy].ruled_out[cell]


@rule
def rule_out(state: State, cell: int) -> None:
    """A spy stands in view here, so no other is hidden here."""
    for spy in range(SPIES):
        state.spies[spy].ruled_out[cell] |= state.spies[spy].status == Status.HIDDEN


@rule
def lead_of(state: State, side: int) -> int:
    return state.sides[side].points - state.sides[1 - side].points
