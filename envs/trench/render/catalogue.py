"""What is fixed for a scenario: the briefings, the map, and what each thing means."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ...core import NONE, Catalogue, Cell, Kind, Seat, Setup, Verdict, keyed, word
from ..rules.actions import CELL_NAMES
from ..rules.cells import column_of, neighbour, row_of, side_of
from ..rules.state import (
    ATTACKER,
    BURSTS,
    CELLS,
    DEFENDER,
    Direction,
    Ending,
    Gear,
    Grenade,
    Role,
    Scenario,
    Status,
    Surprise,
    Terrain,
    Weapon,
)
from .drawing import pieces, terrain
from .drawing.symbols import SIDE_COLOURS
from .situation.kinds import ARMS, COUNTERS, GROUNDS, SIDES, Condition, Mark, arm_of, counter_of, ground_of

TURN = (
    "Each turn, every man first moves, fires or primes a grenade; then fires or throws; then does a job, "
    "such as cutting wire. Enemies who share a cell then fight. Fire goes along rows and columns."
)
BRIEFINGS = (
    "You lead {attackers} raiders from the west; {standing} at most are on the map at once. Win by downing "
    "all {defenders} defenders, or by having {threshold} points after turn {turns}: 1 for each green "
    "cell that you took and kept, 1 for each defender down, less 1 for every 2 of your losses. At {limit} "
    "losses the raid fails. " + TURN + " Face-down tokens may be mines.",
    "You hold the trenches with {defenders} men, against {attackers} raiders from the west. Post your men, "
    "then lay your tokens face down. Win by inflicting {limit} losses, or by keeping a man standing and the "
    "attacker below {threshold} points after turn {turns}. He has 1 for each green cell that he took "
    "and kept, 1 for each of your men down, less 1 for every 2 of his losses. " + TURN,
)
GOALS = (
    "Down all {defenders} defenders, or score {threshold} by the end of turn {turns}: take green cells, and "
    "down men.",
    "Inflict {limit} losses, or keep a man standing and the attacker's score below {threshold} until turn "
    "{turns} ends.",
)
COVER = "Bullets reach a man here only from 2 cells or less, or along the trench."
TERRAIN = {
    Terrain.OPEN: ("Open ground", "No cover. A man moves one or two cells in a straight line.", "."),
    Terrain.WIRE: ("Wire", "Entering it, or cutting it from beside it, needs 5+ on a die of 0 to 9.", "#"),
    Terrain.BLUE: ("Start line", "Attackers enter here, and a medic evacuates casualties here.", "B"),
    Terrain.TRENCH: ("Trench", COVER, "o"),
    Terrain.GREEN: ("Objective", f"A trench that is worth 1 point to the attacker. {COVER}", "G"),
}
ROLES = {
    Role.SOLDIER: "An ordinary man.",
    Role.OFFICER: "When others fire or throw, he and one man next to him may each move one cell instead.",
    Role.SWEEPER: "A bomber, who re-rolls a throw that misses.",
    Role.SKIRMISHER: "A marksman, who re-rolls a miss with a rifle.",
    Role.SAPPER: "He re-rolls a failure to clear a mine.",
    Role.MEDIC: "He carries casualties to the start line, where they stop being losses, and cannot be shot "
    "at while he does. He takes no objective.",
    Role.GUNNER: "He has no skill beyond his weapon.",
    Role.FLAMER: "He has no skill beyond his weapon.",
}
BULLET = "Of 10 hits, 1 kills and 5 wound."
WEAPONS = {
    Weapon.PISTOL: "It reaches 3 cells, and hits on a die roll of 2+, 3+ and 4+ at 1, 2 and 3 cells, and of "
    f"4+ in his own cell. {BULLET}",
    Weapon.RIFLE: "It hits on a die roll of 2+ at 1 cell, and needs 1 more for each further cell, "
    f"up to 6. {BULLET}",
    Weapon.MACHINE_GUN: "It fires two bullets, each as a rifle does. It moves one cell, and "
    "cannot then fire in that turn.",
    Weapon.FLAMETHROWER: f"A flamethrower has {BURSTS} bursts that reach 4 cells and ignore cover. Each "
    "hits 8 times in 10, or 5 with no friend next to him, and wounds at the least.",
}
GEAR = {
    Gear.GRENADE: (
        "Grenade",
        "Primed, then thrown 1 or 2 cells; half of all throws stray. It downs a man in its cell 6 times "
        "in 10, and otherwise wounds him.",
    ),
    Gear.SACK: (
        "Sack of grenades",
        "As a grenade, but thrown 1 cell. It also strikes the four cells around as a bullet does, sparing "
        "the thrower.",
    ),
    Gear.GAS_GRENADE: ("Gas grenade", "Thrown as a grenade is. Its cloud drives men out of the cell."),
    Gear.CUTTERS: ("Cutters", "They re-roll a failure to enter wire, or to cut it."),
    Gear.FLAMETHROWER: (
        "Flamethrower",
        f"{WEAPONS[Weapon.FLAMETHROWER]} It explodes as a mine does if a man is killed in its cell.",
    ),
}
TOKENS = {
    Surprise.MINE: "It downs the man who enters 6 times in 10, or else wounds him, and strikes the four "
    "cells around as a bullet does. It can be cleared from beside it.",
    Surprise.GRENADE: "A man who enters may take it as a grenade.",
    Surprise.CORPSE: "It sends a man who enters two cells back, towards his own side.",
    Surprise.PUDDLE: "A man who enters slides one cell: north 5 times in 10, south 4, and back 1.",
}
CONDITIONS = {
    Condition.WOUNDED: Kind(
        "Wounded",
        "He moves one cell, has -1 in melee, and a second wound downs him.",
        art=pieces.WOUNDED,
        placement="whole",
    ),
    Condition.JAMMED: Kind(
        "Jammed",
        "He cannot shoot until he reloads, which is a job that works half the time.",
        art=pieces.JAMMED,
    ),
    Condition.CARRYING: Kind(
        "Carrying a casualty", "He moves one cell, and nobody may fire at him.", art=pieces.CARRYING
    ),
    Condition.CHOKING: Kind("Choking", "Gas has caught him, and he must leave the cell at once."),
    Condition.READY: Kind("Yet to act", "His go in this phase is still to come."),
    Condition.MOVED: Kind("Not set up", "His machine gun has moved, and cannot fire in this turn."),
    Condition.LED: Kind("Led", "He may move one cell with his officer, instead of firing. Only one man may."),
}
ZONES = {
    Status.POOL: Kind("Pool", "Men who have yet to enter. A die says how many attackers come up each turn."),
    Status.ARRIVING: Kind("Arriving", "Attackers who enter on the start line now."),
    Status.CARRIED: Kind("Carried", "Casualties on a medic's back. They are losses until he evacuates them."),
    Status.DEAD: Kind("Dead", "They count as losses, or as defenders down, for good."),
    Status.EVACUATED: Kind("Evacuated", "Casualties who were brought back, and are no longer losses."),
}


def _seats(scenario: Scenario) -> list[Seat]:
    numbers = {
        "attackers": scenario.attackers,
        "defenders": scenario.men - scenario.attackers,
        "standing": min(scenario.most_standing, scenario.attackers),
        "threshold": scenario.threshold,
        "turns": scenario.turns,
        "limit": scenario.loss_limit,
    }
    bunkers = " Neither bullets nor charges reach a man in a bunker." * any(scenario.bunkers)
    gas = " Gas never shifts a man towards the enemy's side of the map." * scenario.gas_drives_back
    return [
        Seat(title.title(), colour, briefing.format(**numbers) + bunkers + gas, goal.format(**numbers))
        for title, colour, briefing, goal in zip(SIDES, SIDE_COLOURS, BRIEFINGS, GOALS, strict=True)
    ]


def _endings(scenario: Scenario) -> dict[Ending, Verdict]:
    limit, threshold = scenario.loss_limit, scenario.threshold
    return {
        Ending.TRENCH_CLEARED: Verdict(
            "You win: every defender is down.", "You lose: every one of your men is down."
        ),
        Ending.RAID_BROKEN: Verdict(
            f"You win: the raiders' losses reached {limit}, and the raid broke.",
            f"You lose: your losses reached {limit}, and the raid broke.",
        ),
        Ending.GROUND_TAKEN: Verdict(
            f"You win: you ended the last turn with the score of {threshold} that you needed.",
            f"You lose: the raiders ended the last turn with the score of {threshold} that they needed.",
        ),
        Ending.LINE_HELD: Verdict(
            f"You win: time ran out with the raiders' score below {threshold}.",
            f"You lose: time ran out with your score below {threshold}.",
        ),
    }


def _cells(setup: Setup) -> list[Cell]:
    def cell_of(cell: int) -> Cell:
        beside = [neighbour(setup.scenario, cell, direction) for direction in Direction]
        ground = f"ground.{GROUNDS[ground_of(setup.start.terrain[cell], cell)]}"
        names = [CELL_NAMES[each] for each in beside if each != NONE]
        return Cell(CELL_NAMES[cell], column_of(cell), row_of(cell), ground, names)

    return [cell_of(cell) for cell in range(CELLS) if not setup.scenario.off_map[cell]]


def _terrain() -> dict[str, Kind]:
    kinds = {each: Kind(*TERRAIN[each], terrain.COLOURS[each], terrain.GROUNDS[each]) for each in Terrain}
    looks = {
        look: replace(kinds[Terrain.OPEN], art=terrain.scenery(number))
        for number, look in enumerate(GROUNDS[len(Terrain) :])
    }
    del kinds[Terrain.OPEN]
    return keyed("ground", looks) | keyed("ground", kinds)


def _gear(scenario: Scenario) -> dict[Gear, Kind]:
    found = {Gear.GRENADE: scenario.token_mix[Surprise.GRENADE]}
    return {
        gear: Kind(*GEAR[gear], art=pieces.gear_badge(gear))
        for gear in Gear
        if scenario.gear[gear] or found.get(gear)
    }


def _tokens(scenario: Scenario) -> dict[Surprise, Kind]:
    return {
        kind: Kind(
            "Grenade token" if kind == Surprise.GRENADE else kind.name.title(),
            TOKENS[kind],
            "MNCP"[kind],
            art=pieces.token_disc(kind),
            placement="aside",
        )
        for kind in Surprise
        if scenario.token_mix[kind]
    }


def _marks(scenario: Scenario) -> dict[Mark, Kind]:
    taken = "It passes to the other side when one of its men, other than a medic, stands there alone."
    marks = {
        Mark.TRENCH: Kind("Trench", "It joins two trench cells. Bullets pass along it.", art=terrain.TRENCH),
        Mark.OBJECTIVE: Kind("Defender's objective", taken, "G", None, terrain.objective(DEFENDER), "whole"),
        Mark.TAKEN: Kind("Taken objective", taken, "H", None, terrain.objective(ATTACKER), "whole"),
    }
    if any(scenario.bunkers):
        about = "No bullet reaches a man here, and no enemy may charge him. Flame, explosions and gas do."
        marks[Mark.BUNKER] = Kind("Bunker", about, "[]", None, terrain.BUNKER, "whole")
    if scenario.gear[Gear.GAS_GRENADE]:
        about = (
            "Nobody may enter it, and a man whom it catches must leave, or be harmed as by a bullet. Each "
            "turn it stays 5 times in 10, drifts a cell 4, and disperses 1."
        )
        marks[Mark.GAS] = Kind("Gas", about, "~", None, terrain.GAS, "whole")
    if scenario.tokens:
        about = (
            "Only the defender knows what it is. It is turned up when a man enters its cell, or probes it."
        )
        marks[Mark.FACE_DOWN] = Kind("Face-down token", about, "?", art=pieces.token_disc(NONE))
    return marks


def _markers(scenario: Scenario) -> dict[str, Kind]:
    hidden = {
        each: Kind(
            f"Hidden {word(Surprise, each)}",
            f"It is face down to the attacker. {kind.about}",
            kind.symbol.lower(),
            art=pieces.token_disc(NONE, each),
        )
        for each, kind in _tokens(scenario).items()
    }
    dropped = {
        gear: Kind(
            kind.name,
            f"A man here may pick it up, as a job. {kind.about}",
            "=",
            art=pieces.dropped(gear),
            placement="aside",
        )
        for gear, kind in _gear(scenario).items()
    }
    groups: dict[str, dict[Any, Kind]] = {
        "mark": _marks(scenario),
        "token": _tokens(scenario),
        "hidden": hidden,
        "dropped": dropped,
    }
    return {key: kind for prefix, kinds in groups.items() for key, kind in keyed(prefix, kinds).items()}


def _pieces(scenario: Scenario) -> dict[str, Kind]:
    kinds = {}
    for man in range(scenario.men):
        side, role = side_of(scenario, man), Role(scenario.roles[man])
        may_flame = scenario.gear[Gear.FLAMETHROWER] > 0 and role != Role.MEDIC
        for arm in (arm_of(scenario, man, may_flame), arm_of(scenario, man, False)):
            kinds[COUNTERS[counter_of(scenario, man, arm)]] = Kind(
                ("Defending " * side + role.name).capitalize(),
                ROLES[role],
                "AD"[side],
                art=pieces.counter(side, role, ARMS[arm]),
            )
    about = ("He is a loss until a medic evacuates him.", "He counts as a defender down.")
    casualties = {
        SIDES[side]: Kind(
            "Casualty",
            f"A man who is out of action, and blocks nothing. {about[side]}",
            "+",
            art=pieces.casualty(side),
            placement="aside",
        )
        for side in (ATTACKER, DEFENDER)
    }
    return keyed("counter", kinds) | keyed("casualty", casualties)


def _conditions(scenario: Scenario) -> dict[str, Kind]:
    men, gear = range(scenario.men), _gear(scenario)
    firearms, roles = {scenario.firearms[man] for man in men}, {scenario.roles[man] for man in men}
    occurs = {
        Condition.CARRYING: Role.MEDIC in roles,
        Condition.CHOKING: Gear.GAS_GRENADE in gear,
        Condition.MOVED: Weapon.MACHINE_GUN in firearms,
        Condition.LED: Role.OFFICER in roles,
    }
    weapons = {
        each: Kind(word(Weapon, each).capitalize(), WEAPONS[each]) for each in Weapon if each in firearms
    }
    primed = {
        each: Kind(
            "Primed",
            "He must throw it this turn. If he falls first, it goes off in his cell.",
            art=pieces.primed_badge(each),
        )
        for each in Grenade
        if Gear(each) in gear
    }
    states = {each: kind for each, kind in CONDITIONS.items() if occurs.get(each, True)}
    return (
        keyed("weapon", weapons) | keyed("gear", gear) | keyed("primed", primed) | keyed("condition", states)
    )


def catalogue(setup: Setup) -> Catalogue:
    scenario = setup.scenario
    return Catalogue(
        seats=_seats(scenario),
        endings=_endings(scenario),
        cells=_cells(setup),
        terrain=_terrain(),
        markers=_markers(scenario),
        pieces=_pieces(scenario),
        conditions=_conditions(scenario),
        cards=keyed("token", _tokens(scenario)),
        zones=keyed("zone", ZONES),
        piece_size=0.77,
    )
