"""Actions and events in words."""

from __future__ import annotations

from typing import Any

from wargym.envs.core import Phrase, Setup

from ..rules.state import State, facing_bet

VERBS = (("check", "bet"), ("fold", "call"))


def describe(view: State, setup: Setup, action: int) -> Phrase:
    verb = VERBS[facing_bet(view)][action]
    return Phrase(verb, verb)


def narrate(event: Any, setup: Setup) -> Phrase:
    seat = setup.seats[event.seat]
    if event.kind == "played":
        return Phrase(event.kind, f"{seat} {VERBS[event.facing_bet][event.action]}s")
    verb = "is dealt" if event.kind == "dealt" else "shows"
    return Phrase(event.kind, f"{seat} {verb} the {event.card.name.lower()}", piece=seat)
