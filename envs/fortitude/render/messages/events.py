"""Events in words."""

from __future__ import annotations

from ....core import NONE, Phrase, Report, Setup
from ...rules.actions import Happened
from ...rules.geography import ALLIED, CELL_NAMES
from ...rules.state import SLOTS, Decision, Stance, Verdict
from .actions import (
    CARD_WORDS,
    CHEQUER_NAMES,
    COURIER_NAMES,
    ORDINALS,
    PLAYERS,
    SPY_NAMES,
    courier_words,
    place,
    site_words,
    tag_of,
    victory_words,
    with_strength,
)

_EXCHANGES = (
    "both are well",
    "both are shot",
    "only the Allied spy lives",
    "only the German spy lives",
    "the Allied spy is wounded",
    "the German spy is wounded",
)
_SECRETS = {
    Decision.SITE: "the Allies choose their landing site",
    Decision.TURN: "the Allies turn a German spy",
    Decision.VET: "the German vets one of his spies",
    Decision.HIDE: "{who} goes into hiding",
    Decision.JAIL: "{who} is put in a secret prison",
}
_PLAIN = {
    Happened.TURNED: "{who} now works for the Allies",
    Happened.HID: "{who} hides at {where}",
    Happened.STEPPED: "{who} steps to {where}",
    Happened.FIGHT: "{who} fights {other} at {where}",
    Happened.WOUNDED: "{who} is wounded",
    Happened.KILLED: "{who} is killed",
    Happened.CAPTURED: "{who} is captured",
    Happened.DODGED: "{who} dodges, and the wasted shot blows the cover of {other}",
    Happened.FLED: "{who} flees to {where}",
    Happened.ENGAGED: "{who} and {other} stay engaged",
    Happened.JAILED: "the prison of {who} is at {where}",
    Happened.HELD: "{who} is not put in a prison",
    Happened.FREED: "{other} frees {who} at {where}",
    Happened.APPEARED: "{who} appears at {where}",
    Happened.CROSSED: "{who} crosses to the chequerboard at {square}",
    Happened.RETURNED: "{who} returns to the map at {where}",
    Happened.MOVED: "{who} moves to {square} on the chequerboard",
    Happened.COURIER_MOVED: "{who} moves to {square}",
    Happened.COURIER_TAKEN: "{who} is taken",
    Happened.COURIER_THROUGH: "{who} gets through",
    Happened.COURIER_BACK: "{who} starts again at {square}",
}
_OF_COURIERS = {kind for kind in Happened if kind.name.startswith("COURIER")}
_ON_CHEQUERBOARD = {Happened.CROSSED, Happened.MOVED, *_OF_COURIERS}


def _sentence(report: Report, who: str, where: str) -> str:
    value, detail = report.value, report.detail
    match Happened(report.kind):
        case Happened.DEALT:
            return f"{who} is {with_strength(value)}"
        case Happened.DECIDED_IN_SECRET:
            return _SECRETS[Decision(value)].format(who=who)
        case Happened.SITE_CHOSEN:
            return f"the true site is {site_words(value)}"
        case Happened.CARD:
            return f"card: {CARD_WORDS[value]}"
        case Happened.SHUFFLED:
            return f"the deck is shuffled for pass {value}"
        case Happened.PASSED:
            return ("the Allies pass", "the German passes")[report.other]
        case Happened.REVEALED:
            return f"{who} is revealed at {where}: {with_strength(value)}"
        case Happened.MISSION:
            verb = "survey" if report.piece // SLOTS == ALLIED else "observe"
            return f"{who} {f'{verb}s' if value else f'fails to {verb}'} {where}, needing {detail} or more"
        case Happened.ANSWERED:
            return f"{who} is told that {site_words(value)} is {'' if detail else 'not '}the true site"
        case Happened.STANCE:
            return f"{who} will {Stance(value).name.lower()}"
        case Happened.FOUGHT:
            return f"{who} tries to {Stance(value).name.lower()}, with a total of {detail}"
        case Happened.EXCHANGED:
            return f"{who} is exchanged for {tag_of(report.other)}: {_EXCHANGES[value - 1]}"
        case Happened.VETTED:
            return f"{who} is found to be {Verdict(value).name.lower()}"
        case Happened.SCORED:
            return f"{value} point{'s' * (value > 1)} to {PLAYERS[report.other]}, making {detail}"
        case Happened.RANKED:
            return f"the German's {ORDINALS[detail - 1]} guess is {site_words(value)}"
        case Happened.LANDED:
            counted = "the first guess counts" if detail == 1 else f"the first {detail} guesses count"
            return f"the Allies land at {site_words(value)}; {counted}"
        case Happened.WON:
            return victory_words(report.other, value)
        case kind:
            other = "" if report.other == NONE else tag_of(report.other)
            return _PLAIN[kind].format(who=who, other=other, where=where, square=CELL_NAMES[report.cell])


def narrate(report: Report, setup: Setup) -> Phrase:
    kind = Happened(report.kind)
    names, words = (COURIER_NAMES, courier_words) if kind in _OF_COURIERS else (SPY_NAMES, tag_of)
    cells = CHEQUER_NAMES if kind in _ON_CHEQUERBOARD else CELL_NAMES
    piece, who = (None, "") if report.piece == NONE else (names[report.piece], words(report.piece))
    target, where = (None, "") if report.cell == NONE else (cells[report.cell], place(report.cell))
    origin = None if report.origin == NONE else cells[report.origin]
    return Phrase(kind.name.lower(), _sentence(report, who, where), piece, origin, target)
