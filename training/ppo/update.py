"""PPO's passes over one rollout."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ...agents.networks.devices import to_device
from ...agents.networks.inputs import Inputs, Memory
from ...base.errors import pick
from ...envs import Game
from ..config import Ppo
from .actor import Choice
from .advantages import chances, estimate
from .buffer import Targets
from .kernel import Fact
from .learner import METRICS, Coefficients, Learner
from .policies import Execution, Randomness
from .rollout import Rollouts


def decision_kinds(game: Game) -> tuple[list[str], slice]:
    """The kinds of decision, and where the summary tells them: its group `decision`, or else `step`."""
    features = game.spec.summary_features
    groups = {group.name: group.labels for group in features.groups if group.labels}
    name = next((each for each in ("decision", "step") if each in groups), None)
    if name is None:
        return [], slice(0, 0)
    first = features.names.index(f"{name}.{groups[name][0]}")
    return list(groups[name]), slice(first, first + len(groups[name]))


class Updater:
    """Turns a rollout into minibatches, and those into gradient steps."""

    def __init__(self, ppo: Ppo, game: Game, learner: Learner, execution: Execution) -> None:
        self._ppo, self._game, self._learner, self._device = ppo, game, learner, execution.device
        self._buckets = execution.buckets()
        self._kinds, self._columns = decision_kinds(game)
        scales = {
            pick("kind of decision in ppo.entropy_scale:", kind, self._kinds): scale
            for kind, scale in ppo.entropy_scale.items()
        }
        self._scales = torch.tensor(
            [scales.get(kind, 1.0) for kind in self._kinds or [""]], device=self._device
        )

    def minibatches(
        self, rollouts: Rollouts, shaping: float, randomness: Randomness, metrics: dict[str, Tensor]
    ) -> Iterator[tuple[Inputs, Targets, Tensor]]:
        """Each minibatch of each pass, with the kind of each of its decisions. It fills in some metrics."""
        ppo, buffer = self._ppo, rollouts.buffer
        facts, values = (
            to_device(buffer.facts, self._device),
            buffer.choices[:, Choice.VALUE].view(buffer.steps, -1),
        )
        lambdas = ppo.gae_lambda, ppo.value_lambda
        estimates = estimate(
            facts, values, self._game.spec.cooperative, ppo.discount, lambdas, shaping, ppo.decision_cost
        )
        metrics.update(estimates.metrics)
        kinds = (
            buffer.summary(self._columns).argmax(dim=1)
            if self._kinds
            else torch.zeros_like(estimates.known).long()
        )
        scales, recurrent = self._scales[kinds], rollouts.first_memory is not None
        chance = chances(estimates, 1 if recurrent else ppo.keep, scales > 1)
        weights = estimates.known / chance.clamp(min=1e-9)
        table = torch.stack([estimates.advantages, estimates.value_targets, weights, scales], dim=1)
        for _ in range(ppo.epochs):
            for chosen, memory in (
                self._sequences(rollouts, facts, randomness)
                if recurrent
                else self._shuffled(chance, randomness)
            ):
                gathered = buffer.gather(chosen, self._buckets)
                advantages, targets, weight, scale = table.index_select(0, gathered.picked).T
                weight = weight * (torch.arange(len(weight), device=self._device) < len(chosen))
                place, log_prob, _, label = buffer.choices.index_select(0, gathered.picked).T
                played, labels = (
                    (gathered.firsts + each.long()).clamp(max=len(gathered.owners) - 1)
                    for each in (place, label)
                )
                aims = (
                    advantages,
                    targets,
                    weight / weight.sum().clamp(min=1),
                    scale,
                    played,
                    log_prob,
                    labels,
                )
                inputs = self._learner.reader(gathered, memory)
                yield (
                    inputs,
                    Targets(*aims, gathered.tensors.get("corrections")),
                    kinds.index_select(0, gathered.picked),
                )

    def _shuffled(self, chance: Tensor, randomness: Randomness) -> Iterator[tuple[Any, None]]:
        # The one wait for the device in a pass: the host must know each minibatch's size.
        drawn = np.flatnonzero((randomness.uniforms(len(chance)) < chance).cpu().numpy())
        for chosen in np.array_split(randomness.host.permutation(drawn), self._ppo.minibatches):
            yield chosen, None

    def _sequences(
        self, rollouts: Rollouts, facts: Tensor, randomness: Randomness
    ) -> Iterator[tuple[Any, Memory]]:
        """Whole games' steps, in order, so that gradients flow back through a recurrent network's state."""
        buffer = rollouts.buffer
        for games in np.array_split(
            randomness.host.permutation(buffer.games), min(self._ppo.minibatches, buffer.games)
        ):
            on_device = to_device(games, self._device)
            own = facts[:-1].index_select(1, on_device)
            memory = Memory(
                rollouts.first_memory[on_device], own[..., Fact.SEAT].long(), own[..., Fact.ENDED] > 0
            )
            yield (np.arange(buffer.steps)[:, None] * buffer.games + games).ravel(), memory

    def update(
        self,
        rollouts: Rollouts,
        coefficients: Coefficients,
        learning_rate: float,
        shaping: float,
        randomness: Randomness,
    ) -> dict[str, float]:
        """Train on the last rollout, and give the metrics."""
        found, results = dict[str, Tensor](), []
        on_device = torch.tensor(coefficients, dtype=torch.float32, device=self._device)
        by_kind = torch.zeros(2, len(self._scales), device=self._device)
        for inputs, targets, kinds in self.minibatches(rollouts, shaping, randomness, found):
            metrics, entropy = self._learner.update(inputs, targets, on_device, learning_rate)
            results.append(metrics)
            by_kind.index_add_(1, kinds, torch.stack([entropy * targets.weights, targets.weights]))
        numbers = torch.cat(
            [torch.stack(results).mean(dim=0), torch.stack(list(found.values())), *by_kind]
        ).tolist()
        names = [*METRICS, *found]
        totals, weights = np.reshape(numbers[len(names) :], (2, -1))
        entropies = {
            f"entropy/{kind}": float(total / weight)
            for kind, total, weight in zip(self._kinds, totals, weights, strict=False)
            if weight > 0
        }
        return dict(zip(names, numbers, strict=False)) | entropies
