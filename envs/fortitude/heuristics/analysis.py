"""Odds, threats and goals, as one seat can work them out from its view."""

from __future__ import annotations

import numpy as np

from ...core import NONE, Array, Record, many, rule
from ..rules.chequerboard import courier_target
from ..rules.geography import (
    ADVANCE,
    ALLIED,
    DIRECTIONS,
    DISTANCE,
    FAR,
    GERMAN,
    MISSION_SQUARE,
    NEIGHBOUR,
    SITES,
    SQUARES,
    WIDTH,
    holds,
)
from ..rules.inference import chance_turned, site_belief, times_told
from ..rules.pieces import (
    foe_of,
    friendly_squares,
    is_free,
    map_square,
    may_conceal,
    mission_target,
    rating_of,
)
from ..rules.state import COURIERS, SLOTS, SPIES, Decision, State, Status
from .odds import MOST_EDGE, REMOVAL_ODDS, STANCE_MIX

BENEFIT_OF_DOUBT = 3
FALLOFF = np.array([0.7**distance for distance in range(WIDTH)])


class Outlook(Record):
    """What all the actions of one decision have in common."""

    ambush: Array[float] = many(SQUARES)
    rescue: Array[float] = many(SQUARES)
    worth: Array[float] = many(SLOTS * SITES)
    pull: Array[float] = many(SLOTS * SITES)
    """As `worth`, and less where a friend is there first."""
    squares: Array[int] = many(SPIES)
    """On the map, or NONE."""
    advantage: Array[float] = many(SLOTS * SLOTS)
    risk: Array[float] = many(SLOTS * SLOTS)
    """Both by own slot and enemy slot. They are 0 for an enemy that cannot be fought."""
    attacked: Array[bool] = many(SQUARES)
    attacked_at_once: Array[bool] = many(SQUARES)
    """On the chequerboard: by the enemy, and by those of his pieces that may still act in this phase."""
    likeliest: int
    likeliest_unsurveyed: int


@rule
def edge_over(view: State, spy: int, enemy: int) -> int:
    return rating_of(view, spy) - rating_of(view, enemy)


@rule
def removal_odds(view: State, spy: int, victim: int) -> float:
    return REMOVAL_ODDS[MOST_EDGE + edge_over(view, spy, victim), int(view.spies[victim].wounded)]


@rule
def stance_share(view: State, spy: int, stance: int) -> float:
    foe = foe_of(view, spy)
    edge = MOST_EDGE + edge_over(view, spy, foe)
    return STANCE_MIX[edge, int(view.spies[spy].wounded), int(view.spies[foe].wounded), stance]


@rule
def habit_of(view: State, side: int, stance: int) -> float:
    """The share of a side's stances that were this one, counting a few more that were not."""
    shown = view.sides[side].stances
    return shown[stance] / (shown[0] + shown[1] + shown[2] + BENEFIT_OF_DOUBT)


@rule
def mission_odds(view: State, spy: int) -> float:
    return (7 - mission_target(view, spy)) / 6


@rule
def has_asked(view: State, slot: int, site: int) -> bool:
    return times_told(view, slot, site, True) + times_told(view, slot, site, False) > 0


@rule
def mission_worth(view: State, spy: int, site: int) -> float:
    """From 0 to 1: half for a point, and for the German up to half for what he may learn."""
    side = spy // SLOTS
    worth = 0.0 if view.sides[side].missions[site] else 0.5
    if side == GERMAN and not has_asked(view, spy % SLOTS, site):
        belief = site_belief(view, site)
        worth += 2 * belief * (1 - belief) * (1 - chance_turned(view, spy % SLOTS))
    return worth


@rule
def spread(view: State, spy: int, chances: Array[float]) -> None:
    """Share one spy that is out of sight evenly among the squares where it may be."""
    count = 0
    for cell in range(SQUARES):
        count += int(may_conceal(view, spy, cell))
    for cell in range(SQUARES):
        if may_conceal(view, spy, cell):
            chances[cell] += 1 / count


@rule
def mark_attack(outlook: Outlook, cell: int, at_once: bool) -> None:
    if cell != NONE:
        outlook.attacked[cell] = True
        outlook.attacked_at_once[cell] |= at_once


@rule
def mark_attacks(view: State, side: int, outlook: Outlook) -> None:
    replies = view.actions_left > 1
    for index in range(side * SLOTS, (side + 1) * SLOTS):
        spy = view.spies[index]
        if spy.status == Status.CHEQUERBOARD:
            for direction in range(DIRECTIONS):
                mark_attack(outlook, NEIGHBOUR[spy.cell, direction], replies and not spy.acted)
    for index in range(side * COURIERS, (side + 1) * COURIERS):
        courier = view.couriers[index]
        if courier.cell != NONE:
            for lane in (0, 2):
                mark_attack(outlook, courier_target(side, courier.cell, lane), replies and not courier.acted)


