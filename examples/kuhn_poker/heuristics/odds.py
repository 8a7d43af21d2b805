"""Exact chances."""

from __future__ import annotations

from wargym.envs.core import rule


@rule
def showdown_chance(card: int) -> float:
    """The chance that a card beats one of the other two."""
    return card / 2
