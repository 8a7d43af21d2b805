"""The exact chances of a combat, and the price of its hits."""

from __future__ import annotations

from ....core import NONE, Facts, Preview, local, rule, say, scratch_floats, wide
from ...rules import actions
from ...rules.actions import MAX_CHITS, cell_of, unit_of
from ...rules.chits import (
    ATTACKER,
    DEFENDER,
    ON_ATTACKER,
    ON_DEFENDER,
    POOL,
    POOL_SIZE,
    Combat,
    add_attacker,
    add_stacks,
    current_combat,
    favour,
    most_chits,
    set_defenders,
)
from ...rules.combat import can_reinforce, is_target
from ...rules.hits import DISPERSAL_ABSORBS, may_retreat
from ...rules.movement import Reach
from ...rules.stacks import direction_to
from ...rules.state import MAX_RETREAT, Orders, State, Step
from ...rules.state.scenario import Scenario, Tactic, units_of
from ..messages.actions import card_of
from ..messages.terms import MESSAGES, say_odds
from .lines import add_count, add_number, add_words

MOST_HITS = MAX_CHITS * int(max(abs(ON_DEFENDER).max(), abs(ON_ATTACKER).max()))
TOTALS = 2 * MOST_HITS + 1
TABLE_SIZE = (MAX_CHITS + 1) * TOTALS

ODDS = MESSAGES.add("preview.odds", "Odds")
ODDS_TOGETHER = MESSAGES.add("preview.odds_together", "Odds if all join")
BEST_ODDS = MESSAGES.add("preview.best_odds", "Best odds if all join")
ODDS_ALONE = MESSAGES.add("preview.odds_alone", "Odds alone")
ENEMY_HIT = MESSAGES.add("preview.enemy_hit", "Enemy is hit")
OWN_HIT = MESSAGES.add("preview.own_hit", "You are hit")
HITS_GIVEN = MESSAGES.add("preview.hits_given", "Mean hits given")
HITS_TAKEN = MESSAGES.add("preview.hits_taken", "Mean hits taken")
ASSUMING = MESSAGES.add("preview.assuming", "Assuming")
MOST_CHITS = MESSAGES.add("assuming.chits", "the most chits ({count}), and no further unit or tactic")
ALL_JOIN = MESSAGES.add("assuming.all", "every unit that can, the most chits ({count}), and no tactic")
IN_RANGE = MESSAGES.add("preview.in_range", "Units that can come")
HITS_LEFT = MESSAGES.add("preview.hits_left", "Hits left")
STEPS_LOST = MESSAGES.add("preview.steps_lost", "Steps lost")
STEPS_LEFT = MESSAGES.add("preview.steps_left", "Steps left")
STRENGTH_LOST = MESSAGES.add("preview.strength_lost", "Strength lost")
DISPERSED = MESSAGES.add("preview.dispersed", "Units dispersed")
DESTROYED = MESSAGES.add("preview.destroyed", "Units destroyed")


@rule
def hits_on(combat: Combat, role: int, count: int) -> tuple[float, float]:
    """The chance that `count` chits leave a role any hits to take, and how many on average."""
    # For each number of chits and each total, the sets of chits that give it.
    sets = scratch_floats(TABLE_SIZE)
    sets[MOST_HITS] = 1.0
    for number in range(POOL_SIZE):
        chit = POOL[number]
        favoured = favour(combat, chit) + 1
        hits = ON_DEFENDER[chit, favoured] if role == DEFENDER else ON_ATTACKER[chit, favoured]
        for drawn in range(count - 1, -1, -1):
            for at in range(drawn * TOTALS, (drawn + 1) * TOTALS):
                if sets[at] > 0:
                    sets[at + TOTALS + hits] += sets[at]
    cancelled = combat.shelter if role == DEFENDER else combat.ignored
    every, hitting, total = 0.0, 0.0, 0.0
    for at in range(TOTALS):
        ways, left = sets[count * TOTALS + at], max(0, at - MOST_HITS - cancelled)
        every, hitting, total = every + ways, hitting + ways * (left > 0), total + ways * left
    return hitting / every, total / every


@rule
def add_odds(out: Facts, label: int, combat: Combat) -> None:
    add_words(out, Preview.FACT, label, say_odds(out, combat.attack_halves, combat.defence))


@rule
def add_chances(view: State, combat: Combat, count: int, label: int, out: Facts) -> None:
    attacking = view.seat == view.side
    hits, given = hits_on(combat, DEFENDER if attacking else ATTACKER, count)
    is_hit, taken = hits_on(combat, ATTACKER if attacking else DEFENDER, count)
    add_number(out, Preview.CHANCE, ENEMY_HIT, hits)
    add_number(out, Preview.RISK, OWN_HIT, is_hit)
    add_odds(out, label, combat)
    add_number(out, Preview.FACT, HITS_GIVEN, int(100 * given + 0.5) / 100)
    add_number(out, Preview.FACT, HITS_TAKEN, int(100 * taken + 0.5) / 100)


