"""Calling code that may raise or never return."""

from __future__ import annotations

import ctypes
import inspect
import queue
import sys
import threading
import time
import traceback
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...envs import IllegalAction
from ...envs.core.compiler.entries import load_entry

MAX_MESSAGE = 300


@dataclass(frozen=True)
class Fault:
    """Why a call gave no action: `error`, `timeout` or `illegal`."""

    reason: str
    message: str


@dataclass
class _Job:
    calls: Sequence[Callable[[], Any]]
    answers: list[Any] = field(default_factory=list)
    since: float = field(default_factory=time.monotonic)
    abandoned: bool = False
    lock: threading.Lock = field(default_factory=threading.Lock)
    finished: threading.Event = field(default_factory=threading.Event)


def _attempt(call: Callable[[], Any]) -> Any:
    try:
        return call()
    except IllegalAction as error:
        return Fault("illegal", str(error)[:MAX_MESSAGE])
    except (Exception, SystemExit) as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        text = traceback.format_exception_only(error)[0].strip()[:MAX_MESSAGE]
        return Fault("error", f"{text} ({Path(frame.filename).name}, line {frame.lineno})")


def _serve(jobs: queue.SimpleQueue[_Job | None]) -> None:
    while (job := jobs.get()) is not None:
        for call in job.calls:
            answer = _attempt(call)
            with job.lock:
                if job.abandoned:
                    return
                job.answers.append(answer)
                job.since = time.monotonic()
        job.finished.set()


class Watchdog:
    """Runs calls on a thread of its own, and walks away from one that takes too long.

    A thread works where a signal does not: on Windows, and outside the main thread. `on_timeout` is told
    at once, because the calls that remain may each take as long.
    """

    def __init__(self, timeout: float | None, on_timeout: Callable[[Fault], None] | None = None) -> None:
        self.timeout, self._on_timeout = timeout, on_timeout
        if timeout is not None:
            self._start()

    def run(self, calls: Sequence[Callable[[], Any]]) -> list[Any]:
        """What each call returned, or its `Fault`. Each has the whole timeout to itself."""
        if self.timeout is None:
            return [_attempt(call) for call in calls]
        answers: list[Any] = []
        while len(answers) < len(calls):
            job = _Job(calls[len(answers) :])
            self._jobs.put(job)
            self._await(job, self.timeout)
            answers += job.answers
            if job.abandoned and self._on_timeout:
                self._on_timeout(answers[-1])
        return answers

    def _start(self) -> None:
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=_serve, args=(self._jobs,), daemon=True)
        self._thread.start()
        self._dismiss = weakref.finalize(self, self._jobs.put, None)

    def _await(self, job: _Job, timeout: float) -> None:
        try:
            # Short waits, so that Ctrl-C is heard on every platform.
            while not job.finished.wait(min(timeout / 4, 0.25)):
                with job.lock:
                    if self._is_compiling():
                        job.since = time.monotonic()
                    waiting = len(job.answers) < len(job.calls)
                    if waiting and time.monotonic() - job.since > timeout:
                        job.abandoned = True
                        job.answers.append(Fault("timeout", f"no action within {timeout:g} s"))
                        return
        except KeyboardInterrupt:
            job.abandoned = True
            raise
        finally:
            if job.abandoned:
                self._replace_thread()

    def _is_compiling(self) -> bool:
        """An agent's first `view.observe()` may compile the encoder, and that time is not the agent's."""
        frames = traceback.walk_stack(sys._current_frames().get(self._thread.ident or 0))
        return any(frame.f_code is inspect.unwrap(load_entry).__code__ for frame, _ in frames)

    def _replace_thread(self) -> None:
        # Left alone, an endless loop would slow every game that follows.
        thread = ctypes.c_ulong(self._thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(SystemExit))
        self._dismiss()
        self._start()
