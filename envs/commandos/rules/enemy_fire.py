"""The enemy's shooting, in his own phase and in reaction."""

from __future__ import annotations

from ...core import NONE, Log, cite, roll, rule, tell
from .events import Happened
from .harm import explode, wound
from .pieces import ENEMY_DICE, HERE, THE_ENEMY, WEAPON_DICE, Enemy, Event, Post, Weapon
from .state import State, Tile
from .stealth import visible_on
from .terrain import aimed_at, hit_number, site_of


@rule
def goliaths_are_active(state: State, cell: int) -> bool:
    """C39: while an enemy is in the nest of this tile's terrain."""
    nest = site_of(state, cell).nest
    return nest != NONE and state.tiles[nest].soldiers > 0


@rule
def live_goliath_on(state: State, cell: int) -> bool:
    return state.tiles[cell].enemies[Enemy.GOLIATH] > 0 and goliaths_are_active(state, cell)


@rule
def mg42_gunner(tile: Tile) -> int:
    """C42, C43: the kind of enemy that mans the tile's MG42, or NONE."""
    if tile.post == Post.MG42 and (tile.gun_user == NONE or tile.gun_user == THE_ENEMY):
        for kind in range(Enemy.DOG):
            if tile.enemies[kind] > 0:
                return kind
    return NONE


@rule
def firepower(tile: Tile, point_blank: bool) -> int:
    """C41: the dice of all the enemies on a tile. Dogs count only against their own tile."""
    if tile.soldiers == 0:
        return 0
    dice = tile.enemies[Enemy.DOG] if point_blank else 0
    for kind in range(Enemy.DOG):
        dice += tile.enemies[kind] * ENEMY_DICE[kind]
    gunner = mg42_gunner(tile)
    return dice if gunner == NONE else dice + WEAPON_DICE[Weapon.MG42] - ENEMY_DICE[gunner]


@rule
def enemy_hit_number(state: State, cell: int) -> int:
    """C58: marksmen need one less, but a 1 always misses."""
    number = hit_number(state.tiles[cell])
    return max(number - 1, 2) if site_of(state, cell).event == Event.MARKSMEN else number


@rule
def roll_hits(state: State, dice: int, number: int, log: Log) -> int:
    hits = 0
    for _ in range(dice):
        if roll(state, log, 1, 6) >= number:
            hits += 1
    return hits


@rule
def roll_enemy_fire(state: State, origin: int, target: int, log: Log) -> int:
    """C30, C36: the group rolls together, then each paratrooper, who re-rolls one miss."""
    tile, number = state.tiles[origin], enemy_hit_number(state, target)
    cite(log, 41)
    paratroopers, own_dice = tile.enemies[Enemy.PARATROOPER] + 0, ENEMY_DICE[Enemy.PARATROOPER]
    dice, gunner = firepower(tile, origin == target), mg42_gunner(tile)
    if gunner != NONE:
        cite(log, 43)
        tile.gun_user = THE_ENEMY
    gun_dice = WEAPON_DICE[Weapon.MG42] if gunner == Enemy.PARATROOPER else own_dice
    if paratroopers > 0:
        dice -= gun_dice + (paratroopers - 1) * own_dice
    hits = roll_hits(state, dice, number, log)
    for index in range(paratroopers):
        cite(log, 36)
        rolled = gun_dice if index == 0 else own_dice
        scored = roll_hits(state, rolled, number, log)
        hits += scored + (roll_hits(state, 1, number, log) if scored < rolled else 0)
    return hits


@rule
def react_to(state: State, seat: int, log: Log) -> None:
    """C13, C39: the enemies on a visible commando's tile fire at him alone."""
    cell = state.commandos[seat].cell
    if live_goliath_on(state, cell):
        explode(state, cell, 39, log)
    elif state.tiles[cell].soldiers > 0:
        hits = roll_enemy_fire(state, cell, cell, log)
        tell(log, Happened.REACTION_FIRE, 13, piece=seat, origin=cell, cell=cell, value=hits)
        for _ in range(hits):
            wound(state, seat, log)


@rule
def choose_target(state: State, cell: int) -> int:
    """C30: their own tile first, then north, east, south, west. C58: in fog, only their own."""
    for turn in range(1 if site_of(state, cell).event == Event.FOG else 5):
        target = aimed_at(state, cell, HERE if turn == 0 else turn - 1)
        if target != NONE and visible_on(state, target) > 0:
            return target
    return NONE


@rule
def shoot_from(state: State, cell: int, log: Log) -> None:
    """C30, C39: one tile's enemies shoot, and their hits fall due."""
    if live_goliath_on(state, cell) and visible_on(state, cell) > 0:
        explode(state, cell, 39, log)
    elif state.tiles[cell].soldiers > 0:
        target = choose_target(state, cell)
        if target != NONE and firepower(state.tiles[cell], target == cell) > 0:
            state.wounds_due = roll_enemy_fire(state, cell, target, log)
            state.wound_cell = target
            tell(log, Happened.ENEMY_FIRE, 30, origin=cell, cell=target, value=state.wounds_due)
