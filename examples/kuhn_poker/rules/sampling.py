"""Drawing what a seat does not know."""

from __future__ import annotations

from wargym.envs.core import NONE, draw, rule

from .state import Scenario, State


@rule
def other_card(state: State, card: int) -> int:
    """One of the two cards that are not this one."""
    return (card + 1 + draw(state, 2)) % 3


@rule
def sample(view: State, scenario: Scenario) -> None:
    other = 1 - view.viewer
    view.cards[other] = view.shown[other]
    if view.shown[other] == NONE:
        view.cards[other] = other_card(view, view.cards[view.viewer])
