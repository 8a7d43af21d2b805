"""Measure the shipped networks, and put their cards and learning curves in docs/strength.md."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Any

import sections
import typer
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from wargym import arena, envs
from wargym.agents import pretrained
from wargym.agents.networks.weights import Weights, load_weights
from wargym.arena.pins import SCRIPTED, held_out
from wargym.arena.report.summary import with_interval
from wargym.arena.report.tables import Grid
from wargym.arena.runner.provenance import weights_digest
from wargym.arena.stats.ratings import Estimate
from wargym.base.console import run_command
from wargym.base.errors import pick
from wargym.training import load_config
from wargym.training.config import Config, shipped_configs

GAMES, SEED = 4000, 1701
FEWER_GAMES = {"breakthrough": 1000, "campaign": 1000}
"""Where a game has thousands of decisions."""
FIRST = "pretrained@1"
BUDGET = {"minutes", "decisions", "core_minutes", "init", "evaluation", "game", "game_version"}

app = typer.Typer(add_completion=False)


def rules_of(weights: Weights) -> str:
    """The game that a network was trained on, in exactly that version."""
    return f"{weights.header.game}-v{weights.header.game_version}"


def stages(story: dict[str, Any] | None) -> list[dict[str, Any]]:
    """The runs that made some weights, in order."""
    return [*stages(story.get("before")), story] if story else []


def command(stage: dict[str, Any], out: str, rules: str) -> str:
    """The command of a run, from the shipped config that differs from it only in budget."""
    config = Config.model_validate(stage["config"])
    settings = config.model_dump(exclude=BUDGET)
    names = [name for name in shipped_configs() if load_config(name).model_dump(exclude=BUDGET) == settings]
    if not names:
        return f"# {out} had the config that the weights hold, in their header"
    shipped = load_config(names[0])
    changed = [
        key
        for key in ("decisions", "core_minutes", "init")
        if getattr(config, key) not in (None, getattr(shipped, key))
    ]
    flags = [f"--set {key}={getattr(config, key)}" for key in changed]
    return " ".join(["wargym train", names[0], "--out", out, f"--set game={rules}", *flags])


def training(weights: Weights) -> list[str]:
    """What each run played and spent, and the commands that repeat them."""
    runs, rows = stages(weights.header.training), []
    for number, stage in enumerate(runs, 1):
        config = Config.model_validate(stage["config"])
        shares = config.opponents.model_dump(include={"itself", "snapshots", "fixed"})
        names = {"itself": "itself", "snapshots": "its past selves", "fixed": config.opponents.agent}
        met = (f"{names[key]} {share / sum(shares.values()):.0%}" for key, share in shares.items() if share)
        scenarios = ", ".join(game.scenario for game in config.games())
        early = stage["decisions"] < (config.decisions or 0)
        kept = f" (the best weights of {config.decisions:,})" if early else ""
        spent = f"{stage['decisions']:,}{kept}", f"{stage['core_seconds'] / 3600:.2f}"
        rows.append([str(number), scenarios, ", ".join(met), *spent])
    outs = [*(stage["config"]["init"] for stage in runs[1:]), f"runs/{weights.header.game}-pretrained"]
    commands = (command(stage, out, rules_of(weights)) for stage, out in zip(runs, outs, strict=True))
    return [
        Grid("", ["Run", "Scenarios", "Played with", "Decisions", "Core-hours"], rows).markdown(),
        "\n".join(["```sh", *commands, "```"]),
    ]


def scores(rules: str, agent: str) -> Grid:
    """By scenario, against the first network and the script or, in a co-operative game, beside them."""
    rows, header = [], []
    for scenario in envs.scenarios(rules):
        game = envs.load(rules, scenario, **held_out(scenario))
        games = min(GAMES, FEWER_GAMES.get(scenario, GAMES))
        if game.spec.cooperative:
            header = ["Success", f"With {SCRIPTED}", f"{FIRST} alone"]
            lineups = [[agent], [agent, SCRIPTED], [FIRST]]
        else:
            header = [f"v {FIRST}", f"v {SCRIPTED}", f"{FIRST} v {SCRIPTED}"]
            lineups = [[agent, FIRST], [agent, SCRIPTED], [FIRST, SCRIPTED]]
        played = [arena.match(game, each, games, SEED) for each in lineups]
        if not game.spec.cooperative:
            header.append(f"As {game.seats[0]} v itself")
            played.append(arena.match(game, [agent, agent], games // 2, SEED, seat=0))
        rows.append(
            [scenario, f"{games:,}", *(with_interval(Estimate(each.score, each.interval)) for each in played)]
        )
        print(rules, *rows[-1], file=sys.stderr)
    return Grid("", ["Scenario", "Games", *header], rows)


def weights_path(name: str) -> Path:
    """The file of a game's newest network."""
    return pretrained.path(name, pretrained.newest(name))


def card(name: str, weights: Weights) -> str:
    """One game's section."""
    count, size = sum(each.size for each in weights.tensors.values()), weights_path(name).stat().st_size
    agent = f"pretrained@{pretrained.newest(name)}"
    facts = (
        f"`{agent}` has {count:,} parameters in {size / 1000:,.0f} kB. "
        f"The file's SHA-256 begins `{(weights_digest(agent, envs.load(name)) or '')[:16]}`."
    )
    return "\n\n".join([facts, *training(weights), scores(rules_of(weights), agent).markdown()])


def learning_curves(networks: dict[str, Weights]) -> Figure:
    """A panel for each game, with its runs end to end."""
    figure = Figure(figsize=(2.6 * len(networks), 2.8), layout="constrained")
    for axes, (name, weights) in zip(
        figure.subplots(1, len(networks), sharey=True), networks.items(), strict=True
    ):
        before = 0
        for stage in stages(weights.header.training):
            decisions, _, score = zip(*stage["curve"], strict=True)
            axes.plot([before + each for each in decisions], score, ".-")
            before += stage["decisions"]
        unit = "success" if envs.load(name).spec.cooperative else "v scripted"
        axes.set(title=f"{name}: {unit}", xlabel="decisions", xlim=(0, None), ylim=(0.3, 1))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.grid(color="#e8e8e8")
        axes.spines[["top", "right"]].set_visible(False)
    return figure


@app.command(help=__doc__)
def main(
    games: Annotated[list[str] | None, typer.Argument(help="Whose cards to write; by default all.")] = None,
    page: Path = sections.DOCS / "strength.md",
) -> None:
    shipped = {name: load_weights(weights_path(name)) for name in envs.names() if pretrained.newest(name)}
    names = [pick("game", each, shipped) for each in games or shipped]
    sections.check(page, *(f"{name}-card" for name in names))
    learning_curves(shipped).savefig(page.parent / "images" / "learning-curves.png", dpi=110)
    for name in names:
        sections.write(page, {f"{name}-card": card(name, shipped[name])})


if __name__ == "__main__":
    run_command(app)
