"""The few operations that Python and compiled code do differently, in their Python form."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

from ....base.arrays import ByteRows, Floats, Longs
from .layout import Word, address_of, layout
from .marks import primitive
from .records import Array, Record

R = TypeVar("R", bound=Record)
T = TypeVar("T")

WORD = 2**64 - 1
LANES = 32
"""The floats that `multiply_add` works on."""
_COUNTING = threading.Lock()
UNCOMPILED: dict[int, Callable[..., Any]] = {}
"""What stands at each function address when the JIT is off."""


@primitive
def scratch(size: int) -> Array[int]:
    """`size` zeroed 32-bit integers that last until the caller returns. `size` is a constant."""
    return cast(Array[int], (ctypes.c_int32 * size)())


@primitive
def scratch_floats(size: int) -> Array[float]:
    """As `scratch`, of 32-bit floats."""
    return cast(Array[float], (ctypes.c_float * size)())


@primitive
def local(declared: type[R]) -> R:
    """A record of all zeros that lasts until the caller returns."""
    return cast(R, layout(declared).ctype())


@primitive
def local_padded(declared: type[R], size: int) -> R:
    """A record at the head of `size` bytes of the stack. Call it once, outside any loop."""
    return cast(R, layout(declared).ctype.from_buffer(bytearray(size)))


@primitive
def record_in(declared: type[R], rows: ByteRows, index: int) -> R:
    """The record at the head of one row of bytes."""
    return record_at(declared, rows[index].ctypes.data)


@primitive
def record_at(declared: type[R], place: int) -> R:
    """The record at an address."""
    return cast(R, layout(declared).ctype.from_address(int(place)))


@primitive
def fetch_add(counters: Longs, index: int, amount: int) -> int:
    """Add to a counter that threads share, atomically, and give its value from before."""
    with _COUNTING:
        counters[index] += amount
        return int(counters[index]) - amount


@primitive
def address(record: Record) -> int:
    """Where a record lies in memory."""
    return address_of(record)


@primitive
def copy_bytes(target: int, source: int, size: int) -> None:
    """Copy between two addresses."""
    ctypes.memmove(target, source, size)


@primitive
def word_at(place: int) -> int:
    """The signed 64-bit word at an address."""
    return ctypes.c_int64.from_address(place).value


@primitive
def stride(word: int, steps: int) -> Word:
    """A SplitMix64 state, `steps` draws later."""
    return Word((int(word) + int(steps) * 0x9E3779B97F4A7C15) & WORD)


@primitive
def scramble(word: int) -> int:
    """SplitMix64's output for a state, cut to 63 bits."""
    word = int(word) & WORD
    word = ((word ^ (word >> 30)) * 0xBF58476D1CE4E5B9) & WORD
    word = ((word ^ (word >> 27)) * 0x94D049BB133111EB) & WORD
    return (word ^ (word >> 31)) >> 1


@primitive
def call(function: int, arguments: tuple[Any, ...]) -> None:
    """Call the compiled function at an address."""
    UNCOMPILED[function](*arguments)


@primitive
def call_for_int(function: int, arguments: tuple[Any, ...]) -> int:
    """As `call`, for a function that returns an integer."""
    return int(UNCOMPILED[function](*arguments))


@primitive
def call_for_float(function: int, arguments: tuple[Any, ...]) -> float:
    """As `call`, for a function that returns a float."""
    return float(UNCOMPILED[function](*arguments))


CALLBACK = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_int64, ctypes.c_int64)


@primitive
def call_back(function: int, first: int, second: int) -> float:
    """Call the C function at an address, which is of the type CALLBACK."""
    return float(CALLBACK(function)(first, second))


@primitive
def multiply_tile(
    rows: int, columns: int, out: Floats, left: Floats, right: Floats, strides: Any, depth: int
) -> None:
    """Add a tile of a matrix product to `out`, in registers. Its size is constant, and nothing is checked.

    `strides` has the steps between rows of `out`, rows of `left`, columns of `left`, and rows of `right`.
    """
    for row in range(rows):
        for step in range(depth):
            factor, at = left[row * strides[1] + step * strides[2]], step * strides[3]
            out[row * strides[0] : row * strides[0] + columns] += factor * right[at : at + columns]


@primitive
def nonzero_bits(values: Floats, at: int) -> int:
    """A bit for each of LANES floats, the first lowest, that is set unless the float is zero."""
    return sum(1 << lane for lane in range(LANES) if values[at + lane] != 0)


@primitive
def multiply_sparse(columns: int, out: Floats, left: Floats, right: Floats, row_step: int, bits: int) -> None:
    """As `multiply_tile` for one row, with only the floats of `left` that have their bit set."""
    for step in range(64):
        if int(bits) >> step & 1:
            out[:columns] += left[step] * right[step * row_step : step * row_step + columns]


@primitive
def multiply_add(out: Floats, at: int, left: Floats, left_at: int, right: Floats, right_at: int) -> None:
    """Add the products of LANES floats of `left` and of `right` to those of `out`. Sizes are not checked."""
    out[at : at + LANES] += left[left_at : left_at + LANES] * right[right_at : right_at + LANES]


@primitive
def wide(number: T) -> T:
    """A narrow field as a 64-bit integer or float. A compiled variable or result has one type throughout."""
    return number


@primitive
def flat(array: Any) -> Floats:
    """A contiguous array as one of one dimension, on the same memory."""
    return array.reshape(-1)
