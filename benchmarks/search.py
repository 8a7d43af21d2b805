"""What search adds to the shipped network as its budget grows, and how that network meets the first search.

A budget is a multiple of the game's default simulations. In a co-operative game, a figure is the success of
a team of the agent.
"""

from __future__ import annotations

from fractions import Fraction
from typing import Annotated

import typer
from scored_games import play, score, scored_game

from wargym import envs
from wargym.agents.search.settings import searches_of
from wargym.arena.report.tables import Grid
from wargym.arena.runner.fixtures import Fixture
from wargym.base.console import run_command

SEED, NETWORK, MULTIPLES = 1702, "pretrained", (1 / 8, 1 / 2, 2)
RIVAL, OLDER = NETWORK, (NETWORK, "search@1:1000")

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
        default = max(searches_of(game.name).items())[1].with_network.simulations
        pairs = [*((f"{NETWORK}+search:{int(each * default)}", RIVAL) for each in MULTIPLES), OLDER]
        fixtures = [Fixture.of(game, pair[: 2 - game.spec.cooperative], games, SEED) for pair in pairs]
        rows.append([f"{name}, {game.scenario}", str(default), *map(score, play(fixtures, jobs))])
    budgets = (f"x {Fraction(each)}" for each in MULTIPLES)
    print(Grid("", ["", "default simulations", *budgets, " v ".join(OLDER)], rows).markdown())


if __name__ == "__main__":
    run_command(app)
