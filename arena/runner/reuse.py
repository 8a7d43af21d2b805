"""Which saved games would come out the same if they were played again."""

from __future__ import annotations

import dataclasses
import hashlib
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from .entrants import Entrant
from .fingerprints import game_fingerprint
from .fixtures import Fixture
from .play import Outcome, Runner
from .saved_games import Saved

CHECKED_DECISIONS = 200
CHECKED_SHARE = 0.25
"""A fixture's last games are played again up to either of these, and at least one round."""


def fingerprints(fixtures: Sequence[Fixture]) -> list[str | None]:
    """For each fixture, a hash of its rules and agents. None if any of them cannot be known."""
    rules = {game: game_fingerprint(game) for game in {each.game for each in fixtures}}
    found: list[str | None] = []
    for fixture in fixtures:
        parts = [rules[fixture.game], *(each.fingerprint for each in fixture.entrants)]
        text = str([parts, fixture.timeout if _users(fixture) else None])
        found.append(None if None in parts else hashlib.sha256(text.encode()).hexdigest()[:32])
    return found


def reusable(saved: Sequence[Saved], before: list[Any], now: list[str | None]) -> tuple[list[int], list[str]]:
    """How many of each fixture's first games stand, and a line for each reason why others do not."""
    fixtures = [each.tally.fixture for each in saved]
    kept, dropped = [each.tally.games for each in saved], Counter[str]()

    def cut(number: int, games: int, reason: str) -> None:
        dropped[reason] += kept[number] - games
        kept[number] = games

    changed: set[Entrant] = set()
    for number, fixture in enumerate(fixtures):
        if now[number] is None:
            unknown = [each.name for each in fixture.entrants if each.fingerprint is None] or [
                fixture.game.id
            ]
            cut(number, 0, f"nothing shows that {unknown[0]} would play the same")
        elif len(before) != len(now):
            cut(number, 0, "an earlier release saved them, without fingerprints")
        elif before[number] != now[number]:
            cut(number, 0, "their agents, rules or timeout have changed")
        elif kept[number] and _users(fixture) and changed.isdisjoint(fixture.entrants):
            # A user's agent may also read a file, a variable or a server as it plays.
            stand_ins = tuple(each.stand_in() for each in fixture.entrants)
            runner = Runner(dataclasses.replace(fixture, entrants=stand_ins))
            if _first_to_differ(runner, _sample(saved[number])) is not None:
                changed.update(_users(fixture))
            elif (first := _first_to_differ(runner, saved[number].forfeited)) is not None:
                cut(number, first, "a game that was forfeited now goes otherwise")
    for number, fixture in enumerate(fixtures):
        if not changed.isdisjoint(fixture.entrants):
            cut(number, 0, "an agent of yours does not repeat its saved games")
    return kept, [f"playing {games:,} games again: {reason}" for reason, games in dropped.items() if games]


def _users(fixture: Fixture) -> list[Entrant]:
    return [each for each in fixture.entrants if not each.ours]


def _sample(saved: Saved) -> list[Outcome]:
    """The last games, since an agent that learns or draws its own luck has drifted furthest by then."""
    chosen, decisions = list[Outcome](), 0
    for outcome in reversed(saved.latest):
        enough = decisions >= CHECKED_DECISIONS or len(chosen) >= CHECKED_SHARE * saved.tally.games
        if enough and len(chosen) >= len(saved.tally.fixture.lineups):
            break
        chosen.append(outcome)
        decisions += len(outcome.actions)
    return chosen


def _first_to_differ(runner: Runner, outcomes: Sequence[Outcome]) -> int | None:
    for outcome in outcomes:
        [again] = runner.play_these(np.array([outcome.index]))
        if _course(again) != _course(outcome):
            return outcome.index
    return None


def _course(outcome: Outcome) -> tuple[Any, ...]:
    """A forfeit's message may hold an address or a time."""
    return list(outcome.actions), outcome.returns, outcome.forfeit and outcome.forfeit.reason
