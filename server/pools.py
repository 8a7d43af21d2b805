"""Threads that do the work, so that the event loop only ever waits. Searches have a lane of their own."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import pydantic_core
from fastapi import Response

from .errors import STOPPING, Refusal

T = TypeVar("T")


_running = threading.local()


class _Verdict:
    """Whether a request's change is committed or refused. The first to say decides."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._commits: bool | None = None

    def decide(self, commits: bool) -> bool:
        with self._lock:
            if self._commits is None:
                self._commits = commits
            return self._commits == commits


def before_commit() -> None:
    """Raise if this thread's request has been refused meanwhile. Otherwise it no longer can be."""
    verdict = getattr(_running, "verdict", None)
    if verdict and not verdict.decide(commits=True):
        raise Refusal(503, "the request has been given up")


def _work(verdict: _Verdict, function: Callable[..., T], *arguments: Any) -> T:
    _running.verdict = verdict
    return function(*arguments)


def json_answer(content: Any, status: int = 200) -> Response:
    """A response of JSON values."""
    return Response(pydantic_core.to_json(content), status, media_type="application/json")


class Pool:
    """A few threads and a bounded queue. Compiled code releases the GIL, so lanes run side by side."""

    def __init__(self, what: str, threads: int, places: int, seconds: float) -> None:
        self._pool = ThreadPoolExecutor(threads, what)
        self._places = threading.Semaphore(places)
        self._seconds = seconds
        self._full = f"the limit of {places} {what} at once is reached"

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """The function's result; or a 503 if the lane is full or too slow, and then it commits nothing."""
        if not self._places.acquire(blocking=False):
            raise Refusal(503, self._full)
        verdict = _Verdict()
        job = self._pool.submit(_work, verdict, function, *arguments)
        # A thread cannot be stopped, so its place is free only when it really ends.
        job.add_done_callback(lambda _: self._places.release())
        result = asyncio.wrap_future(job)
        while not result.done():
            try:
                await asyncio.wait([result], timeout=self._seconds)
                cause = f"no answer was ready within the limit of {self._seconds:g} s"
            except asyncio.CancelledError:
                cause = STOPPING
            if not result.done() and verdict.decide(commits=False):
                result.cancel()
                raise Refusal(503, cause)
        return result.result()

    async def answer(self, work: Callable[..., Any], *arguments: Any, status: int = 200) -> Response:
        """Do some work, and answer with its result as JSON."""
        return await self.run(lambda: json_answer(work(*arguments), status))

    def close(self) -> None:
        """Drop the queue."""
        self._pool.shutdown(wait=False, cancel_futures=True)
