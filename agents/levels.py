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


def _ladder(network: int, *tolerances: float, search: int = 2, simulations: int = 400) -> Ladder:
    """Six handicaps, then the network, and then the network with search.

    A tolerance is the powers of ten by which an action may be less likely than the best, and still be played.
    """
    weak = (Handicap(temperature=max(1, each**2 / 6), cutoff=10**-each, habit=0.5) for each in tolerances)
    return Ladder((*weak, Handicap(), simulations), network, search=search)


_LADDERS = {
    "trench": _ladder(2, 36, 30, 25, 20.3, 15.7, 11),
    "commandos": _ladder(2, 26, 22, 18.3, 15.3, 12.6, 9.5),
    # The default search would be too big a step from the network.
    "ardennes": _ladder(2, 27.5, 24.3, 21.2, 18.2, 15.2, 11.5, search=3, simulations=20),
    "fortitude": _ladder(2, 24.5, 19.5, 15.9, 13, 10.4, 7.5),
}
_WITHOUT_NETWORK = Ladder(
    (*(Handicap(random=share) for share in (0.3, 0.2, 0.1, 0.0)), 25, 100, 400, 1600), network=None
)


def ladder_of(game: str) -> Ladder:
    """A game that has no shipped network makes do with its script."""
    return _LADDERS.get(game, _WITHOUT_NETWORK)
