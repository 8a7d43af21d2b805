"""Kernels for many games at once. Each row of `choices` lists a game's legal actions, padded with NONE."""

from __future__ import annotations

from ....base.arrays import (
    ByteRows,
    FlagRows,
    Flags,
    FloatPlanes,
    FloatRows,
    Floats,
    FloatStacks,
    IntRows,
    Ints,
    Longs,
)
from ..compiler.entries import Kernel
from ..declare.marks import arithmetic, rule
from ..declare.position import Moves, Position
from ..declare.primitives import address, call, local, local_padded, record_in, scramble, stride
from ..declare.records import NONE
from .engine import Engine, advance, copy_secrets, copy_state, deal, evaluate, hide, list_moves, redact


@arithmetic
def clear(values: Floats) -> None:
    for index in range(len(values)):
        values[index] = 0.0


@rule
def load_moves(moves: Moves, choices: IntRows, row: int) -> None:
    """Read one row of `choices` back into a list of moves."""
    moves.count = 0
    while moves.count < choices.shape[1] and choices[row, moves.count] != NONE:
        moves.actions[moves.count] = choices[row, moves.count]
        moves.count += 1


@rule
def store_moves(moves: Moves, choices: IntRows, masks: FlagRows, row: int) -> None:
    """Replace one game's list and mask, touching only the entries that were or become legal."""
    for place in range(choices.shape[1]):
        if choices[row, place] == NONE:
            break
        masks[row, choices[row, place]] = False
        choices[row, place] = NONE
    for place in range(moves.count):
        choices[row, place] = moves.actions[place]
        masks[row, moves.actions[place]] = True


@rule
def next_seed(seed: int) -> int:
    """The seed of the game that follows in the same slot. It lies below the evaluation seeds."""
    return scramble(stride(seed, 2)) >> 1


@rule
def summarise(engine: Engine, spare: Position, state: Position, out: Floats) -> None:
    """The summary of the seat to act. `spare` is room for a state."""
    clear(out)
    if len(out) == 0 or state.seat == NONE:
        return
    if engine.redact != 0:
        redact(engine, spare, state, state.seat)
        call(engine.summary, (spare, engine.scenario, out))
        return
    # A large state takes longer to copy than to play, so only its secrets are set aside, and then put back.
    seat, dice = state.seat, state.dice
    copy_secrets(engine, seat, address(spare), address(state))
    hide(engine, state, seat)
    call(engine.summary, (state, engine.scenario, out))
    copy_secrets(engine, seat, address(state), address(spare))
    state.dice, state.viewer = dice, NONE


@Kernel
def first_illegal(actions: Longs, masks: FlagRows) -> int:
    for game in range(len(actions)):
        action = actions[game]
        if action != NONE and (action < 0 or action >= masks.shape[1] or not masks[game, action]):
            return game
    return NONE


@Kernel
def step(
    engine: Engine,
    states: ByteRows,
    seeds: Longs,
    seats: Ints,
    choices: IntRows,
    masks: FlagRows,
    summaries: FloatRows,
    finals: ByteRows,
    last_seats: Ints,
    endings: Ints,
    actions: Longs,
    rewards: FloatRows,
    dones: Flags,
    restart: bool,
    first: int,
    stop: int,
) -> None:
    view = local_padded(Position, engine.size)
    moves = local(Moves)
    for game in range(first, stop):
        endings[game] = NONE
        if actions[game] == NONE:
            continue
        state = record_in(Position, states, game)
        advance(engine, state, actions[game], engine.quiet, moves)
        if state.seat == NONE:
            dones[game] = True
            endings[game] = state.ending
            last_seats[game] = seats[game]
            for seat in range(engine.seats):
                rewards[game, seat] = state.returns[seat]
            copy_state(engine, record_in(Position, finals, game), state)
            if restart:
                seeds[game] = next_seed(seeds[game])
                deal(engine, state, seeds[game], engine.quiet, moves)
        seats[game] = state.seat
        store_moves(moves, choices, masks, game)
        summarise(engine, view, state, summaries[game])


@Kernel
def refresh(
    engine: Engine,
    states: ByteRows,
    seeds: Longs,
    seats: Ints,
    choices: IntRows,
    masks: FlagRows,
    summaries: FloatRows,
    games: Longs,
    redeal: bool,
) -> None:
    view = local_padded(Position, engine.size)
    moves = local(Moves)
    for game in games:
        state = record_in(Position, states, game)
        if redeal:
            deal(engine, state, seeds[game], engine.quiet, moves)
        else:
            list_moves(engine, state, moves)
        seats[game] = state.seat
        store_moves(moves, choices, masks, game)
        summarise(engine, view, state, summaries[game])


@Kernel
def look(engine: Engine, states: ByteRows, games: Longs, seats: Longs, views: ByteRows) -> None:
    for row in range(len(games)):
        redact(engine, record_in(Position, views, row), record_in(Position, states, games[row]), seats[row])


@Kernel
def potentials(engine: Engine, states: ByteRows, games: Longs, seats: Longs, out: Floats) -> None:
    view = local_padded(Position, engine.size)
    for row in range(len(games)):
        state = record_in(Position, states, games[row])
        if state.seat != NONE:
            redact(engine, view, state, seats[row])
            out[row] = evaluate(engine, view, seats[row])


@Kernel
def summaries_of(engine: Engine, views: ByteRows, out: FloatRows) -> None:
    for row in range(len(views)):
        call(engine.summary, (record_in(Position, views, row), engine.scenario, out[row]))


@Kernel
def choices_of(engine: Engine, views: ByteRows, choices: IntRows, out: FloatPlanes) -> None:
    moves = local(Moves)
    for row in range(len(views)):
        load_moves(moves, choices, row)
        if moves.count > 0:
            call(engine.choices, (record_in(Position, views, row), engine.scenario, moves, out[row]))


@Kernel
def packed_choices_of(engine: Engine, views: ByteRows, choices: IntRows, out: FloatRows) -> None:
    moves = local(Moves)
    first = 0
    for row in range(len(views)):
        load_moves(moves, choices, row)
        if moves.count > 0:
            rows = out[first : first + moves.count]
            call(engine.choices, (record_in(Position, views, row), engine.scenario, moves, rows))
            first += moves.count


@Kernel
def boards_of(engine: Engine, views: ByteRows, out: FloatStacks) -> None:
    for row in range(len(views)):
        call(engine.board, (record_in(Position, views, row), engine.scenario, out[row]))
