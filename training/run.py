"""What every algorithm shares: the budget, the score, the progress bar, the curves and Ctrl-C."""

from __future__ import annotations

import contextlib
import math
import signal
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from ..agents import Player
from ..agents.loading import AgentLike
from . import folder as files
from .cluster import Cluster
from .config import Config
from .scoring import count_wins


@dataclass(frozen=True)
class Report:
    """What a callback is told after each update."""

    decisions: int
    seconds: float
    progress: float
    score: float | None
    """The last measured score against the fixed opponent."""
    metrics: Mapping[str, float]
    folder: Path


Callback = Callable[[Report], bool | None]


@dataclass
class Totals:
    """How far a run has come. A resumed run carries it on."""

    decisions: int = 0
    seconds: float = 0.0
    core_seconds: float = 0.0
    measured: int = 0
    curve: list[list[float]] = field(default_factory=list)


class Run:
    """An algorithm sets itself up, then loops `with run.running(): while not run.over: ...`."""

    def __init__(
        self, config: Config, folder: Path, cluster: Cluster, callback: Callback | None = None
    ) -> None:
        self.config, self.folder, self.cluster = config, folder, cluster
        self.games = config.games()
        for game in self.games if config.seat is not None else ():
            game.seat_index(config.seat or "")
        self.tally = Totals()
        self.stopped = False
        """Whether Ctrl-C or the callback has ended the run early. All ranks agree on it."""
        self._callback, self._asked_to_stop = callback, False
        self._opponents = [Player(config.opponents.agent, game) for game in self.games]
        self._marks = (0.0, 0.0)
        self._writer: Any = None
        self._console = Console(stderr=True, quiet=not cluster.leads, markup=False, highlight=False)
        columns = (
            BarColumn(),
            TaskProgressColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
        )
        self._bar = Progress(*columns, console=self._console, refresh_per_second=2, transient=True)
        self._task = self._bar.add_task("", total=1)

    @property
    def progress(self) -> float:
        """The share of the budget that is spent."""
        config, tally = self.config, self.tally
        spent = (
            tally.decisions / (config.decisions or math.inf),
            tally.seconds / 60 / (config.minutes or math.inf),
        )
        return min(max(spent), 1.0)

    @property
    def over(self) -> bool:
        """Whether to stop training."""
        return self.stopped or self.progress >= 1

    @property
    def measurement_due(self) -> bool:
        """Whether the run has passed one of its evenly spaced measurements."""
        return int(self.progress * self.config.evaluation.times) > self.tally.measured

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Claim the folder and start the clock. Inside, Ctrl-C only asks the run to stop."""
        if self.cluster.leads:
            from torch.utils.tensorboard import SummaryWriter

            files.write_config(self.folder, self.config)
            self._write_facts()
            self._writer = SummaryWriter(str(self.folder), purge_step=self.tally.decisions + 1)
        self.tally.measured = int(self.progress * self.config.evaluation.times)
        self._marks = (time.perf_counter(), time.process_time())
        try:
            with self._stopping_on_signals(), self._bar:
                yield
        finally:
            if self._writer is not None:
                self._writer.close()
        if self.cluster.leads:
            self._write_facts()

    def advance(self, decisions: int, metrics: Mapping[str, float]) -> None:
        """Count this rank's decisions since the last call. Every rank must call it together."""
        before, self._marks = self._marks, (time.perf_counter(), time.process_time())
        seconds, core_seconds = (now - then for now, then in zip(self._marks, before, strict=True))
        tally = self.tally
        sums = self.cluster.total(
            [decisions, seconds * self.cluster.leads, core_seconds, self._asked_to_stop]
        )
        tally.decisions += int(sums[0])
        tally.seconds += sums[1]
        tally.core_seconds += sums[2]
        self._bar.update(self._task, completed=self.progress, description=self._status())
        if self._writer is not None:
            for name, value in {**metrics, "decisions_per_second": sums[0] / sums[1]}.items():
                self._writer.add_scalar(f"train/{name}", value, tally.decisions)
        refused = False
        if self._callback is not None:
            score = tally.curve[-1][2] if tally.curve else None
            report = Report(tally.decisions, tally.seconds, self.progress, score, metrics, self.folder)
            refused = self.cluster.total([self._callback(report) is False])[0] > 0
        self.stopped = sums[3] > 0 or refused

    def measure(self, agent: AgentLike) -> bool:
        """Score an agent against the fixed opponent, and say whether to keep it as the best.

        A later agent is kept unless it is more than one standard error below the top score so far.
        """
        config, cluster, tally = self.config, self.cluster, self.tally
        shares, wins, played = [mix.share for mix in config.scenario], 0.0, 0
        for game, opponent, share in zip(self.games, self._opponents, shares, strict=True):
            count = 2 * math.ceil(config.evaluation.games * share / sum(shares) / cluster.size / 2)
            wins += count_wins(game, agent, opponent, count, config.seed ^ cluster.rank << 40, config.seat)
            played += count
        wins, games = cluster.total([wins, played])
        top = max((point[2] for point in tally.curve), default=0.0)
        tally.curve.append([tally.decisions, tally.seconds, wins / games])
        tally.measured = int(self.progress * config.evaluation.times)
        self._console.print(f"{self.progress:4.0%}  {self._status()}", soft_wrap=True)
        if cluster.leads:
            self._writer.add_scalar("score", wins / games, tally.decisions)
            files.write_curve(self.folder, tally.curve)
        return wins / games >= top - math.sqrt(top * (1 - top) / games)

    def say(self, message: str) -> None:
        """Tell the user something, above the progress bar."""
        self._console.print(message, soft_wrap=True)

    def facts(self) -> dict[str, Any]:
        """What the run has spent."""
        spent = {key: value for key, value in asdict(self.tally).items() if key != "measured"}
        return {
            "seed": self.config.seed,
            "device": str(self.cluster.device),
            "ranks": self.cluster.size,
            **spent,
        }

    def _write_facts(self) -> None:
        files.write_facts(self.folder, {**self.facts(), "finished": self.progress >= 1})

    def _status(self) -> str:
        tally = self.tally
        status = f"{tally.decisions:,} decisions, {tally.decisions / max(tally.seconds, 1e-9):,.0f}/s"
        if not tally.curve:
            return status
        alone = self.games[0].spec.cooperative and self.config.seat is None
        return (
            f"{status}, {'success' if alone else f'v {self.config.opponents.agent}'} {tally.curve[-1][2]:.2f}"
        )

    @contextlib.contextmanager
    def _stopping_on_signals(self) -> Iterator[None]:
        if threading.current_thread() is not threading.main_thread():
            yield
            return

        def ask_to_stop(number: int, frame: Any) -> None:
            if self._asked_to_stop and number == signal.SIGINT and self.cluster.size == 1:
                raise KeyboardInterrupt
            self._asked_to_stop = True

        previous = {number: signal.signal(number, ask_to_stop) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            yield
        finally:
            for number, handler in previous.items():
                signal.signal(number, handler)
