"""What a seat works out once for a decision: its goals, and the threats to and from its pieces."""

from __future__ import annotations

import numpy as np

from ...core import NONE, Array, Record, many, number, rule
from ..rules import boards
from ..rules.boards import ADVANCE, ALLIED, DISTANCE, GERMAN, MISSION_SQUARE, SITES, SQUARES, WIDTH, holds
from ..rules.inference import times_told
from ..rules.pieces import foe_of, friendly_squares, is_free, map_square, may_conceal, visible_squares
from ..rules.state import COURIERS, SLOTS, SPIES, Decision, Stance, State, Status
from .odds import chance_turned, mission_odds, removal_odds, site_belief

PRIOR_STANCES = 3
FALLOFF = np.array([0.7**distance for distance in range(WIDTH)])


class Analysis(Record):
    """What all the actions of one decision have in common."""

    ambush: Array[float] = many(SQUARES)
    rescue: Array[float] = many(SQUARES)
    """By square: the hidden enemies, and the jailed friends, to be expected there."""
    worth: Array[float] = many(SLOTS * SITES)
    goal: Array[float] = many(SLOTS * SITES)
    """Both by own slot and site: `mission_worth`, and the same but less where a friend is there first."""
    squares: Array[int] = many(SPIES)
    """On the map, or NONE."""
    advantage: Array[float] = many(SLOTS * SLOTS)
    risk: Array[float] = many(SLOTS * SLOTS)
    """Both by own slot and enemy slot. They are 0 for an enemy that cannot be fought."""
    attacked: int = number(0, 2**SQUARES - 1)
    attacked_at_once: int = number(0, 2**SQUARES - 1)
    """Sets of chequerboard squares: by the enemy, and by his pieces that may still act in this phase."""
    likeliest: int
    likeliest_unsurveyed: int


@rule
def habit_of(view: State, side: int, stance: int) -> float:
    """The share of a side's stances that were this one, counting a few more that were not."""
    shown = view.sides[side].stances
    return shown[stance] / (shown[Stance.SHOOT] + shown[Stance.SEIZE] + shown[Stance.FLEE] + PRIOR_STANCES)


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
def add_chances(view: State, spy: int, chances: Array[float]) -> None:
    """Share one spy that is out of sight evenly among the squares where it may be."""
    count = 0
    for cell in range(SQUARES):
        count += int(may_conceal(view, spy, cell))
    for cell in range(SQUARES):
        if may_conceal(view, spy, cell):
            chances[cell] += 1 / count


@rule
def attacked_squares(view: State, side: int, ready_only: bool, apart_from: int = NONE) -> int:
    """Where a side could take on the chequerboard, without its piece on the square `apart_from`."""
    squares = 0
    for index in range(side * SLOTS, (side + 1) * SLOTS):
        spy = view.spies[index]
        if spy.status == Status.CHEQUERBOARD and spy.cell != apart_from and not (ready_only and spy.acted):
            squares |= boards.SPY_ATTACKS[spy.cell]
    for index in range(side * COURIERS, (side + 1) * COURIERS):
        courier = view.couriers[index]
        if courier.cell != NONE and courier.cell != apart_from and not (ready_only and courier.acted):
            squares |= boards.COURIER_ATTACKS[side, courier.cell]
    return squares


@rule
def analyse_spy(view: State, spy: int, analysis: Analysis) -> None:
    """One of the viewer's spies against each mission, and each enemy in view."""
    side, slot, friends = spy // SLOTS, spy % SLOTS, friendly_squares(view, spy // SLOTS)
    for site in range(SITES):
        square, worth = MISSION_SQUARE[side, site], mission_worth(view, spy, site)
        taken = holds(friends, square) and square != map_square(view, spy)
        analysis.worth[slot * SITES + site] = worth
        analysis.goal[slot * SITES + site] = 0.3 * worth if taken else worth
    for enemy in range((1 - side) * SLOTS, (2 - side) * SLOTS):
        if view.spies[enemy].status == Status.MAP and foe_of(view, enemy) in (NONE, spy):
            risk = removal_odds(view, enemy, spy)
            analysis.risk[slot * SLOTS + enemy % SLOTS] = risk
            analysis.advantage[slot * SLOTS + enemy % SLOTS] = removal_odds(view, spy, enemy) - risk


