"""The `rows` network in compiled code, so that playing and searching need no torch.

`torch_networks.RowsNetwork` is the same function, and a test holds the two together.
"""

from __future__ import annotations

import math

import numpy as np
from pydantic import Field

from ..envs import Game, InputError
from ..envs.core.arrays import ByteRows, FloatRows, Floats, IntRows, Ints
from ..envs.core.batch_kernels import clear, load_moves
from ..envs.core.compiler.entries import Kernel
from ..envs.core.compiler.marks import arithmetic, rule
from ..envs.core.compiler.primitives import call, local, record_in
from ..envs.core.engine import Engine
from ..envs.core.files import validate
from ..envs.core.layout import blank
from ..envs.core.position import Moves, Position
from ..envs.core.records import Array, Record, many
from ..envs.core.spec import Model
from .weights import Weights

MAX_WIDTH = 2048
MAX_DEPTH = 8


class RowsOptions(Model):
    """The size of the `rows` network."""

    width: int = Field(128, ge=1, le=MAX_WIDTH, description="Units in each layer of the trunk")
    depth: int = Field(2, ge=1, le=MAX_DEPTH, description="Layers in the trunk")
    row_width: int = Field(64, ge=1, le=MAX_WIDTH, description="Units in the first layer on each row")
    row_hidden: int = Field(32, ge=1, le=MAX_WIDTH, description="Units in the second layer on each row")


class Layer(Record):
    """Where a layer lies among the parameters: a bias, then one run of weights for each input."""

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


class Packed:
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
            (net.value, "value", size.width, 1),
            (net.context, "context", size.width, size.row_width),
            (net.row, "row", header.width("choices"), size.row_width),
            (net.action, "action", header.actions, size.row_width),
            (net.hidden, "hidden", size.row_width, size.row_hidden),
            (net.score, "score", size.row_hidden, 1),
        ]
        pieces: list[Floats] = []
        for layer, name, inputs, outputs in layers:
            matrix = weights.tensors.get(f"{name}.weight", np.zeros(0))
            matrix = matrix if name == "action" else matrix.T
            bias = weights.tensors.get(f"{name}.bias", np.zeros(outputs))
            if matrix.shape != (inputs, outputs) or bias.shape != (outputs,):
                raise InputError(f"{where}: the layer {name} is missing or has the wrong shape")
            layer.start, layer.inputs, layer.outputs = sum(map(len, pieces)), inputs, outputs
            pieces += [bias, matrix.ravel()]
        self.parameters: Floats = np.concatenate(pieces, dtype=np.float32)


@arithmetic
def _add_layer(parameters: Floats, layer: Layer, given: Floats, out: Floats, live: Ints) -> None:
    """Add a layer's weights times `given` to `out`. Most inputs are 0, so those are skipped."""
    count, width = 0, np.uint64(layer.outputs)
    for index in range(layer.inputs):
        live[count] = index
        count += given[index] != 0
    if layer.outputs == 1:
        for place in range(count):
            out[0] += given[live[place]] * parameters[layer.start + 1 + live[place]]
        return
    # Unsigned offsets spare the loop a test for negative indices, which would stop it vectorising.
    first = layer.start + layer.outputs
    for place in range(0, count - 3, 4):
        a, b, c, d = live[place], live[place + 1], live[place + 2], live[place + 3]
        at_a, at_b = np.uint64(first + a * layer.outputs), np.uint64(first + b * layer.outputs)
        at_c, at_d = np.uint64(first + c * layer.outputs), np.uint64(first + d * layer.outputs)
        x_a, x_b, x_c, x_d = given[a], given[b], given[c], given[d]
        for unit in range(width):
            pair = x_a * parameters[at_a + unit] + x_b * parameters[at_b + unit]
            out[unit] += pair + x_c * parameters[at_c + unit] + x_d * parameters[at_d + unit]
    for place in range(count - count % 4, count):
        at_a, x_a = np.uint64(first + live[place] * layer.outputs), given[live[place]]
        for unit in range(width):
            out[unit] += x_a * parameters[at_a + unit]


@arithmetic
def _start_at(parameters: Floats, start: int, width: int, out: Floats) -> None:
    first = np.uint64(start)
    for unit in range(np.uint64(width)):
        out[unit] = parameters[first + unit]


@arithmetic
def _add(given: Floats, width: int, out: Floats) -> None:
    for unit in range(np.uint64(width)):
        out[unit] += given[unit]


@arithmetic
def _rectify(given: Floats, width: int, out: Floats) -> None:
    for unit in range(np.uint64(width)):
        out[unit] = given[unit] if given[unit] > 0 else np.float32(0)


@rule
def _linear(parameters: Floats, layer: Layer, given: Floats, out: Floats, live: Ints) -> None:
    _start_at(parameters, layer.start, layer.outputs, out)
    _add_layer(parameters, layer, given, out, live)


@rule
def think(
    engine: Engine,
    net: Net,
    parameters: Floats,
    view: Position,
    moves: Moves,
    rows: FloatRows,
    work: FloatRows,
    live: Ints,
    odds: Floats,
) -> float:
    """Write each move's probability to `odds`, and return the value. The rest is scratch from `desk`."""
    inputs, sums, context = work[0], work[1], work[2]
    clear(inputs[: net.summary_width])
    call(engine.summary, (view, engine.scenario, inputs[: net.summary_width]))
    for depth in range(net.depth):
        _linear(parameters, net.trunk[depth], inputs, sums, live)
        _rectify(sums, net.trunk[depth].outputs, inputs)
    _linear(parameters, net.value, inputs, sums, live)
    value = sums[0] + 0.0
    if moves.count == 0:
        return value

    _linear(parameters, net.context, inputs, context, live)
    for index in range(moves.count):
        clear(rows[index])
    call(engine.choices, (view, engine.scenario, moves, rows[: moves.count]))
    width, best = net.row.outputs, -math.inf
    for index in range(moves.count):
        if moves.actions[index] >= net.action.inputs:
            raise IndexError("an action lies outside the game's action space")
        _start_at(parameters, net.action.start + (1 + moves.actions[index]) * width, width, sums)
        _add(context, width, sums)
        _add_layer(parameters, net.row, rows[index], sums, live)
        _rectify(sums, width, inputs)
        _linear(parameters, net.hidden, inputs, sums, live)
        _rectify(sums, net.hidden.outputs, inputs)
        _linear(parameters, net.score, inputs, sums, live)
        odds[index] = sums[0]
        best = max(best, odds[index])
    total = 0.0
    for index in range(moves.count):
        odds[index] = math.exp(odds[index] - best)
        total += odds[index]
    for index in range(moves.count):
        odds[index] /= total
    return value


def desk(game: Game) -> tuple[FloatRows, FloatRows, Ints]:
    """New scratch arrays for `think`: rows, work and live."""
    rows = np.empty((game.spec.max_choices, len(game.spec.choice_features)), np.float32)
    return rows, np.empty((3, MAX_WIDTH), np.float32), np.empty(MAX_WIDTH + 1, np.int32)


@Kernel
def think_all(
    engine: Engine,
    net: Net,
    parameters: Floats,
    views: ByteRows,
    choices: IntRows,
    rows: FloatRows,
    work: FloatRows,
    live: Ints,
    odds: FloatRows,
    values: Floats,
) -> None:
    moves = local(Moves)
    for index in range(len(values)):
        load_moves(moves, choices, index)
        view = record_in(Position, views, index)
        values[index] = think(engine, net, parameters, view, moves, rows, work, live, odds[index])
