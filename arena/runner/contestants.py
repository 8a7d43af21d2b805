"""Asking agents for their actions. A fault of ours is raised; a fault of a user's agent is a forfeit."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from ... import agents
from ...agents.search.agent import SearchAgent
from ...agents.simple import ScriptedAgent
from ...base.arrays import FlagRows, Longs
from ...base.errors import printable
from ...envs import Game, Views
from ...envs.core.declare.records import NONE
from .fixtures import AgentLike, name_of
from .watchdog import Fault, Watchdog


class Contestant:
    """One agent, over the games of a batch."""

    def __init__(self, agent: AgentLike, game: Game, greedy: bool, timeout: float | None) -> None:
        self._player = agents.Player(agent, game, greedy=greedy)
        loaded = self._player.agent
        self._watchdog = None if _is_ours(agent, loaded) else Watchdog(timeout, _announcer(name_of(agent)))
        self._batched = hasattr(loaded, "act_batch") and not hasattr(loaded, "new_game")
        self.likes_batches = self._batched and not isinstance(loaded, SearchAgent)
        """Whether it is any faster for being given many views at once."""

    def new_games(self, count: int) -> None:
        """Slots 0 to `count` hold new games."""
        self._player.new_games(np.arange(count))

    def act(
        self, views: Views, slots: Longs, seeds: Longs, masks: FlagRows
    ) -> tuple[Longs, dict[int, Fault]]:
        """An action for each view, and the fault of each row that has -1 instead."""
        if self._watchdog is None:
            return self._player.act(views, slots, seeds), {}
        answers = self._answers(self._watchdog, views, slots, seeds)
        faults = {}
        for row, answer in enumerate(answers):
            if isinstance(answer, Fault):
                faults[row], answers[row] = answer, NONE
            elif not (0 <= answer < masks.shape[1] and masks[slots[row], answer]):
                legal = np.flatnonzero(masks[slots[row]]).tolist()
                faults[row], answers[row] = Fault("illegal", f"action {answer} is not one of {legal}"), NONE
        return np.array(answers, np.int64), faults

    def _answers(self, watchdog: Watchdog, views: Views, slots: Longs, seeds: Longs) -> list[Any]:
        if self._batched and len(views) > 1:
            copies = views[np.arange(len(views))], slots.copy(), seeds.copy()
            [together] = watchdog.run([partial(self._player.act, *copies)])
            if not isinstance(together, Fault):
                return together.tolist()
            # Asking row by row finds the games at fault. After a timeout, it stays that way.
            self._batched = together.reason != "timeout"
        rows = [slice(row, row + 1) for row in range(len(views))]
        answers = watchdog.run(
            [partial(self._player.act, views[row], slots[row], seeds[row]) for row in rows]
        )
        return [each if isinstance(each, Fault) else int(each[0]) for each in answers]


def _announcer(name: str) -> Callable[[Fault], None]:
    """Tells of each kind of timeout once."""

    @cache
    def announce(fault: Fault) -> None:
        print(printable(f"{name} gave {fault.message}; the games go on"), file=sys.stderr, flush=True)

    return announce


def _is_ours(given: AgentLike, loaded: object) -> bool:
    """Whether all the code behind an agent is this package's."""
    users_script = isinstance(loaded, ScriptedAgent) and isinstance(given, str) and ":" in given
    module = type(loaded).__module__
    return module.startswith("wargym.") and module != "wargym.agents.remote" and not users_script
