"""A view as a picture."""

from __future__ import annotations

from wargym.envs.core import Setup, svg

from ..rules.state import State
from .text import card_letter, text


def _card(view: State, seat: int, name: str) -> str:
    face = svg.tag("rect", x=80 + 140 * seat, y=20, width=100, height=140, rx=10, fill="white", stroke="#333")
    return svg.tag("g", face, svg.label(130 + 140 * seat, 108, card_letter(view, seat), 48), data_piece=name)


def draw(view: State, setup: Setup) -> str:
    cards = [_card(view, seat, name) for seat, name in enumerate(setup.seats)]
    return svg.picture(400, 210, *cards, svg.label(200, 190, text(view, setup), size=10), title="Kuhn poker")
