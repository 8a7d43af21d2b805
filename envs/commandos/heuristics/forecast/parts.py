"""The parts of a `choices` row: a target tile, a stance, a shot, a blast, an item, a comrade."""

from __future__ import annotations

from ....core import NONE, Array, clamp, rule
from ...rules.actions import Verb
from ...rules.budget import cost_of
from ...rules.enemy_fire import firepower
from ...rules.harm import lies_on
from ...rules.legal import can_stand_on, worth_sneaking
from ...rules.pieces import GEAR_KINDS, STEP, Enemy, Event, Item, Side, Task, Trapdoor
from ...rules.state import State, Tile
from ...rules.stealth import visible_on
from ...rules.terrain import aimed_at, commandos_on, cover, entrance_at, hit_number, site_of
from ..analysis import Forecast, charges_wanted, entry_risk, hit_chance, next_on_route, reaction_wounds
from ..goals import EXIT, errand_of, goal_of, is_carrier
from . import features as column

ITEM_WORTH = (0.7, 0.35, 0.3, 0.4, 0.8, 0.45, 0.6, 0.4, 0.4, 0.2, 0.25, 0.65, 0.3)
ITEM_CLASS = (0, NONE, 1, 3, 2, NONE, NONE, 1, NONE, NONE, 4, 4, 4)
MENACE = (0.2, 0.5, 0.25, 0.55, 0.3, 0.7, 0.6, 1.0)

Row = Array[float]


@rule
def share(amount: float, whole: float) -> float:
    return clamp(amount / whole)


@rule
def worth_of(state: State, item: int, held: bool) -> float:
    """Explosives that the mission cannot do without are worth most."""
    if (item == Item.TNT or item == Item.PANZERFAUST) and charges_wanted(state) + (1 if held else 0) > 0:
        return 1.0
    return ITEM_WORTH[item]


@rule
def best_loot(state: State, tile: Tile) -> float:
    best = 0.0
    for item in range(GEAR_KINDS if tile.loot else 0):
        if tile.items[item] > 0:
            best = max(best, worth_of(state, item, False))
    return best


@rule
def note_item(state: State, item: int, gained: bool, row: Row) -> None:
    row[column.WORTH] = worth_of(state, item, False) if gained else -worth_of(state, item, True)
    if ITEM_CLASS[item] != NONE:
        row[column.ITEM + ITEM_CLASS[item]] = 1


@rule
def note_tile(state: State, forecast: Forecast, cell: int, row: Row) -> None:
    tile, here = state.tiles[cell], state.commandos[forecast.seat].cell
    row[column.SIZE + cover(tile)] = 1
    row[column.SOLDIERS] = share(tile.soldiers, 6.0)
    row[column.FIREPOWER] = share(firepower(tile, True), 10.0)
    row[column.DOG] = tile.enemies[Enemy.DOG] > 0
    row[column.LOOT] = best_loot(state, tile)
    row[column.COMRADES] = commandos_on(tile) > (1 if cell == here else 0)
    row[column.ENTRANCE] = entrance_at(state, cell) != NONE
    row[column.TRAPDOOR] = 0.0 if tile.trapdoor == NONE else 1.0 if tile.trapdoor == Trapdoor.OPEN else 0.5
    heading = NONE if here == NONE else next_on_route(state, forecast, here)
    row[column.ON_ROUTE] = forecast.route[cell] == 0 or (heading != NONE and here + STEP[heading] == cell)


@rule
def danger_of(forecast: Forecast, cell: int, visible: float, relief: float, wounds: float) -> float:
    """Being seen and being hit, in one number that stays below 1."""
    seen = visible + (1 - visible) * forecast.seen[cell]
    harm = wounds + seen * max(forecast.fire[cell] - relief, 0.0)
    return 0.3 * seen + 0.7 * harm / (harm + 2)


@rule
def note_stance(
    state: State, forecast: Forecast, cell: int, visible: float, left: int, relief: float, row: Row
) -> None:
    """Where the action leaves him. `relief` is the fire, in wounds, that it takes out of the enemy phase."""
    commando = state.commandos[forecast.seat]
    seen = visible + (1 - visible) * forecast.seen[cell]
    row[column.LEFT] = share(left, 6.0)
    row[column.VISIBLE] = visible
    if not site_of(state, cell).alarm:
        row[column.ALARM] = max(row[column.ALARM], visible)
    row[column.ROUTE] = share(forecast.route[cell], 30.0)
    row[column.AT_GOAL] = forecast.route[cell] == 0
    row[column.WALKERS] = share(forecast.walkers[cell], 4.0)
    row[column.SEEN_LATER] = seen
    row[column.WOUNDS_LATER] = share(seen * max(forecast.fire[cell] - relief, 0.0), 3.0)
    danger, heading = danger_of(forecast, cell, visible, relief, 0.0), next_on_route(state, forecast, cell)
    sneak_cost = cost_of(commando, Verb.SNEAK)
    # Stepping straight back makes no move safe, unless he has time to do his job in between.
    behind = NONE if forecast.route[cell] == 0 and left >= 2 else commando.cell
    for direction in range(4):
        onto = aimed_at(state, cell, direction)
        if onto == NONE or not can_stand_on(state.tiles[onto]):
            continue
        sneaking = worth_sneaking(commando, state.tiles[onto])
        risk = entry_risk(state, forecast, onto, sneaking, visible)
        affordable = left >= (sneak_cost if sneaking else 1)
        if direction == heading:
            row[column.NEXT_RISK], row[column.CAN_GO_ON] = risk, affordable
        if affordable and onto != behind:
            fire = 0.0
            if visible > 0:
                fire = visible * max(
                    reaction_wounds(state, cell) + reaction_wounds(state, onto) - relief, 0.0
                )
            danger = min(danger, danger_of(forecast, onto, risk, 0.0, fire))
    can_leave = left > 0 and state.tiles[cell].trapdoor == Trapdoor.OPEN
    row[column.DANGER] = 0.0 if can_leave else danger


