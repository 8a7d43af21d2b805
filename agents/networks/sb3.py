"""A saved Stable-Baselines3 model as an agent. Loading unpickles it, so load only files that you trust."""

from __future__ import annotations

import itertools
import os
import zipfile
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np

from ...base.arrays import Longs
from ...envs import Game, InputError, View, Views
from ...envs.adapters.common import STAMP, STAMP_FORMAT, observation_space
from ...envs.core.runtime.parts import PARTS, part_shape
from ..base import Analysis, BatchAgent
from .policy import sample_indices

MAX_BYTES = 2 * 2**30
_FEATURE_AXIS = {"summary": 0, "choices": 1, "board": 0}


def require_sb3() -> None:
    """Refuse, with the remedy, if Stable-Baselines3 is not installed."""
    try:
        import sb3_contrib  # noqa: F401
    except ModuleNotFoundError as error:
        raise InputError(
            f"this needs Stable-Baselines3, and {error.name} is missing: install wargym's extra `sb3`"
        ) from None


def _read_policy(path: Path) -> Any:
    """Only the policy. SB3's own `load` would also reseed the global generators."""
    import torch
    from stable_baselines3.common.save_util import load_from_zip_file

    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise ValueError(f"it unpacks to more than {MAX_BYTES >> 30} GiB")
    saved, weights, _ = load_from_zip_file(path, device="cpu")
    if not saved or not weights or "policy" not in weights:
        raise ValueError("it holds no policy")
    with torch.random.fork_rng(devices=[]):
        spaces = saved["observation_space"], saved["action_space"]
        policy = saved["policy_class"](*spaces, lambda _: 0.0, **saved["policy_kwargs"])
    policy.load_state_dict(weights["policy"])
    if not all(torch.isfinite(tensor).all() for tensor in policy.parameters()):
        raise ValueError("its weights are not finite")
    return policy.eval().requires_grad_(False)


def _shapes(space: Any) -> Any:
    return (
        {name: box.shape for name, box in space.spaces.items()} if hasattr(space, "spaces") else space.shape
    )


def _parts_by_shape(space: Any, game: Game) -> tuple[str, ...]:
    """For a space that a wrapper rebuilt, and which so lost its stamp."""
    for count in range(1, len(PARTS) + 1):
        for parts in itertools.combinations(PARTS, count):
            if _shapes(observation_space(game, parts)) == _shapes(space):
                return parts
    raise InputError(f"it observes {_shapes(space)}, which is no part of {game.name}")


def _widths(space: Any, game: Game) -> dict[str, int]:
    """How many features of each part a policy reads. Any that the game has since appended are left out."""
    stamp = getattr(space, STAMP, None)
    if stamp is None:
        return {part: len(game.spec.features[part]) for part in _parts_by_shape(space, game)}
    if stamp["format"] > STAMP_FORMAT:
        raise InputError("it was saved by a later version of wargym")
    if stamp["game"] != game.name:
        trained_on = f"{stamp['game']}-v{stamp['game_version']}"
        raise InputError(f"it was trained on {trained_on}, not on {game.id}")
    for part, names in stamp["features"].items():
        if game.spec.features[part].names[: len(names)] != names:
            raise InputError(f"it was trained on other `{part}` features than {game.name} has now")
        expected = list(part_shape(game, part))
        expected[_FEATURE_AXIS[part]] = len(names)
        found = (space[part] if hasattr(space, "spaces") else space).shape
        if found != tuple(expected):
            raise InputError(f"its `{part}` has the shape {found}, and {game.scenario} has {tuple(expected)}")
    return {part: len(names) for part, names in stamp["features"].items()}


class SB3Agent(BatchAgent):
    """Plays MaskablePPO, PPO, A2C or DQN models, always among the legal actions. DQN is always greedy."""

    def __init__(self, path: str | os.PathLike[str], game: Game, greedy: bool = False) -> None:
        require_sb3()
        super().__init__(game)
        try:
            self._policy = policy = _read_policy(Path(path))
        except Exception as error:
            cause = next(iter(str(error).splitlines()), "") or type(error).__name__
            raise InputError(f"{path} is damaged, or is not a Stable-Baselines3 model: {cause}") from error
        self._has_critic = hasattr(policy, "get_distribution") and not hasattr(policy, "lstm_actor")
        self.greedy = greedy or not self._has_critic
        only_seat = getattr(policy.observation_space, STAMP, {}).get("seat")
        self.seats = None if only_seat is None else (only_seat,)
        """The seats that it was trained in, if not all. The suite scores it only there."""
        try:
            if not (self._has_critic or type(policy).__module__.startswith("stable_baselines3.dqn")):
                raise InputError(f"its {type(policy).__name__} is not one of MaskablePPO, PPO, A2C or DQN")
            self._widths = _widths(policy.observation_space, game)
            if getattr(policy.action_space, "n", None) != game.num_actions:
                raise InputError(
                    f"it acts in {policy.action_space}; {game.name} has {game.num_actions} actions"
                )
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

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
        value = self._policy.predict_values(self._inputs(views)).item()
        return Analysis(actions, (weights / weights.sum()).tolist(), value)

    def _inputs(self, views: Views) -> Any:
        import torch

        observed = views.observe(tuple(self._widths))
        arrays = observed if isinstance(observed, dict) else dict.fromkeys(self._widths, observed)
        tensors = {name: torch.from_numpy(array) for name, array in arrays.items()}
        for part, width in self._widths.items():
            tensors[part] = tensors[part].narrow(1 + _FEATURE_AXIS[part], 0, width)
        return tensors if isinstance(observed, dict) else next(iter(tensors.values()))

    def _scores(self, views: Views) -> Any:
        """A score for each place in `choice_actions`, and minus infinity for the padding."""
        inputs, policy = self._inputs(views), self._policy
        scores = (
            policy.get_distribution(inputs).distribution.logits if self._has_critic else policy.q_net(inputs)
        )
        listed = np.take_along_axis(scores.numpy(), views.choice_actions, axis=1).astype(np.float64)
        return np.where(views.choice_actions < 0, -np.inf, listed)

    def _choose(self, views: Views, seeds: Longs) -> Longs:
        scores = self._scores(views)
        if self.greedy:
            places = scores.argmax(axis=1)
        else:
            places = sample_indices(np.exp(scores - scores.max(axis=1, keepdims=True)), seeds)
        return views.choice_actions[np.arange(len(views)), places].astype(np.int64)
