"""The `choices` part: a row for each legal action. No feature names a cell, so rows suit any map."""

from __future__ import annotations

from enum import IntEnum

from ...core import NONE, Features, FloatRows, Floats, Moves, clamp, local, rule
from ..heuristics.analysis import FAR, Outlook, add_support, field_of_fire, survey
from ..heuristics.forecast import Forecast, chance_at, foresee, is_prize, nearest_man
from ..heuristics.odds import best_shot, best_throw
from ..rules.actions import Verb
from ..rules.grid import column_of, distance, friends_beside, is_trench, man_at, neighbour, row_of
from ..rules.jobs import casualty_at
from ..rules.movement import is_slow
from ..rules.state import (
    SURPRISE_KINDS,
    Decision,
    Direction,
    Gear,
    Grenade,
    Scenario,
    State,
    Status,
    Surprise,
    Terrain,
    Weapon,
)


class Kind(IntEnum):
    WAIT = 0
    MOVE = 1
    FIRE = 2
    FLAME = 3
    PRIME = 4
    THROW = 5
    CUT = 6
    CLEAR = 7
    RELOAD = 8
    TAKE = 9
    DROP = 10
    PLACE = 11


KIND_OF_VERB = (
    Kind.WAIT,
    Kind.MOVE,
    Kind.MOVE,
    Kind.FIRE,
    Kind.FIRE,
    Kind.FLAME,
    Kind.PRIME,
    Kind.THROW,
    Kind.CUT,
    Kind.CLEAR,
    Kind.RELOAD,
    Kind.TAKE,
    Kind.TAKE,
    Kind.DROP,
    Kind.DROP,
    Kind.PLACE,
)

CHOICES = Features()
add = CHOICES.add

KIND = add("kind", "What the action is. `place` names a cell", Kind)
GAS_ITEM = add("item.gas", "The item primed, thrown, taken or dropped is a gas grenade")
HEAVY_ITEM = add("item.heavy", "It is a sack or a flamethrower")
CHANCE = add("chance", "The chance that the action's own roll succeeds")
GAIN = add("gain", "Expected harm to the enemy: 1 for a man down, a half for a first wound")
LOSS = add("loss", "Expected harm to the man and his friends, from scatter, mines or melee")
LIKELY = add(
    "likely",
    "Expected over wire and tokens: steps saved, over 2; fire faced",
    ("progress", "fire"),
    signed=True,
)
ENEMY = add("target", "The enemy aimed at or charged", ("present", "wounded", "primed", "heavy", "to_act"))
EAST = add("focus.east", "Columns from the man to the cell that the action aims at, over 4", signed=True)
REACH = add("focus.distance", "Steps to that cell, over 6")
WIRE = add("focus.wire", "It holds wire")
GREEN = add("focus.green", "It is a green cell", ("theirs", "ours"))
TOKEN = add("focus.token", "The chance of each token there, or the token being laid", Surprise)
OPENS = add("focus.progress", "How much nearer to his goal it is than he is, over 4", signed=True)
SUPPORT = add("focus.support", "Harm from his friends' shots that cross it or end in it")
DETOUR = add("focus.traffic", "For `place`: 1 on the attacker's shortest way to a green cell, less off it")
APPROACH = add("focus.approach", "For `place`: the attacker's steps to it, over 12")
ADVANCE = add("stand.column", "Where the man will stand (with no man, the cell named): 0 west, 1 east")
FLANK = add("stand.flank", "0 in the middle row, 1 at an edge")
TRENCH = add("stand.trench", "It is a trench")
BLUE = add("stand.blue", "It is a blue cell")
LOOT = add("stand.finds", "What lies there", ("gear", "casualty"))
EXPOSURE = add("stand.fire", "Harm from one action of every enemy with a line to it")
RELIEF = add("stand.fire_change", "That, less the same where he is now", signed=True)
PRIMED = add("stand.primed", "Harm from primed enemy grenades that reach it")
GRENADIERS = add("stand.grenadiers", "Enemies in reach who have a grenade to prime, over 2")
CHARGERS = add("stand.chargers", "Enemies who could enter it in one move, over 2")
MASKED = add("stand.masks", "Harm from his friends' shots that he would block there")
OUTGUNNED = add("stand.outgunned", "`stand.fire` less `stand.shot`; 0 in a melee or if laden", signed=True)
SHOT = add("stand.shot", "The most harm he could do from there by fire")
THROW = add("stand.throw", "The most he could gain from there by a grenade")
FIELD = add("stand.field", "Cells without shelter to its west, over 8")
ROUTE = add("stand.route", "Steps to his goal, over 12: a green cell to win, a casualty, or home if laden")
PROGRESS = add("stand.progress", "Steps saved on that route, over 2", signed=True)
IN_TIME = add("stand.in_time", "Turns to spare on reaching that goal, over 4", signed=True)
PRIZES = add("stand.greens", "Green cells within 2 steps, over 3", ("theirs", "ours", "ours_threatened"))
NEAR_ENEMY = add("stand.enemy", "Closeness of the nearest enemy: 1 in the cell, 0 from 8 steps")
NEAR_FRIEND = add("stand.friend", "Closeness of the nearest friend")
FRIENDS = add("stand.friends", "Friends in the four neighbouring cells, over 2")
OFFICER = add("stand.officer", "His officer is in one of them")
BESIDE = add("stand.beside", "Neighbouring cells with each, over 2", ("wire", "token", "gas", "trench"))


