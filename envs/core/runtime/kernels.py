"""Kernels for one game at a time."""

from __future__ import annotations

from ....base.arrays import Floats, Octets
from ..compiler.entries import Kernel
from ..declare.events import Log
from ..declare.position import Moves, Position
from ..declare.primitives import call, local_padded
from .engine import Engine, advance, deal, determinize, list_moves, redact, redact_used


@Kernel
def start(engine: Engine, state: Position, seed: int, log: Log, moves: Moves) -> None:
    deal(engine, state, seed, log, moves)


@Kernel
def play(engine: Engine, state: Position, action: int, log: Log, moves: Moves) -> None:
    advance(engine, state, action, log, moves)


@Kernel
def legal(engine: Engine, state: Position, moves: Moves) -> None:
    list_moves(engine, state, moves)


@Kernel
def look(engine: Engine, view: Position, state: Position, seat: int) -> None:
    redact(engine, view, state, seat)


@Kernel
def sample(engine: Engine, state: Position, view: Position, seed: int) -> None:
    determinize(engine, state, view, seed)


@Kernel
def summarise(engine: Engine, state: Position, seat: int, out: Floats) -> None:
    view = local_padded(Position, engine.size)
    redact_used(engine, view, state, seat)
    call(engine.summary, (view, engine.scenario, out))


@Kernel
def mark(moves: Moves, mask: Octets) -> None:
    for index in range(moves.count):
        mask[moves.actions[index]] = 1
