"""The `choices` part: a row for each legal action. The scripted agent scores the same rows."""

from __future__ import annotations

from enum import IntEnum
from typing import Any

from ...core import NONE, Features, FloatRows, Moves, local, rule, scratch_floats
from ..heuristics.analysis import (
    Outlook,
    best_target,
    edge_over,
    goal_pull,
    habit_of,
    has_asked,
    is_covered,
    look_around,
    menace_of,
    mission_odds,
    nearest_spy,
    prey_and_danger,
    removal_odds,
    stance_share,
)
from ..heuristics.odds import MOST_EDGE
from ..rules.actions import (
    CROSS,
    FIGHT,
    FIRST_COURIER,
    FIRST_SITE,
    FIRST_SLOT,
    FIRST_SQUARE,
    FIRST_STANCE,
    MISSION,
    NO,
    PASS,
    RETURN,
    YES,
    split_courier_move,
    split_order,
)
from ..rules.captives import CAPTURE_POINTS
from ..rules.chequerboard import courier_target
from ..rules.deception import site_in_question
from ..rules.geography import (
    ADVANCE,
    ALLIED,
    DISTANCE,
    FAR,
    GERMAN,
    GROUND,
    MISSION_DISTANCE,
    MISSION_SITE,
    MISSION_SQUARE,
    NEIGHBOUR,
    SITES,
    WIDTH,
)
from ..rules.inference import (
    EVIDENCE_SIZE,
    chance_turned,
    conclude,
    era_of,
    site_belief,
    times_told,
    weigh_answer,
    weigh_answers,
    weigh_vettings,
)
from ..rules.pieces import courier_at, foe_of, is_free, map_square, spy_at, strength_of
from ..rules.state import RANKED, SLOTS, STANCES, Belief, Decision, Scenario, State, Status
from ..rules.victory import guesses_that_count

Row = Any
"""One row: an array of floats."""


class Kind(IntEnum):
    PASS = 0
    STEP = 1
    MISSION = 2
    FIGHT = 3
    CROSS = 4
    RETURN = 5
    CHEQUERBOARD_STEP = 6
    COURIER = 7
    SQUARE = 8
    SITE = 9
    SLOT = 10
    SHOOT = 11
    SEIZE = 12
    FLEE = 13
    NO = 14
    YES = 15


