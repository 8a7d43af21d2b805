"""Measuring agents: matches, leagues, the benchmark suite, records and reports."""

from .matches import match
from .records import GameRecord, make_record, read_records, replay
from .results import MatchResult
from .statistics import Sprt

__all__ = ["GameRecord", "MatchResult", "Sprt", "make_record", "match", "read_records", "replay"]
