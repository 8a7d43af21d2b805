"""The two bags (C3, C56), and putting their tokens on tiles and back."""

from __future__ import annotations

from ...core import NONE, Array, Log, cite, draw, finish_together, rule, tell
from .events import Happened
from .pieces import ITEM_SLOTS, MAX_PILE, REGULAR_KINDS, TOKEN_OF, Ending, Enemy, Item
from .state import Commando, State, Tile


@rule
def end_mission(state: State, ending: int, rule_number: int, log: Log) -> None:
    """C32: the first cause to end a mission is the one that counts."""
    if state.ending == NONE:
        cite(log, 32)
        tell(log, Happened.ENDED, rule_number, value=ending)
        finish_together(state, 1.0 if ending == Ending.SUCCESS else -1.0, ending)


@rule
def total(counts: Array[int] | Array[bool]) -> int:
    found = 0
    for kind in range(len(counts)):
        found += counts[kind]
    return found


@rule
def draw_from(state: State, bag: Array[int]) -> int:
    """Take a token at random. An empty bag gives NONE."""
    place, drawn = draw(state, total(bag)), 0
    for kind in range(len(bag)):
        place -= bag[kind]
        drawn += place >= 0
    if drawn == len(bag):
        return NONE
    bag[drawn] -= 1
    return drawn


@rule
def put_back(state: State, item: int, count: int = 1) -> None:
    state.item_bag[item] = min(state.item_bag[item] + count, MAX_PILE)


@rule
def take_out(state: State, item: int) -> None:
    """Equipment that is issued comes from the bag, while the bag has any."""
    state.item_bag[item] = max(state.item_bag[item] - 1, 0)


@rule
def give(commando: Commando, item: int) -> None:
    commando.items[item] += 1
    commando.load += 1


@rule
def take(commando: Commando, item: int) -> None:
    commando.items[item] -= 1
    commando.load -= 1


@rule
def use_up(state: State, commando: Commando, item: int, log: Log) -> None:
    """C18, C56: carried equipment is used, and returns to the bag."""
    cite(log, 18)
    take(commando, item)
    put_back(state, item)


@rule
def lay_item(state: State, cell: int, item: int) -> None:
    """Put equipment on a tile. C9: it opens a window for those there who have had their turn."""
    tile = state.tiles[cell]
    if tile.items[item] < MAX_PILE:
        tile.items[item] += 1
        tile.loot += 1
    for seat in range(state.team_size):
        commando = state.commandos[seat]
        if commando.cell == cell and commando.finished and commando.load < ITEM_SLOTS:
            commando.prompted = True


@rule
def draw_loot(state: State, cell: int, log: Log) -> bool:
    """C56: draw equipment onto a tile. Says whether the token was Spotted, which goes straight back."""
    item = draw_from(state, state.item_bag)
    if item == NONE:
        return False
    tell(log, Happened.LOOT, 56, cell=cell, value=item)
    if item == Item.SPOTTED:
        put_back(state, item)
        return True
    lay_item(state, cell, item)
    return False


@rule
def add_enemy(tile: Tile, kind: int) -> None:
    """C28: a regular that comes to an unguarded triangular token guards it."""
    tile.enemies[kind] += 1
    tile.figures += 1
    if kind != Enemy.GOLIATH:
        tile.soldiers += 1
    if tile.post != NONE and tile.guard == NONE and kind < REGULAR_KINDS:
        tile.guard = kind


@rule
def lift_enemy(tile: Tile, kind: int) -> None:
    """Take an enemy off a tile. If he was the guard, another regular there takes over."""
    tile.enemies[kind] -= 1
    tile.figures -= 1
    if kind != Enemy.GOLIATH:
        tile.soldiers -= 1
    if tile.guard == kind and tile.enemies[kind] == 0:
        tile.guard = NONE
        for other in range(REGULAR_KINDS):
            if tile.enemies[other] > 0:
                tile.guard = other


@rule
def eliminate_enemy(state: State, cell: int, kind: int, rule_number: int, log: Log) -> None:
    lift_enemy(state.tiles[cell], kind)
    state.enemy_bag[TOKEN_OF[kind]] += 1
    tell(log, Happened.KILLED, rule_number, cell=cell, value=kind)


@rule
def kill_for_loot(state: State, cell: int, kind: int, rule_number: int, log: Log) -> bool:
    """C16, C17, C38: any victim but a dog leaves a token. Says whether it was Spotted."""
    eliminate_enemy(state, cell, kind, rule_number, log)
    return kind != Enemy.DOG and draw_loot(state, cell, log)
