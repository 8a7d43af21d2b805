"""Running a network's steps in compiled code, so that playing and searching need no torch."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ...base.arrays import ByteRows, FloatRows, Floats, IntRows, Ints, Longs
from ...envs import Game
from ...envs.core.compiler.entries import Kernel
from ...envs.core.declare.entities import BOARD_SPAN, COLUMN, LINKS, PLACED, ROW, Link
from ...envs.core.declare.marks import rule
from ...envs.core.declare.position import Moves, Position
from ...envs.core.declare.primitives import address, call, call_back, flat, local, record_in
from ...envs.core.declare.records import NONE
from ...envs.core.runtime.batch_kernels import load_moves
from ...envs.core.runtime.encoding import clear, write_entities
from ...envs.core.runtime.engine import Engine
from .arithmetic import (
    COLUMN_BITS,
    NOWHERE,
    copy,
    dot,
    gather,
    multiply_nonzero,
    pass_messages,
    rectify,
    scatter,
)
from .program import INPUTS, MAX_STEPS, ONES, POOLING, Index, Level, Net, Op, aligned

CHUNK = 24
"""The views that go through the steps together. Their tensors stay in the processor's cache."""


class Decisions(NamedTuple):
    """Encoded views, laid out as a packed batch's are."""

    summary: FloatRows
    rows: FloatRows
    actions: Ints
    offsets: Longs
    links: IntRows
    entities: FloatRows
    entity_offsets: Longs


class Workspace(NamedTuple):
    """One thread's room for a chunk of views."""

    work: Floats
    starts: Longs
    """Where each tensor begins in `work`."""
    indices: IntRows
    firsts: IntRows
    """For each level, each view's first row."""


def workspace(net: Net, views: int, actions: int, entities: int) -> Workspace:
    """Room for this many views, each with at most this many actions and entities."""
    counts = [views, views * actions, views * entities * (net.tensors[Level.ENTITY].width > 0)]
    size = sum(counts[net.tensors[at].level] * net.tensors[at].stride for at in range(net.tensor_count))
    indices = np.empty((len(Index), 2 * max(counts)), np.int32)
    return Workspace(
        aligned(size), np.zeros(MAX_STEPS + 1, np.int64), indices, np.zeros((INPUTS, views + 1), np.int32)
    )


class Scratch(NamedTuple):
    """Room to encode one view, and to run a network on it."""

    encoded: Decisions
    space: Workspace
    first: Longs


def scratch_for(game: Game, net: Net) -> Scratch:
    """New room for `forward`. Zeros would do for all of it."""
    spec, most = game.spec, game.spec.max_choices
    entities = (
        (spec.max_entities, len(spec.entity_features or ())) if net.tensors[Level.ENTITY].width else (0, 0)
    )
    encoded = Decisions(
        np.empty((1, len(spec.summary_features)), np.float32),
        np.empty((most, len(spec.choice_features)), np.float32),
        np.empty(most, np.int32),
        np.zeros(2, np.int64),
        np.empty((most, LINKS), np.int32),
        np.zeros(entities, np.float32),
        np.zeros(2, np.int64),
    )
    return Scratch(encoded, workspace(net, 1, most, entities[0]), np.zeros(1, np.int64))


@rule
def _lay_out(net: Net, given: Decisions, views: Longs, space: Workspace) -> None:
    firsts, linked = space.firsts, net.tensors[Level.ENTITY].width > 0
    for at in range(len(views)):
        view = views[at]
        rows = given.offsets[view + 1] - given.offsets[view]
        entities = given.entity_offsets[view + 1] - given.entity_offsets[view] if linked else 0
        if min(rows, entities) < 0:
            raise IndexError("a view's rows end before they begin")
        firsts[Level.VIEW, at + 1], firsts[Level.ACTION, at + 1] = at + 1, firsts[Level.ACTION, at] + rows
        firsts[Level.ENTITY, at + 1] = firsts[Level.ENTITY, at] + entities
    for at in range(net.tensor_count):
        tensor = net.tensors[at]
        space.starts[at + 1] = space.starts[at] + firsts[tensor.level, len(views)] * tensor.stride
    most = max(len(views), firsts[Level.ACTION, len(views)], firsts[Level.ENTITY, len(views)])
    if space.starts[net.tensor_count] > len(space.work) or 2 * most > space.indices.shape[1]:
        raise IndexError("these views do not fit the network's workspace")
    for row in range(most):
        space.indices[Index.SAME, row], space.indices[Index.FIRST, row] = row, 0
    clear(space.work[space.starts[INPUTS] : space.starts[net.tensor_count]])


