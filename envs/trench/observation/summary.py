"""The `summary` part: the clocks, both forces, the acting man and what is around him."""

from __future__ import annotations

from ...core import NONE, Features, Floats, clamp, rule, scratch
from ..heuristics.evaluation import turns_left
from ..rules.fire import enemy_bearings
from ..rules.grid import column_of, distance, is_trench, man_at, neighbour, roster, row_of, side_of
from ..rules.state import (
    ATTACKER,
    DEFENDER,
    GEAR_KINDS,
    SURPRISE_KINDS,
    Decision,
    Direction,
    Gear,
    Incident,
    Phase,
    Role,
    Scenario,
    State,
    Surprise,
    Terrain,
    Weapon,
)

FORCE = (
    "pool",
    "down",
    "standing",
    "wounded",
    "jammed",
    "primed",
    "ready",
    "entrenched",
    "grenades",
    "heavy",
    "fit_in_melee",
    "advance",
)
AROUND = ("edge", "wire", "trench", "prize", "gas", "face_down", "hazard", "friend", "enemy_in_line")
OTHER = ("closeness", "east", "south", "wounded", "primed", "heavy", "entrenched")
AROUND_WIDTH, OTHER_WIDTH = len(AROUND), len(OTHER)

TOKEN_SIDES = SURPRISE_KINDS + 1
"""What a token can show: its back, then each kind."""
ABSENT = 1 << 16
"""The nearest thing has the least key `distance << 8 | number`, which spares branches. This rules one out."""

SUMMARY = Features()
add = SUMMARY.add

DEFENDS = add("defender", "The viewer is the defender")
TO_ACT = add("to_act", "The viewer is to act")
DECISION = add("decision", "What is being decided", Decision)
PHASE = add("phase", "The phase", ("move", "fire", "jobs"))
EVENT = add("event", "This turn's event", ("dash", "rum"))
CLOCK = add("clock", "Turns left", ("share", "up_to_4", "last"))
MARGIN = add("margin", "The attacker's score less the threshold, over 6", signed=True)
WINNING = add("winning", "The attacker's score reaches the threshold")
ODD_LOSS = add("odd_losses", "The next loss costs the attacker a point")
BREAKING = add("breaking", "The attacker's losses, as a share of the limit")
GREENS = add("greens", "Shares of the green cells", ("held", "held_and_empty", "defended", "undefended"))
ATTACK = add("attack", "Attackers: two shares, counts over 8 (in melee, over 2), and the mean column", FORCE)
DEFENCE = add("defence", "Defenders: the same, with counts over 4", FORCE)
FACE_DOWN = add("tokens.face_down", "Face-down tokens on the map, over 12")
UNSEEN = add("tokens.unseen", "The share of each kind that the attacker has not seen", Surprise)
IN_HAND = add("tokens.in_hand", "Tokens in the defender's hand, over 4, if the viewer knows them", Surprise)
LAYING = add("tokens.next", "The token to lay now, if the viewer knows it", Surprise)
SUSPECTS = add("tokens.mines_out", "Event 7 has shown that no mine is left in the box")
CLOUDS = add("gas", "Gas counters, over 3")
ROLE = add("man.role", "The acting man's role", Role)
FIREARM = add("man.firearm", "His firearm", ("pistol", "rifle", "machine_gun"))
KIT = add("man.gear", "His gear, over 3", Gear)
STATE = add("man", "His state", ("wounded", "jammed", "primed", "moved", "laden", "engaged"))
PLACE = add("man.place", "His cell", ("column", "row", "trench", "green", "blue"))
BESIDE = add(
    "around",
    f"For each of his four neighbouring cells: {', '.join(AROUND)}",
    [f"{direction.name.lower()}.{what}" for direction in Direction for what in AROUND],
)
ENEMIES = add(
    "enemy",
    "His two nearest enemies; offsets are over 8",
    [f"{rank}.{what}" for rank in (1, 2) for what in OTHER],
    signed=True,
)
FRIEND = add("friend", "His nearest friend", OTHER, signed=True)
PRIZE = add("prize", "The nearest green cell that his side does not own", OTHER[:3], signed=True)


@rule
def share(count: float, whole: float) -> float:
    return min(count * (1 / whole), 1.0)


