"""Writing the parts of many games' observations, from any number of threads, in compiled code.

Games are taken in shares. A thread encodes a share into staging of its own, which stays in its cache, and
then copies it out. Packed rows lie end to end, so a share is copied once the sizes of all earlier ones are
known. Meanwhile it waits in a ring, and the thread goes on to another: no thread ever blocks here.
"""

from __future__ import annotations

from typing import NamedTuple

from ....base.arrays import ByteRows, FloatRows, Floats, FloatStacks, IntRows, Ints, Longs, ShortRows
from ..declare.entities import LINKS
from ..declare.marks import arithmetic, rule
from ..declare.position import Moves, Position
from ..declare.primitives import address, call, call_for_int, fetch_add, flat, record_in, wide
from ..declare.records import NONE, Array, Record, many
from .engine import Engine, copy_secrets, hide, redact_used

SHARE = 32
"""The games that a thread takes at a time."""
RING = 4
"""The shares that a thread can hold before it has copied them out."""
NEXT_SHARE, SIZES = 0, 16
"""In `Staging.shared`: the next share to take and, a cache line on, each finished share's sizes."""
FINISHED, ENTITY_BITS = 1 << 62, 31
NO_SHARE = -1


class Output(NamedTuple):
    """Where the parts go. One that was not asked for has no features."""

    packed: bool
    max_entities: int
    summary: FloatRows
    board: FloatStacks
    rows: FloatRows
    actions: Ints
    offsets: Longs
    links: IntRows
    entities: FloatRows
    entity_offsets: Longs
    written: IntRows
    """How many rows and entities each game has there."""


class Progress(Record):
    """One thread's ring, and the sizes of the shares before the one that it will copy out next."""

    first: int
    waiting: int
    shares: Array[int] = many(RING)
    summed: int
    rows_before: int
    entities_before: int
    rows: int
    entities: int
    """The last two count what is staged of the share in hand."""


class Staging(NamedTuple):
    """One thread's own room. Rows and entities are all 0 between uses."""

    shared: Longs
    own: ByteRows
    rows: FloatRows
    links: IntRows
    entities: FloatRows
    counts: IntRows
    """The rows and the entities of each staged game."""


@arithmetic
def clear(values: Floats) -> None:
    for index in range(len(values)):
        values[index] = 0.0


@arithmetic
def _move(source: Floats, target: Floats) -> None:
    for index in range(min(len(source), len(target))):
        target[index] = source[index]
    for index in range(len(source)):
        source[index] = 0.0


@rule
def open_view(engine: Engine, spare: Position, state: Position, seat: int) -> Position:
    """A seat's view, until `close_view`. `spare` is room for a state.

    A large state takes longer to copy than to play, so if it can, this only sets the secrets aside.
    """
    if engine.redact != 0:
        redact_used(engine, spare, state, seat)
        return spare
    spare.dice = state.dice
    copy_secrets(engine, seat, address(spare), address(state))
    hide(engine, state, seat)
    return state


@rule
def close_view(engine: Engine, spare: Position, state: Position) -> None:
    """Put the secrets back."""
    if engine.redact == 0:
        copy_secrets(engine, state.viewer, address(state), address(spare))
        state.dice, state.viewer = spare.dice, NONE


@rule
def write_entities(engine: Engine, view: Position, moves: Moves, out: FloatRows, links: IntRows) -> int:
    """Write a view's entities to rows of zeros, and its actions' links. Gives how many entities there are."""
    for row in range(moves.count):
        for column in range(LINKS):
            links[row, column] = NONE
    count = call_for_int(engine.entities, (view, engine.scenario, moves, out, links))
    if not 0 <= count <= len(out):
        raise ValueError("more entities were written than the game's max_entities")
    return count


@rule
def take_share(staging: Staging, games: int) -> int:
    """The first game of a share to encode, unless none is left."""
    own = record_in(Progress, staging.own, 0)
    share = fetch_add(staging.shared, NEXT_SHARE, 1)
    if share * SHARE >= games:
        return NO_SHARE
    own.shares[(own.first + own.waiting) % RING] = share
    own.rows = own.entities = 0
    return share * SHARE


