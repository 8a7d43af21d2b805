"""The colours and shapes that the boards, the panels and the legend share."""

from __future__ import annotations

from typing import Any

from ....core import svg

CELL, TOP = 72, 108
LEFTS = MAP_LEFT, CHEQUER_LEFT = 30, 498
INK, FAINT, PAPER, GOLD, BLOOD = "#26221c", "#6b6354", "#fffaf0", "#b07d12", "#d11f1f"
SIDE_COLOURS = ("#1f5496", "#4a4038")
GROUND_COLOURS = ("#c6dbee", "#d6cfc2", "#e4ecc9")
CHEQUER_COLOURS = ("#f1e4c6", "#c9ab7c")


def words(x: float, y: float, text: str, size: float = 11, **attributes: Any) -> str:
    return svg.label(x, y, text, size=size, anchor="start", **{"fill": INK, **attributes})


def heading(x: float, y: float, text: str, size: float = 13) -> str:
    return words(x, y, text, size, font_weight="bold")


def disc(x: float, y: float, side: int, hidden: bool = False, ring: str = "", radius: float = 16) -> str:
    colour = SIDE_COLOURS[side]
    outline = {"stroke": ring or colour, "stroke_width": 2.5, "stroke_dasharray": "4 3" if hidden else None}
    return svg.tag("circle", cx=x, cy=y, r=radius, fill=PAPER if hidden else colour, **outline)


def arrow(x: float, y: float, side: int, scale: float = 1) -> str:
    """A courier, pointing the way that it runs."""
    outline = ((-16, -14), (5, -14), (19, 0), (5, 14), (-16, 14))
    points = " ".join(f"{x + (1 - 2 * side) * dx * scale:g},{y + dy * scale:g}" for dx, dy in outline)
    return svg.tag("polygon", points=points, fill=SIDE_COLOURS[side])


def border(x: float, y: float, size: float, colour: str) -> str:
    """The mark of a mission square."""
    return svg.tag(
        "rect", x=x, y=y, width=size, height=size, rx=4, fill="none", stroke=colour, stroke_width=2
    )


def turned_mark(x: float, y: float) -> str:
    points = f"{x:g},{y - 6:g} {x + 6:g},{y:g} {x:g},{y + 6:g} {x - 6:g},{y:g}"
    return svg.tag("polygon", points=points, fill="#f2c230", stroke=INK, stroke_width=0.7)


def no_enemy_mark(x: float, y: float) -> str:
    return svg.tag("circle", cx=x, cy=y, r=2.4, fill=FAINT)


def no_prison_mark(x: float, y: float) -> str:
    return svg.tag("path", d=f"M{x - 3:g} {y - 3:g}l6 6m0 -6l-6 6", stroke=FAINT, stroke_width=1.3)
