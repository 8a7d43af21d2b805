"""The `summary` part: the clocks, both forces, the acting man and what is around him."""

from __future__ import annotations

from enum import IntEnum

from ...core import NONE, Features, Floats, clamp, rule, scratch
from ..heuristics.evaluation import turns_left
from ..rules.cells import column_of, distance, is_trench, man_at, neighbour, roster, row_of, side_of
from ..rules.fire import enemy_directions, has_heavy_weapon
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
)
from ..rules.tokens import known_face

Event = IntEnum("Event", "DASH RUM", start=0)
Clock = IntEnum("Clock", "SHARE UP_TO_4 LAST", start=0)
Greens = IntEnum("Greens", "HELD HELD_AND_EMPTY DEFENDED UNDEFENDED", start=0)
Force = IntEnum(
    "Force",
    "POOL DOWN STANDING WOUNDED JAMMED PRIMED READY ENTRENCHED GRENADES HEAVY FIT_IN_MELEE ADVANCE",
    start=0,
)
Condition = IntEnum("Condition", "WOUNDED JAMMED PRIMED MOVED LADEN ENGAGED", start=0)
Place = IntEnum("Place", "COLUMN ROW TRENCH GREEN BLUE", start=0)
Around = IntEnum("Around", "EDGE WIRE TRENCH PRIZE GAS FACE_DOWN HAZARD FRIEND ENEMY_IN_LINE", start=0)
Other = IntEnum("Other", "CLOSENESS EAST SOUTH WOUNDED PRIMED HEAVY ENTRENCHED", start=0)
AROUND_LABELS, OTHER_LABELS = ([member.name.lower() for member in labels] for labels in (Around, Other))
AROUND_WIDTH, OTHER_WIDTH = len(Around), len(Other)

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
EVENT = add("event", "This turn's event", Event)
CLOCK = add("clock", "Turns left", Clock)
MARGIN = add("margin", "The attacker's score less the threshold, over 6", signed=True)
WINNING = add("winning", "The attacker's score reaches the threshold")
ODD_LOSS = add("odd_losses", "The next loss costs the attacker a point")
BREAKING = add("breaking", "The attacker's losses, as a share of the limit")
GREENS = add("greens", "Shares of the green cells", Greens)
ATTACK = add("attack", "Attackers: two shares, counts over 8 (in melee, over 2), and the mean column", Force)
DEFENCE = add("defence", "Defenders: the same, with counts over 4", Force)
FACE_DOWN = add("tokens.face_down", "Face-down tokens on the map, over 12")
UNSEEN = add("tokens.unseen", "The share of each kind that the attacker has not seen", Surprise)
IN_HAND = add("tokens.in_hand", "Tokens in the defender's hand, over 4, if the viewer knows them", Surprise)
LAYING = add("tokens.next", "The token to lay now, if the viewer knows it", Surprise)
MINES_OUT = add("tokens.mines_out", "Event 7 has shown that no mine is left in the box")
CLOUDS = add("gas", "Gas counters, over 3")
ROLE = add("man.role", "The acting man's role", Role)
FIREARM = add("man.firearm", "His firearm", ("pistol", "rifle", "machine_gun"))
GEAR = add("man.gear", "His gear, over 3", Gear)
CONDITION = add("man", "His state", Condition)
PLACE = add("man.place", "His cell", Place)
AROUND = add(
    "around",
    f"For each of his four neighbouring cells: {', '.join(AROUND_LABELS)}",
    [f"{direction.name.lower()}.{what}" for direction in Direction for what in AROUND_LABELS],
)
ENEMIES = add(
    "enemy",
    "His two nearest enemies; offsets are over 8",
    [f"{rank}.{what}" for rank in (1, 2) for what in OTHER_LABELS],
    signed=True,
)
FRIEND = add("friend", "His nearest friend", Other, signed=True)
ENEMY_GREEN = add("prize", "The nearest green cell that his side does not own", OTHER_LABELS[:3], signed=True)


@rule
def share(count: float, whole: float) -> float:
    return min(count * (1 / whole), 1.0)


