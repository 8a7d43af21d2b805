"""The parts of a `choices` row that describe a card, a corps or a chosen site."""

from __future__ import annotations

import numpy as np

from ....core import NONE, Floats, rule, scratch_floats
from ...rules.card_events import event_reach
from ...rules.decks import callable_units, commands
from ...rules.hexes import DISC
from ...rules.orders import deployment_limit, is_ready, takes_replacement
from ...rules.reserves import is_on_call
from ...rules.sites import joins_kampfgruppe
from ...rules.stacks import around, in_enemy_zoc, strength
from ...rules.state import MAX_CORPS, Scenario, State
from ...rules.terms import KAMPFGRUPPE_RADIUS, Errand, Happening, Level, Side, Use
from ..analysis import Survey, goal_distance, guard_value, saturate, worth
from . import features as col

# The worth of an event: a fixed part, and a part for each unit or bridge that it reaches.
WORTHS = {
    Happening.NONE: (0, 0),
    Happening.BRIDGE_ENGINEERS: (0.1, 0.2),
    Happening.OPERATION_GREIF: (0.2, 0),
    Happening.GROUND_FREEZE: (0.2, 0),
    Happening.FUEL_PRIORITY: (0, 0.15),
    Happening.VON_DER_HEYDTE: (0.15, 0),
    Happening.TRAFFIC_JAM: (0.05, 0.04),
    Happening.CAPTURED_SUPPLIES: (0, 0.12),
    Happening.MODEL_TAKES_CHARGE: (0, 0.1),
    Happening.CLEARING_SKIES: (0.25, 0),
    Happening.AIR_RESUPPLY: (0.2, 0.08),
    Happening.BURNT_FUEL_DUMP: (0.4, 0),
    Happening.PATTON_TURNS_NORTH: (0.2, 0.03),
    Happening.COMBAT_ENGINEERS: (0.2, 0),
    Happening.NUTS: (0.25, 0),
    Happening.STRAGGLERS_RALLY: (0, 0.15),
    Happening.TIME_ON_TARGET: (0.3, 0),
}
EVENT_WORTHS = np.array([WORTHS[event] for event in Happening], np.float64)
TACTIC_WORTHS = np.array([0, 1.0, 0.6, 0.9, 0.7, 0.3, 0.5])  # by Tactic


@rule
def count_in(world: State, scenario: Scenario, survey: Survey, unit: int, row: Floats) -> None:
    """Add a unit to the group's totals, which `close_group` then squeezes into range."""
    cell = world.units[unit].cell
    row[col.GROUP] += 1
    row[col.GROUP_STRENGTH] += strength(world, scenario, unit)
    row[col.GROUP_ENGAGED] += 1 if cell != NONE and in_enemy_zoc(world, survey.side, cell) else 0
    row[col.EAGERNESS] += survey.eagerness[unit]


@rule
def close_group(row: Floats) -> None:
    row[col.GROUP] = saturate(row[col.GROUP], 4.0)
    row[col.GROUP_STRENGTH] = saturate(row[col.GROUP_STRENGTH], 30.0)
    row[col.GROUP_ENGAGED] = saturate(row[col.GROUP_ENGAGED], 3.0)
    row[col.EAGERNESS] = saturate(row[col.EAGERNESS], 3.0)


@rule
def write_formation(
    world: State, scenario: Scenario, survey: Survey, card: int, corps: int, row: Floats
) -> None:
    for unit in range(scenario.cards[card].first_unit, scenario.cards[card].end_unit):
        chosen = corps == NONE or scenario.profiles[unit].corps == corps
        if chosen and is_ready(world, scenario, scenario.cards[card], unit):
            count_in(world, scenario, survey, unit, row)
    close_group(row)


@rule
def write_kampfgruppe(
    world: State, scenario: Scenario, survey: Survey, card: int, centre: int, row: Floats
) -> None:
    for unit in range(scenario.cards[card].first_unit, scenario.cards[card].end_unit):
        if joins_kampfgruppe(world, scenario, card, unit, centre):
            count_in(world, scenario, survey, unit, row)
    close_group(row)


