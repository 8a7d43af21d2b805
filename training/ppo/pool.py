"""The learner's opponents: itself, a fixed agent, and its past selves."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...agents.networks.weights import Header, Weights
from ...base.arrays import Floats
from ..config import Opponents
from .kernel import FIRST_SNAPSHOT

MEMORY = 500
"""About how many games a rate of loss is taken over."""


class Pool:
    """Weighs the opponents, and favours the snapshots that beat the learner."""

    def __init__(self, settings: Opponents) -> None:
        self._settings = settings
        self.snapshots: list[Weights] = []
        self.losses = np.full(FIRST_SNAPSHOT + settings.pool, 0.5)

    def add(self, weights: Weights) -> None:
        """Keep a snapshot. When the pool is full, it replaces the one that is easiest to beat."""
        place = len(self.snapshots)
        if place == self._settings.pool:
            place = int(self.losses[FIRST_SNAPSHOT:].argmin())
        self.snapshots[place : place + 1] = [weights]
        self.losses[FIRST_SNAPSHOT + place] = 0.5

    def shares(self) -> Floats:
        """The running total of each opponent's chance to be drawn for a new game."""
        settings = self._settings
        weights = (self.losses[FIRST_SNAPSHOT:][: len(self.snapshots)] + 0.02) ** min(settings.focus, 50)
        itself = settings.itself + (0 if self.snapshots else settings.snapshots)
        return np.cumsum(
            [itself, settings.fixed, *(settings.snapshots * weights / weights.sum())], dtype=np.float32
        )

    def learn(self, wins: Any, games: Any) -> None:
        """Take in the learner's wins and games against each opponent."""
        self.losses = (MEMORY * self.losses + games - wins) / (MEMORY + games)

    def state(self) -> dict[str, Any]:
        """What a resumed run needs."""
        return {"losses": self.losses, "snapshots": [dict(each.tensors) for each in self.snapshots]}

    def restore(self, state: dict[str, Any], header: Header) -> None:
        """The reverse of `state`."""
        for tensors in state["snapshots"]:
            self.add(Weights(header, tensors))
        self.losses = state["losses"].copy()
