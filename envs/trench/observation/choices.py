"""The `choices` part: a row for each legal action. No feature names a cell, so rows suit any map."""

from __future__ import annotations

from enum import IntEnum

from ...core import NONE, Features, FloatRows, Floats, Moves, clamp, local, rule
from ..heuristics.analysis import FAR, Analysis, add_support, analyse, field_of_fire
from ..heuristics.forecast import Forecast, forecast_action, is_enemy_green, nearest_man
from ..heuristics.odds import best_shot, best_throw, token_chance
from ..rules.actions import Verb
from ..rules.cells import column_of, distance, friends_beside, is_trench, man_at, neighbour, row_of
from ..rules.fire import has_heavy_weapon
from ..rules.jobs import casualty_at
from ..rules.movement import is_slow
from ..rules.state import SURPRISE_KINDS, Decision, Gear, Grenade, Scenario, State, Status, Surprise, Terrain

Kind = IntEnum("Kind", "WAIT MOVE FIRE FLAME PRIME THROW CUT CLEAR RELOAD TAKE DROP PLACE", start=0)
Likely = IntEnum("Likely", "PROGRESS FIRE", start=0)
Target = IntEnum("Target", "PRESENT WOUNDED PRIMED HEAVY TO_ACT", start=0)
Green = IntEnum("Green", "THEIRS OURS OURS_THREATENED", start=0)
Finds = IntEnum("Finds", "GEAR CASUALTY", start=0)
Beside = IntEnum("Beside", "WIRE TOKEN GAS TRENCH", start=0)

_KINDS = {
    Verb.STEP: Kind.MOVE,
    Verb.RUN: Kind.MOVE,
    Verb.POINT_BLANK: Kind.FIRE,
    Verb.PICK_UP: Kind.TAKE,
    Verb.LIFT: Kind.TAKE,
    Verb.SET_DOWN: Kind.DROP,
    Verb.CELL: Kind.PLACE,
}
KIND_OF_VERB = tuple(_KINDS[verb] if verb in _KINDS else Kind[verb.name] for verb in Verb)

CHOICES = Features()
add = CHOICES.add

KIND = add("kind", "What the action is. `place` names a cell", Kind)
GAS_ITEM = add("item.gas", "The item primed, thrown, taken or dropped is a gas grenade")
HEAVY_ITEM = add("item.heavy", "It is a sack or a flamethrower")
CHANCE = add("chance", "The chance that the action's own roll succeeds")
GAIN = add("gain", "Expected harm to the enemy: 1 for a man down, a half for a first wound")
LOSS = add("loss", "Expected harm to the man and his friends, from scatter, mines or melee")
LIKELY = add("likely", "Expected over wire and tokens: steps saved, over 2; fire faced", Likely, signed=True)
TARGET = add("target", "The enemy aimed at or charged", Target)
EAST = add("focus.east", "Columns from the man to the cell that the action aims at, over 4", signed=True)
DISTANCE = add("focus.distance", "Steps to that cell, over 6")
WIRE = add("focus.wire", "It holds wire")
GREEN = add("focus.green", "It is a green cell", ("theirs", "ours"))
TOKEN = add("focus.token", "The chance of each token there, or the token being laid", Surprise)
FOCUS_PROGRESS = add("focus.progress", "How much nearer to his goal it is than he is, over 4", signed=True)
SUPPORT = add("focus.support", "Harm from his friends' shots that cross it or end in it")
TRAFFIC = add("focus.traffic", "For `place`: 1 on the attacker's shortest way to a green cell, less off it")
APPROACH = add("focus.approach", "For `place`: the attacker's steps to it, over 12")
COLUMN = add("stand.column", "Where the man will stand (with no man, the cell named): 0 west, 1 east")
FLANK = add("stand.flank", "0 in the middle row, 1 at an edge")
TRENCH = add("stand.trench", "It is a trench")
BLUE = add("stand.blue", "It is a blue cell")
FINDS = add("stand.finds", "What lies there", Finds)
FIRE = add("stand.fire", "Harm from one action of every enemy with a line to it")
FIRE_CHANGE = add("stand.fire_change", "That, less the same where he is now", signed=True)
PRIMED = add("stand.primed", "Harm from primed enemy grenades that reach it")
GRENADIERS = add("stand.grenadiers", "Enemies in reach who have a grenade to prime, over 2")
CHARGERS = add("stand.chargers", "Enemies who could enter it in one move, over 2")
MASKS = add("stand.masks", "Harm from his friends' shots that he would block there")
OUTGUNNED = add("stand.outgunned", "`stand.fire` less `stand.shot`; 0 in a melee or if laden", signed=True)
SHOT = add("stand.shot", "The most harm he could do from there by fire")
THROW = add("stand.throw", "The most he could gain from there by a grenade")
FIELD = add("stand.field", "Cells without shelter to its west, over 8")
ROUTE = add("stand.route", "Steps to his goal, over 12: a green cell to win, a casualty, or home if laden")
PROGRESS = add("stand.progress", "Steps saved on that route, over 2", signed=True)
IN_TIME = add("stand.in_time", "Turns to spare on reaching that goal, over 4", signed=True)
GREENS = add("stand.greens", "Green cells within 2 steps, over 3", Green)
NEAR_ENEMY = add("stand.enemy", "Closeness of the nearest enemy: 1 in the cell, 0 from 8 steps")
NEAR_FRIEND = add("stand.friend", "Closeness of the nearest friend")
FRIENDS = add("stand.friends", "Friends in the four neighbouring cells, over 2")
OFFICER = add("stand.officer", "His officer is in one of them")
BESIDE = add("stand.beside", "Neighbouring cells with each, over 2", Beside)
STAND_END = len(CHOICES)
"""The `stand` features run from COLUMN up to this."""


