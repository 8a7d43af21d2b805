"""What every game's state begins with, and the small rules that all games use."""

from __future__ import annotations

from typing import Any

from .layout import Word
from .marks import rule
from .records import NONE, Array, Record, many, number

MAX_SEATS = 8
MAX_CHOICES = 512


class Position(Record):
    """The head of a game's state record. Subclass it."""

    dice: Word
    returns: Array[float] = many(MAX_SEATS)
    seat: int = number(NONE, MAX_SEATS - 1)
    """The seat to act, or NONE once the game is over."""
    viewer: int = number(NONE, MAX_SEATS - 1, default=NONE)
    """The seat whose view this is, or NONE in a full state."""
    ending: int = number(NONE, 2**15 - 1, default=NONE)
    # Fills the head to a whole number of words, so that a game's fields lie beyond it.
    reserved: int


class Versioned(Record):
    """The head of the scenario record of a game that has several versions. The core fills it in."""

    version: int


class Moves(Record):
    """The legal actions of one decision, in ascending order."""

    count: int = number(0, MAX_CHOICES)
    must_ask: bool
    """Set it where skipping a decision with one legal action would betray a secret."""
    actions: Array[int] = many(MAX_CHOICES, number(0, 2**15 - 1))


@rule
def since_version(scenario: Versioned, version: int) -> bool:
    """Whether the rules are this version or a later one. Versions differ only where this is called."""
    return scenario.version >= version


@rule
def offer(moves: Moves, action: int) -> None:
    """Add a legal action. Ascending order is fastest; an action offered twice counts once."""
    place = moves.count
    while place > 0 and moves.actions[place - 1] > action:
        place -= 1
    if place > 0 and moves.actions[place - 1] == action:
        return
    for later in range(moves.count, place, -1):
        moves.actions[later] = moves.actions[later - 1]
    moves.actions[place] = action
    moves.count += 1


@rule
def win(state: Position, winner: int, ending: int, stake: float = 1.0) -> None:
    """End a game of two seats: the winner gains the stake, and the other loses it."""
    state.returns[winner] = stake
    state.returns[1 - winner] = -stake
    state.ending = ending
    state.seat = NONE


@rule
def finish_together(state: Position, reward: float, ending: int) -> None:
    """End the game with one reward for every seat."""
    for seat in range(MAX_SEATS):
        state.returns[seat] = reward
    state.ending = ending
    state.seat = NONE


@rule
def fill(array: Array[Any], value: Any) -> None:
    """Set every element of an array."""
    for index in range(len(array)):
        array[index] = value


@rule
def clamp(value: float, low: float = -1.0, high: float = 1.0) -> float:
    """A value held within bounds."""
    return low if value < low else high if value > high else value
