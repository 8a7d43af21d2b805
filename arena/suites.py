"""The wargym benchmark: every game, in every seat, against pinned opponents, on reserved seeds."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import agents, envs
from ..base.errors import check_count, pick
from ..base.outputs import PathLike
from ..envs import Game, InputError
from .pins import Pins, check_pins, read_pins
from .runner.cluster import Scheduler
from .runner.entrants import AgentLike, Roster, name_of
from .runner.fixtures import DEFAULT_TIMEOUT, Fixture, listed
from .runner.journal import Running
from .runner.provenance import command, document
from .runner.results import MatchResult, Tally
from .stats.aggregate import aggregate, task_interval
from .stats.intervals import Interval
from .stats.ratings import Estimate

MAX_RUNS = 100
ITSELF = "itself"
"""The partner in a co-operative task whose whole team is the agent."""
UNCOUNTED = "random"


@dataclass(frozen=True)
class Task:
    """The score in one seat of one scenario, against one opponent or with one partner."""

    game: str
    scenario: str
    opponent: str
    seat: str
    games: int
    score: float
    interval: Interval
    """It holds the variance between seeds, and that between runs if there are several."""
    by_run: list[float]
    runs: list[str] = dataclasses.field(default_factory=list)
    """Whose scores those are."""


@dataclass(frozen=True)
class SuiteResult:
    """The benchmark's verdict on one method."""

    agents: tuple[str, ...]
    pins: Pins
    quick: bool
    complete: bool
    """Whether every task of the suite was played. Only then do aggregates compare."""
    aggregate: Estimate
    by_game: dict[str, Estimate]
    tasks: list[Task]
    left_out: dict[str, str]
    """Why no agent played a scenario."""
    matches: list[MatchResult]
    command: str
    exact_agents: tuple[str, ...] = ()
    """What each name stood for. One that stood for several agents stays, and each match has its own."""
    points: list[tuple[str, str, Any]] = dataclasses.field(default_factory=list, repr=False, compare=False)
    """For each scenario and opponent that counts: the game, the opponent and `points[run, seed, task]`."""

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values."""
        figures = {
            "agents": list(self.agents),
            "exact_agents": list(self.exact_agents),
            "suite": {**self.pins.model_dump(), "digest": self.pins.digest},
            "quick": self.quick,
            "complete": self.complete,
            "games": sum(each.games for each in self.matches),
            "aggregate": self.aggregate.to_dict(),
            "by_game": {game: each.to_dict() for game, each in self.by_game.items()},
            "tasks": [{**dataclasses.asdict(each), "interval": list(each.interval)} for each in self.tasks],
            "left_out": self.left_out,
            "matches": [each.figures(command=False) for each in self.matches],
            "command": self.command,
        }
        return document("suite", figures)


@dataclass(frozen=True)
class _Stratum:
    """The tasks that share their seeds: one opponent on one scenario, with a fixture for each run."""

    opponent: str
    fixtures: list[Fixture]


def suite(
    agents: AgentLike | Sequence[AgentLike],
    *,
    quick: bool = False,
    games: Sequence[str] = (),
    seat: str | None = None,
    greedy: bool = False,
    pins: PathLike | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
    jobs: int = 1,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: bool = False,
    resume: bool = False,
    device: str = "cpu",
    version: int | None = None,
    scheduler: Scheduler | None = None,
) -> SuiteResult:
    """Score an agent, or several training runs of one method, on the benchmark.

    Each plays the `games` (all, by default) that it can be loaded for, in `seat` or the seats that its
    attribute `seats` names, or else in all. `version` is an older suite, and `pins` another's file.
    `out` is as for a league.
    """
    runs, pinned = listed(agents), read_pins(pins, version)
    if not pinned.games:
        raise InputError(f"{pins} pins no games; tools/pin_suite.py writes a suite's file")
    check_count("the number of agents", len(runs), MAX_RUNS)
    asked = list(dict.fromkeys(pick("game of the suite", each, pinned.games) for each in listed(games)))
    fields, left_out = _fields(runs, pinned, asked or list(pinned.games), seat)
    for name in dict.fromkeys(game.name for game, _, _ in fields):
        check_pins(name, pinned.games[name])
    roster = Roster(device)
    strata = [each for field in fields for each in _strata(pinned, quick, *field, greedy, timeout, roster)]
    fixtures = [fixture for stratum in strata for fixture in stratum.fixtures]
    tallies = Running(out, jobs, progress, resume, overwrite, scheduler).play(fixtures)
    tasks, kept, remaining = [], [], iter(tallies)
    for stratum in strata:
        found, points = _tasks(stratum.opponent, [next(remaining) for _ in stratum.fixtures])
        tasks += found
        if stratum.opponent != UNCOUNTED:
            kept.append((found[0].game, stratum.opponent, points))
    counted = [(game, points) for game, _, points in kept]
    played, names = dict.fromkeys(game for game, _ in counted), tuple(map(name_of, runs))
    flags = {"quick": quick, "game": asked, "seat": seat, "pins": pins, **fixtures[0].flags()}
    flags["suite-version"] = None if pins else pinned.version
    exact = tuple(_exact_name(name, fixtures) for name in names)
    return SuiteResult(
        agents=names,
        pins=pinned,
        quick=quick,
        complete=len(played) == len(pinned.games)
        and not left_out
        and not any(each.seat for each in fixtures),
        aggregate=aggregate(counted),
        by_game={game: aggregate([each for each in counted if each[0] == game]) for game in played},
        tasks=tasks,
        left_out=left_out,
        matches=[tally.result() for tally in tallies],
        command=command(["suite", *exact], **flags),
        exact_agents=exact,
        points=kept,
    )


def _exact_name(name: str, fixtures: Sequence[Fixture]) -> str:
    found = {each.entrants[0].exact_name for each in fixtures if each.names[0] == name}
    return found.pop() if len(found) == 1 else name


def _fields(
    runs: Sequence[AgentLike], pins: Pins, names: Sequence[str], seat: str | None
) -> tuple[list[tuple[Game, str | None, list[AgentLike]]], dict[str, str]]:
    """The runs that play each scenario in one seat or in all; and why the other scenarios are left out."""
    games = [game.unshaped() for name in names for game in pins.games[name].load(name)]
    if seat is not None:
        seat = pick("seat", seat, dict.fromkeys(name for game in games for name in game.seats))
        games = [game for game in games if seat in game.seats]
    fields, left_out = [], {}
    refusals: list[list[InputError]] = [[] for _ in runs]
    for game in games:
        by_seat: dict[str | None, list[AgentLike]] = {}
        for run, refused in zip(runs, refusals, strict=True):
            try:
                for each in _seats_of(run, game, seat):
                    by_seat.setdefault(each, []).append(run)
            except InputError as error:
                refused.append(error)
        fields += [(game, each, players) for each, players in by_seat.items()]
        if not by_seat:
            left_out[f"{game.name} ({game.scenario})"] = str(refusals[0][-1])
    for refused in refusals:
        if len(refused) == len(games):
            raise refused[0]
    return fields, left_out


def _seats_of(run: AgentLike, game: Game, seat: str | None) -> Sequence[str | None]:
    """The seats in which an agent is scored, or None for all of them together."""
    declared = listed(getattr(agents.load(run, game), "seats", None) or game.seats)
    seats = [each for each in game.seats if each in declared and seat in (None, each)]
    if not seats:
        raise InputError(f"{name_of(run)} plays only {', '.join(map(str, declared))}")
    return [None] if len(seats) == len(game.seats) else seats


def _strata(
    pins: Pins,
    quick: bool,
    game: Game,
    seat: str | None,
    runs: Sequence[AgentLike],
    greedy: bool,
    timeout: float | None,
    roster: Roster,
) -> Iterator[_Stratum]:
    pinned = pins.games[game.name]
    seeds = pinned.quick if quick else pinned.full
    others = {label: [name] for label, name in pinned.opponents.items() if len(game.seats) > 1}
    if game.spec.cooperative and seat is None:
        others[ITSELF] = []
    dropped = next(
        each.without
        for each in pinned.settings
        if envs.load(game.id, each.scenario).scenario == game.scenario
    )
    for label, other in others.items():
        if label in dropped:
            continue
        purpose = f"suite {pins.version}/{game.name}/{game.scenario}/{label}"
        flags, rounds = [greedy, *(False for _ in other)], seeds.search if label == "search" else seeds.usual
        single = [
            Fixture.of(game, [run, *other], 1, 0, seat, flags, timeout, purpose, roster) for run in runs
        ]
        yield _Stratum(
            label, [dataclasses.replace(each, games=rounds * len(each.lineups)) for each in single]
        )


def _tasks(opponent: str, tallies: Sequence[Tally]) -> tuple[list[Task], Any]:
    """A stratum's tasks, and `points[run, seed, task]`."""
    fixture = tallies[0].fixture
    game, points = fixture.game, np.array([tally.points() for tally in tallies])
    tasks = []
    for turn, lineup in enumerate(fixture.lineups):
        taken = [seat for seat, agent in zip(game.seats, lineup, strict=True) if agent == 0]
        own = points[:, :, turn]
        tasks.append(
            Task(
                game=game.name,
                scenario=game.scenario,
                opponent=opponent,
                seat="all" if opponent == ITSELF else "+".join(taken),
                games=own.size,
                score=float(own.mean()),
                interval=task_interval(own),
                by_run=own.mean(axis=1).tolist(),
                runs=[each.fixture.names[0] for each in tallies],
            )
        )
    return tasks, points
