"""Moving arrays to the network's device and back: one transfer each way, through pinned memory."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor


def to_device(
    arrays: Sequence[np.ndarray[Any, Any]], device: torch.device, kind: torch.dtype = torch.float32
) -> list[Tensor]:
    """The arrays as tensors on the device. Off the CPU, all become of one `kind`."""
    if device.type == "cpu":
        return [torch.from_numpy(array) for array in arrays]
    sizes = [array.size for array in arrays]
    # Torch pools pinned buffers, and does not reuse one until its transfer is over.
    staged = torch.empty(sum(sizes), dtype=kind, pin_memory=device.type == "cuda")
    np.concatenate([array.ravel() for array in arrays], out=staged.numpy(), casting="unsafe")
    pieces = staged.to(device, non_blocking=True).split(sizes)
    return [piece.view(array.shape) for piece, array in zip(pieces, arrays, strict=True)]


def to_host(tensor: Tensor) -> Callable[[], np.ndarray[Any, Any]]:
    """Start copying a tensor back. Calling the result waits for it, so other games can step meanwhile."""
    if tensor.device.type != "cuda":
        return tensor.numpy
    staged, arrived = torch.empty(tensor.shape, dtype=tensor.dtype, pin_memory=True), torch.cuda.Event()
    staged.copy_(tensor, non_blocking=True)
    arrived.record()

    def wait() -> np.ndarray[Any, Any]:
        arrived.synchronize()
        return staged.numpy()

    return wait
