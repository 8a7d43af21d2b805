"""What a network sees of Kuhn poker."""

from __future__ import annotations

from wargym.envs.core import Features, FloatPlanes, FloatRows, Floats, Moves, rule

from .rules import Action, Card, Scenario, State, facing_bet

SUMMARY, CHOICES, BOARD = Features(), Features(), Features()

CARD = SUMMARY.add("card", "The seat's card", Card)
SECOND = SUMMARY.add("second", "The seat plays second")
FACING_BET = SUMMARY.add("facing_bet", "The last action was a bet")
ACTION = CHOICES.add("action", "What the action is", Action)
HISTORY = BOARD.add("history", "A column for each action so far", Action)


@rule
def summary(view: State, scenario: Scenario, out: Floats) -> None:
    out[CARD + view.cards[view.viewer]] = 1
    out[SECOND] = view.viewer
    out[FACING_BET] = facing_bet(view)


@rule
def choices(view: State, scenario: Scenario, moves: Moves, out: FloatRows) -> None:
    for row in range(moves.count):
        out[row, ACTION + moves.actions[row]] = 1


@rule
def board(view: State, scenario: Scenario, out: FloatPlanes) -> None:
    for column in range(view.played):
        out[HISTORY + view.history[column], 0, column] = 1
