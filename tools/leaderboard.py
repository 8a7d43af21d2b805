"""Score every shipped agent on the suite, try to exploit the pretrained ones, and write docs/leaderboard.md.

Games and training runs are kept as they finish, so an interrupted run goes on where it stopped.
"""

from __future__ import annotations

import json
import shutil
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

from wargym import arena, envs, evaluate
from wargym.arena.pins import Pins, read_pins
from wargym.arena.report.summaries import summarise, task_grid, with_interval
from wargym.arena.report.tables import Grid
from wargym.arena.runner.provenance import weights_digest
from wargym.arena.stats.ratings import Estimate
from wargym.base.console import run_command
from wargym.base.outputs import check_new, save
from wargym.base.versions import software_versions

ROOT = Path(__file__).parent.parent
SIMULATIONS = 32
"""Of the two agents that search. At their usual budgets the page would take hours."""
EXPLOIT_DECISIONS = {"trench": 2_000_000, "fortitude": 2_000_000, "ardennes": 600_000}
EXPLOIT_GAMES = 1000
QUICK_SHARE = 50

app = typer.Typer(add_completion=False)


def trained_games(pins: Pins) -> list[str]:
    """The games that ship weights. A page that left any out would be wrong without showing it."""
    for name, pinned in pins.games.items():
        if weights_digest("pretrained", envs.load(name)) != pinned.pretrained_sha256:
            raise envs.InputError(f"the weights of {name} are not the pinned ones: run tools/pin_suite.py")
    return [name for name, pinned in pins.games.items() if pinned.pretrained_sha256]


def best_response(game: str, decisions: int, games: int, folder: Path) -> dict[str, Any]:
    """The report of `evaluate exploit` on a game's pretrained bot, with what the training cost."""
    run, report = folder / f"exploit-{game}-{decisions}", folder / f"exploit-{game}-{decisions}.json"
    if not report.exists():
        shutil.rmtree(run, ignore_errors=True)
        with redirect_stdout(sys.stderr):
            evaluate.exploit(game, "pretrained", decisions=decisions, games=games, out=run, report=[report])
    facts = json.loads((run / "run.json").read_text("utf-8"))
    if not facts["finished"]:
        # Training takes Ctrl-C as a request to stop early, which would misstate the budget.
        report.unlink()
        raise KeyboardInterrupt
    return {**json.loads(report.read_text("utf-8")), "training": facts}


def ranking(results: Sequence[arena.SuiteResult], pins: Pins) -> Grid:
    """A row for each agent, the best first."""
    rows = [
        [
            result.agents[0],
            ("quick" if result.quick else "full") + ("" if result.complete else ", in part"),
            with_interval(result.aggregate, 2),
            *(
                with_interval(result.by_game[game], 2) if game in result.by_game else "-"
                for game in pins.games
            ),
        ]
        for result in sorted(results, key=lambda each: -each.aggregate.value)
    ]
    return Grid("", ["agent", "suite", "aggregate", *pins.games], rows)


def exploitability(responses: Sequence[dict[str, Any]]) -> list[str]:
    """The section on best responses."""
    if not responses:
        return []
    rows = [
        [
            f"{each['game']} ({each['scenario']})",
            with_interval(Estimate(each["score"], each["interval"]), 2),
            f"{each['games']:,}",
            f"{each['training']['decisions']:,}",
            f"{each['training']['core_seconds']:.0f}",
        ]
        for each in responses
    ]
    header = ["game", "score against pretrained", "games", "decisions trained on", "core-seconds"]
    return [
        "## Exploitability",
        "A copy of each `pretrained` bot is trained against that bot alone, and plays it on fresh seeds. "
        "What it scores above 0.5 is a lower bound on how exploitable the bot is. The budget is small: a "
        "score near 0.5 shows only that this much training found no weakness. A co-operative game has no "
        "opponent to exploit.",
        Grid("", header, rows).markdown(),
        "\n".join(["```sh", *(each["command"] for each in responses), "```"]),
    ]


def sizes(pins: Pins) -> Grid:
    """How many seeds each game is played on."""
    rows = [
        [
            name,
            *(f"{seeds.usual} ({seeds.search})" for seeds in (each.full, each.quick)),
            str(each.simulations),
        ]
        for name, each in pins.games.items()
    ]
    return Grid("", ["game", "full: seeds a task (with search)", "quick", "simulations of search"], rows)


def page_text(
    results: Sequence[arena.SuiteResult], responses: Sequence[dict[str, Any]], pins: Pins, command: str
) -> str:
    """The whole page."""
    tasks = [
        block
        for each in results
        for block in (
            f"### {each.agents[0]}",
            task_grid(each).markdown(),
            f"```sh\n{each.command}\n```",
        )
    ]
    fullest = min(results, key=lambda each: each.quick)
    blocks = [
        "# Leaderboard",
        "The shipped agents on [the suite](benchmarking.md#the-suite). A figure is the interquartile mean of "
        "the tasks without `random`, with its 95% interval.",
        ranking(results, pins).markdown(),
        f"The agents that search have {SIMULATIONS} simulations a decision here, far fewer than by default. "
        "The quick suite plays the first few seeds of each task of the full one. This writes the page:",
        f"```sh\n{command}\n```",
        *exploitability(responses),
        "## Tasks",
        "The score against each opponent or, in a co-operative game, the success rate with each partner.",
        sizes(pins).markdown(),
        *tasks,
        "## Versions",
        f"{summarise(fullest).sources} Software: {', '.join(map(' '.join, software_versions().items()))}.",
    ]
    return "\n\n".join(blocks) + "\n"


@app.command(help=__doc__)
def main(
    quick: Annotated[
        bool, typer.Option("--quick", help="Quick suites and token exploits, as a trial.")
    ] = False,
    pins: Annotated[Path | None, typer.Option(help="The file of another suite.")] = None,
    page: Path = ROOT / "docs" / "leaderboard.md",
    saved: Annotated[Path, typer.Option(help="Holds a folder of results for each set of pins.")] = ROOT
    / "runs"
    / "leaderboard",
    jobs: int = 2,
) -> None:
    check_new(page, overwrite=True)
    pinned, command = read_pins(pins), "python tools/leaderboard.py" + " --quick" * quick
    trained, folder = trained_games(pinned), saved / pinned.digest
    entrants = [
        "random",
        "scripted",
        "pretrained",
        f"search:{SIMULATIONS}",
        f"pretrained+search:{SIMULATIONS}",
    ]
    results, responses = list[arena.SuiteResult](), list[dict[str, Any]]()
    for name in entrants:
        if trained or "pretrained" not in name:
            print(name, file=sys.stderr)
            # The full suite would take too long with search, and tell no more about `random`.
            short = quick or name not in ("scripted", "pretrained")
            out = folder / (name.replace(":", "-") + "-quick" * short)
            results.append(
                arena.suite(name, quick=short, pins=pins, out=out, overwrite=True, jobs=jobs, progress=True)
            )
            save(page, page_text(results, responses, pinned, command))
    share = QUICK_SHARE if quick else 1
    for game in trained:
        if not envs.load(game).spec.cooperative:
            decisions = EXPLOIT_DECISIONS.get(game, min(EXPLOIT_DECISIONS.values()))
            responses.append(best_response(game, decisions // share, EXPLOIT_GAMES // share, folder))
            save(page, page_text(results, responses, pinned, command))
    print(f"wrote {page}", file=sys.stderr)


if __name__ == "__main__":
    run_command(app)
