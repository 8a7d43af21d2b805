"""Counters and markers, each drawn around the origin so that the map and the legend can share them."""

from __future__ import annotations

from functools import partial

from ....core import svg
from ...rules.state import Supply
from ...rules.state.scenario import Arm, Side
from ...scenarios.setup.forces import Regiment
from .terrain import INK, Point, strokes

SIDE_COLOURS = {Side.GERMAN: "#454b57", Side.ALLIED: "#3a6b30"}
SUPPLY_COLOURS = {Supply.LOW: "#f7dc3c", Supply.OUT: "#f08a24", Supply.ISOLATED: "#e0312b"}
ALERT = "#c8281e"
ACTIVE = "#ffc61a"
EARTH = "#7a4a1c"
WIDTH, HEIGHT = 52, 15


def placed(point: Point, *children: str, piece: str | None = None) -> str:
    return svg.tag("g", *children, transform="translate({:.1f} {:.1f})".format(*point), data_piece=piece)


def counter(
    regiment: Regiment,
    steps: int,
    strength: int,
    *,
    supply: int = Supply.SUPPLIED,
    dispersed: bool = False,
    no_fuel: bool = False,
    frame: float = 0,
) -> str:
    """A strip, so that every unit of a stack can be read and clicked. `frame` is the width of a gold one."""
    strip = partial(svg.tag, "rect", width=WIDTH, height=HEIGHT, rx=2)
    border = {"stroke": ACTIVE if frame else "#fff", "stroke_width": frame or 0.6}
    parts = [
        strip(fill="#fff"),
        strip(fill=SIDE_COLOURS[regiment.side], fill_opacity=0.55 if dispersed else None, **border),
        _symbol(regiment.arm),
        svg.label(26, 7.6, regiment.label, 6.2 if len(regiment.label) < 7 else 5.4, fill="#fff"),
        *(
            svg.tag("circle", cx=26 + 5 * step - 2.5 * (steps - 1), cy=11.4, r=1.6, fill="#fff")
            for step in range(steps)
        ),
    ]
    short = supply != Supply.SUPPLIED
    if short:
        colour = SUPPLY_COLOURS[Supply(supply)]
        parts.append(svg.tag("rect", x=39, y=0.5, width=12.5, height=HEIGHT - 1, rx=2, fill=colour))
    parts.append(svg.label(45, 10.6, strength, 8.5, fill=INK if short else "#fff", font_weight="bold"))
    if no_fuel:
        parts.append(svg.tag("rect", x=0.5, y=0.5, width=12.5, height=HEIGHT - 1, rx=2, fill=ALERT))
        parts.append(svg.label(6.7, 11, "F", 10, fill="#fff", font_weight="bold"))
    return placed((-WIDTH / 2, -HEIGHT / 2), *parts)


def _symbol(arm: Arm) -> str:
    box = svg.tag("rect", x=2, y=3.5, width=11, height=8)
    cross = svg.tag("path", d="M2 3.5L13 11.5M2 11.5L13 3.5") if arm != Arm.ARMOUR else ""
    oval = svg.tag("rect", x=3.5, y=5.5, width=8, height=4, rx=2) if arm != Arm.FOOT else ""
    return svg.tag("g", box, cross, oval, fill="none", stroke="#fff", stroke_width=0.7)


def roadblock() -> str:
    board = svg.tag("rect", x=-13, y=-4, width=26, height=8, fill="#fff", stroke=INK)
    return board + strokes([((-10, 0), (11, 0))], ALERT, 7, stroke_dasharray="4 4", stroke_linecap="butt")


def blown_bridge() -> str:
    return strokes([((-6, -6), (6, 6)), ((-6, 6), (6, -6))], ALERT, 3.5)


def exit_arrow() -> str:
    return svg.tag("path", d="M-8 0L0 -7V-3H7V3H0V7Z", fill=ALERT, stroke="#fff", stroke_width=0.8)


def objective(points: int, side: Side) -> str:
    disc = svg.tag("circle", r=7.5, fill=SIDE_COLOURS[side], stroke=ACTIVE, stroke_width=1.5)
    return disc + svg.label(0, 3.2, points, 9, fill="#fff", font_weight="bold")
