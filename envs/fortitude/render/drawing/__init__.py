"""Both boards, as one seat sees them."""

from __future__ import annotations

from ....core import NONE, Setup, svg
from ...rules.geography import ALLIED, CELL_NAMES, GERMAN, GROUND, MISSION_SITE, SQUARES, TOWNS, WIDTH
from ...rules.inference import chance_turned
from ...rules.pieces import foe_of, map_square, strength_of
from ...rules.state import COURIERS, SLOTS, SPIES, State, Status
from ..messages.actions import (
    CHEQUER_NAMES,
    COURIER_NAMES,
    SPY_NAMES,
    courier_words,
    place,
    site_words,
    tag_of,
)
from ..text import clock_lines, headline, spy_line, without_enemy, without_prison
from . import panels, symbols
from .symbols import BLOOD, CELL, CHEQUER_LEFT, FAINT, GOLD, INK, MAP_LEFT, PAPER, SIDE_COLOURS, TOP

SIZE = (960, panels.BOTTOM)
ACTED = 0.6


def _corner(left: int, cell: int) -> tuple[int, int]:
    return left + cell % WIDTH * CELL, TOP + cell // WIDTH * CELL


def _square(x: int, y: int, colour: str) -> str:
    return svg.tag("rect", x=x, y=y, width=CELL, height=CELL, fill=colour, stroke=PAPER)


def _map_square(view: State, cell: int, no_enemy: bool, no_prison: bool) -> str:
    x, y = _corner(MAP_LEFT, cell)
    parts = [svg.tooltip(place(cell)), _square(x, y, symbols.GROUND_COLOURS[GROUND[cell]])]
    note, alerts = "", ["enemy here"] * view.sides[1 - view.viewer].betrayed[cell]
    for side in range(2):
        if (site := MISSION_SITE[side, cell]) != NONE:
            true = side == ALLIED and site in (view.site, view.landing)
            colour = BLOOD if true else (GOLD, SIDE_COLOURS[ALLIED])[side]
            parts.append(symbols.border(x + 2, y + 2, CELL - 4, colour))
            role = f"to {site_words(site)}" if side == GERMAN else "true site" if true else "site"
            note = role + " ✓" * view.sides[side].missions[site]
    for slot, prison in enumerate(view.secrets[view.viewer].prisons):
        if prison == cell:
            alerts.append(f"{tag_of((1 - view.viewer) * SLOTS + slot)} jailed")
    middle = x + CELL / 2
    parts.append(
        svg.label(middle, y + 14, TOWNS[cell], size=9.2, fill=INK, font_weight="bold" if note else None)
    )
    for line, text in enumerate([note] * bool(note) + alerts):
        colour = INK if text == note else BLOOD
        parts.append(svg.label(middle, y + CELL - 7 - 9 * line, text, size=8.2, fill=colour))
    parts += [symbols.no_enemy_mark(x + 8, y + 22)] * no_enemy
    parts += [symbols.no_prison_mark(x + CELL - 9, y + 22)] * no_prison
    return svg.tag("g", *parts, data_cell=CELL_NAMES[cell])


def _chequer_square(cell: int) -> str:
    square = _square(*_corner(CHEQUER_LEFT, cell), symbols.CHEQUER_COLOURS[(cell + cell // WIDTH) % 2])
    return svg.tag("g", svg.tooltip(CELL_NAMES[cell]), square, data_cell=CHEQUER_NAMES[cell])


def _frame(left: int, title: str) -> list[str]:
    parts = [symbols.heading(left, TOP - 20, title)]
    for index, column in enumerate("abcdef"):
        parts.append(svg.label(left + (index + 0.5) * CELL, TOP - 5, column, size=11, fill=FAINT))
        parts.append(svg.label(left - 10, TOP + (index + 0.5) * CELL + 4, index + 1, size=11, fill=FAINT))
    return parts


def _counter(view: State, spy: int, x: float, y: float) -> str:
    record, side = view.spies[spy], spy // SLOTS
    hidden = record.status == Status.HIDDEN
    ring = BLOOD if record.wounded else GOLD if spy == view.subject else ""
    ink = SIDE_COLOURS[side] if hidden else PAPER
    turned = side == GERMAN and chance_turned(view, spy % SLOTS) > 0.999
    return svg.tag(
        "g",
        svg.tooltip(f"{tag_of(spy)} {spy_line(view, spy)}"),
        symbols.disc(x, y, side, hidden, ring),
        svg.label(x, y + 1, tag_of(spy), size=12, fill=ink, font_weight="bold"),
        svg.label(x, y + 12, int(strength_of(view, spy)), size=9, fill=ink),
        symbols.turned_mark(x + 11, y - 12) * turned,
        data_piece=SPY_NAMES[spy],
        opacity=ACTED if record.acted and spy != view.subject else None,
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
    x, y = x + CELL // 2, y + CELL // 2
    return svg.tag(
        "g",
        svg.tooltip(courier_words(courier)),
        symbols.arrow(x, y, side),
        svg.label(x - 2 + 4 * side, y + 5, courier % COURIERS + 1, size=13, fill=PAPER, font_weight="bold"),
        data_piece=COURIER_NAMES[courier],
        opacity=ACTED if view.couriers[courier].acted else None,
    )


def draw(view: State, setup: Setup) -> str:
    no_enemy, no_prison = without_enemy(view), without_prison(view)
    counters = [_spy_on_board(view, spy) for spy in range(SPIES)]
    return svg.picture(
        *SIZE,
        symbols.heading(MAP_LEFT, 28, headline(view), 17),
        *(
            symbols.words(MAP_LEFT, 48 + 17 * at, line, 12)
            for at, line in enumerate(clock_lines(view, setup))
        ),
        *_frame(MAP_LEFT, "Map"),
        *_frame(CHEQUER_LEFT, "Chequerboard"),
        *(_map_square(view, cell, cell in no_enemy, cell in no_prison) for cell in range(SQUARES)),
        *(_chequer_square(cell) for cell in range(SQUARES)),
        *counters,
        *(_courier(view, each) for each in range(2 * COURIERS) if view.couriers[each].cell != NONE),
        *(panels.roster_line(view, spy, bool(counters[spy])) for spy in range(SPIES)),
        *(panels.stances(view, side) for side in range(2)),
        panels.reports(view),
        panels.legend(),
        title="Fortitude",
    )
