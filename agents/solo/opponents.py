"""The agents that fill the seats which the learner does not take."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...base.arrays import Longs
from ...envs import Batch, Game, IllegalAction, InputError
from ...envs.core.declare.records import NONE
from .. import Player

_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)


class Opponents:
    """One agent, or a list from which each game draws one. Each acts on all of its games at once."""

    def __init__(self, opponent: Any, game: Game, size: int) -> None:
        listed = opponent if isinstance(opponent, list | tuple) else [opponent]
        if not listed:
            raise InputError("opponent: the list is empty")
        self._names = [each if isinstance(each, str) else type(each).__name__ for each in listed]
        self._players = [Player(each, game) for each in listed]
        self._drawn = np.zeros(size, np.int64)
        self._streams = np.zeros(size, np.uint64)

    def new_games(self, slots: Longs, lots: Longs, keys: Longs) -> None:
        """Draw an agent for each of these games, and start the stream of seeds that it is given."""
        self._drawn[slots], self._streams[slots] = lots % len(self._players), keys
        for player in self._players:
            player.new_games(slots)

    def act(self, batch: Batch, slots: Longs) -> Longs:
        """A legal action in each of these games, and -1 in the rest of the batch."""
        actions = np.full(len(batch), NONE)
        for number, player in enumerate(self._players):
            own = slots if len(self._players) == 1 else slots[self._drawn[slots] == number]
            if not len(own):
                continue
            views = batch.views(own)
            actions[own] = chosen = player.act(views, own, self._next_seeds(own))
            legal = (chosen != NONE) & (views.choice_actions == chosen[:, None]).any(axis=1)
            if not legal.all():
                row = int(legal.argmin())
                raise IllegalAction(
                    f"the opponent {self._names[number]} chose action {chosen[row]}; "
                    f"the legal actions are {views[row].legal_actions()}"
                )
        return actions

    def _next_seeds(self, slots: Longs) -> Longs:
        """Knuth's 64-bit congruential generator, with its weak low bits folded under the high ones."""
        self._streams[slots] = words = self._streams[slots] * _MULTIPLIER + _INCREMENT
        return ((words ^ (words >> np.uint64(32))) >> np.uint64(2)).astype(np.int64)
