"""The action ids."""

from enum import IntEnum


class Action(IntEnum):
    PASS = 0
    BET = 1


NAMES = tuple(action.name.lower() for action in Action)
MAX_CHOICES = 2
