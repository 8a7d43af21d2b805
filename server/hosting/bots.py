"""The threads that play the bots' turns. They find their work in the file, so a restart loses none."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress

from ..errors import Refusal, log
from .matches import QUICK, SLOW, Matches

POLL_SECONDS = 0.05
LEASE_SECONDS = 3.0
"""A match that a dead worker held is taken over after this long."""
RETRY_SECONDS = 10.0


class Bots:
    """One thread for the quick bots, and some for those that search."""

    def __init__(self, matches: Matches, search_threads: int, moved: Callable[[str], None]) -> None:
        self._matches, self._store, self._moved = matches, matches.store, moved
        self._stopping = threading.Event()
        self._work = {QUICK: threading.Event(), SLOW: threading.Event()}
        self._playing: set[str] = set()
        lanes = [QUICK, *[SLOW] * search_threads]
        self._threads = [threading.Thread(target=self._play, args=(lane,), daemon=True) for lane in lanes]
        self._threads.append(threading.Thread(target=self._keep_leases, daemon=True))

    def start(self) -> None:
        """Begin with whatever turns are pending."""
        for thread in self._threads:
            thread.start()

    def wake(self) -> None:
        """Look for work now, rather than at the next poll."""
        for work in self._work.values():
            work.set()

    def stop(self) -> None:
        """Give the turns in hand a moment to be saved. Any that is cut short is played again later."""
        self._stopping.set()
        self.wake()
        for thread in self._threads:
            thread.join(LEASE_SECONDS / len(self._threads))

    def _play(self, lane: str) -> None:
        while not self._stopping.is_set():
            self._work[lane].clear()
            # The store has logged why it refused, and the next round tries again.
            with suppress(Refusal):
                if turn := self._store.claim(lane, LEASE_SECONDS):
                    self._take_turn(*turn)
                    continue
            self._work[lane].wait(POLL_SECONDS)

    def _take_turn(self, match: str, move: int) -> None:
        self._playing.add(match)
        try:
            self._matches.play_bots(match)
        except Exception as error:
            if isinstance(error, Refusal) and error.status == 404:
                return
            log.error("the bot of match %s failed: %s", match, error, exc_info=not isinstance(error, Refusal))
            self._store.stall(match, move, RETRY_SECONDS)
        finally:
            self._playing.discard(match)
        self._moved(match)

    def _keep_leases(self) -> None:
        while not self._stopping.wait(LEASE_SECONDS / 3):
            with suppress(Refusal):
                for match in self._playing.copy():
                    self._store.renew(match, LEASE_SECONDS)
