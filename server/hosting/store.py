"""Hosted matches in SQLite. Each change is one transaction, and many processes may share the file."""

from __future__ import annotations

import hashlib
import json
import sqlite3
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import Refusal
from ..settings import Limits
from .database import Database

MARK_SEEN = "UPDATE seats SET seen = max(seen, ?) WHERE match = ? AND seat = ?"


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
    """The matches in a database."""

    def __init__(self, path: Path, limits: Limits) -> None:
        self.database, self._limits = Database(path), limits

    def _select(self, query: str, *values: Any) -> list[Any]:
        with self.database.connected() as db:
            return db.execute(query, values).fetchall()

    def _change(self, query: str, *values: Any) -> list[Any]:
        with self.database.transaction() as db:
            return db.execute(query, values).fetchall()

    def add(
        self, match: Match, opening: Move, tokens: Mapping[int, str], invitations: Mapping[int, str]
    ) -> None:
        """Keep a new match. When the file is full, old matches make room for it."""
        now, limits = time.time(), self._limits
        with self.database.transaction() as db:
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

    def advance(self, later: Match, moves: Sequence[Move], pause: bool, told: Seat | None = None) -> bool:
        """Add moves, unless someone else has moved first.

        With `pause`, the next bot waits for the pace. The seat `told` is about to be given their events.
        """
        now = time.time()
        with self.database.transaction() as db:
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
                if told:
                    db.execute(MARK_SEEN, (later.move, told.match, told.index))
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
            self._change(MARK_SEEN, move, seat.match, seat.index)

    def set_pace(self, match: str, pace: float | None) -> None:
        """Change the time between the bots' moves. None pauses them."""
        query = "UPDATE matches SET pace = ?, due = ? + ? WHERE id = ? RETURNING id"
        if not self._change(query, pace, time.time(), pace, match):
            raise Refusal(404, "there is no such match")

    def remove(self, match: str, friends: int) -> bool:
        """Forget a match, if it is over or if all its `friends` have yet to join."""
        query = (
            "DELETE FROM matches WHERE id = ?1 AND"
            " (to_act IS NULL OR (SELECT count(*) FROM seats WHERE match = ?1 AND invited) = ?2) RETURNING id"
        )
        return bool(self._change(query, match, friends))

    def claim(self, lane: str, seconds: float) -> tuple[str, int] | None:
        """Lease the match whose bot has waited longest, so that others leave it alone. Gives its move too."""
        now = time.time()
        longest = (
            "SELECT id FROM matches WHERE lane = ?1 AND due <= ?2 AND leased_until <= ?2 ORDER BY due LIMIT 1"
        )
        if not self._select(longest, lane, now):
            return None
        query = f"UPDATE matches SET leased_until = ?3 WHERE id = ({longest}) RETURNING id, move"
        return next(iter(self._change(query, lane, now, now + seconds)), None)

    def renew(self, match: str, seconds: float) -> None:
        """Extend a lease that is still held."""
        query = "UPDATE matches SET leased_until = max(leased_until, ?) WHERE id = ? AND leased_until > 0"
        self._change(query, time.time() + seconds, match)

    def stall(self, match: str, move: int, seconds: float) -> None:
        """Note that the bot failed, and leave it alone for a while; unless the match has moved on since."""
        query = "UPDATE matches SET stalled = 1, leased_until = ? WHERE id = ? AND move = ?"
        self._change(query, time.time() + seconds, match, move)
