"""The `rows` network in compiled code, so that playing and searching need no torch.

`modules.RowsNetwork` is the same function, and a test holds the two together.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from pydantic import Field

from ...base.arrays import ByteRows, FloatRows, Floats, IntRows
from ...base.files import validate
from ...envs import Game, InputError
from ...envs.core.compiler.entries import Kernel
from ...envs.core.declare.layout import blank
from ...envs.core.declare.marks import arithmetic, rule
from ...envs.core.declare.position import Moves, Position
from ...envs.core.declare.primitives import RUN, add_runs, call, flat, local, record_in, wide
from ...envs.core.declare.records import Array, Record, many
from ...envs.core.declare.spec import Model
from ...envs.core.runtime.batch_kernels import load_moves
from ...envs.core.runtime.encoding import clear
from ...envs.core.runtime.engine import Engine
from .weights import Weights

MAX_WIDTH = 2048
MAX_DEPTH = 8


class RowsOptions(Model):
    """The size of the `rows` network."""

    width: int = Field(128, ge=1, le=MAX_WIDTH, description="Units in each layer of the trunk")
    depth: int = Field(2, ge=1, le=MAX_DEPTH, description="Layers in the trunk")
    row_width: int = Field(64, ge=1, le=MAX_WIDTH, description="Units in the first layer on each row")
    row_hidden: int = Field(64, ge=1, le=MAX_WIDTH, description="Units in the second layer on each row")


class Layer(Record):
    """Where a layer lies among the parameters.

    Its outputs are padded to whole runs. Each run has its bias, and then its weights for each input.
    """

    start: int
    inputs: int
    outputs: int


class Net(Record):
    """The layers of a network. Its `depth` is 0 where there is no network."""

    depth: int
    trunk: Array[Layer] = many(MAX_DEPTH)
    value: Layer
    context: Layer
    row: Layer
    action: Layer
    hidden: Layer
    score: Layer
    summary_width: int


def _in_runs(bias: Floats, matrix: FloatRows) -> Floats:
    runs = -(-len(bias) // RUN)
    padded = np.zeros((1 + len(matrix), runs * RUN), np.float32)
    padded[0, : len(bias)], padded[1:, : len(bias)] = bias, matrix
    return padded.reshape(-1, runs, RUN).swapaxes(0, 1).ravel()


def _aligned(pieces: list[Floats]) -> Floats:
    """The pieces end to end, from the start of a cache line, since loads across two lines are slower."""
    size = sum(map(len, pieces))
    room = np.empty(size + 16, np.float32)
    skipped = -room.ctypes.data % 64 // 4
    return np.concatenate(pieces, out=room[skipped : skipped + size])


class CompiledNetwork:
    """A `rows` network as compiled code takes it."""

    def __init__(self, weights: Weights, game: Game, where: str = "the network") -> None:
        header = weights.header
        size = validate(RowsOptions, header.options, where)
        self.net = net = blank(Net)
        net.depth, net.summary_width = size.depth, len(game.spec.summary_features)
        if max(net.summary_width, len(game.spec.choice_features)) > MAX_WIDTH:
            raise InputError(f"the rows network reads at most {MAX_WIDTH} features of a part")
        widths = [header.width("summary")] + [size.width] * size.depth
        layers = [(net.trunk[at], f"trunk.{at}", widths[at], size.width) for at in range(size.depth)]
        layers += [
            (net.context, "context", size.width, size.row_width),
            (net.row, "row", header.width("choices"), size.row_width),
            (net.action, "action", header.actions, size.row_width),
            (net.hidden, "hidden", size.row_width, size.row_hidden),
            (net.value, "value", size.width, 1),
            (net.score, "score", size.row_hidden, 1),
        ]
        pieces: list[Floats] = []
        for layer, name, inputs, outputs in layers:
            matrix = weights.tensors.get(f"{name}.weight", np.zeros(0))
            matrix = matrix if name == "action" else matrix.T
            bias = weights.tensors.get(f"{name}.bias", np.zeros(outputs))
            if matrix.shape != (inputs, outputs) or bias.shape != (outputs,):
                raise InputError(f"{where}: the layer {name} is missing or has the wrong shape")
            if name in ("trunk.0", "row"):
                matrix = matrix * header.mask("choices" if name == "row" else "summary")[:, None]
            layer.start, layer.inputs, layer.outputs = sum(map(len, pieces)), inputs, outputs
            single = name in ("value", "score")
            pieces.append(np.append(bias, matrix).astype(np.float32) if single else _in_runs(bias, matrix))
        self.parameters = _aligned(pieces)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, parameters=_aligned([state["parameters"]]))


@arithmetic
def _nonzero_bits(given: Floats, count: int) -> int:
    bits = 0
    for index in range(count):
        bits |= int(given[index] != 0) << index
    return bits


@arithmetic
def _add_layer(parameters: Floats, layer: Layer, given: Floats, out: Floats) -> None:
    """Add a layer's weights times `given` to `out`. Most inputs are 0, so those are skipped."""
    for first in range(0, layer.inputs, RUN):
        bits = _nonzero_bits(given[first:], min(RUN, layer.inputs - first))
        for unit in range(0, layer.outputs, RUN):
            at = layer.start + unit * (1 + layer.inputs) + RUN * (1 + first)
            add_runs(out[unit:], parameters[at:], given[first:], bits)


