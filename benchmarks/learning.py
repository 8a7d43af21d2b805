"""What more compute buys in self-play, and what each of the learner's ingredients is worth.

Every run has one core and a budget of CPU time, and never meets the yardstick, `pretrained@1`. Finished runs
are kept in --runs, so several of these commands can share the work, and an interrupted one goes on.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from matplotlib.figure import Figure

from wargym import arena, envs, training
from wargym.agents import pretrained
from wargym.agents.networks.weights import load_weights
from wargym.arena.report.summary import with_interval
from wargym.arena.report.tables import Grid
from wargym.arena.stats.ratings import Estimate
from wargym.base.console import run_command

YARDSTICK, SEED = "pretrained@1", 1602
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
_EVERY = {key: value for changes in WITHOUT.values() for key, value in changes.items()}
_LARGEST = ("ppo.luck_samples", "ppo.optimiser", "ppo.learning_rate")
# Most are worth less than runs differ by, so they are also left out together.
WITHOUT |= {
    "all but Muon and taking luck out": {key: value for key, value in _EVERY.items() if key not in _LARGEST},
    "all of them": _EVERY,
}
Runs = Annotated[Path, typer.Option(help="Where the runs are kept.")]
Games = Annotated[int, typer.Option(min=2, help="For each score.")]

app = typer.Typer(add_completion=False, help=__doc__)


def trained(config: str, minutes: float, seed: int, changes: dict[str, Any], folder: Path) -> Path:
    """The last weights of a run, which is made unless it is there."""
    facts = folder / "run.json"
    if not (facts.exists() and json.loads(facts.read_bytes())["finished"]):
        settings = training.load_config(
            config, {"core_minutes": minutes, "seed": seed, **UNMEASURED, **changes}
        )
        if not training.train(settings, out=folder, resume_or_start=True).finished:
            raise KeyboardInterrupt
    return folder / "last.safetensors"


def score(game: envs.Game, weights: Path, other: str | Path, games: int) -> Estimate:
    result = arena.match(game, [weights, other][: 1 if game.spec.cooperative else 2], games, SEED)
    return Estimate(result.score, result.interval)


def story(weights: Path) -> dict[str, Any]:
    return load_weights(weights).header.training


def draw(curves: dict[str, dict[float, Estimate]], unit: str, path: Path) -> None:
    axes = (figure := Figure((6, 3.2), layout="constrained")).subplots()
    for label, scores in curves.items():
        axes.plot(list(scores), [each.value for each in scores.values()], "o-", label=label)
        lows, highs = zip(*(each.interval for each in scores.values()), strict=True)
        axes.fill_between(list(scores), lows, highs, alpha=0.2)
    axes.set(xscale="log", xlabel="minutes of training on one core", ylabel=unit)
    minutes = sorted({spent for scores in curves.values() for spent in scores})
    axes.set_xticks(minutes, [f"{each:g}" for each in minutes])
    axes.minorticks_off()
    axes.grid(color="#e8e8e8")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(path, dpi=110)


@app.command()
def scaling(
    config: str,
    minutes: list[float],
    scenario: Annotated[list[str] | None, typer.Option(help="To score on. Repeatable.")] = None,
    network: Annotated[list[str] | None, typer.Option(help="In place of the config's. Repeatable.")] = None,
    shipped: Annotated[bool, typer.Option(help="Add the shipped bot, as its network's longest run.")] = False,
    games: Games = 4000,
    runs: Runs = Path("runs/learning"),
    plot: Annotated[Path | None, typer.Option(help="A picture to write.")] = None,
) -> None:
    """Train a config from scratch for each of these times."""
    settings = training.load_config(config)
    boards = [envs.load(settings.game_id, each) for each in scenario or []] or [envs.load(settings.game_id)]
    made = {
        name: {
            spent: trained(
                config, spent, 0, {"network": name}, runs / f"{Path(config).stem}-{name}-{spent:g}"
            )
            for spent in minutes
        }
        for name in network or [settings.network]
    }
    if shipped:
        path = pretrained.path(boards[0].name, pretrained.newest(boards[0].name))
        own = story(path)["config"]
        made.setdefault(own["network"], {})[own["core_minutes"]] = path
    rivals = not boards[0].spec.cooperative
    gains = rivals and max(map(len, made.values())) > 1
    rows, curves = list[list[str]](), dict[str, dict[float, Estimate]]()
    for name, series in made.items():
        for before, (spent, weights) in zip([None, *series.values()], series.items(), strict=False):
            scores = [score(game, weights, YARDSTICK, games) for game in boards]
            for game, each in zip(boards, scores, strict=True):
                curves.setdefault(f"{name}: {game.name}, {game.scenario}", {})[spent] = each
            millions = story(weights)["decisions"] / 1e6
            rows.append([name, f"{spent:g}", f"{millions:,.1f}", *map(with_interval, scores)])
            if gains:
                rows[-1].append(with_interval(score(boards[0], weights, before, games)) if before else "-")
    scored = [f"{game.scenario}{f', v {YARDSTICK}' * rivals}" for game in boards]
    header = ["network", "core-minutes", "million decisions", *scored, *["v the row above"] * gains]
    print(Grid("", header, rows).markdown())
    if plot:
        draw(curves, f"score v {YARDSTICK}" if rivals else "success", plot)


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
        made = [
            trained(
                config,
                minutes,
                seed,
                changes,
                runs / f"{Path(config).stem}-{minutes:g}-without-{number}-{seed}",
            )
            for seed in range(11, 11 + seeds)
        ]
        scores = [score(game, each, YARDSTICK, games).value for each in made]
        millions = np.mean([story(each)["decisions"] for each in made]) / 1e6
        rows.append(
            [name, f"{np.mean(scores):.3f}", ", ".join(f"{each:.3f}" for each in scores), f"{millions:.1f}"]
        )
    print(Grid("", ["without", f"v {YARDSTICK}", "by run", "million decisions"], rows).markdown())


if __name__ == "__main__":
    run_command(app)