@rule
def kampfgruppe_eagerness(world: State, scenario: Scenario, survey: Survey, card: int, centre: int) -> float:
    total = 0.0
    for offset in range(DISC[KAMPFGRUPPE_RADIUS]):
        cell = around(scenario, centre, offset)
        unit = NONE if cell == NONE else world.squares[cell].top
        while unit != NONE:
            if is_ready(world, scenario, scenario.cards[card], unit):
                total += survey.eagerness[unit]
            unit = world.units[unit].below
    return total


@rule
def write_activation(
    world: State, scenario: Scenario, survey: Survey, card: int, use: int, row: Floats
) -> None:
    """The best corps, single unit or Kampfgruppe that a card could activate."""
    by_corps, best, most = scratch_floats(MAX_CORPS), NONE, -1.0
    for unit in range(scenario.cards[card].first_unit, scenario.cards[card].end_unit):
        if not is_ready(world, scenario, scenario.cards[card], unit):
            continue
        eagerness = float(survey.eagerness[unit])
        if use == Use.FORMATION:
            by_corps[scenario.profiles[unit].corps] += eagerness
            eagerness = by_corps[scenario.profiles[unit].corps]
        elif use == Use.KAMPFGRUPPE:
            eagerness = kampfgruppe_eagerness(world, scenario, survey, card, world.units[unit].cell)
        if eagerness > most:
            best, most = unit, eagerness
    if best == NONE:
        return
    if use == Use.FORMATION:
        corps = scenario.profiles[best].corps if scenario.cards[card].level >= Level.ARMY else NONE
        write_formation(world, scenario, survey, card, corps, row)
    elif use == Use.KAMPFGRUPPE:
        write_kampfgruppe(world, scenario, survey, card, world.units[best].cell, row)
    else:
        count_in(world, scenario, survey, best, row)
        close_group(row)


@rule
def write_card(world: State, scenario: Scenario, survey: Survey, index: int, use: int, row: Floats) -> None:
    card, waiting, forgone = scenario.cards[index], 0, 0.0
    row[col.USE + use] = 1
    row[col.VALUE], row[col.TACTIC_WORTH] = (card.level + 1) / 4, TACTIC_WORTHS[card.tactic]
    first, end = callable_units(world, scenario, survey.side, card)
    for unit in range(first, end):
        called = is_on_call(world, scenario, card, unit)
        waiting += 1 if called else 0
        forgone += survey.eagerness[unit] if commands(card, unit) else 0.0
        if (use == Use.RESERVES and called and waiting <= deployment_limit(world)) or (
            use == Use.REPLACEMENT and row[col.GROUP] == 0 and takes_replacement(world, scenario, card, unit)
        ):
            count_in(world, scenario, survey, unit, row)
    row[col.RESERVES_WAITING] = saturate(waiting, 3.0)
    row[col.FORGONE] = saturate(forgone, 3.0)
    if use <= Use.KAMPFGRUPPE:
        write_activation(world, scenario, survey, index, use, row)
        return
    if use == Use.EVENT:
        reach = event_reach(world, scenario, card.event)
        row[col.GROUP] = reach
        row[col.EVENT_WORTH] = min(EVENT_WORTHS[card.event, 0] + EVENT_WORTHS[card.event, 1] * reach, 1.0)
    close_group(row)


@rule
def site_worth(world: State, scenario: Scenario, survey: Survey, cell: int) -> float:
    """How well a hex suits the present errand, from 0 to 1."""
    if world.errand == Errand.KAMPFGRUPPE:
        return saturate(kampfgruppe_eagerness(world, scenario, survey, world.card, cell), 3.0)
    guard, avenue = guard_value(scenario, survey, cell)
    nearness, roads = 1 - saturate(survey.gap[cell], 4.0), scenario.terrain[cell].road_count / 6
    if world.errand == Errand.DEPLOYMENT and survey.side == Side.GERMAN:
        return (1 - saturate(goal_distance(world, scenario, survey, cell), 12.0) + guard) / 2
    if world.errand == Errand.DEPLOYMENT:
        thin = survey.pressure[cell] / (survey.pressure[cell] + survey.support[cell] + 20)
        return (3 * guard + avenue + nearness + thin + 0.3 * roads) / 6.3
    if world.squares[cell].top != NONE:
        return (saturate(world.squares[cell].strength, 15.0) + nearness + worth(scenario, cell)) / 3
    open_road = survey.pressure[cell] / (survey.pressure[cell] + 2 * survey.support[cell] + 30)
    return (2 * avenue + open_road + 0.5 * roads) / 3.5
