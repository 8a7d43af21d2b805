"""Measuring a run's checkpoints on a thread of their own, and keeping the best."""

from __future__ import annotations

import math
import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from .. import agents
from ..arena.stats.intervals import Interval, mean_of, score_interval
from ..arena.stats.ratings import fit
from ..base.outputs import write_atomically
from ..envs import Game, InputError
from .config import Config
from .folder import write_curve
from .scoring import play_rounds

FINAL_SEED = 1 << 41


@dataclass
class History:
    """What has been measured. A resumed run carries it on."""

    curve: list[list[float]] = field(default_factory=list)
    """Each checkpoint's decisions, seconds and score."""
    due: list[list[float]] = field(default_factory=list)
    """The decisions and seconds of those that are yet to be measured."""
    matches: list[list[float]] = field(default_factory=list)
    """Two places in the curve, the first one's score against the second, and the games."""
    ratings: list[float] = field(default_factory=list)
    best: int | None = None
    interval: Sequence[float] | None = None
    """That of the last score."""


class Evaluator:
    """The score is against the fixed opponent, and the rating against the run's own checkpoints."""

    def __init__(
        self, config: Config, games: Sequence[Game], folder: Path, device: str, history: History
    ) -> None:
        self._config, self._games, self._folder, self._device = config, games, folder, device
        self.history, self.lock = history, threading.Lock()
        """Hold the lock to read more than one thing of the history, or to change it."""
        self._opponents = [agents.load(config.opponents.agent, game, device=device) for game in games]
        settings, rivals = config.opponents, not games[0].spec.cooperative and config.seat is None
        self_play = rivals and config.algorithm == "self-play" and settings.itself + settings.snapshots > 0
        self.rates = config.evaluation.best_by == "rating" or (
            config.evaluation.best_by == "auto" and self_play
        )
        if self.rates and not rivals:
            raise InputError("evaluation.best_by: a rating needs one network in rival seats; use `score`")
        self._thread = ThreadPoolExecutor(1, "wargym-evaluation")
        self._jobs: dict[int, Future[None]] = {}
        self._cancelled = threading.Event()

    def start(self, suffix: str) -> None:
        """Begin on whatever is due."""
        with self.lock:
            for decisions, seconds in self.history.due:
                if decisions not in self._jobs:
                    self._jobs[int(decisions)] = self._thread.submit(
                        self._measure, int(decisions), seconds, suffix
                    )

    def check(self, wait: bool = False) -> None:
        """Raise whatever went wrong on the thread."""
        for job in self._jobs.values():
            if wait or job.done():
                job.result()

    def close(self) -> None:
        """Give up the measurement in hand. It stays due."""
        self._cancelled.set()
        self._thread.shutdown(cancel_futures=True)

    def final_score(self, suffix: str) -> tuple[float, Interval]:
        """The best weights' score, on seeds that had no part in choosing them."""
        settings = self._config.evaluation
        scores = self._play(
            self._folder / f"best{suffix}", None, settings.final_games or settings.games, FINAL_SEED
        )
        return mean_of(scores), score_interval(scores)

    def _play(self, weights: Path, other: Path | None, games: int, salt: int) -> Counter[float]:
        config, scores = self._config, Counter[float]()
        pair = [each and agents.load(each, self._games[0], device=self._device) for each in (weights, other)]
        shares = np.array([mix.share for mix in config.scenario])
        for game, fixed, share in zip(self._games, self._opponents, shares / shares.sum(), strict=True):
            scores += play_rounds(
                game,
                (pair[0], pair[1] or fixed),
                math.ceil(games * share),
                config.seed ^ salt,
                config.seat,
                self._cancelled,
            )
        return scores

    def _checkpoint(self, decisions: float, suffix: str) -> Path:
        return self._folder / "checkpoints" / f"{decisions:.0f}{suffix}"

    def _measure(self, decisions: int, seconds: float, suffix: str) -> None:
        history, games, path = (
            self.history,
            self._config.evaluation.games,
            self._checkpoint(decisions, suffix),
        )
        number, best = len(history.curve), self._folder / f"best{suffix}"
        if not path.exists():
            with self.lock:
                history.due.remove([decisions, seconds])
            return
        scores, matches = self._play(path, None, games, 0), []
        top = max((point[2] for point in history.curve), default=0.0)
        # Later weights are kept unless they are worse by more than a standard error.
        is_best = mean_of(scores) >= top - math.sqrt(top * (1 - top) / games)
        if self.rates and number:
            earlier = {
                place: self._checkpoint(history.curve[place][0], suffix)
                for place in (number - 1, number // 2)
            }
            champion = number - 1 if history.best is None else history.best
            earlier = {place: each for place, each in {**earlier, champion: best}.items() if each.exists()}
            each_games = math.ceil(games / max(len(earlier), 1))
            results = {
                place: mean_of(self._play(path, other, each_games, number))
                for place, other in earlier.items()
            }
            matches = [[number, place, result, each_games] for place, result in results.items()]
            is_best = results.get(champion, 1) >= 0.5 - 0.5 / math.sqrt(each_games)
        if is_best or not best.exists():
            write_atomically(best, path.read_bytes())
        with self.lock:
            history.due.remove([decisions, seconds])
            history.curve.append([decisions, seconds, mean_of(scores)])
            history.matches += matches
            history.best, history.interval = number if is_best else history.best, score_interval(scores)
            history.ratings = _ratings(history.matches, number + 1) if self.rates else []
        write_curve(self._folder, history.curve, history.ratings)


def _ratings(matches: list[list[float]], count: int) -> list[float]:
    """Each checkpoint's Elo above the first."""
    if not matches:
        return [0.0] * count
    # Half a win and half a loss against each neighbour hold the scale together, and keep it finite.
    table: Any = np.array([*matches, *([place, place - 1, 0.5, 1] for place in range(1, count))])
    pairs, wins, losses = table[:, :2].astype(int), table[:, 2] * table[:, 3], (1 - table[:, 2]) * table[:, 3]
    elo = fit(np.vstack([pairs, pairs[:, ::-1]]), np.append(wins, losses), np.append(losses, wins))[:-1]
    return (elo - elo[0]).round(1).tolist()