@rule
def write_force(view: State, scenario: Scenario, side: int, out: Floats, at: int) -> None:
    """In the order of `FORCE`."""
    force = view.forces[side]
    wounded = jammed = primed = ready = entrenched = grenades = heavy = fighting = columns = 0
    for place in range(force.standing):
        man, firearm = view.men[force.men[place]], scenario.firearms[force.men[place]]
        wounded += man.wounded
        jammed += man.jammed
        primed += man.primed != NONE
        ready += man.ready
        entrenched += is_trench(view, man.cell)
        grenades += man.gear[Gear.GRENADE] + man.gear[Gear.SACK]
        heavy += (man.gear[Gear.FLAMETHROWER] > 0) | (firearm == Weapon.MACHINE_GUN)
        fighting += (man_at(view, 1 - side, man.cell) != NONE) & (not man.wounded)
        columns += column_of(man.cell)
    first, stop = roster(scenario, side)
    scale = 8 if side == ATTACKER else 4
    out[at], out[at + 1] = force.pool / (stop - first), force.down / (stop - first)
    out[at + 2], out[at + 3] = share(force.standing, scale), share(wounded, scale)
    out[at + 4], out[at + 5] = share(jammed, scale), share(primed, scale)
    out[at + 6], out[at + 7] = share(ready, scale), share(entrenched, scale)
    out[at + 8], out[at + 9] = share(grenades, scale), share(heavy, scale)
    out[at + 10] = share(fighting, 2)
    out[at + 11] = columns / (max(force.standing, 1) * (scenario.columns - 1))


@rule
def write_greens(view: State, out: Floats) -> int:
    """Returns how many the attacker holds."""
    held = empty = defended = 0
    for index in range(view.green_count):
        cell = view.greens[index]
        held += view.held[cell]
        empty += view.held[cell] & (man_at(view, ATTACKER, cell) == NONE)
        defended += (not view.held[cell]) & (man_at(view, DEFENDER, cell) != NONE)
    greens = view.green_count
    out[GREENS], out[GREENS + 1] = share(held, greens), share(empty, greens)
    out[GREENS + 2], out[GREENS + 3] = share(defended, greens), share(greens - held - defended, greens)
    return held


@rule
def write_standing_of_sides(view: State, scenario: Scenario, out: Floats) -> None:
    attack, defence = view.forces[ATTACKER], view.forces[DEFENDER]
    write_force(view, scenario, ATTACKER, out, ATTACK)
    write_force(view, scenario, DEFENDER, out, DEFENCE)
    margin = write_greens(view, out) + defence.down - attack.down // 2 - scenario.threshold
    out[MARGIN], out[WINNING] = clamp(margin / 6), margin >= 0
    out[ODD_LOSS], out[BREAKING] = attack.down % 2, share(attack.down, scenario.loss_limit)


@rule
def write_tokens(view: State, scenario: Scenario, out: Floats) -> None:
    seen = scratch(TOKEN_SIDES)
    for token in range(view.laid):
        seen[view.tokens[token].shown + 1] += 1
    out[FACE_DOWN], out[SUSPECTS] = share(seen[NONE + 1], 12), view.mines_before != NONE
    for kind in range(SURPRISE_KINDS):
        out[UNSEEN + kind] = (scenario.token_mix[kind] - seen[kind + 1]) / max(scenario.token_mix[kind], 1)
    for token in range(view.laid, view.drawn):
        known = max(view.faces[token], view.tokens[token].shown)
        if known != NONE:
            out[IN_HAND + known] = min(out[IN_HAND + known] + 0.25, 1.0)
            if token == view.laid:
                out[LAYING + known] = 1


@rule
def write_offset(here: int, cell: int, out: Floats, at: int) -> None:
    out[at] = 1 - share(distance(here, cell), 12)
    out[at + 1] = clamp((column_of(cell) - column_of(here)) / 8)
    out[at + 2] = clamp((row_of(cell) - row_of(here)) / 8)


@rule
def write_other(view: State, scenario: Scenario, here: int, key: int, out: Floats, at: int) -> None:
    """In the order of `OTHER`."""
    if key < ABSENT:
        index = key & 255
        man = view.men[index]
        write_offset(here, man.cell, out, at)
        out[at + 3], out[at + 4] = man.wounded, man.primed != NONE
        out[at + 5] = (scenario.firearms[index] == Weapon.MACHINE_GUN) | (man.gear[Gear.FLAMETHROWER] > 0)
        out[at + 6] = is_trench(view, man.cell)


