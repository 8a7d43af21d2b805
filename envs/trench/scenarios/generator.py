"""Maps for the `generated` scenario: two trench lines, saps between them, and belts of wire."""

from __future__ import annotations

from ...core import begin_map, draw, end_map, rule, scratch, shuffle
from ..rules.cells import cell_at
from ..rules.state import CELLS, MAX_ROWS, Scenario, State, Terrain


@rule
def dig(state: State, scenario: Scenario, row: int, column: int, other: int) -> None:
    for each in range(min(column, other), max(column, other) + 1):
        state.terrain[cell_at(scenario, each, row)] = Terrain.TRENCH


@rule
def mark_objectives(state: State, scenario: Scenario, first: int, stop: int, count: int) -> None:
    """Turn `count` trench cells of some columns green."""
    cells, found = scratch(CELLS), 0
    for row in range(scenario.rows):
        for column in range(first, stop):
            if state.terrain[cell_at(scenario, column, row)] == Terrain.TRENCH:
                cells[found] = cell_at(scenario, column, row)
                found += 1
    shuffle(state, cells, found)
    for index in range(count):
        state.terrain[cells[index]] = Terrain.GREEN


@rule
def generate_map(state: State, scenario: Scenario) -> None:
    resume = begin_map(state, scenario.maps, scenario.first_map)
    rear = scenario.columns - 1
    middle = rear - 3
    front = middle - 1 + draw(state, 3)
    rows = scratch(MAX_ROWS)
    for row in range(scenario.rows):
        rows[row] = row
    shuffle(state, rows, scenario.rows)
    # Each row has a rank at random. The first have gaps in the wire, and the last have saps.
    gaps = scenario.rows // 4 + draw(state, 2)
    saps = 1 + draw(state, scenario.rows // 3 + 1)
    for row in range(scenario.rows):
        bend = front
        if draw(state, 3) == 0:
            bend = min(max(front - 1 + 2 * draw(state, 2), middle - 1), middle + 1)
        state.terrain[cell_at(scenario, 0, row)] = Terrain.BLUE
        dig(state, scenario, row, rear, rear)
        dig(state, scenario, row, front, bend)
        if rows[row] >= scenario.rows - saps:
            dig(state, scenario, row, front, rear)
        if rows[row] >= gaps:
            wire = max(min(front, bend) - 2 - (draw(state, 4) == 0), 2)
            state.terrain[cell_at(scenario, wire, row)] = Terrain.WIRE
        front = bend
    behind = scenario.objectives * 3 // 7
    mark_objectives(state, scenario, 0, middle + 2, scenario.objectives - behind)
    mark_objectives(state, scenario, middle + 2, scenario.columns, behind)
    end_map(state, resume)
