"""Names of things, and actions in words."""

from __future__ import annotations

from ....core import NONE, Phrase, Setup
from ...rules import actions
from ...rules.chequerboard import courier_target
from ...rules.deception import site_in_question
from ...rules.geography import ALLIED, CELL_NAMES, MISSION_SQUARE, NEIGHBOUR, TOWNS, Site
from ...rules.pieces import courier_at, foe_of, identity_of, map_square, spy_at
from ...rules.state import COURIERS, SLOTS, STRENGTH, Decision, Identity, State, Status
from ...scenarios.schema import NAMES

SIDE_WORDS = ("Allied", "German")
PLAYERS = ("the Allies", "the German")
CARD_WORDS = (
    "Allied map phase",
    "German map phase",
    "chequerboard phase, Allies lead",
    "chequerboard phase, German leads",
)
ORDINALS = ("first", "second", "third")
_ENDINGS = ("as the enemy has no spy left", "on points", "at D-Day")
_SPELLINGS = {
    Identity.MUTT_AND_JEFF: "Mutt and Jeff",
    Identity.KUHLENTHAL: "Kühlenthal",
    Identity.ALLIED_AGENT: "an agent",
    Identity.GERMAN_AGENT: "an agent",
}
SPY_NAMES, COURIER_NAMES = NAMES["spy"], NAMES["courier"]
CHEQUER_NAMES = tuple(f"chequer_{name}" for name in CELL_NAMES)


def tag_of(spy: int) -> str:
    return f"{SIDE_WORDS[spy // SLOTS][0]}{spy % SLOTS + 1}"


def identity_words(identity: int) -> str:
    return _SPELLINGS.get(Identity(identity), Identity(identity).name.title())


def with_strength(identity: int) -> str:
    return f"{identity_words(identity)}, strength {STRENGTH[identity]}"


def spy_words(view: State, spy: int) -> str:
    identity = identity_of(view, spy)
    return tag_of(spy) if identity == NONE else f"{tag_of(spy)} ({identity_words(identity)})"


def courier_words(courier: int) -> str:
    return f"{SIDE_WORDS[courier // COURIERS]} courier {courier % COURIERS + 1}"


def place(cell: int) -> str:
    return f"{TOWNS[cell]} ({CELL_NAMES[cell]})"


def site_words(site: int) -> str:
    return Site(site).name.title()


def victory_words(side: int, ending: int) -> str:
    return f"{SIDE_WORDS[side]} victory {_ENDINGS[ending]}"


def site_cell(site: int) -> str:
    return CELL_NAMES[MISSION_SQUARE[ALLIED, site]]


def _chequer_move(view: State, mover: str, piece: str, origin: int, cell: int) -> Phrase:
    spy, courier = (
        spy_at(view, 1 - view.seat, cell, Status.CHEQUERBOARD),
        courier_at(view, 1 - view.seat, cell),
    )
    victim = tag_of(spy) if spy != NONE else courier_words(courier) if courier != NONE else None
    text = f"{mover} {f'takes {victim} at' if victim else 'moves to'} {CELL_NAMES[cell]}"
    return Phrase("take" if victim else "move", text, piece, CHEQUER_NAMES[origin], CHEQUER_NAMES[cell])


def _order(view: State, spy: int, order: int) -> Phrase:
    who, piece, crossed = spy_words(view, spy), SPY_NAMES[spy], view.spies[spy].status == Status.CHEQUERBOARD
    origin = view.spies[spy].cell if crossed else map_square(view, spy)
    here, beyond = CELL_NAMES[origin], CHEQUER_NAMES[origin]
    match order:
        case actions.MISSION:
            verb = "survey" if spy // SLOTS == ALLIED else "observe"
            return Phrase(verb, f"{who} {verb}s {place(origin)}", piece, here, here)
        case actions.FIGHT:
            return Phrase("fight", f"{who} fights {spy_words(view, foe_of(view, spy))}", piece, here, here)
        case actions.CROSS:
            return Phrase("cross", f"{who} crosses to the chequerboard at {here}", piece, here, beyond)
        case actions.RETURN:
            return Phrase("return", f"{who} returns to {place(origin)}", piece, beyond, here)
    cell = NEIGHBOUR[origin, order]
    if crossed:
        return _chequer_move(view, who, piece, origin, cell)
    enemy = spy_at(view, 1 - view.seat, cell)
    if enemy != NONE:
        return Phrase(
            "attack", f"{who} attacks {tag_of(enemy)} at {place(cell)}", piece, here, CELL_NAMES[cell]
        )
    verb = "flee" if view.decision == Decision.FLEE else "step"
    return Phrase(verb, f"{who} {verb}s to {place(cell)}", piece, here, CELL_NAMES[cell])


def _pass(view: State) -> Phrase:
    if view.decision == Decision.FLEE:
        return Phrase("stay", f"{spy_words(view, view.subject)} stays engaged")
    if view.decision == Decision.JAIL:
        return Phrase("hold", f"keep {spy_words(view, view.subject)} out of the prisons")
    return Phrase("pass", "end the phase" if view.decision == Decision.MAP else "pass")


def describe(view: State, setup: Setup, action: int) -> Phrase:
    kind = Decision(view.decision).name.lower()
    if action == actions.PASS:
        return _pass(view)
    if action < actions.FIRST_COURIER:
        return _order(view, *actions.split_order(view.seat, action))
    if action < actions.FIRST_SQUARE:
        courier, lane = actions.split_courier_move(view.seat, action)
        origin = view.couriers[courier].cell
        cell = courier_target(view.seat, origin, lane)
        return _chequer_move(view, f"courier {courier % COURIERS + 1}", COURIER_NAMES[courier], origin, cell)
    if action < actions.FIRST_SITE:
        cell, spy = action - actions.FIRST_SQUARE, view.subject
        text = f"{kind} {spy_words(view, spy)} at {place(cell)}"
        return Phrase(kind, text, SPY_NAMES[spy], target=CELL_NAMES[cell])
    if action < actions.FIRST_SLOT:
        site = action - actions.FIRST_SITE
        ranking = f"rank {site_words(site)} {ORDINALS[view.ranked]}"
        return Phrase(
            kind, ranking if kind == "rank" else f"land at {site_words(site)}", target=site_cell(site)
        )
    if action < actions.FIRST_STANCE:
        spy = SLOTS + action - actions.FIRST_SLOT
        return Phrase(kind, f"{kind} {spy_words(view, spy)}", SPY_NAMES[spy])
    if action < actions.NO:
        verb = ("shoot at", "seize", "flee from")[action - actions.FIRST_STANCE]
        foe = spy_words(view, foe_of(view, view.subject))
        return Phrase("stance", f"{tag_of(view.subject)} tries to {verb} {foe}")
    site, yes = site_in_question(view), action == actions.YES
    honesty = "the truth" if yes == (site == view.site) else "a lie"
    return Phrase("answer", f"answer {'yes' if yes else 'no'} about {site_words(site)} ({honesty})")
