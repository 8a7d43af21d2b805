"""The `summary` part."""

from __future__ import annotations

from wargym.envs.core import Features, Floats, rule

from ..rules.state import Card, Scenario, State, facing_bet

SUMMARY = Features()
CARD = SUMMARY.add("card", "The seat's card", Card)
SECOND = SUMMARY.add("second", "The seat plays second")
FACING_BET = SUMMARY.add("facing_bet", "The last action was a bet")


@rule
def summary(view: State, scenario: Scenario, out: Floats) -> None:
    out[CARD + view.cards[view.viewer]] = 1
    out[SECOND] = view.viewer
    out[FACING_BET] = facing_bet(view)
