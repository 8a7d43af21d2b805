"""The map as the seat to act sees it: where it is dangerous, and how far its goals are."""

from __future__ import annotations

from ...core import NONE, Array, Record, fill, many, number, rule, scratch
from ..rules.cells import column_of, is_trench, is_vacant, neighbour, opponent_of
from ..rules.fire import POWERS, blocks_fire, enemy_directions, is_sheltered, target_in_line
from ..rules.grenades import aimed_cell, count_throws
from ..rules.movement import is_slow
from ..rules.specialists import throw_reroll
from ..rules.state import (
    ATTACKER,
    CELLS,
    MAX_COLUMNS,
    Decision,
    Gear,
    Grenade,
    Role,
    Scenario,
    State,
    Status,
    Terrain,
    Weapon,
)
from ..rules.tokens import known_face
from .odds import expected_hits, harm_of, loaded_firearm, shot_harm, with_reroll

FAR = 60
"""The length of a route to nowhere."""
TOKEN_DELAYS = (4, 0, 8, 2)
"""The steps that a route would rather go round than meet a mine, grenade, corpse or puddle."""


class Analysis(Record):
    """By cell: what the acting man would face there."""

    fire: Array[float] = many(CELLS)
    """Harm from one action of every enemy who has a line to it."""
    primed: Array[float] = many(CELLS)
    """Harm from the primed grenades that reach it."""
    grenadiers: Array[int] = many(CELLS, number(0, 127))
    """Enemies in reach who have a grenade to prime."""
    chargers: Array[int] = many(CELLS, number(0, 127))
    """Enemies who could enter it in one move."""
    route: Array[int] = many(CELLS, number(0, FAR))
    """Steps to the nearest goal."""
    approach: Array[int] = many(CELLS, number(0, FAR))
    """Steps from where the attackers are. Only for the decisions that name a cell."""
    shortest: int
    """The least `approach + route`."""
    support: Array[float] = many(CELLS)
    """Harm from the shots of friends that cross it or end in it. Only `add_support` fills this."""


@rule
def add_lines_of_fire(view: State, scenario: Scenario, enemy: int, weapon: int, analysis: Analysis) -> None:
    origin = view.men[enemy].cell
    harm = harm_of(POWERS[weapon], view.actor != NONE and view.men[view.actor].wounded)
    for direction in range(4):
        along_trench = is_trench(view, origin)
        cell, reach = neighbour(scenario, origin, direction), 1
        while cell != NONE:
            along_trench = along_trench and is_trench(view, cell)
            if not is_sheltered(view, cell, weapon, reach, along_trench):
                analysis.fire[cell] += harm * expected_hits(view, scenario, enemy, origin, weapon, reach)
            if blocks_fire(view, cell, view.actor):
                break
            cell, reach = neighbour(scenario, cell, direction), reach + 1


@rule
def add_grenade_reach(view: State, scenario: Scenario, enemy: int, analysis: Analysis) -> None:
    thrower = view.men[enemy]
    live = thrower.primed != NONE and thrower.primed != Grenade.GAS_GRENADE
    if not live and thrower.gear[Gear.GRENADE] + thrower.gear[Gear.SACK] == 0:
        return
    spare = Grenade.GRENADE if thrower.gear[Gear.GRENADE] > 0 else Grenade.SACK
    for throw in range(count_throws(thrower.primed if live else spare)):
        cell = aimed_cell(scenario, thrower.cell, throw)
        if cell != NONE and live:
            analysis.primed[cell] += with_reroll(0.5, throw_reroll(scenario, enemy)) * harm_of(2, False)
        elif cell != NONE:
            analysis.grenadiers[cell] += 1


@rule
def add_charges(view: State, scenario: Scenario, enemy: int, analysis: Analysis) -> None:
    for direction in range(4):
        cell = neighbour(scenario, view.men[enemy].cell, direction)
        if cell == NONE:
            continue
        analysis.chargers[cell] += 1
        stops = not is_vacant(view, cell) or view.terrain[cell] == Terrain.WIRE or view.token_at[cell] != NONE
        beyond = neighbour(scenario, cell, direction)
        if not stops and beyond != NONE and not is_slow(view, scenario, enemy):
            analysis.chargers[beyond] += 1


@rule
def main_weapon(view: State, scenario: Scenario, man: int) -> int:
    """The deadliest weapon that he can fire, or NONE."""
    if view.men[man].gear[Gear.FLAMETHROWER] > 0:
        return Weapon.FLAMETHROWER
    return loaded_firearm(view, scenario, man)


@rule
def is_free_to_fire(view: State, scenario: Scenario, man: int) -> bool:
    return view.men[man].primed == NONE and opponent_of(view, scenario, man) == NONE


