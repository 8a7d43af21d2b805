"""Stock MaskablePPO on the native VecEnv: python examples/maskable_ppo.py"""

import argparse

import torch
from sb3_contrib import MaskablePPO

from wargym import arena
from wargym.agents.solo import make_vec_env


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="trench")
    parser.add_argument("--decisions", type=int, default=500_000)
    parser.add_argument("--out", default="maskable_ppo.zip")
    arguments = parser.parse_args()
    torch.set_num_threads(1)

    env = make_vec_env(arguments.game, n_envs=128, seat="random", opponent="random", shaping=1, discount=0.99)
    model = MaskablePPO("MlpPolicy", env, n_steps=32, batch_size=512, n_epochs=3, gamma=0.99, seed=0)
    model.learn(arguments.decisions).save(arguments.out)

    result = arena.match(arguments.game, [arguments.out, "random"], games=200)
    print(f"score against random: {result.score:.2f}")


if __name__ == "__main__":
    main()
