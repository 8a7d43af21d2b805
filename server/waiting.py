"""Requests that wait for a match to move on."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from .refusals import Refusal

POLL_SECONDS = 0.25
"""This process's moves wake a waiter at once. Other workers' moves are found by polling."""


class WaitingRoom:
    """Holds a limited number of requests, without a thread for any of them."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._taken = 0
        self._alarms: dict[str, set[asyncio.Event]] = {}

    def wake(self, match: str) -> None:
        """Tell those who wait for a match that it has changed. Call it in the event loop."""
        for alarm in self._alarms.get(match, ()):
            alarm.set()

    def check_room(self) -> None:
        """Refuse one waiter too many."""
        if self._taken >= self._places:
            raise Refusal(503, f"wait: the limit of {self._places} waiting requests is reached")

    async def wait(self, match: str, seconds: float, ready: Callable[[], Awaitable[bool]]) -> None:
        """Return when `ready` says so, or when the time is up."""
        alarm, clock = asyncio.Event(), asyncio.get_running_loop().time
        deadline = clock() + seconds
        alarms = self._alarms.setdefault(match, set())
        alarms.add(alarm)
        self._taken += 1
        try:
            while not await ready() and (left := deadline - clock()) > 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(alarm.wait(), min(left, POLL_SECONDS))
                alarm.clear()
        finally:
            self._taken -= 1
            alarms.discard(alarm)
            if not alarms:
                del self._alarms[match]
