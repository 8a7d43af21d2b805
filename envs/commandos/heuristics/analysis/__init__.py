"""What one commando can work out before he chooses: his way, and what the enemy phase will bring."""

from __future__ import annotations

from ....core import NONE, Array, Record, fill, many, rule, scratch, scratch_floats
from ...rules.components import ENEMY_DICE, Enemy, Event, Item, Role, Task
from ...rules.enemies import active_goliath_on, enemy_hit_number, firepower
from ...rules.enemy_phase import plan_pursuit, tokens_due
from ...rules.grid import CELLS, STEP, Side, Size
from ...rules.missions import is_escort
from ...rules.movement import gives_cover
from ...rules.routes import mark_exits, relax
from ...rules.state import FAR, MAX_TILES, Commando, Site, State, Step, Tile
from ...rules.stealth import anyone_visible
from ...rules.terrain import cover, mobile_soldiers, same_site
from ..odds import GOLIATH_WOUNDS, failure_risk, hit_chance
from .goals import anyone_fit_for, goal_of, makes_for_exit, needs_a_visit

ENEMIES_PER_DRAW = 0.85
"""The rest are "@" tokens."""
DICE_PER_ENEMY = 1.45


class Analysis(Record):
    seat: int
    goal: int
    escort: bool
    lock_cost: int
    # For each tile: his cost to enter it and to go on to his goal; its steps from the goal and a patient.
    entering: Array[int] = many(CELLS)
    route: Array[int] = many(CELLS)
    steps: Array[int] = many(CELLS)
    to_patient: Array[int] = many(CELLS)
    # For each tile, if he ends his turn there: who walks in, the chance of being seen, and wounds if he is.
    walkers: Array[float] = many(CELLS)
    dogs: Array[float] = many(CELLS)
    seen: Array[float] = many(CELLS)
    fire: Array[float] = many(CELLS)


@rule
def entry_risk(state: State, analysis: Analysis, cell: int, sneaking: bool, visible: float) -> float:
    """The chance that he is visible once he has come onto a tile, given the chance that he is now."""
    tile = state.tiles[cell]
    if not gives_cover(state.commandos[analysis.seat], tile, sneaking) or tile.enemies[Enemy.DOG] > 0:
        return 1.0
    if tile.soldiers == 0:
        return 0.0
    return visible + (1 - visible) * failure_risk(state, cell, float(tile.soldiers), analysis.escort)


@rule
def cost_to_enter(commando: Commando, tile: Tile, alarm: bool) -> int:
    """Actions, with more for what would give him away."""
    cost = 1 + min(tile.soldiers, 4) + (4 if tile.enemies[Enemy.DOG] > 0 else 0)
    if commando.disguised or cover(tile) == Size.SMALL:
        return cost
    if cover(tile) == Size.MEDIUM:
        return cost if commando.role == Role.SCOUT else cost + 1
    return cost + (2 if alarm else 6)


@rule
def mark_goal(state: State, analysis: Analysis, distance: Array[int]) -> None:
    """Where his way ends: at the objective, at explosives if the team has none, or at a trapdoor."""
    if makes_for_exit(state, analysis.seat, analysis.goal):
        mark_exits(state, distance)
        return
    fill(distance, FAR)
    cell, found = state.objectives[analysis.goal].cell, False
    for other in range(0 if anyone_fit_for(state, analysis.goal) else CELLS):
        items = state.tiles[other].items
        if same_site(other, cell) and (items[Item.TNT] > 0 or items[Item.PANZERFAUST] > 0):
            distance[other], found = 0, True
    if not found:
        distance[cell] = 0


@rule
def plan_routes(state: State, analysis: Analysis) -> None:
    commando, ones, alarm = state.commandos[analysis.seat], scratch(CELLS), False
    for number in range(state.site_count):
        site = state.sites[number]
        alarm = alarm or site.alarm
        for index in range(site.tile_count):
            cell = site.cells[index]
            analysis.entering[cell], ones[cell] = cost_to_enter(commando, state.tiles[cell], site.alarm), 1
    silenced = commando.role == Role.SNIPER or commando.items[Item.SILENCED_PISTOL] > 0
    analysis.lock_cost = 1 if silenced or commando.items[Item.CROWBAR] > 0 else 3 if alarm else 7
    mark_goal(state, analysis, analysis.route)
    for cell in range(CELLS):
        analysis.steps[cell], analysis.to_patient[cell] = analysis.route[cell], FAR
    relax(state, analysis.route, analysis.entering, analysis.lock_cost)
    relax(state, analysis.steps, ones, 1)
    for other in range(state.team_size):
        patient = state.commandos[other]
        if other != analysis.seat and patient.cell != NONE and patient.wounds >= 2:
            analysis.to_patient[patient.cell] = 0
            relax(state, analysis.to_patient, ones, 1)


@rule
def walk_on(state: State, analysis: Analysis, cell: int, heading: int, share: float, arrivals: float) -> int:
    """Count a share of a tile's enemies as walking on. Returns the tile that they reach, or NONE."""
    tile = state.tiles[cell]
    if heading == NONE or tile.sides[heading] == Side.WALL:
        return NONE
    analysis.walkers[cell + STEP[heading]] += share * (mobile_soldiers(tile) + arrivals)
    analysis.dogs[cell + STEP[heading]] += share * tile.enemies[Enemy.DOG]
    return cell + STEP[heading]


