"""Score the shipped agents on the suite, and put the tables in docs/strength.md.

Games are kept as they finish, so an interrupted run goes on where it stopped.
"""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import sections
import typer

from wargym import arena, envs
from wargym.agents.spec import NAMES, NUMBERED_LEVELS
from wargym.arena.pins import PRETRAINED, Pins, read_pins
from wargym.arena.report.summaries import summarise
from wargym.arena.report.summary import with_interval
from wargym.arena.report.tables import Grid
from wargym.arena.runner.provenance import weights_digest
from wargym.base.console import run_command
from wargym.base.versions import software_versions

RANKED = [*NAMES, PRETRAINED, "ismcts:20ms"]
"""A timed agent's games are never reused, so it comes last."""
LEVELS = [*NUMBERED_LEVELS[:-2], "pretrained", "pretrained+search"]
"""The last two levels are those agents, whose games need not be played twice."""

Results = Mapping[str, arena.SuiteResult]

app = typer.Typer(add_completion=False)


def check_weights(pins: Pins) -> None:
    """A page whose `pretrained` is not the suite's would be wrong without showing it."""
    for name, pinned in pins.games.items():
        if weights_digest("pretrained", pinned.load(name)[0]) != pinned.pretrained_sha256:
            raise envs.InputError(f"the weights of {name} are not the pinned ones: run tools/pin_suite.py")


def by_game(result: arena.SuiteResult) -> list[str]:
    """A cell for each game of the suite."""
    return [
        with_interval(result.by_game[game], 2) if game in result.by_game else "-"
        for game in result.pins.games
    ]


def ranking(full: Results, pins: Pins) -> Grid:
    """A row for each agent, the best first."""
    ranked = sorted((full[name] for name in RANKED), key=lambda each: -each.aggregate.value)
    rows = [[each.exact_agents[0], with_interval(each.aggregate), *by_game(each)] for each in ranked]
    return Grid("", ["agent", "aggregate", *pins.games], rows)


def levels(full: Results, quick: Results) -> Grid:
    """A row for each level, with the quick suite beside the full one."""
    rows = [
        [f"level:{number}", with_interval(full[name].aggregate), with_interval(quick[name].aggregate)]
        for number, name in enumerate(LEVELS, 1)
    ]
    return Grid("", ["level", "aggregate", "with --quick"], rows[::-1])


def sizes(pins: Pins) -> Grid:
    """What each game is played on."""
    rows = [
        [
            name,
            ", ".join(setting.scenario for setting in each.settings),
            *(f"{seeds.usual} ({seeds.search})" for seeds in (each.full, each.quick)),
        ]
        for name, each in pins.games.items()
    ]
    return Grid("", ["game", "scenarios", "seeds a task (with search)", "with --quick"], rows)


def leaderboard(full: Results, quick: Results, pins: Pins) -> str:
    """The tables, and what they were measured with."""
    software = ", ".join(map(" ".join, software_versions().items()))
    tables = (ranking(full, pins), levels(full, quick), sizes(pins))
    sources = f"{summarise(full['scripted']).sources} Software: {software}."
    return "\n\n".join([*(each.markdown() for each in tables), sources])


@app.command(help=__doc__)
def main(
    pins: Annotated[Path | None, typer.Option(help="The file of another suite.")] = None,
    page: Path = sections.DOCS / "strength.md",
    saved: Annotated[Path, typer.Option(help="Holds a folder of results for each set of pins.")] = Path(
        "runs/leaderboard"
    ),
    jobs: int = 2,
) -> None:
    sections.check(page, "leaderboard")
    check_weights(pinned := read_pins(pins))

    def play(name: str, quick: bool) -> arena.SuiteResult:
        out = saved / pinned.digest / (name.replace(":", "-") + "-quick" * quick)
        result = arena.suite(name, quick=quick, pins=pins, out=out, overwrite=True, jobs=jobs, progress=True)
        print(result.command, with_interval(result.aggregate), file=sys.stderr)
        return result

    quick = {name: play(name, quick=True) for name in LEVELS}
    full = {name: play(name, quick=False) for name in dict.fromkeys([*LEVELS, *RANKED])}
    sections.write(page, {"leaderboard": leaderboard(full, quick, pinned)})


if __name__ == "__main__":
    run_command(app)