CHOICES = Features()
KIND = CHOICES.add("kind", "What the action is", Kind)
IS_GERMAN = CHOICES.add("german", "The seat is the German")
SPY_STRENGTH = CHOICES.add("strength", "Of the spy concerned, over 2; average if unknown")
WOUNDED = CHOICES.add("wounded", "The spy is wounded")
HIDDEN = CHOICES.add("hidden", "The spy is hidden")
ODDS = CHOICES.add("mission_odds", "The spy's chance on a mission; 0 if it is dead or held")
TURNED = CHOICES.add("turned", "The chance that the German spy concerned, friend or foe, is turned")
COLUMN = CHOICES.add("advance", "Columns from the seat's own edge to the target square, over 5")
ROW = CHOICES.add("row", "The target square's row, from 0 to 1")
ABROAD = CHOICES.add("enemy_ground", "The square is enemy ground")
GOAL = CHOICES.add("goal", "The worth of the spy's best mission, less with distance from the square")
GOAL_GAIN = CHOICES.add("goal_gain", "The change in `goal`", signed=True)
KEY = CHOICES.add("key_distance", "To the true site, or for the German to the likeliest site's port, over 5")
KEY_GAIN = CHOICES.add("key_gain", "Steps gained towards that square, while it is unsurveyed", signed=True)
GUARD = CHOICES.add("guard_distance", "To the nearest enemy mission square, over 5")
FRIEND = CHOICES.add("friend_distance", "To the nearest other friend on the map, over 5")
ENEMY = CHOICES.add("enemy_distance", "To the nearest enemy in view on the map, over 5")
PREY = CHOICES.add("prey", "The spy's best advantage over an enemy in view, less with distance")
PREY_GAIN = CHOICES.add("prey_gain", "The change in `prey`", signed=True)
DANGER = CHOICES.add("danger", "The worst chance that an enemy in reach of the square removes the spy")
DANGER_NOW = CHOICES.add("danger_now", "The same where the spy stands")
AMBUSH = CHOICES.add("ambush", "The chance of meeting a hidden enemy, roughly")
RESCUE = CHOICES.add("rescue", "The chance of finding a prison, roughly, times 8")
FIGHTS = CHOICES.add("fights", "The action starts a fight with an enemy in view, or is part of one")
EDGE = CHOICES.add("edge", "Strength less wound, minus the foe's, over 3", signed=True)
FOE_WOUNDED = CHOICES.add("foe_wounded", "The foe is wounded")
WIN_ODDS = CHOICES.add("win_odds", "The chance to kill or capture the foe in one round")
LOSS_ODDS = CHOICES.add("loss_odds", "The foe's chance to do so")
MENACE = CHOICES.add("menace", "How near the foe, the courier taken or the German spy named is to scoring")
TAKES_SPY = CHOICES.add("takes_spy", "It takes a spy on the chequerboard")
TAKES_COURIER = CHOICES.add("takes_courier", "It takes a courier")
EXPOSED = CHOICES.add("exposed", "The enemy could take the piece where it goes on the chequerboard")
EXPOSED_NOW = CHOICES.add("exposed_now", "The enemy could take it where it stands")
EXPOSED_AT_ONCE = CHOICES.add("exposed_at_once", "He could take it where it goes, before this phase ends")
COVERED = CHOICES.add("covered", "A friend could take back")
THREATENS = CHOICES.add("threatens", "What it would attack: 1 for a spy, less for a courier")
POINTS = CHOICES.add("points", "The points that it scores at once, on average, over 2")
WORTH = CHOICES.add("worth", "Of the mission here: a point, and news. Of a stance: its share in a sound mix")
HABITS = CHOICES.add(
    "habit",
    "The seat's of this stance, and the foe's of those that it beats and loses to",
    ("own", "beaten", "beating"),
)
BELIEF = CHOICES.add("belief", "The German's belief in the site concerned, as far as the seat can tell")
BELIEF_IF_LYING = CHOICES.add("belief_if_lying", "At D-Day: that belief, if turned spies are mostly lied to")
TRUE_SITE = CHOICES.add("true_site", "It is the true site; Allies only")
SURVEYED = CHOICES.add("surveyed", "The site has been surveyed")
OBSERVED = CHOICES.add("observed", "Its port has been observed")
TOLD_YES = CHOICES.add(
    "told_yes", "Spies told yes about the site, or sites that the spy named was told, over 3"
)
TOLD_NO = CHOICES.add("told_no", "The same for no")
ASKED = CHOICES.add("asked", "This spy has asked about this site before")
COUNTS = CHOICES.add("counts", "This place in the ranking counts if the site is the true one")
SPARE = CHOICES.add("spare", "It is the likeliest unsurveyed site, and would still count in the next place")
LIE = CHOICES.add("lie", "The answer is a lie")
CONTRADICTS = CHOICES.add("contradicts", "The answer contradicts what this spy was told before")
BELIEF_AFTER = CHOICES.add("belief_after", "The public belief in the true site after the answer")
SUSPICION = CHOICES.add("suspicion", "The public chance that the spy is turned, after any answer")
WIDTH_OF_ROW = len(CHOICES)
LIARS_HONESTY = 0.15


@rule
def add_spy(view: State, spy: int, row: Row) -> None:
    row[SPY_STRENGTH] = strength_of(view, spy) / 2
    row[WOUNDED] = view.spies[spy].wounded
    row[HIDDEN] = view.spies[spy].status == Status.HIDDEN
    row[ODDS] = mission_odds(view, spy) if is_free(view, spy) else 0.0
    if spy // SLOTS == GERMAN:
        row[TURNED] = chance_turned(view, spy % SLOTS)
        row[SUSPICION] = view.public_belief.turned[spy % SLOTS]


