"""The inner loops of a compiled network. They check no sizes: `forward.load` does.

Matrices lie row after row, and each row is padded to whole LANES.
"""

from __future__ import annotations

import numpy as np

from ...base.arrays import Floats, Ints
from ...envs.core.declare.marks import arithmetic
from ...envs.core.declare.primitives import (
    LANES,
    multiply_add,
    multiply_sparse,
    multiply_tile,
    nonzero_bits,
    wide,
)

TILE, DOUBLE, TRIPLE = 3, 2 * LANES, 3 * LANES
"""Three rows of LANES sums fill the registers of a processor with AVX2."""
COLUMN_BITS = 8
NOWHERE = -(1 << 20)
"""A cell is `row << COLUMN_BITS | column`. This one is out of every other's reach."""


@arithmetic
def multiply(
    out: Floats,
    rows: int,
    columns: int,
    left: Floats,
    row_step: int,
    column_step: int,
    right: Floats,
    depth: int,
) -> None:
    """Add `left` times `right` to `out`. The steps say how `left` lies, so it may be a transpose."""
    strides, whole = (columns, row_step, column_step, columns), rows - rows % TILE
    for column in range(0, columns, LANES):
        for row in range(0, whole, TILE):
            at = row * columns + column
            multiply_tile(TILE, LANES, out[at:], left[row * row_step :], right[column:], strides, depth)
    for row in range(whole, rows):
        for column in range(0, columns, DOUBLE):
            sums, factors = out[row * columns + column :], left[row * row_step :]
            if column + DOUBLE <= columns:
                multiply_tile(1, DOUBLE, sums, factors, right[column:], strides, depth)
            else:
                multiply_tile(1, LANES, sums, factors, right[column:], strides, depth)


@arithmetic
def multiply_nonzero(
    out: Floats, rows: int, columns: int, left: Floats, row_step: int, right: Floats, depth: int
) -> None:
    """As `multiply`, to the last bit, but it skips the zeros of `left`."""
    for row in range(rows):
        for step in range(0, depth, DOUBLE):
            factors, count = left[row * row_step + step :], depth - step
            bits = nonzero_bits(factors, 0) | (nonzero_bits(factors, LANES) << LANES if count > LANES else 0)
            # A row's padding may hold anything.
            bits &= (1 << count) - 1 if count < DOUBLE else -1
            for column in range(0, columns, TRIPLE):
                sums, lines = out[row * columns + column :], right[step * columns + column :]
                if columns - column == LANES:
                    multiply_sparse(LANES, sums, factors, lines, columns, bits)
                elif columns - column == DOUBLE:
                    multiply_sparse(DOUBLE, sums, factors, lines, columns, bits)
                else:
                    multiply_sparse(TRIPLE, sums, factors, lines, columns, bits)


@arithmetic
def gather(out: Floats, given: Floats, indices: Ints, width: int, factor: Floats) -> None:
    """`out[i] += factor * given[indices[i]]`, unless the index is negative."""
    for row in range(len(indices)):
        if indices[row] >= 0:
            for lane in range(0, width, LANES):
                multiply_add(out, row * width + lane, given, indices[row] * width + lane, factor, 0)


@arithmetic
def scatter(out: Floats, given: Floats, indices: Ints, width: int, factor: Floats) -> None:
    """`out[indices[i]] += factor * given[i]`, unless the index is negative."""
    for row in range(len(indices)):
        if indices[row] >= 0:
            for lane in range(0, width, LANES):
                multiply_add(out, indices[row] * width + lane, given, row * width + lane, factor, 0)


@arithmetic
def copy(given: Floats, width: int, out: Floats) -> None:
    for unit in range(width):
        out[unit] = given[unit]


@arithmetic
def rectify(values: Floats) -> None:
    for unit in range(len(values)):
        # A comparison would become a masked store, which is slow on AMD's processors.
        values[unit] = (values[unit] + abs(values[unit])) * np.float32(0.5)


@arithmetic
def keep_where_positive(gradients: Floats, values: Floats) -> None:
    for unit in range(len(gradients)):
        gradients[unit] = gradients[unit] if values[unit] > 0 else np.float32(0)


@arithmetic
def dot(weights: Floats, given: Floats, width: int) -> float:
    """A layer with one output. Its bias comes first in `weights`."""
    total = weights[0]
    for unit in range(width):
        total += given[unit] * weights[1 + unit]
    return wide(total)


@arithmetic
def add_times(out: Floats, given: Floats, width: int, factor: float) -> None:
    for unit in range(width):
        out[unit] += given[unit] * np.float32(factor)


@arithmetic
def _list_near(cell: int, cells: Ints, reach: int, sign: int, near: Ints) -> int:
    """Write the index and the offset of each of `cells` within reach, in pairs. Gives how many numbers."""
    count, side, corner = 0, 2 * reach + 1, (reach << COLUMN_BITS | reach) - sign * cell
    for index in range(len(cells)):
        # Rows and columns are subtracted at once. A column that borrows from the row is far out of reach.
        offset = sign * cells[index] + corner
        down, across = (offset & 0xFFFFFFFF) >> COLUMN_BITS, offset & 255
        near[count], near[count + 1] = index, down * side + across
        count += 2 * (max(down, across) < side)
    return count


@arithmetic
def pass_messages(
    out: Floats,
    targets: Ints,
    values: Floats,
    sources: Ints,
    kernel: Floats,
    reach: int,
    width: int,
    near: Ints,
) -> None:
    """Each target hears the sources within `reach` rows and columns, times the weights for that offset.

    This is a depthwise convolution that visits only the occupied cells.
    """
    for source in range(len(sources)):
        count = _list_near(sources[source], targets, reach, -1, near) if sources[source] >= 0 else 0
        for lane in range(0, width, LANES):
            for at in range(0, count, 2):
                multiply_add(
                    out,
                    near[at] * width + lane,
                    kernel,
                    near[at + 1] * width + lane,
                    values,
                    source * width + lane,
                )


@arithmetic
def pass_messages_back(
    gradients: Floats,
    targets: Ints,
    values: Floats,
    sources: Ints,
    kernel: Floats,
    reach: int,
    width: int,
    near: Ints,
    to_values: Floats,
    to_kernel: Floats,
) -> None:
    """The gradient of `pass_messages`."""
    for target in range(len(targets)):
        count = _list_near(targets[target], sources, reach, 1, near) if targets[target] >= 0 else 0
        for lane in range(0, width, LANES):
            for at in range(0, count, 2):
                source, offset = near[at] * width + lane, near[at + 1] * width + lane
                multiply_add(to_values, source, kernel, offset, gradients, target * width + lane)
                multiply_add(to_kernel, offset, values, source, gradients, target * width + lane)
