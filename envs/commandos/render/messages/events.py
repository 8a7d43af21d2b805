"""Events in words."""

from __future__ import annotations

from collections.abc import Mapping
from enum import IntEnum

from ....core import NONE, Facts, Report, argument, name, retell, rule, say
from ...rules.components import Enemy, Event, Role, Task, Weapon, spoken
from ...rules.events import EVENTS
from ...rules.grid import SITE_CELLS, SITES, cell_name
from ...rules.state import Ending, Scenario
from . import CELL, COMMANDO, MESSAGES, WEAPON, say_terrains, spoken_terms

EFFECTS = {
    Event.QUIET: "no effect",
    Event.FLARE: "those outdoors take a stealth test",
    Event.AIR_RAID: "shots and explosions go unheard",
    Event.FOG: "enemies shoot only at their own tile",
    Event.TROOP_TRUCK: "each entrance draws one more",
    Event.ROLL_CALL: "each entrance draws one fewer",
    Event.HALT: "patrols stand still",
    Event.HURRY: "enemies move two tiles",
    Event.SECOND_WIND: "one action more",
    Event.MUD: "one action fewer",
    Event.FIND: "each commando finds equipment",
    Event.LOCKDOWN: "a door is locked",
    Event.KEY: "a locked door opens",
    Event.SEARCH: "stealth dice fail on 1 to 3",
    Event.MARKSMEN: "enemies hit on one less",
    Event.DOWNPOUR: "stealth dice fail only on 1",
}
ENDINGS = {
    Ending.SUCCESS: "the mission succeeds",
    Ending.ALL_ELIMINATED: "the mission fails: every commando is eliminated",
    Ending.BAG_EMPTY: "the mission fails: the enemy bag is empty",
    Ending.OUT_OF_TIME: "the mission fails: time has run out",
    Ending.OBJECTIVE_LOST: "the mission fails: an objective is lost",
    Ending.COMMANDO_LOST: "the mission fails: a commando is lost",
    Ending.ALARM_SOUNDED: "the mission fails: the alarm has sounded",
}


def _with_article(prefix: str, members: type[IntEnum]) -> int:
    words = [f"{'an' if spoken(each).startswith('o') else 'a'} {spoken(each)}" for each in members]
    return MESSAGES.terms(prefix, members, words)


EFFECT = MESSAGES.terms("effect", Event, [f"{spoken(each)} ({EFFECTS[each]})" for each in Event])
RESULT = MESSAGES.terms("result", Ending, ENDINGS)
_AN_ENEMY, _A_ROLE = _with_article("an_enemy", Enemy), _with_article("a_role", Role)
_CORNER = MESSAGES.terms("corner", [cell_name(site * SITE_CELLS) for site in range(SITES)])
MESSAGES.usually(event=EFFECT, ending=RESULT, site=_CORNER)


def _of_enemy(kind: str, template: str) -> dict[str, int]:
    return {kind: MESSAGES.add(f"event.{kind}", template, enemy=_AN_ENEMY)}


def _by_hits(key: str, template: str, **kinds: int) -> dict[str, int]:
    return {
        f"{key}.{number}": MESSAGES.add(f"event.{key}.{number}", f"{template}: {{hits}} {noun}", **kinds)
        for number, noun in (("several", "hits"), ("one", "hit"))
    }