@rule
def write_force(view: State, scenario: Scenario, side: int, out: Floats, at: int) -> None:
    force = view.forces[side]
    wounded = jammed = primed = ready = entrenched = grenades = heavy = fighting = columns = 0
    for place in range(force.standing):
        man = view.men[force.men[place]]
        wounded += man.wounded
        jammed += man.jammed
        primed += man.primed != NONE
        ready += man.ready
        entrenched += is_trench(view, man.cell)
        grenades += man.gear[Gear.GRENADE] + man.gear[Gear.SACK]
        heavy += has_heavy_weapon(view, scenario, force.men[place])
        fighting += (man_at(view, 1 - side, man.cell) != NONE) & (not man.wounded)
        columns += column_of(man.cell)
    first, stop = roster(scenario, side)
    scale = 8 if side == ATTACKER else 4
    out[at + Force.POOL] = force.pool / (stop - first)
    out[at + Force.DOWN] = force.down / (stop - first)
    out[at + Force.STANDING] = share(force.standing, scale)
    out[at + Force.WOUNDED] = share(wounded, scale)
    out[at + Force.JAMMED] = share(jammed, scale)
    out[at + Force.PRIMED] = share(primed, scale)
    out[at + Force.READY] = share(ready, scale)
    out[at + Force.ENTRENCHED] = share(entrenched, scale)
    out[at + Force.GRENADES] = share(grenades, scale)
    out[at + Force.HEAVY] = share(heavy, scale)
    out[at + Force.FIT_IN_MELEE] = share(fighting, 2)
    out[at + Force.ADVANCE] = columns / (max(force.standing, 1) * (scenario.columns - 1))


@rule
def write_score(view: State, scenario: Scenario, out: Floats) -> None:
    held = empty = defended = 0
    for index in range(view.green_count):
        cell = view.greens[index]
        held += view.held[cell]
        empty += view.held[cell] & (man_at(view, ATTACKER, cell) == NONE)
        defended += (not view.held[cell]) & (man_at(view, DEFENDER, cell) != NONE)
    greens = view.green_count
    out[GREENS + Greens.HELD] = share(held, greens)
    out[GREENS + Greens.HELD_AND_EMPTY] = share(empty, greens)
    out[GREENS + Greens.DEFENDED] = share(defended, greens)
    out[GREENS + Greens.UNDEFENDED] = share(greens - held - defended, greens)
    losses = view.forces[ATTACKER].down
    margin = held + view.forces[DEFENDER].down - losses // 2 - scenario.threshold
    out[MARGIN], out[WINNING] = clamp(margin / 6), margin >= 0
    out[ODD_LOSS], out[BREAKING] = losses % 2, share(losses, scenario.loss_limit)


@rule
def write_tokens(view: State, scenario: Scenario, out: Floats) -> None:
    seen = scratch(TOKEN_SIDES)
    for token in range(view.laid):
        seen[view.tokens[token].shown + 1] += 1
    out[FACE_DOWN], out[MINES_OUT] = share(seen[NONE + 1], 12), view.mines_before != NONE
    for kind in range(SURPRISE_KINDS):
        out[UNSEEN + kind] = (scenario.token_mix[kind] - seen[kind + 1]) / max(scenario.token_mix[kind], 1)
    for token in range(view.laid, view.drawn):
        known = known_face(view, token)
        if known != NONE:
            out[IN_HAND + known] = min(out[IN_HAND + known] + 0.25, 1.0)
            if token == view.laid:
                out[LAYING + known] = 1


@rule
def write_offset(here: int, cell: int, out: Floats, at: int) -> None:
    out[at + Other.CLOSENESS] = 1 - share(distance(here, cell), 12)
    out[at + Other.EAST] = clamp((column_of(cell) - column_of(here)) / 8)
    out[at + Other.SOUTH] = clamp((row_of(cell) - row_of(here)) / 8)