@rule
def count_walkers(state: State, analysis: Analysis, site_number: int, arrivals: Array[float]) -> None:
    """Follow each tile's enemies through the move step. A hidden heading counts a quarter each way."""
    site, headings = state.sites[site_number], scratch(CELLS)
    pursuit = anyone_visible(state, site_number)
    if pursuit:
        plan_pursuit(state, site_number, headings, scratch(MAX_TILES))
    elif site.event == Event.HALT:
        return
    ways = 4 if site.heading == NONE and not pursuit else 1
    for index in range(site.tile_count):
        cell = site.cells[index]
        tile = state.tiles[cell]
        for way in range(ways if mobile_soldiers(tile) + arrivals[cell] > 0 else 0):
            heading = headings[cell] if pursuit else way if ways == 4 else site.heading
            onto = walk_on(state, analysis, cell, heading, 1 / ways, arrivals[cell])
            if onto != NONE and (tile.enemies[Enemy.OFFICER] > 0 or site.event == Event.HURRY):
                heading = headings[onto] if pursuit else heading
                if heading != NONE and state.tiles[onto].sides[heading] != Side.WALL:
                    analysis.walkers[onto + STEP[heading]] += (mobile_soldiers(tile) + arrivals[cell]) / ways


@rule
def fire_on(state: State, site: Site, cell: int, standing: Array[float], mobile: Array[float]) -> float:
    """Wounds to expect if he is visible on a tile: from those in range, and those who can walk into range."""
    dice, counted, fog = standing[cell] + mobile[cell], 1 << cell, site.event == Event.FOG
    for direction in range(4):
        side = state.tiles[cell].sides[direction]
        if side == Side.WALL:
            continue
        near = cell + STEP[direction]
        in_range = side != Side.LOCKED_DOOR and not fog
        dice += (mobile[near] if state.step <= Step.MOVE or in_range else 0.0) + standing[near] * in_range
        for onward in range(4 if in_range and state.step <= Step.MOVE else 0):
            far = near + STEP[onward]
            if state.tiles[near].sides[onward] != Side.WALL and not counted >> far & 1:
                counted |= 1 << far
                dice += mobile[far]
    return dice * hit_chance(enemy_hit_number(state, cell))


@rule
def predict_enemy_phase(state: State, analysis: Analysis, site_number: int) -> None:
    site = state.sites[site_number]
    arrivals, standing, mobile = scratch_floats(CELLS), scratch_floats(CELLS), scratch_floats(CELLS)
    for index in range(site.entrance_count if state.step <= Step.REINFORCE else 0):
        if not site.entrances[index].barricaded:
            cell = site.entrances[index].cell
            arrivals[cell] = analysis.walkers[cell] = ENEMIES_PER_DRAW * tokens_due(site)
    if state.step <= Step.MOVE:
        count_walkers(state, analysis, site_number, arrivals)
    for index in range(site.tile_count):
        cell = site.cells[index]
        tile = state.tiles[cell]
        standing[cell] = 0 if tile.guard == NONE else ENEMY_DICE[tile.guard]
        mobile[cell] = firepower(tile, False) - standing[cell] + DICE_PER_ENEMY * arrivals[cell]
        mobile[cell] += 2 * GOLIATH_WOUNDS * active_goliath_on(state, cell)
        risk = failure_risk(state, cell, float(analysis.walkers[cell]), analysis.escort)
        analysis.seen[cell] = risk + (1 - risk) * min(analysis.dogs[cell], 1.0)
    for index in range(site.tile_count if state.step <= Step.SHOOT else 0):
        analysis.fire[site.cells[index]] = fire_on(state, site, site.cells[index], standing, mobile)


@rule
def analyse(state: State, seat: int, analysis: Analysis) -> None:
    """Fill in a zeroed analysis."""
    analysis.seat, analysis.goal, analysis.escort = seat, goal_of(state, seat), is_escort(state, seat)
    plan_routes(state, analysis)
    for number in range(state.site_count):
        predict_enemy_phase(state, analysis, number)


@rule
def next_on_route(state: State, analysis: Analysis, cell: int) -> int:
    """The direction of his best way on from a tile, or NONE at its end."""
    for direction in range(4):
        side = state.tiles[cell].sides[direction]
        if side != Side.WALL:
            onto = cell + STEP[direction]
            cost = analysis.entering[onto] + (analysis.lock_cost if side == Side.LOCKED_DOOR else 0)
            if analysis.route[onto] + cost == analysis.route[cell]:
                return direction
    return NONE


@rule
def charges_wanted(state: State) -> int:
    """How many more objectives need explosives than the team has charges."""
    wanted = 0
    for index in range(state.objective_count):
        if state.objectives[index].task == Task.DESTROY and needs_a_visit(state, index):
            wanted += 1
    for seat in range(state.team_size):
        wanted -= state.commandos[seat].items[Item.TNT] + state.commandos[seat].items[Item.PANZERFAUST]
    return wanted
