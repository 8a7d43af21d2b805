"""A game as a PettingZoo environment, in the AEC form and the parallel one."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import AECEnv
from pettingzoo.utils.conversions import turn_based_aec_to_parallel_wrapper

from ...base.arrays import Floats
from ...base.errors import IllegalAction
from ..core.declare.records import NONE
from ..core.formats.scenarios import ScenarioLike
from ..core.runtime.batch_kernels import next_seed
from ..core.runtime.game import Game
from ..core.runtime.outcomes import forfeit_returns
from ..core.runtime.parts import Parts
from ..core.runtime.shaping import Shaping
from ..core.runtime.state import State
from ..core.runtime.view import View
from .arguments import check_names, game_from
from .common import Referee, check_cap, chosen_parts, observation_space
from .full_state import full_state, full_state_space
from .rendering import Screen, render_metadata
from .seeding import Process, fresh_seed


def _no_game() -> NoReturn:
    raise ResetNeeded("no game is in progress: call reset()")


class TurnEnv(AECEnv):
    """Each seat is an agent. It checks order and legality itself, so it needs no wrapper to slow it."""

    def __init__(
        self,
        game: str | Game,
        scenario: ScenarioLike = None,
        *,
        parts: Parts = "summary",
        on_illegal: str = "forfeit",
        max_cycles: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        check_names(game, options, TurnEnv)
        self.game = game = game_from(game, scenario, options)
        self.game_seed: int | None = None
        """The seed of the game in progress, as `game.new` takes it."""
        self._parts = chosen_parts(parts)
        self._summary_only = self._parts == ("summary",)
        self._referee = Referee(game, on_illegal)
        self._screen = Screen(render_mode)
        cycles = check_cap("max_cycles", max_cycles)
        self._most_decisions = None if cycles is None else cycles * len(game.seats)
        self._shaping = Shaping(game.options, 1, len(game.seats)) if game.options.shaping else None
        self._plain = cycles is None and self._shaping is None and render_mode != "human"
        self._seats = {name: seat for seat, name in enumerate(game.seats)}
        self._state: State | None = None
        self._live: State | None = None
        """The state, for as long as it may be played on."""
        self._to_act = NONE
        self._decisions = 0
        self._used_in: object = None

        self.render_mode = self._screen.mode
        self.metadata = {"name": f"wargym/{game.id}", "is_parallelizable": False, **render_metadata()}
        self.possible_agents = list(game.seats)
        self.agents: list[str] = []
        self.agent_selection = game.seats[0]
        mask = spaces.Box(0, 1, (game.num_actions,), np.int8)
        observed = spaces.Dict({"observation": observation_space(game, self._parts), "action_mask": mask})
        self.observation_spaces = dict.fromkeys(game.seats, observed)
        self.action_spaces = {name: spaces.Discrete(game.num_actions) for name in game.seats}
        self.state_space = full_state_space(game)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Ray unpickles arrays as read-only, and shaping writes to its own.
        self.__dict__.update(state, _shaping=copy.deepcopy(state["_shaping"]))

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self._name(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._name(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal `game.new(seed)`. Without a seed, deal the game that follows the last."""
        if seed is None:
            last = self.game_seed if self._used_in is Process.mark else None
            seed = fresh_seed() if last is None else next_seed(last)
        self._state = self._live = state = self.game.new(seed)
        self._used_in = Process.mark
        self.game_seed, self._decisions, self._to_act = int(seed), 0, state.record.seat
        self.agents = agents = list(self.possible_agents)
        self.agent_selection, self._skip_agent_selection = agents[self._to_act], None
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos = {agent: {"ending": NONE, "result": 0.0, "illegal_action": False} for agent in agents}
        if self._shaping is not None:
            self._shaping.finish(0)
            self._arrive(self._shaping, self._to_act)
        self._show()

    def observe(self, agent: str) -> dict[str, Any]:
        """What a seat sees. Its mask is all 0 while it waits, and once the game is over."""
        state = self._state or _no_game()
        seat = self._seats[agent] if agent in self._seats else self.game.seat_index(agent)
        return {
            "observation": state.observe(seat)
            if self._summary_only
            else state.view(seat).observe(self._parts),
            "action_mask": (
                state.action_mask() if seat == self._to_act else np.zeros(self.game.num_actions, np.int8)
            ),
        }

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        agent = self.agent_selection if self.agents else _no_game()
        return (
            self.observe(agent) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent].copy(),
        )

    def step(self, action: Any) -> None:
        state, self._used_in = self._live, Process.mark
        if state is None:
            self._was_dead_step(action if self.agents else _no_game())
            return
        try:
            state.step(action)
        except IllegalAction as error:
            self._referee.object_to(action, error)
            self._finish(forfeit_returns(self.game, self._to_act), NONE, offender=self._to_act)
            return
        seat = state.record.seat
        if seat == NONE:
            self._finish(state.returns, state.record.ending)
        elif self._plain:
            self._to_act, self.agent_selection = seat, self.possible_agents[seat]
        else:
            self._go_on(seat)

    def view(self, agent: str) -> View:
        """A seat's view, which is what the library's own agents act on."""
        return (self._state or _no_game()).view(agent)

    def state(self) -> Floats:
        """The full state, secrets included, for a centralised critic."""
        return full_state(self._state or _no_game())

    def render(self) -> Any:
        """The view of the selected agent."""
        return self._screen.render(self.view(self.agent_selection))

    def close(self) -> None:
        self._screen.close()

    def _name(self, agent: str) -> str:
        return agent if agent in self._seats else self.game.seats[self.game.seat_index(agent)]

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _arrive(self, shaping: Shaping, seat: int) -> float:
        return float(shaping.arrive(0, seat, self.view(self.possible_agents[seat]).evaluate()))

    def _pay(self, rewards: Sequence[float]) -> None:
        self._cumulative_rewards[self.agent_selection] = 0.0
        self.rewards = dict(zip(self.agents, map(float, rewards), strict=True))
        self._accumulate_rewards()

    def _go_on(self, seat: int) -> None:
        """Pass the turn, where there is shaping, a cap or a screen to attend to."""
        self._decisions += 1
        cut = self._decisions == self._most_decisions
        if shaping := self._shaping:
            # A learner bootstraps from a truncated game, so there every seat keeps its potential.
            seats = range(len(self.agents))
            self._pay([self._arrive(shaping, each) if cut or each == seat else 0.0 for each in seats])
        if cut:
            self._live, self.truncations = None, dict.fromkeys(self.agents, True)
        self._to_act, self.agent_selection = seat, self.possible_agents[seat]
        self._show()

    def _finish(self, returns: Sequence[float], ending: int, offender: int = NONE) -> None:
        self._pay(returns if self._shaping is None else self._shaping.finish(0) + np.array(returns))
        self._live, self._to_act = None, NONE
        self.terminations = dict.fromkeys(self.agents, True)
        self.infos = {
            agent: {"ending": ending, "result": returns[seat], "illegal_action": seat == offender}
            for seat, agent in enumerate(self.agents)
        }
        self._show()