@rule
def note_step(state: State, forecast: Forecast, onto: int, sneaking: bool, left: int, row: Row) -> None:
    commando = state.commandos[forecast.seat]
    here, tile = commando.cell, state.tiles[onto]
    note_tile(state, forecast, onto, row)
    if here == NONE:
        row[column.PROGRESS] = 1 - share(forecast.route[onto] + forecast.entering[onto], 30.0)
        row[column.SHORTCUT] = 1 - share(forecast.steps[onto], 10.0)
    else:
        row[column.PROGRESS] = share(forecast.route[here] - forecast.route[onto], 6.0)
        row[column.SHORTCUT] = share(forecast.steps[here] - forecast.steps[onto], 1.0)
        row[column.TO_EXIT] = share(state.tiles[here].to_exit - tile.to_exit, 4.0)
        if site_of(state, onto).alarm:
            row[column.TO_ALARM] = share(state.tiles[here].to_alarm - tile.to_alarm, 4.0)
        if commando.items[Item.FIRST_AID] > 0:
            row[column.TO_PATIENT] = share(forecast.to_patient[here] - forecast.to_patient[onto], 1.0)
    if commando.visible:
        row[column.WOUNDS] = share(reaction_wounds(state, here) + reaction_wounds(state, onto), 3.0)
    visible = entry_risk(state, forecast, onto, sneaking, 1.0 if commando.visible else 0.0)
    note_stance(state, forecast, onto, visible, left, 0.0, row)


@rule
def note_volley(state: State, cell: int, dice: int, row: Row) -> float:
    """Returns the kills to expect."""
    tile, chance = state.tiles[cell], hit_chance(hit_number(state.tiles[cell]))
    exactly, kills, clears = (1 - chance) ** dice, 0.0, 0.0
    for hits in range(dice + 1):
        kills += exactly * min(hits, tile.soldiers)
        clears += exactly if hits >= tile.soldiers else 0.0
        exactly *= (dice - hits) / (hits + 1) * chance / (1 - chance)
    row[column.KILLS], row[column.CLEARS] = share(kills, 3.0), min(clears, 1.0)
    return kills


@rule
def note_blast(state: State, cell: int, row: Row) -> None:
    tile, site = state.tiles[cell], site_of(state, cell)
    row[column.KILLS], row[column.CLEARS] = share(tile.soldiers, 3.0), 1
    row[column.ALARM] = not site.alarm and site.event != Event.AIR_RAID
    row[column.FRIENDLY_HARM] = share(visible_on(state, cell), 2.0)
    for index in range(state.objective_count):
        if lies_on(state, index, cell):
            row[column.ADVANCES if state.objectives[index].task == Task.DESTROY else column.RUINS] = 1
    if tile.barrel:
        note_gas(state, cell, row)


@rule
def note_gas(state: State, cell: int, row: Row) -> None:
    tile = state.tiles[cell]
    masked = tile.enemies[Enemy.MASKED_RIFLEMAN] + tile.enemies[Enemy.MASKED_GUNNER]
    row[column.KILLS] = max(row[column.KILLS], share(tile.soldiers - masked, 3.0))
    row[column.CLEARS] = row[column.CLEARS] > 0 or masked == 0
    row[column.FRIENDLY_HARM] = share(commandos_on(tile), 2.0)
    for index in range(state.objective_count):
        if lies_on(state, index, cell) and state.objectives[index].task == Task.RESCUE:
            row[column.RUINS] = 1


@rule
def note_victim(tile: Tile, kind: int, row: Row) -> None:
    row[column.KILLS], row[column.CLEARS] = 1 / 3, tile.soldiers == 1
    row[column.VICTIM] = MENACE[kind]
    row[column.VICTIM_GUARDS] = tile.guard == kind and tile.enemies[kind] == 1


@rule
def note_door(state: State, forecast: Forecast, direction: int, row: Row) -> None:
    here = state.commandos[forecast.seat].cell
    onto = here + STEP[direction]
    note_tile(state, forecast, onto, row)
    row[column.OPENS_DOOR] = state.tiles[here].sides[direction] == Side.LOCKED_DOOR
    row[column.ON_ROUTE] = next_on_route(state, forecast, here) == direction
    row[column.SHORTCUT] = share(forecast.steps[here] - forecast.steps[onto] - 1, 1.0)


@rule
def note_comrade(state: State, seat: int, other: int, row: Row) -> None:
    commando, goal = state.commandos[other], goal_of(state, other)
    row[column.IS_SELF] = other == seat
    row[column.HIS_WOUNDS] = commando.wounds / 3
    row[column.HIS_VISIBLE] = commando.visible
    row[column.HIS_ERRAND] = share(errand_of(state, commando, goal), 40.0)
    row[column.HIS_DUTY] = goal != EXIT or is_carrier(state, other)
    row[column.HIS_AID] = commando.items[Item.FIRST_AID] > 0
