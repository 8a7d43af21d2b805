"""The parts of one server process, and their lifetime."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import pydantic_core
from fastapi import FastAPI, Response

from ..envs import State
from .answers import sight
from .bots import Bots
from .catalogue import Catalogue
from .foresight import next_view
from .lanes import Lane
from .matches import Matches
from .settings import Settings
from .store import Store
from .waiting import WaitingRoom

QUICK_THREADS = 2
"""Quick work is mostly Python, so more threads would only contend for the GIL."""


def warm(catalogue: Catalogue) -> None:
    """Compile or load all that a request can reach, by making a first move with each of our agents."""
    for offer in catalogue.offers.values():
        game = offer.default
        state = game.state_from_json(State.deal_aloud(game, 0)[0].to_json())
        view = game.view_from_json(sight(state.view(state.seat or 0), picture=True)["view"])
        next_view(view, view.legal_actions()[0])
        state.apply(view.legal_actions()[0])
        for name in offer.agents:
            if (opponent := catalogue.opponent(game, name)).ours:
                opponent.advise(view, 0)


class Service:
    """What the routes work with. Once it is built, nothing is left to compile."""

    def __init__(self, settings: Settings) -> None:
        self.limits = limits = settings.limits
        self.store = Store(settings.database, limits)
        self.catalogue = Catalogue(settings)
        warm(self.catalogue)
        self.matches = Matches(self.catalogue, self.store)
        self.quick = Lane("requests", QUICK_THREADS, limits.requests, limits.answer_seconds)
        self.slow = Lane("searches", limits.search_threads, limits.searches, limits.answer_seconds)
        self.waiting = WaitingRoom(limits.waiting)
        self.bots = Bots(self.matches, limits.search_threads, self.waiting.wake)

    @asynccontextmanager
    async def running(self, app: FastAPI) -> AsyncIterator[None]:
        """Play the bots' turns for as long as the app serves."""
        self.bots.start()
        try:
            yield
        finally:
            self.bots.stop()
            self.quick.close()
            self.slow.close()

    def changed(self, match: str) -> None:
        """Rouse whoever may have to react to a change in a match."""
        self.bots.wake()
        self.waiting.wake(match)

    async def answer(
        self, work: Callable[..., Any], *arguments: Any, slow: bool = False, status: int = 200
    ) -> Response:
        """Do some work in a lane, and answer with its result as JSON."""
        lane = self.slow if slow else self.quick
        body = await lane.run(lambda: pydantic_core.to_json(work(*arguments)))
        return Response(body, status, media_type="application/json")