@rule
def describe_action(view: State, scenario: Scenario, forecast: Forecast, row: Floats) -> None:
    verb, item = forecast.verb, NONE
    row[KIND + KIND_OF_VERB[verb]] = 1
    if verb == Verb.PRIME or verb == Verb.PICK_UP or verb == Verb.DROP:
        item = forecast.argument
    elif verb == Verb.THROW:
        item = view.men[view.actor].primed
    row[GAS_ITEM] = item == Grenade.GAS_GRENADE
    row[HEAVY_ITEM] = item == Grenade.SACK or item == Gear.FLAMETHROWER
    row[CHANCE], row[GAIN], row[LOSS] = forecast.chance, min(forecast.gain, 1.0), min(forecast.loss, 1.0)
    if forecast.target != NONE:
        enemy = view.men[forecast.target]
        row[ENEMY] = 1
        row[ENEMY + 1] = enemy.wounded
        row[ENEMY + 2] = enemy.primed != NONE
        gunner = scenario.firearms[forecast.target] == Weapon.MACHINE_GUN
        row[ENEMY + 3] = gunner or enemy.gear[Gear.FLAMETHROWER] > 0
        row[ENEMY + 4] = enemy.ready


@rule
def describe_upshots(outlook: Outlook, forecast: Forecast, here: int, row: Floats) -> None:
    progress = fire = 0.0
    for upshot in range(forecast.upshots):
        progress += forecast.odds[upshot] * (outlook.route[here] - outlook.route[forecast.ends[upshot]])
        fire += forecast.odds[upshot] * outlook.fire[forecast.ends[upshot]]
    row[LIKELY], row[LIKELY + 1] = clamp(progress / 2), clamp(fire)


@rule
def describe_focus(
    view: State, scenario: Scenario, outlook: Outlook, here: int, cell: int, row: Floats
) -> None:
    row[SUPPORT] = min(outlook.support[cell], 1.0)
    row[WIRE] = view.terrain[cell] == Terrain.WIRE
    if view.terrain[cell] == Terrain.GREEN:
        row[GREEN + int(not is_prize(view, view.seat, cell))] = 1
    if view.decision == Decision.LAY:
        row[TOKEN + view.faces[view.laid]] = 1
    elif view.token_at[cell] != NONE:
        for kind in range(SURPRISE_KINDS):
            row[TOKEN + kind] = chance_at(view, scenario, cell, kind)
    if here == NONE:
        row[DETOUR] = 1 / (1 + outlook.approach[cell] + outlook.route[cell] - outlook.shortest)
        row[APPROACH] = min(outlook.approach[cell] / 12, 1.0)
    else:
        row[EAST] = clamp((column_of(cell) - column_of(here)) / 4)
        row[REACH] = min(distance(here, cell) / 6, 1.0)
        row[OPENS] = clamp((outlook.route[here] - outlook.route[cell]) / 4)