@rule
def write_action(view: State, scenario: Scenario, forecast: Forecast, row: Floats) -> None:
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
        row[TARGET + Target.PRESENT] = 1
        row[TARGET + Target.WOUNDED] = enemy.wounded
        row[TARGET + Target.PRIMED] = enemy.primed != NONE
        row[TARGET + Target.HEAVY] = has_heavy_weapon(view, scenario, forecast.target)
        row[TARGET + Target.TO_ACT] = enemy.ready


@rule
def write_outcomes(analysis: Analysis, forecast: Forecast, here: int, row: Floats) -> None:
    progress = fire = 0.0
    for outcome in range(forecast.outcomes):
        progress += forecast.odds[outcome] * (analysis.route[here] - analysis.route[forecast.ends[outcome]])
        fire += forecast.odds[outcome] * analysis.fire[forecast.ends[outcome]]
    row[LIKELY + Likely.PROGRESS], row[LIKELY + Likely.FIRE] = clamp(progress / 2), clamp(fire)


@rule
def write_focus(
    view: State, scenario: Scenario, analysis: Analysis, here: int, cell: int, row: Floats
) -> None:
    row[SUPPORT] = min(analysis.support[cell], 1.0)
    row[WIRE] = view.terrain[cell] == Terrain.WIRE
    if view.terrain[cell] == Terrain.GREEN:
        row[GREEN + (Green.THEIRS if is_enemy_green(view, view.seat, cell) else Green.OURS)] = 1
    if view.decision == Decision.LAY:
        row[TOKEN + view.faces[view.laid]] = 1
    elif view.token_at[cell] != NONE:
        for kind in range(SURPRISE_KINDS):
            row[TOKEN + kind] = token_chance(view, scenario, cell, kind)
    if here == NONE:
        row[TRAFFIC] = 1 / (1 + analysis.approach[cell] + analysis.route[cell] - analysis.shortest)
        row[APPROACH] = min(analysis.approach[cell] / 12, 1.0)
    else:
        row[EAST] = clamp((column_of(cell) - column_of(here)) / 4)
        row[DISTANCE] = min(distance(here, cell) / 6, 1.0)
        row[FOCUS_PROGRESS] = clamp((analysis.route[here] - analysis.route[cell]) / 4)


@rule
def add_to(row: Floats, feature: int, amount: float) -> None:
    row[feature] = min(row[feature] + amount, 1.0)


