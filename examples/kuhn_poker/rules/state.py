"""The records of a game: what never changes, and what does."""

from __future__ import annotations

from enum import IntEnum

from wargym.envs.core import EACH, Array, Position, Versioned, many, number, one_of, rule

from .actions import Action


class Card(IntEnum):
    JACK = 0
    QUEEN = 1
    KING = 2


class Ending(IntEnum):
    FOLD = 0
    SHOWDOWN = 1


class Scenario(Versioned):
    ante: int
    bet: int


class State(Position):
    cards: Array[int] = many(2, one_of(Card, optional=True), seen_by=EACH, doc="Each seat's card")
    shown: Array[int] = many(2, one_of(Card, optional=True), by="seat", doc="Cards turned up at a showdown")
    played: int = number(0, 3)
    history: Array[int] = many(3, one_of(Action), count="played", doc="The actions so far")


@rule
def facing_bet(state: State) -> bool:
    return state.played > 0 and state.history[state.played - 1] == Action.BET
