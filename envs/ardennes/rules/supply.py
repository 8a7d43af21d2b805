"""Communication and supply, traced by flood fills from the friendly map edge."""

from __future__ import annotations

import numpy as np

from ...core import (
    NONE,
    Array,
    Log,
    Record,
    cite,
    draw,
    local,
    many,
    named,
    number,
    roll,
    rule,
    scratch,
    tell,
)
from .movement import bridge_stands
from .stacks import in_enemy_zoc, is_enemy_town, is_mechanised, lose_step, recount
from .state import MAX_CELLS, MAX_ROSTER, Scenario, State
from .terms import (
    CLEAR_WEATHER_DAY,
    FUEL_SHORTAGE_DAY,
    LAST_FREE_SUPPLY_DAY,
    SUPPLY_RANGE,
    Level,
    News,
    Side,
    Status,
    Supply,
)

SURRENDER_ROLLS = np.array([6, 4, 2])  # A28, by Quality
SOURCE = SUPPLY_RANGE + 1


class Lines(Record):
    """One side's lines, as far as they have been traced. It starts as zeros."""

    linked: Array[bool] = many(MAX_CELLS)
    heads: Array[bool] = many(MAX_CELLS)
    slack: Array[int] = many(MAX_CELLS, number(0, SOURCE))  # above 0 where a unit would be supplied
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
def trace_communication(state: State, scenario: Scenario, side: int, lines: Lines) -> None:
    """A17: fill `linked`. A hex that lets nothing through may itself be in communication."""
    camp = scenario.camps[side]
    for index in range(camp.edge_count):
        lines.queue[index] = camp.edge[index]
        lines.linked[camp.edge[index]] = True
    done, count = 0, camp.edge_count + 0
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
def trace_heads(state: State, scenario: Scenario, side: int, lines: Lines) -> int:
    """A19: fill `heads`, the road hexes joined by road to a source. `queue` lists them; gives how many."""
    camp, done, count = scenario.camps[side], 0, 0
    for index in range(camp.edge_count):
        cell = camp.edge[index]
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
def trace_supply(state: State, scenario: Scenario, side: int, lines: Lines) -> None:
    """A18: fill `heads` and `slack`. An unbridged river shortens the path by one."""
    for index in range(trace_heads(state, scenario, side, lines)):
        lines.slack[lines.queue[index]] = SOURCE
    camp = scenario.camps[side]
    for index in range(camp.edge_count):
        lines.slack[camp.edge[index]] = SOURCE
    for slack in range(SOURCE, 1, -1):
        for origin in range(scenario.cell_count):
            if lines.slack[origin] != slack or not carries_supply(state, scenario, side, origin):
                continue
            terrain = scenario.terrain[origin]
            for direction in range(6):
                cell, crossing = terrain.neighbours[direction], terrain.crossings[direction]
                if cell != NONE and lines.slack[cell] < slack - 1:
                    length = 1 if crossing == NONE or bridge_stands(state, crossing) else 2
                    lines.slack[cell] = max(lines.slack[cell], slack - length)


@rule
def has_free_supply(scenario: Scenario, unit: int, day: int) -> bool:
    """A22: German units are supplied up to the 18th, except the airdrop."""
    profile = scenario.profiles[unit]
    return profile.side == Side.GERMAN and day <= LAST_FREE_SUPPLY_DAY and not profile.airdrop


@rule
def set_supply(state: State, scenario: Scenario, unit: int, supply: int, rule_number: int, log: Log) -> None:
    if state.units[unit].supply != supply:
        state.units[unit].supply = supply
        recount(state, scenario, state.units[unit].cell)
        tell(log, News.SUPPLY, rule_number, unit, state.units[unit].cell, value=supply)


@rule
def supply_unit(state: State, scenario: Scenario, unit: int, lines: Lines, log: Log) -> None:
    """A28, A29: a unit that fails to trace supply gets worse, and if it was isolated may surrender."""
    cell, before = state.units[unit].cell, state.units[unit].supply
    if lines.slack[cell] > 0:
        cite(log, 19 if lines.heads[cell] else 18)
        if scenario.profiles[unit].side == Side.ALLIED and scenario.terrain[cell].west_wall:
            cite(log, 21)
        set_supply(state, scenario, unit, Supply.SUPPLIED, 29, log)
    elif has_free_supply(scenario, unit, state.day):
        cite(log, 22)
        set_supply(state, scenario, unit, Supply.SUPPLIED, 22, log)
    elif before == Supply.SUPPLIED:
        set_supply(state, scenario, unit, Supply.LOW, 29, log)
    else:
        cite(log, 17)
        set_supply(state, scenario, unit, Supply.OUT if lines.linked[cell] else Supply.ISOLATED, 29, log)
        if before == Supply.ISOLATED:
            yields = roll(state, log, 1, 10) <= SURRENDER_ROLLS[scenario.profiles[unit].quality]
            tell(log, News.SURRENDER, 28, unit, cell, value=1 if yields else 0)
            if yields:
                lose_step(state, scenario, unit, 28, log)


@rule
def supply_phase(state: State, scenario: Scenario, log: Log) -> None:
    """Both sides trace before any unit changes."""
    german, allied = local(Lines), local(Lines)
    for side in range(2):
        lines = german if side == Side.GERMAN else allied
        trace_communication(state, scenario, side, lines)
        trace_supply(state, scenario, side, lines)
    for unit in range(scenario.unit_count):
        if state.units[unit].status == Status.ON_MAP:
            lines = german if scenario.profiles[unit].side == Side.GERMAN else allied
            supply_unit(state, scenario, unit, lines, log)


@rule
def burns_fuel(state: State, scenario: Scenario, unit: int) -> bool:
    on_map = state.units[unit].status == Status.ON_MAP
    return on_map and is_mechanised(scenario, unit) and not state.units[unit].no_fuel


@rule
def run_dry(state: State, unit: int, rule_number: int, log: Log) -> None:
    state.units[unit].no_fuel = True
    tell(log, News.NO_FUEL, rule_number, unit, state.units[unit].cell)


@rule
def ration_fuel(state: State, scenario: Scenario, log: Log) -> None:
    """A30: from the 20th one random German mechanised division has no fuel, and from the 23rd two."""
    camp, divisions = scenario.camps[Side.GERMAN], scratch(MAX_ROSTER)
    for _ in range(0 if state.day < FUEL_SHORTAGE_DAY else 1 if state.day < CLEAR_WEATHER_DAY else 2):
        count = 0
        for unit in range(camp.first_unit, camp.end_unit):
            division = scenario.profiles[unit].formations[Level.DIVISION]
            if burns_fuel(state, scenario, unit) and (count == 0 or divisions[count - 1] != division):
                divisions[count], count = division, count + 1
        dry = divisions[draw(state, count)] if count > 0 else NONE
        for unit in range(camp.first_unit, camp.end_unit):
            if scenario.profiles[unit].formations[Level.DIVISION] == dry and burns_fuel(
                state, scenario, unit
            ):
                run_dry(state, unit, 30, log)
