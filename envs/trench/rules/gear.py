"""Gear on the ground."""

from __future__ import annotations

from ...core import NONE, rule
from .state import Gear, State


@rule
def find_dropped(state: State, cell: int, gear: int) -> int:
    """The index of such gear lying in a cell (the fullest, of flamethrowers), or NONE."""
    found, most = NONE, 0
    for index in range(state.dropped_count):
        item = state.dropped[index]
        if item.cell == cell and item.gear == gear and item.amount > most:
            found, most = index, item.amount
    return found


@rule
def remove_dropped(state: State, index: int) -> None:
    state.dropped_count -= 1
    state.dropped[index] = state.dropped[state.dropped_count]
    last = state.dropped[state.dropped_count]
    last.cell, last.gear, last.amount = NONE, Gear.GRENADE, 1


@rule
def put_down(state: State, man: int, gear: int) -> None:
    """Move one piece of a man's gear to his cell."""
    owner, item = state.men[man], state.dropped[state.dropped_count]
    item.cell, item.gear = owner.cell, gear
    item.amount = owner.gear[gear] if gear == Gear.FLAMETHROWER else 1
    owner.gear[gear] -= item.amount
    state.dropped_count += 1