class ParallelTurnEnv(turn_based_aec_to_parallel_wrapper):
    """PettingZoo's turn-based converter, with infos that stay numeric and keep their keys."""

    aec_env: TurnEnv

    def __init__(self, game: str | Game, scenario: ScenarioLike = None, **arguments: Any) -> None:
        super().__init__(TurnEnv(game, scenario, **arguments))
        self.game = self.aec_env.game
        self.agents: list[str] = []
        self._last_infos: dict[str, dict[str, Any]] = {}

    @property
    def game_seed(self) -> int | None:
        """The seed of the game in progress, as `game.new` takes it."""
        return self.aec_env.game_seed

    def view(self, agent: str) -> View:
        """A seat's view, which is what the library's own agents act on."""
        return self.aec_env.view(agent)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, Any]:
        observations, infos = super().reset(seed, options)
        last, self._last_infos = self._last_infos, {}
        # SuperSuit adds this key to a game's last infos, resets, and writes the new infos over them.
        if any("terminal_observation" in info for info in last.values()):
            infos = {
                agent: {key: last[agent].get(key, info[key]) for key in info} for agent, info in infos.items()
            }
        return observations, self._numeric(infos)

    def step(self, actions: dict[str, Any]) -> tuple[Any, Any, Any, Any, Any]:
        """Play the action of the seat to act. Those of the other seats are ignored, and may be left out."""
        if self.game_seed is None:
            _no_game()
        if self.agents and self.aec_env.agent_selection not in actions:
            raise IllegalAction(f"no action was given for {self.aec_env.agent_selection}, which is to act")
        observations, rewards, terminations, truncations, infos = super().step(actions)
        self.agents = list(self.agents)
        infos = self._numeric(infos)
        self._last_infos = dict(infos)
        return observations, rewards, terminations, truncations, infos

    def _numeric(self, infos: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
        to_act = self.possible_agents.index(self.aec_env.agent_selection) if self.agents else NONE
        for info in infos.values():
            # The converter adds this name to every info but the first and the last.
            info.pop("active_agent", None)
        return {agent: {**info, "to_act": to_act} for agent, info in infos.items()}
