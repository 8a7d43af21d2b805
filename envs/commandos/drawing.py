"""The picture: each terrain under its event, then the objectives and the team."""

from __future__ import annotations

from ..core import NONE, Setup, svg
from .narration import heading_words
from .pieces import (
    COLUMNS,
    HIT_ON,
    SITE_CELLS,
    Direction,
    Enemy,
    Item,
    Role,
    Side,
    Size,
    cell_name,
    spoken,
)
from .state import State
from .stealth import is_critical
from .text import ENEMY_LETTERS, condition, event_line, features, headline, listed, objective_line

CELL, MARGIN, TOP, LINE, SHEET = 132, 20, 92, 17, 40
INK, FAINT, RED, GREEN, PAPER = "#26282b", "#5d6166", "#c62f26", "#1f5c3d", "#f3ecd9"
GROUND = {False: ("#9dbb84", "#bfd0a0", "#e0e4c2"), True: ("#b9a58c", "#d2c2aa", "#e8ddca")}
"""Outdoors and indoors, by size: the darker, the better the cover."""
INSET = (13, 7, 2)
ENEMY_COLOURS = ("#6b7480",) * 4 + ("#55504a", "#3f5f8f", "#22252a", "#8a5a2b", "#7a2f6d")
MARK_COLOURS = {"trapdoor": GREEN, "locked trapdoor": GREEN, "barrel": "#6d6a00", "gas": "#6d6a00"}
ARROWS = {Direction.NORTH: 0, Direction.EAST: 90, Direction.SOUTH: 180, Direction.WEST: 270}


def _site_width(setup: Setup) -> int:
    return max(int(setup.extra.columns), 4) * CELL


def _corner(setup: Setup, cell: int) -> tuple[int, int]:
    site, place = divmod(cell, SITE_CELLS)
    return MARGIN + site * (
        _site_width(setup) + MARGIN
    ) + place % COLUMNS * CELL, TOP + place // COLUMNS * CELL


def _ground(view: State, cell: int, x: int, y: int) -> str:
    tile, found = view.tiles[cell], features(view, cell)
    inset, gear = INSET[tile.size], listed(tile.items, Item)
    fill = "#d9dadd" if tile.smoke else "#d9d760" if tile.gas else GROUND[tile.indoor][tile.size]
    size = f"{'indoor' if tile.indoor else 'outdoor'} {spoken(Size(tile.size))}"
    parts = [
        svg.tooltip("; ".join(filter(None, [f"{cell_name(cell)}, {size}", *found, gear]))),
        svg.tag("rect", x=x, y=y, width=CELL, height=CELL, fill="#efe7d6" if tile.indoor else "#e9ecd4"),
        svg.tag(
            "rect", x=x + inset, y=y + inset, width=CELL - 2 * inset, height=CELL - 2 * inset, rx=9, fill=fill
        ),
        svg.label(x + 18, y + 27, cell_name(cell), 11, "start", font_weight="bold", fill=INK),
        svg.label(
            x + CELL - 18, y + 27, f"{spoken(Size(tile.size))} {HIT_ON[tile.size]}+", 9, "end", fill=FAINT
        ),
    ]
    if tile.post != NONE:
        parts.append(svg.tag("path", d=f"M{x + 38} {y + 27}h12l-6-11z", fill="#e8a317", stroke=INK))
    if tile.loot:
        found.append(gear if len(gear) <= 16 else f"{tile.loot} items")
    rows = found if len(found) <= 3 else [*found[:2], f"and {len(found) - 2} more"]
    for row, words in enumerate(reversed(rows)):
        colour = MARK_COLOURS.get(words, RED if words.isupper() or words == "armed TNT" else INK)
        weight = "bold" if colour != INK else None
        parts.append(
            svg.label(x + CELL / 2, y + CELL - 17 - 10 * row, words, 9.5, fill=colour, font_weight=weight)
        )
    return svg.tag("g", *parts, data_cell=cell_name(cell))


def _sides(view: State, cell: int, x: int, y: int) -> list[str]:
    corners = [(x, y), (x + CELL, y), (x + CELL, y + CELL), (x, y + CELL), (x, y)]
    parts = []
    for direction in Direction:
        side, (x1, y1), (x2, y2) = view.tiles[cell].sides[direction], *corners[direction : direction + 2]
        if side != Side.OPEN:
            parts.append(
                svg.tag(
                    "line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=INK, stroke_width=4, stroke_linecap="round"
                )
            )
        if side in (Side.DOOR, Side.LOCKED_DOOR):
            width, height = (40, 10) if y1 == y2 else (10, 40)
            box = {"x": (x1 + x2 - width) / 2, "y": (y1 + y2 - height) / 2, "width": width, "height": height}
            fill = "white" if side == Side.DOOR else RED
            parts.append(svg.tag("rect", svg.tooltip(spoken(Side(side))), **box, rx=2, fill=fill, stroke=INK))
    return parts


def _commando(view: State, setup: Setup, seat: int, x: float, y: float) -> str:
    commando = view.commandos[seat]
    fill = (
        "#999"
        if commando.eliminated
        else RED
        if commando.visible
        else "#2f6f8f"
        if commando.disguised
        else GREEN
    )
    role = spoken(Role(commando.role))
    dashes = None if commando.visible else "3 2"
    parts = [
        svg.tooltip(f"{setup.seats[seat]}, {role}: {condition(view, seat)}"),
        svg.tag(
            "circle", cx=x, cy=y, r=11, fill=fill, stroke="white", stroke_width=1.5, stroke_dasharray=dashes
        ),
        svg.label(x, y + 4.5, f"{seat}{'†' * is_critical(commando)}", 12, fill="white", font_weight="bold"),
    ]
    if view.seat == seat:
        parts.insert(1, svg.tag("circle", cx=x, cy=y, r=14, fill="#ffd23f"))
    return svg.tag("g", *parts, data_piece=setup.seats[seat])


