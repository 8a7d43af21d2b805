"""The `summary` part: the clocks, both forces, the acting man and what is around him."""

from __future__ import annotations

from ..core import NONE, Features, Floats, clamp, local, rule, scratch
from .fire import blocks_fire
from .grid import column_of, distance, is_trench, man_at, neighbour, roster, row_of, side_of
from .prospects import Tally, count_side, turns_left
from .state import (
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
    Status,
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
    "unarmed",
    "advance",
)
AROUND = ("edge", "wire", "trench", "prize", "gas", "face_down", "hazard", "friend_in_line", "enemy_in_line")
OTHER = ("closeness", "east", "south", "wounded", "primed", "heavy", "entrenched")
FORCE_WIDTH, AROUND_WIDTH, OTHER_WIDTH = len(FORCE), len(AROUND), len(OTHER)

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
ATTACK = add("attack", "Attackers: the pool and the fallen as shares, counts over 8, the mean column", FORCE)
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
    "His four neighbouring cells, and the closeness of the first man in each line",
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
def write_force(scenario: Scenario, tally: Tally, men: int, scale: int, out: Floats, at: int) -> None:
    """In the order of `FORCE`."""
    out[at], out[at + 1] = share(tally.pool, men), share(tally.down, men)
    counts = (
        tally.standing,
        tally.wounded,
        tally.jammed,
        tally.primed,
        tally.ready,
        tally.entrenched,
        tally.grenades,
        tally.heavy,
        tally.unarmed,
    )
    for index, count in enumerate(counts):
        out[at + 2 + index] = share(count, scale)
    out[at + FORCE_WIDTH - 1] = tally.columns / (max(tally.standing, 1) * (scenario.columns - 1))


@rule
def write_greens(view: State, out: Floats) -> int:
    """Returns how many the attacker holds."""
    held = empty = defended = 0
    for index in range(view.green_count):
        cell = view.greens[index]
        held += view.held[cell]
        empty += view.held[cell] and man_at(view, ATTACKER, cell) == NONE
        defended += not view.held[cell] and man_at(view, DEFENDER, cell) != NONE
    for index, count in enumerate((held, empty, defended, view.green_count - held - defended)):
        out[GREENS + index] = share(count, view.green_count)
    return held


@rule
def write_standing_of_sides(view: State, scenario: Scenario, out: Floats) -> None:
    attack, defence = local(Tally), local(Tally)
    count_side(view, scenario, ATTACKER, attack)
    count_side(view, scenario, DEFENDER, defence)
    write_force(scenario, attack, scenario.attackers, 8, out, ATTACK)
    write_force(scenario, defence, scenario.men - scenario.attackers, 4, out, DEFENCE)
    margin = write_greens(view, out) + defence.down - attack.down // 2 - scenario.threshold
    out[MARGIN], out[WINNING] = clamp(margin / 6), margin >= 0
    out[ODD_LOSS], out[BREAKING] = attack.down % 2, share(attack.down, scenario.loss_limit)


@rule
def write_tokens(view: State, scenario: Scenario, out: Floats) -> None:
    seen, face_down = scratch(SURPRISE_KINDS), 0
    for token in range(view.laid):
        if view.tokens[token].shown == NONE:
            face_down += 1
        else:
            seen[view.tokens[token].shown] += 1
    out[FACE_DOWN], out[SUSPECTS] = share(face_down, 12), view.mines_before != NONE
    for kind in range(SURPRISE_KINDS):
        out[UNSEEN + kind] = (scenario.token_mix[kind] - seen[kind]) / max(scenario.token_mix[kind], 1)
    for token in range(view.laid, view.drawn):
        known = max(view.faces[token], view.tokens[token].shown)
        if known != NONE:
            out[IN_HAND + known] = min(out[IN_HAND + known] + 0.25, 1.0)
            if token == view.laid:
                out[LAYING + known] = 1


@rule
def write_offset(here: int, cell: int, out: Floats, at: int) -> None:
    out[at] = max(1 - distance(here, cell) / 12, 0.0)
    out[at + 1] = clamp((column_of(cell) - column_of(here)) / 8)
    out[at + 2] = clamp((row_of(cell) - row_of(here)) / 8)


@rule
def write_other(view: State, scenario: Scenario, here: int, index: int, out: Floats, at: int) -> None:
    """In the order of `OTHER`."""
    if index != NONE:
        man = view.men[index]
        write_offset(here, man.cell, out, at)
        out[at + 3], out[at + 4] = man.wounded, man.primed != NONE
        out[at + 5] = scenario.firearms[index] == Weapon.MACHINE_GUN or man.gear[Gear.FLAMETHROWER] > 0
        out[at + 6] = is_trench(view, man.cell)


@rule
def two_nearest(view: State, scenario: Scenario, side: int, here: int) -> tuple[int, int]:
    """A side's two standing men nearest to the acting man. Either may be NONE."""
    first, stop = roster(scenario, side)
    # A key holds the distance above the man's number, so that `min` and `max` sort without branches.
    best = second = absent = 1 << 16
    for man in range(first, stop):
        if view.men[man].status == Status.STANDING and man != view.actor:
            key = distance(here, view.men[man].cell) << 8 | man
            best, second = min(best, key), min(second, max(best, key))
    return (NONE if best == absent else best & 255), (NONE if second == absent else second & 255)


@rule
def write_around(view: State, scenario: Scenario, side: int, here: int, out: Floats) -> None:
    """In the order of `AROUND`."""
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
            out[at + 6] = 1.0 if known == Surprise.MINE else 0.5 if known >= Surprise.CORPSE else 0.0
        closeness = 1.0
        while cell != NONE and not blocks_fire(view, cell, NONE):
            cell, closeness = neighbour(scenario, cell, direction), closeness * 0.75
        if cell != NONE:
            out[at + 7 + int(man_at(view, side, cell) == NONE)] = closeness


@rule
def write_surroundings(view: State, scenario: Scenario, side: int, here: int, out: Floats) -> None:
    out[STATE + 5] = man_at(view, 1 - side, here) != NONE
    out[PLACE], out[PLACE + 1] = column_of(here) / (scenario.columns - 1), row_of(here) / (scenario.rows - 1)
    out[PLACE + 2] = is_trench(view, here)
    out[PLACE + 3], out[PLACE + 4] = view.terrain[here] == Terrain.GREEN, view.terrain[here] == Terrain.BLUE
    write_around(view, scenario, side, here, out)
    nearest, second = two_nearest(view, scenario, 1 - side, here)
    write_other(view, scenario, here, nearest, out, ENEMIES)
    write_other(view, scenario, here, second, out, ENEMIES + OTHER_WIDTH)
    write_other(view, scenario, here, two_nearest(view, scenario, side, here)[0], out, FRIEND)
    best = absent = 1 << 16
    for index in range(view.green_count):
        green = view.greens[index]
        if view.held[green] == side:
            best = min(best, distance(here, green) << 8 | green)
    if best != absent:
        write_offset(here, best & 255, out, PRIZE)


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
