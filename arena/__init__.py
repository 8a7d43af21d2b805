"""Measuring agents: matches, leagues, the benchmark suite, records and reports."""

from .datasets import load_arrays
from .leagues import LeagueResult, league
from .matches import match
from .records import GameRecord, make_record, read_records, replay
from .reports import write_replay, write_report
from .results import MatchResult
from .statistics import Sprt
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
