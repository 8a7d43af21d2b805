"""Tiles, walls and doors (C5), and the distances that are kept between decisions."""

from __future__ import annotations

from ...core import NONE, Array, fill, rule, scratch
from .pieces import (
    CELLS,
    FAR,
    HERE,
    HIT_ON,
    MAX_OBJECTIVES,
    MAX_TILES,
    MAX_TRAPDOORS,
    ROOM,
    SITE_CELLS,
    STEP,
    Enemy,
    Post,
    Side,
    Size,
    Trapdoor,
)
from .state import Site, State, Tile

QUIET_COST = (1, 2, 4)
"""What it is taken to cost to enter a tile of each size unseen. Nobody can on a large one, so it is dear."""
LOCK_COST = 3


@rule
def site_of(state: State, cell: int) -> Site:
    return state.sites[cell // SITE_CELLS]


@rule
def same_site(cell: int, other: int) -> bool:
    return cell != NONE and other != NONE and cell // SITE_CELLS == other // SITE_CELLS


@rule
def cover(tile: Tile) -> int:
    """C49: the size that a tile counts as."""
    return Size.SMALL if tile.smoke else tile.size


@rule
def hit_number(tile: Tile) -> int:
    return HIT_ON[cover(tile)]


@rule
def has_room(tile: Tile) -> bool:
    return tile.figures < ROOM[tile.size]


@rule
def commandos_on(tile: Tile) -> int:
    return tile.figures - tile.soldiers - tile.enemies[Enemy.GOLIATH]


@rule
def mobile_soldiers(tile: Tile) -> int:
    """C28: all but the guard."""
    return tile.soldiers - (0 if tile.guard == NONE else 1)


@rule
def aimed_at(state: State, cell: int, aim: int) -> int:
    """The tile itself, or its neighbour if neither wall nor locked door lies between. Else NONE."""
    if aim == HERE:
        return cell
    return cell + STEP[aim] if state.tiles[cell].sides[aim] >= Side.DOOR else NONE


@rule
def down_the_line(state: State, cell: int, direction: int) -> int:
    """C57: the tile two away that a sniper can see, or NONE."""
    between = aimed_at(state, cell, direction)
    return NONE if between == NONE else aimed_at(state, between, direction)


@rule
def trapdoor_cell(state: State, trapdoor: int) -> int:
    return state.sites[trapdoor // MAX_TRAPDOORS].trapdoors[trapdoor % MAX_TRAPDOORS]


@rule
def entrance_at(state: State, cell: int) -> int:
    """The number of the entrance on a tile, among those of its terrain, or NONE."""
    site = site_of(state, cell)
    for index in range(site.entrance_count):
        if site.entrances[index].cell == cell:
            return index
    return NONE


@rule
def set_side(state: State, cell: int, direction: int, side: int) -> None:
    state.tiles[cell].sides[direction] = side
    state.tiles[cell + STEP[direction]].sides[direction ^ 2] = side


@rule
def spread(state: State, distance: Array[int], entering: Array[int], lock_cost: int) -> None:
    """Lower each tile's distance to that of its cheapest way to a nearer one."""
    changed = True
    while changed:
        changed = False
        for number in range(state.site_count):
            site = state.sites[number]
            for index in range(site.tile_count):
                cell = site.cells[index]
                tile = state.tiles[cell]
                if distance[cell] >= FAR:
                    continue
                for direction in range(4):
                    side = tile.sides[direction]
                    if side != Side.WALL:
                        cost = (
                            distance[cell] + entering[cell] + (lock_cost if side == Side.LOCKED_DOOR else 0)
                        )
                        if cost < distance[cell + STEP[direction]]:
                            distance[cell + STEP[direction]] = cost
                            changed = True


@rule
def mark_exits(state: State, distance: Array[int]) -> None:
    """Start a spread from the trapdoors. A locked one costs an action more."""
    fill(distance, FAR)
    for number in range(state.site_count):
        site = state.sites[number]
        for index in range(site.trapdoor_count):
            cell = site.trapdoors[index]
            distance[cell] = 0 if state.tiles[cell].trapdoor == Trapdoor.OPEN else 1


@rule
def measure_routes(state: State) -> None:
    """Work out each tile's quiet cost to the objectives, the exit and the alarm."""
    entering, distance = scratch(CELLS), scratch(CELLS)
    cells = state.site_count * SITE_CELLS
    fill(distance, FAR)
    for cell in range(cells):
        if state.tiles[cell].size != NONE:
            entering[cell] = QUIET_COST[state.tiles[cell].size]
            if state.tiles[cell].post == Post.ALARM:
                distance[cell] = 0
    spread(state, distance, entering, LOCK_COST)
    for cell in range(cells):
        state.tiles[cell].to_alarm = distance[cell] if entering[cell] else 0
    mark_exits(state, distance)
    spread(state, distance, entering, LOCK_COST)
    for cell in range(cells):
        state.tiles[cell].to_exit = distance[cell] if entering[cell] else 0
    for index in range(MAX_OBJECTIVES):
        fill(distance, FAR)
        if index < state.objective_count:
            distance[state.objectives[index].cell] = 0
            spread(state, distance, entering, LOCK_COST)
        for cell in range(cells):
            state.tiles[cell].to_objective[index] = distance[cell] if entering[cell] else 0


@rule
def list_tiles(state: State) -> None:
    """List each terrain's tiles and trapdoors, and find its Goliath nest."""
    for number in range(state.site_count):
        site = state.sites[number]
        site.tile_count = site.trapdoor_count = 0
        site.nest = NONE
        fill(site.cells, 0)
        fill(site.trapdoors, 0)
        for cell in range(number * SITE_CELLS, (number + 1) * SITE_CELLS):
            tile = state.tiles[cell]
            if tile.size == NONE:
                continue
            if site.tile_count == MAX_TILES:
                raise ValueError("tiles: a terrain has more than 16")
            site.cells[site.tile_count] = cell
            site.tile_count += 1
            if tile.trapdoor != NONE:
                if site.trapdoor_count == MAX_TRAPDOORS:
                    raise ValueError("tiles: a terrain has more than 3 trapdoors")
                site.trapdoors[site.trapdoor_count] = cell
                site.trapdoor_count += 1
            if tile.post == Post.GOLIATH_NEST:
                site.nest = cell
