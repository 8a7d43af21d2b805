"""Hosted matches in SQLite. Each change is one transaction, and many processes may share the file."""

from __future__ import annotations

import hashlib
import json
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from ...base.files import check_version
from ...envs import InputError
from ..errors import Refusal, log
from ..settings import Limits

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"wgym")
BUSY_SECONDS = 10.0
TABLES = f"""
BEGIN;
CREATE TABLE matches (
    id TEXT PRIMARY KEY, rules TEXT NOT NULL, players TEXT NOT NULL, seed INTEGER NOT NULL,
    move INTEGER NOT NULL, to_act INTEGER, pace REAL, touched REAL NOT NULL,
    lane TEXT, due REAL, leased_until REAL NOT NULL DEFAULT 0, stalled INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL
);
CREATE INDEX bots_to_act ON matches (lane, due) WHERE lane IS NOT NULL;
CREATE TABLE seats (
    match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE, seat INTEGER NOT NULL,
    secret TEXT NOT NULL, invited INTEGER NOT NULL, seen INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match, seat)
) WITHOUT ROWID;
CREATE TABLE moves (
    match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE, number INTEGER NOT NULL,
    seat INTEGER, action INTEGER, events TEXT NOT NULL,
    PRIMARY KEY (match, number)
) WITHOUT ROWID;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


@dataclass(frozen=True)
class Move:
    """One decision and its events. Move 0 is the set-up, and has no seat or action."""

    number: int
    seat: int | None
    action: int | None
    events: list[dict[str, Any]]


@dataclass(frozen=True)
class Match:
    """A match as it was when it was read."""

    id: str
    rules: dict[str, Any]
    players: list[str]
    seed: int
    move: int
    to_act: int | None
    state: str
    lane: str | None
    """Which threads play the bot to act; None unless a bot is to act."""
    pace: float | None
    stalled: bool = False


@dataclass(frozen=True)
class Seat:
    """What a token stands for."""

    match: str
    index: int
    seen: int


def _digest(secret: str) -> str:
    """Tokens are stored only as hashes."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _add_moves(db: sqlite3.Connection, match: str, moves: Sequence[Move]) -> None:
    rows = [(match, move.number, move.seat, move.action, json.dumps(move.events)) for move in moves]
    db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", rows)


