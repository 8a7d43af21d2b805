"""Both boards, the spies and the reports, as one seat sees them."""

from __future__ import annotations

from ..core import NONE, Setup, svg
from .geography import ALLIED, CELL_NAMES, GERMAN, GROUND, MISSION_SITE, SITES, SQUARES, TOWNS, WIDTH
from .inference import site_belief
from .pieces import foe_of, identity_of, is_free, map_square
from .state import COURIERS, SLOTS, SPIES, STRENGTH, State, Status
from .text import clock_lines, headline, searched_squares, site_line, spy_line
from .words import (
    CHEQUER_NAMES,
    COURIER_NAMES,
    SIDE_WORDS,
    SPY_NAMES,
    courier_words,
    place,
    site_words,
    tag_of,
)

CELL, TOP = 72, 108
MAP_LEFT, CHEQUER_LEFT = 30, 498
BELOW = TOP + WIDTH * CELL
SIZE = (960, 850)
INK, FAINT, PAPER, GOLD, BLOOD = "#26221c", "#6b6354", "#fffaf0", "#b07d12", "#d11f1f"
SIDE_COLOURS = ("#1f5496", "#4a4038")
GROUND_COLOURS = ("#c6dbee", "#d6cfc2", "#e4ecc9")
CHEQUER_COLOURS = ("#f1e4c6", "#c9ab7c")
LEGEND = (
    "Dashed: hidden. Red ring: wounded. Small number: strength. Dot: no hidden enemy. "
    "Tick: scored. *: told after the last spy was turned."
)


def _corner(left: int, cell: int) -> tuple[int, int]:
    return left + cell % WIDTH * CELL, TOP + cell // WIDTH * CELL


def _square(x: int, y: int, colour: str) -> str:
    return svg.tag("rect", x=x, y=y, width=CELL, height=CELL, fill=colour, stroke=PAPER)


def _map_square(view: State, cell: int, searched: bool) -> str:
    x, y = _corner(MAP_LEFT, cell)
    parts = [svg.tooltip(place(cell)), _square(x, y, GROUND_COLOURS[GROUND[cell]])]
    notes, weight = [], None
    for side in range(2):
        if (site := MISSION_SITE[side, cell]) == NONE:
            continue
        true = side == ALLIED and site in (view.site, view.landing)
        colour, weight = BLOOD if true else (GOLD, SIDE_COLOURS[ALLIED])[side], "bold"
        box = {"x": x + 2, "y": y + 2, "width": CELL - 4, "height": CELL - 4}
        parts.append(svg.tag("rect", **box, rx=4, fill="none", stroke=colour, stroke_width=2.5 - side))
        role = f"to {site_words(site)}" if side == GERMAN else "true site" if true else "site"
        notes.append(role + " ✓" * view.sides[side].missions[site])
    for slot, prison in enumerate(view.secrets[view.viewer].prisons):
        if prison == cell:
            notes = [f"{tag_of((1 - view.viewer) * SLOTS + slot)} jailed"]
    if view.sides[1 - view.viewer].betrayed[cell]:
        notes = ["enemy here"]
    parts.append(svg.label(x + CELL / 2, y + 14, TOWNS[cell], size=9.5, fill=INK, font_weight=weight))
    parts.append(svg.label(x + CELL / 2, y + CELL - 7, "".join(notes), size=8.5, fill=INK))
    if searched:
        parts.append(svg.tag("circle", cx=x + 8, cy=y + 23, r=2.2, fill=FAINT))
    return svg.tag("g", *parts, data_cell=CELL_NAMES[cell])


