"""Each team's advantages, from its own result, however the turns fall."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from .rollout import Step

LEAST_PRIORITY = 0.2


def advantages(steps: Sequence[Step], games: int, discount: float, decay: float, shaping: float) -> list[Any]:
    """For each step, three rows: each decision's advantage, its value target, and its weight.

    This is GAE along each team's own chain of decisions, so a seat may act many times running, or win
    on another's move. A chain's last decision, whose outcome is not known yet, has a weight of 0.
    """
    shape = (games, steps[0].returns.shape[1])
    # What the team's next decision, or the end of the game, turned out to be next_value.
    next_value, advantage_after, known = np.zeros(shape), np.zeros(shape), np.zeros(shape, np.bool_)
    results = []
    for step in reversed(steps):
        next_value[step.ended], advantage_after[step.ended], known[step.ended] = step.returns, 0, True
        chain = (step.games, step.teams)
        # Potential-based shaping is the same as adding the potential to the value.
        value, weight = step.values + shaping * step.potentials, known[chain]
        advantage = weight * (next_value[chain] - value + discount * decay * advantage_after[chain])
        results.append(np.array([advantage, advantage + step.values, weight], np.float32))
        next_value[chain], advantage_after[chain], known[chain] = discount * value, advantage, True
    return results[::-1]


def sample_by_advantage(targets: Any, keep: float, rng: np.random.Generator) -> tuple[Any, Any]:
    """About the share `keep` of the decisions, in random order, and their targets with advantages normalised.

    A decision that turned out as expected has almost no gradient. So each is drawn in proportion to the
    size of its advantage, and weighted by the inverse, which leaves the expected gradient as it was.
    """
    known = np.flatnonzero(targets[2])
    advantage, target, _ = targets[:, known]
    if len(known) == 0:
        return known, targets[:, known]
    advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-3)
    priority = np.abs(advantage) + LEAST_PRIORITY
    chance = np.minimum(1, keep * priority / priority.mean()) if keep < 1 else np.ones_like(priority)
    drawn = rng.permutation(np.flatnonzero(rng.random(len(known)) < chance))
    return known[drawn], np.array([advantage, target, 1 / chance], np.float32)[:, drawn]
