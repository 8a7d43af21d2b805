"""The scripted agent: it bets with the king, calls with the queen, and never bluffs."""

from __future__ import annotations

from wargym.envs.core import Moves, rule

from ..rules.actions import Action
from ..rules.state import Card, Scenario, State, facing_bet


@rule
def choose(view: State, scenario: Scenario, moves: Moves) -> int:
    card = view.cards[view.viewer]
    return Action.BET if card == Card.KING or (card == Card.QUEEN and facing_bet(view)) else Action.PASS
