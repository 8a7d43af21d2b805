"""Deploying reserves: A13 to A16 for the German, and A34 for the Allies."""

from __future__ import annotations

from ...core import NONE, Array, Log, cite, local, rule, scratch, tell
from .decks import borrows, callable_units, commands
from .hexes import DISC
from .movement import take_hex
from .stacks import around, has_room, is_enemy_town, put
from .state import MAX_CELLS, Card, Scenario, State
from .supply import Lines, is_source, trace_heads
from .terms import Level, News, Orders, Side, Status, Supply

SAFE_DISTANCE = 3
RALLY_DISTANCE = 3


@rule
def hinders(state: State, scenario: Scenario, side: int, cell: int) -> bool:
    """A14, A26: whether a hex has an enemy town, or an enemy unit that is not isolated."""
    unit = state.squares[cell].top if state.squares[cell].side == 1 - side else NONE
    while unit != NONE and state.units[unit].supply == Supply.ISOLATED:
        unit = state.units[unit].below
    return unit != NONE or is_enemy_town(state, scenario, side, cell)


@rule
def is_entry(state: State, scenario: Scenario, unit: int, cell: int) -> bool:
    """A13, A14: whether a supply head is in the unit's zone, and 3 hexes from the enemy, or 2 on the edge."""
    profile, terrain = scenario.profiles[unit], scenario.terrain[cell]
    if not (terrain.zones >> profile.zone) & 1:
        return False
    for offset in range(DISC[SAFE_DISTANCE - (2 if terrain.border else 1)]):
        near = around(scenario, cell, offset)
        if near != NONE and hinders(state, scenario, profile.side, near):
            return False
    return has_room(state, cell, state.units[unit].steps)


@rule
def division_entry(state: State, scenario: Scenario, unit: int) -> int:
    """A16: the hex where the unit's division has entered in this impulse, or NONE."""
    camp = scenario.camps[scenario.profiles[unit].side]
    division = scenario.profiles[unit].formations[Level.DIVISION]
    for other in range(camp.first_unit, camp.end_unit):
        fresh = state.units[other].orders == Orders.SPENT
        if fresh and scenario.profiles[other].formations[Level.DIVISION] == division:
            return state.units[other].cell
    return NONE


@rule
def is_on_call(state: State, scenario: Scenario, card: Card, unit: int) -> bool:
    waiting = state.units[unit].status == Status.RESERVE
    return waiting and (commands(card, unit) or borrows(state, scenario, card, unit))


@rule
def can_deploy(state: State, scenario: Scenario, unit: int) -> bool:
    """Whether a reserve has anywhere to go. The map's edge mostly will do, which saves tracing the roads."""
    entry = division_entry(state, scenario, unit)
    if entry != NONE:
        return has_room(state, entry, state.units[unit].steps)
    side = scenario.profiles[unit].side
    for index in range(scenario.camps[side].edge_count):
        cell = scenario.camps[side].edge[index]
        if is_source(state, scenario, side, cell) and is_entry(state, scenario, unit, cell):
            return True
    lines = local(Lines)
    for index in range(trace_heads(state, scenario, side, lines)):
        if is_entry(state, scenario, unit, lines.queue[index]):
            return True
    return False


@rule
def has_reserves(state: State, scenario: Scenario, card: Card) -> bool:
    """Whether a card could deploy a unit."""
    first, end = callable_units(state, scenario, state.side, card)
    for unit in range(first, end):
        if is_on_call(state, scenario, card, unit) and can_deploy(state, scenario, unit):
            return True
    return False


@rule
def mark_entries(state: State, scenario: Scenario, unit: int, marks: Array[int]) -> None:
    """A15: entries within 3 hexes of the unit's division; failing that its corps, its army, or any."""
    profile, lines, kinship = scenario.profiles[unit], local(Lines), scratch(MAX_CELLS)
    heads = trace_heads(state, scenario, profile.side, lines)
    camp = scenario.camps[profile.side]
    for other in range(camp.first_unit, camp.end_unit):
        level = 0
        while scenario.profiles[other].formations[level] != profile.formations[level]:
            level += 1
        if state.units[other].status == Status.ON_MAP and level <= Level.ARMY:
            for offset in range(DISC[RALLY_DISTANCE]):
                near = around(scenario, state.units[other].cell, offset)
                if near != NONE:
                    kinship[near] = max(kinship[near], Level.ARMY_GROUP - level)
    for closeness in range(Level.ARMY_GROUP, -1, -1):
        found = False
        for index in range(heads):
            cell = lines.queue[index]
            if kinship[cell] == closeness and is_entry(state, scenario, unit, cell):
                marks[cell], found = 1, True
        if found:
            return


@rule
def deploy(state: State, scenario: Scenario, unit: int, cell: int, log: Log) -> None:
    tell(log, News.DEPLOYED, 13 if state.side == Side.GERMAN else 34, unit, cell)
    if division_entry(state, scenario, unit) == NONE:
        cite(log, 14)
        cite(log, 15)
    else:
        cite(log, 16)
    if not commands(scenario.cards[state.card], unit):
        cite(log, 10)
    take_hex(state, scenario, unit, cell, log)
    put(state, scenario, unit, cell)
    state.units[unit].orders = Orders.SPENT
    state.deployments -= 1
