"""Two toy games on Kuhn poker's cards, with what it lacks: a team, and a seat that acts twice running."""

import dataclasses
from pathlib import Path

import kuhn_poker
import pytest
from kuhn_poker.rules.actions import Action
from kuhn_poker.rules.state import Ending

from wargym.envs.core import finish_together, rule, win
from wargym.envs.core.runtime import registry


@rule
def play_twice(state, scenario, action, log):
    """The first seat acts twice, and wins at once with two bets. Else the second wins if it bets."""
    state.history[state.played] = action
    state.played += 1
    if state.played == 2 and state.history[0] == Action.BET and action == Action.BET:
        win(state, 0, Ending.FOLD)
    elif state.played == 3:
        win(state, action, Ending.SHOWDOWN)
    else:
        state.seat = state.played // 2


@rule
def play_together(state, scenario, action, log):
    """The seats act as in `play_twice`, and succeed if all three actions are bets."""
    state.history[state.played] = action
    state.played += 1
    state.seat = state.played // 2
    if state.played == 3:
        bets = state.history[0] + state.history[1] + state.history[2]
        finish_together(state, 1.0 if bets == 3 else -1.0, Ending.SHOWDOWN)


TWICE = dataclasses.replace(
    kuhn_poker.V0,
    name="twice",
    folder=Path(__file__).parent,
    scenarios=("toy",),
    apply=play_twice,
    returns=(-1.0, 1.0),
    actions=("pass", "bet", "never"),
)
TOGETHER = dataclasses.replace(TWICE, name="together", apply=play_together, cooperative=True)


@pytest.fixture(autouse=True)
def toy_games(monkeypatch):
    """`twice` and `together`, for one test only. Their action 2 is never legal."""
    for spec in (TWICE, TOGETHER):
        monkeypatch.setitem(registry._games, spec.name, {0: spec})
