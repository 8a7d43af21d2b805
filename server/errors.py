"""How a request is turned down: a status, and one message that names the cause."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError

from ..base.errors import shown
from ..envs import InputError

log = logging.getLogger("wargym.server")

STOPPING = "the server is stopping"


class Refusal(Exception):
    """A request that will not be served. Nothing has changed."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status

    def response(self) -> Response:
        """The answer to send."""
        headers = {"Retry-After": "1"} if self.status == 503 else None
        return Response(json.dumps({"detail": str(self)}), self.status, headers, "application/json")


@contextmanager
def naming(field: str) -> Iterator[None]:
    """Put the request's field at the head of any message about bad input."""
    try:
        yield
    except InputError as error:
        raise InputError(str(error) if str(error).startswith(f"{field}:") else f"{field}: {error}") from None


@contextmanager
def untrusted(field: str) -> Iterator[None]:
    """Work on a client's position, which may pass every check and still contradict itself in play."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, LookupError, ArithmeticError) as error:
        log.warning("a client's %s passed the checks, but could not be played: %r", field, error)
        raise InputError(f"{field}: position: this is impossible: its fields contradict each other") from None


def _first_fault(failure: RequestValidationError) -> str:
    error = failure.errors()[0]
    if error["type"] == "json_invalid":
        return f"body: not valid JSON: {error['ctx']['error']} at character {error['loc'][-1]}"
    place = ".".join(str(part)[:60] for part in error["loc"][1:]) or error["loc"][0]
    if error["type"] == "missing":
        return f"{place}: this is required"
    if error["type"] == "value_error":
        return f"{place}: {error['msg'].removeprefix('Value error, ')}"
    return f"{place}: {error['msg']}, not {shown(error['input'])}"


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        error = InputError(_first_fault(error))
    return (error if isinstance(error, Refusal) else Refusal(422, str(error))).response()


async def _own_up(request: Request, error: Exception) -> Response:
    return Refusal(500, "the server failed; its log says why").response()


def handle_refusals(app: FastAPI) -> None:
    """Give every kind of bad request the same form of answer."""
    for kind in (Refusal, InputError, RequestValidationError):
        app.add_exception_handler(kind, _refuse)
    app.add_exception_handler(Exception, _own_up)
