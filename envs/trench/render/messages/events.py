"""Events in words."""

from __future__ import annotations

from ....core import NONE, Facts, Report, argument, name, retell, rule
from ...rules.events import EVENTS, Cause, Injury
from ...rules.state import Ending, Incident, Scenario
from . import CELL, MAN, MESSAGES

EXPLOSIONS = {
    Cause.SHELL: "a shell lands",
    Cause.MINE: "a mine explodes",
    Cause.GRENADE: "a grenade explodes",
    Cause.SACK: "a sack of grenades explodes",
    Cause.FUEL: "a flamethrower explodes",
}
INCIDENTS = {
    Incident.QUIET: "all quiet",
    Incident.ATTACKING_MORTAR: "the attacker's mortar fires on the trenches",
    Incident.RECONNAISSANCE: "reconnaissance",
    Incident.DASH: "at the double: attackers may move in phase 3",
    Incident.RUM: "rum ration: attackers add 1 in melee",
    Incident.CROSSFIRE: "both mortars fire",
    Incident.AMMUNITION: "fresh ammunition for the defender's jammed weapons",
    Incident.NEW_MINE: "the defender may add a mine",
    Incident.NEW_TOKEN: "the defender may add a token",
    Incident.DEFENDING_MORTAR: "the defender's mortar fires on the start line",
}
SKIPPED = {
    Incident.RECONNAISSANCE: "no token is face down",
    Incident.AMMUNITION: "none is jammed",
    Incident.NEW_MINE: "there is none to lay",
    Incident.NEW_TOKEN: "there is none to lay",
}
ENDINGS: dict[int, str] = {
    Ending.TRENCH_CLEARED: "the attacker wins: every defender is down",
    Ending.RAID_BROKEN: "the defender wins: the raid has lost too many men",
    Ending.GROUND_TAKEN: "the attacker wins on points",
    Ending.LINE_HELD: "the defender wins on points",
}
INCIDENT = MESSAGES.terms("incident", Incident, INCIDENTS)
MESSAGES.usually(
    incident=INCIDENT,
    cause=MESSAGES.terms("cause", Cause, {Cause.FUEL: "burning fuel"}),
    injury=MESSAGES.terms("injury", Injury),
    ending=MESSAGES.terms("result", Ending, ENDINGS),
)
_SKIPPED = MESSAGES.terms(
    "skipped", Incident, {each: f"{INCIDENTS[each]}, but {why}" for each, why in SKIPPED.items()}
)
_EXPLOSION = MESSAGES.terms("explosion", Cause, EXPLOSIONS)

