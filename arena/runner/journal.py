"""Playing many fixtures, with every game saved as it comes, so that an interrupted run goes on."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import filelock
import platformdirs

from ... import agents
from ...base.files import check_version
from ...base.outputs import PathLike, save, writing
from ...base.versions import software_versions
from ...envs import InputError
from ..records.format import GameRecord, Result, numbered_lines, parse_line
from . import workers
from .fixtures import Fixture
from .play import Outcome, record_of
from .progress import Progress
from .provenance import agent_digest
from .results import Tally

FORMAT_VERSION = 1
PLAN, GAMES = "plan.json", "games.jsonl"
SAVED_CHUNK = 32


@dataclass(frozen=True)
class Running:
    """How a long run is carried out. None of it changes the results."""

    out: PathLike | None = None
    jobs: int = 1
    progress: bool = False
    resume: bool = False
    """Without `out`, keep the games in the user's cache folder until the run is over."""
    overwrite: bool = False
    """Start afresh if `out` holds the games of another run."""

    def play(self, fixtures: Sequence[Fixture]) -> list[Tally]:
        """Play the fixtures, apart from the games that are already saved."""
        workers.check_jobs(self.jobs)
        tallies = [Tally(each) for each in fixtures]
        with ExitStack() as stack:
            path = None
            if self.out is not None or self.resume:
                path = stack.enter_context(_journal(self.out, _plan(fixtures), self.overwrite))
                _recall(path, tallies)
            done, total = [each.games for each in tallies], sum(each.games for each in fixtures)
            bar = stack.enter_context(Progress(total, self.progress, sum(done)))
            if sum(done):
                bar.say(f"going on from {sum(done):,} of {total:,} games, saved in {path}")
            chunks = workers.play(fixtures, self.jobs, bar.advance, done, SAVED_CHUNK)
            for number, outcomes in stack.enter_context(closing(chunks)):
                if path:
                    _append(path, number, fixtures[number], outcomes)
                for outcome in outcomes:
                    tallies[number].add(outcome)
                bar.note(fixtures[number], outcomes)
        return tallies


def _plan(fixtures: Sequence[Fixture]) -> dict[str, Any]:
    """All that decides the games."""
    weights: dict[str, str | None] = {}
    for fixture in fixtures:
        for agent, name in zip(fixture.agents, fixture.names, strict=True):
            if (key := f"{fixture.game.name}: {name}") not in weights:
                # Loading it now finds a wrong name before anything is written.
                agents.load(agent, fixture.game)
                weights[key] = agent_digest(name, fixture.game)
    return {
        "format": FORMAT_VERSION,
        "agents": [each.names for each in fixtures],
        "game, scenario or options": [each.game.identity() for each in fixtures],
        "numbers of games": [each.games for each in fixtures],
        "seeds": [(each.purpose, each.seed) for each in fixtures],
        "seats or greedy play": [(each.seat, each.greedy) for each in fixtures],
        "weights or agent code": weights,
        "software versions": software_versions(),
    }


@contextmanager
def _journal(out: PathLike | None, plan: dict[str, Any], overwrite: bool) -> Iterator[Path]:
    """The file of games for a plan, which no other process writes meanwhile."""
    text = json.dumps(plan)
    scratch = (
        platformdirs.user_cache_path("wargym") / "unfinished" / hashlib.sha256(text.encode()).hexdigest()
    )
    folder = scratch if out is None else Path(out)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / PLAN).exists() and any(folder.glob("[!.]*")):
            raise InputError(f"{folder} already holds other files; name a new or empty folder")
        lock = filelock.FileLock(folder / ".lock")
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise InputError(f"another process is playing these games, into {folder}") from None
    try:
        begun = (folder / PLAN).exists()
        difference = _difference(folder, json.loads(text)) if begun else None
        if difference and not overwrite:
            raise InputError(
                f"{folder} holds games that were played with other {difference}; "
                "name another folder, or ask to overwrite"
            )
        if difference or not begun:
            (folder / GAMES).unlink(missing_ok=True)
            save(folder / ".plan", text)
            (folder / ".plan").replace(folder / PLAN)
        yield folder / GAMES
    finally:
        lock.release()
    if out is None:
        for file in folder.iterdir():
            file.unlink()
        folder.rmdir()


def _difference(folder: Path, plan: dict[str, Any]) -> str | None:
    """The first thing in which the saved plan differs."""
    try:
        saved = dict(json.loads((folder / PLAN).read_bytes()))
    except (OSError, ValueError, TypeError):
        raise InputError(f"{folder / PLAN} is damaged; name another folder") from None
    check_version(saved.get("format"), FORMAT_VERSION, str(folder / PLAN))
    return next((key for key, value in plan.items() if saved.get(key) != value), None)


def _append(path: Path, number: int, fixture: Fixture, outcomes: Sequence[Outcome]) -> None:
    with writing(path), path.open("a", encoding="utf-8", newline="\n") as file:
        for outcome in outcomes:
            place = [number, outcome.index, f"{outcome.fingerprint:x}"]
            file.write(record_of(fixture, outcome).to_json(place=place) + "\n")


def _recall(path: Path, tallies: Sequence[Tally]) -> None:
    """Count the saved games. A last line that was cut short is dropped."""
    if not path.exists():
        return
    with writing(path):
        with path.open("rb") as file:
            whole = sum(len(line) for line in file if line.endswith(b"\n"))
        os.truncate(path, whole)
    for where, line in numbered_lines(path):
        if not _count(*parse_line(line, where), tallies):
            raise InputError(f"{where} is out of place; delete it and the lines after it to go on")


def _count(record: GameRecord, data: dict[str, Any], tallies: Sequence[Tally]) -> bool:
    """Count a saved game, if it can be the next one of its fixture."""
    match data.get("place"), record.result:
        case [int(number), int(index), str(fingerprint)], Result() as result if 0 <= number < len(tallies):
            tally, game = tallies[number], tallies[number].fixture.game
        case _:
            return False
    worst, best = game.spec.returns
    if not (
        index == tally.games < tally.fixture.games
        and re.fullmatch("[0-9a-f]{1,16}", fingerprint)
        and all(worst <= each <= best for each in result.returns)
        and (result.forfeit is None or result.forfeit.seat in game.seats)
    ):
        return False
    ending = tuple(result.returns), result.ending, result.forfeit
    outcome = Outcome(index, record.seed, record.actions, *ending, int(fingerprint, 16))
    if len(result.returns) != len(game.seats) or record_of(tally.fixture, outcome) != record:
        return False
    tally.add(outcome)
    return True
