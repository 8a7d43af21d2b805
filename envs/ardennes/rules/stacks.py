"""Units in hexes: stacking, zones of control and step losses."""

from __future__ import annotations

from ...core import NONE, Log, rule, tell
from .hexes import SHIFT
from .state import Scenario, State
from .terms import MAX_STACK_STEPS, MAX_STACK_UNITS, Arm, News, Orders, Place, Side, Status, Supply


@rule
def distance(scenario: Scenario, one: int, other: int) -> int:
    columns = scenario.terrain[one].column - scenario.terrain[other].column
    slant = scenario.terrain[one].slant - scenario.terrain[other].slant
    return (abs(columns) + abs(slant) + abs(columns + slant)) // 2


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
    return state.units[unit].steps * scenario.profiles[unit].power


@rule
def stack_size(state: State, cell: int) -> int:
    count, unit = 0, state.squares[cell].top
    while unit != NONE:
        count, unit = count + 1, state.units[unit].below
    return count


@rule
def has_room(state: State, cell: int, steps: int, units: int = 1) -> bool:
    """A36: a hex holds at most 3 units and 6 steps."""
    return (
        state.squares[cell].steps + steps <= MAX_STACK_STEPS
        and stack_size(state, cell) + units <= MAX_STACK_UNITS
    )


@rule
def recount(state: State, scenario: Scenario, cell: int) -> None:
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
    recount(state, scenario, cell)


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
    recount(state, scenario, cell)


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
    tell(log, News.STEP_LOST, rule_number, unit, loser.cell, value=loser.steps)
    if loser.steps == 0:
        remove(state, scenario, unit, Status.ELIMINATED)
    else:
        recount(state, scenario, loser.cell)


@rule
def disperse(state: State, scenario: Scenario, unit: int, rule_number: int, log: Log) -> None:
    state.units[unit].dispersed = True
    recount(state, scenario, state.units[unit].cell)
    tell(log, News.DISPERSED, rule_number, unit, state.units[unit].cell)


@rule
def set_roadblock(state: State, scenario: Scenario, cell: int, standing: bool) -> None:
    """A38: a roadblock halts Germans in its hex, and in the next along each of its roads."""
    state.roadblocks[cell] = standing
    change, terrain = 1 if standing else -1, scenario.terrain[cell]
    state.squares[cell].halts += change
    for direction in range(6):
        if terrain.roads[direction] and terrain.neighbours[direction] != NONE:
            state.squares[terrain.neighbours[direction]].halts += change


@rule
def restore(state: State, scenario: Scenario) -> None:
    """Rebuild the stacks, zones of control and halts from the units and the roadblocks."""
    for cell in range(scenario.cell_count):
        square = state.squares[cell]
        square.top, square.side, square.exerts = NONE, NONE, NONE
        square.steps, square.strength, square.halts, square.zoc[0], square.zoc[1] = 0, 0, 0, 0, 0
    for cell in range(scenario.cell_count):
        if state.roadblocks[cell]:
            set_roadblock(state, scenario, cell, True)
    for unit in range(scenario.unit_count):
        state.units[unit].below = NONE
    for unit in range(scenario.unit_count):
        cell = state.units[unit].cell
        if (cell != NONE) != (state.units[unit].status == Status.ON_MAP):
            raise ValueError("units: a unit has a hex exactly when it is on the map")
        if cell == NONE:
            continue
        if state.squares[cell].side == 1 - scenario.profiles[unit].side:
            raise ValueError("units: both sides stand in one hex")
        if not has_room(state, cell, state.units[unit].steps):
            raise ValueError("units: a hex is overstacked")
        put(state, scenario, unit, cell)
