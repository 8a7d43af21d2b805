"""TorchRL's PPO on the Gymnasium environment: pip install torchrl; python examples/torchrl_ppo.py"""

import argparse

import gymnasium
import torch
from tensordict.nn import TensorDictModule
from torchrl.envs import GymWrapper
from torchrl.modules import MLP, MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

from wargym import arena
from wargym.envs import View

ROLLOUT, EPOCHS, MINIBATCH, GAMMA = 512, 4, 128, 0.99


def with_mask(env: gymnasium.Env) -> gymnasium.Env:
    """Put the mask in the observation, where TorchRL's modules can read it."""
    masks = env.get_wrapper_attr("action_masks")
    space = {"observation": env.observation_space, "legal": gymnasium.spaces.Box(0, 1, masks().shape, bool)}
    return gymnasium.wrappers.TransformObservation(
        env, lambda observation: {"observation": observation, "legal": masks()}, gymnasium.spaces.Dict(space)
    )


class Greedy:
    """A network of logits as a wargym agent."""

    def __init__(self, network: torch.nn.Module) -> None:
        self.network = network

    def act(self, view: View, seed: int = 0) -> int:
        logits = self.network(torch.from_numpy(view.observe())).tolist()
        return max(view.legal_actions(), key=logits.__getitem__)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="trench")
    parser.add_argument("--decisions", type=int, default=50_000)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)

    options = {"seat": "random", "opponent": "random", "shaping": 1, "discount": GAMMA, "on_illegal": "raise"}
    game = gymnasium.make(f"wargym/{arguments.game}-v0", **options)
    env = GymWrapper(with_mask(game), categorical_action_encoding=True)
    env.set_seed(0)

    features = game.observation_space.shape[0]
    network = MLP(features, int(game.action_space.n), num_cells=[128, 128])
    actor = ProbabilisticActor(
        TensorDictModule(network, ["observation"], ["logits"]),
        in_keys={"logits": "logits", "mask": "legal"},
        distribution_class=MaskedCategorical,
        default_interaction_type="random",
        return_log_prob=True,
    )
    critic = ValueOperator(MLP(features, 1, num_cells=[128, 128]))
    advantages = GAE(gamma=GAMMA, lmbda=0.95, value_network=critic, average_gae=True)
    objective = ClipPPOLoss(actor, critic)
    optimiser = torch.optim.Adam(objective.parameters(), 1e-3)

    for _ in range(0, arguments.decisions, ROLLOUT):
        with torch.no_grad():
            rollout = advantages(env.rollout(ROLLOUT, actor, break_when_any_done=False))
        for _ in range(EPOCHS):
            for rows in torch.randperm(ROLLOUT).split(MINIBATCH):
                losses = objective(rollout[rows])
                optimiser.zero_grad()
                (losses["loss_objective"] + losses["loss_critic"] + losses["loss_entropy"]).backward()
                optimiser.step()

    result = arena.match(arguments.game, [Greedy(network), "random"], games=100)
    print(f"score against random: {result.score:.2f}")


if __name__ == "__main__":
    main()
