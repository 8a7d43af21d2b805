"""Processes that serve one socket. One that dies is replaced, and none outlives its parent."""

from __future__ import annotations

import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn
from fastapi import FastAPI

from ..base.signals import handling
from ..envs import InputError
from .app import process_app
from .errors import log
from .settings import Settings

BACKLOG = 2048
UVICORN: dict[str, Any] = {
    "log_level": "warning",
    "access_log": False,
    "server_header": False,
    "ws": "none",
    "backlog": BACKLOG,
    "timeout_keep_alive": 30,
    "timeout_graceful_shutdown": 1,
}
BEAT_SECONDS = 0.2
SILENT_SECONDS = 60.0
"""A worker that has served, and then gives no sign of life for this long, is replaced."""
STOP_SECONDS = 5.0


def http_server(app: FastAPI, shared: bool = False) -> uvicorn.Server:
    """The server of one process, whose socket may be `shared` with others."""
    # `workers` starts none here. On Windows, it picks the only event loop that can share a socket.
    return uvicorn.Server(uvicorn.Config(app, workers=2 if shared else 1, **UVICORN))


class _Worker:
    """The parent's side of one worker."""

    def __init__(self, settings: Settings, listener: socket.socket) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(settings, listener, theirs))
        with theirs:
            self.process.start()
        self.ready, self._heard = False, time.monotonic()

    def is_alive(self) -> bool:
        """Hear what it has sent. One that could not start raises its reason."""
        try:
            while self.pipe.poll():
                if isinstance(message := self.pipe.recv(), str):
                    raise InputError(f"a worker could not start: {message}")
                self.ready, self._heard = self.ready or message, time.monotonic()
        except (EOFError, OSError):
            return False
        return self.process.is_alive() and not (
            self.ready and time.monotonic() - self._heard > SILENT_SECONDS
        )

    def end(self, seconds: float) -> None:
        """Give it this long to stop by itself."""
        self.process.join(seconds)
        self.process.kill()
        self.process.join()
        self.pipe.close()


def supervise(settings: Settings, listener: socket.socket, count: int, announce: Callable[[], None]) -> None:
    """Keep `count` workers serving until interrupted. `announce` is called once all have started."""
    workers: list[_Worker] = []
    try:
        # As with one worker, SIGINT stops even a background job, which starts with it ignored.
        with handling((signal.SIGINT, signal.SIGTERM), signal.default_int_handler):
            workers.extend(_Worker(settings, listener) for _ in range(count))
            _keep_alive(workers, lambda: _Worker(settings, listener), announce)
    finally:
        for worker in workers:
            worker.pipe.close()
        for worker in workers:
            worker.end(STOP_SECONDS)


def _keep_alive(workers: list[_Worker], start: Callable[[], _Worker], announce: Callable[[], None]) -> None:
    announced = False
    while True:
        # Not a wait on the pipes: Windows cannot wait on as many as there may be.
        time.sleep(BEAT_SECONDS)
        for place, worker in enumerate(workers):
            if not worker.is_alive():
                worker.end(1)
                code = worker.process.exitcode
                if not worker.ready:
                    raise InputError(f"a worker ended with the exit code {code} before it could serve")
                log.error("a worker ended with the exit code %s, and is being replaced", code)
                workers[place] = start()
        if not announced and (announced := all(each.ready for each in workers)):
            announce()


def _serve(settings: Settings, listener: socket.socket, parent: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A program that an agent starts must not keep the port.
    listener.set_inheritable(False)
    servers: list[uvicorn.Server] = []
    threading.Thread(target=_stop_with, args=(parent, servers), daemon=True).start()
    try:
        servers.append(http_server(process_app(settings), shared=True))
    except InputError as error:
        parent.send(str(error))
    else:
        servers[0].run([listener])


def _stop_with(parent: Any, servers: list[uvicorn.Server]) -> None:
    """Give signs of life until the other end of `parent` closes, however that happens."""
    with suppress(EOFError, OSError):
        while not parent.poll(BEAT_SECONDS):
            parent.send(any(each.started for each in servers))
    for server in servers:
        server.should_exit = True
        time.sleep(STOP_SECONDS)
    # An agent that never answers would keep the process from ending.
    os._exit(1)
