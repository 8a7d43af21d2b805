"""Kuhn poker in words and in a picture."""

from __future__ import annotations

from wargym.envs.core import NONE, Phrase, Report, Setup, svg

from .rules import Action, Card, Happened, State, facing_bet

VERBS = (("check", "bet"), ("fold", "call"))


def describe(view: State, setup: Setup, action: int) -> Phrase:
    verb = VERBS[facing_bet(view)][action]
    return Phrase(verb, verb)


def narrate(report: Report, setup: Setup) -> Phrase:
    seat, kind = setup.seats[report.piece], Happened(report.kind)
    if kind == Happened.PLAYED:
        return Phrase("played", f"{seat} {VERBS[report.detail][report.value]}s")
    verb = "is dealt" if kind == Happened.DEALT else "shows"
    return Phrase(kind.name.lower(), f"{seat} {verb} the {Card(report.value).name.lower()}", piece=seat)


def _card(view: State, seat: int) -> str:
    card = max(view.cards[seat], view.shown[seat])
    return "?" if card == NONE else Card(card).name[0]


def text(view: State, setup: Setup) -> str:
    cards = ", ".join(f"{name} holds {_card(view, seat)}" for seat, name in enumerate(setup.seats))
    played = " ".join(Action(view.history[at]).name.lower() for at in range(view.played))
    return f"{cards}; played: {played or '-'}"


def draw(view: State, setup: Setup) -> str:
    cards = [
        svg.tag(
            "g",
            svg.tag(
                "rect", x=80 + 140 * seat, y=20, width=100, height=140, rx=10, fill="white", stroke="#333"
            ),
            svg.label(130 + 140 * seat, 108, _card(view, seat), size=48),
            data_piece=name,
        )
        for seat, name in enumerate(setup.seats)
    ]
    return svg.picture(400, 210, *cards, svg.label(200, 190, text(view, setup), size=10), title="Kuhn poker")
