"""What stands and lies on the map in the picture: men, tokens, gas and gear."""

from __future__ import annotations

from collections import Counter

from ....core import NONE, Setup, svg, word
from ....core.svg import placed
from ...rules.actions import CELL_NAMES
from ...rules.cells import is_vacant, opponent_of, side_of
from ...rules.state import ATTACKER, Gear, Role, State, Status, Surprise, Weapon
from ..text import condition, tag_of
from .symbols import BLOOD, CREAM, GOLD, INK, SERIF, SIDE_FILLS, box, disc, icon, line, shape
from .terrain import CELL, centre_of

SIDE_INKS, SIDE_BANDS = ("#14283f", "#f1ecd8"), ("#2b4f79", "#24271f")
HALF = 32
"""Half the side of a man's counter."""
MOST_LETTERS = 12
MOST_GEAR_SHOWN = 4
MELEE_OFFSET, MELEE_SCALE = 17, 0.76
JAM_BADGE = disc(0, 0, 9, CREAM, stroke=BLOOD, stroke_width=2) + line("M-4-4L4 4M4-4L-4 4", 2.4, BLOOD)


def blank_counter(side: int, wounded: bool = False, acting: bool = False) -> str:
    """A counter without its figure and words, about the origin."""
    size = 2 * HALF
    halo = box(-HALF - 4.5, -HALF - 4.5, size + 9, size + 9, GOLD, rx=10, stroke=INK, stroke_width=0.8)
    shadow = box(-HALF + 2, -HALF + 3, size, size, INK, rx=6, opacity=0.45)
    band = f"M{-HALF} 18H{HALF}V26q0 6-6 6H{6 - HALF}q-6 0-6-6Z"
    return (
        (halo if acting else shadow)
        + box(-HALF, -HALF, size, size, SIDE_FILLS[side], rx=6)
        + shape(band, BLOOD if wounded else SIDE_BANDS[side])
        + box(-HALF, -HALF, size, size, "none", rx=6, stroke=INK, stroke_width=1.2)
    )


def primed_badge(grenade: int) -> str:
    return icon("burst") + icon(Gear(grenade).name.lower(), scale=0.8, color=INK)


def casualty_tab(side: int) -> str:
    tab = box(-16, -8, 32, 16, SIDE_FILLS[side], rx=4, stroke=BLOOD, stroke_width=1.8)
    return tab + icon("casualty", color=SIDE_INKS[side])


def gear_badge(gear: int) -> str:
    return disc(0, 0, 11.5, CREAM, stroke=INK) + icon(Gear(gear).name.lower(), scale=0.9, color=INK)


def token_disc(shown: int, known: int = NONE) -> str:
    """Face up it is pale. Face down it is dark, and shows the defender what it hides."""
    shadow = disc(1.5, 2.5, 22, INK, opacity=0.4)
    if shown != NONE:
        colour = BLOOD if shown == Surprise.MINE else INK
        face = disc(0, 0, 21, CREAM, stroke=colour, stroke_width=2.4)
        return shadow + face + icon(word(Surprise, shown), scale=1.35, color=colour)
    back = shadow + disc(0, 0, 22, "#6e3b23", stroke=INK) + disc(0, 0, 18, "none", stroke="#d9b98a")
    if known != NONE:
        return back + icon(word(Surprise, known), scale=1.15, color="#ecd5ac")
    return back + svg.label(0, 9, "?", 25, fill="#ecd5ac", font_family=SERIF, font_weight="bold")


def token_of(view: State, token: int) -> str:
    shown, known = view.tokens[token].shown, view.faces[token]
    kind = "token" if max(shown, known) == NONE else word(Surprise, max(shown, known))
    return svg.tooltip(kind + ", face down" * (shown == NONE)) + token_disc(shown, known)


def _figure(view: State, setup: Setup, index: int) -> str:
    firearm = setup.scenario.firearms[index]
    if firearm != NONE:
        return Weapon(firearm).name.lower()
    if view.men[index].gear[Gear.FLAMETHROWER] > 0:
        return "flamer"
    return "medic" if setup.scenario.roles[index] == Role.MEDIC else "unarmed"


def _caption(setup: Setup, index: int) -> str:
    name = setup.names["man"][index].removeprefix("defending ")
    name = name if len(name) <= MOST_LETTERS else name[: MOST_LETTERS - 1] + "…"
    return svg.label(0, 28.4, name, min(10, 108 / len(name)), fill=CREAM)


