"""The `entities` part: the two cards."""

from __future__ import annotations

from wargym.envs.core import NONE, FloatRows, IntRows, Link, Moves, begin_entity, entity_features, rule

from ..rules.state import Card, Scenario, State

ENTITIES = entity_features()
OWN = ENTITIES.add("own", "It is the seat's own card")
CARD = ENTITIES.add("card", "Which card it is, if the seat knows", Card)
MAX_ENTITIES = 2


@rule
def entities(view: State, scenario: Scenario, moves: Moves, out: FloatRows, links: IntRows) -> int:
    for seat in range(2):
        begin_entity(out, seat)
        out[seat, OWN] = seat == view.viewer
        card = max(view.cards[seat], view.shown[seat])
        if card != NONE:
            out[seat, CARD + card] = 1
    for row in range(moves.count):
        links[row, Link.ACTOR] = view.viewer
    return 2
