"""Choosing a torch device, and moving arrays to it and back without waiting."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ...base.errors import InputError, shown

KINDS = ("cuda", "mps", "xpu")


def choose_device(name: str, local_rank: int = 0) -> torch.device:
    """The device of that name, once it has run something. Ranks take the cards from N on, in turn."""
    kind, colon, number = str(name).strip().lower().partition(":")
    if kind not in ("auto", "cpu", *KINDS) or (colon and (kind == "auto" or not number.isdecimal())):
        raise InputError(f"device: expected auto, cpu, cuda, cuda:N, mps or xpu, not {shown(name)}")
    if kind == "cpu":
        return torch.device("cpu")
    try:
        return _working("cuda" if kind == "auto" else kind, int(number or 0), local_rank)
    except InputError as error:
        if kind != "auto":
            raise InputError(f'device: {name} was asked for, but {error}; set device = "cpu"') from None
        if torch.cuda.device_count():
            print(f"wargym: using the CPU, since {error}", file=sys.stderr)
        return torch.device("cpu")


def _working(kind: str, first: int, local_rank: int) -> torch.device:
    backend = torch.backends.mps if kind == "mps" else getattr(torch, kind)
    with warnings.catch_warnings(record=True) as said:
        # Torch explains an old driver, or a card that it was not built for, only in warnings.
        warnings.simplefilter("always")
        try:
            count = 0 if not backend.is_available() else 1 if kind == "mps" else backend.device_count()
            if first < count:
                device = torch.device(kind, first + local_rank % (count - first))
                (torch.ones(2, 2, device=device) @ torch.ones(2, 2, device=device)).relu().cpu()
                return device
            cause = (
                f"torch finds {f'only {count}' if count else 'no'} {kind.upper()} device{'s' * (count > 1)}"
            )
        except (RuntimeError, AssertionError) as error:
            cause = f"torch cannot use it: {_first_line(error)}"
    raise InputError(f"{cause} ({_first_line(said[0].message)})" if said else cause)


def _first_line(message: object) -> str:
    return str(message).strip().partition("\n")[0]


def has_bfloat16(device: torch.device) -> bool:
    """Whether a card does bfloat16 itself, and does not emulate it."""
    if device.type == "cuda":
        with torch.cuda.device(device):
            return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "xpu" and bool(torch.xpu.is_bf16_supported())


def device_name(device: torch.device) -> str:
    """A device as a person knows it."""
    named = device.type in ("cuda", "xpu")
    return f"{device} ({getattr(torch, device.type).get_device_name(device)})" if named else str(device)


def host_zeros(device: torch.device) -> Callable[[tuple[int, ...], Any], Any]:
    """As `np.zeros`, in memory from which this device copies fastest."""
    if device.type != "cuda":
        return np.zeros
    return lambda shape, dtype: torch.zeros(
        shape, dtype=torch.from_numpy(np.zeros(0, dtype)).dtype, pin_memory=True
    ).numpy()


def to_device(array: Any, device: torch.device, pinned: bool = False) -> Tensor:
    """An array as a tensor on the device. On the CPU it is the same memory.

    One that is `pinned` came from `host_zeros`, and must not be written until the device has answered.
    """
    tensor = torch.from_numpy(array)
    if device.type != "cuda":
        return tensor.to(device)
    # Torch pools pinned buffers, and does not reuse one until its transfer is over.
    return (tensor if pinned else tensor.pin_memory()).to(device, non_blocking=True)


def to_host(tensor: Tensor) -> Callable[[], Any]:
    """Start copying a tensor back. Calling the result waits for it, so other games can step meanwhile."""
    if tensor.device.type != "cuda":
        return lambda: tensor.cpu().numpy()
    staged, arrived = torch.empty(tensor.shape, dtype=tensor.dtype, pin_memory=True), torch.cuda.Event()
    staged.copy_(tensor, non_blocking=True)
    arrived.record()

    def wait() -> Any:
        arrived.synchronize()
        return staged.numpy()

    return wait
