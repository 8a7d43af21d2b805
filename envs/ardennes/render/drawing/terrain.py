"""The part of the picture that never changes: ground, rivers, roads and places."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ....core import svg
from ...rules.hexes import Hex
from ...rules.state.scenario import Ground, Place
from ...scenarios.setup.terrain import whole_map

SIZE = 34.0  # from a hex's centre to a corner
HEIGHT = SIZE * math.sqrt(3)
PAPER = "#f4f1e6"
INK = "#26221d"
GROUND_COLOURS = {
    Ground.CLEAR: PAPER,
    Ground.BROKEN: "#e3dac0",
    Ground.WOODS: "#c3d3ae",
    Ground.FOREST: "#98b38f",
}
RIVER_COLOUR = "#4f8fc9"
ROAD_COLOUR = "#a9825a"
BRIDGE_COLOUR = "#3d3833"
WALL: dict[str, Any] = {"fill": "none", "stroke": "#625c55", "stroke_width": 2.4, "stroke_dasharray": "2 4"}

Point = tuple[float, float]


def centre(where: Hex) -> Point:
    return where.column * 1.5 * SIZE, (where.row + (0.5 if where.column % 2 == 0 else 0)) * HEIGHT


def corner(where: Hex, index: int, scale: float = 1) -> Point:
    """Corners run clockwise: the hexside in direction d joins corners d and d + 1."""
    x, y = centre(where)
    angle = math.radians(60 * index - 120)
    return x + scale * SIZE * math.cos(angle), y + scale * SIZE * math.sin(angle)


def between(one: Hex, other: Hex, share: float = 0.5) -> Point:
    (x1, y1), (x2, y2) = centre(one), centre(other)
    return x1 + (x2 - x1) * share, y1 + (y2 - y1) * share


def hexagon(where: Hex, scale: float = 1, **attributes: Any) -> str:
    points = " ".join("{:.1f},{:.1f}".format(*corner(where, index, scale)) for index in range(6))
    return svg.tag("polygon", points=points, **attributes)


def hexside(where: Hex, direction: int) -> tuple[Point, Point]:
    return corner(where, direction), corner(where, direction + 1)


def strokes(segments: Sequence[tuple[Point, Point]], colour: str, width: float, **attributes: Any) -> str:
    path = "".join("M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*start, *end) for start, end in segments)
    return (
        svg.tag("path", d=path, fill="none", stroke=colour, stroke_width=width, **attributes) if path else ""
    )


def overlay(*children: str, **attributes: Any) -> str:
    """Elements that let clicks through to the hexes."""
    return svg.tag("g", *children, pointer_events="none", stroke_linecap="round", **attributes)


@lru_cache(maxsize=8)
def draw_terrain(hexes: tuple[Hex, ...]) -> str:
    world = whole_map()
    ground = [
        hexagon(where, fill=GROUND_COLOURS[world.ground[where]], data_cell=str(where)) for where in hexes
    ]
    sides = [
        (where, d, where.neighbour(d), frozenset((where, where.neighbour(d))))
        for where in hexes
        for d in range(6)
    ]
    rivers = [
        (hexside(where, d), world.river_sides[side])
        for where, d, _, side in sides
        if side in world.river_sides
    ]
    roads = [(where, other, side) for where, _, other, side in sides if side in world.road_sides]
    bridges = [
        (between(where, other, 0.4), between(where, other))
        for where, other, side in roads
        if side in world.river_sides
    ]
    features = [
        *(svg.label(centre(where)[0], centre(where)[1] - 21, where, 7, fill="#7d7966") for where in hexes),
        *(hexagon(where, 0.86, **WALL) for where in hexes if where in world.west_wall),
        strokes([segment for segment, name in rivers if name != "Meuse"], RIVER_COLOUR, 4),
        strokes([segment for segment, name in rivers if name == "Meuse"], RIVER_COLOUR, 8),
        strokes(bridges, BRIDGE_COLOUR, 7),
        strokes([(centre(where), between(where, other)) for where, other, _ in roads], ROAD_COLOUR, 2.4),
        *(place_symbol(centre(where), world.sizes[where]) for where in hexes if where in world.sizes),
    ]
    return svg.tag("g", *ground, stroke="#b9b49f", stroke_width=0.6) + overlay(*features)


@lru_cache(maxsize=8)
def draw_names(hexes: tuple[Hex, ...]) -> str:
    """Place names, at the foot of their hexes so that counters leave them readable."""
    world = whole_map()
    styles: dict[Place, dict[str, Any]] = {
        Place.NONE: {"size": 8.5, "font_style": "italic"},
        Place.TOWN: {"size": 11, "font_weight": "bold"},
        Place.CITY: {"size": 14, "font_weight": "bold"},
    }
    names = [
        svg.label(centre(where)[0], centre(where)[1] + 28, world.names[where], **styles[world.sizes[where]])
        for where in hexes
        if where in world.names
    ]
    return overlay(*names, fill=INK, stroke=PAPER, stroke_width=2.2, paint_order="stroke")


def place_symbol(point: Point, size: Place) -> str:
    x, y = point
    if size == Place.NONE:
        return svg.tag("circle", cx=x, cy=y, r=3, fill="#fff", stroke="#5b5248")
    side = 14 * size
    return svg.tag(
        "rect", x=x - side / 2, y=y - side / 2, width=side, height=side, rx=2, fill="#5b5248", stroke="#fff"
    )