@rule
def two_nearest(view: State, side: int, here: int) -> tuple[int, int]:
    """The keys of a side's two standing men nearest to the acting man."""
    force, best, second = view.forces[side], ABSENT, ABSENT
    for place in range(force.standing):
        man = force.men[place]
        key = distance(here, view.men[man].cell) << 8 | man | (man == view.actor) * ABSENT
        best, second = min(best, key), min(second, max(best, key))
    return best, second


@rule
def write_around(view: State, scenario: Scenario, side: int, here: int, out: Floats) -> None:
    """In the order of `AROUND`."""
    bearings = enemy_bearings(view, side, here)
    for direction in range(4):
        at, cell = BESIDE + direction * AROUND_WIDTH, neighbour(scenario, here, direction)
        if cell == NONE:
            out[at] = 1
            continue
        out[at + 1], out[at + 2] = view.terrain[cell] == Terrain.WIRE, is_trench(view, cell)
        out[at + 3] = (view.terrain[cell] == Terrain.GREEN) & (view.held[cell] == side)
        out[at + 4] = view.gassed[cell]
        token = view.token_at[cell]
        if token != NONE:
            known = max(view.faces[token], view.tokens[token].shown)
            out[at + 5] = view.tokens[token].shown == NONE
            out[at + 6] = (known == Surprise.MINE) + 0.5 * (known >= Surprise.CORPSE)
        out[at + 7], out[at + 8] = man_at(view, side, cell) != NONE, bearings >> direction & 1


@rule
def write_surroundings(view: State, scenario: Scenario, side: int, here: int, out: Floats) -> None:
    out[STATE + 5] = man_at(view, 1 - side, here) != NONE
    out[PLACE], out[PLACE + 1] = column_of(here) / (scenario.columns - 1), row_of(here) / (scenario.rows - 1)
    out[PLACE + 2] = is_trench(view, here)
    out[PLACE + 3], out[PLACE + 4] = view.terrain[here] == Terrain.GREEN, view.terrain[here] == Terrain.BLUE
    write_around(view, scenario, side, here, out)
    nearest, second = two_nearest(view, 1 - side, here)
    write_other(view, scenario, here, nearest, out, ENEMIES)
    write_other(view, scenario, here, second, out, ENEMIES + OTHER_WIDTH)
    write_other(view, scenario, here, two_nearest(view, side, here)[0], out, FRIEND)
    prize = ABSENT
    for index in range(view.green_count):
        green = view.greens[index]
        prize = min(prize, distance(here, green) << 8 | green | (view.held[green] != side) * ABSENT)
    if prize < ABSENT:
        write_offset(here, prize & 255, out, PRIZE)


@rule
def write_actor(view: State, scenario: Scenario, out: Floats) -> None:
    man = view.men[view.actor]
    out[ROLE + scenario.roles[view.actor]] = 1
    if scenario.firearms[view.actor] != NONE:
        out[FIREARM + scenario.firearms[view.actor]] = 1
    for gear in range(GEAR_KINDS):
        out[KIT + gear] = share(man.gear[gear], 3)
    out[STATE], out[STATE + 1], out[STATE + 2] = man.wounded, man.jammed, man.primed != NONE
    out[STATE + 3], out[STATE + 4] = man.moved, man.carrying != NONE
    if man.cell != NONE:
        write_surroundings(view, scenario, side_of(scenario, view.actor), man.cell, out)


@rule
def summary(view: State, scenario: Scenario, out: Floats) -> None:
    out[DEFENDS], out[TO_ACT] = view.viewer == DEFENDER, view.viewer == view.seat
    if view.decision != NONE:
        out[DECISION + view.decision] = 1
    if Phase.MOVE <= view.phase <= Phase.JOBS:
        out[PHASE + view.phase - Phase.MOVE] = 1
    out[EVENT], out[EVENT + 1] = view.event == Incident.DASH, view.event == Incident.RUM
    left = turns_left(view, scenario)
    out[CLOCK], out[CLOCK + 1] = share(left, scenario.turns), share(left, 4)
    out[CLOCK + 2] = view.turn == scenario.turns
    out[CLOUDS] = share(view.cloud_count, 3)
    write_standing_of_sides(view, scenario, out)
    write_tokens(view, scenario, out)
    if view.actor != NONE:
        write_actor(view, scenario, out)
