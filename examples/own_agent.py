"""Your own agent: python examples/own_agent.py

From this folder, any command takes it too: wargym evaluate match trench own_agent:Lookahead random
"""

import argparse
import random

from wargym import arena
from wargym.envs import View


class Lookahead:
    """Tries each action on one guess at the secrets, and keeps the one that the game rates best."""

    def act(self, view: View, seed: int = 0) -> int:
        def outlook(action: int) -> float:
            state = view.sample(seed)
            state.step(action)
            return state.returns[view.seat] if state.done else state.view(view.seat).evaluate()

        actions = view.legal_actions()
        random.Random(seed).shuffle(actions)  # ties fall at random
        return max(actions, key=outlook)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="trench")
    parser.add_argument("--games", type=int, default=100)
    arguments = parser.parse_args()
    result = arena.match(arguments.game, [Lookahead(), "random"], games=arguments.games)
    print(f"score against random: {result.score:.2f}")
