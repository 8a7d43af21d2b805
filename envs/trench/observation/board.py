"""The `board` part: the whole map, plane by plane."""

from __future__ import annotations

from ...core import NONE, Features, FloatPlanes, rule
from ..rules.grid import cell_at, column_of, row_of, side_of
from ..rules.state import GEAR_KINDS, Gear, Grenade, Role, Scenario, State, Status, Surprise, Terrain

BOARD = Features()
add = BOARD.add

TERRAIN = add("terrain", "The cell's ground", Terrain)
HELD = add("held", "A green cell that belongs to the attacker")
GAS = add("gas", "Gas counters, over 2")
FACE_DOWN = add("token.face_down", "A face-down token")
HARMLESS = add("token.no_mine", "A face-down token that event 7 has shown to be no mine")
TOKEN = add("token", "A token whose kind the viewer knows", Surprise)
DROPPED = add("dropped", "Gear on the ground, over 3; for a flamethrower, its bursts", Gear)
CASUALTIES = add("casualties", "Men out of action, over 2", ("attacker", "defender"))
ACTOR = add("actor", "The acting man")

PRESENT = add("attacker", "A standing attacker")
ROLE = add("attacker.role", "His role", Role)
FIREARM = add("attacker.firearm", "His firearm", ("pistol", "rifle", "machine_gun"))
KIT = add("attacker.gear", "His gear, over 3", Gear)
PRIMED = add("attacker.primed", "What he has primed", Grenade)
STATE = add("attacker.is", "His state", ("wounded", "jammed", "ready", "moved", "led", "choking", "laden"))
ORDER = add("attacker.order", "His place in the roster, as a share")
SIDE_PLANES = len(BOARD) - PRESENT
for group in [group for group in BOARD.groups if group.name.startswith("attacker")]:
    add(group.name.replace("attacker", "defender"), group.doc.replace("attacker", "defender"), group.labels)


@rule
def pile_up(out: FloatPlanes, plane: int, cell: int, amount: float) -> None:
    out[plane, row_of(cell), column_of(cell)] = min(out[plane, row_of(cell), column_of(cell)] + amount, 1.0)


@rule
def write_man(view: State, scenario: Scenario, index: int, out: FloatPlanes) -> None:
    man, shift = view.men[index], side_of(scenario, index) * SIDE_PLANES
    pile_up(out, ACTOR, man.cell, int(index == view.actor))
    pile_up(out, shift + PRESENT, man.cell, 1.0)
    pile_up(out, shift + ORDER, man.cell, (index + 1) / scenario.men)
    pile_up(out, shift + ROLE + scenario.roles[index], man.cell, 1.0)
    if scenario.firearms[index] != NONE:
        pile_up(out, shift + FIREARM + scenario.firearms[index], man.cell, 1.0)
    if man.primed != NONE:
        pile_up(out, shift + PRIMED + man.primed, man.cell, 1.0)
    for gear in range(GEAR_KINDS):
        pile_up(out, shift + KIT + gear, man.cell, man.gear[gear] / 3)
    flags = (man.wounded, man.jammed, man.ready, man.moved, man.led, man.choking, man.carrying != NONE)
    for place, flag in enumerate(flags):
        pile_up(out, shift + STATE + place, man.cell, int(flag))


@rule
def board(view: State, scenario: Scenario, out: FloatPlanes) -> None:
    for row in range(scenario.rows):
        for column in range(scenario.columns):
            cell = cell_at(scenario, column, row)
            out[TERRAIN + view.terrain[cell], row, column] = 1
            out[HELD, row, column] = view.held[cell]
    for cloud in range(view.cloud_count):
        pile_up(out, GAS, view.clouds[cloud], 0.5)
    for index in range(view.laid):
        token = view.tokens[index]
        if token.cell != NONE and token.shown == NONE:
            pile_up(out, FACE_DOWN, token.cell, 1.0)
            pile_up(out, HARMLESS, token.cell, int(NONE < view.mines_before <= index))
        known = max(token.shown, view.faces[index])
        if token.cell != NONE and known != NONE:
            pile_up(out, TOKEN + known, token.cell, 1.0)
    for index in range(view.dropped_count):
        item = view.dropped[index]
        pile_up(out, DROPPED + item.gear, item.cell, item.amount / 3)
    for man in range(scenario.men):
        if view.men[man].status == Status.STANDING:
            write_man(view, scenario, man, out)
        elif view.men[man].status == Status.CASUALTY:
            pile_up(out, CASUALTIES + side_of(scenario, man), view.men[man].cell, 0.5)