TEMPLATES: dict[str, str | int] = {
    "turn": "turn {turn} begins",
    "deployed": "{man} takes post at {cell}",
    "entered": "{man} enters at {cell}",
    "gas_laid": "gas fills {cell}",
    "token_seen": "the defender draws a {token}",
    "token_hidden": "the token at {cell} hides a {token}",
    "turned_up": "the token at {cell} is turned up: a {token}",
    "moved": "{man} moves from {origin} to {cell}",
    "snagged": "{man} is held up by the wire at {cell}",
    "shifted": "{man} stumbles out of the gas at {origin}, to {cell}",
    "jammed": "{man}'s {weapon} jams",
    "burnt_out": "{man} throws away the empty flamethrower",
    "primed": "{man} primes {grenade}",
    "fumbled": "{man} falls with {grenade} primed",
    "explosion": MESSAGES.add("event.explosion", "{cause} at {cell}", cause=_EXPLOSION),
    "damage": "{cause} at {origin}: {man} is {injury}",
    "melee": "melee at {cell}: {man} scores {score}, {enemy} {enemy_score}",
    "picked_up": "{man} picks up {gear} at {cell}",
    "dropped": "{man} drops {gear} at {cell}",
    "lifted": "{man} lifts {casualty} at {cell}",
    "set_down": "{man} sets down {casualty} at {cell}",
    "evacuated": "{man} evacuates {casualty} at {cell}",
    "ended": "{ending} (score {score})",
}
"""The events that are always told in the same way."""
VARIANTS: dict[str, dict[str, str | int]] = {
    "reinforced": {
        "none": "no men come up from the pool",
        "one": "{count} man comes up from the pool",
        "several": "{count} men come up from the pool",
    },
    "tokens_drawn": {
        "none": "the defender draws no tokens",
        "one": "the defender draws {count} token",
        "several": "the defender draws {count} tokens",
    },
    "event": {
        "skipped": MESSAGES.add("event.event.skipped", "event: {incident}", incident=_SKIPPED),
        "applies": "event: {incident}",
    },
    "gas_drifted": {"moves": "the gas drifts from {origin} to {cell}", "stays": "the gas hangs over {cell}"},
    "gas_gone": {
        "disperses": "the gas at {origin} disperses",
        "off_map": "the gas at {origin} drifts off the map",
    },
    "token_laid": {
        "face_down": "the defender lays a token at {cell}",
        "face_up": "the defender lays a {shown} at {cell}",
    },
    "recoiled": {
        "moves": "{man} recoils from the corpse at {origin}, to {cell}",
        "stays": "{man} recoils from the corpse at {origin}, with no way back",
    },
    "slid": {
        "moves": "{man} slips in the puddle at {origin}, to {cell}",
        "stays": "{man} slips in the puddle at {origin}, but stays there",
    },
    "fired": {
        "miss": "{man} fires the {weapon} at {enemy} in {cell}, and misses",
        "hit": "{man} fires the {weapon} at {enemy} in {cell}, and hits",
    },
    "thrown": {
        "stray": "{man} throws {grenade} at {aim}; it lands at {cell}",
        "fumble": "{man} throws {grenade} at {aim}; it falls at his feet",
        "on_target": "{man} throws {grenade} at {aim}",
        "lost": "{man} throws {grenade} at {aim}; it lands off the map",
    },
    "failed": {
        "work": "{man} rolls a {face} to clear the mine at {cell}, and may re-roll",
        "throw": "{man} rolls a {face} to throw at {cell}, and may re-roll",
    },
    "cut": {"failure": "{man} fails to cut the wire at {cell}", "success": "{man} cuts the wire at {cell}"},
    "cleared": {
        "failure": "{man} fails to clear the mine at {cell}",
        "success": "{man} clears the mine at {cell}",
        "exploded": "{man} sets off the mine at {cell}",
    },
    "reloaded": {"failure": "{man} fails to reload the {weapon}", "success": "{man} reloads the {weapon}"},
    "captured": {"taken": "{man} takes {cell}", "retaken": "{man} retakes {cell}"},
}
"""The others, each in the order of `variant_of`."""

TOLD = MESSAGES.for_variants(EVENTS, TEMPLATES, VARIANTS)
EventKind = EVENTS.enum()
MEN, ORIGINS, CELLS, AIMS, COUNTS, SHOWN, EXPLODED = map(
    EVENTS.slots, ("man", "origin", "cell", "aim", "count", "shown", "exploded")
)
FLAGS = EVENTS.slots("applies", "off_map", "hit", "throwing", "success", "retaken")


@rule
def variant_of(event: Report) -> int:
    cell = argument(event, CELLS)
    stays = int(cell == argument(event, ORIGINS))
    match event.kind:
        case EventKind.REINFORCED | EventKind.TOKENS_DRAWN:
            return min(argument(event, COUNTS), 2)
        case EventKind.GAS_DRIFTED | EventKind.RECOILED | EventKind.SLID:
            return stays
        case EventKind.TOKEN_LAID:
            return int(argument(event, SHOWN) != NONE)
        case EventKind.THROWN:
            return 3 if cell == NONE else 2 if cell == argument(event, AIMS) else stays
    return 2 if argument(event, EXPLODED) > 0 else int(argument(event, FLAGS) > 0)


@rule
def narrate(event: Report, scenario: Scenario, out: Facts) -> None:
    out.text, out.piece = retell(out, TOLD[variant_of(event)], event), name(MAN, argument(event, MEN))
    out.origin, out.target = name(CELL, argument(event, ORIGINS)), name(CELL, argument(event, CELLS))
