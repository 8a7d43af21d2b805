"""What a seat can work out of an action."""

from __future__ import annotations

from ....core import NONE, Facts, Preview, local, rule, say
from ...rules import actions
from ...rules.actions import cell_of, unit_of
from ...rules.chits import shelter
from ...rules.movement import Reach, allowance, find_reach
from ...rules.stacks import strength
from ...rules.state import Orders, State, Step
from ...rules.state.scenario import Scenario, units_of
from ...rules.victory import EXIT_POINTS
from ..messages.actions import card_of
from ..messages.terms import MESSAGES
from .combat import (
    STRENGTH_LOST,
    preview_combat,
    preview_hits,
    preview_lead,
    preview_reinforcement,
    preview_target,
)
from .lines import STRENGTH, add_count, add_number, add_words
from .moves import COVER, preview_advance, preview_move, preview_retreat
from .orders import add_activated, preview_card, preview_sector, preview_site

MOVEMENT = MESSAGES.add("preview.movement", "Movement points")
HEXES = MESSAGES.add("preview.hexes", "Hexes, at most")
GAINS = MESSAGES.add("preview.gains", "Strength gained")
SCORES = MESSAGES.add("preview.scores", "Points")
UNMOVED = MESSAGES.add("preview.unmoved", "Units left unmoved")
FORGOES = MESSAGES.add("preview.forgoes", "Gives up")
ITS_TURN = MESSAGES.add("forgoes.turn", "its move and its attack")


@rule
def preview(view: State, scenario: Scenario, action: int, out: Facts) -> None:
    step = view.step
    if step == Step.JOIN or step == Step.ATTACK_TACTIC or step == Step.DEFENCE_TACTIC or step == Step.DRAW:
        preview_combat(view, scenario, action, out)
    elif Step.RETREAT <= step <= Step.ATTACKER_LOSS:
        preview_hits(view, scenario, action, out)
        if action >= actions.OFFSET:
            preview_retreat(view, scenario, cell_of(view, scenario, action), out)
    elif action < actions.CARD:
        preview_simple(view, scenario, action, out)
    elif action < actions.CORPS:
        preview_card(view, scenario, card_of(view, action), (action - actions.CARD) % actions.USES, out)
    elif action < actions.UNIT:
        add_activated(view, scenario, view.card, action - actions.CORPS, NONE, out)
    elif action < actions.SECTOR:
        preview_unit(view, scenario, unit_of(view, scenario, action), out)
    elif action < actions.OFFSET:
        preview_sector(view, scenario, action - actions.SECTOR, out)
    elif step == Step.TARGET:
        preview_target(view, scenario, action, out)
    else:
        preview_hex(view, scenario, cell_of(view, scenario, action), out)


@rule
def preview_simple(view: State, scenario: Scenario, action: int, out: Facts) -> None:
    if action == actions.DIG_IN:
        add_count(
            out, Preview.FACT, COVER, shelter(view, scenario, view.seat, view.units[view.unit].cell) + 1
        )
        add_words(out, Preview.COST, FORGOES, say(out, ITS_TURN))
    elif action == actions.EXIT:
        add_count(out, Preview.FACT, SCORES, EXIT_POINTS)
        add_count(out, Preview.COST, STRENGTH_LOST, strength(view, scenario, view.unit))
    elif view.step == Step.MOVER:
        unmoved = 0
        for unit in units_of(scenario, view.seat):
            unmoved += view.units[unit].orders == Orders.MAY_MOVE
        add_count(out, Preview.COST, UNMOVED, unmoved)


@rule
def preview_unit(view: State, scenario: Scenario, unit: int, out: Facts) -> None:
    if view.step == Step.REPLACEMENT:
        add_count(out, Preview.FACT, GAINS, scenario.profiles[unit].step_strength)
        return
    add_count(out, Preview.FACT, STRENGTH, strength(view, scenario, unit))
    if view.step == Step.LEAD:
        preview_lead(view, scenario, unit, out)
    elif view.step == Step.MOVER:
        reach, points = local(Reach), allowance(view, scenario, unit)
        find_reach(view, scenario, unit, reach)
        add_number(
            out,
            Preview.FACT,
            HEXES if reach.one_hex else MOVEMENT,
            min(points, 1) if reach.one_hex else points,
        )


@rule
def preview_hex(view: State, scenario: Scenario, cell: int, out: Facts) -> None:
    if view.step == Step.HEX:
        preview_site(view, scenario, cell, out)
    elif view.step == Step.ADVANCE:
        preview_advance(view, scenario, cell, out)
    else:
        if view.step == Step.REINFORCE:
            preview_reinforcement(view, scenario, cell if view.goal == NONE else view.goal, out)
        preview_move(view, scenario, cell, out)
