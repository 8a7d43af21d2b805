"""Driving any agent over the games of a batch."""

from __future__ import annotations

import copy
import operator
from typing import Any

import numpy as np

from ..base.arrays import Longs
from ..base.errors import shown
from ..envs import Game, IllegalAction, Views
from .loading import AgentLike, load


class Player:
    """Uses `act_batch` where there is one, and gives an agent with memory one copy a seat and game."""

    def __init__(self, agent: AgentLike, game: Game, greedy: bool = False) -> None:
        self.agent: Any = load(agent, game, greedy=greedy)
        self._copies: dict[int, dict[int, Any]] = {}

    def new_games(self, slots: Any) -> None:
        """Forget the games that were in these slots."""
        if self._copies:
            for slot in np.atleast_1d(slots):
                self._copies.pop(int(slot), None)

    def act(self, views: Views, slots: Any, seeds: Any) -> Longs:
        """An action for each view. `slots` says which game each is from."""
        if hasattr(self.agent, "act_batch") and not hasattr(self.agent, "new_game"):
            actions = self.agent.act_batch(views, seeds)
        else:
            actions = [
                self.instance(int(slot), view.seat).act(view, int(seed))
                for view, slot, seed in zip(views, slots, seeds, strict=True)
            ]
        return _whole_numbers(actions, len(views))

    def instance(self, slot: int, seat: int) -> Any:
        """The agent that plays one seat of one game."""
        if not hasattr(self.agent, "new_game"):
            return self.agent
        seated = self._copies.setdefault(slot, {})
        if seat not in seated:
            seated[seat] = copy.deepcopy(self.agent)
            seated[seat].new_game()
        return seated[seat]


def _whole_numbers(actions: Any, count: int) -> Longs:
    try:
        if not (isinstance(actions, np.ndarray) and actions.dtype.kind in "iu"):
            actions = [operator.index(action) for action in actions]
        array = np.asarray(actions, np.int64)
    except (TypeError, OverflowError):
        raise IllegalAction(f"an agent must answer with whole numbers, not {shown(actions)}") from None
    if array.shape != (count,):
        raise IllegalAction(f"an agent gave actions of shape {array.shape} for {count} views")
    if count and array.min() < 0:
        # The batch would take -1 as "wait", and ask again for ever.
        raise IllegalAction(f"an agent played action {array.min()}, which is illegal")
    return array
