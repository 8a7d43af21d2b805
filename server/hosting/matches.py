"""The referee of hosted matches: who may see and do what."""

from __future__ import annotations

import dataclasses
import json
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ...agents.lineup import Lineup
from ...arena.records.format import Result, make_record
from ...base.errors import pick
from ...envs import Game, IllegalAction, InputError, State
from ..answers import open_events, seat_answer
from ..errors import Refusal, log, naming
from ..models import MatchRequest
from ..offers import Offers
from ..players import FRIEND, HUMAN, bot_seeds
from .store import Match, Move, Seat, Store

QUICK, SLOW = "quick", "slow"
BURST_SECONDS = 0.05
"""How long a bot keeps playing one match before it saves, and gives the others a turn."""


def _new_secret() -> str:
    return secrets.token_urlsafe(24)


def _public(move: Move) -> bool:
    return any(event["audience"] is None for event in move.events)


@dataclasses.dataclass(frozen=True)
class Snapshot:
    """All that is needed to tell a seat of its match, with no further reading."""

    match: Match
    state: State
    moves: list[Move]
    invited: list[int]

    def answer(self, seat: Seat, picture: bool) -> dict[str, Any]:
        """What this seat may know of it."""
        match, view = self.match, self.state.view(seat.index)
        seats = view.game.seats
        events = [
            {key: value for key, value in event.items() if key != "audience"}
            | {"move": move.number, "by": None if move.seat is None else seats[move.seat]}
            for move in self.moves
            for event in move.events
            if event["audience"] in (None, seats[seat.index])
        ]
        return {
            "id": match.id,
            "game": view.game.name,
            "game_version": view.game.spec.version,
            "scenario": view.game.scenario,
            "players": dict(zip(seats, match.players, strict=True)),
            "invited": [seats[index] for index in self.invited],
            "move": match.move,
            "pace": match.pace,
            "stalled": bool(match.stalled),
            **seat_answer(view, picture),
            "events": events,
        }


