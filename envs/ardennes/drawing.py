"""The position as an SVG hex map, with counters, markers, a status and the viewer's hand."""

from __future__ import annotations

from collections.abc import Iterator

from ..core import NONE, Setup, svg
from .briefing import condition, hand, status
from .front import german_ground
from .preparation import Roster
from .records import State
from .stacks import strength
from .terms import Arm, Orders, Side, Span, Status, Supply
from .terrain_drawing import (
    HEIGHT,
    INK,
    PAPER,
    SIZE,
    Point,
    between,
    centre,
    draw_names,
    draw_terrain,
    hexagon,
    hexside,
    overlay,
    strokes,
)

SIDE_COLOURS = {Side.GERMAN: "#4a505c", Side.ALLIED: "#3f7034"}
SUPPLY_COLOURS = {Supply.LOW: "#f2cf3c", Supply.OUT: "#f08a24", Supply.ISOLATED: "#e0312b"}
ALERT = "#c8281e"
ACTIVE = "#ffd23f"
COUNTER_WIDTH, COUNTER_HEIGHT = 50, 14
HEADER, FOOTER, NARROWEST = 62, 112, 860
LEGEND = (
    "Counter: foot (cross), motorised (cross in oval) or armour (oval); regiment/division; a pip a step. "
    "Pale: dispersed. F: no fuel.",
    "Right edge: yellow low supply, orange out of supply, red isolated. Gold frame: active. "
    "Brown hex: dug in. Red cross: blown bridge.",
)


