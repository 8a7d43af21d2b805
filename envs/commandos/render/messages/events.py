"""Events in words."""

from __future__ import annotations

from enum import IntEnum

from ....core import NONE, Phrase, Report, Setup
from ...rules.events import Happened
from ...rules.pieces import (
    SITE_CELLS,
    Direction,
    Ending,
    Enemy,
    Event,
    Item,
    Role,
    Task,
    Weapon,
    cell_name,
    spoken,
)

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
}
OBJECTS = {
    Task.STEAL: "the documents",
    Task.OPERATE: "the controls",
    Task.RESCUE: "the prisoner",
}

# A sentence, and the enum that `value` belongs to, if any. `what` is that member in words.
SENTENCES: dict[Happened, tuple[str, type[IntEnum] | None]] = {
    Happened.TURN: ("turn {value} of {detail}", None),
    Happened.NAMED: ("{who} takes his turn", None),
    Happened.MOVED: ("{who} moves {way} {cell}", None),
    Happened.SNEAKED: ("{who} sneaks {way} {cell}", None),
    Happened.LEFT: ("{who} leaves by the trapdoor at {origin}", None),
    Happened.TRAPDOOR_UNLOCKED: ("{who} unlocks the trapdoor at {cell}", None),
    Happened.SEEN: ("{who} is seen at {cell}", None),
    Happened.HIDDEN: ("{who} is stealthy again", None),
    Happened.ALARM: ("the alarm sounds, raised at {cell}", None),
    Happened.ALARM_OFF: ("{who} switches off the alarm", None),
    Happened.STABBED: ("{who} stabs {a} {what}", Enemy),
    Happened.KILLED: ("{a} {what} is eliminated at {cell}", Enemy),
    Happened.LOOT: ("equipment drawn at {cell}: {what}", Item),
    Happened.SPOTTED: ("another enemy at {cell} notices the kill", None),
    Happened.DOOR_OPENED: ("the door {what} of {cell} opens", Direction),
    Happened.DOOR_LOCKED: ("the door {what} of {cell} is locked", Direction),
    Happened.PICKED_UP: ("{who} picks up the {what}", Item),
    Happened.DROPPED: ("{who} drops the {what}", Item),
    Happened.SAVED: ("{who} saves {value} action{s}", None),
    Happened.TOKEN_SPENT: ("{who} spends a +1 token", None),
    Happened.ORDERED: ("{who} gives {other} a +1 token", None),
    Happened.HEALED: ("{who} gives first aid to {other}", None),
    Happened.DISGUISED: ("{who} puts on a uniform", None),
    Happened.SMOKE: ("{who} throws smoke at {cell}", None),
    Happened.TNT_LAID: ("{who} lays TNT at {cell}", None),
    Happened.EXPLOSION: ("an explosion tears through {cell}", None),
    Happened.GAS: ("gas fills {cell}", None),
    Happened.AIRDROP: ("the airdrop aimed at {origin} lands on {cell}", None),
    Happened.AIRDROP_LOST: ("the airdrop aimed at {origin} is lost", None),
    Happened.BARRICADED: ("{who} barricades the entrance at {cell}", None),
    Happened.BARRICADE_BROKEN: ("the barricade at {cell} gives way", None),
    Happened.GOLIATH_DISARMED: ("{who} disarms the Goliath at {cell}, and it becomes TNT", None),
    Happened.OBJECTIVE_DONE: ("objective done at {cell}: {what}", Task),
    Happened.SUMMONS: ('an "@" is drawn: a special unit joins the bag', None),
    Happened.DRAWN: ("{a} {what} waits outside the entrance at {cell}", Enemy),
    Happened.ENEMY_ENTERED: ("{a} {what} enters at {cell}", Enemy),
    Happened.ENEMY_MOVED: ("{a} {what} moves from {origin} to {cell}", Enemy),
    Happened.ENEMY_FIRE: ("the enemies at {origin} shoot at {cell}: {value} hit{s}", None),
    Happened.REACTION_FIRE: ("the enemies at {cell} fire as {who} runs: {value} hit{s}", None),
    Happened.WOUNDED: ("{who} is wounded ({value} of 3)", None),
    Happened.CRITICAL: ("{who} is in a critical state", None),
    Happened.ELIMINATED: ("{who} is eliminated at {cell}", None),
    Happened.REPLACED: ("{who} returns as {a} {what}", Role),
}


def heading_words(heading: int) -> str:
    return "patrol direction hidden" if heading == NONE else f"patrols go {spoken(Direction(heading))}"


def with_weapon(weapon: Weapon) -> str:
    return "" if weapon == Weapon.OWN else f" with the {spoken(weapon)}"


def _irregular(kind: Happened, report: Report, setup: Setup, who: str, cell: str) -> str:
    """The sentences that need more than filling in."""
    value = report.value
    terrain = f" (terrain at {cell_name(report.other * SITE_CELLS)})" if setup.extra.sites > 1 else ""
    match kind:
        case Happened.STAGE:
            names = " and ".join(setup.extra.stages[value])
            return (
                f"{f'stage {value + 1} ({names})' if names else 'the mission'} begins: {report.detail} turns"
            )
        case Happened.CARD:
            event = Event(value)
            return f"event{terrain}: {spoken(event)} ({EFFECTS[event]}); {heading_words(report.detail)}"
        case Happened.HEADING:
            return f"the direction is shown{terrain}: {heading_words(value)}"
        case Happened.STEALTH_TEST:
            return f"{who} {'fails' if value else 'passes'} a stealth test at {cell}"
        case Happened.SHOT:
            weapon = Weapon(report.detail)
            deed = {Weapon.GRENADE: f"throws a grenade at {cell}", Weapon.AIR_STRIKE: f"has {cell} bombed"}
            words = deed.get(weapon, f"shoots at {cell}{with_weapon(weapon)}")
            return f"{who} {words}: {value} hit{'s' * (value != 1)}"
        case Happened.REROLLED:
            return f"{who} re-rolls a die, and {'succeeds' if value else 'fails again'}"
        case Happened.WORKED:
            return f"{who} works at {cell}: {f'{report.detail} to go' if report.detail else 'finished'}"
        case Happened.TAKEN:
            return f"{who} now has {OBJECTS[Task(value)]}"
    return ENDINGS[Ending(value)]


def narrate(report: Report, setup: Setup) -> Phrase:
    kind = Happened(report.kind)
    who = None if report.piece == NONE else setup.seats[report.piece]
    cell, origin = (None if each == NONE else cell_name(each) for each in (report.cell, report.origin))
    if kind in SENTENCES:
        sentence, members = SENTENCES[kind]
        what = spoken(members(report.value)) if members else ""
        words = sentence.format(
            who=who,
            cell=cell,
            origin=origin,
            what=what,
            value=report.value,
            detail=report.detail,
            other="himself" if report.other == report.piece else setup.seats[report.other],
            a="an" if what.startswith("o") else "a",
            s="s" * (report.value != 1),
            way=f"from {origin} to" if origin else "in at",
        )
    else:
        words = _irregular(kind, report, setup, who or "", cell or "")
    return Phrase(kind.name.lower(), words, who, origin, cell)
