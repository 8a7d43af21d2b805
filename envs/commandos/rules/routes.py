"""Distances. The state keeps each tile's quiet costs for observations and bots, and no rule reads them."""

from __future__ import annotations

from ...core import NONE, Array, fill, rule, scratch
from .components import Post, Trapdoor
from .grid import CELLS, SITE_CELLS, STEP, Side
from .state import FAR, MAX_OBJECTIVES, State

QUIET_COST = (1, 2, 4)
"""Actions to enter a tile of each size unseen. Nobody can on a large one, so it is dear."""
LOCK_COST = 3


@rule
def relax(state: State, distance: Array[int], entering: Array[int], lock_cost: int) -> None:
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
                    if side == Side.WALL:
                        continue
                    cost = distance[cell] + entering[cell] + (lock_cost if side == Side.LOCKED_DOOR else 0)
                    if cost < distance[cell + STEP[direction]]:
                        distance[cell + STEP[direction]] = cost
                        changed = True


@rule
def mark_exits(state: State, distance: Array[int]) -> None:
    """Start `relax` from the trapdoors. A locked one costs an action more."""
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
    relax(state, distance, entering, LOCK_COST)
    for cell in range(cells):
        state.tiles[cell].to_alarm = distance[cell] if entering[cell] else 0
    mark_exits(state, distance)
    relax(state, distance, entering, LOCK_COST)
    for cell in range(cells):
        state.tiles[cell].to_exit = distance[cell] if entering[cell] else 0
    for index in range(MAX_OBJECTIVES):
        fill(distance, FAR)
        if index < state.objective_count:
            distance[state.objectives[index].cell] = 0
            relax(state, distance, entering, LOCK_COST)
        for cell in range(cells):
            state.tiles[cell].to_objective[index] = distance[cell] if entering[cell] else 0
