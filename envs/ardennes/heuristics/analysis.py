"""A staff officer's survey of the map, for one side: supply, distances, pressure and priorities.

It uses public facts only. The `choices` rows are written from it.
"""

from __future__ import annotations

from ...core import NONE, Array, Record, many, number, rule
from ..rules.chits import can_fight, is_fortress, shelter
from ..rules.hexes import DISC, RING
from ..rules.stacks import around, distance, holder, in_enemy_zoc, is_mechanised, strength
from ..rules.state import FAR, MAX_CELLS, MAX_OBJECTIVES, MAX_UNITS, Scenario, State
from ..rules.supply import Lines, trace_communication, trace_heads, trace_supply
from ..rules.terms import Orders, Side, Status

INFLUENCE_RADIUS = 3
ALARM_DISTANCE = 16.0  # movement points within which an enemy threatens an objective


class Survey(Record):
    """It starts as zeros. `world[0]` is a copy of the view, without any units that are about to move."""

    world: Array[State] = many(1)
    side: int
    lines: Lines
    enemy_lines: Lines
    gap: Array[int] = many(MAX_CELLS, number(0, FAR))  # hexes to the nearest enemy
    support: Array[int] = many(MAX_CELLS, number(0, 9999))  # friendly strength nearby, times closeness
    pressure: Array[int] = many(MAX_CELLS, number(0, 9999))  # the enemy's
    coming: Array[int] = many(MAX_CELLS, number(0, 9999))  # active strength that could still close in
    outflanked: Array[int] = many(MAX_CELLS, number(0, 9))  # columns by which a nearby enemy is behind
    nearest: Array[int] = many(MAX_OBJECTIVES)  # the nearest enemy's travel to each objective
    need: Array[float] = many(MAX_OBJECTIVES)  # how much a friendly objective wants more defenders
    eagerness: Array[float] = many(MAX_UNITS)
    sites: Array[int] = many(MAX_CELLS)


@rule
def saturate(amount: float, half: float) -> float:
    """A quantity squeezed into [0, 1), which is one half at `half`."""
    return amount / (amount + half)


@rule
def worth(scenario: Scenario, cell: int) -> float:
    """An objective's points, as a share of the best objective's."""
    points = scenario.terrain[cell].points
    return 0.0 if points == 0 else points / scenario.terrain[scenario.objectives[0].cell].points


@rule
def trace_lines(world: State, scenario: Scenario, survey: Survey) -> None:
    trace_communication(world, scenario, survey.side, survey.lines)
    trace_supply(world, scenario, survey.side, survey.lines)
    trace_heads(world, scenario, 1 - survey.side, survey.enemy_lines)


@rule
def take_survey(world: State, scenario: Scenario, survey: Survey) -> None:
    measure_gaps(world, scenario, survey)
    for unit in range(scenario.unit_count):
        cell = world.units[unit].cell
        if cell != NONE and world.squares[cell].top == unit:
            spread_influence(world, scenario, survey, cell)
        if world.units[unit].orders == Orders.MAY_MOVE and cell != NONE:
            spread_coming(world, scenario, survey, unit)
    for index in range(scenario.objective_count):
        weigh_objective(world, scenario, survey, index)


@rule
def measure_gaps(world: State, scenario: Scenario, survey: Survey) -> None:
    queue, done, count = survey.lines.queue, 0, 0
    for cell in range(scenario.cell_count):
        survey.gap[cell] = FAR
        if world.squares[cell].side == 1 - survey.side:
            survey.gap[cell], queue[count], count = 0, cell, count + 1
    while done < count:
        origin, done = queue[done], done + 1
        for direction in range(6):
            cell = scenario.terrain[origin].neighbours[direction]
            if cell != NONE and survey.gap[cell] == FAR:
                survey.gap[cell], queue[count], count = survey.gap[origin] + 1, cell, count + 1


@rule
def spread_influence(world: State, scenario: Scenario, survey: Survey, origin: int) -> None:
    square = world.squares[origin]
    rearward = -1 if survey.side == Side.ALLIED else 1
    for offset in range(DISC[INFLUENCE_RADIUS]):
        cell = around(scenario, origin, offset)
        if cell == NONE:
            continue
        weight = square.strength * (INFLUENCE_RADIUS + 1 - RING[offset])
        if square.side == survey.side:
            survey.support[cell] += weight
        else:
            survey.pressure[cell] += weight
            behind = rearward * (scenario.terrain[origin].column - scenario.terrain[cell].column)
            survey.outflanked[cell] = max(survey.outflanked[cell], behind)


@rule
def spread_coming(world: State, scenario: Scenario, survey: Survey, unit: int) -> None:
    origin = world.units[unit].cell
    if can_fight(world, unit) and not in_enemy_zoc(world, survey.side, origin):
        for offset in range(DISC[1], DISC[4 if is_mechanised(scenario, unit) else 3]):
            cell = around(scenario, origin, offset)
            if cell != NONE:
                survey.coming[cell] += strength(world, scenario, unit)


