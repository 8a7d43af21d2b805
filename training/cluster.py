"""The processes of one job. Without `torchrun` there is one, and nothing here communicates."""

from __future__ import annotations

import contextlib
import datetime
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
import torch.distributed as distributed

from ..envs import InputError

PATIENCE = datetime.timedelta(seconds=float(os.environ.get("WARGYM_RANK_TIMEOUT", "600")))
"""How long a rank waits for a silent one before the job fails."""


@dataclass(frozen=True)
class Cluster:
    """This process's place in the job."""

    device: torch.device
    rank: int = 0
    size: int = 1

    @property
    def leads(self) -> bool:
        """Whether this is the rank that writes."""
        return self.rank == 0

    def total(self, values: Sequence[float]) -> list[float]:
        """Each value, summed over the ranks."""
        if self.size == 1:
            return [float(value) for value in values]
        tensor = torch.tensor(values, dtype=torch.float64, device=self.device)
        distributed.all_reduce(tensor)
        return tensor.tolist()

    def average_gradients(self, parameters: Sequence[torch.Tensor]) -> None:
        """Give every rank the mean gradient, in one message."""
        if self.size > 1:
            gradients = [torch.zeros_like(each) if each.grad is None else each.grad for each in parameters]
            flat = torch.cat([each.reshape(-1) for each in gradients])
            distributed.all_reduce(flat)
            means = (flat / self.size).split([each.numel() for each in parameters])
            for parameter, mean in zip(parameters, means, strict=True):
                parameter.grad = mean.view_as(parameter)

    def from_leader(self, value: Any) -> Any:
        """The leader's value, on every rank."""
        box = [value]
        if self.size > 1:
            distributed.broadcast_object_list(box)
        return box[0]

    def gathered(self, value: Any) -> list[Any]:
        """Every rank's value, on every rank."""
        if self.size == 1:
            return [value]
        values = [None] * self.size
        distributed.all_gather_object(values, value)
        return values


def choose_device(name: str) -> torch.device:
    """The device that a config names."""
    gpus = torch.cuda.device_count()
    kind, _, number = name.partition(":")
    if name == "cpu" or (name == "auto" and gpus == 0):
        return torch.device("cpu")
    if name != "auto" and (kind != "cuda" or (number and not number.isdecimal())):
        raise InputError(f"device: expected auto, cpu, cuda or cuda:N, not {name!r}")
    index = int(number or os.environ.get("LOCAL_RANK", "0"))
    if index >= gpus:
        found = f"only {gpus} CUDA devices" if gpus else "no CUDA device"
        raise InputError(f'device: cuda:{index} was asked for, but torch finds {found}; set device = "cpu"')
    return torch.device("cuda", index)


@contextlib.contextmanager
def join_cluster(device_name: str) -> Iterator[Cluster]:
    """Join the job that `torchrun` started, if it did."""
    device = choose_device(device_name)
    if device.type == "cuda":
        torch.cuda.set_device(device)
    if int(os.environ.get("WORLD_SIZE", "1")) == 1:
        yield Cluster(device)
        return
    store, rank, size = next(distributed.rendezvous("env://", timeout=PATIENCE))
    # The launcher's store outlives a restart, and still holds the addresses of the dead ranks.
    store = distributed.PrefixStore(f"attempt {os.environ.get('TORCHELASTIC_RESTART_COUNT', '0')}", store)
    backend = "nccl" if device.type == "cuda" else "gloo"
    distributed.init_process_group(backend, store=store, rank=rank, world_size=size, timeout=PATIENCE)
    try:
        yield Cluster(device, rank, size)
    finally:
        distributed.destroy_process_group()