def _chequer_square(cell: int) -> str:
    square = _square(*_corner(CHEQUER_LEFT, cell), CHEQUER_COLOURS[(cell + cell // WIDTH) % 2])
    return svg.tag("g", svg.tooltip(CELL_NAMES[cell]), square, data_cell=CHEQUER_NAMES[cell])


def _frame(left: int, title: str) -> list[str]:
    parts = [svg.label(left, TOP - 20, title, size=13, anchor="start", fill=INK, font_weight="bold")]
    for index, column in enumerate("abcdef"):
        parts.append(svg.label(left + (index + 0.5) * CELL, TOP - 5, column, size=11, fill=FAINT))
        parts.append(svg.label(left - 10, TOP + (index + 0.5) * CELL + 4, index + 1, size=11, fill=FAINT))
    return parts


def _counter(view: State, spy: int, x: float, y: float) -> str:
    record, colour = view.spies[spy], SIDE_COLOURS[spy // SLOTS]
    hidden = record.status == Status.HIDDEN
    ring = BLOOD if record.wounded else GOLD if spy == view.subject else colour
    face, ink = (PAPER, colour) if hidden else (colour, PAPER)
    dashes = "4 3" if hidden else None
    return svg.tag(
        "g",
        svg.tooltip(f"{tag_of(spy)} {spy_line(view, spy)}"),
        svg.tag(
            "circle", cx=x, cy=y, r=16, fill=face, stroke=ring, stroke_width=2.5, stroke_dasharray=dashes
        ),
        svg.label(x, y + 1, tag_of(spy), size=12, fill=ink, font_weight="bold"),
        svg.label(x, y + 12, STRENGTH[identity_of(view, spy)], size=9, fill=ink),
        data_piece=SPY_NAMES[spy],
        opacity=0.7 if record.acted else None,
    )


def _spy_on_board(view: State, spy: int) -> str:
    if view.spies[spy].status == Status.CHEQUERBOARD:
        x, y = _corner(CHEQUER_LEFT, view.spies[spy].cell)
    elif map_square(view, spy) != NONE:
        x, y = _corner(MAP_LEFT, map_square(view, spy))
    else:
        return ""
    shift = 0 if foe_of(view, spy) == NONE else (-17, 17)[spy // SLOTS]
    return _counter(view, spy, x + CELL / 2 + shift, y + CELL / 2 + 1)


def _courier(view: State, courier: int) -> str:
    side, (x, y) = courier // COURIERS, _corner(CHEQUER_LEFT, view.couriers[courier].cell)
    x, y, ahead = x + CELL // 2, y + CELL // 2, 1 - 2 * side
    outline = ((-16, -14), (5, -14), (19, 0), (5, 14), (-16, 14))
    points = " ".join(f"{x + ahead * dx},{y + dy}" for dx, dy in outline)
    return svg.tag(
        "g",
        svg.tooltip(courier_words(courier)),
        svg.tag("polygon", points=points, fill=SIDE_COLOURS[side]),
        svg.label(x - 2 * ahead, y + 5, courier % COURIERS + 1, size=13, fill=PAPER, font_weight="bold"),
        data_piece=COURIER_NAMES[courier],
        opacity=0.7 if view.couriers[courier].acted else None,
    )


def _roster_line(view: State, spy: int, on_board: bool) -> str:
    """A spy that has no counter on a board is clicked here."""
    x, y = (MAP_LEFT, CHEQUER_LEFT)[spy // SLOTS], BELOW + 28 + 23 * (spy % SLOTS)
    return svg.tag(
        "g",
        svg.tooltip(tag_of(spy)),
        svg.tag("rect", x=x, y=y - 14, width=28, height=19, rx=9, fill=SIDE_COLOURS[spy // SLOTS]),
        svg.label(x + 14, y, tag_of(spy), size=11, fill=PAPER, font_weight="bold"),
        svg.label(x + 34, y, spy_line(view, spy), size=10.5, anchor="start", fill=INK),
        data_piece=None if on_board else SPY_NAMES[spy],
        opacity=None if is_free(view, spy) else 0.55,
    )


def _report_line(view: State, site: int) -> str:
    y, belief = BELOW + 178 + 21 * site, site_belief(view, site)
    return svg.tag(
        "g",
        svg.label(MAP_LEFT, y, site_words(site), size=12, anchor="start", fill=INK),
        svg.tag("rect", x=110, y=y - 11, width=100, height=13, fill=PAPER, stroke=FAINT, stroke_width=0.5),
        svg.tag("rect", x=110, y=y - 11, width=100 * belief, height=13, fill=GOLD),
        svg.label(250, y, f"{belief:.0%}", size=11, anchor="end", fill=INK),
        svg.label(262, y, site_line(view, site), size=11, anchor="start", fill=INK),
    )


def draw(view: State, setup: Setup) -> str:
    title, searched = f"{SIDE_WORDS[view.viewer]} view. {headline(view)}", searched_squares(view)
    counters = [_spy_on_board(view, spy) for spy in range(SPIES)]
    reports = "What the answers suggest" if view.viewer == ALLIED else "What the answers and vettings suggest"
    return svg.picture(
        *SIZE,
        svg.label(MAP_LEFT, 28, title, size=17, anchor="start", fill=INK, font_weight="bold"),
        *(
            svg.label(MAP_LEFT, 48 + 17 * index, line, size=12, anchor="start", fill=INK)
            for index, line in enumerate(clock_lines(view, setup))
        ),
        *_frame(MAP_LEFT, "Map"),
        *_frame(CHEQUER_LEFT, "Chequerboard"),
        *(_map_square(view, cell, cell in searched) for cell in range(SQUARES)),
        *(_chequer_square(cell) for cell in range(SQUARES)),
        *counters,
        *(_courier(view, each) for each in range(2 * COURIERS) if view.couriers[each].cell != NONE),
        *(_roster_line(view, spy, bool(counters[spy])) for spy in range(SPIES)),
        svg.label(MAP_LEFT, BELOW + 156, reports, size=13, anchor="start", fill=INK, font_weight="bold"),
        *(_report_line(view, site) for site in range(SITES)),
        svg.label(MAP_LEFT, SIZE[1] - 18, LEGEND, size=10.5, anchor="start", fill=FAINT),
        title="Fortitude",
    )
