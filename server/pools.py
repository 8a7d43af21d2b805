"""Threads that do the work, so that the event loop only ever waits. Searches have a lane of their own."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import pydantic_core
from fastapi import Response

from .errors import Refusal

T = TypeVar("T")


class Pool:
    """A few threads and a bounded queue. Compiled code releases the GIL, so lanes run side by side."""

    def __init__(self, what: str, threads: int, places: int, seconds: float) -> None:
        self._pool = ThreadPoolExecutor(threads, what)
        self._places = threading.Semaphore(places)
        self._seconds = seconds
        self._full = f"the limit of {places} {what} at once is reached"

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """The function's result, or a 503 if the lane is full or too slow."""
        if not self._places.acquire(blocking=False):
            raise Refusal(503, self._full)
        job = self._pool.submit(function, *arguments)
        # A thread cannot be stopped, so its place is free only when it really ends.
        job.add_done_callback(lambda _: self._places.release())
        try:
            async with asyncio.timeout(self._seconds):
                return await asyncio.wrap_future(job)
        except TimeoutError:
            raise Refusal(503, f"no answer was ready within the limit of {self._seconds:g} s") from None

    async def answer(self, work: Callable[..., Any], *arguments: Any, status: int = 200) -> Response:
        """Do some work, and answer with its result as JSON."""
        body = await self.run(lambda: pydantic_core.to_json(work(*arguments)))
        return Response(body, status, media_type="application/json")

    def close(self) -> None:
        """Drop the queue."""
        self._pool.shutdown(wait=False, cancel_futures=True)
