"""What the rules report."""

from __future__ import annotations

from enum import IntEnum


class Happened(IntEnum):
    TURN = 0
    DEPLOYED = 1
    TOKENS_DRAWN = 2
    TOKEN_SEEN = 3
    TOKEN_LAID = 4
    TOKEN_HIDDEN = 5
    REINFORCED = 6
    ENTERED = 7
    GAS_DRIFTED = 8
    GAS_GONE = 9
    GAS_LAID = 10
    EVENT = 11
    TURNED_UP = 12
    MOVED = 13
    SNAGGED = 14
    SHIFTED = 15
    RECOILED = 16
    SLID = 17
    FIRED = 18
    JAMMED = 19
    RELOADED = 20
    BURNT_OUT = 21
    PRIMED = 22
    THROWN = 23
    FUMBLED = 24
    EXPLOSION = 25
    DAMAGE = 26
    CUT = 27
    CLEARED = 28
    PICKED_UP = 29
    DROPPED = 30
    LIFTED = 31
    SET_DOWN = 32
    EVACUATED = 33
    MELEE = 34
    CAPTURED = 35
    ENDED = 36


class Cause(IntEnum):
    """What does the damage."""

    BULLET = 0
    FLAME = 1
    MELEE = 2
    GAS = 3
    SHELL = 4
    MINE = 5
    GRENADE = 6
    SACK = 7
    FUEL = 8


class Injury(IntEnum):
    UNHURT = 0
    WOUNDED = 1
    OUT_OF_ACTION = 2
    KILLED = 3
