"""A trained network as an agent."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ...base.arrays import FloatRows, Floats, Longs
from ...base.seeds import uniforms
from ...envs import Game, View, Views
from ..base import Analysis, BatchAgent
from .forward import Packed, desk, think_all
from .weights import Weights, load_weights


class PolicyAgent(BatchAgent):
    """Samples from a policy's probabilities, or with `greedy` takes the likeliest action."""

    seats: tuple[str, ...]
    """Set only if the network was trained for one seat."""

    def __init__(self, game: Game, greedy: bool) -> None:
        super().__init__(game)
        self.greedy = greedy

    def predict(self, views: Views) -> tuple[FloatRows, Floats]:
        """The probability of each of `views.choice_actions`, and each view's value."""
        raise NotImplementedError

    def analyse(self, view: View) -> Analysis:
        """The policy's probabilities, and its estimate of the seat's return."""
        odds, values = self.predict(self._playable([view]))
        actions, (low, high) = view.legal_actions(), self.game.spec.returns
        return Analysis(actions, odds[0, : len(actions)].tolist(), min(max(float(values[0]), low), high))

    def _choose(self, views: Views, seeds: Longs) -> Longs:
        odds, _ = self.predict(views)
        if self.greedy:
            places = odds.argmax(axis=1)
        else:
            running = odds.cumsum(axis=1, dtype=np.float64)
            places = (running <= uniforms(seeds)[:, None] * running[:, -1:]).sum(axis=1)
        return views.choice_actions[np.arange(len(views)), places].astype(np.int64)


class NetworkAgent(PolicyAgent):
    """The `rows` network, in compiled code."""

    def __init__(
        self, weights: Weights, game: Game, greedy: bool = False, where: str = "the network"
    ) -> None:
        super().__init__(game, greedy)
        self.packed = Packed(weights, game, where)

    def predict(self, views: Views) -> tuple[FloatRows, Floats]:
        odds, values = np.zeros(views.choice_actions.shape, np.float32), np.zeros(len(views), np.float32)
        engine, packed = views.game.link.need("summary", "choices"), self.packed
        inputs = (views.records, views.choice_actions, *desk(views.game))
        think_all.run(engine, packed.net, packed.parameters, *inputs, odds, values)
        return odds, values


def agent_of(weights: Weights, game: Game, greedy: bool = False, where: str = "the network") -> PolicyAgent:
    """Weights as an agent. Only networks other than `rows` need torch."""
    if weights.header.network == "rows":
        return NetworkAgent(weights, game, greedy, where)
    from .modules import TorchAgent, restore_network

    return TorchAgent(restore_network(weights, where), weights.header, game, greedy)


def load_network(path: Path, game: Game, greedy: bool = False) -> PolicyAgent:
    """A checkpoint as an agent."""
    weights = load_weights(path, game)
    agent = agent_of(weights, game, greedy, str(path))
    if (seat := weights.header.training.get("seat")) in game.seats:
        agent.seats = (seat,)
    return agent
