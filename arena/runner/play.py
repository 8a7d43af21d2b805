"""Playing a fixture's games, on the batch."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Longs
from ...envs import Batch, Game, load_identity
from ...envs.core.declare.records import NONE
from .contestants import Contestant
from .fixtures import Fixture, decision_seeds

FORFEIT = "forfeit"
"""The ending of a game that an agent did not play out."""

FEW_GAMES = 32
"""Played at once by agents that take one view at a time: games end sooner, and memories need fewer copies."""

Tick = Callable[[int], None]
"""Told how many more games have finished."""


@dataclass(frozen=True)
class Forfeit:
    """The seat that gave up a game, for the reason `error`, `timeout` or `illegal`."""

    seat: str
    reason: str
    message: str


@dataclass(frozen=True, slots=True)
class Outcome:
    """One finished game of a fixture."""

    index: int
    seed: int
    actions: Sequence[int]
    returns: tuple[float, ...]
    ending: str
    forfeit: Forfeit | None
    fingerprint: int
    """Equal for games with the same actions and the same final position."""


def forfeit_returns(game: Game, seat: str) -> tuple[float, ...]:
    """The worst return for the team at fault, and the best for the others."""
    worst, best = game.spec.returns
    loser = game.teams[game.seat_index(seat)]
    return tuple(worst if team == loser else best for team in game.teams)


class Table:
    """A fixture with its agents loaded. A game's outcome does not depend on those played beside it."""

    def __init__(self, fixture: Fixture) -> None:
        self.fixture = fixture
        # Shaping is no part of a result, so the batch is spared it.
        self._game = load_identity(fixture.game.identity()) if fixture.game.options.shaping else fixture.game
        self._seeds = fixture.round_seeds()
        self._contestants = [
            Contestant(agent, self._game, greedy, fixture.timeout)
            for agent, greedy in zip(fixture.agents, fixture.greedy, strict=True)
        ]

    def play(self, first: int, stop: int, tick: Tick | None = None) -> list[Outcome]:
        """Play the games numbered from `first` up to `stop`."""
        size = stop - first if all(each.likes_batches for each in self._contestants) else FEW_GAMES
        starts = range(first, stop, size)
        return [
            each for start in starts for each in self._play_together(start, min(start + size, stop), tick)
        ]

    def _play_together(self, first: int, stop: int, tick: Tick | None) -> list[Outcome]:
        indices = np.arange(first, stop)
        rounds, turns = np.divmod(indices, len(self.fixture.lineups))
        batch = self._game.batch(len(indices), parts=(), restart=False)
        batch.reset(seeds=self._seeds[rounds])
        history, forfeits = self._play_out(batch, indices, np.array(self.fixture.lineups)[turns], tick)
        finals = [batch.views(seats=seat).records for seat in range(len(self._game.seats))]
        outcomes = []
        for slot, index in enumerate(range(first, stop)):
            actions = history[slot][history[slot] != NONE]
            digest = hashlib.sha256(actions.tobytes())
            for views in finals:
                digest.update(views[slot].data)
            fingerprint = int.from_bytes(digest.digest()[:8], "little")
            state, forfeit = batch.state(slot), forfeits.get(slot)
            returns = forfeit_returns(self._game, forfeit.seat) if forfeit else state.returns
            ending, seed = state.ending or FORFEIT, int(batch.seeds[slot])
            outcomes.append(Outcome(index, seed, actions.tolist(), returns, ending, forfeit, fingerprint))
        return outcomes

    def _play_out(
        self, batch: Batch, indices: Longs, lineups: Longs, tick: Tick | None
    ) -> tuple[Longs, dict[int, Forfeit]]:
        """Each game's actions, padded with -1, and the forfeits."""
        streams = self.fixture.agent_streams(indices)
        decisions = np.zeros(streams.shape, np.int64)
        for contestant in self._contestants:
            contestant.new_games(len(batch))
        steps = [np.full(len(batch), NONE, np.int16)]
        forfeits: dict[int, Forfeit] = {}
        live, reported = np.flatnonzero(batch.seats != NONE), 0
        while True:
            if tick and len(batch) - len(live) > reported:
                tick(len(batch) - len(live) - reported)
                reported = len(batch) - len(live)
            if not len(live):
                return np.stack(steps, axis=1), forfeits
            seats = batch.seats[live]
            seeds = decision_seeds(streams[live, seats], decisions[live, seats])
            decisions[live, seats] += 1
            movers, actions = lineups[live, seats], np.full(len(batch), NONE, np.int64)
            for number, contestant in enumerate(self._contestants):
                rows = np.flatnonzero(movers == number)
                if len(rows):
                    slots = live[rows]
                    actions[slots], faults = contestant.act(
                        batch.views(slots), slots, seeds[rows], batch.masks
                    )
                    for row, fault in faults.items():
                        seat = self._game.seats[seats[rows[row]]]
                        forfeits[int(slots[row])] = Forfeit(seat, fault.reason, fault.message)
            batch.step(actions)
            steps.append(actions.astype(np.int16))
            live = live[(batch.seats[live] != NONE) & (actions[live] != NONE)]