def _enemy(kind: Enemy, guards: bool, x: float, y: float) -> str:
    outline = "#e8a317" if guards else "white"
    return svg.tag(
        "g",
        svg.tooltip(spoken(kind) + ", on guard" * guards),
        svg.tag(
            "rect",
            x=x - 10,
            y=y - 10,
            width=20,
            height=20,
            rx=3,
            fill=ENEMY_COLOURS[kind],
            stroke=outline,
            stroke_width=2 if guards else 1,
        ),
        svg.label(x, y + 4, ENEMY_LETTERS[kind], 12, fill="white", font_weight="bold"),
        pointer_events="none",
    )


def _figures(view: State, setup: Setup, cell: int, x: int, y: int) -> list[str]:
    tile = view.tiles[cell]
    seats = [seat for seat in range(view.team_size) if view.commandos[seat].cell == cell]
    kinds = [kind for kind in Enemy for _ in range(tile.enemies[kind])]
    across = min(tile.figures, 4)
    spots = [
        (
            x + CELL / 2 + 25 * (place % 4 - (across - 1) / 2),
            y + (56 if tile.figures <= 4 else 45) + 25 * (place // 4),
        )
        for place in range(tile.figures)
    ]
    guard = kinds.index(tile.guard) if tile.guard != NONE else NONE
    return [
        *(_commando(view, setup, seat, *spots[place]) for place, seat in enumerate(seats)),
        *(_enemy(kind, place == guard, *spots[len(seats) + place]) for place, kind in enumerate(kinds)),
    ]


def _banner(view: State, setup: Setup, number: int) -> list[str]:
    site, (x, _), width = view.sites[number], _corner(setup, number * SITE_CELLS), _site_width(setup)
    names = setup.extra.stages[view.stage]
    name = f"{names[number][:24]}: " if number < len(names) and names[number] else ""
    parts = [
        svg.tag("rect", x=x, y=40, width=width, height=42, rx=6, fill="#f6c9c2" if site.alarm else "#e4dcc4"),
        svg.tag("circle", cx=x + 22, cy=61, r=15, fill="white", stroke=INK),
        svg.label(x + 46, 57, name + heading_words(site.heading), 12, "start", font_weight="bold", fill=INK),
        svg.label(x + 46, 74, event_line(view, number), 11, "start", fill=INK),
        svg.label(
            x + width - 12,
            66,
            "ALARM" if site.alarm else "no alarm",
            14,
            "end",
            fill=RED if site.alarm else FAINT,
            font_weight="bold",
        ),
    ]
    if site.heading == NONE:
        return [*parts, svg.label(x + 22, 67, "?", 17, font_weight="bold", fill=INK)]
    turned = f"translate({x + 22} 61) rotate({ARROWS[Direction(site.heading)]})"
    return [*parts, svg.tag("path", d="M0-11l8 10h-5v11h-6v-11h-5z", fill=INK, transform=turned)]


def _terrain(view: State, setup: Setup, number: int) -> list[str]:
    site = view.sites[number]
    cells = [(cell, *_corner(setup, cell)) for cell in list(site.cells)[: site.tile_count]]
    return [
        *_banner(view, setup, number),
        *(_ground(view, *place) for place in cells),
        *(part for place in cells for part in _sides(view, *place)),
        *(part for place in cells for part in _figures(view, setup, *place)),
    ]


def _sheet(view: State, setup: Setup, seat: int, y: int) -> list[str]:
    commando = view.commandos[seat]
    title = f"{setup.seats[seat]}, {spoken(Role(commando.role))}: {condition(view, seat)}"
    parts = [
        svg.label(MARGIN + 34, y + 12, title, 11, "start", fill=INK),
        svg.label(
            MARGIN + 34, y + 27, listed(commando.items, Item) or "no equipment", 10, "start", fill=FAINT
        ),
    ]
    if commando.cell == NONE:
        return [*parts, _commando(view, setup, seat, MARGIN + 14, y + 15)]
    return [*parts, svg.label(MARGIN + 14, y + 20, seat, 14, font_weight="bold", fill=FAINT)]


def draw(view: State, setup: Setup) -> str:
    width = MARGIN + setup.extra.sites * (_site_width(setup) + MARGIN)
    below = TOP + setup.extra.rows * CELL + 24
    sheets = below + 2 * LINE
    parts = [svg.label(MARGIN, 26, headline(view, setup), 12, "start", font_weight="bold", fill=INK)]
    for number in range(view.site_count):
        parts += _terrain(view, setup, number)
    for index in range(view.objective_count):
        x, y = MARGIN + index % 2 * 2 * CELL, below + index // 2 * LINE
        parts.append(svg.label(x, y, objective_line(view, setup, index), 11, "start", fill=RED))
    for seat in range(view.team_size):
        parts += _sheet(view, setup, seat, sheets + seat * SHEET)
    return svg.picture(
        width, sheets + view.team_size * SHEET + 4, *parts, title="Commandos", background=PAPER
    )
