"""A33: the events on the cards."""

from __future__ import annotations

import numpy as np

from ...core import NONE, Array, Log, roll, rule, scratch, tell
from .hexes import DISC
from .movement import rebuild, take_hex
from .stacks import around, disperse, distance, in_enemy_zoc, is_enemy_town, put, recount, set_roadblock
from .state import MAX_CELLS, MAX_UNITS, Scenario, State
from .supply import burns_fuel, run_dry, set_supply
from .terms import Happening, News, Place, Side, Span, Status, Supply

# The first and last day of each event, whether it happens once a game, and whether it is aimed at a hex.
CALENDAR = {
    Happening.NONE: (0, 0, False, False),
    Happening.BRIDGE_ENGINEERS: (17, 29, False, False),
    Happening.OPERATION_GREIF: (16, 19, True, True),
    Happening.GROUND_FREEZE: (22, 29, False, False),
    Happening.FUEL_PRIORITY: (20, 29, False, False),
    Happening.VON_DER_HEYDTE: (17, 18, True, True),
    Happening.TRAFFIC_JAM: (17, 21, False, False),
    Happening.CAPTURED_SUPPLIES: (19, 29, False, False),
    Happening.MODEL_TAKES_CHARGE: (16, 29, False, False),
    Happening.CLEARING_SKIES: (23, 29, False, False),
    Happening.AIR_RESUPPLY: (23, 29, False, True),
    Happening.BURNT_FUEL_DUMP: (20, 29, True, True),
    Happening.PATTON_TURNS_NORTH: (19, 25, True, False),
    Happening.COMBAT_ENGINEERS: (17, 29, False, True),
    Happening.NUTS: (18, 29, False, True),
    Happening.STRAGGLERS_RALLY: (16, 29, False, False),
    Happening.TIME_ON_TARGET: (17, 29, False, True),
}
EVENT_FIRST_DAY, EVENT_LAST_DAY, EVENT_IS_UNIQUE, EVENT_IS_AIMED = (
    np.array([CALENDAR[event][column] for event in Happening]) for column in range(4)
)
_ON_ALLIES = (
    Happening.OPERATION_GREIF,
    Happening.TRAFFIC_JAM,
    Happening.AIR_RESUPPLY,
    Happening.PATTON_TURNS_NORTH,
    Happening.NUTS,
    Happening.STRAGGLERS_RALLY,
)
EVENT_ACTS_ON_ALLIES = np.array([event in _ON_ALLIES for event in Happening])
DROP_RADIUS = 2
ROADBLOCK_RANGE = 4
BARRAGE_ROLL = 5


@rule
def arrival_day(state: State, scenario: Scenario, unit: int) -> int:
    profile = scenario.profiles[unit]
    return profile.day - (1 if profile.with_patton and state.happened[Happening.PATTON_TURNS_NORTH] else 0)


@rule
def touches(state: State, scenario: Scenario, event: int, unit: int) -> bool:
    """Whether an event could act on a unit."""
    subject, profile = state.units[unit], scenario.profiles[unit]
    german = profile.side == Side.GERMAN
    if subject.status == Status.AWAITED:
        dropped = event == Happening.VON_DER_HEYDTE and profile.airdrop
        return dropped or (event == Happening.PATTON_TURNS_NORTH and profile.with_patton)
    if subject.status != Status.ON_MAP:
        return event == Happening.TRAFFIC_JAM and subject.status == Status.RESERVE and not german
    engaged = in_enemy_zoc(state, profile.side, subject.cell)
    match event:
        case Happening.OPERATION_GREIF:
            return not german and not engaged and not subject.dispersed
        case Happening.FUEL_PRIORITY:
            return german and subject.no_fuel
        case Happening.CAPTURED_SUPPLIES:
            return german and subject.supply == Supply.LOW
        case Happening.MODEL_TAKES_CHARGE:
            return german and subject.dispersed
        case Happening.AIR_RESUPPLY:
            return not german and subject.supply != Supply.SUPPLIED
        case Happening.BURNT_FUEL_DUMP | Happening.CLEARING_SKIES | Happening.GROUND_FREEZE:
            return german and burns_fuel(state, scenario, unit)
        case Happening.NUTS:
            in_town = scenario.terrain[subject.cell].place != Place.NONE
            return not german and in_town and engaged and not state.improved[subject.cell]
        case Happening.STRAGGLERS_RALLY:
            return not german and subject.dispersed
        case Happening.TIME_ON_TARGET:
            return german and engaged and not subject.dispersed
    return False


@rule
def is_open_road(state: State, scenario: Scenario, cell: int) -> bool:
    if scenario.terrain[cell].road_count == 0 or state.german_held[cell] or state.roadblocks[cell]:
        return False
    return state.squares[cell].top == NONE and not in_enemy_zoc(state, Side.ALLIED, cell)


@rule
def mark_roadblock_sites(state: State, scenario: Scenario, marks: Array[int]) -> int:
    """A38: the empty Allied road hexes outside German ZOC, within 4 hexes of a German. Gives how many."""
    for unit in range(scenario.camps[Side.GERMAN].end_unit):
        origin = state.units[unit].cell
        if origin != NONE and state.squares[origin].top == unit:
            for offset in range(1, DISC[ROADBLOCK_RANGE]):
                cell = around(scenario, origin, offset)
                if cell != NONE:
                    marks[cell] = 1
    count = 0
    for cell in range(scenario.cell_count):
        if marks[cell]:
            marks[cell] = is_open_road(state, scenario, cell)
            count += marks[cell]
    return count


