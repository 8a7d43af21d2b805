"""How the raid is going: each side's strength, and an estimate of the result."""

from __future__ import annotations

import math

from ..core import NONE, Record, local, rule
from .grid import column_of, distance, is_trench, roster
from .state import ATTACKER, DEFENDER, Gear, Phase, Role, Scenario, State, Status, Weapon
from .victory import count_held

TURN_DONE = (0.0, 0.0, 0.0, 0.0, 0.0, 0.2, 0.6, 0.9, 1.0)
"""How much of a turn has passed, by phase."""


class Tally(Record):
    """One side's men, counted. All but `pool` and `down` count standing men only."""

    pool: int
    down: int
    standing: int
    wounded: int
    jammed: int
    primed: int
    ready: int
    entrenched: int
    grenades: int
    heavy: int
    unarmed: int
    columns: int


@rule
def count_side(state: State, scenario: Scenario, side: int, tally: Tally) -> None:
    """Fill a zeroed tally."""
    first, stop = roster(scenario, side)
    for index in range(first, stop):
        man = state.men[index]
        if man.status == Status.STANDING:
            tally.standing += 1
            tally.wounded += man.wounded
            tally.jammed += man.jammed
            tally.primed += man.primed != NONE
            tally.ready += man.ready
            tally.entrenched += is_trench(state, man.cell)
            tally.grenades += man.gear[Gear.GRENADE] + man.gear[Gear.SACK]
            flames = man.gear[Gear.FLAMETHROWER] > 0
            tally.heavy += flames or scenario.firearms[index] == Weapon.MACHINE_GUN
            tally.unarmed += not flames and scenario.firearms[index] == NONE
            tally.columns += column_of(man.cell)
        elif man.status < Status.STANDING:
            tally.pool += 1
        elif man.status != Status.EVACUATED:
            tally.down += 1


@rule
def turns_left(state: State, scenario: Scenario) -> float:
    return scenario.turns - max(state.turn - 1, 0) - TURN_DONE[state.phase]


@rule
def strength(tally: Tally) -> float:
    """Standing men, in fit riflemen."""
    arms = 0.5 * tally.heavy + 0.1 * (tally.grenades + tally.primed) - 0.2 * tally.jammed
    return max(tally.standing - 0.4 * tally.wounded - 0.5 * tally.unarmed + arms, 0.0)


@rule
def pressure(state: State, scenario: Scenario, side: int, left: float) -> float:
    """How many of the other side's green cells this side's men are near enough to take in time."""
    first, stop = roster(scenario, side)
    total = 0.0
    for index in range(first, stop):
        man = state.men[index]
        if man.status != Status.STANDING or scenario.roles[index] == Role.MEDIC:
            continue
        nearest = NONE
        for place in range(state.green_count):
            green = state.greens[place]
            if int(state.held[green]) == side and (nearest == NONE or distance(man.cell, green) < nearest):
                nearest = distance(man.cell, green)
        if nearest != NONE:
            spare = left - nearest / (1.0 if man.wounded else 1.6)
            total += 0.5 + 0.5 * spare / (1.5 + abs(spare))
    return total


@rule
def evaluate(state: State, scenario: Scenario, seat: int) -> float:
    if state.seat == NONE:
        return state.returns[seat]
    attack, defence = local(Tally), local(Tally)
    count_side(state, scenario, ATTACKER, attack)
    count_side(state, scenario, DEFENDER, defence)
    left = turns_left(state, scenario)
    margin = count_held(state) + defence.down - attack.down / 2 - scenario.threshold + 0.75
    value = math.tanh(margin / (2 + left))
    return value if seat == ATTACKER else -value
