"""How often strong play takes each kind of action, and reaches each ending, in each scenario."""

from __future__ import annotations

import tempfile
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from wargym import arena, envs
from wargym.arena.report.tables import Grid
from wargym.base.console import assignments, run_command

SEED = 7301

app = typer.Typer(add_completion=False)


def tables(game: envs.Game, agent: str, games: int, seed: int, jobs: int) -> list[Grid]:
    offered, taken, used = Counter[str](), Counter[str](), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        # With the first seat fixed, every game has a seed of its own.
        team, seat = ([agent], None) if game.spec.cooperative else ([agent] * len(game.seats), 0)
        path = Path(folder) / "games.jsonl"
        result = arena.match(game, team, games, seed, seat, record=path, jobs=jobs, progress=True)
        for record in arena.read_records(path):
            kinds = []
            for moment in arena.replay(record, events=False):
                if moment.action is not None and moment.state.seat is not None:
                    view = moment.state.view(moment.state.seat)
                    offered.update(
                        {view.action(each, preview=False)["kind"] for each in view.legal_actions()}
                    )
                    kinds.append(view.action(moment.action, preview=False)["kind"])
            taken.update(kinds)
            used.update(set(kinds))
    actions = [
        [kind, f"{count:,}", f"{taken[kind]:,}", f"{taken[kind] / count:.3f}", f"{used[kind] / games:.3f}"]
        for kind, count in offered.most_common()
    ]
    endings = [[name, f"{result.endings.get(name, 0) / games:.3f}"] for name in game.endings]
    who = "the team succeeds" if game.spec.cooperative else f"{game.seats[0]} wins"
    low, high = result.interval
    score = f"{who} {result.score:.3f} ({low:.3f} to {high:.3f})"
    title = f"{game.id}, {game.scenario}: {games:,} games of {agent}; {score}"
    return [
        Grid(title, ["action", "offered", "taken", "share of offers", "share of games"], actions),
        Grid("", ["ending", "share of games"], endings),
    ]


@app.command(help=__doc__)
def main(
    names: Annotated[list[str] | None, typer.Argument(help="Games; by default all.")] = None,
    scenario: Annotated[list[str] | None, typer.Option(help="Repeatable. By default, every one.")] = None,
    option: Annotated[list[str] | None, typer.Option(help="A game option, as key=value.")] = None,
    agent: Annotated[str, typer.Option(help="It plays every seat.")] = "pretrained",
    games: Annotated[int, typer.Option(min=1, help="For each scenario.")] = 200,
    seed: int = SEED,
    jobs: int = 1,
) -> None:
    for name in names or envs.names():
        for each in scenario or envs.scenarios(name):
            for table in tables(envs.load(name, each, **assignments(option)), agent, games, seed, jobs):
                print(f"{table.title}\n\n{table.markdown()}\n".lstrip(), flush=True)


if __name__ == "__main__":
    run_command(app)
