"""Where the front runs, for pictures. No rule depends on it."""

from __future__ import annotations

from ....core import NONE, Setup
from ...rules.stacks import holder
from ...rules.state import State
from ...rules.state.scenario import Place, Side
from .pieces import ALERT
from .terrain import hexside, strokes


def german_ground(view: State, setup: Setup) -> set[int]:
    """The cells that are nearer to a German unit, town or map edge than to an Allied one.

    Ownership alone would draw a thread along every road that a unit has used. It only breaks ties, and
    keeps for the German the ground that he began with and has not lost.
    """
    terrain = [setup.scenario.terrain[cell] for cell in range(setup.scenario.cell_count)]
    edges = {own.edge[index] for own in setup.scenario.sides for index in range(own.edge_count)}
    ring = {
        cell: holder(view, cell)
        for cell, each in enumerate(terrain)
        if view.squares[cell].top != NONE or each.place != Place.NONE or cell in edges
    }
    homeland = (
        cell for cell in range(len(terrain)) if setup.start.german_held[cell] and view.german_held[cell]
    )
    sides = dict.fromkeys(homeland, int(Side.GERMAN)) | ring
    while ring:
        claims: dict[int, set[int]] = {}
        for cell, side in ring.items():
            for near in terrain[cell].neighbours:
                if near != NONE and near not in sides:
                    claims.setdefault(near, set()).add(side)
        ring = {cell: min(by) if len(by) == 1 else holder(view, cell) for cell, by in claims.items()}
        sides |= ring
    return {cell for cell, side in sides.items() if side == Side.GERMAN}


def draw_front(german: set[int], setup: Setup, width: float) -> str:
    """A line along the hexsides where German ground ends."""
    hexes = setup.extra.hexes
    line = [
        hexside(hexes[cell], direction)
        for cell in sorted(german)
        for direction, near in enumerate(setup.scenario.terrain[cell].neighbours)
        if near != NONE and near not in german
    ]
    return strokes(line, ALERT, width, opacity=0.7)
