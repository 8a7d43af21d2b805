"""What every algorithm shares: the budget, the files, the progress bar, the curves and the signals."""

from __future__ import annotations

import contextlib
import math
import signal
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..agents.networks.devices import device_name
from ..arena.stats.intervals import Interval
from ..base.signals import handling
from ..envs import InputError
from . import folder as files
from .cluster import Cluster
from .config import Config
from .display import Display
from .evaluation import Evaluator, History
from .timing import Timer

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2", "SIGXCPU", "SIGBREAK")
"""Schedulers warn with any of these. Not every system has them all."""


@dataclass(frozen=True)
class Report:
    """What a callback is told after each update."""

    decisions: int
    seconds: float
    progress: float
    score: float | None
    """The last measured score against the fixed opponent. In a run's last report, the final score."""
    metrics: Mapping[str, float]
    folder: Path
    interval: Interval | None = None
    """The score's 95% interval."""


Callback = Callable[[Report], bool | None]


@dataclass
class Totals:
    """How far a run has come."""

    decisions: int = 0
    seconds: float = 0.0
    core_seconds: float = 0.0
    measured: int = 0


class Diverged(InputError):
    """The numbers of training are no longer finite."""

    MESSAGE = (
        "training has diverged: its numbers are no longer finite. The folder keeps its last sound weights. "
        "Lower the learning rate, and resume or start again"
    )

    def __init__(self, message: str = MESSAGE) -> None:
        super().__init__(message)


