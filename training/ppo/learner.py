"""The network that learns: choosing actions, and the PPO update."""

from __future__ import annotations

import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from ...agents.networks.forward import CompiledNetwork
from ...agents.networks.modules import Inputs, encode, inputs_from, log_probs, weights_of
from ...agents.networks.weights import Header, Weights
from ...envs import Views
from ..cluster import Cluster
from ..config import Config
from . import actor
from .buffer import Decisions, Minibatch
from .muon import Muon
from .transfer import to_device, to_host

METRICS = ("policy_loss", "value_loss", "entropy", "clipped", "imitation_loss")


@dataclass(frozen=True)
class Coefficients:
    """The settings that change during a run."""

    learning_rate: float
    entropy: float
    imitation: float


class Learner:
    """A network on its device, with its optimisers."""

    def __init__(self, network: nn.Module, header: Header, config: Config, cluster: Cluster) -> None:
        self.network, self.header = network.to(cluster.device), header
        self._ppo, self._cluster, self._device = config.ppo, cluster, cluster.device
        self._mixed = (
            self._device.type == "cuda" if config.mixed_precision is None else config.mixed_precision
        )
        self._forward: Any = torch.compile(network, dynamic=True) if config.compile else network
        plain = not (self._mixed or config.compile)
        self._plays_compiled = plain and self._device.type == "cpu" and header.network == "rows"
        self._compiled: CompiledNetwork | None = None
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

    def _predict(self, network: Any, inputs: Inputs, corrections: Any = 0) -> tuple[Tensor, Tensor]:
        if self._mixed:
            with torch.autocast(self._device.type, torch.bfloat16):
                scores, values = network(inputs)
        else:
            scores, values = network(inputs)
        return log_probs(scores.float() + corrections, inputs), values.float()

    @torch.no_grad()
    def act(self, views: Views, uniforms: Any, scripted: Any) -> tuple[Decisions, Callable[[], Any]]:
        """Sample each view's action, with two rows of `uniforms`. `scripted` is the place of the script's.

        Calling the second result waits for the device, and gives the actions' places and the values.
        """
        if self._plays_compiled:
            self._compiled = self._compiled or CompiledNetwork(self.weights(), views.game)
            decisions, answers = actor.act(
                self._compiled, self.header, views, uniforms, scripted, self._ppo.rare
            )
            return decisions, lambda: answers
        arrays, most = encode(views, self.header, self.network)
        drawn, labels, *tensors = to_device([uniforms[0], scripted, *arrays], self._device)
        inputs = inputs_from(tensors, most)
        log_prob, values = self._predict(self._forward, inputs)
        running = log_prob.exp().cumsum(dim=1)
        places = (running < drawn[:, None] * running[:, -1:]).sum(dim=1, keepdim=True)
        choices = torch.cat(
            [places.float(), log_prob.gather(1, places), labels[:, None].float().relu()], dim=1
        )
        corrections = log_prob.new_zeros(len(inputs.actions))
        seen = (inputs.summary, inputs.rows, inputs.actions, corrections, choices, views.counts, inputs.board)
        return Decisions(*seen), to_host(torch.stack([choices[:, 0], values]))

    def update(self, batch: Minibatch, coefficients: Coefficients) -> Tensor:
        """One gradient step."""
        ppo, inputs, self._compiled = self._ppo, batch.inputs, None
        (played, old_log_prob, scripted), (advantage, returns, weight) = batch.choices, batch.targets
        weight = weight / weight.sum().clamp(min=1)
        log_prob, values = self._predict(self._forward, inputs, batch.corrections)
        probs = log_prob.exp()
        ratio = (log_prob.gather(1, played.long()[:, None])[:, 0] - old_log_prob).exp()
        policy_loss = -torch.minimum(ratio * advantage, ratio.clamp(1 - ppo.clip, 1 + ppo.clip) * advantage)
        value_loss = (values - returns).square()
        entropy = -(probs * log_prob).sum(dim=1)
        imitation_loss = -log_prob.gather(1, scripted.long()[:, None])[:, 0] * (coefficients.imitation > 0)
        loss = (
            policy_loss
            + ppo.value_weight * value_loss
            - coefficients.entropy * entropy
            + coefficients.imitation * imitation_loss
        )
        if self._magnet is not None:
            magnet_log_prob, _ = self._predict(self._magnet, inputs, batch.corrections)
            loss = loss + ppo.magnet * (probs * (log_prob - magnet_log_prob)).sum(dim=1)

        self.network.zero_grad()
        (loss * weight).sum().backward()
        self._cluster.average_gradients(self._parameters)
        nn.utils.clip_grad_norm_(self._parameters, ppo.max_gradient)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = coefficients.learning_rate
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
        self._compiled = None
        for network, tensors in zip(self._networks(), state["networks"], strict=True):
            network.load_state_dict(_as_tensors(tensors))
        for optimiser, moments in zip(self._optimisers, state["moments"], strict=True):
            kept = {int(index): _as_tensors(arrays) for index, arrays in moments.items()}
            optimiser.load_state_dict({**optimiser.state_dict(), "state": kept})

    def _networks(self) -> list[nn.Module]:
        return [self.network] if self._magnet is None else [self.network, self._magnet]


def _as_tensors(arrays: dict[str, Any]) -> dict[str, Tensor]:
    return {name: torch.tensor(array) for name, array in arrays.items()}
