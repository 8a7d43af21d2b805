"""Your own scenario, and whether it is fair: python examples/own_scenario.py

Any command takes the file too, as --scenario examples/outpost.toml
"""

import argparse
from pathlib import Path

from wargym import arena, envs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="trench")
    parser.add_argument("--scenario", type=Path, default=Path(__file__).with_name("outpost.toml"))
    parser.add_argument("--games", type=int, default=1000)
    arguments = parser.parse_args()

    game = envs.load(arguments.game, arguments.scenario)
    print(game.new(seed=0).view(0))
    result = arena.match(game, ["scripted", "scripted"], games=arguments.games, seat=0)
    low, high = result.interval
    print(f"score of {result.seat} between equals: {result.score:.2f} ({low:.2f} to {high:.2f})")
    print(f"endings: {result.endings}")


if __name__ == "__main__":
    main()
