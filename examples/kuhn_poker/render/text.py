"""A view as text."""

from __future__ import annotations

from wargym.envs.core import NONE, Setup

from ..rules.actions import NAMES
from ..rules.state import Card, State


def card_letter(view: State, seat: int) -> str:
    card = max(view.cards[seat], view.shown[seat])
    return "?" if card == NONE else Card(card).name[0]


def text(view: State, setup: Setup) -> str:
    cards = ", ".join(f"{name} holds {card_letter(view, seat)}" for seat, name in enumerate(setup.seats))
    played = " ".join(NAMES[view.history[at]] for at in range(view.played))
    return f"{cards}; played: {played or '-'}"