@rule
def write_other(view: State, scenario: Scenario, here: int, key: int, out: Floats, at: int) -> None:
    if key < ABSENT:
        index = key & 255
        man = view.men[index]
        write_offset(here, man.cell, out, at)
        out[at + Other.WOUNDED] = man.wounded
        out[at + Other.PRIMED] = man.primed != NONE
        out[at + Other.HEAVY] = has_heavy_weapon(view, scenario, index)
        out[at + Other.ENTRENCHED] = is_trench(view, man.cell)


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
    directions = enemy_directions(view, side, here)
    for direction in range(4):
        at, cell = AROUND + direction * AROUND_WIDTH, neighbour(scenario, here, direction)
        if cell == NONE:
            out[at + Around.EDGE] = 1
            continue
        out[at + Around.WIRE] = view.terrain[cell] == Terrain.WIRE
        out[at + Around.TRENCH] = is_trench(view, cell)
        out[at + Around.PRIZE] = (view.terrain[cell] == Terrain.GREEN) & (view.held[cell] == side)
        out[at + Around.GAS] = view.gassed[cell]
        token = view.token_at[cell]
        if token != NONE:
            known = known_face(view, token)
            out[at + Around.FACE_DOWN] = view.tokens[token].shown == NONE
            out[at + Around.HAZARD] = (known == Surprise.MINE) + 0.5 * (known >= Surprise.CORPSE)
        out[at + Around.FRIEND] = man_at(view, side, cell) != NONE
        out[at + Around.ENEMY_IN_LINE] = directions >> direction & 1


@rule
def write_surroundings(view: State, scenario: Scenario, side: int, here: int, out: Floats) -> None:
    out[CONDITION + Condition.ENGAGED] = man_at(view, 1 - side, here) != NONE
    out[PLACE + Place.COLUMN] = column_of(here) / (scenario.columns - 1)
    out[PLACE + Place.ROW] = row_of(here) / (scenario.rows - 1)
    out[PLACE + Place.TRENCH] = is_trench(view, here)
    out[PLACE + Place.GREEN] = view.terrain[here] == Terrain.GREEN
    out[PLACE + Place.BLUE] = view.terrain[here] == Terrain.BLUE
    write_around(view, scenario, side, here, out)
    nearest, second = two_nearest(view, 1 - side, here)
    write_other(view, scenario, here, nearest, out, ENEMIES)
    write_other(view, scenario, here, second, out, ENEMIES + OTHER_WIDTH)
    write_other(view, scenario, here, two_nearest(view, side, here)[0], out, FRIEND)
    key = ABSENT
    for index in range(view.green_count):
        green = view.greens[index]
        key = min(key, distance(here, green) << 8 | green | (view.held[green] != side) * ABSENT)
    if key < ABSENT:
        write_offset(here, key & 255, out, ENEMY_GREEN)


@rule
def write_actor(view: State, scenario: Scenario, out: Floats) -> None:
    man = view.men[view.actor]
    out[ROLE + scenario.roles[view.actor]] = 1
    if scenario.firearms[view.actor] != NONE:
        out[FIREARM + scenario.firearms[view.actor]] = 1
    for gear in range(GEAR_KINDS):
        out[GEAR + gear] = share(man.gear[gear], 3)
    out[CONDITION + Condition.WOUNDED] = man.wounded
    out[CONDITION + Condition.JAMMED] = man.jammed
    out[CONDITION + Condition.PRIMED] = man.primed != NONE
    out[CONDITION + Condition.MOVED] = man.moved
    out[CONDITION + Condition.LADEN] = man.carrying != NONE
    if man.cell != NONE:
        write_surroundings(view, scenario, side_of(scenario, view.actor), man.cell, out)


@rule
def summary(view: State, scenario: Scenario, out: Floats) -> None:
    out[DEFENDS], out[TO_ACT] = view.viewer == DEFENDER, view.viewer == view.seat
    if view.decision != NONE:
        out[DECISION + view.decision] = 1
    if Phase.MOVE <= view.phase <= Phase.JOBS:
        out[PHASE + view.phase - Phase.MOVE] = 1
    out[EVENT + Event.DASH] = view.event == Incident.DASH
    out[EVENT + Event.RUM] = view.event == Incident.RUM
    left = turns_left(view, scenario)
    out[CLOCK + Clock.SHARE] = share(left, scenario.turns)
    out[CLOCK + Clock.UP_TO_4] = share(left, 4)
    out[CLOCK + Clock.LAST] = view.turn == scenario.turns
    out[CLOUDS] = share(view.cloud_count, 3)
    write_force(view, scenario, ATTACKER, out, ATTACK)
    write_force(view, scenario, DEFENDER, out, DEFENCE)
    write_score(view, scenario, out)
    write_tokens(view, scenario, out)
    if view.actor != NONE:
        write_actor(view, scenario, out)
