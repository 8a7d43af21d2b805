"""The eight levels of each game. A released ladder never changes: add the next number."""

from __future__ import annotations

from dataclasses import dataclass

from .handicap import Handicap

COUNT = 8
NAMED = {"easy": 1, "medium": 4, "hard": 8}
NEWEST = 1

Level = Handicap | int
"""A handicap, or the simulations of a search."""


@dataclass(frozen=True)
class Ladder:
    """A game's levels, and the versions of the shipped network, the script and the search that they use."""

    levels: tuple[Level, ...]
    network: int | None
    script: int = 1
    search: int = 2


def _ladder(network: int, *weakened: tuple[float, float]) -> Ladder:
    """Six temperatures, each with its cutoff; then the network; and then the network with search."""
    handicaps = (
        Handicap(temperature=temperature, cutoff=cutoff, habit=0.5) for temperature, cutoff in weakened
    )
    return Ladder((*handicaps, Handicap(), 400), network)


_LADDERS = {
    "trench": _ladder(2, (40, 1e-22), (40, 1e-15), (40, 1e-11), (18, 1e-10), (9, 1e-9), (4.5, 1e-9)),
    **{
        name: _ladder(1, *((each, 1e-3) for each in (32, 16, 8, 4, 2.5, 1.6)))
        for name in ("fortitude", "commandos", "ardennes")
    },
}
_WITHOUT_NETWORK = Ladder(
    (*(Handicap(random=share) for share in (0.3, 0.2, 0.1, 0.0)), 25, 100, 400, 1600), network=None
)


def ladder_of(game: str) -> Ladder:
    """A game that has no shipped network makes do with its script."""
    return _LADDERS.get(game, _WITHOUT_NETWORK)
