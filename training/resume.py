"""The resume state on disk: nested tables of arrays and JSON values, in one safetensors file."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np

from ..agents.networks.weights import read_tensors, write_tensors

FORMAT = "wargym.resume"
FORMAT_VERSION = 1
FILE = "resume.safetensors"
_ARRAY = "$array"


def save_state(folder: Path, state: dict[str, Any]) -> None:
    """Replace the resume state, whole or not at all."""
    arrays: dict[str, Any] = {}

    def set_aside(array: np.ndarray[Any, Any]) -> dict[str, str]:
        arrays[name := str(len(arrays))] = array
        return {_ARRAY: name}

    header = json.dumps({"format": FORMAT, "version": FORMAT_VERSION, "state": state}, default=set_aside)
    write_tensors(folder / FILE, header, arrays)


def load_state(folder: Path) -> dict[str, Any] | None:
    """The resume state, or None if the run was stopped before it first saved."""
    if not (folder / FILE).exists():
        return None
    header, arrays = read_tensors(folder / FILE, FORMAT, FORMAT_VERSION)

    def put_back(table: dict[str, Any]) -> Any:
        return arrays[table[_ARRAY]] if _ARRAY in table else table

    return json.loads(json.dumps(header["state"]), object_hook=put_back)
