"""The `wargym` command."""

from __future__ import annotations

import typer

from . import bench
from .arena.console import run_command

app = typer.Typer(
    help="Tabletop wargames as reinforcement-learning environments.",
    no_args_is_help=True,
    add_completion=False,
)
app.command()(bench.bench)
app.command()(bench.soak)


def main() -> None:
    """The console script."""
    run_command(app)