@rule
def add_outlook(view: State, combat: Combat, assumed: int, out: Facts) -> None:
    """The chances of a combat in which something has yet to be decided."""
    add_chances(view, combat, most_chits(combat), ODDS_TOGETHER if assumed == ALL_JOIN else ODDS, out)
    add_words(out, Preview.FACT, ASSUMING, say(out, assumed, most_chits(combat)))


@rule
def add_unit(view: State, scenario: Scenario, combat: Combat, unit: int) -> None:
    add_attacker(view, scenario, combat, unit, direction_to(scenario, combat.target, view.units[unit].cell))


@rule
def preview_lead(view: State, scenario: Scenario, unit: int, out: Facts) -> None:
    combat, halves, defence = local(Combat), 0, 1
    for direction in range(6):
        cell = scenario.terrain[view.units[unit].cell].neighbours[direction]
        if is_target(view, view.side, cell):
            set_defenders(view, scenario, cell, combat)
            add_unit(view, scenario, combat, unit)
            add_stacks(view, scenario, combat, Orders.MAY_ATTACK, unit)
            if combat.attack_halves * defence > halves * combat.defence:
                halves, defence = wide(combat.attack_halves), wide(combat.defence)
    add_words(out, Preview.FACT, BEST_ODDS, say_odds(out, halves, defence))


@rule
def preview_target(view: State, scenario: Scenario, action: int, out: Facts) -> None:
    combat = local(Combat)
    set_defenders(view, scenario, cell_of(view, scenario, action), combat)
    add_unit(view, scenario, combat, view.unit)
    alone = say_odds(out, combat.attack_halves, combat.defence)
    add_stacks(view, scenario, combat, Orders.MAY_ATTACK, view.unit)
    add_outlook(view, combat, ALL_JOIN if combat.attackers > 1 else MOST_CHITS, out)
    if combat.attackers > 1:
        add_words(out, Preview.FACT, ODDS_ALONE, alone)


@rule
def preview_combat(view: State, scenario: Scenario, action: int, out: Facts) -> None:
    """A unit that joins, a tactic, or the number of chits."""
    combat = local(Combat)
    current_combat(view, scenario, combat)
    if view.step == Step.DRAW:
        add_chances(view, combat, action - actions.DRAW + 1, ODDS, out)
        return
    if action == actions.ALL_JOIN:
        add_stacks(view, scenario, combat, Orders.MAY_ATTACK, NONE)
    elif action >= actions.UNIT:
        add_unit(view, scenario, combat, unit_of(view, scenario, action))
    elif action != actions.PASS:
        tactic = scenario.cards[card_of(view, action)].tactic
        if tactic == Tactic.REINFORCE_BATTLE:
            reach, able = local(Reach), 0
            for unit in units_of(scenario, view.seat):
                able += can_reinforce(view, scenario, unit, reach)
            add_count(out, Preview.FACT, IN_RANGE, able)
            return
        combat.tactics[ATTACKER if view.seat == view.side else DEFENDER] = tactic
    add_outlook(view, combat, MOST_CHITS, out)


@rule
def preview_reinforcement(view: State, scenario: Scenario, cell: int, out: Facts) -> None:
    """The odds once the acting unit attacks from a hex."""
    combat = local(Combat)
    current_combat(view, scenario, combat)
    add_attacker(view, scenario, combat, view.unit, direction_to(scenario, combat.target, cell))
    add_odds(out, ODDS, combat)


@rule
def preview_hits(view: State, scenario: Scenario, action: int, out: Facts) -> None:
    """Standing, retreating, dispersing, or losing a step."""
    hits, units, steps = view.battle.hits[view.seat], 0, 0
    for unit in units_of(scenario, view.seat):
        if view.units[unit].orders == Orders.ATTACKING or view.units[unit].orders == Orders.DEFENDING:
            units, steps = units + 1, steps + view.units[unit].steps
    if action == actions.PASS:
        could_retreat = False
        for direction in range(6 if view.step == Step.RETREAT else 0):
            could_retreat = could_retreat or may_retreat(view, scenario, direction)
        if could_retreat and hits >= steps:
            add_count(out, Preview.WARNING, DESTROYED, units)
        add_count(out, Preview.COST, STEPS_LOST, min(hits, steps))
    elif action == actions.DISPERSE:
        add_number(out, Preview.FACT, HITS_LEFT, max(0, hits - DISPERSAL_ABSORBS))
        add_count(out, Preview.COST, DISPERSED, units)
    elif view.step == Step.RETREAT:
        add_number(out, Preview.FACT, HITS_LEFT, hits - 1)
        add_count(out, Preview.COST, DISPERSED, units * (view.battle.retreated + 1 == MAX_RETREAT))
    else:
        unit = unit_of(view, scenario, action)
        add_number(out, Preview.FACT, STEPS_LEFT, view.units[unit].steps - 1)
        add_count(out, Preview.COST, DESTROYED, int(view.units[unit].steps == 1))
        add_count(out, Preview.COST, STRENGTH_LOST, scenario.profiles[unit].step_strength)
