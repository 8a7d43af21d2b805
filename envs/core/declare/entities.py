"""The `entities` part: a row for each thing that a seat knows of, and each action's links to them."""

from __future__ import annotations

from enum import IntEnum

from ....base.arrays import FloatRows
from .features import Features
from .marks import rule
from .records import NONE

PRESENT, PLACED, ROW, COLUMN = range(4)
BOARD_SPAN = 64
"""An entity's `row` and `column` are over this, in every game and on every map."""


class Link(IntEnum):
    """The columns of an action's links: two entities, and the cell of `board` that it aims at."""

    ACTOR = 0
    TARGET = 1
    ROW = 2
    COLUMN = 3


LINKS = len(Link)


def entity_features() -> Features:
    """The features that every game's entities begin with. Add the game's own."""
    features = Features()
    features.add("present", "1 for an entity; 0 in the padding")
    features.add("placed", "It is on the board")
    features.add("row", f"Its row of `board`, over {BOARD_SPAN}")
    features.add("column", f"Its column of `board`, over {BOARD_SPAN}")
    return features


@rule
def begin_entity(out: FloatRows, index: int, row: int = NONE, column: int = NONE) -> None:
    """Write the first features of an entity, which is off the board unless it is given a row."""
    out[index, PRESENT] = 1
    if row != NONE:
        out[index, PLACED], out[index, ROW], out[index, COLUMN] = 1, row / BOARD_SPAN, column / BOARD_SPAN
