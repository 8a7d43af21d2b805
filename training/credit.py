"""Crediting each team with its own result, however the turns fall."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from .rollout import Step


def advantages(steps: Sequence[Step], games: int, discount: float, decay: float, shaping: float) -> list[Any]:
    """For each step, three rows: each decision's advantage, its value target, and its weight.

    This is GAE along each team's own chain of decisions, so a seat may act many times running, or win
    on another's move. A chain's last decision, whose outcome is not known yet, has a weight of 0.
    """
    shape = (games, steps[0].returns.shape[1])
    # What the team's next decision, or the end of the game, turned out to be worth.
    worth, advantage_after, known = np.zeros(shape), np.zeros(shape), np.zeros(shape, np.bool_)
    results = []
    for step in reversed(steps):
        worth[step.ended], advantage_after[step.ended], known[step.ended] = step.returns, 0, True
        chain = (step.games, step.teams)
        # Potential-based shaping is the same as adding the potential to the value.
        value, weight = step.values + shaping * step.potentials, known[chain]
        advantage = weight * (worth[chain] - value + discount * decay * advantage_after[chain])
        results.append(np.array([advantage, advantage + step.values, weight], np.float32))
        worth[chain], advantage_after[chain], known[chain] = discount * value, advantage, True
    return results[::-1]
