"""Playing a Stable-Baselines3 policy."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np

from ....base.arrays import Longs
from ....base.outputs import PathLike
from ....envs import Game, InputError, View, Views
from ...base import Analysis, BatchAgent
from ..policy import sample_indices
from .files import opened, read_model, require_sb3
from .inputs import OWN_AGENT, PolicyInputs
from .normalization import read_normalization


class SB3Agent(BatchAgent):
    """Plays an actor-critic without memory, among the legal actions; or DQN or QR-DQN, always greedily."""

    def __init__(self, path: PathLike, game: Game, greedy: bool = False) -> None:
        require_sb3()
        super().__init__(game)
        with opened(Path(path)) as archive:
            model = read_model(archive)
            self._policy = policy = model.policy
            self._has_critic = hasattr(policy, "get_distribution") and not hasattr(policy, "lstm_actor")
            if not (self._has_critic or hasattr(policy, "q_net") or hasattr(policy, "quantile_net")):
                raise InputError(
                    f"its {type(policy).__name__} is not one of MaskablePPO, PPO, A2C, TRPO, DQN or QR-DQN; "
                    f"{OWN_AGENT}"
                )
            self._inputs = PolicyInputs(model, game, read_normalization(archive))
            actions = policy.action_space
            if getattr(actions, "n", None) != game.num_actions or getattr(actions, "start", None) != 0:
                raise InputError(
                    f"it acts in {actions}, and {game.name} has {game.num_actions} actions; {OWN_AGENT}"
                )
        self.greedy = greedy or not self._has_critic
        self.seats = None if self._inputs.seat is None else (self._inputs.seat,)
        """The seats that it was trained in, if not all. The suite scores it only there."""
        self._path, self._warned = str(path), False

    def __getstate__(self) -> dict[str, Any]:
        # A policy's classes may have come out of the file, and then `pickle` cannot find them by name.
        return {**vars(self), "_policy": cloudpickle.dumps(self._policy)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _policy=cloudpickle.loads(state["_policy"]))

    def analyse(self, view: View) -> Analysis:
        """The policy's probabilities, and its critic's value (for DQN, that of the best action)."""
        views, actions = self._playable([view]), view.legal_actions()
        scores = self._scores(views)[0, : len(actions)]
        if not self._has_critic:
            return Analysis(actions, np.eye(len(actions))[scores.argmax()].tolist(), float(scores.max()))
        weights = np.exp(scores - scores.max())
        value = self._policy.predict_values(self._inputs.of(views)).item()
        return Analysis(actions, (weights / weights.sum()).tolist(), value)

    def _scores(self, views: Views) -> Any:
        """A score for each place in `choice_actions`, and minus infinity for the padding."""
        inputs, policy = self._inputs.of(views), self._policy
        if self._has_critic:
            scores = policy.get_distribution(inputs).distribution.logits
        else:
            scores = policy.q_net(inputs) if hasattr(policy, "q_net") else policy.quantile_net(inputs).mean(1)
        listed = np.take_along_axis(scores.numpy(), views.choice_actions, axis=1).astype(np.float64)
        return np.where(views.choice_actions < 0, -np.inf, listed)

    def _warn_of_other_seats(self, views: Views) -> None:
        if self.seats is None or self._warned:
            return
        if others := {views.game.seats[seat] for seat in set(views.seats.tolist())} - set(self.seats):
            self._warned = True
            warnings.warn(
                f"{self._path} was trained only as {self.seats[0]}, and is playing {min(others)}. "
                'Give it its own seat, or train it with seat="random"',
                stacklevel=1,
            )

    def _choose(self, views: Views, seeds: Longs) -> Longs:
        self._warn_of_other_seats(views)
        scores = self._scores(views)
        if self.greedy:
            places = scores.argmax(axis=1)
        else:
            places = sample_indices(np.exp(scores - scores.max(axis=1, keepdims=True)), seeds)
        return views.choice_actions[np.arange(len(views)), places].astype(np.int64)
