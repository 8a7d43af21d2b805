"""The key to the picture."""

from __future__ import annotations

from functools import cache
from typing import Any

from ....core import svg
from ...rules.state import Supply
from ...rules.state.scenario import Ground, Place, Side
from ...scenarios.setup.forces import regiments
from . import pieces
from .pieces import ALERT, EARTH, counter, placed
from .terrain import BRIDGE_COLOUR, GROUND_COLOURS, RIVER_COLOUR, ROAD_COLOUR, WALL, place_symbol, strokes

LEGEND_COLUMNS, COLUMN_WIDTH, ROW_HEIGHT = 6, 141, 22
LEGEND_HEIGHT = 4 * ROW_HEIGHT


def _hexagon(**attributes: Any) -> str:
    return svg.tag("polygon", points="-5,-9 5,-9 10,0 5,9 -5,9 -10,0", **attributes)


def _line(colour: str, width: float, half: float = 13, **attributes: Any) -> str:
    return strokes([((-half, 0), (half, 0))], colour, width, **attributes)


@cache
def legend() -> str:
    units = {unit.label: unit for unit in regiments()}
    foot, motorised, armour = units["110/28"], units["304/2"], units["B/7"]
    river = strokes([((0, -9), (0, 9))], RIVER_COLOUR, 4)
    entries = {
        "Foot: 3 steps,\nstrength 9": counter(foot, 3, 9),
        "Motorised\n(grey: German)": counter(motorised, 2, 8),
        "Armour\n(green: Allied)": counter(armour, 3, 12),
        "Active": counter(foot, 3, 9, frame=2),
        "Dispersed": counter(foot, 3, 9, dispersed=True),
        "No fuel": counter(motorised, 2, 8, no_fuel=True),
        "Low supply": counter(foot, 3, 9, supply=Supply.LOW),
        "Out of supply": counter(foot, 3, 9, supply=Supply.OUT),
        "Isolated": counter(foot, 3, 9, supply=Supply.ISOLATED),
        "Improved\nposition": _hexagon(fill="none", stroke=EARTH, stroke_width=2.5),
        "Roadblock": pieces.roadblock(),
        "Objective: its\npoints, holder": pieces.objective(5, Side.ALLIED),
        **{ground.name.title(): _hexagon(fill=GROUND_COLOURS[ground], stroke="#b9b49f") for ground in Ground},
        "West Wall": _hexagon(**WALL),
        "Town or city": place_symbol((0, 0), Place.TOWN),
        "Road": _line(ROAD_COLOUR, 2.4),
        "River, bridge": river + _line(BRIDGE_COLOUR, 7, 6) + _line(ROAD_COLOUR, 2.4),
        "Blown bridge": river + pieces.blown_bridge(),
        "German exit": pieces.exit_arrow(),
        "Front": _line(ALERT, 2.5, opacity=0.7),
        "Under attack": _hexagon(fill=ALERT, fill_opacity=0.25, stroke=ALERT, stroke_width=2),
    }
    parts = []
    for index, (words, sample) in enumerate(entries.items()):
        row, column = divmod(index, LEGEND_COLUMNS)
        lines = words.splitlines()
        labels = (
            svg.label(31, 3.3 + 10 * at - 5 * (len(lines) - 1), line, 9, "start")
            for at, line in enumerate(lines)
        )
        parts.append(placed((26 + column * COLUMN_WIDTH, (row + 0.5) * ROW_HEIGHT), sample, *labels))
    return "".join(parts)
