"""The network that learns, and PPO's update."""

from __future__ import annotations

import copy
from dataclasses import replace
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from ...agents.networks.inputs import Inputs, Reader, log_probs, total_by_view
from ...agents.networks.modules import weights_of
from ...agents.networks.weights import Header, Weights
from ..cluster import Cluster
from ..config import Ppo
from .buffer import Targets
from .muon import Muon
from .policies import Execution

METRICS = ("policy_loss", "value_loss", "entropy", "clipped", "approx_kl", "imitation_loss", "extra_loss")
"""`clipped` is PPO's clip fraction."""


class Coefficients(NamedTuple):
    """The weights that change during a run. As a tensor, they do not make a graph compile again."""

    entropy: float
    imitation: float
    uniform: float


class Learner:
    """A network on its device, with its optimisers."""

    def __init__(
        self, network: nn.Module, header: Header, ppo: Ppo, execution: Execution, cluster: Cluster
    ) -> None:
        self.network, self.header = network.to(execution.device), header
        self.reader = Reader(header, network, execution.device)
        self._ppo, self._execution, self._cluster = ppo, execution, cluster
        self._loss = execution.compiled(self.loss)
        self._magnet = copy.deepcopy(network).requires_grad_(False) if ppo.magnet else None
        self._parameters = [each for each in network.parameters() if each.requires_grad]
        layers = [each for each in network.modules() if isinstance(each, nn.Linear | nn.Conv2d)]
        matrices = [each.weight for each in layers if len(each.weight) > 1 and ppo.optimiser == "muon"]
        others = [each for each in self._parameters if not any(each is matrix for matrix in matrices)]
        self._optimisers: list[torch.optim.Optimizer] = [Muon(matrices)] if matrices else []
        if others:
            self._optimisers.append(
                torch.optim.Adam(others, betas=(0.9, 0.99), fused=execution.device.type in ("cpu", "cuda"))
            )

    def weights(self) -> Weights:
        """A copy of the network as it is now."""
        return weights_of(self.network, self.header)

    def loss(self, inputs: Inputs, targets: Targets, coefficients: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The loss, the metrics, and each view's entropy."""
        ppo, (entropy_weight, imitation_weight, uniform_weight) = self._ppo, coefficients.unbind()
        scores, values = self._execution.forward(self.network, inputs)
        corrections = torch.zeros_like(scores) if targets.corrections is None else targets.corrections
        # A kept row stands for exp(correction) rows, each with the log-probability `own`.
        log_prob = log_probs(scores + corrections, inputs)
        probs, own = log_prob.exp(), log_prob - corrections
        log_ratio = (log_prob.index_select(0, targets.played) - targets.log_prob) * (targets.weights > 0)
        ratio = log_ratio.exp()
        policy_loss = -torch.minimum(
            ratio * targets.advantages, ratio.clamp(1 - ppo.clip, 1 + ppo.clip) * targets.advantages
        )
        value_loss = (values - targets.values).square()
        entropy = -total_by_view(probs * own, inputs)
        imitation_loss = -log_prob.index_select(0, targets.labels) * (imitation_weight > 0)
        regulariser = -entropy_weight * entropy
        if any(ppo.uniform):
            stands_for = corrections.exp()
            mean_log_prob = total_by_view(stands_for * own, inputs) / total_by_view(stands_for, inputs).clamp(
                min=1
            )
            regulariser = regulariser - uniform_weight * mean_log_prob
        if self._magnet is not None:
            apart = replace(inputs, memory=inputs.memory and replace(inputs.memory), notes={})
            pulls = log_probs(self._execution.forward(self._magnet, apart)[0] + corrections, inputs)
            regulariser = regulariser + ppo.magnet * total_by_view(probs * (log_prob - pulls), inputs)
        extra: Any = getattr(self.network, "extra_loss", None)
        extra_loss = torch.zeros_like(values) if extra is None else extra(inputs, targets).expand_as(values)
        loss = (
            policy_loss
            + ppo.value_weight * value_loss
            + targets.entropy_scale * regulariser
            + imitation_weight * imitation_loss
            + extra_loss
        )
        clipped, approx_kl = ((ratio - 1).abs() > ppo.clip).float(), ratio - 1 - log_ratio
        metrics = torch.stack(
            [policy_loss, value_loss, entropy, clipped, approx_kl, imitation_loss, extra_loss]
        )
        return (loss * targets.weights).sum(), metrics.detach() @ targets.weights, entropy.detach()

    def update(
        self, inputs: Inputs, targets: Targets, coefficients: Tensor, learning_rate: float
    ) -> tuple[Tensor, Tensor]:
        """One gradient step. Gives the metrics, and each view's entropy."""
        self.network.zero_grad()
        loss, metrics, entropy = self._loss(inputs, targets, coefficients)
        metrics, entropy = metrics.clone(), entropy.clone()
        loss.backward()
        self._cluster.average_gradients(self._parameters)
        nn.utils.clip_grad_norm_(self._parameters, self._ppo.max_gradient)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = learning_rate
            optimiser.step()
        return metrics, entropy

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
