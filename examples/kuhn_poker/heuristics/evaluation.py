"""An estimate of who will win, for search and for shaping."""

from __future__ import annotations

from wargym.envs.core import NONE, rule

from ..rules.state import Scenario, State
from .odds import showdown_chance


@rule
def evaluate(state: State, scenario: Scenario, seat: int) -> float:
    return 0.0 if state.cards[seat] == NONE else showdown_chance(state.cards[seat]) - 0.5
