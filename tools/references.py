"""Remake a reference: train its runs, score them on the suite, and write its file and the manual's table.

What is finished is kept, so an interrupted command goes on. A game that is not named keeps its results.
"""

from __future__ import annotations

import json
import shutil
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import sections
import typer

from wargym import arena, training
from wargym.arena.comparisons import ALL
from wargym.arena.methods import REFERENCES, measure, read_method
from wargym.arena.pins import read_pins
from wargym.arena.report.summary import with_interval
from wargym.arena.report.tables import Grid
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


def table(folder: Path, pins: Path | None) -> Grid:
    """A row for each reference in the folder that was measured on this suite."""
    pinned, rows = read_pins(pins), []
    for name, reference in METHODS.items():
        if (path := folder / f"{name}.json").exists() and read_method(path).suite == pinned.digest:
            found = arena.compare({name: str(path)}, pins=pins).iqm[name]
            whole = found.get(ALL) if set(found) > set(pinned.games) else None
            scores = (
                with_interval(each, 2) if each else "-" for each in (whole, *map(found.get, pinned.games))
            )
            rows.append([name, str(reference.seeds), f"{reference.decisions:,}", *scores])
    return Grid("", ["reference", "runs a game", "decisions a run", "aggregate", *pinned.games], rows)


@app.command(help=__doc__)
def main(
    method: Annotated[str, typer.Argument(help=" or ".join(METHODS))],
    games: Annotated[list[str] | None, typer.Argument(help="By default, all of the suite's.")] = None,
    runs: Path = Path("runs/references"),
    folder: Annotated[Path, typer.Option(help="Where the references' files are.")] = REFERENCES,
    pins: Annotated[Path | None, typer.Option(help="The file of another suite.")] = None,
    page: Path = sections.DOCS / "strength.md",
    jobs: int = 1,
) -> None:
    sections.check(page, "references")
    reference, pinned = METHODS[method := pick("method", method, METHODS)], read_pins(pins)
    path = folder / f"{method}.json"
    for game in [pick("game", each, pinned.games) for each in games or pinned.games]:
        settings = {
            "game": f"{game}-v{pinned.games[game].version}",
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
        found = measure(method, folders, games=[game], pins=pins, jobs=jobs, progress=True, resume=True)
        before = read_method(path) if path.exists() else found
        kept = {**(before.games if before.suite == found.suite else {}), **found.games}
        path.parent.mkdir(parents=True, exist_ok=True)
        save(
            path,
            found.model_copy(
                update={"games": kept, "command": f"python tools/references.py {method}"}
            ).to_json(),
        )
        sections.write(page, {"references": table(folder, pins).markdown()})


if __name__ == "__main__":
    run_command(app)
