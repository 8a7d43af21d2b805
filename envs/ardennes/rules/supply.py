"""Communication and supply, traced by flood fills from the friendly map edge."""

from __future__ import annotations

import numpy as np

from ...core import NONE, Array, Log, Record, cite, local, many, named, number, roll, rule, wide
from . import events
from .bridges import bridge_stands
from .events import Rule
from .hexes import MAX_CELLS
from .stacks import in_enemy_zoc, is_enemy_town, lose_step, update_stack
from .state import State, Status, Supply
from .state.scenario import Scenario, Side

SURRENDER_ROLLS = np.array([6, 4, 2])  # A28, by Quality
LAST_FREE_SUPPLY_DAY = 18
SUPPLY_RANGE = 4
SOURCE = SUPPLY_RANGE + 1


class SupplyLines(Record):
    """One side's lines, as far as they have been traced. It starts as zeros."""

    linked: Array[bool] = many(MAX_CELLS)
    heads: Array[bool] = many(MAX_CELLS)
    range_left: Array[int] = many(MAX_CELLS, number(0, SOURCE))  # above 0 where a unit would be supplied
    queue: Array[int] = many(MAX_CELLS, named("cell"))


@rule
def lets_through(state: State, scenario: Scenario, side: int, cell: int) -> bool:
    """A20: no path passes an enemy unit, town or ZOC. A friendly unit cancels the ZOC in its hex."""
    occupant = state.squares[cell].side
    if occupant != NONE:
        return occupant == side
    return not in_enemy_zoc(state, side, cell) and not is_enemy_town(state, scenario, side, cell)


@rule
def carries_supply(state: State, scenario: Scenario, side: int, cell: int) -> bool:
    """A21: Allied supply passes the West Wall only where a friendly unit stands."""
    if side == Side.ALLIED and scenario.terrain[cell].west_wall and state.squares[cell].side != side:
        return False
    return lets_through(state, scenario, side, cell)


@rule
def trace_communication(state: State, scenario: Scenario, side: int, lines: SupplyLines) -> None:
    """A17: fill `linked`. A hex that lets nothing through may itself be in communication."""
    own = scenario.sides[side]
    for index in range(own.edge_count):
        lines.queue[index] = own.edge[index]
        lines.linked[own.edge[index]] = True
    done, count = 0, wide(own.edge_count)
    while done < count:
        origin, done = lines.queue[done], done + 1
        if lets_through(state, scenario, side, origin):
            for direction in range(6):
                cell = scenario.terrain[origin].neighbours[direction]
                if cell != NONE and not lines.linked[cell]:
                    lines.linked[cell] = True
                    lines.queue[count], count = cell, count + 1


@rule
def is_source(state: State, scenario: Scenario, side: int, cell: int) -> bool:
    """Whether an open road leaves the map from a hex of the friendly edge."""
    return scenario.terrain[cell].road_exit and carries_supply(state, scenario, side, cell)


@rule
def trace_heads(state: State, scenario: Scenario, side: int, lines: SupplyLines) -> int:
    """A19: fill `heads`, the road hexes joined by road to a source. `queue` lists them; gives how many."""
    own, done, count = scenario.sides[side], 0, 0
    for index in range(own.edge_count):
        cell = own.edge[index]
        if is_source(state, scenario, side, cell):
            lines.heads[cell] = True
            lines.queue[count], count = cell, count + 1
    while done < count:
        terrain, done = scenario.terrain[lines.queue[done]], done + 1
        for direction in range(6):
            cell, crossing = terrain.neighbours[direction], terrain.crossings[direction]
            if not terrain.roads[direction] or cell == NONE or lines.heads[cell]:
                continue
            unbroken = crossing == NONE or bridge_stands(state, crossing)
            if unbroken and carries_supply(state, scenario, side, cell):
                lines.heads[cell] = True
                lines.queue[count], count = cell, count + 1
    return count


@rule
def trace_supply(state: State, scenario: Scenario, side: int, lines: SupplyLines) -> None:
    """A18: fill `heads` and `range_left`. An unbridged river shortens the path by one."""
    for index in range(trace_heads(state, scenario, side, lines)):
        lines.range_left[lines.queue[index]] = SOURCE
    own = scenario.sides[side]
    for index in range(own.edge_count):
        lines.range_left[own.edge[index]] = SOURCE
    for range_left in range(SOURCE, 1, -1):
        for origin in range(scenario.cell_count):
            if lines.range_left[origin] != range_left or not carries_supply(state, scenario, side, origin):
                continue
            terrain = scenario.terrain[origin]
            for direction in range(6):
                cell, crossing = terrain.neighbours[direction], terrain.crossings[direction]
                if cell != NONE and lines.range_left[cell] < range_left - 1:
                    length = 1 if crossing == NONE or bridge_stands(state, crossing) else 2
                    lines.range_left[cell] = max(lines.range_left[cell], range_left - length)


@rule
def has_free_supply(scenario: Scenario, unit: int, day: int) -> bool:
    """A22: German units are supplied up to the 18th, except the airdrop."""
    profile = scenario.profiles[unit]
    return profile.side == Side.GERMAN and day <= LAST_FREE_SUPPLY_DAY and not profile.airdrop


@rule
def set_supply(state: State, scenario: Scenario, unit: int, supply: int, rule_number: int, log: Log) -> None:
    if state.units[unit].supply != supply:
        state.units[unit].supply = supply
        update_stack(state, scenario, state.units[unit].cell)
        events.supply(log, rule_number, unit, state.units[unit].cell, supply)


@rule
def supply_unit(state: State, scenario: Scenario, unit: int, lines: SupplyLines, log: Log) -> None:
    """A28, A29: a unit that fails to trace supply gets worse, and if it was isolated may surrender."""
    cell, before = state.units[unit].cell, state.units[unit].supply
    if lines.range_left[cell] > 0:
        cite(log, Rule.A19 if lines.heads[cell] else Rule.A18)
        if scenario.profiles[unit].side == Side.ALLIED and scenario.terrain[cell].west_wall:
            cite(log, Rule.A21)
        set_supply(state, scenario, unit, Supply.SUPPLIED, Rule.A29, log)
    elif has_free_supply(scenario, unit, state.day):
        cite(log, Rule.A22)
        set_supply(state, scenario, unit, Supply.SUPPLIED, Rule.A22, log)
    elif before == Supply.SUPPLIED:
        set_supply(state, scenario, unit, Supply.LOW, Rule.A29, log)
    else:
        cite(log, Rule.A17)
        worse = Supply.OUT if lines.linked[cell] else Supply.ISOLATED
        set_supply(state, scenario, unit, worse, Rule.A29, log)
        if before == Supply.ISOLATED:
            surrenders = roll(state, log, 1, 10) <= SURRENDER_ROLLS[scenario.profiles[unit].quality]
            events.surrender(log, Rule.A28, unit, cell, surrenders)
            if surrenders:
                lose_step(state, scenario, unit, Rule.A28, log)


@rule
def supply_phase(state: State, scenario: Scenario, log: Log) -> None:
    """Both sides trace before any unit changes."""
    german, allied = local(SupplyLines), local(SupplyLines)
    for side in range(2):
        lines = german if side == Side.GERMAN else allied
        trace_communication(state, scenario, side, lines)
        trace_supply(state, scenario, side, lines)
    for unit in range(scenario.unit_count):
        if state.units[unit].status == Status.ON_MAP:
            lines = german if scenario.profiles[unit].side == Side.GERMAN else allied
            supply_unit(state, scenario, unit, lines, log)
