"""Each team's advantages, from its own result, however the turns fall. All of it runs on the device."""

from __future__ import annotations

from dataclasses import dataclass

import torch
from torch import Tensor

from .kernel import ITSELF, Fact

LEAST_PRIORITY = 0.2


@dataclass(frozen=True)
class Estimates:
    """One number for each of a rollout's decisions, `[step * game]`."""

    advantages: Tensor
    value_targets: Tensor
    known: Tensor
    """False for an opponent's decision, and for a team's last, whose outcome is not known yet."""
    metrics: dict[str, Tensor]


def estimate(
    facts: Tensor,
    values: Tensor,
    cooperative: bool,
    discount: float,
    lambdas: tuple[float, float],
    shaping: float,
    cost: float = 0.0,
) -> Estimates:
    """GAE along each team's own decisions: a seat may act many times running, or win on another's move.

    `facts` has one step more than `values`. The first lambda is the advantages', and the second the values'.
    The luck of the dice runs down the same chains, and as much of it is taken out as leaves the least noise.
    """
    (steps, games), device = values.shape, values.device
    teams = 1 if cooperative else facts.shape[2] - Fact.RETURNS
    team = torch.zeros_like(values, dtype=torch.int64) if cooperative else facts[:-1, :, Fact.SEAT].long()
    acts = (facts[:-1, :, Fact.MOVER, None] == ITSELF) & (
        team[..., None] == torch.arange(teams, device=device)
    )
    ended, returns = facts[1:, :, Fact.ENDED, None] > 0, facts[1:, :, Fact.RETURNS : Fact.RETURNS + teams]
    luck = facts[1:, :, Fact.LUCK, None] * (1 - 2 * torch.arange(teams, device=device))
    # Potential-based shaping is the same as adding the potential to the value.
    shaped = (values + shaping * facts[:-1, :, Fact.POTENTIAL])[..., None]
    decay = discount * values.new_tensor(lambdas).view(2, 1, 1, 1)

    # For each game and team: what followed its next decision, and the luck on the way to that one.
    next_value, luck_since = values.new_zeros(games, teams), values.new_zeros(games, teams)
    known, later = torch.zeros_like(acts[0]), values.new_zeros(2, 2, games, teams)
    sums, was_known = values.new_zeros(2, 2, steps, games), torch.zeros_like(acts[..., 0])
    for step in reversed(range(steps)):
        going, acting = ~ended[step], acts[step]
        next_value, known = torch.where(going, next_value, returns[step]), known | ended[step]
        luck_since, later = luck_since * going + luck[step], later * going
        here = (torch.stack([next_value - cost - shaped[step], luck_since]) + decay * later) * known
        sums[:, :, step], was_known[step] = (here * acting).sum(-1), (known & acting).any(-1)
        next_value, later = (
            torch.where(acting, discount * shaped[step], next_value),
            torch.where(acting, here, later),
        )
        luck_since, known = luck_since * ~acting, known | acting

    raw, chance = sums.flatten(2).unbind(1)
    weight = (raw * chance).sum(1, keepdim=True) / chance.square().sum(1, keepdim=True).clamp(min=1e-9)
    advantages, errors = raw - weight * chance
    known, targets = was_known.flatten(), errors + values.flatten()
    count = known.sum().clamp(min=1)

    def variance(numbers: Tensor) -> Tensor:
        return (
            ((numbers - (numbers * known).sum() / count).square() * known).sum().div(count).clamp(min=1e-12)
        )

    metrics = {
        "explained_variance": 1 - variance(errors) / variance(errors + shaped.flatten()),
        "luck_removed": 1 - variance(advantages) / variance(raw[0]),
    }
    normalised = (advantages - advantages.sum() / count) / (variance(advantages).sqrt() + 1e-3)
    return Estimates(normalised * known, targets, known, metrics)


def chances(estimates: Estimates, keep: float, favoured: Tensor) -> Tensor:
    """Each decision's chance to be in a pass, such that about the share `keep` of them are.

    A decision that turned out as expected has almost no gradient. So each is drawn in proportion to the
    size of its advantage, and weighted by the inverse, which leaves the expected gradient as it was.
    """
    if keep >= 1:
        return estimates.known.float()
    priority = (estimates.advantages.abs() + LEAST_PRIORITY) * estimates.known
    scale = keep * estimates.known.sum() / priority.sum().clamp(min=1e-9)
    return torch.where(favoured & estimates.known, 1.0, (priority * scale).clamp(max=1))
