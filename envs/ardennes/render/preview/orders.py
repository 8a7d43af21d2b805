"""What a card, a corps or a chosen hex sets to work."""

from __future__ import annotations

from ....core import NONE, Facts, Preview, name, rule, say, scratch
from ...rules.card_events import BARRAGE_ROLL, EVENT_IS_AIMED, EVENT_SIDE, can_affect, count_affected
from ...rules.hexes import MAX_CELLS
from ...rules.orders import deployment_limit, is_ready, takes_replacement
from ...rules.placement import joins_kampfgruppe, mark_sites
from ...rules.reserves import can_call, can_deploy
from ...rules.stacks import distance, strength
from ...rules.state import Errand, State, Use
from ...rules.state.scenario import Card, Happening, Level, Scenario, units_of
from ..messages.terms import MESSAGES, TACTIC
from .lines import FACES, STRENGTH, UNITS, add_count, add_number, add_words
from .moves import preview_arrival

CHOICE = MESSAGES.add("preview.choice", "Units to choose from")
RESERVES = MESSAGES.add("preview.reserves", "Reserves, at most")
BRIDGES = MESSAGES.add("preview.bridges", "Bridges")
VALUE = MESSAGES.add("preview.value", "Card value")
GIVES_UP = MESSAGES.add("preview.gives_up", "Gives up the tactic")
ACTIVATES = MESSAGES.add("preview.activates", "It can activate")
NOBODY = MESSAGES.add(
    "activates.nobody", "nobody: its units are resting, dispersed, done for today or off the map"
)
DISPERSES = MESSAGES.add("preview.disperses", "Disperses")
SITES = MESSAGES.add("preview.sites", "Hexes to choose from")


@rule
def add_activated(view: State, scenario: Scenario, card: int, corps: int, centre: int, out: Facts) -> None:
    """The units that a card activates: all, those of a corps, or those around a Kampfgruppe's centre."""
    units, total = 0, 0
    for unit in units_of(scenario, view.seat):
        chosen = corps == NONE or scenario.profiles[unit].corps == corps
        near = centre == NONE or joins_kampfgruppe(view, scenario, card, unit, centre)
        if chosen and near and is_ready(view, scenario, scenario.cards[card], unit):
            units, total = units + 1, total + strength(view, scenario, unit)
    add_number(out, Preview.FACT, UNITS, units)
    add_count(out, Preview.FACT, STRENGTH, total)


@rule
def count_subjects(view: State, scenario: Scenario, card: Card, use: int) -> int:
    count = 0
    for unit in units_of(scenario, view.seat):
        if use == Use.RESERVES:
            count += can_call(view, scenario, card, unit) and can_deploy(view, scenario, unit)
        elif use == Use.REPLACEMENT:
            count += takes_replacement(view, scenario, card, unit)
        else:
            count += is_ready(view, scenario, card, unit)
    return count


@rule
def preview_card(view: State, scenario: Scenario, index: int, use: int, out: Facts) -> None:
    card = scenario.cards[index]
    if use == Use.FORMATION and card.level < Level.ARMY:
        add_activated(view, scenario, index, NONE, NONE, out)
    elif use == Use.RESERVES:
        add_count(
            out,
            Preview.FACT,
            RESERVES,
            min(count_subjects(view, scenario, card, use), deployment_limit(view)),
        )
    elif use == Use.EVENT:
        add_barrage(card.event, out)
        if not EVENT_IS_AIMED[card.event]:
            label = BRIDGES if card.event == Happening.BRIDGE_ENGINEERS else UNITS
            add_count(out, Preview.FACT, label, count_affected(view, scenario, card.event))
    elif use != Use.DISCARD:
        add_number(out, Preview.FACT, CHOICE, count_subjects(view, scenario, card, use))
    elif count_subjects(view, scenario, card, Use.FORMATION) == 0:
        add_words(out, Preview.FACT, ACTIVATES, say(out, NOBODY))
    if view.opening:
        add_count(out, Preview.COST, VALUE, card.level + 1)
    add_words(out, Preview.COST, GIVES_UP, name(TACTIC, card.tactic))


@rule
def add_barrage(event: int, out: Facts) -> None:
    if event == Happening.TIME_ON_TARGET:
        add_number(out, Preview.CHANCE, DISPERSES, BARRAGE_ROLL / FACES)


@rule
def preview_sector(view: State, scenario: Scenario, sector: int, out: Facts) -> None:
    """A sector with one hex to choose is as good as that hex."""
    marks, count, last = scratch(MAX_CELLS), 0, NONE
    mark_sites(view, scenario, marks)
    for cell in range(scenario.cell_count):
        if marks[cell] and scenario.terrain[cell].sector == sector:
            count, last = count + 1, cell
    if count == 1:
        preview_site(view, scenario, last, out)
    add_count(out, Preview.FACT, SITES, count)


@rule
def preview_site(view: State, scenario: Scenario, cell: int, out: Facts) -> None:
    event = scenario.cards[view.card].event if view.errand == Errand.EVENT else Happening.NONE
    if view.errand == Errand.KAMPFGRUPPE:
        add_activated(view, scenario, view.card, NONE, cell, out)
    elif view.errand == Errand.DEPLOYMENT or event == Happening.VON_DER_HEYDTE:
        preview_arrival(view, scenario, cell, out)
    elif event != Happening.NONE:
        add_barrage(event, out)
        units, total, radius = 0, 0, 1 if event == Happening.AIR_RESUPPLY else 0
        for unit in units_of(scenario, EVENT_SIDE[event]):
            where = view.units[unit].cell
            near = where != NONE and distance(scenario, where, cell) <= radius
            if near and can_affect(view, scenario, event, unit):
                units, total = units + 1, total + strength(view, scenario, unit)
        add_count(out, Preview.FACT, UNITS, units)
        add_count(out, Preview.FACT, STRENGTH, total)
