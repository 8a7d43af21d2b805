"""Seeds. Training draws its games below `RESERVED`, and evaluation at or above it."""

from __future__ import annotations

import operator
import zlib
from typing import Any

import numpy as np

from .arrays import Longs
from .errors import InputError, shown

RESERVED = 2**62
HELD_OUT_MAPS = 2**32
"""A `first_map` that no run reaches unless its config asks for it."""


def check_seed(seed: Any) -> int:
    """A seed as an int, from 0 to 2**63 - 1."""
    try:
        number = operator.index(seed)
    except TypeError:
        number = -1
    if not 0 <= number < 2**63:
        raise InputError(f"a seed is a whole number from 0 to 2**63 - 1, not {shown(seed)}")
    return number


def check_seeds(seeds: Any, count: int) -> Longs:
    """One seed for each of `count` games, as an array."""
    array = np.asarray(seeds)
    if array.shape != (count,):
        raise InputError(f"expected {count} seeds, got an array of shape {array.shape}")
    if count and (array.dtype.kind not in "iu" or array.min() < 0 or array.max() >= 2**63):
        raise InputError("a seed is a whole number from 0 to 2**63 - 1")
    return np.ascontiguousarray(array, np.int64)


def _stirred(words: Any) -> Any:
    bits = words.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    return (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)


def splitmix(words: Any) -> Any:
    """SplitMix64's next output for each of an array of states."""
    bits = _stirred(words)
    return bits ^ (bits >> np.uint64(31))


def uniforms(seeds: Longs) -> Any:
    """A float from 0 up to 1 for each seed."""
    return (_stirred(seeds) >> np.uint64(11)) / 2**53


def spawn_seeds(seed: int, purpose: str, count: int) -> Longs:
    """`count` unrelated seeds below `RESERVED`. A longer list starts with the shorter one."""
    sequence = np.random.SeedSequence(check_seed(seed), spawn_key=(zlib.crc32(purpose.encode()),))
    return (np.random.PCG64(sequence).random_raw(count) >> np.uint64(2)).astype(np.int64)


def evaluation_seeds(seed: int, count: int, purpose: str = "match") -> Longs:
    """As `spawn_seeds`, from the range that batches never draw by themselves."""
    return spawn_seeds(seed, purpose, count) + RESERVED
