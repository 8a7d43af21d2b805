"""Each level against the one below, on one rating scale for each game; and how sensible the weak ones look.

In a co-operative game, a level's score is the success of a team of it, and of one that it shares with
`scripted@1`. "Self-harm" is the share of decisions in which it risks its own side though it need not, and
"back again" that of its moves which undo the piece's last.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable
from typing import Annotated

import numpy as np
import typer
from scored_games import play, score, scored_game

from wargym import agents, envs
from wargym.agents import pretrained
from wargym.agents.spec import NUMBERED_LEVELS
from wargym.arena.report.summary import span
from wargym.arena.report.tables import Grid
from wargym.arena.runner.fixtures import Fixture
from wargym.arena.stats.ratings import rate
from wargym.base.console import run_command

SEED, WATCHED_DECISIONS, GAMES_WITH_SEARCH = 8101, 3000, 400
SCRIPT, OLDER = "scripted@1", "pretrained@1"

app = typer.Typer(add_completion=False)


def manners(game: envs.Game, name: str) -> list[str]:
    agent, counts, seeds = agents.load(name, game), Counter[str](), itertools.count(SEED)
    while counts["decisions"] < WATCHED_DECISIONS and getattr(agent, "quick", False):
        state, last = game.new(next(seeds)), dict[str, tuple[str, str]]()
        while state.seat is not None:
            view = state.view(state.seat)
            action = view.action(agent.act(view, next(seeds)))
            harms = (
                any(line["kind"] == "warning" for line in view.action(each)["preview"])
                for each in (action["id"], *view.legal_actions())
            )
            counts.update(decisions=1, harmful=int(next(harms) and not all(harms)))
            piece, route = f"{view.seat} {action['piece']}", (action["from"], action["to"])
            if action["piece"] and all(route) and route[0] != route[1]:
                counts.update(moves=1, undone=int(last.get(piece) == route[::-1]))
            last[piece] = route
            state.step(action["id"])
    if not counts:
        return ["-", "-"]
    return [
        f"{counts['harmful'] / counts['decisions']:.3f}",
        f"{counts['undone'] / max(counts['moves'], 1):.3f}",
    ]


def count(names: Iterable[str], games: int) -> int:
    return min(games, GAMES_WITH_SEARCH) if NUMBERED_LEVELS[-1] in names else games


def yardsticks(game: envs.Game) -> list[str]:
    return [SCRIPT, OLDER] if pretrained.newest(game.name) else [SCRIPT]


def rivals(game: envs.Game, games: int, jobs: int) -> Grid:
    ladder, others = ["random", *NUMBERED_LEVELS], yardsticks(game)
    names = ladder + others
    pairs = [(at + 1, at) for at in range(len(ladder) - 1)]
    pairs += [(names.index(each), level) for each in others for level in (2, 5)]
    lineups = ([names[each] for each in pair] for pair in pairs)
    tallies = play([Fixture.of(game, each, count(each, games), SEED) for each in lineups], jobs)
    seated = [each for pair in pairs for each in (pair, pair[::-1])]
    scored = (row for each in tallies for row in (each.points()[:, 0], 1 - each.points()[:, 1]))
    points = np.array(list(itertools.zip_longest(*scored, fillvalue=np.nan))).T
    ratings, _ = rate(seated, points, anchor=names.index(SCRIPT))
    below = {
        names[pair[0]]: score(each) for pair, each in zip(pairs[: len(ladder) - 1], tallies, strict=False)
    }
    rows = [
        [name, f"{each.value:+.0f}", span(each.interval, 0), below.get(name, "-"), *manners(game, name)]
        for name, each in sorted(zip(names, ratings, strict=True), key=lambda pair: -pair[1].value)
    ]
    return Grid("", [game.name, "Elo", "95% interval", "v the level below", "self-harm", "back again"], rows)


def partners(game: envs.Game, games: int, jobs: int) -> Grid:
    names = [*NUMBERED_LEVELS[::-1], *yardsticks(game)[::-1], "random"]
    teams = [team for name in names for team in ([name], [name, SCRIPT])]
    tallies = play([Fixture.of(game, each, count(each, games), SEED) for each in teams], jobs)
    rows = [
        [name, score(alone), score(helped), *manners(game, name)]
        for name, alone, helped in zip(names, tallies[::2], tallies[1::2], strict=True)
    ]
    return Grid(
        "", [f"{game.name}, {game.scenario}", "success", f"with {SCRIPT}", "self-harm", "back again"], rows
    )


@app.command(help=__doc__)
def main(
    names: Annotated[
        list[str] | None, typer.Option("--game", help="Repeatable. By default, every game.")
    ] = None,
    games: Annotated[
        int, typer.Option(min=2, help=f"For each pair; {GAMES_WITH_SEARCH} at most with search.")
    ] = 1000,
    jobs: int = 1,
) -> None:
    for name in names or envs.names():
        game = scored_game(name)
        print(
            (partners if game.spec.cooperative else rivals)(game, games // 2 * 2, jobs).markdown(),
            end="\n\n",
            flush=True,
        )


if __name__ == "__main__":
    run_command(app)
