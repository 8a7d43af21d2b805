"""The `board` part: the whole map, plane by plane."""

from __future__ import annotations

from enum import IntEnum

from ...core import NONE, Features, FloatPlanes, rule
from ..rules.cells import cell_at, column_of, row_of, side_of
from ..rules.state import GEAR_KINDS, Gear, Grenade, Role, Scenario, State, Status, Surprise, Terrain
from ..rules.tokens import known_face, may_hide_mine

Condition = IntEnum("Condition", "WOUNDED JAMMED READY MOVED LED CHOKING LADEN", start=0)

BOARD = Features()
add = BOARD.add

TERRAIN = add("terrain", "The cell's ground", Terrain)
HELD = add("held", "A green cell that belongs to the attacker")
GAS = add("gas", "Gas counters, over 2")
FACE_DOWN = add("token.face_down", "A face-down token")
NO_MINE = add("token.no_mine", "A face-down token that event 7 has shown to be no mine")
TOKEN = add("token", "A token whose kind the viewer knows", Surprise)
DROPPED = add("dropped", "Gear on the ground, over 3; for a flamethrower, its bursts", Gear)
CASUALTIES = add("casualties", "Men out of action, over 2", ("attacker", "defender"))
ACTOR = add("actor", "The acting man")

PRESENT = add("attacker", "A standing attacker")
ROLE = add("attacker.role", "His role", Role)
FIREARM = add("attacker.firearm", "His firearm", ("pistol", "rifle", "machine_gun"))
GEAR = add("attacker.gear", "His gear, over 3", Gear)
PRIMED = add("attacker.primed", "What he has primed", Grenade)
CONDITION = add("attacker.is", "His state", Condition)
ORDER = add("attacker.order", "His place in the roster, as a share")
SIDE_PLANES = len(BOARD) - PRESENT
"""The defender's planes are the attacker's, this many further on."""
for group in [group for group in BOARD.groups if group.name.startswith("attacker")]:
    add(group.name.replace("attacker", "defender"), group.doc.replace("attacker", "defender"), group.labels)


@rule
def add_at(out: FloatPlanes, plane: int, cell: int, amount: float) -> None:
    out[plane, row_of(cell), column_of(cell)] = min(out[plane, row_of(cell), column_of(cell)] + amount, 1.0)


@rule
def write_man(view: State, scenario: Scenario, index: int, out: FloatPlanes) -> None:
    man, shift = view.men[index], side_of(scenario, index) * SIDE_PLANES
    row, column = row_of(man.cell), column_of(man.cell)
    if index == view.actor:
        out[ACTOR, row, column] = 1
    out[shift + PRESENT, row, column] = 1
    out[shift + ORDER, row, column] = (index + 1) / scenario.men
    out[shift + ROLE + scenario.roles[index], row, column] = 1
    if scenario.firearms[index] != NONE:
        out[shift + FIREARM + scenario.firearms[index], row, column] = 1
    if man.primed != NONE:
        out[shift + PRIMED + man.primed, row, column] = 1
    for gear in range(GEAR_KINDS):
        add_at(out, shift + GEAR + gear, man.cell, man.gear[gear] / 3)
    out[shift + CONDITION + Condition.WOUNDED, row, column] = man.wounded
    out[shift + CONDITION + Condition.JAMMED, row, column] = man.jammed
    out[shift + CONDITION + Condition.READY, row, column] = man.ready
    out[shift + CONDITION + Condition.MOVED, row, column] = man.moved
    out[shift + CONDITION + Condition.LED, row, column] = man.led
    out[shift + CONDITION + Condition.CHOKING, row, column] = man.choking
    out[shift + CONDITION + Condition.LADEN, row, column] = man.carrying != NONE


@rule
def board(view: State, scenario: Scenario, out: FloatPlanes) -> None:
    for row in range(scenario.rows):
        for column in range(scenario.columns):
            cell = cell_at(scenario, column, row)
            out[TERRAIN + view.terrain[cell], row, column] = 1
            out[HELD, row, column] = view.held[cell]
    for cloud in range(view.cloud_count):
        add_at(out, GAS, view.clouds[cloud], 0.5)
    for index in range(view.laid):
        token = view.tokens[index]
        if token.cell != NONE and token.shown == NONE:
            add_at(out, FACE_DOWN, token.cell, 1.0)
            add_at(out, NO_MINE, token.cell, 0.0 if may_hide_mine(view, index) else 1.0)
        known = known_face(view, index)
        if token.cell != NONE and known != NONE:
            add_at(out, TOKEN + known, token.cell, 1.0)
    for index in range(view.dropped_count):
        item = view.dropped[index]
        add_at(out, DROPPED + item.gear, item.cell, item.amount / 3)
    for man in range(scenario.men):
        if view.men[man].status == Status.STANDING:
            write_man(view, scenario, man, out)
        elif view.men[man].status == Status.CASUALTY:
            add_at(out, CASUALTIES + side_of(scenario, man), view.men[man].cell, 0.5)
