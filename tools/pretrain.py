"""Remake a game's shipped network: train the runs on its model card, each from the one before.

What is finished is kept, so an interrupted command goes on.
"""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer
from model_cards import rules_of, weights_path

from wargym import envs, training
from wargym.agents import pretrained
from wargym.agents.networks.weights import load_weights
from wargym.base.console import assignments, run_command
from wargym.base.errors import pick

app = typer.Typer(add_completion=False)


def configs(last: str) -> list[str]:
    """A shipped config, after those that it goes on from. A run's folder has its config's name."""
    init = training.load_config(last).init
    return [*configs(Path(init).name), last] if init else [last]


@app.command(help=__doc__)
def main(
    game: str,
    runs: Annotated[Path, typer.Option(help="Where the runs' folders go.")] = Path("runs"),
    settings: Annotated[list[str] | None, typer.Option("--set", help="key=value, for every run.")] = None,
) -> None:
    game = pick("game", game, [name for name in envs.names() if pretrained.newest(name)])
    overrides = {"game": rules_of(load_weights(weights_path(game))), **assignments(settings)}
    for name in configs(f"{game}-pretrained"):
        result = training.train(training.load_config(name, overrides), out=runs / name, resume_or_start=True)
        if result.signal or not result.finished:
            raise KeyboardInterrupt
        overrides["init"] = result.folder.as_posix()


if __name__ == "__main__":
    run_command(app)
