"""Measuring agents: matches, leagues, the benchmark suite, records and reports."""

from .leagues import LeagueResult, league
from .matches import match
from .records.datasets import load_arrays
from .records.format import GameRecord, make_record, read_records, replay
from .report.files import write_replay, write_report
from .runner.results import MatchResult
from .stats.intervals import Sprt
from .suites import SuiteResult, suite

__all__ = [
    "GameRecord",
    "LeagueResult",
    "MatchResult",
    "Sprt",
    "SuiteResult",
    "league",
    "load_arrays",
    "make_record",
    "match",
    "read_records",
    "replay",
    "suite",
    "write_replay",
    "write_report",
]