class Store:
    """The file of matches. Each thread has its own connection."""

    def __init__(self, path: Path, limits: Limits) -> None:
        self._path, self._limits = path, limits
        self._local = threading.local()
        # SQLite makes a second writer sleep and retry; within a process, a lock hands over at once.
        self._writing = threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)
            with FileLock(f"{path}.lock"):
                self._prepare()
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"cannot keep matches in {path}: {error}") from None

    def _prepare(self) -> None:
        db = self._connection()
        if not db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            db.execute("PRAGMA journal_mode = WAL")
            db.executescript(TABLES)
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise InputError(f"{self._path} is another program's database; choose another file")
        check_version(db.execute("PRAGMA user_version").fetchone()[0], FORMAT_VERSION, str(self._path))

    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "db"):
            db = sqlite3.connect(self._path, BUSY_SECONDS, isolation_level=None)
            db.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL")
            self._local.db = db
        return self._local.db

    @contextmanager
    def _available(self) -> Iterator[sqlite3.Connection]:
        try:
            yield self._connection()
        except sqlite3.DatabaseError as error:
            log.error("%s: %s", self._path, error)
            raise Refusal(503, "the matches cannot be reached just now; nothing has changed") from None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._available() as db, self._writing, db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    def _select(self, query: str, *values: Any) -> list[Any]:
        with self._available() as db:
            return db.execute(query, values).fetchall()

    def _change(self, query: str, *values: Any) -> list[Any]:
        with self._transaction() as db:
            return db.execute(query, values).fetchall()

    def add(
        self, match: Match, opening: Move, tokens: Mapping[int, str], invitations: Mapping[int, str]
    ) -> None:
        """Keep a new match. When the file is full, old matches make room for it."""
        now, limits = time.time(), self._limits
        with self._transaction() as db:
            if (excess := db.execute("SELECT count(*) FROM matches").fetchone()[0] + 1 - limits.matches) > 0:
                dropped = db.execute(
                    "DELETE FROM matches WHERE id IN (SELECT id FROM matches"
                    " WHERE touched <= iif(to_act IS NULL, ?, ?) ORDER BY touched LIMIT ?)",
                    (now - limits.keep_finished_seconds, now - limits.keep_idle_seconds, excess),
                )
                if dropped.rowcount < excess:
                    raise Refusal(503, f"the limit of {limits.matches} matches is reached")
            fixed = (match.id, json.dumps(match.rules), json.dumps(match.players), match.seed)
            due = None if match.pace is None else now
            db.execute(
                "INSERT INTO matches"
                " (id, rules, players, seed, move, to_act, state, lane, pace, due, touched)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (*fixed, match.move, match.to_act, match.state, match.lane, match.pace, due, now),
            )
            for seat, secret in {**tokens, **invitations}.items():
                row = (match.id, seat, _digest(secret), seat in invitations)
                db.execute("INSERT INTO seats (match, seat, secret, invited) VALUES (?, ?, ?, ?)", row)
            _add_moves(db, match.id, [opening])

    def advance(self, later: Match, moves: Sequence[Move], pause: bool) -> bool:
        """Add moves, unless someone else has moved first. With `pause`, the next bot waits for the pace."""
        now = time.time()
        with self._transaction() as db:
            changed = db.execute(
                "UPDATE matches SET move = ?, to_act = ?, state = ?, lane = ?, due = ? + pace * ?,"
                " touched = ?, leased_until = 0, stalled = 0 WHERE id = ? AND move = ?",
                (
                    later.move,
                    later.to_act,
                    later.state,
                    later.lane,
                    now,
                    pause,
                    now,
                    later.id,
                    moves[0].number,
                ),
            ).rowcount
            if changed:
                _add_moves(db, later.id, moves)
            return bool(changed)

    def match(self, match: str) -> Match:
        """A match as it stands."""
        columns = "rules, players, seed, move, to_act, state, lane, pace, stalled"
        for rules, players, *rest in self._select(f"SELECT {columns} FROM matches WHERE id = ?", match):
            return Match(match, json.loads(rules), json.loads(players), *rest)
        raise Refusal(404, "there is no such match")

    def progress(self, match: str) -> tuple[int, int | None]:
        """A match's move number and its seat to act, without the cost of reading its state."""
        for move, to_act in self._select("SELECT move, to_act FROM matches WHERE id = ?", match):
            return move, to_act
        raise Refusal(404, "there is no such match")

    def moves(self, match: str, first: int, stop: int) -> list[Move]:
        """The moves from `first` up to `stop`."""
        query = "SELECT number, seat, action, events FROM moves WHERE match = ? AND number BETWEEN ? AND ?"
        rows = self._select(f"{query} ORDER BY number", match, first, stop - 1)
        return [Move(number, seat, action, json.loads(events)) for number, seat, action, events in rows]

    def seat(self, match: str, token: str) -> Seat:
        """The seat that a token holds."""
        query = "SELECT seat, seen FROM seats WHERE match = ? AND secret = ? AND NOT invited"
        for index, seen in self._select(query, match, _digest(token)):
            return Seat(match, index, seen)
        self.progress(match)
        raise Refusal(403, "X-Seat-Token: this is not the token of a seat in this match")

    def invited(self, match: str) -> list[int]:
        """The seats whose invitations are unused."""
        return [seat for (seat,) in self._select("SELECT seat FROM seats WHERE match = ? AND invited", match)]

    def join(self, match: str, invitation: str, token: str) -> int:
        """Trade an invitation for a token, once, and give its seat."""
        query = "UPDATE seats SET secret = ?, invited = 0 WHERE match = ? AND secret = ? AND invited"
        for (seat,) in self._change(f"{query} RETURNING seat", _digest(token), match, _digest(invitation)):
            return int(seat)
        self.progress(match)
        raise Refusal(403, "invitation: it is wrong, or someone has already used it")

    def mark_seen(self, seat: Seat, move: int) -> None:
        """Note that a seat has been given the events before this move."""
        if move > seat.seen:
            query = "UPDATE seats SET seen = max(seen, ?) WHERE match = ? AND seat = ?"
            self._change(query, move, seat.match, seat.index)

    def set_pace(self, match: str, pace: float | None) -> None:
        """Change the time between the bots' moves. None pauses them."""
        self._change("UPDATE matches SET pace = ?, due = ? + ? WHERE id = ?", pace, time.time(), pace, match)

    def remove(self, match: str) -> None:
        """Forget a match."""
        self._change("DELETE FROM matches WHERE id = ?", match)

    def claim(self, lane: str, seconds: float) -> str | None:
        """Lease the match whose bot has waited longest, so that other workers leave it alone."""
        now = time.time()
        longest = (
            "SELECT id FROM matches WHERE lane = ?1 AND due <= ?2 AND leased_until <= ?2 ORDER BY due LIMIT 1"
        )
        if not self._select(longest, lane, now):
            return None
        query = f"UPDATE matches SET leased_until = ?3 WHERE id = ({longest}) RETURNING id"
        return next((match for (match,) in self._change(query, lane, now, now + seconds)), None)

    def renew(self, match: str, seconds: float) -> None:
        """Extend a lease that is still held."""
        query = "UPDATE matches SET leased_until = max(leased_until, ?) WHERE id = ? AND leased_until > 0"
        self._change(query, time.time() + seconds, match)

    def stall(self, match: str, seconds: float) -> None:
        """Note that the bot failed, and leave it alone for a while."""
        query = "UPDATE matches SET stalled = 1, leased_until = ? WHERE id = ?"
        self._change(query, time.time() + seconds, match)
