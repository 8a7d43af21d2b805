"""Chance. The generator is SplitMix64, and its one word lives in the state."""

from __future__ import annotations

from ....base.errors import InputError
from .events import Log
from .marks import rule
from .position import Position
from .primitives import scramble, stride
from .records import Array

UNLIMITED_MAPS = 2**30
"""With `maps=0`, a game draws from this many maps, counted from `first_map`."""
MAP_STREAM = 0x6D6170


@rule
def seed_dice(state: Position, seed: int) -> None:
    """Start the generator. Neighbouring seeds give unrelated dice."""
    state.dice = stride(scramble(stride(seed, 1)), 0)


@rule
def draw(state: Position, count: int) -> int:
    """A number from 0 to `count - 1`: a draw from a bag, a random cell, anything but a die."""
    state.dice = stride(state.dice, 1)
    return ((scramble(state.dice) >> 32) * count) >> 31


@rule
def chance(state: Position) -> float:
    """A float from 0 up to 1."""
    return draw(state, 2**24) / 2**24


@rule
def roll(state: Position, log: Log, low: int, high: int) -> int:
    """Roll a die with faces `low` to `high`. Tests and real tables can force it."""
    face = low + draw(state, high - low + 1)
    if log.enabled:
        if log.rolled < log.forced:
            face = log.faces[log.rolled]
            if face < low or face > high:
                raise InputError("dice: a given face is not on the die that the rules roll there")
        log.faces[log.rolled] = face
        log.rolled += 1
    return face


@rule
def shuffle(state: Position, items: Array[int], count: int) -> None:
    """Shuffle the first `count` items."""
    for last in range(count - 1, 0, -1):
        other = draw(state, last + 1)
        kept = items[last]
        items[last] = items[other]
        items[other] = kept


@rule
def begin_map(state: Position, maps: int, first_map: int) -> int:
    """Pick a map's number, and make `draw` depend on that alone. Pass the result to `end_map`."""
    number = first_map + draw(state, maps if maps > 0 else UNLIMITED_MAPS)
    resume = scramble(stride(state.dice, 1))
    seed_dice(state, scramble(stride(MAP_STREAM, number)))
    return resume


@rule
def end_map(state: Position, resume: int) -> None:
    """Go back to the game's own dice after generating a map."""
    seed_dice(state, resume)
