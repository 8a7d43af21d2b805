"""A network's recent answers, since rollouts from one root come to the same views again and again."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...base.arrays import FloatRows, Floats, Longs
from ...envs.core.declare.marks import rule
from ...envs.core.declare.position import Moves, Position
from ...envs.core.declare.primitives import scramble, stride, wide
from ...envs.core.runtime.engine import Engine, hash_used
from ..networks.arithmetic import copy
from ..networks.forward import Scratch, forward
from ..networks.program import Net

SLOTS, WIDTH = 4096, 32
"""A slot has the probabilities, and last the value. A view with more actions than fit is not kept."""


class Cache(NamedTuple):
    """For one network, in one scenario, on one thread. Zeros are an empty cache."""

    keys: Longs
    answers: FloatRows


def new_cache(slots: int) -> Cache:
    """With no slots, it keeps nothing."""
    return Cache(np.zeros(slots, np.int64), np.empty((slots, WIDTH), np.float32))


@rule
def cached_forward(
    engine: Engine,
    net: Net,
    parameters: Floats,
    view: Position,
    moves: Moves,
    scratch: Scratch,
    probs: Floats,
    cache: Cache,
) -> float:
    """As `forward`. The moves are all the view's legal ones, or none."""
    if moves.count >= WIDTH or len(cache.keys) == 0:
        return forward(engine, net, parameters, view, moves, scratch, probs)
    key = scramble(stride(hash_used(engine, view), moves.count)) | 1
    slot = (key >> 1) % len(cache.keys)
    answer = cache.answers[slot]
    if cache.keys[slot] == key:
        copy(answer, moves.count, probs)
    else:
        answer[WIDTH - 1] = forward(engine, net, parameters, view, moves, scratch, probs)
        copy(probs, moves.count, answer)
        cache.keys[slot] = key
    return wide(answer[WIDTH - 1])
