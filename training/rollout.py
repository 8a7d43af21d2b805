"""Playing games for the learner to learn from."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from torch import Tensor

from .. import agents, envs
from ..agents.torch_networks import Inputs
from ..envs import Game
from ..envs.core.records import NONE
from .config import Config
from .learner import Learner
from .pool import FIRST_SNAPSHOT, FIXED, ITSELF, Pool


@dataclass
class Step:
    """The learner's decisions in one step of one table, and the games that the step ended."""

    games: Any
    teams: Any
    potentials: Any
    inputs: Inputs
    choices: Tensor
    """On the device: for each decision, the place of its action, its log-probability and its value."""
    scripted: Any
    """The place of the script's action, when the learner imitates it."""
    values: Any = None
    ended: Any = None
    returns: Any = None
    """For each ended game, each team's return."""


class Table:
    """A batch of games of one scenario, each with its opponent and the learner's seat."""

    def __init__(self, game: Game, size: int, seed: int, config: Config, pool: Pool) -> None:
        # The trainer pays shaping itself, between a team's own decisions, so that it can fade.
        self.shaping = game.options.shaping
        self.game = game = envs.load_identity(game.identity())
        self.batch = game.batch(size, seed, config.threads, parts=())
        self._pool, self._luck = pool, np.random.default_rng(seed)
        self._fixed, self._script = agents.Player(config.opponents.agent, game), agents.load("scripted", game)
        self._seat = None if config.seat is None else game.seat_index(config.seat)
        self._teams = np.array(game.teams)
        self.opponents, self.seats = np.zeros(size, np.int64), np.zeros(size, np.int64)
        self.wins, self.played = np.zeros(len(pool.losses)), np.zeros(len(pool.losses))
        """The learner's results against each opponent, since they were last cleared."""
        self._seat_players(np.arange(size))

    def _seat_players(self, games: Any) -> None:
        self.opponents[games] = self._pool.draw(self._luck, len(games))
        drawn = self._luck.integers(len(self.game.seats), size=len(games))
        self.seats[games] = drawn if self._seat is None else self._seat
        self._fixed.new_games(games)

    def _seeds(self, count: int) -> Any:
        return self._luck.integers(2**62, size=count)

    def begin(self, learner: Learner, imitate: bool) -> Callable[[], Step]:
        """Ask the learner for its actions. Calling the result takes them, and steps every game once."""
        batch = self.batch
        learning = (self.opponents == ITSELF) | (batch.seats == self.seats)
        games = np.flatnonzero(learning)
        views = batch.views(games)
        inputs, choices, answer = learner.act(views, self._luck.random(len(games), np.float32))
        potentials = (
            self.shaping * batch.potentials(games) if self.shaping else np.zeros(len(games), np.float32)
        )
        scripted = np.zeros(len(games), np.int64)
        if imitate:
            labels = self._script.act_batch(views, self._seeds(len(games)))  # type: ignore[attr-defined]
            scripted = (views.choice_actions == labels[:, None]).argmax(axis=1)
        step = Step(games, self._teams[batch.seats[games]], potentials, inputs, choices, scripted)

        actions = np.full(len(batch), NONE)
        for opponent in np.unique(self.opponents[~learning]):
            player = self._fixed if opponent == FIXED else self._pool.snapshots[opponent - FIRST_SNAPSHOT]
            theirs = np.flatnonzero((self.opponents == opponent) & ~learning)
            actions[theirs] = player.act(batch.views(theirs), theirs, self._seeds(len(theirs)))

        def finish() -> Step:
            places, _, step.values = answer()
            actions[games] = views.choice_actions[np.arange(len(games)), places.astype(np.int64)]
            rewards, dones = batch.step(actions)
            step.ended = ended = np.flatnonzero(dones)
            step.returns = rewards[ended][:, np.unique(self._teams, return_index=True)[1]]
            np.add.at(self.wins, self.opponents[ended], (1 + np.sign(rewards[ended, self.seats[ended]])) / 2)
            np.add.at(self.played, self.opponents[ended], 1)
            self._seat_players(ended)
            return step

        return finish

    def state(self) -> dict[str, Any]:
        """What a resumed run needs."""
        seating = {"opponents": self.opponents, "seats": self.seats}
        return {"batch": self.batch.snapshot(), "luck": self._luck.bit_generator.state, **seating}

    def restore(self, state: dict[str, Any]) -> None:
        """The reverse of `state`."""
        self.batch.restore(state["batch"])
        self._luck.bit_generator.state = state["luck"]
        self.opponents, self.seats = state["opponents"].copy(), state["seats"].copy()


def collect(tables: list[Table], learner: Learner, steps: int, imitate: bool) -> list[list[Step]]:
    """Each table's next steps. While the device answers one table, the others step on the CPU."""
    played: list[list[Step]] = [[] for _ in tables]
    waiting = [table.begin(learner, imitate) for table in tables]
    for remaining in reversed(range(steps)):
        for index, table in enumerate(tables):
            played[index].append(waiting[index]())
            if remaining:
                waiting[index] = table.begin(learner, imitate)
    return played
