"""The `generated` scenario: a connected terrain, with its mission, from a map's number alone."""

from __future__ import annotations

from ...core import NONE, begin_map, draw, end_map, rule, scratch
from ..rules.equipment import on_the_grid
from ..rules.pieces import (
    COLUMNS,
    FRAME_COLUMNS,
    ROWS,
    SITE_CELLS,
    STEP,
    Direction,
    Post,
    Side,
    Size,
    Trapdoor,
)
from ..rules.state import Scenario, State
from ..rules.terrain import entrance_at, list_tiles, measure_routes, set_side

FEWEST_TILES, MOST_TILES = 9, 14
WORK = (0, 1, 3, 2)


@rule
def tile_beside(state: State, cell: int, direction: int) -> bool:
    return on_the_grid(cell, direction) and state.tiles[cell + STEP[direction]].size != NONE


@rule
def grow_ground(state: State) -> None:
    """Add tiles one at a time beside those that are there. One rectangle of them is a building."""
    wanted, placed = FEWEST_TILES + draw(state, MOST_TILES - FEWEST_TILES + 1), 0
    left, top, width = draw(state, FRAME_COLUMNS - 1), draw(state, ROWS - 1), 2 + draw(state, 2)
    while placed < wanted:
        row, column = draw(state, ROWS), draw(state, FRAME_COLUMNS)
        cell = row * COLUMNS + column
        tile, touching = state.tiles[cell], placed == 0
        for direction in range(4):
            touching = touching or tile_beside(state, cell, direction)
        if touching and tile.size == NONE:
            tile.indoor = left <= column < left + width and top <= row < top + 2
            luck = draw(state, 20)
            tile.size = Size.SMALL if luck < 8 else Size.MEDIUM if luck < 17 or tile.indoor else Size.LARGE
            placed += 1
    list_tiles(state)


@rule
def any_tile(state: State) -> int:
    return state.sites[0].cells[draw(state, state.sites[0].tile_count)] + 0


@rule
def hang_doors(state: State) -> None:
    """Open the ground, put doors in some walls, then in as many more as join every tile to the rest."""
    site, joined = state.sites[0], scratch(SITE_CELLS)
    for index in range(site.tile_count):
        cell = site.cells[index]
        for direction in range(Direction.EAST, Direction.WEST):
            if not tile_beside(state, cell, direction):
                continue
            luck = draw(state, 8)
            if not (state.tiles[cell].indoor or state.tiles[cell + STEP[direction]].indoor):
                set_side(state, cell, direction, Side.OPEN)
            elif luck < 4:
                set_side(state, cell, direction, Side.LOCKED_DOOR if luck == 0 else Side.DOOR)
    joined[site.cells[0]], count = 1, 1
    while count < site.tile_count:
        before = count
        for index in range(site.tile_count):
            cell = site.cells[index]
            for direction in range(4 if joined[cell] else 0):
                if state.tiles[cell].sides[direction] != Side.WALL and not joined[cell + STEP[direction]]:
                    joined[cell + STEP[direction]] = 1
                    count += 1
        cell, direction = any_tile(state), draw(state, 4)
        stuck = count == before and joined[cell] and tile_beside(state, cell, direction)
        if stuck and not joined[cell + STEP[direction]]:
            set_side(state, cell, direction, Side.DOOR)


@rule
def bare_tile(state: State) -> int:
    """A random tile with no token and no trapdoor."""
    cell = any_tile(state)
    while state.tiles[cell].post != NONE or state.tiles[cell].trapdoor != NONE:
        cell = any_tile(state)
    return cell


@rule
def distant_tile(state: State) -> int:
    """Of a few bare tiles, the furthest from the trapdoor."""
    cell = bare_tile(state)
    for _ in range(5):
        other = bare_tile(state)
        if state.tiles[other].to_exit > state.tiles[cell].to_exit:
            cell = other
    return cell


@rule
def place_way_in(state: State) -> None:
    """A trapdoor at one end of the terrain: far from a first one, which is then taken away."""
    first = state.tiles[any_tile(state)]
    first.trapdoor = Trapdoor.OPEN
    list_tiles(state)
    measure_routes(state)
    way_in = state.tiles[distant_tile(state)]
    first.trapdoor, way_in.trapdoor, way_in.size = NONE, Trapdoor.OPEN, Size.SMALL
    list_tiles(state)
    measure_routes(state)


@rule
def place_objectives(state: State) -> int:
    """One or two objectives, far from the trapdoor. Returns a rough count of the actions that they take."""
    effort = 0
    for index in range(1 + min(draw(state, 4), 1)):
        cell = distant_tile(state)
        tile, objective = state.tiles[cell], state.objectives[index]
        tile.post, tile.size = Post.OBJECTIVE, min(tile.size, Size.MEDIUM)
        objective.cell, objective.task = cell, draw(state, 4)
        objective.work = WORK[objective.task]
        state.objective_count += 1
        effort = max(effort, 2 * tile.to_exit) + 3
    return effort


@rule
def place_defences(state: State) -> None:
    site = state.sites[0]
    state.tiles[bare_tile(state)].post = Post.ALARM
    if draw(state, 4) == 0:
        state.tiles[bare_tile(state)].post = Post.MG42
    if draw(state, 8) == 0:
        state.tiles[bare_tile(state)].post = Post.GOLIATH_NEST
    if draw(state, 3) == 0:
        state.tiles[bare_tile(state)].barrel = True
    if draw(state, 2) == 0:
        state.tiles[bare_tile(state)].trapdoor = Trapdoor.LOCKED
    while site.entrance_count < 2:
        cell = bare_tile(state)
        if entrance_at(state, cell) == NONE:
            site.entrances[site.entrance_count].cell = cell
            site.entrance_count += 1


@rule
def generate_terrain(state: State, scenario: Scenario) -> None:
    """Every tile can be reached, any locked door can be shot open, and TNT is issued: it can be won."""
    resume = begin_map(state, scenario.maps, scenario.first_map)
    grow_ground(state)
    hang_doors(state)
    place_way_in(state)
    state.last_turn = min(4 + place_objectives(state) // 4, 14)
    place_defences(state)
    list_tiles(state)
    measure_routes(state)
    end_map(state, resume)
