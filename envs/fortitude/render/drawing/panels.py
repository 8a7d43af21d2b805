"""What the drawing shows below the boards: the rosters, the reports and the legend."""

from __future__ import annotations

from functools import cache

from ....core import svg
from ...rules.geography import ALLIED, GERMAN, SITES, WIDTH
from ...rules.inference import site_belief
from ...rules.pieces import is_free
from ...rules.state import SLOTS, State
from ..messages.actions import SPY_NAMES, site_words, tag_of
from ..text import STAR, reports_title, site_line, spy_line, stances_line
from . import symbols
from .symbols import BLOOD, CELL, FAINT, GOLD, GROUND_COLOURS, LEFTS, PAPER, SIDE_COLOURS, TOP, heading, words

ROSTERS = TOP + WIDTH * CELL + 28
REPORTS = ROSTERS + 148
LEGEND = REPORTS + 140
BOTTOM = LEGEND + 44


def roster_line(view: State, spy: int, on_board: bool) -> str:
    """A spy that has no counter on a board is clicked here."""
    x, y = LEFTS[spy // SLOTS], ROSTERS + 23 * (spy % SLOTS)
    return svg.tag(
        "g",
        svg.tooltip(tag_of(spy)),
        svg.tag("rect", x=x, y=y - 14, width=28, height=19, rx=9, fill=SIDE_COLOURS[spy // SLOTS]),
        svg.label(x + 14, y, tag_of(spy), size=11, fill=PAPER, font_weight="bold"),
        words(x + 34, y, spy_line(view, spy), 10.5),
        data_piece=None if on_board else SPY_NAMES[spy],
        opacity=None if is_free(view, spy) else 0.6,
    )


def stances(view: State, side: int) -> str:
    return words(LEFTS[side], ROSTERS + 23 * SLOTS, stances_line(view, side), 10.5, fill=FAINT)


def reports(view: State) -> str:
    parts = [
        heading(LEFTS[0], REPORTS, reports_title(view)),
        words(LEFTS[1], REPORTS, STAR, 10.5, fill=FAINT),
    ]
    for site in range(SITES):
        y, belief = REPORTS + 22 + 21 * site, site_belief(view, site)
        parts += [
            words(LEFTS[0], y, site_words(site), 12),
            svg.tag(
                "rect", x=110, y=y - 11, width=100, height=13, fill=PAPER, stroke=FAINT, stroke_width=0.5
            ),
            svg.tag("rect", x=110, y=y - 11, width=100 * belief, height=13, fill=GOLD),
            svg.label(250, y, f"{belief:.0%}", size=11, anchor="end", fill=symbols.INK),
            words(262, y, site_line(view, site)),
        ]
    return svg.tag("g", *parts)


@cache
def legend() -> str:
    def swatch(colour: str) -> str:
        return svg.tag("rect", x=-8, y=-8, width=16, height=16, fill=colour, stroke=FAINT, stroke_width=0.5)

    entries = {
        "Allied ground": swatch(GROUND_COLOURS[ALLIED]),
        "German ground": swatch(GROUND_COLOURS[GERMAN]),
        "Neutral": swatch(GROUND_COLOURS[-1]),
        "Site (✓ surveyed)": symbols.border(-8, -8, 16, GOLD),
        "Port (✓ observed)": symbols.border(-8, -8, 16, SIDE_COLOURS[ALLIED]),
        "No hidden enemy": symbols.no_enemy_mark(0, 0),
        "No prison": symbols.no_prison_mark(0, 0),
        "Spy, with strength": symbols.disc(0, 0, ALLIED, radius=7),
        "Hidden": symbols.disc(0, 0, ALLIED, hidden=True, radius=7),
        "Wounded": symbols.disc(0, 0, ALLIED, ring=BLOOD, radius=7),
        "In question": symbols.disc(0, 0, ALLIED, ring=GOLD, radius=7),
        "Turned": symbols.turned_mark(0, 0),
        "Courier": symbols.arrow(0, 0, ALLIED, 0.5),
        "Has acted": svg.tag("g", symbols.disc(0, 0, ALLIED, radius=7), opacity=0.6),
    }
    return "".join(
        svg.tag(
            "g",
            shape,
            words(14, 4, meaning, 10.5),
            transform=f"translate({LEFTS[0] + 8 + 132 * (index % 7)} {LEGEND + 23 * (index // 7)})",
        )
        for index, (meaning, shape) in enumerate(entries.items())
    )
