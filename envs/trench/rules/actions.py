"""The action space. An action is a verb and an argument: a direction, an item, a throw or a cell."""

from __future__ import annotations

from enum import IntEnum

import numpy as np

from ...core import names_of
from .state import CELLS, MAX_COLUMNS, Direction, Gear, Grenade


class Verb(IntEnum):
    WAIT = 0
    STEP = 1
    RUN = 2
    FIRE = 3
    POINT_BLANK = 4
    FLAME = 5
    PRIME = 6
    THROW = 7
    CUT = 8
    CLEAR = 9
    RELOAD = 10
    PICK_UP = 11
    LIFT = 12
    DROP = 13
    SET_DOWN = 14
    CELL = 15


THROWS = ("e", "w", "n", "s", "ee", "ww", "nn", "ss", "ne", "nw", "se", "sw")
"""The steps from the thrower to the cell that he aims at."""
THROW_EAST = np.array([steps.count("e") - steps.count("w") for steps in THROWS])
THROW_SOUTH = np.array([steps.count("s") - steps.count("n") for steps in THROWS])
SHORT_THROWS, ALL_THROWS = 4, len(THROWS)

CELL_NAMES = tuple(f"{chr(ord('a') + cell % MAX_COLUMNS)}{cell // MAX_COLUMNS + 1}" for cell in range(CELLS))


_ARGUMENTS = {
    **dict.fromkeys((Verb.STEP, Verb.RUN, Verb.FIRE, Verb.FLAME, Verb.CUT, Verb.CLEAR), names_of(Direction)),
    Verb.PRIME: names_of(Grenade),
    Verb.THROW: THROWS,
    Verb.PICK_UP: names_of(Gear),
    Verb.DROP: names_of(Gear),
    Verb.CELL: CELL_NAMES,
}
_TABLE = [(verb, index, word) for verb in Verb for index, word in enumerate(_ARGUMENTS.get(verb, ("",)))]

NAMES = tuple(f"{verb.name.lower()}_{word}".rstrip("_") for verb, _, word in _TABLE)
MAX_CHOICES = 128
VERB_OF = np.array([verb for verb, _, _ in _TABLE])
ARGUMENT_OF = np.array([index for _, index, _ in _TABLE])
FIRST = np.searchsorted(VERB_OF, list(Verb))
"""The id of each verb's first action. Add the argument to it."""
