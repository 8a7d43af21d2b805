"""The learner's play on a CPU, in compiled code, keeping only the rows that the update needs.

Most legal actions soon become unlikely, and their rows would take most of an update's time. So an action
below the probability `rare` is kept in proportion to its probability, and counts as `rare` when it is.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import torch

from ...agents.networks.forward import CompiledNetwork, Net, forward, sample_index, workspace
from ...agents.networks.weights import Header
from ...base.arrays import ByteRows, FloatRows, Floats, IntRows, Longs
from ...envs import Views
from ...envs.core.compiler.entries import Kernel
from ...envs.core.declare.marks import arithmetic
from ...envs.core.declare.position import Moves, Position
from ...envs.core.declare.primitives import local, record_in, wide
from ...envs.core.runtime.batch_kernels import load_moves
from ...envs.core.runtime.engine import Engine
from .buffer import Decisions

PLACE, LOG_PROB, SCRIPT_PLACE = 0, 1, 2


@arithmetic
def _copy_head(source: Floats, target: Floats) -> None:
    for index in range(len(target)):
        target[index] = source[index]


@Kernel
def _act(
    engine: Engine,
    net: Net,
    parameters: Floats,
    views: ByteRows,
    legal: IntRows,
    uniforms: FloatRows,
    scripted: Longs,
    rare: float,
    rows: FloatRows,
    work: FloatRows,
    probs: Floats,
    summaries: FloatRows,
    kept_rows: FloatRows,
    kept_actions: Longs,
    corrections: Floats,
    counts: Longs,
    choices: FloatRows,
    answers: FloatRows,
) -> int:
    moves, kept = local(Moves), 0
    for index in range(len(views)):
        load_moves(moves, legal, index)
        view = record_in(Position, views, index)
        answers[1, index] = forward(engine, net, parameters, view, moves, rows, work, probs)
        answers[0, index] = chosen = sample_index(probs, moves.count, wide(uniforms[0, index]))
        _copy_head(work[0], summaries[index])
        first, total, due = kept, 0.0, uniforms[1, index] * rare
        for place in range(moves.count):
            corrections[kept] = 0
            if place == chosen:
                choices[index, PLACE] = kept - first
            if place == scripted[index]:
                choices[index, SCRIPT_PLACE] = kept - first
            if probs[place] >= rare or place == chosen or place == scripted[index]:
                total += probs[place]
            else:
                due += probs[place]
                if due <= rare:
                    continue
                due -= rare
                total += rare
                corrections[kept] = math.log(rare / probs[place])
            _copy_head(rows[place], kept_rows[kept])
            kept_actions[kept] = moves.actions[place]
            kept += 1
        counts[index] = kept - first
        choices[index, LOG_PROB] = math.log(probs[chosen] / total)
    return kept


def act(
    packed: CompiledNetwork, header: Header, views: Views, uniforms: FloatRows, scripted: Longs, rare: float
) -> tuple[Decisions, Any]:
    """As `Learner.act`, with its answer ready."""
    game, count = views.game, len(views)
    room = np.count_nonzero(views.choice_actions >= 0)
    summaries = np.empty((count, header.width("summary")), np.float32)
    rows = np.empty((room, header.width("choices")), np.float32)
    actions, corrections, counts = (
        np.empty(room, np.int64),
        np.empty(room, np.float32),
        np.empty(count, np.int64),
    )
    choices, answers = np.zeros((count, 3), np.float32), np.empty((2, count), np.float32)
    engine, probs = game.link.need("summary", "choices"), np.empty(game.spec.max_choices, np.float32)
    given = (packed.net, packed.parameters, views.records, views.choice_actions, uniforms, scripted, rare)
    out = (summaries, rows, actions, corrections, counts, choices, answers)
    arguments: tuple[Any, ...] = (engine, *given, *workspace(game), probs, *out)
    kept = _act.run(*arguments)
    summary, kept_rows, kept_actions, kept_corrections, chosen = map(
        torch.from_numpy, (summaries, rows[:kept].copy(), actions[:kept], corrections[:kept], choices)
    )
    return Decisions(summary, kept_rows, kept_actions, kept_corrections, chosen, counts), answers