@rule
def describe_ground(view: State, scenario: Scenario, outlook: Outlook, cell: int, row: Floats) -> None:
    row[ADVANCE] = column_of(cell) / (scenario.columns - 1)
    row[FLANK] = abs(2 * row_of(cell) / (scenario.rows - 1) - 1)
    row[TRENCH] = is_trench(view, cell)
    row[BLUE] = view.terrain[cell] == Terrain.BLUE
    row[FIELD] = min(field_of_fire(view, scenario, cell, Direction.WEST) / 8, 1.0)
    for index in range(view.dropped_count):
        if view.dropped[index].cell == cell:
            row[LOOT] = 1
    row[LOOT + 1] = casualty_at(view, scenario, cell) != NONE
    for index in range(view.green_count):
        green = view.greens[index]
        if distance(cell, green) <= 2:
            ours = not is_prize(view, view.seat, green)
            row[PRIZES + int(ours)] += 1 / 3
            if ours and outlook.chargers[green] > 0:
                row[PRIZES + 2] += 1 / 3
    for direction in range(4):
        beside = neighbour(scenario, cell, direction)
        if beside != NONE:
            row[BESIDE] += 0.5 * (view.terrain[beside] == Terrain.WIRE)
            row[BESIDE + 1] += 0.5 * (view.token_at[beside] != NONE)
            row[BESIDE + 2] += 0.5 * view.gassed[beside]
            row[BESIDE + 3] += 0.5 * is_trench(view, beside)
    for feature in range(3):
        row[PRIZES + feature] = min(row[PRIZES + feature], 1.0)
    for feature in range(4):
        row[BESIDE + feature] = min(row[BESIDE + feature], 1.0)


@rule
def describe_stand(
    view: State, scenario: Scenario, outlook: Outlook, here: int, cell: int, row: Floats
) -> None:
    describe_ground(view, scenario, outlook, cell, row)
    row[EXPOSURE], row[PRIMED] = min(outlook.fire[cell], 1.0), min(outlook.primed[cell], 1.0)
    row[GRENADIERS] = min(outlook.grenadiers[cell] / 2, 1.0)
    row[CHARGERS] = min(outlook.chargers[cell] / 2, 1.0)
    row[ROUTE] = min(outlook.route[cell] / 12, 1.0)
    if outlook.route[cell] < FAR:
        pace = 1 if view.actor != NONE and is_slow(view, scenario, view.actor) else 2
        row[IN_TIME] = clamp((scenario.turns - view.turn - outlook.route[cell] / pace) / 4)
    row[NEAR_ENEMY] = max(1 - nearest_man(view, 1 - view.seat, cell) / 8, 0.0)
    row[NEAR_FRIEND] = max(1 - nearest_man(view, view.seat, cell) / 8, 0.0)
    if here != NONE:
        row[RELIEF] = clamp(outlook.fire[cell] - outlook.fire[here])
        row[PROGRESS] = clamp((outlook.route[here] - outlook.route[cell]) / 2)
    if view.actor != NONE:
        row[SHOT] = best_shot(view, scenario, view.actor, cell)
        row[MASKED] = min(outlook.support[cell], 1.0)
        if man_at(view, 1 - view.seat, cell) == NONE and view.men[view.actor].carrying == NONE:
            row[OUTGUNNED] = row[EXPOSURE] - row[SHOT]
        row[THROW] = min(best_throw(view, scenario, view.actor, cell), 1.0)
        row[FRIENDS] = min(friends_beside(view, scenario, view.actor, cell) / 2, 1.0)
        officer = scenario.officers[view.seat]
        if officer != NONE and officer != view.actor and view.men[officer].status == Status.STANDING:
            row[OFFICER] = distance(cell, view.men[officer].cell) == 1


@rule
def choices(view: State, scenario: Scenario, moves: Moves, out: FloatRows) -> None:
    outlook, forecast = local(Outlook), local(Forecast)
    survey(view, scenario, outlook)
    add_support(view, scenario, outlook)
    here = NONE if view.actor == NONE else view.men[view.actor].cell
    staying = NONE
    for index in range(moves.count):
        foresee(view, scenario, moves.actions[index], forecast)
        describe_action(view, scenario, forecast, out[index])
        describe_focus(view, scenario, outlook, here, forecast.focus, out[index])
        if here != NONE:
            describe_upshots(outlook, forecast, here, out[index])
        # All actions that leave him where he is share the `stand` features, which come last.
        if forecast.stand == here and staying != NONE:
            for feature in range(ADVANCE, out.shape[1]):
                out[index, feature] = out[staying, feature]
        else:
            describe_stand(view, scenario, outlook, here, forecast.stand, out[index])
            staying = index if forecast.stand == here else staying
