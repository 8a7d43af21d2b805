"""Many games as one Gymnasium vector environment, stepped in compiled calls."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ...base.arrays import FlagRows, Flags, Floats, Longs
from ...base.errors import check_count, pick
from ...envs import Game, InputError, View
from ...envs.adapters.arguments import check_names
from ...envs.adapters.rendering import Screen, render_metadata
from ...envs.core.runtime.batch import MAX_GAMES
from ...envs.core.runtime.parts import Observation
from .games import SoloGames, row_of


def _autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    if isinstance(mode, AutoresetMode):
        return mode
    return AutoresetMode(pick("autoreset mode", mode, (each.value for each in AutoresetMode)))


class SoloVectorEnv(VectorEnv[Observation, Any, Any]):
    """It supports all three of Gymnasium's autoreset modes."""

    def __init__(
        self,
        game: str | Game,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **arguments: Any,
    ) -> None:
        check_names(game, arguments, SoloGames, SoloVectorEnv)
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self._screen = Screen(render_mode)
        self._games = games = SoloGames(game, check_count("num_envs", num_envs, MAX_GAMES), **arguments)
        self._slots = np.arange(len(games))
        self._due = np.zeros(len(games), np.bool_)
        """The games that the next step deals again."""
        self.game, self.num_envs, self.render_mode = games.game, len(games), self._screen.mode
        self.metadata = {"autoreset_mode": self.autoreset_mode, **render_metadata()}
        self.single_observation_space = games.observation_space
        self.single_action_space = games.action_space
        self.observation_space = batch_space(games.observation_space, self.num_envs)
        self.action_space = batch_space(games.action_space, self.num_envs)

    @property
    def game_seeds(self) -> Longs:
        """The seed of each game in progress, as `game.new` takes it."""
        return self._games.seeds

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal from one seed or a list of them: all games, or those of `options["reset_mask"]`."""
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise InputError(f"reset_mask: expected {self.num_envs} booleans")
        seeds = self._games.slot_seeds(seed)[chosen]
        super().reset(seed=int(seed) if seed is not None and np.ndim(seed) == 0 else None)
        self._games.reset(self._slots[chosen], seeds)
        self._due[chosen] = False
        return self._observe(), self._infos(chosen)

    def step(self, actions: Any) -> tuple[Observation, Floats, Flags, Flags, dict[str, Any]]:
        games = self._games
        rewards = games.step(actions, self._slots[~self._due])
        if self._due.any():
            games.deal(self._slots[self._due])
        ended, terminated = games.over.copy(), games.terminated.copy()
        finals = {}
        if self.autoreset_mode == AutoresetMode.NEXT_STEP:
            self._due = ended.copy()
        elif self.autoreset_mode == AutoresetMode.SAME_STEP and ended.any():
            finals = self._finals(ended)
            games.deal(self._slots[ended])
        infos = {**self._infos(np.ones(self.num_envs, np.bool_)), **finals}
        return self._observe(), rewards, terminated, ended & ~terminated, infos

    def action_masks(self) -> FlagRows:
        """The legal actions. The row of a finished game is all True, and its next action is ignored."""
        return self._games.masks()

    def view(self, index: int) -> View:
        """The learner's view of one game."""
        return self._games.view(index)

    def call(self, name: str) -> tuple[Any, ...]:
        """For each game, as in Gymnasium's own: `action_masks`, `view`, `render`, `game_seed` or `game`."""
        match name:
            case "action_masks":
                return tuple(self.action_masks())
            case "view":
                return tuple(map(self.view, range(self.num_envs)))
            case "render":
                return self.render() or (None,) * self.num_envs
            case "game_seed":
                return tuple(self.game_seeds.tolist())
            case "game":
                return (self.game,) * self.num_envs
        raise AttributeError(
            f"these games have no {name!r}; they have action_masks, view, render, game_seed, game"
        )

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """The same as `call`."""
        return self.call(name)

    def render(self) -> tuple[Any, ...] | None:
        """A frame for each game. `human` shows the first game."""
        if self.render_mode in (None, "human"):
            self._screen.render(self.view(0))
            return None
        return tuple(self._screen.render(self.view(index)) for index in range(self.num_envs))

    def close_extras(self, **_: Any) -> None:
        self._screen.close()

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self._games.observe(self._slots)

    def _infos(self, valid: Flags) -> dict[str, Any]:
        infos = {**self._games.facts(), "action_mask": self.action_masks().view(np.int8)}
        return {**infos, **{f"_{name}": valid.copy() for name in infos}}

    def _finals(self, ended: Flags) -> dict[str, Any]:
        slots = self._slots[ended]
        observed, finals = self._games.observe(slots), np.full(self.num_envs, None, object)
        for row, slot in enumerate(slots):
            finals[slot] = row_of(observed, row)
        valid = {"_final_obs": ended.copy(), "_final_info": ended.copy()}
        return {"final_obs": finals, "final_info": self._infos(ended), **valid}
