"""Many games as one Stable-Baselines3 VecEnv, stepped in compiled calls."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Any

import numpy as np
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from ...base.arrays import FlagRows, Longs
from ...base.errors import check_count
from ...envs import Game, View
from ...envs.adapters.arguments import check_names
from ...envs.adapters.rendering import Screen, frame_of, render_metadata
from ...envs.adapters.seeding import fresh_seed
from ...envs.core import NONE
from ...envs.core.runtime.batch import MAX_GAMES
from ...envs.core.runtime.parts import Observation
from .games import SoloGames, row_of

_SHARED = ("game", "render_mode", "metadata", "observation_space", "action_space", "action_masks", "view")
_USE_MASKS = (
    "Stable-Baselines3 itself ignores action masks: use sb3_contrib's MaskablePPO, MaskableEvalCallback and "
    "evaluate_policy, and predict(observations, action_masks=env.action_masks())"
)


class SoloVecEnv(VecEnv):
    """It deals again in the step that ends a game, and reports episodes itself, without shaping."""

    def __init__(
        self,
        game: str | Game,
        n_envs: int = 1,
        *,
        seed: int | None = None,
        on_illegal: str = "raise",
        render_mode: str | None = None,
        **arguments: Any,
    ) -> None:
        check_names(game, arguments, SoloGames, SoloVecEnv)
        self._screen = Screen(render_mode)
        size = check_count("n_envs", n_envs, MAX_GAMES)
        self._games = games = SoloGames(game, size, _USE_MASKS, on_illegal=on_illegal, **arguments)
        self._slots = np.arange(len(games))
        self._actions: Any = None
        self._started = time.time()
        self._next_seeds = games.slot_seeds(seed)
        self.game, self.render_mode = games.game, self._screen.mode
        super().__init__(len(games), games.observation_space, games.action_space)
        self.metadata = render_metadata()

    @property
    def game_seeds(self) -> Longs:
        """The seed of each game in progress, as `game.new` takes it."""
        return self._games.seeds

    def seed(self, seed: Any = None) -> Sequence[int | None]:
        """Set the seeds of the next `reset`. SB3's own `seed + index` would share games between runs."""
        self._next_seeds = self._games.slot_seeds(fresh_seed() if seed is None else seed)
        return [None if each == NONE else each for each in self._next_seeds.tolist()]

    def reset(self) -> Observation:
        self._games.reset(self._slots, self._next_seeds)
        self._next_seeds = self._games.slot_seeds(None)
        return self._observe()

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        games = self._games
        rewards = games.step(self._actions, self._slots)
        dones = games.over.copy()
        infos: list[dict[str, Any]] = [{"TimeLimit.truncated": False} for _ in range(self.num_envs)]
        if dones.any():
            self._report(self._slots[dones], infos)
            games.deal(self._slots[dones])
        return self._observe(), rewards, dones, infos

    def action_masks(self) -> FlagRows:
        """The legal actions of each game. No row is ever all False."""
        return self._games.masks()

    def view(self, index: int) -> View:
        """The learner's view of one game."""
        return self._games.view(index)

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        if attr_name == "game_seed":
            return self.game_seeds[list(self._get_indices(indices))].tolist()
        if attr_name not in _SHARED:
            raise AttributeError(
                f"these games have no attribute {attr_name!r}; they have {', '.join(_SHARED)}, game_seed"
            )
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(f"{attr_name!r} cannot be set; make another environment")

    def env_method(self, method_name: str, *given: Any, indices: VecEnvIndices = None, **_: Any) -> list[Any]:
        slots = list(self._get_indices(indices))
        if method_name == "action_masks":
            return list(self.action_masks()[slots])
        if method_name == "get_wrapper_attr":
            return self.get_attr(given[0], slots)
        if method_name == "view":
            return [self.view(slot) for slot in slots]
        if method_name == "render":
            return [self._screen.render(self.view(slot)) for slot in slots]
        raise AttributeError(
            f"these games have no method {method_name!r}; "
            "they have action_masks, view, render, get_wrapper_attr"
        )

    def env_is_wrapped(self, wrapper_class: Any, indices: VecEnvIndices = None) -> list[bool]:
        """True for `Monitor`, so that `evaluate_policy` reads results from `episode`, free of shaping."""
        return [wrapper_class is Monitor for _ in self._get_indices(indices)]

    def get_images(self) -> Sequence[Any]:
        return [frame_of(self.view(slot)) for slot in range(self.num_envs)]

    def render(self, mode: str | None = None) -> Any:
        """All games tiled for `rgb_array`; otherwise the first game."""
        if (mode or self.render_mode) == "rgb_array":
            return super().render(mode)
        return self._screen.render(self.view(0))

    def close(self) -> None:
        self._screen.close()

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self._games.observe(self._slots)

    def _report(self, ended: Longs, infos: list[dict[str, Any]]) -> None:
        games, seconds = self._games, round(time.time() - self._started, 6)
        observed = games.observe(ended)
        facts = {name: values[ended].tolist() for name, values in games.facts().items()}
        for row, slot in enumerate(ended.tolist()):
            infos[slot] = {
                **{name: values[row] for name, values in facts.items()},
                "TimeLimit.truncated": not games.terminated[slot],
                "terminal_observation": row_of(observed, row),
                "episode": {"r": facts["result"][row], "l": int(games.lengths[slot]), "t": seconds},
            }
