"""Requests that wait for a match to move on."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from ..errors import Refusal

POLL_SECONDS = 0.25
"""This process's moves wake a waiter at once. Other workers' moves are found by polling."""


class LongPolls:
    """Holds a limited number of requests, without a thread for any of them."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._taken = 0
        self._wakers: dict[str, set[Callable[[], object]]] = {}

    def wake(self, match: str) -> None:
        """Tell those who wait for a match that it has changed. Any thread may call it."""
        for waker in tuple(self._wakers.get(match, ())):
            waker()

    @contextmanager
    def place(self, needed: bool) -> Iterator[None]:
        """Take a place before a request changes anything, so that a refusal leaves the match as it was."""
        if needed and self._taken >= self._places:
            raise Refusal(503, f"wait: the limit of {self._places} waiting requests is reached")
        self._taken += needed
        try:
            yield
        finally:
            self._taken -= needed

    async def wait(self, match: str, seconds: float, ready: Callable[[], Awaitable[bool]]) -> None:
        """Return when `ready` says so, or when the time is up."""
        woken, loop = asyncio.Event(), asyncio.get_running_loop()
        deadline, waker = loop.time() + seconds, partial(loop.call_soon_threadsafe, woken.set)
        wakers = self._wakers.setdefault(match, set())
        wakers.add(waker)
        try:
            while not await ready() and (left := deadline - loop.time()) > 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), min(left, POLL_SECONDS))
                woken.clear()
        finally:
            wakers.discard(waker)
            if not wakers:
                del self._wakers[match]
