"""Odds, threats and goals, as one seat can work them out from its view."""

from __future__ import annotations

import numpy as np

from ..core import NONE, Array, Record, many, rule
from .chequerboard import courier_target
from .fights import DECISIVE_MARGIN, STANCE_BONUS
from .geography import ADVANCE, ALLIED, DISTANCE, FAR, GERMAN, MISSION_SQUARE, SITES, SQUARES, WIDTH, holds
from .inference import chance_turned, site_belief, times_told
from .pieces import foe_of, friendly_squares, map_square, may_conceal, mission_target, rating_of
from .state import COURIERS, SLOTS, State, Status

MOST_EDGE = 3
_MARGINS = np.array(
    [
        own - other + bonus
        for own in range(6)
        for other in range(6)
        for bonus in (-STANCE_BONUS, 0, STANCE_BONUS)
    ]
)
REMOVAL_ODDS = np.array(
    [
        [np.mean(_MARGINS + edge >= margin) for margin in (DECISIVE_MARGIN, 1)]
        for edge in range(-MOST_EDGE, MOST_EDGE + 1)
    ]
)
"""By edge and the victim's wound: the chance to kill or capture in one round, against a random stance."""
FALLOFF = np.array([0.7**distance for distance in range(WIDTH)])


class Outlook(Record):
    """What all the actions of one decision have in common."""

    ambush: Array[float] = many(SQUARES)
    rescue: Array[float] = many(SQUARES)
    worth: Array[float] = many(SLOTS * SITES)
    friends: Array[bool] = many(SQUARES)
    attacked: Array[bool] = many(SQUARES)
    """On the chequerboard, by the enemy."""
    likeliest: int
    likeliest_unsurveyed: int


@rule
def edge_over(view: State, spy: int, enemy: int) -> int:
    return rating_of(view, spy) - rating_of(view, enemy)


@rule
def removal_odds(view: State, spy: int, victim: int) -> float:
    return REMOVAL_ODDS[MOST_EDGE + edge_over(view, spy, victim), int(view.spies[victim].wounded)]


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
def mark_attacks(view: State, side: int, attacked: Array[bool]) -> None:
    for spy in range(side * SLOTS, (side + 1) * SLOTS):
        if view.spies[spy].status == Status.CHEQUERBOARD:
            for cell in range(SQUARES):
                if DISTANCE[view.spies[spy].cell, cell] == 1:
                    attacked[cell] = True
    for courier in range(side * COURIERS, (side + 1) * COURIERS):
        if view.couriers[courier].cell != NONE:
            for lane in (0, 2):
                cell = courier_target(side, view.couriers[courier].cell, lane)
                if cell != NONE:
                    attacked[cell] = True


@rule
def look_around(view: State, outlook: Outlook) -> None:
    side, enemy = view.viewer + 0, 1 - view.viewer
    for slot in range(SLOTS):
        if view.spies[enemy * SLOTS + slot].status == Status.HIDDEN:
            spread(view, enemy * SLOTS + slot, outlook.ambush)
        if view.spies[side * SLOTS + slot].status == Status.PRISONER:
            spread(view, side * SLOTS + slot, outlook.rescue)
        for site in range(SITES):
            outlook.worth[slot * SITES + site] = mission_worth(view, side * SLOTS + slot, site)
    friends = friendly_squares(view, side)
    for cell in range(SQUARES):
        outlook.friends[cell] = holds(friends, cell)
    mark_attacks(view, enemy, outlook.attacked)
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
def goal_pull(view: State, outlook: Outlook, spy: int, cell: int) -> float:
    """The worth of a spy's best mission, less for each step away and for a friend that is there first."""
    pull, own_square = 0.0, map_square(view, spy)
    for site in range(SITES):
        goal = MISSION_SQUARE[spy // SLOTS, site]
        worth = outlook.worth[spy % SLOTS * SITES + site] * FALLOFF[DISTANCE[cell, goal]]
        pull = max(pull, worth * (0.3 if outlook.friends[goal] and goal != own_square else 1.0))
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
def prey_and_danger(view: State, spy: int, cell: int) -> tuple[float, float]:
    """On the map: the best odds over an enemy, less with distance, and the worst risk from one in reach."""
    enemy_side, prey, danger = 1 - spy // SLOTS, 0.0, 0.0
    for enemy in range(enemy_side * SLOTS, (enemy_side + 1) * SLOTS):
        if view.spies[enemy].status != Status.MAP:
            continue
        foe, distance = foe_of(view, enemy), DISTANCE[cell, view.spies[enemy].cell]
        if foe == NONE or foe == spy:
            risk = removal_odds(view, enemy, spy)
            prey = max(prey, (removal_odds(view, spy, enemy) - risk) * FALLOFF[distance])
            danger = max(danger, risk if distance <= 1 else 0.0)
    return prey, danger


@rule
def nearest_spy(view: State, side: int, cell: int, apart_from: int) -> int:
    """The distance on the map to the nearest spy of a side that the viewer can place."""
    nearest = FAR + 0
    for spy in range(side * SLOTS, (side + 1) * SLOTS):
        if spy != apart_from and map_square(view, spy) != NONE:
            nearest = min(nearest, DISTANCE[cell, map_square(view, spy)])
    return nearest


@rule
def nearest_mission(side: int, cell: int) -> int:
    nearest = FAR + 0
    for site in range(SITES):
        nearest = min(nearest, DISTANCE[cell, MISSION_SQUARE[side, site]])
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