class Matches:
    """Hosted matches. It keeps nothing in memory, so any worker can serve any request."""

    def __init__(self, offers: Offers, store: Store) -> None:
        self._offers = offers
        self.store = store

    def create(self, request: MatchRequest) -> dict[str, Any]:
        """Start a match, and hand out its tokens and invitations."""
        game = self._offers.game(request.game, request.scenario, request.options)
        with naming("seats"):
            players = self._seated(game, request.seats)
        if FRIEND in players and request.seed is not None:
            raise InputError("seed: whoever knows it knows every secret, so a match with a friend takes none")
        seed = secrets.randbits(63) if request.seed is None else request.seed
        state, events = State.deal_aloud(game, seed)
        match = Match(
            id=secrets.token_hex(8),
            rules={**game.identity(), "scenario": game.scenario},
            players=players,
            seed=seed,
            move=1,
            to_act=state.seat,
            state=state.to_json(),
            lane=self._lane(players, state),
            pace=request.pace,
        )
        only_bots = HUMAN not in players and FRIEND not in players
        tokens = {seat: _new_secret() for seat, player in enumerate(players) if only_bots or player == HUMAN}
        invitations = {seat: _new_secret() for seat, player in enumerate(players) if player == FRIEND}
        self.store.add(match, Move(0, None, None, open_events(events)), tokens, invitations)
        return _admission(match, game, tokens, invitations)

    def _seated(self, game: Game, given: Mapping[str, str]) -> list[str]:
        named = {pick("seat", seat, (*game.seats, "*")): player for seat, player in given.items()}
        players = []
        for seat in game.seats:
            if (player := named.get(seat, named.get("*"))) is None:
                raise InputError(f"{seat} needs a player: {HUMAN}, {FRIEND} or an agent")
            players.append(player.strip().lower())
            if players[-1] not in (HUMAN, FRIEND):
                self._offers.opponent(game, players[-1])
        return players

    def _lane(self, players: list[str], state: State) -> str | None:
        if state.seat is None or players[state.seat] in (HUMAN, FRIEND):
            return None
        try:
            return SLOW if self._offers.is_slow(state.game.id, players[state.seat]) else QUICK
        except InputError:
            # A bot that is no longer listed stalls its match, in the slow lane, until it is listed again.
            return SLOW

    def _state(self, match: Match) -> State:
        rules, document = match.rules, json.loads(match.state)
        try:
            game = self._offers.game(
                f"{rules['game']}-v{rules['game_version']}", rules["scenario"], rules["options"]
            )
            game.check_identity(document)
        except InputError:
            raise Refusal(409, "this server no longer offers the rules that this match began under") from None
        try:
            return game.state_from_json(document)
        except InputError as error:
            log.error("the position of match %s does not open: %s", match.id, error)
            raise Refusal(500, "this match's position no longer opens; the server's log says why") from None

    def _snapshot(self, match_id: str, since: int) -> Snapshot:
        with self.store.database.reading():
            match = self.store.match(match_id)
            moves, invited = self.store.moves(match_id, since, match.move), self.store.invited(match_id)
        return Snapshot(match, self._state(match), moves, invited)

    def join(self, match_id: str, invitation: str) -> dict[str, Any]:
        """Give a friend their token. Whoever sent the invitation never learns it."""
        match, token = self.store.match(match_id), _new_secret()
        game = self._state(match).game
        return _admission(match, game, {self.store.join(match_id, invitation, token): token}, {})

    def look(self, seat: Seat, since: int, picture: bool) -> dict[str, Any]:
        """All that a seat may know, with its events from move `since` on."""
        snapshot = self._snapshot(seat.match, since)
        answer = snapshot.answer(seat, picture)
        self.store.mark_seen(seat, snapshot.match.move)
        return answer

    def act(self, seat: Seat, number: int, action: int, since: int) -> Snapshot:
        """Play a person's action as move `number`. Sending the same again is harmless.

        The commit comes last, so whatever is refused has not been played.
        """
        before = self._snapshot(seat.match, since)
        match, state = before.match, before.state
        if match.players[seat.index] not in (HUMAN, FRIEND):
            raise Refusal(403, "a bot plays this seat; its token is for watching")
        if number == match.move:
            if match.to_act != seat.index:
                raise Refusal(409, "the match is over" if match.to_act is None else "it is not your turn")
            with naming("action"):
                move = Move(number, seat.index, action, open_events(state.apply(action)))
            if later := self._save(match, state, [move], seat):
                return Snapshot(
                    later, state, [*before.moves, move] if since <= number else [], before.invited
                )
            before = self._snapshot(seat.match, since)
        played, current = self.store.moves(match.id, number, number + 1), before.match.move
        if number >= current or [(move.seat, move.action) for move in played] != [(seat.index, action)]:
            raise Refusal(409, f"move: the match is at move {current}, not at {number}; look again")
        self.store.mark_seen(seat, current)
        return before

    def play_bots(self, match_id: str) -> None:
        """Play bots' moves until a person, the pace or another match is due a turn."""
        match = self.store.match(match_id)
        if match.lane is None:
            return
        state, moves = self._state(match), list[Move]()
        deadline = time.monotonic() + BURST_SECONDS
        bots = [
            None if name in (HUMAN, FRIEND) else self._offers.opponent(state.game, name)
            for name in match.players
        ]
        turns = Lineup.of(state.game, bots).play_with_events(state, bot_seeds(match.seed, match.move))
        try:
            for seat, action, events in turns:
                moves.append(Move(match.move + len(moves), seat, action, open_events(events)))
                paced = match.pace != 0 and _public(moves[-1])
                if paced or self._lane(match.players, state) != match.lane or time.monotonic() > deadline:
                    break
        except Refusal:
            # The moves before a failure stand, so that the match stalls at the bot that failed.
            if not moves:
                raise
        self._save(match, state, moves)

    def _save(self, match: Match, state: State, moves: list[Move], told: Seat | None = None) -> Match | None:
        """The match after these moves; None if someone else has moved first."""
        later = dataclasses.replace(
            match,
            move=moves[-1].number + 1,
            to_act=state.seat,
            state=state.to_json(),
            lane=self._lane(match.players, state),
            stalled=False,
        )
        return later if self.store.advance(later, moves, _public(moves[-1]), told) else None

    def record(self, seat: Seat) -> dict[str, Any]:
        """The whole game, with its seed, once it is over."""
        snapshot = self._snapshot(seat.match, 1)
        match, state = snapshot.match, snapshot.state
        if match.to_act is not None:
            raise Refusal(409, "the record holds every secret, so it is given only when the match is over")
        actions = [move.action for move in snapshot.moves if move.action is not None]
        with suppress(IllegalAction):
            record = make_record(state.game, match.seed, match.players, actions)
            if record.result == Result(returns=list(state.returns), ending=state.ending or ""):
                return record.model_dump()
        raise Refusal(409, "the rules have changed since this match began, so no record of it would replay")

    def remove(self, seat: Seat) -> None:
        """Forget a match, unless a friend is still playing it."""
        if not self.store.remove(seat.match, self.store.match(seat.match).players.count(FRIEND)):
            self.store.progress(seat.match)
            raise Refusal(409, "a friend has joined this match, so it cannot be removed before its end")


def _admission(
    match: Match, game: Game, tokens: Mapping[int, str], invitations: Mapping[int, str]
) -> dict[str, Any]:
    return {
        "id": match.id,
        "seats": game.seats,
        "tokens": {game.seats[seat]: token for seat, token in tokens.items()},
        "invitations": {game.seats[seat]: code for seat, code in invitations.items()},
    }
