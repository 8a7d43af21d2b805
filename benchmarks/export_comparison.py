"""Plays games in Python, and again in Node from an exported package, and counts where they differ.

Every decision compares the legal actions, the action's data, the events, and the choices of `scripted` and
`pretrained`. Every tenth, and the end, also compare the position, each seat's view and situation, all the
actions' data, a level, a search, and the rolls and draws when they are given by hand.
"""

from __future__ import annotations

import json
import random
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from wargym import agents, envs
from wargym.agents import pretrained
from wargym.arena.report.tables import Grid
from wargym.base.console import run_command
from wargym.base.seeds import evaluation_seeds
from wargym.export.packages import export_js

REPLAY = Path(__file__).with_name("export_replay.mjs")
SEED, IN_FULL_EVERY, RANDOM_SHARE = 2020, 10, 0.15
Json = dict[str, Any]

app = typer.Typer(add_completion=False)


def told(game: envs.Game, events: list[envs.Event]) -> list[Json]:
    seats: dict[int | None, str] = dict(enumerate(game.seats))
    return [each.to_dict() | {"audience": seats.get(each.audience)} for each in events]


def in_full(state: envs.State) -> Json:
    views = [state.view(seat) for seat in state.game.seats]
    return {
        "position": state.to_dict(),
        "views": [view.to_dict() for view in views],
        "situations": [view.situation() for view in views],
        "actions": [view.action(action) for view in views for action in view.legal_actions()],
    }


def transcript(game: envs.Game, seed: int, decisions: int) -> Iterator[Json]:
    network = ["pretrained"] * bool(pretrained.newest(game.name))
    names, rarely = ["scripted", *network], ["random", "level:2", "+".join([*network, "search:12"])]
    bots, luck = {name: agents.load(name, game) for name in names + rarely}, random.Random(seed)
    state, opening = envs.State.deal_aloud(game, seed)
    yield {
        "scenario": game.scenario,
        "seed": str(seed),
        "events": told(game, opening),
        "chance": game.next_chance((), seed),
    }
    for number in range(decisions):
        if state.seat is None:
            break
        view, full, outcomes, chances = state.view(state.seat), number % IN_FULL_EVERY == 0, list[Any](), []
        choices = {name: bots[name].act(view, number) for name in names + rarely * full}
        action = luck.choice(view.legal_actions()) if luck.random() < RANDOM_SHARE else choices[names[-1]]
        step = {"legal": view.legal_actions(), "choices": choices, "action": view.action(action)}
        step |= {"full": in_full(state)} if full else {}
        while full and (chance := state.next_chance(action, outcomes)):
            chances.append(chance)
            outcomes.append(luck.choice(chance["outcomes"])["id"])
        events = told(game, state.apply(action, outcomes))
        yield step | {"number": number, "chances": chances, "outcomes": outcomes, "events": events}
    yield {"full": in_full(state), "returns": state.returns, "ending": state.ending}


def compare(name: str, package: Path, seeds: int, decisions: int = 10**6) -> Json:
    """For each kind of thing, how many were compared and how many differed; and the first difference."""
    games = [envs.load(name, each) for each in envs.scenarios(name)]
    command = ["node", str(REPLAY), str(package / "index.mjs")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as node:
        assert node.stdin is not None
        for number, seed in enumerate(evaluation_seeds(SEED, seeds).tolist()):
            game = games[number % len(games)]
            lines = [{"scenario": game.scenario, "catalogue": game.catalogue()}] * (number < len(games))
            for line in (*lines, *transcript(game, seed, decisions)):
                print(json.dumps(line), file=node.stdin)
        return dict(json.loads(node.communicate()[0]))


@app.command(help=__doc__)
def main(
    game: Annotated[list[str] | None, typer.Option(help="Repeatable. By default, every game.")] = None,
    seeds: Annotated[int, typer.Option(min=1, help="Games of each, over its scenarios in turn.")] = 200,
) -> None:
    rows = []
    for name in game or envs.names():
        with tempfile.TemporaryDirectory() as folder:
            export_js(name, "pretrained", folder)
            found = compare(name, Path(folder), seeds)
        typer.echo("\n".join(found["first"].values()), err=True)
        counts = found["counts"]
        bots = [counts.pop(each, [0, 0]) for each in ("scripted", "pretrained", "level", "search")]
        data = [sum(column) for column in zip(*counts.values(), strict=True)]
        rows.append([name, *(f"{wrong:,} of {total:,}" for total, wrong in (data, *bots))])
    print(Grid("", ["differences", "data", "scripted", "pretrained", "a level", "a search"], rows).markdown())


if __name__ == "__main__":
    run_command(app)
