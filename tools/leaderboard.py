"""Score the shipped agents on the suite, and put the tables in docs/strength.md.

It takes many core-hours, so each agent's points in each game are kept in --points, and only what is missing
there is played.
"""

from __future__ import annotations

import json
import sys
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import sections
import typer

from wargym import arena, envs
from wargym.agents.handicap import Handicap
from wargym.agents.levels import Level
from wargym.agents.loading import exact_name
from wargym.agents.search.settings import searches_of
from wargym.agents.spec import NAMES, NUMBERED_LEVELS, AgentSpec
from wargym.arena.pins import PRETRAINED, Pins, read_pins
from wargym.arena.report.summary import with_interval
from wargym.arena.report.tables import Grid
from wargym.arena.runner.provenance import weights_digest
from wargym.arena.stats.aggregate import Strata, aggregate, paired_gain
from wargym.arena.stats.ratings import Estimate
from wargym.base.console import run_command
from wargym.base.errors import pick
from wargym.base.files import check_version, parse_json, read_text
from wargym.base.outputs import save
from wargym.base.versions import software_versions

FORMAT_VERSION = 1
POINTS = Path(__file__).parent.parent / "benchmarks" / "leaderboard.json"
RANKED = [*NAMES, PRETRAINED, "ismcts:20ms"]
LEVELS = list(NUMBERED_LEVELS)

app = typer.Typer(add_completion=False)


def entrants() -> list[str]:
    """Every agent on the page."""
    return list(dict.fromkeys([*LEVELS, *RANKED]))


def played_as(agent: str, game: envs.Game) -> str:
    """The ranked agent that a level is in this game, if any, so that its games are not played twice."""
    if agent not in LEVELS:
        return agent
    ladder, level = AgentSpec.parse(agent).level_in(game)
    newest, search = max(searches_of(game.name).items())
    same: dict[Level, str] = {Handicap(): "pretrained"}
    if ladder.search == newest:
        same[search.with_network.simulations] = "pretrained+search"
    return same.get(level, agent) if ladder.network else agent


class Board:
    """The points that agents have scored. A task's are a digit for each seed: 0 lost, 1 drawn, 2 won."""

    def __init__(self, pins: Pins, path: Path) -> None:
        self.pins, self._path = pins, path
        self._games = {name: each.load(name)[0] for name, each in pins.games.items()}
        self._entries = self._read()

    def _read(self) -> dict[str, Any]:
        data = parse_json(read_text(self._path), str(self._path)) if self._path.exists() else {"entries": {}}
        check_version(data.get("format", FORMAT_VERSION), FORMAT_VERSION, str(self._path))
        return dict(data["entries"])

    def name(self, agent: str) -> str:
        """The agent's name with its numbers, if they are the same in every game."""
        names = {exact_name(agent, game) for game in self._games.values()}
        return names.pop() if len(names) == 1 else agent

    def _key(self, agent: str, game: str) -> str:
        return f"{played_as(agent, self._games[game])} {game}"

    def _exactly(self, agent: str, game: str) -> str:
        name = exact_name(played_as(agent, self._games[game]), self._games[game])
        return f"{name} {self.pins.version}/{self.pins.games[game].digest}"

    def has(self, agent: str, game: str) -> bool:
        """Whether that agent has played that game, as it is pinned now."""
        return bool(self._entries.get(self._key(agent, game), {}).get("played") == self._exactly(agent, game))

    def add(self, agent: str, game: str, result: arena.SuiteResult) -> None:
        """Keep one game's result in place of its last, beside any that another command has kept meanwhile."""
        strata = [
            [opponent, *("".join(f"{2 * each:.0f}" for each in task) for task in points[0].T)]
            for _, opponent, points in result.points
        ]
        entry = {"played": self._exactly(agent, game), "software": software_versions(), "strata": strata}
        self._entries = {**self._read(), self._key(agent, game): entry}
        lines = ",\n".join(
            f"{json.dumps(key)}: {json.dumps(self._entries[key])}" for key in sorted(self._entries)
        )
        save(self._path, f'{{"format": {FORMAT_VERSION}, "entries": {{\n{lines}\n}}}}\n')

    def strata(self, agent: str, *games: str, quick: bool = False) -> Strata:
        """The points in these games, or in all."""
        strata = []
        for game in games or self.pins.games:
            seeds = self.pins.games[game].quick if quick else self.pins.games[game].full
            for opponent, *tasks in self._entries[self._key(agent, game)]["strata"]:
                points = np.array([list(map(int, each)) for each in tasks]).T[None] / 2
                strata.append((game, points[:, : seeds.search if opponent == "search" else seeds.usual]))
        return strata

    def score(self, agent: str, *games: str) -> Estimate:
        """The aggregate of these games, or of all."""
        return aggregate(self.strata(agent, *games))

    def software(self) -> str:
        """All that played the games."""
        shown = (self._entries[self._key(agent, game)] for agent in entrants() for game in self.pins.games)
        return ", ".join(dict.fromkeys(" ".join(pair) for each in shown for pair in each["software"].items()))


