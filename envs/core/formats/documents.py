"""Positions and views as whole JSON documents: the header, and the checks before play."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ....base.errors import InputError, pick, shown, unknown
from ....base.files import check_version, parse_json
from ..declare.layout import Word, record_from
from ..declare.position import MAX_SEATS, Position
from ..declare.records import NONE

if TYPE_CHECKING:
    from ..runtime.game import Game

FORMAT_VERSION = 1
STATE, VIEW = "wargym.state", "wargym.view"
NOUNS = {STATE: "the position", VIEW: "the view"}
_KEYS = ("format", "version", "game", "game_version", "scenario", "options", "to_act", "ending", "returns")


def write(game: Game, record: Position) -> dict[str, Any]:
    """A state or a view as a JSON object."""
    is_view = record.viewer != NONE
    document = {"format": VIEW if is_view else STATE, "version": FORMAT_VERSION, **game.identity()}
    if is_view:
        document["viewer"] = game.seats[record.viewer]
    else:
        document["dice"] = f"{record.dice:016x}"
    document["to_act"] = None if record.seat == NONE else game.seats[record.seat]
    if record.seat == NONE:
        document["ending"] = game.ending_name(record.ending)
        document["returns"] = list(record.returns)[: len(game.seats)]
    document["position"] = game.codec.write(record)
    return document


def as_object(source: str | bytes | Mapping[str, Any], what: str) -> Mapping[str, Any]:
    """A JSON object, from its text or as it is."""
    document = parse_json(source, what) if isinstance(source, str | bytes) else source
    if not isinstance(document, Mapping):
        raise InputError(f"{what} must be a JSON object, not {shown(document)}")
    return document


def read(game: Game, source: str | bytes | Mapping[str, Any], kind: str) -> tuple[Position, int]:
    """The record that a document of this kind holds, and its viewer. Invariants are not checked."""
    what = NOUNS[kind]
    document = as_object(source, what)
    if document.get("format", kind) != kind:
        raise InputError(f"format: expected {kind!r}, not {shown(document['format'])}")
    check_version(document.get("version", FORMAT_VERSION), FORMAT_VERSION, what)
    keys = (*_KEYS, "viewer" if kind == VIEW else "dice", "position")
    for key in document:
        if key not in keys:
            raise InputError(unknown(f"field of {what}", key, keys))
    game.check_identity(document)
    for key in ("to_act", "position"):
        if key not in document:
            raise InputError(f"{key}: this is required")

    record = record_from(game.spec.state, game.setup.start)
    _read_turn(game, record, document)
    viewer = _seat(game, document, "viewer" if "viewer" in document else "to_act") if kind == VIEW else NONE
    game.codec.read(record, document["position"], viewer)
    if kind == STATE:
        dice = document.get("dice", "0")
        if not isinstance(dice, str) or not re.fullmatch("[0-9a-fA-F]{1,16}", dice):
            raise InputError(f"dice: expected up to 16 hexadecimal digits, not {shown(dice)}")
        record.dice = Word(int(dice, 16))
    return record, viewer


def _seat(game: Game, document: Mapping[str, Any], key: str) -> int:
    return game.seats.index(pick(f"seat in {key}:", document[key], game.seats))


def _read_turn(game: Game, record: Position, document: Mapping[str, Any]) -> None:
    if document["to_act"] is not None:
        if document.get("ending") is not None:
            raise InputError("ending: a game that has a seat to act has not ended")
        record.seat = _seat(game, document, "to_act")
        return
    record.seat = NONE
    record.ending = game.spec.endings[pick("ending", document.get("ending"), game.endings).upper()]
    returns, (low, high) = document.get("returns"), game.spec.returns
    fits = isinstance(returns, list) and len(returns) == len(game.seats)
    if not fits or not all(type(each) in (int, float) and low <= each <= high for each in returns or ()):
        raise InputError(
            f"returns: expected {len(game.seats)} numbers from {low} to {high}, not {shown(returns)}"
        )
    values = list(returns or ())
    for seat in range(MAX_SEATS if game.spec.cooperative else len(values)):
        record.returns[seat] = values[min(seat, len(values) - 1)]
