"""The referee of hosted matches: who may see and do what."""

from __future__ import annotations

import dataclasses
import secrets
import time
from collections.abc import Mapping
from typing import Any

from ...agents.lineup import Lineup
from ...arena.records.format import make_record
from ...base.errors import pick
from ...envs import Game, InputError, State
from ..answers import open_events, seat_answer
from ..errors import Refusal, naming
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
        rules = match.rules
        try:
            game = self._offers.game(
                f"{rules['game']}-v{rules['game_version']}", rules["scenario"], rules["options"]
            )
            return game.state_from_json(match.state)
        except InputError:
            raise Refusal(409, "this server no longer offers the rules that this match began under") from None

    def join(self, match_id: str, invitation: str) -> dict[str, Any]:
        """Give a friend their token. Whoever sent the invitation never learns it."""
        match, token = self.store.match(match_id), _new_secret()
        game = self._state(match).game
        return _admission(match, game, {self.store.join(match_id, invitation, token): token}, {})

    def look(self, seat: Seat, since: int, picture: bool) -> dict[str, Any]:
        """All that a seat may know, with its events from move `since` on."""
        match = self.store.match(seat.match)
        view = self._state(match).view(seat.index)
        seats = view.game.seats
        events = [
            {**event, "move": move.number, "by": None if move.seat is None else seats[move.seat]}
            for move in self.store.moves(match.id, since, match.move)
            for event in move.events
            if event.pop("audience") in (None, seats[seat.index])
        ]
        answer = {
            "id": match.id,
            "game": view.game.name,
            "game_version": view.game.spec.version,
            "scenario": view.game.scenario,
            "players": dict(zip(seats, match.players, strict=True)),
            "invited": [seats[index] for index in self.store.invited(match.id)],
            "move": match.move,
            "pace": match.pace,
            "stalled": bool(match.stalled),
            **seat_answer(view, picture),
            "events": events,
        }
        self.store.mark_seen(seat, match.move)
        return answer

    def act(self, seat: Seat, number: int, action: int) -> None:
        """Play a person's action as move `number`. Sending the same again is harmless."""
        match = self.store.match(seat.match)
        if match.players[seat.index] not in (HUMAN, FRIEND):
            raise Refusal(403, "a bot plays this seat; its token is for watching")
        if number == match.move:
            if match.to_act != seat.index:
                raise Refusal(409, "the match is over" if match.to_act is None else "it is not your turn")
            state = self._state(match)
            with naming("action"):
                move = Move(number, seat.index, action, open_events(state.apply(action)))
            if self._save(match, state, [move]):
                return
        played = self.store.moves(match.id, number, number + 1)
        if [(move.seat, move.action) for move in played] != [(seat.index, action)]:
            current = self.store.progress(match.id)[0]
            raise Refusal(409, f"move: the match is at move {current}, not at {number}; look again")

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
        for seat, action, events in Lineup.of(state.game, bots).play_with_events(
            state, bot_seeds(match.seed, match.move)
        ):
            moves.append(Move(match.move + len(moves), seat, action, open_events(events)))
            paced = match.pace != 0 and _public(moves[-1])
            if paced or self._lane(match.players, state) != match.lane or time.monotonic() > deadline:
                break
        self._save(match, state, moves)

    def _save(self, match: Match, state: State, moves: list[Move]) -> bool:
        later = dataclasses.replace(
            match,
            move=moves[-1].number + 1,
            to_act=state.seat,
            state=state.to_json(),
            lane=self._lane(match.players, state),
        )
        return self.store.advance(later, moves, pause=_public(moves[-1]))

    def record(self, seat: Seat) -> dict[str, Any]:
        """The whole game, with its seed, once it is over."""
        match = self.store.match(seat.match)
        if match.to_act is not None:
            raise Refusal(409, "the record holds every secret, so it is given only when the match is over")
        actions = [
            move.action for move in self.store.moves(match.id, 1, match.move) if move.action is not None
        ]
        return make_record(self._state(match).game, match.seed, match.players, actions).model_dump()

    def remove(self, seat: Seat) -> None:
        """Forget a match, unless a friend is still playing it."""
        match = self.store.match(seat.match)
        if match.to_act is not None and match.players.count(FRIEND) > len(self.store.invited(match.id)):
            raise Refusal(409, "a friend has joined this match, so it cannot be removed before its end")
        self.store.remove(match.id)


def _admission(
    match: Match, game: Game, tokens: Mapping[int, str], invitations: Mapping[int, str]
) -> dict[str, Any]:
    return {
        "id": match.id,
        "seats": game.seats,
        "tokens": {game.seats[seat]: token for seat, token in tokens.items()},
        "invitations": {game.seats[seat]: code for seat, code in invitations.items()},
    }
