"""Drawing what a seat does not know."""

from __future__ import annotations

from ...core import NONE, rule, scratch, shuffle
from .state import ATTACKER, MAX_TOKENS, SURPRISE_KINDS, Scenario, State, Surprise
from .tokens import may_hide_mine, unseen


@rule
def sample(view: State, scenario: Scenario) -> None:
    """Deal the unseen tokens afresh: the mines among those that may be mines, then the others."""
    if view.viewer != ATTACKER:
        return
    places = scratch(MAX_TOKENS)
    for token in range(scenario.tokens):
        view.faces[token] = view.tokens[token].shown
    for kind in range(SURPRISE_KINDS):
        count = 0
        for token in range(scenario.tokens):
            if view.faces[token] == NONE and (kind != Surprise.MINE or may_hide_mine(view, token)):
                places[count] = token
                count += 1
        shuffle(view, places, count)
        for place in range(unseen(view, scenario, kind)):
            view.faces[places[place]] = kind
    for token in range(view.drawn, scenario.tokens):
        view.faces[token] = NONE
