"""The strengths of `easy`, `medium` and `hard`, each against the level below, in each default scenario.

In a co-operative game a level plays every seat, and its score is its success rate.
"""

from __future__ import annotations

import random
import time
from typing import Annotated

import typer

from wargym import agents, arena, envs
from wargym.arena.report.tables import Grid
from wargym.base.console import run_command

SEED = 8101
TIMED_VIEWS = 40
FEWEST_GAMES, MOST_GAMES = 10, 1000
HEADER = ["game", "level", "against", "games", "score (95%)", "CPU ms a decision"]

app = typer.Typer(add_completion=False)


def views_of_a_game(game: envs.Game) -> list[envs.View]:
    state, script, views = game.new(0), agents.load("scripted", game), []
    while state.seat is not None:
        views.append(state.view(state.seat))
        state.step(script.act(views[-1], len(views)))
    return views


def seconds_a_decision(agent: agents.Agent, views: list[envs.View]) -> float:
    for view in views[:5]:
        agent.act(view, 0)
    started = time.process_time()
    for seed, view in enumerate(random.Random(0).choices(views, k=TIMED_VIEWS)):
        agent.act(view, seed)
    return (time.process_time() - started) / TIMED_VIEWS


def rows(name: str, seconds: float, games: int | None, jobs: int) -> list[list[str]]:
    game, below, found = envs.load(name), "random", []
    views, alone = views_of_a_game(game), game.spec.cooperative
    for level in agents.LEVELS:
        cost = seconds_a_decision(agents.load(level, game), views)
        # The number of games is fixed before any is played, so that long games are not left out.
        affordable = int(seconds / (cost * len(views) / (1 if alone else 2))) // 2 * 2
        count = games or min(max(affordable, FEWEST_GAMES), MOST_GAMES)
        players = [level] if alone else [level, below]
        # Only a search takes long enough to repay the start of more processes.
        result = arena.match(game, players, count, SEED, jobs=jobs if level == "hard" else 1)
        low, high = result.interval
        score = f"{result.score:.2f} ({low:.2f} to {high:.2f})"
        found.append([name, level, "the game" if alone else below, f"{count:,}", score, f"{1000 * cost:.2f}"])
        below = level
    return found


@app.command(help=__doc__)
def main(
    game: Annotated[list[str] | None, typer.Option(help="Repeatable. By default, every game.")] = None,
    seconds: Annotated[float, typer.Option(min=0, help="About the most CPU time for one row.")] = 40,
    games: Annotated[int | None, typer.Option(min=2, help="Play this many a row, whatever the time.")] = None,
    jobs: Annotated[int, typer.Option(min=1, help="Processes for the rows that search.")] = 2,
) -> None:
    found = [row for name in game or envs.names() for row in rows(name, seconds, games, jobs)]
    print(Grid("", HEADER, found).markdown())


if __name__ == "__main__":
    run_command(app)