@arithmetic
def _start_from(parameters: Floats, layer: Layer, row: int, out: Floats) -> None:
    """Copy one row of a layer to `out`. Row 0 is the bias."""
    for unit in range(0, layer.outputs, RUN):
        at = layer.start + unit * (1 + layer.inputs) + RUN * row
        for lane in range(RUN):
            out[unit + lane] = parameters[at + lane]


@arithmetic
def _add(given: Floats, width: int, out: Floats) -> None:
    for unit in range(width):
        out[unit] += given[unit]


@arithmetic
def _rectify(given: Floats, width: int, out: Floats) -> None:
    for unit in range(width):
        out[unit] = given[unit] if given[unit] > 0 else np.float32(0)


@arithmetic
def _single_output(parameters: Floats, layer: Layer, given: Floats) -> float:
    total, first = parameters[layer.start], layer.start + 1
    for unit in range(layer.inputs):
        total += given[unit] * parameters[first + unit]
    return wide(total)


@rule
def _linear(parameters: Floats, layer: Layer, given: Floats, out: Floats) -> None:
    _start_from(parameters, layer, 0, out)
    _add_layer(parameters, layer, given, out)


@rule
def forward(
    engine: Engine,
    net: Net,
    parameters: Floats,
    view: Position,
    moves: Moves,
    rows: FloatRows,
    work: FloatRows,
    probs: Floats,
) -> float:
    """Encode a view, write each move's probability to `probs`, and return the value.

    `rows` and `work` come from `workspace`.
    """
    summary = work[0][: net.summary_width]
    clear(summary)
    call(engine.summary, (view, engine.scenario, summary))
    if moves.count:
        clear(flat(rows[: moves.count]))
        call(engine.choices, (view, engine.scenario, moves, rows[: moves.count]))
    return forward_encoded(net, parameters, summary, rows, moves, work, probs)


@rule
def forward_encoded(
    net: Net,
    parameters: Floats,
    summary: Floats,
    rows: FloatRows,
    moves: Moves,
    work: FloatRows,
    probs: Floats,
) -> float:
    """As `forward`, from parts that are encoded already."""
    if (
        len(summary) < net.trunk[0].inputs
        or rows.shape[1] < net.row.inputs
        or work.shape[1] < MAX_WIDTH + RUN
    ):
        raise IndexError("the network reads more features than it was given")
    units, sums, context = work[1], work[2], work[3]
    for depth in range(net.depth):
        _linear(parameters, net.trunk[depth], units if depth else summary, sums)
        _rectify(sums, net.trunk[depth].outputs, units)
    value = _single_output(parameters, net.value, units)
    if moves.count == 0:
        return value

    _linear(parameters, net.context, units, context)
    width, best = net.row.outputs, -math.inf
    for index in range(moves.count):
        if moves.actions[index] >= net.action.inputs:
            raise IndexError("an action lies outside the game's action space")
        _start_from(parameters, net.action, 1 + moves.actions[index], sums)
        _add(context, width, sums)
        _add_layer(parameters, net.row, rows[index], sums)
        _rectify(sums, width, units)
        _linear(parameters, net.hidden, units, sums)
        _rectify(sums, net.hidden.outputs, units)
        probs[index] = _single_output(parameters, net.score, units)
        best = max(best, probs[index])
    total = 0.0
    for index in range(moves.count):
        probs[index] = math.exp(probs[index] - best)
        total += probs[index]
    for index in range(moves.count):
        probs[index] /= total
    return value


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


def workspace(game: Game) -> tuple[FloatRows, FloatRows]:
    """New scratch arrays for `forward`: rows and work."""
    rows = np.empty((game.spec.max_choices, len(game.spec.choice_features)), np.float32)
    return rows, np.zeros((4, MAX_WIDTH + RUN), np.float32)


@Kernel
def forward_all(
    engine: Engine,
    net: Net,
    parameters: Floats,
    views: ByteRows,
    choices: IntRows,
    rows: FloatRows,
    work: FloatRows,
    probs: FloatRows,
    values: Floats,
) -> None:
    moves = local(Moves)
    for index in range(len(values)):
        load_moves(moves, choices, index)
        view = record_in(Position, views, index)
        values[index] = forward(engine, net, parameters, view, moves, rows, work, probs[index])