@rule
def write_ground(view: State, scenario: Scenario, analysis: Analysis, cell: int, row: Floats) -> None:
    row[COLUMN] = column_of(cell) / (scenario.columns - 1)
    row[FLANK] = abs(2 * row_of(cell) / (scenario.rows - 1) - 1)
    row[TRENCH] = is_trench(view, cell)
    row[BLUE] = view.terrain[cell] == Terrain.BLUE
    row[FIELD] = min(field_of_fire(view, cell) / 8, 1.0)
    for index in range(view.dropped_count):
        if view.dropped[index].cell == cell:
            row[FINDS + Finds.GEAR] = 1
    row[FINDS + Finds.CASUALTY] = casualty_at(view, scenario, cell) != NONE
    for index in range(view.green_count):
        green = view.greens[index]
        if distance(cell, green) <= 2:
            ours = not is_enemy_green(view, view.seat, green)
            add_to(row, GREENS + (Green.OURS if ours else Green.THEIRS), 1 / 3)
            if ours and analysis.chargers[green] > 0:
                add_to(row, GREENS + Green.OURS_THREATENED, 1 / 3)
    for direction in range(4):
        beside = neighbour(scenario, cell, direction)
        if beside != NONE:
            add_to(row, BESIDE + Beside.WIRE, 0.5 * (view.terrain[beside] == Terrain.WIRE))
            add_to(row, BESIDE + Beside.TOKEN, 0.5 * (view.token_at[beside] != NONE))
            add_to(row, BESIDE + Beside.GAS, 0.5 * view.gassed[beside])
            add_to(row, BESIDE + Beside.TRENCH, 0.5 * is_trench(view, beside))


@rule
def write_stand(
    view: State, scenario: Scenario, analysis: Analysis, here: int, cell: int, row: Floats
) -> None:
    write_ground(view, scenario, analysis, cell, row)
    row[FIRE], row[PRIMED] = min(analysis.fire[cell], 1.0), min(analysis.primed[cell], 1.0)
    row[GRENADIERS] = min(analysis.grenadiers[cell] / 2, 1.0)
    row[CHARGERS] = min(analysis.chargers[cell] / 2, 1.0)
    row[ROUTE] = min(analysis.route[cell] / 12, 1.0)
    if analysis.route[cell] < FAR:
        pace = 1 if view.actor != NONE and is_slow(view, scenario, view.actor) else 2
        row[IN_TIME] = clamp((scenario.turns - view.turn - analysis.route[cell] / pace) / 4)
    row[NEAR_ENEMY] = max(1 - nearest_man(view, 1 - view.seat, cell) / 8, 0.0)
    row[NEAR_FRIEND] = max(1 - nearest_man(view, view.seat, cell) / 8, 0.0)
    if here != NONE:
        row[FIRE_CHANGE] = clamp(analysis.fire[cell] - analysis.fire[here])
        row[PROGRESS] = clamp((analysis.route[here] - analysis.route[cell]) / 2)
    if view.actor != NONE:
        row[SHOT] = best_shot(view, scenario, view.actor, cell)
        row[MASKS] = min(analysis.support[cell], 1.0)
        if man_at(view, 1 - view.seat, cell) == NONE and view.men[view.actor].carrying == NONE:
            row[OUTGUNNED] = row[FIRE] - row[SHOT]
        row[THROW] = min(best_throw(view, scenario, view.actor, cell), 1.0)
        row[FRIENDS] = min(friends_beside(view, scenario, view.actor, cell) / 2, 1.0)
        officer = scenario.officers[view.seat]
        if officer != NONE and officer != view.actor and view.men[officer].status == Status.STANDING:
            row[OFFICER] = distance(cell, view.men[officer].cell) == 1


@rule
def choices(view: State, scenario: Scenario, moves: Moves, out: FloatRows) -> None:
    analysis, forecast = local(Analysis), local(Forecast)
    analyse(view, scenario, analysis)
    add_support(view, scenario, analysis)
    here = NONE if view.actor == NONE else view.men[view.actor].cell
    staying = NONE
    for index in range(moves.count):
        forecast_action(view, scenario, moves.actions[index], forecast)
        write_action(view, scenario, forecast, out[index])
        write_focus(view, scenario, analysis, here, forecast.focus, out[index])
        if here != NONE:
            write_outcomes(analysis, forecast, here, out[index])
        # All actions that leave him where he is share the `stand` features.
        if forecast.stand == here and staying != NONE:
            for feature in range(COLUMN, STAND_END):
                out[index, feature] = out[staying, feature]
        else:
            write_stand(view, scenario, analysis, here, forecast.stand, out[index])
            staying = index if forecast.stand == here else staying
