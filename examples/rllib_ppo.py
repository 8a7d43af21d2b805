"""RLlib's PPO in self-play, on the PettingZoo environment: python examples/rllib_ppo.py

It needs `pip install "ray[rllib]"`, which pins an older Gymnasium.
"""

import argparse
from typing import Any

import pettingzoo
import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.columns import Columns
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule
from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv
from ray.tune.registry import register_env
from torch import nn

from wargym import arena
from wargym.envs import View

ROLLOUT, GAMMA = 2048, 0.99


def make_env(config: dict[str, Any]) -> PettingZooEnv:
    import wargym.envs  # noqa: F401  (each of Ray's workers must register the ids for itself)

    name = f"wargym/{config['game']}-v0"
    return PettingZooEnv(pettingzoo.make("aec", name, shaping=1, discount=GAMMA, on_illegal="raise"))


class Masked(TorchRLModule, ValueFunctionAPI):
    """One network for every seat, which gives illegal actions no chance."""

    def setup(self) -> None:
        features = self.observation_space["observation"].shape[0]
        self.trunk = nn.Sequential(nn.Linear(features, 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU())
        self.actor, self.critic = nn.Linear(128, self.action_space.n), nn.Linear(128, 1)

    def _forward(self, batch: dict[str, Any], **_: Any) -> dict[str, torch.Tensor]:
        seen = batch[Columns.OBS]
        logits = self.actor(self.trunk(seen["observation"]))
        return {Columns.ACTION_DIST_INPUTS: logits.masked_fill(seen["action_mask"] == 0, -1e9)}

    def compute_values(self, batch: dict[str, Any], embeddings: Any = None) -> torch.Tensor:
        return self.critic(self.trunk(batch[Columns.OBS]["observation"])).squeeze(-1)

    def act(self, view: View, seed: int = 0) -> int:
        """This method makes the module a wargym agent."""
        logits = self.actor(self.trunk(torch.from_numpy(view.observe()))).tolist()
        return max(view.legal_actions(), key=logits.__getitem__)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="trench")
    parser.add_argument("--decisions", type=int, default=50_000)
    arguments = parser.parse_args()
    torch.set_num_threads(1)

    register_env("wargym", make_env)
    algorithm = (
        PPOConfig()
        .environment("wargym", env_config={"game": arguments.game}, disable_env_checking=True)
        .env_runners(num_env_runners=0, batch_mode="complete_episodes")
        .multi_agent(policies={"shared"}, policy_mapping_fn=lambda *_, **__: "shared")
        .rl_module(rl_module_spec=RLModuleSpec(module_class=Masked))
        .training(train_batch_size_per_learner=ROLLOUT, minibatch_size=256, num_epochs=4, lr=1e-3)
        .training(gamma=GAMMA, lambda_=0.95, entropy_coeff=0.01)
        .debugging(seed=0)
        .build_algo()
    )
    for _ in range(0, arguments.decisions, ROLLOUT):
        algorithm.train()

    result = arena.match(arguments.game, [algorithm.get_module("shared"), "random"], games=100)
    print(f"score against random: {result.score:.2f}")
    algorithm.stop()


if __name__ == "__main__":
    main()