@rule
def place_roadblock(state: State, scenario: Scenario, cell: int, log: Log) -> None:
    set_roadblock(state, scenario, cell, True)
    tell(log, News.ROADBLOCK, 38, cell=cell)


@rule
def is_event_target(state: State, scenario: Scenario, event: int, cell: int) -> bool:
    unit = state.squares[cell].top + 0
    if event == Happening.VON_DER_HEYDTE:
        near = scenario.drop_zone != NONE and distance(scenario, cell, scenario.drop_zone) <= DROP_RADIUS
        return near and unit == NONE and not is_enemy_town(state, scenario, Side.GERMAN, cell)
    while unit != NONE and not touches(state, scenario, event, unit):
        unit = state.units[unit].below
    return unit != NONE


@rule
def awaits_engineers(state: State, scenario: Scenario, crossing: int) -> bool:
    ends = scenario.crossings[crossing].ends
    manned = state.squares[ends[0]].side == Side.GERMAN or state.squares[ends[1]].side == Side.GERMAN
    return manned and state.bridges[crossing] == Span.BLOWN


@rule
def event_reach(state: State, scenario: Scenario, event: int, enough: int = MAX_UNITS) -> int:
    """How many units or bridges an event could act on, up to `enough`. With none it cannot be played."""
    if state.happened[event] or not EVENT_FIRST_DAY[event] <= state.day <= EVENT_LAST_DAY[event]:
        return 0
    count = 0
    if event == Happening.BRIDGE_ENGINEERS:
        for crossing in range(scenario.crossing_count):
            count += 1 if awaits_engineers(state, scenario, crossing) else 0
        return count
    if event == Happening.COMBAT_ENGINEERS:
        return min(1, mark_roadblock_sites(state, scenario, scratch(MAX_CELLS)))
    camp = scenario.camps[Side.ALLIED if EVENT_ACTS_ON_ALLIES[event] else Side.GERMAN]
    for unit in range(camp.first_unit, camp.end_unit):
        count += 1 if touches(state, scenario, event, unit) else 0
        if count == enough:
            break
    if event == Happening.VON_DER_HEYDTE and count > 0:
        for cell in range(scenario.cell_count):
            if is_event_target(state, scenario, event, cell):
                return 1
        return 0
    return count


@rule
def befall(state: State, scenario: Scenario, event: int, unit: int, cell: int, log: Log) -> None:
    """What an event does to one unit that it touches."""
    subject = state.units[unit]
    match event:
        case Happening.OPERATION_GREIF | Happening.TIME_ON_TARGET:
            disperse(state, scenario, unit, 33, log)
        case Happening.CAPTURED_SUPPLIES | Happening.AIR_RESUPPLY:
            set_supply(state, scenario, unit, Supply.SUPPLIED, 33, log)
        case Happening.BURNT_FUEL_DUMP:
            run_dry(state, unit, 33, log)
        case Happening.VON_DER_HEYDTE:
            take_hex(state, scenario, unit, cell, log)
            put(state, scenario, unit, cell)
            tell(log, News.DEPLOYED, 22, unit, cell)
        case Happening.PATTON_TURNS_NORTH:
            if arrival_day(state, scenario, unit) <= state.day:
                subject.status = Status.RESERVE
                tell(log, News.ARRIVED, 33, unit)
        case Happening.NUTS:
            state.improved[cell] = True
            tell(log, News.DUG_IN, 33, unit, cell)
        case Happening.FUEL_PRIORITY | Happening.MODEL_TAKES_CHARGE | Happening.STRAGGLERS_RALLY:
            if event == Happening.FUEL_PRIORITY:
                subject.no_fuel = False
            else:
                subject.dispersed = False
            recount(state, scenario, subject.cell)
            tell(log, News.RECOVERED, 33, unit, subject.cell, value=event)


@rule
def play_event(state: State, scenario: Scenario, event: int, cell: int, log: Log) -> None:
    """Carry out an event, at `cell` if it is aimed."""
    state.happened[event] = True
    tell(log, News.EVENT, 33, cell=cell, value=event)
    if event == Happening.TRAFFIC_JAM:
        state.jammed = True
    elif event == Happening.COMBAT_ENGINEERS:
        place_roadblock(state, scenario, cell, log)
    elif event == Happening.BRIDGE_ENGINEERS:
        for crossing in range(scenario.crossing_count):
            if awaits_engineers(state, scenario, crossing):
                rebuild(state, crossing, Side.GERMAN, 33, log)
    elif event == Happening.TIME_ON_TARGET:
        on_target = roll(state, log, 1, 10) <= BARRAGE_ROLL
        tell(log, News.BARRAGE, 33, cell=cell, value=1 if on_target else 0)
        if not on_target:
            return
    radius = 1 if event == Happening.AIR_RESUPPLY else 0
    for unit in range(scenario.unit_count):
        where = state.units[unit].cell
        in_range = cell == NONE or where == NONE or distance(scenario, where, cell) <= radius
        if in_range and touches(state, scenario, event, unit):
            befall(state, scenario, event, unit, cell, log)
