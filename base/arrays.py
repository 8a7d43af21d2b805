"""Array annotations. Each carries its type and rank, from which a kernel's signature is read."""

from __future__ import annotations

import copy
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

Floats = Annotated[NDArray[np.float32], "float32", 1]
FloatRows = Annotated[NDArray[np.float32], "float32", 2]
FloatPlanes = Annotated[NDArray[np.float32], "float32", 3]
FloatStacks = Annotated[NDArray[np.float32], "float32", 4]
Ints = Annotated[NDArray[np.int32], "int32", 1]
IntRows = Annotated[NDArray[np.int32], "int32", 2]
IntPlanes = Annotated[NDArray[np.int32], "int32", 3]
ShortRows = Annotated[NDArray[np.int16], "int16", 2]
Longs = Annotated[NDArray[np.int64], "int64", 1]
Flags = Annotated[NDArray[np.bool_], "bool", 1]
FlagRows = Annotated[NDArray[np.bool_], "bool", 2]
Octets = Annotated[NDArray[np.int8], "int8", 1]
ByteRows = Annotated[NDArray[np.uint8], "uint8", 2]


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """The same memory, as an array that refuses writes."""
    view = array.view()
    view.flags.writeable = False
    return view


def writable(state: dict[str, Any]) -> dict[str, Any]:
    """An unpickled object's attributes, copied if any array is read-only, as Ray and joblib make them."""
    nested = [inner for each in state.values() for inner in (each if isinstance(each, tuple) else [each])]
    shared = any(isinstance(each, np.ndarray) and not each.flags.writeable for each in nested)
    return copy.deepcopy(state) if shared else state
