"""The kinds of event that the rules report."""

from __future__ import annotations

from enum import IntEnum


class Happened(IntEnum):
    STAGE = 0
    TURN = 1
    CARD = 2
    NAMED = 3
    MOVED = 4
    SNEAKED = 5
    LEFT = 6
    TRAPDOOR_UNLOCKED = 7
    STEALTH_TEST = 8
    SEEN = 9
    HIDDEN = 10
    ALARM = 11
    ALARM_OFF = 12
    STABBED = 13
    SHOT = 14
    KILLED = 15
    LOOT = 16
    SPOTTED = 17
    DOOR_OPENED = 18
    DOOR_LOCKED = 19
    PICKED_UP = 20
    DROPPED = 21
    SAVED = 22
    TOKEN_SPENT = 23
    ORDERED = 24
    HEALED = 25
    DISGUISED = 26
    SMOKE = 27
    TNT_LAID = 28
    EXPLOSION = 29
    GAS = 30
    REROLLED = 31
    AIRDROP = 32
    AIRDROP_LOST = 33
    BARRICADED = 34
    BARRICADE_BROKEN = 35
    GOLIATH_DISARMED = 36
    WORKED = 37
    TAKEN = 38
    OBJECTIVE_DONE = 39
    SUMMONS = 40
    DRAWN = 41
    ENEMY_ENTERED = 42
    HEADING = 43
    ENEMY_MOVED = 44
    ENEMY_FIRE = 45
    REACTION_FIRE = 46
    WOUNDED = 47
    CRITICAL = 48
    ELIMINATED = 49
    REPLACED = 50
    ENDED = 51
