"""Array annotations. Each carries its type and rank, from which a kernel's signature is read."""

from __future__ import annotations

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

Floats = Annotated[NDArray[np.float32], "float32", 1]
FloatRows = Annotated[NDArray[np.float32], "float32", 2]
FloatPlanes = Annotated[NDArray[np.float32], "float32", 3]
FloatStacks = Annotated[NDArray[np.float32], "float32", 4]
Ints = Annotated[NDArray[np.int32], "int32", 1]
IntRows = Annotated[NDArray[np.int32], "int32", 2]
Longs = Annotated[NDArray[np.int64], "int64", 1]
Flags = Annotated[NDArray[np.bool_], "bool", 1]
FlagRows = Annotated[NDArray[np.bool_], "bool", 2]
Octets = Annotated[NDArray[np.int8], "int8", 1]
ByteRows = Annotated[NDArray[np.uint8], "uint8", 2]
