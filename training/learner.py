"""The network that learns: choosing actions, and the PPO update."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ..agents.torch_networks import Inputs, encode, inputs_from, log_odds, weights_of
from ..agents.weights import Header, Weights
from ..envs import Views
from .cluster import Cluster
from .config import Config
from .courier import fetch, send
from .muon import Muon

METRICS = ("policy_loss", "value_loss", "entropy", "clipped", "imitation_loss")


@dataclass(frozen=True)
class Pace:
    """The settings that change during a run."""

    learning_rate: float
    entropy: float
    imitation: float


def joined(parts: Sequence[Inputs]) -> Inputs:
    """Several steps' inputs as one. Smaller boards are padded to the largest."""
    firsts = np.cumsum([0, *(part.summary.shape[0] for part in parts)]).tolist()
    boards = [part.board for part in parts if part.board is not None]
    if boards:
        rows, columns = (max(board.shape[axis] for board in boards) for axis in (2, 3))
        boards = [
            nn.functional.pad(each, (0, columns - each.shape[3], 0, rows - each.shape[2])) for each in boards
        ]
    return Inputs(
        torch.cat([part.summary for part in parts]),
        torch.cat([part.rows for part in parts]),
        torch.cat([part.actions for part in parts]),
        torch.cat([part.owners + first for part, first in zip(parts, firsts, strict=False)]),
        torch.cat([part.places for part in parts]),
        max(part.most for part in parts),
        torch.cat(boards) if boards else None,
    )


class Learner:
    """A network on its device, with its optimisers."""

    def __init__(self, network: nn.Module, header: Header, config: Config, cluster: Cluster) -> None:
        self.network, self.header = network.to(cluster.device), header
        self._ppo, self._cluster, self._device = config.ppo, cluster, cluster.device
        self._mixed = (
            self._device.type == "cuda" if config.mixed_precision is None else config.mixed_precision
        )
        self._forward: Any = torch.compile(network, dynamic=True) if config.compile else network
        self._magnet = copy.deepcopy(network).requires_grad_(False) if config.ppo.magnet else None
        self._parameters = [each for each in network.parameters() if each.requires_grad]
        layers = [each for each in network.modules() if isinstance(each, nn.Linear | nn.Conv2d)]
        matrices = [each.weight for each in layers if len(each.weight) > 1 and config.ppo.optimiser == "muon"]
        others = [each for each in self._parameters if not any(each is matrix for matrix in matrices)]
        self._optimisers: list[torch.optim.Optimizer] = [Muon(matrices)] if matrices else []
        if others:
            self._optimisers.append(
                torch.optim.Adam(others, betas=(0.9, 0.99), fused=self._device.type != "meta")
            )

    def weights(self) -> Weights:
        """A copy of the network as it is now."""
        return weights_of(self.network, self.header)

    def _predict(self, network: Any, inputs: Inputs) -> tuple[Tensor, Tensor]:
        if self._mixed:
            with torch.autocast(self._device.type, torch.bfloat16):
                scores, values = network(inputs)
        else:
            scores, values = network(inputs)
        return log_odds(scores, inputs), values.float()

    @torch.no_grad()
    def act(self, views: Views, uniforms: Any) -> tuple[Inputs, Tensor, Callable[[], Any]]:
        """Sample each view's action. Gives the inputs, then `Step.choices` on the device and on its way back."""
        arrays, most = encode(views, self.header, self.network)
        luck, *tensors = send([uniforms, *arrays], self._device)
        inputs = inputs_from(tensors, most)
        logs, values = self._predict(self._forward, inputs)
        running = logs.exp().cumsum(dim=1)
        places = (running < luck[:, None] * running[:, -1:]).sum(dim=1, keepdim=True)
        choices = torch.stack([places[:, 0].float(), logs.gather(1, places)[:, 0], values])
        return inputs, choices, fetch(choices)

    def improve(self, inputs: Inputs, choices: Tensor, targets: Tensor, pace: Pace) -> Tensor:
        """One gradient step. `targets` has the rows advantage, value, weight and the script's place."""
        ppo, (advantage, returns, weight, scripted) = self._ppo, targets
        weight = weight / weight.sum().clamp(min=1)
        logs, values = self._predict(self._forward, inputs)
        odds = logs.exp()
        ratio = (logs.gather(1, choices[0].long()[:, None])[:, 0] - choices[1]).exp()
        policy_loss = -torch.minimum(ratio * advantage, ratio.clamp(1 - ppo.clip, 1 + ppo.clip) * advantage)
        value_loss = (values - returns).square()
        entropy = -(odds * logs).sum(dim=1)
        imitation_loss = -logs.gather(1, scripted.long()[:, None])[:, 0] * (pace.imitation > 0)
        loss = (
            policy_loss
            + ppo.value_weight * value_loss
            - pace.entropy * entropy
            + pace.imitation * imitation_loss
        )
        if self._magnet is not None:
            loss = loss + ppo.magnet * (odds * (logs - self._predict(self._magnet, inputs)[0])).sum(dim=1)

        self.network.zero_grad()
        (loss * weight).sum().backward()
        self._cluster.average_gradients(self._parameters)
        nn.utils.clip_grad_norm_(self._parameters, ppo.max_gradient)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = pace.learning_rate
            optimiser.step()
        clipped = ((ratio - 1).abs() > ppo.clip).float()
        return torch.stack([policy_loss, value_loss, entropy, clipped, imitation_loss]).detach() @ weight

    def move_magnet(self) -> None:
        """Make the magnet a copy of the network as it is now."""
        if self._magnet is not None:
            self._magnet.load_state_dict(self.network.state_dict())

    def state(self) -> dict[str, Any]:
        """What a resumed run needs."""
        moments = [
            {
                str(index): {key: value.cpu().numpy() for key, value in kept.items()}
                for index, kept in state.items()
            }
            for state in (optimiser.state_dict()["state"] for optimiser in self._optimisers)
        ]
        networks = [dict(weights_of(each, self.header).tensors) for each in self._networks()]
        return {"networks": networks, "moments": moments}

    def restore(self, state: dict[str, Any]) -> None:
        """The reverse of `state`."""
        for network, tensors in zip(self._networks(), state["networks"], strict=True):
            network.load_state_dict(_as_tensors(tensors))
        for optimiser, moments in zip(self._optimisers, state["moments"], strict=True):
            kept = {int(index): _as_tensors(arrays) for index, arrays in moments.items()}
            optimiser.load_state_dict({**optimiser.state_dict(), "state": kept})

    def _networks(self) -> list[nn.Module]:
        return [self.network] if self._magnet is None else [self.network, self._magnet]


def _as_tensors(arrays: dict[str, Any]) -> dict[str, Tensor]:
    return {name: torch.tensor(array) for name, array in arrays.items()}
