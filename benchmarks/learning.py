"""What more compute buys in self-play, and what each of the learner's ingredients is worth.

Every run has one core and a budget of CPU time, and never meets the yardstick, `pretrained@1`. Finished runs
are kept in --runs, so several of these commands can share the work, and an interrupted one goes on.
"""

from __future__ import annotations

import itertools
import json
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from matplotlib.figure import Figure

from wargym import arena, envs, training
from wargym.arena.report.summary import with_interval
from wargym.arena.report.tables import Grid
from wargym.arena.stats.ratings import Estimate
from wargym.base.console import run_command

YARDSTICK, SEED = "pretrained@1", 1601
UNMEASURED = {"evaluation.times": 1, "evaluation.games": 2, "evaluation.final_games": 0, "belief": 0}
WITHOUT: dict[str, dict[str, Any]] = {
    "nothing": {},
    "taking luck out": {"ppo.luck_samples": 0},
    "the critic as the judge of luck": {"ppo.luck_by": "evaluation"},
    "a heavy value loss": {"ppo.value_weight": 1.0},
    "self-play: half the games against the script": {"opponents.itself": 0.5, "opponents.fixed": 0.5},
    "imitation at the start": {"ppo.imitation": 0},
    "shaping": {"options.shaping": 0},
    "Muon: Adam at a rate of 0.002": {"ppo.optimiser": "adam", "ppo.learning_rate": (2e-3, 0)},
    "sampling decisions and rows": {"ppo.keep": 1.0, "ppo.rare": 0.0},
}
Runs = Annotated[Path, typer.Option(help="Where the runs are kept.")]
Games = Annotated[int, typer.Option(min=2, help="For each score.")]

app = typer.Typer(add_completion=False, help=__doc__)


def trained(config: str, minutes: float, seed: int, changes: dict[str, Any], folder: Path) -> Path:
    facts = folder / "run.json"
    if not (facts.exists() and json.loads(facts.read_bytes())["finished"]):
        settings = training.load_config(
            config, {"core_minutes": minutes, "seed": seed, **UNMEASURED, **changes}
        )
        if not training.train(settings, out=folder, resume_or_start=True).finished:
            raise KeyboardInterrupt
    return folder


def score(game: envs.Game, run: Path, other: str | Path, games: int) -> Estimate:
    names = [run / "last.safetensors", other][: 1 if game.spec.cooperative else 2]
    result = arena.match(game, names, games, SEED)
    return Estimate(result.score, result.interval)


def decisions(run: Path) -> float:
    return float(json.loads((run / "run.json").read_bytes())["decisions"])


@app.command()
def scaling(
    config: str,
    minutes: list[float],
    scenario: Annotated[list[str] | None, typer.Option(help="To score on. Repeatable.")] = None,
    network: Annotated[str | None, typer.Option(help="In place of the config's.")] = None,
    games: Games = 4000,
    runs: Runs = Path("runs/learning"),
    plot: Annotated[Path | None, typer.Option(help="A picture to write.")] = None,
) -> None:
    """Train a config from scratch for each of these times."""
    changes = {"network": network} if network else {}
    name = "-".join([Path(config).stem, *changes.values()])
    folders = [trained(config, each, 0, changes, runs / f"{name}-{each:g}") for each in minutes]
    boards = [envs.load(training.load_config(config).game_id, each) for each in scenario or [None]]
    scores = [[score(game, run, YARDSTICK, games) for game in boards] for run in folders]
    rows = [
        [f"{spent:g}", f"{decisions(run):,.0f}", *map(with_interval, own)]
        for spent, run, own in zip(minutes, folders, scores, strict=True)
    ]
    rivals = not boards[0].spec.cooperative
    header = [
        "core-minutes",
        "decisions",
        *(f"{game.scenario}{f', v {YARDSTICK}' * rivals}" for game in boards),
    ]
    if rivals and len(rows) > 1:
        gains = (
            score(boards[0], run, before / "last.safetensors", games)
            for before, run in itertools.pairwise(folders)
        )
        rows, header = (
            [[*row, gain] for row, gain in zip(rows, ["-", *map(with_interval, gains)], strict=True)],
            [*header, "v the row above"],
        )
    print(Grid("", header, rows).markdown())
    if plot:
        axes = (figure := Figure((6, 3.2), layout="constrained")).subplots()
        for game, own in zip(boards, zip(*scores, strict=True), strict=True):
            axes.plot(minutes, [each.value for each in own], "o-", label=f"{game.name}, {game.scenario}")
            axes.fill_between(minutes, *zip(*(each.interval for each in own), strict=True), alpha=0.2)
        axes.set(
            xscale="log",
            xlabel="minutes of training on one core",
            ylabel=f"score v {YARDSTICK}" if rivals else "success",
        )
        axes.set_xticks(minutes, [f"{each:g}" for each in minutes])
        axes.minorticks_off()
        axes.grid(color="#e8e8e8")
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False)
        figure.savefig(plot, dpi=110)


@app.command()
def ingredients(
    config: str = "trench",
    minutes: float = 2,
    seeds: Annotated[int, typer.Option(min=1, help="Runs for each row.")] = 2,
    games: Games = 8000,
    runs: Runs = Path("runs/learning"),
) -> None:
    """Train a config without each of its ingredients in turn."""
    game, rows = training.load_config(config).games()[0], []
    for number, (name, changes) in enumerate(WITHOUT.items()):
        folders = [
            trained(
                config,
                minutes,
                seed,
                changes,
                runs / f"{Path(config).stem}-{minutes:g}-without-{number}-{seed}",
            )
            for seed in range(11, 11 + seeds)
        ]
        scores = [score(game, run, YARDSTICK, games).value for run in folders]
        millions = np.mean([decisions(run) for run in folders]) / 1e6
        rows.append(
            [name, f"{np.mean(scores):.3f}", ", ".join(f"{each:.3f}" for each in scores), f"{millions:.1f}"]
        )
    print(Grid("", ["without", f"v {YARDSTICK}", "by run", "million decisions"], rows).markdown())


if __name__ == "__main__":
    run_command(app)