@rule
def size_up(view: State, spy: int, outlook: Outlook) -> None:
    """One of the viewer's spies against each mission, and each enemy in view."""
    side, slot, friends = spy // SLOTS, spy % SLOTS, friendly_squares(view, spy // SLOTS)
    for site in range(SITES):
        goal, worth = MISSION_SQUARE[side, site], mission_worth(view, spy, site)
        forestalled = holds(friends, goal) and goal != map_square(view, spy)
        outlook.worth[slot * SITES + site] = worth
        outlook.pull[slot * SITES + site] = 0.3 * worth if forestalled else worth
    for enemy in range((1 - side) * SLOTS, (2 - side) * SLOTS):
        if view.spies[enemy].status == Status.MAP and foe_of(view, enemy) in (NONE, spy):
            risk = removal_odds(view, enemy, spy)
            outlook.risk[slot * SLOTS + enemy % SLOTS] = risk
            outlook.advantage[slot * SLOTS + enemy % SLOTS] = removal_odds(view, spy, enemy) - risk


@rule
def look_around(view: State, outlook: Outlook) -> None:
    side, enemy = view.viewer, 1 - view.viewer
    for spy in range(SPIES):
        outlook.squares[spy] = map_square(view, spy)
    for slot in range(SLOTS):
        if view.spies[enemy * SLOTS + slot].status == Status.HIDDEN:
            spread(view, enemy * SLOTS + slot, outlook.ambush)
        if view.spies[side * SLOTS + slot].status == Status.PRISONER:
            spread(view, side * SLOTS + slot, outlook.rescue)
        if is_free(view, side * SLOTS + slot):
            size_up(view, side * SLOTS + slot, outlook)
    if view.decision == Decision.CHEQUERBOARD:
        mark_attacks(view, enemy, outlook)
    outlook.likeliest, outlook.likeliest_unsurveyed = 0, NONE
    for site in range(SITES):
        if site_belief(view, site) > site_belief(view, outlook.likeliest):
            outlook.likeliest = site
        best = outlook.likeliest_unsurveyed
        if not view.sides[ALLIED].missions[site] and (
            best == NONE or site_belief(view, site) > site_belief(view, best)
        ):
            outlook.likeliest_unsurveyed = site


@rule
def goal_pull(outlook: Outlook, spy: int, cell: int) -> float:
    """The worth of a spy's best mission, less for each step away."""
    side, first, pull = spy // SLOTS, spy % SLOTS * SITES, 0.0
    for site in range(SITES):
        pull = max(pull, outlook.pull[first + site] * FALLOFF[DISTANCE[cell, MISSION_SQUARE[side, site]]])
    return pull


@rule
def menace_of(view: State, spy: int, cell: int) -> float:
    """How near a spy on this square is to a mission that would score, times its odds."""
    side, menace = spy // SLOTS, 0.0
    for site in range(SITES):
        if not view.sides[side].missions[site]:
            menace = max(menace, FALLOFF[DISTANCE[cell, MISSION_SQUARE[side, site]]])
    return menace * mission_odds(view, spy)


@rule
def prey_and_danger(outlook: Outlook, spy: int, cell: int) -> tuple[float, float]:
    """On the map: the best odds over an enemy, less with distance, and the worst risk from one in reach."""
    first_enemy, first, prey, danger = (1 - spy // SLOTS) * SLOTS, spy % SLOTS * SLOTS, 0.0, 0.0
    for slot in range(SLOTS):
        if outlook.squares[first_enemy + slot] != NONE:
            distance = DISTANCE[cell, outlook.squares[first_enemy + slot]]
            prey = max(prey, outlook.advantage[first + slot] * FALLOFF[distance])
            danger = max(danger, outlook.risk[first + slot] * (distance <= 1))
    return prey, danger


@rule
def nearest_spy(outlook: Outlook, side: int, cell: int, apart_from: int) -> int:
    """The distance on the map to the nearest spy of a side that the viewer can place."""
    nearest = FAR
    for spy in range(side * SLOTS, (side + 1) * SLOTS):
        if spy != apart_from and outlook.squares[spy] != NONE:
            nearest = min(nearest, DISTANCE[cell, outlook.squares[spy]])
    return nearest


@rule
def attacks(side: int, cell: int, target: int, is_spy: bool) -> bool:
    """Whether a piece on one square of the chequerboard could take on another."""
    if is_spy:
        return DISTANCE[cell, target] == 1
    return courier_target(side, cell, 0) == target or courier_target(side, cell, 2) == target


@rule
def is_covered(view: State, side: int, cell: int, origin: int) -> bool:
    """Whether a friend, other than the one that comes from `origin`, could take back on this square."""
    for spy in range(side * SLOTS, (side + 1) * SLOTS):
        other = view.spies[spy].cell
        if (
            view.spies[spy].status == Status.CHEQUERBOARD
            and other != origin
            and attacks(side, other, cell, True)
        ):
            return True
    for courier in range(side * COURIERS, (side + 1) * COURIERS):
        other = view.couriers[courier].cell
        if other != NONE and other != origin and attacks(side, other, cell, False):
            return True
    return False


@rule
def best_target(view: State, side: int, cell: int, is_spy: bool) -> float:
    """What a piece would attack from a square: 1 for a spy, and for a courier less, by its advance."""
    enemy, best = 1 - side, 0.0
    for spy in range(enemy * SLOTS, (enemy + 1) * SLOTS):
        if view.spies[spy].status == Status.CHEQUERBOARD and attacks(
            side, cell, view.spies[spy].cell, is_spy
        ):
            return 1.0
    for courier in range(enemy * COURIERS, (enemy + 1) * COURIERS):
        target = view.couriers[courier].cell
        if target != NONE and attacks(side, cell, target, is_spy):
            best = max(best, (1 + ADVANCE[enemy, target]) / WIDTH)
    return best
