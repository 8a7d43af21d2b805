"""What search adds to the shipped network as its budget grows, and how that network meets the first search.

In a co-operative game, a figure is the success of a team of the agent.
"""

from __future__ import annotations

from typing import Annotated

import typer
from scored_games import play, score, scored_game

from wargym import envs
from wargym.arena.report.tables import Grid
from wargym.arena.runner.fixtures import Fixture
from wargym.base.console import run_command

SEED, NETWORK = 1702, "pretrained"
PAIRS = [*((f"{NETWORK}+search:{each}", NETWORK) for each in (50, 200, 800)), (NETWORK, "search@1:1000")]

app = typer.Typer(add_completion=False)


@app.command(help=__doc__)
def main(
    names: Annotated[list[str] | None, typer.Option("--game", help="Repeatable. By default, all.")] = None,
    games: Annotated[int, typer.Option(min=2, help="For each figure.")] = 400,
    jobs: int = 1,
) -> None:
    rows = []
    for name in names or envs.names():
        game = scored_game(name)
        fixtures = [Fixture.of(game, pair[: 2 - game.spec.cooperative], games, SEED) for pair in PAIRS]
        rows.append([f"{name}, {game.scenario}", *map(score, play(fixtures, jobs))])
    print(Grid("", ["", *(" v ".join(pair) for pair in PAIRS)], rows).markdown())


if __name__ == "__main__":
    run_command(app)
