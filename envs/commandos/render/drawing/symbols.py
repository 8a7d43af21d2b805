"""The colours and small signs of the picture. Each sign is drawn about the origin, in some 22 units."""

from __future__ import annotations

from ....core import svg
from ...rules.components import ENEMY_DICE, Enemy, spoken
from ..text import ENEMY_LETTERS

INK, FAINT, PAPER, PANEL = "#26282b", "#585c61", "#f3ecd9", "#e6dec6"
RED, GREEN, BLUE, AMBER, YELLOW = "#c0281f", "#1f6040", "#2b6a99", "#f0b429", "#ffd23f"
_ENEMY_COLOURS = ("#68717d",) * 2 + ("#5f6b3a",) * 2 + ("#55504a", "#3b4f86", "#1c1e22", "#8a5a2b", "#7a2f6d")
_LOOKS = {
    "stealthy": GREEN,
    "disguised": BLUE,
    "visible": RED,
    "critical": "#4a1410",
    "eliminated": "#9a9a9a",
}


def _path(outline: str, fill: str = "none", stroke: str = INK, width: float = 1.2) -> str:
    return svg.tag("path", d=outline, fill=fill, stroke=stroke, stroke_width=width, stroke_linejoin="round")


def _disc(radius: float, fill: str, stroke: str = INK) -> str:
    return svg.tag("circle", r=radius, fill=fill, stroke=stroke, stroke_width=1.2)


def _post(fill: str, mark: str, size: float = 10) -> str:
    """A triangular token."""
    return _path("M-13 10h26L0-12z", fill) + svg.label(0, 7.5, mark, size, fill=INK, font_weight="bold")


def _objective(outline: str) -> str:
    return _disc(11.5, RED, "white") + _path(outline, stroke="white", width=1.7)


_HATCH = "M-10-10h20v20h-20z"
_ARROW = "M-11-4h10v-6l12 10l-12 10v-6h-10z"
SIGNS = {
    "trapdoor": _path(_HATCH, GREEN) + _path("M-4-7v14M4-7v14M-4-3.5h8M-4 0h8M-4 3.5h8", stroke="white"),
    "locked trapdoor": _path(_HATCH, "#b7c4b4")
    + _path("M-3-1v-3a3 3 0 0 1 6 0v3")
    + _path("M-5-1h10v7h-10z", RED),
    "entrance": _path(_ARROW, "#68717d"),
    "barricade": _path(_ARROW, "#c5c9ce") + _path("M-9-9L9 9M9-9L-9 9", stroke="#7a4a1b", width=3.5),
    "alarm": _post(AMBER, "!", 13),
    "MG42": _post(AMBER, "42", 8.5),
    "Goliath nest": _post("#d9a3d0", "X"),
    "old objective": _post("#dcd6c3", ""),
    "destroy": _objective("M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0M0-9v6M0 9v-6M-9 0h6M9 0h-6"),
    "steal": _objective("M-5-7h7l3 3v11h-10zM-2.5 0h5M-2.5 3.5h5"),
    "operate": _objective("M-7 6h14M-3 6a3 3 0 0 1 6 0M0 3L4-5M2.5-6.5l3.5 2"),
    "rescue": _objective("M-2.5-5a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0M-5 7v-3a5 4 0 0 1 10 0v3z"),
    "barrel": _path("M-7-10h14q3 10 0 20h-14q-3-10 0-20z", "#cfd23c") + _path("M-8-4h16M-8 4h16"),
    "armed TNT": _path("M-12-7h24v14h-24z", RED)
    + svg.label(0, 3.3, "TNT", 9, fill="white", font_weight="bold"),
    "gas": _disc(10, "#cfd23c") + svg.label(0, 3, "gas", 8, fill=INK),
    "smoke": _path("M-7 7a5 5 0 0 1-1-9a7 7 0 0 1 13-2a5.5 5.5 0 0 1 2 11z", "white"),
    "equipment": _path("M-9-7h18v15h-18z", "#c9a067") + _path("M-9-7L9 8M9-7L-9 8", stroke="#6f4e22"),
}


def door(locked: bool) -> str:
    """Lying along the x axis."""
    leaf = _path("M-20-5h40v10h-40z", RED if locked else "#fffaf0")
    return leaf + _disc(2.2, "white", "white") if locked else leaf


def enemy(kind: Enemy, guards: bool = False) -> str:
    """A square counter, with a pip for each of its dice."""
    dice = ENEMY_DICE[kind]
    edge, width = (AMBER, 2.5) if guards else ("white", 1)
    square = _path("M-11.5-11.5h23v23h-23z", _ENEMY_COLOURS[kind], edge, width)
    letter = svg.label(0, 1.5 if dice else 4.5, ENEMY_LETTERS[kind], 12, fill="white", font_weight="bold")
    pips = "".join(_path(f"M{6 * pip - 3 * dice + 1} 5.5h4v4h-4z", "white", "none") for pip in range(dice))
    return svg.tooltip(spoken(kind) + ", on guard" * guards) + square + letter + pips


def commando(name: str, look: str, acting: bool = False) -> str:
    """A round counter. `look` is stealthy, disguised, visible, critical or eliminated."""
    dashes = "3 2.5" if look in ("stealthy", "disguised") else None
    ring = svg.tag("circle", r=10.5, fill="none", stroke="white", stroke_dasharray=dashes)
    number = svg.label(0, 4.5, name + "†" * (look == "critical"), 12, fill="white", font_weight="bold")
    return _disc(15.5, YELLOW, "none") * acting + _disc(12.5, _LOOKS[look], "none") + ring + number
