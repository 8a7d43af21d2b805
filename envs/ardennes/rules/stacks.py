"""Units in hexes: stacking, zones of control and step losses."""

from __future__ import annotations

from ...core import NONE, Log, rule
from . import events
from .hexes import SHIFT
from .state import Orders, State, Status, Supply
from .state.scenario import Arm, Place, Scenario, Side

MAX_STACK_UNITS = 3
MAX_STACK_STEPS = 6


@rule
def distance(scenario: Scenario, one: int, other: int) -> int:
    columns = scenario.terrain[one].column - scenario.terrain[other].column
    axial_row = scenario.terrain[one].axial_row - scenario.terrain[other].axial_row
    return (abs(columns) + abs(axial_row) + abs(columns + axial_row)) // 2


@rule
def around(scenario: Scenario, cell: int, offset: int) -> int:
    """The cell at one of `hexes.OFFSETS` from another, or NONE off the map."""
    return scenario.grid[scenario.terrain[cell].spot + SHIFT[offset]]


@rule
def direction_to(scenario: Scenario, origin: int, cell: int) -> int:
    for direction in range(6):
        if scenario.terrain[origin].neighbours[direction] == cell:
            return direction
    return NONE


@rule
def holder(state: State, cell: int) -> int:
    return Side.GERMAN if state.german_held[cell] else Side.ALLIED


@rule
def is_enemy_town(state: State, scenario: Scenario, side: int, cell: int) -> bool:
    return scenario.terrain[cell].place != Place.NONE and holder(state, cell) != side


@rule
def in_enemy_zoc(state: State, side: int, cell: int) -> bool:
    return state.squares[cell].zoc[1 - side] > 0


@rule
def is_mechanised(scenario: Scenario, unit: int) -> bool:
    return scenario.profiles[unit].arm != Arm.FOOT


@rule
def strength(state: State, scenario: Scenario, unit: int) -> int:
    return state.units[unit].steps * scenario.profiles[unit].step_strength


@rule
def has_room(state: State, cell: int, steps: int, units: int = 1) -> bool:
    """A36: a hex holds at most 3 units and 6 steps."""
    if state.squares[cell].steps + steps > MAX_STACK_STEPS:
        return False
    unit = state.squares[cell].top
    while unit != NONE:
        units, unit = units + 1, state.units[unit].below
    return units <= MAX_STACK_UNITS


@rule
def update_stack(state: State, scenario: Scenario, cell: int) -> None:
    """A26, A37, A42: sum up a stack that has changed, and update its zone of control."""
    square, terrain = state.squares[cell], scenario.terrain[cell]
    square.side, square.steps, square.strength = NONE, 0, 0
    fit_steps, unit = 0, square.top
    while unit != NONE:
        member = state.units[unit]
        square.side = scenario.profiles[unit].side
        square.steps += member.steps
        square.strength += strength(state, scenario, unit)
        if member.supply != Supply.ISOLATED and not member.dispersed:
            fit_steps += member.steps
        unit = member.below
    fortified = terrain.place != Place.NONE or (terrain.west_wall and square.side == Side.GERMAN)
    exerts = square.side if fit_steps >= (1 if fortified else 2) else NONE
    if exerts == square.exerts:
        return
    for direction in range(6):
        neighbour = terrain.neighbours[direction]
        if neighbour != NONE and square.exerts != NONE:
            state.squares[neighbour].zoc[square.exerts] -= 1
        if neighbour != NONE and exerts != NONE:
            state.squares[neighbour].zoc[exerts] += 1
    square.exerts = exerts


@rule
def put(state: State, scenario: Scenario, unit: int, cell: int) -> None:
    """Set a unit down. A stack stays in roster order, so that it depends on the position alone."""
    above, below = NONE, state.squares[cell].top
    while below != NONE and below < unit:
        above, below = below, state.units[below].below
    if above == NONE:
        state.squares[cell].top = unit
    else:
        state.units[above].below = unit
    state.units[unit].below = below
    state.units[unit].cell = cell
    state.units[unit].status = Status.ON_MAP
    update_stack(state, scenario, cell)


@rule
def lift(state: State, scenario: Scenario, unit: int) -> None:
    """Pick a unit up. A39: an improved position goes when its hex is left."""
    lifted = state.units[unit]
    cell = lifted.cell
    above = state.squares[cell].top
    if above == unit:
        state.squares[cell].top = lifted.below
    else:
        while state.units[above].below != unit:
            above = state.units[above].below
        state.units[above].below = lifted.below
    lifted.cell, lifted.below = NONE, NONE
    if state.squares[cell].top == NONE:
        state.improved[cell] = False
    update_stack(state, scenario, cell)


@rule
def remove(state: State, scenario: Scenario, unit: int, status: int) -> None:
    lift(state, scenario, unit)
    gone = state.units[unit]
    gone.status, gone.orders, gone.supply = status, Orders.NONE, Supply.SUPPLIED
    gone.dispersed, gone.no_fuel = False, False


@rule
def lose_step(state: State, scenario: Scenario, unit: int, rule_number: int, log: Log) -> None:
    loser = state.units[unit]
    loser.steps -= 1
    state.steps_lost[scenario.profiles[unit].side] += 1
    events.step_lost(log, rule_number, unit, loser.cell, steps_left=loser.steps)
    if loser.steps == 0:
        remove(state, scenario, unit, Status.ELIMINATED)
    else:
        update_stack(state, scenario, loser.cell)


@rule
def disperse(state: State, scenario: Scenario, unit: int, rule_number: int, log: Log) -> None:
    state.units[unit].dispersed = True
    update_stack(state, scenario, state.units[unit].cell)
    events.dispersed(log, rule_number, unit, state.units[unit].cell)


@rule
def set_roadblock(state: State, scenario: Scenario, cell: int, standing: bool) -> None:
    """A38: a roadblock halts Germans in its hex, and in the next along each of its roads."""
    state.roadblocks[cell] = standing
    change, terrain = 1 if standing else -1, scenario.terrain[cell]
    state.squares[cell].halts += change
    for direction in range(6):
        if terrain.roads[direction] and terrain.neighbours[direction] != NONE:
            state.squares[terrain.neighbours[direction]].halts += change