TEMPLATES: dict[str, str | int] = {
    "turn": "turn {turn} of {last_turn}",
    "ended": "{ending}",
    "named": "{seat} takes his turn",
    "left": "{seat} leaves by the trapdoor at {origin}",
    "trapdoor_unlocked": "{seat} unlocks the trapdoor at {cell}",
    "seen": "{seat} is seen at {cell}",
    "hidden": "{seat} is stealthy again",
    "alarm": "the alarm sounds, raised at {cell}",
    "alarm_off": "{seat} switches off the alarm",
    "loot": "equipment drawn at {cell}: {item}",
    "spotted": "another enemy at {cell} notices the kill",
    "door_opened": "the door {direction} of {cell} opens",
    "door_locked": "the door {direction} of {cell} is locked",
    "picked_up": "{seat} picks up the {item}",
    "dropped": "{seat} drops the {item}",
    "token_spent": "{seat} spends a +1 token",
    "ordered": "{seat} gives {comrade} a +1 token",
    "disguised": "{seat} puts on a uniform",
    "smoke": "{seat} throws smoke at {cell}",
    "tnt_laid": "{seat} lays TNT at {cell}",
    "explosion": "an explosion tears through {cell}",
    "gas": "gas fills {cell}",
    "airdrop": "the airdrop aimed at {aim} lands on {cell}",
    "airdrop_lost": "the airdrop aimed at {aim} is lost",
    "barricaded": "{seat} barricades the entrance at {cell}",
    "barricade_broken": "the barricade at {cell} gives way",
    "goliath_disarmed": "{seat} disarms the Goliath at {cell}, and it becomes TNT",
    "taken": "{seat} now has {task}",
    "objective_done": MESSAGES.add(
        "event.objective_done", "objective done at {cell}: {task}", task=spoken_terms("task", Task)
    ),
    "summons": 'an "@" is drawn: a special unit joins the bag',
    "wounded": "{seat} is wounded ({wounds} of 3)",
    "critical": "{seat} is in a critical state",
    "eliminated": "{seat} is eliminated at {cell}",
    "replaced": MESSAGES.add("event.replaced", "{seat} returns as {role}", role=_A_ROLE),
    **_of_enemy("stabbed", "{seat} stabs {enemy}"),
    **_of_enemy("killed", "{enemy} is eliminated at {cell}"),
    **_of_enemy("drawn", "{enemy} waits outside the entrance at {cell}"),
    **_of_enemy("enemy_entered", "{enemy} enters at {cell}"),
    **_of_enemy("enemy_moved", "{enemy} moves from {origin} to {cell}"),
}
"""The events that are always told in the same way."""
VARIANTS: dict[str, Mapping[str, str | int]] = {
    "card": {
        "shown": "event: {event}; patrols go {heading}",
        "hidden": "event: {event}; patrol direction hidden",
        "shown_at": "event (terrain at {site}): {event}; patrols go {heading}",
        "hidden_at": "event (terrain at {site}): {event}; patrol direction hidden",
    },
    "heading": {
        "alone": "the direction is shown: patrols go {heading}",
        "at": "the direction is shown (terrain at {site}): patrols go {heading}",
    },
    "moved": {"on": "{seat} moves from {origin} to {cell}", "in": "{seat} moves in at {cell}"},
    "sneaked": {"on": "{seat} sneaks from {origin} to {cell}", "in": "{seat} sneaks in at {cell}"},
    "saved": {"several": "{seat} saves {actions} actions", "one": "{seat} saves {actions} action"},
    "healed": {
        "comrade": "{seat} gives first aid to {patient}",
        "himself": "{seat} gives first aid to himself",
    },
    "stealth_test": {
        "passed": "{seat} passes a stealth test at {cell}",
        "failed": "{seat} fails a stealth test at {cell}",
    },
    "rerolled": {
        "failure": "{seat} re-rolls a die, and fails again",
        "success": "{seat} re-rolls a die, and succeeds",
    },
    "hit_rerolled": {
        "miss": "{seat} re-rolls a hit, and it misses",
        "hit": "{seat} re-rolls a hit, and it hits again",
    },
    "worked": {
        "finished": "{seat} works at {cell}: finished",
        "more": "{seat} works at {cell}: {work_left} to go",
    },
    "shot": {
        **_by_hits("shot.own", "{seat} shoots at {cell}", weapon=WEAPON),
        **_by_hits("shot.with", "{seat} shoots at {cell} with the {weapon}"),
        **_by_hits("shot.grenade", "{seat} throws a grenade at {cell}", weapon=WEAPON),
        **_by_hits("shot.air_strike", "{seat} has {cell} bombed", weapon=WEAPON),
    },
    "enemy_fire": _by_hits("enemy_fire", "the enemies at {origin} shoot at {cell}"),
    "reaction_fire": _by_hits("reaction_fire", "the enemies at {cell} fire as {seat} runs"),
}
"""The others, each in the order of `variant_of`."""
MISSION_BEGINS = MESSAGES.add("event.stage.mission", "the mission begins: {turns} turns")
STAGE_BEGINS = MESSAGES.add("event.stage.named", "stage {stage} ({terrains}) begins: {turns} turns")

TOLD = MESSAGES.for_variants(EVENTS, TEMPLATES, VARIANTS)
EventKind = EVENTS.enum()
SEATS, CELLS, PATIENTS, HEADINGS, WEAPONS, STAGES, TURNS = map(
    EVENTS.slots, ("seat", "cell", "patient", "heading", "weapon", "stage", "turns")
)
ORIGINS, COUNTS = EVENTS.slots("origin", "aim"), EVENTS.slots("hits", "actions")
FLAGS = EVENTS.slots("failures", "success", "hit", "work_left")


@rule
def variant_of(event: Report, scenario: Scenario) -> int:
    one, side_by_side = int(argument(event, COUNTS) == 1), int(scenario.sites > 1)
    match event.kind:
        case EventKind.CARD:
            return 2 * side_by_side + int(argument(event, HEADINGS) == NONE)
        case EventKind.HEADING:
            return side_by_side
        case EventKind.MOVED | EventKind.SNEAKED:
            return int(argument(event, ORIGINS) == NONE)
        case EventKind.HEALED:
            return int(argument(event, PATIENTS) == argument(event, SEATS))
        case EventKind.SHOT:
            weapon = argument(event, WEAPONS)
            return 2 * (min(weapon, 1) + max(weapon - Weapon.MG42, 0)) + one
    return one + int(argument(event, FLAGS) > 0)


@rule
def narrate(event: Report, scenario: Scenario, out: Facts) -> None:
    stage, turns = argument(event, STAGES), argument(event, TURNS)
    if event.kind != EventKind.STAGE:
        out.text = retell(out, TOLD[variant_of(event, scenario)], event)
    elif scenario.named_stages[stage]:
        out.text = say(out, STAGE_BEGINS, stage + 1, say_terrains(scenario, stage, out), turns)
    else:
        out.text = say(out, MISSION_BEGINS, turns)
    out.piece = name(COMMANDO, argument(event, SEATS))
    out.origin, out.target = name(CELL, argument(event, ORIGINS)), name(CELL, argument(event, CELLS))
