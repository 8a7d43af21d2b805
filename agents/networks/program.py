"""The `rows` and `entities` networks as a list of steps, which compiled code runs forwards or backwards.

The modules in `modules` are the same functions, and a test holds the two together.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from enum import IntEnum
from typing import Any

import numpy as np

from ...base.arrays import Floats
from ...base.files import validate
from ...envs import InputError
from ...envs.core.declare.entities import BOARD_SPAN
from ...envs.core.declare.layout import blank
from ...envs.core.declare.primitives import LANES
from ...envs.core.declare.records import Array, Record, many, number
from .sizes import MAX_BLOCKS, MAX_DEPTH, SIZES, EntitiesOptions
from .weights import Header, Weights

POOL_SCALE = 1 / 16
"""Entities are summed, since prospects add up, and the sum is brought to the size of the other inputs."""
CONSTANTS = np.array([0, 1, POOL_SCALE], np.float32)
ONES, POOLING = 0, LANES
"""Where the parameters hold LANES of each of those."""
MAX_STEPS = 32 + 4 * MAX_DEPTH + 12 * MAX_BLOCKS


class Level(IntEnum):
    """What a tensor has a row for. The first three tensors are the inputs, in this order."""

    VIEW = 0
    ACTION = 1
    ENTITY = 2


INPUTS = len(Level)
PARTS = ("summary", "choices", "entities")


class Op(IntEnum):
    """Each adds to its target, but for RELU."""

    LINEAR = 0
    TABLE = 1
    GATHER = 2
    POOL = 3
    MESSAGES = 4
    RELU = 5


class Index(IntEnum):
    """The rows of `Workspace.indices`."""

    SAME = 0
    FIRST = 1
    ACTION_VIEW = 2
    ACTION_ID = 3
    ACTOR = 4
    TARGET = 5
    ACTION_CELL = 6
    ENTITY_VIEW = 7
    ENTITY_ROW = 8
    ENTITY_COLUMN = 9
    ENTITY_CELL = 10
    NEAR = 11


class Tensor(Record):
    level: int
    width: int
    stride: int


class Step(Record):
    """`weights` and `transposed` are places among the parameters."""

    op: int
    target: int
    source: int
    index: int
    weights: int
    transposed: int


class Net(Record):
    """A network. It has no steps where there is no network."""

    step_count: int
    steps: Array[Step] = many(MAX_STEPS)
    tensor_count: int
    tensors: Array[Tensor] = many(MAX_STEPS)
    heads: Array[Step] = many(2)
    """The value of each view, and the score of each action."""
    actions: int
    reach: int
    callback: int = number(0, 2**63 - 1)
    """The address of a function that answers for a network in torch, in place of all the above."""


def aligned(size: int) -> Floats:
    """Room for floats from the start of a cache line, since loads across two lines are slower."""
    room = np.empty(size + 16, np.float32)
    skipped = -room.ctypes.data % 64 // 4
    return room[skipped : skipped + size]


class Program:
    """A network's steps, and where each of its weights goes among their parameters."""

    def __init__(
        self, header: Header, shapes: Mapping[str, tuple[int, ...]], where: str = "the network"
    ) -> None:
        size: Any = validate(SIZES[header.network], header.options, where)
        self.net, self._where = blank(Net), where
        self.parts = PARTS[: 2 + isinstance(size, EntitiesOptions)]
        """What it reads."""
        self._masks = {level: header.mask(part) for level, part in enumerate(self.parts)}
        ends = np.cumsum([len(CONSTANTS), *map(math.prod, shapes.values())])
        self._numbers = {
            name: np.arange(*ends[at : at + 2]).reshape(shapes[name]) for at, name in enumerate(shapes)
        }
        self._pieces: list[Any] = [np.repeat([1, 2], LANES)]
        self._transposes: list[tuple[Step, Any]] = []
        for level, part in enumerate(PARTS):
            self._tensor(level, header.width(part) if part in self.parts else 0)
        self.net.actions = header.actions
        self._build(size)
        self.forward_size = sum(map(len, self._pieces))
        """The parameters after these are copies, which only the backward pass reads."""
        for step, matrix in self._transposes:
            step.transposed = self._place(matrix.T)
        self.sources = np.concatenate(self._pieces)
        """Each parameter's place among CONSTANTS followed by all the weights."""
        del self._numbers, self._pieces, self._transposes

    def _build(self, size: Any) -> None:
        state = self._linear("trunk.0", Level.VIEW, self._tensor(Level.VIEW, size.width))
        if isinstance(size, EntitiesOptions):
            units = self._read_entities(size)
            self._linear("pooled", self._pool(units), state)
        for at in range(size.depth):
            if at:
                state = self._linear(f"trunk.{at}", state, self._tensor(Level.VIEW, size.width))
            self._step(Op.RELU, state)
        context = self._linear("context", state, self._tensor(Level.VIEW, size.row_width))
        rows = self._tensor(Level.ACTION, size.row_width)
        self._table("action", rows, Index.ACTION_ID, self.net.actions)
        self._step(Op.GATHER, rows, context, Index.ACTION_VIEW)
        self._linear("row", Level.ACTION, rows)
        if isinstance(size, EntitiesOptions):
            for name, index in (("actor", Index.ACTOR), ("target", Index.TARGET)):
                self._linear(
                    name, self._step(Op.GATHER, self._tensor(Level.ACTION, size.channels), units, index), rows
                )
            self._linear("around", self._messages("kernel", units, Level.ACTION), rows)
        hidden = self._linear(
            "hidden", self._step(Op.RELU, rows), self._tensor(Level.ACTION, size.row_hidden)
        )
        for head, name, source in zip(
            self.net.heads, ("value", "score"), (state, self._step(Op.RELU, hidden)), strict=True
        ):
            weights = self._find(f"{name}.weight", 1, self.net.tensors[source].width)
            bias = self._find(f"{name}.bias", 1) if f"{name}.bias" in self._numbers else 0
            head.source, head.weights = source, self._place(np.append(bias, weights)[None])

    def _read_entities(self, size: EntitiesOptions) -> int:
        self.net.reach, channels = size.reach, size.channels
        units = self._linear("entity", Level.ENTITY, self._tensor(Level.ENTITY, channels))
        self._table("at_row", units, Index.ENTITY_ROW, BOARD_SPAN)
        self._table("at_column", units, Index.ENTITY_COLUMN, BOARD_SPAN)
        self._step(Op.RELU, units)
        for at in range(size.blocks):
            pooled = self._linear(
                f"blocks.{at}.pooled", self._pool(units), self._tensor(Level.VIEW, channels)
            )
            change = self._step(Op.GATHER, self._tensor(Level.ENTITY, channels), pooled, Index.ENTITY_VIEW)
            self._linear(f"blocks.{at}.own", units, change)
            self._linear(
                f"blocks.{at}.heard", self._messages(f"blocks.{at}.kernel", units, Level.ENTITY), change
            )
            total = self._step(Op.GATHER, self._tensor(Level.ENTITY, channels), self._step(Op.RELU, change))
            units = self._step(Op.GATHER, total, units)
        return units

    def _tensor(self, level: int, width: int) -> int:
        tensor = self.net.tensors[self.net.tensor_count]
        tensor.level, tensor.width, tensor.stride = level, width, width + -width % LANES
        self.net.tensor_count += 1
        return self.net.tensor_count - 1

    def _step(
        self, op: Op, target: int, source: int = 0, index: Index = Index.SAME, weights: Any = None
    ) -> int:
        step = self.net.steps[self.net.step_count]
        step.op, step.target, step.source, step.index = op, target, source, index
        step.weights = 0 if weights is None else self._place(weights)
        if op == Op.LINEAR and source >= INPUTS:
            self._transposes.append((step, weights))
        self.net.step_count += 1
        return target

    def _linear(self, name: str, source: int, target: int) -> int:
        inputs, outputs = self.net.tensors[source].width, self.net.tensors[target].width
        matrix = self._find(f"{name}.weight", outputs, inputs) * (self._masks.get(source, 1) > 0)
        if f"{name}.bias" in self._numbers:
            self._step(Op.TABLE, target, index=Index.FIRST, weights=self._find(f"{name}.bias", outputs)[None])
        return self._step(Op.LINEAR, target, source, weights=matrix.T)

    def _table(self, name: str, target: int, index: Index, rows: int) -> None:
        table = self._find(f"{name}.weight", rows, self.net.tensors[target].width)
        self._step(Op.TABLE, target, index=index, weights=table)

    def _pool(self, units: int) -> int:
        return self._step(
            Op.POOL, self._tensor(Level.VIEW, self.net.tensors[units].width), units, Index.ENTITY_VIEW
        )

    def _messages(self, name: str, units: int, level: Level) -> int:
        width, cells = (
            self.net.tensors[units].width,
            Index.ENTITY_CELL if level == Level.ENTITY else Index.ACTION_CELL,
        )
        kernel = self._find(name, (2 * self.net.reach + 1) ** 2, width)
        return self._step(Op.MESSAGES, self._tensor(level, width), units, cells, kernel)

    def _find(self, name: str, *shape: int) -> Any:
        if name not in self._numbers or self._numbers[name].shape != shape:
            layer = name.removesuffix(".weight").removesuffix(".bias")
            raise InputError(f"{self._where}: the layer {layer} is missing or has the wrong shape")
        return self._numbers[name]

    def _place(self, matrix: Any) -> int:
        self._pieces.append(np.pad(matrix, ((0, 0), (0, -matrix.shape[1] % LANES))).ravel())
        return sum(map(len, self._pieces[:-1]))

    def parameters(self, weights: Any, backward: bool = False) -> Floats:
        """What its steps read, from all the weights end to end."""
        sources = self.sources if backward else self.sources[: self.forward_size]
        return np.concatenate([CONSTANTS, weights], dtype=np.float32).take(
            sources, out=aligned(len(sources)), mode="clip"
        )


class CompiledNetwork:
    """A checkpoint as compiled code takes it."""

    def __init__(self, weights: Weights, where: str = "the network") -> None:
        program = Program(weights.header, {name: each.shape for name, each in weights.tensors.items()}, where)
        self.net, self.parts = program.net, program.parts
        self.parameters = program.parameters(
            np.concatenate([each.ravel() for each in weights.tensors.values()])
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, parameters=aligned(len(state["parameters"])))
        self.parameters[:] = state["parameters"]
