"""The agents that fill the seats which the learner does not take."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...base.arrays import Longs
from ...envs import Game, IllegalAction, InputError, Views
from ...envs.core import NONE
from ..lineup import Lineup, Player

_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)


class _Opponent(Player):
    """Names itself if it plays an illegal action, which would otherwise look like the learner's."""

    def __init__(self, agent: Any, game: Game) -> None:
        super().__init__(agent, game)
        self._name = agent if isinstance(agent, str) else type(agent).__name__

    def act(self, views: Views, slots: Any, seeds: Any) -> Longs:
        chosen = super().act(views, slots, seeds)
        for row in np.flatnonzero(~(views.choice_actions == chosen[:, None]).any(axis=1)):
            legal = views[int(row)].legal_actions()
            raise IllegalAction(
                f"the opponent {self._name} chose action {chosen[row]}; the legal actions are {legal}"
            )
        return chosen


class Opponents(Lineup):
    """One agent, or a list from which each game draws one, in every seat but the learner's."""

    def __init__(self, opponent: Any, game: Game, size: int) -> None:
        listed = opponent if isinstance(opponent, list | tuple) else [opponent]
        if not listed:
            raise InputError("opponent: the list is empty")
        super().__init__(game, [_Opponent(each, game) for each in listed], size)
        self._streams = np.zeros(size, np.uint64)

    def draw(self, slots: Longs, learners: Longs, numbers: Longs, keys: Longs) -> None:
        """Seat the agent that a random number picks in each of these games, and start its stream of seeds."""
        self.seat(slots, (numbers % len(self.players))[:, None])
        self.seating[slots, learners], self._streams[slots] = NONE, keys

    def seeds(self, slots: Longs, seats: Longs) -> Longs:
        """Knuth's 64-bit congruential generator, with its weak low bits folded under the high ones."""
        self._streams[slots] = words = self._streams[slots] * _MULTIPLIER + _INCREMENT
        return ((words ^ (words >> np.uint64(32))) >> np.uint64(2)).astype(np.int64)