def check_weights(pins: Pins) -> None:
    """A page whose `pretrained` is not the suite's would be wrong without showing it."""
    for name, pinned in pins.games.items():
        if weights_digest("pretrained", pinned.load(name)[0]) != pinned.pretrained_sha256:
            raise envs.InputError(f"the weights of {name} are not the pinned ones: run tools/pin_suite.py")


def ranking(board: Board) -> Grid:
    """A row for each agent, the best first."""
    scores, games = {name: board.score(name) for name in RANKED}, board.pins.games
    rows = [
        [
            board.name(name),
            with_interval(score),
            *(with_interval(board.score(name, each), 2) for each in games),
        ]
        for name, score in sorted(scores.items(), key=lambda pair: -pair[1].value)
    ]
    return Grid("", ["agent", "aggregate", *games], rows)


def levels(board: Board) -> Grid:
    """A row for each level, with the quick suite beside the full one."""
    quick = [board.strata(name, quick=True) for name in LEVELS]
    gains = ["-", *(with_interval(paired_gain(upper, lower)) for lower, upper in pairwise(quick))]
    rows = [
        [name, with_interval(board.score(name)), with_interval(aggregate(strata)), gain]
        for name, strata, gain in zip(LEVELS, quick, gains, strict=True)
    ]
    return Grid("", ["level", "aggregate", "with --quick", "its gain on the level below"], rows[::-1])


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


def leaderboard(board: Board) -> str:
    """The tables, and what they were measured with."""
    pins = board.pins
    sources = f"{pins.sources(pins.games)} Software: {board.software()}."
    return "\n\n".join([*(each.markdown() for each in (ranking(board), levels(board), sizes(pins))), sources])


@app.command(help=__doc__)
def main(
    pins: Annotated[Path | None, typer.Option(help="The file of another suite.")] = None,
    page: Path = sections.DOCS / "strength.md",
    points: Path = POINTS,
    agents: Annotated[list[str] | None, typer.Option("--agent", help="Play only these now.")] = None,
    games: Annotated[list[str] | None, typer.Option("--game", help="Play only these now.")] = None,
    jobs: int = 2,
) -> None:
    sections.check(page, "leaderboard")
    pinned, names = read_pins(pins), entrants()
    check_weights(pinned)
    board, asked = Board(pinned, points), [pick("game", each, pinned.games) for each in games or pinned.games]
    for agent in [pick("agent", each, names) for each in agents or names]:
        for game in (each for each in asked if not board.has(agent, each)):
            result = arena.suite(agent, games=[game], pins=pins, jobs=jobs, progress=True, resume=True)
            board.add(agent, game, result)
            print(result.command, with_interval(result.aggregate), file=sys.stderr)
    if all(board.has(agent, game) for agent in names for game in pinned.games):
        sections.write(page, {"leaderboard": leaderboard(board)})
    else:
        print(f"{page} is left as it was until every agent has played every game", file=sys.stderr)


if __name__ == "__main__":
    run_command(app)
