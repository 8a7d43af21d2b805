"""What is true of every position."""

from __future__ import annotations

from wargym.envs.core import NONE, rule

from .state import Scenario, State


@rule
def check(state: State, scenario: Scenario) -> None:
    for seat in range(2):
        if state.cards[seat] == NONE and (state.viewer == NONE or state.viewer == seat):
            raise ValueError("cards: a seat has no card")
    if state.cards[0] == state.cards[1]:
        raise ValueError("cards: both seats hold the same card")
    if state.seat != NONE and state.seat != state.played % 2:
        raise ValueError("history: it is the other seat's turn")
    over = state.played == 3 or (state.played == 2 and state.history[0] >= state.history[1])
    if state.seat != NONE and over:
        raise ValueError("history: this game is over")
