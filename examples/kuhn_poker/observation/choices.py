"""The `choices` part: a row for each legal action."""

from __future__ import annotations

from wargym.envs.core import Features, FloatRows, Moves, rule

from ..rules.actions import Action
from ..rules.state import Scenario, State

CHOICES = Features()
ACTION = CHOICES.add("action", "What the action is", Action)


@rule
def choices(view: State, scenario: Scenario, moves: Moves, out: FloatRows) -> None:
    for row in range(moves.count):
        out[row, ACTION + moves.actions[row]] = 1
