"""What every network does as an agent, given its probabilities."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...base.arrays import FloatRows, Floats, Longs
from ...base.seeds import uniforms
from ...envs import Game, View, Views
from ..base import Analysis, BatchAgent
from .weights import Weights


def sample_indices(weights: Any, seeds: Longs) -> Any:
    """An index in each row, drawn in proportion to its weights."""
    running = weights.cumsum(axis=1, dtype=np.float64)
    return (running <= uniforms(seeds)[:, None] * running[:, -1:]).sum(axis=1)


class PolicyAgent(BatchAgent):
    """Samples from a policy's probabilities, or with `greedy` takes the likeliest action."""

    seats: tuple[str, ...]
    """Set only if the network was trained for one seat."""

    def __init__(self, weights: Weights, game: Game, greedy: bool) -> None:
        super().__init__(game)
        self.weights, self.greedy = weights, greedy

    def predict(self, views: Views) -> tuple[FloatRows, Floats]:
        """The probability of each of `views.choice_actions`, and each view's value."""
        raise NotImplementedError

    def analyse(self, view: View) -> Analysis:
        """The policy's probabilities, and its estimate of the seat's return."""
        probs, values = self.predict(self._playable([view]))
        actions, (low, high) = view.legal_actions(), self.game.spec.returns
        return Analysis(actions, probs[0, : len(actions)].tolist(), min(max(float(values[0]), low), high))

    def _choose(self, views: Views, seeds: Longs) -> Longs:
        probs, _ = self.predict(views)
        places = probs.argmax(axis=1) if self.greedy else sample_indices(probs, seeds)
        return views.choice_actions[np.arange(len(views)), places].astype(np.int64)
