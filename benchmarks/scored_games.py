"""The scenario on which each game's agents are told apart, and long runs of matches on it."""

from __future__ import annotations

from wargym import envs
from wargym.arena.pins import held_out
from wargym.arena.report.summary import with_interval
from wargym.arena.runner.fixtures import Fixture
from wargym.arena.runner.journal import Running
from wargym.arena.runner.results import MatchResult, Tally
from wargym.arena.stats.ratings import Estimate

HARDER = {"commandos": "generated-hard"}
"""In place of a default scenario that the better agents nearly always win."""


def scored_game(name: str) -> envs.Game:
    scenario = HARDER.get(name, envs.scenarios(name)[0])
    return envs.load(name, scenario, **held_out(scenario))


def play(fixtures: list[Fixture], jobs: int) -> list[Tally]:
    """As one run, which goes on where it was interrupted."""
    return Running(jobs=jobs, progress=True, resume=True).play(fixtures)


def match_score(result: MatchResult) -> str:
    return with_interval(Estimate(result.score, result.interval), 2)


def score(tally: Tally) -> str:
    return match_score(tally.result())