@rule
def add_site(view: State, site: int, row: Row) -> None:
    row[BELIEF] = site_belief(view, site)
    row[TRUE_SITE] = view.site == site
    row[SURVEYED] = view.sides[ALLIED].missions[site]
    row[OBSERVED] = view.sides[GERMAN].missions[site]
    yes, no = 0, 0
    for slot in range(SLOTS):
        yes += int(times_told(view, slot, site, True) > 0)
        no += int(times_told(view, slot, site, False) > 0)
    row[TOLD_YES], row[TOLD_NO] = min(yes / 3, 1.0), min(no / 3, 1.0)


@rule
def add_fight(view: State, spy: int, foe: int, row: Row) -> None:
    row[FIGHTS] = 1
    row[EDGE] = edge_over(view, spy, foe) / MOST_EDGE
    row[FOE_WOUNDED] = view.spies[foe].wounded
    row[WIN_ODDS], row[LOSS_ODDS] = removal_odds(view, spy, foe), removal_odds(view, foe, spy)
    row[MENACE] = menace_of(view, foe, view.spies[foe].cell)
    if foe // SLOTS == GERMAN:
        row[TURNED] = chance_turned(view, foe % SLOTS)


@rule
def add_square(view: State, cell: int, row: Row) -> None:
    row[COLUMN] = ADVANCE[view.viewer, cell] / FAR
    row[ROW] = cell // WIDTH / FAR
    row[ABROAD] = GROUND[cell] == 1 - view.viewer
    row[GUARD] = MISSION_DISTANCE[1 - view.viewer, cell] / FAR


@rule
def add_journey(view: State, outlook: Outlook, spy: int, origin: int, cell: int, row: Row) -> None:
    """What the map holds for a spy that goes from one square to another, or stays."""
    side = spy // SLOTS
    add_spy(view, spy, row)
    add_square(view, cell, row)
    goal = goal_pull(outlook, spy, cell)
    prey, danger = prey_and_danger(outlook, spy, cell)
    row[GOAL], row[PREY], row[DANGER], row[DANGER_NOW] = goal, prey, danger, danger
    key_site = view.site if side == ALLIED else outlook.likeliest
    key = MISSION_SQUARE[side, key_site]
    row[KEY] = DISTANCE[cell, key] / FAR
    row[FRIEND] = nearest_spy(outlook, side, cell, spy) / FAR
    row[ENEMY] = nearest_spy(outlook, 1 - side, cell, NONE) / FAR
    if origin != cell:
        prey_now, row[DANGER_NOW] = prey_and_danger(outlook, spy, origin)
        row[GOAL_GAIN], row[PREY_GAIN] = goal - goal_pull(outlook, spy, origin), prey - prey_now
        if side == GERMAN or not view.sides[ALLIED].missions[key_site]:
            row[KEY_GAIN] = DISTANCE[origin, key] - DISTANCE[cell, key]
    if MISSION_SITE[side, cell] != NONE:
        add_site(view, MISSION_SITE[side, cell], row)
        row[WORTH] = outlook.worth[spy % SLOTS * SITES + MISSION_SITE[side, cell]]
        row[ASKED] = side == GERMAN and has_asked(view, spy % SLOTS, MISSION_SITE[side, cell])


@rule
def add_chequerboard_move(
    view: State, outlook: Outlook, origin: int, cell: int, is_spy: bool, row: Row
) -> None:
    side, enemy = view.viewer, 1 - view.viewer
    row[EXPOSED], row[EXPOSED_AT_ONCE] = outlook.attacked[cell], outlook.attacked_at_once[cell]
    row[EXPOSED_NOW] = origin != cell and outlook.attacked[origin] != 0
    row[COVERED] = is_covered(view, side, cell, origin)
    row[THREATENS] = best_target(view, side, cell, is_spy)
    if courier_at(view, enemy, cell) != NONE:
        row[TAKES_COURIER], row[MENACE] = 1, (1 + ADVANCE[enemy, cell]) / FAR
    elif spy_at(view, enemy, cell, Status.CHEQUERBOARD) != NONE:
        row[TAKES_SPY], row[POINTS] = 1, CAPTURE_POINTS / 2