@rule
def weigh_objective(world: State, scenario: Scenario, survey: Survey, index: int) -> None:
    objective, enemies, nearest = scenario.objectives[index], scenario.camps[1 - survey.side], FAR
    if holder(world, objective.cell) != survey.side:
        return
    for unit in range(enemies.first_unit, enemies.end_unit):
        if world.units[unit].cell != NONE:
            nearest = min(nearest, objective.travel[world.units[unit].cell])
    survey.nearest[index] = nearest
    alarm = max(0.0, 1 - nearest / ALARM_DISTANCE)
    guards = world.squares[objective.cell].strength * 4 + survey.support[objective.cell] / 2
    lacking = 1 - saturate(guards, 16 + survey.pressure[objective.cell] / 3)
    survey.need[index] = (0.4 + 0.6 * worth(scenario, objective.cell)) * alarm * lacking


@rule
def goal_distance(world: State, scenario: Scenario, survey: Survey, cell: int) -> float:
    """Movement points to the best enemy objective, where a poor or well held one counts as further off."""
    best = float(FAR)
    for index in range(scenario.objective_count):
        objective = scenario.objectives[index]
        if holder(world, objective.cell) != survey.side:
            held = saturate(world.squares[objective.cell].strength, 12.0)
            best = min(best, objective.travel[cell] + 8 * (1 - worth(scenario, objective.cell)) + 6 * held)
    return best


@rule
def guard_value(scenario: Scenario, survey: Survey, cell: int) -> tuple[float, float]:
    """How near a hex is to a threatened friendly objective, and how squarely it bars the way to one."""
    guard, avenue = 0.0, 0.0
    for index in range(scenario.objective_count):
        need, travel = survey.need[index], scenario.objectives[index].travel[cell]
        if need > 0:
            guard = max(guard, need * 6 / (6 + travel))
            if travel < survey.nearest[index]:
                avenue = max(
                    avenue, need * 2 / (2 + max(0, travel + survey.gap[cell] - survey.nearest[index]))
                )
    return guard, avenue


@rule
def danger(world: State, scenario: Scenario, survey: Survey, cell: int, arriving: int) -> float:
    """The enemy's nearby strength against a hex's defence. It is one half at about 3 to 1."""
    defence = (world.squares[cell].strength + arriving) * (
        2 if is_fortress(scenario, survey.side, cell) else 1
    )
    return saturate(
        survey.pressure[cell], 1 + defence * (9 + 4 * shelter(world, scenario, survey.side, cell))
    )


@rule
def ways_out(world: State, scenario: Scenario, side: int, cell: int, closing: int) -> int:
    """The neighbours that a stack could retreat to, if an enemy stood in `closing` (or NONE) too."""
    count = 0
    for direction in range(6):
        near = scenario.terrain[cell].neighbours[direction]
        if near == NONE or world.squares[near].side == 1 - side:
            continue
        watched = in_enemy_zoc(world, side, near) or (
            closing != NONE and distance(scenario, near, closing) <= 1
        )
        count += 1 if world.squares[near].side == side or not watched else 0
    return count


@rule
def prospect(world: State, scenario: Scenario, survey: Survey, unit: int) -> float:
    """Friendly strength against the weakest enemy stack within two hexes. It is one half at about 3 to 1."""
    best = 0.0
    for offset in range(1, DISC[2] if can_fight(world, unit) else 0):
        cell = around(scenario, world.units[unit].cell, offset)
        if cell != NONE and world.squares[cell].side == 1 - survey.side:
            cover = 9 + 4 * shelter(world, scenario, 1 - survey.side, cell)
            best = max(best, saturate(survey.support[cell], float(world.squares[cell].strength * cover)))
    return best


@rule
def weigh_eagerness(world: State, scenario: Scenario, survey: Survey) -> None:
    """How much each friendly unit would gain from an activation, from 0 to about 2."""
    for unit in range(scenario.camps[survey.side].first_unit, scenario.camps[survey.side].end_unit):
        cell = world.units[unit].cell
        worn_out = world.units[unit].activations >= scenario.activations
        if world.units[unit].status != Status.ON_MAP or world.units[unit].no_fuel or worn_out:
            continue
        pace = 1.0 if world.units[unit].activations == 0 else 0.6
        weight, chance = strength(world, scenario, unit) / 10, prospect(world, scenario, survey, unit)
        free = not in_enemy_zoc(world, survey.side, cell)
        if world.opening:
            eagerness = weight * chance if survey.gap[cell] == 1 else 0.0
        elif survey.side == Side.GERMAN:
            eagerness = weight * (2 * chance * chance + (0.0 if not free else 0.7 * pace))
        else:
            exposed = danger(world, scenario, survey, cell, 0) * (0.4 if world.improved[cell] else 1.0)
            idle = 0.6 * pace if survey.gap[cell] > 2 and not world.improved[cell] else 0.0
            eagerness = exposed + idle + 0.15 * survey.outflanked[cell] + 2 * weight * chance**3
        survey.eagerness[unit] = eagerness
