"""`wargym bench` and `wargym soak`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table

MOST_COLUMNS = 8

GameNames = Annotated[
    list[str] | None, typer.Argument(help="Games; all of them by default", show_default=False)
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, not a table")]


def _print(rows: Sequence[dict[str, Any]], as_json: bool) -> None:
    if as_json:
        print(json.dumps(rows))
        return
    cells = [[value if isinstance(value, str) else f"{value:,}" for value in row.values()] for row in rows]
    lines = [[key.replace("_", " ") for key in rows[0]], *cells]
    # Many figures fit a terminal only one below the other.
    head, *body = lines if len(lines[0]) <= MOST_COLUMNS else zip(*lines, strict=True)
    table = Table(*head)
    for line in body:
        table.add_row(*line)
    Console(markup=False).print(table)


def bench(
    games: GameNames = None,
    scenario: Annotated[str | None, typer.Option(help="A name or a TOML file; else the default")] = None,
    seconds: Annotated[float, typer.Option(min=0.01, max=3600, help="For each measurement")] = 2.0,
    size: Annotated[int, typer.Option(help="Games in the batch")] = 1024,
    threads: int = 1,
    aec: Annotated[bool, typer.Option(help="Also time the PettingZoo loop")] = True,
    train: Annotated[bool, typer.Option(help="Also time self-play with the shipped config")] = False,
    as_json: AsJson = False,
    feed: Annotated[
        bool, typer.Option("--feed", help="Also time a GPU's training, with a free network")
    ] = False,
    device: Annotated[str, typer.Option(help="The device that --feed feeds")] = "auto",
) -> None:
    """Measure decisions a second under random legal play: with `summary` and mask, and with packed rows."""
    from . import envs
    from .arena.soak import peak_megabytes
    from .arena.speed import aec_speed, batch_speed

    rows = []
    for name in games or envs.names():
        game = envs.load(name, scenario)
        batch = batch_speed(game, seconds, size, threads)
        row = {"game": game.name, "scenario": game.scenario, "state_bytes": game.link.engine.size}
        row |= {"batch": round(batch.decisions_per_second), "peak_MB": peak_megabytes()}
        rows_too = batch_speed(game, seconds, size, threads, wall=feed, parts="summary,choices", packed=True)
        row["packed"] = round(rows_too.decisions_per_second)
        if feed:
            from .training.speed import feed_speed, python_share

            fed = feed_speed(game, 2 * seconds, size, threads, device)
            row |= {"feed": round(fed.decisions_per_second), "device": fed.device}
            shares = {**fed.shares, "python": python_share(game, fed, threads, device)}
            row |= {f"{part}_share": round(share, 3) for part, share in shares.items()}
        if aec:
            row["AEC"] = round(aec_speed(game, seconds).decisions_per_second)
        if train:
            from .training.speed import training_speed

            row["training"] = round(training_speed(game, 5 * seconds))
        rows.append(row)
    _print(rows, as_json)


def soak(
    games: GameNames = None,
    decisions: Annotated[int, typer.Option(min=1, help="For each game")] = 100_000_000,
    seed: int = 0,
    as_json: AsJson = False,
    deals: Annotated[
        int | None, typer.Option(min=1, help="Seeds dealt in each scenario; else 1 for 500 decisions")
    ] = None,
) -> None:
    """Play every scenario and variant with invariants on, and watch memory."""
    from . import envs
    from .arena.soak import soak_game

    _print(
        [
            soak_game(name, decisions, seed, deals or 1 + (decisions - 1) // 500)
            for name in games or envs.names()
        ],
        as_json,
    )
