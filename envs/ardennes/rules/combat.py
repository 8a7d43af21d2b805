"""Declaring a combat: the lead, the target, the other attackers, tactics and the draw."""

from __future__ import annotations

from ...core import NONE, Log, Moves, cite, local, offer, roll, rule, scratch, tell
from . import actions
from .actions import ask, cell_action, unit_action, unit_of
from .chits import (
    ALL_HITS,
    ON_ATTACKER,
    ON_DEFENDER,
    POOL,
    POOL_SIZE,
    Clash,
    can_fight,
    favour,
    most_chits,
    present_clash,
)
from .decks import play_card
from .movement import Reach, find_reach, may_stop, travel
from .stacks import distance
from .state import Scenario, State
from .terms import CLEAR_WEATHER_DAY, FIRST_DAY, News, Orders, Side, Status, Step, Supply, Tactic, Use

REINFORCE_RANGE = 3


@rule
def is_target(state: State, side: int, cell: int) -> bool:
    """A46: an enemy hex with a unit that has not been attacked in this activation."""
    unit = state.squares[cell].top if cell != NONE and state.squares[cell].side == 1 - side else NONE
    while unit != NONE and state.units[unit].orders == Orders.SPENT:
        unit = state.units[unit].below
    return unit != NONE


@rule
def can_lead(state: State, side: int, unit: int) -> bool:
    """A23: an Allied unit in low supply cannot lead."""
    return can_fight(state, unit) and (side == Side.GERMAN or state.units[unit].supply == Supply.SUPPLIED)


@rule
def offer_leads(state: State, scenario: Scenario, moves: Moves) -> None:
    offer(moves, actions.PASS)
    for unit in range(scenario.camps[state.side].first_unit, scenario.camps[state.side].end_unit):
        if state.units[unit].orders == Orders.MAY_ATTACK and can_lead(state, state.side, unit):
            for direction in range(6):
                if is_target(
                    state, state.side, scenario.terrain[state.units[unit].cell].neighbours[direction]
                ):
                    offer(moves, unit_action(scenario, unit))


@rule
def offer_targets(state: State, scenario: Scenario, moves: Moves) -> None:
    terrain = scenario.terrain[state.units[state.unit].cell]
    for direction in range(6):
        if is_target(state, state.side, terrain.neighbours[direction]):
            offer(moves, cell_action(scenario, terrain.spot, terrain.neighbours[direction]))


@rule
def declare(state: State, target: int, log: Log) -> None:
    battle = state.battle
    battle.target, battle.defenders_at, battle.lead = target, target, state.unit
    state.units[battle.lead].orders = Orders.ATTACKING
    defender = state.squares[target].top + 0
    while defender != NONE:
        state.units[defender].orders = Orders.DEFENDING
        defender = state.units[defender].below
    tell(log, News.ATTACK, 46, battle.lead, target, state.units[battle.lead].cell)
    state.unit = NONE
    ask(state, Step.JOIN)


@rule
def can_join(state: State, scenario: Scenario, unit: int) -> bool:
    free = state.units[unit].orders == Orders.MAY_ATTACK and can_fight(state, unit)
    return free and distance(scenario, state.units[unit].cell, state.battle.target) == 1


@rule
def offer_joiners(state: State, scenario: Scenario, moves: Moves) -> None:
    offer(moves, actions.PASS)
    for unit in range(scenario.camps[state.side].first_unit, scenario.camps[state.side].end_unit):
        if can_join(state, scenario, unit):
            offer(moves, unit_action(scenario, unit))
    if moves.count > 2:
        offer(moves, actions.ALL_JOIN)


@rule
def enlist(state: State, unit: int, orders: int, log: Log) -> None:
    state.units[unit].orders = orders
    tell(log, News.JOINED, 46, unit, state.battle.target, state.units[unit].cell)


@rule
def join(state: State, scenario: Scenario, action: int, log: Log) -> None:
    if action >= actions.UNIT:
        enlist(state, unit_of(state, scenario, action), Orders.ATTACKING, log)
        return
    for unit in range(scenario.camps[state.side].first_unit, scenario.camps[state.side].end_unit):
        if action == actions.ALL_JOIN and can_join(state, scenario, unit):
            enlist(state, unit, Orders.ATTACKING, log)
    ask(state, Step.ATTACK_TACTIC)


@rule
def is_reinforcing_post(state: State, scenario: Scenario, unit: int, cell: int) -> bool:
    """An attacker's reinforcement goes next to the target, and a defender's into it."""
    wanted = 1 if scenario.profiles[unit].side == state.side else 0
    return distance(scenario, cell, state.battle.target) == wanted and may_stop(state, unit, cell)


@rule
def can_reinforce(state: State, scenario: Scenario, unit: int, reach: Reach) -> bool:
    """A43: a fit unit within 3 hexes, not yet in a combat, that one move brings into this one."""
    helper = state.units[unit]
    if helper.status != Status.ON_MAP or helper.orders > Orders.MAY_ATTACK or helper.dispersed:
        return False
    fit = helper.supply == Supply.SUPPLIED and not helper.no_fuel
    if not fit or distance(scenario, helper.cell, state.battle.target) > REINFORCE_RANGE:
        return False
    find_reach(state, scenario, unit, reach, True)
    for index in range(reach.count):
        if is_reinforcing_post(state, scenario, unit, reach.cells[index]):
            return True
    return False


