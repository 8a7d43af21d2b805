"""The learner's play on a CPU, in compiled code, keeping only the rows that the update needs.

Most legal actions soon become unlikely, and their rows would take most of an update's time. So an action
below the probability `rare` is kept in proportion to its probability, and counts as `rare` when it is.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import torch

from ...agents.networks.forward import Net, Packed, desk, pick_place, think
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

PLACE, LOG_ODDS, SCRIPT_PLACE = 0, 1, 2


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
    luck: FloatRows,
    scripted: Longs,
    rare: float,
    rows: FloatRows,
    work: FloatRows,
    odds: Floats,
    summaries: FloatRows,
    kept_rows: FloatRows,
    kept_actions: Longs,
    boosts: Floats,
    counts: Longs,
    choices: FloatRows,
    answers: FloatRows,
) -> int:
    moves, kept = local(Moves), 0
    for index in range(len(views)):
        load_moves(moves, legal, index)
        view = record_in(Position, views, index)
        answers[1, index] = think(engine, net, parameters, view, moves, rows, work, odds)
        answers[0, index] = chosen = pick_place(odds, moves.count, wide(luck[0, index]))
        _copy_head(work[0], summaries[index])
        first, total, due = kept, 0.0, luck[1, index] * rare
        for place in range(moves.count):
            boosts[kept] = 0
            if place == chosen:
                choices[index, PLACE] = kept - first
            if place == scripted[index]:
                choices[index, SCRIPT_PLACE] = kept - first
            if odds[place] >= rare or place == chosen or place == scripted[index]:
                total += odds[place]
            else:
                due += odds[place]
                if due <= rare:
                    continue
                due -= rare
                total += rare
                boosts[kept] = math.log(rare / odds[place])
            _copy_head(rows[place], kept_rows[kept])
            kept_actions[kept] = moves.actions[place]
            kept += 1
        counts[index] = kept - first
        choices[index, LOG_ODDS] = math.log(odds[chosen] / total)
    return kept


def act(
    packed: Packed, header: Header, views: Views, luck: FloatRows, scripted: Longs, rare: float
) -> tuple[Decisions, Any]:
    """As `Learner.act`, with its answer ready."""
    game, count = views.game, len(views)
    room = np.count_nonzero(views.choice_actions >= 0)
    summaries = np.empty((count, header.width("summary")), np.float32)
    rows = np.empty((room, header.width("choices")), np.float32)
    actions, boosts, counts = np.empty(room, np.int64), np.empty(room, np.float32), np.empty(count, np.int64)
    choices, answers = np.zeros((count, 3), np.float32), np.empty((2, count), np.float32)
    engine, odds = game.link.need("summary", "choices"), np.empty(game.spec.max_choices, np.float32)
    given = (packed.net, packed.parameters, views.records, views.choice_actions, luck, scripted, rare)
    out = (summaries, rows, actions, boosts, counts, choices, answers)
    arguments: tuple[Any, ...] = (engine, *given, *desk(game), odds, *out)
    kept = _act.run(*arguments)
    summary, kept_rows, kept_actions, kept_boosts, chosen = map(
        torch.from_numpy, (summaries, rows[:kept].copy(), actions[:kept], boosts[:kept], choices)
    )
    return Decisions(summary, kept_rows, kept_actions, kept_boosts, chosen, counts), answers
