"""One game as a Gymnasium environment."""

from __future__ import annotations

import operator
from typing import Any

import gymnasium
import numpy as np

from ...base.arrays import Flags
from ...base.errors import shown
from ...base.seeds import check_seed
from ...envs import Game, IllegalAction, View
from ...envs.adapters.arguments import check_names
from ...envs.adapters.rendering import Screen, render_metadata
from ...envs.core import NONE
from ...envs.core.runtime.parts import Observation
from .games import SoloGames, row_of

_ONLY = np.zeros(1, np.int64)


class SoloEnv(gymnasium.Env[Observation, Any]):
    """A step is one of the learner's decisions, and all that the other seats do before its next."""

    metadata = render_metadata()

    def __init__(self, game: str | Game, *, render_mode: str | None = None, **arguments: Any) -> None:
        check_names(game, arguments, SoloGames, SoloEnv)
        self._screen = Screen(render_mode)
        self._games = SoloGames(game, 1, **arguments)
        self.game = self._games.game
        self.render_mode = self._screen.mode
        self.observation_space = self._games.observation_space
        self.action_space = self._games.action_space

    @property
    def game_seed(self) -> int:
        """The seed of the game in progress, as `game.new` takes it."""
        return int(self._games.seeds[0])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal `game.new(seed)`. Without a seed, deal the game that follows the last."""
        seed = None if seed is None else check_seed(seed)
        super().reset(seed=seed)
        self._games.reset(_ONLY, np.array([NONE if seed is None else seed]))
        return self._report()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        try:
            actions = np.array([operator.index(action)], np.int64)
        except (TypeError, OverflowError):
            most = self.game.num_actions - 1
            raise IllegalAction(
                f"an action is a whole number from 0 to {most}, not {shown(action)}"
            ) from None
        reward = float(self._games.step(actions, _ONLY)[0])
        terminated = bool(self._games.terminated[0])
        observation, info = self._report()
        return observation, reward, terminated, bool(self._games.over[0]) and not terminated, info

    def action_masks(self) -> Flags:
        """The legal actions, as MaskablePPO asks for them. All True once the game is over."""
        return self._games.masks()[0]

    def view(self) -> View:
        """The learner's view, which is what the library's own agents act on."""
        return self._games.view(0)

    def render(self) -> Any:
        """The learner's view."""
        return self._screen.render(self.view())

    def close(self) -> None:
        self._screen.close()

    def _report(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {name: values.item() for name, values in self._games.facts().items()}
        info["action_mask"] = self.action_masks().view(np.int8)
        return row_of(self._games.observe(_ONLY), 0), info
