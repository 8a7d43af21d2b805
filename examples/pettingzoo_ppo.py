"""Self-play PPO in one file, on the PettingZoo environment: python examples/pettingzoo_ppo.py

A seat may act many times running, and lose on another's move. So each seat keeps its own trajectory, and
a decision's reward is what `last()` reports at that seat's next turn.
"""

import argparse
from dataclasses import dataclass

import numpy as np
import pettingzoo
import torch
from torch import nn
from torch.distributions import Categorical

from wargym import arena
from wargym.envs import View

TABLES, EPOCHS, MINIBATCH = 32, 3, 512
GAMMA, LAMBDA, CLIP, ENTROPY, LEARNING_RATE = 0.99, 0.95, 0.2, 0.01, 1e-3


class Network(nn.Module):
    def __init__(self, features: int, actions: int) -> None:
        super().__init__()
        self.trunk = nn.Sequential(nn.Linear(features, 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU())
        self.actor, self.critic = nn.Linear(128, actions), nn.Linear(128, 1)

    def forward(self, observations: torch.Tensor, masks: torch.Tensor) -> tuple[Categorical, torch.Tensor]:
        hidden = self.trunk(observations)
        logits = self.actor(hidden).masked_fill(masks == 0, -1e9)
        return Categorical(logits=logits, validate_args=False), self.critic(hidden).squeeze(-1)

    @torch.no_grad()
    def act(self, view: View, seed: int = 0) -> int:
        """This method makes the network a wargym agent."""
        policy, _ = self(torch.from_numpy(view.observe()), torch.from_numpy(view.action_mask()))
        return int(torch.multinomial(policy.probs, 1, generator=torch.Generator().manual_seed(seed)))


@dataclass
class Decision:
    observation: np.ndarray
    mask: np.ndarray
    action: int
    log_probability: float
    value: float
    reward: float = 0.0
    advantage: float = 0.0


def next_turn(env: pettingzoo.AECEnv, trajectories: dict[str, list[Decision]]) -> dict | None:
    """Credit rewards and retire finished seats. Returns the observation to act on, or None at the end."""
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        if trajectories[agent]:
            trajectories[agent][-1].reward = reward
        if not (terminated or truncated):
            return observation
        env.step(None)
    return None


@torch.no_grad()
def play(envs: list[pettingzoo.AECEnv], network: Network) -> list[list[Decision]]:
    """One game at each table, with one call of the network for all of them. Returns a trajectory a seat."""
    tables = [(env, {agent: [] for agent in env.possible_agents}) for env in envs]
    everyone = [trajectory for _, trajectories in tables for trajectory in trajectories.values()]
    for env in envs:
        env.reset()
    while turns := [(env, kept, seen) for env, kept in tables if (seen := next_turn(env, kept))]:
        observations = np.stack([seen["observation"] for _, _, seen in turns])
        masks = np.stack([seen["action_mask"] for _, _, seen in turns])
        policy, values = network(torch.from_numpy(observations), torch.from_numpy(masks))
        actions = policy.sample()
        numbers = (actions.tolist(), policy.log_prob(actions).tolist(), values.tolist())
        for (env, kept, _), decision in zip(turns, map(Decision, observations, masks, *numbers), strict=True):
            kept[env.agent_selection].append(decision)
            env.step(decision.action)
    return everyone


def estimate_advantages(trajectory: list[Decision]) -> None:
    next_value = advantage = 0.0
    for decision in reversed(trajectory):
        surprise = decision.reward + GAMMA * next_value - decision.value
        decision.advantage = advantage = surprise + GAMMA * LAMBDA * advantage
        next_value = decision.value


def update(network: Network, optimiser: torch.optim.Optimizer, decisions: list[Decision]) -> None:
    def column(name: str) -> torch.Tensor:
        return torch.from_numpy(np.array([getattr(decision, name) for decision in decisions]))

    observations, masks, actions = column("observation"), column("mask"), column("action")
    old, advantages = column("log_probability").float(), column("advantage").float()
    targets = advantages + column("value").float()
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(decisions)).split(MINIBATCH):
            policy, values = network(observations[rows], masks[rows])
            ratios = (policy.log_prob(actions[rows]) - old[rows]).exp()
            gains = torch.min(ratios * advantages[rows], ratios.clamp(1 - CLIP, 1 + CLIP) * advantages[rows])
            loss = 0.5 * (values - targets[rows]) ** 2 - gains - ENTROPY * policy.entropy()
            optimiser.zero_grad()
            loss.mean().backward()
            nn.utils.clip_grad_norm_(network.parameters(), 0.5)
            optimiser.step()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="trench")
    parser.add_argument("--decisions", type=int, default=500_000)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)

    name = f"wargym/{arguments.game}-v0"
    envs = [
        pettingzoo.make("aec", name, shaping=1, discount=GAMMA, on_illegal="raise") for _ in range(TABLES)
    ]
    for seed, env in enumerate(envs):
        env.reset(seed=seed)
    seat = envs[0].possible_agents[0]
    network = Network(envs[0].observation_space(seat)["observation"].shape[0], envs[0].action_space(seat).n)
    optimiser = torch.optim.Adam(network.parameters(), LEARNING_RATE)

    played = 0
    while played < arguments.decisions:
        trajectories = play(envs, network)
        for trajectory in trajectories:
            estimate_advantages(trajectory)
        decisions = [decision for trajectory in trajectories for decision in trajectory]
        update(network, optimiser, decisions)
        played += len(decisions)

    result = arena.match(arguments.game, [network, "random"], games=100)
    print(f"score against random: {result.score:.2f}")


if __name__ == "__main__":
    main()