@rule
def encode(engine: Engine, view: Position, moves: Moves, game: int, out: Output, staging: Staging) -> None:
    """Write one game's parts. If it is over, `view` is its state, and it has none."""
    playing = view.seat != NONE
    if out.summary.shape[1]:
        clear(out.summary[game])
        if playing:
            call(engine.summary, (view, engine.scenario, out.summary[game]))
    if out.board.shape[1]:
        clear(flat(out.board[game]))
        if playing:
            call(engine.board, (view, engine.scenario, out.board[game]))
    if len(staging.counts):
        own = record_in(Progress, staging.own, 0)
        slot, entities = (own.first + own.waiting) % RING, 0
        row = slot * SHARE * engine.max_choices + own.rows
        if playing and staging.rows.shape[1]:
            call(engine.choices, (view, engine.scenario, moves, staging.rows[row : row + moves.count]))
        if playing and out.max_entities:
            first = slot * SHARE * out.max_entities + own.entities
            room = staging.entities[first : first + out.max_entities]
            entities = write_entities(engine, view, moves, room, staging.links[row : row + moves.count])
        staging.counts[slot * SHARE + game % SHARE, 0] = moves.count
        staging.counts[slot * SHARE + game % SHARE, 1] = entities
        own.rows += moves.count
        own.entities += entities


@rule
def skip(game: int, staging: Staging) -> None:
    """Leave a game's padded parts as they are."""
    if len(staging.counts):
        own = record_in(Progress, staging.own, 0)
        staging.counts[(own.first + own.waiting) % RING * SHARE + game % SHARE, 0] = NONE


@rule
def _copy_out(own: Progress, legal: ShortRows, out: Output, staging: Staging) -> None:
    most, first = legal.shape[1], own.shares[own.first] * SHARE
    row, entity = own.first * SHARE * most, own.first * SHARE * out.max_entities
    to_row, to_entity = wide(own.rows_before), wide(own.entities_before)
    for game in range(first, min(first + SHARE, len(legal))):
        counts = staging.counts[own.first * SHARE + game % SHARE]
        rows, entities = counts[0], counts[1]
        if rows == NONE:
            continue
        if out.packed:
            for place in range(rows):
                out.actions[to_row + place] = legal[game, place]
            out.offsets[game + 1], out.entity_offsets[game + 1] = to_row + rows, to_entity + entities
        else:
            to_row, to_entity = game * most, game * out.max_entities
            clear(flat(out.rows[to_row + rows : to_row + out.written[game, 0]]))
            clear(flat(out.entities[to_entity + entities : to_entity + out.written[game, 1]]))
        _move(flat(staging.rows[row : row + rows]), flat(out.rows[to_row : to_row + rows]))
        if out.max_entities:
            staged = staging.entities[entity : entity + entities]
            _move(flat(staged), flat(out.entities[to_entity : to_entity + entities]))
            for place in range(rows if out.packed else max(rows, out.written[game, 0])):
                for column in range(out.links.shape[1]):
                    out.links[to_row + place, column] = (
                        staging.links[row + place, column] if place < rows else NONE
                    )
        out.written[game, 0], out.written[game, 1] = rows, entities
        row, to_row, entity, to_entity = row + rows, to_row + rows, entity + entities, to_entity + entities


@rule
def has_room(legal: ShortRows, out: Output, staging: Staging) -> bool:
    """Copy out each waiting share whose place is known, and say whether the ring can take another."""
    own = record_in(Progress, staging.own, 0)
    while own.waiting:
        while out.packed and own.summed < own.shares[own.first]:
            sizes = fetch_add(staging.shared, SIZES + own.summed, 0)
            if sizes == 0:
                return own.waiting < RING
            own.rows_before += (sizes - FINISHED) >> ENTITY_BITS
            own.entities_before += sizes & ((1 << ENTITY_BITS) - 1)
            own.summed += 1
        _copy_out(own, legal, out, staging)
        own.waiting -= 1
        own.first = (own.first + 1) % RING if own.waiting else 0
    return True


@rule
def finish_share(first: int, staging: Staging) -> None:
    """Tell the other threads the sizes of the share in hand."""
    if len(staging.counts):
        own = record_in(Progress, staging.own, 0)
        fetch_add(staging.shared, SIZES + first // SHARE, FINISHED + (own.rows << ENTITY_BITS) + own.entities)
        own.waiting += 1
