"""Measure agents."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from wargym import arena, envs
from wargym.arena.console import assignments, run_command
from wargym.arena.summaries import summarise_match

app = typer.Typer(help=__doc__, no_args_is_help=True, add_completion=False)


@app.callback()
def commands() -> None:
    """Measure agents."""


@app.command()
def match(
    game: str,
    agents: list[str],
    games: int = 400,
    scenario: str | None = None,
    option: list[str] | None = None,
    seed: int = 0,
    seat: str | None = None,
    greedy: bool = False,
    sprt: bool = False,
    jobs: int = 1,
    record: Path | None = None,
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    """Play agents against each other, or as a team, and score the first."""
    rules = envs.load(game, scenario, **assignments(option))
    result = arena.match(
        rules, agents, games, seed, seat, greedy, sprt=sprt, jobs=jobs, record=record, progress=True
    )
    print(json.dumps(result.to_dict()) if as_json else summarise_match(result).text())


if __name__ == "__main__":
    run_command(app)
