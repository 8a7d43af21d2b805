"""An estimate of who will win, for search and for shaping.

It is a logistic model: a weighted sum of terms in victory points, over a spread that narrows as time
runs out. `python benchmarks/trench.py fit` prints the weights, and `calibration` tests them.
"""

from __future__ import annotations

import math
from enum import IntEnum

import numpy as np

from ...core import NONE, Array, rule, scratch_floats
from ..rules.cells import distance, is_trench, opponent_of
from ..rules.state import ATTACKER, DEFENDER, Gear, Role, Scenario, State, Weapon
from ..rules.victory import count_held
from .odds import best_shot, best_throw, melee_harm


class Term(IntEnum):
    """Those from FIT_MEN on come in pairs: the attacker's, then the defender's."""

    MARGIN = 0
    TIME = 1
    HELD = 2
    UNTAKEN = 3
    RESERVES = 4
    NEARLY_CLEARED = 5
    NEARLY_BROKEN = 6
    CLOSING_MARGIN = 7
    FIT_MEN = 8
    STRENGTH = 10
    COVER = 12
    PRESSURE = 14
    FIREPOWER = 16
    MELEE = 18


TERMS = Term.MELEE + 2
SHARED_WEIGHTS = (0.09, 2.28, 0.0, -0.12, 0.41, 0.67, -0.73, 0.98)
PAIRED_WEIGHTS = (0.05, -0.22, 0.05, -0.31, 0.2, -0.46, 0.27, -0.22, 0.39, -0.18, 0.74, -0.2)
WEIGHTS = np.array(SHARED_WEIGHTS + PAIRED_WEIGHTS)
TURN_DONE = np.array([0.0, 0.0, 0.0, 0.0, 0.0, 0.2, 0.6, 0.9, 1.0])
"""How much of a turn has passed, by phase."""


@rule
def turns_left(state: State, scenario: Scenario) -> float:
    return scenario.turns - max(state.turn - 1, 0) - float(TURN_DONE[state.phase])


@rule
def strength_of(state: State, scenario: Scenario, index: int) -> float:
    """A man's worth, in fit riflemen."""
    man, firearm = state.men[index], scenario.firearms[index]
    arms = 0.5 if firearm == NONE or man.jammed else 1.4 if firearm == Weapon.MACHINE_GUN else 1.0
    arms += 0.3 * man.gear[Gear.FLAMETHROWER] + 0.15 * (man.gear[Gear.GRENADE] + man.gear[Gear.SACK])
    return arms * (0.55 if man.wounded else 1.0)


@rule
def pressure_of(state: State, index: int, side: int, left: float) -> float:
    """The other side's green cells, counted for more if they are near and he has time to reach them."""
    man, total = state.men[index], 0.0
    for place in range(state.green_count):
        green = state.greens[place]
        if state.held[green] == side:
            spare = left - distance(man.cell, green) / (1.0 if man.wounded else 1.7)
            total += (0.5 + 0.5 * spare / (0.5 + abs(spare))) / (2 + distance(man.cell, green))
    return total


@rule
def add_side(state: State, scenario: Scenario, side: int, left: float, terms: Array[float]) -> float:
    """Write one side's terms, and return its strength."""
    force, time_weight, strength = state.forces[side], left / (left + 3), 0.0
    for place in range(force.standing):
        index = force.men[place]
        man = state.men[index]
        strength += strength_of(state, scenario, index)
        if scenario.roles[index] != Role.MEDIC:
            opponent = opponent_of(state, scenario, index)
            if opponent != NONE:
                terms[Term.MELEE + side] += melee_harm(state, scenario, index, opponent)
            if man.primed == NONE:
                firepower = best_shot(state, scenario, index, man.cell)
            else:
                firepower = best_throw(state, scenario, index, man.cell)
            terms[Term.FIREPOWER + side] += min(left, 1.0) * firepower
            terms[Term.FIT_MEN + side] += time_weight * (not man.wounded)
            terms[Term.COVER + side] += time_weight * is_trench(state, man.cell)
            terms[Term.PRESSURE + side] += pressure_of(state, index, side, left)
    if side == DEFENDER:
        strength += 1.2 * force.pool
        terms[Term.FIT_MEN + side] += time_weight * force.pool
        terms[Term.COVER + side] += time_weight * force.pool
    terms[Term.STRENGTH + side] = time_weight * strength
    return strength


@rule
def write_terms(state: State, scenario: Scenario, terms: Array[float]) -> None:
    left, held, losses = turns_left(state, scenario), count_held(state), state.forces[ATTACKER].down
    time_weight, early = left / (left + 3), min(left / 2, 1.0)
    # An odd loss costs nothing at the end, and half a point while there is time for another.
    penalty = early * (losses / 2 - 0.25) + (1 - early) * (losses // 2)
    terms[Term.MARGIN] = held + state.forces[DEFENDER].down - penalty - scenario.threshold + 0.5
    terms[Term.CLOSING_MARGIN] = terms[Term.MARGIN] / (1 + left)
    terms[Term.TIME] = time_weight
    terms[Term.HELD], terms[Term.UNTAKEN] = time_weight * held, time_weight * (state.green_count - held)
    terms[Term.RESERVES] = state.forces[ATTACKER].pool * max(left - 3, 0.0) / (left + 3)
    add_side(state, scenario, ATTACKER, left, terms)
    terms[Term.NEARLY_CLEARED] = early / (add_side(state, scenario, DEFENDER, left, terms) + 0.3)
    terms[Term.NEARLY_BROKEN] = early / (max(scenario.loss_limit - losses, 0) + 0.3)
    spread = math.sqrt((0.15 + left) / (3 + left) * scenario.men / 16)
    for term in range(TERMS):
        terms[term] /= spread


@rule
def evaluate(state: State, scenario: Scenario, seat: int) -> float:
    if state.seat == NONE:
        return state.returns[seat]
    terms, logit = scratch_floats(TERMS), 0.0
    write_terms(state, scenario, terms)
    for term in range(TERMS):
        logit += WEIGHTS[term] * terms[term]
    return math.tanh(logit / 2) * (1 if seat == ATTACKER else -1)
