"""A compiled network as a torch function. On a CPU, torch is several times slower at layers this small."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from torch import Tensor

from ...base.arrays import Floats, Longs
from ...envs.core.compiler.entries import Kernel
from ...envs.core.declare.marks import rule
from ...envs.core.runtime.encoding import clear
from .arithmetic import (
    add_times,
    gather,
    keep_where_positive,
    multiply,
    pass_messages_back,
    scatter,
)
from .forward import CHUNK, Decisions, Workspace, load, output, run_steps, workspace
from .inputs import Inputs
from .program import CONSTANTS, INPUTS, ONES, POOLING, Index, Level, Net, Op, Program, aligned


@rule
def _run_back(
    net: Net, parameters: Floats, views: int, space: Workspace, gradients: Floats, totals: Floats
) -> None:
    """`gradients` is laid out as the workspace is, and `totals` as the parameters are."""
    for number in range(net.step_count - 1, -1, -1):
        step = net.steps[number]
        target, source = net.tensors[step.target], net.tensors[step.source]
        given = gradients[space.starts[step.target] : space.starts[step.target + 1]]
        values, to_values = space.work[space.starts[step.source] :], gradients[space.starts[step.source] :]
        rows, width, indices = space.firsts[target.level], target.stride, space.indices[step.index]
        to_weights = totals[step.weights :]
        if step.op == Op.LINEAR:
            multiply(to_weights, source.width, width, values, 1, source.stride, given, rows[views])
            if step.source >= INPUTS:
                multiply(
                    to_values,
                    rows[views],
                    source.stride,
                    given,
                    width,
                    1,
                    parameters[step.transposed :],
                    target.width,
                )
        elif step.op == Op.TABLE or step.op == Op.GATHER:
            out = to_weights if step.op == Op.TABLE else to_values
            scatter(out, given, indices[: rows[views]], width, parameters[ONES:])
        elif step.op == Op.POOL:
            gather(
                to_values, given, indices[: space.firsts[source.level, views]], width, parameters[POOLING:]
            )
        elif step.op == Op.RELU:
            keep_where_positive(given, space.work[space.starts[step.target] :])
        else:
            cells, firsts, near = (
                space.indices[Index.ENTITY_CELL],
                space.firsts[Level.ENTITY],
                space.indices[Index.NEAR],
            )
            for at in range(views):
                pass_messages_back(
                    given[rows[at] * width :],
                    indices[rows[at] : rows[at + 1]],
                    values[firsts[at] * width :],
                    cells[firsts[at] : firsts[at + 1]],
                    parameters[step.weights :],
                    net.reach,
                    width,
                    near,
                    to_values[firsts[at] * width :],
                    to_weights,
                )


@Kernel
def _forward(
    net: Net,
    parameters: Floats,
    given: Decisions,
    views: Longs,
    space: Workspace,
    values: Floats,
    scores: Floats,
) -> None:
    for first in range(0, len(views), CHUNK):
        chunk = views[first : first + CHUNK]
        load(net, given, chunk, space)
        run_steps(net, parameters, len(chunk), space)
        for row in range(len(chunk)):
            values[first + row] = output(net, parameters, Level.VIEW, row, space)
        for row in range(space.firsts[Level.ACTION, len(chunk)]):
            scores[given.offsets[first] + row] = output(net, parameters, Level.ACTION, row, space)


@Kernel
def _backward(
    net: Net,
    parameters: Floats,
    given: Decisions,
    views: Longs,
    space: Workspace,
    to_values: Floats,
    to_scores: Floats,
    gradients: Floats,
    totals: Floats,
) -> None:
    for first in range(0, len(views), CHUNK):
        # Working the tensors out again costs about as much as keeping them all would, and takes no memory.
        chunk = views[first : first + CHUNK]
        load(net, given, chunk, space)
        run_steps(net, parameters, len(chunk), space)
        clear(gradients[space.starts[INPUTS] : space.starts[net.tensor_count]])
        for level in range(2):
            head, factors = (
                net.heads[level],
                to_scores[given.offsets[first] :] if level else to_values[first:],
            )
            tensor = net.tensors[head.source]
            for row in range(space.firsts[level, len(chunk)]):
                at, factor = space.starts[head.source] + row * tensor.stride, factors[row]
                totals[head.weights] += factor
                add_times(totals[head.weights + 1 :], space.work[at:], tensor.width, factor)
                add_times(gradients[at:], parameters[head.weights + 1 :], tensor.width, factor)
        _run_back(net, parameters, len(chunk), space, gradients, totals)


def _array(tensor: Tensor, kind: torch.dtype = torch.float32) -> Any:
    return tensor.detach().to(kind).contiguous().numpy()


def _decisions(inputs: Inputs) -> Decisions:
    edges, given = np.arange(len(inputs.summary) + 1), inputs.entities is not None
    links, entities, entity_offsets = np.zeros((0, 0), np.int32), np.zeros((0, 0), np.float32), 0 * edges
    if given:
        linked: Any = inputs
        entities, entity_offsets = (
            _array(linked.entities),
            np.searchsorted(linked.entity_owners.numpy(), edges),
        )
        own = np.maximum(linked.links.numpy() - entity_offsets[inputs.owners.numpy(), None], -1)
        links = np.hstack([own, linked.cells.numpy()], dtype=np.int32, casting="unsafe")
    rows = (
        _array(inputs.rows),
        _array(inputs.actions, torch.int32),
        np.searchsorted(inputs.owners.numpy(), edges),
    )
    return Decisions(_array(inputs.summary), *rows, links, entities, entity_offsets)


class Compiled(torch.autograd.Function):
    """`apply(weights, program, inputs)` gives the scores and the values, from all the weights end to end."""

    @staticmethod
    def forward(ctx: Any, weights: Tensor, program: Program, inputs: Inputs) -> tuple[Tensor, Tensor]:
        given, views = _decisions(inputs), np.arange(len(inputs.summary))
        most = (int(np.diff(each).max(initial=0)) for each in (given.offsets, given.entity_offsets))
        parameters, space = (
            program.parameters(_array(weights), backward=True),
            workspace(program.net, CHUNK, *most),
        )
        values, scores = torch.empty(len(views)), torch.empty(len(given.rows))
        _forward.run(program.net, parameters, given, views, space, values.numpy(), scores.numpy())
        ctx.kept = program, parameters, given, views, space, len(weights)
        return scores, values

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> Any:
        program, parameters, given, views, space, count = ctx.kept
        (to_scores, to_values), totals = map(_array, gradients), aligned(program.forward_size)
        totals.fill(0)
        _backward.run(
            program.net,
            parameters,
            given,
            views,
            space,
            to_values,
            to_scores,
            aligned(len(space.work)),
            totals,
        )
        to_weights = np.zeros(len(CONSTANTS) + count, np.float32)
        to_weights[program.sources[: len(totals)]] = totals
        return torch.from_numpy(to_weights[len(CONSTANTS) :]), None, None