@rule
def _load_row(net: Net, level: int, given: Floats, row: int, space: Workspace) -> None:
    tensor = net.tensors[level]
    if len(given) < tensor.width:
        raise IndexError("the network reads more features than it was given")
    copy(given, tensor.width, space.work[space.starts[level] + row * tensor.stride :])


@rule
def _load_entities(net: Net, given: Decisions, view: int, at: int, space: Workspace) -> None:
    first, stop, indices = space.firsts[Level.ENTITY, at], space.firsts[Level.ENTITY, at + 1], space.indices
    for row in range(first, stop):
        entity = given.entities[given.entity_offsets[view] + row - first]
        _load_row(net, Level.ENTITY, entity, row, space)
        down, across, cell = NONE, NONE, NOWHERE
        if entity[PLACED]:
            down = int(entity[ROW] * BOARD_SPAN + 0.5) & (BOARD_SPAN - 1)
            across = int(entity[COLUMN] * BOARD_SPAN + 0.5) & (BOARD_SPAN - 1)
            cell = down << COLUMN_BITS | across
        indices[Index.ENTITY_VIEW, row], indices[Index.ENTITY_CELL, row] = at, cell
        indices[Index.ENTITY_ROW, row], indices[Index.ENTITY_COLUMN, row] = down, across
    for row in range(space.firsts[Level.ACTION, at], space.firsts[Level.ACTION, at + 1]):
        links = given.links[given.offsets[view] + row - space.firsts[Level.ACTION, at]]
        actor, target = links[Link.ACTOR], links[Link.TARGET]
        if max(actor, target) >= stop - first:
            raise IndexError("an action is linked to an entity that is not there")
        indices[Index.ACTOR, row] = NONE if actor < 0 else first + actor
        indices[Index.TARGET, row] = NONE if target < 0 else first + target
        cell = links[Link.ROW] << COLUMN_BITS | links[Link.COLUMN]
        indices[Index.ACTION_CELL, row] = NOWHERE if cell < 0 else cell


@rule
def load(net: Net, given: Decisions, views: Longs, space: Workspace) -> None:
    """Copy some views into the workspace, and check all that the steps will take on trust."""
    _lay_out(net, given, views, space)
    for at in range(len(views)):
        view, first = views[at], space.firsts[Level.ACTION, at]
        _load_row(net, Level.VIEW, given.summary[view], at, space)
        for row in range(first, space.firsts[Level.ACTION, at + 1]):
            action = given.actions[given.offsets[view] + row - first]
            if not 0 <= action < net.actions:
                raise IndexError("an action lies outside the game's action space")
            _load_row(net, Level.ACTION, given.rows[given.offsets[view] + row - first], row, space)
            space.indices[Index.ACTION_VIEW, row], space.indices[Index.ACTION_ID, row] = at, action
        if net.tensors[Level.ENTITY].width:
            _load_entities(net, given, view, at, space)