@rule
def add_threats(view: State, scenario: Scenario, analysis: Analysis) -> None:
    enemies = view.forces[1 - view.seat]
    for place in range(enemies.standing):
        enemy = enemies.men[place]
        add_grenade_reach(view, scenario, enemy, analysis)
        if scenario.roles[enemy] == Role.MEDIC or not is_free_to_fire(view, scenario, enemy):
            continue
        add_charges(view, scenario, enemy, analysis)
        weapon = main_weapon(view, scenario, enemy)
        if weapon != NONE:
            add_lines_of_fire(view, scenario, enemy, weapon, analysis)


@rule
def add_support(view: State, scenario: Scenario, analysis: Analysis) -> None:
    """Trace the shots that his friends have now, which he would mask by standing in their way."""
    friends = view.forces[view.seat]
    for place in range(friends.standing):
        friend = friends.men[place]
        origin, weapon = view.men[friend].cell, main_weapon(view, scenario, friend)
        if friend == view.actor or weapon == NONE or not is_free_to_fire(view, scenario, friend):
            continue
        directions = enemy_directions(view, view.seat, origin)
        for direction in range(4):
            if directions >> direction & 1:
                target = target_in_line(view, scenario, friend, origin, weapon, direction)
                if target != NONE:
                    harm, cell = shot_harm(view, scenario, friend, origin, weapon, target), origin
                    while cell != view.men[target].cell:
                        cell = neighbour(scenario, cell, direction)
                        analysis.support[cell] += harm


@rule
def delay_in(view: State, cell: int) -> int:
    """The steps that entering a cell is worth, beyond the one."""
    token = view.token_at[cell]
    if token != NONE:
        known = known_face(view, token)
        return 2 if known == NONE else TOKEN_DELAYS[known]
    return 2 if view.terrain[cell] == Terrain.WIRE or view.gassed[cell] else 0


@rule
def fill_steps(view: State, scenario: Scenario, steps: Array[int]) -> None:
    """Given 0 in some cells and FAR in the others, find each cell's steps to the nearest of the former."""
    queue, waiting = scratch(CELLS), scratch(CELLS)
    head = count = 0
    for cell in range(scenario.rows * MAX_COLUMNS):
        if steps[cell] == 0:
            queue[count], waiting[cell] = cell, 1
            count += 1
    while head < count:
        cell = queue[head % CELLS]
        head += 1
        waiting[cell] = 0
        further = steps[cell] + 1 + delay_in(view, cell)
        for direction in range(4):
            beside = neighbour(scenario, cell, direction)
            if beside != NONE and further < steps[beside]:
                steps[beside] = further
                if not waiting[beside]:
                    queue[count % CELLS], waiting[beside] = beside, 1
                    count += 1


@rule
def mark_medic_goals(view: State, scenario: Scenario, steps: Array[int]) -> None:
    """Home if he is laden, and otherwise the casualties."""
    if view.men[view.actor].carrying != NONE:
        for index in range(view.blue_count):
            steps[view.blues[index]] = 0
        return
    for man in range(scenario.attackers):
        if view.men[man].status == Status.CASUALTY:
            steps[view.men[man].cell] = 0


@rule
def find_routes(view: State, scenario: Scenario, analysis: Analysis) -> None:
    """A man's goals are the green cells that his side does not own. Tokens are judged by the attacker's."""
    fill(analysis.route, FAR)
    names_cell = view.decision <= Decision.SCOUT
    if view.actor != NONE and scenario.roles[view.actor] == Role.MEDIC:
        mark_medic_goals(view, scenario, analysis.route)
    else:
        for index in range(view.green_count):
            if bool(view.held[view.greens[index]]) != (names_cell or view.seat == ATTACKER):
                analysis.route[view.greens[index]] = 0
    fill_steps(view, scenario, analysis.route)
    if names_cell:
        find_approach(view, scenario, analysis)


@rule
def find_approach(view: State, scenario: Scenario, analysis: Analysis) -> None:
    fill(analysis.approach, FAR)
    for index in range(view.blue_count):
        analysis.approach[view.blues[index]] = 0
    for man in range(scenario.attackers):
        # Those already in the trenches have no more ground to cross.
        if view.men[man].status == Status.STANDING and not is_trench(view, view.men[man].cell):
            analysis.approach[view.men[man].cell] = 0
    fill_steps(view, scenario, analysis.approach)
    analysis.shortest = 2 * FAR
    for cell in range(CELLS):
        analysis.shortest = min(analysis.shortest, analysis.approach[cell] + analysis.route[cell])


@rule
def analyse(view: State, scenario: Scenario, analysis: Analysis) -> None:
    """Fill a zeroed `Analysis`."""
    add_threats(view, scenario, analysis)
    find_routes(view, scenario, analysis)


@rule
def field_of_fire(view: State, cell: int) -> int:
    """How many cells to the west of this one, up to the first trench, offer no shelter."""
    count = 0
    while count < column_of(cell) and not is_trench(view, cell - 1 - count):
        count += 1
    return count