class Run:
    """An algorithm sets itself up, then loops `with run.running(): while not run.over: ...`."""

    def __init__(
        self, config: Config, folder: Path, cluster: Cluster, callback: Callback | None = None
    ) -> None:
        self.config, self.folder, self.cluster = config, folder, cluster
        self.games = config.games()
        for game in self.games if config.seat is not None else ():
            game.seat_index(config.seat or "")
        self.totals, self.timer = Totals(), Timer()
        self.stopped = False
        """Whether a signal or the callback has ended the run early. All ranks agree on it."""
        self.signal = 0
        self.score: tuple[float, Interval] | None = None
        """The final score, once the run is over."""
        self._callback, self._received = callback, 0
        self._evaluator = Evaluator(config, self.games, folder, str(cluster.device), History())
        self._display = Display(cluster.leads)
        self._marks, self._shown = (0.0, 0.0), 0
        self._suffix = ""
        self._write: Callable[[Path], None] = lambda path: None
        self._times: dict[str, float] = {}
        self._spent = dict.fromkeys(self.timer.seconds, 0.0)

    def state(self) -> dict[str, Any]:
        """What a resumed run needs."""
        with self._evaluator.lock:
            return {**asdict(self.totals), **asdict(self._evaluator.history)}

    def restore(self, state: dict[str, Any]) -> None:
        """The reverse of `state`."""
        self.totals = Totals(**{key: state[key] for key in asdict(self.totals)})
        self._evaluator.history = History(**{key: state[key] for key in asdict(History()) if key in state})
        self._shown = len(self._evaluator.history.curve)

    @property
    def progress(self) -> float:
        """The share of the budget that is spent."""
        config, totals = self.config, self.totals
        spent = (
            totals.decisions / (config.decisions or math.inf),
            totals.seconds / 60 / (config.minutes or math.inf),
            totals.core_seconds / 60 / (config.core_minutes or math.inf),
        )
        return min(max(spent), 1.0)

    @property
    def over(self) -> bool:
        """Whether to stop training."""
        return self.stopped or self.progress >= 1

    @property
    def measurement_due(self) -> bool:
        """Whether the run has passed one of its evenly spaced measurements."""
        return int(self.progress * self.config.evaluation.times) > self.totals.measured

    @property
    def _timed(self) -> bool:
        """Stock MaskablePPO does not time its parts, which would all seem to take none."""
        return self._spent["update"] > 0

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Write the config and start the clock. Inside, a signal only asks the run to stop."""
        cluster, threads = self.cluster, self.config.thread_count()
        if cluster.leads:
            files.write_config(self.folder, self.config)
            self._write_facts()
        self.totals.measured = int(self.progress * self.config.evaluation.times)
        ranks = f"{cluster.size} ranks, each with " if cluster.size > 1 else ""
        stepping = f"{ranks}{threads} thread{'s' * (threads > 1)} for games"
        self.say(f"training on {device_name(cluster.device)}; {stepping}")
        with (
            contextlib.closing(self._evaluator),
            self._stopping_on_signals(),
            self._display.shown(self.folder, self.totals.decisions),
        ):
            self._marks = (time.perf_counter(), time.process_time())
            yield
            if not self.signal:
                self._finish_measuring()
        if cluster.leads:
            self._write_facts()
        if self._timed:
            total = sum(self._spent.values())
            self.say(
                "time: " + ", ".join(f"{part} {spent / total:.0%}" for part, spent in self._spent.items())
            )

    def advance(self, decisions: int, save: bool = False) -> bool:
        """Count this rank's new decisions, and give the leader's `save`. All ranks call it."""
        before, self._marks = self._marks, (time.perf_counter(), time.process_time())
        seconds, core_seconds = (now - then for now, then in zip(self._marks, before, strict=True))
        leads, totals = self.cluster.leads, self.totals
        given = [decisions, seconds * leads, core_seconds, save * leads, self._received, self._received > 0]
        played, seconds, core_seconds, saving, signals, signalled = self.cluster.total(given)
        totals.decisions += int(played)
        totals.seconds += seconds
        totals.core_seconds += core_seconds
        if signalled:
            self.stopped, self.signal = True, self._received or round(signals / signalled)
        taken = self.timer.take()
        self._spent = {part: self._spent[part] + taken[part] for part in taken}
        self._times = {
            "decisions_per_second": played / seconds,
            **{f"seconds/{part}": taken[part] for part in taken if self._timed},
        }
        return saving > 0

    def note_measurement(self) -> None:
        """Before the resume state is saved: mark the present weights for measuring, if that is due."""
        if self.measurement_due:
            self.totals.measured = int(self.progress * self.config.evaluation.times)
            with self._evaluator.lock:
                self._evaluator.history.due += [
                    [self.totals.decisions, self.totals.seconds]
                ] * self.cluster.leads

    def keep(self, suffix: str, write: Callable[[Path], None]) -> None:
        """Have the weights written as the last, and as a checkpoint if they are to be measured."""
        self._suffix, self._write = suffix, write
        if not self.cluster.leads:
            return
        with self.timer("evaluation"):
            state = self.state()
            due = [decisions for decisions, _ in state["due"]]
            # Until something is measured, the last weights are the best. From then on, the evaluator's are.
            unmeasured = not state["curve"] and set(due) <= {self.totals.decisions}
            names = ["last", *["best"] * (unmeasured or not (self.folder / f"best{suffix}").exists())]
            names += [f"checkpoints/{self.totals.decisions}"] * (self.totals.decisions in due)
            for name in names:
                write(self.folder / f"{name}{suffix}")
            self._evaluator.start(suffix)

    def report(self, metrics: Mapping[str, float]) -> None:
        """Tell the display and the callback of the last update. All ranks call it."""
        if self.progress >= 1 and not self.signal:
            self._finish_measuring()
        self._show_measurements()
        metrics, totals, state = {**metrics, **self._times}, self.totals, self.state()
        self._display.update(
            self.progress,
            self._status(state),
            {f"train/{name}": value for name, value in metrics.items()},
            totals.decisions,
        )
        if self._callback is not None:
            latest = (
                (state["curve"][-1][2], state["interval"] and tuple(state["interval"]))
                if state["curve"]
                else (None, None)
            )
            score, interval = self.cluster.from_leader(self.score or latest)
            report = Report(
                totals.decisions, totals.seconds, self.progress, score, metrics, self.folder, interval
            )
            self.stopped |= self.cluster.total([self._callback(report) is False])[0] > 0

    def _finish_measuring(self) -> None:
        if self.score is not None:
            return
        if self.cluster.leads:
            self._evaluator.check(wait=True)
            self._show_measurements()
            # The weights' own history now includes their last measurement.
            history = self._evaluator.history
            last_is_best = (
                history.best is not None and history.curve[history.best][0] == self.totals.decisions
            )
            for name in ("last", "best")[: 1 + last_is_best]:
                self._write(self.folder / f"{name}{self._suffix}")
            self.score = self._evaluator.final_score(self._suffix)
        self.score = self.cluster.from_leader(self.score)

    def _show_measurements(self) -> None:
        self._evaluator.check()
        state = self.state()
        for number in range(self._shown, len(state["curve"])):
            decisions, _, score = state["curve"][number]
            scalars = {"score": score, **({"rating": state["ratings"][number]} if state["ratings"] else {})}
            self._display.update(self.progress, self._status(state), scalars, decisions)
            self.say(f"{self.progress:4.0%}  {self._status(state, number)}")
        self._shown = len(state["curve"])

    def say(self, message: str) -> None:
        """Tell the user something, above the progress bar."""
        self._display.say(message)

    def facts(self) -> dict[str, Any]:
        """What the run has spent, and what it measured."""
        state = self.state()
        spent = {key: state[key] for key in ("decisions", "seconds", "core_seconds", "curve", "ratings")}
        return {
            "seed": self.config.seed,
            "device": str(self.cluster.device),
            "ranks": self.cluster.size,
            **spent,
        }

    def _write_facts(self) -> None:
        score, interval = self.score or (None, None)
        files.write_facts(
            self.folder,
            {**self.facts(), "finished": self.progress >= 1, "score": score, "interval": interval},
        )

    def _status(self, state: dict[str, Any], number: int | None = None) -> str:
        decisions, seconds = (
            (state["decisions"], state["seconds"]) if number is None else state["curve"][number][:2]
        )
        parts = [f"{decisions:,.0f} decisions", f"{decisions / max(seconds, 1e-9):,.0f}/s"]
        if state["curve"]:
            at, alone = (
                -1 if number is None else number,
                self.games[0].spec.cooperative and self.config.seat is None,
            )
            parts.append(
                f"{'success' if alone else f'v {self.config.opponents.agent}'} {state['curve'][at][2]:.2f}"
            )
            parts += [f"Elo {rating:+.0f}" for rating in state["ratings"][at:][:1]]
        return ", ".join(parts)

    @contextlib.contextmanager
    def _stopping_on_signals(self) -> Iterator[None]:
        if threading.current_thread() is not threading.main_thread():
            yield
            return

        def ask_to_stop(number: int, frame: Any) -> None:
            if number == signal.SIGINT and self.cluster.size == 1 and (self._received or self.progress >= 1):
                raise KeyboardInterrupt
            self._received = number

        numbers = [getattr(signal, name) for name in STOP_SIGNALS if hasattr(signal, name)]
        # One that is ignored, as under nohup, stays so. So does a rare one that the program handles itself.
        numbers = [
            each
            for each in numbers
            if signal.getsignal(each) == signal.SIG_DFL or each in (signal.SIGINT, signal.SIGTERM)
        ]
        with handling(numbers, ask_to_stop):
            yield
