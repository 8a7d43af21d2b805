"""The `board` part."""

from __future__ import annotations

from wargym.envs.core import Features, FloatPlanes, rule

from ..rules.actions import Action
from ..rules.state import Scenario, State

BOARD = Features()
HISTORY = BOARD.add("history", "A column for each action so far", Action)


@rule
def board(view: State, scenario: Scenario, out: FloatPlanes) -> None:
    for column in range(view.played):
        out[HISTORY + view.history[column], 0, column] = 1
