"""Remake a reference: train its runs, score them on the suite, and write its file in arena/references/.

What is finished is kept, so an interrupted command goes on. A game that is not named keeps its results.
"""

from __future__ import annotations

import json
import shutil
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from wargym import training
from wargym.arena.methods import REFERENCES, measure, read_method
from wargym.arena.pins import read_pins
from wargym.base.console import run_command
from wargym.base.errors import pick
from wargym.base.outputs import save


class Reference(NamedTuple):
    config: str
    """The pattern of a shipped config's name."""
    seeds: int
    decisions: int


METHODS = {"ppo": Reference("{}", 5, 5_000_000), "maskable-ppo": Reference("{}-maskable", 3, 2_000_000)}
SCENARIOS = {"commandos": "generated-hard"}
"""In place of the config's: most of that game's tasks are other missions than its default."""

app = typer.Typer(add_completion=False)


def trained(config: str, settings: dict[str, Any], folder: Path) -> str:
    facts = folder / "run.json"
    if not (facts.exists() and json.loads(facts.read_bytes())["score"] is not None):
        shutil.rmtree(folder, ignore_errors=True)
        if not training.train(training.load_config(config, settings), out=folder).finished:
            raise KeyboardInterrupt
    return folder.as_posix()


@app.command(help=__doc__)
def main(
    method: Annotated[str, typer.Argument(help=" or ".join(METHODS))],
    games: Annotated[list[str] | None, typer.Argument(help="By default, all of the suite's.")] = None,
    runs: Path = Path("runs/references"),
    file: Annotated[Path | None, typer.Option(help="By default, the shipped one.")] = None,
    jobs: int = 1,
) -> None:
    reference, pins = METHODS[method := pick("method", method, METHODS)], read_pins()
    path = file or REFERENCES / f"{method}.json"
    for game in [pick("game", each, pins.games) for each in games or pins.games]:
        settings = {
            "game": f"{game}-v{pins.games[game].version}",
            "decisions": reference.decisions,
            "seat": None,
        }
        settings |= {"evaluation.games": 200, "evaluation.final_games": 0}
        settings |= {"scenario": SCENARIOS[game]} if game in SCENARIOS else {}
        folders = [
            trained(
                reference.config.format(game), settings | {"seed": seed}, runs / method / f"{game}-{seed}"
            )
            for seed in range(1, reference.seeds + 1)
        ]
        found = measure(method, folders, games=[game], jobs=jobs, progress=True, resume=True)
        before = read_method(path) if path.exists() else found
        kept = {**(before.games if before.suite == found.suite else {}), **found.games}
        path.parent.mkdir(parents=True, exist_ok=True)
        save(
            path,
            found.model_copy(
                update={"games": kept, "command": f"python tools/references.py {method}"}
            ).to_json(),
        )


if __name__ == "__main__":
    run_command(app)
