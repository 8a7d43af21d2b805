"""Surprise tokens: the box, the defender's hand, and what the attacker can infer."""

from __future__ import annotations

from ...core import NONE, Array, Log, confide, draw, rule, scratch, shuffle, tell
from .events import Happened
from .grid import cell_at
from .state import (
    ATTACKER,
    CELLS,
    DEFENDER,
    MAX_TOKENS,
    SURPRISE_KINDS,
    Scenario,
    State,
    Surprise,
    Terrain,
)


@rule
def list_empty_cells(state: State, scenario: Scenario, cells: Array[int]) -> int:
    """T14, T35: write the open cells that hold no counter of any kind, and return how many."""
    littered = scratch(CELLS)
    for man in range(scenario.men):
        if state.men[man].cell != NONE:
            littered[state.men[man].cell] = 1
    for index in range(state.dropped_count):
        littered[state.dropped[index].cell] = 1
    count = 0
    for row in range(scenario.rows):
        for column in range(scenario.columns):
            cell = cell_at(scenario, column, row)
            bare = state.token_at[cell] == NONE and not state.gassed[cell] and not littered[cell]
            if bare and state.terrain[cell] == Terrain.OPEN:
                cells[count] = cell
                count += 1
    return count


@rule
def count_empty_cells(state: State, scenario: Scenario) -> int:
    return list_empty_cells(state, scenario, scratch(CELLS))


@rule
def left_in_box(state: State, scenario: Scenario, kind: int) -> int:
    left = scenario.token_mix[kind]
    for token in range(state.drawn):
        left -= state.faces[token] == kind
    return left


@rule
def draw_token(state: State, scenario: Scenario, rule_number: int, log: Log) -> None:
    """T14, T35: the defender draws a token at random, and looks at it."""
    kind, place = 0, draw(state, scenario.tokens - state.drawn)
    while place >= left_in_box(state, scenario, kind):
        place -= left_in_box(state, scenario, kind)
        kind += 1
    state.faces[state.drawn] = kind
    state.drawn += 1
    confide(log, DEFENDER, Happened.TOKEN_SEEN, rule_number, value=kind)


@rule
def draw_mine(state: State, scenario: Scenario) -> bool:
    """T14: the defender takes a mine from the box. Both sides learn whether there was one."""
    if left_in_box(state, scenario, Surprise.MINE) == 0:
        if state.mines_before == NONE:
            state.mines_before = state.drawn
        return False
    state.faces[state.drawn] = state.tokens[state.drawn].shown = Surprise.MINE
    state.drawn += 1
    return True


@rule
def lay_token(state: State, cell: int, log: Log) -> None:
    """T14, T35: lay the next token in hand. They go in the order drawn, which betrays nothing."""
    token, number = state.tokens[state.laid], 35 if state.turn == 0 else 14
    token.cell = cell
    state.token_at[cell] = state.laid
    tell(log, Happened.TOKEN_LAID, number, cell=cell, value=token.shown)
    if token.shown == NONE:
        confide(log, DEFENDER, Happened.TOKEN_HIDDEN, number, cell=cell, value=state.faces[state.laid])
    state.laid += 1


@rule
def is_face_down(state: State, cell: int) -> bool:
    return state.token_at[cell] != NONE and state.tokens[state.token_at[cell]].shown == NONE


@rule
def shown_at(state: State, cell: int) -> int:
    """The face-up token in a cell, or NONE."""
    return NONE if state.token_at[cell] == NONE else state.tokens[state.token_at[cell]].shown


@rule
def count_face_down(state: State) -> int:
    count = 0
    for token in range(state.laid):
        count += state.tokens[token].shown == NONE
    return count


@rule
def turn_up(state: State, cell: int, rule_number: int, log: Log) -> int:
    """Show the token in a cell, and return what it is."""
    token = state.token_at[cell]
    if state.tokens[token].shown == NONE:
        state.tokens[token].shown = state.faces[token]
        tell(log, Happened.TURNED_UP, rule_number, cell=cell, value=state.faces[token])
    return state.faces[token]


@rule
def spend_token(state: State, cell: int) -> None:
    state.tokens[state.token_at[cell]].cell = NONE
    state.token_at[cell] = NONE


@rule
def unseen(state: State, scenario: Scenario, kind: int) -> int:
    """How many tokens of a kind the attacker has not seen, the box included."""
    left = scenario.token_mix[kind]
    for token in range(state.drawn):
        left -= state.tokens[token].shown == kind
    return left


@rule
def may_hide_mine(state: State, token: int) -> bool:
    return state.tokens[token].shown == NONE and (state.mines_before == NONE or token < state.mines_before)


@rule
def count_suspects(state: State, scenario: Scenario) -> int:
    """How many tokens, the box included, the attacker must suspect of being mines."""
    count = 0
    for token in range(scenario.tokens):
        count += may_hide_mine(state, token)
    return count


@rule
def token_chance(view: State, scenario: Scenario, token: int, kind: int) -> float:
    """The chance that a token is of a kind, from what the viewer has seen of the mix."""
    known = max(view.tokens[token].shown, view.faces[token])
    if known != NONE:
        return 1.0 if known == kind else 0.0
    mine = 0.0
    if may_hide_mine(view, token):
        mine = unseen(view, scenario, Surprise.MINE) / count_suspects(view, scenario)
    if kind == Surprise.MINE:
        return mine
    others = 0
    for other in range(Surprise.MINE + 1, SURPRISE_KINDS):
        others += unseen(view, scenario, other)
    return (1 - mine) * unseen(view, scenario, kind) / max(others, 1)


@rule
def sample(view: State, scenario: Scenario) -> None:
    """Deal the unseen tokens afresh: the mines among the suspects, then the others."""
    if view.viewer != ATTACKER:
        return
    places = scratch(MAX_TOKENS)
    for token in range(scenario.tokens):
        view.faces[token] = view.tokens[token].shown
    for kind in range(SURPRISE_KINDS):
        count = 0
        for token in range(scenario.tokens):
            if view.faces[token] == NONE and (kind != Surprise.MINE or may_hide_mine(view, token)):
                places[count] = token
                count += 1
        shuffle(view, places, count)
        for place in range(unseen(view, scenario, kind)):
            view.faces[places[place]] = kind
    for token in range(view.drawn, scenario.tokens):
        view.faces[token] = NONE
