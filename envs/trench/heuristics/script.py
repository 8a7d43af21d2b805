"""The scripted `trench` player. It weighs each legal action in men: 1 is an enemy put down."""

from __future__ import annotations

from ...core import NONE, Moves, chance, local, rule
from ..rules.actions import Verb
from ..rules.grid import friends_beside, is_trench, man_at
from ..rules.state import (
    ATTACKER,
    Decision,
    Direction,
    Gear,
    Role,
    Scenario,
    State,
    Surprise,
    Terrain,
    Weapon,
)
from .analysis import FAR, Outlook, field_of_fire, survey
from .forecast import Forecast, foresee, is_prize, nearest_man
from .odds import best_shot, best_throw

WHIM = 0.02
"""Random noise on each score, so that near-equal plans vary from game to game."""
OWN_MAN = (0.5, 1.0)
"""What each side's own man is worth. An attacker costs half a point, and a defender a whole one."""


@rule
def safety(view: State, scenario: Scenario, outlook: Outlook, cell: int) -> float:
    """Cover is good; lines of fire and primed grenades are bad. Nobody shoots into a melee."""
    exposed = man_at(view, 1 - view.seat, cell) == NONE and view.men[view.actor].carrying == NONE
    threat = 0.6 * outlook.fire[cell] * exposed + 0.7 * outlook.primed[cell]
    return OWN_MAN[view.seat] * (0.1 * is_trench(view, cell) - threat)


@rule
def ambition(view: State, scenario: Scenario, outlook: Outlook, cell: int) -> float:
    """The pull of the objectives. Attackers press on; defenders hold, and retake what is near."""
    steps = outlook.route[cell]
    if scenario.roles[view.actor] == Role.MEDIC:
        return -0.1 * steps
    green, lateness = view.terrain[cell] == Terrain.GREEN, view.turn / scenario.turns
    taken = is_prize(view, view.seat, cell) and man_at(view, 1 - view.seat, cell) == NONE
    value = (0.25 + 0.5 * lateness) * taken
    if green and not is_prize(view, view.seat, cell) and outlook.chargers[cell] > 0:
        value += 0.1 + 0.3 * lateness
    if view.seat == ATTACKER:
        return value - 0.1 * (nearest_man(view, 1 - view.seat, cell) if steps == FAR else steps)
    return value + 0.05 * green - 0.08 * lateness * min(steps, 6)


@rule
def position(view: State, scenario: Scenario, outlook: Outlook, cell: int, may_fire: bool) -> float:
    """The worth of standing in a cell, with the shot that he would have from it."""
    value = safety(view, scenario, outlook, cell) + ambition(view, scenario, outlook, cell)
    value += (0.8 if may_fire else 0.2) * best_shot(view, scenario, view.actor, cell)
    return value + 0.25 * best_throw(view, scenario, view.actor, cell)


@rule
def weigh_order(view: State, scenario: Scenario, outlook: Outlook, forecast: Forecast) -> float:
    """Phases 2 and 3, and shifts out of gas."""
    man, verb, early = view.actor, forecast.verb, view.decision == Decision.MOVE
    exchange = forecast.gain - OWN_MAN[view.seat] * forecast.loss
    here = view.men[man].cell
    if verb == Verb.PRIME:
        # The target may move before the throw, and the grenade is then wasted.
        keenness = 1.0 if view.seat == ATTACKER else 1.3
        return position(view, scenario, outlook, here, False) + keenness * exchange - 0.05
    if verb != Verb.STEP and verb != Verb.RUN:
        urgent = forecast.target != NONE and view.men[forecast.target].primed != NONE
        return position(view, scenario, outlook, here, early) + exchange * (1.3 if urgent else 1.0)
    may_fire, value = early and scenario.firearms[man] != Weapon.MACHINE_GUN, exchange - 0.02
    for upshot in range(forecast.upshots):
        value += forecast.odds[upshot] * position(view, scenario, outlook, forecast.ends[upshot], may_fire)
    return value


@rule
def weigh_job(view: State, scenario: Scenario, outlook: Outlook, forecast: Forecast) -> float:
    """Reload, tend the fallen, pick things up, and open the way ahead."""
    here = forecast.stand
    ahead = view.seat == ATTACKER and outlook.route[forecast.focus] <= outlook.route[here]
    match forecast.verb:
        case Verb.RELOAD | Verb.LIFT:
            return 1.0
        case Verb.SET_DOWN:
            return 1.0 if view.terrain[here] == Terrain.BLUE else -1.0
        case Verb.PICK_UP:
            return 0.8 if forecast.argument == Gear.FLAMETHROWER else 0.3
        case Verb.CUT:
            return 0.4 if ahead else 0.1 if view.seat == ATTACKER else -1.0
        case Verb.CLEAR:
            return (0.4 if ahead else -0.1) - 2 * forecast.loss
        case Verb.DROP:
            return -1.0
    return 0.0


@rule
def weigh_cell(view: State, scenario: Scenario, outlook: Outlook, cell: int) -> float:
    """Posts with a field of fire, tokens across the attacker's path, and safe ways in."""
    detour = outlook.approach[cell] + outlook.route[cell] - outlook.shortest
    if view.decision == Decision.ENTER:
        flamer = view.men[view.actor].gear[Gear.FLAMETHROWER] > 0
        company = 0.05 * flamer * friends_beside(view, scenario, view.actor, cell)
        return company - 0.5 * outlook.fire[cell] - 0.04 * min(outlook.route[cell], 20)
    if view.decision == Decision.SCOUT:
        return -0.1 * detour - 0.02 * outlook.approach[cell]
    friend = nearest_man(view, view.seat, cell)
    if view.decision == Decision.DEPLOY:
        long_arm = scenario.firearms[view.actor] != Weapon.PISTOL
        field = min(field_of_fire(view, scenario, cell, Direction.WEST), 5) * (0.04 if long_arm else 0.02)
        post = 0.1 * (view.terrain[cell] == Terrain.GREEN) - 0.05 * outlook.route[cell]
        return field + post + 0.02 * min(friend, 2) + 0.06 * chance(view)
    face = view.faces[view.laid]
    if face == Surprise.GRENADE:
        return 0.05 * min(outlook.approach[cell], 20) - 0.05 * friend
    too_close = face == Surprise.MINE and friend <= 1
    return -0.05 * detour - 0.02 * outlook.route[cell] - 0.15 * too_close + 0.06 * chance(view)


@rule
def choose(view: State, scenario: Scenario, moves: Moves) -> int:
    outlook, forecast = local(Outlook), local(Forecast)
    survey(view, scenario, outlook)
    best, highest = NONE, 0.0
    for index in range(moves.count):
        foresee(view, scenario, moves.actions[index], forecast)
        if forecast.verb == Verb.CELL:
            value = weigh_cell(view, scenario, outlook, forecast.stand)
        elif view.decision == Decision.JOB or view.decision == Decision.TAKE:
            value = weigh_job(view, scenario, outlook, forecast)
        else:
            value = weigh_order(view, scenario, outlook, forecast)
        value += WHIM * chance(view)
        if best == NONE or value > highest:
            best, highest = moves.actions[index], value
    return best
