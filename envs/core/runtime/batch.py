"""Many games that step in one compiled call."""

from __future__ import annotations

import copy
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ....base.arrays import ByteRows, FlagRows, Flags, FloatRows, Floats, IntRows, Ints, Longs
from ....base.errors import IllegalAction, InputError, check_count, shown
from ....base.seeds import check_seeds, spawn_seeds
from ..declare.layout import bytes_of, record_from
from ..declare.records import NONE
from . import batch_kernels
from .engine import Engine
from .parts import Observation, Parts, assemble, part_names, part_shape
from .shaping import Shaping
from .state import State
from .view import Views

if TYPE_CHECKING:
    from .game import Game

MAX_GAMES = 2**20
MAX_BYTES = 16 * 2**30
MAX_THREADS = 256
LEAST_SHARE = 128


@cache
def _workers(process: int, count: int) -> ThreadPoolExecutor:
    """Threads do not survive a fork, so each process has its own."""
    return ThreadPoolExecutor(count, thread_name_prefix="wargym")


class WritesArrays:
    """Ray and joblib unpickle arrays as read-only views of shared memory. This takes copies of its own."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        arrays = [each for each in state.values() if isinstance(each, np.ndarray)]
        vars(self).update(state if all(each.flags.writeable for each in arrays) else copy.deepcopy(state))


class Batch(WritesArrays):
    """Games of one scenario. Its arrays are reused at every step: copy what you keep."""

    def __init__(self, game: Game, size: int, seed: int, threads: int, parts: Parts, restart: bool) -> None:
        size = check_count("the size of a batch", size, MAX_GAMES)
        self.game = game
        self.threads = check_count("threads", threads, MAX_THREADS)
        self.parts = part_names(parts)
        self.restart = bool(restart)
        shapes = {part: part_shape(game, part) for part in self.parts}
        each = 2 * game.link.engine.size + game.num_actions + 4 * game.spec.max_choices
        needed = size * (each + 4 * sum(int(np.prod(shape)) for shape in shapes.values()))
        if needed > MAX_BYTES:
            raise InputError(
                f"this batch would take {needed / 2**30:.0f} GiB; the limit is {MAX_BYTES >> 30}"
            )

        self.seeds = spawn_seeds(seed, "batch", size)
        """The seed of each game in progress."""
        self.seats = np.zeros(size, np.int32)
        """The seat to act in each game; -1 if it is over and was not restarted."""
        self.masks = np.zeros((size, game.num_actions), np.bool_)
        self.choice_actions = np.full((size, game.spec.max_choices), NONE, np.int32)
        """Each game's legal actions, padded with -1."""
        self.endings = np.full(size, NONE, np.int32)
        """For each game that the last step ended, an index into `game.endings`; else -1."""
        self._states = np.zeros((size, game.link.engine.size), np.uint8)
        self._finals = np.zeros(self._states.shape, np.uint8)
        self._last_seats = np.zeros(size, np.int32)
        self._arrays = {part: np.zeros((size, *shape), np.float32) for part, shape in shapes.items()}
        self._summaries = self._arrays.get("summary", np.zeros((size, 0), np.float32))
        self._shaping = Shaping(game.options, size, len(game.seats)) if game.options.shaping else None
        self._refresh(np.arange(size), redeal=True)

    def __len__(self) -> int:
        return len(self.seats)

    @property
    def observations(self) -> Observation:
        """What the seat to act sees in each game."""
        return assemble(self._arrays, self.choice_actions)

    @property
    def final_observations(self) -> Observation:
        """What the seat that moved last sees of each game that just ended. Other rows are 0."""
        ended = np.flatnonzero(self.endings != NONE)
        views = self.final_views(ended)
        arrays = {part: np.zeros_like(array) for part, array in self._arrays.items()}
        for part, array in arrays.items():
            array[ended] = views.observe(part)
        return assemble(arrays, np.full_like(self.choice_actions, NONE))

    def step(self, actions: Any) -> tuple[FloatRows, Flags]:
        """Play one action in each game, or -1 to wait. Returns new `rewards[game, seat]` and `dones`.

        If any action is illegal, no game moves.
        """
        chosen = self._legal(actions)
        rewards = np.zeros((len(self), len(self.game.seats)), np.float32)
        dones = np.zeros(len(self), np.bool_)
        outputs = (self._finals, self._last_seats, self.endings, chosen, rewards, dones, self.restart)
        self._spread(batch_kernels.step.run, (*self._shared(), *outputs))
        if self._shaping is not None:
            rewards[dones] += self._shaping.finish(dones)
        if self._shaping is not None or self.parts not in ((), ("summary",)):
            self._arrive(np.flatnonzero(chosen != NONE), rewards)
        return rewards, dones

    def reset(self, indices: Any = None, seeds: Any = None) -> None:
        """Deal new games in these slots (all, by default), from these seeds or each slot's next."""
        games = self._indices(indices)
        if seeds is None:
            seeds = np.array([batch_kernels.next_seed(seed) for seed in self.seeds[games]], np.int64)
        self.seeds[games] = check_seeds(seeds, len(games))
        self._refresh(games, redeal=True)

    def state(self, index: int) -> State:
        """A copy of one game."""
        [game] = self._indices([index])
        return State(self.game, record_from(self.game.spec.state, self._states[game]))

    def set_state(self, index: int, state: State) -> None:
        """Put a copy of a state in one slot."""
        if not isinstance(state, State):
            raise InputError(f"expected a State, not {shown(state)}")
        self.game.check_identity(state.game.identity())
        games = self._indices([index])
        self._states[games[0]] = bytes_of(state.record)
        self._refresh(games, redeal=False)

    def views(self, indices: Any = None, seats: Any = None) -> Views:
        """The views of these games (all, by default), for these seats or else those to act."""
        games = self._indices(indices)
        viewers = self._viewers(seats, np.maximum(self.seats[games], 0))
        choices = self.choice_actions[games]
        if seats is not None:
            choices[viewers != self.seats[games]] = NONE
        return Views(self.game, self._look(self._states, games, viewers), choices)

    def final_views(self, indices: Any, seats: Any = None) -> Views:
        """The last views of games that just ended, for these seats or else those that moved last."""
        games = self._indices(indices)
        if (self.endings[games] == NONE).any():
            raise InputError("final views exist only for the games that the last step ended")
        records = self._look(self._finals, games, self._viewers(seats, self._last_seats[games]))
        return Views(self.game, records, np.full((len(games), self.game.spec.max_choices), NONE, np.int32))

    def potentials(self, indices: Any = None, seats: Any = None) -> Floats:
        """The game's evaluation of the same views as `views` gives; 0 where the game is over."""
        games = self._indices(indices)
        out = np.zeros(len(games), np.float32)
        viewers = self._viewers(seats, np.maximum(self.seats[games], 0))
        batch_kernels.potentials.run(self.game.link.need("evaluate"), self._states, games, viewers, out)
        return out

    def snapshot(self) -> dict[str, Any]:
        """The games in progress, as arrays that `restore` takes in this same version of the game."""
        return {"states": self._states.copy(), "seeds": self.seeds.copy()}

    def restore(self, snapshot: dict[str, Any]) -> None:
        """Go back to a snapshot. Shaping starts afresh."""
        self._states[:], self.seeds[:] = snapshot["states"], snapshot["seeds"]
        self._refresh(np.arange(len(self)), redeal=False)

    def _shared(self) -> tuple[Engine, ByteRows, Longs, Ints, IntRows, FlagRows, FloatRows]:
        engine = self.game.link.need(*self.parts)
        return engine, self._states, self.seeds, self.seats, self.choice_actions, self.masks, self._summaries

    def _spread(self, kernel: Any, arguments: tuple[Any, ...]) -> None:
        if self.threads == 1:
            kernel(*arguments, 0, len(self))
            return
        # Each thread takes the next share when it is free, so a slow core does not hold up the others.
        size = max(1, min(len(self) // self.threads, max(LEAST_SHARE, len(self) // (16 * self.threads))))
        firsts = iter(range(0, len(self), size))

        def work() -> None:
            for first in firsts:
                kernel(*arguments, first, min(first + size, len(self)))

        pool = _workers(os.getpid(), self.threads - 1)
        others = [pool.submit(work) for _ in range(1, self.threads)]
        try:
            work()
        finally:
            for other in others:
                other.result()

    def _refresh(self, games: Longs, redeal: bool) -> None:
        batch_kernels.refresh.run(*self._shared(), games, redeal)
        if self._shaping is not None:
            self._shaping.finish(games)
        self._arrive(games, None)

    def _arrive(self, games: Longs, rewards: FloatRows | None) -> None:
        """Finish a step for the games that moved: the larger parts, and shaping."""
        live = games[self.seats[games] != NONE]
        for part, array in self._arrays.items():
            if part != "summary":
                array[games[self.seats[games] == NONE]] = 0
                array[live] = self.views(live).observe(part)
        if self._shaping is not None:
            paid = self._shaping.arrive(live, self.seats[live], self.potentials(live))
            if rewards is not None:
                rewards[live, self.seats[live]] += paid

    def _look(self, states: ByteRows, games: Longs, viewers: Longs) -> ByteRows:
        records = np.empty((len(games), states.shape[1]), np.uint8)
        batch_kernels.look.run(self.game.link.need(), states, games, viewers, records)
        return records

    def _legal(self, actions: Any) -> Longs:
        given = np.asarray(actions)
        if given.shape != (len(self),) or given.dtype.kind not in "iu":
            raise IllegalAction(
                f"expected {len(self)} whole numbers, not {given.dtype} of shape {given.shape}"
            )
        chosen = np.ascontiguousarray(
            np.minimum(given, 2**62) if given.dtype == np.uint64 else given, np.int64
        )
        game = batch_kernels.first_illegal.run(chosen, self.masks)
        if game != NONE:
            legal = np.flatnonzero(self.masks[game]).tolist()
            raise IllegalAction(
                f"game {game}: action {given[game]} is illegal; the legal actions are {legal}"
            )
        return chosen

    def _indices(self, indices: Any) -> Longs:
        if indices is None:
            return np.arange(len(self))
        given = np.atleast_1d(indices)
        if given.dtype == np.bool_ and given.shape == (len(self),):
            return np.flatnonzero(given)
        whole = given.ndim == 1 and given.dtype.kind in "iu"
        if given.size and not (whole and given.min() >= 0 and given.max() < len(self)):
            raise InputError(
                f"the games of this batch are numbered 0 to {len(self) - 1}, not {shown(indices)}"
            )
        return np.ascontiguousarray(given.ravel(), np.int64)

    def _viewers(self, seats: Any, usual: Any) -> Longs:
        if seats is None:
            return np.ascontiguousarray(usual, np.int64)
        if isinstance(seats, str | int | np.integer):
            return np.full(len(usual), self.game.seat_index(seats), np.int64)  # type: ignore[arg-type]
        viewers = np.ascontiguousarray(seats, np.int64)
        if viewers.shape != usual.shape or ((viewers < 0) | (viewers >= len(self.game.seats))).any():
            raise InputError(f"expected {len(usual)} seats, each from 0 to {len(self.game.seats) - 1}")
        return viewers
