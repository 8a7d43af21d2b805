"""The processes of one job. Without `torchrun` there is one, and nothing here communicates."""

from __future__ import annotations

import contextlib
import datetime
import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
import torch.distributed as distributed

from ..agents.networks.devices import choose_device

PATIENCE = datetime.timedelta(seconds=float(os.environ.get("WARGYM_RANK_TIMEOUT", "600")))
"""How long a rank waits for a silent one before the job fails."""


@dataclass(frozen=True)
class Cluster:
    """This process's place in the job."""

    device: torch.device
    rank: int = 0
    size: int = 1
    on_this_machine: int = 1
    on_this_card: int = 1
    """How many ranks share its memory, and how many its device."""

    @property
    def leads(self) -> bool:
        """Whether this is the rank that writes."""
        return self.rank == 0

    def total(self, values: Sequence[float]) -> list[float]:
        """Each value, summed over the ranks."""
        if self.size == 1:
            return [float(value) for value in values]
        tensor = torch.tensor(values, dtype=torch.float64)
        distributed.all_reduce(tensor)
        return tensor.tolist()

    def average_gradients(self, parameters: Sequence[torch.Tensor]) -> None:
        """Give every rank the mean gradient, in one message."""
        if self.size > 1:
            gradients = [torch.zeros_like(each) if each.grad is None else each.grad for each in parameters]
            flat = torch.cat([each.reshape(-1) for each in gradients])
            flat = flat if self.device.type == "cuda" else flat.cpu()
            distributed.all_reduce(flat)
            means = (flat.to(self.device) / self.size).split([each.numel() for each in parameters])
            for parameter, mean in zip(parameters, means, strict=True):
                parameter.grad = mean.view_as(parameter)

    def from_leader(self, value: Any) -> Any:
        """The leader's value, on every rank."""
        box = [value]
        if self.size > 1:
            distributed.broadcast_object_list(box, device=torch.device("cpu"))
        return box[0]

    def gathered(self, value: Any) -> list[Any]:
        """Every rank's value, on every rank."""
        if self.size == 1:
            return [value]
        values = [None] * self.size
        distributed.all_gather_object(values, value)
        return values


@contextlib.contextmanager
def join_cluster(device_name: str) -> Iterator[Cluster]:
    """Join the job that `torchrun` started, if it did."""
    local_rank, neighbours = (
        int(os.environ.get("LOCAL_RANK", "0")),
        int(os.environ.get("LOCAL_WORLD_SIZE", "1")),
    )
    device = choose_device(device_name, local_rank)
    if device.type == "cuda":
        torch.cuda.set_device(device)
    if int(os.environ.get("WORLD_SIZE", "1")) == 1:
        yield Cluster(device)
        return
    store, rank, size = next(distributed.rendezvous("env://", timeout=PATIENCE))
    # The launcher's store outlives a restart, and still holds the addresses of the dead ranks.
    store = distributed.PrefixStore(f"attempt {os.environ.get('TORCHELASTIC_RESTART_COUNT', '0')}", store)
    cards = (
        torch.cuda.device_count() - (choose_device(device_name).index or 0) if device.type == "cuda" else 1
    )
    sharing = math.ceil(neighbours / cards)
    # NCCL refuses two ranks on one card. Every rank must choose alike, so one that shares tells the others.
    store.add(
        "without a card of their own",
        device.type != "cuda" or sharing > 1 or not distributed.is_nccl_available(),
    )
    store.set(f"rank {rank}", "ready")
    store.wait([f"rank {each}" for each in range(size)])
    backend = "gloo" if store.add("without a card of their own", 0) else "cpu:gloo,cuda:nccl"
    distributed.init_process_group(backend, store=store, rank=rank, world_size=size, timeout=PATIENCE)
    try:
        yield Cluster(device, rank, size, neighbours, sharing)
    finally:
        distributed.destroy_process_group()
