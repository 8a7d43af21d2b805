"""Potential-based shaping, paid between one learner's own decisions."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..declare.spec import Options


class Shaping:
    """Remembers the potential at each learner's last decision, in each game.

    Over a whole game, the discounted payments to a learner add up to minus its first potential,
    which no action of its own can change. So shaping never changes which policy is best.
    """

    def __init__(self, options: Options, games: int, learners: int) -> None:
        self._weight, self._discount = options.shaping, options.discount
        self._last = np.full((games, learners), np.nan, np.float32)

    def arrive(self, games: Any, learners: Any, potentials: Any) -> Any:
        """What these learners are paid on coming to a decision. The first of a game pays nothing."""
        paid = self._weight * (self._discount * potentials - self._last[games, learners])
        self._last[games, learners] = potentials
        return np.nan_to_num(paid)

    def finish(self, games: Any) -> Any:
        """What every learner is paid as these games end, where the potential is 0."""
        paid = np.nan_to_num(-self._weight * self._last[games])
        self._last[games] = np.nan
        return paid