def draw(view: State, setup: Setup) -> str:
    hexes = setup.extra.hexes
    rows, columns = setup.board_shape
    width, bottom = max((columns * 1.5 + 1.3) * SIZE, NARROWEST), HEADER + (rows + 0.7) * HEIGHT
    left, top = (hexes[0].column * 1.5 - 1.4) * SIZE, (hexes[0].row - 0.5) * HEIGHT - HEADER
    words = [
        *(svg.label(12, 18 + 17 * at, line, 13, "start") for at, line in enumerate(status(view, setup))),
        *(
            svg.label(12 + 425 * (at // 5), bottom + 10 + 14 * (at % 5), line, 11, "start")
            for at, line in enumerate(hand(view, setup))
        ),
        *(
            svg.label(12, bottom + 88 + 14 * at, line, 10, "start", opacity=0.7)
            for at, line in enumerate(LEGEND)
        ),
    ]
    return svg.picture(
        round(width),
        round(bottom + FOOTER),
        svg.tag("g", draw_map(view, setup), transform=f"translate({-left:.1f} {-top:.1f})"),
        svg.tag("g", *words, fill=INK),
        title="The Ardennes, December 1944",
        background=PAPER,
    )


def draw_map(view: State, setup: Setup) -> str:
    """The map alone, in the whole map's coordinates."""
    hexes = tuple(setup.extra.hexes)
    return "".join(
        [
            draw_terrain(hexes),
            overlay(_front(view, setup), *_markers(view, setup)),
            *_stacks(view, setup),
            draw_names(hexes),
            overlay(*_objectives(view, setup)),
        ]
    )


def _front(view: State, setup: Setup) -> str:
    """The hexsides between German and Allied ground."""
    return strokes(front_line(german_ground(view, setup), setup), ALERT, 2.5, opacity=0.6)


def front_line(german: set[int], setup: Setup) -> list[tuple[Point, Point]]:
    return [
        hexside(setup.extra.hexes[cell], direction)
        for cell in sorted(german)
        for direction, near in enumerate(setup.scenario.terrain[cell].neighbours)
        if near != NONE and near not in german
    ]


def _markers(view: State, setup: Setup) -> Iterator[str]:
    roster: Roster = setup.extra
    for cell, where in enumerate(roster.hexes):
        x, y = centre(where)
        if view.improved[cell]:
            yield hexagon(where, 0.93, fill="none", stroke="#7a4a1c", stroke_width=4)
        if cell == view.battle.target:
            yield hexagon(where, 0.97, fill=ALERT, fill_opacity=0.25, stroke=ALERT, stroke_width=3)
        if view.roadblocks[cell]:
            yield svg.tag("rect", x=x - 13, y=y - 4, width=26, height=8, fill="#fff", stroke=INK)
            yield strokes(
                [((x - 9, y), (x + 10, y))], ALERT, 6, stroke_dasharray="4 4", stroke_linecap="butt"
            )
        if setup.scenario.terrain[cell].exit:
            yield svg.label(x - 22, y + 5, "\N{LEFTWARDS ARROW}", 16, fill=ALERT)
    for crossing, ends in enumerate(roster.crossings):
        if view.bridges[crossing] == Span.BLOWN:
            x, y = between(ends[0], ends[1])
            yield strokes([((x - 6, y - 6), (x + 6, y + 6)), ((x - 6, y + 6), (x + 6, y - 6))], ALERT, 3.5)


def _objectives(view: State, setup: Setup) -> Iterator[str]:
    for index in range(setup.scenario.objective_count):
        cell = setup.scenario.objectives[index].cell
        x, y = centre(setup.extra.hexes[cell])
        colour = SIDE_COLOURS[Side.GERMAN if view.german_held[cell] else Side.ALLIED]
        yield svg.tag("circle", cx=x + 19, cy=y - 25, r=7.5, fill=colour, stroke=ACTIVE, stroke_width=1.5)
        yield svg.label(
            x + 19, y - 22, setup.scenario.terrain[cell].points, 9, fill="#fff", font_weight="bold"
        )


def _stacks(view: State, setup: Setup) -> Iterator[str]:
    """Counters are strips, so that every unit of a stack can be read and clicked."""
    stacks: dict[int, list[int]] = {}
    for index in range(setup.scenario.unit_count):
        if view.units[index].status == Status.ON_MAP:
            stacks.setdefault(view.units[index].cell, []).append(index)
    for cell, units in stacks.items():
        x, y = centre(setup.extra.hexes[cell])
        for place, index in enumerate(units):
            top = y - 1 + (place - len(units) / 2) * COUNTER_HEIGHT
            yield _counter(view, setup, index, x - COUNTER_WIDTH / 2, top)


def _counter(view: State, setup: Setup, index: int, x: float, y: float) -> str:
    unit, regiment = view.units[index], setup.extra.units[index]
    active = index == view.unit or Orders.MAY_MOVE <= unit.orders <= Orders.ATTACKING
    facts = [f"{regiment.quality.name.lower()} {regiment.arm.name.lower()}"]
    facts += [f"strength {strength(view, setup.scenario, index)}", *condition(view, index)]
    parts = [
        svg.tooltip(f"{regiment.name} ({', '.join(regiment.chain[:2])}): {', '.join(facts)}"),
        svg.tag(
            "rect",
            width=COUNTER_WIDTH,
            height=COUNTER_HEIGHT,
            rx=2,
            fill=SIDE_COLOURS[regiment.side],
            fill_opacity=0.5 if unit.dispersed else None,
            stroke=ACTIVE if active else "#fff",
            stroke_width=3 if index == view.unit else 1.6 if active else 0.6,
        ),
        svg.label(29, 8, regiment.label + (" F" if unit.no_fuel else ""), 7.5, fill="#fff"),
        *(
            svg.tag("circle", cx=29 + 6 * step - 3 * (unit.steps - 1), cy=11.2, r=1.6, fill="#fff")
            for step in range(unit.steps)
        ),
    ]
    if regiment.arm != Arm.ARMOUR:
        parts.append(strokes([((3, 4), (11, 10)), ((3, 10), (11, 4))], "#fff", 0.9))
    if regiment.arm != Arm.FOOT:
        parts.append(svg.tag("rect", x=2, y=4, width=10, height=6, rx=3, fill="none", stroke="#fff"))
    if unit.supply != Supply.SUPPLIED:
        colour = SUPPLY_COLOURS[Supply(unit.supply)]
        parts.append(svg.tag("rect", x=COUNTER_WIDTH - 5, width=6, height=COUNTER_HEIGHT, fill=colour))
    return svg.tag("g", *parts, transform=f"translate({x:.1f} {y:.1f})", data_piece=regiment.name)
