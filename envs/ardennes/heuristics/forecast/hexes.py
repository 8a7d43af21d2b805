"""The parts of a `choices` row that describe a unit, a hex and a combat."""

from __future__ import annotations

from ....core import NONE, Floats, clamp, local, rule
from ...rules.chits import Clash, add_attacker, add_stacks, can_fight, most_chits, open_clash, shelter
from ...rules.combat import is_target
from ...rules.hexes import DISC
from ...rules.stacks import around, in_enemy_zoc, is_enemy_town, is_mechanised, strength
from ...rules.state import Scenario, State
from ...rules.terms import MAX_STACK_STEPS, Ground, Orders, Quality, Side, Supply
from ..analysis import Survey, danger, goal_distance, guard_value, saturate, ways_out, worth
from ..odds import expected_hits, net_hits
from . import features as col


@rule
def write_unit(world: State, scenario: Scenario, survey: Survey, unit: int, row: Floats) -> None:
    row[col.STRENGTH] = strength(world, scenario, unit) / 15
    row[col.STEPS] = world.units[unit].steps / 3
    row[col.MECHANISED] = is_mechanised(scenario, unit)
    row[col.QUALITY] = scenario.profiles[unit].quality / Quality.ELITE
    row[col.SHORTAGE] = world.units[unit].supply / Supply.ISOLATED
    row[col.WEAR] = min(world.units[unit].activations / scenario.activations, 1.0)
    row[col.EAGERNESS] = saturate(survey.eagerness[unit], 3.0)


@rule
def write_hex(
    world: State, scenario: Scenario, survey: Survey, cell: int, origin: int, arriving: int, row: Floats
) -> None:
    """A hex as a place to stand, for units of strength `arriving` that come from `origin`."""
    side, terrain, friendly = survey.side, scenario.terrain[cell], world.squares[cell].side == survey.side
    row[col.COVER] = terrain.ground / Ground.FOREST
    row[col.SHELTER] = shelter(world, scenario, side, cell) / 2
    row[col.JUNCTION] = terrain.road_count / 6
    row[col.POINTS] = worth(scenario, cell)
    if is_enemy_town(world, scenario, side, cell):
        row[col.CAPTURES] = 0.25 + 0.75 * worth(scenario, cell)
    row[col.SUPPLIED] = survey.lines.slack[cell] > 0
    row[col.LINKED] = survey.lines.linked[cell]
    row[col.ENGAGED] = in_enemy_zoc(world, side, cell)
    row[col.GAP] = saturate(survey.gap[cell], 3.0)
    goal = goal_distance(world, scenario, survey, cell)
    row[col.GOAL] = saturate(goal, 12.0)
    if origin != cell:
        row[col.APPROACH] = clamp((survey.gap[origin] - survey.gap[cell]) / 6)
        row[col.GOAL_GAIN] = clamp((goal_distance(world, scenario, survey, origin) - goal) / 8)
        row[col.WESTWARD] = (scenario.terrain[origin].column - terrain.column) / 6
    row[col.GUARD], row[col.AVENUE] = guard_value(scenario, survey, cell)
    if terrain.objective != NONE:
        row[col.GARRISON] = survey.need[terrain.objective]
    row[col.STACK] = world.squares[cell].steps / MAX_STACK_STEPS if friendly else 0.0
    row[col.SUPPORT] = saturate(survey.support[cell], 60.0)
    row[col.PRESSURE] = saturate(survey.pressure[cell], 60.0)
    row[col.DANGER] = danger(world, scenario, survey, cell, arriving)
    row[col.WAYS_OUT] = ways_out(world, scenario, side, cell, NONE) / 6
    row[col.OUTFLANKED] = survey.outflanked[cell] / 3
    row[col.EXIT_HEX] = terrain.exit and side == Side.GERMAN and row[col.MECHANISED] > 0
    write_surroundings(world, scenario, survey, cell, row)


@rule
def write_surroundings(world: State, scenario: Scenario, survey: Survey, cell: int, row: Floats) -> None:
    side, terrain = survey.side, scenario.terrain[cell]
    screen, facing, rivers, cut = 0.0, 0, 0, 3 if survey.enemy_lines.heads[cell] else 0
    for direction in range(6):
        near = terrain.neighbours[direction]
        if near == NONE:
            continue
        square = world.squares[near]
        if square.side == NONE and square.zoc[side] == 0:
            screen += (2 if scenario.terrain[near].road_count > 0 else 1) * 4 / (3 + survey.gap[near])
        if square.side == NONE and survey.enemy_lines.heads[near]:
            cut += 1
        if survey.gap[near] < survey.gap[cell]:
            facing, rivers = facing + 1, rivers + (0 if terrain.crossings[direction] == NONE else 1)
    row[col.SCREEN] = screen / 12
    row[col.CUTS_ROAD] = cut / 9
    row[col.RIVER_LINE] = rivers / max(facing, 1)
    closed = 0.0
    for offset in range(1, DISC[2] if survey.gap[cell] <= 2 else 0):
        near = around(scenario, cell, offset)
        if near != NONE and world.squares[near].side == 1 - side:
            after = ways_out(world, scenario, 1 - side, near, cell)
            closed += (ways_out(world, scenario, 1 - side, near, NONE) - after) / (1 + after)
    row[col.ENCIRCLES] = saturate(closed, 1.5)


@rule
def write_clash(world: State, scenario: Scenario, clash: Clash, chits: int, row: Floats) -> float:
    """Write a combat's forecast, and give the attacker's profit."""
    given, taken = expected_hits(clash, chits)
    profit = net_hits(clash, chits)
    row[col.ODDS] = saturate(clash.attack_halves, 6.0 * clash.defence)
    row[col.HITS_GIVEN], row[col.HITS_TAKEN] = min(given / 6, 1.0), min(taken / 3, 1.0)
    row[col.PROFIT] = clamp(profit / 6)
    row[col.TRAPPED] = 1 / (1 + ways_out(world, scenario, 1 - world.side, clash.target, NONE))
    row[col.STAKE] = worth(scenario, clash.target)
    return profit


@rule
def imagine_attack(
    world: State, scenario: Scenario, clash: Clash, unit: int, cell: int, direction: int
) -> None:
    """The attack that a unit in `cell` would lead, with all the active units now next to the target."""
    open_clash(world, scenario, scenario.terrain[cell].neighbours[direction], clash)
    add_attacker(world, scenario, clash, unit, (direction + 3) % 6)
    add_stacks(world, scenario, clash, Orders.MAY_ATTACK, unit)
    add_stacks(world, scenario, clash, Orders.MAY_MOVE, unit)


@rule
def write_best_attack(
    world: State, scenario: Scenario, survey: Survey, unit: int, cell: int, row: Floats
) -> None:
    clash, best = local(Clash), -99.0
    for direction in range(6 if can_fight(world, unit) else 0):
        target = scenario.terrain[cell].neighbours[direction]
        if not is_target(world, survey.side, target):
            continue
        imagine_attack(world, scenario, clash, unit, cell, direction)
        if net_hits(clash, most_chits(clash)) > best:
            best = write_clash(world, scenario, clash, most_chits(clash), row)
        # Some of those who could come will not find room, or will attack across a river.
        clash.attack_halves += min(survey.coming[target], 40) * 3 // 2
        clash.chits += min(survey.coming[target], 40) // 7
        row[col.MASSED_PROFIT] = max(row[col.MASSED_PROFIT], min(net_hits(clash, most_chits(clash)) / 6, 1.0))
