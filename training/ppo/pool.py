"""The learner's opponents: itself, a fixed agent, and its past selves."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...agents import Player
from ...agents.networks.agent import agent_of
from ...agents.networks.weights import Header, Weights
from ...envs import Game
from ..config import Opponents

ITSELF, FIXED, FIRST_SNAPSHOT = 0, 1, 2
MEMORY = 500
"""About how many games a rate of loss is taken over."""


class Pool:
    """Draws an opponent for each new game, favouring the snapshots that beat the learner."""

    def __init__(self, settings: Opponents, game: Game) -> None:
        self._settings, self._game = settings, game
        self._weights: list[Weights] = []
        self.snapshots: list[Player] = []
        self.losses = np.full(FIRST_SNAPSHOT + settings.pool, 0.5)

    def add(self, weights: Weights) -> None:
        """Keep a snapshot. When the pool is full, it replaces the one that is easiest to beat."""
        place = len(self._weights)
        if place == self._settings.pool:
            place = int(self.losses[FIRST_SNAPSHOT:].argmin())
        self._weights[place : place + 1] = [weights]
        self.snapshots[place : place + 1] = [Player(agent_of(weights, self._game), self._game)]
        self.losses[FIRST_SNAPSHOT + place] = 0.5

    def draw(self, rng: np.random.Generator, count: int) -> Any:
        """An opponent's number for each of `count` games."""
        settings = self._settings
        weights = (self.losses[FIRST_SNAPSHOT:][: len(self.snapshots)] + 0.02) ** min(settings.focus, 50)
        itself = settings.itself + (0 if self.snapshots else settings.snapshots)
        running = np.cumsum([itself, settings.fixed, *(settings.snapshots * weights / weights.sum())])
        return np.searchsorted(running, rng.random(count) * running[-1], side="right")

    def learn(self, wins: Any, games: Any) -> None:
        """Take in the learner's wins and games against each opponent."""
        self.losses = (MEMORY * self.losses + games - wins) / (MEMORY + games)

    def state(self) -> dict[str, Any]:
        """What a resumed run needs."""
        return {"losses": self.losses, "snapshots": [dict(each.tensors) for each in self._weights]}

    def restore(self, state: dict[str, Any], header: Header) -> None:
        """The reverse of `state`."""
        for tensors in state["snapshots"]:
            self.add(Weights(header, tensors))
        self.losses = state["losses"].copy()