@rule
def add_order(view: State, outlook: Outlook, spy: int, order: int, row: Row) -> None:
    side, on_chequerboard = spy // SLOTS, view.spies[spy].status == Status.CHEQUERBOARD
    origin = view.spies[spy].cell if on_chequerboard else map_square(view, spy)
    cell = NEIGHBOUR[origin, order] if order < MISSION else origin
    add_journey(view, outlook, spy, origin, cell, row)
    if order == CROSS or (on_chequerboard and order != RETURN):
        row[KIND + (Kind.CROSS if order == CROSS else Kind.CHEQUERBOARD_STEP)] = 1
        add_chequerboard_move(view, outlook, origin, cell, True, row)
        return
    row[AMBUSH] = min(outlook.ambush[cell], 1.0)
    if order == MISSION:
        row[KIND + Kind.MISSION] = 1
        row[POINTS] = 0.0 if view.sides[side].missions[MISSION_SITE[side, cell]] else row[ODDS] / 2
    elif order == RETURN:
        row[KIND + Kind.RETURN], row[EXPOSED_NOW] = 1, outlook.attacked[cell]
        row[THREATENS] = best_target(view, side, cell, True)
    else:
        row[KIND + (Kind.FIGHT if order == FIGHT else Kind.STEP)] = 1
        row[RESCUE] = 0.0 if order == FIGHT else min(8 * outlook.rescue[cell], 1.0)
        if spy_at(view, 1 - side, cell) != NONE:
            add_fight(view, spy, spy_at(view, 1 - side, cell), row)


@rule
def add_courier_move(view: State, outlook: Outlook, courier: int, lane: int, row: Row) -> None:
    origin = view.couriers[courier].cell
    cell = courier_target(view.viewer, origin, lane)
    row[KIND + Kind.COURIER] = 1
    add_square(view, cell, row)
    add_chequerboard_move(view, outlook, origin, cell, False, row)
    if ADVANCE[view.viewer, cell] == FAR:
        row[EXPOSED], row[EXPOSED_AT_ONCE], row[POINTS] = 0, 0, min(row[POINTS] + 0.5, 1.0)


@rule
def add_placement(view: State, outlook: Outlook, cell: int, row: Row) -> None:
    row[KIND + Kind.SQUARE] = 1
    if view.decision == Decision.JAIL:
        add_square(view, cell, row)
        row[FRIEND] = nearest_spy(outlook, view.viewer, cell, NONE) / FAR
        row[ENEMY] = nearest_spy(outlook, 1 - view.viewer, cell, NONE) / FAR
    else:
        add_journey(view, outlook, view.subject, cell, cell, row)
        row[AMBUSH] = min(outlook.ambush[cell], 1.0)


@rule
def add_named_site(view: State, scenario: Scenario, outlook: Outlook, site: int, row: Row) -> None:
    row[KIND + Kind.SITE] = 1
    add_square(view, MISSION_SQUARE[ALLIED, site], row)
    add_site(view, site, row)
    if view.decision == Decision.RANK:
        guesses = min(guesses_that_count(view, site), RANKED)
        row[COUNTS] = view.ranked < guesses
        row[SPARE] = site == outlook.likeliest_unsurveyed and view.ranked + 1 < guesses
        evidence, if_lying = scratch_floats(EVIDENCE_SIZE), local(Belief)
        weigh_answers(view, evidence, LIARS_HONESTY)
        weigh_vettings(view, evidence)
        conclude(evidence, scenario.turned_at_set_up, era_of(view, scenario), if_lying)
        row[BELIEF_IF_LYING] = if_lying.site[site]


