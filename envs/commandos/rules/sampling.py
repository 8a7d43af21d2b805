"""Drawing what a seat does not know."""

from __future__ import annotations

from ...core import rule
from .state import Scenario, State


@rule
def sample(view: State, scenario: Scenario) -> None:
    """A view lacks only the dice, which also decide every draw from the bags and the deck."""