@rule
def may_play_tactics(state: State, scenario: Scenario) -> bool:
    """The public bars: the Allies in the opening (A4), and a side with no supplied unit in it (A23)."""
    if state.opening and state.seat == Side.ALLIED:
        return False
    for unit in range(scenario.camps[state.seat].first_unit, scenario.camps[state.seat].end_unit):
        fighter = state.units[unit]
        fighting = fighter.orders == Orders.ATTACKING or fighter.orders == Orders.DEFENDING
        if fighting and fighter.supply == Supply.SUPPLIED:
            return True
    return False


@rule
def is_available(state: State, scenario: Scenario, tactic: int) -> bool:
    """A9: no Allied Artillery on the 16th. A43: no Allied Air Power before the 23rd."""
    allied = state.seat == Side.ALLIED
    if tactic == Tactic.ARTILLERY:
        return not allied or state.day != FIRST_DAY
    if tactic == Tactic.AIR_POWER:
        return not allied or state.day >= CLEAR_WEATHER_DAY
    if tactic != Tactic.REINFORCE_BATTLE:
        return True
    reach = local(Reach)
    for unit in range(scenario.camps[state.seat].first_unit, scenario.camps[state.seat].end_unit):
        if can_reinforce(state, scenario, unit, reach):
            return True
    return False


@rule
def offer_tactics(state: State, scenario: Scenario, moves: Moves) -> None:
    """A43: a side with cards is always asked, so that asking betrays nothing."""
    hand = state.hands[state.seat]
    offer(moves, actions.PASS)
    if hand.size > 0 and may_play_tactics(state, scenario):
        moves.must_ask = True
        for slot in range(hand.size):
            if is_available(state, scenario, scenario.cards[hand.cards[slot]].tactic):
                offer(moves, actions.CARD + actions.USES * slot + Use.TACTIC)


@rule
def choose_tactic(state: State, scenario: Scenario, action: int, log: Log) -> None:
    side, attacking = state.seat, state.step == Step.ATTACK_TACTIC
    if side == Side.ALLIED and state.day == FIRST_DAY:
        cite(log, 4 if state.opening else 9)
    if action != actions.PASS:
        card = play_card(state, side, (action - actions.CARD) // actions.USES)
        state.battle.tactics[side] = scenario.cards[card].tactic
        tell(log, News.TACTIC, 43, cell=state.battle.target, other=card)
    if action != actions.PASS and state.battle.tactics[side] == Tactic.REINFORCE_BATTLE:
        ask(state, Step.ATTACK_REINFORCER if attacking else Step.DEFENCE_REINFORCER)
    else:
        ask(state, Step.DEFENCE_TACTIC if attacking else Step.DRAW)


@rule
def offer_reinforcers(state: State, scenario: Scenario, moves: Moves) -> None:
    reach = local(Reach)
    for unit in range(scenario.camps[state.seat].first_unit, scenario.camps[state.seat].end_unit):
        if can_reinforce(state, scenario, unit, reach):
            offer(moves, unit_action(scenario, unit))


@rule
def offer_posts(state: State, scenario: Scenario, moves: Moves) -> None:
    reach, spot = local(Reach), scenario.terrain[state.units[state.unit].cell].spot
    if can_reinforce(state, scenario, state.unit, reach):
        for index in range(reach.count):
            if is_reinforcing_post(state, scenario, state.unit, reach.cells[index]):
                offer(moves, cell_action(scenario, spot, reach.cells[index]))


@rule
def reinforce(state: State, scenario: Scenario, unit: int, post: int, log: Log) -> None:
    """Move a unit into the fight. If a blown bridge stops it short, it stays out."""
    reach, attacking = local(Reach), scenario.profiles[unit].side == state.side
    find_reach(state, scenario, unit, reach, True)
    travel(state, scenario, unit, reach, post, News.MOVED, log)
    if is_reinforcing_post(state, scenario, unit, state.units[unit].cell):
        enlist(state, unit, Orders.ATTACKING if attacking else Orders.DEFENDING, log)
    state.unit = NONE
    ask(state, Step.DEFENCE_TACTIC if attacking else Step.DRAW)


@rule
def offer_draws(state: State, scenario: Scenario, moves: Moves) -> None:
    clash = local(Clash)
    present_clash(state, scenario, clash)
    for count in range(clash.defending_steps, most_chits(clash) + 1):
        offer(moves, actions.DRAW + count - 1)


@rule
def draw_chits(state: State, scenario: Scenario, count: int, log: Log) -> None:
    """A40: draw different chits from the whole pool, and total the hits that each side must take."""
    clash, drawn, on_defender, on_attacker = local(Clash), scratch(POOL_SIZE), 0, 0
    present_clash(state, scenario, clash)
    tell(log, News.ODDS, 40, cell=clash.target, other=count, value=clash.attack_halves, detail=clash.defence)
    for _ in range(count):
        number = roll(state, log, 1, POOL_SIZE)
        while drawn[number - 1]:
            number = roll(state, log, 1, POOL_SIZE)
        drawn[number - 1] = 1
        chit = POOL[number - 1]
        favoured = favour(clash, chit)
        on_defender += ON_DEFENDER[chit, favoured + 1]
        on_attacker += ON_ATTACKER[chit, favoured + 1]
        tell(log, News.CHIT, 40, value=chit, detail=favoured)
    if clash.shelter > 0:
        cite(log, 41)
    if clash.ignored > 0 and clash.short[1]:
        cite(log, 27 if clash.ignored == ALL_HITS else 25)
    hits = state.battle.hits
    hits[1 - state.side] = max(0, on_defender - clash.shelter)
    hits[state.side] = max(0, on_attacker - clash.ignored)
    tell(log, News.HITS, 40, cell=clash.target, value=hits[1 - state.side], detail=hits[state.side])
    ask(state, Step.RETREAT)