@rule
def run_steps(net: Net, parameters: Floats, views: int, space: Workspace) -> None:
    """Work out every tensor of the views that are loaded."""
    for number in range(net.step_count):
        step = net.steps[number]
        target, source = net.tensors[step.target], net.tensors[step.source]
        out = space.work[space.starts[step.target] : space.starts[step.target + 1]]
        given, weights = space.work[space.starts[step.source] :], parameters[step.weights :]
        rows, width, indices = space.firsts[target.level], target.stride, space.indices[step.index]
        if step.op == Op.LINEAR:
            multiply_nonzero(out, rows[views], width, given, source.stride, weights, source.width)
        elif step.op == Op.TABLE or step.op == Op.GATHER:
            gather(
                out,
                weights if step.op == Op.TABLE else given,
                indices[: rows[views]],
                width,
                parameters[ONES:],
            )
        elif step.op == Op.POOL:
            scatter(out, given, indices[: space.firsts[source.level, views]], width, parameters[POOLING:])
        elif step.op == Op.RELU:
            rectify(out)
        else:
            cells, firsts, near = (
                space.indices[Index.ENTITY_CELL],
                space.firsts[Level.ENTITY],
                space.indices[Index.NEAR],
            )
            for at in range(views):
                targets, sources = indices[rows[at] : rows[at + 1]], cells[firsts[at] : firsts[at + 1]]
                heard, values = out[rows[at] * width :], given[firsts[at] * width :]
                pass_messages(heard, targets, values, sources, weights, net.reach, width, near)


@rule
def output(net: Net, parameters: Floats, level: int, row: int, space: Workspace) -> float:
    """After `run_steps`: a view's value, or an action's score."""
    head = net.heads[level]
    tensor = net.tensors[head.source]
    return dot(
        parameters[head.weights :],
        space.work[space.starts[head.source] + row * tensor.stride :],
        tensor.width,
    )


@rule
def answer(net: Net, parameters: Floats, at: int, space: Workspace, probs: Floats) -> float:
    """After `run_steps`: write the probability of each of a view's actions, and give its value."""
    first = space.firsts[Level.ACTION, at]
    count, best, total = space.firsts[Level.ACTION, at + 1] - first, -math.inf, 0.0
    for index in range(count):
        probs[index] = output(net, parameters, Level.ACTION, first + index, space)
        best = max(best, probs[index])
    for index in range(count):
        probs[index] = math.exp(probs[index] - best)
        total += probs[index]
    for index in range(count):
        probs[index] /= total
    return output(net, parameters, Level.VIEW, at, space)


@rule
def forward(
    engine: Engine,
    net: Net,
    parameters: Floats,
    view: Position,
    moves: Moves,
    scratch: Scratch,
    probs: Floats,
) -> float:
    """Encode a view, write each move's probability to `probs`, and return the value."""
    if net.callback:
        value = call_back(net.callback, address(view), address(moves))
        if math.isnan(value):
            raise ValueError("the network failed")
        return value
    given = scratch.encoded
    clear(given.summary[0])
    call(engine.summary, (view, engine.scenario, given.summary[0]))
    given.offsets[1] = moves.count
    for index in range(moves.count):
        given.actions[index] = moves.actions[index]
    if moves.count:
        clear(flat(given.rows[: moves.count]))
        call(engine.choices, (view, engine.scenario, moves, given.rows[: moves.count]))
    if len(given.entities):
        clear(flat(given.entities[: given.entity_offsets[1]]))
        given.entity_offsets[1] = write_entities(engine, view, moves, given.entities, given.links)
    load(net, given, scratch.first, scratch.space)
    run_steps(net, parameters, 1, scratch.space)
    return answer(net, parameters, 0, scratch.space, probs)


@rule
def sample_index(probs: Floats, count: int, uniform: float) -> int:
    """The place that a number from 0 up to 1 falls on."""
    for index in range(count):
        uniform -= probs[index]
        if uniform < 0:
            return index
    # Rounding left a sliver over, which must not go to an action that cannot be drawn.
    place = count - 1
    while place > 0 and probs[place] == 0:
        place -= 1
    return place


@Kernel
def forward_all(
    engine: Engine,
    net: Net,
    parameters: Floats,
    views: ByteRows,
    choices: IntRows,
    scratch: Scratch,
    probs: FloatRows,
    values: Floats,
) -> None:
    moves = local(Moves)
    for index in range(len(values)):
        load_moves(moves, choices, index)
        view = record_in(Position, views, index)
        values[index] = forward(engine, net, parameters, view, moves, scratch, probs[index])
