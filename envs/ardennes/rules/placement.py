"""Choosing a hex anywhere on the map, in two small decisions: a sector, then a hex in it."""

from __future__ import annotations

from ...core import NONE, Array, Log, Moves, offer, rule, scratch
from . import actions, events
from .actions import anchor, ask, cell_action
from .card_events import is_event_target, mark_roadblock_sites, place_roadblock, play_event
from .days import end_command, next_roadblock
from .events import Rule
from .hexes import DISC, MAX_CELLS
from .orders import activate, is_ready
from .reserves import deploy, mark_entries
from .stacks import around, distance
from .state import Errand, State, Step
from .state.scenario import Happening, Level, Scenario, units_of

KAMPFGRUPPE_RADIUS = 2


@rule
def mark_sites(state: State, scenario: Scenario, marks: Array[int]) -> None:
    """Mark the cells that may be chosen."""
    if state.errand == Errand.DEPLOYMENT:
        mark_entries(state, scenario, state.unit, marks)
    elif state.errand == Errand.KAMPFGRUPPE:
        for unit in units_of(scenario, state.side):
            if is_ready(state, scenario, scenario.cards[state.card], unit):
                for offset in range(DISC[KAMPFGRUPPE_RADIUS]):
                    cell = around(scenario, state.units[unit].cell, offset)
                    if cell != NONE:
                        marks[cell] = 1
    elif state.errand == Errand.ROADBLOCK or scenario.cards[state.card].event == Happening.COMBAT_ENGINEERS:
        mark_roadblock_sites(state, scenario, marks)
    else:
        for cell in range(scenario.cell_count):
            marks[cell] = is_event_target(state, scenario, scenario.cards[state.card].event, cell)


@rule
def offer_sites(state: State, scenario: Scenario, moves: Moves) -> None:
    """The sectors that hold a site, or the sites of the chosen sector. Roadblocks may be declined."""
    marks = scratch(MAX_CELLS)
    mark_sites(state, scenario, marks)
    if state.step == Step.SECTOR and state.errand == Errand.ROADBLOCK:
        offer(moves, actions.PASS)
    for cell in range(scenario.cell_count):
        if marks[cell] == 0:
            continue
        if state.step == Step.SECTOR:
            offer(moves, actions.SECTOR + scenario.terrain[cell].sector)
        elif scenario.terrain[cell].sector == state.sector:
            offer(moves, cell_action(scenario, anchor(state, scenario), cell))


@rule
def choose_sector(state: State, action: int) -> None:
    if action == actions.PASS:
        state.roadblocks_left = 0
        next_roadblock(state)
    else:
        state.sector = action - actions.SECTOR
        ask(state, Step.HEX)


@rule
def joins_kampfgruppe(state: State, scenario: Scenario, card: int, unit: int, centre: int) -> bool:
    """A11, A12: a unit of the card's army or army group, within 2 hexes of the chosen hex."""
    if not is_ready(state, scenario, scenario.cards[card], unit):
        return False
    return distance(scenario, state.units[unit].cell, centre) <= KAMPFGRUPPE_RADIUS


@rule
def choose_site(state: State, scenario: Scenario, cell: int, log: Log) -> None:
    if state.errand == Errand.KAMPFGRUPPE:
        by_army = scenario.cards[state.card].level == Level.ARMY
        events.kampfgruppe(log, Rule.A11 if by_army else Rule.A12, cell)
        for unit in units_of(scenario, state.side):
            if joins_kampfgruppe(state, scenario, state.card, unit, cell):
                activate(state, unit, log)
        ask(state, Step.MOVER)
    elif state.errand == Errand.DEPLOYMENT:
        deploy(state, scenario, state.unit, cell, log)
        state.unit = NONE
        ask(state, Step.RESERVE)
    elif state.errand == Errand.ROADBLOCK:
        place_roadblock(state, scenario, cell, log)
        state.roadblocks_left = max(0, state.roadblocks_left - 1)
        next_roadblock(state)
    else:
        play_event(state, scenario, scenario.cards[state.card].event, cell, log)
        end_command(state, scenario, log)