@rule
def analyse(view: State, analysis: Analysis) -> None:
    side, enemy = view.viewer, 1 - view.viewer
    for spy in range(SPIES):
        analysis.squares[spy] = map_square(view, spy)
    for slot in range(SLOTS):
        if view.spies[enemy * SLOTS + slot].status == Status.HIDDEN:
            add_chances(view, enemy * SLOTS + slot, analysis.ambush)
        if view.spies[side * SLOTS + slot].status == Status.PRISONER:
            add_chances(view, side * SLOTS + slot, analysis.rescue)
        if is_free(view, side * SLOTS + slot):
            analyse_spy(view, side * SLOTS + slot, analysis)
    if view.decision == Decision.CHEQUERBOARD:
        analysis.attacked = attacked_squares(view, enemy, ready_only=False)
        if view.actions_left > 1:
            analysis.attacked_at_once = attacked_squares(view, enemy, ready_only=True)
    analysis.likeliest, analysis.likeliest_unsurveyed = 0, NONE
    for site in range(SITES):
        belief, best = site_belief(view, site), analysis.likeliest_unsurveyed
        if belief > site_belief(view, analysis.likeliest):
            analysis.likeliest = site
        if not view.sides[ALLIED].missions[site] and (best == NONE or belief > site_belief(view, best)):
            analysis.likeliest_unsurveyed = site


@rule
def goal_of(analysis: Analysis, spy: int, cell: int) -> float:
    """The worth of a spy's best mission, less for each step away."""
    side, first, best = spy // SLOTS, spy % SLOTS * SITES, 0.0
    for site in range(SITES):
        best = max(best, analysis.goal[first + site] * FALLOFF[DISTANCE[cell, MISSION_SQUARE[side, site]]])
    return best


@rule
def menace_of(view: State, spy: int, cell: int) -> float:
    """How near a spy on this square is to a mission that would score, times its odds."""
    side, menace = spy // SLOTS, 0.0
    for site in range(SITES):
        if not view.sides[side].missions[site]:
            menace = max(menace, FALLOFF[DISTANCE[cell, MISSION_SQUARE[side, site]]])
    return menace * mission_odds(view, spy)


@rule
def prey_and_danger(analysis: Analysis, spy: int, cell: int) -> tuple[float, float]:
    """On the map: the best odds over an enemy, less with distance, and the worst risk from one in reach."""
    first_enemy, first, prey, danger = (1 - spy // SLOTS) * SLOTS, spy % SLOTS * SLOTS, 0.0, 0.0
    for slot in range(SLOTS):
        if analysis.squares[first_enemy + slot] != NONE:
            distance = DISTANCE[cell, analysis.squares[first_enemy + slot]]
            prey = max(prey, analysis.advantage[first + slot] * FALLOFF[distance])
            danger = max(danger, analysis.risk[first + slot] * (distance <= 1))
    return prey, danger


@rule
def nearest_spy(analysis: Analysis, side: int, cell: int, apart_from: int) -> int:
    """The distance on the map to the nearest spy of a side that the viewer can place."""
    nearest = boards.FAR
    for spy in range(side * SLOTS, (side + 1) * SLOTS):
        if spy != apart_from and analysis.squares[spy] != NONE:
            nearest = min(nearest, DISTANCE[cell, analysis.squares[spy]])
    return nearest


@rule
def threat_of(view: State, enemy: int, squares: int) -> float:
    """The best enemy on these squares of the chequerboard: 1 for a spy; for a courier less, by advance."""
    if visible_squares(view, enemy, Status.CHEQUERBOARD) & squares:
        return 1.0
    best = 0.0
    for courier in range(enemy * COURIERS, (enemy + 1) * COURIERS):
        target = view.couriers[courier].cell
        if target != NONE and holds(squares, target):
            best = max(best, (1 + ADVANCE[enemy, target]) / WIDTH)
    return best
