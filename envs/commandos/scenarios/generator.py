"""The `generated` scenario: a connected terrain, with its mission, from a map's number alone."""

from __future__ import annotations

from ...core import NONE, Array, begin_map, draw, end_map, fill, rule, scratch, wide
from ..rules.components import Post, Trapdoor
from ..rules.grid import COLUMNS, ROWS, SITE_CELLS, STEP, Direction, Side, Size, on_the_grid
from ..rules.routes import measure_routes, relax
from ..rules.state import FAR, Scenario, State
from ..rules.terrain import entrance_at, list_tiles, set_side

FRAME_COLUMNS = 5
"""The columns that a generated terrain may use."""
FEWEST_TILES, MOST_TILES = 9, 14
WORK_BY_TASK = (0, 1, 3, 2)
TILE_LENGTH, LOCK_LENGTH = (1, 2, 4), 3
"""How long a way counts as: for a tile of each size, and for a locked door. Every map depends on them."""


@rule
def tile_beside(state: State, cell: int, direction: int) -> bool:
    return on_the_grid(cell, direction) and state.tiles[cell + STEP[direction]].size != NONE


@rule
def place_tiles(state: State) -> None:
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
            drawn = draw(state, 20)
            tile.size = Size.SMALL if drawn < 8 else Size.MEDIUM if drawn < 17 or tile.indoor else Size.LARGE
            placed += 1
    list_tiles(state)


@rule
def any_tile(state: State) -> int:
    return wide(state.sites[0].cells[draw(state, state.sites[0].tile_count)])


@rule
def place_doors(state: State) -> None:
    """Open outdoor tiles to each other, put doors in some walls, then in as many as join all the tiles."""
    site, joined = state.sites[0], scratch(SITE_CELLS)
    for index in range(site.tile_count):
        cell = site.cells[index]
        for direction in range(Direction.EAST, Direction.WEST):
            if not tile_beside(state, cell, direction):
                continue
            drawn = draw(state, 8)
            if not (state.tiles[cell].indoor or state.tiles[cell + STEP[direction]].indoor):
                set_side(state, cell, direction, Side.OPEN)
            elif drawn < 4:
                set_side(state, cell, direction, Side.LOCKED_DOOR if drawn == 0 else Side.DOOR)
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
def measure_from(state: State, trapdoor: int, distance: Array[int]) -> None:
    site, entering = state.sites[0], scratch(SITE_CELLS)
    for index in range(site.tile_count):
        entering[site.cells[index]] = TILE_LENGTH[state.tiles[site.cells[index]].size]
    fill(distance, FAR)
    distance[trapdoor] = 0
    relax(state, distance, entering, LOCK_LENGTH)


@rule
def distant_tile(state: State, distance: Array[int]) -> int:
    """Of a few bare tiles, the furthest from the trapdoor."""
    cell = bare_tile(state)
    for _ in range(5):
        other = bare_tile(state)
        if distance[other] > distance[cell]:
            cell = other
    return cell


@rule
def place_trapdoor(state: State, distance: Array[int]) -> None:
    """At one end of the terrain: far from a first one, which is then taken away. Measures from it."""
    first = any_tile(state)
    state.tiles[first].trapdoor = Trapdoor.OPEN
    measure_from(state, first, distance)
    cell = distant_tile(state, distance)
    state.tiles[first].trapdoor = NONE
    state.tiles[cell].trapdoor, state.tiles[cell].size = Trapdoor.OPEN, Size.SMALL
    measure_from(state, cell, distance)


@rule
def place_objectives(state: State, distance: Array[int]) -> int:
    """One or two objectives, far from the trapdoor. Returns a rough count of the actions that they take."""
    effort = 0
    for index in range(1 + min(draw(state, 4), 1)):
        cell = distant_tile(state, distance)
        tile, objective = state.tiles[cell], state.objectives[index]
        tile.post, tile.size = Post.OBJECTIVE, min(tile.size, Size.MEDIUM)
        objective.cell, objective.task = cell, draw(state, 4)
        objective.work = WORK_BY_TASK[objective.task]
        state.objective_count += 1
        effort = max(effort, 2 * distance[cell]) + 3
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
def generate(state: State, scenario: Scenario) -> None:
    """Every tile can be reached, any locked door can be shot open, and TNT is issued: it can be won."""
    resume, distance = begin_map(state, scenario.maps, scenario.first_map), scratch(SITE_CELLS)
    place_tiles(state)
    place_doors(state)
    place_trapdoor(state, distance)
    state.last_turn = min(4 + place_objectives(state, distance) // 4, 14)
    place_defences(state)
    list_tiles(state)
    measure_routes(state)
    end_map(state, resume)