def _gear_icons(view: State, index: int) -> list[str]:
    """A small picture for each piece of gear or burst of flame, along the top edge."""
    icons = [gear.name.lower() for gear in reversed(Gear) for _ in range(view.men[index].gear[gear])]
    return [icon(name, 24 - 9.5 * at, -23.5, 0.62) for at, name in enumerate(icons[:MOST_GEAR_SHOWN])]


def _piece(view: State, setup: Setup, index: int, drawing: str) -> str:
    name = setup.names["man"][index]
    return svg.tag("g", svg.tooltip(f"{name}: {condition(view, setup, index)}"), drawing, data_piece=name)


def counter(view: State, setup: Setup, index: int, x: float, y: float, scale: float = 1) -> str:
    """A man's counter, centred on a point."""
    man, side = view.men[index], side_of(setup.scenario, index)
    facing = "scale(1 1)" if side == ATTACKER else "scale(-1 1)"
    parts = [
        blank_counter(side, man.wounded, acting=index == view.actor),
        svg.tag("g", icon(_figure(view, setup, index), -1, 0, 0.98), transform=facing),
        svg.label(-28, -20, tag_of(setup, index), 10, "start", fill=SIDE_INKS[side], font_weight="bold"),
        _caption(setup, index),
        *_gear_icons(view, index),
    ]
    if man.primed != NONE:
        parts.append(placed(25, 5, primed_badge(man.primed)))
    if man.jammed:
        parts.append(placed(-26, 6, JAM_BADGE))
    if man.carrying != NONE:
        parts.append(_piece(view, setup, man.carrying, placed(15, -23, casualty_tab(side))))
    return _piece(view, setup, index, placed(x, y, *parts, scale=scale, color=SIDE_INKS[side]))


def _standing(view: State, setup: Setup, index: int) -> str:
    x, y = centre_of(view.men[index].cell)
    if opponent_of(view, setup.scenario, index) == NONE:
        return counter(view, setup, index, x, y)
    shift = MELEE_OFFSET * (-1 if side_of(setup.scenario, index) == ATTACKER else 1)
    return counter(view, setup, index, x + shift, y - shift, MELEE_SCALE)


def _tokens(view: State, covered: bool) -> list[str]:
    """The tokens in the open, or those that peep out at a corner because a man stands on them."""
    drawn = []
    for token in range(view.laid):
        cell = view.tokens[token].cell
        if cell != NONE and is_vacant(view, cell) != covered:
            (x, y), shift = centre_of(cell), (CELL / 2 - 11) * covered
            drawn.append(placed(x - shift, y - shift, token_of(view, token), scale=0.45 if covered else 1))
    return drawn


def _casualties_and_gear(view: State, setup: Setup) -> list[str]:
    """Casualties from the left of a cell's lower edge, and dropped gear from its right."""
    drawn, lying, dropped = [], Counter[int](), Counter[int]()
    for index in range(setup.scenario.men):
        if view.men[index].status == Status.CASUALTY:
            cell, tab = view.men[index].cell, casualty_tab(side_of(setup.scenario, index))
            x, y = centre_of(cell)
            tab = placed(x - 27 + 7 * min(lying[cell], 5), y + 37, tab, scale=0.85)
            drawn.append(_piece(view, setup, index, tab))
            lying[cell] += 1
    for index in range(view.dropped_count):
        item = view.dropped[index]
        x, y = centre_of(item.cell)
        badge = svg.tooltip(f"{word(Gear, item.gear)} at {CELL_NAMES[item.cell]}") + gear_badge(item.gear)
        drawn.append(placed(x + 34 - 12 * min(dropped[item.cell], 4), y + 36, badge, scale=0.66))
        dropped[item.cell] += 1
    return drawn


def counters_on_map(view: State, setup: Setup) -> list[str]:
    standing = [man for man in range(setup.scenario.men) if view.men[man].status == Status.STANDING]
    return [
        *(icon("gas", *centre_of(view.clouds[at]), pointer_events="none") for at in range(view.cloud_count)),
        *_tokens(view, covered=False),
        *(_standing(view, setup, man) for man in sorted(standing, key=lambda man: man == view.actor)),
        *_tokens(view, covered=True),
        *_casualties_and_gear(view, setup),
    ]
