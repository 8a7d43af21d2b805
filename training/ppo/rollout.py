"""Playing games for the learner to learn from."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ... import agents
from ...agents.lineup import Lineup
from ...agents.simple import ScriptedAgent
from ...envs import Game
from ...envs.core.declare.records import NONE
from ...envs.core.runtime.outcomes import points
from ...envs.core.runtime.playouts import play_out
from ..config import Config
from .buffer import Decisions
from .learner import Learner
from .pool import FIXED, ITSELF, Pool

PILOT_GAMES = 8


@dataclass
class Step:
    """The learner's decisions in one step of one worker, and the games that the step ended."""

    games: Any
    teams: Any
    potentials: Any
    decisions: Decisions
    values: Any = None
    ended: Any = None
    returns: Any = None
    """For each ended game, each team's return."""


class Worker:
    """A batch of games of one scenario, each with its opponent and the learner's seat."""

    def __init__(self, game: Game, size: int, seed: int, config: Config, pool: Pool) -> None:
        # The trainer pays shaping itself, between a team's own decisions, so that it can fade.
        self.shaping = game.options.shaping
        self.game = game = game.unshaped()
        self.batch = game.batch(size, seed, config.threads, parts=())
        self._pool, self._rng = pool, np.random.default_rng(seed)
        self._fixed, self._script = agents.Player(config.opponents.agent, game), ScriptedAgent(game)
        self._seat = None if config.seat is None else game.seat_index(config.seat)
        self._teams = np.array(game.teams)
        self.opponents, self.seats = np.zeros(size, np.int64), np.zeros(size, np.int64)
        self.wins, self.played = np.zeros(len(pool.losses)), np.zeros(len(pool.losses))
        """The learner's results against each opponent, since they were last cleared."""
        self._lineup = Lineup(game, [self._fixed], size)
        self._seat_players(np.arange(size))
        self.fresh = True

    def _seat_players(self, games: Any) -> None:
        self.opponents[games] = self._pool.draw(self._rng, len(games))
        drawn = self._rng.integers(len(self.game.seats), size=len(games))
        self.seats[games] = drawn if self._seat is None else self._seat
        self._seat_opponents(games)

    def _seat_opponents(self, games: Any) -> None:
        self._lineup.seat(
            games, np.where(self.opponents == ITSELF, NONE, self.opponents - FIXED)[games, None]
        )
        self._lineup.seating[games, self.seats[games]] = NONE

    def _seeds(self, count: int) -> Any:
        return self._rng.integers(2**62, size=count)

    def stagger(self) -> None:
        """Let the script play each game to a different point.

        Games that start together stay in step, and each update would then see one phase of the game alone.
        """
        self.fresh = False
        batch, scripts = self.batch, [self._script.script] * len(self.game.seats)
        length = play_out(self.game, scripts, self._seeds(PILOT_GAMES)).lengths.mean()
        starts = self._rng.random(len(batch)) * length
        for decision in range(int(length)):
            games, actions = np.flatnonzero(starts > decision), np.full(len(batch), NONE)
            actions[games] = self._script.act_batch(batch.views(games), self._seeds(len(games)))
            batch.step(actions)

    def begin(self, learner: Learner, imitate: bool) -> Callable[[], Step]:
        """Ask the learner for its actions. Calling the result takes them, and steps every game once."""
        batch = self.batch
        everywhere = np.arange(len(batch))
        games = everywhere[self._lineup.movers(batch, everywhere) == NONE]
        views = batch.views(games)
        potentials = (
            self.shaping * batch.potentials(games) if self.shaping else np.zeros(len(games), np.float32)
        )
        scripted = np.full(len(games), NONE)
        if imitate:
            labels = self._script.act_batch(views, self._seeds(len(games)))
            scripted = (views.choice_actions == labels[:, None]).argmax(axis=1)
        decisions, answer = learner.act(views, self._rng.random((2, len(games)), np.float32), scripted)
        step = Step(games, self._teams[batch.seats[games]], potentials, decisions)

        self._lineup.players = [self._fixed, *self._pool.snapshots]
        actions = self._lineup.actions(batch, everywhere, lambda asked, _: self._seeds(len(asked)))

        def finish() -> Step:
            places, step.values = answer()
            actions[games] = views.choice_actions[np.arange(len(games)), places.astype(np.int64)]
            rewards, dones = batch.step(actions)
            step.ended = ended = np.flatnonzero(dones)
            step.returns = rewards[ended][:, np.unique(self._teams, return_index=True)[1]]
            np.add.at(
                self.wins,
                self.opponents[ended],
                points(self.game, rewards[ended])[range(len(ended)), self.seats[ended]],
            )
            np.add.at(self.played, self.opponents[ended], 1)
            self._seat_players(ended)
            return step

        return finish

    def state(self) -> dict[str, Any]:
        """What a resumed run needs."""
        seating = {"opponents": self.opponents, "seats": self.seats, "fresh": self.fresh}
        return {"batch": self.batch.snapshot(), "luck": self._rng.bit_generator.state, **seating}

    def restore(self, state: dict[str, Any]) -> None:
        """The reverse of `state`."""
        self.batch.restore(state["batch"])
        self.fresh = state["fresh"]
        self._rng.bit_generator.state = state["luck"]
        self.opponents, self.seats = state["opponents"].copy(), state["seats"].copy()
        self._seat_opponents(np.arange(len(self.batch)))


def collect(workers: list[Worker], learner: Learner, steps: int, imitate: bool) -> list[list[Step]]:
    """Each worker's next steps. While the device answers one worker, the others step on the CPU."""
    played: list[list[Step]] = [[] for _ in workers]
    for worker in workers:
        if worker.fresh:
            worker.stagger()
    waiting = [worker.begin(learner, imitate) for worker in workers]
    for remaining in reversed(range(steps)):
        for index, worker in enumerate(workers):
            played[index].append(waiting[index]())
            if remaining:
                waiting[index] = worker.begin(learner, imitate)
    return played