@rule
def add_named_spy(view: State, slot: int, row: Row) -> None:
    spy, yes, no = GERMAN * SLOTS + slot, 0, 0
    row[KIND + Kind.SLOT] = 1
    add_spy(view, spy, row)
    for site in range(SITES):
        yes += int(times_told(view, slot, site, True) > 0)
        no += int(times_told(view, slot, site, False) > 0)
    row[TOLD_YES], row[TOLD_NO] = min(yes / 3, 1.0), min(no / 3, 1.0)
    cell = map_square(view, spy)
    if cell != NONE:
        row[MENACE] = menace_of(view, spy, cell)
        row[GUARD] = MISSION_DISTANCE[GERMAN, cell] / FAR
        if view.viewer == ALLIED:
            row[KEY] = DISTANCE[cell, MISSION_SQUARE[GERMAN, view.site]] / FAR


@rule
def add_stance(view: State, outlook: Outlook, stance: int, row: Row) -> None:
    spy, cell = view.subject, view.spies[view.subject].cell
    row[KIND + Kind.SHOOT + stance] = 1
    add_journey(view, outlook, spy, cell, cell, row)
    add_fight(view, spy, foe_of(view, spy), row)
    row[WORTH], row[HABITS] = stance_share(view, spy, stance), habit_of(view, view.viewer, stance)
    for later in (1, 2):
        row[HABITS + later] = habit_of(view, 1 - view.viewer, (stance + later) % STANCES)


@rule
def add_answer(view: State, scenario: Scenario, yes: bool, row: Row) -> None:
    site, slot, era = site_in_question(view), view.subject % SLOTS, era_of(view, scenario)
    row[KIND + (Kind.YES if yes else Kind.NO)] = 1
    add_spy(view, view.subject, row)
    add_site(view, site, row)
    row[ASKED], row[LIE] = has_asked(view, slot, site), yes != (site == view.site)
    row[CONTRADICTS] = times_told(view, slot, site, not yes) > 0
    for other in range(SITES):
        if yes and other != site and times_told(view, slot, other, True) > 0:
            row[CONTRADICTS] = 1
    evidence, after = scratch_floats(EVIDENCE_SIZE), local(Belief)
    weigh_answers(view, evidence)
    if times_told(view, slot, site, yes) == 0:
        weigh_answer(evidence, slot, site, yes, era)
    conclude(evidence, scenario.turned_at_set_up, era, after)
    row[BELIEF_AFTER], row[SUSPICION] = after.site[view.site], after.turned[slot]


@rule
def appraise(view: State, scenario: Scenario, outlook: Outlook, action: int, row: Row) -> None:
    """Fill a row of zeros for one legal action."""
    row[IS_GERMAN] = view.viewer == GERMAN
    if action == PASS:
        row[KIND + Kind.PASS] = 1
    elif action < FIRST_COURIER:
        spy, order = split_order(view.viewer, action)
        add_order(view, outlook, spy, order, row)
    elif action < FIRST_SQUARE:
        courier, lane = split_courier_move(view.viewer, action)
        add_courier_move(view, outlook, courier, lane, row)
    elif action < FIRST_SITE:
        add_placement(view, outlook, action - FIRST_SQUARE, row)
    elif action < FIRST_SLOT:
        add_named_site(view, scenario, outlook, action - FIRST_SITE, row)
    elif action < FIRST_STANCE:
        add_named_spy(view, action - FIRST_SLOT, row)
    elif action < NO:
        add_stance(view, outlook, action - FIRST_STANCE, row)
    else:
        add_answer(view, scenario, action == YES, row)


@rule
def choices(view: State, scenario: Scenario, moves: Moves, out: FloatRows) -> None:
    outlook = local(Outlook)
    look_around(view, outlook)
    for index in range(moves.count):
        appraise(view, scenario, outlook, moves.actions[index], out[index])
