"""A smooth estimate of a seat's prospects."""

from __future__ import annotations

import math

from ..core import NONE, rule
from .geography import ADVANCE, ALLIED, FAR, GERMAN, SITES
from .inference import site_belief
from .outlook import menace_of
from .pieces import is_free, knows, lead_of, map_square, strength_of
from .sequence import cards_left
from .state import CARDS, COURIERS, SLOTS, Scenario, State
from .victory import LEAD_FOR_A_GUESS, guesses_that_count, place_of


@rule
def time_left(state: State, scenario: Scenario) -> float:
    """The passes still to play, with fractions."""
    if state.passes_done == scenario.passes:
        return 0.0
    deck = 0
    for card in range(CARDS):
        deck += scenario.deck[card]
    return scenario.passes - state.passes_done - 1 + cards_left(state, scenario) / deck


@rule
def assets(state: State, side: int, time: float) -> float:
    """What a side's pieces are worth, in points."""
    total = 0.0
    for spy in range(side * SLOTS, (side + 1) * SLOTS):
        if is_free(state, spy):
            total += 1.0 + 0.15 * strength_of(state, spy) - 0.6 * int(state.spies[spy].wounded)
            cell = map_square(state, spy)
            total += 0.6 * (0.3 if cell == NONE else menace_of(state, spy, cell))
    for courier in range(side * COURIERS, (side + 1) * COURIERS):
        if state.couriers[courier].cell != NONE:
            total += 0.1 + 0.6 * ADVANCE[side, state.couriers[courier].cell] / FAR
    return total * time / (time + 0.6)


@rule
def chance_to_name(state: State, site: int, lead: float, time: float) -> float:
    """The German's chance at D-Day, if this is the true site."""
    if state.ranked > 0 and place_of(state, site) < state.ranked:
        return 1.0 if place_of(state, site) < guesses_that_count(state, site) else 0.0
    for_lead = 1 / (1 + math.exp(min(LEAD_FOR_A_GUESS - 0.5 - lead, 30.0) / (0.2 + time)))
    for_survey = 0.0 if state.sides[ALLIED].missions[site] else 1 / (1 + time)
    guesses = max(1 + for_lead + for_survey - state.ranked, 0.0)
    return 1 - (1 - min(site_belief(state, site), 0.999)) ** (guesses * 1.2)


@rule
def evaluate(state: State, scenario: Scenario, seat: int) -> float:
    if state.seat == NONE:
        return state.returns[seat]
    time = time_left(state, scenario)
    lead = lead_of(state, GERMAN) + assets(state, GERMAN, time) - assets(state, ALLIED, time)
    named = 0.0
    for site in range(SITES):
        certain = knows(state, ALLIED) and state.site_chosen
        weight = 1.0 * (site == state.site) if certain else site_belief(state, site)
        if weight > 0.0:
            named += weight * chance_to_name(state, site, lead, time)
    # With time in hand the German learns more, and a lead may yet end the game before D-Day.
    at_d_day = 2 * (named + (1 - named) * 0.3 * time / (time + 1)) - 1
    pressure = math.tanh(1.8 * lead / scenario.winning_lead)
    share = time / (time + 0.5) * (0.3 + 0.7 * abs(pressure))
    value = share * pressure + (1 - share) * at_d_day
    return value if seat == GERMAN else -value
